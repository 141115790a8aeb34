//! Entities with sprites. The flag is `RRGB` over `R..Y`.

use crate::exhibit::{Exhibit, debug_scene};
use crate::pictures::{assert_looks, both};
use crate::screen::Atlas;
use png::{BitDepth, ColorType};
use ratchet_sim::{AssetFiles, Error, prelude::*};

#[test]
fn a_sprite_hangs_from_its_top_left_unless_it_is_centred() {
    let exhibit = Exhibit::new(10, 4, |world| {
        world.spawn((Transform::at(1, 2), Look::sprite("flag")));
        world.spawn((Transform::at(8, 2), Look::sprite("flag").centered()));
    });
    assert_looks(
        &exhibit.start(),
        "..........
         ......RRGB
         .RRGB.R..Y
         .R..Y.....",
    );
}

#[test]
fn a_sprite_turns_clockwise_about_the_point_that_it_hangs_from() {
    let exhibit = Exhibit::new(11, 5, |world| {
        let turned = |x, y, degrees| Transform::at(x, y).rotated(Angle::degrees(degrees));
        world.spawn((turned(2, 1, 90), Look::sprite("flag")));
        world.spawn((turned(4, 2, 90), Look::sprite("flag").centered()));
        world.spawn((turned(9, 2, 180), Look::sprite("flag").centered()));
    });
    assert_looks(
        &exhibit.start(),
        "...RR......
         RR..R..Y..R
         .R..G..BGRR
         .G.YB......
         YB.........",
    );
}

#[test]
fn a_sprite_turns_by_any_angle() {
    let simulation = Exhibit::new(8, 8, |world| {
        let transform = Transform::at(4, 4).rotated(Angle::degrees(30));
        world.spawn((transform, Look::sprite("flag").centered()));
    })
    .start();
    for picture in both(&simulation, &simulation.scene().unwrap(), 16) {
        let (sin, cos) = 30_f64.to_radians().sin_cos();
        for (y, row) in [(-0.5, "RRGB"), (0.5, "R..Y")] {
            for (x, letter) in [-1.5, -0.5, 0.5, 1.5].into_iter().zip(row.chars()) {
                let pixel = [x * cos - y * sin, x * sin + y * cos].map(|it| (it + 4.0) * 16.0);
                assert_eq!(picture.at(pixel[0] as usize, pixel[1] as usize), letter, "at {x}, {y}");
            }
        }
        assert_eq!(picture.count('?'), 0, "its edges are not smoothed");
    }
}

#[test]
fn flips_mirror_a_sprite_in_place() {
    let exhibit = Exhibit::new(14, 2, |world| {
        world.spawn((Transform::at(0, 0), Look::sprite("flag").flip_x(true)));
        world.spawn((Transform::at(5, 0), Look::sprite("flag").flip_y(true)));
        world.spawn((Transform::at(10, 0), Look::sprite("flag").flip_x(true).flip_y(true)));
    });
    assert_looks(
        &exhibit.start(),
        "BGRR.R..Y.Y..R
         Y..R.RRGB.BGRR",
    );
}

#[test]
fn a_scale_stretches_from_the_position_and_a_negative_one_mirrors() {
    let exhibit = Exhibit::new(13, 2, |world| {
        for (x, scale) in [(4, vec2(-1, 1)), (5, vec2(2, 1))] {
            let id = world.spawn((Transform::at(x, 0), Look::sprite("flag")));
            world.fetch_mut::<Transform>(id).scale = scale;
        }
    });
    assert_looks(
        &exhibit.start(),
        "BGRR.RRRRGGBB
         Y..R.RR....YY",
    );
}

#[test]
fn a_tint_multiplies_the_colours_and_the_opacity() {
    let exhibit = Exhibit::new(8, 2, |world| {
        world.spawn((Transform::at(0, 0), Look::sprite("flag").color(Color::GREEN)));
        world.spawn((Transform::at(4, 0), Look::sprite("lamp").color(Color::ORANGE)));
        let faint = Color::WHITE.with_alpha(128);
        world.spawn((Transform::at(6, 0), Look::sprite("lamp").color(faint)));
    });
    assert_looks(
        &exhibit.start(),
        "KKGKOOhh
         K..GOOhh",
    );
}

