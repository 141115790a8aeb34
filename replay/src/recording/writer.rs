//! Writing the chunks of a recording.
//!
//! Chunks are *sealed* about once a second, and never change after that. The open block, its marks
//! and the input of the step about to be taken are the *tail*. A live recording rewrites its tail
//! in place before every step, so the file is whole up to the step that crashes.
//!
//! A live recording does not wait for a large keyframe. Once that is encoded, it goes in at its
//! frame, and the chunks since then move up. So the file ends the same on a machine of any speed.
//!
//! ```text
//! while it is encoded   … F540 F600 F660 tail
//! afterwards            … F540 k600 F600 F660 tail
//! ```

use super::{Recording, backlog::Backlog};
use crate::{
    failure::Failure,
    format::{
        ChunkKind, FORMAT_VERSION, Fault, Header, MAGIC, StepsDecoder, StepsEncoder, append_chunk,
        append_mark, append_moved_chunks, decode_marks, encode_end_mark, encode_input,
        encode_state, state_length,
    },
    guard,
};
use ratchet_sim::{Error, ErrorKind, Event, InputFrame, Simulation, StateHash, Tilemap};
use std::{
    panic::{RefUnwindSafe, UnwindSafe},
    path::Path,
};

const KEYFRAME_INTERVAL_FRAMES: u32 = 600;
/// A keyframe waits one more interval for each of these that the last one took.
const KEYFRAME_ALLOWANCE_BYTES: usize = 64 << 10;
/// And for each of these before it was compressed, since encoding takes that long.
const STATE_ALLOWANCE_BYTES: usize = 1 << 20;
/// Even small keyframes add up, so in a long file all but the smallest wait one interval more.
const LONG_FILE_BYTES: u64 = 256 << 10;
const SMALL_KEYFRAME_BYTES: usize = 2 << 10;
const LONGEST_BLOCK_FRAMES: u32 = 240;
/// Sealed chunks are written once they reach this size, and marks are sealed.
const BUFFER_BYTES: usize = 64 << 10;
/// A state with fewer bytes, tiles and entities than these is not worth a thread.
const LARGE_STATE_BYTES: usize = 16 << 10;
const MANY_TILES: usize = 8 << 10;
const MANY_ENTITIES: usize = 256;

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
    /// How much of `sealed` is in the file, and is kept only because a keyframe will move it.
    written: usize,
    backlog: Backlog,
    block: StepsEncoder,
    block_frames: u32,
    marks: Vec<u8>,
    frame: u32,
    last_keyframe: Option<u32>,
    next_keyframe: u32,
    last_state_bytes: usize,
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
            written: 0,
            backlog: Backlog::default(),
            block: StepsEncoder::default(),
            block_frames: header.tick_rate.min(LONGEST_BLOCK_FRAMES),
            marks: Vec::new(),
            frame: header.first_frame,
            last_keyframe: None,
            next_keyframe: 0,
            last_state_bytes: 0,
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

    /// Adds the step that the simulation has just taken, and waits for its keyframe.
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

    /// Adds a step, with no keyframe.
    pub fn push_confirmed(
        &mut self,
        input: &InputFrame,
        hash: StateHash,
        events: &[Event],
    ) -> Result<(), Error> {
        self.add_step(input, hash, events);
        self.seal_if_full()
    }

    fn is_keyframe_due(&self) -> bool {
        self.frame >= self.next_keyframe
    }

    fn add_step(&mut self, input: &InputFrame, hash: StateHash, events: &[Event]) {
        self.block.push(input, hash);
        self.frame += 1;
        self.note_marks(events);
    }

    fn seal_if_full(&mut self) -> Result<(), Error> {
        let is_full = self.block.count() >= self.block_frames || self.marks.len() >= BUFFER_BYTES;
        if is_full || self.is_between_intervals() {
            self.require_marks_fit()?;
            self.seal();
        }
        if self.sealed.len() - self.written >= BUFFER_BYTES { self.write_sealed() } else { Ok(()) }
    }

    /// A block always ends here, since whether a keyframe follows may not be known yet.
    fn is_between_intervals(&self) -> bool {
        self.frame.is_multiple_of(KEYFRAME_INTERVAL_FRAMES)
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

    /// Stores the present frame if it is due and the simulation is at it. A large state comes late.
    pub fn offer_keyframe<G>(&mut self, simulation: &Simulation<G>) -> Result<(), Error> {
        if !self.is_keyframe_due() || self.frame != simulation.frame() {
            return Ok(());
        }
        if !self.is_between_intervals() || self.backlog.is_full() {
            self.settle(None)?;
        }
        if !self.is_keyframe_due() {
            return Ok(());
        }
        let is_late = self.backlog.first_offset().is_some() || self.is_large(simulation);
        if Backlog::HAS_THREADS
            && is_late
            && let Ok(snapshot) = guard::guard(self.frame, || Ok(simulation.snapshot()))
        {
            self.seal();
            self.backlog.add((self.frame, self.sealed_end()), snapshot);
            self.next_keyframe = frame_after(self.frame, 1);
            return Ok(());
        }
        self.settle(None)?;
        if self.is_keyframe_due() {
            self.keyframe(simulation);
        }
        Ok(())
    }

    /// The last keyframe does not tell, if a level has been loaded since.
    fn is_large<G>(&self, simulation: &Simulation<G>) -> bool {
        let world = simulation.world();
        let tiles = |map: &Tilemap| (map.width() * map.height()) as usize * map.layers().count();
        self.last_state_bytes >= LARGE_STATE_BYTES
            || world.try_tilemap().map_or(0, tiles) >= MANY_TILES
            || world.entity_count() >= MANY_ENTITIES
    }

    /// Waits for the keyframes that are late, and writes them.
    pub fn settle(&mut self, pending: Option<&InputFrame>) -> Result<(), Error> {
        while self.backlog.first_offset().is_some() {
            self.write_late_keyframe(pending)?;
        }
        Ok(())
    }

    /// In one write with all that follows it, so that the file is whole before and after.
    fn write_late_keyframe(&mut self, pending: Option<&InputFrame>) -> Result<(), Error> {
        let Some(((frame, offset), payload)) = self.backlog.take_first() else { return Ok(()) };
        let (place, unoffered_frame) = ((offset - self.offset) as usize, self.next_keyframe);
        let later = self.sealed.split_off(place);
        let payload = payload.filter(|it| it.len() <= ChunkKind::KEYFRAME.limit_bytes() as usize);
        if let Some(payload) = &payload {
            append_chunk(&mut self.sealed, self.offset, ChunkKind::KEYFRAME, frame, payload);
        }
        self.schedule_keyframe(frame, &payload.unwrap_or_default());
        self.backlog.go_on(self.next_keyframe, self.sealed_end() - offset);
        self.next_keyframe = self.next_keyframe.max(unoffered_frame);
        append_moved_chunks(&mut self.sealed, self.offset, &later);
        self.written = self.written.min(place);

        let written = self.write_with_tail(pending);
        // A disk that has no room for the keyframe still has room for the steps that it held.
        if written.is_err() && self.offset + place as u64 == offset {
            self.sealed.truncate(place);
            self.sealed.extend(later);
            self.backlog = Backlog::default();
            let _ = self.write_with_tail(pending);
        }
        written
    }

    /// Stores the present frame, unless it is stored already.
    pub fn keyframe<G>(&mut self, simulation: &Simulation<G>) {
        if self.last_keyframe != Some(self.frame) {
            // Keyframes are a cache, so a state that cannot be stored is only a slower seek.
            self.schedule_keyframe(self.frame, &[]);
            let _ = self.store_state(ChunkKind::KEYFRAME, simulation);
        }
    }

    fn store_state<G>(&mut self, kind: ChunkKind, simulation: &Simulation<G>) -> Result<(), Error> {
        self.require_marks_fit()?;
        let payload = encode_state(&guard::save(simulation)?);
        self.require_fit(kind, payload.len(), "the state")?;
        self.seal();
        self.append(kind, &payload);
        self.schedule_keyframe(self.frame, &payload);
        Ok(())
    }

    /// `payload` is that of the keyframe of `frame`, with which `sealed` ends.
    fn schedule_keyframe(&mut self, frame: u32, payload: &[u8]) {
        self.last_keyframe = Some(frame);
        self.next_keyframe = frame_after(frame, intervals_after(payload, self.sealed_end()));
        self.last_state_bytes = state_length(payload).unwrap_or(0);
    }

    fn sealed_end(&self) -> u64 {
        self.offset + self.sealed.len() as u64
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
        if self.backlog.is_first_ready() {
            return self.write_late_keyframe(pending);
        }
        self.write_with_tail(pending)
    }

    fn write_with_tail(&mut self, pending: Option<&InputFrame>) -> Result<(), Error> {
        let sealed_length = self.sealed.len();
        self.append_open_block();
        if let Some(input) = pending {
            self.append(ChunkKind::PENDING, &encode_input(input));
        }
        let end = self.sealed_end();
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

    /// Writes the buffer, of which all but the first `sealed_length` bytes is the tail.
    fn write(&mut self, sealed_length: usize) -> Result<(), Error> {
        let start = self.offset + self.written as u64;
        if let Err(error) = self.file.write_at(start, &self.sealed[self.written..]) {
            // Half a tail would read as damage. Without it, the file is only cut short.
            let _ = self.file.truncate(start);
            return Err(error);
        }
        self.file_length = self.file_length.max(self.sealed_end());
        self.sealed.truncate(sealed_length);
        let final_end = self.backlog.first_offset().unwrap_or(self.sealed_end());
        self.sealed.drain(..(final_end - self.offset) as usize);
        (self.offset, self.written) = (final_end, self.sealed.len());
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
                            self.schedule_keyframe(self.frame, payload);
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
        self.settle(None)?;
        self.keyframe(simulation);
        self.end(None, None)
    }

    /// Writes the end mark, after the input of the step that failed, and names the file.
    pub fn end(
        mut self,
        pending: Option<&InputFrame>,
        failure: Option<&Failure>,
    ) -> Result<(), Error> {
        self.settle(pending)?;
        self.seal();
        if let Some(input) = pending {
            self.append(ChunkKind::PENDING, &encode_input(input));
        }
        self.append(ChunkKind::END, &encode_end_mark(failure));
        self.write_ahead(None)?;
        self.file.commit()
    }
}

fn frame_after(frame: u32, intervals: u32) -> u32 {
    (frame / KEYFRAME_INTERVAL_FRAMES + intervals).saturating_mul(KEYFRAME_INTERVAL_FRAMES)
}

fn intervals_after(payload: &[u8], file_bytes: u64) -> u32 {
    let adds_up = file_bytes > LONG_FILE_BYTES && payload.len() > SMALL_KEYFRAME_BYTES;
    let for_space = payload.len() / KEYFRAME_ALLOWANCE_BYTES;
    let for_time = state_length(payload).unwrap_or(0) / STATE_ALLOWANCE_BYTES;
    1 + u32::from(adds_up) + for_space.max(for_time) as u32
}
