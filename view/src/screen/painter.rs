//! A picture under way.

use super::blend::{Blend, EntityPlaces};
use super::figures::Brush;
use super::layout::{float, pair};
use super::placement::{Placement, Projection};
use super::{Area, Atlas, Batch, PixelBox, Stage};
use ratchet_sim::{Assets, Error, ErrorKind, Plane, Scene, Vec2, Viewport};

/// Turns Scenes, and the viewer's panels, into quads. It needs no window.
pub(crate) struct Painter {
    pub(super) brush: Brush,
    pub(super) pixels_per_point: f32,
    size: [i32; 2],
    places: EntityPlaces,
}

impl Painter {
    /// Fails if one of the game's images is damaged.
    pub fn new(assets: &Assets) -> Result<Self, Error> {
        let brush = Brush::new(assets)?;
        Ok(Self { brush, pixels_per_point: 1.0, size: [0; 2], places: EntityPlaces::default() })
    }

    /// Starts a black picture of this many pixels.
    pub fn begin(&mut self, size: [i32; 2], pixels_per_point: f32) {
        (self.size, self.pixels_per_point) = (size, pixels_per_point);
        self.brush.hairline = pixels_per_point.into();
        self.brush.batch.begin(size);
    }

    pub fn atlas(&self) -> &Atlas {
        &self.brush.atlas
    }

    /// Fails if an image is larger than the largest texture of a graphics card. It would be drawn
    /// black, with no complaint.
    pub fn require_fit(&self, most_pixels_a_side: u32) -> Result<(), Error> {
        let most = most_pixels_a_side;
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
        let blend = Blend::new(previous, scene, alpha, &mut self.places);
        let viewport = blend.viewport();
        let size = stage.canvas.map(|length| length * stage.scale);
        let canvas = Projection { center: [0.0; 2], scale: stage.scale, middle: stage.corner };
        let world = Projection {
            center: pair(viewport.center),
            scale: float(viewport.zoom) * stage.scale,
            middle: [0, 1].map(|axis| stage.corner[axis] + size[axis] / 2.0),
        };

        let clip = PixelBox::rounded(stage.corner, size);
        self.brush.batch.begin_pass(Some(clip), Some(scene.background));
        for item in &scene.items {
            let projection = if item.plane == Plane::World { world } else { canvas };
            let placement = Placement::new(blend.pose(item), projection);
            self.brush.figure(&item.figure, &placement, item.color);
        }
        self.brush.batch.begin_pass(None, None);
        viewport
    }
}
