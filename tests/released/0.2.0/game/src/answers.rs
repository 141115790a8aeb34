//! A digest of what the engine has answered.

use crate::point_in;
use ratchet_sim::prelude::*;
use std::collections::BTreeMap;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Answers {
    digest: u64,
    pub counts: BTreeMap<String, u32>,
}

impl Answers {
    pub fn number(&mut self, number: impl Into<i64>) {
        let mixed = (self.digest ^ number.into() as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.digest = mixed.rotate_left(29).wrapping_add(1);
    }

    pub fn flag(&mut self, name: &str, is_set: bool) {
        self.number(is_set);
        *self.counts.entry(name.into()).or_default() += u32::from(is_set);
    }

    pub fn text(&mut self, text: &str) {
        text.bytes().chain([0]).for_each(|byte| self.number(byte));
    }

    pub fn vector(&mut self, vector: Vec2) {
        self.number(vector.x.to_bits());
        self.number(vector.y.to_bits());
    }

    pub fn point(&mut self, name: &str, point: Option<Vec2>) {
        self.flag(name, point.is_some());
        self.vector(point.unwrap_or(Vec2::ZERO));
    }

    pub fn area(&mut self, name: &str, area: Option<Rect>) {
        self.point(name, area.map(|area| area.min));
        self.vector(area.map_or(Vec2::ZERO, |area| area.max));
    }

    pub fn pair(&mut self, name: &str, first: Id, second: Id) {
        self.flag(name, true);
        self.number(first.index());
        self.number(second.index());
    }

    pub fn hit(&mut self, hit: Hit) {
        let tile = hit.tile().unwrap_or_default();
        self.number(hit.entity().map_or(u32::MAX, Id::index));
        self.number(tile.x);
        self.number(tile.y);
    }

    pub fn slide(&mut self, name: &str, slide: Slide) {
        self.vector(slide.velocity);
        self.flag(name, slide.touches().next().is_some());
        for touch in slide.touches() {
            self.hit(touch.hit);
            self.vector(touch.normal);
        }
    }

    pub fn objects(&mut self, objects: &[MapObject]) {
        for object in objects {
            self.number(object.id());
            self.text(object.class());
            self.area("object", Some(object.rect()));
            for (name, value) in object.properties().iter() {
                self.text(name);
                self.text(value);
            }
        }
    }

    /// Asks about the tiles at some points.
    pub fn survey(&mut self, world: &mut World) {
        let area = world.tilemap().bounds();
        for _ in 0..3 {
            let (here, there) = (point_in(world, area), point_in(world, area));
            let under = world.query_point(here, Layers::ALL);
            self.flag("point", !under.is_empty());
            under.chain(world.query_circle(there, 5, Layers::ALL)).for_each(|hit| self.hit(hit));
            let ray = world.raycast(here, there, Layers::ALL);
            self.point("ray", ray.map(|ray| ray.point));
            self.vector(ray.map_or(Vec2::ZERO, |ray| ray.normal));
        }
    }
}
