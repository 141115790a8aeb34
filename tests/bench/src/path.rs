//! Cases of this family.

pub fn run(_: &mut crate::Bench) {}
