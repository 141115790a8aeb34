//! A virtual X display for one test.

use std::{
    ffi::OsStr,
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
};
use tempfile::TempDir;

/// An Xvfb server of its own, which ends when this is dropped.
pub struct Display {
    server: Child,
    name: String,
    /// Where the server keeps its screen, as a file.
    folder: TempDir,
}

impl Display {
    /// Starts a server with a 1600×1000 screen, and waits until it takes clients.
    pub fn start() -> Self {
        Self::of_size(1600, 1000)
    }

    pub fn of_size(width: u32, height: u32) -> Self {
        let screen = format!("{width}x{height}x24");
        let folder = TempDir::new().unwrap();
        // `-terminate` ends the server with its last client, even if the test is killed. The delay
        // is in seconds, and bridges the gap between two clients.
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-screen", "0", &screen, "-nolisten", "tcp"])
            .args(["-terminate", "300", "-nocursor", "-fbdir"])
            .arg(folder.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("the window tests need Xvfb; scripts/test installs it");
        let mut number = String::new();
        BufReader::new(server.stdout.take().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.trim().is_empty(), "Xvfb did not start");
        Self { server, name: format!(":{}", number.trim()), folder }
    }

    /// The value for `DISPLAY`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A command that runs on this display and no other.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", self.name()).env_remove("WAYLAND_DISPLAY");
        // The software renderer starts a thread for each core, and tests already run side by side.
        command.env("LP_NUM_THREADS", "1");
        command
    }

    /// Runs `xdotool` with these words, and returns what it printed, or `None` if it failed.
    pub fn xdotool(&self, words: &str) -> Option<String> {
        let output = self.command("xdotool").args(words.split_whitespace()).output();
        let output = output.expect("the window tests need xdotool; scripts/test installs it");
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    /// Sets the keyboard's layout, for as long as the connection that this gives is kept.
    pub fn set_layout(&self, layout: &str) -> impl Sized + use<> {
        let connection = x11rb::connect(Some(self.name())).unwrap();
        // The server gives a keyboard its own copy of the layout at its first key.
        self.xdotool("key Shift_L");
        let status = self.command("setxkbmap").arg(layout).status();
        assert!(
            status.expect("the window tests need setxkbmap; scripts/test installs it").success()
        );
        connection
    }

    /// The whole screen as it is now.
    pub fn screenshot(&self) -> Screenshot {
        // An XWD file: big-endian header fields, a colour table, then rows of blue, green, red, 0.
        let file = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let field = |index: usize| u32::from_be_bytes(file[index * 4..][..4].try_into().unwrap());
        let (header_bytes, width, height, colors) = (field(0), field(4), field(5), field(19));
        assert_eq!((field(11), field(12)), (32, width * 4), "unexpected pixel layout");
        Screenshot { width, height, bytes: file[(header_bytes + colors * 12) as usize..].to_vec() }
    }
}

/// The pixels of a [`Display`].
pub struct Screenshot {
    pub width: u32,
    pub height: u32,
    bytes: Vec<u8>,
}

impl Screenshot {
    /// Red, green and blue.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 3] {
        assert!(x < self.width && y < self.height, "({x}, {y}) is off the screen");
        let start = ((y * self.width + x) * 4) as usize;
        [self.bytes[start + 2], self.bytes[start + 1], self.bytes[start]]
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        // Asked rather than killed, so that it removes its socket.
        let asked = Command::new("sh").args(["-c", &format!("kill {}", self.server.id())]).status();
        if !asked.is_ok_and(|status| status.success()) {
            let _ = self.server.kill();
        }
        let _ = self.server.wait();
    }
}
