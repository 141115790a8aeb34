//! Music and other loops, decoded as they play.

use super::device::Device;
use super::effect::{Samples, file_type};
use crate::sound::{Voice, damaged, structure};
use ratchet_sim::{Error, Sound};
use raylib_sys as ffi;

/// A sound that loops.
pub(super) struct Track {
    stream: ffi::Music,
    /// Missing until it has started.
    voice: Option<Voice>,
    /// raylib reads from this for as long as the stream is loaded.
    _file: Vec<u8>,
}

impl Track {
    pub fn load(_: &Device, sound: &Sound) -> Result<Self, Error> {
        structure::check(sound)?;
        let bytes = sound.bytes();
        let (kind, file) = match sound.extension() {
            // raylib streams only some kinds of WAV, and reads past the end of any QOA as it loops.
            "wav" | "qoa" => (c".wav".into(), Samples::decode_checked(sound, bytes)?.to_wav()),
            "mp3" => {
                // Its header may state a length though no frame follows.
                Samples::decode_checked(sound, structure::start_of_mp3(bytes))?;
                (file_type(sound), bytes.to_vec())
            }
            _ => (file_type(sound), bytes.to_vec()),
        };
        // SAFETY: the device is open, and the track keeps the file until it is unloaded.
        unsafe {
            let stream =
                ffi::LoadMusicStreamFromMemory(kind.as_ptr(), file.as_ptr(), file.len() as i32);
            let track = Self { stream, voice: None, _file: file };
            // raylib would spin for ever on music of no length.
            if ffi::IsMusicValid(stream) { Ok(track) } else { Err(damaged(sound)) }
        }
    }

    pub fn update(&mut self, voice: Voice, paused: bool) {
        // SAFETY: the stream is loaded, and `Audio` keeps the device open for longer.
        unsafe {
            if paused {
                return ffi::PauseMusicStream(self.stream);
            }
            let before = self.voice.replace(voice);
            if before != Some(voice) {
                ffi::SetMusicVolume(self.stream, voice.gain);
                ffi::SetMusicPitch(self.stream, voice.pitch);
                ffi::SetMusicPan(self.stream, voice.pan);
            }
            if before.is_some() {
                ffi::ResumeMusicStream(self.stream);
            } else {
                ffi::PlayMusicStream(self.stream);
            }
            ffi::UpdateMusicStream(self.stream);
        }
    }
}

impl Drop for Track {
    fn drop(&mut self) {
        // SAFETY: it is unloaded once, with the device open. raylib checks each part for null.
        unsafe { ffi::UnloadMusicStream(self.stream) }
    }
}
