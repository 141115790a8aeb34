//! Has Cargo build the game's window binary in player mode.

use crate::{
    error::{Error, InFile, Result},
    game::Game,
    metadata::{Metadata, Package, VIEWER},
    output::fingerprint,
    toolchain::{Toolchain, cargo, output_of},
};
use serde::Deserialize;
use std::{
    collections::BTreeMap,
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

/// A profile of its own, so that shipping and playing never rebuild each other.
const PROFILE: &str = "ship";
const WINDOW_ICON_PIXELS: u32 = 64;

pub(crate) struct Build<'a> {
    game: &'a Game,
    triple: &'a str,
    pub(crate) metadata: Metadata,
    pub(crate) command: Command,
    pub(crate) rustflags: Vec<String>,
}

pub(crate) struct Built {
    pub(crate) program: Vec<u8>,
    /// The packages in the program, by name, each with its features. Build tools are not in it.
    pub(crate) linked: Vec<(Package, Vec<String>)>,
}

/// The one message of `cargo build` that matters here.
#[derive(Deserialize)]
struct Artifact {
    package_id: String,
    features: Vec<String>,
    filenames: Vec<PathBuf>,
    executable: Option<PathBuf>,
}

impl<'a> Build<'a> {
    pub(crate) fn new(game: &'a Game, triple: &'a str, toolchain: &Toolchain) -> Result<Self> {
        toolchain.require_target(triple)?;
        let metadata = Metadata::of_build(&game.package, &game.features, triple)?;
        let rustflags = path_remappings(&metadata, toolchain);
        let mut build = Self { game, triple, metadata, command: cargo(), rustflags };
        build.viewer()?;

        let icon = game.icon.png(WINDOW_ICON_PIXELS);
        let icon = build.scratch_file(&format!("icon-{}.png", fingerprint(&[&icon])), &icon)?;
        (build.command.args(["build", "--profile", PROFILE, "--target", triple]))
            .args(["--bin", &game.binary, "--features", &game.features.join(",")])
            .args(["--message-format", "json-render-diagnostics", "--manifest-path"])
            .arg(&game.package.manifest_path)
            .env("RATCHET_SHIP_TITLE", &game.title)
            .env("RATCHET_SHIP_ICON", icon);
        match &game.chosen {
            Some(name) => build.command.env("RATCHET_SHIP_GAME", name),
            None => build.command.env_remove("RATCHET_SHIP_GAME"),
        };
        build.require("inherits", "'release'");
        // An overflow must do what it did in the tests.
        build.require("overflow-checks", "true");
        // They would make it a development build, which looks for the author's asset folder.
        build.require("debug-assertions", "false");
        build.prefer("debug", "false");
        build.prefer("strip", "true");
        Ok(build)
    }

    pub(crate) fn viewer(&self) -> Result<&Package> {
        self.metadata.package(VIEWER).ok_or_else(|| {
            let cause = format!("the binary \"{}\" is built without {VIEWER}", self.game.binary);
            Error::in_file(&self.game.package.manifest_path, cause).with_help(
                "under [package.metadata.ratchet], set `features` to those that it needs",
            )
        })
    }

    /// Sets a key of the profile to a TOML value.
    pub(crate) fn require(&mut self, key: &str, value: &str) {
        self.command.arg("--config").arg(format!("profile.{PROFILE}.{key}={value}"));
    }

    /// The same, unless Cargo's environment variable for that key is set.
    pub(crate) fn prefer(&mut self, key: &str, value: &str) {
        let variable = format!("CARGO_PROFILE_{PROFILE}_{key}").to_uppercase().replace('-', "_");
        if env::var_os(variable).is_none() {
            self.require(key, value);
        }
    }

    /// A folder in Cargo's target folder.
    pub(crate) fn scratch(&self) -> PathBuf {
        self.metadata.target_directory.join("ratchet-ship")
    }

