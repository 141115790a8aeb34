//! A picture, as WebGL takes it.

use super::page::{self, receive_text, span, text};
use crate::player::Picture;
use crate::screen::{Card, Program, blend_factors};
use ratchet_sim::Color;

/// As `shell.js` describes it to WebGL.
#[repr(C)]
struct Vertex {
    pixel: [f32; 2],
    glow: f32,
    texel: [f32; 2],
    color: [u8; 4],
}

#[derive(Default)]
pub(super) struct Canvas {
    vertices: Vec<Vertex>,
}

impl Canvas {
    pub(super) fn card() -> Card {
        Card { most_texture_pixels: page::most_texture_pixels(), try_program: |it| load(-1, it) }
    }

    pub(super) fn show(&mut self, Picture { painter, has_new_atlas }: Picture) {
        if has_new_atlas {
            // The painter has tried each of the game's.
            (0..)
                .zip(Program::all(painter.assets()))
                .for_each(|(number, it)| _ = load(number, &it));
        }
        for (index, bitmap) in painter.atlas().pages_to_load(has_new_atlas) {
            page::load_texture(index, bitmap.width, bitmap.height, &span(&bitmap.pixels));
        }
        self.vertices.clear();
        for quad in painter.batch().passes().flat_map(|(_, quads)| quads) {
            let Color { r, g, b, a, .. } = quad.color;
            let vertex = |corner: usize| Vertex {
                pixel: quad.corners[corner],
                glow: quad.glow_as_number(),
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
            let (shading, [source, destination]) =
                (painter.batch().shading(pass), blend_factors(pass.blend));
            page::use_program(shading.map_or(0, |it| it.shader + 1), source, destination);
            for (name, numbers) in shading.iter().flat_map(|shading| &shading.values) {
                page::set_uniform(&text(name), &span(numbers));
            }
            for run in quads.chunk_by(|a, b| a.page == b.page) {
                page::draw_quads(shading.map_or(run[0].page as i32, |_| -1), first, run.len());
                first += run.len();
            }
        }
    }
}

fn load(number: i32, Program([vertex, fragment]): &Program) -> Result<(), String> {
    page::load_program(number, &text(vertex), &text(fragment))
        .then_some(())
        .ok_or_else(receive_text)
}
