//! What a game's author is told when something is wrong.

use crate::support::*;
use ratchet_sim::{Error, ErrorKind, prelude::*};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{cell::Cell, sync::Once};

/// The message of the panic, which must be reported at a line of this file.
fn panic_of<T>(mistake: impl FnOnce() -> T) -> String {
    thread_local!(static BLAMED_US: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |info| {
            BLAMED_US.set(info.location().is_some_and(|place| place.file() == file!()));
            usual(info);
        }));
    });
    let payload = catch_unwind(AssertUnwindSafe(mistake)).err().expect("it should panic");
    let literal = payload.downcast_ref::<&str>().map(|text| text.to_string());
    let message = literal.unwrap_or_else(|| *payload.downcast().unwrap());
    assert!(BLAMED_US.get(), "{message:?} was not reported at the caller's line");
    message
}

#[test]
fn a_failed_fetch_names_the_type_the_id_the_frame_and_the_cause() {
    let mut world = orchard();
    let (bare, dead) = (world.spawn(()), world.spawn((Apple(1),)));
    world.queue_destroy(dead);
    world.update_world();
    let none = "frame 1: cannot fetch the Transform of entity 1: it has none";
    assert_eq!(panic_of(|| world.position(bare)), none);
    assert_eq!(panic_of(|| world.translate(bare, Vec2::ONE)), none);
    let stale = "the Apple of entity 2: the id is stale: it was destroyed";
    let fetch = panic_of(|| world.fetch_mut::<Apple>(dead).0);
    assert_eq!(fetch, format!("frame 1: cannot fetch {stale}"));
    assert_eq!(panic_of(|| world.add(dead, Apple(2))), format!("frame 1: cannot add {stale}"));
}

#[test]
fn every_use_of_an_unregistered_component_says_how_to_register_it() {
    let mut world = World::new();
    let id = world.spawn(());
    let messages = [
        panic_of(|| world.spawn((Apple(1),))),
        panic_of(|| world.add(id, Apple(1))),
        panic_of(|| world.has::<Apple>(id)),
        panic_of(|| world.remove::<Apple>(id)),
        panic_of(|| world.queue_remove::<Apple>(id)),
        panic_of(|| world.entities::<Apple>()),
        panic_of(|| world.each::<&Apple>(|_, _, _| {})),
        panic_of(|| world.each::<(&Transform, Option<&Apple>)>(|_, _, _| {})),
    ];
    let expected = "Apple is not a registered component\n  \
        help: add `rules.component::<Apple>(\"name\")` to `Game::rules`";
    messages.iter().for_each(|message| assert_eq!(message, expected));
    assert!(panic_of(|| world.has::<Look>(id)).starts_with("a Look is not kept as such"));
}

#[test]
fn what_was_never_meant_as_a_component_is_not_told_to_register() {
    let mut world = orchard();
    let id = world.spawn(());
    let triangle = Collider::polygon(&[vec2(0, 0), vec2(4, 0), vec2(0, 4)]);
    for (message, help) in [
        (panic_of(|| world.spawn((vec2(1, 2),))), "`Transform::from(position)`"),
        (panic_of(|| world.spawn((triangle,))), "out of the Result"),
        (panic_of(|| world.spawn((Some(Apple(1)),))), "if there is one"),
        (panic_of(|| world.add(id, (Apple(1), Transform::default()))), "takes one component"),
        (panic_of(|| world.entities::<&Apple>()), "with no `&`"),
    ] {
        assert!(message.contains(help) && !message.contains("rules.component"), "{message}");
    }
}

#[test]
fn a_query_may_not_name_a_type_twice() {
    let twice = || orchard().each::<(&mut Apple, &Apple)>(|_, _, _| {});
    assert_eq!(panic_of(twice), "a query names Apple twice");
}

#[test]
fn a_game_may_not_do_the_work_of_its_simulation() {
    let messages = act(&mut puppet(), |world| {
        [
            panic_of(|| world.update_world()),
            panic_of(|| world.register::<u8>("late")),
            panic_of(|| world.add_timer(Timer::after(1, 5u8))),
        ]
    });
    assert_eq!(messages[0], "the simulation updates its World after `Game::update`");
    assert_eq!(messages[1], "a game registers its components in `Game::rules`");
    assert!(messages[2].starts_with("a timer with the payload u8 has no handler"));
}

