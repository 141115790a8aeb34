//! Aseprite's tags, written out as clips.

use super::{
    Clip, ClipStep, SpriteFrame, asset_error, json, limit_error,
    loader::{DistinctNames, check_count},
    name_hash,
};
use crate::Error;
use serde::Deserialize;

/// Aseprite's own default.
const DEFAULT_DURATION_MS: u32 = 100;
const MOST_STEPS_IN_ALL: usize = 1 << 20;

#[derive(Deserialize)]
pub(super) struct Tag {
    name: String,
    #[serde(deserialize_with = "json::whole")]
    from: u32,
    #[serde(deserialize_with = "json::whole")]
    to: u32,
    #[serde(default)]
    direction: Direction,
    /// 0 is for ever.
    #[serde(default, deserialize_with = "json::optional_whole")]
    repeat: Option<u32>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

pub(super) fn clips_of(tags: &[Tag], frames: &[SpriteFrame]) -> Result<Vec<Clip>, Error> {
    check_count(tags.len().max(1), "tags")?;
    let (mut names, mut step_count) = (DistinctNames::default(), 0);
    let clips = tags.iter().map(|tag| {
        let within = |error: Error| error.within(format!("tag {:?}", tag.name));
        let (order, repeat) = tag.unroll(frames.len()).map_err(within)?;
        step_count += order.len();
        if step_count > MOST_STEPS_IN_ALL {
            return Err(limit_error(format!("the tags have more than {MOST_STEPS_IN_ALL} steps")));
        }
        let steps = order.into_iter().map(|frame| match frames[frame as usize].duration_ms {
            0 => ClipStep { frame, duration_ms: DEFAULT_DURATION_MS },
            duration_ms => ClipStep { frame, duration_ms },
        });
        let name = names.claim(&tag.name);
        Ok(Clip { name_hash: name_hash(&name), name, steps: steps.collect(), repeat })
    });
    clips.collect()
}

impl Tag {
    /// The frames of one cycle, and how many cycles play.
    fn unroll(&self, frame_count: usize) -> Result<(Vec<u32>, Option<u32>), Error> {
        let Self { from, to, direction, .. } = *self;
        if from > to || to as usize >= frame_count {
            let last = frame_count - 1;
            return Err(asset_error(format!(
                "it runs from frame {from} to {to}, and the frames are 0 to {last}"
            )));
        }
        let repeat = self.repeat.filter(|&count| count > 0);
        let span = to - from;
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
                Direction::Forward | Direction::Pingpong => from + along,
                Direction::Reverse | Direction::PingpongReverse => to - along,
            }
        });
        Ok((order.collect(), repeat))
    }
}
