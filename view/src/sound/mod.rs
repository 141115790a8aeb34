//! Sound cues and music, as both shells play them.

mod mixer;
pub(crate) mod structure;

pub(crate) use mixer::Mixer;

use ratchet_sim::{Assets, Error, ErrorKind, Sound};

/// How one sound is played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Voice {
    /// From 0 to 1.
    pub(crate) gain: f32,
    pub(crate) pitch: f32,
    /// From -1 (left) to 1.
    pub(crate) pan: f32,
}

/// What a shell plays sounds with. Where nothing can be heard, it does nothing.
pub(crate) trait Speakers {
    /// Takes a game's sounds. If one is damaged it fails, and keeps those that it had.
    fn load(&mut self, assets: &Assets) -> Result<(), Error>;

    fn start(&mut self, name: &str, voice: Voice);

    /// Starts a loop, or keeps it going. It is called for every frame that is drawn.
    fn keep_loop(&mut self, name: &str, voice: Voice, paused: bool);

    fn stop_loop(&mut self, name: &str);

    /// Of all that is heard, from 0 to 1.
    fn set_gain(&mut self, gain: f32);
}

/// Nearly a quarter of a sine, from 0 to 1: `level(x)` beside `level(1 - x)` is evenly loud.
/// raylib pans by the same curve.
pub(crate) fn level(share: f32) -> f32 {
    share * (3.0 - share * share) / 2.0
}

pub(crate) fn damaged(sound: &Sound) -> Error {
    let (name, format) = (sound.name(), sound.extension().to_ascii_uppercase());
    Error::new(ErrorKind::Asset, format!("the sound {name:?} is an empty or damaged {format} file"))
        .with_help("export it again, as WAV or Ogg Vorbis")
        .in_file(sound.path())
}

/// A plain WAV file of these interleaved samples.
pub(crate) fn wav_file(samples: &[u8], rate: u32, bits: u32, channels: u32) -> Vec<u8> {
    let (length, frame_bytes) = (samples.len() as u32, channels * bits / 8);
    let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect();
    let (byte_rate, layout) = (rate.wrapping_mul(frame_bytes), bits << 16 | frame_bytes);
    let parts: [Vec<u8>; 6] = [
        b"RIFF".into(),
        words(&[length + 36]),
        b"WAVEfmt ".into(),
        words(&[16, channels << 16 | 1, rate, byte_rate, layout]),
        b"data".into(),
        words(&[length]),
    ];
    [&parts.concat(), samples].concat()
}
