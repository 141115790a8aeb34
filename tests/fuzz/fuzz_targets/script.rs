//! Reads a script in any encoding, and runs its first frames.

#![no_main]

use libfuzzer_sys::fuzz_target;
use ratchet_fuzz::{replayer, scratch_path};
use ratchet_replay::{Run, Script};
use ratchet_sim::ErrorKind;
use std::fs;

fuzz_target!(init: ratchet_fuzz::seeds::write().unwrap(), |data: &[u8]| {
    let path = scratch_path("input.txt");
    fs::write(&path, data).unwrap();
    match Script::read(&path) {
        Ok(script) => _ = replayer().run(Run::game("zoo").script(script).frames(6)),
        Err(error) => {
            assert_ne!(error.kind(), ErrorKind::Io);
            assert!(error.to_string().contains("input.txt"), "it names no file: {error}");
        }
    }
});
