//! The debug overlay.

use super::Item;
use crate::{Fx, Rect, World};

pub(super) fn add(_: &World, _: Rect, _: Fx, _: &mut Vec<Item>) {}
