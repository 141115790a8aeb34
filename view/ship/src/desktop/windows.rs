//! Gives a Windows executable its icon and title, and takes away its console.
//!
//! The linked file is edited, so this needs no resource compiler and no line in the game.

use super::version_numbers;
use crate::{
    compile::Build,
    error::{Error, Result},
    game::Game,
    icon::Icon,
    output::File,
};
use editpe::{
    Image, VersionInfo, VersionStringTable,
    constants::*,
    types::{FixedFileInfo, VersionU16, VersionU32},
};
use std::env;

const ICON_PIXELS: [u32; 6] = [256, 64, 48, 32, 24, 16];

/// Otherwise players would need Microsoft's redistributable. CMake has its own setting for it.
pub(super) fn link_c_runtime_statically(build: &mut Build) -> Result<()> {
    const VARIABLE: &str = "CMAKE_TOOLCHAIN_FILE";
    if env::var_os(VARIABLE).is_none() {
        let setting = b"set(CMAKE_MSVC_RUNTIME_LIBRARY MultiThreaded)\n";
        let path = build.scratch_file("static-runtime.cmake", setting)?;
        build.command.env(VARIABLE, path.to_string_lossy().replace('\\', "/"));
        build.rustflags.push("-Ctarget-feature=+crt-static".into());
    }
    Ok(())
}

pub(super) fn executable(game: &Game, program: &[u8]) -> Result<File> {
    let name = format!("{}.exe", game.name);
    let bytes = edit(game, program)
        .map_err(|cause| Error::new(format!("{name} could not be given its icon: {cause}")))?;
    Ok(File::executable(name, bytes))
}

fn edit(game: &Game, program: &[u8]) -> std::result::Result<Vec<u8>, Box<dyn std::error::Error>> {
    let mut image = Image::parse(program)?;
    let mut resources = image.resource_directory().cloned().unwrap_or_default();
    resources.set_main_icon(ico(&game.icon))?;
    resources.set_version_info(&version_info(game))?;
    image.set_resource_directory(resources)?;
    image.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);
    Ok(image.data().to_vec())
}

/// Task Manager and the taskbar call a program by its description.
fn version_info(game: &Game) -> VersionInfo {
    let [major, minor, patch] = version_numbers(game).map(u32::from);
    let version = VersionU32 { major: major << 16 | minor, minor: patch << 16 };
    let strings = [
        (VS_FILE_DESCRIPTION, &game.title),
        (VS_PRODUCT_NAME, &game.title),
        (VS_PRODUCT_VERSION, &game.package.version),
    ];
    VersionInfo {
        info: FixedFileInfo { file_version: version, product_version: version, ..<_>::default() },
        strings: vec![VersionStringTable {
            key: format!("{LANGUAGE_ID_EN_US:04X}{CODE_PAGE_ID_EN_US:04X}"),
            strings: strings.into_iter().map(|(key, text)| (key.into(), text.clone())).collect(),
        }],
        vars: vec![VersionU16 { major: LANGUAGE_ID_EN_US, minor: CODE_PAGE_ID_EN_US }],
    }
}

/// An `.ico` file: a header, an entry for each size, and then their PNG files.
fn ico(icon: &Icon) -> Vec<u8> {
    let pictures = ICON_PIXELS.map(|side| icon.png(side));
    let mut bytes = [0, 1, pictures.len() as u16].map(u16::to_le_bytes).concat();
    let mut offset = 6 + 16 * pictures.len();
    for (side, picture) in ICON_PIXELS.into_iter().zip(&pictures) {
        // A side of 256 is written as 0. Then come: no palette, one plane, 32 bits a pixel.
        bytes.extend([side as u8, side as u8, 0, 0, 1, 0, 32, 0]);
        bytes.extend([picture.len() as u32, offset as u32].map(u32::to_le_bytes).concat());
        offset += picture.len();
    }
    [bytes, pictures.concat()].concat()
}
