//! Playing well: a beam search through time, for the games in which a state is not new but better.
//!
//! ```text
//! ●─●─●─●─●─●─●─●─✗     Each stride tries many inputs from a few runners, and keeps those that
//!     │     │ ╰─●─✗     have lost least, and then gained most. When all die or gain no more, it
//!     │     ╰─●─●─✗     goes back along its best line: further each time that it comes no
//!     ╰───●───●───●─▶   further. It tries short strides, to dodge, and long ones, to plan.
//! ```

use super::{
    front::{Front, Stride},
    sights::Aim,
    spot::Spot,
};
use ratchet_sim::{Fx, Rng};
use std::sync::Arc;

const SHORT_STRIDE_FRAMES: u32 = 24;
const LONG_STRIDE_FRAMES: u32 = 192;
/// How many rollouts a short stride has. A long one has twice as many.
const WIDTH: usize = 12;
/// A beam may take this many steps after it last came further.
const PATIENCE_STEPS: u64 = 1_500_000;
/// While it has gained nothing, each step counts as this many.
const BLIND_COST: u64 = 12;
const MOST_RESTARTS: u32 = 3;

pub(super) struct Beam {
    /// For its [gauge](super::gauge::Gauge).
    pub doubts: Option<u64>,
    /// What all of this line's rollouts aim at. To do only one kind of thing for long, such as to
    /// click what is there already, may pay later than any stride can see.
    pub aim: Option<Aim>,
    stride_frames: u32,
    steps_left: u64,
    line: Vec<Front>,
    best_line: Vec<Front>,
    /// How far before its end the best line was last left.
    setback_frames: u32,
    /// How often it has failed from its very beginning.
    restarts: u32,
    /// The runner that each rollout of this stride goes on from.
    parents: Vec<usize>,
}

impl Beam {
    pub fn new(origin: Arc<Spot>, doubts: Option<u64>) -> Self {
        let (stride_frames, steps_left) = (SHORT_STRIDE_FRAMES, PATIENCE_STEPS);
        let line = vec![Front::new(origin)];
        let (aim, best_line, setback_frames, restarts, parents) = Default::default();
        Self {
            doubts,
            aim,
            stride_frames,
            steps_left,
            line,
            best_line,
            setback_frames,
            restarts,
            parents,
        }
    }

    pub fn is_over(&self) -> bool {
        self.restarts == MOST_RESTARTS || self.steps_left == 0
    }

    /// Where each rollout begins, and its frames. The first is for doing nothing, and wins a tie:
    /// what shows no gain is not done.
    pub fn next_stride(&mut self, rng: &mut Rng) -> (Vec<Arc<Spot>>, u32) {
        let spots = Vec::from_iter(self.line.last().into_iter().flat_map(Front::spots));
        let width = match self.line.last_chunk::<4>() {
            // The game is over, or waits for a timer.
            Some(fronts) if fronts.iter().all(Front::is_unchanged) => 2,
            _ if self.stride_frames > SHORT_STRIDE_FRAMES => 2 * WIDTH,
            _ => WIDTH,
        };
        let count = spots.len() as u32;
        let mut draw = || rng.range(0..count).min(rng.range(0..count)) as usize;
        self.parents = (0..width).map(|it| if it < spots.len() { it } else { draw() }).collect();
        (self.parents.iter().map(|&it| Arc::clone(spots[it])).collect(), self.stride_frames)
    }

    /// Takes how each rollout ended, if the game was still going.
    pub fn advance(&mut self, strides: Vec<Option<Stride>>, steps: u64, rng: &mut Rng) {
        let Some(last) = self.line.last() else { return };
        let children = self.parents.iter().zip(strides);
        let children = children.filter_map(|(&parent, stride)| Some((parent, stride?)));
        // A repair's first beam keeps to the old input for as long as that loses nothing.
        let front =
            last.next(children, self.parents.len(), self.stride_frames, self.doubts.is_none());
        let cost = if front.gain == 0 { BLIND_COST } else { 1 };
        self.steps_left = self.steps_left.saturating_sub(steps * cost);
        match front.ended_at() {
            Some(frames) => self.go_back(frames, rng),
            None => self.line.push(front),
        }
    }

    fn go_back(&mut self, end_frames: u32, rng: &mut Rng) {
        let mut line = std::mem::take(&mut self.line);
        line.retain(|front| front.frames <= end_frames);
        let reach = |line: &[Front]| line.last().map_or((0, 0), |it| (it.gain, it.frames));
        let (own, best) = (reach(&line), reach(&self.best_line));
        if own >= best {
            self.best_line = line;
        }
        let was_short = self.stride_frames == SHORT_STRIDE_FRAMES;
        (self.stride_frames, self.aim) = (SHORT_STRIDE_FRAMES, None);
        // By a margin, or it would creep along a line that is lost.
        let is_longer = own.1 > best.1.saturating_add(self.setback_frames / 4);
        if own >= best && (is_longer || own.0 - best.0 > best.0 / 32) {
            self.setback_frames = (self.setback_frames / 4).max(SHORT_STRIDE_FRAMES);
            self.steps_left = PATIENCE_STEPS;
        } else if was_short && self.setback_frames >= 4 * LONG_STRIDE_FRAMES {
            self.stride_frames = LONG_STRIDE_FRAMES;
            self.aim = Some(rng.pick(&Aim::ALL)).filter(|_| rng.chance(Fx::ratio(3, 4)));
        } else if self.setback_frames >= best.1 {
            (self.setback_frames, self.restarts) = (LONG_STRIDE_FRAMES, self.restarts + 1);
        } else {
            // Short setbacks cost little, so it tries more of them.
            let growth =
                if self.setback_frames < LONG_STRIDE_FRAMES { 16 } else { self.setback_frames };
            self.setback_frames = self.setback_frames.saturating_add(growth);
        }
        let frames = reach(&self.best_line).1.saturating_sub(self.setback_frames);
        self.line = self.best_line.iter().take_while(|it| it.frames <= frames).cloned().collect();
    }
}
