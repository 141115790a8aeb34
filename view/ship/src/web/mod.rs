//! A game as a web page.

mod packing;

use crate::{
    compile::Build,
    error::{Error, InFile, Result},
    game::Game,
    metadata::{Package, VIEWER},
    notices,
    output::{File, fingerprint},
    toolchain::Toolchain,
};
use std::{fs, path::Path};

const TRIPLE: &str = "wasm32-unknown-unknown";
/// As much as a game has on the desktop. The usual is 1 MiB.
const STACK_BYTES: usize = 8 << 20;
/// They read files and are no part of a step, so they are built as their authors release them.
const DECODERS: [&str; 14] = [
    "adler2",
    "base64",
    "crc32fast",
    "fdeflate",
    "flate2",
    "miniz_oxide",
    "png",
    "qoaudio",
    "quick-xml",
    "serde_json",
    "simd-adler32",
    "toml",
    "toml_datetime",
    "toml_parser",
];
const ICON: &str = "icon.png";
const ICON_PIXELS: u32 = 192;

pub(crate) fn pack(game: &Game, toolchain: &Toolchain) -> Result<Vec<File>> {
    let mut build = Build::new(game, TRIPLE, toolchain)?;
    let shell = build.viewer()?.folder().join("web");
    let page_path = shell.join("index.html");
    let (page, mut script) = (read_shell(&page_path)?, read_shell(&shell.join("shell.js"))?);

    build.command.args(map_reader(&game.package).map(|feature| format!("--features={feature}")));
    build.rustflags.push(format!("-Clink-arg=-zstack-size={STACK_BYTES}"));
    build.require("panic", "'abort'");
    // The linker otherwise pads every call and address to five bytes.
    build
        .rustflags
        .extend(["--strip-debug", "--compress-relocations"].map(|it| format!("-Clink-arg={it}")));
    if game.small_page && !holds_a_map(game.package.folder(), &uses_zstd) {
        build.command.env("RATCHET_SHIP_NO_ZSTD", "1");
    }
    build.prefer("opt-level", if game.small_page { "'z'" } else { "'s'" });
    build.prefer("lto", "'fat'");
    build.prefer("codegen-units", "1");
    build.prefer("incremental", "false");
    for decoder in DECODERS
        .into_iter()
        .filter(|name| build.metadata.package(name).is_some())
        .collect::<Vec<_>>()
    {
        build.require(&format!("package.{decoder}.overflow-checks"), "false");
    }
    let built = build.run()?;
    let is_online = |(package, features): &(Package, Vec<String>)| {
        package.name == VIEWER && features.iter().any(|feature| feature == "online")
    };
    if built.linked.iter().any(is_online) {
        script += &read_shell(&shell.join("online.js"))?;
    }
    let script = without_comments(&script);

    // Both have one name, so a cached half of another build is never asked for.
    let stem = format!("game-{}", fingerprint(&[script.as_bytes(), &built.program]));
    let (script_name, wasm_name) = (format!("{stem}.js"), format!("{stem}.wasm.bin"));
    let wasm = packing::pack(&built.program)?;
    let notices = notices::file(game, &built.linked, toolchain)?;
    let blanks = [
        ("title", escape_markup(&game.title)),
        ("script", script_name.clone()),
        ("wasm", wasm_name.clone()),
        ("wasm_bytes", wasm.len().to_string()),
        ("icon", ICON.into()),
        ("licenses", notices.name.clone()),
    ];
    // The page is last, so that it never names a file that is not yet written.
    Ok(vec![
        File::new(wasm_name, wasm),
        File::new(script_name, script),
        File::new(ICON, game.icon.png(ICON_PIXELS)),
        notices,
        File::new("index.html", fill(&page, &blanks).in_file(&page_path)?),
    ])
}

/// On the desktop every game gets the reader of Tiled's maps, so one may use it without asking.
/// A page pays for it in size, and gets it only if the game has such a map.
fn map_reader(package: &Package) -> Option<String> {
    let sim = package.dependencies.iter().find(|used| used.name == "ratchet-sim")?;
    let name = sim.rename.as_ref().unwrap_or(&sim.name);
    holds_a_map(package.folder(), &|_| true).then(|| format!("{name}/tiled"))
}

fn is_a_map(name: &str, file: &Path) -> bool {
    let is_json_map = || name.ends_with(".json") && holds(file, "\"tiledversion\"");
    name.ends_with(".tmx") || name.ends_with(".tmj") || is_json_map()
}

