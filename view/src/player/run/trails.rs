//! Where an entity went in a recording, and where it goes after an edit.

use super::Work;
use crate::player::clock::Slice;
use ratchet_replay::{Playback, Recording, Replayer};
use ratchet_sim::{Error, Id, Transform, Vec2};
use std::ops::RangeInclusive;

/// How far a trail reaches each way from the current frame.
const REACH_SECONDS: u32 = 3;
/// Trails are followed for a stretch of this many reaches at a time.
const STRETCH_REACHES: u32 = 8;

pub(crate) struct Trails {
    pub(crate) before: Trail,
    pub(crate) after: Trail,
    /// The entity, and the first frame of the stretch.
    subject: Option<(Id, u32)>,
    reach_frames: u32,
}

pub(crate) struct Trail {
    playback: Playback,
    frames: RangeInclusive<u32>,
    /// From the first of `frames`, as far as it has been followed.
    places: Vec<Option<Vec2>>,
}

impl Trails {
    pub(super) fn new(runs: [(&Replayer, &Recording); 2]) -> Result<Self, Error> {
        let reach_frames = REACH_SECONDS * runs[0].1.tick_rate();
        let [before, after] = runs.map(|(replayer, recording)| {
            let playback = replayer.playback(recording)?;
            Ok::<_, Error>(Trail { playback, frames: 0..=0, places: Vec::new() })
        });
        Ok(Self { before: before?, after: after?, subject: None, reach_frames })
    }

    /// The frames to draw about this one.
    pub(crate) fn about(&self, frame: u32) -> RangeInclusive<u32> {
        frame.saturating_sub(self.reach_frames)..=frame.saturating_add(self.reach_frames)
    }

    pub(super) fn follow(&mut self, id: Option<Id>, frame: u32, slice: Slice) -> Work {
        let stretch = self.reach_frames * STRETCH_REACHES;
        let subject = id.map(|id| (id, frame - frame % stretch));
        let is_new = std::mem::replace(&mut self.subject, subject) != subject;
        let first = subject.map_or(0, |(_, first)| first);
        let frames = *self.about(first).start()..=*self.about(first.saturating_add(stretch)).end();
        let mut work = Work::None;
        for trail in [&mut self.before, &mut self.after] {
            if is_new {
                trail.begin(&frames);
            }
            let Some(id) = id else { continue };
            slice.spend(|| {
                let is_longer = trail.lengthen(id);
                work = if is_longer { Work::Progress } else { work };
                (!is_longer).then_some(())
            });
        }
        work
    }
}

impl Trail {
    pub(crate) fn place_at(&self, frame: u32) -> Option<Vec2> {
        *self.places.get(frame.checked_sub(*self.frames.start())? as usize)?
    }

    fn begin(&mut self, frames: &RangeInclusive<u32>) {
        let recording = self.playback.recording();
        let first = recording.first_frame().max(*frames.start());
        self.frames = first..=recording.last_frame().min(*frames.end());
        self.places.clear();
    }

    /// Adds one frame. False once there is none to add.
    fn lengthen(&mut self, id: Id) -> bool {
        let Some(frame) = self.frames.clone().nth(self.places.len()) else { return false };
        let is_there = self.playback.seek(frame).is_ok() && self.playback.frame() == frame;
        let transform = self.playback.simulation().world().try_fetch::<Transform>(id);
        self.places.push(transform.filter(|_| is_there).map(|transform| transform.position));
        true
    }
}
