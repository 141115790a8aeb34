//! What is drawn, pixel by pixel: in a real window under Xvfb, and by `render`.

#![cfg(target_os = "linux")]

// The drawing code is private, and these tests feed it Scenes that no shipped game makes.
#[allow(dead_code)]
#[path = "../../src/desktop/graphics.rs"]
mod graphics;
#[allow(dead_code, unused_imports)]
#[path = "../../src/screen/mod.rs"]
mod screen;
#[allow(dead_code)]
#[path = "../../src/desktop/window.rs"]
mod shell_window;

#[path = "../support/screen.rs"]
mod painted_window;
#[path = "../../src/desktop/render/raster.rs"]
mod raster;
#[path = "../support/mod.rs"]
mod support;

mod blending;
mod exhibit;
mod figures;
mod looks;
mod pictures;
#[cfg(feature = "games")]
mod rendering;
mod shaders;
mod sprites;
mod text;
mod tiles;
mod window;