#[test]
fn greater_depth_is_in_front_and_then_the_later_id() {
    let exhibit = Exhibit::new(5, 2, |world| {
        let lamp = |color, depth| Look::sprite("lamp").color(color).depth(depth);
        world.spawn((Transform::at(0, 0), lamp(Color::RED, 1)));
        world.spawn((Transform::at(1, 0), lamp(Color::GREEN, 0)));
        world.spawn((Transform::at(2, 0), lamp(Color::BLUE, 0)));
        world.spawn((Transform::at(3, 0), lamp(Color::YELLOW, -1)));
    });
    assert_looks(&exhibit.start(), "RRBBY RRBBY");
}

#[test]
fn the_image_that_the_step_chose_is_shown() {
    let mut simulation = Exhibit::new(2, 2, |world| {
        world.spawn((Transform::at(0, 0), Look::sprite("lamp").image_speed(1)));
    })
    .start();
    simulation.step(&InputFrame::default()).unwrap();
    assert_looks(&simulation, "YY YY");
}

#[test]
fn a_trimmed_and_rotated_frame_is_put_back_as_it_was_painted() {
    let exhibit = Exhibit::new(12, 4, |world| {
        world.spawn((Transform::at(0, 0), Look::sprite("packed")));
        world.spawn((Transform::at(6, 0), Look::sprite("packed").flip_x(true).flip_y(true)));
    });
    assert_looks(
        &exhibit.start(),
        ".......Y..R.
         .......BGRR.
         .RRGB.......
         .R..Y.......",
    );
}

#[test]
fn sprites_from_different_pages_of_the_atlas_keep_their_order() {
    // More changes of texture than raylib has draw calls, and more quads than it has room for.
    let exhibit = Exhibit::new(6, 2, |world| {
        for index in 0..9000 {
            let name = if index < 600 && index % 2 == 0 { "tall" } else { "lamp" };
            world.spawn((Transform::at(0, 0), Look::sprite(name)));
        }
        world.spawn((Transform::at(2, 0), Look::sprite("flag")));
        world.spawn((Transform::at(3, 0), Look::sprite("tall")));
        world.spawn((Transform::at(3, 1), Look::rect(2, 1).color(Color::ORANGE)));
    });
    assert_looks(&exhibit.start(), "WWRBGB WWROOY");
}

#[test]
fn the_overlay_lies_on_the_edge_of_its_sprite() {
    let simulation = Exhibit::new(24, 24, |world| {
        for (x, y, degrees) in [(fx!(6.25), 6, 0), (fx!(16), 16, 30)] {
            let transform = Transform::at(x, y).rotated(Angle::degrees(degrees)).scaled(4);
            world.create_object(transform, Look::sprite("lamp").centered(), Collider::rect(2, 2));
        }
    })
    .start();
    let plain = both(&simulation, &simulation.scene().unwrap(), 4);
    for (plain, debug) in plain.iter().zip(both(&simulation, &debug_scene(&simulation), 4)) {
        let is_sprite = |x, y| plain.at(x, y) == 'W';
        let mut edge_count = 0;
        for (x, y) in (2..94).flat_map(|y| (2..94).map(move |x| (x, y))) {
            let is_inside = |by: usize| {
                [(x - by, y), (x + by, y), (x, y - by), (x, y + by)]
                    .iter()
                    .all(|&(x, y)| is_sprite(x, y))
            };
            let is_edge = is_sprite(x, y) && !is_inside(1);
            edge_count += usize::from(is_edge);
            assert!(!is_edge || debug.at(x, y) == 'G', "no outline at {x}, {y}");
            let is_astray = debug.at(x, y) == 'G' && (!is_sprite(x, y) || is_inside(2));
            assert!(!is_astray, "an outline away from the edge, at {x}, {y}");
        }
        assert!(edge_count > 200);
    }
}

