//! Reading the file: a header, and then frames, each a list of chunks.
//!
//! Nothing is allocated for a count or a size until the bytes that it counts have been seen.

use super::{
    blend::Mode,
    bytes::Bytes,
    document::{Cel, Colors, Document, Frame, Grid, Layer, LayerKind, TileBits, Tileset},
};
use crate::{
    Error,
    assets::{
        asset_error,
        image::{check_size, is_aseprite, not_an_image},
        limit_error,
        loader::check_count,
        slices::{Bounds, Key, Point},
        tags::{Direction, Tag},
    },
};
use flate2::bufread::ZlibDecoder;
use std::{collections::BTreeMap, io::Read, rc::Rc};

const HEADER_BYTES: usize = 128;
const FRAME_MAGIC: u16 = 0xf1fa;
const MOST_UNPACKED_BYTES: u64 = 256 << 20;
const MOST_NESTING: usize = 64;

struct Reader {
    document: Document,
    has_layer_opacity: bool,
    default_duration_ms: u16,
    /// After one of the new kind, the old kinds of palette are only copies for old programs.
    has_new_palette: bool,
    unpacked_bytes: u64,
}

pub fn document(file: &[u8]) -> Result<Document, Error> {
    if !is_aseprite(file) {
        return Err(not_an_image(file, "an Aseprite file"));
    }
    let mut rest = Bytes(file);
    let header = rest.take(HEADER_BYTES).and_then(|header| Reader::new(Bytes(header)));
    let (mut reader, frame_count) = header.map_err(|error| error.within("the header"))?;
    for number in 1..=frame_count {
        let offset = file.len() - rest.0.len();
        // From 1, as the editor shows them.
        let within = |error: Error| error.within(format!("frame {number}, from byte {offset}"));
        rest.block().and_then(|frame| reader.frame(frame)).map_err(within)?;
    }
    Ok(reader.document)
}

impl Reader {
    /// Also gives the number of frames.
    fn new(mut header: Bytes<'_>) -> Result<(Self, u16), Error> {
        header.take(6)?;
        let frame_count = header.u16()?;
        let (width, height) = (header.u16()?.into(), header.u16()?.into());
        let (depth, flags, default_duration_ms) = (header.u16()?, header.u32()?, header.u16()?);
        header.take(8)?;
        let colors = match depth {
            32 => Colors::Rgba,
            16 => Colors::Grey,
            8 => Colors::Indexed { transparent: header.u8()? },
            _ => return Err(unknown("the colour depth", depth)),
        };
        check_count(frame_count.into(), "frames")?;
        check_size(width, height)?;
        let (layers, frames, tilesets, tags, slices) = Default::default();
        let (has_layer_opacity, composes_groups) = (flags & 1 != 0, flags & 2 != 0);
        let document = Document {
            width,
            height,
            colors,
            composes_groups,
            layers,
            frames,
            tilesets,
            tags,
            slices,
        };
        let (has_new_palette, unpacked_bytes) = (false, 0);
        let reader = Self {
            document,
            has_layer_opacity,
            default_duration_ms,
            has_new_palette,
            unpacked_bytes,
        };
        Ok((reader, frame_count))
    }

    fn frame(&mut self, mut bytes: Bytes<'_>) -> Result<(), Error> {
        if bytes.u16()? != FRAME_MAGIC {
            return Err(asset_error("it is damaged: it does not start as a frame does"));
        }
        let (short_count, duration_ms, _) = (bytes.u16()?, bytes.u16()?, bytes.u16()?);
        let long_count = bytes.u32()?;
        let duration_ms = if duration_ms == 0 { self.default_duration_ms } else { duration_ms };
        let palette = self.document.frames.last().map(|last| Rc::clone(&last.palette));
        let palette = palette.unwrap_or_else(|| Rc::new([[0, 0, 0, 255]; 256]));
        let mut frame = Frame { duration_ms: duration_ms.into(), palette, cels: BTreeMap::new() };
        for _ in 0..if long_count == 0 { short_count.into() } else { long_count } {
            let mut chunk = bytes.block().map_err(|error| error.within("a chunk"))?;
            let (what, result) = match chunk.u16()? {
                0x0004 => ("a palette", self.old_palette(chunk, 8, &mut frame)),
                0x0011 => ("a palette", self.old_palette(chunk, 6, &mut frame)),
                0x2004 => ("a layer", self.layer(chunk)),
                0x2005 => ("a cel", self.cel(chunk, &mut frame)),
                0x2018 => ("the tags", self.tags(chunk)),
                0x2019 => ("a palette", self.palette(chunk, &mut frame)),
                0x2022 => ("a slice", self.slice(chunk)),
                0x2023 => ("a tileset", self.tileset(chunk)),
                _ => continue,
            };
            result.map_err(|error| error.within(what))?;
        }
        self.document.frames.push(frame);
        Ok(())
    }

