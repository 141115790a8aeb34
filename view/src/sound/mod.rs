//! Sound cues and music, as both shells play them.

pub(crate) mod structure;

use ratchet_sim::{Assets, Error, ErrorKind, Event, Fx, Sound};
use std::collections::BTreeMap;

/// What a shell plays sounds with. Where nothing can be heard, it does nothing.
pub(crate) trait Speakers {
    /// Takes a game's sounds. If one is damaged it fails, and keeps those that it had.
    fn load(&mut self, assets: &Assets) -> Result<(), Error>;

    /// Starts a sound, at a volume from 0 to 1.
    fn start(&mut self, name: &str, volume: f32);

    /// Keeps this music going. It is called for every frame that is drawn.
    fn music(&mut self, name: Option<&str>, paused: bool);

    fn set_muted(&mut self, muted: bool);

    /// Plays each sound once, at its loudest: ten copies that start together would only add up
    /// and clip.
    fn play(&mut self, events: &[Event]) {
        let mut cues = BTreeMap::new();
        for event in events {
            if let Event::Sound(cue) = event {
                let volume = cue.volume.clamp(0, 1).to_bits() as f32 / Fx::ONE.to_bits() as f32;
                let loudest = cues.entry(&*cue.name).or_insert(volume);
                *loudest = volume.max(*loudest);
            }
        }
        cues.into_iter().for_each(|(name, volume)| self.start(name, volume));
    }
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
