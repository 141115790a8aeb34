//! A tile layer's numbers, in each of Tiled's encodings.

use super::element::Element;
use crate::{
    Error, Tile,
    assets::{asset_error, limit_error},
    tilemap::{Grid, MOST_TILES_IN_ALL},
};
use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use std::io::{self, Read};

/// `cargo ship` leaves the decoder out of a small page whose maps do not use it.
const READS_ZSTANDARD: bool = option_env!("RATCHET_SHIP_NO_ZSTD").is_none();

#[derive(Clone, Copy)]
enum Encoding {
    Csv,
    Base64,
    Zlib,
    Gzip,
    Zstandard,
}

/// Still encoded, so that a layer is unpacked only once the whole map is known to be within limits.
pub(super) struct LayerData<'a> {
    name: &'a str,
    encoding: Encoding,
    blocks: Vec<Block<'a>>,
}

/// A whole layer, or a chunk of an infinite one.
struct Block<'a> {
    grid: Grid,
    /// The element whose text it is.
    holder: &'a Element,
}

impl<'a> LayerData<'a> {
    /// That of each tile layer, in the order of the file.
    pub fn all_in(map: &'a Element, is_infinite: bool) -> Result<Vec<Self>, Error> {
        let (mut layers, mut tile_count) = (Vec::new(), 0);
        let mut waiting = Vec::from_iter(map.children.iter().rev());
        while let Some(element) = waiting.pop() {
            if element.name == "group" {
                waiting.extend(element.children.iter().rev());
            } else if element.name == "layer" {
                let data = Self::of(element, is_infinite)?;
                tile_count += data.blocks.iter().map(|block| block.count() as u64).sum::<u64>();
                if tile_count > MOST_TILES_IN_ALL as u64 {
                    let message = format!("the layers have more than {MOST_TILES_IN_ALL} tiles");
                    return Err(element.place.mark(limit_error(message)));
                }
                layers.push(data);
            }
        }
        Ok(layers)
    }

    fn of(layer: &'a Element, is_infinite: bool) -> Result<Self, Error> {
        let data = layer.child("data").unwrap_or(layer);
        let block = |sized: &Element, first, holder| {
            let size = [sized.whole("width")?, sized.whole("height")?];
            let grid = Grid::new(first, size, [1, 1]).map_err(|error| sized.place.mark(error))?;
            Ok(Block { grid, holder })
        };
        let blocks = match (is_infinite, data.child("chunk")) {
            (false, None) => vec![block(layer, [0, 0], data)?],
            (false, Some(chunk)) => {
                return Err(chunk.place.error("a map that is not infinite has a chunk"));
            }
            (true, _) if !data.text.trim().is_empty() => {
                return Err(data.place.error("an infinite map has tiles that are not in a chunk"));
            }
            (true, _) => data
                .all("chunk")
                .map(|chunk| block(chunk, [chunk.whole("x")?, chunk.whole("y")?], chunk))
                .collect::<Result<_, Error>>()?,
        };
        Ok(Self { name: layer.string("name"), encoding: Encoding::of(data)?, blocks })
    }

    /// Gives each run of equal tiles that are set: its first tile, its length and its number.
    pub fn for_each_run(
        &self,
        mut visit: impl FnMut(Tile, u32, u32) -> Result<(), Error>,
    ) -> Result<(), Error> {
        for block in &self.blocks {
            let locate = |error: Error| {
                block.holder.place.mark(error.within(format!("layer {:?}", self.name)))
            };
            let gids = block.decode(self.encoding).map_err(locate)?;
            for (row, y) in gids.chunks(block.grid.width as usize).zip(block.grid.first.y..) {
                let mut x = block.grid.first.x;
                for run in row.chunk_by(|left, right| left == right) {
                    if run[0] != 0 {
                        visit(Tile::new(x, y), run.len() as u32, run[0]).map_err(locate)?;
                    }
                    x += run.len() as i32;
                }
            }
        }
        Ok(())
    }
}

