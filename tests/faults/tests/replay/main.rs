//! Tests of `ratchet-replay`, through its library and through a binary built on it.

mod assets;
mod commands;
#[cfg(unix)]
mod crashes;
mod damage;
mod editing;
mod format;
mod helpers;
mod memory;
mod planted;
mod scripts;
mod seeking;
mod support;
mod verifying;
