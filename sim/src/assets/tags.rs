//! Aseprite's tags, written out as clips.

use super::{
    Clip, ClipStep, SpriteFrame, asset_error, json, limit_error,
    loader::{DistinctNames, check_count},
    name_hash,
};
use crate::Error;
use serde::Deserialize;
use std::{collections::BTreeMap, ops::RangeInclusive};

/// Aseprite's own default.
const DEFAULT_DURATION_MS: u32 = 100;
const MOST_STEPS_IN_ALL: usize = 1 << 20;

#[derive(Clone, Deserialize)]
pub(super) struct Tag {
    pub name: String,
    #[serde(deserialize_with = "json::whole")]
    pub from: u32,
    #[serde(deserialize_with = "json::whole")]
    pub to: u32,
    #[serde(default)]
    pub direction: Direction,
    /// 0 is for ever.
    #[serde(default, deserialize_with = "json::optional_whole")]
    pub repeat: Option<u32>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

/// `numbers` has each frame's number as the tags count. A tag with none of its frames is no clip.
pub(super) fn clips_of(
    tags: &[Tag],
    frames: &[SpriteFrame],
    numbers: &[u32],
) -> Result<Vec<Clip>, Error> {
    check_count(tags.len().max(1), "tags")?;
    // Reversed, so that of two frames with one number the first is kept.
    let mut by_number = BTreeMap::new();
    by_number.extend(numbers.iter().copied().zip(0..numbers.len() as u32).rev());
    let (mut clips, mut names, mut step_count) = (Vec::new(), DistinctNames::default(), 0);
    for tag in tags {
        let name = names.claim(&tag.name);
        tag.check(u32::MAX)?;
        let own = Vec::from_iter(by_number.range(tag.numbers()).map(|(_, &frame)| frame));
        if own.is_empty() {
            continue;
        }
        let (order, repeat) = tag.unroll(&own).map_err(|error| tag.blame(error))?;
        step_count += order.len();
        if step_count > MOST_STEPS_IN_ALL {
            return Err(limit_error(format!("the tags have more than {MOST_STEPS_IN_ALL} steps")));
        }
        let steps = order.into_iter().map(|frame| match frames[frame as usize].duration_ms {
            0 => ClipStep { frame, duration_ms: DEFAULT_DURATION_MS },
            duration_ms => ClipStep { frame, duration_ms },
        });
        clips.push(Clip { name_hash: name_hash(&name), name, steps: steps.collect(), repeat });
    }
    Ok(clips)
}

impl Tag {
    pub fn numbers(&self) -> RangeInclusive<u32> {
        self.from..=self.to
    }

    /// That it runs forward, and no further than the frame `last`.
    pub fn check(&self, last: u32) -> Result<(), Error> {
        let Self { from, to, .. } = *self;
        let fault = if from > to {
            "which is before it".to_owned()
        } else if to > last {
            format!("and the frames are 0 to {last}")
        } else {
            return Ok(());
        };
        Err(self.blame(asset_error(format!("it runs from frame {from} to {to}, {fault}"))))
    }

    fn blame(&self, error: Error) -> Error {
        error.within(format!("tag {:?}", self.name))
    }

    /// One cycle through these frames, and how many cycles play.
    fn unroll(&self, frames: &[u32]) -> Result<(Vec<u32>, Option<u32>), Error> {
        let direction = self.direction;
        let repeat = self.repeat.filter(|&count| count > 0);
        let span = frames.len() as u32 - 1;
        let bounces = matches!(direction, Direction::Pingpong | Direction::PingpongReverse);
        // Aseprite counts each way of a ping-pong as a repeat, and shows the turning frame once.
        let (length, repeat) = match repeat {
            _ if !bounces || span == 0 => (span + 1, repeat),
            None => (span * 2, None),
            Some(passes) => (span.saturating_mul(passes).saturating_add(1), Some(1)),
        };
        check_count(length as usize, "steps")?;
        let order = (0..length).map(|step| {
            let phase = step % (span * 2).max(1);
            let along = phase.min(span * 2 - phase);
            match direction {
                Direction::Forward | Direction::Pingpong => frames[along as usize],
                Direction::Reverse | Direction::PingpongReverse => frames[(span - along) as usize],
            }
        });
        Ok((order.collect(), repeat))
    }
}
