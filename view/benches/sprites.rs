//! A frame of 20,000 moving sprites, beside a bare raylib loop that draws the same.
//!
//! ```sh
//! xvfb-run -s "-screen 0 1280x720x24" cargo bench --package ratchet-view --features bench
//! ```
//!
//! Ours is a whole frame: the step, the Scene, blending with the last one, and drawing. The two
//! take turns in one window, and must put the same pixels in it.

#[allow(dead_code)]
#[path = "../src/desktop/graphics.rs"]
mod graphics;
#[allow(dead_code, unused_imports)]
#[path = "../src/screen/mod.rs"]
mod screen;
#[allow(dead_code, unused_imports)]
#[path = "../src/desktop/window.rs"]
mod shell_window;

#[path = "../tests/support/screen.rs"]
mod painted_window;

use painted_window::Screen;
use ratchet_sim::{AssetFiles, Error, GameEntry, Scene, SceneOptions, prelude::*};
use raylib_sys as ffi;
use std::time::Instant;

const SPRITE_COUNT: usize = 20_000;
const CANVAS: [i32; 2] = [1280, 720];
const SPRITE_SIDE: i32 = 16;
const IMAGE_COUNT: i32 = 4;
const WARM_FRAMES: usize = 20;
const TIMED_FRAMES: usize = 120;

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Mover {
    position: [i32; 2],
    velocity: [i32; 2],
    image: i32,
}

impl Mover {
    fn all() -> Vec<Self> {
        let mut rng = Rng::new(1);
        let mover = |_| Self {
            position: CANVAS.map(|side| rng.range(0..side - SPRITE_SIDE)),
            velocity: [rng.range(-3..=3), rng.range(-3..=3)],
            image: rng.range(0..IMAGE_COUNT),
        };
        (0..SPRITE_COUNT).map(mover).collect()
    }

