use super::*;
use ratchet_sim::{Event, MatchRequest};

type Run = Simulation<Horde>;

fn at_minute(minute: i32, players: u8) -> Run {
    let mut run = Run::new(&Setup::new().set("minute", minute).players(players)).unwrap();
    idle(&mut run, 2);
    run
}

fn idle(run: &mut Run, frames: u32) {
    for _ in 0..frames {
        run.step(&InputFrame::default()).unwrap();
        run.check().unwrap();
    }
}

fn tap(run: &mut Run, actions: &[Action]) {
    for &action in actions {
        idle(run, 1);
        run.step(&PlayerInput::new().hold(action).into()).unwrap();
    }
}

fn shows(run: &Run, words: &str) -> bool {
    run.scene().unwrap().texts().any(|text| text.contains(words))
}

#[test]
fn every_phrase_can_be_drawn_in_both_languages() {
    let world = World::for_game::<Horde>().unwrap();
    let (words, font) = (world.tuning::<Words>(), world.font("words"));
    for (key, phrase) in words.0.iter().flat_map(|(key, both)| both.iter().map(move |it| (key, it)))
    {
        assert!(phrase.chars().all(|character| font.has(character)), "{key}: {phrase}");
        assert!(font.wrap(phrase, 226).lines().count() <= 3, "{key} overflows its box");
    }
}

#[test]
fn the_language_is_chosen_in_the_options_and_kept() {
    let mut run = at_minute(0, 1);
    tap(&mut run, &[Menu::DOWN, Menu::DOWN, Menu::OK, Menu::DOWN, Menu::DOWN, Menu::DOWN]);
    tap(&mut run, &[Menu::RIGHT, Menu::BACK]);
    assert!(shows(&run, "はじめから"));
    assert_eq!(run.world().stored_values().get::<Profile>("profile").unwrap().unwrap().language, 1);
}

#[test]
fn a_night_that_was_left_continues_from_its_last_minute() {
    let mut run = at_minute(3, 1);
    idle(&mut run, 30);
    tap(&mut run, &[PAUSE, Menu::UP, Menu::OK, Menu::DOWN, Menu::OK]);
    let Horde { night, screen, .. } = run.game();
    assert_eq!(
        (night.frames, night.perks.len(), *screen == Screen::Playing),
        (2 * MINUTE, 6, true)
    );
}

#[test]
fn a_lost_night_goes_into_the_table_by_name_and_cannot_be_continued() {
    let mut run = at_minute(3, 1);
    run.edit(|game, world| {
        let hero = hero::of(world, Player::ONE).unwrap();
        (game.night.health, game.night.score, world.fetch_mut::<Hero>(hero).shield) = (1, 770, 0);
        game.hurt(world, hero, hero);
    });
    idle(&mut run, 40);
    tap(&mut run, &[Menu::OK]);
    run.step(&PlayerInput::new().with_typed("Grüße\n").into()).unwrap();
    tap(&mut run, &[Menu::OK]);
    assert!(shows(&run, "Grüße") && shows(&run, "770") && run.game().screen == Screen::Scores);
    assert!(!run.world().stored_values().contains("night"));
}

#[test]
fn enough_embers_offer_three_perks_and_one_is_taken() {
    let mut run = at_minute(2, 1);
    run.edit(|game, _| game.night.embers = game.night.embers_needed() + 2);
    tap(&mut run, &[Menu::DOWN]);
    let Screen::LevelUp(offer) = run.game().screen.clone() else { panic!("no choice is offered") };
    tap(&mut run, &[Menu::OK]);
    let night = &run.game().night;
    assert_eq!((offer.len(), night.perks.last(), night.embers), (3, Some(&offer[1]), 2));
}

#[test]
fn a_whole_horde_closes_in_round_the_walls_without_stacking() {
    let mut run = at_minute(9, 1);
    let heroes = [arena::MIDDLE];
    run.edit(|game, world| {
        while world.count::<Foe>() < foes::MOST {
            game.summon(world, &heroes, 0);
        }
        (0..330).for_each(|_| game.move_foes(world, &heroes));
    });
    run.check().unwrap();
    let places: Vec<_> = run.world().entities::<Foe>().map(|id| run.world().position(id)).collect();
    let count_near =
        |at: Vec2, distance| places.iter().filter(|it| it.is_within(at, distance)).count();
    assert!(count_near(arena::MIDDLE, 170) > 450, "{} came", count_near(arena::MIDDLE, 170));
    assert_eq!(places.iter().filter(|&&at| count_near(at, 2) > 1).count(), 0);
}

#[test]
fn a_friend_has_a_hero_only_while_present() {
    let mut run = at_minute(2, 2);
    let mut alone = InputFrame::default();
    alone[Player::TWO] = PlayerInput::absent();
    let counts = [alone, InputFrame::default()].map(|input| {
        run.step(&input).unwrap();
        run.world().count::<Hero>()
    });
    assert_eq!(counts, [1, 2]);
}

#[test]
fn the_menu_hosts_a_match_and_joins_one_by_its_code() {
    let asked = |run: &Run| {
        run.events().iter().find_map(|event| match event {
            Event::Match(request) => Some(request.clone()),
            _ => None,
        })
    };
    let mut run = at_minute(0, 1);
    tap(&mut run, &[Menu::DOWN, Menu::OK, Menu::OK]);
    let Some(MatchRequest::Host(setup)) = asked(&run) else { panic!("it does not host") };
    let mut hosted = Run::new(&setup).unwrap();
    idle(&mut hosted, 40);
    tap(&mut hosted, &[Menu::OK]);
    idle(&mut hosted, 40);
    tap(&mut hosted, &[Menu::OK, Menu::OK]);
    assert!(hosted.game().night.frames > 0 && hosted.world().stored_values().is_empty());
    tap(&mut run, &[Menu::DOWN]);
    run.step(&PlayerInput::new().with_typed("abcd2345").into()).unwrap();
    tap(&mut run, &[Menu::DOWN, Menu::OK]);
    assert_eq!(asked(&run), Some(MatchRequest::Join("ABCD2345".into())));
}
