//! Recordings: reading them, and writing them so that a crash loses nothing.

#[cfg_attr(target_family = "wasm", path = "no_backlog.rs")]
mod backlog;
mod cursor;
mod destination;
#[cfg(not(target_family = "wasm"))]
mod file;
mod memory;
mod recorder;
mod scan;
mod source;
mod writer;

pub(crate) use cursor::Cursor;
pub use destination::Destination;
pub use memory::MemoryFile;
pub use recorder::Recorder;
pub(crate) use scan::Keyframe;
pub(crate) use writer::Writer;

use crate::{
    failure::Failure,
    format::{ChunkHead, ChunkKind, ChunkReader, Fault, Header, Mark, decode_marks, decode_state},
};
use ratchet_sim::{Error, ErrorKind, InputFrame, SavedState, Setup, StateHash, StoredValues};
use scan::{Contents, read_error};
use source::Reader;
use std::{collections::BTreeSet, fmt, path::Path, sync::Arc};

/// A recording, open for reading. It needs no game code, and clones share its file or its bytes.
///
/// Opening checks every byte, but keeps only the header and a short index in memory. A file that
/// is cut short or damaged still opens: [`last_frame`](Self::last_frame) is then the last one
/// intact, and [`damage`](Self::damage) says what is wrong.
///
/// ```no_run
/// let recording = ratchet_replay::Recording::open("boss.rec")?;
/// println!("{} frames of {}", recording.frames(), recording.game());
/// # Ok::<(), ratchet_sim::Error>(())
/// ```
#[derive(Clone)]
pub struct Recording(Arc<Contents>);

/// How a [`Recording`] ends.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Ending {
    /// The run ended normally.
    Finished,
    /// The file is whole, and the run ended in this failure.
    Failed(Failure),
    /// The end is missing: the game was killed, or the disk filled.
    CutShort,
    /// Some bytes are not those that were written.
    Damaged,
}

impl Recording {
    /// Checks the bytes of a recording, as [`open`](Self::open) checks a file. Errors and reports
    /// call it `name`.
    pub fn from_bytes(name: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) -> Result<Self, Error> {
        Self::read(name.as_ref(), Reader::of_bytes(Arc::new(bytes.into())))
    }

    fn read(name: &Path, reader: Reader) -> Result<Self, Error> {
        scan::scan(name, reader).map(|contents| Self(Arc::new(contents)))
    }

