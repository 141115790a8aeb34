//! Quick saves, and the moments when one recording gives way to another.

use super::Session;
use crate::{
    pace::Speed,
    run::{Live, Run},
};
use ratchet_sim::{Error, ErrorKind};

impl Session {
    pub(super) fn quick_save(&mut self) {
        match self.files.quick_save(self.run.simulation()) {
            Ok(path) => {
                self.notices.show(format!("Saved frame {}", self.run.frame()));
                self.new_files.push(path);
            }
            Err(error) => self.notices.warn(&error),
        }
    }

    /// A load is no step, so it ends the recording and starts another from the save.
    pub(super) fn quick_load(&mut self) {
        let Some(path) = self.files.last_quick_save() else {
            return self.notices.show("No quick save yet: F5 makes one");
        };
        let live = self.replayer.load(&path).and_then(|simulation| {
            if simulation.info().name != self.info().name {
                let message = format!("this is a save of {}", simulation.info().name);
                return Err(Error::new(ErrorKind::Snapshot, message).in_file(path.display()));
            }
            Live::after_load(&self.replayer, simulation, self.files.next_recording())
        });
        match live {
            Ok(live) => {
                let stays_paused = self.paused && self.run.is_playing();
                self.switch_to(live);
                self.inspection = None;
                if stays_paused {
                    self.pause();
                }
                self.notices.show(format!("Loaded frame {}", self.run.frame()));
            }
            Err(error) => self.notices.warn(&error),
        }
    }

    pub(super) fn take_over(&mut self) {
        let Run::Watching(watched) = &self.run else { return };
        match Live::take_over(&self.replayer, watched, self.files.next_recording()) {
            Ok(live) => {
                self.switch_to(live);
                self.notices.show(format!("Playing from frame {}: F6 pauses", self.run.frame()));
            }
            Err(error) => self.notices.warn(&error),
        }
    }

    pub(super) fn announce_recording(&mut self) {
        let Run::Playing(live) = &mut self.run else { return };
        self.new_files.extend(live.path().map(ToOwned::to_owned));
        if let (Some(name), Some(interim)) = (live.path(), live.interim_path()) {
            let (name, interim) = (name.display(), interim.display());
            ratchet_replay::internal::warn(format_args!(
                "{name} is the old recording until this run ends; until then, and after a crash \
                 or a kill, the new one is {interim}"
            ));
        }
        if let Some(warning) = live.take_warning() {
            self.notices.warn(&warning);
        }
    }

    /// A file that fails at its end is a warning, as it is while playing.
    pub(super) fn finish_recording(&mut self) {
        if let Run::Playing(live) = &mut self.run
            && let Err(error) = live.finish()
        {
            self.notices.warn(&error);
        }
    }

    fn switch_to(&mut self, live: Live) {
        self.finish_recording();
        self.run = Run::Playing(Box::new(live));
        self.announce_recording();
        self.controls.set_players(self.run.simulation().setup().players);
        self.pace.speed = Speed::NORMAL;
        self.pan_keys.clear();
        self.mouse.let_go();
        self.shot.forget_scenes();
        self.resume();
    }
}
