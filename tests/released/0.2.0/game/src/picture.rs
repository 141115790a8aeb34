//! Each new way to draw. None of it is hashed, but it must build, and give a Scene.

use crate::JUMP;
use ratchet_sim::{Blend, Cue, OnlineStage, Volume, prelude::*};

pub fn draw(world: &World, note: &str, draw: &mut Draw) {
    draw.darkness(Color::hex(0x606090));
    draw.light(vec2(80, 48), 70).color(Color::ORANGE);
    draw.particle_blend(Blend::Add);
    draw.shader("wobble")
        .number("strength", 1)
        .vector("drift", Vec2::ONE)
        .color("tint", Color::WHITE);
    draw.fade(Color::BLACK, Fx::ratio(1, 8));
    draw.loop_sound(Cue::new("tone").volume(draw.preferences().volume(Volume::Effects)).fade(30));

    let prompt = match draw.online().stage {
        OnlineStage::Playing => draw.online().room.clone(),
        _ => draw.button_name(JUMP),
    };
    let (pen, bubble) = (draw.canvas(), Rect::ints(200, 120, 110, 50));
    pen.panel("frame", bubble).border(4);
    pen.sprite("knight", vec2(300, 20)).pivot(vec2(4, 8)).flash(Color::RED).blend(Blend::Add);
    pen.font("blocks").clipped(bubble, |pen| {
        pen.text(note, vec2(204, 124)).wrap(100).reveal(world.frame() / 4);
    });
    pen.font(None).text(prompt, vec2(204, 108));
}
