//! Reading files from a source, and gathering what they hold.

use super::{
    AssetSource, Image, Sound, Sprite, SpriteFrame, SpriteId, asset_error, library::Library,
    limit_error, lookalike, slices, text,
};
use crate::order;
use crate::{Color, Error, tilemap::Digest};
use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
};

const MOST_FILE_BYTES: usize = 64 << 20;
/// Of frames in a sprite, of its clips, and of steps in a clip.
const MOST_FRAMES: usize = u16::MAX as usize;
const MOST_WARNINGS: usize = 100;

pub(super) struct Loader<'a> {
    source: &'a dyn AssetSource,
    pub library: Library,
    /// The file that the game declared, which a warning names if it names no other.
    pub declared_file: String,
    images_by_path: BTreeMap<(String, Option<u32>), usize>,
    /// The TexturePacker sheets whose frames are sprites already.
    pub unpacked_sheets: BTreeSet<String>,
    #[cfg(feature = "ttf")]
    pub vector_faces: u32,
}

impl<'a> Loader<'a> {
    pub fn new(source: &'a dyn AssetSource) -> Self {
        let (library, declared_file, images_by_path, unpacked_sheets) = Default::default();
        Self {
            source,
            library,
            declared_file,
            images_by_path,
            unpacked_sheets,
            #[cfg(feature = "ttf")]
            vector_faces: 0,
        }
    }

    pub fn warn(&mut self, warning: Error) {
        let (warning, warnings) =
            (warning.in_file(&self.declared_file), &mut self.library.warnings);
        if warnings.len() < MOST_WARNINGS && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    pub fn read(&self, path: &str) -> Result<Cow<'a, [u8]>, Error> {
        let explain = |error: Error| lookalike::explain(self.source, path, error.in_file(path));
        let bytes = self.source.read(path).map_err(explain)?;
        if bytes.len() > MOST_FILE_BYTES {
            let message = format!("the file has {} bytes, and the limit is 64 MB", bytes.len());
            return Err(limit_error(message).in_file(path));
        }
        Ok(bytes)
    }

    #[cfg(feature = "tiled")]
    pub fn list(&self, folder: &str) -> Vec<String> {
        self.source.list(folder)
    }

    pub fn read_text(&self, path: &str) -> Result<String, Error> {
        text::decode(&self.read(path)?).map_err(|error| error.in_file(path))
    }

    pub fn has(&self, path: &str) -> bool {
        self.images_by_path.contains_key(&(path.to_owned(), None)) || self.source.read(path).is_ok()
    }

    /// The first of `paths` that can be read. The error is that of one with a lookalike, or else of
    /// the first, the likeliest.
    pub fn find<'p>(&self, paths: &'p [String]) -> Result<&'p str, Error> {
        if let Some(path) = paths.iter().find(|path| self.has(path)) {
            return Ok(path);
        }
        let near = paths.iter().find(|path| lookalike::find(self.source, path).is_some());
        let likeliest = near.unwrap_or(&paths[0]);
        self.read(likeliest).map(|_| likeliest.as_str())
    }

    /// The image's index. A file is read once, however many sprites use it.
    pub fn image(&mut self, path: &str, transparent: Option<Color>) -> Result<usize, Error> {
        let key = (path.to_owned(), transparent.map(Color::to_bits));
        if let Some(&index) = self.images_by_path.get(&key) {
            return Ok(index);
        }
        self.library.images.push(Image::new(path, self.read(path)?.into_owned(), transparent)?);
        self.images_by_path.insert(key, self.library.images.len() - 1);
        Ok(self.library.images.len() - 1)
    }

    pub fn whole_frame(&self, image: usize) -> SpriteFrame {
        let (width, height) = self.library.images[image].size();
        SpriteFrame { image, width, height, ..SpriteFrame::default() }
    }

    pub fn add_sprite(&mut self, sprite: Sprite) -> Result<(), Error> {
        let name = &sprite.name;
        check_count(sprite.frames.len(), "frames").map_err(|error| error.within(name))?;
        for (number, frame) in sprite.frames.iter().enumerate() {
            let image = &self.library.images[frame.image];
            let SpriteFrame { x, y, width, height, rotated, .. } = *frame;
            let (across, down) = if rotated { (height, width) } else { (width, height) };
            if x.saturating_add(across) > image.width() || y.saturating_add(down) > image.height() {
                return Err(asset_error(format!(
                    "frame {number} of {name:?}, {across}x{down} at ({x}, {y}), is not within {image:?}"
                )));
            }
        }
        let id = SpriteId(self.library.sprites.len() as u32);
        if self.library.sprites_by_hash.insert(sprite.name_hash, id).is_some() {
            return Err(asset_error(format!("two sprites are named {name:?}")));
        }
        self.library.fingerprints.insert(format!("sprite {name}"), fingerprint(&sprite));
        // Apart from the sprite's, which recordings made before slices were read must still match.
        if !sprite.slices.is_empty() {
            let digest = slices::fingerprint(&sprite.slices);
            self.library.fingerprints.insert(format!("slices {name}"), digest);
        }
        self.library.sprites.push(sprite);
        Ok(())
    }

    pub fn load_sound(&mut self, name: &str, path: &str, is_music: bool) -> Result<(), Error> {
        if self.library.sounds.iter().any(|sound| sound.name() == name) {
            return Err(asset_error(format!("two sounds are named {name:?}")));
        }
        self.library.sounds.push(Sound::new(name, path, self.read(path)?.into_owned(), is_music)?);
        Ok(())
    }
}

pub(super) fn check_count(count: usize, plural: &str) -> Result<(), Error> {
    match count {
        0 => Err(asset_error(format!("it has no {plural}"))),
        1..=MOST_FRAMES => Ok(()),
        _ => Err(limit_error(format!("it has {count} {plural}, and the limit is {MOST_FRAMES}"))),
    }
}

/// Only what the step can see, so that repainting, trimming and repacking change nothing.
fn fingerprint(sprite: &Sprite) -> u64 {
    let mut digest = Digest::default();
    digest.vector(sprite.size).count(sprite.frames.len());
    for frame in &sprite.frames {
        digest.number(frame.duration_ms);
    }
    let mut clips: Vec<_> = sprite.clips.iter().collect();
    order::sort_by(&mut clips, |a, b| a.name.cmp(&b.name));
    for clip in clips {
        digest.text(&clip.name).optional(clip.repeat).count(clip.steps.len());
        for step in &clip.steps {
            digest.number(step.frame).number(step.duration_ms);
        }
    }
    digest.finish()
}

/// Tells apart things that an editor let share a name: `fall`, `fall#2`, `fall#3`.
#[derive(Default)]
pub(super) struct DistinctNames(BTreeMap<String, u32>);

impl DistinctNames {
    pub fn claim(&mut self, name: &str) -> String {
        let mut distinct = name.to_owned();
        while self.0.contains_key(&distinct) {
            let uses = self.0.entry(name.to_owned()).or_default();
            *uses += 1;
            distinct = format!("{name}#{uses}");
        }
        self.0.insert(distinct.clone(), 1);
        distinct
    }
}
