//! Text in the game's own fonts.

use crate::exhibit::Exhibit;
use crate::pictures::{assert_looks, both};
use ratchet_sim::prelude::*;

#[test]
fn a_bitmap_font_is_cut_from_its_page_tinted_wrapped_and_revealed() {
    let exhibit = Exhibit::new(9, 5, |_| {}).draw(|_, draw| {
        draw.canvas().font("cut").text("FF FF", vec2(9, 0)).right().wrap(9).reveal(4);
    });
    assert_looks(&exhibit.start(), ".RRGBRRGB .R..YR..Y ......... .RRGB.... .R..Y....");
}

#[test]
fn accents_stand_over_their_letters() {
    let exhibit = Exhibit::new(7, 7, |_| {});
    let exhibit = exhibit.draw(|_, draw| _ = draw.canvas().text("Üé", vec2(0, 2)).small());
    assert_looks(&exhibit.start(), "W.W...W .....W. W.W.WWW W.W.W.. W.W.WW. W.W.W.. WWW.WWW");
}

#[test]
#[cfg(feature = "games")]
fn an_outline_is_filled_with_its_hole_and_its_descender() {
    let exhibit = Exhibit::new(11, 9, |_| {}).draw(|_, draw| {
        draw.canvas().font("blocks").text("OЖ", Vec2::ZERO).color(Color::RED);
    });
    let ring = "R.R........ ".repeat(5);
    assert_looks(
        &exhibit.start(),
        &format!("RRR........ {ring} RRR.RRRRRRR ....RRRRRRR ....RRRRRRR"),
    );
}

#[test]
#[cfg(feature = "games")]
fn an_outline_is_as_sharp_as_the_window_at_any_size() {
    let exhibit = Exhibit::new(100, 100, |_| {}).draw(|_, draw| {
        let pen = draw.canvas().font("blocks");
        // Larger than a page of the atlas, and enough others to fill several.
        pen.text("H", vec2(90, 0)).scale(40).color(Color::BLUE);
        for scale in 4..14 {
            pen.text("VO", vec2(200, 0)).scale(scale);
        }
        pen.text("A", Vec2::ZERO).scale(10);
    });
    let game = exhibit.start();
    let [window, rendered] = both(&game, &game.scene().unwrap(), 6);
    // The triangle is 240 by 420 pixels, and only a thin rim is neither white nor ground.
    let (white, rim) = (rendered.count('W'), rendered.count('?') + rendered.count('h'));
    assert!(white.abs_diff(240 * 420 / 2) < rim && rim < 1500, "{white} and {rim}");
    assert_eq!(rendered.at(599, 599), 'B');
    window.assert_is_near(&rendered);
}

#[test]
fn an_unknown_font_names_those_that_there_are() {
    let exhibit = Exhibit::new(1, 1, |_| {}).draw(|_, draw| _ = draw.canvas().font("cat"));
    let error = exhibit.start().scene().unwrap_err();
    assert!(error.to_string().contains("no font \"cat\"") && error.help().unwrap().contains("cut"));
}
