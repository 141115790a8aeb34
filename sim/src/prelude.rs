//! What nearly every game needs: `use ratchet_sim::prelude::*;`.

#[doc(no_inline)]
pub use crate::{
    Action, Angle, Appearance, AssetList, Button, Collider, Color, Draw, Filter, Font, Fx, Game,
    GameInfo, GameOption, Games, Hit, Id, InputFrame, Inputs, Layers, Look, MapObject, Motion,
    Moves, Particle, Pen, Player, PlayerInput, Rect, Rng, Rules, Setup, Simulation, Slide,
    SpriteData, Tile, TileKind, TileLayer, Tilemap, Timer, TimerId, Transform, Vec2, Walker, World,
    embed_assets, fx, vec2,
};
#[doc(no_inline)]
pub use serde::{Deserialize, Serialize};
