//! The random input of one rollout.
//!
//! Each rollout has a style of its own, and leaves some buttons alone. Mixing everything in every
//! rollout would sell each tower that it built, and never hold one way for long.

use super::{
    sights::{Aim, Sights},
    tape::Hold,
};
use crate::input::random::random_character;
use ratchet_sim::{
    Action, Channel, Device, Fx, GameInfo, InputFrame, Player, PlayerInput, Rng, Simulation, Vec2,
    vec2,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Manner {
    /// Presses nothing.
    Wait,
    /// Holds several buttons at once, and changes some of them now and then.
    Hold,
    /// Presses one thing at a time, as in a menu.
    Tap,
    /// Types single characters, and now and then taps.
    Type,
    /// Types lines of the words that it sees, and now and then taps.
    Write,
}

#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub manner: Manner,
    /// The longest that an input lasts.
    tempo_frames: u32,
    /// How much each of the game's actions is used, in sixteenths.
    shares: [u8; 32],
    uses_sticks: bool,
    /// Without one, the pointer stays where it is.
    pub aim: Option<Aim>,
}

impl Style {
    pub const WAIT: Self = Self {
        manner: Manner::Wait,
        tempo_frames: 64,
        shares: [0; 32],
        uses_sticks: false,
        aim: None,
    };

    /// It seldom presses the buttons that pause, or those of a menu that is not there.
    pub fn random(
        info: &GameInfo,
        pausing_buttons: u32,
        is_out_of_menus: bool,
        rng: &mut Rng,
    ) -> Self {
        let is_idle = |action: &Action| is_out_of_menus && action.name().starts_with("menu_");
        let has_mouse = info.actions.iter().any(|it| is_click(it.buttons()) && !is_idle(it));
        // Text may be only for a menu's fields.
        let odds = if info.actions.iter().any(is_idle) { 8 } else { 2 };
        let types = info.reads_text && rng.chance(Fx::ratio(1, odds));
        let taps = types || rng.chance(Fx::ratio(if has_mouse { 3 } else { 1 }, 4));
        let mut shares = [0; 32];
        for (share, action) in shares.iter_mut().zip(&info.actions) {
            let pauses = pausing_buttons >> action.number() & 1 == 1;
            *share = match taps {
                _ if (pauses || is_idle(action)) && !rng.chance(Fx::ratio(1, 16)) => 0,
                true if is_click(action.buttons()) => rng.pick(&[0, 4, 32, 32]),
                true => rng.pick(&[0, 1, 4, 4]),
                false => rng.pick(&[0, 0, 3, 8, 8, 15]),
            };
        }
        let aims = rng.chance(if has_mouse { Fx::ratio(7, 8) } else { Fx::ratio(1, 12) });
        Self {
            manner: if types {
                rng.pick(&[Manner::Type, Manner::Write])
            } else if taps {
                Manner::Tap
            } else {
                Manner::Hold
            },
            tempo_frames: rng.pick(&[1, 4, 12, 12, 24, 24, 48]),
            shares,
            uses_sticks: rng.chance(Fx::ratio(1, if taps { 8 } else { 2 })),
            aim: aims.then(|| rng.pick(&Aim::ALL)),
        }
    }
}

/// Nothing pressed, with the pointer where it was.
pub(super) fn resting(last: PlayerInput) -> PlayerInput {
    PlayerInput::new().with_pointer(last.pointer()).with_screen(last.screen())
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

    /// Presses nothing from now on.
    pub fn let_go(&mut self) {
        self.style = Style::WAIT;
        self.queues.iter_mut().for_each(Vec::clear);
    }

    fn plan(&mut self, simulation: &Simulation, player: Player) {
        let last = simulation.last_input()[player];
        let resting = resting(last);
        let frames = self.rng.range(1..=self.style.tempo_frames);
        match self.style.manner {
            Manner::Wait => self.queue(player, [(resting, frames)]),
            Manner::Hold if self.rng.chance(Fx::ratio(1, 10)) => {
                self.queue(player, [(resting, frames)])
            }
            Manner::Type | Manner::Write if self.rng.chance(Fx::ratio(7, 8)) => {
                let characters = Vec::from_iter(self.text().chars());
                let most = if self.style.tempo_frames < 48 { PlayerInput::MAX_TYPED } else { 1 };
                let typed = characters.chunks(most).map(String::from_iter).rev();
                self.queue(player, [(resting, 1)]);
                self.queues[player.index()].extend(typed.map(|it| (resting.with_typed(&it), 1)));
            }
            Manner::Hold => {
                let held = self.hold(simulation, last, resting);
                self.queue(player, [(held, frames)]);
            }
            Manner::Tap | Manner::Type | Manner::Write => {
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
        let Some(aim) = self.style.aim.filter(|_| self.rng.chance(chance)) else { return input };
        let (pointer, screen) = self.sights.aim(aim, simulation, &mut self.rng);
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
        if self.style.manner == Manner::Write {
            let count = rng.pick(&[1, 1, 2, 2, 2, 3]);
            let line = Vec::from_iter((0..count).filter_map(|_| self.sights.word(rng))).join(" ");
            let erasure = PlayerInput::BACKSPACE.to_string().repeat(rng.pick(&[0, 0, 0, 0, 16]));
            let line = if rng.chance(Fx::ratio(2, 3)) { line.to_lowercase() } else { line };
            return erasure + &line + rng.pick(&["\n", "\n", "\n", "\n", ""]);
        }
        match rng.range(0..8u32) {
            0 => rng.range(0..10u32).to_string(),
            1 => random_character(rng).to_uppercase().collect(),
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
