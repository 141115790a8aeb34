//! Small games for testing the replay tools: one sound game in several editions, and one game for
//! each fault that the tools should catch.

pub mod bad_copies;
pub mod deep;
pub mod gallery;
pub mod notebook;
pub mod planted;
pub mod quarry;
pub mod tug;

use bad_copies::*;
use gallery::Gallery;
use planted::*;
use ratchet_sim::Games;

/// The gallery in one of its editions, and every planted fault.
pub fn games<const EDITION: u8>() -> Games {
    Games::new()
        .with::<Gallery<EDITION>>()
        .with::<Planted<StaticCounter>>()
        .with::<Planted<SkippedField>>()
        .with::<Planted<SkippedClock>>()
        .with::<Planted<PartialClone>>()
        .with::<Planted<StaleRestore>>()
        .with::<Planted<SharedState>>()
        .with::<Planted<HashOrder>>()
        .with::<Planted<Float>>()
        .with::<Planted<RarePanic>>()
        .with::<Planted<Overdraft>>()
        .with::<Planted<Hang>>()
        .with::<Planted<Abort>>()
        .with::<Planted<BadStart>>()
        .with::<Planted<BadBot>>()
        .with::<Planted<DeepStack>>()
        .with::<Planted<MissingSprite>>()
        .with::<deep::KeyAndDoor>()
        .with::<deep::LeakyWall>()
        .with::<deep::Safe>()
        .with::<deep::Shop>()
        .with::<deep::Crates>()
        .with::<deep::Terminal>()
}
