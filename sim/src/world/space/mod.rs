//! Where the colliders are, and the queries over them.

use super::{Sets, Settings, World};
use crate::{Id, Layers};

pub(crate) struct Space {}

/// The pairs that a frame's handlers are called for.
#[derive(Default)]
pub(crate) struct Pairs {}

impl Pairs {
    /// Each is the place of a handler's key, and its two entities, in the order to be handled.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, Id, Id)> + '_ {
        std::iter::empty()
    }
}

impl Space {
    pub(crate) fn new(_: &Settings) -> Self {
        Self {}
    }

    pub(crate) fn touched(&mut self, _: Id, _: &Sets) {}

    pub(crate) fn touched_each(&mut self, _: &[Id], _: &Sets) {}

    pub(crate) fn touched_all(&mut self) {}
}

impl World {
    pub(crate) fn find_pairs(&mut self, _keys: &[(Layers, Layers)], _: &mut Pairs) {}
}
