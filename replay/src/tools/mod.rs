//! What the commands do. Each tool is a method of the `Replayer`, and prints nothing.

pub(crate) mod asset_report;
pub(crate) mod bless;
pub(crate) mod diff;
pub(crate) mod explore;
#[cfg(feature = "online")]
pub(crate) mod online;
mod overrides;
pub(crate) mod profile;
pub(crate) mod run;
pub(crate) mod soak;
mod trial;
mod trim;
