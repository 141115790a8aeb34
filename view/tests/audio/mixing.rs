//! Pitch, pan, loops, fades and the player's volumes.

use crate::{PAN, assert_near, assets, sound::wav_file, speaker::*};
use ratchet_sim::{
    __viewer::Chosen, AssetFiles, AssetList, Assets, Cue, Event, Fx, Viewport, fx, vec2,
};

/// A tenth of a second of a square wave of 441 Hz.
fn square() -> Assets {
    let samples =
        (0..2200).flat_map(|at| if at % 50 < 25 { 16384_i16 } else { -16384 }.to_le_bytes());
    let file = wav_file(&Vec::from_iter(samples), 22_050, 16, 1);
    AssetList::new(AssetFiles::new().file("file", file)).sound("tone", "file").load(None).unwrap()
}

/// The usual length of a wave on the left, in samples.
fn wavelength(heard: &[f32]) -> f32 {
    let left = Vec::from_iter(heard.iter().copied().step_by(2));
    let rises = Vec::from_iter((1..left.len()).filter(|&at| left[at - 1] < 0.1 && left[at] >= 0.1));
    let mut lengths = Vec::from_iter(rises.windows(9).map(|rises| rises[8] - rises[0]));
    lengths.sort();
    lengths[lengths.len() / 2] as f32 / 8.0
}

fn hear(audio: &mut Listener, cues: &[Cue]) -> Vec<f32> {
    audio.play(&Vec::from_iter(cues.iter().cloned().map(Event::Sound)));
    audio.samples().collect()
}

/// The level that each side holds for a while, which leaves out the resampler's ringing.
fn sides(heard: &[f32]) -> [f32; 2] {
    [0, 1].map(|side| {
        let mut levels = Vec::from_iter(heard.iter().copied().skip(side).step_by(2));
        levels.sort_by(f32::total_cmp);
        levels[levels.len() - 200]
    })
}

#[track_caller]
fn assert_close(heard: [f32; 2], expected: [f32; 2]) {
    let is_close = (0..2).all(|side| (heard[side] - expected[side]).abs() < 0.02);
    assert!(is_close, "heard {heard:?}, and not {expected:?}");
}

#[test]
fn pitch_changes_the_frequency_of_a_cue_and_of_a_loop_as_it_plays() {
    let mut speaker = Speaker::plug_in();
    let audio = &mut speaker.open(&square());
    let tone = |pitch| Cue::new("tone").pitch(pitch);
    let [plain, high, low] =
        [fx!(1), fx!(2), fx!(0.5)].map(|pitch| wavelength(&hear(audio, &[tone(pitch)])));
    assert_close([plain / high, plain / low], [2.0, 0.5]);
    let looped = [fx!(1.5), fx!(0.25)].map(|pitch| {
        audio.scene.loops = vec![tone(pitch)];
        plain / wavelength(&audio.looping(false))
    });
    assert_close(looped, [1.5, 0.25]);
}

#[test]
fn variation_gives_other_pitches_within_its_share() {
    let mut speaker = Speaker::plug_in();
    let audio = &mut speaker.open(&square());
    let plain = wavelength(&hear(audio, &[Cue::new("tone")]));
    let mut pitches = [(); 8]
        .map(|()| plain / wavelength(&hear(audio, &[Cue::new("tone").vary_pitch(fx!(0.2))])));
    pitches.sort_by(f32::total_cmp);
    assert!(
        (0.79..0.97).contains(&pitches[0]) && (1.03..1.21).contains(&pitches[7]),
        "{pitches:?}"
    );
}

#[test]
fn pan_and_place_move_a_cue_and_two_pitches_sound_together() {
    let mut speaker = Speaker::plug_in();
    let audio = &mut speaker.open(&assets());
    audio.scene.viewport = Viewport::new(vec2(1000, 0), 2, vec2(200, 200));
    let hit = Cue::new("hit");
    let at = |x: i32| hit.clone().at(vec2(x, 0));
    let middle = [0.5 * PAN; 2];
    let cases = [
        (vec![hit.clone().pan(-1)], [0.5, 0.0]),
        (vec![hit.clone().pan(1)], [0.0, 0.5]),
        (vec![at(1000)], middle),
        (vec![at(950)], [0.49, 0.09]),
        (vec![at(9000)], [0.0, 0.5]),
        (vec![at(9000), at(1000), at(0)], middle),
        (vec![hit.clone().pan(-1), hit.clone().pan(1).pitch(2)], [0.5, 0.5]),
    ];
    for (cues, expected) in cases {
        assert_close(sides(&hear(audio, &cues)), expected);
    }
}

#[test]
fn a_loop_plays_beside_the_music_follows_its_cue_pauses_and_stops() {
    let mut speaker = Speaker::plug_in();
    let audio = &mut speaker.open(&assets());
    audio.scene.music = Some("theme".into());
    audio.scene.loops = vec![Cue::new("hit").volume(fx!(0.1)), Cue::new("hit").pan(1)];
    assert_close(audio.levels(false), [0.25 * PAN, 0.25 * PAN + 0.5]);
    assert_close(audio.levels(true), [0.0; 2]);
    audio.scene.music = None;
    audio.scene.loops = vec![Cue::new("hit").pan(-1).volume(Fx::HALF)];
    assert_close(audio.levels(false), [0.25, 0.0]);
    audio.scene.loops.clear();
    assert_close(audio.levels(false), [0.0; 2]);
}

#[test]
fn one_piece_fades_into_the_next_and_a_pause_ends_the_fade() {
    let mut speaker = Speaker::plug_in();
    let audio = &mut speaker.open(&assets());
    let mut heard_after = |name, pan: i32, frames, paused| {
        audio.scene.loops = vec![Cue::new(name).pan(pan).fade(100)];
        audio.follow(frames, paused);
        audio.levels(false)
    };
    assert_close(heard_after("theme", -1, 50.0, false), [0.25 * PAN, 0.0]);
    assert_close(heard_after("theme", -1, 500.0, false), [0.25, 0.0]);
    assert_close(heard_after("boss", 1, 50.0, false), [0.25 * PAN, -0.5 * PAN]);
    assert_close(heard_after("boss", 1, 50.0, false), [0.0, -0.5]);
    assert_close(heard_after("theme", -1, 1.0, true), [0.25, 0.0]);
}

#[test]
fn each_volume_turns_down_its_own_sounds() {
    let mut speaker = Speaker::plug_in();
    let audio = &mut speaker.open(&assets());
    audio.scene.loops = vec![Cue::new("theme").pan(-1), Cue::new("hit").pan(1)];
    let (full, half) = (Fx::ONE, Fx::HALF);
    let cases = [
        ([half, full, full], [0.0625, 0.125]),
        ([full, half, full], [0.0625, 0.5]),
        ([full, full, half], [0.25, 0.125]),
    ];
    for (volumes, expected) in cases {
        audio.preferences = Chosen { volumes, ..Chosen::default() }.into();
        let preferences = audio.preferences.clone();
        audio.mixer.set_master(&preferences, false);
        assert_close(audio.levels(false), expected);
    }
    audio.scene.loops.clear();
    // It is named as the music, though it is declared as a sound.
    assert_near(audio.level_with(Some("hit"), false), 0.5);
    audio.level_with(None, false);
    assert_close(sides(&hear(audio, &[Cue::new("hit").pan(1)])), [0.0, 0.125]);
}
