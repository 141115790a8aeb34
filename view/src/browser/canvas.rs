//! A picture, as WebGL takes it.

use super::page::{self, span};
use crate::player::Picture;
use ratchet_sim::Color;

/// As `shell.js` describes it to WebGL.
#[repr(C)]
struct Vertex {
    pixel: [f32; 2],
    texel: [f32; 2],
    color: [u8; 4],
}

#[derive(Default)]
pub(super) struct Canvas {
    vertices: Vec<Vertex>,
}

impl Canvas {
    pub(super) fn show(&mut self, Picture { painter, has_new_atlas }: Picture) {
        if has_new_atlas {
            for (index, bitmap) in painter.atlas().pages.iter().enumerate() {
                page::load_texture(index, bitmap.width, bitmap.height, &span(&bitmap.pixels));
            }
        }
        self.vertices.clear();
        for quad in painter.batch().passes().flat_map(|(_, quads)| quads) {
            let Color { r, g, b, a, .. } = quad.color;
            let vertex = |corner: usize| Vertex {
                pixel: quad.corners[corner],
                texel: quad.texels[corner],
                color: [r, g, b, a],
            };
            self.vertices.extend((0..4).map(vertex));
        }
        page::begin_picture(&span(&self.vertices));

        let mut first = 0;
        for (pass, quads) in painter.batch().passes() {
            let clear = pass.clear.map_or(-1, |it| i32::from_be_bytes([0, it.r, it.g, it.b]));
            page::begin_pass(
                pass.clip.left,
                pass.clip.top,
                pass.clip.right,
                pass.clip.bottom,
                clear,
            );
            for run in quads.chunk_by(|a, b| a.page == b.page) {
                page::draw_quads(run[0].page, first, run.len());
                first += run.len();
            }
        }
    }
}
