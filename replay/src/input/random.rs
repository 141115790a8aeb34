//! Input that is random, but shaped like a player's: held, tapped, aimed and left alone.

use ratchet_sim::{
    Action, Channel, Fx, GameInfo, InputFrame, Player, PlayerInput, Rng, Vec2, vec2,
};

/// Keeps this stream apart from the game's own, which has the same seed.
const SEED_SALT: u64 = 0x7261_6e64_6f6d_2121;

/// The endless input of a run, decided by its seed alone.
pub(crate) struct RandomInput {
    rng: Rng,
    hands: Vec<Hands>,
    world_size: Vec2,
    canvas: Vec2,
}

/// One player.
struct Hands {
    player: Player,
    fingers: Vec<Finger>,
    /// Buttons mashed together, which single fingers would seldom line up.
    chord: Held<i32>,
    /// Sticks and triggers.
    pad: Held<PlayerInput>,
    /// Where the pointer is heading, and where it is, as shares of the world and of the canvas.
    aim: Held<Vec2>,
    pointer: Vec2,
    /// Whether the player is typing, in a game that reads text.
    typing: Option<Held<bool>>,
    presses_any_button: bool,
}

struct Finger {
    action: Action,
    /// Differs between runs, so that some runs leave alone a button that would hide a fault.
    longest_rest_frames: u32,
    down: Held<bool>,
}

/// A value that is kept for some frames and then chosen again.
#[derive(Default)]
struct Held<T> {
    value: T,
    frames_left: u32,
}

impl<T: Copy> Held<T> {
    fn next(&mut self, choose: impl FnOnce(T) -> (T, u32)) -> T {
        if self.frames_left == 0 {
            (self.value, self.frames_left) = choose(self.value);
        }
        self.frames_left -= 1;
        self.value
    }
}

impl RandomInput {
    pub fn new(info: &GameInfo, seed: u64, players: u8) -> Self {
        let mut rng = Rng::new(seed ^ SEED_SALT);
        let hands = Player::all().take(players.into());
        let hands = hands.map(|player| Hands::new(player, info, &mut rng)).collect();
        Self { rng, hands, world_size: info.world_size.unwrap_or(info.canvas), canvas: info.canvas }
    }

    pub fn next_input(&mut self) -> InputFrame {
        let mut frame = InputFrame::default();
        for hands in &mut self.hands {
            let input = hands.next(&mut self.rng);
            frame[hands.player] = input
                .with_pointer((hands.pointer * self.world_size).floor())
                .with_screen((hands.pointer * self.canvas).floor());
        }
        frame
    }
}

impl Hands {
    fn new(player: Player, info: &GameInfo, rng: &mut Rng) -> Self {
        let fingers = info.actions.iter().map(|&action| {
            let longest_rest_frames = rng.pick(&[20, 60, 60, 240, 1200]);
            let down = Held { value: false, frames_left: rng.range(0..longest_rest_frames / 4) };
            Finger { action, longest_rest_frames, down }
        });
        let (fingers, pointer) = (fingers.collect(), vec2(Fx::HALF, Fx::HALF));
        let (chord, pad, aim) = Default::default();
        let typing = info.reads_text.then(Held::default);
        Self {
            player,
            fingers,
            chord,
            pad,
            aim,
            pointer,
            typing,
            presses_any_button: info.reads_any_button,
        }
    }

    fn next(&mut self, rng: &mut Rng) -> PlayerInput {
        let mut input = self.pad.next(|_| (random_pad(rng), hold_frames(rng)));
        for Finger { action, longest_rest_frames, down } in &mut self.fingers {
            let held = down.next(|was_down| match was_down {
                true => (false, rng.range(1..=*longest_rest_frames)),
                false => (true, hold_frames(rng)),
            });
            input = input.hold_if(*action, held);
        }
        let chord = self.chord.next(|last| match last {
            0 => (random_chord(&self.fingers, rng), rng.range(1..=8u32)),
            _ => (0, rng.range(30..=240u32)),
        });
        if chord != 0 {
            input.set_channel(Channel::Buttons, chord);
        }
        if rng.range(0..120) == 0 {
            input = input.with_wheel(rng.pick(&[-3, -1, 1, 3]));
        }
        if self.presses_any_button && rng.range(0..60) == 0 {
            input = input.with_any_button();
        }
        let aim = self.aim.next(|_| (random_aim(rng), rng.range(10..=90u32)));
        self.pointer = self.pointer.approach(aim, Fx::ratio(1, 8));
        if let Some(typing) = &mut self.typing
            && typing.next(|was_typing| (!was_typing, rng.range(10..=120u32)))
        {
            let count = rng.pick(&[0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 2, PlayerInput::MAX_TYPED]);
            input = input.with_typed(&String::from_iter((0..count).map(|_| random_character(rng))));
        }
        input
    }
}

/// A tap, a press or a long hold.
fn hold_frames(rng: &mut Rng) -> u32 {
    let longest = rng.pick(&[3, 3, 20, 20, 60, 180u32]);
    rng.range(1..=longest)
}

fn random_chord(fingers: &[Finger], rng: &mut Rng) -> i32 {
    let pressed = fingers.iter().filter(|_| rng.chance(Fx::ratio(2, 3)));
    pressed.fold(0, |chord, finger| chord | 1 << finger.action.number())
}

fn random_pad(rng: &mut Rng) -> PlayerInput {
    if rng.chance(Fx::HALF) {
        return PlayerInput::new();
    }
    let mut amount = || {
        let partly = rng.range(Fx::ZERO..=Fx::ONE);
        rng.pick(&[Fx::ZERO, Fx::ONE, partly])
    };
    let [left, right, left_trigger, right_trigger] = [(); 4].map(|()| amount());
    PlayerInput::new()
        .with_stick(Vec2::from_angle(rng.angle()) * left)
        .with_right_stick(Vec2::from_angle(rng.angle()) * right)
        .with_triggers(left_trigger, right_trigger)
}

/// Mostly what a keyboard gives, and at times what a game's author did not think of.
pub(crate) fn random_character(rng: &mut Rng) -> char {
    match rng.range(0..16) {
        0..=2 => PlayerInput::BACKSPACE,
        3 => '\n',
        4 => ' ',
        // Of two, three and four bytes, one that grows in upper case, and a combining accent.
        5 => rng.pick(&['é', 'ж', '日', '🦀', 'ß', '\u{301}']),
        6..=8 => char::from(rng.range(0x21..=0x7e_u32) as u8),
        _ => char::from(b'a' + rng.range(0..26_u32) as u8),
    }
}

/// Reaches a little past the edges, as a dragged pointer does.
fn random_aim(rng: &mut Rng) -> Vec2 {
    let mut share = || rng.range(Fx::ratio(-1, 50)..=Fx::ratio(51, 50));
    vec2(share(), share())
}
