//! What a game's `draw` draws with.

use super::style::{ShapeStyle, SpriteStyle, TextStyle};
use super::{Figure, Font, Item, Plane, Stroke, TextAlign, Viewport, item::enclose};
use crate::{Assets, Cue, Error, Fx, Preferences, Rect, Vec2};
use std::fmt::Display;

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
    pub(super) error: Option<Error>,
}

impl Pen {
    /// The first image of a sprite, with its top left at `position`.
    ///
    /// An unknown name makes the Scene an error.
    pub fn sprite(&mut self, name: &str, position: Vec2) -> SpriteStyle<'_> {
        let (figure, frame_count) = match self.assets.sprite_id(name) {
            Ok(id) => {
                let sprite = self.assets.sprite(id);
                (Figure::sprite(id, 0, Rect::new(Vec2::ZERO, sprite.size())), sprite.frames().len())
            }
            Err(error) => {
                self.fail(error);
                (Figure::Line { to: Vec2::ZERO, width: Fx::ZERO }, 1)
            }
        };
        SpriteStyle { item: self.add(figure, position), frame_count: frame_count as u32 }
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

    /// Text in [`Font::Normal`], with its top left at `position`. `\n` starts a new line.
    pub fn text(&mut self, text: impl Display, position: Vec2) -> TextStyle<'_> {
        let (text, font, align) = (text.to_string(), Font::Normal, TextAlign::Left);
        TextStyle { item: self.add(Figure::Text { text, font, align, shadow: None }, position) }
    }

    fn add(&mut self, figure: Figure, position: Vec2) -> &mut Item {
        let index = self.items.len();
        self.items.push(Item { plane: self.plane, depth: i16::MAX, ..Item::new(figure, position) });
        &mut self.items[index]
    }

    pub(super) fn fail(&mut self, error: Error) {
        self.error.get_or_insert(error);
    }
}
