//! A layer's name, and how it is drawn.

use super::Properties;
use crate::{Color, Layers, Vec2};

/// A named layer of a [`Tilemap`](crate::Tilemap). A name alone converts to one.
///
/// ```
/// # use ratchet_sim::{TileLayer, Tilemap};
/// let map = Tilemap::new(8, 8, 16).with_layer("ground").with_layer(TileLayer::new("roof").depth(5));
/// assert_eq!(map.layers().map(TileLayer::name).collect::<Vec<_>>(), ["ground", "roof"]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileLayer {
    pub(crate) name: String,
    pub(crate) depth: i16,
    pub(crate) visible: bool,
    pub(crate) tint: Color,
    pub(crate) offset: Vec2,
    /// The share of the camera's movement that it follows.
    pub(crate) parallax: Vec2,
    pub(crate) solid: Option<Layers>,
    pub(crate) one_way: bool,
    pub(crate) backdrop: Option<Backdrop>,
    pub(crate) properties: Properties,
}

/// The one picture of a Tiled image layer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Backdrop {
    pub sprite: String,
    pub repeat_x: bool,
    pub repeat_y: bool,
}

impl TileLayer {
    /// A visible layer at depth 0.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            depth: 0,
            visible: true,
            tint: Color::WHITE,
            offset: Vec2::ZERO,
            parallax: Vec2::ONE,
            solid: None,
            one_way: false,
            backdrop: None,
            properties: Properties::default(),
        }
    }

    /// Greater is drawn in front. At equal depth, tiles are behind entities and particles.
    #[must_use]
    pub fn depth(self, depth: i16) -> Self {
        Self { depth, ..self }
    }

    /// Whether it is drawn. Its tiles collide and cost the same either way.
    #[must_use]
    pub fn visible(self, visible: bool) -> Self {
        Self { visible, ..self }
    }

    /// Multiplies the colour and opacity of its tiles.
    #[must_use]
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Makes its tiles solid on these collision layers. A kind that is solid itself stays as it is.
    #[must_use]
    pub fn solid(self, layers: Layers) -> Self {
        Self { solid: Some(layers), ..self }
    }

    /// Makes its tiles solid from above only. A kind that is solid itself stays as it is.
    #[must_use]
    pub fn one_way(self) -> Self {
        Self { solid: self.solid.or(Some(Layers::NONE)), one_way: true, ..self }
    }

    /// The name that game code uses.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it makes all its tiles solid. A tile may also be solid by its kind.
    pub fn is_solid(&self) -> bool {
        self.solid.is_some()
    }

    /// Its custom properties, if it came from a map file.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// The sprite that it shows in place of tiles, if it is one of Tiled's image layers.
    pub fn image(&self) -> Option<&str> {
        self.backdrop.as_ref().map(|backdrop| backdrop.sprite.as_str())
    }
}

impl From<&str> for TileLayer {
    fn from(name: &str) -> Self {
        Self::new(name)
    }
}

pub(crate) fn tinted(color: Color, tint: Color) -> Color {
    let times = |a: u8, b: u8| ((u16::from(a) * u16::from(b) + 127) / 255) as u8;
    Color::rgb(times(color.r, tint.r), times(color.g, tint.g), times(color.b, tint.b))
        .with_alpha(times(color.a, tint.a))
}
