//! Where things are in the window. The mouse and the drawing both go by this.

use super::{
    Command,
    Direction::{Back, Forward},
};
use crate::screen::{Area, Point, Stage, Surface};
use ratchet_sim::Vec2;
use std::ops::RangeInclusive;

const TIMELINE_HEIGHT: f32 = 60.0;
const PANEL_WIDTH: f32 = 256.0;
const MARGIN: f32 = 8.0;
const BUTTON_HEIGHT: f32 = 19.0;
const BUTTON_GAP: f32 = 2.0;
const ICON_BUTTON_WIDTH: f32 = 25.0;

pub(crate) struct Layout {
    pub(crate) window: Area,
    /// The part of the window that the game is fitted into.
    pub(crate) view: Area,
    pub(crate) stage: Stage,
    pub(crate) timeline: TimelineLayout,
    /// Whether the timeline and the panel have room of their own, as in `watch`. In `play` they
    /// float over the game when needed, so that a pause does not resize it.
    pub(crate) is_docked: bool,
}

impl Layout {
    /// How much larger than the game a docked window is.
    pub(crate) const DOCK_SIZE: [u32; 2] = [PANEL_WIDTH as u32, TIMELINE_HEIGHT as u32];

    pub(crate) fn on(surface: Surface, canvas: Vec2, is_docked: bool) -> Self {
        let [width, height] = surface.pixels.map(|side| side as f32 / surface.pixels_per_point());
        let fit = |view| Stage::fit(canvas, view, surface.pixels_per_point());
        Self::new(Area::new(0.0, 0.0, width, height), is_docked, fit)
    }

    pub(crate) fn new(window: Area, is_docked: bool, fit: impl FnOnce(Area) -> Stage) -> Self {
        let timeline_top = (window.height - TIMELINE_HEIGHT).max(1.0);
        let view = match is_docked {
            true => Area::new(0.0, 0.0, (window.width - PANEL_WIDTH).max(1.0), timeline_top),
            false => window,
        };
        let timeline =
            TimelineLayout::new(Area::new(0.0, timeline_top, window.width, TIMELINE_HEIGHT));
        Self { window, view, stage: fit(view), timeline, is_docked }
    }

    /// The panel of the input and the inspector.
    pub(crate) fn panel(&self, floats_on_left: bool) -> Area {
        let on_left = floats_on_left && !self.is_docked;
        let left = if on_left { 0.0 } else { self.window.width - PANEL_WIDTH };
        Area::new(left, 0.0, PANEL_WIDTH, self.timeline.area.y)
    }
}

pub(crate) struct TimelineLayout {
    pub(crate) area: Area,
    pub(crate) track: Area,
}

impl TimelineLayout {
    fn new(area: Area) -> Self {
        let width = (area.width - 2.0 * MARGIN).max(1.0);
        Self { area, track: Area::new(area.x + MARGIN, area.y + 20.0, width, 8.0) }
    }

    /// Where a click seeks: the track, and the step times and the names of the marks above it.
    pub(crate) fn is_on_track(&self, point: Point) -> bool {
        self.area.contains(point) && point.y < self.track.bottom() + 5.0
    }

    pub(crate) fn x_of(&self, frame: u32, frames: &RangeInclusive<u32>) -> f32 {
        let length = f64::from((frames.end() - frames.start()).max(1));
        let part = f64::from(frame.saturating_sub(*frames.start())) / length;
        (self.track.x + part.min(1.0) as f32 * self.track.width).round()
    }

    pub(crate) fn frame_at(&self, x: f32, frames: &RangeInclusive<u32>) -> u32 {
        let part = f64::from(((x - self.track.x) / self.track.width).clamp(0.0, 1.0));
        frames.start() + (part * f64::from(frames.end() - frames.start())).round() as u32
    }

    /// The buttons from the left, then those from the right. What does not fit is left out.
    pub(crate) fn buttons(&self, allows: impl Fn(Command) -> bool) -> Vec<(Area, Command)> {
        let top = self.area.bottom() - BUTTON_HEIGHT - 6.0;
        let mut buttons = Vec::new();
        let mut left = self.track.x;
        let mut add = |gap: f32, command| {
            buttons.push((Area::new(left + gap, top, ICON_BUTTON_WIDTH, BUTTON_HEIGHT), command));
            left += gap + ICON_BUTTON_WIDTH + BUTTON_GAP;
        };
        add(0.0, Command::ToEnd(Back));
        add(0.0, Command::Step(Back));
        add(0.0, Command::Pause);
        add(0.0, Command::Step(Forward));
        add(0.0, Command::ToEnd(Forward));
        if allows(Command::Slower) {
            add(12.0, Command::Slower);
            // The speed is written in this gap.
            add(38.0, Command::Faster);
        }
        let mut right = self.track.right();
        for (width, command) in [(58.0, Command::Help), (82.0, Command::TakeOver)] {
            if right - width >= left && allows(command) {
                buttons.push((Area::new(right - width, top, width, BUTTON_HEIGHT), command));
                right -= width + 3.0 * BUTTON_GAP;
            }
        }
        buttons
    }
}
