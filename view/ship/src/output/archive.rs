//! The zip of a shipped game.
//!
//! Its comment ends the file with a fingerprint of all that comes before. That seal tells a zip
//! which may be replaced from one that someone else made or changed.

use super::{File, fingerprint};
use flate2::{Compression, write::DeflateEncoder};
use rawzip::{CompressionMethod, ZipArchiveWriter, time::UtcDateTime};
use std::io::Write;

const SEAL_BYTES: usize = 16;
/// 1 January 2000. With one date for all, the same files give the same zip.
const DATE_SECONDS: i64 = 946_684_800;

pub(super) fn zip(files: &[File]) -> Result<Vec<u8>, rawzip::Error> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    archive.set_comment(format!("cargo ship {}", "0".repeat(SEAL_BYTES)));
    for file in files {
        let (mut entry, config) = (archive.new_file(file.name.as_str()))
            .compression_method(CompressionMethod::DEFLATE)
            .unix_permissions(0o100_000 | file.unix_mode())
            .last_modified(UtcDateTime::from_unix(DATE_SECONDS))
            .start()?;
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::default()));
        writer.write_all(&file.bytes)?;
        let (encoder, descriptor) = writer.finish()?;
        encoder.finish()?;
        entry.finish(descriptor)?;
    }
    let mut bytes = archive.finish()?;
    bytes.truncate(bytes.len() - SEAL_BYTES);
    let seal = fingerprint(&[&bytes]);
    bytes.extend(seal.as_bytes());
    Ok(bytes)
}

pub(super) fn is_sealed(zip: &[u8]) -> bool {
    let parts = zip.split_last_chunk::<SEAL_BYTES>();
    parts.is_some_and(|(sealed, seal)| fingerprint(&[sealed]).as_bytes() == seal)
}
