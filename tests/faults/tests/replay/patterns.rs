//! Patterns and folders as arguments, with no shell to expand them.

use crate::support::*;
use std::fs;

fn goldens() -> Folder {
    let folder = Folder::new();
    for name in ["golden", "golden/old", "empty", "[x]"] {
        fs::create_dir(folder.path(name)).unwrap();
    }
    for name in ["golden/b.rec", "golden/a.rec", "golden/old/c.REC", "[x]/d.rec"] {
        folder.record_bot(name, 20);
    }
    folder.write("golden/notes.txt", "not a recording");
    folder
}

fn files(ran: Ran) -> String {
    let json = ran.json();
    let names = json["files"].as_array().unwrap().iter().map(|it| it["file"].as_str().unwrap());
    Vec::from_iter(names).join(" ").replace('\\', "/")
}

#[test]
fn verify_and_bless_take_patterns_and_folders() {
    let folder = goldens();
    for (argument, expected) in [
        ("golden", "golden/a.rec golden/b.rec"),
        ("golden/*.rec", "golden/a.rec golden/b.rec"),
        ("g*/?.rec golden/old", "golden/a.rec golden/b.rec golden/old/c.REC"),
        ("**/c.*", "golden/old/c.REC"),
        ("[x]/*.rec", "[x]/d.rec"),
    ] {
        for command in ["verify", "bless"] {
            let ran = folder.run(&format!("{command} {argument} --json")).exits(0);
            assert_eq!(files(ran), expected);
        }
    }
    folder.run("verify golden").exits(0).prints("2 of 2 recordings verified");
}

#[test]
fn an_argument_that_stands_for_nothing_is_an_error_and_the_rest_are_tried() {
    let folder = goldens();
    for command in ["verify", "bless"] {
        let ran = folder.run(&format!("{command} *.rec empty a** golden/a.rec")).exits(2);
        let ran = ran.complains("*.rec: matches no file").complains("a**: is not a pattern");
        ran.complains("empty: is a folder with no .rec file").prints("a.rec: ");
    }
}

#[test]
fn a_command_on_one_file_takes_a_pattern_that_matches_one() {
    let folder = goldens();
    folder.run("diff golden/a* */d.rec").exits(0).prints("are the same");
    folder.run("info golden/*.rec").exits(2).complains("it matches 2 files, and one is wanted");
}

#[test]
#[cfg(unix)]
fn a_name_that_exists_is_no_pattern() {
    let folder = goldens();
    folder.record_bot("golden/?.rec", 20);
    assert_eq!(files(folder.run("verify golden/?.rec --json")), "golden/?.rec");
}
