//! Sounds, which the browser decodes and WebAudio plays.

use super::page::{self, span, text};
use crate::sound::{Speakers, damaged, structure, wav_file};
use qoaudio::{QoaDecoder, QoaItem};
use ratchet_sim::{Assets, Error, Sound};

pub(super) struct PageSpeakers;

impl Speakers for PageSpeakers {
    fn load(&mut self, assets: &Assets) -> Result<(), Error> {
        assets.sounds().iter().try_for_each(structure::check)?;
        for sound in assets.sounds() {
            let wav = (sound.extension() == "qoa").then(|| qoa_as_wav(sound)).transpose()?;
            let file = wav.as_deref().unwrap_or(sound.bytes());
            page::load_sound(&text(sound.name()), &span(file), sound.is_music());
        }
        Ok(())
    }

    fn start(&mut self, name: &str, volume: f32) {
        page::start_sound(&text(name), volume);
    }

    fn music(&mut self, name: Option<&str>, paused: bool) {
        page::set_music(&text(name.unwrap_or_default()), paused);
    }

    fn set_muted(&mut self, muted: bool) {
        page::set_muted(muted);
    }
}

/// No browser reads QOA.
fn qoa_as_wav(sound: &Sound) -> Result<Vec<u8>, Error> {
    let mut decoder = QoaDecoder::new(sound.bytes()).map_err(|_| damaged(sound))?;
    let frame = decoder.current_frame_header();
    let (rate, channels, mut samples) = (frame.sample_rate, frame.num_channels.into(), Vec::new());
    // The file's frames have been checked, so what cannot be read is a tag after them.
    while let Some(Ok(item)) = decoder.next() {
        if let QoaItem::Sample(sample) = item {
            samples.extend(sample.to_le_bytes());
        }
    }
    Ok(wav_file(&samples, rate, 16, channels))
}
