//! Timing each step of a recording, and each part of a step.
//!
//! A pause of the machine strikes another frame in each replay, and a slow step the same one. So
//! each step counts at its quickest. Whole replays are repeated, and not single steps from a
//! snapshot, since a restore leaves other caches than play does. A long recording on a busy machine
//! has frames that are struck several times, so replays go on until the slowest frames stay slow.

mod meter;
mod report;
#[cfg(test)]
mod tests;

pub(crate) use report::{Profile, TimedStep, Total};

use crate::{
    failure::Failure,
    guard,
    recording::{Cursor, Recording},
    replayer::Replayer,
};
use meter::{Clock, Meter, Part};
use ratchet_sim::{__profile::observe, Error};
use std::{
    cell::RefCell,
    mem,
    ops::RangeInclusive,
    rc::Rc,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

impl Replayer {
    /// Replays a recording a number of times that is within `runs`. It plays on through a
    /// divergence, and keeps the steps before one that fails. It never takes the step in which the
    /// recorded run crashed.
    pub(crate) fn profile(
        &self,
        recording: &Recording,
        runs: RangeInclusive<u32>,
        clock: Clock,
    ) -> Result<Profile, Error> {
        // Shared, so that it outlives a game that hangs.
        let profile = Arc::new(Mutex::new(Profile::default()));
        let mut steps = recording.frames();
        let (least_runs, most_runs) = runs.into_inner();
        for run in 0..most_runs {
            let (suspects, runs) = (lock(&profile).suspects(), least_runs.max(run + 1));
            let (recorded, shared) = (recording.clone(), Arc::clone(&profile));
            let replay = Replay { recording: recorded, profile: shared, clock, steps, run, runs };
            if let Err(stop) = self.watch(move |replayer| replay.time(replayer)).flatten() {
                steps = stop.frame.saturating_sub(recording.first_frame()).saturating_sub(1);
                lock(&profile).stop = Some(stop.unless_refused()?);
            }
            let mut profile = lock(&profile);
            (profile.runs, profile.is_confirmed) =
                (run + 1, run > 0 && profile.confirms(&suspects));
            if steps == 0 || (profile.runs >= least_runs && profile.is_confirmed) {
                break;
            }
        }
        Ok(mem::take(&mut lock(&profile)))
    }
}

/// One of the replays.
struct Replay {
    recording: Recording,
    profile: Arc<Mutex<Profile>>,
    clock: Clock,
    steps: u32,
    run: u32,
    runs: u32,
}

impl Replay {
    fn time(&self, replayer: &Replayer) -> Result<(), Failure> {
        let (recording, header) = (&self.recording, self.recording.header());
        let mut simulation = replayer.start_recorded(recording)?;
        let differs = guard::hash(&simulation)? != header.first_hash;
        let divergence = differs.then(|| Failure::diverged(simulation.frame()));
        let mut profile = lock(&self.profile);
        profile.difference =
            profile.difference.take().or(header.changed_asset(&simulation)).or(divergence);
        let meter = Rc::new(RefCell::new(Meter::new(self.clock, &profile.parts)));
        drop(profile);

        let steps = Cursor::at(recording, simulation.frame());
        observe(meter.clone(), || {
            for (index, step) in (0..self.steps).zip(steps) {
                let step = step.map_err(|error| Failure::refused(simulation.frame(), error))?;
                metered(&meter, Part::Other, || guard::step(&mut simulation, &step.input))?;
                let hash = metered(&meter, Part::Hash, || guard::hash(&simulation))?;
                self.keep(&mut meter.borrow_mut(), index, hash == step.hash);
                let before = self.run.saturating_mul(self.steps);
                replayer.report_frames(
                    before.saturating_add(index),
                    self.runs.saturating_mul(self.steps),
                );
            }
            Ok(())
        })
    }

    fn keep(&self, meter: &mut Meter, index: u32, is_as_recorded: bool) {
        let (mut profile, frame) = (lock(&self.profile), self.recording.first_frame() + index + 1);
        let known_parts = profile.parts.len();
        profile.parts.extend(&meter.parts()[known_parts..]);
        profile.offer(index as usize, frame, meter.take_costs());
        if !is_as_recorded {
            profile.difference.get_or_insert_with(|| Failure::diverged(frame));
        }
    }
}

fn metered<T>(meter: &RefCell<Meter>, part: Part, work: impl FnOnce() -> T) -> T {
    meter.borrow_mut().enter(part);
    let result = work();
    meter.borrow_mut().leave();
    result
}

fn lock(profile: &Mutex<Profile>) -> MutexGuard<'_, Profile> {
    profile.lock().unwrap_or_else(PoisonError::into_inner)
}