fn uses_zstd(map: &Path) -> bool {
    holds(map, "zstd")
}

fn holds(file: &Path, word: &str) -> bool {
    fs::read(file).is_ok_and(|bytes| String::from_utf8_lossy(&bytes).contains(word))
}

fn holds_a_map(folder: &Path, is_wanted: &dyn Fn(&Path) -> bool) -> bool {
    fs::read_dir(folder).into_iter().flatten().flatten().any(|entry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            !name.starts_with('.') && name != "target" && holds_a_map(&entry.path(), is_wanted)
        } else {
            is_a_map(&name, &entry.path()) && is_wanted(&entry.path())
        }
    })
}

/// Drops indentation, and the comments that have lines of their own.
fn without_comments(script: &str) -> String {
    let is_code = |line: &&str| !["//", "/*", "*"].iter().any(|start| line.starts_with(start));
    let lines = script.lines().map(str::trim).filter(|line| !line.is_empty()).filter(is_code);
    lines.flat_map(|line| [line, "\n"]).collect()
}

fn read_shell(path: &Path) -> Result<String> {
    fs::read_to_string(path).in_file(path).map_err(|error| {
        error.with_help("this ratchet-view has no browser shell: run `cargo update ratchet-view`")
    })
}

/// Fills each `{{blank}}` in one pass, so that braces in a title stay as they are.
fn fill(page: &str, blanks: &[(&str, String)]) -> Result<String> {
    let mut pieces = page.split("{{");
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    let is_name = |text: &str| text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'_'));
    for piece in pieces {
        let Some((name, rest)) = piece.split_once("}}").filter(|(name, _)| is_name(name)) else {
            filled.extend(["{{", piece]);
            continue;
        };
        let (_, value) = blanks.iter().find(|(blank, _)| *blank == name).ok_or_else(|| {
            Error::new(format!("this ratchet-ship cannot fill in {{{{{name}}}}}"))
                .with_help("use the ratchet-ship of the same version as the game's ratchet-view")
        })?;
        filled.extend([value, rest]);
    }
    Ok(filled)
}

/// Makes text safe in HTML and XML, in an attribute too.
pub(crate) fn escape_markup(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    entities.iter().fold(text.to_owned(), |text, (letter, entity)| text.replace(*letter, entity))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::metadata::Dependency;

    #[test]
    fn a_title_is_never_read_as_markup_or_as_a_blank() {
        let blanks = [("title", escape_markup("<b> & \"{{wasm}}'")), ("wasm", "a.wasm".into())];
        assert_eq!(
            fill("{{title}} {{wasm}} if(a){{b()}}", &blanks).unwrap(),
            "&lt;b&gt; &amp; &quot;{{wasm}}&#39; a.wasm if(a){{b()}}"
        );
    }

    #[test]
    fn only_a_game_with_a_tiled_map_gets_the_reader() {
        let folder = tempfile::tempdir().unwrap();
        let package = Package {
            manifest_path: folder.path().join("Cargo.toml"),
            dependencies: vec![Dependency { name: "ratchet-sim".into(), rename: None }],
            ..Package::default()
        };
        for (name, expected) in
            [("target/a.tmx", None), ("art/maps/A.TMX", Some("ratchet-sim/tiled"))]
        {
            File::new(name, "").write(&folder.path().join(name)).unwrap();
            assert_eq!(map_reader(&package).as_deref(), expected);
        }
    }

    #[test]
    fn zstd_is_found_in_a_map_of_any_form_and_in_nothing_else() {
        let cases = [
            ("a.tmx", r#"<data compression="zstd">"#, true),
            ("a.tmx", r#"<data compression="zlib">"#, false),
            ("a.json", r#"{"compression": "zstd", "tiledversion": "1.11"}"#, true),
            ("a.json", r#"{"compression": "zstd"}"#, false),
        ];
        for (name, text, expected) in cases {
            let folder = tempfile::tempdir().unwrap();
            fs::write(folder.path().join(name), text).unwrap();
            assert_eq!(holds_a_map(folder.path(), &uses_zstd), expected, "{text}");
        }
    }

    #[test]
    fn a_blank_of_a_newer_viewer_is_an_error() {
        assert!(fill("{{music}}", &[]).unwrap_err().to_string().contains("{{music}}"));
    }
}
