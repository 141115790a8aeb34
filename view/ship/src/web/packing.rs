//! Packing the wasm with LZMA, which leaves it a quarter smaller than gzip does, on any host.

use crate::error::{Error, Result};
use lzma_rust2::{LzmaOptions, LzmaWriter};
use std::io::Write;

/// A `.lzma` file, with its length in its header. `shell.js` unpacks it.
pub(super) fn pack(wasm: &[u8]) -> Result<Vec<u8>> {
    // `shell.js` relies on this preset's lc = 3, lp = 0 and pb = 2.
    let options = LzmaOptions { nice_len: 273, ..LzmaOptions::with_preset(6) };
    let packed = LzmaWriter::new_use_header(Vec::new(), &options, Some(wasm.len() as u64))
        .and_then(|mut writer| writer.write_all(wasm).and_then(|()| writer.finish()));
    packed.map_err(|cause| Error::new(format!("the wasm could not be packed: {cause}")))
}
