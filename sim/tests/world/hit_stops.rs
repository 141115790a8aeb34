//! A freeze that loses no input.

use crate::support::{FIRE, idle, reloaded, restored};
use ratchet_sim::prelude::*;

/// Writes down what each `update` sees of the second player.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Witness {
    /// `p` is pressed, `h` held, `r` released, and `.` none of those.
    seen: String,
    typed: String,
    wheel: Fx,
    leavings: u32,
}

impl Game for Witness {
    fn info() -> GameInfo {
        GameInfo::new("witness").actions(&[FIRE]).max_players(2).reads_text()
    }

    fn start(_: &mut World, _: &Setup) -> Self {
        Self::default()
    }

    fn update(&mut self, _: &mut World, input: &Inputs) {
        let input = input.player(Player::TWO);
        let letters =
            [(input.pressed(FIRE), 'p'), (input.held(FIRE), 'h'), (input.released(FIRE), 'r')];
        self.seen.push(letters.iter().find(|letter| letter.0).map_or('.', |letter| letter.1));
        self.typed.extend(input.typed());
        self.leavings += u32::from(input.just_left());
        self.wheel += input.wheel();
    }
}

fn witness() -> Simulation<Witness> {
    Simulation::new(&Setup::new().players(2)).unwrap()
}

fn step(simulation: &mut Simulation<Witness>, input: PlayerInput) {
    let mut frame = InputFrame::default();
    frame[Player::TWO] = input;
    simulation.step(&frame).unwrap();
}

/// `#` is a step with the button down, and `[` starts a stop of three steps.
fn seen_of(script: &str) -> String {
    let mut simulation = witness();
    for letter in script.chars().filter(|&letter| letter != ']') {
        match letter {
            '[' => simulation.edit(|_, world| world.hit_stop(3)),
            _ => step(&mut simulation, PlayerInput::new().hold_if(FIRE, letter == '#')),
        }
        simulation = restored(&reloaded(&simulation));
    }
    assert!(!simulation.dump().unwrap().contains("hit_stop"), "it should leave nothing behind");
    simulation.game().seen.clone()
}

#[test]
fn no_press_or_release_is_lost_or_doubled() {
    assert_eq!(seen_of(".[...].."), "...");
    assert_eq!(seen_of(".[.#.]..."), ".pr.");
    assert_eq!(seen_of(".[.##]##."), ".phr");
    assert_eq!(seen_of("#[###]#."), "phr");
    assert_eq!(seen_of("#[#..].."), "pr.");
    assert_eq!(seen_of("#[#.#]#."), "ppr");
    assert_eq!(seen_of(".[#..].#."), ".ppr");
    assert_eq!(seen_of(".[#..].[...].."), ".pr.");
}

#[test]
fn typing_and_the_wheel_arrive_afterward() {
    let mut simulation = witness();
    simulation.edit(|_, world| world.hit_stop(2));
    for text in ["a", "bc", "d", "e"] {
        step(&mut simulation, PlayerInput::new().with_typed(text).with_wheel(1));
    }
    let game = simulation.game();
    assert_eq!((&*game.seen, &*game.typed, game.wheel), ("..", "abcde", fx!(4)));
}

#[test]
fn only_the_shake_goes_on() {
    let mut simulation = witness();
    let id = simulation.edit(|_, world| {
        let id = world.spawn((Transform::default(),));
        world.tween(id, ratchet_sim::Tween::position(vec2(8, 0), 8));
        world.camera_mut().shake(8, 20);
        world.hit_stop(3);
        world.hit_stop(1);
        id
    });
    for _ in 0..3 {
        let before = simulation.scene().unwrap().viewport;
        idle(&mut simulation, 1);
        assert_ne!(simulation.scene().unwrap().viewport, before);
        assert_eq!(simulation.world().position(id), Vec2::ZERO);
    }
    idle(&mut simulation, 1);
    assert_eq!(simulation.world().position(id), vec2(1, 0));
}

#[test]
fn a_player_who_leaves_meanwhile_is_seen_to_leave_once() {
    let (mut simulation, mut absent) = (witness(), PlayerInput::new());
    absent.set_channel(ratchet_sim::Channel::Absent, 1);
    simulation.edit(|_, world| world.hit_stop(2));
    (0..5).for_each(|_| step(&mut simulation, absent));
    assert_eq!(simulation.game().leavings, 1);
}
