//! Font files, as typefaces.

mod bitmap;
mod bmfont;
#[cfg(feature = "ttf")]
mod kerning;
#[cfg(feature = "ttf")]
mod vector;

use super::{asset_error, loader::Loader, path};
use crate::text::{Face, Metrics};
use crate::{Error, Fx, Typeface, tilemap::Digest};

const MOST_PIXELS_AN_EM: i32 = 1024;

/// A font as a game declares it.
#[derive(Clone)]
pub(super) struct FontEntry {
    name: String,
    /// A bitmap font has its own.
    size: Option<Fx>,
    pub fallbacks: Vec<String>,
    /// A pointer, so that a game with no font links no reader.
    pub load: fn(&Self, &mut Loader, &str) -> Result<(), Error>,
}

/// A font file, read.
struct Loaded {
    face: Box<dyn Face>,
    metrics: Metrics,
    /// Of all in it that the step can measure.
    digest: u64,
}

impl FontEntry {
    pub fn new(name: &str, size: Option<Fx>) -> Self {
        Self { name: name.to_owned(), size, fallbacks: Vec::new(), load: Self::load_from }
    }

    fn load_from(&self, loader: &mut Loader, file: &str) -> Result<(), Error> {
        let name = &self.name;
        if loader.library.fonts.iter().any(|font| font.name() == name) {
            return Err(asset_error(format!("two fonts are named {name:?}")));
        }
        if let Some(size) = self.size.filter(|&size| size != size.clamp(1, MOST_PIXELS_AN_EM)) {
            let message = format!("a font's size is from 1 to {MOST_PIXELS_AN_EM}, not {size}");
            return Err(asset_error(message));
        }
        if self.size.is_some() && bmfont::is_one(&loader.read(file)?) {
            return Err(asset_error("this is a bitmap font, which has a size of its own")
                .with_help("declare it with `AssetList::bitmap_font`"));
        }
        let Loaded { face, metrics, digest: first } = loader.load_face(file, self.size)?;
        let (mut faces, mut digest) = (vec![face], Digest::default());
        digest.number(first as i64);
        for fallback in &self.fallbacks {
            let fallback = path::normalize(fallback);
            let loaded = loader.load_face(&fallback, Some(metrics.size));
            let loaded = loaded.map_err(|error| error.in_file(&fallback))?;
            digest.number(loaded.digest as i64);
            faces.push(loaded.face);
        }
        loader.library.fingerprints.insert(format!("font {name}"), digest.finish());
        loader.library.fonts.push(Typeface::new(name, metrics, faces));
        Ok(())
    }
}

impl Loader<'_> {
    fn load_face(&mut self, file: &str, size: Option<Fx>) -> Result<Loaded, Error> {
        let bytes = self.read(file)?;
        let is_vector = matches!(
            bytes.first_chunk(),
            Some([0, 1, 0, 0] | b"OTTO" | b"true" | b"ttcf" | b"wOFF" | b"wOF2")
        );
        match size {
            _ if bmfont::is_one(&bytes) => self.load_bitmap_font(file, bmfont::read(&bytes)?),
            _ if !is_vector => Err(asset_error("this is not a TrueType, OpenType or BMFont file")),
            _ if bytes.starts_with(b"wOF") => {
                Err(asset_error("WOFF is not supported").with_help("use the font's .ttf or .otf"))
            }
            None => Err(asset_error("this is a TrueType or OpenType font, which needs a size")
                .with_help("declare it with `AssetList::font`")),
            #[cfg(feature = "ttf")]
            Some(size) => {
                self.vector_faces += 1;
                vector::load(bytes.into_owned(), size, self.vector_faces)
            }
            #[cfg(not(feature = "ttf"))]
            Some(_) => Err(asset_error("this build cannot read TrueType and OpenType fonts")
                .with_help("add \"ttf\" to the features of ratchet-sim in Cargo.toml")),
        }
    }
}
