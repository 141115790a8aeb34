//! What the viewer points out in the game's picture.

use super::theme::*;
use crate::{
    player::{
        run::Trails,
        session::{Layout, Session},
    },
    screen::{Area, Painter, Point},
};
use ratchet_sim::{Device, Vec2};

pub(super) fn draw(painter: &mut Painter, session: &Session, layout: &Layout) {
    let to_window = |world: Vec2| layout.stage.to_window(session.shot.shown.world_to_screen(world));
    painter.clip(Some(layout.stage.area()));
    if let Some(trails) = session.run.trails() {
        draw_trails(painter, trails, session.run.frame(), to_window);
    }
    let inspected = session.inspection.as_ref().filter(|_| session.panel(layout).is_some());
    if let Some(bounds) = inspected.and_then(|it| session.shot.current.bounds_of(it.id)) {
        let (min, max) = (to_window(bounds.min), to_window(bounds.max));
        let area = Area::new(
            min.x.round(),
            min.y.round(),
            (max.x - min.x).round(),
            (max.y - min.y).round(),
        );
        painter.outline(area.inset(-4.0), SHADE);
        painter.outline(area.inset(-3.0), CHANGED);
    }
    if !session.is_live() {
        let bindings = session.controls.bindings();
        let mouse_user = bindings.iter().find(|binding| binding.button.device() == Device::Mouse);
        let input = mouse_user.map(|binding| session.run.simulation().last_input()[binding.player]);
        if let Some(pointer) = input.map(|input| input.pointer()).filter(|&at| at != Vec2::ZERO) {
            draw_cross(painter, to_window(pointer));
        }
    }
    painter.clip(None);
}

/// A dot for each frame, so that their spacing shows the speed. A box marks where the entity was
/// in this frame before the edit.
fn draw_trails(
    painter: &mut Painter,
    trails: &Trails,
    now: u32,
    to_window: impl Fn(Vec2) -> Point,
) {
    let square = |place: Vec2, side: f32| {
        let (at, half) = (to_window(place), (side / 2.0).floor());
        Area::new(at.x.round() - half, at.y.round() - half, side, side)
    };
    for (trail, color) in [(&trails.before, TEXT), (&trails.after, CHANGED)] {
        for (side, color) in [(5.0, PANEL), (3.0, color)] {
            let places = trails.about(now).filter_map(|frame| trail.place_at(frame));
            places.for_each(|place| painter.rect(square(place, side), color));
        }
    }
    if let Some(place) = trails.before.place_at(now) {
        painter.outline(square(place, 15.0), PANEL);
        painter.outline(square(place, 13.0), TEXT);
    }
}

/// Where the recorded mouse pointed.
fn draw_cross(painter: &mut Painter, at: Point) {
    let (x, y) = (at.x.round(), at.y.round());
    let arms = [Area::new(x - 6.0, y, 13.0, 1.0), Area::new(x, y - 6.0, 1.0, 13.0)];
    arms.iter().for_each(|arm| painter.rect(arm.inset(-1.0), SHADE));
    arms.iter().for_each(|&arm| painter.rect(arm, TEXT));
}
