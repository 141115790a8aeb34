//! Which image shows in which frame.

use ratchet_sim::{AssetFiles, Primitive, prelude::*};

/// Four images of 100, 50, 25 and 25 ms. At 60 ticks a second that is 6, 3, 1.5 and 1.5 frames.
const SHEET: &str = r#"{
  "frames": [
    {"filename": "0", "frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "duration": 100},
    {"filename": "1", "frame": {"x": 1, "y": 0, "w": 1, "h": 1}, "duration": 50},
    {"filename": "2", "frame": {"x": 2, "y": 0, "w": 1, "h": 1}, "duration": 25},
    {"filename": "3", "frame": {"x": 3, "y": 0, "w": 1, "h": 1}, "duration": 25}
  ],
  "meta": {"image": "strip.png", "frameTags": [
    {"name": "all", "from": 0, "to": 3, "direction": "forward"},
    {"name": "twice", "from": 1, "to": 2, "direction": "forward", "repeat": "2"}
  ]}
}"#;

fn info() -> GameInfo {
    let files =
        AssetFiles::new().file("strip.json", SHEET).file("strip.png", include_bytes!("strip.png"));
    let assets = AssetList::new(files).sprite("strip", "strip.json").sprite("still", "strip.png");
    GameInfo::new("strip").assets(assets)
}

fn world_with(look: Look) -> (World, Id) {
    let mut world = World::with_info(&info()).unwrap();
    let id = world.spawn((look,));
    (world, id)
}

fn strip() -> Look {
    Look::sprite("strip")
}

/// The image of each frame, from frame 0 on.
fn images(look: Look) -> impl Iterator<Item = u32> {
    let (mut world, id) = world_with(look);
    std::iter::repeat_with(move || {
        let image = world.fetch::<SpriteData>(id).image_index();
        world.update_world();
        image
    })
}

fn first(frames: usize, look: Look) -> String {
    images(look).take(frames).map(|image| image.to_string()).collect()
}

#[test]
fn a_rounded_speed_shows_each_image_for_its_exact_time_for_ever() {
    let third = Fx::ONE / 3;
    let rates =
        [(fx!(0.1), 1, 10), (fx!(0.2), 1, 5), (third, 1, 3), (third * 2, 2, 3), (fx!(0.3), 3, 10)];
    for (speed, images_moved, frames_taken) in rates {
        for (frame, image) in (0..100_000).zip(images(strip().image_speed(speed))) {
            assert_eq!(image, frame * images_moved / frames_taken % 4, "{speed} at frame {frame}");
        }
    }
}

#[test]
fn the_rounding_of_a_speed_is_gone_after_each_round() {
    let (mut world, id) = world_with(strip().image_speed(Fx::ONE / 3));
    let start = *world.fetch::<SpriteData>(id);
    (0..12).for_each(|_| world.update_world());
    assert_eq!(world.fetch::<SpriteData>(id), &start);
}

#[test]
fn speeds_above_one_and_below_zero_work() {
    assert_eq!(first(6, strip().image_speed(fx!(1.5))), "013023");
    assert_eq!(first(6, strip().image_speed(7)), "032103");
    assert_eq!(first(10, strip().image_speed(fx!(-0.5))), "0033221100");
    assert_eq!(first(3, strip().image_index(6)), "222");
    assert!(images(strip().image_speed(Fx::MIN)).take(9).all(|image| image < 4));
}

#[test]
fn a_clip_keeps_the_durations_of_its_sheet() {
    assert_eq!(first(1200, strip().clip("all")), "000000111223".repeat(100));
    assert_eq!(first(8, strip().clip("all").image_speed(2)), "00011200");
    assert_eq!(first(13, strip().clip("all").image_speed(-1)), "0000003321110");
}

#[test]
fn a_clip_at_a_great_speed_skips_whole_rounds() {
    assert_eq!(first(12, strip().clip("all").image_speed(1_200_000_001)), "000000111223");
    assert_eq!(first(3, strip().clip("twice").image_speed(1000)), "122");
}

#[test]
fn a_clip_that_repeats_twice_ends_on_its_last_image() {
    assert_eq!(first(14, strip().clip("twice")), "11122111222222");
    let (mut world, id) = world_with(strip().clip("twice"));
    let frames = (1..100).find(|_| {
        world.play_clip(id, "twice");
        world.update_world();
        world.fetch::<SpriteData>(id).finished()
    });
    assert_eq!(frames, Some(9));
    world.play_clip(id, "all");
    assert!(!world.fetch::<SpriteData>(id).finished());
}

