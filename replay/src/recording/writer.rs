//! Writing the chunks of a recording.
//!
//! Chunks are *sealed* about once a second, and never change after that. The open block, its marks
//! and the input of the step about to be taken are the *tail*. A live recording rewrites its tail
//! in place before every step, so the file is whole up to the step that crashes.

use super::Recording;
use crate::{
    failure::Failure,
    format::{
        ChunkKind, FORMAT_VERSION, Fault, Header, MAGIC, StepsDecoder, StepsEncoder, append_chunk,
        append_mark, decode_marks, encode_end_mark, encode_input, encode_state, state_length,
    },
    guard,
};
use ratchet_sim::{Error, ErrorKind, Event, InputFrame, Simulation, StateHash};
use std::{
    panic::{RefUnwindSafe, UnwindSafe},
    path::Path,
};

const KEYFRAME_INTERVAL_FRAMES: u32 = 600;
/// A keyframe waits one more interval for each of these that the last one took.
const KEYFRAME_ALLOWANCE_BYTES: usize = 64 << 10;
/// And for each of these before it was compressed, since the game stalls for that long.
const STATE_ALLOWANCE_BYTES: usize = 1 << 20;
/// Even small keyframes add up, so in a long file all but the smallest wait one interval more.
const LONG_FILE_BYTES: u64 = 256 << 10;
const SMALL_KEYFRAME_BYTES: usize = 2 << 10;
const LONGEST_BLOCK_FRAMES: u32 = 240;
/// Sealed chunks are written once they reach this size, and marks are sealed.
const BUFFER_BYTES: usize = 64 << 10;

/// Where the bytes go: a file, or memory.
pub(crate) trait Sink: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// The name under which the bytes would be found after a crash.
    fn path(&self) -> &Path;

    /// What follows the new bytes may be kept or dropped.
    fn write_at(&mut self, offset: u64, bytes: &[u8]) -> Result<(), Error>;

    fn truncate(&mut self, length: u64) -> Result<(), Error>;

    /// Gives the recording its final name.
    fn commit(self: Box<Self>) -> Result<(), Error>;

    /// Removes what was written.
    fn discard(self: Box<Self>);
}

pub(crate) struct Writer {
    file: Box<dyn Sink>,
    file_length: u64,
    /// Where `sealed` goes. The file is final up to here.
    offset: u64,
    sealed: Vec<u8>,
    block: StepsEncoder,
    block_frames: u32,
    marks: Vec<u8>,
    frame: u32,
    last_keyframe: Option<u32>,
    next_keyframe: u32,
}

impl Writer {
    /// Begins a recording at the simulation's present frame, whose hash is `hash`.
    pub fn start<G>(
        file: Box<dyn Sink>,
        simulation: &Simulation<G>,
        hash: StateHash,
        from_snapshot: bool,
    ) -> Result<Self, Error> {
        let mut writer = Self::with_header(file, &Header::of(simulation, hash, from_snapshot))?;
        let begun = if from_snapshot {
            writer.store_state(ChunkKind::START, simulation)
        } else {
            writer.note_marks(simulation.events());
            writer.store_state(ChunkKind::KEYFRAME, simulation)
        };
        writer.or_discard(begun)
    }

    /// Begins a recording that is the same as `recording` up to `frame`, under this header.
    pub fn copy(
        file: Box<dyn Sink>,
        header: &Header,
        recording: &Recording,
        frame: u32,
    ) -> Result<Self, Error> {
        let mut writer = Self::with_header(file, header)?;
        let copied = writer.copy_chunks(recording, recording.0.body_offset, frame);
        writer.or_discard(copied)
    }

    fn with_header(file: Box<dyn Sink>, header: &Header) -> Result<Self, Error> {
        let mut writer = Self {
            file,
            file_length: 0,
            offset: 0,
            sealed: [&MAGIC[..], &FORMAT_VERSION.to_le_bytes()].concat(),
            block: StepsEncoder::default(),
            block_frames: header.tick_rate.min(LONGEST_BLOCK_FRAMES),
            marks: Vec::new(),
            frame: header.first_frame,
            last_keyframe: None,
            next_keyframe: 0,
        };
        let payload = header.encode();
        if let Err(error) = writer.require_fit(ChunkKind::HEADER, payload.len(), "the header") {
            return writer.or_discard(Err(error));
        }
        writer.append(ChunkKind::HEADER, &payload);
        if !header.stored.is_empty() {
            writer.append(ChunkKind::STORED, &header.stored.to_bytes());
        }
        Ok(writer)
    }

