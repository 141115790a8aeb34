//! Sounds, which the browser decodes and WebAudio plays.

use super::page::{self, span, text};
use crate::sound::{Speakers, Voice, damaged, level, structure, wav_file};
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

    fn start(&mut self, name: &str, voice: Voice) {
        let [left, right] = sides(voice);
        page::start_sound(&text(name), left, right, voice.pitch);
    }

    fn keep_loop(&mut self, name: &str, voice: Voice, paused: bool) {
        let voice = if paused { Voice { gain: 0.0, pitch: 0.0, ..voice } } else { voice };
        let [left, right] = sides(voice);
        page::keep_loop(&text(name), left, right, voice.pitch);
    }

    fn stop_loop(&mut self, name: &str) {
        page::stop_loop(&text(name));
    }

    fn set_gain(&mut self, gain: f32) {
        page::set_gain(gain);
    }
}

/// The gain of the left and of the right, as on the desktop.
fn sides(Voice { gain, pan, .. }: Voice) -> [f32; 2] {
    [-pan, pan].map(|toward| gain * level((1.0 + toward) / 2.0))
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
