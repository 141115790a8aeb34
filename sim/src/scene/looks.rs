//! Entities' sprites and primitives as items.

use super::{Figure, Item, Stroke, Tracking, build::sort};
use crate::storage::SparseSet;
use crate::{Appearance, Color, Fx, Id, PrimitiveShape, Rect, Transform, Vec2, World, vec2};

/// Adds what reaches into `view`: the sprites in order, and then the primitives.
pub(super) fn add(world: &World, view: Rect, by_y: bool, items: &mut Vec<Item>) {
    add_set(world, &world.sets.sprites, view, by_y, items, |data, appearance, pivot| {
        let (sprite, frame) = (data.sprite, data.image_index());
        let pictures = world.assets.sprite(sprite);
        let area = appearance.area(pictures.size(), || pivot.or_else(|| pictures.pivot(frame)));
        let (flip_x, flip_y) = (appearance.flip_x, appearance.flip_y);
        (Figure::Sprite { sprite, frame, area, transpose: false, flip_x, flip_y }, area)
    });
    add_set(world, &world.sets.primitives, view, by_y, items, |primitive, appearance, pivot| {
        let stroke = if primitive.outline { Stroke::Outline(Fx::ONE) } else { Stroke::Fill };
        match primitive.shape {
            PrimitiveShape::Rect(size) => {
                let area = appearance.area(size, || pivot);
                (Figure::Rect { area, stroke }, area)
            }
            PrimitiveShape::Circle(radius) => {
                let area = appearance.area(vec2(radius, radius) * 2, || pivot);
                (Figure::Circle { center: area.center(), radius, stroke }, area)
            }
        }
    });
}

/// The entities whose look covers a point, front first.
pub(crate) fn looks_at(world: &World, point: Vec2, by_y: bool) -> Vec<Id> {
    let mut items = Vec::new();
    add(world, Rect::new(point, point).grow(1), by_y, &mut items);
    sort(&mut items, |item| item.depth);
    items.iter().rev().filter(|item| item.covers(point)).filter_map(Item::entity).collect()
}

fn add_set<T>(
    world: &World,
    set: &SparseSet<T>,
    view: Rect,
    by_y: bool,
    items: &mut Vec<Item>,
    figure_of: impl Fn(&T, &Appearance, Option<Vec2>) -> (Figure, Rect),
) {
    let first = items.len();
    for (id, look) in set.iter() {
        let appearance = world.sets.appearances.get(id).copied().unwrap_or_default();
        let Some(transform) = world.sets.transforms.get(id).filter(|_| appearance.visible) else {
            continue;
        };
        let finish = world.finish(id);
        let (figure, area) = figure_of(look, &appearance, finish.pivot);
        if !may_reach(view, transform, area) {
            continue;
        }
        items.push(Item {
            rotation: transform.rotation,
            scale: transform.scale,
            color: appearance.color,
            depth: appearance.depth,
            blend: finish.blend,
            flash: finish.flash.map_or(Color::TRANSPARENT, |flash| flash.color),
            tracking: if world.was_teleported(id) {
                Tracking::Teleported(id)
            } else {
                Tracking::Entity(id)
            },
            ..Item::new(figure, transform.position)
        });
    }
    sort(&mut items[first..], |item| {
        (if by_y { item.position.y } else { Fx::ZERO }, item.entity())
    });
}

/// False only if `area` is out of view however it is turned. It spares the trigonometry.
#[inline]
fn may_reach(view: Rect, transform: &Transform, area: Rect) -> bool {
    view.contains(transform.position) || {
        let reach = (area.min.abs().max(area.max.abs()) * transform.scale).abs();
        view.grow(reach.x + reach.y).contains(transform.position)
    }
}
