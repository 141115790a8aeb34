//! Which handlers are called, for whom, and in what order. See `KEYS` for their numbers.

use crate::support::*;
use ratchet_sim::prelude::*;

fn calls<const N: usize>(colliders: [(Layers, Layers); N]) -> Vec<(u8, u32, u32)> {
    let (mut simulation, _) = logged(|world| {
        colliders
            .map(|(layer, mask)| put(world, 0, 0, Collider::rect(4, 4).layer(layer).mask(mask)))
    });
    step(&mut simulation).iter().map(|&(key, a, b)| (key, a.index(), b.index())).collect()
}

#[test]
fn each_side_reacts_only_if_its_own_mask_lets_it() {
    assert_eq!(calls([(B, C), (A, B)]), [(0, 2, 1)]);
    assert_eq!(calls([(B, A), (A, C)]), [(2, 1, 2)]);
    assert_eq!(calls([(B, Layers::NONE), (A, B)]), [(0, 2, 1), (2, 1, 2)]);
    assert_eq!(calls([(B, C), (A, C)]), []);
}

#[test]
fn a_pair_on_one_layer_is_handled_once_with_the_lower_id_first() {
    assert_eq!(calls([(A, A); 3]), [(1, 1, 2), (1, 1, 3), (1, 2, 3)]);
    assert_eq!(calls([(A, B), (A, A)]), [(1, 2, 1)]);
}

#[test]
fn handlers_run_in_the_order_registered_and_then_by_id() {
    let found = calls([(C, B), (A, A | B), (B, C), (A, A | B)]);
    assert_eq!(found, [(0, 2, 3), (0, 4, 3), (1, 2, 4), (3, 1, 3)]);
}

#[test]
fn a_collider_is_on_each_of_its_layers_and_on_no_other() {
    assert_eq!(calls([(A | C, B), (B, B)]), [(0, 1, 2), (3, 1, 2)]);
    assert_eq!(calls([(A, Layers::NONE), (Layers::NONE, Layers::NONE)]), []);
}

#[test]
fn sensors_and_one_way_colliders_reach_handlers_and_disabled_ones_do_not() {
    let (mut simulation, (hero, others)) = logged(|world| {
        let other = || Collider::rect(4, 4).layer(B).mask(C);
        let others = [other().sensor(), other().disabled(), other().one_way()];
        (put(world, 0, 0, Collider::rect(4, 4).layer(A)), others.map(|c| put(world, 0, 0, c)))
    });
    for _ in 0..2 {
        assert_eq!(step(&mut simulation), [(0, hero, others[0]), (0, hero, others[2])]);
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Shover(u32);

impl Game for Shover {
    fn info() -> GameInfo {
        GameInfo::new("shover")
    }

    fn rules(rules: &mut Rules<Self>) {
        rules.on_collision(A, A, |game, world, first, _| {
            game.0 += 1;
            world.translate(first, vec2(100 * game.0 as i32, 0));
            put(world, 0, 0, Collider::rect(4, 4).layer(A));
        });
    }

    fn start(world: &mut World, _: &Setup) -> Self {
        for _ in 0..3 {
            put(world, 0, 0, Collider::rect(4, 4).layer(A));
        }
        Self(0)
    }

    fn update(&mut self, _: &mut World, _: &Inputs) {}
}

#[test]
fn pairs_are_found_before_any_handler_runs() {
    let mut simulation = Simulation::<Shover>::new(&Setup::new()).unwrap();
    simulation.step(&InputFrame::default()).unwrap();
    assert_eq!(simulation.game().0, 3);
}
