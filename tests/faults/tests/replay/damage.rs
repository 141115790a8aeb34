//! Recordings that are cut, changed or forged.

use crate::{
    format::{Chunk, join, split},
    memory::assert_peak_below_256_mb,
    support::*,
};
use ratchet_replay::{Ending, Existing, Recording, Replayer, Run};
use ratchet_sim::{Rng, StateHash};

const SCRIPT: &str = "frames 64\n0 fire\n2 fire\n4 fire\n3-61 p2 left pointer=3,4";

/// A recording with every kind of chunk but a pending step, and its hash at each frame.
fn sample(folder: &Folder) -> (Vec<u8>, Vec<StateHash>) {
    let recording = folder.record("whole.rec", scripted(SCRIPT));
    assert_eq!(recording.marks().unwrap().len(), 1);
    let hash_at = |frame| original().run(scripted(SCRIPT).frames(frame)).unwrap().hash.unwrap();
    (folder.read("whole.rec"), (0..=64).map(hash_at).collect())
}

/// A damaged file is a clear error, or a true prefix that is known not to be whole.
fn intact_frames(bytes: &[u8], hashes: &[StateHash]) -> Option<u32> {
    let opened = Recording::from_bytes("bad.rec", bytes);
    let recording = opened.inspect_err(|error| assert_contains(error, "bad.rec: ")).ok()?;
    assert_eq!(recording.last_hash(), hashes[recording.frames() as usize]);
    assert_contains(recording.damage().unwrap(), &format!("{} frames intact", recording.frames()));
    assert_eq!(recording.inputs().map(Result::unwrap).count(), recording.frames() as usize);
    Some(recording.frames())
}

#[test]
fn cut_at_any_byte_a_recording_gives_a_valid_prefix_or_a_clear_error() {
    let folder = Folder::new();
    let (whole, hashes) = sample(&folder);
    let mut lengths = Vec::new();
    for length in 0..whole.len() {
        let frames = intact_frames(&whole[..length], &hashes);
        if frames.is_some() {
            let recording = Recording::from_bytes("bad.rec", &whole[..length]).unwrap();
            assert!(matches!(recording.ending(), Ending::CutShort));
        }
        if lengths.last() != Some(&frames) || length % 50 == 0 {
            folder.write("bad.rec", &whole[..length]);
            folder.run("verify bad.rec").exits(2);
        }
        lengths.push(frames);
    }
    lengths.dedup();
    assert_eq!(lengths, [None, Some(0), Some(60), Some(64)]);
    assert_peak_below_256_mb();
}

#[test]
fn with_any_one_byte_changed_a_recording_never_verifies() {
    let folder = Folder::new();
    let (whole, hashes) = sample(&folder);
    let mut rng = Rng::new(1);
    for offset in 0..whole.len() {
        for mask in [1, rng.range(2..=255u32) as u8] {
            let mut bytes = whole.clone();
            bytes[offset] ^= mask;
            if intact_frames(&bytes, &hashes).is_some() && offset % 16 == 0 {
                folder.write("bad.rec", bytes);
                let verdict = original().verify(&folder.open("bad.rec")).unwrap();
                assert!(!verdict.is_ok() && verdict.failure.is_none(), "byte {offset}");
                assert_contains(verdict.damage.unwrap(), "is damaged");
            }
        }
    }
    assert_peak_below_256_mb();
}

#[test]
fn bytes_after_the_end_are_damage() {
    let folder = Folder::new();
    let (whole, hashes) = sample(&folder);
    assert_eq!(intact_frames(&[&whole[..], b"\n"].concat(), &hashes), Some(64));
}

/// How far a forged file got.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Refused,
    Damaged,
    /// It reads as whole, so the tools worked on its forged part.
    Whole,
    Verified,
}

/// Every tool may refuse a forged file, but none may panic.
fn use_every_way(replayer: &Replayer, folder: &Folder, chunks: &[Chunk]) -> Fate {
    let Ok(recording) = Recording::from_bytes("forged.rec", join(chunks)) else {
        return Fate::Refused;
    };
    recording.marks().unwrap();
    let _ = replayer.state_at(&recording, recording.last_frame());
    let _ = replayer.playback(&recording).and_then(|mut it| it.seek(recording.last_frame()));
    let _ = std::fs::remove_file(folder.path("trimmed.rec"));
    replayer.trim(&recording, None, folder.path("trimmed.rec"), Existing::Keep).unwrap();
    match replayer.verify(&recording) {
        Ok(verdict) if verdict.is_ok() => Fate::Verified,
        _ if recording.damage().is_some() => Fate::Damaged,
        _ => Fate::Whole,
    }
}

fn count(fates: &[Fate]) -> [usize; 4] {
    [Fate::Refused, Fate::Damaged, Fate::Whole, Fate::Verified]
        .map(|fate| fates.iter().filter(|&&it| it == fate).count())
}

/// Changes each byte of the chunks of these kinds, and counts the forgeries of each [`Fate`].
#[must_use]
fn forge_each_byte(run: Run, kinds: &[u8]) -> [usize; 4] {
    let (folder, replayer, mut rng) = (Folder::new(), original().timeout(None), Rng::new(2));
    folder.record("whole.rec", run);
    let chunks = split(&folder.read("whole.rec"));
    let mut fates = Vec::new();
    for &kind in kinds {
        let index = chunks.iter().rposition(|chunk| chunk.kind == kind).unwrap();
        for offset in 0..chunks[index].payload.len() {
            let mut forged = chunks.clone();
            forged[index].payload[offset] ^= rng.pick(&[1, 0x40, 0x80, 0xff]);
            fates.push(use_every_way(&replayer, &folder, &forged));
        }
    }
    assert_peak_below_256_mb();
    count(&fates)
}

