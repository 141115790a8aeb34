//! The frames that a guest shows before the host has confirmed them.

use crate::{
    failure::Failure,
    guard::{self, guard},
    online::{
        Ledger, Local,
        presses::{Presses, repeated},
    },
};
use ratchet_sim::{Event, InputFrame, Player, Simulation, Snapshot};
use std::{borrow::Cow, collections::VecDeque};

/// How far a correction may move a sound, for it still to be the one that was played.
const SOUND_DRIFT_FRAMES: u32 = 8;

/// A second simulation, which runs ahead of the ledger's. Going back is a copy of that one, so a
/// right guess costs no snapshot, and a predicted frame is never hashed.
pub(super) struct Prediction {
    simulation: Simulation,
    /// What it has taken since the ledger's frame.
    guesses: VecDeque<InputFrame>,
    state: State,
    snapshot: Option<Snapshot>,
    sounds: Sounds,
    pub rollbacks: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// It is the ledger's simulation, with the guesses taken.
    Right,
    /// It has been shown, and has since proved wrong.
    Wrong,
    /// It holds nothing of use.
    Idle,
}

impl Prediction {
    pub fn new(simulation: Simulation) -> Self {
        let (guesses, snapshot, sounds, rollbacks) = Default::default();
        Self { simulation, guesses, state: State::Idle, snapshot, sounds, rollbacks }
    }

    pub fn shown(&self) -> Option<&Simulation> {
        (!self.guesses.is_empty()).then_some(&self.simulation)
    }

    pub fn depth_frames(&self) -> u32 {
        self.guesses.len() as u32
    }

    /// Follows the step that the ledger has just taken.
    pub fn confirm(&mut self, ledger: &Ledger, is_heard: bool, local: &mut dyn Local) {
        match self.guesses.pop_front() {
            Some(guess) if guess == ledger.input => {}
            Some(_) => self.discard(State::Wrong),
            None if self.state == State::Right => self.discard(State::Idle),
            None => {}
        }
        if self.state != State::Right && is_heard {
            self.sounds.play(&ledger.simulation, local);
        }
        self.sounds.settle(ledger.frame());
    }

    /// Brings the picture to `frame`, by way of the ledger's state if a guess has changed.
    pub fn predict(
        &mut self,
        ledger: &Ledger,
        frame: u32,
        own: Option<(Player, &Presses)>,
        local: &mut dyn Local,
    ) {
        // A step may fail on a wrong guess. Only a confirmed one counts.
        if self.try_predict(ledger, frame, own, local).is_err() {
            self.discard(State::Idle);
        }
    }

    fn try_predict(
        &mut self,
        ledger: &Ledger,
        frame: u32,
        own: Option<(Player, &Presses)>,
        local: &mut dyn Local,
    ) -> Result<(), Failure> {
        let guesses = || guesses_after(ledger, own);
        if !self.guesses.iter().zip(guesses()).all(|(old, new)| *old == new) {
            self.discard(State::Wrong);
        }
        let shown_frame = self.simulation.frame();
        let mut is_correcting = self.state == State::Wrong && shown_frame >= ledger.frame();
        if is_correcting {
            self.rollbacks += 1;
            local.correct(&self.simulation, false);
        } else if self.state != State::Right && frame <= ledger.frame() {
            self.state = State::Idle;
            return Ok(());
        }
        if self.state != State::Right {
            self.go_back(ledger)?;
        }
        let mut guesses = guesses().skip(self.guesses.len());
        loop {
            if is_correcting && self.simulation.frame() == shown_frame {
                is_correcting = false;
                local.correct(&self.simulation, true);
            }
            let Some(guess) = guesses.next().filter(|_| self.simulation.frame() < frame) else {
                return Ok(());
            };
            guard::step(&mut self.simulation, &guess)?;
            self.guesses.push_back(guess);
            self.sounds.play(&self.simulation, local);
        }
    }

    fn discard(&mut self, state: State) {
        self.state = state;
        self.guesses.clear();
        self.sounds.unclaim();
    }

    fn go_back(&mut self, ledger: &Ledger) -> Result<(), Failure> {
        self.state = State::Right;
        guard(ledger.frame(), || {
            self.snapshot.iter_mut().for_each(|old| ledger.simulation.snapshot_into(old));
            self.simulation
                .restore(self.snapshot.get_or_insert_with(|| ledger.simulation.snapshot()))
        })
    }
}

/// The others go on as they were, and this machine's presses come as the host will take them.
fn guesses_after(
    ledger: &Ledger,
    own: Option<(Player, &Presses)>,
) -> impl Iterator<Item = InputFrame> {
    let mut input = ledger.input;
    for player in ledger.simulation.setup().each_player() {
        input[player] = repeated(&input[player]);
    }
    let mut taken = own.map_or(0, |(_, presses)| presses.taken());
    (ledger.frame()..u32::MAX).map(move |frame| {
        if let Some((player, presses)) = own {
            input[player] = presses.input_at(frame, &input[player], &mut taken);
        }
        input
    })
}

/// The sounds that were played for predicted frames, by frame and name.
#[derive(Default)]
struct Sounds {
    claimed: Vec<(u32, Cow<'static, str>)>,
    /// Their frames were taken back. A step that makes one again claims it, and plays nothing.
    unclaimed: Vec<(u32, Cow<'static, str>)>,
}

impl Sounds {
    fn play(&mut self, simulation: &Simulation, local: &mut dyn Local) {
        let frame = simulation.frame();
        for event in simulation.events() {
            let Event::Sound(cue) = event else { continue };
            let places = self.unclaimed.iter().enumerate().filter(|(_, it)| it.1 == cue.name);
            let nearest = places.map(|(place, it)| (it.0.abs_diff(frame), place)).min();
            match nearest.filter(|&(drift, _)| drift <= SOUND_DRIFT_FRAMES) {
                Some((_, place)) => _ = self.unclaimed.swap_remove(place),
                None => local.sound(event),
            }
            self.claimed.push((frame, cue.name.clone()));
        }
    }

    fn unclaim(&mut self) {
        self.unclaimed.append(&mut self.claimed);
    }

    fn settle(&mut self, confirmed_frame: u32) {
        self.claimed.retain(|&(frame, _)| frame > confirmed_frame);
        self.unclaimed
            .retain(|(frame, _)| frame.saturating_add(SOUND_DRIFT_FRAMES) > confirmed_frame);
    }
}
