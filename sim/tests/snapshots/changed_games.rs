//! Loading a save after the game has changed.

use crate::{start, through_bytes, toy};
use ratchet_sim::prelude::*;
use ratchet_sim::{Error, ErrorKind};

#[derive(Clone, Serialize, Deserialize)]
struct Original {
    score: u32,
    lives: u32,
    waves: Vec<Wave>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Wave {
    speed: i64,
}

#[derive(Clone, Serialize, Deserialize)]
struct Alien {
    hp: u8,
    armor: u8,
}

#[derive(Clone, Serialize, Deserialize)]
struct Flash;

fn original_rules<G: Game>(rules: &mut Rules<G>) {
    rules.component::<Alien>("alien").on_timer("flash", |_, _, Flash| ());
}

toy!(Original, |rules| original_rules(rules), |world| {
    world.spawn(());
    world.spawn((Alien { hp: 3, armor: 1 },));
    world.add_timer(Timer::after(3, Flash));
    Self { score: 500, lives: 2, waves: vec![Wave { speed: 1 }, Wave { speed: 2 }] }
});

fn load_into<G: Game>() -> Result<Simulation<G>, Error> {
    let mut changed = start::<G>();
    let before = changed.save()?;
    let loaded = changed.load(&through_bytes(&start::<Original>()));
    if let Err(error) = &loaded {
        assert_eq!(error.kind(), ErrorKind::Snapshot);
        assert_eq!(changed.save()?.as_bytes(), before.as_bytes(), "a failed load left a trace");
    }
    loaded.map(|()| changed)
}

/// Declares the game's struct anew, with the same rules.
macro_rules! changed {
    ($($fields:tt)*) => {
        #[derive(Clone, Default, Serialize, Deserialize)]
        struct Changed { $($fields)* }
        toy!(Changed, |rules| original_rules(rules), |_| Self::default());
    };
}

#[test]
fn a_save_loads_after_the_game_gains_reorders_and_drops_fields() {
    changed! { lives: u32, #[serde(default)] combo: Fx, boss: Option<Id>, score: u32 }
    let loaded = load_into::<Changed>().unwrap();
    let game = loaded.game();
    assert_eq!((game.score, game.lives, game.combo, game.boss), (500, 2, Fx::ZERO, None));
}

#[test]
fn a_save_loads_after_components_and_payloads_change_likewise() {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    struct NewAlien {
        armor: u8,
        #[serde(default)]
        angry: bool,
        #[serde(alias = "hp")]
        health: u8,
    }
    #[derive(Clone, Serialize, Deserialize)]
    struct NewFlash {
        #[serde(default)]
        color: Color,
    }
    #[derive(Clone, Serialize, Deserialize)]
    struct Changed;
    toy!(
        Changed,
        |rules| {
            rules.component::<Wave>("wave").component::<NewAlien>("alien");
            rules.on_timer("flash", |_, _, _: NewFlash| ())
        },
        |_| Self
    );
    let loaded = load_into::<Changed>().unwrap();
    let aliens: Vec<_> = loaded.world().all::<NewAlien>().map(|(_, alien)| alien).collect();
    assert_eq!(aliens, [&NewAlien { armor: 1, angry: false, health: 3 }]);
    assert!(loaded.dump().unwrap().contains("flash.color: #ffffff"));
}

#[test]
fn a_new_field_with_no_default_is_named() {
    changed! { score: u32, combo: u8 }
    assert_eq!(
        load_into::<Changed>().unwrap_err().to_string(),
        "game.combo: the snapshot has no such field\n  \
         help: mark a new field #[serde(default)], so that older snapshots load"
    );
}

#[test]
fn a_field_of_another_type_is_named() {
    #[derive(Clone, Serialize, Deserialize)]
    struct NewWave {
        speed: Fx,
    }
    changed! { waves: Vec<NewWave> }
    assert_eq!(
        load_into::<Changed>().unwrap_err().message(),
        "game.waves[0].speed: the snapshot has an i64, but the game has an Fx"
    );
}

#[test]
fn a_mismatch_in_a_component_names_the_entity() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Changed {
        #[serde(default)]
        hp: i32,
    }
    toy!(Changed, |rules| rules.component::<Self>("alien"), |_| Self { hp: 0 });
    assert_eq!(
        load_into::<Changed>().unwrap_err().message(),
        "entity 2, alien.hp: the snapshot has a u8, but the game has an i32"
    );
}

#[test]
fn a_component_or_a_timer_that_the_game_has_lost_is_named() {
    #[derive(Clone, Serialize, Deserialize)]
    struct NoAlien;
    #[derive(Clone, Serialize, Deserialize)]
    struct NoFlash;
    toy!(NoAlien, |rules| rules.on_timer("flash", |_, _, Flash| ()), |_| Self);
    toy!(NoFlash, |rules| rules.component::<Alien>("alien"), |_| Self);
    let refusal = |what| format!("the snapshot has the {what}, which the game does not");
    assert_eq!(load_into::<NoAlien>().unwrap_err().message(), refusal("component \"alien\""));
    assert_eq!(load_into::<NoFlash>().unwrap_err().message(), refusal("timer \"flash\""));
}

#[test]
fn another_game_is_refused_by_name() {
    let error = load_into::<crate::zoo::Zoo>().unwrap_err();
    assert_eq!(error.message(), "the snapshot is of toy, not zoo");
}
