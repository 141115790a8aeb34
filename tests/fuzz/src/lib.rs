//! What the fuzz targets share. They play the zoo, a game that fills every section of a snapshot
//! and never panics by itself, so that every panic is the engine's.

#[path = "../../../sim/tests/assets/aseprite/writer.rs"]
pub mod aseprite;
pub mod chunks;
#[path = "../../../sim/tests/snapshots/reader.rs"]
pub mod reader;
pub mod seeds;
#[path = "../../../sim/tests/snapshots/zoo.rs"]
pub mod zoo;

use ratchet_replay::Replayer;
use ratchet_sim::{Games, Rng};
use std::path::PathBuf;
use tempfile::TempDir;

/// With no timeout it stays on the fuzzer's thread, and the fuzzer watches for hangs.
pub fn replayer() -> Replayer {
    Replayer::new(Games::new().with::<zoo::Zoo>()).timeout(None)
}

/// A path in a folder of this process's own.
pub fn scratch_path(name: &str) -> PathBuf {
    thread_local! {
        static FOLDER: TempDir = TempDir::new().unwrap();
    }
    FOLDER.with(|folder| folder.path().join(name))
}

/// Any index below `count`, which is not zero.
pub fn index_below(rng: &mut Rng, count: usize) -> usize {
    rng.range(0..count as u32) as usize
}

/// Has libFuzzer change the bytes, within a greatest length.
pub fn mutate(bytes: &mut Vec<u8>, most: usize) {
    let size = bytes.len();
    bytes.resize(most.max(size).max(1), 0);
    let room = bytes.len();
    let size = libfuzzer_sys::fuzzer_mutate(bytes, size, room);
    bytes.truncate(size);
}

/// Puts a mutator's result where libFuzzer wants it, if it fits, and gives the size of what is there.
pub fn deliver(result: &[u8], data: &mut [u8], size: usize, most: usize) -> usize {
    if result.len() > most.min(data.len()) {
        return size.min(most);
    }
    data[..result.len()].copy_from_slice(result);
    result.len()
}
