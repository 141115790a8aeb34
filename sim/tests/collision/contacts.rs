//! Handlers for entering and leaving.

use crate::{counting::ALLOCATIONS, support::*};
use ratchet_sim::{Tween, prelude::*};
use std::collections::BTreeSet;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Doorman {
    /// `+` entered, `=` overlaps, and `-` left.
    calls: Vec<(char, Id, Id)>,
    destroys_on_leave: bool,
    clears_on_enter: bool,
}

impl Game for Doorman {
    fn info() -> GameInfo {
        GameInfo::new("doorman")
    }

    fn rules(rules: &mut Rules<Self>) {
        rules.on_enter(C, C, |_, _, _, _| ());
        rules.on_enter(A, B, |game, world, a, b| {
            game.calls.push(('+', a, b));
            if game.clears_on_enter {
                world.clear();
            }
        });
        rules.on_collision(A, B, |game, _, a, b| game.calls.push(('=', a, b)));
        rules.on_leave(A, B, |game, world, a, b| {
            assert!(world.has::<Collider>(a) && world.has::<Collider>(b));
            game.calls.push(('-', a, b));
            if game.destroys_on_leave {
                world.queue_destroy(b);
            }
        });
    }

    fn start(_: &mut World, _: &Setup) -> Self {
        Self::default()
    }

    fn update(&mut self, _: &mut World, _: &Inputs) {
        self.calls.clear();
    }
}

fn staged<const N: usize>(bodies: [(i32, Layers); N]) -> (Simulation<Doorman>, [Id; N]) {
    let mut simulation = Simulation::<Doorman>::new(&Setup::new()).unwrap();
    let spawn = |world: &mut World, (x, layer)| put(world, x, 0, Collider::rect(8, 8).layer(layer));
    let ids = simulation.edit(|_, world| bodies.map(|body| spawn(world, body)));
    (simulation, ids)
}

fn calls(simulation: &mut Simulation<Doorman>) -> &[(char, Id, Id)] {
    simulation.step(&InputFrame::default()).unwrap();
    &simulation.game().calls
}

#[test]
fn leaving_comes_before_entering_and_that_before_the_rest() {
    let (mut simulation, [hero, near, far]) = staged([(0, A), (4, B), (40, B)]);
    assert_eq!(calls(&mut simulation), [('+', hero, near), ('=', hero, near)]);
    assert_eq!(calls(&mut simulation), [('=', hero, near)]);
    simulation.edit(|_, world| world.set_position(hero, vec2(40, 0)));
    assert_eq!(calls(&mut simulation), [('-', hero, near), ('+', hero, far), ('=', hero, far)]);
}

#[test]
fn a_destroy_ends_contacts_first_even_of_a_child_and_while_paused() {
    let (mut simulation, [hero, sword, bat, other]) = staged([(0, C), (0, A), (4, B), (8, A)]);
    calls(&mut simulation);
    simulation.edit(|game, world| {
        game.destroys_on_leave = true;
        world.attach(sword, hero, Vec2::ZERO);
        world.set_paused(true);
        world.queue_destroy(hero);
    });
    assert_eq!(calls(&mut simulation), [('-', sword, bat), ('-', other, bat)]);
    assert_eq!(simulation.world().entity_count(), 1);
    assert!(!simulation.dump().unwrap().contains("overlaps"));
}

#[test]
fn a_clear_drops_every_contact_and_call() {
    let (mut simulation, [hero, first, _]) = staged([(0, A), (1, B), (2, B)]);
    simulation.edit(|game, _| game.clears_on_enter = true);
    assert_eq!(calls(&mut simulation), [('+', hero, first)]);
    assert_eq!(calls(&mut simulation), []);
}

/// Moves, destroys and spawns some bodies, with tweens and attachments among them.
fn stir(world: &mut World, rng: &mut Rng, population: usize) {
    for id in world.entities::<Collider>() {
        match rng.range(0..30) {
            0 => _ = world.queue_destroy(id),
            1..4 => world.tween(id, Tween::position(point_within(rng, 20), 5)),
            4 => world.hit_stop(u32::from(rng.chance(fx!(0.1)))),
            _ => {}
        }
    }
    let mut last = None;
    while world.entity_count() < population {
        let collider = Collider::rect(8, 8).layer(rng.pick(&[A, B, C]));
        let id = world.spawn((Transform::from(point_within(rng, 20)), collider));
        last.replace(id).into_iter().for_each(|parent| world.attach(id, parent, vec2(3, 3)));
    }
}

#[test]
fn what_has_entered_and_not_left_is_what_overlaps_through_saves() {
    let ((mut simulation, []), rng) = (staged([]), &mut Rng::new(3));
    let (mut inside, mut leaves) = (BTreeSet::new(), 0);
    for frame in 0..300 {
        simulation.edit(|game, world| {
            stir(world, rng, 20);
            // It stays there if the step is one of a hit-stop.
            game.calls = Vec::from_iter(world.entities::<Collider>().map(|id| ('?', id, id)));
        });
        let mut overlapping = BTreeSet::new();
        for &(call, a, b) in calls(&mut simulation) {
            leaves += u32::from(call == '-');
            match call {
                '+' => assert!(inside.insert((a, b))),
                '-' => assert!(inside.remove(&(a, b))),
                '=' => assert!(overlapping.insert((a, b))),
                _ => overlapping.clone_from(&inside),
            }
        }
        assert_eq!(inside, overlapping, "frame {frame}");
        if frame % 7 == 0 {
            let saved = simulation.save().unwrap();
            simulation = staged([]).0;
            simulation.load(&saved).unwrap();
        }
    }
    assert!(leaves > 200, "{leaves}");
}

#[test]
fn warm_contacts_attachments_tweens_and_stops_allocate_nothing() {
    let ((mut simulation, []), rng) = (staged([]), &mut Rng::new(4));
    let mut run = |frames, population| {
        for _ in 0..frames {
            simulation.edit(|_, world| stir(world, rng, population));
            calls(&mut simulation);
        }
    };
    run(30, 80);
    run(100, 20);
    let before = ALLOCATIONS.get();
    run(200, 20);
    assert_eq!(ALLOCATIONS.get(), before);
}
