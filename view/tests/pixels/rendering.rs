//! The `render` command, run with no display.

use ratchet_replay::{Existing, Recorder, Recording};
use ratchet_sim::Setup;
use std::fs::{self, File};
use std::{io::BufReader, path::PathBuf, process::Command};
use tempfile::TempDir;

type Pixels = Vec<[u8; 3]>;

/// A folder that holds `run.rec`: 200 frames of shump's bot.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        let games = ratchet_games::all();
        let game = games.get("shump").unwrap();
        let mut simulation = game.start(&Setup::new(), &game.load_assets(None).unwrap()).unwrap();
        let mut recorder =
            Recorder::create(folder.path("run.rec"), &simulation, Existing::Keep).unwrap();
        for frame in 0..200 {
            if frame == 150 {
                fs::write(folder.path("150.save"), simulation.save().unwrap().to_bytes()).unwrap();
            }
            let input = simulation.bot_input().unwrap();
            recorder.step(&mut simulation, &input).unwrap();
        }
        recorder.finish(&simulation).unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The exit status, and what went to stderr.
    fn render(&self, words: &str) -> (i32, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ratchet-view"));
        command.arg("render").args(words.split(' ')).current_dir(&self.0).env_remove("DISPLAY");
        let output = command.output().unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
    }

    fn png(&self, words: &str) -> (u32, Pixels) {
        assert_eq!(self.render(&format!("{words} --out it.png --force")), (0, String::new()));
        let file = BufReader::new(File::open(self.path("it.png")).unwrap());
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut samples = vec![0; reader.output_buffer_size().unwrap()];
        (reader.next_frame(&mut samples).unwrap().width, samples.as_chunks().0.to_vec())
    }

    /// Each picture as a viewer shows it, and its delay in hundredths of a second.
    fn gif(&self, words: &str) -> Vec<(Pixels, u16)> {
        assert_eq!(self.render(&format!("{words} --out it.gif --force")), (0, String::new()));
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let decoder = options.read_info(File::open(self.path("it.gif")).unwrap()).unwrap();
        let width = usize::from(decoder.width());
        let mut shown = vec![[0; 3]; width * usize::from(decoder.height())];
        let show = |frame: gif::Frame| {
            for (index, &[r, g, b, a]) in frame.buffer.as_chunks().0.iter().enumerate() {
                let x = usize::from(frame.left) + index % usize::from(frame.width);
                let y = usize::from(frame.top) + index / usize::from(frame.width);
                if a > 0 {
                    shown[y * width + x] = [r, g, b];
                }
            }
            (shown.clone(), frame.delay)
        };
        decoder.into_iter().map(Result::unwrap).map(show).collect()
    }
}

#[test]
fn a_png_is_of_the_frame_asked_for_at_the_size_of_the_games_window() {
    let folder = Folder::new();
    let (width, picture) = folder.png("run.rec --frame 150");
    assert_eq!((width, picture.len()), (512, 512 * 512));
    assert!(picture != folder.png("run.rec --frame 149").1);
    assert!(picture != folder.png("run.rec --frame 150 --debug").1);
    assert!(picture == folder.png("150.save").1);
    assert!(folder.png("run.rec --scale 1") == folder.png("run.rec --scale 1 --frame 200"));
}

#[test]
fn a_gif_lasts_as_long_as_its_frames_and_shows_them_exactly() {
    let folder = Folder::new();
    let pictures = folder.gif("run.rec --frames 80..200 --scale 1");
    assert_eq!(pictures.iter().map(|&(_, delay)| delay).sum::<u16>(), 200);
    assert!(pictures.iter().all(|(_, delay)| (3..=4).contains(delay)));
    for (index, frame) in [(0, 80), (30, 140), (59, 198)] {
        assert!(pictures[index].0 == folder.png(&format!("run.rec --frame {frame} --scale 1")).1);
    }
    assert_eq!(folder.gif("run.rec --frames 200..201 --scale 1").len(), 1);
}

