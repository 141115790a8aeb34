pub fn run(_: &mut crate::Bench) {}
