//! The scenes as Ratchet games.

use super::scene::{Family, STEPS_A_PIXEL, Scene};
use ratchet_sim::{AssetFiles, prelude::*};

const MOVING: Layers = Layers::bit(0);
const STILL: Layers = Layers::bit(1);

#[derive(Clone, Serialize, Deserialize)]
struct Drift {
    velocity: Vec2,
    spin: Angle,
    arena: u8,
}

/// Moves every body and counts the pairs that overlap, or if `LOOKS` the moves that were blocked.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Crowd<const LOOKS: bool> {
    arenas: Vec<Rect>,
    count: u64,
}

impl<const LOOKS: bool> Game for Crowd<LOOKS> {
    fn info() -> GameInfo {
        let picture = include_bytes!("../../../../assets/sprites/shump/ship_0.png");
        let files = AssetFiles::new().file("ship.png", picture);
        GameInfo::new("crowd").assets(AssetList::new(files).sprite("ship", "ship.png"))
    }

    fn rules(rules: &mut Rules<Self>) {
        rules.component::<Drift>("drift");
        if !LOOKS {
            rules.on_collision(MOVING, MOVING, |crowd, _, _, _| crowd.count += 1);
            rules.on_collision(MOVING, STILL, |crowd, _, _, _| crowd.count += 1);
        }
    }

    fn start(_: &mut World, _: &Setup) -> Self {
        Self::default()
    }

    fn update(&mut self, world: &mut World, _: &Inputs) {
        self.count = 0;
        if LOOKS { self.look_and_move(world) } else { self.drift(world) }
    }
}

impl<const LOOKS: bool> Crowd<LOOKS> {
    fn drift(&self, world: &mut World) {
        world.each::<(&mut Drift, &mut Transform)>(|_, (drift, transform), _| {
            transform.position += drift.velocity;
            transform.rotation += drift.spin;
            let (arena, position) = (&self.arenas[usize::from(drift.arena)], transform.position);
            if position.x < arena.min.x || position.x > arena.max.x {
                drift.velocity.x = -drift.velocity.x;
            }
            if position.y < arena.min.y || position.y > arena.max.y {
                drift.velocity.y = -drift.velocity.y;
            }
        });
    }

    fn look_and_move(&mut self, world: &mut World) {
        for id in world.entities::<Drift>() {
            let mut position = world.position(id);
            let Vec2 { mut x, mut y } = world.fetch::<Drift>(id).velocity;
            for (step, speed) in [(vec2(x, 0), &mut x), (vec2(0, y), &mut y)] {
                if world.place_meeting(id, position + step)
                    || !self.arenas[0].contains(position + step)
                {
                    *speed = -*speed;
                    self.count += 1;
                } else {
                    position += step;
                }
            }
            world.fetch_mut::<Drift>(id).velocity = vec2(x, y);
            world.set_position(id, position);
        }
    }
}

fn pixels(steps: [i32; 2]) -> Vec2 {
    vec2(steps[0], steps[1]) / STEPS_A_PIXEL
}

/// The scene's bodies as entities, each then given more components by `finish`.
fn start<const LOOKS: bool>(
    scene: &Scene,
    finish: impl Fn(&mut World, Id, Option<Drift>),
) -> Simulation<Crowd<LOOKS>> {
    let mut simulation = Simulation::<Crowd<LOOKS>>::new(&Setup::new()).expect("it starts");
    simulation.edit(|crowd, world| {
        let size = pixels([2 * scene.reach; 2]);
        crowd.arenas = scene.arenas.iter().map(|&at| Rect::around(pixels(at), size)).collect();
        for body in &scene.bodies {
            let size = pixels(body.half_size) * 2;
            let shape = if body.is_circle { Collider::ellipse } else { Collider::rect };
            let (layer, mask) =
                if body.is_still { (STILL, MOVING) } else { (MOVING, MOVING | STILL) };
            let transform =
                Transform::from(pixels(body.position)).rotated(Angle::from_bits(body.angle));
            let id = world.spawn((transform, shape(size.x, size.y).layer(layer).mask(mask)));
            let (velocity, spin) = (pixels(body.velocity), Angle::from_bits(body.spin));
            finish(
                world,
                id,
                (!body.is_still).then_some(Drift { velocity, spin, arena: body.arena }),
            );
        }
    });
    simulation
}

fn frames<const LOOKS: bool>(scene: &Scene) -> Box<dyn FnMut() -> u64> {
    let mut simulation = start::<LOOKS>(scene, |world, id, drift| {
        if let Some(drift) = drift {
            world.add(id, drift);
        }
    });
    Box::new(move || {
        simulation.step(&InputFrame::default()).expect("it steps");
        simulation.game().count
    })
}

/// Each call is a frame, and returns its count.
pub fn side(scene: &Scene) -> Box<dyn FnMut() -> u64> {
    if scene.family == Family::Movers { frames::<true>(scene) } else { frames::<false>(scene) }
}

/// A game whose entities have a transform, a sprite and a collider, with every cache filled.
pub fn with_sprites(scene: &Scene) -> impl Sized + use<> {
    let mut simulation = start::<false>(scene, |world, id, _| world.add(id, Look::sprite("ship")));
    for _ in 0..3 {
        simulation.edit(|_, world| {
            world.each::<&mut Transform>(|_, transform, _| transform.position.x += 1);
        });
        simulation.step(&InputFrame::default()).expect("it steps");
    }
    simulation
}
