use crate::{COUNT, SPRITE, TUNED, WHOLE, driver::*, game::Probe, support::Display};
use ratchet_replay::{AssetFolder, Recording};
use std::{fs, path::Path};

const WARNING: [u8; 3] = [0xff, 0xd7, 0x5e];

fn home_with_assets() -> Home {
    let home = Home::new();
    fs::create_dir(home.path("assets")).unwrap();
    for file in Path::new("assets").read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        fs::copy(&file, home.path("").join(&file)).unwrap();
    }
    home
}

fn square_of(color: [u8; 3]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 32, 32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&color.repeat(32 * 32)).unwrap();
    file
}

#[test]
fn an_edited_sprite_and_tuning_value_show_and_every_recording_verifies() {
    let (display, home) = (Display::start(), home_with_assets());
    let viewer = Viewer::open(&display, &home, "play --assets assets --record out.rec");
    viewer.tap("F6 space");
    viewer.wait_for_color(COUNT, [10, 0, 0], true);
    viewer.wait_for_color(SPRITE, [0, 200, 0], true);

    fs::write(home.path("square.tmp"), square_of([200, 100, 50])).unwrap();
    fs::rename(home.path("square.tmp"), home.path("assets/square.png")).unwrap();
    viewer.wait_for_color(SPRITE, [200, 100, 50], true);
    fs::write(home.path("assets/tuning.toml"), "blue = 250").unwrap();
    viewer.wait_for_color(TUNED, [0, 0, 250], true);
    viewer.tap("space");
    viewer.wait_for_color(COUNT, [20, 0, 0], true);

    let ended = viewer.close();
    assert_eq!((ended.status, ended.stdout.as_str()), (Some(0), "out.rec\nout-2.rec\nout-3.rec\n"));
    assert!(
        ended
            .stderr
            .contains("out-2.rec is from before this edit: replay it with --assets out.rec.assets"),
        "{ended:?}"
    );
    let mut last_frame = 0;
    for (name, assets) in
        [("out.rec", "out.rec.assets"), ("out-2.rec", "out.rec.assets"), ("out-3.rec", "assets")]
    {
        let recording = Recording::open(home.path(name)).unwrap();
        let verdict = replayer()
            .assets(AssetFolder::open(home.path(assets)).unwrap())
            .verify(&recording)
            .unwrap();
        assert!(verdict.is_ok() && recording.damage().is_none(), "{name}: {verdict:?}");
        assert_eq!(
            std::mem::replace(&mut last_frame, recording.last_frame()),
            recording.first_frame()
        );
    }
}

#[test]
fn a_bad_edit_shows_its_error_and_play_goes_on_with_the_old_assets() {
    let (display, home) = (Display::start(), home_with_assets());
    let viewer = Viewer::open(&display, &home, "play --assets assets --no-record");
    viewer.tap("F6");
    let whole_png = square_of([1, 2, 3]);
    let cases = [
        ("tuning.toml", &b"blue = 999"[..]),
        ("square.png", &[&whole_png[..45], &[0; 60]].concat()),
        ("beep.wav", b"RIFF\x04\0\0\0WAVE"),
    ];
    for (count, (name, bytes)) in (1..).zip(cases) {
        let path = home.path("assets").join(name);
        let good = fs::read(&path).unwrap();
        fs::write(&path, bytes).unwrap();
        viewer.wait_for_color(WHOLE, WARNING, true);
        viewer.tap("space");
        viewer.wait_for_color(COUNT, [10 * count, 0, 0], true);
        assert_eq!([viewer.pixels(SPRITE), viewer.pixels(TUNED)], [[[0, 200, 0]], [[0, 0, 100]]]);
        fs::write(&path, good).unwrap();
        viewer.wait_for_color(WHOLE, WARNING, false);
    }
    let ended = viewer.close();
    assert!(cases.iter().all(|(name, _)| ended.stderr.contains(name)), "{ended:?}");
}

#[test]
fn a_development_build_knows_the_folder_that_it_embedded() {
    let folders = <Probe as ratchet_sim::Game>::info().assets.source().embedded_folders();
    let expected = [(String::new(), format!("{}/assets", env!("CARGO_MANIFEST_DIR")))];
    assert_eq!(folders, &expected[..usize::from(cfg!(debug_assertions))]);
}

#[test]
fn resume_goes_on_from_where_the_last_play_stopped_and_from_before_a_crash() {
    let (display, home) = (Display::start(), Home::new());
    let first =
        Viewer::spawn(&display, &home, "play --resume --frames 7 --record first.rec").wait();
    assert!(
        first.status == Some(0) && first.stderr.contains("has not been played yet"),
        "{first:?}"
    );

    let viewer = Viewer::open(&display, &home, "play --resume --record second.rec");
    viewer.wait_for_title("frame 7 of 7");
    viewer.send("keydown space");
    viewer.tap("F8");
    viewer.send("keyup space keydown Delete");
    viewer.tap("F8");
    assert_eq!(viewer.wait().status, Some(1));
    display.xdotool("keyup Delete");

    let viewer = Viewer::open(&display, &home, "play --resume --record third.rec");
    viewer.tap("F8");
    viewer.wait_for_title("frame 9 of 9");
    viewer.close_cleanly();
    assert_eq!(verified(&home.path("third.rec")).downcast::<Probe>().unwrap().game().count, 1);
}
