//! What is heard, read from a stand-in for the sound card.

#![cfg(target_os = "linux")]

#[path = "../../src/desktop/audio/mod.rs"]
mod audio;
mod formats;
mod mixing;
#[allow(dead_code)]
#[path = "../../src/sound/mod.rs"]
mod sound;
mod speaker;

use audio::Audio;
use ratchet_sim::{AssetFiles, AssetList, Assets, Cue, Event, Preferences, Scene, fx};
use sound::Mixer;
use speaker::Speaker;

/// The mixer on the desktop's speakers, with what a session would tell it.
struct Playing {
    mixer: Mixer,
    scene: Scene,
    preferences: Preferences,
}

impl Playing {
    fn play(&mut self, events: &[Event]) {
        self.mixer.play(events, &self.scene, &self.preferences);
    }

    fn follow(&mut self, frames: f32, paused: bool) {
        self.mixer.follow(&self.scene, &self.preferences, frames, paused);
    }

    fn music(&mut self, name: Option<&str>, paused: bool) {
        self.scene.music = name.map(String::from);
        self.follow(0.0, paused);
    }
}

fn open(assets: &Assets) -> Result<Playing, ratchet_sim::Error> {
    let mut mixer = Mixer::new(Box::new(Audio::default()));
    mixer.load(assets)?;
    Ok(Playing { mixer, scene: Scene::default(), preferences: Preferences::default() })
}

/// A mono WAV file that holds one level, as a part of the loudest.
fn wav(level: f32, sample_count: u32, bits: u32) -> Vec<u8> {
    let sample = match bits {
        8 => vec![(128.0 + level * 128.0) as u8],
        _ => ((level * 32768.0) as i16).to_le_bytes().to_vec(),
    };
    let (samples, bytes) = (sample.repeat(sample_count as usize), bits / 8);
    let length = samples.len() as u32;
    let format =
        [16, 1 << 16 | 1, 22_050, 22_050 * bytes, bits << 16 | bytes].map(u32::to_le_bytes);
    let (whole, data) = ((length + 36).to_le_bytes(), length.to_le_bytes());
    [b"RIFF", &whole[..], b"WAVEfmt ", format.as_flattened(), b"data", &data, &samples].concat()
}

fn assets() -> Assets {
    let files = AssetFiles::new()
        .file("hit.wav", wav(0.5, 2000, 16))
        .file("theme.wav", wav(0.25, 500, 8))
        .file("boss.wav", wav(-0.5, 500, 16));
    let list = AssetList::new(files).sound("hit", "hit.wav");
    list.music("theme", "theme.wav").music("boss", "boss.wav").load(None).unwrap()
}

/// raylib pans a sound in the middle to this part of its level on each side.
const PAN: f32 = 0.6875;

/// The margin is for the ringing of the resampler.
#[track_caller]
fn assert_near(heard: f32, level: f32) {
    assert!((heard - level * PAN).abs() < 0.05, "heard {heard}, and not {}", level * PAN);
}

#[test]
fn a_cue_plays_once_at_its_loudest_and_not_when_muted() {
    let mut speaker = Speaker::plug_in();
    let audio = &mut speaker.open(&assets());
    let cue = |volume| Event::Sound(Cue::new("hit").volume(volume));
    assert_near(audio.peak(), 0.0);
    audio.play(&[cue(fx!(1))]);
    assert_near(audio.peak(), 0.5);
    assert_near(audio.peak(), 0.0);
    audio.play(&[cue(fx!(0.25)), cue(fx!(0.5)), Event::Quit, cue(fx!(0.5))]);
    assert_near(audio.peak(), 0.25);
    audio.mixer.set_master(&Preferences::default(), true);
    audio.play(&[cue(fx!(1))]);
    assert_near(audio.peak(), 0.0);
}

#[test]
fn music_loops_pauses_changes_and_stops() {
    let mut speaker = Speaker::plug_in();
    let audio = &mut speaker.open(&assets());
    assert_near(audio.level_with(Some("theme"), false), 0.25);
    assert_near(audio.level_with(Some("theme"), true), 0.0);
    assert_near(audio.level_with(Some("theme"), false), 0.25);
    assert_near(audio.level_with(Some("boss"), false), -0.5);
    assert_near(audio.level_with(None, false), 0.0);
}

#[test]
fn with_no_sound_card_it_plays_on_in_silence() {
    let _speaker = Speaker::unplugged();
    let mut audio = open(&assets()).unwrap();
    audio.play(&[Event::Sound(Cue::new("hit")), Event::Sound(Cue::new("boss"))]);
    audio.music(Some("theme"), false);
}

#[test]
fn a_damaged_or_empty_sound_is_named() {
    let _speaker = Speaker::unplugged();
    let damaged =
        [wav(0.5, 0, 16), b"OggS and no more".to_vec(), b"ID3".to_vec(), b"qoaf".to_vec()];
    for file in damaged {
        let list = AssetList::new(AssetFiles::new().file("file", file));
        for list in [list.clone().sound("thud", "file"), list.music("thud", "file")] {
            let opened = list.load(None).and_then(|assets| open(&assets));
            let error = opened.err().unwrap_or_else(|| panic!("{list:?} was taken"));
            assert!(error.message().starts_with("the sound \"thud\" is an empty or"), "{error}");
            assert_eq!(error.file(), Some("file"));
        }
    }
}

/// A frame that takes long must not cut the music, which is fed once a frame.
#[test]
fn one_feeding_of_music_lasts_for_most_of_a_second() {
    let mut speaker = Speaker::plug_in();
    let audio = &mut speaker.open(&assets());
    audio.music(Some("theme"), false);
    let heard = audio.samples().filter(|&sample| sample > 0.1).count();
    assert!(heard > 2 * 44_100 * 3 / 4, "{heard} samples");
}

#[test]
fn edited_sounds_take_the_place_of_the_old_unless_one_is_damaged() {
    let mut speaker = Speaker::plug_in();
    let audio = &mut speaker.open(&assets());
    let edited = |file| {
        let list = AssetList::new(
            AssetFiles::new().file("hit.wav", file).file("theme.wav", wav(-0.25, 500, 16)),
        );
        list.sound("hit", "hit.wav").music("theme", "theme.wav").load(None).unwrap()
    };
    assert_near(audio.level_with(Some("theme"), false), 0.25);
    assert!(audio.mixer.load(&edited(wav(0.5, 0, 16))).is_err());
    assert_near(audio.level_with(Some("theme"), false), 0.25);
    audio.mixer.load(&edited(wav(0.125, 2000, 16))).unwrap();
    assert_near(audio.level_with(Some("theme"), false), -0.25);
    assert_near(audio.level_with(None, false), 0.0);
    audio.play(&[Event::Sound(Cue::new("hit"))]);
    assert_near(audio.peak(), 0.125);
}
