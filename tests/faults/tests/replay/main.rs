//! Tests of `ratchet-replay`, through its library and through a binary built on it.

mod assets;
mod commands;
mod crashes;
mod damage;
mod editing;
mod exploring;
mod format;
mod helpers;
mod in_memory;
mod keyframes;
mod late_keyframes;
mod live;
mod memory;
mod online;
mod patterns;
mod planted;
mod profiling;
mod scripts;
mod seeking;
mod slices;
mod stored;
mod support;
mod typing;
mod verifying;
