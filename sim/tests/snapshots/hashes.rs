//! What changes a hash, and what must not.

use crate::zoo::{self, Zoo, run_to, zoo_at};
use crate::{start, through_bytes, toy};
use ratchet_sim::ErrorKind;
use ratchet_sim::prelude::*;

#[derive(Clone, Serialize, Deserialize)]
struct First(u8);
#[derive(Clone, Serialize, Deserialize)]
struct Second(u8);
#[derive(Clone, Serialize, Deserialize)]
struct Unused;

fn fill(world: &mut World) {
    let id = world.spawn((First(1), Second(2)));
    world.add_timer(Timer::after(5, First(3)));
    world.add_timer(Timer::after(6, Second(4)).owned_by(id));
    world.queue_remove::<Second>(id);
}

#[derive(Clone, Serialize, Deserialize)]
struct Plain;
toy!(
    Plain,
    |rules| {
        rules.component::<First>("first").component::<Second>("second");
        rules.on_timer("first", |_, _, First(_)| ()).on_timer("second", |_, _, Second(_)| ())
    },
    |world| (fill(world), Self).1
);

#[test]
fn registering_in_another_order_or_more_types_changes_no_hash() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Shuffled;
    toy!(
        Shuffled,
        |rules| {
            rules.component::<Unused>("unused").on_timer("unused", |_, _, Unused| ());
            rules.component::<Second>("second").component::<First>("first");
            rules.on_timer("second", |_, _, Second(_)| ()).on_timer("first", |_, _, First(_)| ())
        },
        |world| (fill(world), Self).1
    );
    let (mut plain, mut shuffled) = (start::<Plain>(), start::<Shuffled>());
    assert_eq!(plain.hash(), shuffled.hash());
    shuffled.load(&through_bytes(&plain)).unwrap();
    for frame in 0..8 {
        run_to(&mut plain, frame);
        run_to(&mut shuffled, frame);
        assert_eq!(plain.hash(), shuffled.hash(), "frame {frame}");
    }
}

#[test]
fn particles_change_the_dump_but_neither_the_hash_nor_the_diff() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Sparks<const COUNT: u32>;
    fn explode<const COUNT: u32>(world: &mut World) -> Sparks<COUNT> {
        world.explode(COUNT, 1, Particle::at(Vec2::ZERO).vary_life(5));
        Sparks
    }
    toy!(Sparks<0>, |world| explode(world));
    toy!(Sparks<100>, |world| explode(world));
    let (none, many) = (start::<Sparks<0>>(), start::<Sparks<100>>());
    assert_eq!(none.hash(), many.hash());
    assert_eq!(through_bytes(&none).diff(&through_bytes(&many)), []);
    assert!(many.dump().unwrap().contains("particles\n  count: 100\n"));
}

#[test]
fn state_names_a_sprite_so_that_a_new_asset_before_it_changes_nothing() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Fox<const MORE: bool>;
    impl<const MORE: bool> Game for Fox<MORE> {
        fn info() -> GameInfo {
            let list = AssetList::new(zoo::files());
            let list = if MORE { list.sprite("aardvark", "strip.png") } else { list };
            GameInfo::new("fox").assets(list.sprite("fox", "fox.json"))
        }

        fn start(world: &mut World, _: &Setup) -> Self {
            world.create_object(Vec2::ZERO, Look::sprite("fox").clip("run"), None);
            Self
        }

        fn update(&mut self, _: &mut World, _: &Inputs) {}
    }
    let (mut old, mut new) = (start::<Fox<false>>(), start::<Fox<true>>());
    assert_eq!(old.hash(), new.hash());
    run_to(&mut old, 5);
    new.load(&through_bytes(&old)).unwrap();
    assert_eq!(new.dump(), old.dump());
}

#[test]
fn a_float_in_state_is_an_error_that_names_the_field() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Drift {
        speeds: Vec<Option<f32>>,
    }
    #[derive(Clone, Serialize, Deserialize)]
    struct InComponent;
    #[derive(Clone, Serialize, Deserialize)]
    struct InTimer;
    fn drift() -> Drift {
        Drift { speeds: vec![None, Some(1.0)] }
    }
    toy!(Drift, |_| drift());
    toy!(InComponent, |rules| rules.component::<Drift>("drift"), |world| {
        world.spawn(());
        world.spawn((drift(),));
        Self
    });
    toy!(InTimer, |rules| rules.on_timer("drift", |_, _, _: Drift| ()), |world| {
        world.add_timer(Timer::after(1, drift()));
        Self
    });
    for (simulation, place) in [
        (start::<Drift>().erase(), "game"),
        (start::<InComponent>().erase(), "entity 2, drift"),
        (start::<InTimer>().erase(), "timers[1].drift"),
    ] {
        let error = simulation.hash().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::State);
        assert!(error.message().starts_with(&format!("{place}.speeds[1]: a float")), "{error}");
        assert_eq!(simulation.save().unwrap_err(), error);
    }
}

#[test]
fn every_frame_has_its_own_hash_and_a_second_run_has_the_same() {
    let hashes = |mut zoo: Simulation<Zoo>| -> Vec<_> {
        (0..60).map(|frame| (run_to(&mut zoo, frame), zoo.hash().unwrap()).1).collect()
    };
    let mut first = hashes(zoo_at(0));
    assert_eq!(first, hashes(zoo_at(0)));
    first.sort();
    first.dedup();
    assert_eq!(first.len(), 60);
}

#[test]
fn a_warm_hash_allocates_nothing() {
    let zoo = zoo_at(3);
    zoo.hash().unwrap();
    assert_eq!(crate::memory::peak_bytes(|| _ = zoo.hash().unwrap()), 0);
}
