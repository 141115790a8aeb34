//! What a game may ask and show of the player's own things, and "press any button".

use crate::support::{puppet, reloaded};
use ratchet_sim::{Channel, Cue, Event, PreferenceChange, Volume, prelude::*};

const JUMP: Action = Action::new(0, "jump")
    .on(&[Button::PadSouth, Button::LeftShift, Button::Z])
    .second_player(&[Button::Keypad0]);
const FIRE: Action =
    Action::new(1, "fire").on(&[Button::Keypad0, Button::MouseLeft, Button::PadRightTrigger]);
const UNBOUND: Action = Action::new(2, "unbound");

#[derive(Clone, Serialize, Deserialize)]
struct Title {
    presses: u32,
}

impl Game for Title {
    fn info() -> GameInfo {
        GameInfo::new("title").reads_any_button().actions(&[JUMP, FIRE, UNBOUND]).max_players(3)
    }

    fn start(_: &mut World, _: &Setup) -> Self {
        Self { presses: 0 }
    }

    fn update(&mut self, world: &mut World, input: &Inputs) {
        self.presses += u32::from(input.any_pressed());
        let second = input.player(Player::TWO);
        if second.pressed(FIRE) {
            world.change_preference(second.who(), PreferenceChange::Rebind(JUMP));
        }
    }

    fn draw(&self, _: &World, draw: &mut Draw) {
        let preferences = draw.preferences().clone();
        assert_eq!(preferences.volume(Volume::Music), 1);
        assert!(!preferences.is_fullscreen() && !preferences.is_rebinding(Player::TWO, JUMP));
        assert_eq!(draw.button_name(FIRE), preferences.button_name(Player::ONE, FIRE));
        for player in Player::all().take(3) {
            let names = [JUMP, FIRE, UNBOUND].map(|it| preferences.button_name(player, it));
            draw.canvas().text(names.join(", "), Vec2::ZERO);
        }
    }
}

fn title(players: u8) -> Simulation<Title> {
    Simulation::new(&Setup::new().players(players)).unwrap()
}

#[test]
fn any_button_is_a_new_press_of_an_action_or_of_a_button_with_none() {
    let (mut title, idle) = (title(1), PlayerInput::new());
    let jump = idle.hold(JUMP);
    let steps =
        [(idle, 0), (jump, 1), (jump, 1), (jump.with_any_button(), 2), (jump.hold(FIRE), 3)];
    for (input, presses) in steps {
        title.step(&input.into()).unwrap();
        assert_eq!(title.game().presses, presses);
        let loaded = reloaded(&title);
        assert_eq!((loaded.last_input(), loaded.hash()), (&input.into(), title.hash()));
    }
    title.step(&idle.with_any_button().into()).unwrap();
    assert!(title.dump().unwrap().contains("any_button: 1"));
}

#[test]
fn any_button_changes_nothing_in_a_game_that_does_not_read_it() {
    let (mut quiet, mut pressed) = (puppet(), puppet());
    quiet.step(&InputFrame::default()).unwrap();
    pressed.step(&PlayerInput::new().with_any_button().into()).unwrap();
    assert_eq!(pressed.last_input()[Player::ONE].channel(Channel::AnyButton), 0);
    assert_eq!(quiet.hash(), pressed.hash());
}

#[test]
fn with_no_viewer_prompts_name_the_default_buttons() {
    let prompts = |players| title(players).scene().unwrap().texts().collect::<Vec<_>>().join("; ");
    assert_eq!(prompts(1), "Left Shift, Keypad 0, -; -, -, -; -, -, -");
    assert_eq!(prompts(3), "Left Shift, Left Click, -; Keypad 0, RT, -; A, RT, -");
}

#[test]
fn a_request_is_an_event_that_names_its_player() {
    let (mut title, mut input) = (title(2), InputFrame::default());
    input[Player::TWO] = PlayerInput::new().hold(FIRE);
    title.step(&input).unwrap();
    assert_eq!(title.events(), [Event::Preference(Player::TWO, PreferenceChange::Rebind(JUMP))]);
}

#[test]
fn requests_and_varied_cues_are_no_part_of_the_state() {
    let (quiet, mut loud) = (title(1), title(1));
    loud.edit(|_, world| {
        world.change_preference(Player::ONE, PreferenceChange::SetVolume(Volume::Master, Fx::HALF));
        world.play_sound(Cue::new("hit").vary_pitch(Fx::HALF));
    });
    assert_eq!(quiet.hash(), loud.hash());
}
