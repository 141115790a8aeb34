//! What a game's `draw` draws with.

use super::style::{ShapeStyle, SpriteStyle, TextStyle};
use super::{Figure, Item, Lettering, Plane, Stroke, TextAlign, Viewport, item::enclose};
use crate::{Assets, Cue, Error, Font, Fx, Preferences, Rect, SpriteId, Typeface, Vec2};
use std::{fmt::Display, ops::Range};

/// Adds sprites, shapes, lines and text to a frame, and says which music and loops are playing.
///
/// It is handed to [`Game::draw`](crate::Game::draw). Nothing drawn is state.
///
/// ```
/// # use ratchet_sim::prelude::*;
/// fn draw(score: u32, target: Vec2, draw: &mut Draw) {
///     draw.world().circle(target, 12).outline().color(Color::RED);
///     draw.canvas().text(score, vec2(126, 2)).right().shadow(Color::BLACK);
/// }
/// ```
pub struct Draw {
    pub(super) pen: Pen,
    pub(super) online: super::Online,
    pub(super) viewport: Viewport,
    pub(super) pointer: Vec2,
    pub(super) screen: Vec2,
    pub(super) seconds: Fx,
    /// Their place among the items.
    pub(super) particles: Range<usize>,
    pub(super) music: Option<String>,
    pub(super) loops: Vec<Cue>,
    pub(super) preferences: Preferences,
}

impl Draw {
    /// Draws in the world, so that things move with the camera.
    pub fn world(&mut self) -> &mut Pen {
        self.pen.plane = Plane::World;
        &mut self.pen
    }

    /// Draws on the canvas, whose top left is (0, 0) wherever the camera is.
    pub fn canvas(&mut self) -> &mut Pen {
        self.pen.plane = Plane::Canvas;
        &mut self.pen
    }

    /// The view that is being drawn. It may be the player's, and not the game's camera.
    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    /// Where in the world the first player pointed in the last step. Online, it is this machine's.
    pub fn pointer(&self) -> Vec2 {
        self.pointer
    }

    /// Where on the canvas that player pointed in the last step.
    pub fn screen(&self) -> Vec2 {
        self.screen
    }
}

/// Draws in the world or on the canvas: see [`Draw`].
///
/// Each call draws at once, in white and in front of all entities, and returns a handle whose
/// methods change what was drawn. Later calls cover earlier ones, and the canvas covers the world.
pub struct Pen {
    pub(super) items: Vec<Item>,
    pub(super) assets: Assets,
    pub(super) plane: Plane,
    pub(crate) typeface: Option<Typeface>,
    pub(super) clip: Option<Rect>,
    pub(super) error: Option<Error>,
}

impl Pen {
    /// The first image of a sprite, with its top left at `position`.
    ///
    /// An unknown name makes the Scene an error.
    pub fn sprite(&mut self, name: &str, position: Vec2) -> SpriteStyle<'_> {
        self.picture(name, position, |id, size| Figure::sprite(id, 0, Rect::new(Vec2::ZERO, size)))
    }

    /// A sprite in nine slices, as a frame for a box of any size. Its corners are a third of the
    /// sprite each way, and the rest is stretched. It turns and scales about its middle.
    pub fn panel(&mut self, name: &str, area: Rect) -> SpriteStyle<'_> {
        let center = area.center();
        let area = area.translate(-center);
        self.picture(name, center, |sprite, size| Figure::Panel {
            sprite,
            frame: 0,
            area,
            border: (size / 3).floor(),
        })
    }

    /// A solid rectangle. It turns and scales about its middle.
    pub fn rect(&mut self, area: Rect) -> ShapeStyle<'_> {
        let center = area.center();
        let area = area.translate(-center);
        ShapeStyle { item: self.add(Figure::Rect { area, stroke: Stroke::Fill }, center) }
    }

    /// A solid circle.
    pub fn circle(&mut self, center: Vec2, radius: impl Into<Fx>) -> ShapeStyle<'_> {
        let radius = radius.into().max(Fx::ZERO);
        let figure = Figure::Circle { center: Vec2::ZERO, radius, stroke: Stroke::Fill };
        ShapeStyle { item: self.add(figure, center) }
    }

    /// A solid convex shape, or with `outline` any closed one. It turns and scales about the middle
    /// of the box round it.
    pub fn polygon(&mut self, points: &[Vec2]) -> ShapeStyle<'_> {
        let center = enclose(points).center();
        let points = points.iter().map(|&point| point - center).collect();
        ShapeStyle { item: self.add(Figure::Polygon { points, stroke: Stroke::Fill }, center) }
    }

    /// A line one pixel wide. It turns and scales about `from`.
    pub fn line(&mut self, from: Vec2, to: Vec2) -> ShapeStyle<'_> {
        ShapeStyle { item: self.add(Figure::Line { to: to - from, width: Fx::ONE }, from) }
    }

    /// Text, with the top left of its first capital at `position`. `\n` starts a new line.
    pub fn text(&mut self, text: impl Display, position: Vec2) -> TextStyle<'_> {
        let (text, font, align) = (text.to_string(), Font::Normal, TextAlign::Left);
        let lettering = Lettering::new(self.typeface.clone());
        let figure = Figure::Text { text, font, align, shadow: None, lettering };
        TextStyle { item: self.add(figure, position) }
    }

    /// Writes in one of the game's [fonts](crate::AssetList::font) for the rest of this frame, in
    /// the world and on the canvas. `None` goes back to [`Font::Normal`].
    ///
    /// An unknown name makes the Scene an error.
    pub fn font<'a>(&mut self, name: impl Into<Option<&'a str>>) -> &mut Self {
        match name.into().map(|name| self.assets.font(name).cloned()).transpose() {
            Ok(typeface) => self.typeface = typeface,
            Err(error) => self.fail(error),
        }
        self
    }

    /// Leaves out whatever `draw` draws outside a box.
    pub fn clipped(&mut self, area: Rect, draw: impl FnOnce(&mut Self)) {
        let outer = self.clip;
        let within = |outer: Rect| Rect::new(area.min.max(outer.min), area.max.min(outer.max));
        self.clip = Some(outer.map_or(area, within));
        draw(self);
        self.clip = outer;
    }

    fn picture(
        &mut self,
        name: &str,
        position: Vec2,
        figure: impl FnOnce(SpriteId, Vec2) -> Figure,
    ) -> SpriteStyle<'_> {
        let (figure, frame_count) = match self.assets.sprite_id(name) {
            Ok(id) => {
                let sprite = self.assets.sprite(id);
                (figure(id, sprite.size()), sprite.frames().len())
            }
            Err(error) => {
                self.fail(error);
                (Figure::Line { to: Vec2::ZERO, width: Fx::ZERO }, 1)
            }
        };
        SpriteStyle { item: self.add(figure, position), frame_count: frame_count as u32 }
    }

    pub(super) fn add(&mut self, figure: Figure, position: Vec2) -> &mut Item {
        let (index, plane, clip) = (self.items.len(), self.plane, self.clip.map(Box::new));
        self.items.push(Item { plane, clip, depth: i16::MAX, ..Item::new(figure, position) });
        &mut self.items[index]
    }

    pub(super) fn fail(&mut self, error: Error) {
        self.error.get_or_insert(error);
    }
}
