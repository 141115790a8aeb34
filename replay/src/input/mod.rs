//! Input that comes from no device: written in a script, or drawn at random.

pub(crate) mod random;
pub(crate) mod script;
pub(crate) mod spans;
