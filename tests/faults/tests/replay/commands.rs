//! The command line of a user's own binary.

use crate::support::*;
use serde_json::json;

#[test]
fn help_and_completions_name_the_binary_and_its_game() {
    let folder = Folder::new();
    let help = folder.run("--help").exits(0).prints("Usage: faults").prints("  faults run gallery");
    assert!(!help.out.contains("ratchet-replay") && !help.out.contains("shump"));
    folder.run("--version").exits(0).prints(concat!("faults ", env!("CARGO_PKG_VERSION")));
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        folder.run(&format!("completions {shell}")).exits(0).prints("faults").prints("shard");
    }
}

#[test]
fn games_lists_actions_players_and_options() {
    let ran = Folder::new().run("games").exits(0);
    ran.prints("gallery\n  actions  left, right, fire\n  players  1 to 2\n  option   quit_at=0");
}

#[test]
fn run_verify_info_and_dump_agree_in_json() {
    let folder = Folder::new();
    let run = folder.run("run gallery --bot --frames 100 --record a.rec --json").exits(0).json();
    let hash = run["hash"].as_str().unwrap();
    assert!(hash.len() == 16 && hash.bytes().all(|digit| digit.is_ascii_hexdigit()));
    assert_eq!(json!([run["game"], run["frames"]]), json!(["gallery", 100]));

    let verify = folder.run("verify a.rec --json").exits(0).json();
    let file = &verify["files"][0];
    assert_eq!(json!([verify["ok"], file["frames"], file["hash"]]), json!([true, 100, hash]));
    assert_eq!(file.get("first_bad_frame"), Some(&json!(null)));
    let info = folder.run("--json info a.rec").exits(0).json();
    assert_eq!(
        json!([info["game"], info["frames"], info["complete"]]),
        json!(["gallery", 100, true])
    );
    assert_eq!(info["marks"], json!([{ "frame": 90, "name": "alien_dead" }]));
    let dump = folder.run("dump a.rec --json").exits(0).json();
    assert_eq!(json!([dump["frame"], dump["hash"]]), json!([100, hash]));
}

#[test]
fn every_command_prints_one_json_object_and_nothing_else() {
    let folder = Folder::new();
    folder.record_bot("a.rec", 10);
    for words in [
        "games",
        "save a.rec --out a.save",
        "info a.save",
        "dump a.save",
        "diff a.rec a.save",
        "script a.rec",
        "profile a.rec",
        "trim a.rec --out b.rec",
        "bless a.rec b.rec",
        "soak --seeds 0..1 --frames 5",
        "completions bash",
    ] {
        let ran = folder.run(&format!("{words} --json")).exits(0);
        assert!(ran.json().is_object() && ran.err.is_empty(), "{words}");
    }
}

#[test]
fn dump_takes_a_frame_or_a_mark_and_filters() {
    let folder = Folder::new();
    folder.record_bot("a.rec", 105);
    let at_mark = folder.run("dump a.rec --frame alien_dead").exits(0).out;
    assert_eq!(at_mark, folder.run("dump a.rec --frame 90").out);

    let aliens = folder.run("dump a.rec --section alien").exits(0).prints("hp").out;
    assert!(!aliens.contains("shots") && !aliens.contains("bullet"));
    assert!(!folder.run("dump a.rec --entity 2").exits(0).prints("bullet").out.contains("hp"));
    folder.run("dump a.rec --section aliens").exits(2).complains("aliens");
    folder.run("dump a.rec --frame boss").exits(2).complains("its marks are alien_dead");
}

#[test]
fn a_run_stops_when_the_game_quits() {
    let ran = Folder::new().run("run gallery --set quit_at=7 --json").exits(0);
    assert_eq!(ran.complains("the game quit at frame 7").json()["frames"], 7);
}

