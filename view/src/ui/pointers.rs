//! What the viewer points out in the game's picture.

use super::theme::*;
use crate::{
    screen::{Area, Painter, Point},
    session::{Layout, Session},
};
use ratchet_sim::{Device, Vec2};

pub(super) fn draw(painter: &mut Painter, session: &Session, layout: &Layout) {
    let to_window = |world: Vec2| layout.stage.to_window(session.shot.shown.world_to_screen(world));
    painter.clip(Some(layout.stage.area()));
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

/// Where the recorded mouse pointed.
fn draw_cross(painter: &mut Painter, at: Point) {
    let (x, y) = (at.x.round(), at.y.round());
    let arms = [Area::new(x - 6.0, y, 13.0, 1.0), Area::new(x, y - 6.0, 1.0, 13.0)];
    arms.iter().for_each(|arm| painter.rect(arm.inset(-1.0), SHADE));
    arms.iter().for_each(|&arm| painter.rect(arm, TEXT));
}
