//! What the mouse does: it is the game's during play, and the viewer's otherwise.

use super::{Command, Inspection, Layout, Session};
use crate::{
    player::{controls::Pointer, devices::Key},
    screen::{Area, Point},
};
use ratchet_sim::{Button, Vec2};

/// A press that moves less than this, in points, is a click and not a drag.
const CLICK_SLACK: f32 = 4.0;
/// A click this near to a mark, in points, goes to the mark's own frame.
const MARK_REACH: f32 = 3.0;
const LINES_A_NOTCH: f32 = 3.0;

#[derive(Default)]
pub(crate) struct Mouse {
    pub(crate) position: Point,
    grip: Option<(Button, Grip)>,
    /// Where the timeline has been dragged to. Many moves then cost one seek.
    wanted_frame: Option<u32>,
}

/// What a held button has hold of.
#[derive(Clone, Copy, PartialEq)]
enum Grip {
    Timeline,
    Camera,
    /// Released here it inspects, and moved away it becomes a hold on the camera.
    Undecided(Point),
}

impl Mouse {
    pub(super) fn is_on_timeline(&self) -> bool {
        matches!(self.grip, Some((_, Grip::Timeline)))
    }

    pub(super) fn let_go(&mut self) {
        self.grip = None;
        self.wanted_frame = None;
    }
}

impl Session {
    pub(crate) fn shows_timeline(&self, layout: &Layout) -> bool {
        layout.is_docked || self.is_paused()
    }

    /// The panel of the input and the inspector, if it is open.
    pub(crate) fn panel(&self, layout: &Layout) -> Option<Area> {
        let inspection = self.inspection.as_ref().filter(|_| self.is_paused());
        let is_on_left = inspection.is_some_and(|inspection| inspection.is_on_left);
        (layout.is_docked || inspection.is_some()).then(|| layout.panel(is_on_left))
    }

    /// The frame that a click on the timeline would go to.
    pub(crate) fn frame_under_mouse(&self, layout: &Layout) -> u32 {
        let (x, frames) = (self.mouse.position.x, self.run.frames());
        let exact = layout.timeline.frame_at(x, &frames);
        let marks = self.run.marks().iter().map(|&(frame, _)| frame);
        let stops = marks.chain(self.run.failure().map(|(frame, _)| frame));
        let near = stops.filter(|&f| (layout.timeline.x_of(f, &frames) - x).abs() <= MARK_REACH);
        let stop = near.min_by_key(|frame| frame.abs_diff(exact));
        self.spike_under_mouse(layout).or(stop).unwrap_or(exact)
    }

    fn spike_under_mouse(&self, layout: &Layout) -> Option<u32> {
        self.graph(layout)?.frame_at(self.mouse.position)
    }

    /// Where the mouse points, kept on the canvas even when a drag leaves the window.
    pub(super) fn pointer(&self, layout: &Layout) -> Pointer {
        let canvas = layout.stage.to_canvas(self.mouse.position);
        let canvas = canvas.max(Vec2::ZERO).min(self.info().canvas);
        Pointer { canvas, world: self.shot.viewport().screen_to_world(canvas) }
    }

    pub(super) fn mouse_moved(&mut self, to: Point, layout: &Layout) {
        let mut from = std::mem::replace(&mut self.mouse.position, to);
        let Some((_, grip)) = &mut self.mouse.grip else { return };
        if let Grip::Undecided(start) = *grip
            && (to.x - start.x).hypot(to.y - start.y) > CLICK_SLACK
        {
            (*grip, from) = (Grip::Camera, start);
        }
        match grip {
            Grip::Timeline => {
                let exact = layout.timeline.frame_at(to.x, &self.run.frames());
                self.mouse.wanted_frame = Some(self.spike_under_mouse(layout).unwrap_or(exact));
            }
            Grip::Camera => {
                let by = layout.stage.to_canvas(to) - layout.stage.to_canvas(from);
                self.shot.camera_mut().drag(by);
            }
            Grip::Undecided(_) => {}
        }
    }

