//! The notices of raylib's C source, and of the libraries that it bundles.

use super::{Notice, read};
use crate::error::Result;
use std::path::Path;

/// The files of `src/external`, each with the feature of `raylib-sys` that compiles it, if any does.
const BUNDLED: [(&str, Option<&str>); 28] = [
    ("cgltf.h", Some("FILEFORMAT_GLTF")),
    ("dirent.h", None),
    ("dr_flac.h", Some("FILEFORMAT_FLAC")),
    ("dr_mp3.h", Some("FILEFORMAT_MP3")),
    ("dr_wav.h", Some("FILEFORMAT_WAV")),
    ("glad.h", None),
    ("jar_mod.h", Some("FILEFORMAT_MOD")),
    ("jar_xm.h", Some("FILEFORMAT_XM")),
    ("m3d.h", Some("FILEFORMAT_M3D")),
    ("miniaudio.h", Some("MODULE_RAUDIO")),
    ("par_shapes.h", Some("MESH_GENERATION")),
    ("qoa.h", Some("FILEFORMAT_QOA")),
    ("qoaplay.c", Some("FILEFORMAT_QOA")),
    ("qoi.h", Some("FILEFORMAT_QOI")),
    ("rltexgpu.h", Some("MODULE_RTEXTURES")),
    ("rprand.h", Some("RPRAND_GENERATOR")),
    ("sdefl.h", Some("COMPRESSION_API")),
    ("sinfl.h", Some("COMPRESSION_API")),
    ("stb_image.h", Some("MODULE_RTEXTURES")),
    ("stb_image_resize2.h", Some("MODULE_RTEXTURES")),
    ("stb_image_write.h", Some("IMAGE_EXPORT")),
    ("stb_perlin.h", Some("IMAGE_GENERATION")),
    ("stb_rect_pack.h", Some("MODULE_RTEXT")),
    ("stb_truetype.h", Some("FILEFORMAT_TTF")),
    ("stb_vorbis.c", Some("FILEFORMAT_OGG")),
    ("tinyobj_loader_c.h", Some("FILEFORMAT_OBJ")),
    ("vox_loader.h", Some("FILEFORMAT_VOX")),
    ("win32_clipboard.h", Some("CLIPBOARD_IMAGE")),
];

pub(super) fn notices(raylib: &Path, features: &[String]) -> Result<Vec<Notice>> {
    let external = raylib.join("src/external");
    let mut notices = vec![
        Notice { name: "raylib".into(), texts: vec![read(&raylib.join("LICENSE"))?] },
        Notice { name: "GLFW".into(), texts: vec![read(&external.join("glfw/LICENSE.md"))?] },
    ];
    for (file, feature) in BUNDLED {
        if feature.is_none_or(|feature| features.contains(&format!("SUPPORT_{feature}"))) {
            let texts = vec![terms(&read(&external.join(file))?)];
            notices.push(Notice { name: format!("{file}, in raylib"), texts });
        }
    }
    Ok(notices)
}

/// From a C file's last copyright line to the end of that comment, or to the name of its licence.
fn terms(source: &str) -> String {
    let Some(start) = source.rfind("Copyright") else {
        return "It claims no copyright.".into();
    };
    let mut terms = String::new();
    for line in source[start..].split("*/").next().unwrap_or_default().lines() {
        if line.starts_with('#') {
            break;
        }
        terms.extend([line.trim_start_matches(['*', '/', ' ', '\t']), "\n"]);
        if line.contains("SPDX-License-Identifier") {
            break;
        }
    }
    terms
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_terms_are_cut_out_of_the_source() {
        let boxed = "/***\n*  A library\n*  Copyright 2020 A\n*\n*  Use it.\n***/\nint code;";
        assert_eq!(terms(boxed).trim_end(), "Copyright 2020 A\n\nUse it.");
        let named = "/*\nCopyright B\nSPDX-License-Identifier: MIT\nThe format is\n*/";
        assert_eq!(terms(named), "Copyright B\nSPDX-License-Identifier: MIT\n");
        assert_eq!(terms("// Copyright C\n// Use it.\n#endif\n"), "Copyright C\nUse it.\n");
    }
}
