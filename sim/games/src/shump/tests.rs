use super::aliens::Kind;
use super::*;

type Run = Simulation<Shump>;

fn start() -> Run {
    Run::new(&Setup::new()).unwrap()
}

fn hold(run: &mut Run, actions: &[Action], frames: u32) {
    let input = actions.iter().fold(PlayerInput::new(), |input, &action| input.hold(action));
    for _ in 0..frames {
        run.step(&input.into()).unwrap();
        run.check().unwrap();
    }
}

fn ship(run: &Run) -> Id {
    run.world().entities::<Ship>().next().unwrap()
}

fn alien_at(run: &mut Run, position: Vec2) -> Id {
    run.edit(|_, world| {
        let id = aliens::spawn(world, Kind::Drifter, position, 1);
        world.set_position(id, position);
        id
    })
}

fn shoot(run: &mut Run, target: Id) {
    run.edit(|_, world| {
        projectiles::bullet(world, world.position(target) + vec2(0, 8), Angle::ZERO)
    });
}

fn shoot_ship(run: &mut Run) {
    let ship = ship(run);
    run.edit(|_, world| projectiles::shot(world, world.position(ship), Vec2::ZERO));
}

#[test]
fn the_ship_moves_two_pixels_a_frame_and_stays_on_the_screen() {
    let mut run = start();
    hold(&mut run, &[RIGHT, UP], 5);
    assert_eq!(run.world().position(ship(&run)), vec2(74, 102));
    hold(&mut run, &[LEFT, DOWN], 60);
    assert_eq!(run.world().position(ship(&run)), vec2(4, 124));
}

#[test]
fn held_fire_shoots_every_fifteen_frames_at_five_pixels_a_frame() {
    let mut run = start();
    let heights = |run: &Run| -> Vec<Fx> {
        run.world().entities::<Projectile>().map(|id| run.world().position(id).y).collect()
    };
    hold(&mut run, &[FIRE], 15);
    assert_eq!(heights(&run), [112 - 15 * 5]);
    hold(&mut run, &[FIRE], 1);
    assert_eq!(heights(&run), [112 - 16 * 5, 112 - 5]);
}

#[test]
fn one_bullet_over_two_aliens_damages_one() {
    let mut run = start();
    let pair = [alien_at(&mut run, vec2(62, 40)), alien_at(&mut run, vec2(66, 40))];
    run.edit(|_, world| projectiles::bullet(world, vec2(64, 48), Angle::ZERO));
    hold(&mut run, &[], 5);
    assert_eq!(pair.map(|id| run.world().fetch::<Alien>(id).hp), [2, 3]);
}

#[test]
fn an_alien_dies_at_the_third_hit_and_scores_once() {
    let mut run = start();
    let alien = alien_at(&mut run, vec2(64, 40));
    for (bullets, alive, score) in [(2, true, 0), (2, false, 10)] {
        (0..bullets).for_each(|_| shoot(&mut run, alien));
        hold(&mut run, &[], 2);
        assert_eq!((run.world().is_alive(alien), run.game().score), (alive, score));
    }
    assert_eq!(run.world().count::<Projectile>(), 1, "the spare bullet flies on");
}

#[test]
fn a_hit_flashes_for_three_frames() {
    let mut run = start();
    let alien = alien_at(&mut run, vec2(64, 40));
    shoot(&mut run, alien);
    let flashing = [(); 5].map(|()| {
        hold(&mut run, &[], 1);
        run.world().fetch::<Alien>(alien).flash.is_some()
    });
    assert_eq!(flashing, [true, true, true, false, false]);
}

#[test]
fn a_crash_costs_one_life_however_many_shots_land() {
    let mut run = start();
    (0..3).for_each(|_| shoot_ship(&mut run));
    hold(&mut run, &[], 60);
    assert_eq!(run.game().lives, STARTING_LIVES - 1);
}

#[test]
fn pause_holds_everything_still() {
    let mut run = start();
    hold(&mut run, &[FIRE], 3);
    hold(&mut run, &[PAUSE], 1);
    hold(&mut run, &[LEFT, FIRE], 200);
    assert_eq!(run.world().position(ship(&run)), vec2(64, 112));
    assert_eq!((run.world().count::<Projectile>(), run.world().count::<Alien>()), (1, 0));
    assert!(run.scene().unwrap().texts().any(|text| text == "PAUSED"));
    hold(&mut run, &[PAUSE, LEFT], 1);
    assert_eq!(run.world().position(ship(&run)), vec2(62, 112));
}

#[test]
fn the_last_crash_ends_the_game_and_fire_restarts_it_after_a_second() {
    let mut run = start();
    run.edit(|game, _| (game.lives, game.score) = (1, 70));
    shoot_ship(&mut run);
    hold(&mut run, &[], 2);
    hold(&mut run, &[FIRE], 100);
    assert!(run.scene().unwrap().texts().any(|text| text == "GAME OVER"));
    hold(&mut run, &[], 1);
    hold(&mut run, &[FIRE], 1);
    let game = run.game();
    assert_eq!((game.lives, game.score, game.best_score, game.wave), (STARTING_LIVES, 0, 70, 1));
}

#[test]
fn each_player_steers_a_ship_of_their_own() {
    let mut run = Run::new(&Setup::new().players(2)).unwrap();
    let mut input = InputFrame::default();
    input[Player::TWO] = PlayerInput::new().hold(UP);
    run.step(&input).unwrap();
    let places: Vec<_> =
        run.world().entities::<Ship>().map(|id| run.world().position(id)).collect();
    assert_eq!(places, [vec2(48, 112), vec2(80, 110)]);
}

#[test]
fn the_invariants_notice_a_ship_off_the_screen() {
    let mut run = start();
    let ship = ship(&run);
    run.edit(|_, world| world.set_position(ship, vec2(-1, 0)));
    assert!(run.check().unwrap_err().message().contains("off the screen"));
}

#[test]
fn every_formation_starts_above_the_screen() {
    for wave in 1..=30 {
        let mut run = start();
        run.edit(|game, world| {
            game.wave = wave;
            game.send_wave(world, waves::SendWave);
            let lowest = world.entities::<Alien>().map(|id| world.position(id).y).max();
            assert!(lowest.is_some_and(|y| y <= -8), "wave {wave} starts at {lowest:?}");
        });
    }
}

#[test]
fn the_last_screen_can_stay_up_for_the_longest_run() {
    let mut run = start();
    run.edit(|game, _| (game.phase, game.lives, game.phase_frames) = (Phase::Over, 0, i32::MAX));
    hold(&mut run, &[], 2);
    hold(&mut run, &[FIRE], 1);
    assert_eq!(run.game().lives, STARTING_LIVES);
}
