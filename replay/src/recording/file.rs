//! Recordings in files.

use super::{
    Ending, Recording,
    scan::scan,
    source::{Reader, Source},
    writer::Sink,
};
use ratchet_host::{NewFile, io_error, is_being_written, open_regular, read_all};
use ratchet_sim::Error;
use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
    path::Path,
    sync::{Arc, Mutex, PoisonError},
};

impl Recording {
    /// Opens and checks a file. It fails only if not even the first frame is intact, or if the
    /// file needs a later version of Ratchet.
    ///
    /// A file that is still being recorded is copied into memory, and reads as cut short.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let file = open_regular(path)?;
        // A recorder claims its file before it writes, so only an empty one may have one unseen.
        if length_of(&file, path)? > 0 && !is_being_written(path) {
            return Self::read_file(file, path);
        }
        let mut contents = scan(path, Reader::of_bytes(read_all(file, path, u64::MAX)?.into()))?;
        if contents.damage.is_some() {
            // The copy may have been made in the middle of a write.
            contents.ending = Ending::CutShort;
            contents.damage = Some("is cut short, as it is still being written".to_owned());
        }
        Ok(Self(Arc::new(contents)))
    }

    /// For the file's own recorder, which knows that no write is under way.
    pub(super) fn open_own(path: &Path) -> Result<Self, Error> {
        Self::read_file(open_regular(path)?, path)
    }

    fn read_file(file: File, path: &Path) -> Result<Self, Error> {
        let length = length_of(&file, path)?;
        Self::read(path, Reader::new(Arc::new(Mutex::new(file)), length))
    }
}

fn length_of(file: &File, path: &Path) -> Result<u64, Error> {
    file.metadata().map(|metadata| metadata.len()).map_err(|error| io_error(path, "read", &error))
}

/// Holding the file open, not its name, keeps a reader on the same bytes when `bless` replaces it.
impl Source for Mutex<File> {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = self.lock().unwrap_or_else(PoisonError::into_inner);
        let read = file.seek(SeekFrom::Start(offset)).and_then(|_| file.read(buffer));
        read.map_err(|error| {
            io::Error::new(error.kind(), io_error(Path::new(""), "read", &error).message())
        })
    }
}

impl Sink for NewFile {
    fn path(&self) -> &Path {
        self.current_path()
    }

    fn write_at(&mut self, offset: u64, bytes: &[u8]) -> Result<(), Error> {
        let mut file = self.file();
        let written = file.seek(SeekFrom::Start(offset)).and_then(|_| file.write_all(bytes));
        written.map_err(|error| io_error(self.path(), "write", &error))
    }

    fn truncate(&mut self, length: u64) -> Result<(), Error> {
        NewFile::truncate(self, length).map_err(|error| io_error(self.path(), "write", &error))
    }

    fn commit(self: Box<Self>) -> Result<(), Error> {
        NewFile::commit(*self)
    }

    fn discard(self: Box<Self>) {
        NewFile::discard(*self);
    }
}