#[test]
fn a_failed_fetch_does_not_hide_the_misspelt_sprite_that_caused_it() {
    let mut simulation = puppet();
    plan(|_, world, _| {
        let ship = world.spawn((Look::sprite("shp"),));
        world.fetch_mut::<SpriteData>(ship).set_image_index(1);
    });
    let message = panic_of(|| simulation.step(&InputFrame::default()));
    assert!(message.contains("it has none, after this error: ") && message.contains("\"shp\""));
}

#[test]
fn an_unknown_asset_fails_each_step_until_a_restore() {
    type Mistake = fn(&mut World);
    let mistakes: [(Mistake, &str); 2] = [
        (|world| _ = world.spawn((Look::sprite("shp"),)), "sprite \"shp\""),
        (|world| world.play_sound("bang"), "sound \"bang\""),
    ];
    for (mistake, what) in mistakes {
        let mut simulation = puppet();
        idle(&mut simulation, 3);
        let before = simulation.snapshot();
        plan(move |_, world, _| mistake(world));
        for _ in 0..2 {
            let error = simulation.step(&InputFrame::default()).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Asset);
            assert_eq!(error.message(), format!("frame 3: the game has no {what}"));
        }
        simulation.restore(&before).unwrap();
        idle(&mut simulation, 1);
    }
}

#[test]
fn a_step_that_stopped_halfway_can_be_dumped_but_not_saved_or_stepped_on() {
    type Mistake = fn(&mut World);
    let mistakes: [(Mistake, &str); 2] = [
        (|world| world.play_sound("bang"), "frame 3: the game has no sound \"bang\""),
        (|_| panic!("planted"), "frame 3: the game panicked halfway through this step"),
    ];
    for (mistake, cause) in mistakes {
        let mut simulation = puppet();
        idle(&mut simulation, 3);
        let before = simulation.save().unwrap();
        plan(move |_, world, _| {
            world.spawn((Apple(7),));
            mistake(world);
        });
        _ = catch_unwind(AssertUnwindSafe(|| simulation.step(&InputFrame::default())));
        for mut simulation in [restored(&simulation), simulation] {
            assert_eq!(simulation.step(&InputFrame::default()).unwrap_err().message(), cause);
            let refusal = simulation.save().unwrap_err();
            assert_eq!(refusal.message(), format!("a failed run cannot be saved: {cause}"));
            assert!(simulation.dump().unwrap().contains("apple: 7"));
            simulation.load(&before).unwrap();
            idle(&mut simulation, 1);
        }
    }
}

#[test]
#[should_panic = "a game may not replace its World"]
fn a_game_may_not_swap_its_world_for_a_new_one() {
    act(&mut puppet(), |world| *world = World::new());
}

/// A game with one mistake in its rules, chosen by number.
#[derive(Clone, Serialize, Deserialize)]
struct Faulty<const MISTAKE: u8>(i32, String);

impl<const MISTAKE: u8> Game for Faulty<MISTAKE> {
    fn info() -> GameInfo {
        GameInfo::new("faulty")
            .option(GameOption::integer("level", 2, 1..=9))
            .option(GameOption::choice("mode", &["easy", "hard"]))
    }

    fn rules(rules: &mut Rules<Self>) {
        rules.component::<Apple>("apple");
        match MISTAKE {
            1 => rules.component::<Berry>("apple"),
            2 => rules.component::<Berry>("transform"),
            3 => rules.component::<Berry>("Big Berry"),
            4 => rules.on_collision(SHIP | ROCK, ROCK, |_, _, _, _| {}),
            5 => rules.component::<Transform>("place"),
            6 => rules.on_timer("a", |_, _, _: u8| {}).on_timer("b", |_, _, _: u8| {}),
            _ => rules,
        };
    }

    fn start(_: &mut World, setup: &Setup) -> Self {
        Self(setup.integer("level"), setup.text("mode").into())
    }

    fn update(&mut self, _: &mut World, _: &Inputs) {}

    fn check(&self, _: &World) -> Result<(), String> {
        if self.0 == 9 { Err("the level is too high".into()) } else { Ok(()) }
    }
}

fn refusal<const MISTAKE: u8>(setup: Setup) -> Error {
    Simulation::<Faulty<MISTAKE>>::new(&setup).unwrap_err()
}

