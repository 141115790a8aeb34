//! Checks on a sound file, made before a decoder sees it.
//!
//! raylib's decoders trust every length that a file states. On a damaged one they overrun their
//! buffers, or play memory that they never filled.

use super::damaged;
use ratchet_sim::{Error, Sound};
use std::sync::LazyLock;

pub(crate) fn check(sound: &Sound) -> Result<(), Error> {
    let bytes = sound.bytes();
    let checked = match sound.extension() {
        "ogg" => check_ogg(bytes),
        "qoa" => check_qoa(bytes),
        "wav" => check_wav(bytes),
        // An MP3 file is frames that each stand alone, and the decoder skips the bad ones.
        _ => Some(()),
    };
    checked.ok_or_else(|| damaged(sound))
}

/// The start of an MP3 file: its ID3 tag, which may hold a large picture, and some seconds more.
pub(crate) fn start_of_mp3(bytes: &[u8]) -> &[u8] {
    let tag_length = match bytes {
        [b'I', b'D', b'3', _, _, _, a, b, c, d, ..] => {
            [a, b, c, d].iter().fold(0, |length, &&byte| length << 7 | usize::from(byte & 0x7f))
        }
        _ => 0,
    };
    &bytes[..bytes.len().min(tag_length + (256 << 10))]
}

/// One stream of whole pages, each with the right checksum. A tag may follow it.
fn check_ogg(mut rest: &[u8]) -> Option<()> {
    const LAST_PAGE: u8 = 4;
    while !rest.is_empty() {
        let (head, tail) = rest.split_first_chunk::<27>()?;
        let lengths = tail.get(..head[26].into())?;
        let body_length: usize = lengths.iter().map(|&length| usize::from(length)).sum();
        let (body, after) = tail.split_at_checked(lengths.len() + body_length)?;
        let summed = [&head[..22], &[0; 4], &head[26..], body];
        require(ogg_checksum(summed).to_le_bytes() == head[22..26])?;
        if head[5] & LAST_PAGE != 0 {
            return require(!after.starts_with(b"OggS"));
        }
        rest = after;
    }
    Some(())
}

fn ogg_checksum(parts: [&[u8]; 4]) -> u32 {
    static TABLE: LazyLock<[u32; 256]> = LazyLock::new(|| {
        std::array::from_fn(|byte| {
            (0..8).fold((byte as u32) << 24, |sum, _| (sum << 1) ^ ((sum >> 31) * 0x04c1_1db7))
        })
    });
    let table = &*TABLE;
    let add = |sum: u32, &byte: &u8| (sum << 8) ^ table[usize::from((sum >> 24) as u8 ^ byte)];
    parts.into_iter().flatten().fold(0, add)
}

/// Whole frames of one layout, which hold exactly as many samples as the file states.
fn check_qoa(bytes: &[u8]) -> Option<()> {
    const MOST_CHANNELS: usize = 8;
    const SLICE_SAMPLES: usize = 20;
    let mut samples_left = u32::from_be_bytes(*bytes.get(4..)?.first_chunk()?) as usize;
    let (layout, mut rest) = (bytes.get(8..12)?, bytes.get(8..)?);
    let channels = usize::from(layout[0]);
    require((1..=MOST_CHANNELS).contains(&channels))?;
    while samples_left > 0 {
        let head = rest.first_chunk::<8>()?;
        let [samples, length] =
            [4, 6].map(|at| usize::from(u16::from_be_bytes([head[at], head[at + 1]])));
        let needed = 8 + channels * (16 + 8 * samples.div_ceil(SLICE_SAMPLES));
        require(head[..4] == *layout && length == needed)?;
        samples_left = samples_left.checked_sub(samples)?;
        rest = rest.get(length..)?;
    }
    // A tag may follow, but not a frame that the count leaves out.
    require(!rest.starts_with(layout))
}

/// An encoding that raylib can decode. It takes any other for samples, and leaves them unwritten.
fn check_wav(bytes: &[u8]) -> Option<()> {
    const EXTENSIBLE: u16 = 0xfffe;
    // PCM, Microsoft's ADPCM, floats, A-law, µ-law and IMA ADPCM.
    const ENCODINGS: [u16; 6] = [1, 2, 3, 6, 7, 0x11];
    let mut rest = bytes.get(12..)?;
    while !rest.starts_with(b"fmt ") {
        let length = u32::from_le_bytes(*rest.get(4..)?.first_chunk()?) as usize;
        rest = rest.get(8..)?.get(length..)?.get(length % 2..)?;
    }
    let word = |at: usize| Some(u16::from_le_bytes(*rest.get(8 + at..)?.first_chunk()?));
    let encoding = if word(0)? == EXTENSIBLE { word(24)? } else { word(0)? };
    require(ENCODINGS.contains(&encoding))
}

fn require(holds: bool) -> Option<()> {
    holds.then_some(())
}
