//! Pictures as letters, from the window and from the rasteriser.

use crate::painted_window::Screen;
use crate::raster::rasterize;
use crate::screen::{Bitmap, Painter};
use crate::support::{Display, wait_for};
use ratchet_sim::{Assets, Color, Scene, Simulation};
use std::sync::{Mutex, MutexGuard};

const PALETTE: [(char, Color); 9] = [
    ('.', Color::hex(0x204060)),
    ('K', Color::BLACK),
    ('W', Color::WHITE),
    ('R', Color::RED),
    ('G', Color::GREEN),
    ('B', Color::BLUE),
    ('Y', Color::YELLOW),
    ('O', Color::ORANGE),
    // White at half opacity, over the background.
    ('h', Color::hex(0x90a0b0)),
];

pub fn color_of(letter: char) -> Color {
    PALETTE.iter().find(|(known, _)| *known == letter).unwrap().1
}

/// A letter for each pixel, and `?` for a colour that has none.
#[derive(Debug)]
pub struct Picture {
    pub rows: Vec<Vec<char>>,
    pixels: Vec<[u8; 3]>,
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.rows == other.rows
    }
}

impl Picture {
    fn new([width, height]: [u32; 2], pixel: impl Fn(u32, u32) -> [u8; 3]) -> Self {
        let letter = |x, y| {
            let [r, g, b] = pixel(x, y);
            // Drivers round a blend either way.
            let is_near =
                |it: &Color| it.r.abs_diff(r).max(it.g.abs_diff(g)).max(it.b.abs_diff(b)) <= 1;
            PALETTE.iter().find(|(_, color)| is_near(color)).map_or('?', |&(letter, _)| letter)
        };
        let rows = (0..height).map(|y| (0..width).map(|x| letter(x, y)).collect()).collect();
        let pixels = (0..width * height).map(|index| pixel(index % width, index / width)).collect();
        Self { rows, pixels }
    }

    /// For colours that have no letter.
    #[track_caller]
    pub fn assert_is_near(&self, other: &Self) {
        let pairs = self.pixels.as_flattened().iter().zip(other.pixels.as_flattened());
        let worst = pairs.map(|(&ours, &theirs)| ours.abs_diff(theirs)).max();
        assert!(worst <= Some(2), "they differ by {worst:?}");
    }

    pub fn at(&self, x: usize, y: usize) -> char {
        self.rows[y][x]
    }

    pub fn count(&self, letter: char) -> usize {
        self.rows.iter().flatten().filter(|&&found| found == letter).count()
    }

    /// Each letter of `expected` must be a whole square of `scale` pixels.
    #[track_caller]
    pub fn assert_is(&self, scale: usize, expected: &str) {
        let enlarged = |row: &str| row.chars().flat_map(|letter| vec![letter; scale]).collect();
        let rows: Vec<Vec<char>> =
            expected.split_whitespace().flat_map(|row| vec![enlarged(row); scale]).collect();
        let found: Vec<String> = self.rows.iter().map(String::from_iter).collect();
        assert!(self.rows == rows, "expected\n{expected}\nfound\n{}", found.join("\n"));
    }
}

/// What `render` makes of the painting.
pub fn rasterized(assets: &Assets, size: [u32; 2], paint: impl Fn(&mut Painter)) -> Picture {
    let mut painter = Painter::new(assets).unwrap();
    painter.begin(size.map(|side| side as i32), 1.0);
    paint(&mut painter);
    let mut bitmap = Bitmap::new(size[0], size[1]);
    rasterize(painter.batch(), painter.atlas(), &mut bitmap);
    Picture::new(size, |x, y| *bitmap.pixels[bitmap.index(x, y)].first_chunk().unwrap())
}

/// A display that this process's one window may open on.
pub struct Desktop {
    pub display: Display,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    pub fn start() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(|failed| failed.into_inner());
        let display = Display::start();
        // SAFETY: only a window reads the environment from C, and the turn keeps out all others.
        unsafe { std::env::set_var("DISPLAY", display.name()) };
        Self { display, _turn: turn }
    }

    pub fn open(&self, assets: &Assets, size: [u32; 2]) -> Screen {
        let screen = Screen::open("exhibit", size, assets).unwrap();
        self.xdotool("windowmove --sync %1 0 0");
        screen
    }

    /// Runs a command on the window.
    pub fn xdotool(&self, command: &str) {
        let words = format!("search --onlyvisible --name exhibit {command}");
        wait_for("the window", || self.display.xdotool(&words));
    }

    /// What the X server holds once `paint` is shown.
    pub fn shown(
        &self,
        screen: &mut Screen,
        size: [u32; 2],
        paint: impl Fn(&mut Painter),
    ) -> Picture {
        // The second swap cannot end before the server has taken the first.
        for _ in 0..3 {
            screen.poll();
            paint(screen);
            screen.present();
        }
        self.xdotool("getwindowgeometry");
        let screenshot = self.display.screenshot();
        Picture::new(size, |x, y| screenshot.pixel(x, y))
    }
}

pub fn whole(scene: &Scene) -> impl Fn(&mut Painter) {
    |painter| {
        let stage = painter.stage(scene.viewport.canvas, painter.area());
        painter.scene(&stage, None, scene, 1.0);
    }
}

/// The Scene at `scale`, in a window and from `render`.
pub fn both(simulation: &Simulation, scene: &Scene, scale: usize) -> [Picture; 2] {
    let (assets, canvas) = (simulation.world().assets(), scene.viewport.canvas);
    let size = [canvas.x, canvas.y].map(|side| side.to_int() as u32 * scale as u32);
    let desktop = Desktop::start();
    let mut screen = desktop.open(assets, size);
    [desktop.shown(&mut screen, size, whole(scene)), rasterized(assets, size, whole(scene))]
}

/// Checks the frame at four times its size, in a window and from `render`.
#[track_caller]
pub fn assert_looks(simulation: &Simulation, expected: &str) {
    for picture in both(simulation, &simulation.scene().unwrap(), 4) {
        picture.assert_is(4, expected);
    }
}
