//! Every format that the manual names, whole and damaged.

use crate::{PAN, open, speaker::Speaker, wav};
use ratchet_sim::{AssetFiles, AssetList, Assets, Cue, Error, Event};

// A quarter of a second of a 441 Hz sine at half the loudest, mono at 22,050 Hz, from libsndfile.
const OGG: &[u8] = include_bytes!("files/tone.ogg");
const MP3: &[u8] = include_bytes!("files/tone.mp3");

/// Two frames of mono at half the loudest. Each sample is predicted to be 3 less than the one
/// before, and each residual adds 3.
fn qoa() -> Vec<u8> {
    let frame = |samples: u64| {
        let slices = samples.div_ceil(20);
        let head = 1 << 56 | 22_050 << 32 | samples << 16 | (24 + 8 * slices);
        let (history, weights, slice) = (0x4000_4000_4000_4000, 0x1fff, 0o22222222222222222222);
        [vec![head, history, weights], vec![slice; slices as usize]].concat()
    };
    let words = [vec![0x716f_6166 << 32 | 5220], frame(5120), frame(100)].concat();
    words.into_iter().flat_map(u64::to_be_bytes).collect()
}

fn as_sound_and_music(file: &[u8]) -> [Result<Assets, Error>; 2] {
    let list = AssetList::new(AssetFiles::new().file("file", file.to_vec()));
    [list.clone().sound("tone", "file"), list.music("tone", "file")].map(|list| list.load(None))
}

#[test]
fn ogg_mp3_and_qoa_are_heard_as_a_sound_and_loop_as_music() {
    for (format, file) in [("Ogg", OGG), ("MP3", MP3), ("QOA", &qoa())] {
        // The margin is for a lossy encoding, and for the ringing of the resampler.
        let assert_heard = |level: f32| {
            assert!((level.abs() / PAN - 0.5).abs() < 0.15, "{format} was heard at {level}");
        };
        let [sound, music] = as_sound_and_music(file).map(Result::unwrap);
        {
            let mut speaker = Speaker::plug_in();
            let audio = &mut speaker.open(&sound);
            audio.play(&[Event::Sound(Cue::new("tone"))]);
            assert_heard(audio.peak());
        }
        assert_heard(Speaker::plug_in().open(&music).level_with(Some("tone"), false));
    }
}

/// What is said of the file as a sound and as music. Where nothing is, it is played.
fn complaints(file: &[u8]) -> [Option<String>; 2] {
    as_sound_and_music(file).map(|assets| {
        let played = assets.and_then(|assets| open(&assets)).map(|mut audio| {
            audio.play(&[Event::Sound(Cue::new("tone"))]);
            audio.music(Some("tone"), false);
        });
        played.err().map(|error| error.message().to_owned())
    })
}

#[track_caller]
fn assert_refused(file: &[u8], cause: &str) {
    for complaint in complaints(file) {
        let complaint = complaint.unwrap_or_else(|| panic!("{} bytes were taken", file.len()));
        assert_eq!(complaint, format!("the sound \"tone\" {cause}"));
    }
}

fn with_bytes(file: &[u8], at: usize, bytes: &[u8]) -> Vec<u8> {
    [&file[..at], bytes, &file[at + bytes.len()..]].concat()
}

#[test]
fn an_ogg_file_that_is_cut_or_changed_is_refused() {
    let _speaker = Speaker::unplugged();
    let damaged = "is an empty or damaged OGG file";
    for at in [30, 58, 1000, OGG.len() - 200, OGG.len() - 1] {
        assert_refused(&OGG[..at], damaged);
        assert_refused(&with_bytes(OGG, at, &[!OGG[at]]), damaged);
    }
    assert_refused(&OGG.repeat(2), damaged);
    assert_eq!(complaints(&[OGG, b"TAG of a music player"].concat()), [None, None]);
}

#[test]
fn a_qoa_file_that_is_cut_or_misstates_a_length_is_refused() {
    let _speaker = Speaker::unplugged();
    let (file, damaged) = (qoa(), "is an empty or damaged QOA file");
    for length in [8, 18, 1000, file.len() - 64, file.len() - 1] {
        assert_refused(&file[..length], damaged);
    }
    for samples in [0_u32, 4, 5120, 5221, u32::MAX] {
        assert_refused(&with_bytes(&file, 4, &samples.to_be_bytes()), damaged);
    }
    for at in 8..16 {
        assert_refused(&with_bytes(&file, at, &[file[at] ^ 0x40]), damaged);
    }
}

#[test]
fn an_mp3_file_plays_its_whole_frames_and_is_refused_if_it_has_none() {
    let _speaker = Speaker::unplugged();
    let header_frame = &MP3[..208];
    for file in [&MP3[..100], header_frame, &[header_frame, &[0; 2000]].concat()] {
        assert_refused(file, "is an empty or damaged MP3 file");
    }
    let picture = [&b"ID3\x03\0\0\0\x20\0\0"[..], &[0; 1 << 19]].concat();
    for file in [&MP3[..MP3.len() - 100], &[&picture, MP3].concat()] {
        assert_eq!(complaints(file), [None, None]);
    }
}

#[test]
fn a_wav_file_of_an_unknown_encoding_or_an_absurd_rate_is_refused() {
    let _speaker = Speaker::unplugged();
    let (file, damaged) = (wav(0.5, 2000, 16), "is an empty or damaged WAV file");
    assert_refused(&with_bytes(&file, 20, &[0x55, 0]), damaged);
    assert_refused(&with_bytes(&file, 24, &[1, 0]), damaged);
    // A writer that streams leaves the lengths unknown.
    let streamed = with_bytes(&with_bytes(&file, 4, &[0xff; 4]), 40, &[0xff; 4]);
    assert_eq!(complaints(&streamed), [None, None]);
}
