//! Results to standard output, everything else to standard error, and the exit status.

use crate::error::io_error;
use ratchet_sim::{Error, ErrorKind};
use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

/// An exit status. They rise in gravity, so that several files give the greatest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// All went well.
    Success = 0,
    /// A check found a difference, or a game failed.
    Failed = 1,
    /// Bad usage, or a bad file.
    Bad = 2,
}

impl Status {
    /// The status of a check.
    pub fn failed_if(failed: bool) -> Self {
        if failed { Self::Failed } else { Self::Success }
    }

    /// The status that this error ends a program with.
    pub fn of(error: &Error) -> Self {
        if error.kind() == ErrorKind::Game { Self::Failed } else { Self::Bad }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

/// Prints an error, and gives its exit status.
pub fn report(error: &Error) -> ExitCode {
    tell("error", error);
    Status::of(error).into()
}

/// Prints a warning.
pub fn warn(message: impl Display) {
    tell("warning", message);
}

/// Prints news that is no result, and no cause for worry.
pub fn note(message: impl Display) {
    tell("note", message);
}

fn tell(label: &str, message: impl Display) {
    // There is nowhere left to say that this failed.
    let _ = writeln!(io::stderr(), "{label}: {message}");
}

/// Prints text as it is. A reader that has had enough, such as `head`, is no error. A full
/// disk is one.
pub fn print(text: &str) -> Result<(), Error> {
    check_printed(io::stdout().write_all(text.as_bytes()))
}

/// Makes sure of what a library such as `clap` has printed, as [`print()`] would.
pub fn check_printed(printed: io::Result<()>) -> Result<(), Error> {
    match printed.and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(io_error(Path::new("standard output"), "write", &error))
        }
        _ => Ok(()),
    }
}