    fn old_palette(&self, mut bytes: Bytes<'_>, bits: u8, frame: &mut Frame) -> Result<(), Error> {
        if self.has_new_palette {
            return Ok(());
        }
        let mut entries = Rc::make_mut(&mut frame.palette).iter_mut();
        for _ in 0..bytes.u16()? {
            entries.by_ref().take(bytes.u8()?.into()).count();
            // A count of 0 is 256.
            for _ in 0..=bytes.u8()?.wrapping_sub(1) {
                let widen = |level: u8| if bits == 6 { level << 2 | level >> 4 } else { level };
                let [red, green, blue] = bytes.array()?.map(widen);
                if let Some(entry) = entries.next() {
                    *entry = [red, green, blue, 255];
                }
            }
        }
        Ok(())
    }

    fn palette(&mut self, mut bytes: Bytes<'_>, frame: &mut Frame) -> Result<(), Error> {
        self.has_new_palette = true;
        let (_, first, last, _) = (bytes.u32()?, bytes.u32()?, bytes.u32()?, bytes.take(8)?);
        // A pixel's one byte reaches no further.
        for index in first..=last.min(255) {
            let has_name = bytes.u16()? & 1 != 0;
            Rc::make_mut(&mut frame.palette)[index as usize] = bytes.array()?;
            if has_name {
                bytes.text()?;
            }
        }
        Ok(())
    }

    fn layer(&mut self, mut bytes: Bytes<'_>) -> Result<(), Error> {
        let (flags, kind, depth) = (bytes.u16()?, bytes.u16()?, usize::from(bytes.u16()?));
        let (_, mode, opacity, _) = (bytes.take(4)?, bytes.u16()?, bytes.u8()?, bytes.take(3)?);
        let name = bytes.text()?;
        let within = |error: Error| error.within(format!("{name:?}"));
        let kind = match kind {
            0 => LayerKind::Pixels,
            1 => LayerKind::Group,
            2 => LayerKind::Tiles { tileset: bytes.u32()? },
            _ => return Err(within(unknown("the type", kind))),
        };
        let [is_visible, is_background, is_reference] = [1, 8, 64].map(|bit| flags & bit != 0);
        let blends = !is_background && (kind != LayerKind::Group || self.document.composes_groups);
        let opacity = if blends && self.has_layer_opacity { opacity } else { 255 };
        let mode = Mode::numbered(if blends { mode } else { 0 })
            .ok_or_else(|| within(unknown("the blend mode", mode)))?;

        let layers = &mut self.document.layers;
        check_count(layers.len() + 1, "layers")?;
        if depth >= MOST_NESTING {
            return Err(within(limit_error(format!("it is in {MOST_NESTING} groups or more"))));
        }
        let previous = layers.last().map_or(&[][..], |previous| &previous.path);
        let groups = previous.get(..depth).filter(|groups| {
            groups.last().is_none_or(|&group| layers[group].kind == LayerKind::Group)
        });
        let groups = groups.ok_or_else(|| within(asset_error("its group is missing")))?;
        let path = [groups, &[layers.len()]].concat();
        let place_in_group = previous.get(depth).map_or(0, |&it| layers[it].place_in_group + 1);
        layers.push(Layer {
            name,
            kind,
            path,
            place_in_group,
            is_visible,
            is_background,
            is_reference,
            mode,
            opacity,
        });
        Ok(())
    }

    fn cel(&mut self, mut bytes: Bytes<'_>, frame: &mut Frame) -> Result<(), Error> {
        let layer = usize::from(bytes.u16()?);
        let (x, y, opacity) = (bytes.i16()?.into(), bytes.i16()?.into(), bytes.u8()?);
        let (kind, z_index, _) = (bytes.u16()?, bytes.i16()?.into(), bytes.take(5)?);
        if layer >= self.document.layers.len() {
            return Err(asset_error(format!("there is no layer {layer}")));
        }
        let grid = self.grid(bytes, kind, layer);
        let within =
            |error: Error| error.within(format!("layer {:?}", self.document.layers[layer].name));
        frame.cels.insert(layer, Cel { x, y, opacity, z_index, grid: grid.map_err(within)? });
        Ok(())
    }

