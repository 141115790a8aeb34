//! The game's icon, at any size.

use crate::error::{Error, InFile, Result};
use std::{fs, io::Cursor, ops::Range, path::Path};

const MOST_PIXELS_A_SIDE: u32 = 4096;
const CLEAR: Pixel = [0; 4];

/// A ratchet wheel, for games with no icon.
const RATCHET: [&str; 16] = [
    " .............. ",
    "........#.......",
    "......###.......",
    "...#.####.###...",
    "...##########...",
    "...#########....",
    "....###oo#####..",
    ".#####o..o####..",
    "..####o..o#####.",
    "..#####oo###....",
    "....#########...",
    "...##########...",
    "...###.####.#...",
    ".......###......",
    ".......#........",
    " .............. ",
];

type Pixel = [u8; 4];

pub(crate) struct Icon {
    width: u32,
    height: u32,
    pixels: Vec<Pixel>,
}

impl Icon {
    pub(crate) fn ratchet() -> Self {
        let color = |letter| match letter {
            '.' => [0x1f, 0x27, 0x45, 0xff],
            '#' => [0xff, 0xb2, 0x38, 0xff],
            'o' => [0xc4, 0x62, 0x1e, 0xff],
            _ => CLEAR,
        };
        Self { width: 16, height: 16, pixels: RATCHET.concat().chars().map(color).collect() }
    }

    pub(crate) fn open(path: &Path) -> Result<Self> {
        let bytes = fs::read(path).map_err(|cause| format!("the icon cannot be read: {cause}"));
        Self::decode(&bytes.in_file(path)?).in_file(path)
    }

    fn decode(bytes: &[u8]) -> Result<Self> {
        let unreadable = |cause| Error::new(format!("the icon is not a whole PNG file: {cause}"));
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
        let mut reader = decoder.read_info().map_err(unreadable)?;
        let (width, height) = reader.info().size();
        if width.max(height) > MOST_PIXELS_A_SIDE {
            return Err(Error::new(format!(
                "the icon is {width}×{height} pixels, and a side can be at most {MOST_PIXELS_A_SIDE}"
            )));
        }
        let mut samples = vec![0; reader.output_buffer_size().expect("the size is bounded")];
        let frame = reader.next_frame(&mut samples).map_err(unreadable)?;
        let pixel = |samples: &[u8]| match *samples {
            [gray, alpha] => [gray, gray, gray, alpha],
            [red, green, blue, alpha] => [red, green, blue, alpha],
            _ => unreachable!("the decoder adds alpha"),
        };
        let pixels = samples.chunks_exact(frame.color_type.samples()).map(pixel).collect();
        Ok(Self { width: frame.width, height: frame.height, pixels })
    }

    /// A square RGBA picture.
    pub(crate) fn png(&self, side: u32) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, side, side);
        encoder.set_color(png::ColorType::Rgba);
        (encoder.write_header())
            .and_then(|mut writer| writer.write_image_data(self.resized(side).as_flattened()))
            .expect("a square of pixels can be written to memory");
        bytes
    }

    /// Centres the picture in a square. It grows by a whole factor, which keeps pixel art crisp,
    /// and shrinks by averaging.
    fn resized(&self, side: u32) -> Vec<Pixel> {
        let longest = self.width.max(self.height);
        let filled = if longest <= side { side - side % longest } else { side };
        let covered = |at: u32, length: u32| {
            let scaled = (length * filled / longest).max(1);
            let at = at.checked_sub((side - scaled) / 2).filter(|at| *at < scaled)?;
            let start = at * length / scaled;
            Some(start..((at + 1) * length / scaled).max(start + 1))
        };
        let pixel = |x, y| Some(self.average(covered(x, self.width)?, covered(y, self.height)?));
        (0..side * side).map(|index| pixel(index % side, index / side).unwrap_or(CLEAR)).collect()
    }

    /// Weighted by alpha, so that the colour of clear pixels leaves no fringe.
    fn average(&self, columns: Range<u32>, rows: Range<u32>) -> Pixel {
        let count = (columns.len() * rows.len()) as u64;
        let (mut color, mut weight) = ([0_u64; 3], 0);
        for index in rows.flat_map(|y| columns.clone().map(move |x| y * self.width + x)) {
            let pixel = self.pixels[index as usize].map(u64::from);
            color = [0, 1, 2].map(|channel| color[channel] + pixel[channel] * pixel[3]);
            weight += pixel[3];
        }
        let [red, green, blue] = color.map(|sum| (sum / weight.max(1)) as u8);
        [red, green, blue, (weight / count) as u8]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RED: Pixel = [255, 0, 0, 255];
    const BLUE: Pixel = [0, 0, 255, 255];

    #[test]
    fn pixel_art_grows_by_a_whole_factor_and_is_centred() {
        let icon = Icon { width: 2, height: 1, pixels: vec![RED, BLUE] };
        let (empty, row) = ([CLEAR; 5], [RED, RED, BLUE, BLUE, CLEAR]);
        assert_eq!(icon.resized(5), [empty, row, row, empty, empty].concat());
    }

    #[test]
    fn clear_pixels_do_not_tint_a_shrunken_icon() {
        let clear_green = [0, 255, 0, 0];
        let icon = Icon { width: 2, height: 2, pixels: vec![RED, clear_green, BLUE, clear_green] };
        assert_eq!(icon.resized(1), [[127, 0, 127, 127]]);
    }

    #[test]
    fn gray_and_indexed_files_are_read() {
        for (color, sample, expected) in [
            (png::ColorType::Grayscale, 9, [9, 9, 9, 255]),
            (png::ColorType::Indexed, 0, [1, 2, 3, 255]),
        ] {
            let mut bytes = Vec::new();
            let mut encoder = png::Encoder::new(&mut bytes, 1, 1);
            encoder.set_color(color);
            encoder.set_palette(vec![1, 2, 3]);
            encoder.write_header().unwrap().write_image_data(&[sample]).unwrap();
            assert_eq!(Icon::decode(&bytes).unwrap().pixels, [expected]);
        }
    }

    #[test]
    fn a_file_cut_short_is_refused() {
        let bytes = Icon::ratchet().png(16);
        assert_eq!(Icon::decode(&bytes).unwrap().pixels, Icon::ratchet().pixels);
        assert!(Icon::decode(&bytes[..bytes.len() / 2]).is_err());
    }
}
