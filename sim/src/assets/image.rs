//! PNG files: checked and measured here, and decoded by whatever draws them.

use super::{aseprite, asset_error};
use crate::{Color, Error, ErrorKind};
use std::fmt;

pub(super) const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// The largest texture that common graphics cards take.
pub(super) const MOST_PIXELS_A_SIDE: u32 = 16_384;

/// A PNG that sprites are cut from: a file, or a frame that was painted from an Aseprite file.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    path: String,
    bytes: Vec<u8>,
    width: u32,
    height: u32,
    transparent_color: Option<Color>,
}

impl Image {
    pub(super) fn new(
        path: &str,
        bytes: Vec<u8>,
        transparent_color: Option<Color>,
    ) -> Result<Self, Error> {
        let in_file = |error: Error| error.in_file(path);
        let bytes = if is_aseprite(&bytes) {
            aseprite::first_frame(&bytes).map_err(in_file)?
        } else {
            bytes
        };
        let (width, height) = measure(&bytes).map_err(in_file)?;
        Ok(Self { path: path.to_owned(), bytes, width, height, transparent_color })
    }

    /// Its path from the top of the assets folder. The frames of an Aseprite file share theirs.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The PNG file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    pub(super) fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    /// Whether its format has no room for transparency.
    pub(super) fn is_opaque(&self) -> bool {
        const HAS_ALPHA: u8 = 4;
        let color_type = self.bytes.get(25).copied().unwrap_or(HAS_ALPHA);
        color_type & HAS_ALPHA == 0 && !self.bytes.windows(4).any(|kind| kind == b"tRNS")
    }

    /// The colour that a tileset asks to have left out.
    pub fn transparent_color(&self) -> Option<Color> {
        self.transparent_color
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({}x{})", self.path, self.width, self.height)
    }
}

/// Checks every chunk, so that a headless test finds the damage that a window would.
fn measure(bytes: &[u8]) -> Result<(u32, u32), Error> {
    let mut rest = bytes.strip_prefix(SIGNATURE).ok_or_else(|| not_an_image(bytes, "a PNG"))?;
    let (mut size, mut has_pixels) = (None, false);
    loop {
        let (chunk, checksum, after) =
            split_chunk(rest).ok_or_else(|| asset_error("the PNG is cut short"))?;
        if crc32fast::hash(chunk) != checksum {
            let offset = bytes.len() - rest.len();
            return Err(asset_error(format!("the PNG is damaged: bad checksum at byte {offset}")));
        }
        match chunk.split_at(4) {
            (b"IHDR", header) => size = number(header, 0).zip(number(header, 4)),
            (b"IDAT", _) => has_pixels = true,
            (b"IEND", _) => break,
            _ => {}
        }
        rest = after;
    }
    let (width, height) = size.filter(|_| has_pixels).unwrap_or_default();
    check_size(width, height).map(|()| (width, height))
}

pub(super) fn check_size(width: u32, height: u32) -> Result<(), Error> {
    if width.max(height) > MOST_PIXELS_A_SIDE {
        Err(Error::new(
            ErrorKind::Limit,
            format!("the image is {width}x{height}, and the limit is {MOST_PIXELS_A_SIDE} a side"),
        ))
    } else if width.min(height) == 0 {
        Err(asset_error("the image has no pixels"))
    } else {
        Ok(())
    }
}

/// The chunk's kind and data, its checksum, and what follows it.
fn split_chunk(bytes: &[u8]) -> Option<(&[u8], u32, &[u8])> {
    let length = (number(bytes, 0)? as usize).checked_add(4)?;
    let (chunk, after) = bytes[4..].split_at_checked(length)?;
    Some((chunk, number(after, 0)?, &after[4..]))
}

fn number(bytes: &[u8], offset: usize) -> Option<u32> {
    bytes.get(offset..)?.first_chunk().copied().map(u32::from_be_bytes)
}

pub(super) fn is_aseprite(bytes: &[u8]) -> bool {
    matches!(bytes, [_, _, _, _, 0xe0, 0xa5, ..])
}

/// `wanted` is the format that these bytes should have had, such as `a PNG`.
pub(super) fn not_an_image(bytes: &[u8], wanted: &str) -> Error {
    let (format, help) = match bytes {
        [0xff, 0xd8, ..] => ("a JPEG", "export it as a PNG"),
        [b'G', b'I', b'F', ..] => ("a GIF", "export it as a PNG"),
        [b'B', b'M', ..] => ("a BMP", "export it as a PNG"),
        _ if bytes.starts_with(SIGNATURE) => ("a PNG", "give it a name that ends in .png"),
        _ if bytes.starts_with(b"version https://git-lfs") => {
            ("a Git LFS pointer", "run `git lfs pull`")
        }
        _ => return asset_error(format!("this is not {wanted}")),
    };
    asset_error(format!("this is {format}, not {wanted}")).with_help(help)
}
