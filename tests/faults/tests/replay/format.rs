//! A second reader and writer, made from `docs/formats.md` alone, and what they show of the format.

use crate::support::*;
use ratchet_replay::{Ending, Recording};
use ratchet_sim::{Channel, Player, SavedState};
use twox_hash::XxHash3_64;

const PREAMBLE: &[u8] = b"\x89RRC\r\n\x1a\n\x01\0\0\0";

#[derive(Clone, Debug, PartialEq)]
pub struct Chunk {
    pub kind: u8,
    pub frame: u32,
    pub payload: Vec<u8>,
}

fn take<const N: usize>(bytes: &mut &[u8]) -> [u8; N] {
    bytes.split_off(..N).unwrap().try_into().unwrap()
}

fn take_u32(bytes: &mut &[u8]) -> u32 {
    u32::from_le_bytes(take(bytes))
}

fn take_u64(bytes: &mut &[u8]) -> u64 {
    u64::from_le_bytes(take(bytes))
}

fn take_text<'a>(bytes: &mut &'a [u8]) -> &'a str {
    let length = take_u64(bytes) as usize;
    str::from_utf8(bytes.split_off(..length).unwrap()).unwrap()
}

fn take_varint(bytes: &mut &[u8]) -> u32 {
    let [byte] = take(bytes);
    u32::from(byte & 0x7f) | if byte < 0x80 { 0 } else { take_varint(bytes) << 7 }
}

pub fn split(file: &[u8]) -> Vec<Chunk> {
    let mut bytes = file.strip_prefix(PREAMBLE).unwrap();
    let mut chunks = Vec::new();
    while !bytes.is_empty() {
        let ([kind], length, frame) =
            (take(&mut bytes), take_u32(&mut bytes), take_u32(&mut bytes));
        take_u32(&mut bytes);
        chunks.push(Chunk {
            kind,
            frame,
            payload: bytes.split_off(..length as usize).unwrap().into(),
        });
        take_u64(&mut bytes);
    }
    chunks
}

/// A file with these chunks, and the right checksums for them.
pub fn join(chunks: &[Chunk]) -> Vec<u8> {
    let mut file = PREAMBLE.to_vec();
    for Chunk { kind, frame, payload } in chunks {
        let offset = file.len() as u64;
        let checksum = |bytes: &[u8]| XxHash3_64::oneshot_with_seed(offset, bytes).to_le_bytes();
        let head =
            [&[*kind][..], &(payload.len() as u32).to_le_bytes(), &frame.to_le_bytes()].concat();
        file.extend([&head, &checksum(&head)[..4], payload, &checksum(payload)].concat());
    }
    file
}

const SCRIPT: &str = "seed 7\nset mode=hard\nframes 130\n3-70 right\n5 p2 stick=-1,0.5";

fn changed(
    change: impl FnOnce(&mut Vec<Chunk>),
) -> (Folder, Result<Recording, ratchet_sim::Error>) {
    let folder = Folder::new();
    folder.record("a.rec", scripted(SCRIPT));
    let mut chunks = split(&folder.read("a.rec"));
    change(&mut chunks);
    let opened = Recording::open(folder.write("b.rec", join(&chunks)));
    (folder, opened)
}

#[test]
fn the_documented_framing_gives_the_same_bytes() {
    let folder = Folder::new();
    folder.record_bot("a.rec", 130);
    let chunks = split(&folder.read("a.rec"));
    assert_eq!(join(&chunks), folder.read("a.rec"));

    let layout = chunks.iter().map(|chunk| format!("{}{}", char::from(chunk.kind), chunk.frame));
    assert_eq!(Vec::from_iter(layout).join(" "), "H0 k0 F0 F60 m120 F120 k130 E130");
    assert_eq!(chunks[4].payload, b"\x5a\x0aalien_dead");
    assert_eq!(chunks[7].payload, [0]);
}

#[test]
fn the_header_reads_as_documented() {
    let folder = Folder::new();
    folder.record("a.rec", scripted(SCRIPT));
    let chunks = split(&folder.read("a.rec"));
    let bytes = &mut &chunks[0].payload[..];

    assert_eq!((take_u32(bytes), take_text(bytes), take_u32(bytes)), (2, "gallery", 1));
    assert_eq!((take_u32(bytes), take_u64(bytes), take(bytes)), (60, 7, [2]));
    assert_eq!((take_u64(bytes), take_text(bytes), take_text(bytes)), (1, "mode", "hard"));
    let actions = Vec::from_iter((0..take_u64(bytes)).map(|_| (take(bytes), take_text(bytes))));
    assert_eq!(actions, [([0], "left"), ([1], "right"), ([2], "fire")]);
    assert_eq!(take_u64(bytes), 0, "fingerprints");
    let first_hash = original().run(scripted(SCRIPT).frames(0)).unwrap().hash.unwrap();
    assert_eq!((take_u64(bytes), *bytes), (first_hash.to_bits(), &[0][..]));
}

