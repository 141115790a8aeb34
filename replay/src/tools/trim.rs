//! Cutting a recording short, or saving what is left of a damaged one.

use crate::{
    failure::Failure,
    files::Existing,
    guard,
    recording::{Ending, Recording, Writer},
    replayer::Replayer,
};
use ratchet_host::NewFile;
use ratchet_sim::{Error, InputFrame, Simulation};
use std::path::Path;

impl Replayer {
    /// Writes a whole recording of the frames up to `last_frame`, or of all that are intact.
    ///
    /// The hashes are copied, not renewed, so the game need not be known. If it is, the copy gets
    /// a keyframe at its end. A run that was killed in a step keeps that step if it still fails.
    pub fn trim(
        &self,
        recording: &Recording,
        last_frame: Option<u32>,
        out: impl AsRef<Path>,
        existing: Existing,
    ) -> Result<Recording, Error> {
        let frame = last_frame.unwrap_or(recording.last_frame());
        recording.require_frame(frame)?;
        // Game code runs before the file is begun, so that an abort leaves nothing behind.
        let simulation = self.reach(recording, frame);
        let pending_input = recording.pending_input();
        let failure = match (last_frame, recording.ending()) {
            (Some(_), _) => None,
            (None, Ending::Failed(failure)) => Some(failure.clone()),
            (None, _) => {
                pending_input.and_then(|input| self.attempt(self.reach(recording, frame)?, *input))
            }
        };
        let file = Box::new(NewFile::create(&out, existing)?);
        let mut writer = Writer::copy(file, recording.header(), recording, frame)?;
        if let Some(simulation) = &simulation {
            writer.keyframe(simulation);
        }
        writer.end(pending_input.filter(|_| failure.is_some()), failure.as_ref())?;
        Recording::open(out)
    }

    /// The game in the recorded state of `frame`, if today's code can get there.
    fn reach(&self, recording: &Recording, frame: u32) -> Option<Simulation> {
        let recording = recording.clone();
        let reached = self.watch(move |replayer| {
            let mut playback = replayer.playback(&recording).ok()?;
            playback.seek(frame).ok()?;
            playback.failure().is_none().then(|| playback.into_simulation())
        });
        reached.ok().flatten()
    }

    fn attempt(&self, mut simulation: Simulation, input: InputFrame) -> Option<Failure> {
        let attempt = move |_: &Self| {
            guard::step(&mut simulation, &input).and_then(|()| guard::check(&simulation))
        };
        self.watch(attempt).flatten().err()
    }
}
