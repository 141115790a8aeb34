//! Sound cues and music.

mod device;
mod effect;
mod structure;
mod track;

use device::Device;
use effect::{Effect, Samples};
use ratchet_sim::{Assets, Error, ErrorKind, Event, Fx, Sound};
use std::collections::BTreeMap;
use track::Track;

/// Plays a game's sounds. With no audio device, it does nothing.
pub(crate) struct Audio {
    effects: BTreeMap<String, Effect>,
    track: Option<Track>,
    assets: Assets,
    /// Last, so that it is closed after all that plays on it.
    device: Option<Device>,
}

impl Audio {
    /// Fails only if one of the sounds is damaged.
    pub fn open(assets: &Assets) -> Result<Self, Error> {
        let device = if assets.sounds().is_empty() { None } else { Device::open() };
        let mut audio =
            Self { effects: BTreeMap::new(), track: None, assets: assets.clone(), device };
        for sound in assets.sounds() {
            match &audio.device {
                // Loaded now only so that damage shows at the start, and not on the last level.
                Some(device) if sound.is_music() => drop(Track::load(device, sound)?),
                Some(device) => {
                    audio.effects.insert(sound.name().to_owned(), Effect::load(device, sound)?);
                }
                None => drop(Samples::decode(sound)?),
            }
        }
        Ok(audio)
    }

    /// Plays the cues of one step.
    pub fn play(&mut self, events: &[Event]) {
        let Some(device) = &self.device else { return };
        for (name, volume) in loudest_cues(events) {
            // A piece of music can be a cue too, but is decoded only if it is.
            if !self.effects.contains_key(name)
                && let Ok(effect) = self.assets.sound(name).and_then(|it| Effect::load(device, it))
            {
                self.effects.insert(name.to_owned(), effect);
            }
            if let Some(effect) = self.effects.get_mut(name) {
                effect.play(volume);
            }
        }
    }

    /// Keeps this music going. Call it for every frame that is drawn.
    pub fn music(&mut self, name: Option<&str>, paused: bool) {
        let Some(device) = &self.device else { return };
        if self.track.as_ref().map(Track::name) != name {
            let sound = name.and_then(|name| self.assets.sound(name).ok());
            self.track = sound.and_then(|sound| Track::load(device, sound).ok());
        }
        if let Some(track) = &mut self.track {
            track.update(paused);
        }
    }

    pub fn set_muted(&mut self, muted: bool) {
        if let Some(device) = &self.device {
            device.set_volume(if muted { 0.0 } else { 1.0 });
        }
    }
}

/// Each sound once, at its loudest: ten copies that start together would only add up and clip.
fn loudest_cues(events: &[Event]) -> BTreeMap<&str, f32> {
    let mut cues = BTreeMap::new();
    for event in events {
        if let Event::Sound(cue) = event {
            let volume = cue.volume.clamp(0, 1).to_bits() as f32 / Fx::ONE.to_bits() as f32;
            let loudest = cues.entry(&*cue.name).or_insert(volume);
            *loudest = volume.max(*loudest);
        }
    }
    cues
}

fn damaged(sound: &Sound) -> Error {
    let (name, format) = (sound.name(), sound.extension().to_uppercase());
    Error::new(ErrorKind::Asset, format!("the sound {name:?} is an empty or damaged {format} file"))
        .with_help("export it again, as WAV or Ogg Vorbis")
        .in_file(sound.path())
}
