//! A map as an editor saved it: tiles, and the objects placed over them.

#[cfg(any(feature = "tiled", feature = "ldtk"))]
use crate::tilemap::Digest;
use crate::{Angle, Color, Properties, Rect, Tilemap, Vec2};

/// A map from Tiled, or a level from LDtk. [`World::load_map`](crate::World::load_map) puts one into play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MapFile {
    pub(super) tilemap: Tilemap,
    pub(super) objects: Vec<MapObject>,
    pub(super) background: Option<Color>,
}

impl MapFile {
    /// The tile and image layers, with groups flattened.
    pub fn tilemap(&self) -> &Tilemap {
        &self.tilemap
    }

    /// The objects of all object layers, in the order of the file.
    pub fn objects(&self) -> &[MapObject] {
        &self.objects
    }

    /// The background colour that the map asks for. It is for the game to draw.
    pub fn background(&self) -> Option<Color> {
        self.background
    }
}

#[cfg(any(feature = "tiled", feature = "ldtk"))]
impl MapFile {
    pub(super) fn fingerprint(&self) -> u64 {
        let mut digest = Digest::default();
        digest.number(self.tilemap.digest().cast_signed());
        digest.optional(self.background.map(Color::to_bits));
        for object in &self.objects {
            digest.number(object.id).text(&object.name).text(&object.class).text(&object.layer);
            digest.number(object.shape as u8).vector(object.position).vector(object.size);
            digest.number(object.rotation.to_bits()).number(object.visible).text(&object.text);
            digest.properties(&object.properties).count(object.points.len());
            object.points.iter().fold(&mut digest, |digest, &point| digest.vector(point));
            if let Some(tile) = &object.tile {
                digest
                    .text(&tile.sprite)
                    .number(tile.frame)
                    .number(tile.flip_x)
                    .number(tile.flip_y);
            }
        }
        digest.finish()
    }

    /// Kept apart, so that a map keeps the fingerprint that it had before fittings were read.
    pub(super) fn looks_fingerprint(&self) -> Option<u64> {
        let mut digest: Option<Digest> = None;
        for object in &self.objects {
            if let Some(fitting) = object.tile.as_ref().and_then(|tile| tile.fitting.as_ref()) {
                let digest = digest.get_or_insert_default().number(object.id);
                digest.text(fitting.animation.as_deref().unwrap_or_default());
                digest.vector(fitting.scale).vector(fitting.shift);
            }
        }
        digest.as_ref().map(Digest::finish)
    }
}

/// The form of a [`MapObject`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MapShape {
    /// A box.
    Rect = 0,
    /// The ellipse that fills its box.
    Ellipse = 1,
    /// Its box, with round ends.
    Capsule = 2,
    /// A position with no size.
    Point = 3,
    /// An open line through its [`points`](MapObject::points).
    Polyline = 4,
    /// A closed line through its [`points`](MapObject::points). It may be concave.
    Polygon = 5,
    /// A box of [`text`](MapObject::text).
    Text = 6,
    /// A tile's picture, placed freely.
    Tile = 7,
}

/// Something placed on an object layer: a spawn point, a door, a path. The game says what it means.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MapObject {
    pub(super) id: i32,
    pub(super) name: String,
    pub(super) class: String,
    pub(super) layer: String,
    pub(super) shape: MapShape,
    pub(super) position: Vec2,
    pub(super) size: Vec2,
    pub(super) rotation: Angle,
    pub(super) visible: bool,
    pub(super) points: Vec<Vec2>,
    pub(super) text: String,
    pub(super) properties: Properties,
    pub(crate) tile: Option<ObjectTile>,
}

/// The picture of a tile object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ObjectTile {
    pub sprite: String,
    pub frame: u32,
    pub flip_x: bool,
    pub flip_y: bool,
    /// The object's size over the sprite's.
    pub scale: Vec2,
    pub fitting: Option<Fitting>,
}

/// How a picture is drawn, if it is not just stretched over its object and standing still.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fitting {
    /// A sprite with the one clip [`Self::CLIP`].
    pub animation: Option<String>,
    pub scale: Vec2,
    /// From the middle of the object to that of the picture, before turning.
    pub shift: Vec2,
}

impl Fitting {
    pub const CLIP: &str = "animation";
}

#[cfg(any(feature = "tiled", feature = "ldtk"))]
impl ObjectTile {
    pub(super) fn stretched(sprite: String, frame: u32, scale: Vec2) -> Self {
        Self { sprite, frame, flip_x: false, flip_y: false, scale, fitting: None }
    }

    pub(super) fn fit(&mut self, fitting: Fitting) {
        let plain = Fitting { animation: None, scale: self.scale, shift: Vec2::ZERO };
        self.fitting = Some(fitting).filter(|fitting| *fitting != plain);
    }
}

impl MapObject {
    /// A visible box with no size.
    #[cfg(any(feature = "tiled", feature = "ldtk"))]
    pub(super) fn on(layer: &str, position: Vec2) -> Self {
        Self {
            id: 0,
            name: String::new(),
            class: String::new(),
            layer: layer.to_owned(),
            shape: MapShape::Rect,
            position,
            size: Vec2::ZERO,
            rotation: Angle::ZERO,
            visible: true,
            points: Vec::new(),
            text: String::new(),
            properties: Properties::default(),
            tile: None,
        }
    }

    /// Its number in the editor, by which a property of another object can point to it.
    pub fn id(&self) -> i32 {
        self.id
    }

    /// Its name, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its class, or else that of its template or its tile. It may be empty.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// The name of its object layer.
    pub fn layer(&self) -> &str {
        &self.layer
    }

    /// Its form.
    pub fn shape(&self) -> MapShape {
        self.shape
    }

    /// The top left corner of its box, for tile objects too, in world pixels. It turns about this.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// The size of its box. It is zero for a point, a polyline and a polygon.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// How far it is turned, clockwise.
    pub fn rotation(&self) -> Angle {
        self.rotation
    }

    /// The middle of its box, after turning.
    pub fn center(&self) -> Vec2 {
        self.position + (self.size / 2).rotate(self.rotation)
    }

    /// Its box, before turning.
    pub fn rect(&self) -> Rect {
        Rect::new(self.position, self.position + self.size)
    }

    /// Whether it and its layer are shown in the editor.
    pub fn is_visible(&self) -> bool {
        self.visible
    }

    /// The corners of a polyline or a polygon, in world pixels, after turning.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// What a text object says.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its custom properties, over those of its template, its tile, its layer and its class.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }
}