    fn grid(&mut self, mut bytes: Bytes<'_>, kind: u16, layer: usize) -> Result<Rc<Grid>, Error> {
        let (is_packed, has_tiles) = match (kind, self.document.layers[layer].kind) {
            (0, LayerKind::Pixels) => (false, false),
            (2, LayerKind::Pixels) => (true, false),
            (3, LayerKind::Tiles { .. }) => (true, true),
            (1, _) => {
                let linked = usize::from(bytes.u16()?);
                let cel = self.document.frames.get(linked).and_then(|it| it.cels.get(&layer));
                return cel.map(|cel| Rc::clone(&cel.grid)).ok_or_else(|| {
                    asset_error(format!("it is linked to frame {}, which has no cel", linked + 1))
                });
            }
            _ => return Err(unknown("for this layer, the type", kind)),
        };
        let (width, height) = (bytes.u16()?, bytes.u16()?);
        let tile_bits = has_tiles.then(|| tile_bits(&mut bytes)).transpose()?;
        let each = if has_tiles { 4 } else { self.document.colors.bytes_per_pixel() };
        let length = self.claim(u64::from(width) * u64::from(height) * each as u64)?;
        let bytes = if is_packed { unpack(bytes.0, length)? } else { bytes.take(length)?.to_vec() };
        Ok(Rc::new(Grid { width, height, bytes, tile_bits }))
    }

    fn tileset(&mut self, mut bytes: Bytes<'_>) -> Result<(), Error> {
        let (id, flags, count) = (bytes.u32()?, bytes.u32()?, bytes.u32()?);
        let (width, height, _, _) = (bytes.u16()?, bytes.u16()?, bytes.take(16)?, bytes.text()?);
        let (is_linked, is_embedded) = (flags & 1 != 0, flags & 2 != 0);
        check_size(width.into(), height.into())?;
        if is_embedded {
            bytes.take(if is_linked { 8 } else { 0 })?;
            let each =
                usize::from(width) * usize::from(height) * self.document.colors.bytes_per_pixel();
            let length = self.claim(u64::from(count) * each as u64)?;
            let packed_length = if count == 0 { 0 } else { bytes.u32()? };
            let bytes = unpack(bytes.take(packed_length as usize)?, length)?;
            self.document.tilesets.insert(id, Tileset { width, height, bytes });
        }
        Ok(())
    }

    fn tags(&mut self, mut bytes: Bytes<'_>) -> Result<(), Error> {
        let (count, _) = (bytes.u16()?, bytes.take(8)?);
        for _ in 0..count {
            let (from, to) = (bytes.u16()?.into(), bytes.u16()?.into());
            let direction = match bytes.u8()? {
                0 => Direction::Forward,
                1 => Direction::Reverse,
                2 => Direction::Pingpong,
                3 => Direction::PingpongReverse,
                other => return Err(unknown("the direction", other.into())),
            };
            let (repeat, _, name) = (Some(bytes.u16()?.into()), bytes.take(10)?, bytes.text()?);
            self.document.tags.push(Tag { name, from, to, direction, repeat });
        }
        Ok(())
    }

    fn slice(&mut self, mut bytes: Bytes<'_>) -> Result<(), Error> {
        let (count, flags, _, name) = (bytes.u32()?, bytes.u32()?, bytes.u32()?, bytes.text()?);
        let (has_center, has_pivot) = (flags & 1 != 0, flags & 2 != 0);
        let mut keys = Vec::new();
        for _ in 0..count {
            let frame = bytes.u32()?;
            let bounds =
                Bounds { x: bytes.i32()?, y: bytes.i32()?, w: bytes.i32()?, h: bytes.i32()? };
            bytes.take(if has_center { 16 } else { 0 })?;
            let pivot =
                if has_pivot { Some(Point { x: bytes.i32()?, y: bytes.i32()? }) } else { None };
            keys.push(Key { frame, bounds, pivot });
        }
        self.document.slices.push((name, keys));
        Ok(())
    }

    /// Counts these bytes against the limit for the whole file.
    fn claim(&mut self, length: u64) -> Result<usize, Error> {
        self.unpacked_bytes += length;
        match self.unpacked_bytes {
            ..=MOST_UNPACKED_BYTES => Ok(length as usize),
            _ => Err(limit_error("the file's pixels pass the limit of 256 MB".into())),
        }
    }
}

fn tile_bits(bytes: &mut Bytes<'_>) -> Result<TileBits, Error> {
    match bytes.u16()? {
        32 => {}
        bits => return Err(unknown("the tile size in bits", bits)),
    }
    let (index, flip_x, flip_y) = (bytes.u32()?, bytes.u32()?, bytes.u32()?);
    let (transpose, _) = (bytes.u32()?, bytes.take(10)?);
    Ok(TileBits { index, flip_x, flip_y, transpose })
}

fn unpack(packed: &[u8], length: usize) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    // Asking for one byte more reads on to the checksum.
    let read = ZlibDecoder::new(packed).take(length as u64 + 1).read_to_end(&mut bytes);
    let is_whole = length == 0 || read.is_ok_and(|read| read == length);
    if is_whole { Ok(bytes) } else { Err(asset_error("its pixels are damaged")) }
}

fn unknown(what: &str, number: u16) -> Error {
    asset_error(format!("{what} {number} is not known"))
        .with_help("if a newer Aseprite opens the file, export it as a sprite sheet")
}
