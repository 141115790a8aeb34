//! A game's own shaders.

use crate::exhibit::Exhibit;
use crate::painted_window::Screen;
use crate::pictures::{Desktop, both};
use ratchet_sim::{AssetFiles, prelude::*};

#[test]
fn a_shader_changes_what_is_drawn_before_it_in_the_window_and_not_in_a_rendering() {
    let exhibit = Exhibit::new(4, 3, |world| {
        world.spawn((Transform::at(0, 0), Look::sprite("flag")));
    });
    let game = exhibit
        .draw(|_, draw| {
            draw.shader("shift").vector("by", vec2(1, 1)).color("edge", Color::ORANGE);
            draw.canvas().rect(Rect::ints(3, 2, 1, 1));
        })
        .start();
    let [window, rendered] = both(&game, &game.scene().unwrap(), 4);
    window.assert_is(4, "OOOO ORRG OR.W");
    rendered.assert_is(4, "RRGB R..Y ...W");
}

#[test]
fn a_uniform_that_the_shader_lacks_is_an_error_with_no_window() {
    let exhibit =
        Exhibit::new(1, 1, |_| {}).draw(|_, draw| _ = draw.shader("shift").number("by", 1));
    let error = exhibit.start().scene().unwrap_err();
    assert_eq!(error.file(), Some("shift.glsl"));
    assert!(error.message().ends_with("the shader has no `uniform float by`"), "{error}");
}

#[test]
fn a_shader_that_does_not_compile_is_an_error_with_its_line() {
    let _desktop = Desktop::start();
    let source = "// Ünïcode\nvec4 effect(vec2 uv) {\n    return sreen(uv);\n}\n";
    let list = AssetList::new(AssetFiles::new().file("bad.glsl", source)).shader("bad", "bad.glsl");
    let error = Screen::open("exhibit", [16, 8], &list.load(None).unwrap()).err().unwrap();
    assert_eq!((error.file(), error.line()), (Some("bad.glsl"), Some(3)));
    assert!(error.message().contains("sreen"), "{error}");
}
