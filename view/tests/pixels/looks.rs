//! Flashes, blends, pivots, panels, clips, fades and lights.

use crate::exhibit::Exhibit;
use crate::pictures::{assert_looks, both};
use ratchet_sim::{Blend, SavedState, prelude::*};

#[test]
fn a_flash_covers_a_sprites_colours_for_its_frames_and_survives_a_save() {
    let exhibit = Exhibit::new(4, 2, |world| {
        world.spawn((Transform::at(0, 0), Look::sprite("flag")));
    });
    let mut game = exhibit
        .update(|world| {
            for id in
                world.entities::<Transform>().filter(|_| world.frame() == 0).collect::<Vec<_>>()
            {
                world.flash(id, Color::WHITE, 2);
            }
        })
        .start();
    for expected in ["WWWW W..W", "WWWW W..W", "RRGB R..Y"] {
        game.step(&InputFrame::default()).unwrap();
        let saved = SavedState::from_bytes(&game.save().unwrap().to_bytes()).unwrap();
        game.load(&saved).unwrap();
        assert_looks(&game, expected);
        assert_eq!(game.dump().unwrap().contains("finish"), expected.starts_with('W'));
    }
}

#[test]
fn half_a_flash_is_half_way_to_its_colour() {
    let exhibit = Exhibit::new(2, 1, |_| {}).draw(|_, draw| {
        let red = draw.canvas().rect(Rect::ints(0, 0, 1, 1)).color(Color::RED);
        red.flash(Color::YELLOW.with_alpha(128));
    });
    assert_looks(&exhibit.start(), "O.");
}

#[test]
fn adding_brightens_and_multiplying_darkens_but_not_where_a_sprite_is_clear() {
    let exhibit = Exhibit::new(4, 4, |world| {
        world.spawn((Transform::at(0, 0), Look::rect(4, 2).color(Color::GREEN).depth(-1)));
        world.spawn((Transform::at(0, 2), Look::rect(4, 2).color(Color::YELLOW).depth(-1)));
        world.spawn((Transform::at(0, 0), Look::sprite("flag").blend(Blend::Add)));
    });
    let exhibit =
        exhibit.draw(|_, draw| _ = draw.world().sprite("flag", vec2(0, 2)).blend(Blend::Multiply));
    for picture in both(&exhibit.clone().start(), &exhibit.start().scene().unwrap(), 4) {
        picture.assert_is(4, "YYG? YGGY RRGK RYYY");
    }
}

#[test]
fn particles_can_add_up() {
    let exhibit = Exhibit::new(2, 2, |world| {
        world.spawn((Transform::at(0, 0), Look::rect(2, 2).color(Color::RED).depth(-1)));
        world.emit(Particle::at(vec2(1, 1)).rect().scale(2).color(Color::GREEN));
    });
    assert_looks(&exhibit.draw(|_, draw| draw.particle_blend(Blend::Add)).start(), "YY YY");
}

#[test]
fn a_look_turns_and_flips_about_its_pivot() {
    let exhibit = Exhibit::new(9, 4, |world| {
        let turned = Transform::at(2, 1).rotated(Angle::degrees(90));
        world.spawn((turned, Look::sprite("flag").pivot(vec2(1, 0))));
        world.spawn((Transform::at(6, 0), Look::sprite("flag").pivot(vec2(1, 0)).flip_x(true)));
    });
    let exhibit =
        exhibit.draw(|_, draw| _ = draw.world().sprite("flag", vec2(8, 3)).pivot(vec2(3, 1)));
    assert_looks(&exhibit.start(), "RR.BGRR.. .R.Y..R.. .G...RRGB YB...R..Y");
}

#[test]
fn a_panel_keeps_its_corners_and_stretches_the_rest() {
    let exhibit = Exhibit::new(5, 4, |_| {});
    let exhibit = exhibit.draw(|_, draw| _ = draw.canvas().panel("nine", Rect::ints(0, 0, 5, 4)));
    assert_looks(&exhibit.start(), "RWWWG O...K O...K BWWWY");
}

#[test]
fn a_panel_may_be_trimmed_and_turned_on_its_sheet() {
    let exhibit = Exhibit::new(8, 4, |_| {})
        .draw(|_, draw| _ = draw.canvas().panel("packed", Rect::ints(0, 0, 8, 4)));
    assert_looks(&exhibit.start(), "........ ........ .RRRGGB. .R....Y.");
}

#[test]
fn clips_nest_and_follow_their_plane() {
    let exhibit = Exhibit::new(6, 3, |world| _ = world.camera_mut().cut_to(vec2(13, fx!(1.5))));
    let exhibit = exhibit.draw(|_, draw| {
        let everywhere = Rect::ints(-50, -50, 100, 100);
        draw.world().clipped(Rect::ints(11, 0, 3, 2), |pen| {
            pen.rect(everywhere).color(Color::RED);
            pen.clipped(Rect::ints(13, 1, 9, 9), |pen| _ = pen.rect(everywhere).color(Color::BLUE));
            pen.clipped(Rect::ints(15, 0, 9, 9), |pen| _ = pen.rect(everywhere));
        });
        draw.canvas().rect(Rect::ints(5, 2, 1, 1));
    });
    assert_looks(&exhibit.start(), ".RRR.. .RRB.. .....W");
}

#[test]
fn a_fade_covers_what_is_drawn_so_far() {
    let exhibit = Exhibit::new(2, 1, |_| {}).draw(|_, draw| {
        draw.fade(Color::WHITE, fx!(0.5));
        draw.canvas().rect(Rect::ints(1, 0, 1, 1)).color(Color::RED);
    });
    assert_looks(&exhibit.start(), "hR");
}

#[test]
fn darkness_hides_the_world_but_for_its_lights_and_leaves_the_canvas() {
    let exhibit = Exhibit::new(40, 9, |world| {
        world.spawn((Transform::at(0, 0), Look::rect(40, 9).depth(9)));
    });
    let game = exhibit
        .draw(|_, draw| {
            draw.canvas().rect(Rect::ints(39, 0, 1, 1)).color(Color::GREEN);
            draw.darkness(Color::BLUE);
            for color in [Color::RED, Color::GREEN] {
                draw.light(vec2(fx!(8.5), fx!(4.5)), 8).color(color);
            }
            // Its middle is out of view, and its rim is not.
            draw.light(vec2(70, 4), 36);
        })
        .start();
    let [window, rendered] = both(&game, &game.scene().unwrap(), 3);
    let row: String = (0..40).map(|x| rendered.at(3 * x, 13)).collect();
    assert_eq!(row, "B???????W???????BBBBBBBBBBBBBBBBBBBB????");
    assert_eq!(rendered.at(119, 0), 'G');
    window.assert_is_near(&rendered);
}
