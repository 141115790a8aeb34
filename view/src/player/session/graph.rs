//! The bars of step time above the timeline's track. The mouse and the drawing both go by this.

use super::{Layout, Session, TimelineLayout};
use crate::{
    player::{
        host::Mode,
        run::{StepTimes, budget, negligible},
    },
    screen::{Area, Point},
};
use std::{ops::RangeInclusive, time::Duration};

/// A click this near to a bar, in points, is on it.
const BAR_REACH: f32 = 3.0;

pub(crate) struct Graph<'a> {
    times: &'a StepTimes,
    timeline: &'a TimelineLayout,
    frames: RangeInclusive<u32>,
    budget: Duration,
    /// The time that fills the height.
    full: Duration,
}

/// The slowest of the steps at one point of the track.
pub(crate) struct Bar {
    pub(crate) area: Area,
    pub(crate) is_over_budget: bool,
}

impl Session {
    /// There is none for a player, or before a step has been timed.
    pub(crate) fn graph<'a>(&'a self, layout: &'a Layout) -> Option<Graph<'a>> {
        let times = self.run.step_times().filter(|_| self.backing.mode == Mode::Author)?;
        let (frames, tick_rate) = (self.run.frames(), self.info().tick_rate);
        let budget = budget(tick_rate);
        let full = times.longest(&frames)?.clamp(negligible(tick_rate), budget);
        Some(Graph { times, timeline: &layout.timeline, frames, budget, full })
    }
}

impl Graph<'_> {
    pub(crate) fn bars(&self) -> impl Iterator<Item = Bar> {
        let track = self.timeline.track;
        (0..track.width as u32).filter_map(move |column| {
            let x = track.x + column as f32;
            let time = self.times.longest(&self.frames_between(x, x + 1.0))?;
            let height = self.height_of(time);
            let area = Area::new(x, track.y - height, 1.0, height);
            Some(Bar { area, is_over_budget: time > self.budget })
        })
    }

    /// The slowest frame near a point, if the point is on that frame's bar.
    pub(crate) fn frame_at(&self, point: Point) -> Option<u32> {
        let near = self.frames_between(point.x - BAR_REACH, point.x + BAR_REACH);
        let (bottom, height) = (self.timeline.track.y, self.height_of(self.times.longest(&near)?));
        let is_on_bar = (bottom - height - BAR_REACH..bottom).contains(&point.y);
        self.times.slowest_frame(&near).filter(|_| is_on_bar)
    }

    pub(crate) fn time_of(&self, frame: u32) -> Option<Duration> {
        self.times.longest(&(frame..=frame))
    }

    fn frames_between(&self, left: f32, right: f32) -> RangeInclusive<u32> {
        self.timeline.frame_at(left, &self.frames)..=self.timeline.frame_at(right, &self.frames)
    }

    fn height_of(&self, time: Duration) -> f32 {
        let room = self.timeline.track.y - self.timeline.area.y - 3.0;
        (time.div_duration_f32(self.full).min(1.0) * room).round().max(1.0)
    }
}
