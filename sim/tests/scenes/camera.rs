use ratchet_sim::{Camera, Viewport, prelude::*};

/// A World with a 320×180 canvas, whose camera follows an entity at its middle.
fn following() -> (World, Id) {
    let mut world = World::new();
    let hero = world.spawn((Transform::at(160, 90),));
    world.camera_mut().follow(hero);
    (world, hero)
}

fn camera_after_move(world: &mut World, hero: Id, x: i32, y: i32) -> Vec2 {
    world.set_position(hero, vec2(x, y));
    world.update_world();
    world.camera().position()
}

#[test]
fn it_follows_with_no_lag_until_it_is_eased() {
    let (mut world, hero) = following();
    assert_eq!(camera_after_move(&mut world, hero, 200, 100), vec2(200, 100));
    world.camera_mut().ease(fx!(0.25));
    assert_eq!(camera_after_move(&mut world, hero, 240, 60), vec2(210, 90));
    world.camera_mut().cut();
    assert_eq!(camera_after_move(&mut world, hero, 900, 900), vec2(900, 900));
}

#[test]
fn while_paused_it_stays_put_but_for_a_cut() {
    let (mut world, hero) = following();
    world.set_paused(true);
    assert_eq!(camera_after_move(&mut world, hero, 900, 900), vec2(160, 90));
    world.camera_mut().cut();
    assert_eq!(camera_after_move(&mut world, hero, 900, 900), vec2(900, 900));
    assert_eq!(camera_after_move(&mut world, hero, 0, 0), vec2(900, 900));
}

#[test]
fn it_moves_only_when_the_target_leaves_the_dead_zone() {
    let (mut world, hero) = following();
    world.camera_mut().dead_zone(vec2(20, 40));
    assert_eq!(camera_after_move(&mut world, hero, 170, 70), vec2(160, 90));
    assert_eq!(camera_after_move(&mut world, hero, 173, 65), vec2(163, 85));
}

#[test]
fn bounds_allow_for_the_zoom_and_centre_a_small_level() {
    let (mut world, hero) = following();
    world.camera_mut().bounds(Rect::at(0, 0, 1000, 100));
    assert_eq!(camera_after_move(&mut world, hero, 0, 0), vec2(160, 50));
    assert_eq!(camera_after_move(&mut world, hero, 5000, 0), vec2(840, 50));
    world.camera_mut().set_zoom(2);
    assert_eq!(camera_after_move(&mut world, hero, 0, 0), vec2(80, 45));
    world.camera_mut().bounds(None);
    assert_eq!(camera_after_move(&mut world, hero, 0, 0), vec2(0, 0));
}

#[test]
fn it_stays_put_when_its_target_is_destroyed() {
    let (mut world, hero) = following();
    assert_eq!(camera_after_move(&mut world, hero, 7, 8), vec2(7, 8));
    world.queue_destroy(hero);
    world.update_world();
    world.spawn((Transform::at(500, 500),));
    world.update_world();
    assert_eq!(world.camera().position(), vec2(7, 8));
}

#[test]
fn a_zoom_out_of_range_is_clamped_in_code_and_refused_in_a_save() {
    let mut camera = Camera::default();
    assert_eq!(camera.set_zoom(0).zoom(), Fx::ratio(1, 64));
    let mut saved = serde_json::to_value(&camera).unwrap();
    assert_eq!(serde_json::from_value::<Camera>(saved.clone()).unwrap(), camera);
    saved["zoom"] = 0.into();
    let error = serde_json::from_value::<Camera>(saved).unwrap_err();
    assert_eq!(error.to_string(), "a zoom of 0 is not between 1/64 and 64");
}

#[test]
fn screen_to_world_undoes_world_to_screen() {
    let mut rng = Rng::new(5);
    for _ in 0..1000 {
        let center = vec2(rng.range(-9999..9999), rng.range(-9999..9999));
        let viewport = Viewport::new(center, rng.range(fx!(0.1)..fx!(8)), vec2(640, 360));
        let click = vec2(rng.range(0..640), rng.range(0..360));
        let back = viewport.world_to_screen(viewport.screen_to_world(click));
        assert!(back.is_within(click, fx!(0.000001)), "{viewport:?} moves {click:?} to {back:?}");
    }
}
