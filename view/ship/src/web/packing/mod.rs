//! Packing the wasm, which leaves it a third smaller than gzip does, on any host.
//!
//! `shell.js` undoes each step. Before LZMA, the file is:
//!
//! | Part | Holds |
//! |---|---|
//! | 3 × `u32` | the wasm's length, the number of functions that were split, and where they begin |
//! | a `u32` for each of [`tables`] | where it was, or 0 |
//! | a `u32` for each of the [`streams`] | its length |
//! | the streams | |

mod streams;
mod tables;

use crate::error::{Error, Result};
use lzma_rust2::{LzmaOptions, LzmaWriter};
use std::io::Write;

/// A `.lzma` file, with its length in its header.
pub(super) fn pack(wasm: &[u8]) -> Result<Vec<u8>> {
    let arranged = arrange(wasm.to_vec());
    // `shell.js` relies on lc, lp and pb.
    let options = LzmaOptions { nice_len: 273, lc: 4, lp: 0, pb: 0, ..LzmaOptions::with_preset(6) };
    let packed = LzmaWriter::new_use_header(Vec::new(), &options, Some(arranged.len() as u64))
        .and_then(|mut writer| writer.write_all(&arranged).and_then(|()| writer.finish()));
    packed.map_err(|cause| Error::new(format!("the wasm could not be packed: {cause}")))
}

fn arrange(mut wasm: Vec<u8>) -> Vec<u8> {
    let tables = tables::blank(&mut wasm);
    let split = streams::split(&wasm);
    let header = [wasm.len(), split.function_count, split.start];
    let numbers = header.into_iter().chain(tables).chain(split.streams.iter().map(Vec::len));
    let numbers = numbers.flat_map(|number| (number as u32).to_le_bytes());
    [Vec::from_iter(numbers), split.streams.concat()].concat()
}