#[test]
fn contradictory_rules_are_refused_at_the_start() {
    let found =
        [refusal::<1>, refusal::<2>, refusal::<3>, refusal::<4>, refusal::<5>, refusal::<6>];
    let expected = [
        "two types are registered as \"apple\"",
        "\"transform\" is the name of a built-in component",
        "\"Big Berry\" is not a good component name",
        "a collision handler takes single layers, not {0, 1}",
        "Transform is built in, and needs no registering",
        "u8 is registered as both \"a\" and \"b\"",
    ];
    for (refusal, expected) in found.iter().zip(expected) {
        assert_eq!(refusal(Setup::new()).message(), format!("the rules of faulty: {expected}"));
    }
}

#[test]
fn a_setup_must_fit_its_game() {
    let cases = [
        (
            Setup::new().set("lvl", 1),
            "faulty has no option \"lvl\"\n  help: its options are level, mode",
        ),
        (Setup::new().set("level", 10), "the option level takes 1 to 9, not \"10\""),
        (Setup::new().set("level", "x"), "the option level takes 1 to 9, not \"x\""),
        (Setup::new().set("mode", ""), "the option mode takes easy or hard, not \"\""),
        (Setup::new().players(2), "faulty is for 1 player, not 2"),
        (Setup::new().players(0), "faulty is for 1 player, not 0"),
    ];
    for (setup, expected) in cases {
        assert_eq!(refusal::<0>(setup).to_string(), expected);
    }
}

#[test]
fn options_have_defaults_and_invariants_are_checked() {
    let plain = Simulation::<Faulty<0>>::new(&Setup::new()).unwrap();
    assert_eq!((plain.game().0, plain.game().1.as_str(), plain.check()), (2, "easy", Ok(())));
    let high = Simulation::<Faulty<0>>::new(&Setup::new().set("level", 9)).unwrap();
    let broken = high.check().unwrap_err();
    assert_eq!(broken.to_string(), "frame 0: broken invariant: the level is too high");
}

#[test]
fn a_game_must_state_sizes_and_actions_that_make_sense() {
    let game = || GameInfo::new("odd");
    let cases = [
        (game().canvas(0, 10), "canvas is from 1 to 8192, not 0"),
        (game().tick_rate(0), "tick_rate is from 1 to 1000, not 0"),
        (game().max_players(9), "max_players is from 1 to 8, not 9"),
        (game().particle_limit(u32::MAX), "particle_limit is from 0 to 4194304, not 4294967295"),
        (game().actions(&[FIRE, Action::new(0, "jump")]), "fire and jump are both action 0"),
        (game().actions(&[FIRE, Action::new(1, "fire")]), "two actions are named \"fire\""),
        (
            game().actions(&[Action::new(1, "p2")]),
            "an action cannot be named \"p2\", as a player is",
        ),
        (game().option(GameOption::integer("n", 0, 1..=2)), "the option n takes 1 to 2, not \"0\""),
    ];
    for (info, expected) in cases {
        let error = World::with_info(&info).unwrap_err();
        assert_eq!(error.message(), format!("the info of odd: {expected}"));
    }
}

#[test]
fn a_bad_attachment_or_tween_is_refused_and_changes_nothing() {
    let mut world = orchard();
    let [body, arm, hand] = [(); 3].map(|()| world.spawn((Transform::default(),)));
    let bare = world.spawn(());
    world.attach(arm, body, vec2(1, 0));
    world.attach(hand, arm, vec2(1, 0));
    let cycle = panic_of(|| world.attach(body, hand, Vec2::ZERO));
    assert!(cycle.starts_with("frame 0: cannot attach entity 1 to entity 3, which follows it"));
    assert!(panic_of(|| world.attach(body, body, Vec2::ZERO)).ends_with("entity 1 to itself"));
    assert!(panic_of(|| world.attach(body, bare, Vec2::ZERO)).contains("Transform of entity 4"));
    let fade = ratchet_sim::Tween::color(Color::RED, 1);
    assert!(panic_of(|| world.tween(body, fade)).contains("Appearance of entity 1"));
    world.update_world();
    assert_eq!((world.parent(body), world.position(hand)), (None, vec2(2, 0)));
}
