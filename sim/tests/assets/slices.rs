//! Slices as hit boxes and pivots of entities.

use crate::png;
use ratchet_sim::{AssetFiles, Figure, prelude::*};

/// 16×8. The feet are at (4, 8), and the blade is out in the second frame.
const SHEET: &str = r#"{
  "frames": [
    {"frame": {"x": 0, "y": 0, "w": 16, "h": 8}, "duration": 100},
    {"frame": {"x": 16, "y": 0, "w": 16, "h": 8}, "duration": 100}
  ],
  "meta": {"slices": [
    {"name": "blade", "keys": [
      {"frame": 1, "bounds": {"x": 8, "y": 2, "w": 8, "h": 2}, "pivot": {"x": 8, "y": 1}}]},
    {"name": "Pivot", "keys": [
      {"frame": 0, "bounds": {"x": 2, "y": 0, "w": 4, "h": 8}, "pivot": {"x": 2, "y": 8}}]}
  ]}
}"#;

fn info() -> GameInfo {
    let files = AssetFiles::new().file("hero.json", SHEET).file("hero.png", png(32, 8));
    GameInfo::new("duel")
        .assets(AssetList::new(files).sprites("hero.json").sprite("rock", "hero.png"))
}

#[test]
fn a_slice_follows_its_entity() {
    let mut world = World::with_info(&info()).unwrap();
    let (hero, here) = (Look::sprite("hero").image_index(1), Transform::at(100, 50));
    let (pivoted, turned) = (hero.clone().pivoted(), here.rotated(Angle::degrees(90)));
    for (look, transform, [x, y, w, h], tip) in [
        (hero.clone(), here, [108, 52, 8, 2], [116, 53]),
        (hero.clone().flip_x(true), here, [100, 52, 8, 2], [100, 53]),
        (hero.clone().centered().flip_y(true), here, [100, 50, 8, 2], [108, 51]),
        (pivoted.clone(), here, [104, 44, 8, 2], [112, 45]),
        (pivoted.clone().flip_x(true), here, [88, 44, 8, 2], [88, 45]),
        (pivoted.clone(), here.scaled(2), [108, 38, 16, 4], [124, 40]),
        (pivoted, turned, [104, 54, 2, 8], [105, 62]),
    ] {
        let id = world.spawn((transform, look.clone()));
        assert_eq!(world.slice(id, "blade"), Some(Rect::ints(x, y, w, h)), "{look:?}");
        assert_eq!(world.slice_pivot(id, "blade"), Some(vec2(tip[0], tip[1])), "{look:?}");
    }
    let sheathed = world.spawn((here, hero.image_index(0)));
    assert_eq!(
        (world.slice(sheathed, "blade"), world.slice_pivot(sheathed, "blade")),
        (None, None)
    );
}

#[test]
#[should_panic(expected = "has no slice \"blde\"\n  help: its slices are blade, Pivot")]
fn an_unknown_slice_is_the_games_mistake() {
    let mut world = World::with_info(&info()).unwrap();
    let id = world.spawn((Transform::at(0, 0), Look::sprite("hero")));
    world.slice(id, "blde");
}

#[derive(Clone, Serialize, Deserialize)]
struct Duel {}

impl Game for Duel {
    fn info() -> GameInfo {
        info()
    }

    fn start(world: &mut World, _: &Setup) -> Self {
        world.spawn((Transform::at(50, 50), Look::sprite("hero").pivoted().flip_x(true)));
        Self {}
    }

    fn update(&mut self, world: &mut World, _: &Inputs) {
        world.spawn((Transform::at(0, 0), Look::sprite("rock").pivoted()));
    }
}

#[test]
fn a_pivoted_sprite_is_drawn_about_its_pivot_and_must_have_one() {
    let mut game = Simulation::<Duel>::new(&Setup::new()).unwrap();
    let figure = game.scene().unwrap().items[0].figure.clone();
    assert!(matches!(figure, Figure::Sprite { area, .. } if area == Rect::ints(-12, -8, 16, 8)));
    let error = game.step(&InputFrame::default()).unwrap_err();
    assert!(error.message().contains("the sprite \"rock\" has no pivot"), "{error}");
}
