//! Whole sessions, driven by device events, with no window.

mod editing;
mod keeping;
#[cfg(feature = "online")]
mod online;
mod player_mode;
mod playing;
mod pointing;
mod preferences;
mod step_times;
mod watching;

use super::*;
use crate::{
    desktop::UserFiles,
    player::Bindings,
    screen::{Area, Point, Stage},
    test_game::*,
};
use ratchet_replay::{Existing, Recording};
use ratchet_sim::{Button, Games, Player, PlayerInput, Setup, StateHash, vec2};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// A little over one tick, so that each call runs exactly one for as long as any test lasts.
const TICK: Duration = Duration::from_nanos(16_666_667);

fn replayer<const VARIANT: u8>() -> Replayer {
    Replayer::new(Games::new().with::<Walk<VARIANT>>())
}

/// Verifies a recording, and gives its last frame and hash.
#[track_caller]
fn verified(path: &Path) -> (u32, StateHash) {
    let recording = Recording::open(path).unwrap();
    assert_eq!(recording.damage(), None);
    let verdict = replayer::<SOUND>().verify(&recording).unwrap();
    assert!(verdict.failure.is_none(), "{:?}", verdict.failure);
    (recording.last_frame(), verdict.hash)
}

fn record_to_out(files: &mut UserFiles, path: PathBuf) {
    files.record_to(path, Existing::Keep);
}

struct Sitting {
    session: Session,
    layout: Layout,
    folder: TempDir,
}

impl Sitting {
    fn play<const VARIANT: u8>() -> Self {
        Self::play_with::<VARIANT>(record_to_out)
    }

    fn play_with<const VARIANT: u8>(choose: impl FnOnce(&mut UserFiles, PathBuf)) -> Self {
        Self::new(TempDir::new().unwrap(), Mode::Author, choose, |host| {
            Opening::of_game(host, replayer::<VARIANT>(), "walk", &Setup::new())
        })
    }

    fn watch<const VARIANT: u8>(path: &Path) -> Self {
        Self::watch_in(Mode::Author, replayer::<VARIANT>(), path)
    }

    /// Watches a recording, once its check has ended.
    fn watch_in(mode: Mode, replayer: Replayer, path: &Path) -> Self {
        let mut watch = Self::new(TempDir::new().unwrap(), mode, record_to_out, |host| {
            Opening::of_recording(host, replayer, &Recording::open(path)?)
        });
        watch.finish_background_work();
        watch
    }

    /// `folder` is the game's own, and `choose` says where in it to record.
    fn new(
        folder: TempDir,
        mode: Mode,
        choose: impl FnOnce(&mut UserFiles, PathBuf),
        open: impl FnOnce(Box<dyn Host>) -> Result<Opening, Error>,
    ) -> Self {
        let mut files = UserFiles::in_folder(Some(folder.path().to_owned()));
        choose(&mut files, folder.path().join("out.rec"));
        let opening = open(Box::new(files)).unwrap();
        let bindings = Bindings::defaults(opening.simulation().info());
        let session = opening.begin(bindings, mode).unwrap();
        let layout = match session.run.is_playing() {
            true => layout([512.0, 512.0], 1.0, false),
            false => layout([768.0, 572.0], 1.0, true),
        };
        Self { session, layout, folder }
    }

    fn finish_background_work(&mut self) {
        loop {
            self.session.work_in_the_background(TICK);
            let is_busy =
                matches!(self.session.run.standing(), Standing::Verifying | Standing::Retaking);
            if !is_busy && !self.session.transport.is_working {
                return;
            }
            std::thread::yield_now();
        }
    }

    fn notice(&self) -> &str {
        self.session.notices.current().map_or("", |(text, _)| text)
    }

    fn send(&mut self, event: DeviceEvent) {
        self.session.handle(event, &self.layout);
    }

    fn down(&mut self, button: Button) {
        self.send(DeviceEvent::Down(Key::Button(button)));
    }

    fn up(&mut self, button: Button) {
        self.send(DeviceEvent::Up(Key::Button(button)));
    }

    fn tap(&mut self, button: Button) {
        self.down(button);
        self.up(button);
    }

    fn function_key(&mut self, number: u8) {
        self.send(DeviceEvent::Down(Key::Function(number)));
        self.send(DeviceEvent::Up(Key::Function(number)));
    }

    fn point(&mut self, x: f32, y: f32) {
        self.send(DeviceEvent::Moved(Point::new(x, y)));
    }

    fn click(&mut self, x: f32, y: f32) {
        self.point(x, y);
        self.tap(Button::MouseLeft);
    }

    /// Lets the time of this many ticks pass, a drawn frame at a time.
    fn wait(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.session.advance(TICK, &self.layout);
        }
    }

    fn frame(&self) -> u32 {
        self.session.run.frame()
    }

    fn state(&self) -> (u32, StateHash) {
        (self.frame(), self.session.run.simulation().hash().unwrap())
    }

    fn input(&self) -> PlayerInput {
        self.session.run.simulation().last_input()[Player::ONE]
    }

    /// Ends the session, and gives its outcome and the folder of its files.
    fn finish(self) -> (Result<(), Error>, TempDir) {
        (self.session.finish(), self.folder)
    }
}

fn layout([width, height]: [f32; 2], pixels_per_point: f32, is_docked: bool) -> Layout {
    let fit = |view| Stage::fit(vec2(128, 128), view, pixels_per_point);
    Layout::new(Area::new(0.0, 0.0, width, height), is_docked, fit)
}
