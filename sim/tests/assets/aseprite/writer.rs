//! Writes Aseprite files from the format's specification.

pub type Chunk = (u16, Vec<u8>);

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
pub const CLEAR: [u8; 4] = [0; 4];

pub const FLIP_X: u32 = 1 << 31;
pub const FLIP_Y: u32 = 1 << 30;
pub const TRANSPOSE: u32 = 1 << 29;

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn longs(longs: &[u32]) -> Vec<u8> {
    longs.iter().flat_map(|long| long.to_le_bytes()).collect()
}

fn text(text: &str) -> Vec<u8> {
    [words(&[text.len() as u16]), text.into()].concat()
}

fn sized(parts: &[Vec<u8>]) -> Vec<u8> {
    let body = parts.concat();
    [longs(&[body.len() as u32 + 4]), body].concat()
}

/// A zlib stream of one stored block.
fn packed(bytes: &[u8]) -> Vec<u8> {
    let sums = bytes.iter().fold((1, 0), |(a, b), &byte| {
        ((a + u32::from(byte)) % 65_521, (b + a + u32::from(byte)) % 65_521)
    });
    let (length, checksum) = (bytes.len() as u16, (sums.1 << 16 | sums.0).to_be_bytes());
    [&[0x78, 1, 1], &words(&[length, !length])[..], bytes, &checksum].concat()
}

#[derive(Clone, Copy)]
pub struct Canvas {
    pub size: [u16; 2],
    pub bits: u16,
    /// 1: layers have an opacity. 2: groups have one, and a blend mode.
    pub flags: u32,
    pub transparent: u8,
}

impl Canvas {
    pub fn rgba(width: u16, height: u16) -> Self {
        Self { size: [width, height], bits: 32, flags: 1, transparent: 0 }
    }

    /// Frame N lasts 10 + N ms.
    pub fn file(self, frames: &[&[Chunk]]) -> Vec<u8> {
        let mut header =
            words(&[0xa5e0, frames.len() as u16, self.size[0], self.size[1], self.bits]);
        header.extend(
            [longs(&[self.flags]), words(&[100]), vec![0; 8], vec![self.transparent]].concat(),
        );
        header.resize(124, 0);
        let frames = frames.iter().zip(10..).map(|(chunks, duration_ms)| {
            let head = words(&[0xf1fa, chunks.len() as u16, duration_ms, 0, 0, 0]);
            let chunks =
                chunks.iter().flat_map(|(kind, data)| sized(&[words(&[*kind]), data.clone()]));
            sized(&[head, chunks.collect()])
        });
        sized(&[header, frames.flatten().collect()])
    }
}

#[derive(Clone, Copy)]
pub struct Layer {
    /// 1: visible. 8: the background. 64: a reference.
    pub flags: u16,
    pub kind: u16,
    pub depth: u16,
    pub mode: u16,
    pub opacity: u8,
}

pub const LAYER: Layer = Layer { flags: 1, kind: 0, depth: 0, mode: 0, opacity: 255 };
pub const GROUP: Layer = Layer { kind: 1, ..LAYER };
pub const TILES: Layer = Layer { kind: 2, ..LAYER };

impl Layer {
    pub fn named(self, name: &str) -> Chunk {
        let head =
            words(&[self.flags, self.kind, self.depth, 0, 0, self.mode, self.opacity.into(), 0]);
        (0x2004, [head, text(name), longs(&[0])].concat())
    }
}

#[derive(Clone, Copy)]
pub struct Cel {
    pub layer: u16,
    pub at: [i16; 2],
    pub opacity: u8,
    pub z_index: i16,
}

pub fn cel(layer: u16, x: i16, y: i16) -> Cel {
    Cel { layer, at: [x, y], opacity: 255, z_index: 0 }
}

impl Cel {
    fn holding(self, kind: u16, parts: &[Vec<u8>]) -> Chunk {
        let place = words(&[self.layer, self.at[0] as u16, self.at[1] as u16]);
        let head = [place, vec![self.opacity], words(&[kind, self.z_index as u16]), vec![0; 5]];
        (0x2005, [head.concat(), parts.concat()].concat())
    }

