//! A picture under way.

use super::batch::Shading;
use super::between::{Between, EntityPlaces};
use super::darkness::{Light, LightMaps};
use super::figures::Brush;
use super::layout::{float, pair};
use super::placement::{Placement, Projection};
use super::{Area, Atlas, Batch, Card, PixelBox, Stage};
use ratchet_sim::{
    Assets, Blend, Color, Error, ErrorKind, Figure, Fx, Item, Plane, Scene, Vec2, Viewport,
};

/// Turns Scenes, and the viewer's panels, into quads. It needs no window.
pub(crate) struct Painter {
    pub(super) brush: Brush,
    pub(super) pixels_per_point: f32,
    size: [i32; 2],
    places: EntityPlaces,
    light_maps: LightMaps,
}

impl Painter {
    /// Fails if one of the game's images is damaged.
    pub fn new(assets: &Assets) -> Result<Self, Error> {
        let brush = Brush::new(assets)?;
        let (size, places, light_maps) = Default::default();
        Ok(Self { brush, pixels_per_point: 1.0, size, places, light_maps })
    }

    /// Starts a black picture of this many pixels.
    pub fn begin(&mut self, size: [i32; 2], pixels_per_point: f32) {
        (self.size, self.pixels_per_point) = (size, pixels_per_point);
        self.brush.hairline = pixels_per_point.into();
        self.brush.batch.begin(size);
        self.brush.atlas.begin();
        self.brush.glyphs.make_room();
        self.light_maps.begin();
    }

    pub fn assets(&self) -> &Assets {
        &self.brush.assets
    }

    pub fn atlas(&self) -> &Atlas {
        &self.brush.atlas
    }

    /// Fails if a shader does not compile, or if an image is larger than the largest texture of a
    /// graphics card. It would be drawn black, with no complaint.
    pub fn require_fit(&self, card: Card) -> Result<(), Error> {
        card.check_shaders(self.assets())?;
        let most = card.most_texture_pixels;
        if self.atlas().pages.iter().all(|page| page.width.max(page.height) <= most) {
            return Ok(());
        }
        let message = format!("it does not fit this graphics card's {most}×{most} textures");
        let error = Error::new(ErrorKind::Limit, message).with_help("split the image");
        let images = self.brush.assets.images().iter();
        let largest = images.max_by_key(|image| image.width().max(image.height()));
        Err(error.in_file(largest.map_or("the atlas", |image| image.path())))
    }

    /// Whether it can paint the Scenes of a game that has these assets.
    pub fn is_for(&self, assets: &Assets) -> bool {
        self.brush.assets.is_same_as(assets)
    }

    pub fn batch(&self) -> &Batch {
        &self.brush.batch
    }

    /// The whole picture.
    pub fn area(&self) -> Area {
        let [width, height] = self.size.map(|pixels| pixels as f32 / self.pixels_per_point);
        Area::new(0.0, 0.0, width, height)
    }

    pub fn stage(&self, canvas: Vec2, within: Area) -> Stage {
        Stage::fit(canvas, within, self.pixels_per_point)
    }

    /// Draws `scene` as it was `alpha` of the way from `previous`, and says through what view.
    ///
    /// Nothing is blended unless `previous` is of the frame just before, so a seek snaps.
    pub fn scene(
        &mut self,
        stage: &Stage,
        previous: Option<&Scene>,
        scene: &Scene,
        alpha: f32,
    ) -> Viewport {
        let between = Between::new(previous, scene, alpha, &mut self.places);
        let viewport = between.viewport();
        let size = stage.canvas.map(|length| length * stage.scale);
        let canvas = Projection { center: [0.0; 2], scale: stage.scale, middle: stage.corner };
        let world = Projection {
            center: pair(viewport.center),
            scale: float(viewport.zoom) * stage.scale,
            middle: [0, 1].map(|axis| stage.corner[axis] + size[axis] / 2.0),
        };

        let projection = |item: &Item| if item.plane == Plane::World { world } else { canvas };
        let place = |item: &Item| Placement::new(between.pose(item), projection(item));

        let (brush, whole) = (&mut self.brush, PixelBox::rounded(stage.corner, size));
        brush.batch.begin_pass(Some(whole), Some(scene.background));
        for item in &scene.items {
            brush.batch.flash = item.flash;
            match &item.figure {
                Figure::Light { .. } => {}
                Figure::Darkness { .. } => {
                    let lights = scene.items.iter().filter_map(|item| light(item, place));
                    let quad = self.light_maps.paint(item.color, lights, stage, &mut brush.atlas);
                    brush.batch.go_on_with(whole, Blend::Multiply);
                    brush.batch.push(quad);
                }
                Figure::Shader { shader, seconds, values, .. } => {
                    let given = [
                        ("canvas", &[viewport.canvas.x, viewport.canvas.y][..]),
                        ("time", &[*seconds]),
                    ];
                    let values = values.iter().map(|(name, numbers)| (&**name, &**numbers));
                    let values = given.into_iter().chain(values).map(uniform).collect();
                    brush.batch.shade(whole, Shading { shader: *shader, values });
                }
                figure => {
                    let clip = item.clip().map(|area| projection(item).pixels(area).within(whole));
                    brush.batch.go_on_with(clip.unwrap_or(whole), item.blend);
                    brush.figure(figure, &place(item), item.color);
                }
            }
        }
        brush.batch.flash = Color::TRANSPARENT;
        brush.batch.begin_pass(None, None);
        viewport
    }
}

fn light(item: &Item, place: impl Fn(&Item) -> Placement) -> Option<Light> {
    let Figure::Light { radius, .. } = item.figure else { return None };
    let placement = place(item);
    let radius = float(radius) * placement.magnification().1;
    Some(Light { center: placement.point([0.0; 2]), radius, color: item.color })
}

fn uniform((name, numbers): (&str, &[Fx])) -> (String, Vec<f32>) {
    (name.to_owned(), numbers.iter().map(|&number| float(number) as f32).collect())
}
