//! The random input of one rollout.
//!
//! Each rollout has a style of its own, and leaves some buttons alone. Mixing everything in every
//! rollout would sell each tower that it built, and never hold one way for long.

use super::{sights::Sights, tape::Hold};
use crate::input::random::random_character;
use ratchet_sim::{
    Channel, Device, Fx, GameInfo, InputFrame, Player, PlayerInput, Rng, Simulation, Vec2, vec2,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Manner {
    /// Presses nothing.
    Wait,
    /// Holds several buttons at once, and changes some of them now and then.
    Hold,
    /// Presses one thing at a time, as in a menu.
    Tap,
    /// Types characters and words, and now and then taps.
    Type,
}

#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub manner: Manner,
    /// The longest that an input lasts.
    tempo_frames: u32,
    /// How much each of the game's actions is used, in sixteenths.
    shares: [u8; 32],
    uses_sticks: bool,
    /// Whether the pointer is aimed at what is drawn.
    pub aims: bool,
}

impl Style {
    pub const WAIT: Self = Self {
        manner: Manner::Wait,
        tempo_frames: 64,
        shares: [0; 32],
        uses_sticks: false,
        aims: false,
    };

    pub fn random(info: &GameInfo, pausing_buttons: u32, rng: &mut Rng) -> Self {
        let has_mouse = info.actions.iter().any(|action| is_click(action.buttons()));
        let types = info.reads_text && rng.chance(Fx::HALF);
        let taps = types || rng.chance(Fx::ratio(if has_mouse { 3 } else { 1 }, 4));
        let mut shares = [0; 32];
        for (share, action) in shares.iter_mut().zip(&info.actions) {
            let pauses = pausing_buttons >> action.number() & 1 == 1;
            *share = match taps {
                _ if pauses && !rng.chance(Fx::ratio(1, 16)) => 0,
                true if is_click(action.buttons()) => rng.pick(&[0, 4, 32, 32]),
                true => rng.pick(&[0, 1, 4, 4]),
                false => rng.pick(&[0, 0, 3, 8, 8, 15]),
            };
        }
        Self {
            manner: if types {
                Manner::Type
            } else if taps {
                Manner::Tap
            } else {
                Manner::Hold
            },
            tempo_frames: rng.pick(&[4, 12, 12, 24, 24, 48]),
            shares,
            uses_sticks: rng.chance(Fx::ratio(1, if taps { 8 } else { 2 })),
            aims: rng.chance(if has_mouse { Fx::ratio(7, 8) } else { Fx::ratio(1, 12) }),
        }
    }
}

fn is_click(buttons: &[ratchet_sim::Button]) -> bool {
    buttons.iter().any(|button| button.device() == Device::Mouse)
}

pub(super) struct Hands {
    pub rng: Rng,
    style: Style,
    sights: Sights,
    /// For each player, the inputs to come and their frames, with the next one last.
    queues: Vec<Vec<(PlayerInput, u32)>>,
}

impl Hands {
    pub fn new(style: Style, seed: u64, players: u8, sights: Sights) -> Self {
        Self { rng: Rng::new(seed), style, sights, queues: vec![Vec::new(); players.into()] }
    }

    pub fn next(&mut self, simulation: &Simulation) -> Hold {
        let mut hold = Hold { input: InputFrame::default(), frames: u32::MAX, kept_from: None };
        for player in Player::all().take(self.queues.len()) {
            if self.queues[player.index()].is_empty() {
                self.plan(simulation, player);
            }
            let &(input, frames) = self.queues[player.index()].last().expect("it was just filled");
            (hold.input[player], hold.frames) = (input, hold.frames.min(frames));
        }
        for queue in &mut self.queues {
            queue.last_mut().into_iter().for_each(|next| next.1 -= hold.frames);
            queue.pop_if(|next| next.1 == 0);
        }
        hold
    }

