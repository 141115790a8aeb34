//! A Scene from a World.

use super::{Draw, Figure, Item, Pen, Plane, Scene, SceneOptions, Stroke, Tracking, Viewport};
use super::{looks, overlay};
use crate::particles::ParticleShape;
use crate::{Color, Error, Fx, Preferences, Rect, Vec2, World};
use std::{mem, ops::Range};

/// What a Scene needs to know of the game, beyond its World.
pub(crate) struct Presentation {
    pub online: super::Online,
    /// The view through the camera of this machine's player.
    pub viewport: Viewport,
    pub background: Color,
    pub sort_by_y: bool,
    pub pointer: Vec2,
    pub screen: Vec2,
    pub preferences: Preferences,
}

/// The view through the game's own camera, or through a copy that is moved to `position`.
pub(crate) fn camera_viewport(world: &World, position: Option<Vec2>) -> Viewport {
    let (mut camera, canvas) = (world.camera.clone(), world.settings.canvas);
    if let Some(position) = position {
        camera.move_to(position);
    }
    Viewport::new(camera.shown_position(canvas), camera.zoom(), canvas)
}

impl Scene {
    /// Becomes the Scene of `world`, keeping its buffers.
    pub(crate) fn rebuild(
        &mut self,
        world: &World,
        presentation: &Presentation,
        options: &SceneOptions,
        draw: impl FnOnce(&mut Draw),
    ) -> Result<(), Error> {
        let camera = options.viewport.is_none().then_some(&world.camera);
        self.frame = world.frame;
        self.viewport = options.viewport.unwrap_or(presentation.viewport);
        let visible = self.viewport.visible();
        let margin = visible.size() / 8;
        self.covered = Rect::new(visible.min - margin, visible.max + margin);
        self.background = presentation.background;
        self.debug = options.debug;
        self.cuts = camera.map(|camera| camera.cuts());
        self.camera_jumped =
            camera.and_then(|it| it.target()).is_some_and(|id| world.was_teleported(id));

        // Each sort of thing is added in its own order, and the sort by depth keeps that order.
        self.items.clear();
        self.add_tiles(world);
        let first_particle = self.items.len();
        self.add_particles(world);
        let particles = first_particle..self.items.len();
        looks::add(world, self.covered, presentation.sort_by_y, &mut self.items);
        let result = self.add_drawn(world, presentation, particles, draw);
        sort(&mut self.items, |item| (item.depth, item.plane == Plane::Canvas));
        if options.debug {
            overlay::add(world, self.covered, &mut self.items);
        }
        result
    }

    fn add_tiles(&mut self, world: &World) {
        let Some(map) = &world.tilemap else { return };
        let time_ms = u64::from(world.frame) * 1000 / u64::from(world.tick_rate());
        map.for_each_picture(self.covered, &world.assets, time_ms, |tile| {
            let area = Rect::new(Vec2::ZERO, tile.rect.size());
            let (transpose, flip_x, flip_y) = (tile.transpose, tile.flip_x, tile.flip_y);
            let figure = match tile.sprite {
                Some((sprite, frame)) => {
                    Figure::Sprite { sprite, frame, area, transpose, flip_x, flip_y }
                }
                None => Figure::Rect { area, stroke: Stroke::Fill },
            };
            let tracking = if tile.parallax == Vec2::ONE {
                Tracking::Still
            } else {
                Tracking::Parallax(tile.parallax)
            };
            let (color, depth) = (tile.color, tile.depth);
            self.items.push(Item { color, depth, tracking, ..Item::new(figure, tile.rect.min) });
        });
    }

    fn add_particles(&mut self, world: &World) {
        for particle in world.queue.particles.iter() {
            let radius = particle.width * Fx::HALF;
            if radius == 0 || !self.covered.grow(radius).contains(particle.position) {
                continue;
            }
            let (center, stroke) = (Vec2::ZERO, Stroke::Fill);
            let figure = match particle.shape {
                ParticleShape::Circle => Figure::Circle { center, radius, stroke },
                ParticleShape::Rect => {
                    Figure::Rect { area: Rect::new(center, center).grow(radius), stroke }
                }
            };
            let tracking = if world.paused || world.was_stopped {
                Tracking::Still
            } else {
                Tracking::Moved(particle.moved)
            };
            let (color, depth) = (particle.color, particle.depth);
            self.items.push(Item {
                color,
                depth,
                tracking,
                ..Item::new(figure, particle.position)
            });
        }
    }

    fn add_drawn(
        &mut self,
        world: &World,
        presentation: &Presentation,
        particles: Range<usize>,
        draw: impl FnOnce(&mut Draw),
    ) -> Result<(), Error> {
        let (items, assets) = (mem::take(&mut self.items), world.assets.clone());
        let first = items.len();
        let mut drawing = Draw {
            online: presentation.online.clone(),
            pen: Pen {
                items,
                assets,
                plane: Plane::World,
                typeface: None,
                clip: None,
                error: None,
            },
            viewport: self.viewport,
            pointer: presentation.pointer,
            screen: presentation.screen,
            seconds: Fx::from_bits((i64::from(world.frame) << 31) / i64::from(world.tick_rate()))
                * 2,
            particles,
            music: None,
            loops: Vec::new(),
            preferences: presentation.preferences.clone(),
        };
        draw(&mut drawing);
        (self.items, self.music) = (drawing.pen.items, drawing.music);
        self.loops = drawing.loops;

        self.anchors.clear();
        let mut place = first;
        for index in first..self.items.len() {
            let item = &mut self.items[index];
            if item.plane == Plane::World && !item.bounds().intersects(self.covered) {
                continue;
            }
            if let Tracking::Attached { id, .. } = item.tracking {
                let anchor = world.sets.transforms.get(id).map(|transform| transform.position);
                self.anchors.extend(anchor.map(|anchor| (id, anchor)));
                item.tracking = anchor
                    .filter(|_| item.plane == Plane::World && !world.was_teleported(id))
                    .map_or(Tracking::Still, |anchor| Tracking::Attached { id, anchor });
            }
            self.items.swap(place, index);
            place += 1;
        }
        self.items.truncate(place);
        self.anchors.sort_unstable_by_key(|&(id, _)| id);
        drawing.pen.error.map_or(Ok(()), Err)
    }
}

/// A stable sort that moves each item at most once, as items are large and mostly in order.
pub(super) fn sort<Key: Ord>(items: &mut [Item], key: impl Fn(&Item) -> Key) {
    if !items.is_sorted_by_key(&key) {
        items.sort_by_cached_key(key);
    }
}
