//! The debug overlay: what collision sees.

use super::{Figure, Item, Stroke, item::enclose};
use crate::{Collider, Color, Fx, Layers, Rect, Tilemap, Vec2, World};

const GRID: Color = Color::WHITE.with_alpha(40);
const SOLID: Color = Color::GREEN;
const SENSOR: Color = Color::YELLOW;
const ONE_WAY: Color = Color::hex(0x40c0ff);
const DISABLED: Color = Color::GRAY;
const SOLID_TILE: Color = Color::ORANGE;

/// A finer grid than this would only grey the picture.
const MOST_GRID_LINES_A_SIDE: i32 = 256;

pub(super) fn add(world: &World, view: Rect, items: &mut Vec<Item>) {
    add_grid(world.cell_size(), view, items);
    if let Some(map) = world.tilemap.as_ref().filter(|map| map.has_bodies()) {
        add_tile_rims(map, view, items);
    }
    let mut corners = Vec::new();
    for (id, collider) in world.sets.colliders.iter() {
        corners.clear();
        world.collider_outline(id, &mut corners);
        if !corners.is_empty() && enclose(&corners).intersects(view) {
            let figure =
                Figure::Polygon { points: corners.clone(), stroke: Stroke::Outline(Fx::ZERO) };
            items.push(in_front(figure, Vec2::ZERO, color_of(collider)));
        }
    }
}

fn color_of(collider: &Collider) -> Color {
    if collider.is_disabled() {
        DISABLED
    } else if collider.is_sensor() {
        SENSOR
    } else if collider.is_one_way() {
        ONE_WAY
    } else {
        SOLID
    }
}

fn add_grid(cell: Fx, view: Rect, items: &mut Vec<Item>) {
    let size = view.size();
    if size.x.max(size.y) > cell * MOST_GRID_LINES_A_SIDE {
        return;
    }
    let lines = |from: Fx, to: Fx| {
        let first = from - from.rem_euclid(cell);
        (1..=MOST_GRID_LINES_A_SIDE)
            .map(move |index| first + cell * index)
            .take_while(move |&at| at < to)
    };
    for x in lines(view.min.x, view.max.x) {
        items.push(hairline(Vec2::new(x, view.min.y), Vec2::new(x, view.max.y), GRID));
    }
    for y in lines(view.min.y, view.max.y) {
        items.push(hairline(Vec2::new(view.min.x, y), Vec2::new(view.max.x, y), GRID));
    }
}

/// Only the sides that something can run into.
fn add_tile_rims(map: &Tilemap, view: Rect, items: &mut Vec<Item>) {
    for body in map.tiles_over(view).flat_map(|tile| map.bodies_at(tile, Layers::NONE)) {
        for (start, end) in body.sides() {
            let (from, to) =
                if (start.x, start.y) < (end.x, end.y) { (start, end) } else { (end, start) };
            let faces_up = start.x < end.x;
            if body.one_way && faces_up {
                items.push(hairline(from, to, ONE_WAY));
            } else if !body.one_way && !is_buried(map, start, end) {
                items.push(hairline(from, to, SOLID_TILE));
            }
        }
    }
}

/// Whether solid tiles lie just outside both ends of a side, and its middle.
fn is_buried(map: &Tilemap, start: Vec2, end: Vec2) -> bool {
    let along = (end - start) / 256;
    let outward = Vec2::new(along.y, -along.x) / 16;
    [start + along, start.lerp(end, Fx::HALF), end - along]
        .into_iter()
        .all(|point| map.bodies_under(point + outward, Layers::NONE).any(|body| !body.one_way))
}

fn hairline(from: Vec2, to: Vec2, color: Color) -> Item {
    in_front(Figure::Line { to: to - from, width: Fx::ZERO }, from, color)
}

fn in_front(figure: Figure, position: Vec2, color: Color) -> Item {
    Item { color, depth: i16::MAX, ..Item::new(figure, position) }
}
