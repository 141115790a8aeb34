//! Where the frames of a picture come from.

use ratchet_host::{is_snapshot, warn};
use ratchet_replay::{Playback, Recording, Replayer};
use ratchet_sim::{Error, ErrorKind, Simulation};
use std::{ops::RangeInclusive, path::Path};

pub(super) enum Source {
    Recording(Box<Playback>),
    Snapshot(Box<Simulation>),
}

impl Source {
    pub fn open(path: &Path, replayer: &Replayer) -> Result<Self, Error> {
        if is_snapshot(path) {
            return Ok(Self::Snapshot(Box::new(replayer.load(path)?)));
        }
        let recording = Recording::open(path)?;
        if let Some(damage) = recording.damage() {
            warn(damage);
        }
        Ok(Self::Recording(Box::new(replayer.playback(&recording)?)))
    }

    pub fn simulation(&self) -> &Simulation {
        match self {
            Self::Recording(playback) => playback.simulation(),
            Self::Snapshot(simulation) => simulation,
        }
    }

    pub fn frames(&self) -> RangeInclusive<u32> {
        match self {
            Self::Recording(playback) => {
                playback.recording().first_frame()..=playback.recording().last_frame()
            }
            Self::Snapshot(simulation) => simulation.frame()..=simulation.frame(),
        }
    }

    /// The frame that a number or a mark's name stands for.
    pub fn find_frame(&self, text: &str, path: &Path) -> Result<u32, Error> {
        match self {
            Self::Recording(playback) => playback.recording().find_frame(text),
            Self::Snapshot(simulation) => text.parse().map_err(|_| {
                Error::new(ErrorKind::Usage, format!("has no frame or mark {text:?}"))
                    .with_help(format!("a snapshot holds only frame {}", simulation.frame()))
                    .in_file(path.display())
            }),
        }
    }

    /// Fails if the game does before it gets there.
    pub fn seek(&mut self, frame: u32) -> Result<&Simulation, Error> {
        if let Self::Recording(playback) = self {
            playback.seek(frame)?;
            if playback.frame() != frame {
                let stopped = format!("the game stopped at frame {}", playback.frame());
                let error = playback.failure().cloned().map(Error::from);
                let error = error.unwrap_or_else(|| Error::new(ErrorKind::Game, stopped));
                return Err(error.in_file(playback.recording().path().display()));
            }
        }
        Ok(self.simulation())
    }

    /// The picture is still made, since it may be what shows why.
    pub fn warn_of_divergence(&self) {
        if let Self::Recording(playback) = self
            && let Some(failure) = playback.failure().filter(|it| it.frame <= playback.frame())
        {
            warn(format_args!("the picture is not of the run that was recorded: {failure}"));
        }
    }
}
