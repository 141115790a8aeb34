//! The deterministic core of Ratchet, a 2D game engine whose games are pure functions of their
//! input: `state' = step(state, input)`.
//!
//! Its goals, in order:
//!
//! 1. The same bits on every machine. There are no graphics, clocks, files or floats in here.
//! 2. Short game code.
//! 3. Speed.
//! 4. A small surface, which only ever grows.
//!
//! | To | Start at |
//! |---|---|
//! | write a game | [`Game`], with `use ratchet_sim::prelude::*` |
//! | make and change entities | [`World`], [`Look`], [`Timer`], [`Particle`] |
//! | collide and move | [`Collider`], [`Rules::on_collision`], [`World::move_and_slide`] |
//! | do arithmetic | [`Fx`], [`Vec2`], [`Angle`], [`Rng`] |
//! | use sprites, maps and sounds | [`AssetList`], [`Tilemap`] |
//! | draw text, shapes and lights | [`Draw`], [`Typeface`] |
//! | make menus | [`Menu`] |
//! | play sounds, and let the player set volumes and buttons | [`Cue`], [`Preferences`] |
//! | keep a score or a setting between runs | [`World::store`], [`StoredValues`] |
//! | step, save and roll back from a loop of your own | [`Simulation`] |
//!
//! `ratchet-view` plays a game in a window, and `ratchet-replay` records, replays and tests it.
//! The features `tiled`, `ldtk` and `aseprite` add the reading of those editors' files, and `ttf`
//! that of TrueType and OpenType fonts.

#![forbid(unsafe_code)]

mod assets;
mod codec;
mod collision;
mod color;
mod error;
mod input;
mod layers;
mod math;
mod menu;
mod order;
mod particles;
mod phase;
pub mod prelude;
mod scene;
mod section;
mod simulation;
mod snapshot;
mod storage;
mod stored;
mod text;
mod tilemap;
mod timers;
mod world;

#[doc(hidden)]
pub use assets::__embedding;
pub use assets::{
    AssetFiles, AssetList, AssetSource, Assets, Clip, ClipStep, EmbeddedAssets, Image, MapFile,
    MapObject, MapShape, Shader, Slice, Sound, Sprite, SpriteFrame, SpriteId,
};
pub use collision::{Collider, Contact};
pub use color::Color;
pub use error::{Error, ErrorKind};
pub use input::{
    Action, Button, Channel, Device, InputFrame, Inputs, Player, PlayerInput, PreferenceChange,
    Preferences, Setup, Volume,
};
pub use layers::Layers;
pub use math::{Angle, Ease, Fx, RandomRange, Rect, Rng, Vec2, vec2};
pub use menu::Menu;
pub use particles::Particle;
pub use scene::{
    Draw, Figure, Item, Pen, Plane, Scene, SceneOptions, ShaderStyle, ShapeStyle, SpriteStyle,
    Stroke, TextAlign, TextStyle, Tracking, Viewport,
};
pub use scene::{Online, OnlineStage};
pub use simulation::{
    AnyGame, ENGINE_RULES_VERSION, ExploreHint, Game, GameEntry, GameInfo, GameOption, Games,
    Rules, Simulation, Snapshot,
};
pub use snapshot::{Difference, DumpOptions, Field, SavedState, StateHash};
pub use storage::{Id, State};
pub use stored::StoredValues;
pub use text::{Curve, Font, Glyph, Letter, Outline, Typeface};
pub use tilemap::{Moves, Properties, Tile, TileKind, TileLayer, TilePath, Tilemap, Walker};
pub use timers::{Timer, TimerId};
pub use world::MatchRequest;
pub use world::{
    Align, All, Appearance, Blend, Bundle, Camera, Cue, Entities, Event, Filter, Hit, Hits, Look,
    Motion, Primitive, PrimitiveShape, Query, Queue, RayHit, Slide, SpriteData, Touch, Transform,
    Tween, World,
};

/// Shared with `ratchet-view`. This is not API, and may change in any release.
#[doc(hidden)]
pub mod __viewer {
    pub use crate::input::{Binding, Chosen};
}

/// Shared with the profiler in `ratchet-replay`. This is not API, and may change in any release.
#[doc(hidden)]
pub mod __profile {
    pub use crate::phase::{Observer, Phase, observe};
}

/// Shared with the search in `ratchet-replay`. This is not API, and may change in any release.
#[doc(hidden)]
pub mod __survey {
    pub use crate::codec::{Reading, Sort, mix};
    pub use crate::simulation::Survey;
}
