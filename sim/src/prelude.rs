//! What nearly every game needs: `use ratchet_sim::prelude::*;`.

#[doc(no_inline)]
pub use crate::{
    Action, Angle, Appearance, AssetList, Button, Collider, Color, Draw, Font, Fx, Game, GameInfo,
    GameOption, Games, Id, InputFrame, Inputs, Layers, Look, MapObject, Moves, Particle, Pen,
    Player, PlayerInput, Rect, Rng, Rules, Setup, Simulation, SpriteData, Tile, TileKind,
    TileLayer, Tilemap, Timer, TimerId, Transform, Vec2, Walker, World, embed_assets, fx, vec2,
};
#[doc(no_inline)]
pub use serde::{Deserialize, Serialize};
