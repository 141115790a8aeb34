//! The tiles that are in view, as things to draw.

use crate::tilemap::{Backdrop, Cell, tinted};
use crate::{Assets, Color, Fx, Rect, SpriteId, TileKind, TileLayer, Tilemap, Vec2, vec2};

/// Bounds the work when a tiny image repeats across a wide view.
const MOST_REPEATS_A_SIDE: i32 = 512;

/// A sprite's frame, or a flat colour, stretched over a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TilePicture {
    pub rect: Rect,
    pub sprite: Option<(SpriteId, u32)>,
    pub color: Color,
    pub depth: i16,
    /// The share of the camera's movement that it follows.
    pub parallax: Vec2,
    /// Swaps x and y, before the flips.
    pub transpose: bool,
    pub flip_x: bool,
    pub flip_y: bool,
}

impl Tilemap {
    /// Gives what lies in `view`, layer by layer from the bottom, and row by row.
    pub(super) fn for_each_picture(
        &self,
        view: Rect,
        assets: &Assets,
        time_ms: u64,
        mut draw: impl FnMut(TilePicture),
    ) {
        let looks: Vec<_> = self.kinds().map(|kind| Look::of(kind, assets, time_ms)).collect();
        let overhang = looks.iter().flatten().map(Look::reach).fold(Fx::ZERO, Fx::max);
        for (index, layer) in self.layers().enumerate().filter(|(_, layer)| layer.visible) {
            let (center, lag) = (view.center(), Vec2::ONE - layer.parallax);
            let shift = layer.offset + vec2(center.x * lag.x, center.y * lag.y);
            let painter = Painter { layer, shift, view };
            if let Some(backdrop) = &layer.backdrop {
                painter.backdrop(backdrop, assets, &mut draw);
            }
            painter.tiles(self, index, &looks, overhang, &mut draw);
        }
    }
}

/// A kind as it looks at one moment.
struct Look {
    sprite: Option<(SpriteId, u32)>,
    color: Color,
    /// The offset and the size of a picture that is not stretched over its tile.
    placed: Option<(Vec2, Vec2)>,
}

impl Look {
    fn of(kind: &TileKind, assets: &Assets, time_ms: u64) -> Option<Self> {
        let Some(name) = &kind.sprite else {
            return Some(Self { sprite: None, color: kind.color?, placed: None });
        };
        let (id, frame) = (assets.sprite_id(name).ok()?, frame_at(kind, time_ms));
        let sprite = assets.sprite(id);
        sprite.frames.get(frame as usize)?;
        let placed = kind.anchor.map(|anchor| (anchor, sprite.size));
        Some(Self { sprite: Some((id, frame)), color: kind.color.unwrap_or_default(), placed })
    }

    /// No less than how far the picture sticks out of its tile.
    fn reach(&self) -> Fx {
        self.placed.map_or(Fx::ZERO, |(anchor, size)| {
            size.x.max(size.y) + anchor.x.abs().max(anchor.y.abs())
        })
    }
}

fn frame_at(kind: &TileKind, time_ms: u64) -> u32 {
    let cycle_ms: u64 = kind.animation.iter().map(|step| u64::from(step.1)).sum();
    let Some(mut left_ms) = time_ms.checked_rem(cycle_ms) else { return kind.frame };
    for &(frame, duration_ms) in &kind.animation {
        match left_ms.checked_sub(duration_ms.into()) {
            Some(rest) => left_ms = rest,
            None => return frame,
        }
    }
    kind.frame
}

struct Painter<'a> {
    layer: &'a TileLayer,
    shift: Vec2,
    view: Rect,
}

impl Painter<'_> {
    fn tiles(
        &self,
        map: &Tilemap,
        layer_index: usize,
        looks: &[Option<Look>],
        overhang: Fx,
        draw: &mut impl FnMut(TilePicture),
    ) {
        let area = self.view.translate(-self.shift).grow(overhang);
        for (tile, cell) in map.cells_over(layer_index, area) {
            let Some(look) = cell.kind().and_then(|kind| looks[kind].as_ref()) else { continue };
            let mut rect = map.tile_rect(tile).translate(self.shift);
            if let Some((anchor, size)) = look.placed {
                let size = if cell.has(Cell::TRANSPOSE) { vec2(size.y, size.x) } else { size };
                let min = vec2(rect.min.x, rect.max.y - size.y) + anchor;
                rect = Rect::new(min, min + size);
            }
            if rect.intersects(self.view) {
                draw(self.picture(rect, look.sprite, look.color, cell));
            }
        }
    }

    fn backdrop(&self, backdrop: &Backdrop, assets: &Assets, draw: &mut impl FnMut(TilePicture)) {
        let Ok(id) = assets.sprite_id(&backdrop.sprite) else { return };
        let (size, view) = (assets.sprite(id).size, self.view.translate(-self.shift));
        let copies = |repeats: bool, from: Fx, to: Fx, side: Fx| {
            let (first, last) = ((from / side).to_int(), (to / side).to_int());
            if repeats {
                first..=last.min(first.saturating_add(MOST_REPEATS_A_SIDE))
            } else {
                0..=0
            }
        };
        for row in copies(backdrop.repeat_y, view.min.y, view.max.y, size.y) {
            for column in copies(backdrop.repeat_x, view.min.x, view.max.x, size.x) {
                let min = self.shift + vec2(size.x * column, size.y * row);
                let rect = Rect::new(min, min + size);
                if rect.intersects(self.view) {
                    draw(self.picture(rect, Some((id, 0)), Color::WHITE, Cell::EMPTY));
                }
            }
        }
    }

    fn picture(
        &self,
        rect: Rect,
        sprite: Option<(SpriteId, u32)>,
        color: Color,
        cell: Cell,
    ) -> TilePicture {
        TilePicture {
            rect,
            sprite,
            color: tinted(color, self.layer.tint),
            depth: self.layer.depth,
            parallax: self.layer.parallax,
            transpose: cell.has(Cell::TRANSPOSE),
            flip_x: cell.has(Cell::FLIP_X),
            flip_y: cell.has(Cell::FLIP_Y),
        }
    }
}
