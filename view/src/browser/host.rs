//! The browser's [`Host`]: recordings in memory, and stored values in localStorage.

use super::{
    inputs::code_of,
    page::{self, receive, receive_text, span, text},
};
use crate::player::{Clock, Host, Kept};
use ratchet_replay::{Destination, MemoryFile};
use ratchet_sim::{Button, Error, ErrorKind, SavedState};
use std::{cell::RefCell, panic::PanicHookInfo, path::Path, time::Duration};

/// A recording that reaches this size gives way to the next.
const RECORDING_BYTES: usize = 8 << 20;

/// The recordings that the page has yet to be given whole.
#[derive(Default)]
pub(super) struct Tapes {
    game: String,
    /// The last is the one that is growing.
    unkept: Vec<MemoryFile>,
    count: u32,
}

thread_local! {
    /// Apart from the session, which a panic leaves borrowed for ever.
    pub(super) static TAPES: RefCell<Tapes> = RefCell::default();
}

impl Tapes {
    /// Gives the page each recording as it stands, and the growing one as `latest` makes it.
    pub(super) fn keep(&mut self, latest: impl FnOnce(&MemoryFile) -> Vec<u8>) {
        let Some(growing) = self.unkept.pop() else { return };
        let numbers = self.count - self.unkept.len() as u32..;
        let all = self.unkept.drain(..).map(|ended| ended.bytes()).chain([latest(&growing)]);
        for (number, bytes) in numbers.zip(all) {
            page::keep_recording(&text(&self.game), number, &span(&bytes));
        }
        self.unkept.push(growing);
    }

    pub(super) fn keep_after(&mut self, panic: &PanicHookInfo) {
        self.keep(|growing| growing.bytes_after_panic(panic));
        self.unkept.clear();
    }

    /// For when the run has ended, and its recording with it.
    pub(super) fn keep_all(&mut self) {
        self.keep(MemoryFile::bytes);
        self.unkept.clear();
    }
}

pub(super) struct PageHost {
    game: String,
    quick_save: Option<SavedState>,
}

impl PageHost {
    pub(super) fn of_game(game: &str) -> Box<Self> {
        Box::new(Self { game: game.to_owned(), quick_save: None })
    }

    /// Asks localStorage about a key.
    fn ask(&self, kept: Kept, call: impl FnOnce(&page::Span) -> bool) -> Result<Vec<u8>, Error> {
        let key = format!("ratchet/{}/{}", self.game, kept.name());
        if call(&text(&key)) {
            return Ok(receive());
        }
        Err(Error::new(ErrorKind::Io, format!("the browser refuses storage: {}", receive_text())))
    }
}

impl Host for PageHost {
    fn clock(&self) -> Clock {
        Clock(|| Duration::from_micros((page::now_milliseconds() * 1000.0) as u64))
    }

    fn warn(&mut self, message: &str) {
        page::warn(&text(message));
    }

    fn key_cap(&self, key: Button) -> Option<String> {
        page::key_cap(&text(&code_of(key)?)).then(receive_text)
    }

    fn next_recording(&mut self) -> Option<Result<Destination, Error>> {
        let memory = MemoryFile::new(format!("{}.rec", self.game));
        TAPES.with_borrow_mut(|tapes| {
            tapes.game.clone_from(&self.game);
            tapes.unkept.push(memory.clone());
            tapes.count += 1;
        });
        Some(Ok(Destination::Memory(memory)))
    }

    fn recording_began(&mut self, _: &Path) {}

    fn is_recording_full(&self) -> bool {
        let is_large = |growing: &MemoryFile| growing.size_bytes() >= RECORDING_BYTES;
        TAPES.with_borrow(|tapes| tapes.unkept.last().is_some_and(is_large))
    }

    /// The page offers it as a download.
    fn crash_advice(&self) -> Option<String> {
        None
    }

    fn quick_save(&mut self, state: &SavedState) -> Result<(), Error> {
        self.quick_save = Some(state.clone());
        Ok(())
    }

    fn last_quick_save(&self) -> Result<Option<(String, SavedState)>, Error> {
        Ok(self.quick_save.clone().map(|state| ("the quick save".to_owned(), state)))
    }

    fn read(&mut self, kept: Kept) -> Result<Option<Vec<u8>>, Error> {
        let bytes = self.ask(kept, |key| page::read_stored(key))?;
        Ok(Some(bytes).filter(|bytes| !bytes.is_empty()))
    }

    fn write(&mut self, kept: Kept, bytes: &[u8]) -> Result<(), Error> {
        self.ask(kept, |key| page::write_stored(key, &span(bytes))).map(drop)
    }

    fn set_aside(&mut self, kept: Kept) -> Result<String, Error> {
        let key = self.ask(kept, |key| page::set_stored_aside(key))?;
        Ok(String::from_utf8_lossy(&key).into_owned())
    }
}
