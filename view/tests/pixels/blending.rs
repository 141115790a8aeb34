//! What is drawn between two frames.

use crate::exhibit::Exhibit;
use crate::pictures::rasterized;
use ratchet_sim::prelude::*;

/// Checks the picture halfway from frame 0 to frame `steps`.
#[track_caller]
fn assert_halfway(exhibit: Exhibit, steps: u32, expected: &str) {
    let mut simulation = exhibit.start();
    let previous = simulation.scene().unwrap();
    (0..steps).for_each(|_| simulation.step(&InputFrame::default()).unwrap());
    let scene = simulation.scene().unwrap();
    let size = [scene.viewport.canvas.x, scene.viewport.canvas.y].map(|side| side.to_int() as u32);
    let picture = rasterized(simulation.world().assets(), size, |painter| {
        let stage = painter.stage(scene.viewport.canvas, painter.area());
        painter.scene(&stage, Some(&previous), &scene, 0.5);
    });
    picture.assert_is(1, expected);
}

fn dot(world: &mut World) {
    world.spawn((Transform::at(0, 0), Look::rect(1, 1)));
}

fn first(world: &World) -> Id {
    world.entities::<Transform>().next().unwrap()
}

fn moving_dot() -> Exhibit {
    Exhibit::new(9, 1, dot).update(|world| world.translate(first(world), vec2(4, 0)))
}

#[test]
fn an_entity_is_drawn_between_its_two_places() {
    assert_halfway(moving_dot(), 1, "..W......");
}

#[test]
fn a_seek_snaps() {
    assert_halfway(moving_dot(), 2, "........W");
}

#[test]
fn a_teleport_snaps() {
    let exhibit = Exhibit::new(9, 1, dot).update(|world| world.teleport(first(world), vec2(4, 0)));
    assert_halfway(exhibit, 1, "....W....");
}

#[test]
fn an_entity_that_reuses_a_slot_does_not_slide_from_the_last_one() {
    let exhibit = Exhibit::new(9, 1, dot).update(|world| {
        let old = first(world);
        world.clear();
        assert_eq!(world.spawn((Transform::at(4, 0), Look::rect(1, 1))).index(), old.index());
    });
    assert_halfway(exhibit, 1, "....W....");
}

#[test]
fn a_turn_takes_the_short_way_round() {
    let exhibit = Exhibit::new(4, 2, |world| {
        world.spawn((Transform::at(0, 0).rotated(Angle::degrees(-20)), Look::sprite("flag")));
    });
    let exhibit = exhibit.update(|world| world.rotate(first(world), Angle::degrees(40)));
    assert_halfway(exhibit, 1, "RRGB R..Y");
}

#[test]
fn what_is_attached_keeps_up_and_what_is_not_stays_put() {
    let exhibit = moving_dot().draw(|world, draw| {
        let (id, x) = (first(world), world.position(first(world)).x);
        draw.world().rect(Rect::at(x + 1, 0, 1, 1)).color(Color::RED).attached_to(id);
        draw.world().rect(Rect::at(x + 2, 0, 1, 1)).color(Color::BLUE);
    });
    assert_halfway(exhibit, 1, "..WR..B..");
}

#[test]
fn a_particle_is_drawn_along_its_way_unless_the_world_is_paused() {
    let spark = Particle::at(vec2(fx!(0.5), fx!(0.5))).velocity(vec2(4, 0)).rect();
    assert_halfway(Exhibit::new(6, 1, move |world| world.emit(spark)), 1, "..W...");
    let paused = Exhibit::new(6, 1, move |world| world.emit(spark));
    assert_halfway(paused.update(|world| world.set_paused(true)), 1, "W.....");
}

#[test]
fn the_camera_glides_but_snaps_on_a_cut_or_a_leap() {
    let moved = |change: fn(&mut World)| {
        let start = |world: &mut World| {
            world.spawn((Transform::at(12, 0), Look::rect(1, 1)));
        };
        Exhibit::new(16, 1, start).update(change)
    };
    let glide = moved(|world| _ = world.camera_mut().move_to(vec2(10, fx!(0.5))));
    assert_halfway(glide, 1, "...........W....");
    let cut = moved(|world| _ = world.camera_mut().cut_to(vec2(10, fx!(0.5))));
    assert_halfway(cut, 1, "..........W.....");
    // Halfway there, a part of the canvas would show what the Scene does not hold.
    let leap = moved(|world| _ = world.camera_mut().move_to(vec2(18, fx!(0.5))));
    assert_halfway(leap, 1, "..W.............");
}

#[test]
fn a_far_layer_glides_at_its_own_speed() {
    let exhibit = Exhibit::new(32, 2, |world| drop(world.load_map("far")))
        .update(|world| _ = world.camera_mut().move_to(vec2(20, 1)));
    // The camera is at 18, so the layer has moved on by 9, and the canvas starts at 2.
    let row = format!("{}R{} ", ".".repeat(12 + 9 - 2), ".".repeat(12));
    assert_halfway(exhibit, 1, &row.repeat(2));
}
