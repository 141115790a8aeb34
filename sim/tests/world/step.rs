//! What one step does, and in what order.

use crate::support::*;
use ratchet_sim::{Event, prelude::*};

fn crash(world: &mut World) -> [Id; 2] {
    [(SHIP, ROCK), (ROCK, SHIP)].map(|(layer, mask)| {
        world.spawn((Transform::at(5, 5), Collider::rect(4, 4).layer(layer).mask(mask)))
    })
}

#[test]
fn destroys_come_first_and_timers_before_collisions() {
    let mut simulation = puppet();
    let [ship, _] = act(&mut simulation, |world| {
        world.add_timer(Timer::every(1, Ring(1)));
        crash(world)
    });
    assert_eq!(simulation.game().log, [1, CRASH]);
    act(&mut simulation, move |world| world.queue_destroy(ship));
    assert_eq!(simulation.game().log, [1]);
}

#[test]
fn while_paused_only_the_flushes_run() {
    let mut simulation = puppet();
    let (doomed, stripped) = act(&mut simulation, |world| {
        world.set_paused(true);
        crash(world);
        world.add_timer(Timer::after(1, Ring(1)));
        world.emit(Particle::at(Vec2::ZERO).life(1));
        let (doomed, stripped) = (world.spawn(()), world.spawn((Apple(1),)));
        world.queue_destroy(doomed);
        world.queue_remove::<Apple>(stripped);
        (doomed, stripped)
    });
    assert_eq!(simulation.game().log, [0; 0]);
    idle(&mut simulation, 5);
    assert!(!simulation.world().is_alive(doomed) && !simulation.world().has::<Apple>(stripped));
    assert_eq!((simulation.frame(), simulation.particle_count()), (6, 1));
}

#[test]
fn a_handler_that_clears_the_world_ends_the_pass() {
    let mut simulation = puppet();
    plan(|game, world, _| {
        game.clear_on_crash = true;
        crash(world);
        crash(world);
    });
    idle(&mut simulation, 1);
    assert_eq!(simulation.game().log, [CRASH]);
}

#[test]
fn a_press_is_seen_once_and_a_load_does_not_repeat_it() {
    let edges = |simulation: &mut Simulation<Puppet>, held| {
        plan(|game, _, input| {
            let input = input.player(Player::TWO);
            game.log = vec![input.pressed(FIRE).into(), input.released(FIRE).into()];
        });
        let mut frame = InputFrame::default();
        frame[Player::TWO] = PlayerInput::new().hold_if(FIRE, held);
        simulation.step(&frame).unwrap();
        simulation.game().log.clone()
    };
    let mut simulation = Simulation::new(&Setup::new().players(2)).unwrap();
    assert_eq!(edges(&mut simulation, true), [1, 0]);
    for mut simulation in [reloaded(&simulation), restored(&simulation), simulation] {
        assert_eq!(edges(&mut simulation, true), [0, 0]);
        assert_eq!(edges(&mut simulation, false), [0, 1]);
    }
}

#[test]
fn events_last_one_step_and_are_not_state() {
    let (mut loud, mut quiet) = (puppet(), puppet());
    act(&mut loud, |world| {
        world.mark("boss_dead");
        world.quit();
    });
    idle(&mut quiet, 1);
    assert_eq!(loud.events(), [Event::Mark("boss_dead".into()), Event::Quit]);
    assert_eq!(loud.hash(), quiet.hash());
    idle(&mut loud, 1);
    assert_eq!(loud.events(), []);
}

#[test]
fn a_game_started_by_name_can_be_read_by_type() {
    let games = Games::new().with::<Puppet>().with::<Swarm>();
    let entry = games.get("swarm").unwrap();
    let start = || entry.start(&Setup::new(), &entry.load_assets(None).unwrap()).unwrap();
    assert_eq!(start().downcast::<Swarm>().unwrap().game().crashes, 0);
    assert!(start().downcast::<Puppet>().is_err());
}
