//! The moments when one run gives way to another: a load, a take-over, an edit, a level begun again.

use super::{Session, opening};
use crate::player::{
    pace::Speed,
    run::{Live, Run},
};
use ratchet_replay::__viewer::guard;
use ratchet_sim::{Assets, Error, ErrorKind};

impl Session {
    pub(super) fn quick_save(&mut self) -> Result<(), Error> {
        let state = guard(self.run.frame(), || self.run.simulation().save())?;
        self.backing.host.quick_save(&state)?;
        self.notices.show(format!("Saved frame {}", self.run.frame()));
        Ok(())
    }

    /// A load is no step, so it ends the recording and starts another from the save.
    pub(super) fn quick_load(&mut self) -> Result<(), Error> {
        let Some((name, state)) = self.backing.host.last_quick_save()? else {
            self.notices.show("No quick save yet: F5 makes one");
            return Ok(());
        };
        if state.game() != self.info().name {
            let message = format!("this is a save of {}", state.game());
            return Err(Error::new(ErrorKind::Snapshot, message).in_file(name));
        }
        let replayer = &self.backing.replayer;
        let simulation = replayer.start_from(&state).map_err(|error| error.in_file(name))?;
        let live = Live::after_load(replayer, simulation, &mut *self.backing.host)?;
        self.jump_to(live);
        self.notices.show(format!("Loaded frame {}", self.run.frame()));
        Ok(())
    }

    pub(super) fn take_over(&mut self) -> Result<(), Error> {
        if let Some(live) = self.run.take_over(&mut *self.backing.host) {
            self.switch_to(live?);
            self.notices.show(format!("Playing from frame {}: F6 pauses", self.run.frame()));
        }
        Ok(())
    }

    /// Takes the step that loaded the map again, or else starts the game again.
    pub(super) fn restart_level(&mut self) -> Result<(), Error> {
        self.keep_now();
        let level_start = self.run.level_start()?;
        let (host, replayer) = (&mut *self.backing.host, &self.backing.replayer);
        let live = match &level_start {
            Some(start) => Live::from_level_start(replayer, start, host)?,
            None => {
                let old = self.run.simulation();
                let (simulation, _) = opening::start(host, replayer, old.info().name, old.setup())?;
                Live::start(replayer, simulation, host)?
            }
        };
        self.jump_to(live);
        self.heed(None);
        let restarted = if level_start.is_some() { "level" } else { "game" };
        self.notices.show(format!("Started the {restarted} again"));
        Ok(())
    }

    /// Goes on with edited assets. `files` names those that changed.
    pub(crate) fn take_edit(&mut self, assets: &Assets, files: &str) -> Result<(), Error> {
        let old = self.run.simulation().world().assets().clone();
        let replayer = self.backing.replayer.clone().with_assets(self.info().name, assets.clone());
        self.run.take_edit(&replayer, &mut *self.backing.host)?;
        self.backing.replayer = replayer;
        #[cfg(feature = "online")]
        self.cancel_match();
        self.look_afresh();

        let old_fingerprints = old.fingerprints();
        let mut changes =
            assets.fingerprints().into_iter().filter(|it| !old_fingerprints.contains(it));
        let advice = match self.run.is_playing() {
            true if changes.any(|(name, _)| name.starts_with("map ")) => {
                ". F12 starts the level again"
            }
            false if changes.next().is_some() && self.inspection.is_none() => {
                ". Click an entity to compare its ways"
            }
            _ => "",
        };
        self.notices.clear();
        self.notices.show(format!("Reloaded {files}{advice}"));
        for warning in assets.warnings().iter().filter(|it| !old.warnings().contains(it)) {
            self.warn(warning);
        }
        self.pass_on_warning();
        Ok(())
    }

    /// Shows what is wrong with an edit, until another mends it or undoes it.
    pub(crate) fn refuse_edit(&mut self, error: Option<&Error>) {
        self.notices.clear();
        if let Some(error) = error {
            self.backing.host.warn(&error.to_string());
            self.notices.stand(format!("{error}\nGoing on with the old assets."));
        }
    }

    /// A file that fails at its end is a warning, as it is while playing.
    pub(super) fn finish_recording(&mut self) {
        if let Err(error) = self.run.finish() {
            self.warn(&error);
        }
    }

    /// To another moment, which a pause in play outlasts.
    fn jump_to(&mut self, live: Live) {
        let stays_paused = self.is_paused() && self.run.is_playing();
        self.switch_to(live.storing(self.run.abilities().stores));
        self.inspection = None;
        if stays_paused {
            self.pause();
        }
    }

    fn switch_to(&mut self, live: Live) {
        let left = self.replace_run(Box::new(live));
        if !left.is_playing() {
            if let Some((_, failure)) = left.failure() {
                self.notices.warn(failure.to_string());
            }
            self.backing.left = Some(left);
        }
    }

    /// Ends the run, and gives it back.
    pub(super) fn replace_run(&mut self, run: Box<dyn Run>) -> Box<dyn Run> {
        self.finish_recording();
        let left = std::mem::replace(&mut self.run, run);
        self.pass_on_warning();
        self.controls.set_players(self.run.local_players());
        self.transport.pace.speed = Speed::NORMAL;
        self.shot.pan_keys.clear();
        self.mouse.let_go();
        self.shot.forget_scenes();
        self.resume();
        left
    }
}
