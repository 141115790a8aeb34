//! The one pass that checks a file and finds its intact part.

use super::{Ending, source::Reader};
use crate::format::{
    ChunkHead, ChunkKind, ChunkReader, FORMAT_VERSION, Fault, Header, MAGIC, PREAMBLE_BYTES,
    StepsDecoder, decode_end_mark, decode_input, decode_marks,
};
use ratchet_sim::{Error, ErrorKind, InputFrame, SavedState, StateHash, StoredValues};
use std::{
    io,
    path::{Path, PathBuf},
};

/// Past this many, every other keyframe leaves the index, so memory does not grow with length.
const MOST_INDEXED: usize = 1024;

#[derive(Clone, Copy)]
pub(crate) struct Keyframe {
    pub frame: u32,
    /// The recorded hash of that frame.
    pub hash: StateHash,
    pub(super) offset: u64,
}

pub(super) struct Contents {
    pub path: PathBuf,
    pub reader: Reader,
    pub header: Header,
    /// Where the first chunk after the header and the stored values begins.
    pub body_offset: u64,
    /// Where the last usable chunk ends.
    pub intact_offset: u64,
    pub keyframes: Vec<Keyframe>,
    pub last_frame: u32,
    pub last_hash: StateHash,
    pub pending_input: Option<InputFrame>,
    pub ending: Ending,
    /// The first thing found wrong.
    pub damage: Option<String>,
}

pub(super) fn scan(path: &Path, reader: Reader) -> Result<Contents, Error> {
    let length = reader.length();
    check_preamble(path, &reader)?;

    let unusable = |fault| unusable(path, fault);
    let mut chunks =
        ChunkReader::new(reader.clone(), PREAMBLE_BYTES as u64, length).map_err(unusable)?;
    let mut header = read_header(&mut chunks).map_err(unusable)?;
    if !header.starts_from_snapshot {
        header.stored = read_stored(&reader, &mut chunks).map_err(unusable)?;
    }
    let contents = Contents {
        path: path.to_owned(),
        reader,
        body_offset: chunks.next_offset(),
        intact_offset: chunks.next_offset(),
        keyframes: Vec::new(),
        last_frame: header.first_frame,
        last_hash: header.first_hash,
        pending_input: None,
        ending: Ending::CutShort,
        damage: None,
        header,
    };
    let steps = StepsDecoder::default();
    let mut scan = Scan { contents, chunks, steps, keyframes_seen: 0, keyframe_stride: 1 };
    if scan.contents.header.starts_from_snapshot {
        scan.read_start().map_err(unusable)?;
    }
    match scan.read_body(length) {
        Ok(()) => {}
        Err(Fault::CutShort) => _ = scan.contents.damage.get_or_insert("is cut short".to_owned()),
        Err(Fault::Damaged(why)) => scan.note_damage(why),
        Err(fault) => return Err(unusable(fault)),
    }
    Ok(scan.contents)
}

fn check_preamble(path: &Path, reader: &Reader) -> Result<(), Error> {
    let bytes =
        reader.read_first(PREAMBLE_BYTES as u64).map_err(|error| read_error(path, &error))?;
    let refuse = |message| Error::new(ErrorKind::Recording, message).in_file(path.display());
    let version = bytes.strip_prefix(&MAGIC).and_then(|rest| rest.try_into().ok());
    match version.map(u32::from_le_bytes) {
        Some(FORMAT_VERSION) => Ok(()),
        Some(0) => Err(unusable(path, Fault::Damaged("its format version is 0"))),
        Some(version) => Err(unusable(path, Fault::Newer(format!("format version {version}")))),
        None if bytes.is_empty() => Err(refuse("is empty, not a recording")),
        None if bytes.starts_with(&MAGIC) || MAGIC.starts_with(&bytes) => {
            Err(unusable(path, Fault::CutShort))
        }
        None if bytes.starts_with(&SavedState::MAGIC) => {
            Err(refuse("is a snapshot, not a recording"))
        }
        None if bytes.starts_with(&MAGIC[..4]) => Err(refuse("is damaged in its first bytes")
            .with_help("if Git changed its line ends, add `*.rec binary` to .gitattributes")),
        None if bytes.starts_with(b"version http") => {
            Err(refuse("is a Git LFS pointer, not a recording").with_help("run `git lfs pull`"))
        }
        None => Err(refuse("is not a Ratchet recording")),
    }
}

/// The error for a fault that leaves nothing to work with.
fn unusable(path: &Path, fault: Fault) -> Error {
    let refuse = |message| Error::new(ErrorKind::Recording, message).in_file(path.display());
    match fault {
        Fault::CutShort => refuse("is cut short in its header; 0 frames intact".to_owned()),
        Fault::Damaged(why) => refuse(format!("is damaged in its header ({why}); 0 frames intact")),
        Fault::Newer(what) => refuse(format!("uses {what}, which this version cannot read"))
            .with_help("it was made by a later version of Ratchet, or is damaged"),
        Fault::Io(error) => read_error(path, &error),
    }
}

pub(super) fn read_error(path: &Path, error: &io::Error) -> Error {
    Error::new(ErrorKind::Io, error.to_string()).in_file(path.display())
}

