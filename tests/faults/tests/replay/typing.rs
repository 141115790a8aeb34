//! Typed text and `any_button` in scripts, in random input and in recordings.

use crate::support::*;
use ratchet_faults::notebook::Notebook;
use ratchet_replay::{Existing, Recorder, Run, Script, testing::run_script};
use ratchet_sim::{Channel, InputFrame, Player, PlayerInput, Setup};

#[test]
fn a_script_types_any_text_and_a_long_one_over_several_frames() {
    let played = run_script::<Notebook>(
        r#"0 type="Zoë #1, 日本 \ud83e\udd80!!!"  # two frames' worth
           2-3 TYPE = "\b"
           4 type="\"" p2 type="unread""#,
    );
    assert_eq!((&*played.game().page, played.frame()), ("Zoë #1, 日本 🦀!\"", 5));
    assert_eq!(run_script::<Notebook>(r#"3 type="12345678123456781""#).frame(), 6);
}

#[test]
fn mistakes_in_typing_are_named() {
    let mistakes = [
        ("0 type=Ann", "line 1: the text to type needs quotes"),
        ("0 type=“Ann”", "line 1: the text to type needs quotes"),
        ("0 type", "line 1: type needs a value"),
        (r#"0-1 type="123456789""#, "line 1: each frame of a range can type at most 8"),
        (r#"4294967294 type="123456789""#, "line 1: the text goes on past the last frame"),
        ("0 type=\"ab\"\n0 type=\"abc\"", "line 2: line 1 gives type another value in frame 0"),
        (
            "0 type=\"123456789\"\n1 type=\"a\"",
            "line 2: line 1 gives type another value in frame 1",
        ),
    ];
    for (script, expected) in mistakes {
        let ran = script.parse::<Script>().and_then(|it| notebook().run(Run::new().script(it)));
        assert_contains(ran.unwrap_err(), expected);
    }
    let unasked = original().run(scripted(r#"0 type="a""#));
    assert_contains(unasked.unwrap_err(), "line 1: gallery does not read typed text");
}

#[test]
fn a_script_presses_any_button_in_a_game_that_reads_it() {
    let presses = |script| {
        let played = run_script::<Notebook>(script).into_simulation();
        [Player::ONE, Player::TWO].map(|it| played.last_input()[it].channel(Channel::AnyButton))
    };
    assert_eq!(presses("3 any_button"), [1, 0]);
    assert_eq!(presses("3 p2 ANY_BUTTON"), [0, 1]);
    assert_eq!(presses("frames 5\n3 any_button"), [0, 0]);
    let unasked = original().run(scripted("0 any_button"));
    assert_contains(unasked.unwrap_err(), "line 1: gallery does not read any_button");
}

#[track_caller]
fn assert_script_gives_the_same_file(folder: &Folder) {
    folder.write("a.txt", folder.run_edition("notebook", "script a.rec").exits(0).out);
    folder.run_edition("notebook", "run --script a.txt --record b.rec").exits(0);
    assert_eq!(folder.read("b.rec"), folder.read("a.rec"));
}

#[test]
fn random_input_types_and_script_writes_it_back() {
    let folder = Folder::new();
    folder.run_edition("notebook", "run --random --players 2 --record a.rec").exits(0);
    let inputs = folder.open("a.rec").inputs().map(Result::unwrap);
    let typed = String::from_iter(inputs.flat_map(|input| input[Player::TWO].typed()));
    assert!(['e', '\n', PlayerInput::BACKSPACE].iter().all(|&it| typed.contains(it)), "{typed:?}");
    assert!(!typed.is_ascii(), "{typed:?}");
    assert_script_gives_the_same_file(&folder);
    assert_contains(folder.run_edition("notebook", "script a.rec").out, " any_button");
}

#[test]
fn script_writes_back_characters_that_end_lines_and_gaps_between_them() {
    let folder = Folder::new();
    let mut simulation = notebook().start("notebook", &Setup::new()).unwrap();
    let mut recorder = Recorder::create(folder.path("a.rec"), &simulation, Existing::Keep).unwrap();
    let mut gap = PlayerInput::new();
    gap.set_channel(Channel::Text3, 'x' as i32);
    let awkward = PlayerInput::new().with_typed("\r\u{b}\u{85}\u{2029}\u{fffd}\u{feff}\\#");
    for input in [awkward, awkward, gap] {
        recorder.step(&mut simulation, &input.into()).unwrap();
    }
    recorder.finish(&simulation).unwrap();
    assert_script_gives_the_same_file(&folder);
}

#[test]
fn typing_adds_no_byte_to_the_recording_of_a_game_that_does_not_read_text() {
    let folder = Folder::new();
    let [quiet, typed_at] = [("a.rec", ""), ("b.rec", "wasd")].map(|(name, text)| {
        let mut simulation = original().start("gallery", &Setup::new()).unwrap();
        let mut recorder =
            Recorder::create(folder.path(name), &simulation, Existing::Keep).unwrap();
        let input = InputFrame::from(PlayerInput::new().with_typed(text));
        recorder.step(&mut simulation, &input).unwrap();
        recorder.finish(&simulation).unwrap();
        folder.read(name)
    });
    assert_eq!(quiet, typed_at);
}
