//! The grid against testing everything with everything, in content and in order.

use crate::support::*;
use ratchet_sim::prelude::*;

/// Makes random changes of every kind that the grid has to follow.
struct Churn {
    rng: Rng,
    /// Where most bodies are.
    origin: Vec2,
    reach: i32,
    /// How many different masks there are.
    masks: u32,
}

impl Churn {
    fn place(&mut self) -> Vec2 {
        match self.rng.range(0..30) {
            0 => self.origin,
            1 => point_within(&mut self.rng, 16_000_000),
            _ => self.origin + point_within(&mut self.rng, self.reach),
        }
    }

    fn layers(&mut self) -> Layers {
        self.rng.pick(&[A, A, A, A, A, B, B, C, A | B, Layers::NONE])
    }

    fn spawn(&mut self, world: &mut World) {
        let position = self.place();
        let largest = self.rng.pick(&[&[12; 30][..], &[2, 2, 100, 3000]].concat());
        let mut sample = Sample::any(&mut self.rng, position, largest);
        if self.rng.chance(Fx::HALF) {
            // On whole pixels, so that many touch exactly.
            let size = sample.size.round() * 2;
            let transform = position.round().into();
            sample = Sample { kind: Kind::Upright, size, offset: Vec2::ZERO, transform, ..sample };
        }
        let spare = self.rng.range(0..self.masks);
        let mask = (3..32).filter(|bit| spare >> (bit - 3) & 1 == 1).map(Layers::bit);
        let mask = mask.fold(self.rng.pick(&[A | B, A | B, A | B, B, Layers::NONE]), Layers::with);
        let id = world.spawn((sample.transform, sample.collider().layer(self.layers()).mask(mask)));
        if self.rng.chance(fx!(0.09)) {
            world.add(id, Drift(point_within(&mut self.rng, 3)));
        }
    }

    fn change(&mut self, world: &mut World) {
        let id = self.rng.pick(&bodies(world));
        match self.rng.range(0..40) {
            0..=5 => self.spawn(world),
            6..=8 => world.set_position(id, self.place()),
            9..=10 => drop(world.queue_destroy(id)),
            11 => drop(world.remove::<Collider>(id)),
            12 => drop(world.remove::<Transform>(id)),
            13 => world.fetch_mut::<Collider>(id).layer = self.layers(),
            14 => world.fetch_mut::<Collider>(id).set_disabled(self.rng.chance(Fx::HALF)),
            15 => world.add(id, Collider::circle(self.rng.range(1..40)).layer(A)),
            16..=18 => world.rotate(id, self.rng.angle()),
            19 => world.each::<(&Drift, &mut Transform)>(|_, (drift, transform), _| {
                transform.position += drift.0;
            }),
            _ => world.translate(id, point_within(&mut self.rng, 4)),
        }
    }
}

fn bodies(world: &World) -> Vec<Id> {
    let mut ids: Vec<_> =
        world.entities::<Collider>().filter(|&id| world.has::<Transform>(id)).collect();
    ids.sort();
    ids
}

fn passes(mask: Layers, layer: Layers) -> bool {
    mask.intersects(layer) || mask == Layers::NONE || layer == Layers::NONE
}

fn center(world: &World, id: Id) -> Vec2 {
    let transform = world.fetch::<Transform>(id);
    let offset = world.fetch::<Collider>(id).center() * transform.scale;
    transform.position + offset.rotate(transform.rotation)
}

fn expected_calls(world: &World) -> Vec<(u8, Id, Id)> {
    let ids = bodies(world);
    let reach = |id| world.fetch::<Collider>(id).size().length() * 2;
    let all: Vec<_> = ids.iter().map(|&id| (id, center(world, id), reach(id))).collect();
    let mut calls = Vec::new();
    for (index, &(a, here, reach)) in all.iter().enumerate() {
        let near = all[index + 1..].iter().filter(|b| here.is_within(b.1, reach + b.2));
        for &(b, ..) in near.filter(|b| world.contact(a, b.0).is_some()) {
            for (handler, (first_layer, second_layer)) in (0..).zip(KEYS) {
                let fits = |&(first, second): &(Id, Id)| {
                    let [first, second] = [first, second].map(|id| world.fetch::<Collider>(id));
                    first.layer.intersects(first_layer)
                        && second.layer.intersects(second_layer)
                        && passes(first.mask, second.layer)
                };
                calls.extend([(a, b), (b, a)].into_iter().find(fits).map(|(a, b)| (handler, a, b)));
            }
        }
    }
    calls.sort();
    calls
}

fn check_place(world: &World, id: Id) {
    let mask = world.fetch::<Collider>(id).mask;
    let mut expected = bodies(world);
    expected.retain(|&other| {
        passes(mask, world.fetch::<Collider>(other).layer) && world.contact(id, other).is_some()
    });
    expected.sort_by_key(|&other| {
        let offset = center(world, other) - center(world, id);
        i128::from(offset.x.to_bits()).pow(2) + i128::from(offset.y.to_bits()).pow(2)
    });
    let position = world.position(id);
    assert_eq!(world.query_place(id, position).entities().collect::<Vec<_>>(), expected);
    assert_eq!(world.place_meeting(id, position), !expected.is_empty());
}

