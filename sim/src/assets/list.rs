//! The assets that a game declares.

use super::{AssetFiles, AssetSource, Assets, fonts::FontEntry, loader::Loader, tuning::Tuning};
use crate::{Error, Fx};
use serde::de::DeserializeOwned;
use std::{fmt, sync::Arc};

/// The files that a game needs, and where they are.
///
/// Paths are from the top of the source. Nothing is read until [`load`](Self::load), which a
/// [`Simulation`](crate::Simulation) calls as it starts.
///
/// ```
/// # use ratchet_sim::{AssetFiles, AssetList, Fx, fx};
/// #[derive(serde::Deserialize)]
/// struct Ship {
///     speed: Fx,
/// }
///
/// let files = AssetFiles::new().file("ship.toml", "speed = 0.1");
/// let assets = AssetList::new(files).tuning::<Ship>("ship.toml").load(None)?;
/// assert_eq!(assets.tuning::<Ship>()?.speed, fx!(0.1));
/// # Ok::<(), ratchet_sim::Error>(())
/// ```
#[derive(Clone)]
pub struct AssetList {
    source: Arc<dyn AssetSource>,
    entries: Vec<(Entry, String)>,
}

#[derive(Clone)]
enum Entry {
    Sprites,
    Sprite(String),
    Map(String),
    Tuning(Tuning),
    Sound(String),
    Music(String),
    Font(FontEntry),
    Shader(String),
}

impl AssetList {
    /// An empty list of files in this source, which is usually
    /// [`embed_assets!`](crate::embed_assets).
    pub fn new(source: impl AssetSource + 'static) -> Self {
        Self { source: Arc::new(source), entries: Vec::new() }
    }

    /// The sprites of a manifest, of a JSON sheet from Aseprite or TexturePacker, or of an
    /// `.aseprite` file, which needs the `aseprite` feature.
    #[must_use]
    pub fn sprites(self, path: &str) -> Self {
        self.with(Entry::Sprites, path)
    }

    /// One sprite: a PNG, an Aseprite file or sheet, or the animation of that name in a
    /// TexturePacker sheet.
    #[must_use]
    pub fn sprite(self, name: &str, path: &str) -> Self {
        self.with(Entry::Sprite(name.into()), path)
    }

    /// A map from Tiled, as XML or JSON, or a project from LDtk, with all that it names.
    ///
    /// It needs the feature `tiled` or `ldtk`. Each level of a project is the map `NAME/LEVEL`, and
    /// the first is `NAME` too.
    #[must_use]
    pub fn map(self, name: &str, path: &str) -> Self {
        self.with(Entry::Map(name.into()), path)
    }

    /// A TOML file, read into the game's own type. A key that the type lacks is an error.
    #[must_use]
    pub fn tuning<T: DeserializeOwned + Send + Sync + 'static>(self, path: &str) -> Self {
        self.with(Entry::Tuning(Tuning::of::<T>()), path)
    }

    /// A sound effect: WAV, Ogg Vorbis, MP3 or QOA.
    #[must_use]
    pub fn sound(self, name: &str, path: &str) -> Self {
        self.with(Entry::Sound(name.into()), path)
    }

    /// A piece of music, in the same formats as a sound.
    #[must_use]
    pub fn music(self, name: &str, path: &str) -> Self {
        self.with(Entry::Music(name.into()), path)
    }

    /// A TrueType or OpenType font, with an em of `size` pixels. It needs the `ttf` feature.
    #[must_use]
    pub fn font(self, name: &str, path: &str, size: impl Into<Fx>) -> Self {
        self.with(Entry::Font(FontEntry::new(name, Some(size.into()))), path)
    }

    /// A BMFont file, as text, XML or binary, with the PNGs that it names.
    #[must_use]
    pub fn bitmap_font(self, name: &str, path: &str) -> Self {
        self.with(Entry::Font(FontEntry::new(name, None)), path)
    }

    /// A font file of either kind, for the characters that the font just declared lacks. It is
    /// taken at that font's size. After the last fallback comes [`Font::Normal`](crate::Font).
    ///
    /// # Panics
    /// If the last thing declared is not a font.
    #[must_use]
    #[track_caller]
    pub fn fallback_font(mut self, path: &str) -> Self {
        let Some((Entry::Font(font), _)) = self.entries.last_mut() else {
            panic!("the fallback {path:?} must come just after `font` or `bitmap_font`");
        };
        font.fallbacks.push(path.to_owned());
        self
    }

    /// GLSL with a function `vec4 effect(vec2 uv)`, for [`Draw::shader`](crate::Draw::shader).
    #[must_use]
    pub fn shader(self, name: &str, path: &str) -> Self {
        self.with(Entry::Shader(name.into()), path)
    }

    /// For the viewer, which compares it with the files on disk. It is not part of the API.
    #[doc(hidden)]
    pub fn source(&self) -> &dyn AssetSource {
        &*self.source
    }

    fn with(mut self, entry: Entry, path: &str) -> Self {
        self.entries.push((entry, path.into()));
        self
    }

    /// Reads and checks every file, from `source` if one is given in place of the list's own.
    ///
    /// # Errors
    /// If a file is missing, damaged or too large, or two assets share a name.
    pub fn load(&self, source: Option<&dyn AssetSource>) -> Result<Assets, Error> {
        let mut loader = Loader::new(source.unwrap_or(&*self.source));
        for (entry, path) in &self.entries {
            let path = &super::path::normalize(path);
            loader.declared_file.clone_from(path);
            match entry {
                Entry::Sprites => loader.load_sprites(path),
                Entry::Sprite(name) => loader.load_sprite(name, path),
                Entry::Map(name) => loader.load_map(name, path),
                Entry::Tuning(tuning) => loader.load_tuning(tuning, path),
                Entry::Sound(name) => loader.load_sound(name, path, false),
                Entry::Music(name) => loader.load_sound(name, path, true),
                Entry::Font(font) => (font.load)(font, &mut loader, path),
                Entry::Shader(name) => loader.load_shader(name, path),
            }
            .map_err(|error| error.in_file(path))?;
        }
        Ok(Assets(Arc::new(loader.library)))
    }
}

/// No files.
impl Default for AssetList {
    fn default() -> Self {
        Self::new(AssetFiles::new())
    }
}

impl fmt::Debug for AssetList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.entries.iter().map(|(_, path)| path)).finish()
    }
}
