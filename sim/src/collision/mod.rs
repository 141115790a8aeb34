//! Shapes and the geometry between them. Nothing here knows the World.

mod cast;
mod collider;
mod contact;
mod direction;
mod discs;
mod fraction;
mod hull;
mod index;
mod overlap;
mod packed;
mod rough;
mod shape;
mod sweep;
mod wire;

pub use collider::Collider;
pub use contact::Contact;

pub(crate) use cast::{Impact, NOTCH, SKIN};
pub(crate) use direction::Direction;
pub(crate) use fraction::Fraction;
pub(crate) use hull::TOLERANCE;
pub(crate) use index::{Body, Filer, Group, Index, Neighbors, Outgrown, Workspace};
pub(crate) use shape::{Pose, Shape};
pub(crate) use sweep::Sweep;
