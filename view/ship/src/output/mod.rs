//! The files that a game is shipped as.

mod archive;
mod destination;

pub(crate) use destination::Destination;

use crate::error::{InFile, Result};
use flate2::{Compression, write::GzEncoder};
use std::{
    env, fs,
    io::{self, Write},
    path::{Component, Path},
    process,
};
use twox_hash::XxHash3_64;

pub(crate) struct File {
    /// Its path in the folder and in the zip, with `/` between the parts.
    pub(crate) name: String,
    pub(crate) bytes: Vec<u8>,
    pub(crate) is_executable: bool,
}

impl File {
    pub(crate) fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into(), is_executable: false }
    }

    pub(crate) fn executable(name: impl Into<String>, bytes: Vec<u8>) -> Self {
        Self { is_executable: true, ..Self::new(name, bytes) }
    }

    /// Writes beside the path and then renames, so the path never holds half a file.
    pub(crate) fn write(&self, path: &Path) -> Result<()> {
        let folder = path.parent().expect("a file is in a folder");
        fs::create_dir_all(folder).in_file(folder)?;
        let draft = folder.join(format!(".ratchet-ship-{}.part", process::id()));
        let mut options = fs::File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, self.unix_mode());
        let mut file = options.write(true).create_new(true).open(&draft).in_file(&draft)?;
        let written = file.write_all(&self.bytes);
        drop(file);
        let renamed = written.and_then(|()| fs::rename(&draft, path));
        renamed.inspect_err(|_| drop(fs::remove_file(&draft))).in_file(path)
    }

    fn unix_mode(&self) -> u32 {
        if self.is_executable { 0o755 } else { 0o644 }
    }

    fn gzipped_bytes(&self) -> usize {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        let gzipped = encoder.write_all(&self.bytes).and_then(|()| encoder.finish());
        gzipped.expect("memory can be written to").len()
    }
}

/// 16 hex digits that change when any of the parts does.
pub(crate) fn fingerprint(parts: &[&[u8]]) -> String {
    let hash = parts.iter().fold(0, |seed, part| XxHash3_64::oneshot_with_seed(seed, part));
    format!("{hash:016x}")
}

/// Whether a name stays in the folder that it is joined to.
pub(crate) fn is_inside(name: &str) -> bool {
    Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
}

/// A table of what was written, and its sizes.
pub(crate) fn report(files: &[File], destination: &Destination, zip_bytes: usize) -> String {
    let here = env::current_dir().unwrap_or_default();
    let shown = |path: &Path| match path.strip_prefix(&here) {
        Ok(inside) if inside != Path::new("") => inside.display().to_string(),
        _ => path.display().to_string(),
    };
    let kilobytes = |bytes: usize| format!("{} kB", bytes.div_ceil(1000));
    let mut rows: Vec<_> = files
        .iter()
        .map(|file| (file.name.as_str(), file.bytes.len(), file.gzipped_bytes()))
        .collect();
    rows.push(("in all", rows.iter().map(|row| row.1).sum(), rows.iter().map(|row| row.2).sum()));

    let width = rows.iter().map(|row| row.0.chars().count()).max().unwrap_or_default();
    let mut report = format!("wrote {}\n", shown(&destination.folder));
    for (name, bytes, gzipped) in rows {
        let (bytes, gzipped) = (kilobytes(bytes), kilobytes(gzipped));
        report += &format!("  {name:width$} {bytes:>9} {gzipped:>9} gzipped\n");
    }
    report + &format!("wrote {}, {}\n", shown(&destination.zip), kilobytes(zip_bytes))
}

/// The work is done by now, so a closed pipe is no failure.
pub(crate) fn print(text: &str) {
    drop(io::stdout().write_all(text.as_bytes()));
}