    /// All of its bytes, with any that are damaged.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let reader = &self.0.reader;
        reader.read_first(reader.length()).map_err(|error| read_error(self.path(), &error))
    }

    /// The path that it was opened by, or the name that its bytes were given.
    pub fn path(&self) -> &Path {
        &self.0.path
    }

    /// The name of the game.
    pub fn game(&self) -> &str {
        &self.0.header.game
    }

    /// The seed, players and options that the run began with.
    pub fn setup(&self) -> &Setup {
        &self.0.header.setup
    }

    /// The stored values that the run began with. One that starts from a snapshot has them in that.
    pub fn stored_at_start(&self) -> &StoredValues {
        &self.0.header.stored
    }

    /// Frames a second.
    pub fn tick_rate(&self) -> u32 {
        self.0.header.tick_rate
    }

    /// 0, unless the recording starts from a snapshot.
    pub fn first_frame(&self) -> u32 {
        self.0.header.first_frame
    }

    /// The last frame that has a hash.
    pub fn last_frame(&self) -> u32 {
        self.0.last_frame
    }

    /// How many steps lie between the first frame and the last.
    pub fn frames(&self) -> u32 {
        self.last_frame() - self.first_frame()
    }

    /// The recorded hash of the last frame.
    pub fn last_hash(&self) -> StateHash {
        self.0.last_hash
    }

    /// How the file ends.
    pub fn ending(&self) -> &Ending {
        &self.0.ending
    }

    /// If the file is cut short or damaged: which, and how many frames are intact.
    pub fn damage(&self) -> Option<Error> {
        let intact = crate::text::count(self.frames(), "frame");
        let message = format!("{}; {intact} intact", self.0.damage.as_ref()?);
        Some(self.error(message).with_help("the `trim` command saves them as a whole recording"))
    }

    /// Reads all the marks, in order.
    pub fn marks(&self) -> Result<Vec<Mark>, Error> {
        let mut marks = Vec::new();
        self.for_each_chunk(self.0.body_offset, |head, chunks| {
            if head.kind == ChunkKind::MARKS {
                let keep = |frame, name: &str| marks.push(Mark { frame, name: name.to_owned() });
                decode_marks(chunks.payload(head)?, keep)?;
            }
            Ok(true)
        })?;
        Ok(marks)
    }

    /// The frame of a number such as `412`, or of the first mark with this name.
    pub fn find_frame(&self, text: &str) -> Result<u32, Error> {
        if let Ok(frame) = text.parse() {
            return self.require_frame(frame).map(|()| frame);
        }
        let marks = self.marks()?;
        marks.iter().find(|mark| mark.name == text).map(|mark| mark.frame).ok_or_else(|| {
            let mut names = BTreeSet::new();
            names.extend(marks.iter().map(|mark| &*mark.name));
            Error::new(ErrorKind::Usage, format!("has no frame or mark {text:?}"))
                .with_choices("marks", names)
                .in_file(self.path().display())
        })
    }

    /// Reads the input of each step in turn, to feed a simulation of your own.
    pub fn inputs(&self) -> impl Iterator<Item = Result<InputFrame, Error>> + use<> {
        Cursor::at(self, self.first_frame()).map(|step| step.map(|step| step.input))
    }

    pub(crate) fn header(&self) -> &Header {
        &self.0.header
    }

    /// The failure that the recorded run ended in.
    pub(crate) fn failure(&self) -> Option<&Failure> {
        if let Ending::Failed(failure) = self.ending() { Some(failure) } else { None }
    }

    pub(crate) fn hash_at(&self, frame: u32) -> Result<StateHash, Error> {
        self.require_frame(frame)?;
        let step = (frame > self.first_frame()).then(|| Cursor::at(self, frame - 1).next());
        Ok(step.flatten().transpose()?.map_or(self.header().first_hash, |step| step.hash))
    }

    /// The input of a step after the last frame that was begun but never finished.
    pub(crate) fn pending_input(&self) -> Option<&InputFrame> {
        self.0.pending_input.as_ref()
    }

    /// The readable keyframes, in order. A very long recording has only some of them indexed.
    pub(crate) fn keyframes(&self) -> &[Keyframe] {
        &self.0.keyframes
    }

    pub(crate) fn keyframes_up_to(&self, frame: u32) -> &[Keyframe] {
        &self.keyframes()[..self.keyframes().partition_point(|keyframe| keyframe.frame <= frame)]
    }

    pub(crate) fn keyframes_from(&self, frame: u32) -> &[Keyframe] {
        &self.keyframes()[self.keyframes().partition_point(|keyframe| keyframe.frame < frame)..]
    }

    pub(crate) fn state_at(&self, keyframe: &Keyframe) -> Result<SavedState, Error> {
        let mut state = Err(self.fault(Fault::CutShort));
        self.for_each_chunk(keyframe.offset, |head, chunks| {
            state = decode_state(chunks.payload(head)?);
            Ok(false)
        })?;
        let state = state.map_err(|error| error.in_file(self.path().display()))?;
        if (state.frame(), state.hash()) != (keyframe.frame, keyframe.hash) {
            return Err(self.error("a stored state is not that of its frame"));
        }
        Ok(state)
    }

    /// The snapshot that the recording starts from, if it does not start from its setup.
    pub(crate) fn start_state(&self) -> Result<Option<SavedState>, Error> {
        let start = self.keyframes().first().filter(|_| self.header().starts_from_snapshot);
        start.map(|keyframe| self.state_at(keyframe)).transpose()
    }

    pub(crate) fn require_frame(&self, frame: u32) -> Result<(), Error> {
        let (first, last) = (self.first_frame(), self.last_frame());
        if (first..=last).contains(&frame) {
            return Ok(());
        }
        Err(Error::new(ErrorKind::Usage, format!("has no frame {frame}"))
            .with_help(format!("its frames are {first} to {last}"))
            .in_file(self.path().display()))
    }

    /// Where to begin reading to meet the step that starts from `frame`.
    fn offset_before(&self, frame: u32) -> u64 {
        self.keyframes_up_to(frame).last().map_or(self.0.body_offset, |keyframe| keyframe.offset)
    }

    fn chunks_from(&self, offset: u64) -> Result<ChunkReader<Reader>, Fault> {
        ChunkReader::new(self.0.reader.clone(), offset, self.0.intact_offset)
    }

    /// Visits the intact chunks from `offset` on, for as long as `visit` returns true.
    fn for_each_chunk(
        &self,
        offset: u64,
        mut visit: impl FnMut(&ChunkHead, &mut ChunkReader<Reader>) -> Result<bool, Fault>,
    ) -> Result<(), Error> {
        let mut walk = || {
            let mut chunks = self.chunks_from(offset)?;
            while let Some(head) = chunks.next_head()?
                && visit(&head, &mut chunks)?
            {}
            Ok(())
        };
        walk().map_err(|fault| self.fault(fault))
    }

    fn error(&self, message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Recording, message).in_file(self.path().display())
    }

    /// A fault in a part that was sound when the file was opened.
    fn fault(&self, fault: Fault) -> Error {
        match fault {
            Fault::Io(error) => read_error(self.path(), &error),
            _ => self.error("changed while it was being read"),
        }
    }
}

impl fmt::Debug for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (path, game, frames) = (self.path().display(), self.game(), self.frames());
        write!(f, "{path}: {frames} frames of {game}")
    }
}
