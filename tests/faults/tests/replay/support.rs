//! A scratch folder to run commands and make recordings in.

use ratchet_faults::{gallery::ORIGINAL, games, notebook::Notebook};
use ratchet_replay::{Existing, Recording, Replayer, Run};
use ratchet_sim::Games;
use serde_json::Value;
use std::{
    fmt::Display,
    fs,
    path::PathBuf,
    process::{Command, Output},
};

pub const BINARY: &str = env!("CARGO_BIN_EXE_faults");

/// Takes the binary out of the commands that it advises. Its path is quoted if it has a space.
pub fn without_binary(text: &str) -> String {
    let remove = |text: String, quote| text.replace(&format!("{quote}{BINARY}{quote} "), "");
    let shorter = ["", "'", "\""].into_iter().fold(text.to_owned(), remove);
    assert_ne!(shorter, text, "the binary is not named");
    shorter
}

pub fn edition<const EDITION: u8>() -> Replayer {
    Replayer::new(games::<EDITION>())
}

pub fn original() -> Replayer {
    edition::<ORIGINAL>()
}

pub fn notebook() -> Replayer {
    Replayer::new(Games::new().with::<Notebook>())
}

pub fn scripted(text: &str) -> Run {
    Run::new().script(text.parse().unwrap())
}

#[track_caller]
pub fn assert_contains(text: impl Display, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        // Some file systems flush a file that is overwritten, which is slow by the thousand.
        let _ = fs::remove_file(self.path(name));
        fs::write(self.path(name), bytes).unwrap();
        self.path(name)
    }

    pub fn open(&self, name: &str) -> Recording {
        Recording::open(self.path(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names =
            Vec::from_iter(entries.map(|it| it.unwrap().file_name().display().to_string()));
        names.sort();
        names
    }

    /// Records a run of the original edition.
    pub fn record(&self, name: &str, run: Run) -> Recording {
        original().run(run.record(self.path(name), Existing::Keep)).unwrap();
        self.open(name)
    }

    /// The gallery's bot, which fires in frames 10, 40, 70 and so on.
    pub fn record_bot(&self, name: &str, frames: u32) -> Recording {
        self.record(name, Run::game("gallery").bot().frames(frames))
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env_remove("RUST_BACKTRACE");
        command
    }

    /// Runs the binary with these words as its arguments.
    pub fn run(&self, words: &str) -> Ran {
        self.run_edition("original", words)
    }

    pub fn run_edition(&self, edition: &str, words: &str) -> Ran {
        let mut command = self.command(BINARY);
        command.env("EDITION", edition).args(words.split(' '));
        // On rare occasions, Wine fails to start a program.
        command.output().or_else(|_| command.output()).unwrap().into()
    }

    /// Runs a line of shell, in which `$FAULTS` is the binary.
    #[cfg(unix)]
    pub fn shell(&self, line: &str) -> Ran {
        self.command("sh").env("FAULTS", BINARY).args(["-c", line]).output().unwrap().into()
    }
}

#[derive(Debug)]
pub struct Ran {
    /// `None` if a signal ended it.
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Self { status: output.status.code(), out, err }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "\n{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn prints(self, part: &str) -> Self {
        assert_contains(&self.out, part);
        self
    }

    #[track_caller]
    pub fn complains(self, part: &str) -> Self {
        assert_contains(&self.err, part);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}