#[test]
fn a_new_sprite_starts_on_its_first_image_and_the_same_one_goes_on() {
    let (mut world, id) = world_with(strip().image_index(3));
    world.set_sprite(id, "strip");
    assert_eq!(world.fetch::<SpriteData>(id).image_index(), 3);
    world.set_sprite(id, "still");
    assert_eq!(world.fetch::<SpriteData>(id).image_index(), 0);
}

#[test]
fn a_new_look_replaces_the_old_one() {
    let (mut world, id) = world_with(strip());
    world.add(id, Look::circle(3));
    assert!(world.has::<Primitive>(id) && !world.has::<SpriteData>(id));
    world.add(id, strip());
    assert!(!world.has::<Primitive>(id) && world.has::<SpriteData>(id));
}

#[test]
#[should_panic = "the sprite \"strip\" has no clip \"run\"\n  help: its clips are all, twice"]
fn an_unknown_clip_is_named_with_those_that_there_are() {
    world_with(strip().clip("run"));
}

/// Starts an animation in the place that its option names, and pauses in frames 20 to 24.
#[derive(Clone, Serialize, Deserialize)]
struct Show<const BEFORE_UPDATE: bool> {
    place: String,
    clip: String,
}

impl<const BEFORE_UPDATE: bool> Show<BEFORE_UPDATE> {
    fn begin_in(&mut self, place: &str, world: &mut World) {
        if self.place == place && world.count::<SpriteData>() == 0 {
            let look = if self.clip.is_empty() {
                strip().image_speed(1)
            } else {
                strip().clip(&self.clip)
            };
            world.spawn((look,));
        }
    }

    /// The image of each frame that has one.
    fn drawn(place: &str, clip: &str, frames: usize) -> String {
        let setup = Setup::new().set("place", place).set("clip", clip);
        let mut show = Simulation::<Self>::new(&setup).unwrap();
        let mut images = String::new();
        while images.len() < frames {
            let sprites = show.world().all::<SpriteData>();
            images.extend(sprites.map(|(_, sprite)| sprite.image_index().to_string()));
            show.step(&InputFrame::default()).unwrap();
        }
        images
    }
}

impl<const BEFORE_UPDATE: bool> Game for Show<BEFORE_UPDATE> {
    fn info() -> GameInfo {
        let info =
            info().option(GameOption::text("place", "")).option(GameOption::text("clip", ""));
        if BEFORE_UPDATE { info.animate_before_update() } else { info }
    }

    fn rules(rules: &mut Rules<Self>) {
        rules.on_timer("cue", |game, world, ()| game.begin_in("timer", world));
        let layer = Layers::bit(0);
        rules.on_collision(layer, layer, |game, world, _, _| game.begin_in("collision", world));
    }

    fn start(world: &mut World, setup: &Setup) -> Self {
        let collider = || Collider::rect(4, 4).layer(Layers::bit(0)).mask(Layers::bit(0));
        world.spawn((Transform::at(0, 0), collider()));
        world.spawn((Transform::at(1, 1), collider()));
        world.add_timer(Timer::after(2, ()));
        let mut game = Self { place: setup.text("place").into(), clip: setup.text("clip").into() };
        game.begin_in("start", world);
        game
    }

    fn update(&mut self, world: &mut World, _: &Inputs) {
        world.set_paused((20..25).contains(&world.frame()));
        self.begin_in("update", world);
    }
}

#[test]
fn the_first_image_shows_for_its_full_time_wherever_it_is_started() {
    for place in ["start", "update", "timer", "collision"] {
        assert_eq!(Show::<true>::drawn(place, "", 6), "012301", "{place}");
        assert_eq!(Show::<true>::drawn(place, "all", 19), "0000001112230000001", "{place}");
    }
}

#[test]
fn a_pause_holds_an_animation_for_as_long_as_it_lasts() {
    assert_eq!(&Show::<true>::drawn("start", "", 29)[19..], "3011111123");
    assert_eq!(&Show::<false>::drawn("start", "", 29)[19..], "3000000123");
}

#[test]
fn a_game_that_does_not_opt_in_animates_as_it_was_released() {
    assert_eq!(Show::<false>::drawn("start", "", 6), "012301");
    assert_eq!(Show::<false>::drawn("update", "", 6), "123012");
}
