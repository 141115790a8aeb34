//! The Rust that builds the game, and the programs beside it.

use crate::error::{Error, Result};
use std::{
    env,
    ffi::OsString,
    path::PathBuf,
    process::{Command, Stdio},
};

pub(crate) struct Toolchain {
    /// The triple of this machine.
    pub(crate) host: String,
    pub(crate) sysroot: PathBuf,
}

impl Toolchain {
    pub(crate) fn find() -> Result<Self> {
        Ok(Self { host: ask_rustc(&["host-tuple"])?, sysroot: ask_rustc(&["sysroot"])?.into() })
    }

    pub(crate) fn require_target(&self, triple: &str) -> Result<()> {
        if !ask_rustc(&["target-list"])?.lines().any(|known| known == triple) {
            return Err(Error::new(format!("Rust has no target called \"{triple}\""))
                .with_help("`rustc --print target-list` lists them"));
        }
        let builds_its_own = env::var_os("CARGO_UNSTABLE_BUILD_STD").is_some();
        let libraries = PathBuf::from(ask_rustc(&["target-libdir", "--target", triple])?);
        if builds_its_own || libraries.is_dir() {
            return Ok(());
        }
        let rust = self.sysroot.display();
        Err(Error::new(format!("the Rust in {rust} does not have the target {triple}"))
            .with_help(format!("run `rustup target add {triple}`")))
    }
}

pub(crate) fn cargo() -> Command {
    Command::new(program("CARGO", "cargo"))
}

/// The program that an environment variable names, or else the usual one.
pub(crate) fn program(variable: &str, usual: &str) -> OsString {
    env::var_os(variable).unwrap_or_else(|| usual.into())
}

pub(crate) fn is_installed(program: impl Into<OsString>) -> bool {
    Command::new(program.into()).arg("--version").output().is_ok()
}

/// What a command prints. Its errors and progress go to the user.
pub(crate) fn output_of(command: &mut Command) -> Result<String> {
    let program = command.get_program().to_string_lossy().into_owned();
    let job = command.get_args().next().unwrap_or_default().to_string_lossy().into_owned();
    let output = (command.stderr(Stdio::inherit()).output())
        .map_err(|cause| Error::new(format!("{program} could not be run: {cause}")))?;
    if !output.status.success() {
        let name = program.rsplit(['/', '\\']).next().unwrap_or_default();
        return Err(Error::new(format!("`{name} {job}` failed, for the reason above")));
    }
    Ok(String::from_utf8_lossy(&output.stdout).trim_end().to_owned())
}

fn ask_rustc(question: &[&str]) -> Result<String> {
    output_of(Command::new(program("RUSTC", "rustc")).arg("--print").args(question))
}