#[test]
fn steps_and_keyframes_read_as_documented() {
    let folder = Folder::new();
    folder.record("a.rec", scripted(SCRIPT));
    let chunks = split(&folder.read("a.rec"));
    let hash_at = |frame| original().run(scripted(SCRIPT).frames(frame)).unwrap().hash.unwrap();

    let bytes = &mut &chunks[2].payload[..];
    let hashes = Vec::from_iter((0..take_u32(bytes)).map(|_| take_u64(bytes)));
    assert_eq!([hashes[0], hashes[59]], [hash_at(1).to_bits(), hash_at(60).to_bits()]);
    let mut changes = Vec::new();
    while !bytes.is_empty() {
        let [wait, key, zigzag] = [(); 3].map(|()| take_varint(bytes));
        let delta = if zigzag % 2 == 0 { zigzag as i32 / 2 } else { -(zigzag as i32 + 1) / 2 };
        changes.push((wait, key / 8, key % 8, delta));
    }
    let stick = [(2, 1, 1, -256), (0, 2, 1, 128), (1, 1, 1, 256), (0, 2, 1, -128)];
    assert_eq!(changes, [&[(3, 0, 0, 2)][..], &stick].concat());
    assert!(chunks[3].payload.ends_with(&[0, 0, 4, 11, 0, 3]), "a block starts from no input");

    let bytes = &mut &chunks[5].payload[..];
    let (length, state) =
        (take_u32(bytes), miniz_oxide::inflate::decompress_to_vec(bytes).unwrap());
    assert_eq!(state.len(), length as usize);
    assert_eq!(SavedState::from_bytes(&state).unwrap().hash(), hash_at(130));
}

#[test]
fn inputs_are_read_back_without_the_game() {
    let inputs: Result<Vec<_>, _> =
        Folder::new().record("a.rec", scripted(SCRIPT)).inputs().collect();
    let inputs = inputs.unwrap();
    assert_eq!(inputs.len(), 130);
    let buttons = |frame: usize| inputs[frame][Player::ONE].channel(Channel::Buttons);
    assert_eq!([2, 3, 60, 70, 71].map(buttons), [0, 2, 2, 2, 0]);
}

#[test]
fn what_a_later_version_may_add_is_passed_over() {
    let (_folder, opened) = changed(|chunks| {
        chunks[0].payload.extend(b"a later field");
        chunks.last_mut().unwrap().payload.extend(b"a later field");
        chunks.insert(3, Chunk { kind: b'x', frame: 60, payload: b"a later chunk".into() });
    });
    assert!(original().verify(&opened.unwrap()).unwrap().is_ok());
}

#[test]
fn what_a_later_version_must_understand_is_refused_by_name() {
    let chunk = Chunk { kind: b'X', frame: 60, payload: Vec::new() };
    let (_folder, opened) = changed(|chunks| chunks.insert(3, chunk));
    assert_contains(opened.unwrap_err(), "b.rec: uses a chunk of kind 'X'");

    let (folder, opened) = changed(|chunks| chunks[2].payload.extend([0, 0xa0, 6, 2]));
    assert_contains(opened.unwrap_err(), "uses input channel 100");

    let mut bytes = folder.read("a.rec");
    bytes[8] = 2;
    assert_contains(Recording::open(folder.write("c.rec", bytes)).unwrap_err(), "format version 2");
}

#[test]
fn a_raised_engine_rules_version_is_told() {
    let (_folder, opened) = changed(|chunks| chunks[0].payload[0] = 3);
    let notes = original().verify(&opened.unwrap()).unwrap().notes;
    assert_eq!(notes, ["it was recorded with the engine's rules version 3, and this is 2"]);
}

#[test]
fn a_missing_block_is_damage_even_with_good_checksums() {
    let (_folder, opened) = changed(|chunks| _ = chunks.remove(3));
    let recording = opened.unwrap();
    assert!(matches!(recording.ending(), Ending::Damaged));
    assert_eq!(recording.frames(), 60);
}
