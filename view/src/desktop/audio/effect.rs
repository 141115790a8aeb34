//! Short sounds, decoded ahead of time.

use super::device::Device;
use crate::sound::{Voice, damaged, structure, wav_file};
use ratchet_sim::{Error, Sound};
use raylib_sys::{self as ffi, TraceLogLevel};
use std::{ffi::CString, ops::RangeInclusive};

/// How many times one sound can overlap itself.
const VOICE_COUNT: usize = 4;
/// Any other is damage, and resampling from it could take gigabytes.
const SAMPLE_RATES: RangeInclusive<u32> = 1000..=768_000;

pub(super) struct Effect {
    /// The first owns the samples, and the rest share them.
    voices: [ffi::Sound; VOICE_COUNT],
    oldest: usize,
}

impl Effect {
    pub fn load(_: &Device, sound: &Sound) -> Result<Self, Error> {
        let samples = Samples::decode(sound)?;
        // SAFETY: the device is open, and the samples are valid. raylib copies them.
        unsafe {
            let first = ffi::LoadSoundFromWave(samples.0);
            if !ffi::IsSoundValid(first) {
                ffi::UnloadSound(first);
                return Err(damaged(sound));
            }
            let voice = |index| if index == 0 { first } else { ffi::LoadSoundAlias(first) };
            Ok(Self { voices: std::array::from_fn(voice), oldest: 0 })
        }
    }

    pub fn play(&mut self, Voice { gain, pitch, pan }: Voice) {
        let voice = self.voices[self.oldest];
        self.oldest = (self.oldest + 1) % VOICE_COUNT;
        // SAFETY: the voice is loaded, and `Audio` keeps the device open for longer.
        unsafe {
            ffi::SetSoundVolume(voice, gain);
            ffi::SetSoundPitch(voice, pitch);
            ffi::SetSoundPan(voice, pan);
            ffi::PlaySound(voice);
        }
    }
}

impl Drop for Effect {
    fn drop(&mut self) {
        // SAFETY: each is unloaded once, the owner of the samples last, with the device open.
        unsafe {
            self.voices[1..].iter().for_each(|&alias| ffi::UnloadSoundAlias(alias));
            ffi::UnloadSound(self.voices[0]);
        }
    }
}

/// A decoded sound. It needs no device.
pub(super) struct Samples(ffi::Wave);

impl Samples {
    pub fn decode(sound: &Sound) -> Result<Self, Error> {
        structure::check(sound)?;
        Self::decode_checked(sound, sound.bytes())
    }

    /// `bytes` is all of a file that has been checked, or the start of one.
    pub fn decode_checked(sound: &Sound, bytes: &[u8]) -> Result<Self, Error> {
        let kind = file_type(sound);
        // SAFETY: the pointer and the length are of one slice, which is at most 64 MB.
        unsafe {
            ffi::SetTraceLogLevel(TraceLogLevel::LOG_NONE as i32);
            let samples =
                Self(ffi::LoadWaveFromMemory(kind.as_ptr(), bytes.as_ptr(), bytes.len() as i32));
            let is_valid =
                ffi::IsWaveValid(samples.0) && SAMPLE_RATES.contains(&samples.0.sampleRate);
            if is_valid { Ok(samples) } else { Err(damaged(sound)) }
        }
    }

    /// The samples as a plain WAV file. raylib decodes QOA and every kind of WAV to 16 bits.
    pub fn to_wav(&self) -> Vec<u8> {
        let ffi::Wave { frameCount: frames, sampleRate: rate, sampleSize: bits, channels, data } =
            self.0;
        let length = frames as usize * (channels * bits / 8) as usize;
        // SAFETY: a valid wave holds that many bytes.
        let samples = unsafe { std::slice::from_raw_parts(data.cast::<u8>(), length) };
        wav_file(samples, rate, bits, channels)
    }
}

impl Drop for Samples {
    fn drop(&mut self) {
        // SAFETY: raylib allocated it, or it is null.
        unsafe { ffi::UnloadWave(self.0) }
    }
}

/// As raylib names it: `.wav`.
pub(super) fn file_type(sound: &Sound) -> CString {
    CString::new(format!(".{}", sound.extension())).unwrap_or_default()
}
