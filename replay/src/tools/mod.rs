//! What the commands do. Each tool is a method of the `Replayer`, and prints nothing.

pub(crate) mod asset_report;
pub(crate) mod bless;
pub(crate) mod diff;
pub(crate) mod explore;
pub(crate) mod run;
pub(crate) mod soak;
mod trial;
mod trim;
