//! The `render` command: a recording to a PNG or a GIF, with no window.

mod animation;
mod arguments;
mod draft;
mod raster;
mod source;

pub(crate) use arguments::RenderArguments;

use super::interrupt;
use crate::screen::{Bitmap, Painter, window_size};
use animation::{Animation, frames_per_picture};
use arguments::Format;
use draft::Draft;
use indicatif::{ProgressBar, ProgressStyle};
use ratchet_host::{print, warn};
use ratchet_replay::{__viewer::guard, Existing, Replayer};
use ratchet_sim::{Error, ErrorKind, GameInfo, Scene, SceneOptions, Simulation};
use source::Source;
use std::{collections::BTreeSet, fmt::Display, io::Write, ops::RangeInclusive, path::Path};

/// 256 MB of pixels.
const MOST_PIXELS_A_SIDE: u64 = 8192;

pub(super) fn render(arguments: &RenderArguments, replayer: &Replayer) -> Result<(), Error> {
    let format = arguments.format()?;
    let mut source = Source::open(&arguments.file, replayer)?;
    source.simulation().world().assets().warnings().iter().for_each(warn);
    let frames = arguments.frames_within(&source, format)?;
    let mut easel = Easel::new(source.simulation(), arguments)?;

    interrupt::listen();
    let out = &arguments.out;
    let mut draft = Draft::begin(out, Existing::replace_if(arguments.force))?;
    match format {
        Format::Png => {
            let picture = easel.paint(source.seek(*frames.start())?)?;
            write_png(picture, &mut draft.file).map_err(|cause| unwritten(out, cause))?;
        }
        Format::Gif => write_gif(&mut source, frames, &mut easel, &mut draft.file, out)?,
    }
    if interrupt::has_come() {
        interrupt::exit();
    }
    draft.commit()?;
    source.warn_of_divergence();
    easel.warn_of_shaders();
    print(&format!("{}\n", out.display()))
}

/// Paints frames at a fixed size.
struct Easel {
    painter: Painter,
    options: SceneOptions,
    scene: Scene,
    picture: Bitmap,
    /// Among those of the assets.
    shaders_left_out: BTreeSet<usize>,
}

impl Easel {
    fn new(simulation: &Simulation, arguments: &RenderArguments) -> Result<Self, Error> {
        let [width, height] = picture_size(simulation.info(), arguments.scale)?;
        Ok(Self {
            painter: Painter::new(simulation.world().assets())?,
            options: SceneOptions::new().debug(arguments.debug),
            scene: Scene::default(),
            picture: Bitmap::new(width, height),
            shaders_left_out: BTreeSet::new(),
        })
    }

    fn paint(&mut self, simulation: &Simulation) -> Result<&Bitmap, Error> {
        // A missing sprite is a bad file, and is kept apart from a panic in `draw`.
        guard(simulation.frame(), || Ok(simulation.scene_into(&self.options, &mut self.scene)))??;
        let painter = &mut self.painter;
        painter.begin([self.picture.width as i32, self.picture.height as i32], 1.0);
        let stage = painter.stage(self.scene.viewport.canvas, painter.area());
        painter.scene(&stage, None, &self.scene, 1.0);
        raster::rasterize(painter.batch(), painter.atlas(), &mut self.picture);
        let shadings =
            painter.batch().passes().filter_map(|(pass, _)| painter.batch().shading(pass));
        self.shaders_left_out.extend(shadings.map(|shading| shading.shader));
        Ok(&self.picture)
    }

    fn warn_of_shaders(&self) {
        for &index in &self.shaders_left_out {
            let name = self.painter.assets().shaders()[index].name();
            warn(format!(
                "the picture leaves out the shader {name:?}, which needs a graphics card"
            ));
        }
    }
}

/// The canvas times `scale`, which by default is what fits the window that the game asks for.
fn picture_size(info: &GameInfo, scale: Option<u32>) -> Result<[u32; 2], Error> {
    let canvas = [info.canvas.x, info.canvas.y].map(|side| side.ceil().to_int().max(1) as u64);
    let window = window_size(info).map(u64::from);
    let fitting = (window[0] / canvas[0]).min(window[1] / canvas[1]).max(1);
    let [width, height] = canvas.map(|side| side * scale.map_or(fitting, u64::from));
    if width.max(height) > MOST_PIXELS_A_SIDE {
        let message = format!(
            "the picture would be {width}x{height}, and the limit is {MOST_PIXELS_A_SIDE} a side"
        );
        return Err(Error::new(ErrorKind::Limit, message).with_help("give a smaller --scale"));
    }
    Ok([width as u32, height as u32])
}

fn write_png(picture: &Bitmap, file: impl Write) -> Result<(), png::EncodingError> {
    let mut encoder = png::Encoder::new(file, picture.width, picture.height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::High);
    // Pixel art repeats exactly, and a predicting filter only hides that from the compressor.
    encoder.set_filter(png::Filter::NoFilter);
    let samples: Vec<u8> = picture.pixels.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&samples)?;
    writer.finish()
}

/// Stops short if it is interrupted.
fn write_gif(
    source: &mut Source,
    frames: RangeInclusive<u32>,
    easel: &mut Easel,
    file: impl Write,
    path: &Path,
) -> Result<(), Error> {
    let unwritten = |cause| unwritten(path, cause);
    let tick_rate = source.simulation().info().tick_rate;
    let size = [easel.picture.width as u16, easel.picture.height as u16];
    let mut animation = Animation::new(file, size, tick_rate).map_err(unwritten)?;
    let (stride, last) = (frames_per_picture(tick_rate), *frames.end());

    // It draws only on a terminal, and clears itself when dropped.
    let progress = ProgressBar::new(u64::from(last - frames.start()) + 1);
    if let Ok(style) = ProgressStyle::with_template("{bar:40} {pos}/{len} frames, {eta} left") {
        progress.set_style(style);
    }
    for frame in frames.step_by(stride as usize) {
        if interrupt::has_come() {
            break;
        }
        let length = (last - frame).min(stride - 1) + 1;
        animation.add(easel.paint(source.seek(frame)?)?, length).map_err(unwritten)?;
        progress.inc(length.into());
    }
    animation.finish().map(drop).map_err(unwritten)
}

fn unwritten(path: &Path, cause: impl Display) -> Error {
    Error::new(ErrorKind::Io, format!("cannot write it: {cause}")).in_file(path.display())
}
