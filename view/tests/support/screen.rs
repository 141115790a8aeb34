//! A window with a painter of its own, to show Scenes that no game makes.

use crate::{
    screen::{Painter, Point},
    shell_window::Window,
};
use ratchet_sim::{Assets, Error};
use std::ops::{Deref, DerefMut};

pub(crate) struct Screen {
    window: Window,
    painter: Painter,
    has_new_atlas: bool,
}

impl Screen {
    pub fn open(title: &str, size: [u32; 2], assets: &Assets) -> Result<Self, Error> {
        let (window, painter) = (Window::open(title, size)?, Painter::new(assets)?);
        painter.require_fit(window.card())?;
        let mut screen = Self { window, painter, has_new_atlas: true };
        screen.poll();
        Ok(screen)
    }

    /// Reads the window's size, and starts the next picture.
    pub fn poll(&mut self) {
        self.window.poll();
        let surface = self.window.surface();
        self.painter.begin(surface.pixels, surface.pixels_per_point());
    }

    pub fn present(&mut self) {
        self.window.present(&self.painter, std::mem::take(&mut self.has_new_atlas));
    }

    #[allow(dead_code)]
    pub fn cursor_to_point(&self, x: f64, y: f64) -> Point {
        self.window.surface().point_at(self.window.cursor_to_pixel(x, y))
    }
}

impl Deref for Screen {
    type Target = Painter;

    fn deref(&self) -> &Painter {
        &self.painter
    }
}

impl DerefMut for Screen {
    fn deref_mut(&mut self) -> &mut Painter {
        &mut self.painter
    }
}
