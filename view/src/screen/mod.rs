//! Scenes to pixels.
//!
//! A [`Painter`] turns Scenes and the viewer's own panels into a [`Batch`] of quads over an
//! [`Atlas`], with no window. A shell hands that batch to the graphics card; `render` fills the
//! same quads itself.

mod atlas;
mod batch;
mod between;
mod darkness;
mod figures;
mod glsl;
mod glyphs;
mod layout;
mod letters;
mod nine_slice;
mod painter;
mod panels;
mod placement;
mod shapes;

pub(crate) use atlas::{Atlas, Bitmap, decode_png};
pub(crate) use batch::{Batch, Pass, PixelBox, Quad};
pub(crate) use glsl::{Card, Program, blend_factors};
pub(crate) use layout::{Area, Point, Stage, Surface, fit_span, window_size};
pub(crate) use painter::Painter;
pub(crate) use panels::{CHARACTER_WIDTH, LINE_HEIGHT, text_width};
