//! GIF files that play at the game's speed.

use crate::screen::Bitmap;
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use std::{collections::HashSet, io::Write};

/// Browsers show a picture with a shorter delay than this for a tenth of a second.
const LEAST_DELAY_HUNDREDTHS: u64 = 2;

/// How many of the game's frames each picture of a GIF stands for.
pub(super) fn frames_per_picture(tick_rate: u32) -> u32 {
    tick_rate.div_ceil(100 / LEAST_DELAY_HUNDREDTHS as u32).max(1)
}

pub(super) struct Animation<W: Write> {
    encoder: Encoder<W>,
    tick_rate: u64,
    /// What a viewer shows once `waiting` is drawn.
    shown: Option<Bitmap>,
    /// The last picture, whose delay is not known until a different one comes.
    waiting: Option<Frame<'static>>,
    frames_added: u64,
    hundredths_written: u64,
}

impl<W: Write> Animation<W> {
    pub fn new(file: W, size: [u16; 2], tick_rate: u32) -> Result<Self, EncodingError> {
        let mut encoder = Encoder::new(file, size[0], size[1], &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        let tick_rate = tick_rate.max(1).into();
        Ok(Self {
            encoder,
            tick_rate,
            shown: None,
            waiting: None,
            frames_added: 0,
            hundredths_written: 0,
        })
    }

    /// Shows a picture for this many of the game's frames.
    pub fn add(&mut self, picture: &Bitmap, frames: u32) -> Result<(), EncodingError> {
        if let Some(change) = change(self.shown.as_ref(), picture) {
            self.write_waiting()?;
            self.waiting = Some(change);
            self.shown = Some(picture.clone());
        }
        self.frames_added += u64::from(frames);
        Ok(())
    }

    pub fn finish(mut self) -> Result<W, EncodingError> {
        self.write_waiting()?;
        self.encoder.into_inner()
    }

    fn write_waiting(&mut self) -> Result<(), EncodingError> {
        let Some(mut frame) = self.waiting.take() else { return Ok(()) };
        // Each delay is taken from the running total, so that rounding never adds up to a drift.
        let due = (self.frames_added * 100 + self.tick_rate / 2) / self.tick_rate;
        let mut left = due.saturating_sub(self.hundredths_written).max(LEAST_DELAY_HUNDREDTHS);
        self.hundredths_written += left;
        while left > 0 {
            // A still of over eleven minutes is written in parts.
            frame.delay = u16::try_from(left).unwrap_or(u16::MAX / 2);
            left -= u64::from(frame.delay);
            self.encoder.write_frame(&frame)?;
        }
        Ok(())
    }
}

/// The smallest patch that turns `shown` into `picture`, if they differ.
fn change(shown: Option<&Bitmap>, picture: &Bitmap) -> Option<Frame<'static>> {
    let differs = |index: usize| shown.is_none_or(|it| it.pixels[index] != picture.pixels[index]);
    let (mut left, mut top, mut right, mut bottom) = (u32::MAX, u32::MAX, 0, 0);
    let mut colors = HashSet::new();
    for y in 0..picture.height {
        let mut last = None;
        for x in (0..picture.width).filter(|&x| differs(picture.index(x, y))) {
            (left, top, right, bottom) = (left.min(x), top.min(y), right.max(x + 1), y + 1);
            let color = picture.pixels[picture.index(x, y)];
            if last.replace(color) != Some(color) && colors.len() < 256 {
                colors.insert(color);
            }
        }
    }
    if colors.is_empty() {
        return None;
    }
    // Unchanged pixels compress best as holes, but a palette that has to be approximated might
    // give the hole's entry to a real colour as well.
    let has_holes = colors.len() < 256;
    let mut patch: Vec<[u8; 4]> = (top..bottom)
        .flat_map(|y| picture.index(left, y)..picture.index(right, y))
        .map(|index| if has_holes && !differs(index) { [0; 4] } else { picture.pixels[index] })
        .collect();
    let (width, height) = ((right - left) as u16, (bottom - top) as u16);
    let frame = Frame::from_rgba_speed(width, height, patch.as_flattened_mut(), 10);
    Some(Frame { left: left as u16, top: top as u16, dispose: DisposalMethod::Keep, ..frame })
}
