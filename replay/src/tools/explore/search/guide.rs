//! An earlier run for the search to keep close to, when it mends or shortens one.

use super::{
    cells::Class,
    hands::{Hands, resting},
    spot::Course,
    tape::{Hold, Tape},
};
use ratchet_sim::{__survey::Reading, Fx, InputFrame, Player, Rng, Simulation};

/// Breaking off from the guide costs as much as this many frames that differ, so that a few large
/// edits are preferred to many small ones.
const BREAK_EDITS: u32 = 8;

pub(crate) struct Guide {
    pub tape: Tape,
    /// The marks to make, in order, and the frame of the tape by which the earlier run made each.
    pub goals: Vec<(String, u32)>,
    /// Fields that must keep these values.
    pub steady: Vec<Reading>,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    FewestEdits,
    /// By coming sooner to the cells of this class that the guide goes through.
    FewestFrames(Class),
}

impl Guide {
    /// Counts one step of a hold, of which `done` have gone before.
    pub(super) fn count_step(&self, course: &mut Course, hold: &Hold, done: u32) {
        let break_edits = if course.unguided_frames == 0 { BREAK_EDITS } else { 0 };
        let edits = match hold.kept_from.map(|first| first + done) {
            Some(frame) => {
                let dropped = frame.abs_diff(course.guide_frame);
                (course.guide_frame, course.unguided_frames) = (frame + 1, 0);
                if dropped > 0 { dropped + break_edits } else { 0 }
            }
            None => {
                course.unguided_frames += 1;
                1 + break_edits
            }
        };
        if self.purpose == Purpose::FewestEdits {
            course.edits = course.edits.saturating_add(edits);
        }
    }

    pub(super) fn is_kept_by(&self, readings: &[Reading]) -> bool {
        let differs = |it: &Reading, steady: &Reading| it.key == steady.key && it != steady;
        !self.steady.iter().any(|steady| readings.iter().any(|it| differs(it, steady)))
    }
}

/// Plays the guide's input, with an edit now and then.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Follower {
    /// The next frame of the guide's tape.
    pub frame: u32,
    /// For how long it follows before the next edit.
    faithful_frames: u32,
    /// For how long it plays at random first.
    random_frames: u32,
    /// For how long it presses nothing before all else.
    wait_frames: u32,
}

impl Follower {
    pub const fn faithful(frame: u32) -> Self {
        Self { frame, faithful_frames: u32::MAX, random_frames: 0, wait_frames: 0 }
    }

    pub fn editing(frame: u32, rng: &mut Rng) -> Self {
        Self { faithful_frames: rng.pick(&[0, 2, 6, 64, 512]), ..Self::faithful(frame) }
    }

    pub fn after(self, wait_frames: u32) -> Self {
        Self { wait_frames, ..self }
    }

    pub fn next(
        &mut self,
        guide: &Guide,
        course: &Course,
        hands: &mut Hands,
        simulation: &Simulation,
    ) -> Hold {
        if self.wait_frames > 0 {
            let mut input = InputFrame::default();
            Player::all().for_each(|it| input[it] = resting(simulation.last_input()[it]));
            return Hold { input, frames: std::mem::take(&mut self.wait_frames), kept_from: None };
        }
        if self.faithful_frames == 0 {
            let rng = &mut hands.rng;
            let longest = rng.pick(&[2, 6, 16, 48u32]);
            let frames = rng.range(1..=longest);
            self.faithful_frames = rng.range(8..=240u32);
            let skips = Fx::ratio(1, if guide.purpose == Purpose::FewestEdits { 3 } else { 2 });
            if rng.chance(skips) {
                self.frame += frames;
            } else if rng.chance(Fx::ratio(1, 3)) {
                return Hold { input: *simulation.last_input(), frames, kept_from: None };
            } else {
                self.random_frames = frames;
                self.frame += rng.range(0..=2 * frames);
            }
        }
        // What follows a mark in the guide is for after that mark.
        let end = guide.goals.get(course.goals).map_or(0, |goal| goal.1);
        let frames = self.frame..end.min(self.frame.saturating_add(self.faithful_frames));
        match guide.tape.holds(frames).next().filter(|_| self.random_frames == 0) {
            Some(hold) => {
                let kept_from = Some(self.frame);
                self.frame += hold.frames;
                self.faithful_frames -= hold.frames;
                Hold { kept_from, ..hold }
            }
            None => {
                let mut hold = hands.next(simulation);
                if self.random_frames > 0 {
                    hold.frames = hold.frames.min(self.random_frames);
                    self.random_frames -= hold.frames;
                }
                hold
            }
        }
    }
}