    fn plan(&mut self, simulation: &Simulation, player: Player) {
        let last = simulation.last_input()[player];
        let resting = PlayerInput::new().with_pointer(last.pointer()).with_screen(last.screen());
        let frames = self.rng.range(1..=self.style.tempo_frames);
        match self.style.manner {
            Manner::Wait => self.queue(player, [(resting, frames)]),
            Manner::Hold if self.rng.chance(Fx::ratio(1, 10)) => {
                self.queue(player, [(resting, frames)])
            }
            Manner::Type if self.rng.chance(Fx::ratio(7, 8)) => {
                let typed =
                    Vec::from_iter(self.text().chars().rev().map(|character| {
                        (resting.with_typed(character.encode_utf8(&mut [0; 4])), 1)
                    }));
                self.queue(player, [(resting, 3)]);
                self.queues[player.index()].extend(typed);
            }
            Manner::Hold => {
                let held = self.hold(simulation, last, resting);
                self.queue(player, [(held, frames)]);
            }
            Manner::Tap | Manner::Type => {
                let aimed = self.aim(simulation, resting, Fx::ratio(4, 5));
                let (pressed, longest) =
                    (self.tap(simulation, aimed), self.rng.pick(&[1, 1, frames]));
                self.queue(player, [(aimed, 1), (pressed, longest), (aimed, 1 + frames)]);
            }
        }
    }

    fn queue<const N: usize>(&mut self, player: Player, inputs: [(PlayerInput, u32); N]) {
        self.queues[player.index()].extend(inputs.into_iter().rev());
    }

    fn aim(&mut self, simulation: &Simulation, input: PlayerInput, chance: Fx) -> PlayerInput {
        if !self.style.aims || !self.rng.chance(chance) {
            return input;
        }
        let (pointer, screen) = self.sights.aim(simulation, &mut self.rng);
        input.with_pointer(pointer).with_screen(screen)
    }

    fn hold(
        &mut self,
        simulation: &Simulation,
        last: PlayerInput,
        resting: PlayerInput,
    ) -> PlayerInput {
        let mut input = self.aim(simulation, resting, Fx::HALF);
        for (&action, share) in simulation.info().actions.iter().zip(self.style.shares) {
            let stays = share > 0 && self.rng.chance(Fx::ratio(1, 3));
            let is_held =
                if stays { last.held(action) } else { self.rng.range(0..16) < i32::from(share) };
            input = input.hold_if(action, is_held);
        }
        if self.style.uses_sticks { self.lean(input) } else { input }
    }

    fn tap(&mut self, simulation: &Simulation, input: PlayerInput) -> PlayerInput {
        if self.style.uses_sticks && self.rng.chance(Fx::HALF) {
            let wheeled = input.with_wheel(self.rng.pick(&[-1, 1]));
            let leaning = self.lean(input);
            return self.rng.pick(&[wheeled, leaning]);
        }
        if simulation.info().reads_any_button && self.rng.chance(Fx::ratio(1, 8)) {
            return input.with_any_button();
        }
        let total: i32 = self.style.shares.into_iter().map(i32::from).sum();
        let mut ticket = self.rng.range(0..total.max(1));
        let mut actions = simulation.info().actions.iter().zip(self.style.shares);
        let drawn = actions.find(|&(_, share)| {
            ticket -= i32::from(share);
            ticket < 0
        });
        drawn.map_or(input, |(&action, _)| input.hold(action))
    }

    fn text(&mut self) -> String {
        let rng = &mut self.rng;
        match (rng.range(0..8u32), self.sights.word(rng)) {
            (0 | 1, Some(word)) => {
                let erasure = PlayerInput::BACKSPACE.to_string().repeat(rng.pick(&[0, 0, 0, 16]));
                let word = rng.pick(&[word.to_owned(), word.to_lowercase()]);
                erasure + &word + rng.pick(&["\n", "\n", " ", ""])
            }
            (2, _) => rng.range(0..10u32).to_string(),
            (3, _) => random_character(rng).to_uppercase().collect(),
            _ => random_character(rng).into(),
        }
    }

    fn lean(&mut self, input: PlayerInput) -> PlayerInput {
        let rng = &mut self.rng;
        let [left, right] = [(); 2].map(|()| match rng.range(0..4) {
            0 => Vec2::from_angle(rng.angle()) * rng.range(Fx::ZERO..=Fx::ONE),
            1 => Vec2::from_angle(rng.angle()),
            _ => vec2(rng.range(-1..=1), rng.range(-1..=1)),
        });
        let mut input = input.with_stick(left).with_right_stick(right);
        for trigger in [Channel::LeftTrigger, Channel::RightTrigger] {
            let partly = rng.range(0..=256);
            input.set_channel(trigger, rng.pick(&[0, 0, 256, 256, partly]));
        }
        input
    }
}
