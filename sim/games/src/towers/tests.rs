use super::*;

const GRASS: Tile = Tile::new(4, 4);
const ROAD: Tile = Tile::new(5, 4);

fn start() -> Simulation<Towers> {
    Simulation::new(&Setup::new()).unwrap()
}

fn tap(game: &mut Simulation<Towers>, input: PlayerInput) {
    for input in [input, PlayerInput::new()] {
        game.step(&input.into()).unwrap();
        game.check().unwrap();
    }
}

fn click(game: &mut Simulation<Towers>, action: Action, tile: Tile) {
    let pointer = game.world().tilemap().center_of(tile);
    tap(game, PlayerInput::new().with_pointer(pointer).with_screen(vec2(200, 100)).hold(action));
}

fn play_out(game: &mut Simulation<Towers>, input: impl Fn(&Simulation<Towers>) -> InputFrame) {
    while !game.game().is_over() {
        game.step(&input(game)).unwrap();
        game.check().unwrap();
        assert!(game.frame() < 30_000, "the game does not end");
    }
}

#[test]
fn a_tower_is_bought_upgraded_and_sold() {
    let mut game = start();
    let gold =
        [(USE, ROAD), (USE, GRASS), (USE, GRASS), (USE, GRASS), (SELL, GRASS), (SELL, GRASS)].map(
            |(action, tile)| {
                click(&mut game, action, tile);
                (game.game().gold, game.world().count::<Tower>())
            },
        );
    assert_eq!(gold, [(120, 0), (80, 1), (20, 1), (20, 1), (90, 0), (90, 0)]);
}

#[test]
fn a_click_on_the_hud_chooses_a_tower_and_builds_nothing_behind_it() {
    let mut game = start();
    let pointer = game.world().tilemap().center_of(GRASS);
    for screen in [hud::button(Control::Choose(TowerKind::Cannon)).center(), vec2(280, 220)] {
        tap(&mut game, PlayerInput::new().with_pointer(pointer).with_screen(screen).hold(USE));
    }
    assert_eq!(game.world().count::<Tower>(), 0);
    click(&mut game, USE, GRASS);
    assert_eq!(game.game().gold, 50);
}

#[test]
fn two_hits_in_one_frame_pay_one_bounty() {
    let mut world = World::for_game::<Towers>().unwrap();
    let mut game = Towers::new_game(&mut world);
    game.spawn_enemy(&mut world, EnemyKind::Slime, fx!(0.1));
    let (slime, cannon) = (
        world.entities::<Enemy>().next().unwrap(),
        world.tuning::<Tuning>().tower(TowerKind::Cannon, 1),
    );
    (0..2).for_each(|_| game.hurt(&mut world, slime, &cannon));
    assert_eq!(game.gold, 120 + 6);
}

#[test]
fn a_keep_with_no_towers_falls_and_the_game_starts_again() {
    let mut game = start();
    play_out(&mut game, |_| InputFrame::default());
    assert_eq!((game.game().lives, game.game().wave), (0, 2));
    tap(&mut game, PlayerInput::new().hold(NEXT));
    assert_eq!((game.game().lives, game.game().wave, game.world().count::<Enemy>()), (20, 0, 0));
}

#[test]
fn the_bot_wins() {
    let mut game = start();
    play_out(&mut game, |game| game.bot_input().unwrap());
    assert!(game.game().phase == Phase::Won, "lost in wave {}", game.game().wave);
}

#[test]
fn keys_and_a_click_in_one_frame_all_count() {
    let mut game = start();
    let pointer = game.world().tilemap().center_of(GRASS);
    let input = PlayerInput::new().with_pointer(pointer).with_screen(vec2(200, 100));
    tap(&mut game, input.hold(CANNON).hold(USE).hold(PAUSE));
    assert_eq!((game.game().gold, game.world().is_paused()), (50, true));
}

#[test]
fn a_game_that_is_over_does_not_pause() {
    let mut game = start();
    game.edit(|game, _| game.phase = Phase::Won);
    tap(&mut game, PlayerInput::new().hold(PAUSE));
    assert!(!game.world().is_paused());
}

#[test]
fn a_pointer_beyond_the_canvas_builds_nothing() {
    let mut game = start();
    let input = PlayerInput::new().with_pointer(game.world().tilemap().center_of(GRASS));
    for screen in [vec2(200, 234), vec2(200, -1), vec2(-1, 100), vec2(416, 100)] {
        tap(&mut game, input.with_screen(screen).hold(USE));
    }
    assert_eq!(game.world().count::<Tower>(), 0);
}
