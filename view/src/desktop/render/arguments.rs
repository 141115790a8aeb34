//! The command line of `render`.

use super::source::Source;
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, value_parser};
use ratchet_host::parse_range;
use ratchet_sim::{Error, ErrorKind};
use std::ops::{Range, RangeInclusive};
use std::path::PathBuf;

#[derive(Args, Debug)]
pub(crate) struct RenderArguments {
    /// A recording or a snapshot
    #[arg(value_parser = PathBufValueParser::new().try_map(ratchet_host::one_path))]
    pub(super) file: PathBuf,
    /// The frame to draw: a frame's number or a mark's name [default: the last]
    #[arg(long, value_name = "FRAME", conflicts_with = "frames")]
    frame: Option<String>,
    /// The frames of a GIF, leaving out B [default: all]
    #[arg(long, value_name = "A..B", value_parser = parse_range)]
    frames: Option<Range<u64>>,
    /// The picture to write: a .png or a .gif
    #[arg(long, value_name = "PICTURE")]
    pub(super) out: PathBuf,
    /// Outline the colliders and draw the collision grid
    #[arg(long)]
    pub(super) debug: bool,
    /// Pixels to each pixel of the canvas [default: as in the game's window]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub(super) scale: Option<u32>,
    /// Replace the picture if it exists
    #[arg(long)]
    pub(super) force: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Png,
    Gif,
}

impl RenderArguments {
    pub(super) fn format(&self) -> Result<Format, Error> {
        let extension = self.out.extension().unwrap_or_default().to_ascii_lowercase();
        let (message, help) = match extension.to_str() {
            Some("gif") => return Ok(Format::Gif),
            Some("png") if self.frames.is_none() => return Ok(Format::Png),
            Some("png") => ("a PNG holds one frame", "give --frame N, or end the name in .gif"),
            _ => ("cannot tell what sort of picture this is", "end the name in .png or .gif"),
        };
        Err(Error::new(ErrorKind::Usage, message).in_file(self.out.display()).with_help(help))
    }

    /// The frames to draw, of those that the file has.
    pub(super) fn frames_within(
        &self,
        source: &Source,
        format: Format,
    ) -> Result<RangeInclusive<u32>, Error> {
        let frame = self.frame.as_deref().map(|text| source.find_frame(text, &self.file));
        let present = source.frames();
        let (first, last) = (*present.start(), *present.end());
        let wanted = match (frame.transpose()?, &self.frames, format) {
            (Some(frame), ..) => [frame.into(); 2],
            (_, Some(Range { start, end }), _) if start >= end => {
                let error = Error::new(ErrorKind::Usage, format!("{start}..{end} holds no frames"));
                return Err(error.with_help("A..B leaves out B"));
            }
            (_, Some(range), _) => [range.start, range.end - 1],
            (.., Format::Png) => [last.into(); 2],
            (.., Format::Gif) => [first.into(), last.into()],
        };
        let [start, end] = wanted.map(|frame| {
            u32::try_from(frame).ok().filter(|frame| present.contains(frame)).ok_or_else(|| {
                let message = if first == last {
                    format!("there is no frame {frame}: it holds only frame {first}")
                } else {
                    format!("there is no frame {frame}: it runs from {first} to {last}")
                };
                Error::new(ErrorKind::Usage, message).in_file(self.file.display())
            })
        });
        Ok(start?..=end?)
    }
}