/// The first tile and the size of an infinite map, which is as large as the tiles that are set.
pub(super) fn extent(layers: &[LayerData<'_>]) -> Result<([i64; 2], [i64; 2]), Error> {
    let mut extent: Option<(Tile, Tile)> = None;
    for layer in layers {
        layer.for_each_run(|start, length, _| {
            let end = start + Tile::new(length as i32 - 1, 0);
            let (first, last) = extent.unwrap_or((start, end));
            extent = Some((first.least(start), last.greatest(end)));
            Ok(())
        })?;
    }
    let (first, last) = extent.unwrap_or_default();
    let size = last - first + Tile::new(1, 1);
    Ok(([first.x.into(), first.y.into()], [size.x.into(), size.y.into()]))
}

impl Encoding {
    fn of(data: &Element) -> Result<Self, Error> {
        match (data.get("encoding").unwrap_or("csv"), data.string("compression")) {
            ("csv", "") => Ok(Self::Csv),
            ("base64", "") => Ok(Self::Base64),
            ("base64", "zlib") => Ok(Self::Zlib),
            ("base64", "gzip") => Ok(Self::Gzip),
            ("base64", "zstd") if READS_ZSTANDARD => Ok(Self::Zstandard),
            ("base64", "zstd") => {
                let error = data.place.error("this page was shipped with no reader of zstd");
                Err(error
                    .with_help("save the map with zlib, or take `small_page` out of Cargo.toml"))
            }
            ("csv" | "base64", other) => {
                Err(data.place.error(format!("the compression {other:?} is not supported here")))
            }
            (other, _) => Err(data.place.error(format!("the encoding {other:?} is not supported"))),
        }
    }
}

impl Block<'_> {
    fn count(&self) -> usize {
        (self.grid.width * self.grid.height) as usize
    }

    fn decode(&self, encoding: Encoding) -> Result<Vec<u32>, Error> {
        let Grid { width, height, .. } = self.grid;
        let (count, text) = (self.count(), &self.holder.text);
        // One past the count is enough to tell that there are too many.
        let gids: Vec<u32> = match encoding {
            Encoding::Csv => text
                .split(|letter: char| letter == ',' || letter.is_ascii_whitespace())
                .filter(|number| !number.is_empty())
                .take(count + 1)
                .map(|number| {
                    let shown = number.chars().take(20);
                    let bad =
                        |_| asset_error(format!("{:?} is not a tile", String::from_iter(shown)));
                    // A script that writes JSON may hold every number as a float.
                    number.strip_suffix(".0").unwrap_or(number).parse().map_err(bad)
                })
                .collect::<Result<_, _>>()?,
            _ => {
                let bytes = unpack(text, encoding, (count as u64 + 1) * 4)
                    .map_err(|error| asset_error(format!("its data is damaged: {error}")))?;
                let (numbers, []) = bytes.as_chunks() else {
                    return Err(asset_error(
                        "its data is damaged: it ends in the middle of a tile",
                    ));
                };
                numbers.iter().copied().map(u32::from_le_bytes).collect()
            }
        };
        match gids.len() {
            found if found == count => Ok(gids),
            found if found < count => Err(asset_error(format!(
                "it has {found} tiles, and {width}x{height} needs {count}"
            ))),
            _ => {
                Err(asset_error(format!("it has more than the {count} tiles of {width}x{height}")))
            }
        }
    }
}

fn unpack(text: &str, encoding: Encoding, most_bytes: u64) -> io::Result<Vec<u8>> {
    let digits: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let packed = STANDARD.decode(digits).map_err(io::Error::other)?;
    let packed = packed.as_slice();
    let reader: Box<dyn Read> = match encoding {
        Encoding::Csv | Encoding::Base64 => Box::new(packed),
        Encoding::Zlib => Box::new(ZlibDecoder::new(packed)),
        Encoding::Gzip => Box::new(GzDecoder::new(packed)),
        Encoding::Zstandard if READS_ZSTANDARD => {
            Box::new(StreamingDecoder::new(packed).map_err(io::Error::other)?)
        }
        Encoding::Zstandard => return Err(io::ErrorKind::Unsupported.into()),
    };
    let mut bytes = Vec::new();
    reader.take(most_bytes).read_to_end(&mut bytes)?;
    Ok(bytes)
}
