//! The bytes that a recording is read from, with any number of readers.

use std::{
    io::{self, Read, Seek, SeekFrom},
    panic::RefUnwindSafe,
    sync::Arc,
};

pub(super) trait Source: Send + Sync + RefUnwindSafe {
    /// An error's text is a whole message, such as `cannot read it: permission denied`.
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize>;
}

impl Source for Vec<u8> {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        let rest = usize::try_from(offset).ok().and_then(|offset| self.get(offset..));
        rest.unwrap_or_default().read(buffer)
    }
}

/// Each clone has a position of its own.
#[derive(Clone)]
pub(super) struct Reader {
    source: Arc<dyn Source>,
    /// That of the source when it was opened.
    length: u64,
    position: u64,
}

impl Reader {
    pub fn new(source: Arc<dyn Source>, length: u64) -> Self {
        Self { source, length, position: 0 }
    }

    pub fn of_bytes(bytes: Arc<Vec<u8>>) -> Self {
        let length = bytes.len() as u64;
        Self::new(bytes, length)
    }

    pub fn length(&self) -> u64 {
        self.length
    }

    pub fn read_first(&self, length: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        Self { position: 0, ..self.clone() }.take(length).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read_at(self.position, buffer)?;
        self.position += length as u64;
        Ok(length)
    }
}

impl Seek for Reader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = match to {
            SeekFrom::Start(position) => position,
            SeekFrom::Current(distance) => self.position.saturating_add_signed(distance),
            SeekFrom::End(distance) => self.length.saturating_add_signed(distance),
        };
        Ok(self.position)
    }
}
