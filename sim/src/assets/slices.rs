//! Aseprite's slices: named boxes and points that may move from frame to frame.

use super::{json, limit_error, loader::DistinctNames};
use crate::order;
use crate::{Error, Rect, Vec2, tilemap::Digest};
use serde::Deserialize;
use std::sync::Arc;

/// Far beyond any canvas, and far within an `Fx`.
const MOST_PIXELS: u32 = 1 << 20;

/// A named box on a sprite, such as a hit box, which may have a pivot. Aseprite's slice tool
/// makes them.
///
/// Its places are in pixels from the sprite's top left corner. [`World::slice`](crate::World::slice)
/// gives them for an entity.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slice {
    name: String,
    /// By frame. Each holds until the next.
    keys: Vec<Key>,
    /// Each of the sprite's frames as the keys count them.
    numbers: Arc<[u32]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(super) struct Key {
    #[serde(deserialize_with = "json::whole")]
    pub frame: u32,
    pub bounds: Bounds,
    /// From the corner of the bounds.
    pub pivot: Option<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(super) struct Bounds {
    #[serde(deserialize_with = "json::signed")]
    pub x: i32,
    #[serde(deserialize_with = "json::signed")]
    pub y: i32,
    #[serde(deserialize_with = "json::signed")]
    pub w: i32,
    #[serde(deserialize_with = "json::signed")]
    pub h: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(super) struct Point {
    #[serde(deserialize_with = "json::signed")]
    pub x: i32,
    #[serde(deserialize_with = "json::signed")]
    pub y: i32,
}

impl Slice {
    /// The name that game code uses.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its box in one of [`Sprite::frames`](crate::Sprite::frames), unless it is absent there.
    pub fn bounds(&self, frame: u32) -> Option<Rect> {
        self.key(frame).map(|Key { bounds, .. }| Rect::ints(bounds.x, bounds.y, bounds.w, bounds.h))
    }

    /// Its pivot in a frame, if it is present there and has one.
    pub fn pivot(&self, frame: u32) -> Option<Vec2> {
        let Key { bounds, pivot, .. } = self.key(frame)?;
        pivot.map(|pivot| Vec2::ints(bounds.x + pivot.x, bounds.y + pivot.y))
    }

    pub(super) fn has_pivot(&self) -> bool {
        self.keys.iter().any(|key| key.pivot.is_some())
    }

    fn key(&self, frame: u32) -> Option<Key> {
        let number = *self.numbers.get(frame as usize)?;
        let begun = &self.keys[..self.keys.partition_point(|key| key.frame <= number)];
        begun.last().copied().filter(|key| key.bounds.w > 0 && key.bounds.h > 0)
    }
}

impl Key {
    fn lengths(&self) -> impl Iterator<Item = i32> {
        let Bounds { x, y, w, h } = self.bounds;
        [x, y, w, h].into_iter().chain(self.pivot.into_iter().flat_map(|Point { x, y }| [x, y]))
    }
}

/// `numbers` has each frame's number as the keys count.
pub(super) fn slices_of(
    written: Vec<(String, Vec<Key>)>,
    numbers: &[u32],
) -> Result<Vec<Slice>, Error> {
    let (mut names, numbers) = (DistinctNames::default(), Arc::from(numbers));
    let slices = written.into_iter().map(|(name, mut keys)| {
        if let Some(far) =
            keys.iter().flat_map(Key::lengths).find(|it| it.unsigned_abs() > MOST_PIXELS)
        {
            let message = format!("it reaches to {far}, and the limit is {MOST_PIXELS} pixels");
            return Err(limit_error(message).within(format!("slice {name:?}")));
        }
        order::sort_by_key(&mut keys, |key| key.frame);
        Ok(Slice { name: names.claim(&name), keys, numbers: Arc::clone(&numbers) })
    });
    slices.collect()
}

/// Of one sprite's slices. Their order counts, as it chooses the sprite's pivot.
pub(super) fn fingerprint(slices: &[Slice]) -> u64 {
    let mut digest = Digest::default();
    for slice in slices {
        digest.text(&slice.name).count(slice.keys.len());
        for key in &slice.keys {
            digest.number(key.frame).count(key.lengths().count());
            key.lengths().for_each(|length| _ = digest.number(length));
        }
    }
    for &number in slices.iter().take(1).flat_map(|slice| slice.numbers.iter()) {
        digest.number(number);
    }
    digest.finish()
}