#[test]
fn a_forged_hash_or_input_never_verifies() {
    let run = scripted("0 fire\n2-5 left stick=1,0\n7 p2 right");
    let [_, damaged, whole, verified] = forge_each_byte(run, b"F");
    // Each of the 8 bytes of the 8 hashes can be forged unseen, until the replay.
    assert!(damaged > 0 && whole >= 64 && verified == 0, "{damaged} {whole} {verified}");
}

#[test]
fn a_forged_header_panics_nothing() {
    let [refused, _, whole, _] = forge_each_byte(scripted("set mode=hard\n0-3 fire"), b"H");
    // The seed and the first hash alone are 16 bytes that only a replay can check.
    assert!(refused > 0 && whole >= 16, "{refused} {whole}");
}

#[test]
fn a_forged_keyframe_panics_nothing_and_spoils_no_replay() {
    let [refused, damaged, whole, verified] = forge_each_byte(scripted("0-3 fire"), b"k");
    assert!([refused, damaged, whole] == [0; 3] && verified > 100, "{verified}");
}

#[test]
fn a_forged_pending_step_or_end_mark_panics_nothing() {
    let run = scripted("game rare-panic\n0 fire\n1 left right up down jump");
    let [_, damaged, whole, _] = forge_each_byte(run, b"PE");
    assert!(damaged > 0 && whole > 20, "{damaged} {whole}");
}

#[test]
fn forged_marks_panic_nothing() {
    let [_, damaged, whole, verified] = forge_each_byte(scripted(SCRIPT), b"m");
    assert!(damaged > 0 && whole == 0 && verified > 0, "{damaged} {whole} {verified}");
}

#[test]
fn chunks_in_any_order_with_any_kind_or_frame_panic_nothing() {
    let (folder, replayer, mut rng) = (Folder::new(), original().timeout(None), Rng::new(3));
    let chunks = split(&sample(&folder).0);
    let mut fates = Vec::new();
    for _ in 0..300 {
        let mut forged = chunks.clone();
        let [one, other] = [(); 2].map(|()| rng.range(0..forged.len() as u32) as usize);
        match rng.range(0..5) {
            0 => forged.swap(one, other),
            1 => forged.insert(one, chunks[other].clone()),
            2 => forged[one].kind = rng.pick(b"HSFPEmkx"),
            3 => forged[one].frame = rng.pick(&[0, 1, 60, 64, u32::MAX]),
            _ => forged[one].payload.truncate(other * other),
        }
        fates.push(use_every_way(&replayer, &folder, &forged));
    }
    let [refused, damaged, _, verified] = count(&fates);
    assert!(refused > 10 && damaged > 100 && verified > 10, "{refused} {damaged} {verified}");
    assert_peak_below_256_mb();
}

#[test]
fn false_lengths_allocate_nothing() {
    let (folder, replayer) = (Folder::new(), original());
    let chunks = split(&sample(&folder).0);
    let mut fates = Vec::new();
    for (index, chunk) in chunks.iter().enumerate() {
        for length in [(1u32 << 30) - 1, u32::MAX] {
            let mut forged = chunks.clone();
            forged[index].payload.splice(..chunk.payload.len().min(4), length.to_le_bytes());
            fates.push(use_every_way(&replayer, &folder, &forged));
        }
    }
    let [_, damaged, _, verified] = count(&fates);
    assert!(damaged >= 4 && verified >= 4, "both blocks and both keyframes are read");
    assert_peak_below_256_mb();
}

#[test]
fn other_commands_work_on_the_intact_part_with_a_warning() {
    let folder = Folder::new();
    let (whole, hashes) = sample(&folder);
    let second_block_offset = join(&split(&whole)[..4]).len();
    folder.write("cut.rec", &whole[..second_block_offset + 20]);
    let warning = "warning: cut.rec: is cut short; 60 frames intact";

    let info = folder.run("info cut.rec --json").exits(0).complains(warning).json();
    assert_eq!((&info["complete"], &info["frames"]), (&false.into(), &60.into()));
    folder.run("dump cut.rec --json").exits(0).complains(warning).prints(&hashes[60].to_string());
    folder.run("script cut.rec").exits(0).complains(warning).prints("frames 60");
    folder.run("verify cut.rec").exits(2).complains("error: cut.rec: is cut short; 60 frames");
    folder.run("trim cut.rec --out saved.rec").exits(0).complains(warning);
    folder.run("verify saved.rec").exits(0).prints(&format!("ok, 60 frames, hash {}", hashes[60]));
}

#[test]
fn a_file_of_another_kind_is_named_for_what_it_is() {
    let folder = Folder::new();
    let (whole, _) = sample(&folder);
    folder.run("save whole.rec --out a.save").exits(0);
    folder.write("empty.rec", "");
    folder.write("text.rec", "0-59 right fire\n");
    folder.write("git.rec", [&whole[..4], &whole[5..]].concat());
    for (words, message) in [
        ("verify none.rec", "none.rec: cannot read it"),
        ("info .", ".: is a folder"),
        ("verify empty.rec", "empty.rec: is empty"),
        ("info text.rec", "text.rec: is not a Ratchet recording"),
        ("info git.rec", "*.rec binary"),
        ("verify a.save", "a.save: is a snapshot, not a recording"),
        ("run --load whole.rec", "whole.rec: is a recording, not a snapshot"),
        ("run --load text.rec", "text.rec: "),
        ("run --script whole.rec", "whole.rec: is a recording, not text"),
    ] {
        assert_eq!(folder.run(words).exits(2).complains(message).out, "");
    }
}
