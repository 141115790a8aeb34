//! Just enough drawing for a map. The viewer's needs a graphics library, which tests do not build.

use ratchet_sim::{
    Assets, Color, Figure, Font, Fx, Image, Item, Rect, SpriteFrame, Stroke, TextAlign, Vec2, vec2,
};
use std::{collections::BTreeMap, io::Cursor};

/// Which part of the world a canvas shows.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub origin: Vec2,
    pub scale: Fx,
}

impl View {
    pub fn pixel(self, point: Vec2) -> [i32; 2] {
        let point = ((point - self.origin) * self.scale).floor();
        [point.x.to_int(), point.y.to_int()]
    }

    fn point(self, [x, y]: [i32; 2]) -> Vec2 {
        (vec2(x, y) + vec2(Fx::HALF, Fx::HALF)) / self.scale + self.origin
    }
}

/// The game's images by index, decoded when first drawn.
#[derive(Default)]
pub(super) struct Pictures(BTreeMap<usize, Option<Canvas>>);

pub(super) struct Canvas {
    size: [i32; 2],
    pixels: Vec<Color>,
}

impl Canvas {
    pub fn new(size: [i32; 2], color: Color) -> Self {
        Self { size, pixels: vec![color.with_alpha(u8::MAX); size[0] as usize * size[1] as usize] }
    }

    fn decode(image: &Image) -> Option<Self> {
        let mut decoder = png::Decoder::new(Cursor::new(image.bytes()));
        decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
        let mut reader = decoder.read_info().ok()?;
        let mut bytes = vec![0; reader.output_buffer_size()?];
        let info = reader.next_frame(&mut bytes).ok()?;
        let pixels = bytes.chunks_exact(info.color_type.samples()).map(|pixel| match *pixel {
            [r, g, b, _] if image.transparent_color() == Some(Color::rgb(r, g, b)) => {
                Color::BLACK.with_alpha(0)
            }
            [r, g, b, a] => Color::rgb(r, g, b).with_alpha(a),
            [gray, a] => Color::rgb(gray, gray, gray).with_alpha(a),
            _ => Color::GRAY,
        });
        Some(Self { size: [info.width as i32, info.height as i32], pixels: pixels.collect() })
    }

