//! Primitives, particles, and what a game draws itself.

use crate::exhibit::Exhibit;
use crate::pictures::{Picture, assert_looks, both};
use ratchet_sim::prelude::*;

#[test]
fn rectangles_follow_their_alignment_and_an_outline_lies_inside() {
    let exhibit = Exhibit::new(12, 4, |world| {
        world.spawn((Transform::at(0, 1), Look::rect(2, 3).color(Color::RED)));
        world.spawn((Transform::at(4, 1), Look::rect(2, 2).centered().color(Color::GREEN)));
        // Were its sides to overlap, the corners would be brighter.
        let faint = Color::WHITE.with_alpha(128);
        world.spawn((Transform::at(6, 0), Look::rect(5, 4).outline().color(faint)));
    });
    assert_looks(
        &exhibit.start(),
        "...GG.hhhhh.
         RR.GG.h...h.
         RR....h...h.
         RR....hhhhh.",
    );
}

/// Every pixel clearly within the ring is `letter`, and none clearly outside it is.
#[track_caller]
fn assert_ring(picture: &Picture, letter: char, center: [f64; 2], inner: f64, outer: f64) {
    for (y, row) in picture.rows.iter().enumerate() {
        for (x, &found) in row.iter().enumerate() {
            let distance = (x as f64 + 0.5 - center[0]).hypot(y as f64 + 0.5 - center[1]);
            if (distance - inner).abs().min((distance - outer).abs()) > 0.35 {
                assert_eq!(found == letter, (inner..outer).contains(&distance), "at {x}, {y}");
            }
        }
    }
}

#[test]
fn circles_follow_their_alignment() {
    let simulation = Exhibit::new(20, 10, |world| {
        world.spawn((Transform::at(1, 1), Look::circle(4).color(Color::RED)));
        world
            .spawn((Transform::at(15, 5), Look::circle(4).centered().outline().color(Color::BLUE)));
    })
    .start();
    for picture in both(&simulation, &simulation.scene().unwrap(), 8) {
        assert_ring(&picture, 'R', [40.0, 40.0], 0.0, 32.0);
        assert_ring(&picture, 'B', [120.0, 40.0], 24.0, 32.0);
    }
}

#[test]
fn a_square_particle_is_centred_and_as_wide_as_its_scale() {
    let mut simulation = Exhibit::new(6, 4, |world| {
        let spark = Particle::at(vec2(1, 2)).velocity(vec2(2, 0)).rect().scale(3).shrink(1);
        world.emit(spark.color(Color::YELLOW));
    })
    .start();
    simulation.step(&InputFrame::default()).unwrap();
    assert_looks(
        &simulation,
        "......
         ..YY..
         ..YY..
         ......",
    );
}

#[test]
fn a_round_particle_is_centred_and_as_wide_as_its_scale() {
    let spark = Particle::at(vec2(5, 4)).circle().scale(6).color(Color::ORANGE);
    let simulation = Exhibit::new(10, 8, move |world| world.emit(spark)).start();
    for picture in both(&simulation, &simulation.scene().unwrap(), 8) {
        assert_ring(&picture, 'O', [40.0, 32.0], 0.0, 24.0);
    }
}

#[test]
fn at_one_depth_come_tiles_then_particles_then_sprites_then_primitives_then_drawing() {
    let exhibit = Exhibit::new(6, 2, |world| {
        world.spawn((Transform::at(3, 0), Look::rect(2, 2).color(Color::BLUE)));
        world.spawn((Transform::at(2, 0), Look::sprite("lamp")));
        world.emit(Particle::at(vec2(2, 1)).rect().scale(2).color(Color::RED));
        let ground = TileKind::new("ground").color(Color::GREEN);
        world.set_tilemap(Tilemap::new(1, 1, 2).with_kind(ground).with_layer("floor"));
        world.tilemap_mut().fill("floor", "ground");
    })
    .draw(|_, draw| {
        draw.world().rect(Rect::at(4, 0, 2, 2)).color(Color::YELLOW).depth(0);
    });
    assert_looks(&exhibit.start(), "GRWBYY GRWBYY");
}

#[test]
fn the_world_moves_with_the_camera_and_the_canvas_does_not() {
    let exhibit = Exhibit::new(8, 4, |world| {
        world.camera_mut().cut_to(vec2(100, 50)).set_zoom(2);
    })
    .draw(|_, draw| {
        draw.canvas().sprite("flag", vec2(2, 1)).centered().flip_y(true);
        draw.world().line(vec2(99, fx!(49.5)), vec2(101, fx!(49.5)));
        draw.world().polygon(&[vec2(101, 50), vec2(102, 50), vec2(102, 51), vec2(101, 51)]);
        draw.canvas().sprite("lamp", vec2(0, 2)).image_index(3);
    });
    assert_looks(
        &exhibit.start(),
        "R.WYWW..
         RRGBWW..
         YY....WW
         YY....WW",
    );
}

#[test]
fn text_is_aligned_on_whole_pixels_and_casts_its_shadow() {
    let exhibit = Exhibit::new(17, 13, |_| {}).draw(|_, draw| {
        draw.canvas().text("Hi", vec2(0, 0)).shadow(Color::BLACK);
        draw.canvas().text("1\nt", vec2(17, 0)).small().right().color(Color::RED);
        draw.canvas().text("-", vec2(6, 9)).small().centered().color(Color::GREEN);
    });
    assert_looks(
        &exhibit.start(),
        "W...W..W.......R.
         WK..WK..K.....RR.
         WK..WKWW.......R.
         WWWWWK.WK......R.
         WKKKWK.WK.....RRR
         WK..WK.WK........
         WK..WKWWW........
         .K...K.KKK....RRR
         ...............R.
         ...............R.
         ...............R.
         .....GGG.......R.
         .................",
    );
}

#[test]
fn figures_of_no_size_draw_nothing_and_vast_ones_fill_the_canvas() {
    let exhibit = Exhibit::new(3, 2, |world| {
        world.spawn((Transform::at(1, 1).scaled(0), Look::sprite("flag")));
        world.spawn((Transform::at(1, 1), Look::rect(-2, 1)));
        world.spawn((Transform::at(1, 1), Look::circle(-2).outline()));
        world.spawn((Transform::at(Fx::MAX, Fx::MIN).scaled(Fx::MAX), Look::sprite("flag")));
        let vast = Look::rect(1 << 24, 1 << 24).centered().color(Color::BLUE).depth(-1);
        world.spawn((Transform::at(0, 0), vast));
    })
    .draw(|_, draw| {
        let (pen, point) = (draw.canvas(), vec2(1, 1));
        pen.polygon(&[]).outline();
        pen.polygon(&[point, point]).outline();
        pen.line(point, point).width(5);
        pen.rect(Rect::new(point, point)).outline();
        pen.text("\n \n", point).centered();
    });
    assert_looks(&exhibit.start(), "BBB BBB");
}
