//! The window itself: its size, its density and its end.

use crate::exhibit::Exhibit;
use crate::painted_window::Screen;
use crate::pictures::{Desktop, rasterized, whole};
use crate::screen::{Area, Painter, Point, Stage};
use crate::support::wait_for;
use ratchet_sim::{Assets, ErrorKind, prelude::*};

fn flag() -> Simulation {
    Exhibit::new(4, 2, |world| {
        world.spawn((Transform::at(0, 0), Look::sprite("flag")));
        // It reaches past the canvas, and must not show there.
        world.spawn((Transform::at(3, 1), Look::rect(9, 9).color(Color::YELLOW)));
    })
    .start()
}

#[test]
fn a_resized_window_keeps_the_canvas_centred_and_its_pixels_even() {
    let (simulation, desktop) = (flag(), Desktop::start());
    let scene = simulation.scene().unwrap();
    let mut screen = desktop.open(simulation.world().assets(), [16, 8]);
    desktop.xdotool("windowsize --sync %1 43 40");
    wait_for("the new size", || {
        screen.poll();
        (screen.area().width == 43.0).then_some(())
    });
    let mut picture = desktop.shown(&mut screen, [43, 40], whole(&scene));
    for row in &mut picture.rows {
        assert_eq!([row.remove(0), row.remove(40), row.remove(40)], ['K'; 3]);
    }
    picture.assert_is(10, "KKKK RRGB R..Y KKKK");
}

#[test]
fn a_canvas_fills_the_window_when_a_whole_factor_would_waste_it() {
    let area =
        |width, height| Stage::fit(vec2(640, 360), Area::new(0.0, 0.0, width, height), 1.0).area();
    assert_eq!(area(1920.0, 1080.0), Area::new(0.0, 0.0, 1920.0, 1080.0));
    assert_eq!(area(700.0, 400.0), Area::new(30.0, 20.0, 640.0, 360.0));
    assert_eq!(area(1120.0, 700.0), Area::new(0.0, 35.0, 1120.0, 630.0));
    assert_eq!(area(320.0, 200.0), Area::new(0.0, 10.0, 320.0, 180.0));
}

#[test]
fn clicks_stay_true_on_a_dense_display() {
    for (dpi, side) in [(96, 512), (144, 768), (168, 896)] {
        let simulation = Exhibit::new(128, 128, |world| {
            world.spawn((Transform::at(64, 32), Look::rect(1, 1)));
        })
        .start();
        let (scene, desktop) = (simulation.scene().unwrap(), Desktop::start());
        let _setting = Resources::set(&desktop, &format!("Xft.dpi: {dpi}\n"));
        let mut screen = desktop.open(simulation.world().assets(), [512, 512]);
        let picture = desktop.shown(&mut screen, [side; 2], whole(&scene));
        let (x, y, scale) = (side as usize / 2, side as usize / 4, side as usize / 128);
        assert_eq!(picture.count('W'), scale * scale, "at {dpi} DPI");
        assert_eq!([picture.at(x - 1, y), picture.at(x, y - 1), picture.at(x, y)], ['.', '.', 'W']);

        let stage = screen.stage(scene.viewport.canvas, screen.area());
        let click = stage.to_canvas(screen.cursor_to_point(x as f64, y as f64));
        assert_eq!(scene.viewport.screen_to_world(click), vec2(64, 32), "at {dpi} DPI");
    }
}

#[test]
fn panels_are_clipped_and_look_the_same_in_both_renderers() {
    let paint = |painter: &mut Painter| {
        painter.outline(Area::new(0.0, 0.0, 14.0, 11.0), Color::BLUE);
        painter.clip(Some(Area::new(0.0, 0.0, 10.0, 11.0)));
        painter.text("LT", Point::new(2.0, 0.0), Color::WHITE);
        painter.clip(None);
        painter.rect(Area::new(11.0, 8.0, 2.0, 2.0), Color::RED);
    };
    let (assets, desktop) = (Assets::default(), Desktop::start());
    let mut screen = desktop.open(&assets, [14, 11]);
    for picture in
        [desktop.shown(&mut screen, [14, 11], paint), rasterized(&assets, [14, 11], paint)]
    {
        picture.assert_is(
            1,
            "BBBBBBBBBBBBBB
             BKKKKKKKKKKKKB
             BKWKKKKKWWKKKB
             BKWKKKKKKKKKKB
             BKWKKKKKKKKKKB
             BKWKKKKKKKKKKB
             BKWKKKKKKKKKKB
             BKWKKKKKKKKKKB
             BKWWWWWKKKKRRB
             BKKKKKKKKKKRRB
             BBBBBBBBBBBBBB",
        );
    }
}

#[test]
fn no_texture_outlives_its_window_even_in_a_panic() {
    let (simulation, desktop) = (flag(), Desktop::start());
    let (assets, scene) = (simulation.world().assets(), simulation.scene().unwrap());
    let unwound = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        let mut screen = desktop.open(assets, [16, 8]);
        whole(&scene)(&mut screen);
        std::panic::resume_unwind(Box::new("halfway through a frame"));
    }));
    assert!(unwound.is_err());
    let mut screen = desktop.open(assets, [16, 8]);
    let second = Screen::open("second", [16, 8], assets).err().unwrap();
    assert_eq!(second.message(), "a window is already open");
    desktop.shown(&mut screen, [16, 8], whole(&scene)).assert_is(4, "RRGB R..Y");
}

#[test]
fn no_display_is_an_error_that_says_what_to_do() {
    let _turn = Desktop::start();
    // SAFETY: as in `Desktop::start`.
    unsafe { std::env::remove_var("DISPLAY") };
    let error = Screen::open("exhibit", [16, 8], &Assets::default()).err().unwrap();
    assert_eq!(error.kind(), ErrorKind::Io);
    assert!(error.to_string().contains("no display") && error.to_string().contains("xvfb-run"));
}

/// The X resources of a display. They last for as long as some client is connected.
struct Resources(*mut std::ffi::c_void);

#[link(name = "X11")]
unsafe extern "C" {
    fn XOpenDisplay(name: *const std::ffi::c_char) -> *mut std::ffi::c_void;
    fn XDefaultRootWindow(display: *mut std::ffi::c_void) -> usize;
    fn XChangeProperty(
        display: *mut std::ffi::c_void,
        window: usize,
        property: usize,
        kind: usize,
        bits: i32,
        mode: i32,
        data: *const u8,
        length: i32,
    ) -> i32;
    fn XSync(display: *mut std::ffi::c_void, discard: i32) -> i32;
    fn XCloseDisplay(display: *mut std::ffi::c_void) -> i32;
}

impl Resources {
    fn set(desktop: &Desktop, text: &str) -> Self {
        const RESOURCE_MANAGER: usize = 23;
        const STRING: usize = 31;
        let name = std::ffi::CString::new(desktop.display.name()).unwrap();
        // SAFETY: the connection is checked, and Xlib copies the text.
        unsafe {
            let display = XOpenDisplay(name.as_ptr());
            assert!(!display.is_null());
            let (root, length) = (XDefaultRootWindow(display), text.len() as i32);
            XChangeProperty(display, root, RESOURCE_MANAGER, STRING, 8, 0, text.as_ptr(), length);
            XSync(display, 0);
            Self(display)
        }
    }
}

impl Drop for Resources {
    fn drop(&mut self) {
        // SAFETY: it is open, and closed once.
        unsafe { XCloseDisplay(self.0) };
    }
}
