//! A macOS application: a folder that Finder shows as one file, and opens with no Terminal.

use super::version_numbers;
use crate::{
    error::{InFile, Result},
    game::{Game, file_name},
    icon::Icon,
    output::File,
    toolchain::output_of,
    web::escape_markup,
};
use std::{fs, path::Path, process::Command};

/// The kinds of picture in an `.icns` file, with their sides.
const ICON_KINDS: [(&[u8; 4], u32); 5] =
    [(b"ic11", 32), (b"ic12", 64), (b"ic07", 128), (b"ic08", 256), (b"ic09", 512)];

pub(super) fn bundle(game: &Game, program: Vec<u8>, scratch: &Path) -> Result<Vec<File>> {
    let application = format!("{}.app", file_name(&game.title));
    let files = vec![
        File::executable(format!("{application}/Contents/MacOS/{}", game.name), program),
        File::new(format!("{application}/Contents/Resources/icon.icns"), icns(&game.icon)),
        File::new(format!("{application}/Contents/Info.plist"), property_list(game)),
    ];
    if !cfg!(target_os = "macos") {
        eprintln!("warning: {application} is not signed: on a Mac, run `codesign --sign -` on it");
        return Ok(files);
    }
    sign(files, &application, &scratch.join("signing"))
}

/// Signs with no identity. Without that, macOS calls a downloaded application damaged, and offers
/// no way to open it.
fn sign(mut files: Vec<File>, application: &str, folder: &Path) -> Result<Vec<File>> {
    if folder.exists() {
        fs::remove_dir_all(folder).in_file(folder)?;
    }
    files.iter().try_for_each(|file| file.write(&folder.join(&file.name)))?;
    output_of(
        Command::new("codesign").args(["--force", "--sign", "-"]).arg(folder.join(application)),
    )?;
    files.push(File::new(format!("{application}/Contents/_CodeSignature/CodeResources"), []));
    for file in &mut files {
        let path = folder.join(&file.name);
        file.bytes = fs::read(&path).in_file(&path)?;
    }
    Ok(files)
}

fn property_list(game: &Game) -> String {
    let version = version_numbers(game).map(|number| number.to_string()).join(".");
    let name = game.name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
    let entries = [
        ("CFBundleName", game.title.as_str()),
        ("CFBundleIdentifier", &format!("games.ratchet.{name}")),
        ("CFBundleExecutable", &game.name),
        ("CFBundleIconFile", "icon.icns"),
        ("CFBundlePackageType", "APPL"),
        ("CFBundleShortVersionString", &version),
        ("CFBundleVersion", &version),
        ("LSApplicationCategoryType", "public.app-category.games"),
    ]
    .map(|(key, text)| format!("  <key>{key}</key><string>{}</string>\n", escape_markup(text)));
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\">\n<dict>\n\
         {}  <key>NSHighResolutionCapable</key><true/>\n</dict>\n</plist>\n",
        entries.concat()
    )
}

/// The file, like each picture in it, is a kind, a length that counts these 8 bytes, and data.
fn icns(icon: &Icon) -> Vec<u8> {
    let chunk = |kind: &[u8; 4], data: Vec<u8>| {
        [kind.as_slice(), &(data.len() as u32 + 8).to_be_bytes(), &data].concat()
    };
    chunk(b"icns", ICON_KINDS.map(|(kind, side)| chunk(kind, icon.png(side))).concat())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::metadata::Package;

    #[test]
    fn an_application_is_named_after_its_title_and_names_its_executable() {
        let game = Game {
            name: "cat_mouse".into(),
            title: "Cat & Mouse: 2/3".into(),
            icon: Icon::ratchet(),
            chosen: None,
            small_page: false,
            credits: Vec::new(),
            binary: "play".into(),
            features: Vec::new(),
            package: Package { version: "1.2.3-beta.4".into(), ..Package::default() },
            workspace: ".".into(),
        };
        let list = property_list(&game);
        for entry in [
            "<key>CFBundleName</key><string>Cat &amp; Mouse: 2/3</string>",
            "<key>CFBundleExecutable</key><string>cat_mouse</string>",
            "<key>CFBundleIdentifier</key><string>games.ratchet.cat-mouse</string>",
            "<key>CFBundleVersion</key><string>1.2.3</string>",
        ] {
            assert!(list.contains(entry), "{entry} is not in {list}");
        }
        // A Mac would refuse to sign these bytes.
        if !cfg!(target_os = "macos") {
            let files = bundle(&game, b"code".to_vec(), Path::new("unused")).unwrap();
            assert_eq!(files[0].name, "Cat & Mouse 23.app/Contents/MacOS/cat_mouse");
            assert!(files[0].is_executable);
        }
    }
}
