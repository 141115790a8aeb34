//! From a game's cues and the player's volumes to what the speakers play.

use super::{Speakers, Voice, level};
use ratchet_sim::{Assets, Cue, Error, Event, Fx, Preferences, Rng, Scene, Volume};

/// The pan of a sound at the edge of the screen. One wholly in one ear seems to be in the head.
const EDGE_PAN: f32 = 0.75;

pub(crate) struct Mixer {
    speakers: Box<dyn Speakers>,
    assets: Assets,
    loops: Vec<Loop>,
    /// For variation. No game can see it.
    dice: Rng,
}

struct Loop {
    /// The latest that named it.
    sounding: Sounding,
    /// Its variation, rolled when it began.
    detune: f32,
    /// How far it has faded in, from 0 to 1.
    presence: f32,
    /// As it was last played.
    voice: Voice,
}

/// A cue, with what follows from where it was given.
struct Sounding {
    cue: Cue,
    pan: f32,
    volume: Volume,
}

impl Mixer {
    pub(crate) fn new(speakers: Box<dyn Speakers>) -> Self {
        Self { speakers, assets: Assets::default(), loops: Vec::new(), dice: Rng::new(0) }
    }

    /// Takes a game's sounds. If one is damaged it fails, and keeps those that it had.
    pub(crate) fn load(&mut self, assets: &Assets) -> Result<(), Error> {
        self.speakers.load(assets).map(|()| self.assets = assets.clone())
    }

    pub(crate) fn set_master(&mut self, preferences: &Preferences, muted: bool) {
        self.speakers.set_gain(if muted { 0.0 } else { gain_of(Volume::Master, preferences) });
    }

    /// Plays each sound once at each pitch: ten copies that start together would only add up and
    /// clip.
    pub(crate) fn play(&mut self, events: &[Event], scene: &Scene, preferences: &Preferences) {
        let mut chosen = Vec::new();
        for event in events {
            if let Event::Sound(cue) = event {
                let is_alike = |other: &Cue| other.name == cue.name && other.pitch == cue.pitch;
                self.sounding(cue, scene).join(&mut chosen, &is_alike);
            }
        }
        for sounding in chosen {
            let voice = sounding.voice(self.roll_detune(&sounding.cue), preferences);
            self.speakers.start(&sounding.cue.name, voice);
        }
    }

    /// Keeps the Scene's music and loops going, and moves their fades on by `frames`. In a pause
    /// they end at once, so that after a seek only what belongs there is heard.
    pub(crate) fn follow(
        &mut self,
        scene: &Scene,
        preferences: &Preferences,
        frames: f32,
        paused: bool,
    ) {
        let music = scene.music.clone().map(Cue::new);
        let mut named =
            Vec::from_iter(music.map(|cue| Sounding { cue, pan: 0.0, volume: Volume::Music }));
        for cue in &scene.loops {
            self.sounding(cue, scene).join(&mut named, &|other| other.name == cue.name);
        }
        let fade = |cue: &Cue| match cue.fade_frames {
            length if length == 0 || paused => 1.0,
            length => frames / length as f32,
        };
        for mut old in std::mem::take(&mut self.loops) {
            match named.iter().position(|new| new.cue.name == old.sounding.cue.name) {
                Some(place) => {
                    old.sounding = named.swap_remove(place);
                    old.presence = (old.presence + fade(&old.sounding.cue)).min(1.0);
                }
                None => {
                    old.presence -= fade(&old.sounding.cue);
                    if old.presence <= 0.0 {
                        self.speakers.stop_loop(&old.sounding.cue.name);
                        continue;
                    }
                }
            }
            self.keep_going(old.sounding, old.detune, old.presence, preferences, paused);
        }
        for new in named {
            let (detune, presence) = (self.roll_detune(&new.cue), fade(&new.cue).min(1.0));
            self.keep_going(new, detune, presence, preferences, paused);
        }
    }

    /// Holds every loop where it is, until the next `follow`.
    pub(crate) fn pause(&mut self) {
        for Loop { sounding, voice, .. } in &self.loops {
            self.speakers.keep_loop(&sounding.cue.name, *voice, true);
        }
    }

    fn keep_going(
        &mut self,
        sounding: Sounding,
        detune: f32,
        presence: f32,
        preferences: &Preferences,
        paused: bool,
    ) {
        let mut voice = sounding.voice(detune, preferences);
        voice.gain *= level(presence);
        self.speakers.keep_loop(&sounding.cue.name, voice, paused);
        self.loops.push(Loop { sounding, detune, presence, voice });
    }

    fn sounding(&self, cue: &Cue, scene: &Scene) -> Sounding {
        let visible = scene.viewport.visible();
        let [left, right] = [visible.min.x, visible.max.x].map(to_f32);
        let across = |x: f32| (2.0 * x - left - right) / (right - left).max(1.0);
        let place = cue.position.map_or(0.0, |position| EDGE_PAN * across(to_f32(position.x)));
        let is_music = self.assets.sound(&cue.name).is_ok_and(|sound| sound.is_music());
        Sounding {
            cue: cue.clone(),
            pan: (to_f32(cue.pan) + place).clamp(-1.0, 1.0),
            volume: if is_music { Volume::Music } else { Volume::Effects },
        }
    }

    fn roll_detune(&mut self, cue: &Cue) -> f32 {
        let roll = f32::from(self.dice.next_u64() as i16) / 32768.0;
        1.0 + roll * to_f32(cue.pitch_variation.clamp(0, Fx::HALF))
    }
}

impl Drop for Mixer {
    fn drop(&mut self) {
        self.loops.iter().for_each(|it| self.speakers.stop_loop(&it.sounding.cue.name));
    }
}

impl Sounding {
    /// Of two that are alike the louder stays, or else the one nearer to the middle.
    fn join(self, chosen: &mut Vec<Self>, is_alike: &dyn Fn(&Cue) -> bool) {
        let rank = |it: &Self| (it.cue.volume, -it.pan.abs());
        match chosen.iter_mut().find(|other| is_alike(&other.cue)) {
            Some(other) if rank(&self) > rank(other) => *other = self,
            Some(_) => {}
            None => chosen.push(self),
        }
    }

    /// A cue's fields are public, so they may be out of their ranges.
    fn voice(&self, detune: f32, preferences: &Preferences) -> Voice {
        Voice {
            gain: to_f32(self.cue.volume.clamp(0, 1)) * gain_of(self.volume, preferences),
            pitch: (to_f32(self.cue.pitch) * detune).clamp(0.25, 4.0),
            pan: self.pan,
        }
    }
}

/// Squared, so that the steps of a slider sound about even.
fn gain_of(volume: Volume, preferences: &Preferences) -> f32 {
    to_f32(preferences.volume(volume) * preferences.volume(volume))
}

fn to_f32(number: Fx) -> f32 {
    number.to_bits() as f32 / Fx::ONE.to_bits() as f32
}
