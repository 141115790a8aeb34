//! Where the colliders are, and the queries over them.

mod cache;
mod calls;
mod carry;
mod crowd;
mod escape;
mod filter;
mod hits;
mod limits;
mod meeting;
mod motion;
mod mover;
mod nearby;
mod pairs;
mod push;
mod queries;
mod ray;
mod rim;
mod slide;
mod stride;
mod vicinity;
mod walk;

pub use filter::Filter;
pub use hits::{Hit, Hits};
pub use motion::{Motion, Slide, Touch};
pub use ray::RayHit;

pub(crate) use cache::Space;
pub(crate) use crowd::Crowd;
pub(crate) use pairs::Pairs;
