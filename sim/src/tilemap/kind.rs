//! What a tile is: how it looks, what it blocks and what it costs to cross.

use super::{Properties, TileLayer};
use crate::{Color, Error, ErrorKind, Layers, Rect, Vec2, math::Polygon};

const MOST_SHAPES: usize = 64;

/// An entry in a [`Tilemap`](crate::Tilemap)'s table of kinds.
///
/// ```
/// # use ratchet_sim::{Color, Layers, TileKind};
/// const WALLS: Layers = Layers::bit(0);
/// let mud = TileKind::new("mud").color(Color::hex(0x6b4f2a)).cost(6);
/// let water = TileKind::new("water").color(Color::BLUE).blocked();
/// let wall = TileKind::new("wall").sprite("bricks").solid(WALLS);
/// assert_eq!((mud.move_cost(), water.move_cost(), wall.move_cost()), (Some(6), None, None));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileKind {
    pub(crate) name: String,
    pub(crate) color: Option<Color>,
    pub(crate) sprite: Option<String>,
    pub(crate) frame: u32,
    /// Frames with their durations in milliseconds, shown in place of `frame`.
    pub(crate) animation: Vec<(u32, u32)>,
    /// Tiled draws a picture at its own size, this far from the tile's bottom left corner.
    /// Without it, the picture is stretched over the tile.
    pub(crate) anchor: Option<Vec2>,
    pub(crate) solid: Option<Layers>,
    pub(crate) one_way: bool,
    /// Where it is solid, from the tile's top left. With none, that is the whole tile.
    pub(crate) shapes: Vec<Polygon>,
    /// 0 is blocked.
    pub(crate) cost: Option<u8>,
    pub(crate) properties: Properties,
}

impl TileKind {
    /// A kind that is not drawn, blocks nothing, and leaves the cost to the layers below.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            color: None,
            sprite: None,
            frame: 0,
            animation: Vec::new(),
            anchor: None,
            solid: None,
            one_way: false,
            shapes: Vec::new(),
            cost: None,
            properties: Properties::default(),
        }
    }

    /// Fills the tile with a colour, or tints its sprite.
    #[must_use]
    pub fn color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }

    /// Stretches a sprite over the tile.
    #[must_use]
    pub fn sprite(self, name: impl Into<String>) -> Self {
        Self { sprite: Some(name.into()), ..self }
    }

    /// Which image of the sprite to show, counting from 0.
    #[must_use]
    pub fn image_index(self, image_index: u32) -> Self {
        Self { frame: image_index, ..self }
    }

    /// Makes the tile solid on these collision layers. It blocks paths too, unless it has a cost.
    #[must_use]
    pub fn solid(self, layers: Layers) -> Self {
        Self { solid: Some(layers), ..self }
    }

    /// Makes the tile solid from above only, as a platform that can be jumped through.
    #[must_use]
    pub fn one_way(self) -> Self {
        Self { solid: self.solid.or(Some(Layers::NONE)), one_way: true, ..self }
    }

    /// Adds a convex polygon to its collision shapes, in pixels from the tile's top left.
    ///
    /// Shapes say where a [`solid`](Self::solid) or [`one_way`](Self::one_way) tile is solid, in
    /// place of the whole tile. They must lie within the tile, and they flip with it.
    ///
    /// ```
    /// # use ratchet_sim::prelude::*;
    /// let ramp = [vec2(0, 16), vec2(16, 0), vec2(16, 16)];
    /// let ramp = TileKind::new("ramp").solid(Layers::bit(0)).shape_polygon(&ramp)?;
    /// assert_eq!(ramp.shapes().count(), 1);
    /// # Ok::<(), ratchet_sim::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Collider::polygon`](crate::Collider::polygon), or if it has 64 shapes already.
    pub fn shape_polygon(mut self, corners: &[Vec2]) -> Result<Self, Error> {
        let within = |error: Error| error.within(format!("tile kind {:?}", self.name));
        if self.shapes.len() == MOST_SHAPES {
            let message = format!("a tile can have no more than {MOST_SHAPES} collision shapes");
            return Err(within(Error::new(ErrorKind::Limit, message)));
        }
        let shape = Polygon::new(corners).map_err(within)?;
        self.shapes.push(shape);
        Ok(self)
    }

    /// Adds a box to its collision shapes, as [`shape_polygon`](Self::shape_polygon) does.
    ///
    /// # Panics
    /// If the box has no area, or it has 64 shapes already.
    #[must_use]
    #[track_caller]
    pub fn shape_rect(self, Rect { min, max }: Rect) -> Self {
        match self.shape_polygon(&[min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]) {
            Ok(kind) => kind,
            Err(error) => panic!("{error}"),
        }
    }

    /// What a step on to the tile costs a path, and by how much it slows a walker.
    ///
    /// # Panics
    /// If `cost` is 0.
    #[must_use]
    #[track_caller]
    pub fn cost(self, cost: u8) -> Self {
        assert!(cost > 0, "a move cost is from 1 to 255; use `blocked` for an impassable tile");
        Self { cost: Some(cost), ..self }
    }

    /// Keeps paths and walkers off the tile, without making it solid.
    #[must_use]
    pub fn blocked(self) -> Self {
        Self { cost: Some(0), ..self }
    }

    /// The name that game code uses.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its custom properties, if it came from a map file.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// Whether it takes part in collision.
    pub fn is_solid(&self) -> bool {
        self.solid.is_some()
    }

    /// The corners of each of its collision shapes, clockwise. A whole tile has none.
    pub fn shapes(&self) -> impl Iterator<Item = &[Vec2]> {
        self.shapes.iter().map(|shape| &*shape.corners)
    }

    /// Checks that its shapes lie within a tile, which is the only place where they are looked for.
    pub(crate) fn check_fits(&self, tile_size: Vec2) -> Result<(), Error> {
        let tile = Rect::new(Vec2::ZERO, tile_size);
        let Some(corner) = self.shapes().flatten().find(|&&at| tile.clamp(at) != at) else {
            return Ok(());
        };
        let (name, Vec2 { x: width, y: height }) = (&self.name, tile_size);
        let message = format!(
            "tile kind {name:?}: the corner {corner} of a collision shape is outside the \
             {width}x{height} tile"
        );
        Err(Error::new(ErrorKind::Usage, message)
            .with_help("corners are in pixels from the tile's top left"))
    }

    /// The cost of a tile that holds this kind alone, or `None` if it is impassable.
    pub fn move_cost(&self) -> Option<u8> {
        Some(self.stated_cost().unwrap_or(1)).filter(|&cost| cost > 0)
    }

    /// As `stated_cost`, where the layer may be what makes it solid.
    #[inline]
    pub(super) fn cost_on(&self, layer: &TileLayer) -> Option<u8> {
        let is_wall = !self.is_solid() && layer.solid.is_some() && !layer.one_way;
        self.stated_cost().or(is_wall.then_some(0))
    }

    /// 0 is blocked, and `None` leaves it to the layers below.
    fn stated_cost(&self) -> Option<u8> {
        self.cost.or((self.is_solid() && !self.one_way).then_some(0))
    }
}
