//! Recordings in memory.

use super::{Ending, Recording, source::Reader, writer::Sink};
use crate::{
    format::{ChunkKind, append_chunk, encode_end_mark},
    guard::failure_of_panic,
};
use ratchet_sim::Error;
use std::{
    fmt,
    panic::PanicHookInfo,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

/// Memory that holds one recording, for where there are no files. Clones share it.
///
/// Its bytes can be read at any moment, even by a panic hook in the middle of a step.
///
/// ```
/// # use ratchet_replay::{MemoryFile, Recorder, Recording, Replayer, Destination};
/// # use ratchet_sim::{InputFrame, Setup};
/// let mut simulation = Replayer::new(ratchet_games::all()).start("shump", &Setup::new())?;
/// let memory = MemoryFile::new("play.rec");
/// let mut recorder = Recorder::create_in(&Destination::Memory(memory.clone()), &simulation)?;
/// recorder.step(&mut simulation, &InputFrame::default())?;
/// recorder.finish(&simulation)?;
///
/// assert_eq!(Recording::from_bytes("play.rec", memory.bytes())?.frames(), 1);
/// # Ok::<(), ratchet_sim::Error>(())
/// ```
#[derive(Clone)]
pub struct MemoryFile(Arc<Shared>);

struct Shared {
    name: PathBuf,
    /// Never locked while game code runs. A write copies them if a [`Recording`] has them open.
    bytes: Mutex<Arc<Vec<u8>>>,
}

impl MemoryFile {
    /// An empty one. Errors and reports call it `name`.
    pub fn new(name: impl Into<PathBuf>) -> Self {
        Self(Arc::new(Shared { name: name.into(), bytes: Mutex::default() }))
    }

    /// What a file would hold now. Until the run is finished, that reads as cut short.
    pub fn bytes(&self) -> Vec<u8> {
        self.lock().to_vec()
    }

    /// How many bytes it holds.
    pub fn size_bytes(&self) -> usize {
        self.lock().len()
    }

    /// For a panic hook, where a panic aborts: the run so far, as a whole recording.
    ///
    /// If a step is under way, the recording ends in this panic, and repeats it under `verify`.
    pub fn bytes_after_panic(&self, panic: &PanicHookInfo) -> Vec<u8> {
        let mut bytes = self.bytes();
        if let Ok(recording) = self.open()
            && matches!(recording.ending(), Ending::CutShort)
            && recording.0.intact_offset == bytes.len() as u64
        {
            let frame = recording.last_frame();
            let failure =
                recording.pending_input().map(|_| failure_of_panic(frame.saturating_add(1), panic));
            append_chunk(&mut bytes, 0, ChunkKind::END, frame, &encode_end_mark(failure.as_ref()));
        }
        bytes
    }

    pub(super) fn open(&self) -> Result<Recording, Error> {
        let bytes = Arc::clone(&self.lock());
        Recording::read(self.path(), Reader::of_bytes(bytes))
    }

    fn lock(&self) -> MutexGuard<'_, Arc<Vec<u8>>> {
        self.0.bytes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Sink for MemoryFile {
    fn path(&self) -> &Path {
        &self.0.name
    }

    /// Drops what follows at once, so that no reader meets the remains of an older tail.
    fn write_at(&mut self, offset: u64, new: &[u8]) -> Result<(), Error> {
        let mut shared = self.lock();
        let bytes = Arc::make_mut(&mut shared);
        bytes.truncate(offset as usize);
        bytes.extend_from_slice(new);
        Ok(())
    }

    fn truncate(&mut self, length: u64) -> Result<(), Error> {
        self.write_at(length, &[])
    }

    fn commit(self: Box<Self>) -> Result<(), Error> {
        Ok(())
    }

    fn discard(self: Box<Self>) {
        *self.lock() = Arc::default();
    }
}

impl fmt::Debug for MemoryFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} bytes in memory", self.path().display(), self.size_bytes())
    }
}