    /// A file without its beginning is of no use, so it is not left behind.
    fn or_discard(mut self, begun: Result<(), Error>) -> Result<Self, Error> {
        match begun.and_then(|()| self.write_sealed()) {
            Ok(()) => Ok(self),
            Err(error) => {
                self.file.discard();
                Err(error)
            }
        }
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }

    pub fn frame(&self) -> u32 {
        self.frame
    }

    /// Adds the step that the simulation has just taken.
    pub fn push<G>(
        &mut self,
        simulation: &Simulation<G>,
        input: &InputFrame,
        hash: StateHash,
    ) -> Result<(), Error> {
        self.add_step(&simulation.info().filter_input(input), hash, simulation.events());
        if self.is_keyframe_due() {
            self.keyframe(simulation);
        }
        self.seal_if_full()
    }

    /// Adds a step that was taken elsewhere.
    pub fn push_confirmed(
        &mut self,
        input: &InputFrame,
        hash: StateHash,
        events: &[Event],
    ) -> Result<(), Error> {
        self.add_step(input, hash, events);
        self.seal_if_full()
    }

    pub fn is_keyframe_due(&self) -> bool {
        self.frame >= self.next_keyframe
    }

    fn add_step(&mut self, input: &InputFrame, hash: StateHash, events: &[Event]) {
        self.block.push(input, hash);
        self.frame += 1;
        self.note_marks(events);
    }

    fn seal_if_full(&mut self) -> Result<(), Error> {
        if self.block.count() >= self.block_frames || self.marks.len() >= BUFFER_BYTES {
            self.require_marks_fit()?;
            self.seal();
        }
        if self.sealed.len() >= BUFFER_BYTES { self.write_sealed() } else { Ok(()) }
    }

    fn note_marks(&mut self, events: &[Event]) {
        for event in events {
            if let Event::Mark(name) = event {
                append_mark(&mut self.marks, self.frame, name);
            }
        }
    }

    fn require_marks_fit(&mut self) -> Result<(), Error> {
        self.require_fit(ChunkKind::MARKS, self.marks.len(), "the marks of one step")
    }

    fn require_fit(&self, kind: ChunkKind, length: usize, what: &str) -> Result<(), Error> {
        if length <= kind.limit_bytes() as usize {
            return Ok(());
        }
        let message = format!("{what} passed the limit of {} MB", kind.limit_bytes() >> 20);
        Err(Error::new(ErrorKind::Limit, message).in_file(self.path().display()))
    }

    /// Stores the present frame, unless it is stored already.
    pub fn keyframe<G>(&mut self, simulation: &Simulation<G>) {
        if self.last_keyframe != Some(self.frame) {
            // Keyframes are a cache, so a state that cannot be stored is only a slower seek.
            self.schedule_keyframe(&[]);
            let _ = self.store_state(ChunkKind::KEYFRAME, simulation);
        }
    }

    fn store_state<G>(&mut self, kind: ChunkKind, simulation: &Simulation<G>) -> Result<(), Error> {
        self.require_marks_fit()?;
        let payload = encode_state(&guard::save(simulation)?);
        self.require_fit(kind, payload.len(), "the state")?;
        self.seal();
        self.append(kind, &payload);
        self.schedule_keyframe(&payload);
        Ok(())
    }

    fn schedule_keyframe(&mut self, last_payload: &[u8]) {
        let file_bytes = self.offset + self.sealed.len() as u64;
        let index =
            self.frame / KEYFRAME_INTERVAL_FRAMES + intervals_after(last_payload, file_bytes);
        self.last_keyframe = Some(self.frame);
        self.next_keyframe = index.saturating_mul(KEYFRAME_INTERVAL_FRAMES);
    }

    fn append(&mut self, kind: ChunkKind, payload: &[u8]) {
        append_chunk(&mut self.sealed, self.offset, kind, self.frame, payload);
    }

    fn append_open_block(&mut self) {
        if self.block.count() > 0 {
            let (first, payload) = (self.frame - self.block.count(), self.block.payload());
            append_chunk(&mut self.sealed, self.offset, ChunkKind::STEPS, first, &payload);
        }
        if !self.marks.is_empty() {
            append_chunk(&mut self.sealed, self.offset, ChunkKind::MARKS, self.frame, &self.marks);
        }
    }