#[test]
fn bad_usage_exits_with_2_and_prints_no_result() {
    let folder = Folder::new();
    for (words, message) in [
        ("run chess", "no game \"chess\""),
        ("run gallery --set speed=2", "no option \"speed\""),
        ("run gallery --set speed", "NAME=VALUE"),
        ("run gallery --players 3", "1 to 2 players"),
        ("run gallery --bot --random", "cannot be used with"),
        ("run gallery --frames 4294967296", "4294967296"),
        ("run hang --bot", "hang has no bot"),
        ("run gallery --record no/a.rec", "no/a.rec: cannot write it: its folder does not exist"),
        ("soak gallery --seeds 5..5", "it is empty"),
        ("soak gallery --seeds 5", "A..B"),
        ("soak gallery --shard 5/4", "from 1 to N"),
        ("soak gallery --jobs 0", "--jobs"),
        ("soak gallery --set speed=2", "no option"),
        ("verify", "<FILE>"),
    ] {
        assert_eq!(folder.run(words).exits(2).complains(message).out, "", "{words}");
    }
}

#[test]
fn a_failure_is_one_json_object_too() {
    let folder = Folder::new();
    folder.write("a.txt", "0 fire\n1 fier");
    for (words, cause, file, line) in [
        ("info nope", "cannot read it", Some("nope"), None),
        ("run nope", "no game \"nope\"", None, None),
        ("run --script a.txt", "no action \"fier\"", Some("a.txt"), Some(2)),
        ("games --assets nowhere", "cannot read it", Some("nowhere"), None),
        ("soak --seeds 5..5", "it is empty", None, None),
        ("verify", "<FILE>", None, None),
    ] {
        let object = folder.run(&format!("{words} --json")).exits(2).complains(cause).json();
        assert_contains(object["error"].as_str().unwrap(), cause);
        assert_eq!(
            json!([object["ok"], object["file"], object["line"]]),
            json!([false, file, line])
        );
    }
    // A result that was printed before the error stays the only object.
    let crashed = folder.run("run rare-panic --random --seed 1 --json").exits(1).json();
    assert_eq!(crashed["failure"]["kind"], "panic");
}

#[test]
fn info_on_a_snapshot_has_a_state_marks_and_a_failure() {
    let folder = Folder::new();
    folder.record_bot("a.rec", 100);
    folder.run("save a.rec --out a.save").exits(0);
    let info = folder.run("info a.save --json").exits(0).json();
    assert_eq!(json!([info["state"], info["marks"]]), json!(["complete", []]));
    assert_eq!(info.get("failure"), Some(&json!(null)));
}

#[test]
fn dump_heeds_an_entitys_generation() {
    let folder = Folder::new();
    folder.record_bot("a.rec", 45);
    let dump = |words: &str| folder.run(&format!("dump a.rec {words}"));
    dump("--frame 15 --entity 2v1").exits(0).prints("entity 2\n");
    dump("--frame 15 --entity 2v2").exits(2).complains("entity 2v2 is not alive at frame 15");
    dump("--frame 5 --entity 2v1").exits(2).complains("entity 2v1 is not alive at frame 5");

    let shown = dump("--section bullet").exits(0).out;
    let id = shown.lines().find_map(|line| line.strip_prefix("entity ")).unwrap();
    let (index, _) = id.split_once('v').unwrap();
    for name in [id, index] {
        dump(&format!("--entity {name}")).exits(0).prints(&format!("entity {id}\n"));
    }
    let stale = dump(&format!("--entity {index}v1")).exits(2).complains("not alive at frame 45");
    assert_eq!(stale.complains(&format!("entity {id} has its index")).out, "");
    for malformed in ["2v", "2v0", "2vx"] {
        dump(&format!("--entity {malformed}")).exits(2).complains("such as 17 or 17v2");
    }
}

#[test]
fn only_a_line_wholly_outside_the_run_gets_a_warning() {
    let folder = Folder::new();
    folder.write("a.txt", "5-20 left");
    assert_eq!(folder.run("run --script a.txt --frames 10").exits(0).err, "");
    folder.run("run --script a.txt --frames 5").exits(0).complains("warning: a.txt");
}
