//! The pixels of a frame.

use super::{load, pixels, writer::*};

fn painted(canvas: Canvas, chunks: &[Chunk]) -> Vec<[u8; 4]> {
    pixels(&load(canvas.file(&[chunks])).unwrap(), 0)
}

#[test]
fn cels_are_placed_linked_and_cut_to_the_canvas() {
    let assets = load(Canvas::rgba(2, 2).file(&[
        &[LAYER.named("a"), cel(0, -1, 1).row(&[RED, BLUE])],
        &[cel(0, 1, 0).linked(0)],
        &[cel(0, 1, 0).raw([1, 3], [RED, BLUE, RED].as_flattened())],
        &[cel(0, 9, 9).linked(2)],
    ]));
    let expected = [
        [CLEAR, CLEAR, BLUE, CLEAR],
        [CLEAR, RED, CLEAR, CLEAR],
        [CLEAR, RED, CLEAR, BLUE],
        [CLEAR; 4],
    ];
    assert_eq!([0, 1, 2, 3].map(|frame| pixels(assets.as_ref().unwrap(), frame)), expected);
}

#[test]
fn the_opacities_of_a_cel_and_its_layer_multiply() {
    let chunks = [
        Layer { opacity: 128, ..LAYER }.named("a"),
        Cel { opacity: 128, ..cel(0, 0, 0) }.row(&[RED]),
    ];
    assert_eq!(painted(Canvas::rgba(1, 1), &chunks), [[255, 0, 0, 64]]);
    assert_eq!(painted(Canvas { flags: 0, ..Canvas::rgba(1, 1) }, &chunks), [[255, 0, 0, 128]]);
}

#[test]
fn a_group_has_its_own_opacity_only_if_the_file_says_so() {
    let inner = Layer { depth: 1, ..LAYER };
    let chunks = [
        Layer { opacity: 100, ..GROUP }.named("g"),
        inner.named("a"),
        inner.named("b"),
        cel(1, 0, 0).row(&[RED]),
        cel(2, 0, 0).row(&[BLUE]),
    ];
    assert_eq!(painted(Canvas::rgba(1, 1), &chunks), [BLUE]);
    assert_eq!(painted(Canvas { flags: 3, ..Canvas::rgba(1, 1) }, &chunks), [[0, 0, 255, 100]]);
}

#[test]
fn a_z_index_moves_a_cel_past_that_many_layers_but_never_the_background() {
    for (flags, z_indices, front) in [
        (1, [0, 0], BLUE),
        (1, [1, 0], BLUE),
        (1, [2, 0], RED),
        (1, [0, -2], RED),
        (9, [2, 0], BLUE),
    ] {
        let chunks = [
            Layer { flags, ..LAYER }.named("back"),
            Layer { flags: 0, ..LAYER }.named("hidden"),
            LAYER.named("front"),
            Cel { z_index: z_indices[0], ..cel(0, 0, 0) }.row(&[RED]),
            Cel { z_index: z_indices[1], ..cel(2, 0, 0) }.row(&[BLUE]),
        ];
        for flags in [1, 3] {
            let canvas = Canvas { flags, ..Canvas::rgba(1, 1) };
            assert_eq!(painted(canvas, &chunks), [front], "{z_indices:?}");
        }
    }
}

#[test]
fn grey_and_indexed_pixels_become_colors() {
    let grey = Canvas { bits: 16, ..Canvas::rgba(1, 1) };
    assert_eq!(painted(grey, &[LAYER.named("a"), cel(0, 0, 0).row(&[[7, 9]])]), [[7, 7, 7, 9]]);

    let indexed = Canvas { bits: 8, transparent: 1, ..Canvas::rgba(2, 1) };
    let with = |colors, flags| {
        [colors, Layer { flags, ..LAYER }.named("a"), cel(0, 0, 0).row(&[[0], [1]])]
    };
    assert_eq!(painted(indexed, &with(palette(0, &[RED, BLUE]), 1)), [RED, CLEAR]);
    assert_eq!(painted(indexed, &with(palette(0, &[RED, BLUE]), 9)), [RED, BLUE]);
    for (kind, full) in [(0x0004, 255), (0x0011, 63)] {
        let old = (kind, vec![1, 0, 0, 2, full, 0, 0, 0, 0, full]);
        assert_eq!(painted(indexed, &with(old, 9)), [RED, BLUE]);
    }
    let later = [palette(0, &[BLUE]), cel(0, 0, 0).linked(0)];
    let assets = load(indexed.file(&[&with(palette(0, &[RED]), 1), &later])).unwrap();
    assert_eq!([0, 1].map(|frame| pixels(&assets, frame)[0]), [RED, BLUE]);
}

#[test]
fn tiles_flip() {
    let [a, b, c, d] = [1, 2, 3, 4].map(|level| [level, 0, 0, 255]);
    for (tile, expected) in [
        (1, [a, b, c, d]),
        (1 | FLIP_X, [b, a, d, c]),
        (1 | FLIP_Y, [c, d, a, b]),
        (1 | TRANSPOSE, [a, c, b, d]),
        (1 | TRANSPOSE | FLIP_X, [c, a, d, b]),
        (0, [CLEAR; 4]),
        (u32::MAX, [CLEAR; 4]),
    ] {
        let chunks = [tileset([a, b, c, d]), TILES.named("a"), cel(0, -2, 0).tiles(&[1, tile])];
        assert_eq!(painted(Canvas::rgba(2, 2), &chunks), expected, "{tile:x}");
    }
}

/// The colours were worked out in floating point, from the W3C's formulas. Aseprite rounds twice.
#[test]
fn each_blend_mode_mixes_its_own_way() {
    let (back, front) = ([200, 100, 40, 255], [90, 180, 220, 255]);
    let modes = [
        ("normal", [90, 180, 220]),
        ("multiply", [71, 71, 35]),
        ("screen", [219, 209, 225]),
        ("overlay", [184, 141, 69]),
        ("darken", [90, 100, 40]),
        ("lighten", [200, 180, 220]),
        ("dodge", [255, 255, 255]),
        ("burn", [99, 35, 6]),
        ("hard light", [141, 164, 196]),
        ("soft light", [187, 125, 84]),
        ("difference", [110, 80, 180]),
        ("exclusion", [149, 139, 191]),
        ("hue", [40, 151, 200]),
        ("saturation", [185, 104, 55]),
        ("color", [56, 146, 186]),
        ("luminosity", [234, 134, 74]),
        ("addition", [255, 255, 255]),
        ("subtract", [110, 0, 0]),
        ("divide", [255, 142, 46]),
    ];
    for (mode, (name, expected)) in (0..).zip(modes) {
        let chunks = [
            LAYER.named("back"),
            Layer { mode, ..LAYER }.named("front"),
            cel(0, 0, 0).row(&[back]),
            cel(1, 0, 0).row(&[front, front]),
        ];
        let [mixed, alone] = painted(Canvas::rgba(2, 1), &chunks).try_into().unwrap();
        let is_near = (0..3).all(|at| mixed[at].abs_diff(expected[at]) <= 1);
        assert!(is_near && mixed[3] == 255 && alone == front, "{name}: {mixed:?}, {alone:?}");
    }
}
