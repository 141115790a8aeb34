//! A recording's input, played again with edited assets.

use super::live::in_memory;
use crate::player::clock::Slice;
use ratchet_replay::{MemoryFile, Recorder, Recording, Replayer};
use ratchet_sim::{Error, InputFrame, Simulation};

/// It makes a recording of its own, because the old one's keyframes hold the old results.
pub(super) struct Retake {
    pub(super) replayer: Replayer,
    simulation: Simulation,
    inputs: Box<dyn Iterator<Item = Result<InputFrame, Error>>>,
    recorder: Option<Recorder>,
    memory: MemoryFile,
}

impl Retake {
    pub(super) fn begin(replayer: &Replayer, recording: &Recording) -> Result<Self, Error> {
        let simulation = replayer.playback(recording)?.into_simulation();
        let (destination, memory) = in_memory();
        let recorder = Some(Recorder::create_after_load_in(&destination, &simulation)?);
        let (replayer, inputs) = (replayer.clone(), Box::new(recording.inputs()));
        Ok(Self { replayer, simulation, inputs, recorder, memory })
    }

    /// The new recording, once it is whole. It ends early if the game now fails.
    pub(super) fn work(&mut self, slice: Slice) -> Option<Result<Recording, Error>> {
        let ended = slice.spend(|| match (self.inputs.next(), &mut self.recorder) {
            (Some(Ok(input)), Some(recorder)) => {
                recorder.step(&mut self.simulation, &input).is_err().then_some(Ok(()))
            }
            (Some(Err(error)), _) => Some(Err(error)),
            (_, recorder) => Some(recorder.take().map_or(Ok(()), |it| it.finish(&self.simulation))),
        })?;
        Some(ended.and_then(|()| Recording::from_bytes("the retake", self.memory.bytes())))
    }
}
