//! A digest of what the engine has answered.

use ratchet_sim::{Contact, Hits, RayHit, prelude::*};
use std::collections::BTreeMap;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Answers {
    digest: u64,
    /// How often each thing came about, so that a dump shows what the game covers.
    counts: BTreeMap<String, u32>,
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

    pub fn vector(&mut self, vector: Vec2) {
        self.number(vector.x.to_bits());
        self.number(vector.y.to_bits());
    }

    pub fn tile(&mut self, tile: Tile) {
        self.number(tile.x);
        self.number(tile.y);
    }

    pub fn hit(&mut self, hit: Hit) {
        self.number(hit.entity().map_or(u32::MAX, Id::index));
        self.tile(hit.tile().unwrap_or_default());
    }

    pub fn hits(&mut self, name: &str, hits: Hits) {
        self.flag(name, !hits.is_empty());
        hits.for_each(|hit| self.hit(hit));
    }

    pub fn ray(&mut self, ray: Option<RayHit>) {
        self.flag("ray", ray.is_some());
        if let Some(ray) = ray {
            self.hit(ray.hit);
            self.vector(ray.point);
            self.vector(ray.normal);
            self.number(ray.distance.to_bits());
        }
    }

    pub fn contact(&mut self, contact: Option<Contact>) {
        self.flag("contact", contact.is_some());
        if let Some(contact) = contact {
            self.vector(contact.normal);
            self.number(contact.depth.to_bits());
        }
    }

    pub fn slide(&mut self, slide: Slide) {
        self.vector(slide.velocity);
        self.flag("floor", slide.on_floor);
        self.flag("wall", slide.on_wall);
        self.flag("ceiling", slide.on_ceiling);
        self.flag("stuck", slide.stuck);
        for touch in [slide.floor, slide.wall, slide.ceiling].into_iter().flatten() {
            self.hit(touch.hit);
            self.vector(touch.normal);
        }
    }

    /// Asks every query once, somewhere in `area`.
    pub fn survey(&mut self, world: &mut World, area: Rect, asker: Id, filter: &Filter) {
        let (here, there) = (crate::point_in(world, area), crate::point_in(world, area));
        let radius = world.rng().range(fx!(0)..fx!(30));
        self.hits("point", world.query_point(here, filter.clone()));
        let rect = Rect::new(here, here.lerp(there, fx!(0.3)));
        self.hits("rect", world.query_rect(rect, filter.clone()));
        self.hits("circle", world.query_circle(there, radius, filter.clone()));
        self.hits("place", world.query_place(asker, here));
        self.hits("place", world.query_place_with(asker, there, filter.clone()));
        self.flag("meeting", world.place_meeting(asker, there));
        self.flag("meeting", world.place_meeting_with(asker, here, filter.clone()));
        self.ray(world.raycast(here, there, filter.clone()));
        self.ray(world.raycast(there, vec2(here.x, there.y), filter.clone()));
        self.ray(world.raycast(here, here, filter.clone()));

        let home = world.position(asker);
        world.set_position(asker, here);
        for hit in world.query_place_with(asker, here, Layers::ALL) {
            self.contact(world.contact(asker, hit));
        }
        world.set_position(asker, home);
    }
}
