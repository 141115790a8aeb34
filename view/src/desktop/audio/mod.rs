//! The desktop's speakers, through raylib.

mod device;
mod effect;
mod track;

use crate::sound::{Speakers, Voice};
use device::Device;
use effect::{Effect, Samples};
use ratchet_sim::{Assets, Error};
use std::collections::BTreeMap;
use track::Track;

/// With no audio device, it does nothing.
#[derive(Default)]
pub(crate) struct Audio {
    effects: BTreeMap<String, Effect>,
    /// What is looping.
    tracks: BTreeMap<String, Option<Track>>,
    assets: Assets,
    /// Last, so that it is closed after all that plays on it.
    device: Option<Device>,
}

impl Speakers for Audio {
    fn load(&mut self, assets: &Assets) -> Result<(), Error> {
        if self.device.is_none() && !assets.sounds().is_empty() {
            self.device = Device::open();
        }
        let mut effects = BTreeMap::new();
        for sound in assets.sounds() {
            match &self.device {
                // Loaded now only so that damage shows at the start, and not on the last level.
                Some(device) if sound.is_music() => drop(Track::load(device, sound)?),
                Some(device) => {
                    effects.insert(sound.name().to_owned(), Effect::load(device, sound)?);
                }
                None => drop(Samples::decode(sound)?),
            }
        }
        // A loop that was not edited plays on.
        self.tracks.retain(|name, _| {
            let [old, new] = [&self.assets, assets].map(|it| it.sound(name).ok());
            old.map(|sound| sound.bytes()) == new.map(|sound| sound.bytes())
        });
        (self.effects, self.assets) = (effects, assets.clone());
        Ok(())
    }

    fn start(&mut self, name: &str, voice: Voice) {
        let Some(device) = &self.device else { return };
        // A piece of music can be a cue too, but is decoded only if it is.
        if !self.effects.contains_key(name)
            && let Ok(effect) = self.assets.sound(name).and_then(|it| Effect::load(device, it))
        {
            self.effects.insert(name.to_owned(), effect);
        }
        if let Some(effect) = self.effects.get_mut(name) {
            effect.play(voice);
        }
    }

    fn keep_loop(&mut self, name: &str, voice: Voice, paused: bool) {
        let Some(device) = &self.device else { return };
        let load = || self.assets.sound(name).and_then(|sound| Track::load(device, sound)).ok();
        if let Some(track) = self.tracks.entry(name.to_owned()).or_insert_with(load) {
            track.update(voice, paused);
        }
    }

    fn stop_loop(&mut self, name: &str) {
        self.tracks.remove(name);
    }

    fn set_gain(&mut self, gain: f32) {
        self.device.iter().for_each(|device| device.set_volume(gain));
    }
}