fn read_header(chunks: &mut ChunkReader<Reader>) -> Result<Header, Fault> {
    let head = chunks.next_head()?.ok_or(Fault::CutShort)?;
    if head.kind != ChunkKind::HEADER {
        return Err(Fault::Damaged("another chunk stands in its place"));
    }
    Header::decode(head.frame, chunks.payload(&head)?)
}

/// The run cannot start without its stored values, so a fault in them is one in the header.
fn read_stored(reader: &Reader, chunks: &mut ChunkReader<Reader>) -> Result<StoredValues, Fault> {
    let offset = chunks.next_offset();
    if reader.read_first(offset + 1)?.get(offset as usize) != Some(&ChunkKind::STORED.0) {
        return Ok(StoredValues::new());
    }
    let head = chunks.next_head()?.ok_or(Fault::CutShort)?;
    let stored = StoredValues::from_bytes(chunks.payload(&head)?);
    stored.map_err(|_| Fault::Damaged("its stored values cannot be read"))
}

struct Scan {
    contents: Contents,
    chunks: ChunkReader<Reader>,
    steps: StepsDecoder,
    keyframes_seen: usize,
    keyframe_stride: usize,
}

impl Scan {
    fn read_start(&mut self) -> Result<(), Fault> {
        let head = self.chunks.next_head()?.ok_or(Fault::CutShort)?;
        if head.kind != ChunkKind::START || head.frame != self.contents.last_frame {
            return Err(Fault::Damaged("its start snapshot is missing"));
        }
        self.chunks.payload(&head)?;
        self.index(&head);
        self.contents.intact_offset = head.end_offset();
        Ok(())
    }

    fn read_body(&mut self, length: u64) -> Result<(), Fault> {
        loop {
            let head = self.chunks.next_head()?.ok_or(Fault::CutShort)?;
            self.read_chunk(&head)?;
            self.contents.intact_offset = head.end_offset();
            match head.kind {
                ChunkKind::END if head.end_offset() == length => return Ok(()),
                ChunkKind::END => return Err(Fault::Damaged("bytes follow its end mark")),
                _ => {}
            }
        }
    }

    fn read_chunk(&mut self, head: &ChunkHead) -> Result<(), Fault> {
        let contents = &mut self.contents;
        let payload = match self.chunks.payload(head) {
            // Keyframes are a cache: the frames after a bad one are still good.
            Err(Fault::Damaged(_)) if head.kind == ChunkKind::KEYFRAME => {
                self.note_damage("a keyframe fails its checksum");
                return Ok(());
            }
            payload => payload?,
        };
        let after_pending = contents.pending_input.is_some();
        match head.kind {
            _ if head.frame != contents.last_frame => Err(Fault::Damaged("frames are missing"))?,
            ChunkKind::STEPS | ChunkKind::PENDING if after_pending => {
                Err(Fault::Damaged("a step follows one that never ended"))?
            }
            ChunkKind::STEPS => {
                let last_frame = head.frame.checked_add(self.steps.load(payload)?);
                contents.last_frame = last_frame.ok_or(Fault::Damaged("it has too many frames"))?;
                contents.last_hash = self.steps.last_hash().unwrap_or(contents.last_hash);
            }
            ChunkKind::MARKS => {
                let mut in_range = true;
                let frames = contents.header.first_frame..=head.frame;
                decode_marks(payload, |frame, _| in_range &= frames.contains(&frame))?;
                in_range.then_some(()).ok_or(Fault::Damaged("a mark lies outside the run"))?;
            }
            ChunkKind::KEYFRAME => self.index(head),
            ChunkKind::PENDING => contents.pending_input = Some(decode_input(payload)?),
            ChunkKind::END => {
                let ending = decode_end_mark(payload)?.map_or(Ending::Finished, Ending::Failed);
                if contents.damage.is_none() {
                    contents.ending = ending;
                }
            }
            ChunkKind::HEADER | ChunkKind::STORED | ChunkKind::START => {
                Err(Fault::Damaged("it has a second header"))?
            }
            kind if kind.is_optional() => {}
            kind => Err(Fault::Newer(format!("a chunk of kind {:?}", char::from(kind.0))))?,
        }
        Ok(())
    }

    /// The first keyframe and the latest are always kept, and of those between one in each stride.
    fn index(&mut self, head: &ChunkHead) {
        let keyframes = &mut self.contents.keyframes;
        if self.keyframes_seen > 0
            && !(self.keyframes_seen - 1).is_multiple_of(self.keyframe_stride)
        {
            keyframes.pop();
        }
        if keyframes.len() == MOST_INDEXED {
            *keyframes = keyframes.iter().copied().step_by(2).collect();
            self.keyframe_stride *= 2;
        }
        let hash = self.contents.last_hash;
        keyframes.push(Keyframe { frame: head.frame, hash, offset: head.offset });
        self.keyframes_seen += 1;
    }

    fn note_damage(&mut self, why: &str) {
        let offset = self.contents.intact_offset;
        self.contents
            .damage
            .get_or_insert_with(|| format!("is damaged after byte {offset} ({why})"));
        self.contents.ending = Ending::Damaged;
    }
}
