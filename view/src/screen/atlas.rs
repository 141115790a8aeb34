//! Every image of a game, and the fonts, packed into as few textures as will hold them.

use ratchet_sim::{Assets, Error, ErrorKind, Font, Image};
use std::{cmp::Reverse, io::Cursor, ops::RangeInclusive};

/// Rows of straight-alpha RGBA pixels, from the top.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Bitmap {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<[u8; 4]>,
}

impl Bitmap {
    pub fn new(width: u32, height: u32) -> Self {
        Self { width, height, pixels: vec![[0; 4]; width as usize * height as usize] }
    }

    #[inline]
    pub fn index(&self, x: u32, y: u32) -> usize {
        y as usize * self.width as usize + x as usize
    }

    fn paste(&mut self, source: &Bitmap, left: u32, top: u32) {
        for (y, row) in (top..).zip(source.pixels.chunks_exact(source.width as usize)) {
            let start = self.index(left, y);
            self.pixels[start..start + row.len()].copy_from_slice(row);
        }
    }
}

/// The top left of something in the atlas.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spot {
    pub page: u32,
    pub x: u32,
    pub y: u32,
}

pub(crate) struct Atlas {
    pub pages: Vec<Bitmap>,
    /// How many pages, from the first, hold several images. The top left pixel of each is white, so
    /// that shapes seldom force a change of texture. Each later page is one large image as it is,
    /// or is painted as the game runs.
    pub(super) shared_pages: u32,
    /// One for each of the game's images.
    images: Vec<Spot>,
    fonts: Spot,
    /// The pages that were added or painted on for this picture.
    edited: Vec<u32>,
}

/// Any graphics card of this century takes this size. A larger image has a page to itself.
const PAGE_SIDE: u32 = 4096;
const FONTS: [Font; 2] = [Font::Normal, Font::Small];
const GLYPH_CELL_WIDTH: u32 = 6;
pub(super) const GLYPH_CELL_HEIGHT: u32 = 12;
/// The rows above a capital, for its accent.
pub(super) const GLYPH_CELL_RISE: i32 = 3;
/// Latin-1. The fonts have nothing beyond it.
const GLYPHS: RangeInclusive<u8> = 0..=0xff;

impl Atlas {
    pub fn new(assets: &Assets) -> Result<Self, Error> {
        let mut bitmaps = assets.images().iter().map(decode).collect::<Result<Vec<_>, _>>()?;
        bitmaps.push(draw_fonts());
        let (mut images, sizes) = pack(&bitmaps);
        let mut pages: Vec<_> = sizes.iter().map(|&[w, h]| Bitmap::new(w, h)).collect();
        pages.iter_mut().for_each(|page| page.pixels[0] = [255; 4]);
        let shared_pages = pages.len() as u32;
        for (bitmap, spot) in bitmaps.into_iter().zip(&mut images) {
            if fits_on_shelf(&bitmap) {
                pages[spot.page as usize].paste(&bitmap, spot.x, spot.y);
            } else {
                spot.page = pages.len() as u32;
                pages.push(bitmap);
            }
        }
        let fonts = images.pop().unwrap_or_default();
        Ok(Self { pages, shared_pages, images, fonts, edited: Vec::new() })
    }

    /// The pages that a shell lacks for this picture, in order: all, if the atlas is new to it.
    pub fn pages_to_load(&self, is_new: bool) -> impl Iterator<Item = (usize, &Bitmap)> {
        let pages = self.pages.iter().enumerate();
        pages.filter(move |(index, _)| is_new || self.edited.contains(&(*index as u32)))
    }

    pub(super) fn begin(&mut self) {
        self.edited.clear();
    }

    /// For what is painted as the game runs. It must be [edited](Self::edit) at once.
    pub(super) fn add_page(&mut self, width: u32, height: u32) -> u32 {
        self.pages.push(Bitmap::new(width, height));
        self.pages.len() as u32 - 1
    }

    pub(super) fn edit(&mut self, page: u32) -> &mut Bitmap {
        if !self.edited.contains(&page) {
            self.edited.push(page);
        }
        &mut self.pages[page as usize]
    }

    pub(super) fn image(&self, index: usize) -> Spot {
        self.images[index]
    }

