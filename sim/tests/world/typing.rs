//! Typed text.

use crate::support::{FIRE, puppet, reloaded};
use ratchet_sim::{Channel, prelude::*};

#[derive(Clone, Serialize, Deserialize)]
struct Form {
    name: String,
}

impl Game for Form {
    fn info() -> GameInfo {
        GameInfo::new("form").reads_text()
    }

    fn start(_: &mut World, _: &Setup) -> Self {
        Self { name: String::new() }
    }

    fn update(&mut self, _: &mut World, input: &Inputs) {
        input.edit_text(&mut self.name, 5);
    }
}

fn typing(text: &str) -> InputFrame {
    PlayerInput::new().with_typed(text).into()
}

#[test]
fn a_field_takes_any_character_repeats_and_backspace_up_to_its_length() {
    let mut form = Simulation::<Form>::new(&Setup::new()).unwrap();
    let steps = [
        ("\u{8}é", "é"),
        ("é", "éé"),
        ("", "éé"),
        ("\u{8}\n\t日🦀", "é日🦀"),
        ("abcd\u{8}\u{10ffff}", "é日🦀a\u{10ffff}"),
    ];
    for (typed, name) in steps {
        form.step(&typing(typed)).unwrap();
        assert_eq!(form.game().name, name);
        let loaded = reloaded(&form);
        assert_eq!((loaded.last_input(), loaded.hash()), (&typing(typed), form.hash()));
    }
    assert!(form.dump().unwrap().contains("text_1: 'b'"));
}

#[test]
fn typing_changes_nothing_in_a_game_that_does_not_read_text() {
    let (mut quiet, mut typed_at) = (puppet(), puppet());
    let mut input = InputFrame::from(PlayerInput::new().hold(FIRE));
    quiet.step(&input).unwrap();
    Player::all().for_each(|player| input[player] = input[player].with_typed("12345678"));
    typed_at.step(&input).unwrap();
    assert_eq!(quiet.save().unwrap().as_bytes(), typed_at.save().unwrap().as_bytes());
}

#[test]
fn a_full_frame_refuses_more() {
    let mut input = PlayerInput::new().with_typed("1234567");
    assert_eq!([input.push_typed('8'), input.push_typed('9')], [true, false]);
    assert_eq!(String::from_iter(input.typed()), "12345678");
}

#[test]
#[should_panic = "a frame holds 8 typed characters"]
fn too_much_text_for_one_frame_is_not_cut_in_silence() {
    typing("123456789");
}

#[test]
fn a_number_that_is_no_character_is_not_typed() {
    for number in [-1, 0xd800, 0x11_0000] {
        let mut input = PlayerInput::new();
        input.set_channel(Channel::Text0, number);
        assert_eq!(input, PlayerInput::new());
    }
}
