//! Streaming the steps of a recording.

use super::{Recording, source::Reader};
use crate::format::{ChunkKind, ChunkReader, Fault, Step, StepsDecoder};
use ratchet_sim::Error;

/// The steps from some frame to the last. It reads nothing until asked for the first.
pub(crate) struct Cursor {
    recording: Recording,
    chunks: Option<ChunkReader<Reader>>,
    block: StepsDecoder,
    /// The frame that the next step starts from.
    frame: u32,
}

impl Cursor {
    pub fn at(recording: &Recording, frame: u32) -> Self {
        Self { recording: recording.clone(), chunks: None, block: StepsDecoder::default(), frame }
    }

    fn read_step(&mut self) -> Result<Step, Fault> {
        if let Some(step) = self.block.next() {
            return Ok(step);
        }
        let chunks = match &mut self.chunks {
            Some(chunks) => chunks,
            unopened => {
                let offset = self.recording.offset_before(self.frame);
                unopened.insert(self.recording.chunks_from(offset)?)
            }
        };
        loop {
            let head = chunks.next_head()?.ok_or(Fault::CutShort)?;
            if head.kind == ChunkKind::STEPS {
                self.block.load(chunks.payload(&head)?)?;
                let skipped = self.frame.checked_sub(head.frame).ok_or(Fault::CutShort)?;
                if let Some(step) = self.block.nth(skipped as usize) {
                    return Ok(step);
                }
            }
        }
    }
}

impl Iterator for Cursor {
    type Item = Result<Step, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.frame >= self.recording.last_frame() {
            return None;
        }
        let step = self.read_step().map_err(|fault| self.recording.fault(fault));
        self.frame = if step.is_ok() { self.frame + 1 } else { u32::MAX };
        Some(step)
    }
}
