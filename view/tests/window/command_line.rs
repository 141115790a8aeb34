use crate::{
    PROGRAM,
    driver::*,
    support::{Display, wait_for},
};
use std::{fs, process::Command};

fn run_with_no_display(home: &Home, arguments: &str) -> Ended {
    let mut command = Command::new(PROGRAM);
    home.enter(&mut command).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    let output = command.args(arguments.split_whitespace()).output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ended { status: output.status.code(), stdout, stderr }
}

#[test]
fn with_no_display_it_exits_with_2_says_what_to_do_and_leaves_no_file() {
    let home = Home::new();
    home.record_bot("in.rec", 5);
    for arguments in ["", "play --record out.rec", "watch in.rec"] {
        let ended = run_with_no_display(&home, arguments);
        assert_eq!((ended.status, ended.stdout.as_str()), (Some(2), ""), "{ended:?}");
        assert!(ended.stderr.contains("no display") && ended.stderr.contains("help:"), "{ended:?}");
    }
    assert_eq!(home.path("").read_dir().unwrap().count(), 1);
}

#[test]
fn a_mistake_is_named_before_any_window_opens() {
    let home = Home::new();
    home.record_bot("in.rec", 5);
    let original = fs::read(home.path("in.rec")).unwrap();
    fs::write(home.path("keys.toml"), "[player1]\nfier = 'z'").unwrap();
    let save = replayer().start("shump", &Default::default()).unwrap().save().unwrap();
    fs::write(home.path("a.save"), save.to_bytes()).unwrap();
    let cases = [
        ("play shmup", "no game \"shmup\""),
        ("play --players 3", "1 to 2 players, not 3"),
        ("play --set levle=2", "no option \"levle\""),
        ("play --load missing.save", "missing.save"),
        ("play colony --load a.save", "a.save: this is a snapshot of shump, not colony"),
        ("play --load a.save --seed 3", "cannot be used with"),
        ("play --record in.rec", "--force"),
        ("play --record nowhere/out.rec", "nowhere"),
        ("play --record out.rec --no-record", "cannot be used with"),
        ("play --bindings keys.toml", "keys.toml:2: shump has no action \"fier\""),
        ("play --bindings missing.toml", "missing.toml"),
        ("play --assets missing", "missing"),
        ("watch missing.rec", "missing.rec"),
        ("watch keys.toml", "keys.toml"),
        ("watch in.rec --frame 6", "in.rec: has no frame 6"),
        ("watch in.rec --frame wave_9", "in.rec: has no frame or mark \"wave_9\""),
        ("watch in.rec --record ./in.rec --force", "never replaces the recording watched"),
        ("bindings --players 0", "from 1 to 2"),
    ];
    for (arguments, expected) in cases {
        let ended = run_with_no_display(&home, arguments);
        assert!(
            ended.status == Some(2) && ended.stderr.contains(expected),
            "{arguments}: {ended:?}"
        );
    }
    assert_eq!(fs::read(home.path("in.rec")).unwrap(), original);
}

#[test]
fn an_error_after_the_window_has_opened_exits_with_2_and_no_crash() {
    let (display, home) = (Display::start(), Home::new());
    let assets = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets");
    let copied = Command::new("cp").arg("-R").arg(assets).arg(home.path("assets")).status();
    assert!(copied.unwrap().success());
    fs::write(home.path("assets/sounds/hit.wav"), b"RIFF\x04\0\0\0WAVE").unwrap();
    let ended = Viewer::spawn(&display, &home, "play --assets assets").wait();
    assert!(ended.status == Some(2) && ended.stderr.contains("damaged WAV"), "{ended:?}");
}

#[test]
fn printed_bindings_read_back_the_same_however_they_are_saved() {
    let home = Home::new();
    let printed = run_with_no_display(&home, "bindings --players 2").stdout;
    let edited = printed.replace("\"space\"", "\"enter\"");
    assert_ne!(edited, printed);
    let windows = format!("\u{feff}{}", edited.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [edited.as_bytes(), windows.as_bytes(), &utf16] {
        fs::write(home.path("keys.toml"), bytes).unwrap();
        assert_eq!(
            run_with_no_display(&home, "bindings --players 2 --bindings keys.toml").stdout,
            edited
        );
    }
}

#[test]
fn it_has_a_version_examples_and_completions() {
    let version = format!("ratchet-view {}\n", env!("CARGO_PKG_VERSION"));
    let cases = [
        ("--version", version.as_str()),
        ("--help", "ratchet-view play shump --seed 7"),
        ("render --help", "ratchet-view render boss.rec"),
        ("completions bash", "--no-record"),
    ];
    for (arguments, expected) in cases {
        let ended = run_with_no_display(&Home::new(), arguments);
        assert!(
            ended.status == Some(0) && ended.stdout.contains(expected),
            "{arguments}: {ended:?}"
        );
    }
}

#[test]
fn the_bindings_file_in_the_manual_is_read_as_it_says() {
    let home = Home::new();
    let after_fence = include_str!("../../../docs/viewer.md").split("```toml").nth(1).unwrap();
    fs::write(home.path("keys.toml"), after_fence.split("```").next().unwrap()).unwrap();
    let printed = run_with_no_display(&home, "bindings --players 2 --bindings keys.toml").stdout;
    for line in
        ["dead_zone = 0.25", r#"fire = ["enter", "pad_south"]"#, r#"fire = ["q"]"#, "pause = []"]
    {
        assert!(printed.contains(line), "{printed}");
    }
}

#[test]
fn what_cannot_be_printed_for_a_full_disk_exits_with_2() {
    let home = Home::new();
    for arguments in ["bindings", "completions bash", "--help", "--version"] {
        let full = fs::File::options().write(true).open("/dev/full").unwrap();
        let mut command = Command::new(PROGRAM);
        let output =
            home.enter(&mut command).args(arguments.split(' ')).stdout(full).output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(2) && stderr.contains("no space"),
            "{arguments}: {stderr}"
        );
    }
}

#[test]
fn under_nohup_a_hangup_does_not_stop_a_render() {
    let home = Home::new();
    home.record_bot("in.rec", 60);
    let arguments = "render in.rec --frames 0..60 --scale 1 --out out.gif".split(' ');
    let mut command = Command::new("nohup");
    let mut render = home.enter(&mut command).arg(PROGRAM).args(arguments).spawn().unwrap();
    // Its handlers are in place once it catches Ctrl-C, which is signal 2.
    wait_for("the handlers", || {
        let status = fs::read_to_string(format!("/proc/{}/status", render.id())).ok()?;
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:"))?;
        (u64::from_str_radix(caught.trim(), 16).ok()? & 2 != 0).then_some(())
    });
    let hang_up = format!("kill -HUP {}", render.id());
    let status = wait_for("the end", || {
        Command::new("sh").args(["-c", &hang_up]).status().unwrap();
        render.try_wait().unwrap()
    });
    assert_eq!((status.code(), home.path("out.gif").exists()), (Some(0), true));
}
