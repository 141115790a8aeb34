//! A game as a program for Windows, macOS or Linux.

mod macos;
mod windows;

use crate::{
    compile::Build,
    error::{Error, Result},
    game::Game,
    metadata::RAYLIB,
    notices,
    output::File,
    toolchain::{Toolchain, is_installed, program},
};
use std::env;

const LINUX_ICON_PIXELS: u32 = 256;

#[derive(Clone, Copy, PartialEq)]
enum System {
    Windows,
    Macos,
    Linux,
}

pub(crate) struct Target {
    triple: String,
    system: System,
}

impl Target {
    pub(crate) fn new(triple: &str) -> Result<Self> {
        let system = match triple {
            _ if triple.contains("-windows-") => System::Windows,
            _ if triple.ends_with("-apple-darwin") => System::Macos,
            _ if triple.contains("-unknown-linux-") => System::Linux,
            _ => {
                return Err(Error::new(format!("\"{triple}\" is not a desktop target")).with_help(
                    "the usual ones are x86_64-pc-windows-msvc, x86_64-pc-windows-gnu, \
                     aarch64-apple-darwin and x86_64-unknown-linux-gnu",
                ));
            }
        };
        Ok(Self { triple: triple.to_owned(), system })
    }

    /// Such as `windows-x86_64`.
    pub(crate) fn label(&self) -> String {
        let system = match self.system {
            System::Windows => "windows",
            System::Macos => "macos",
            System::Linux => "linux",
        };
        format!("{system}-{}", self.processor())
    }

    fn processor(&self) -> &str {
        self.triple.split('-').next().unwrap_or_default()
    }

    /// raylib is C, and its build script would miss these only after minutes of other work.
    fn require_c_tools(&self, host: &str) -> Result<()> {
        if !is_installed(program("CMAKE", "cmake")) {
            return Err(Error::new("raylib is built with cmake, which was not found").with_help(
                "run `winget install Kitware.CMake`, `brew install cmake` or `apt install cmake`",
            ));
        }
        let Self { triple, system } = self;
        let own_compiler = [format!("CC_{}", triple.replace('-', "_")), "TARGET_CC".into()];
        let is_native = Self::new(host).is_ok_and(|host| host.system == *system);
        if is_native || own_compiler.iter().any(|variable| env::var_os(variable).is_some()) {
            return Ok(());
        }
        let help = if triple.ends_with("-windows-gnu") {
            if is_installed(format!("{}-w64-mingw32-gcc", self.processor())) {
                return Ok(());
            }
            "run `apt install mingw-w64` or `brew install mingw-w64`"
        } else if *system == System::Windows {
            "ship on Windows, or use --target x86_64-pc-windows-gnu"
        } else {
            "ship on that system, as the starter's GitHub workflow does"
        };
        Err(Error::new(format!("this machine has no C compiler for {triple}")).with_help(help))
    }
}

pub(crate) fn pack(game: &Game, target: &Target, toolchain: &Toolchain) -> Result<Vec<File>> {
    let mut build = Build::new(game, &target.triple, toolchain)?;
    if build.metadata.package(RAYLIB).is_some() {
        target.require_c_tools(&toolchain.host)?;
    }
    // The viewer catches a game's panic, to keep the recording and tell the player.
    build.require("panic", "'unwind'");
    build.prefer("lto", "'thin'");
    if target.triple.ends_with("-msvc") {
        windows::link_c_runtime_statically(&mut build)?;
    }
    let scratch = build.scratch();
    let built = build.run()?;

    let mut files = match target.system {
        System::Windows => vec![windows::executable(game, &built.program)?],
        System::Macos => macos::bundle(game, built.program, &scratch)?,
        // An ELF file has no icon, so launchers are given one beside it.
        System::Linux => vec![
            File::executable(&game.name, built.program),
            File::new(format!("{}.png", game.name), game.icon.png(LINUX_ICON_PIXELS)),
        ],
    };
    files.push(notices::file(game, &built.linked, toolchain)?);
    Ok(files)
}

/// The major, minor and patch numbers, which are all that Windows and macOS take of a version.
fn version_numbers(game: &Game) -> [u16; 3] {
    let mut numbers = game.package.version.split(['.', '-', '+']).map(str::parse);
    [(); 3].map(|()| numbers.next().and_then(|number| number.ok()).unwrap_or(u16::MAX))
}
