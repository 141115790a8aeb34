//! A tile layer's numbers, in each of Tiled's encodings.

use super::attributes::Element;
use crate::{Error, Tile, assets::asset_error, tilemap::Grid};
use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use std::io::{self, Read};

#[derive(Clone, Copy, Default)]
enum Encoding {
    #[default]
    Csv,
    Base64,
    Zlib,
    Gzip,
    Zstandard,
}

/// Still encoded, so that a layer is unpacked only once the whole map is known to be within limits.
#[derive(Default)]
pub(super) struct LayerData {
    encoding: Encoding,
    pub blocks: Vec<Block>,
}

/// A whole layer, or a chunk of an infinite one.
pub(super) struct Block {
    pub grid: Grid,
    pub line: u32,
    pub text: String,
}

impl LayerData {
    /// Takes in the attributes of `<data>`.
    pub fn start(&mut self, data: &Element, line: u32) -> Result<(), Error> {
        self.blocks.iter_mut().for_each(|block| block.line = line);
        let (encoding, compression) = (data.get("encoding"), data.get("compression"));
        self.encoding = match (encoding.unwrap_or("csv"), compression.unwrap_or("")) {
            ("csv", "") => Encoding::Csv,
            ("base64", "") => Encoding::Base64,
            ("base64", "zlib") => Encoding::Zlib,
            ("base64", "gzip") => Encoding::Gzip,
            ("base64", "zstd") => Encoding::Zstandard,
            ("csv" | "base64", other) => {
                return Err(asset_error(format!(
                    "the compression {other:?} is not supported here"
                )));
            }
            (other, _) => {
                return Err(asset_error(format!("the encoding {other:?} is not supported")));
            }
        };
        Ok(())
    }

    /// Gives each run of equal tiles that are set: its first tile, its length and its number.
    pub fn for_each_run(
        &self,
        mut visit: impl FnMut(Tile, u32, u32) -> Result<(), Error>,
    ) -> Result<(), Error> {
        for block in &self.blocks {
            let at_line = |error: Error| error.at_line(block.line);
            let gids = block.decode(self.encoding).map_err(at_line)?;
            for (row, y) in gids.chunks(block.grid.width as usize).zip(block.grid.first.y..) {
                let mut x = block.grid.first.x;
                for run in row.chunk_by(|left, right| left == right) {
                    if run[0] != 0 {
                        visit(Tile::new(x, y), run.len() as u32, run[0]).map_err(at_line)?;
                    }
                    x += run.len() as i32;
                }
            }
        }
        Ok(())
    }
}

impl Block {
    fn decode(&self, encoding: Encoding) -> Result<Vec<u32>, Error> {
        let Grid { width, height, .. } = self.grid;
        let count = (width * height) as usize;
        // One past the count is enough to tell that there are too many.
        let gids: Vec<u32> = match encoding {
            Encoding::Csv => self
                .text
                .split(|letter: char| letter == ',' || letter.is_ascii_whitespace())
                .filter(|number| !number.is_empty())
                .take(count + 1)
                .map(|number| {
                    let shown = number.chars().take(20);
                    let bad =
                        |_| asset_error(format!("{:?} is not a tile", String::from_iter(shown)));
                    number.parse().map_err(bad)
                })
                .collect::<Result<_, _>>()?,
            _ => {
                let bytes = unpack(&self.text, encoding, (count as u64 + 1) * 4)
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
        Encoding::Zstandard => Box::new(StreamingDecoder::new(packed).map_err(io::Error::other)?),
    };
    let mut bytes = Vec::new();
    reader.take(most_bytes).read_to_end(&mut bytes)?;
    Ok(bytes)
}