    fn seal(&mut self) {
        self.append_open_block();
        self.block = StepsEncoder::default();
        self.marks.clear();
    }

    /// Brings the file up to date, with the input of the step that is about to be taken.
    pub fn write_ahead(&mut self, pending: Option<&InputFrame>) -> Result<(), Error> {
        let sealed_length = self.sealed.len();
        self.append_open_block();
        if let Some(input) = pending {
            self.append(ChunkKind::PENDING, &encode_input(input));
        }
        let end = self.offset + self.sealed.len() as u64;
        self.write(sealed_length)?;
        if self.file_length > end {
            self.file.truncate(end)?;
            self.file_length = end;
        }
        Ok(())
    }

    fn write_sealed(&mut self) -> Result<(), Error> {
        self.write(self.sealed.len())
    }

    /// Writes the buffer, of which the first `final_length` bytes will never change.
    fn write(&mut self, final_length: usize) -> Result<(), Error> {
        if let Err(error) = self.file.write_at(self.offset, &self.sealed) {
            // Half a tail would read as damage. Without it, the file is only cut short.
            let _ = self.file.truncate(self.offset);
            return Err(error);
        }
        self.file_length = self.file_length.max(self.offset + self.sealed.len() as u64);
        self.offset += final_length as u64;
        self.sealed.clear();
        Ok(())
    }

    /// Forgets every step after `frame`. `recording` is what has been written so far.
    pub fn rewind(&mut self, recording: &Recording, frame: u32) -> Result<(), Error> {
        recording.require_frame(frame)?;
        self.block = StepsEncoder::default();
        self.marks.clear();
        self.offset = recording.offset_before(frame);
        // What is kept is written again where it was, byte for byte.
        self.copy_chunks(recording, self.offset, frame)?;
        self.write_ahead(None)
    }

    fn copy_chunks(&mut self, recording: &Recording, offset: u64, last: u32) -> Result<(), Error> {
        let mut steps = StepsDecoder::default();
        let mut written = Ok(());
        recording.for_each_chunk(offset, |head, chunks| {
            self.frame = head.frame.min(last);
            match head.kind {
                ChunkKind::STEPS if head.frame >= last => return Ok(false),
                ChunkKind::STEPS => {
                    steps.load(chunks.payload(head)?)?;
                    for step in steps.by_ref().take((last - head.frame) as usize) {
                        self.block.push(&step.input, step.hash);
                        self.frame += 1;
                    }
                }
                ChunkKind::MARKS => decode_marks(chunks.payload(head)?, |frame, name| {
                    if frame <= last {
                        append_mark(&mut self.marks, frame, name);
                    }
                })?,
                ChunkKind::START | ChunkKind::KEYFRAME if head.frame <= last => {
                    match chunks.payload(head) {
                        Err(Fault::Damaged(_)) if head.kind == ChunkKind::KEYFRAME => {}
                        payload => {
                            let payload = payload?;
                            self.append(head.kind, payload);
                            self.schedule_keyframe(payload);
                        }
                    }
                }
                _ => {}
            }
            self.seal();
            if self.sealed.len() >= BUFFER_BYTES {
                written = self.write_sealed();
            }
            Ok(written.is_ok())
        })?;
        self.frame = last;
        written
    }

    /// Ends a run that went well.
    pub fn finish<G>(mut self, simulation: &Simulation<G>) -> Result<(), Error> {
        self.keyframe(simulation);
        self.end(None, None)
    }

    /// Writes the end mark, after the input of the step that failed, and names the file.
    pub fn end(
        mut self,
        pending: Option<&InputFrame>,
        failure: Option<&Failure>,
    ) -> Result<(), Error> {
        self.seal();
        if let Some(input) = pending {
            self.append(ChunkKind::PENDING, &encode_input(input));
        }
        self.append(ChunkKind::END, &encode_end_mark(failure));
        self.write_ahead(None)?;
        self.file.commit()
    }
}

fn intervals_after(payload: &[u8], file_bytes: u64) -> u32 {
    let adds_up = file_bytes > LONG_FILE_BYTES && payload.len() > SMALL_KEYFRAME_BYTES;
    let for_space = payload.len() / KEYFRAME_ALLOWANCE_BYTES;
    let for_time = state_length(payload).unwrap_or(0) / STATE_ALLOWANCE_BYTES;
    1 + u32::from(adds_up) + for_space.max(for_time) as u32
}
