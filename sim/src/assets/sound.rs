//! Sounds and music.

use super::asset_error;
use crate::Error;
use std::fmt;

/// A sound or a piece of music, still encoded. The step never looks inside it.
#[derive(Clone, PartialEq, Eq)]
pub struct Sound {
    name: String,
    path: String,
    bytes: Vec<u8>,
    extension: &'static str,
    is_music: bool,
}

impl Sound {
    pub(super) fn new(
        name: &str,
        path: &str,
        bytes: Vec<u8>,
        is_music: bool,
    ) -> Result<Self, Error> {
        Ok(Self {
            name: name.to_owned(),
            path: path.to_owned(),
            extension: format_of(&bytes)?,
            bytes,
            is_music,
        })
    }

    /// The name that game code uses.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where the file is, from the assets folder.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The format, going by the file's content: `wav`, `ogg`, `mp3` or `qoa`.
    pub fn extension(&self) -> &str {
        self.extension
    }

    /// Whether it was declared as music, which is streamed and loops.
    pub fn is_music(&self) -> bool {
        self.is_music
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({} bytes of {})", self.name, self.bytes.len(), self.extension)
    }
}

fn format_of(bytes: &[u8]) -> Result<&'static str, Error> {
    match bytes {
        [b'R', b'I', b'F', b'F', a, b, c, d, b'W', b'A', b'V', b'E', ..] => {
            // A writer that streams cannot know the length, and puts in a huge one.
            let stated = u32::from_le_bytes([*a, *b, *c, *d]) as usize;
            if stated > bytes.len() && stated < 0x7fff_0000 {
                return Err(asset_error("the WAV file is cut short"));
            }
            Ok("wav")
        }
        [b'O', b'g', b'g', b'S', ..] if bytes.get(28..36) == Some(b"OpusHead") => {
            Err(asset_error("Ogg Opus is not supported").with_help("export it as Ogg Vorbis"))
        }
        [b'O', b'g', b'g', b'S', ..] => Ok("ogg"),
        [b'I', b'D', b'3', ..] | [0xff, 0xe0..=0xff, ..] => Ok("mp3"),
        [b'q', b'o', b'a', b'f', ..] => Ok("qoa"),
        _ => Err(asset_error("this is not a WAV, Ogg Vorbis, MP3 or QOA file")),
    }
}
