use super::*;
use crate::{
    player::{devices::RawPad, pace::Pace},
    test_game::{FIRE, PICK, RIGHT, SOUND, Walk},
};
use ratchet_sim::{Action, Button, Game, Player, Rng, fx, vec2};
use std::time::Duration;

fn controls(players: u8) -> Controls {
    Controls::new(Bindings::defaults(&Walk::<SOUND>::info()), players)
}

fn tap(controls: &mut Controls, button: Button) {
    controls.press(button);
    controls.release(button);
}

fn held_in_ticks<const TICKS: usize>(controls: &mut Controls, action: Action) -> [bool; TICKS] {
    [(); TICKS].map(|()| controls.next_frame()[Player::ONE].held(action))
}

/// Counts presses as the simulation does: held now, and not in the tick before.
fn presses(held: &[bool]) -> usize {
    held.chunk_by(|a, b| a == b).filter(|run| run[0]).count()
}

#[test]
fn one_press_is_seen_by_exactly_one_tick_at_any_frame_rate() {
    for frames_a_second in [20, 60, 240] {
        for (press_frame, length_frames) in (0..8).flat_map(|start| [0, 1, 3].map(|n| (start, n))) {
            let (mut controls, mut pace, mut held) = (controls(1), Pace::new(60), Vec::new());
            for frame in 0..frames_a_second {
                if frame == press_frame {
                    controls.press(Button::Space);
                }
                if frame == press_frame + length_frames {
                    controls.release(Button::Space);
                }
                for _ in 0..pace.ticks_due(Duration::from_secs(1) / frames_a_second) {
                    held.extend(held_in_ticks::<1>(&mut controls, FIRE));
                }
            }
            assert_eq!(presses(&held), 1, "{frames_a_second} fps, frame {press_frame}");
            assert_eq!(held.last(), Some(&false));
        }
    }
}

#[test]
fn a_press_and_release_between_two_polls_is_one_press() {
    let mut controls = controls(1);
    tap(&mut controls, Button::Space);
    assert_eq!(held_in_ticks(&mut controls, FIRE), [true, false, false]);
}

#[test]
fn a_release_and_press_between_two_polls_is_a_new_press() {
    let mut controls = controls(1);
    controls.press(Button::Space);
    controls.next_frame();
    controls.release(Button::Space);
    controls.press(Button::Space);
    assert_eq!(held_in_ticks(&mut controls, FIRE), [false, true, true]);
}

#[test]
fn no_tap_is_lost_or_doubled_in_any_mix_of_keys_and_ticks() {
    let buttons = [(Button::Space, FIRE), (Button::Right, RIGHT), (Button::MouseLeft, PICK)];
    for seed in 0..100 {
        let (mut rng, mut controls) = (Rng::new(seed), controls(1));
        let (mut changes, mut frames) = ([0_usize; 3], Vec::new());
        for _ in 0..100 {
            let index = rng.range(0..4_u32) as usize;
            match buttons.get(index) {
                Some(&(button, _)) if changes[index] % 2 == 0 => controls.press(button),
                Some(&(button, _)) => controls.release(button),
                None => frames.push(controls.next_frame()),
            }
            changes.get_mut(index).into_iter().for_each(|count| *count += 1);
        }
        frames.extend((0..100).map(|_| controls.next_frame()));
        for ((_, action), changes) in buttons.into_iter().zip(changes) {
            let held: Vec<bool> =
                frames.iter().map(|frame| frame[Player::ONE].held(action)).collect();
            assert_eq!(presses(&held), changes.div_ceil(2), "seed {seed}");
            assert_eq!(held.last(), Some(&(changes % 2 == 1)), "seed {seed}");
        }
    }
}

#[test]
fn keys_pressed_together_arrive_in_one_tick() {
    let mut controls = controls(1);
    controls.press(Button::Right);
    controls.press(Button::Space);
    let input = controls.next_frame()[Player::ONE];
    assert!(input.held(RIGHT) && input.held(FIRE));
}

#[test]
fn an_action_is_held_until_the_last_of_its_buttons_is_released() {
    let mut controls = controls(1);
    controls.press(Button::Right);
    tap(&mut controls, Button::D);
    assert_eq!(held_in_ticks(&mut controls, RIGHT), [true, true]);
}

#[test]
fn each_quick_click_arrives_where_it_was_made() {
    let mut controls = controls(1);
    for x in [10, 20] {
        controls.point_at(Pointer { world: vec2(x, 0), canvas: vec2(0, x) });
        tap(&mut controls, Button::MouseLeft);
    }
    controls.point_at(Pointer { world: vec2(30, 0), canvas: vec2(0, 30) });
    for (held, x) in [(true, 10), (false, 10), (true, 20), (false, 20), (false, 30)] {
        let input = controls.next_frame()[Player::ONE];
        assert_eq!(
            (input.held(PICK), input.pointer(), input.screen()),
            (held, vec2(x, 0), vec2(0, x))
        );
    }
}

