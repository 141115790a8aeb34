//! Runs the real `cargo ship` and the real Cargo on a stand-in game, which builds in a second.

use std::{
    env::consts::EXE_SUFFIX,
    fs,
    path::{Path, PathBuf},
    process::Command,
};
use tempfile::TempDir;

/// A copy of `tests/stand-in`. Its manifests end in `.in` there, or Cargo would find a second
/// `ratchet-view` in this repository.
struct Project(TempDir);

impl Project {
    fn new(settings: &str) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stand-in"), project.0.path());
        project.configure(settings);
        project
    }

    fn configure(&self, settings: &str) {
        let manifest = include_str!("stand-in/game/Cargo.toml.in");
        fs::write(self.path("Cargo.toml"), format!("{manifest}\n{settings}")).unwrap();
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("game").join(name)
    }

    /// What it printed if it shipped, and its error if not.
    fn ship(&self, arguments: &str) -> Result<String, String> {
        let output = Command::new(env!("CARGO_BIN_EXE_ratchet-ship"))
            .args(arguments.split(' '))
            .current_dir(self.path("src"))
            .env("CARGO_TARGET_DIR", self.path("target"))
            .env("CARGO_PROFILE_SHIP_LTO", "off")
            .output()
            .unwrap();
        match output.status.code() {
            Some(0) => Ok(String::from_utf8(output.stdout).unwrap()),
            Some(2) => Err(String::from_utf8(output.stderr).unwrap()),
            _ => panic!("{output:?}"),
        }
    }
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let to = to.join(entry.file_name().to_str().unwrap().trim_end_matches(".in"));
        match entry.path() {
            path if path.is_dir() => copy(&path, &to),
            path => drop(fs::copy(path, to).unwrap()),
        }
    }
}

fn printed_by(program: PathBuf) -> String {
    String::from_utf8(Command::new(program).output().unwrap().stdout).unwrap()
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "there the executable is inside an application")]
fn a_game_ships_with_no_settings_and_then_with_its_own() {
    let project = Project::new("");
    // Overflow checks stay on, whatever the game's release profile says.
    let build = "overflow is caught, release, ratchet-view/src/lib.rs\n"
        .replace('/', std::path::MAIN_SEPARATOR_STR);
    assert!(project.ship("desktop --out ../out").unwrap().contains("gzipped"));
    let first = project.path(&format!("out/space-rocks{EXE_SUFFIX}"));
    assert_eq!(printed_by(first.clone()), format!("Space Rocks, None, 64 px, {build}"));

    let notices = fs::read_to_string(project.path("out/LICENSES.txt")).unwrap();
    assert!(notices.contains("The terms of the stand-in viewer."));
    assert!(notices.contains("The Rust standard library"));
    assert!(!notices.contains("build-tool"));

    fs::write(project.path("art.txt"), "Art by the author.").unwrap();
    project.configure(
        "[package.metadata.ratchet]\ngame = 'moon'\ncredits = ['art.txt']\n\
         games = { moon.title = 'To \"the\" Moon', mars = {} }",
    );
    project.ship("desktop --out ../out").unwrap();
    let second = printed_by(project.path(&format!("out/moon{EXE_SUFFIX}")));
    assert_eq!(second, format!("To \"the\" Moon, Some(\"moon\"), 64 px, {build}"));
    assert!(!first.exists());
    assert!(
        fs::read_to_string(project.path("out/LICENSES.txt"))
            .unwrap()
            .contains("Art by the author.")
    );

    let zip = fs::read(project.path("out.zip")).unwrap();
    let archive = rawzip::ZipArchive::from_slice(&zip).unwrap();
    let modes: Vec<_> =
        archive.entries().map(|entry| entry.unwrap().mode().permissions()).collect();
    assert_eq!((modes[0], modes[modes.len() - 1]), (0o755, 0o644));
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "there the executable is inside an application")]
fn every_released_setting_is_taken() {
    let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/released/0.2.0");
    let project = Project::new(&fs::read_to_string(released.join("ship.toml")).unwrap());
    fs::copy(released.join("game/assets/tiles.png"), project.path("icon.png")).unwrap();
    fs::write(project.path("art.txt"), "Art by the author.").unwrap();
    project.ship("desktop --out ../out").unwrap();

    let printed = printed_by(project.path(&format!("out/moon{EXE_SUFFIX}")));
    assert!(printed.starts_with("Moon Miner, Some(\"moon\"), "), "{printed}");
    let notices = fs::read_to_string(project.path("out/LICENSES.txt")).unwrap();
    assert!(notices.contains("Art by the author."));
}

#[test]
fn a_mistake_is_named_before_anything_is_built() {
    let project = Project::new("");
    for (settings, arguments, expected) in [
        ("titel = 'A'", "desktop", "Cargo.toml: package.metadata.ratchet.titel: there is no such"),
        ("title = 3", "desktop", "ratchet.title: invalid type: integer `3`, expected a string"),
        ("title = ' '", "desktop", "ratchet.title: a title is one line"),
        ("icon = 'none.png'", "desktop", "none.png: the icon cannot be read"),
        ("icon = 'Cargo.toml'", "desktop", "Cargo.toml: the icon is not a whole PNG file"),
        ("credits = ['none.txt']", "desktop", "none.txt: "),
        ("bin = 'paly'", "desktop", "no binary called \"paly\"\n  help: under [package.metadata"),
        ("bin = 'replay'", "desktop", "\"replay\" is built without ratchet-view"),
        ("games = { a = {}, b = {} }", "desktop", "several games\n  help: name one of: a, b"),
        ("games.a.bin = 'play'", "desktop a", "ratchet.games.a.bin: there is no such setting"),
        ("", "desktop moon", "there is no [package.metadata.ratchet.games.moon]"),
        ("", "desktop -p other", "no package called \"other\""),
        ("", "desktop --out lib.rs/out", "lib.rs: this is a file"),
        ("", "desktop --out ..", "the folder, which has no name"),
        ("", "desktop --target wasm32-unknown-unknown", "is not a desktop target"),
        ("", "desktop --target z80-pc-windows-gnu", "Rust has no target called"),
        ("", "desktop --target m68k-unknown-linux-gnu", "rustup target add m68k-unknown-linux-gnu"),
    ] {
        project.configure(&format!("[package.metadata.ratchet]\n{settings}"));
        let error = project.ship(arguments).unwrap_err();
        assert!(error.contains(expected), "{settings}, {arguments}: {error}");
        assert!(!error.contains("Compiling") && !project.path("dist").exists(), "{error}");
    }
}