/// The atlas of one PNG of a single pixel.
fn atlas_of(
    color: ColorType,
    depth: BitDepth,
    write: impl Fn(&mut png::Writer<&mut Vec<u8>>),
) -> Result<Atlas, Error> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 1, 1);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == ColorType::Indexed {
        encoder.set_palette(&[0, 0, 0, 10, 20, 30]);
        encoder.set_trns(&[0, 40]);
    }
    write(&mut encoder.write_header().unwrap());
    Atlas::new(
        &AssetList::new(AssetFiles::new().file("dot.png", file))
            .sprite("dot", "dot.png")
            .load(None)?,
    )
}

#[test]
fn every_kind_of_png_is_read() {
    for (color, depth, samples, expected) in [
        (ColorType::Indexed, BitDepth::One, &[0x80][..], [10, 20, 30, 40]),
        (ColorType::Grayscale, BitDepth::Four, &[0x30], [0x33, 0x33, 0x33, 255]),
        (ColorType::GrayscaleAlpha, BitDepth::Eight, &[7, 9], [7, 7, 7, 9]),
        (ColorType::Rgb, BitDepth::Eight, &[1, 2, 3], [1, 2, 3, 255]),
        (ColorType::Rgba, BitDepth::Sixteen, &[1, 0, 2, 0, 3, 0, 4, 0], [1, 2, 3, 4]),
    ] {
        let atlas = atlas_of(color, depth, |file| file.write_image_data(samples).unwrap()).unwrap();
        assert!(atlas.pages[0].pixels.contains(&expected), "{color:?} of {depth:?} bits");
    }
}

#[test]
fn a_png_whose_pixels_are_damaged_is_named() {
    let write = |file: &mut png::Writer<&mut Vec<u8>>| {
        file.write_chunk(png::chunk::IDAT, b"noise").unwrap()
    };
    let error = atlas_of(ColorType::Rgb, BitDepth::Eight, write).err().unwrap();
    assert!(error.to_string().starts_with("dot.png: cannot read this PNG"), "{error}");
}

/// 16,384 is the most that an image may have, and that many graphics cards take.
#[test]
fn an_image_of_the_largest_size_needs_no_larger_texture_and_shapes_still_show_after_it() {
    for [width, height] in [[1, 16_384], [16_384, 1], [2, 4096]] {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width, height);
        encoder.set_color(ColorType::Rgb);
        let Color { r, g, b, .. } = Color::RED;
        let pixels = [r, g, b].repeat((width * height) as usize);
        encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
        let list = AssetList::new(AssetFiles::new().file("long.png", file));
        let assets = list.sprite("long", "long.png").load(None).unwrap();
        let game = ratchet_sim::GameEntry::of::<Long>().start(&Setup::new(), &assets).unwrap();
        let scene = game.scene().unwrap();

        let painter = crate::screen::Painter::new(&assets).unwrap();
        let card = |most_texture_pixels| crate::screen::Card {
            most_texture_pixels,
            try_program: |_| Ok(()),
        };
        assert_eq!(painter.require_fit(card(width.max(height))), Ok(()));
        assert_eq!(painter.require_fit(card(2048)).unwrap_err().file(), Some("long.png"));
        for picture in both(&game, &scene, 1) {
            assert_eq!([picture.at(0, 0), picture.at(1, 1)], ['R', 'W'], "{width}×{height}");
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Long;

impl Game for Long {
    fn info() -> GameInfo {
        GameInfo::new("long").canvas(4, 4)
    }

    fn start(world: &mut World, _: &Setup) -> Self {
        world.spawn((Transform::at(0, 0), Look::sprite("long")));
        Self
    }

    fn update(&mut self, _: &mut World, _: &Inputs) {}

    fn draw(&self, _: &World, draw: &mut Draw) {
        draw.canvas().rect(Rect::ints(1, 1, 1, 1));
    }
}
