//! A frame as things to draw.

use super::{Figure, Item, Viewport};
use crate::{Color, Cue, Id, Preferences, Rect, Vec2};

/// One frame as plain data: all that a renderer needs besides the [`Assets`](crate::Assets).
///
/// Make one with [`Simulation::scene`](crate::Simulation::scene). It holds only what is in or near
/// the viewport.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Scene {
    /// The frame that it shows.
    pub frame: u32,
    /// The view that it was made for.
    pub viewport: Viewport,
    /// The part of the world that it holds. This is more than the viewport shows, which leaves a
    /// viewer room to blend the camera's movement.
    pub covered: Rect,
    /// The colour behind everything.
    pub background: Color,
    /// What to draw, from back to front.
    ///
    /// At equal depth come tiles, particles, sprites, primitives, and then what the game drew.
    /// Entities of one sort go by id, or first by y if the game asks.
    pub items: Vec<Item>,
    /// The name of the music that is playing.
    pub music: Option<String>,
    /// What else is [looping](crate::Draw::loop_sound).
    pub loops: Vec<Cue>,
    /// Whether it ends with the overlay of colliders and the grid.
    pub debug: bool,
    /// How often the game's camera has cut. `None` when the view is not the game's.
    pub(super) cuts: Option<u32>,
    /// The entity that the camera follows has just been teleported.
    pub(super) camera_jumped: bool,
    /// Where the entities were that items are attached to, sorted by id.
    pub(super) anchors: Vec<(Id, Vec2)>,
}

impl Scene {
    /// Whether the camera cut between `previous` and this, so that the two must not be blended.
    pub fn is_cut_from(&self, previous: &Scene) -> bool {
        self.camera_jumped || self.cuts != previous.cuts
    }

    /// Where an entity is, if any item is [attached](crate::Tracking::Attached) to it.
    pub fn anchor_of(&self, id: Id) -> Option<Vec2> {
        let found = self.anchors.binary_search_by_key(&id, |&(id, _)| id);
        found.ok().map(|index| self.anchors[index].1)
    }

    /// The box in the world round an entity's look, if that is in the Scene.
    pub fn bounds_of(&self, id: Id) -> Option<Rect> {
        self.items.iter().find(|item| item.entity() == Some(id)).map(Item::bounds)
    }

    /// Every piece of text, from back to front. A test can read the score from it.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.items.iter().filter_map(|item| match &item.figure {
            Figure::Text { text, .. } => Some(text.as_str()),
            _ => None,
        })
    }
}

/// How to make a [`Scene`] other than as the game shows itself.
///
/// ```
/// # use ratchet_sim::{SceneOptions, Viewport, vec2};
/// let from_afar = Viewport::new(vec2(64, 64), ratchet_sim::fx!(0.5), vec2(128, 128));
/// let options = SceneOptions::new().viewport(from_afar).debug(true);
/// ```
#[derive(Clone, Debug, Default)]
pub struct SceneOptions {
    pub(crate) online: super::Online,
    pub(crate) viewport: Option<Viewport>,
    pub(crate) debug: bool,
    pub(crate) preferences: Option<Preferences>,
}

impl SceneOptions {
    /// The game's own camera, and no overlay.
    pub fn new() -> Self {
        Self::default()
    }

    /// Looks through this, and not the game's camera. `None` goes back to the camera.
    #[must_use]
    pub fn viewport(mut self, viewport: impl Into<Option<Viewport>>) -> Self {
        self.viewport = viewport.into();
        self
    }

    /// Outlines every collider, and draws the collision grid.
    #[must_use]
    pub fn debug(mut self, debug: bool) -> Self {
        self.debug = debug;
        self
    }

    /// What `draw` reads in place of the defaults. For the viewer: it is not part of the API.
    #[doc(hidden)]
    #[must_use]
    pub fn preferences(mut self, preferences: Preferences) -> Self {
        self.preferences = Some(preferences);
        self
    }
}
