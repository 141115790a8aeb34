//! The player's own choices: how a game asks to change them, how it sees them, and how they last.

use super::Session;
use crate::player::{
    controls::{Binding, Rebindings},
    host::{Kept, Mode},
    keeping::recall,
};
use ratchet_sim::{
    __viewer::Chosen, Button, Error, ErrorKind, Event, Fx, Player, PreferenceChange, Preferences,
    State, StoredValues, Volume,
};
use std::time::Duration;

/// The keys of the settings, the volumes in the order of [`Volume`].
const VOLUMES: [&str; 3] = ["master_volume", "music_volume", "effects_volume"];
const MUTED: &str = "muted";
const FULLSCREEN: &str = "fullscreen";
const REBINDINGS: &str = "rebindings";

/// The layout can change at any time, and asking about it is too slow for every frame.
const KEY_CAPS_LAST: Duration = Duration::from_secs(1);

/// What the switches and the controls do not hold of the player's preferences.
#[derive(Default)]
pub(crate) struct Choices {
    /// All of them, as `draw` and the mixer read them.
    pub(crate) shown: Preferences,
    volumes: [Fx; 3],
    key_caps: Vec<(Button, Option<char>)>,
    key_caps_age: Duration,
}

impl Choices {
    pub(super) fn age(&mut self, elapsed: Duration) {
        self.key_caps_age += elapsed;
        if self.key_caps_age > KEY_CAPS_LAST {
            (self.key_caps, self.key_caps_age) = Default::default();
        }
    }
}

impl Session {
    pub(super) fn recall_settings(&mut self) {
        let host = &mut *self.backing.host;
        let (kept, warning) = recall(host, Kept::Settings).unwrap_or_default();
        warning.iter().for_each(|warning| host.warn(&warning.to_string()));
        fn read<T: State>(kept: &StoredValues, key: &str) -> Option<T> {
            kept.get(key).ok().flatten()
        }
        self.preferences.volumes = VOLUMES.map(|key| read(&kept, key).map_or(Fx::ONE, tidy));
        self.controls.set_rebindings(Rebindings(read(&kept, REBINDINGS).unwrap_or_default()));
        // An author's window always opens as the command line says.
        if self.backing.mode == Mode::Player {
            self.switches.muted = read(&kept, MUTED).unwrap_or_default();
            self.switches.fullscreen = read(&kept, FULLSCREEN).unwrap_or_default();
        }
    }

    pub(super) fn heed_request(&mut self, seat: Player, request: PreferenceChange) {
        let Some(player) = self.run.local_player(seat) else { return };
        match request {
            PreferenceChange::SetVolume(volume, level) => self.set_volume(volume, level),
            PreferenceChange::NudgeVolume(volume, step) => {
                let level = self.preferences.volumes[volume as usize] + step.clamp(-1, 1);
                self.set_volume(volume, level);
            }
            PreferenceChange::ToggleFullscreen => self.toggle_fullscreen(),
            PreferenceChange::Rebind(wanted) => {
                match self.info().actions.iter().find(|it| it.number() == wanted.number()) {
                    Some(&action) => self.controls.start_rebinding(player, action),
                    None => {
                        let message = format!("there is no action {:?} to rebind", wanted.name());
                        let help = "declare it with `GameInfo::actions`";
                        self.warn(&Error::new(ErrorKind::Game, message).with_help(help));
                    }
                }
            }
            PreferenceChange::ResetBindings => self.controls.reset_bindings(player),
            _ => {}
        }
    }

    pub(super) fn toggle_fullscreen(&mut self) {
        self.switches.fullscreen ^= true;
        self.note_switch(FULLSCREEN, self.switches.fullscreen);
    }

    pub(super) fn toggle_sound(&mut self) {
        self.switches.muted ^= true;
        self.notices.show(if self.switches.muted { "Sound off" } else { "Sound on" });
        self.note_switch(MUTED, self.switches.muted);
    }

    pub(super) fn note_rebindings(&mut self) {
        if let Some(Rebindings(lines)) = self.controls.take_changed_rebindings() {
            self.note(REBINDINGS, &lines);
        }
    }

    /// A seat that is played elsewhere shows this machine's buttons, as its prompts are read here.
    pub(super) fn refresh_preferences(&mut self) {
        let mut chosen = Chosen {
            volumes: self.preferences.volumes,
            is_fullscreen: self.switches.fullscreen,
            ..Chosen::default()
        };
        let seats = self.run.simulation().setup().each_player();
        let first = seats.clone().find(|&seat| self.run.local_player(seat).is_some());
        chosen.first_player = first.unwrap_or_default();
        for seat in seats {
            let local = self.run.local_player(seat);
            let player = local.unwrap_or_default();
            let own = self.controls.bindings().iter().filter(|binding| binding.player == player);
            chosen.bindings.extend(own.map(|&binding| Binding { player: seat, ..binding }));
            chosen.uses_pad[seat.index()] = self.controls.uses_pad(player);
            let rebinding = local.and_then(|player| self.controls.rebinding_of(player));
            chosen.rebinding = chosen.rebinding.or(rebinding.map(|action| (seat, action)));
        }
        for &Binding { button, .. } in &chosen.bindings {
            if self.preferences.key_caps.iter().all(|&(key, _)| key != button) {
                self.preferences.key_caps.push((button, self.sign_on(button).map(capital)));
            }
        }
        let caps = self.preferences.key_caps.iter().filter_map(|&(key, sign)| Some((key, sign?)));
        chosen.key_caps = caps.collect();
        self.preferences.shown = chosen.into();
    }

    fn set_volume(&mut self, volume: Volume, level: Fx) {
        let (index, level) = (volume as usize, tidy(level));
        if std::mem::replace(&mut self.preferences.volumes[index], level) != level {
            self.note(VOLUMES[index], &level);
        }
    }

    fn note_switch(&mut self, key: &str, is_on: bool) {
        if self.backing.mode == Mode::Player {
            self.note(key, &is_on);
        }
    }

    fn note<T: State>(&mut self, key: &str, value: &T) {
        self.backing.settings.note(&[Event::Store(StoredValues::new().with(key, value))]);
    }
}

/// In whole thousandths, so that ten steps of a tenth end exactly at 0.
fn tidy(level: Fx) -> Fx {
    Fx::ratio((level.clamp(0, 1) * 1000).round().to_int(), 1000)
}

/// Of a letter of Latin-1, which needs none of Unicode's tables.
fn capital(sign: char) -> char {
    match sign {
        'a'..='z' | 'à'..='ö' | 'ø'..='þ' => (sign as u8 - 32).into(),
        _ => sign,
    }
}
