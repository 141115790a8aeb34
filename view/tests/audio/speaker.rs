//! ALSA's file plugin, writing to a pipe. The mixer runs only as fast as a test listens.

use crate::Playing;
use ratchet_sim::Assets;
use std::fs::{self, File};
use std::ops::{Deref, DerefMut};
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Mutex, MutexGuard};
use std::{env, io::Read, process::Command, thread, time::Duration};
use tempfile::TempDir;

const BLOCK_SAMPLES: usize = 512;
/// Several times what the pipe and the buffers before it hold.
const LISTEN_BLOCKS: usize = 400;

pub(crate) struct Speaker {
    folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Speaker {
    /// A machine with no sound card and no sound server.
    pub fn unplugged() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(|failed| failed.into_inner());
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("alsa.conf"), "").unwrap();
        // SAFETY: only the audio device reads the environment from C, and the turn keeps out others.
        unsafe {
            env::set_var("ALSA_CONFIG_PATH", folder.path().join("alsa.conf"));
            env::set_var("PULSE_SERVER", folder.path().join("absent"));
        }
        Self { folder, _turn: turn }
    }

    pub fn plug_in() -> Self {
        let speaker = Self::unplugged();
        let pipe = speaker.folder.path().join("pipe");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let device = format!("pcm.default {{ type file slave.pcm {{ type null }} file {pipe:?} }}");
        fs::write(speaker.folder.path().join("alsa.conf"), device).unwrap();
        speaker
    }

    pub fn open(&mut self, assets: &Assets) -> Listener {
        let (sender, blocks) = sync_channel(0);
        let path = self.folder.path().join("pipe");
        thread::spawn(move || {
            let (mut pipe, mut bytes) = (File::open(path).unwrap(), [0; BLOCK_SAMPLES * 4]);
            while pipe.read_exact(&mut bytes).is_ok() {
                let samples = bytes.as_chunks().0.iter().map(|&sample| f32::from_le_bytes(sample));
                // Once nobody listens it reads on, so that the device can close.
                let _ = sender.send(samples.collect());
            }
        });
        Listener { audio: crate::open(assets).unwrap(), blocks }
    }
}

pub(crate) struct Listener {
    blocks: Receiver<Vec<f32>>,
    audio: Playing,
}

impl Listener {
    /// The highest level in the next two seconds of sound.
    pub fn peak(&mut self) -> f32 {
        self.samples().fold(0.0, f32::max)
    }

    /// The next two seconds of sound, left and right in turn.
    pub fn samples(&mut self) -> impl Iterator<Item = f32> {
        (0..LISTEN_BLOCKS).flat_map(|_| self.block())
    }

    /// The level that is heard once this music has been kept going for two seconds.
    pub fn level_with(&mut self, music: Option<&str>, paused: bool) -> f32 {
        self.audio.scene.music = music.map(String::from);
        self.levels(paused)[0]
    }

    /// The left and the right once the loops have been kept going for two seconds, with their fades
    /// held. Each is the loudest since, as a slow test may let a stream run dry for a moment.
    pub fn levels(&mut self, paused: bool) -> [f32; 2] {
        let heard = self.looping(paused);
        let side = |side| heard.iter().copied().skip(side).step_by(2);
        [0, 1].map(|it| side(it).step_by(64).max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap())
    }

    /// The two seconds that follow two seconds of keeping the loops going.
    pub fn looping(&mut self, paused: bool) -> Vec<f32> {
        let listen = |_| {
            self.audio.follow(0.0, paused);
            self.block()
        };
        (0..2 * LISTEN_BLOCKS).map(listen).collect::<Vec<_>>()[LISTEN_BLOCKS..].concat()
    }

    fn block(&self) -> Vec<f32> {
        self.blocks.recv_timeout(Duration::from_secs(60)).expect("nothing reached the sound card")
    }
}

impl Deref for Listener {
    type Target = Playing;

    fn deref(&self) -> &Playing {
        &self.audio
    }
}

impl DerefMut for Listener {
    fn deref_mut(&mut self) -> &mut Playing {
        &mut self.audio
    }
}
