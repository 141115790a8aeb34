//! Files that are cut, damaged or too large.

use super::{load, writer::*};
use crate::{assert_refused, png};

#[test]
fn every_cut_is_refused_and_no_changed_byte_panics() {
    let whole = knight(RED);
    for offset in 0..whole.len() {
        assert_refused(load(whole[..offset].to_vec()), "a.aseprite: ");
        for byte in [0, 0x81, 0xff] {
            let mut changed = whole.clone();
            changed[offset] = byte;
            _ = load(changed);
        }
    }
}

#[test]
fn mistakes_name_the_place_and_the_cause() {
    let mut bad_pixels = cel(0, 0, 0).row(&[RED]);
    bad_pixels.1[28] ^= 1;
    for (chunk, expected) in [
        (bad_pixels, "a cel: layer \"a\": its pixels are damaged"),
        (cel(0, 0, 0).raw([8000, 8000], &RED), "a cel: layer \"a\": it is cut short"),
        (
            cel(0, 0, 0).raw([9000, 9000], &RED),
            "a cel: layer \"a\": the file's pixels pass the limit",
        ),
        (cel(0, 0, 0).linked(1), "a cel: layer \"a\": it is linked to frame 2, which has no cel"),
        (cel(3, 0, 0).linked(0), "a cel: there is no layer 3"),
        (Layer { mode: 19, ..LAYER }.named("b"), "a layer: \"b\": the blend mode 19 is not known"),
        (Layer { depth: 1, ..LAYER }.named("b"), "a layer: \"b\": its group is missing"),
    ] {
        let file = Canvas::rgba(1, 1).file(&[&[LAYER.named("a")], &[chunk]]);
        assert_refused(load(file), &format!("a.aseprite: frame 2, from byte 173: {expected}"));
    }
    let one = |chunks: &[Chunk]| Canvas::rgba(1, 1).file(&[chunks]);
    for (file, expected) in [
        (png(1, 1), "this is a PNG, not an Aseprite file"),
        (Canvas::rgba(20_000, 1).file(&[&[]]), "the header: the image is 20000x1"),
        (one(&[tags(&[("go", 0, 1, 0, 0)])]), "tag \"go\": it runs from frame 0 to 1"),
        (one(&[TILES.named("a"), cel(0, 0, 0).tiles(&[1])]), "the tiles of layer \"a\" are not in"),
    ] {
        assert_refused(load(file), &format!("a.aseprite: {expected}"));
    }
}

#[test]
fn a_vast_canvas_costs_only_what_is_painted_on_it() {
    let canvas = Canvas::rgba(16_384, 16_384);
    let near = [LAYER.named("a"), LAYER.named("b"), cel(0, 0, 0).row(&[RED])];
    assert_eq!(load(canvas.file(&[&near])).unwrap().images()[0].width(), 1);
    let far = [&near[..], &[cel(1, 16_383, 16_383).row(&[RED])]].concat();
    assert_refused(load(canvas.file(&[&far])), "a.aseprite: its frames and layers pass the limit");
}
