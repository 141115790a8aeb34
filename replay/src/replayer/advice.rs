//! The commands that a report advises, ready to paste.

use super::Replayer;
use crate::{recording::Recording, text::shell_word};
use std::path::Path;

#[derive(Clone)]
pub(crate) struct Invocation {
    pub program: String,
    pub flags: String,
}

impl Replayer {
    /// A command on a file, to paste. Called as a library, it cannot know the binary's name.
    pub(crate) fn command_on(&self, command: &str, file: &Path) -> String {
        self.command(&format!("{command} {}", shell_word(file.display())))
    }

    pub(crate) fn command(&self, words: &str) -> String {
        match &self.invocation {
            Some(Invocation { program, flags }) => format!("{program} {words}{flags}"),
            None => words.to_owned(),
        }
    }

    /// Advises this `bless` command, for a recording that a change has left behind.
    pub(crate) fn bless_help(&self, command: &str, recording: &Recording) -> String {
        // In the viewer or a test, the running binary has no `bless`.
        let program =
            if self.invocation.is_some() { "" } else { " with the game's replay program" };
        let bless = self.command_on(command, recording.path());
        format!("if the change is on purpose, run `{bless}`{program}")
    }

    /// Says how to save the intact frames of a damaged recording.
    pub(crate) fn trim_help(&self, recording: &Recording) -> String {
        // Without `--to`, it would take the step that may have aborted the run.
        let to = recording.pending_input().map(|_| format!(" --to {}", recording.last_frame()));
        let (file, to) = (shell_word(recording.path().display()), to.unwrap_or_default());
        let trim = format!("trim {file}{to} --out intact.rec");
        format!("`{}` saves them as a whole recording", self.command(&trim))
    }
}
