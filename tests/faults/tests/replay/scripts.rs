//! Scripts as people type them.

use crate::support::*;
use ratchet_replay::{Run, Script};
use ratchet_sim::{Error, prelude::*};

const PLAIN: &str = "game gallery\nseed 7\nset mode=hard\nframes 100\n\
                     0-59 right fire\n60 fire pointer=40,12.5 screen=8,8\n70-90 p2 stick=-1,0.5\n";

fn hash_of(bytes: impl AsRef<[u8]>) -> Result<String, Error> {
    let folder = Folder::new();
    let script = Script::read(folder.write("boss.txt", bytes))?;
    Ok(original().run(Run::new().script(script))?.hash.unwrap().to_string())
}

fn inputs_of(text: &str) -> Vec<InputFrame> {
    Folder::new().record("a.rec", scripted(text)).inputs().map(Result::unwrap).collect()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_way_of_saving_a_script_gives_the_same_run() {
    let with_mark = format!("\u{feff}{}", PLAIN.replace('\n', "\r\n"));
    for (name, bytes) in [
        ("CRLF and a BOM", with_mark.clone().into_bytes()),
        ("CR", PLAIN.replace('\n', "\r").into()),
        ("Unicode line ends", PLAIN.replace('\n', " # a comment\u{2028}").into()),
        ("NEL", PLAIN.replace('\n', " # a comment\u{85}").into()),
        ("UTF-16 LE", utf16(&with_mark, u16::to_le_bytes)),
        ("UTF-16 BE", utf16(&with_mark, u16::to_be_bytes)),
        ("UTF-16 with no BOM", utf16(PLAIN, u16::to_le_bytes)),
        ("Latin-1 in a comment", [b"# caf\xe9\n", PLAIN.as_bytes()].concat()),
        ("no last line end", PLAIN.trim_end().into()),
    ] {
        assert_eq!(hash_of(bytes), hash_of(PLAIN), "{name}");
    }
    assert_ne!(hash_of(PLAIN).unwrap(), hash_of(PLAIN.replace("12.5", "12.25")).unwrap());
}

#[test]
fn every_way_of_typing_a_script_gives_the_same_run() {
    for text in [
        PLAIN.to_uppercase(),
        PLAIN.replace(' ', "\t"),
        PLAIN.replace(' ', "\u{a0} "),
        PLAIN.replace('\n', "  \n\n   "),
        PLAIN.replace('\n', "# fire\n"),
        PLAIN.replace('\n', " # a \"comment\n"),
        PLAIN.replace('=', " = ").replace(',', ", "),
        PLAIN.replace("0-59 right fire", "0 – 59: right, fire"),
        PLAIN.replace("0-59 right", "0-59, right").replace("60 fire", "60,fire"),
        PLAIN.replace("0-59 right fire", "0-59 , right,, fire,").replace("p2", "p2,"),
        PLAIN.replace(' ', ", ").replace("7\n", "7,\n").replace("gallery", "gallery,,"),
        PLAIN.replace("fire pointer=40,12.5", "pointer=40,12.5,, @2"),
        PLAIN.replace("seed 7", "seed=7\nseed: 7\nplayers 2"),
        PLAIN.replace("0-59 right fire", "30-59 right\n0-40 right\n0-59 p1 fire fire"),
        PLAIN.lines().rev().collect::<Vec<_>>().join("\n"),
    ] {
        assert_eq!(hash_of(&text), hash_of(PLAIN), "{text}");
    }
}

#[test]
fn a_mistake_is_an_error_with_file_and_line() {
    for (line, message) in [
        ("5 fier", "gallery has no action \"fier\"\n  help: its actions are left, right, fire"),
        ("fire", "a line cannot begin with \"fire\""),
        ("sead 7", "a line cannot begin with \"sead\""),
        ("-5 fire", "a line cannot begin with \"-5\""),
        ("9-5 fire", "the range 9-5 runs backwards"),
        ("0..9 fire", "not \"0..9\"\n  help: write one frame as 60, and a range as 0-59"),
        ("5- fire", "a frame is a whole number"),
        ("1.5 fire", "a frame is a whole number"),
        ("1,000 fire", "a frame is a whole number"),
        ("0-1,000 fire", "not \"1,000\""),
        ("seed 1,000", "not \"1,000\""),
        ("3, 5 fire", "no action \"5\""),
        ("4294967295 fire", "from 0 to 4294967294"),
        ("5 9 fire", "no action \"9\""),
        ("5 fire // go", "no action \"//\""),
        ("5 fire=1", "\"fire\" takes no value"),
        ("5 =1", "unexpected \"=1\""),
        ("5 pointer", "pointer needs a value"),
        ("5 pointer=1", "pointer has too few numbers"),
        ("5 pointer=1 2", "pointer has too few numbers"),
        ("5 pointer=1,2,5", "pointer has too many numbers"),
        ("5 wheel=1,5", "wheel has too many numbers"),
        ("5 pointer=1,x", "\"x\" is not a number"),
        ("5 pointer=9000000,0", "pointer goes from -8388608 to 8388608"),
        ("5 stick=2,0", "stick goes from -1 to 1, not to 2"),
        ("5 left_trigger=-1", "left_trigger goes from 0 to 1"),
        ("2-4 stick=0,1", "line 2 gives stick another value in frame 2"),
        ("5 p0 fire", "there is no p0"),
        ("5 p3 fire", "gallery is for 1 to 2 players, not 3"),
        ("5 fire p2", "no input follows p2"),
        ("seed 8", "`seed` has another value on line 1"),
        ("frames 1e3", "the number of frames is a whole number"),
        ("frames 10 20", "unexpected \"20\""),
        ("players 0", "from 1 to 8"),
        ("game chess", "no game \"chess\""),
        ("set mode", "`set` needs a name and a value"),
        ("set speed=2", "gallery has no option \"speed\""),
        ("set mode=odd", "takes easy or hard"),
        ("set title=two words", "a value with spaces needs double quotes"),
        ("set title=\"two", "has no end"),
        ("set title=no#1", "is the # after \"no\" a comment?"),
        ("set title='boss'", "only straight double quotes"),
        ("set title=“boss”", "only straight double quotes"),
        ("state 0g", "pairs of hex digits"),
        ("state 00", "bad `state` lines"),
    ] {
        let error = hash_of(format!("seed 7\r\n0-2 stick=1,0\r\n{line}\r\n")).expect_err(line);
        assert_contains(&error, "boss.txt:3: ");
        assert_contains(&error, message);
    }
    assert_contains(
        hash_of("players 1\n5 p2 fire").unwrap_err(),
        ":2: there is no p2 in a run of 1",
    );
    assert_contains(hash_of("set mode=easy\nset MODE=hard").unwrap_err(), ":2: `mode` has another");
}

#[test]
fn a_value_in_an_older_code_page_is_refused() {
    for line in [&b"set title=caf\xe9"[..], b"set title=\"caf\xe9 noir\""] {
        let error = hash_of(line).unwrap_err();
        assert_contains(&error, "boss.txt:1: ");
        assert_contains(&error, "save the script as UTF-8");
    }
    assert_eq!(hash_of(b"set title=\"a\" # caf\xe9").unwrap(), hash_of("set title=a").unwrap());
}

#[test]
fn ranges_include_both_ends_buttons_combine_and_only_a_pointer_stays() {
    let inputs = inputs_of("1-2 left stick=1,0\n2-3 right\n2 pointer=4,5 wheel=1\n5 pointer=6,7");
    let [left, right] = [Action::new(0, "left"), Action::new(1, "right")];
    let (none, pointing) = (PlayerInput::new(), PlayerInput::new().with_pointer(vec2(4, 5)));
    let expected = [
        none,
        none.hold(left).with_stick(vec2(1, 0)),
        pointing.hold(left).hold(right).with_stick(vec2(1, 0)).with_wheel(1),
        pointing.hold(right),
        pointing,
        none.with_pointer(vec2(6, 7)),
    ];
    assert_eq!(inputs, expected.map(InputFrame::from));
}

#[test]
fn flags_override_the_head_lines() {
    let folder = Folder::new();
    folder.write("a.txt", "game hang\nseed 1\nframes 9\nset mode=odd\n0-3 fire\n7 left");
    let ran = folder.run("run gallery --script a.txt --seed 2 --frames 5 --set mode=hard --json");
    let ran = ran.exits(0).complains("warning: a.txt:6: this input is not used");
    assert_eq!(ran.json()["hash"], hash_of("seed 2\nframes 5\nset mode=hard\n0-3 fire").unwrap());
}

#[test]
fn the_script_of_a_recording_makes_the_same_recording() {
    let folder = Folder::new();
    let random = |seed| Run::game("gallery").seed(seed).players(2).random().frames(300);
    let runs = [
        random(1).set("title", "a \"b\" # c\\\n"),
        random(2).set("title", "'\u{fffd}\u{2028}\u{2029}\u{85}\u{b}"),
        random(u64::MAX).set("title", ""),
        scripted("0 @31 pointer=-8388608,8388608\n3 pointer=0,0\nframes 9"),
    ];
    for (number, run) in runs.into_iter().enumerate() {
        folder.record(&format!("{number}.rec"), run);
        folder.write("a.txt", folder.run(&format!("script {number}.rec")).exits(0).out);
        folder.run("run --script a.txt --record again.rec --force").exits(0);
        assert!(folder.read("again.rec") == folder.read(&format!("{number}.rec")), "{number}");
    }
}

#[test]
fn an_empty_script_gets_a_warning() {
    let folder = Folder::new();
    folder.write("a.txt", "");
    folder.run("run --script a.txt").exits(0).complains("warning: a.txt: has no input lines");
}

#[test]
fn a_script_past_the_limit_is_refused_unread() {
    let folder = Folder::new();
    std::fs::File::create(folder.path("a.txt")).unwrap().set_len((64 << 20) + 1).unwrap();
    folder.run("run --script a.txt").exits(2).complains("a.txt: is larger than the limit of 64 MB");
}

#[test]
fn no_change_to_a_script_makes_the_parser_panic() {
    let mut rng = Rng::new(1);
    let characters: Vec<char> = PLAIN.chars().chain("\"\\#@:–−é\u{feff}\0\r".chars()).collect();
    for _ in 0..1500 {
        let mut text: Vec<char> = PLAIN.chars().collect();
        for _ in 0..rng.range(1..4) {
            let index = rng.range(0..text.len() as u32) as usize;
            text[index] = rng.pick(&characters);
        }
        let script = String::from_iter(text).parse();
        let _ = script.and_then(|it| original().timeout(None).run(Run::new().script(it).frames(1)));
    }
}
