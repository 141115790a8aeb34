//! The shipped binary, with the shipped games. The tools themselves are tested in `tests/faults`.

#![cfg(feature = "games")]

use std::{fs, path::Path, process::Command};

/// Runs the binary, which must succeed, and returns what it printed.
#[track_caller]
fn replay(folder: &Path, words: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ratchet-replay"));
    let output = command.current_dir(folder).args(words.split(' ')).output().unwrap();
    assert!(output.status.success(), "{words}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn every_game_records_and_verifies_with_no_assets_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    for game in ratchet_games::all().iter().map(|entry| entry.info().name) {
        assert!(replay(folder.path(), "games").contains(game));
        replay(folder.path(), &format!("run {game} --random --frames 20 --record {game}.rec"));
        assert!(
            replay(folder.path(), &format!("verify --sync {game}.rec")).contains("ok, 20 frames")
        );
    }
}

#[test]
fn every_command_has_examples_that_fit_its_grammar() {
    let folder = tempfile::tempdir().unwrap();
    let help = replay(folder.path(), "--help");
    let commands = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let commands = commands.map_while(|line| line.split_whitespace().next());
    let commands: Vec<&str> = commands.filter(|&command| command != "help").collect();
    assert_eq!(commands.len(), 15);

    for command in commands {
        let help = replay(folder.path(), &format!("{command} --help"));
        let examples = help.lines().filter_map(|line| line.strip_prefix("  ratchet-replay "));
        let examples = Vec::from_iter(examples.filter_map(|words| words.split(" > ").next()));
        assert!(!examples.is_empty(), "{command}");
        // Parsed from the left, so that a bad flag fails before the help is reached.
        examples.iter().for_each(|words| _ = replay(folder.path(), &format!("{words} --help")));
    }
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir(to).unwrap();
    for entry in from.read_dir().unwrap().flatten() {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() { copy_folder(&from, &to) } else { _ = fs::copy(from, to).unwrap() }
    }
}

#[test]
fn a_warning_about_the_assets_is_printed_once_and_fails_nothing() {
    let folder = tempfile::tempdir().unwrap();
    copy_folder(Path::new("../assets"), &folder.path().join("art"));
    let manifest = folder.path().join("art/sprites/sprites.json");
    let text = fs::read_to_string(&manifest).unwrap();
    fs::write(manifest, text.replacen('{', r#"{"frame": 2, "#, 1)).unwrap();
    replay(folder.path(), "run shump --frames 2 --record a.rec");

    let mut command = Command::new(env!("CARGO_BIN_EXE_ratchet-replay"));
    let words = ["verify", "--sync", "a.rec", "a.rec", "--assets", "art"];
    let output = command.current_dir(&folder).args(words).output().unwrap();
    let printed = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && printed.starts_with("warning: art"), "{printed}");
    assert_eq!(printed.matches("the key \"frame\" is not known").count(), 1, "{printed}");
}
