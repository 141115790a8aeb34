//! Input as runs of equal frames, which is how the search stores it.

use ratchet_sim::{InputFrame, Player, PlayerInput};
use std::ops::Range;

/// Input that is held for some frames.
#[derive(Clone, Copy)]
pub(crate) struct Hold {
    pub input: InputFrame,
    pub frames: u32,
    /// Where it begins in the guide's input, if it was taken from there.
    pub kept_from: Option<u32>,
}

#[derive(Clone, Default)]
pub(crate) struct Tape {
    players: usize,
    /// `players` of them for each hold. A whole `InputFrame` would be eight times the size.
    inputs: Vec<PlayerInput>,
    /// For each hold, the frame that it ends before, and its `kept_from`.
    ends: Vec<(u32, Option<u32>)>,
}

impl Tape {
    pub fn new(players: u8) -> Self {
        Self { players: players.into(), ..Self::default() }
    }

    pub fn push_frame(&mut self, input: InputFrame) {
        self.push(&Hold { input, frames: 1, kept_from: None });
    }

    pub fn frames(&self) -> u32 {
        self.start_of(self.ends.len())
    }

    pub fn push(&mut self, hold: &Hold) {
        let end = self.frames() + hold.frames;
        let inputs = Player::all().take(self.players).map(|player| hold.input[player]);
        if let Some(last) = self.ends.len().checked_sub(1)
            && self.ends[last].1.map(|it| it + self.frames() - self.start_of(last))
                == hold.kept_from
            && inputs.clone().eq(self.inputs[last * self.players..].iter().copied())
        {
            self.ends[last].0 = end;
        } else {
            self.inputs.extend(inputs);
            self.ends.push((end, hold.kept_from));
        }
    }

    /// Drops all but the first `frames`.
    pub fn cut(&mut self, frames: u32) {
        let kept = if frames == 0 { 0 } else { self.index_at(frames - 1) + 1 };
        self.ends.truncate(kept);
        self.inputs.truncate(kept * self.players);
        self.ends.last_mut().into_iter().for_each(|last| last.0 = last.0.min(frames));
    }

    /// The holds of these frames, with the first and the last cut to fit.
    pub fn holds(&self, frames: Range<u32>) -> impl Iterator<Item = Hold> + '_ {
        let holds = (self.index_at(frames.start)..self.ends.len()).map(move |index| {
            let (start, (end, kept_from)) = (self.start_of(index), self.ends[index]);
            let mut input = InputFrame::default();
            for (player, &own) in
                Player::all().zip(&self.inputs[index * self.players..][..self.players])
            {
                input[player] = own;
            }
            let first = start.max(frames.start);
            let kept_from = kept_from.map(|kept_from| kept_from + first - start);
            Hold { input, frames: end.min(frames.end).saturating_sub(first), kept_from }
        });
        holds.take_while(|hold| hold.frames > 0)
    }

    pub fn inputs(&self) -> impl Iterator<Item = InputFrame> + '_ {
        let holds = self.holds(0..self.frames());
        holds.flat_map(|hold| std::iter::repeat_n(hold.input, hold.frames as usize))
    }

    fn index_at(&self, frame: u32) -> usize {
        self.ends.partition_point(|&(end, _)| end <= frame)
    }

    fn start_of(&self, index: usize) -> u32 {
        index.checked_sub(1).map_or(0, |before| self.ends[before].0)
    }
}
