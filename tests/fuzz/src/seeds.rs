//! Writes a few valid inputs for each fuzz target to start from.

use crate::replayer;
use crate::zoo::{Zoo, full_zoo, zoo_at};
use ratchet_replay::{Existing, Run};
use ratchet_sim::{Setup, Simulation, StoredValues};
use std::{fs, path::Path};

const SCRIPT: &str = "game zoo\nseed 7\nplayers 2\nset level=3\nframes 30\n# a comment\n\
    0-5 fire  # another\n3 pointer=40,12.5 screen=8,8 wheel=-1\n\
    4-9 p2 fire stick=-1,0.5 right_stick=0,1 left_trigger=1 right_trigger=0.25\n";

/// Each target calls this as it starts, before libFuzzer reads the corpus.
pub fn write() -> Result<(), Box<dyn std::error::Error>> {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus");
    let [snapshots, recordings, scripts, stored] =
        ["snapshot", "recording", "script", "stored"].map(|it| corpus.join(it));
    [&snapshots, &recordings, &scripts, &stored].into_iter().try_for_each(fs::create_dir_all)?;

    let values = StoredValues::new().with("level", &2_u8).with("zoo", full_zoo().game());
    fs::write(stored.join("two"), values.to_bytes())?;
    let with_stored = Simulation::<Zoo>::with_stored(&Setup::new(), &values)?;
    for (name, zoo) in
        [("start", zoo_at(0)), ("early", zoo_at(5)), ("full", full_zoo()), ("stored", with_stored)]
    {
        fs::write(snapshots.join(name), zoo.save()?.as_bytes())?;
    }
    for (name, run) in [
        ("scripted", Run::new().script(SCRIPT.parse()?)),
        ("random", Run::game("zoo").random().players(2).frames(20)),
        ("stored", Run::new().stored(values).frames(5)),
        ("loaded", Run::new().load(snapshots.join("early")).random().frames(10)),
    ] {
        replayer().run(run.record(recordings.join(name), Existing::Replace))?;
    }
    let utf16 = "\u{feff}0-3\tFIRE\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    fs::write(scripts.join("utf-16"), utf16.collect::<Vec<u8>>())?;
    fs::write(scripts.join("plain"), SCRIPT)?;
    fs::write(scripts.join("quoted"), "set level=\"\\u{33}\"\nstate AAAA\n")?;
    fs::write(scripts.join("typed"), "0 type=\"Zoë\\b\\n\"\nstored 5254\n")?;
    Ok(())
}
