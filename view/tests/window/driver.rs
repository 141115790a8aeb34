//! Runs a viewer as a person would, and reads what it shows and records.
//!
//! Nothing here sleeps for a fixed time: each step waits for its effect, in the window's title, its
//! pixels or the recording.

use crate::{
    PROGRAM,
    hands::Hands,
    support::{Display, wait_for},
};
use ratchet_replay::{Existing, Recorder, Recording, Replayer};
use ratchet_sim::{InputFrame, Setup, Simulation};
use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::{Child, Command},
};
use tempfile::TempDir;
use x11rb::{
    protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask, PropMode},
    wrapper::ConnectionExt as _,
};

pub fn replayer() -> Replayer {
    Replayer::new(crate::games())
}

/// A user's home, which is also the folder that they work in.
pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Makes `command` run here, and keep its files here.
    pub fn enter<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.current_dir(self.0.path()).env("HOME", self.0.path());
        command.env("XDG_DATA_HOME", self.path("data")).env("XDG_CONFIG_HOME", self.path("config"))
    }

    /// Records the bot playing shump.
    pub fn record_bot(&self, name: &str, frames: u32) {
        let mut simulation = replayer().start("shump", &Setup::new()).unwrap();
        let mut recorder = Recorder::create(self.path(name), &simulation, Existing::Keep).unwrap();
        for _ in 0..frames {
            let input = simulation.bot_input().unwrap();
            recorder.step(&mut simulation, &input).unwrap();
        }
        recorder.finish(&simulation).unwrap();
    }
}

/// The game at a frame of a recording, or at its last.
pub fn state_at(path: &Path, frame: Option<u32>) -> Option<Simulation> {
    let recording = Recording::open(path).ok()?;
    let mut playback = replayer().playback(&recording).ok()?;
    playback.seek(frame.unwrap_or(recording.last_frame())).ok()?;
    Some(playback.into_simulation())
}

/// Every input of a recording, which may still be growing.
pub fn inputs(path: &Path) -> Vec<InputFrame> {
    let playback = Recording::open(path).and_then(|recording| replayer().playback(&recording));
    let mut inputs = Vec::new();
    if let Ok(mut playback) = playback {
        while playback.step() == Ok(true) {
            inputs.push(*playback.simulation().last_input());
        }
    }
    inputs
}

/// Checks that a recording is whole and verifies, and gives the game at its end.
#[track_caller]
pub fn verified(path: &Path) -> Simulation {
    let recording = Recording::open(path).unwrap();
    assert_eq!(recording.damage(), None);
    let failure = replayer().verify(&recording).unwrap().failure;
    assert!(failure.is_none(), "{failure:?}");
    state_at(path, None).unwrap()
}

/// How a run ended.
#[derive(Debug)]
pub struct Ended {
    /// `None` if a signal ended it, as in a crash.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// A running viewer.
pub struct Viewer<'a> {
    display: &'a Display,
    home: &'a Home,
    hands: Hands,
    process: Child,
    window: u32,
}

impl<'a> Viewer<'a> {
    /// Starts it, without waiting for a window.
    pub fn spawn(display: &'a Display, home: &'a Home, arguments: &str) -> Self {
        let mut command = display.command(PROGRAM);
        command.args(arguments.split_whitespace());
        Self::spawn_command(display, home, command)
    }

    pub fn spawn_command(display: &'a Display, home: &'a Home, mut command: Command) -> Self {
        home.enter(&mut command);
        command.stdout(File::create(home.path("stdout")).unwrap());
        command.stderr(File::create(home.path("stderr")).unwrap());
        let hands = Hands::on(display);
        Self { display, home, hands, process: command.spawn().unwrap(), window: 0 }
    }

    /// Starts it paused, and waits for its first picture.
    pub fn open(display: &'a Display, home: &'a Home, arguments: &str) -> Self {
        Self::spawn(display, home, &format!("{arguments} --paused")).find_window("frame.[0-9]+.of")
    }

    /// Waits for a window whose title has this pattern, and gives it the focus.
    pub fn find_window(mut self, title: &str) -> Self {
        let search =
            format!("search --all --onlyvisible --pid {} --name {title}", self.process.id());
        self.window = wait_for("the window", || {
            let ended = self.process.try_wait().unwrap();
            assert_eq!(ended, None, "{}", fs::read_to_string(self.home.path("stderr")).unwrap());
            self.display.xdotool(&search)?.parse().ok()
        });
        self.send("windowfocus WINDOW");
        self
    }

    #[allow(dead_code)]
    pub fn window(&self) -> u32 {
        self.window
    }

