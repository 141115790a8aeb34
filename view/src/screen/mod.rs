//! Scenes to pixels.
//!
//! A [`Painter`] turns Scenes and the viewer's own panels into a [`Batch`] of quads over an
//! [`Atlas`], with no window. A [`Screen`] hands that batch to raylib; `render` fills the same
//! quads itself.

mod atlas;
mod batch;
mod blend;
mod figures;
mod layout;
mod painter;
mod panels;
mod placement;
mod shapes;
mod window;

pub(crate) use atlas::{Atlas, Bitmap};
pub(crate) use batch::{Batch, PixelBox, Quad};
pub(crate) use layout::{Area, Point, Stage, window_size};
pub(crate) use painter::Painter;
pub(crate) use panels::{CHARACTER_WIDTH, LINE_HEIGHT, text_width};
pub(crate) use window::Screen;
