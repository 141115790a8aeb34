//! Writing a PNG a row at a time.

use super::blend::Rgba;
use crate::assets::image::SIGNATURE;
use flate2::{Compression, write::ZlibEncoder};
use std::io::Write;

/// `paint` is given each row's number, and the row, transparent.
pub fn encode(width: u32, height: u32, mut paint: impl FnMut(u32, &mut [Rgba])) -> Vec<u8> {
    const INFALLIBLE: &str = "writing to memory cannot fail";
    const NO_FILTER: [u8; 1] = [0];
    const RGBA_IN_8_BITS: [u8; 5] = [8, 6, 0, 0, 0];

    let mut pixels = ZlibEncoder::new(Vec::new(), Compression::fast());
    let mut row = vec![[0; 4]; width as usize];
    for y in 0..height {
        row.as_flattened_mut().fill(0);
        paint(y, &mut row);
        pixels.write_all(&NO_FILTER).expect(INFALLIBLE);
        pixels.write_all(row.as_flattened()).expect(INFALLIBLE);
    }
    let pixels = pixels.finish().expect(INFALLIBLE);
    let header = [&width.to_be_bytes()[..], &height.to_be_bytes(), &RGBA_IN_8_BITS].concat();
    let mut file = SIGNATURE.to_vec();
    for (kind, data) in [(b"IHDR", &header[..]), (b"IDAT", &pixels), (b"IEND", &[])] {
        file.extend((data.len() as u32).to_be_bytes());
        let start = file.len();
        file.extend_from_slice(kind);
        file.extend_from_slice(data);
        file.extend(crc32fast::hash(&file[start..]).to_be_bytes());
    }
    file
}