/// Casts the ray at each body alone, in a world of its own.
fn check_ray(world: &World, from: Vec2, to: Vec2) {
    let mut alone = World::new();
    let only = alone.spawn(());
    let distances = bodies(world).into_iter().filter_map(|id| {
        alone.add(only, *world.fetch::<Transform>(id));
        alone.add(only, world.fetch::<Collider>(id).clone());
        alone.raycast(from, to, A).map(|ray| ray.distance)
    });
    assert_eq!(world.raycast(from, to, A).map(|ray| ray.distance), distances.min());
}

fn run<const CELL: i32>(mut churn: Churn, count: u32) -> Vec<(u8, Id, Id)> {
    let mut simulation = Simulation::<Log<CELL>>::new(&Setup::new()).unwrap();
    simulation.edit(|_, world| (0..count).for_each(|_| churn.spawn(world)));
    let mut all_calls = Vec::new();
    for frame in 0..10 {
        simulation.edit(|_, world| {
            for _ in 0..[3, 30, 12, 120][frame % 4] {
                churn.change(world);
                if churn.rng.chance(fx!(0.15)) {
                    check_place(world, churn.rng.pick(&bodies(world)));
                }
            }
            for _ in 0..2 {
                check_ray(world, churn.place(), churn.place());
            }
            if frame == 6 {
                world.each::<&mut Transform>(|_, transform, _| transform.position.x += 1);
            }
        });
        let calls = step(&mut simulation);
        assert_eq!(calls, expected_calls(simulation.world()), "frame {frame}");
        all_calls.extend(calls);
    }
    assert!(all_calls.len() > count as usize, "too few overlaps to mean much");
    all_calls
}

fn churn(seed: u64, origin: Vec2, reach: i32) -> Churn {
    Churn { rng: Rng::new(seed), origin, reach, masks: 1 }
}

#[test]
fn every_cell_size_gives_the_calls_and_hits_of_brute_force() {
    let churn = || churn(1, vec2(64, 64), 100);
    let calls = run::<0>(churn(), 150);
    assert_eq!(run::<8>(churn(), 150), calls);
    assert_eq!(run::<64>(churn(), 150), calls);
    assert_eq!(run::<100_000>(churn(), 150), calls);
}

#[test]
fn a_crowd_far_outside_the_world_equals_brute_force() {
    run::<0>(churn(2, vec2(-16_700_000, 16_700_000), 220), 500);
}

#[test]
fn small_worlds_equal_brute_force() {
    for seed in 10..22 {
        run::<0>(churn(seed, Vec2::ZERO, 30), 15 + seed as u32);
    }
}

#[test]
fn hundreds_of_different_masks_equal_brute_force() {
    run::<0>(Churn { masks: 1000, ..churn(3, Vec2::ZERO, 120) }, 300);
}

#[test]
fn a_few_movers_among_still_bodies_equal_brute_force() {
    for (seed, count, reach) in [(5, 200, 70), (6, 600, 160)] {
        let mut churn = churn(seed, Vec2::ZERO, reach);
        let mut simulation = Simulation::<Log<0>>::new(&Setup::new()).unwrap();
        simulation.edit(|_, world| {
            for number in 0..count {
                let sample = Sample::any(&mut churn.rng, Vec2::ZERO, 10);
                let id = world.spawn((sample.transform, sample.collider().layer(B).mask(A)));
                world.set_position(id, point_within(&mut churn.rng, reach));
                if number % 9 == 0 {
                    world.add(id, sample.collider().layer(A));
                    world.add(id, Drift(point_within(&mut churn.rng, 3)));
                }
            }
        });
        for frame in 0..24 {
            simulation.edit(|_, world| {
                let movers: Vec<_> = world.entities::<Drift>().collect();
                let (mover, any) = (churn.rng.pick(&movers), churn.rng.pick(&bodies(world)));
                match frame % 12 {
                    // As many move as before, but not the same ones.
                    3 => world.remove::<Drift>(mover).into_iter().for_each(|it| world.add(any, it)),
                    6 => world.fetch_mut::<Collider>(mover).set_disabled(true),
                    9 => world.set_position(any, point_within(&mut churn.rng, reach)),
                    _ => {}
                }
                world.each::<(&Drift, &mut Transform)>(|_, (drift, transform), _| {
                    transform.position += drift.0;
                });
            });
            let calls = step(&mut simulation);
            assert!(calls.len() > 10, "too few overlaps to mean much");
            assert_eq!(calls, expected_calls(simulation.world()), "frame {frame}");
        }
    }
}

#[test]
fn boxes_that_each_query_and_move_are_found_wherever_they_drift() {
    let rng = &mut Rng::new(4);
    let mut world = World::new();
    let mut places: Vec<_> = (0..600).map(|_| point_within(rng, 200)).collect();
    let ids: Vec<_> =
        places.iter().map(|p| put(&mut world, p.x, p.y, Collider::rect(10, 10))).collect();
    for turn in 0..4000 {
        let mover = if turn % 2 == 0 { turn % 40 } else { rng.range(0..600_u32) } as usize;
        let reach = rng.pick(&[3, 3, 3, 60]);
        places[mover] += point_within(rng, reach);
        world.set_position(ids[mover], places[mover]);
        let area = Rect::around(places[(turn % 38) as usize], vec2(14, 14));
        let mut found: Vec<_> = world.query_rect(area, A).entities().collect();
        found.sort();
        let area = area.grow(5);
        let inside = ids.iter().zip(&places).filter(|(_, place)| area.contains(**place));
        assert_eq!(found, inside.map(|(&id, _)| id).collect::<Vec<_>>(), "turn {turn}");
    }
}
