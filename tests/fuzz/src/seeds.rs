//! Writes a few valid inputs for each fuzz target to start from.

use crate::aseprite::{BLUE, Canvas, LAYER, RED, cel, knight, palette};
use crate::replayer;
use crate::zoo::{Zoo, full_zoo, zoo_at};
use ratchet_replay::{Existing, Run};
use ratchet_sim::{Setup, Simulation, StoredValues};
use std::{fs, path::Path};

const SCRIPT: &str = "game zoo\nseed 7\nplayers 2\nset level=3\nframes 30\n# a comment\n\
    0-5 fire  # another\n3 pointer=40,12.5 screen=8,8 wheel=-1\n\
    4-9 p2 fire stick=-1,0.5 right_stick=0,1 left_trigger=1 right_trigger=0.25\n";

const SHEET_META: &str = r#"{"version":"1.3.2","layers":[{"name":"b"}],
"frameTags":[{"name":"d","from":0,"to":1},{"name":"e","from":1,"to":1}],
"slices":[{"name":"f","keys":[{"frame":0,"bounds":{"x":0,"y":0,"w":1,"h":1},"pivot":{"x":0,"y":0}}]}]}"#;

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
    write_sprites(&corpus.join("sprites"))
}

fn write_sprites(folder: &Path) -> Result<(), Box<dyn std::error::Error>> {
    fs::create_dir_all(folder)?;
    fs::write(folder.join("knight"), knight(RED))?;
    let indexed = [palette(0, &[RED, BLUE]), LAYER.named("a"), cel(0, 0, 0).raw([2, 1], &[0, 1])];
    fs::write(folder.join("indexed"), Canvas { bits: 8, ..Canvas::rgba(2, 1) }.file(&[&indexed]))?;
    for (seed, names) in [
        ("gaps", ["a 1.ase", "a 2.ase", "a 4.ase"]),
        ("layers", ["a (b) 0.ase", "a (b) 1.ase", "a (c) 1.ase"]),
        ("tags", ["a #d 0.ase", "a #d 1.ase", "a #e.ase"]),
    ] {
        let frames =
            names.map(|name| format!(r#""{name}":{{"frame":{{"x":0,"y":0,"w":1,"h":1}}}}"#));
        let sheet = format!(r#"{{"frames":{{{}}},"meta":{SHEET_META}}}"#, frames.join(","));
        fs::write(folder.join(seed), sheet)?;
    }
    Ok(())
}