    pub(super) fn glyph(&self, font: Font, character: char) -> Spot {
        // Column 0 is a control character, and so is the box that stands for all unknown ones.
        let column = u32::from(u8::try_from(character).unwrap_or(0));
        let row = FONTS.iter().position(|&known| known == font).unwrap_or(0) as u32;
        Spot {
            page: self.fonts.page,
            x: self.fonts.x + column * GLYPH_CELL_WIDTH,
            y: self.fonts.y + row * GLYPH_CELL_HEIGHT,
        }
    }
}

fn fits_on_shelf(bitmap: &Bitmap) -> bool {
    bitmap.width <= PAGE_SIDE && bitmap.height < PAGE_SIDE
}

/// Lays the bitmaps that fit on shelves, tallest first. Gives the spot of each, and the size of
/// each page.
fn pack(bitmaps: &[Bitmap]) -> (Vec<Spot>, Vec<[u32; 2]>) {
    let mut order: Vec<usize> =
        (0..bitmaps.len()).filter(|&index| fits_on_shelf(&bitmaps[index])).collect();
    order.sort_by_key(|&index| Reverse(bitmaps[index].height));
    let mut spots = vec![Spot::default(); bitmaps.len()];
    let mut sizes: Vec<[u32; 2]> = Vec::new();
    // Row 0 of a page is kept for its white pixel.
    let (mut x, mut y) = (0, 1);
    for index in order {
        let Bitmap { width, height, .. } = bitmaps[index];
        if x + width > PAGE_SIDE {
            (x, y) = (0, sizes.last().map_or(1, |size| size[1]));
        }
        if sizes.is_empty() || y + height > PAGE_SIDE {
            sizes.push([1, 1]);
            (x, y) = (0, 1);
        }
        let page = sizes.len() - 1;
        spots[index] = Spot { page: page as u32, x, y };
        x += width;
        sizes[page] = [sizes[page][0].max(x), sizes[page][1].max(y + height)];
    }
    (spots, sizes)
}

fn draw_fonts() -> Bitmap {
    let width = GLYPHS.len() as u32 * GLYPH_CELL_WIDTH;
    let mut sheet = Bitmap::new(width, FONTS.len() as u32 * GLYPH_CELL_HEIGHT);
    for (row, font) in (0..).zip(FONTS) {
        for (column, code) in (0..).zip(GLYPHS) {
            for (x, y) in font.glyph(code.into()).pixels() {
                let (left, top) = (column * GLYPH_CELL_WIDTH, row * GLYPH_CELL_HEIGHT);
                let index = sheet.index(left + x as u32, top + (y + GLYPH_CELL_RISE) as u32);
                sheet.pixels[index] = [255; 4];
            }
        }
    }
    sheet
}

fn decode(image: &Image) -> Result<Bitmap, Error> {
    let mut bitmap = decode_png(image.bytes()).map_err(|cause| {
        Error::new(ErrorKind::Asset, format!("cannot read this PNG: {cause}")).in_file(image.path())
    })?;
    if let Some(key) = image.transparent_color() {
        let keyed = bitmap.pixels.iter_mut().filter(|pixel| pixel[..3] == [key.r, key.g, key.b]);
        keyed.for_each(|pixel| *pixel = [0; 4]);
    }
    Ok(bitmap)
}

pub(crate) fn decode_png(bytes: &[u8]) -> Result<Bitmap, png::DecodingError> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    let mut reader = decoder.read_info()?;
    let (width, height) = reader.info().size();
    let mut samples =
        vec![0; reader.output_buffer_size().ok_or(png::DecodingError::LimitsExceeded)?];
    let frame = reader.next_frame(&mut samples)?;
    let mut bitmap = Bitmap::new(width, height);
    for (pixel, sample) in bitmap.pixels.iter_mut().zip(samples.chunks(frame.color_type.samples()))
    {
        *pixel = match *sample {
            [r, g, b, a] => [r, g, b, a],
            [r, g, b] => [r, g, b, 255],
            [gray, a] => [gray, gray, gray, a],
            _ => [sample[0], sample[0], sample[0], 255],
        };
    }
    Ok(bitmap)
}