    fn bounce(&mut self) {
        for (axis, side) in CANVAS.into_iter().enumerate() {
            self.position[axis] += self.velocity[axis];
            if !(0..side - SPRITE_SIDE).contains(&self.position[axis]) {
                self.velocity[axis] *= -1;
            }
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Swarm {}

impl Game for Swarm {
    fn info() -> GameInfo {
        let assets = AssetList::new(files()).sprites("sprites.json");
        GameInfo::new("swarm").canvas(CANVAS[0], CANVAS[1]).background(Color::BLACK).assets(assets)
    }

    fn rules(rules: &mut Rules<Self>) {
        rules.component::<Mover>("mover");
    }

    fn start(world: &mut World, _: &Setup) -> Self {
        for mover in Mover::all() {
            let look = Look::sprite("ball").image_index(mover.image as u32);
            world.spawn((Transform::at(mover.position[0], mover.position[1]), look, mover));
        }
        Self {}
    }

    fn update(&mut self, world: &mut World, _: &Inputs) {
        world.each::<(&mut Mover, &mut Transform)>(|_, (mover, transform), _| {
            mover.bounce();
            transform.position = vec2(mover.position[0], mover.position[1]);
        });
    }
}

/// A ball, in a colour for each image.
fn ball(image: i32) -> Vec<u8> {
    let pixel = |index: i32| {
        let [x, y] = [index % SPRITE_SIDE, index / SPRITE_SIDE].map(|at| 2 * at + 1 - SPRITE_SIDE);
        let alpha = if x * x + y * y < SPRITE_SIDE * SPRITE_SIDE { 255 } else { 0 };
        [(128 + 7 * x) as u8, (128 + 7 * y) as u8, (image * 80) as u8, alpha]
    };
    (0..SPRITE_SIDE * SPRITE_SIDE).flat_map(pixel).collect()
}

fn files() -> AssetFiles {
    let manifest = format!(r#"[{{"name": "ball", "path": "ball", "frames": {IMAGE_COUNT}}}]"#);
    (0..IMAGE_COUNT).fold(AssetFiles::new().file("sprites.json", manifest), |files, image| {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, SPRITE_SIDE as u32, SPRITE_SIDE as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header().unwrap().write_image_data(&ball(image)).unwrap();
        files.file(format!("ball_{image}.png"), file)
    })
}

/// raylib at its fastest: one sheet, so one batch.
struct Bare {
    movers: Vec<Mover>,
    sheet: ffi::Texture2D,
}

impl Bare {
    fn new(_: &Screen) -> Self {
        let mut pixels: Vec<u8> = (0..IMAGE_COUNT).flat_map(ball).collect();
        let image = ffi::Image {
            data: pixels.as_mut_ptr().cast(),
            width: SPRITE_SIDE,
            height: SPRITE_SIDE * IMAGE_COUNT,
            mipmaps: 1,
            format: ffi::PixelFormat::PIXELFORMAT_UNCOMPRESSED_R8G8B8A8 as i32,
        };
        // SAFETY: the window is open, and `image` describes `pixels`.
        Self { movers: Mover::all(), sheet: unsafe { ffi::LoadTextureFromImage(image) } }
    }

    fn frame(&mut self, _: &Screen) {
        let side = SPRITE_SIDE as f32;
        // SAFETY: the window is open.
        unsafe {
            ffi::BeginDrawing();
            // Our side leaves its own shader and blend set, and raylib resets a blend only on a change.
            ffi::rlSetShader(ffi::rlGetShaderIdDefault(), ffi::rlGetShaderLocsDefault());
            ffi::rlSetBlendMode(ffi::BlendMode::BLEND_ADDITIVE as i32);
            ffi::rlSetBlendMode(ffi::BlendMode::BLEND_ALPHA as i32);
            ffi::ClearBackground(ffi::Color::BLACK);
            for mover in &mut self.movers {
                mover.bounce();
                let source = ffi::Rectangle::new(0.0, mover.image as f32 * side, side, side);
                let [x, y] = mover.position.map(|at| at as f32);
                ffi::DrawTextureRec(self.sheet, source, ffi::Vector2 { x, y }, ffi::Color::WHITE);
            }
            ffi::EndDrawing();
        }
    }
}

struct Ours {
    simulation: Simulation,
    scenes: [Scene; 2],
}

impl Ours {
    fn frame(&mut self, screen: &mut Screen) -> Result<(), Error> {
        screen.poll();
        self.simulation.step(&InputFrame::default())?;
        self.scenes.swap(0, 1);
        let [previous, scene] = &mut self.scenes;
        self.simulation.scene_into(&SceneOptions::new(), scene)?;
        let stage = screen.stage(scene.viewport.canvas, screen.area());
        // Short of 1, so that every sprite is blended, and yet lands on the bare loop's pixel.
        screen.scene(&stage, Some(previous), scene, 0.9);
        screen.present();
        Ok(())
    }
}

/// The back buffer, which a software driver leaves as it was at the swap.
fn pixels(_: &Screen) -> Vec<u8> {
    // SAFETY: the window is open, and raylib allocates four bytes for each pixel.
    unsafe {
        let data = ffi::rlReadScreenPixels(CANVAS[0], CANVAS[1]);
        let pixels =
            std::slice::from_raw_parts(data, (CANVAS[0] * CANVAS[1] * 4) as usize).to_vec();
        ffi::MemFree(data.cast());
        pixels
    }
}

fn median_ms(times: &mut [f64]) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2] * 1000.0
}

fn main() -> Result<(), Error> {
    // `cargo test --all-targets` runs this too, with no display.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    if !cfg!(feature = "bench") {
        return Err(Error::new(ratchet_sim::ErrorKind::Usage, "this needs `--features bench`"));
    }
    let game = GameEntry::of::<Swarm>();
    let assets = game.load_assets(None)?;
    let mut screen = Screen::open("sprites", CANVAS.map(|side| side as u32), &assets)?;
    // SAFETY: the window is open. Waiting for a monitor would make the two sides equal.
    unsafe { ffi::ClearWindowState(ffi::ConfigFlags::FLAG_VSYNC_HINT as u32) };
    let mut ours =
        Ours { simulation: game.start(&Setup::new(), &assets)?, scenes: Default::default() };
    let mut bare = Bare::new(&screen);

    let (mut our_times, mut bare_times) = (Vec::new(), Vec::new());
    for _ in 0..WARM_FRAMES + TIMED_FRAMES {
        let start = Instant::now();
        ours.frame(&mut screen)?;
        our_times.push(start.elapsed().as_secs_f64());
        let start = Instant::now();
        bare.frame(&screen);
        bare_times.push(start.elapsed().as_secs_f64());
    }
    ours.frame(&mut screen)?;
    let our_pixels = pixels(&screen);
    bare.frame(&screen);
    assert!(our_pixels.chunks(4).any(|pixel| pixel[0] > 0), "nothing was drawn");
    assert!(our_pixels == pixels(&screen), "the two sides drew different pictures");

    let ours = median_ms(&mut our_times[WARM_FRAMES..]);
    let bare = median_ms(&mut bare_times[WARM_FRAMES..]);
    println!(
        "{SPRITE_COUNT} sprites: ours {ours:.2} ms, bare raylib {bare:.2} ms, ratio {:.2}",
        ours / bare
    );
    Ok(())
}