    pub(super) fn mouse_down(&mut self, button: Button, layout: &Layout) {
        let at = self.mouse.position;
        if self.switches.help {
            self.command(Command::Help);
        } else if self.shows_timeline(layout) && layout.timeline.area.contains(at) {
            if button == Button::MouseLeft {
                self.timeline_pressed(layout);
            }
        } else if !self.is_over_game(layout) {
        } else if self.report().is_some() {
            self.command(Command::Dismiss);
        } else if !self.is_live() {
            let grip = if button == Button::MouseLeft { Grip::Undecided(at) } else { Grip::Camera };
            self.mouse.grip.get_or_insert((button, grip));
        } else if self.drags_with(button) {
            self.mouse.grip.get_or_insert((button, Grip::Camera));
            self.controls.press_unbound();
        } else {
            self.controls.point_at(self.pointer(layout));
            self.controls.press(button);
        }
    }

    pub(super) fn mouse_up(&mut self, button: Button, layout: &Layout) {
        self.controls.point_at(self.pointer(layout));
        self.key_up(Key::Button(button));
        if let Some((_, Grip::Undecided(_))) = self.mouse.grip.take_if(|(held, _)| *held == button)
        {
            self.inspect_under_mouse(layout);
        }
    }

    pub(super) fn wheel_turned(&mut self, notches: f32, layout: &Layout) {
        let scroll = |lines: &mut f32| *lines = (*lines - notches * LINES_A_NOTCH).max(0.0);
        if self.switches.help {
            scroll(&mut self.switches.help_scroll);
        } else if self.panel(layout).is_some_and(|panel| panel.contains(self.mouse.position)) {
            self.inspection.iter_mut().for_each(|inspection| scroll(&mut inspection.scroll));
        } else if self.is_live() && !self.info().player_camera {
            self.controls.turn_wheel(notches);
        } else if self.is_over_game(layout) {
            let pointer = self.pointer(layout).canvas;
            self.shot.camera_mut().zoom_about(pointer, notches);
        }
    }

    /// Whether dragging with this button pans during play.
    pub(crate) fn drags_with(&self, button: Button) -> bool {
        let is_free = self.info().player_camera && !self.controls.is_bound(button);
        is_free && matches!(button, Button::MouseMiddle | Button::MouseRight)
    }

    pub(super) fn follow_timeline_drag(&mut self) {
        if let Some(frame) = self.mouse.wanted_frame.take().filter(|_| !self.is_live()) {
            self.seek(frame);
        }
    }

    fn is_over_game(&self, layout: &Layout) -> bool {
        let at = self.mouse.position;
        layout.stage.area().contains(at)
            && !self.panel(layout).is_some_and(|area| area.contains(at))
    }

    fn timeline_pressed(&mut self, layout: &Layout) {
        let at = self.mouse.position;
        let buttons = layout.timeline.buttons(|command| self.allows(command));
        let command =
            buttons.iter().find(|(area, _)| area.contains(at)).map(|&(_, command)| command);
        // A game in play cannot run on from a frame that it is only passing.
        if self.is_live()
            && (layout.timeline.is_on_track(at) || matches!(command, Some(Command::ToEnd(_))))
        {
            self.pause();
        }
        if let Some(command) = command {
            self.start_command(command, Key::Button(Button::MouseLeft));
        } else if layout.timeline.is_on_track(at) {
            self.mouse.grip = Some((Button::MouseLeft, Grip::Timeline));
            self.seek(self.frame_under_mouse(layout));
        }
    }

    /// Inspects the front entity, or the one behind the inspected one, so that clicking again
    /// goes through a pile.
    fn inspect_under_mouse(&mut self, layout: &Layout) {
        let simulation = self.run.simulation();
        let pile = simulation.entities_at(self.pointer(layout).world);
        let inspected = self.inspection.as_ref().map(|inspection| inspection.id);
        let next = pile.iter().position(|&id| Some(id) == inspected).map_or(0, |place| place + 1);
        let is_on_left = self.mouse.position.x > layout.window.width / 2.0;
        let chosen = pile.get(next).or(pile.first());
        self.inspection = chosen.map(|&id| Inspection::new(id, simulation, is_on_left));
        if self.inspection.is_some() {
            self.revisit(self.run.frame());
        }
    }
}