    pub fn raw(self, size: [u16; 2], bytes: &[u8]) -> Chunk {
        self.holding(0, &[words(&size), bytes.into()])
    }

    pub fn linked(self, frame: u16) -> Chunk {
        self.holding(1, &[words(&[frame])])
    }

    pub fn row<const N: usize>(self, pixels: &[[u8; N]]) -> Chunk {
        self.holding(2, &[words(&[pixels.len() as u16, 1]), packed(pixels.as_flattened())])
    }

    pub fn tiles(self, tiles: &[u32]) -> Chunk {
        let masks = longs(&[TRANSPOSE - 1, FLIP_X, FLIP_Y, TRANSPOSE]);
        let size = words(&[tiles.len() as u16, 1, 32]);
        self.holding(3, &[size, masks, vec![0; 10], packed(&longs(tiles))])
    }
}

/// The empty tile, and then one of 2×2.
pub fn tileset(tile: [[u8; 4]; 4]) -> Chunk {
    let pixels = packed([[CLEAR; 4], tile].as_flattened().as_flattened());
    let head = [longs(&[0, 6, 2]), words(&[2, 2, 1]), vec![0; 14], text("ground")];
    (0x2023, [head.concat(), longs(&[pixels.len() as u32]), pixels].concat())
}

pub fn palette(first: u32, colors: &[[u8; 4]]) -> Chunk {
    let end = first + colors.len() as u32;
    let entries = colors.iter().flat_map(|color| [words(&[1]), color.into(), text("ink")].concat());
    (0x2019, longs(&[end, first, end - 1, 0, 0]).into_iter().chain(entries).collect())
}

/// From, to, direction and repeat.
pub fn tags(tags: &[(&str, u16, u16, u8, u16)]) -> Chunk {
    let each = tags.iter().flat_map(|&(name, from, to, direction, repeat)| {
        [words(&[from, to]), vec![direction], words(&[repeat]), vec![0; 10], text(name)].concat()
    });
    (0x2018, words(&[tags.len() as u16, 0, 0, 0, 0]).into_iter().chain(each).collect())
}

/// A nine-patch with a pivot. Each key is its frame, its box and its pivot.
pub fn slice(name: &str, keys: &[(u32, [i32; 4], [i32; 2])]) -> Chunk {
    let each = keys.iter().flat_map(|(frame, bounds, pivot)| {
        let numbers = [&bounds[..], &[9; 4], pivot].concat().into_iter().flat_map(i32::to_le_bytes);
        frame.to_le_bytes().into_iter().chain(numbers)
    });
    (0x2022, [longs(&[keys.len() as u32, 3, 0]), text(name), each.collect()].concat())
}

/// 4×2 and three frames, with something of every kind. `ink` colours a pixel and a tile.
pub fn knight(ink: [u8; 4]) -> Vec<u8> {
    Canvas { flags: 3, ..Canvas::rgba(4, 2) }.file(&[
        &[
            (0x2007, vec![0; 16]),
            palette(0, &[RED, BLUE]),
            tileset([ink, CLEAR, CLEAR, BLUE]),
            TILES.named("body"),
            Layer { opacity: 200, ..GROUP }.named("head"),
            Layer { depth: 1, mode: 12, ..LAYER }.named("hat"),
            tags(&[("idle", 0, 0, 0, 0), ("swing", 0, 2, 3, 2)]),
            slice("blade", &[(1, [1, 0, 3, 1], [2, 1]), (2, [0; 4], [0; 2])]),
            cel(0, 0, 0).tiles(&[1, 1 | FLIP_X]),
            cel(2, 1, 0).row(&[ink, RED]),
        ],
        &[cel(2, 1, 1).linked(0)],
        &[cel(2, -1, 0).raw([2, 1], [BLUE, RED].as_flattened())],
    ])
}