    /// Leaves a file that is already right untouched, as a new date would cause a rebuild.
    pub(crate) fn scratch_file(&self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        let path = self.scratch().join(name);
        if !fs::read(&path).is_ok_and(|there| there == bytes) {
            fs::create_dir_all(self.scratch())
                .and_then(|()| fs::write(&path, bytes))
                .in_file(&path)?;
        }
        Ok(path)
    }

    pub(crate) fn run(mut self) -> Result<Built> {
        add_rustflags(&mut self.command, &self.rustflags);
        let messages = output_of(&mut self.command)?;
        let artifacts = messages.lines().filter_map(|line| serde_json::from_str(line).ok());

        let (mut executable, mut linked) = (None, BTreeMap::new());
        for artifact in artifacts.filter(|artifact| self.is_for_target(artifact)) {
            let mut packages = self.metadata.packages.iter();
            if let Some(package) = packages.find(|package| package.id == artifact.package_id) {
                linked.insert((&package.name, &package.id), (package.clone(), artifact.features));
            }
            executable = artifact.executable.or(executable);
        }
        let path = executable.ok_or_else(|| Error::new("`cargo build` made no executable"))?;
        let program = fs::read(&path).in_file(&path)?;
        warn_of_path(&program, &self.game.workspace);
        Ok(Built { program, linked: linked.into_values().collect() })
    }

    /// Cargo keeps macros and build scripts outside the triple's folder.
    fn is_for_target(&self, artifact: &Artifact) -> bool {
        let folder = Path::new(self.triple).join(PROFILE);
        artifact.filenames.iter().any(|file| file.ancestors().any(|path| path.ends_with(&folder)))
    }
}

/// Flags that keep the author's folders out of the program's panic messages.
fn path_remappings(metadata: &Metadata, toolchain: &Toolchain) -> Vec<String> {
    let mut names = BTreeMap::from([
        (toolchain.sysroot.as_path(), "rust"),
        (metadata.workspace_root.as_path(), ""),
        (metadata.target_directory.as_path(), "target"),
    ]);
    for package in &metadata.packages {
        let folder = package.folder();
        if package.source.as_ref().is_some_and(|source| !source.starts_with("git+")) {
            // One flag for a whole registry, so that a new dependency rebuilds nothing else.
            names.insert(folder.parent().unwrap_or(folder), "crates");
        } else if !folder.starts_with(&metadata.workspace_root) {
            names.insert(folder, &package.name);
        }
    }
    // The last flag that matches wins, and the map puts a folder after those that hold it.
    let flag =
        |(path, name): (&Path, &str)| format!("--remap-path-prefix={}={name}", path.display());
    names.into_iter().map(flag).collect()
}

/// Cargo takes flags from only one place, so these join the user's in that place.
fn add_rustflags(command: &mut Command, flags: &[String]) {
    const ENCODED: &str = "CARGO_ENCODED_RUSTFLAGS";
    let spaced = || Some(env::var("RUSTFLAGS").ok()?.replace(' ', "\x1f"));
    match env::var(ENCODED).ok().or_else(spaced) {
        Some(theirs) => {
            let theirs = theirs.split('\x1f').filter(|flag| !flag.is_empty());
            let all: Vec<_> = theirs.chain(flags.iter().map(String::as_str)).collect();
            command.env(ENCODED, all.join("\x1f"))
        }
        // A JSON list of strings is TOML too.
        None => command
            .arg("--config")
            .arg(format!("target.'cfg(all())'.rustflags={}", serde_json::Value::from(flags))),
    };
}

fn warn_of_path(program: &[u8], workspace: &Path) {
    let path = workspace.as_os_str().as_encoded_bytes();
    // A path as short as `/src` names nobody, and is in the program by chance.
    if workspace.components().count() > 2 && program.windows(path.len()).any(|bytes| bytes == path)
    {
        eprintln!(
            "warning: players can read the path {} in the program\n  \
             help: look for `env!(\"CARGO_MANIFEST_DIR\")` in the game",
            workspace.display()
        );
    }
}