    pub fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width() as u32, self.height() as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&Vec::from_iter(
            self.pixels.iter().flat_map(|it| [it.r, it.g, it.b]),
        ))?;
        writer.finish().map(|()| bytes)
    }

    pub fn width(&self) -> i32 {
        self.size[0]
    }

    pub fn height(&self) -> i32 {
        self.size[1]
    }

    fn index(&self, [x, y]: [i32; 2]) -> Option<usize> {
        let is_within = (0..self.width()).contains(&x) && (0..self.height()).contains(&y);
        is_within.then(|| y as usize * self.width() as usize + x as usize)
    }

    /// The pixels from one corner to the other that are on the canvas.
    fn within(&self, first: [i32; 2], last: [i32; 2]) -> impl Iterator<Item = [i32; 2]> + use<> {
        let [columns, rows] =
            [0, 1].map(|axis| first[axis].max(0)..=last[axis].min(self.size[axis] - 1));
        rows.flat_map(move |y| columns.clone().map(move |x| [x, y]))
    }

    fn blend(&mut self, pixel: [i32; 2], color: Color) {
        let Some(index) = self.index(pixel) else { return };
        let Color { r, g, b, .. } = self.pixels[index];
        let mixed = |under, over| scaled(under, u8::MAX - color.a) + scaled(over, color.a);
        self.pixels[index] = Color::rgb(mixed(r, color.r), mixed(g, color.g), mixed(b, color.b));
    }

    pub fn fill(&mut self, corner: [i32; 2], size: [i32; 2], color: Color) {
        let last = [0, 1].map(|axis| corner[axis].saturating_add(size[axis] - 1));
        self.within(corner, last).for_each(|pixel| self.blend(pixel, color));
    }

    pub fn paste(&mut self, other: &Self, [left, top]: [i32; 2]) {
        for ([x, y], &color) in other.within([0, 0], other.size).zip(&other.pixels) {
            self.blend([left + x, top + y], color);
        }
    }

    pub fn title(&mut self, text: &str, [left, top]: [i32; 2]) {
        for [x, y] in ink(text, Font::Normal, TextAlign::Left) {
            self.fill([left + 2 * x, top + 2 * y], [2, 2], Color::WHITE);
        }
    }

    pub fn item(&mut self, item: &Item, view: View, assets: &Assets, pictures: &mut Pictures) {
        let place =
            |local: Vec2| view.pixel((local * item.scale).rotate(item.rotation) + item.position);
        let color = item.color;
        // How far in from its edge a shape is painted.
        let depth = |stroke: Stroke| match stroke {
            Stroke::Outline(width) => width.max(Fx::ONE / view.scale),
            _ => Fx::MAX,
        };
        match &item.figure {
            &Figure::Sprite { sprite, frame, area, transpose, flip_x, flip_y, .. } => {
                let sprite = assets.sprite(sprite);
                let Some(frame) = sprite.frames().get(frame as usize) else { return };
                let decode = || Canvas::decode(&assets.images()[frame.image]);
                let Some(picture) = pictures.0.entry(frame.image).or_insert_with(decode) else {
                    return;
                };
                self.shade(item, view, |local| {
                    let share = area.contains(local).then(|| (local - area.min) / area.size())?;
                    let flipped =
                        |share: Fx, flips: bool| if flips { Fx::ONE - share } else { share };
                    let (x, y) = (flipped(share.x, flip_x), flipped(share.y, flip_y));
                    let share = if transpose { vec2(y, x) } else { vec2(x, y) };
                    picture
                        .sample(frame, (share * sprite.size()).floor())
                        .map(|it| tinted(it, color))
                });
            }
            &Figure::Rect { area, stroke, .. } => self.shade(item, view, |local| {
                let inset = (local - area.min).min(area.max - local);
                (area.contains(local) && inset.x.min(inset.y) < depth(stroke)).then_some(color)
            }),
            &Figure::Circle { center, radius, stroke, .. } => self.shade(item, view, |local| {
                (Fx::ZERO..depth(stroke))
                    .contains(&(radius - local.distance(center)))
                    .then_some(color)
            }),
            Figure::Polygon { points, stroke, .. } => {
                let edges = || points.iter().zip(points.iter().cycle().skip(1));
                if *stroke != Stroke::Fill {
                    return edges()
                        .for_each(|(&from, &to)| self.line(place(from), place(to), color));
                }
                self.shade(item, view, |local| {
                    let sides = || edges().map(|(&from, &to)| (to - from).cross(local - from));
                    (sides().all(|side| side >= 0) || sides().all(|side| side <= 0))
                        .then_some(color)
                });
            }
            &Figure::Line { to, .. } => self.line(place(Vec2::ZERO), place(to), color),
            Figure::Text { text, font, align, .. } => {
                let size = (item.scale.abs() * view.scale).round();
                for [x, y] in ink(text, *font, *align) {
                    self.fill(
                        place(vec2(x, y)),
                        [size.x, size.y].map(|it| it.to_int().max(1)),
                        color,
                    );
                }
            }
            _ => {}
        }
    }

    /// Paints each pixel of an item, by where that is in the item's own coordinates.
    fn shade(&mut self, item: &Item, view: View, color_at: impl Fn(Vec2) -> Option<Color>) {
        if item.scale.x == 0 || item.scale.y == 0 {
            return;
        }
        let (Rect { min, max }, unturn) = (item.bounds(), Vec2::from_angle(item.rotation));
        for pixel in self.within(view.pixel(min), view.pixel(max)) {
            let offset = view.point(pixel) - item.position;
            let local = vec2(unturn.dot(offset), unturn.cross(offset)) / item.scale;
            color_at(local).into_iter().for_each(|color| self.blend(pixel, color));
        }
    }

    fn line(&mut self, from: [i32; 2], to: [i32; 2], color: Color) {
        let run = [0, 1].map(|axis| i64::from(to[axis]) - i64::from(from[axis]));
        let long = usize::from(run[1].abs() > run[0].abs());
        for along in from[long].min(to[long]).max(0)..=from[long].max(to[long]).min(self.size[long])
        {
            let gone = i128::from(along) - i128::from(from[long]);
            let aside =
                (gone * i128::from(run[1 - long])).checked_div(run[long].into()).unwrap_or(0);
            let mut pixel = [along; 2];
            pixel[1 - long] = (i128::from(from[1 - long]) + aside) as i32;
            self.blend(pixel, color);
        }
    }

    /// The pixel of this image at a point of one of its frames.
    fn sample(&self, frame: &SpriteFrame, point: Vec2) -> Option<Color> {
        let x = point.x.to_int().checked_sub_unsigned(frame.offset_x)?;
        let y = point.y.to_int().checked_sub_unsigned(frame.offset_y)?;
        let (width, height) = (frame.width as i32, frame.height as i32);
        if !(0..width).contains(&x) || !(0..height).contains(&y) {
            return None;
        }
        let (x, y) = if frame.rotated { (height - 1 - y, x) } else { (x, y) };
        self.index([frame.x as i32 + x, frame.y as i32 + y]).map(|index| self.pixels[index])
    }
}

fn scaled(value: u8, by: u8) -> u8 {
    (u16::from(value) * u16::from(by) / 255) as u8
}

fn tinted(Color { r, g, b, a }: Color, tint: Color) -> Color {
    Color::rgb(scaled(r, tint.r), scaled(g, tint.g), scaled(b, tint.b))
        .with_alpha(scaled(a, tint.a))
}

/// The inked pixels of some text.
fn ink(text: &str, font: Font, align: TextAlign) -> Vec<[i32; 2]> {
    let mut pixels = Vec::new();
    for (row, line) in (0..).zip(text.lines()) {
        let mut left = align.start(font.measure(line).x.to_int());
        for glyph in line.chars().map(|character| font.glyph(character)) {
            pixels.extend(glyph.pixels().map(|(x, y)| [left + x, row * font.line_height() + y]));
            left += glyph.width() + 1;
        }
    }
    pixels
}