    /// Runs `xdotool`, with `WINDOW` standing for this one.
    #[track_caller]
    pub fn send(&self, words: &str) -> String {
        let words = words.replace("WINDOW", &self.window.to_string());
        self.display.xdotool(&words).unwrap_or_else(|| panic!("xdotool {words} failed"))
    }

    /// Taps keys, each far too briefly to last until a poll.
    pub fn tap(&self, keys: &str) {
        keys.split(' ').for_each(|key| self.hands.tap(key));
    }

    pub fn point(&self, [x, y]: [i32; 2]) {
        self.send(&format!("mousemove --window WINDOW {x} {y}"));
    }

    pub fn click(&self, at: [i32; 2], button: u8) {
        self.point(at);
        self.hands.click(button);
    }

    pub fn drag(&self, from: [i32; 2], to: [i32; 2], button: u8) {
        self.point(from);
        self.send(&format!("mousedown {button}"));
        self.point(to);
        self.send(&format!("mouseup {button}"));
    }

    pub fn title(&self) -> String {
        self.send("getwindowname WINDOW")
    }

    #[track_caller]
    pub fn wait_for_title(&self, ending: &str) {
        wait_for(ending, || self.title().ends_with(ending).then_some(()));
    }

    /// Pauses a running game, and gives the frame.
    pub fn pause(&self) -> u32 {
        wait_for("it to run", || (!self.title().contains("frame")).then_some(()));
        self.tap("F6");
        wait_for("the pause", || {
            self.title().split("frame ").nth(1)?.split(' ').next()?.parse().ok()
        })
    }

    /// Left, top, width and height.
    pub fn geometry(&self) -> [u32; 4] {
        let text = self.send("getwindowgeometry --shell WINDOW");
        let value = |name| text.lines().find_map(|line| line.strip_prefix(name)?.parse().ok());
        ["X=", "Y=", "WIDTH=", "HEIGHT="].map(|name| value(name).unwrap())
    }

    /// The pixels of a part of the window, given as left, top, width and height.
    pub fn pixels(&self, [left, top, width, height]: [u32; 4]) -> Vec<[u8; 3]> {
        let ([x, y, ..], screen) = (self.geometry(), self.display.screenshot());
        let places = (0..width * height).map(|n| (x + left + n % width, y + top + n / width));
        places.map(|(x, y)| screen.pixel(x, y)).collect()
    }

    /// Waits until a part of the window has, or lacks, a colour.
    #[track_caller]
    pub fn wait_for_color(&self, area: [u32; 4], color: [u8; 3], is_there: bool) {
        let what = format!("{color:?} in {area:?} to be {is_there}");
        wait_for(&what, || (self.pixels(area).contains(&color) == is_there).then_some(()));
    }

    /// Does what a window manager does to tell a window that it is minimised.
    pub fn minimise(&self) {
        const ICONIC: u32 = 3;
        let (connection, _) = x11rb::connect(Some(self.display.name())).unwrap();
        let state = connection.intern_atom(false, b"WM_STATE").unwrap().reply().unwrap().atom;
        let set = connection.change_property32(
            PropMode::REPLACE,
            self.window,
            state,
            state,
            &[ICONIC, 0],
        );
        set.unwrap().check().unwrap();
    }

    /// Does what Ctrl-C does.
    pub fn interrupt(self) -> Ended {
        let command = format!("kill -INT {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &command]).status().unwrap().success());
        self.wait()
    }

    /// Sends what a window manager sends for the close button.
    pub fn close(self) -> Ended {
        let (connection, _) = x11rb::connect(Some(self.display.name())).unwrap();
        let atom = |name: &[u8]| connection.intern_atom(false, name).unwrap().reply().unwrap().atom;
        let data = [atom(b"WM_DELETE_WINDOW"), 0, 0, 0, 0];
        let event = ClientMessageEvent::new(32, self.window, atom(b"WM_PROTOCOLS"), data);
        connection
            .send_event(false, self.window, EventMask::NO_EVENT, event)
            .unwrap()
            .check()
            .unwrap();
        self.wait()
    }

    #[track_caller]
    pub fn close_cleanly(self) -> String {
        let ended = self.close();
        assert_eq!(ended.status, Some(0), "{ended:?}");
        ended.stdout
    }

    pub fn wait(mut self) -> Ended {
        let status = wait_for("the viewer to exit", || self.process.try_wait().unwrap()).code();
        let [stdout, stderr] =
            ["stdout", "stderr"].map(|name| fs::read_to_string(self.home.path(name)).unwrap());
        Ended { status, stdout, stderr }
    }
}

impl Drop for Viewer<'_> {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