#[test]
fn the_notches_of_the_wheel_add_up_and_arrive_once() {
    let mut controls = controls(1);
    controls.turn_wheel(1.0);
    controls.turn_wheel(1.5);
    assert_eq!([(); 2].map(|()| controls.next_frame()[Player::ONE].wheel()), [fx!(2.5), fx!(0)]);
}

#[test]
fn a_second_player_takes_their_keys_from_the_first() {
    for (players, expected) in [(1, [true, false]), (2, [false, true])] {
        let mut controls = controls(players);
        controls.press(Button::D);
        let frame = controls.next_frame();
        assert_eq!([Player::ONE, Player::TWO].map(|player| frame[player].held(RIGHT)), expected);
    }
}

#[test]
fn each_pad_drives_its_own_player() {
    let mut controls = controls(2);
    let mut pad = RawPad { axes: [1.0, 0.0, 0.1, 0.1, -1.0, 1.0], ..RawPad::AT_REST };
    pad.buttons[0] = 1;
    controls.set_pad(Player::TWO, &pad);
    let frame = controls.next_frame();
    let expected = ratchet_sim::PlayerInput::new().hold(RIGHT).hold(FIRE).with_any_button();
    assert_eq!(frame[Player::TWO], expected.with_stick(vec2(1, 0)).with_triggers(0, 1));
    assert_eq!(frame[Player::ONE], Default::default());
    controls.set_pad(Player::TWO, &RawPad::AT_REST);
    assert_eq!(controls.next_frame(), Default::default());
}

fn parsed(text: &str, players: u8) -> Result<String, String> {
    let bindings = Bindings::parse(text, &Walk::<SOUND>::info());
    bindings.map(|bindings| bindings.to_text(players)).map_err(|error| error.to_string())
}

#[test]
fn a_file_replaces_an_actions_buttons_and_takes_them_from_their_old_use() {
    let file =
        "dead_zone = 0.3\r\n[Player1]\r\nFIRE = ['D', 1] # two\r\n[player2]\r\nquit = 'Pad-South'";
    let expected = r#"dead_zone = 0.3

[player1]
right = ["right", "stick_right"]
fire = ["d", "1"]
pick = ["mouse_left"]
quit = ["escape"]

[player2]
right = ["stick_right"]
fire = ["f"]
pick = []
quit = ["pad_south"]
"#;
    assert_eq!(parsed(file, 2).as_deref(), Ok(expected));
    assert_eq!(parsed(expected, 2).as_deref(), Ok(expected));
}

#[test]
fn the_keys_of_a_player_who_is_not_playing_stay_with_the_first() {
    assert_eq!(parsed("[player2]\nfire = 'space'", 1), parsed("", 1));
}

#[test]
fn the_dead_zone_of_a_file_reaches_the_sticks() {
    let bindings = Bindings::parse("dead_zone\u{a0}= '0.5'", &Walk::<SOUND>::info()).unwrap();
    let mut controls = Controls::new(bindings, 1);
    controls
        .set_pad(Player::ONE, &RawPad { axes: [0.75, 0., 0., 0.4, -1., -1.], ..RawPad::AT_REST });
    let input = controls.next_frame()[Player::ONE];
    assert_eq!([input.stick(), input.right_stick()], [vec2(fx!(0.5), 0), vec2(0, 0)]);
}

#[test]
fn a_mistake_in_a_file_names_its_line_and_its_cause() {
    let cases = [
        (
            "[player1]\nfier = 'z'",
            "line 2: walk has no action \"fier\"\n  help: its actions are right,",
        ),
        ("[player1]\nfire = [\n'z',\n'spcae']", "line 4: there is no button \"spcae\""),
        ("[player1]\nfire = 'f5'", "line 2: there is no button \"f5\""),
        ("[player1]\nfire = true", "line 2: there is no button \"true\""),
        ("[player1]\nfire = 'z'\nFire = 'x'", "player 1 has \"fire\" twice"),
        ("[player1]\nfire = space", "line 2: "),
        ("\nfire = 'z'", "line 2: \"fire\" is not under a player's heading"),
        (
            "[player3]",
            "line 1: walk has no [player3]\n  help: its headings are [player1], [player2]",
        ),
        ("dead_zone = 20", "line 1: dead_zone is \"20\", not a number from 0 to 0.9"),
        ("dead_zone = nan", "line 1: dead_zone is \"nan\""),
        ("[player1]\ndead_zone = 0.1", "dead_zone goes above the first heading"),
    ];
    for (text, expected) in cases {
        let error = parsed(text, 1).unwrap_err();
        assert!(error.contains(expected), "{text:?} gave {error}");
    }
}
