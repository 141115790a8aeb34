//! Fills a batch without a graphics card, by OpenGL's rules: a pixel belongs to a quad when its
//! middle does, and takes the nearest pixel of the atlas.
//!
//! So `render` needs no display, and its pictures do not vary with the driver.

use crate::screen::{Atlas, Batch, Bitmap, Pass, Quad};
use ratchet_sim::{Blend, Color};
use std::ops::Range;

/// Paints `batch`, which must have been begun at the size of `picture`. It leaves out shaders.
pub(crate) fn rasterize(batch: &Batch, atlas: &Atlas, picture: &mut Bitmap) {
    for (pass, quads) in batch.passes().filter(|&(pass, _)| batch.shading(pass).is_none()) {
        if let Some(Color { r, g, b, .. }) = pass.clear {
            for y in pass.clip.top..pass.clip.bottom {
                row(picture, y, pass.clip.left..pass.clip.right).fill([r, g, b, 255]);
            }
        }
        for quad in quads {
            fill(quad, &atlas.pages[quad.page as usize], pass, picture);
        }
    }
}

fn fill(quad: &Quad, page: &Bitmap, Pass { clip, blend, .. }: Pass, picture: &mut Bitmap) {
    let corners = quad.corners.map(|corner| corner.map(f64::from));
    let (origin, [across, down]) = (quad.texels[0].map(f64::from), texel_steps(quad));
    let tint = [quad.color.r, quad.color.g, quad.color.b, quad.color.a];
    for y in covered(corners.iter().map(|corner| corner[1]), clip.top, clip.bottom) {
        let middle = f64::from(y) + 0.5;
        let crossings =
            (0..4).filter_map(|side| crossing(corners[side], corners[(side + 1) % 4], middle));
        let columns = covered(crossings, clip.left, clip.right);
        let (dx, dy) = (f64::from(columns.start) + 0.5 - corners[0][0], middle - corners[0][1]);
        let mut u = origin[0] + across[0] * dx + down[0] * dy;
        let mut v = origin[1] + across[1] * dx + down[1] * dy;
        for pixel in row(picture, y, columns) {
            let index = page.index((u as u32).min(page.width - 1), (v as u32).min(page.height - 1));
            mix(pixel, page.pixels[index], tint, quad.glow, blend);
            (u, v) = (u + across[0], v + across[1]);
        }
    }
}

/// The pixels whose middles lie between the least and the greatest of `edges`.
fn covered(edges: impl Iterator<Item = f64>, first: i32, end: i32) -> Range<i32> {
    let (least, greatest) = edges.fold((f64::INFINITY, f64::NEG_INFINITY), |(least, most), at| {
        (least.min(at), most.max(at))
    });
    let start = ((least - 0.5).ceil() as i32).clamp(first, end);
    start..((greatest - 0.5).ceil() as i32).clamp(start, end)
}

/// Where a side crosses the height `y`. Both quads that share a side get the very same answer.
fn crossing(a: [f64; 2], b: [f64; 2], y: f64) -> Option<f64> {
    let (top, bottom) = if a[1] <= b[1] { (a, b) } else { (b, a) };
    let slope = (bottom[0] - top[0]) / (bottom[1] - top[1]);
    (top[1] <= y && y < bottom[1]).then(|| top[0] + (y - top[1]) * slope)
}

/// How far in the atlas one pixel to the right leads, and one pixel down.
fn texel_steps(quad: &Quad) -> [[f64; 2]; 2] {
    let side = |points: &[[f32; 2]; 4], to: usize| {
        [0, 1].map(|axis| f64::from(points[to][axis]) - f64::from(points[0][axis]))
    };
    let (a, b) = (side(&quad.corners, 1), side(&quad.corners, 3));
    let (along_a, along_b) = (side(&quad.texels, 1), side(&quad.texels, 3));
    let area = a[0] * b[1] - a[1] * b[0];
    if area == 0.0 {
        return [[0.0; 2]; 2];
    }
    [
        [0, 1].map(|axis| (along_a[axis] * b[1] - along_b[axis] * a[1]) / area),
        [0, 1].map(|axis| (along_b[axis] * a[0] - along_a[axis] * b[0]) / area),
    ]
}

fn mix(pixel: &mut [u8; 4], texel: [u8; 4], tint: [u8; 4], glow: [u8; 3], blend: Blend) {
    let tinted =
        |channel: usize| (u32::from(texel[channel]) * u32::from(tint[channel]) + 127) / 255;
    let alpha = tinted(3);
    if alpha > 0 {
        let mix = |channel: usize| {
            let own = (tinted(channel) + u32::from(glow[channel])).min(255) * alpha;
            let behind = u32::from(pixel[channel]);
            let sum = match blend {
                Blend::Add => own + behind * 255,
                Blend::Multiply => (own * behind + 127) / 255 + behind * (255 - alpha),
                _ => own + behind * (255 - alpha),
            };
            ((sum + 127) / 255).min(255) as u8
        };
        *pixel = [mix(0), mix(1), mix(2), 255];
    }
}

fn row(picture: &mut Bitmap, y: i32, columns: Range<i32>) -> &mut [[u8; 4]] {
    let start = picture.index(columns.start as u32, y as u32);
    &mut picture.pixels[start..start + columns.len()]
}