#[test]
fn a_file_is_replaced_only_by_force() {
    let folder = Folder::new();
    fs::write(folder.path("art.png"), "a week of work").unwrap();
    let (status, message) = folder.render("run.rec --out art.png");
    assert!(status == 2 && message.contains("--force"), "{message}");
    assert_eq!(folder.render("run.rec --out art.png --force --frame 999").0, 2);
    assert_eq!(fs::read(folder.path("art.png")).unwrap(), b"a week of work");
    assert_eq!(folder.render("run.rec --out art.png --force --scale 1").0, 0);
    assert!(fs::read(folder.path("art.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn mistakes_are_named_and_leave_no_file() {
    let folder = Folder::new();
    for (words, expected) in [
        ("run.rec --frame 201 --out a.png", "run.rec: has no frame 201"),
        ("run.rec --frame wave_9 --out a.png", "run.rec: has no frame or mark \"wave_9\""),
        ("150.save --frame wave_1 --out a.png", "a snapshot holds only frame 150"),
        ("run.rec --frames 0..202 --out a.gif", "there is no frame 201"),
        ("run.rec --frames 0..99999999999 --out a.gif", "there is no frame 99999999998"),
        ("run.rec --frames 5..5 --out a.gif", "5..5"),
        ("run.rec --frames 0..9 --out a.png", "a PNG holds one frame"),
        ("run.rec --frame 1 --frames 0..9 --out a.gif", "cannot be used with"),
        ("run.rec --out a.jpg", "end the name in .png or .gif"),
        ("run.rec --scale 65 --out a.png", "8320x8320"),
        ("run.rec --scale 0 --out a.png", "--scale"),
        ("150.save --frame 3 --out a.png", "it holds only frame 150"),
        ("absent.rec --out a.png", "absent.rec"),
    ] {
        let (status, message) = folder.render(words);
        assert!(status == 2 && message.contains(expected), "{words}: {status}, {message}");
    }
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 2);
}

#[test]
fn the_intact_part_of_a_cut_recording_is_drawn_with_a_warning() {
    let folder = Folder::new();
    let whole = fs::read(folder.path("run.rec")).unwrap();
    fs::write(folder.path("cut.rec"), &whole[..whole.len() - 5]).unwrap();
    let (status, message) = folder.render("cut.rec --frame 60 --scale 1 --out cut.png");
    assert!(status == 0 && message.starts_with("warning: cut.rec"), "{message}");
    assert!(folder.path("cut.png").exists());
}

#[test]
fn a_marks_name_stands_for_its_frame() {
    let folder = Folder::new();
    let mark = Recording::open(folder.path("run.rec")).unwrap().marks().unwrap().remove(0);
    let picture = folder.png(&format!("run.rec --scale 1 --frame {}", mark.name));
    assert!(picture == folder.png(&format!("run.rec --scale 1 --frame {}", mark.frame)));
    assert!(picture != folder.png("run.rec --scale 1"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_gif_that_is_stopped_leaves_the_folder_as_it_was() {
    let folder = Folder::new();
    let out = folder.path("out");
    fs::create_dir(&out).unwrap();
    let out = out.canonicalize().unwrap();
    fs::write(out.join("it.gif"), "the old one").unwrap();
    for (signal, status) in [("INT", Some(130)), ("TERM", Some(130)), ("KILL", None)] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ratchet-view"));
        command.args("render run.rec --scale 12 --out out/it.gif --force".split(' '));
        let mut child = command.current_dir(&folder.0).spawn().unwrap();
        crate::support::wait_for("the first bytes", || {
            let open = fs::read_dir(format!("/proc/{}/fd", child.id())).ok()?;
            open.flatten().map(|entry| entry.path()).find(|link| {
                link.read_link().is_ok_and(|file| file.starts_with(&out))
                    && link.metadata().is_ok_and(|file| file.len() > 0)
            })
        });
        let kill = format!("kill -{signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(child.wait().unwrap().code(), status, "{signal}");
        assert_eq!(fs::read_dir(&out).unwrap().count(), 1, "{signal}");
        assert_eq!(fs::read(out.join("it.gif")).unwrap(), b"the old one");
    }
}
