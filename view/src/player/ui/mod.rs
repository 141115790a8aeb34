//! Draws a [`Session`]: the game, and the viewer's panels over it.

#[cfg(feature = "online")]
mod connection;
mod help;
mod messages;
mod panel;
mod pointers;
mod text;
mod theme;
mod timeline;

pub(super) use messages::draw_farewell;

use crate::{
    player::session::{Layout, Session},
    screen::Painter,
};

pub(crate) fn draw(painter: &mut Painter, session: &mut Session, layout: &Layout) {
    let blend = session.blend();
    let shot = &mut session.shot;
    shot.shown = painter.scene(&layout.stage, shot.previous(), &shot.current, blend);

    pointers::draw(painter, session, layout);
    let mut free_view = layout.view;
    if let Some(area) = session.panel(layout) {
        panel::draw(painter, session, area);
        if !layout.is_docked {
            free_view.width -= area.width;
            free_view.x += if area.x == 0.0 { area.width } else { 0.0 };
        }
    }
    if session.shows_timeline(layout) {
        timeline::draw(painter, session, layout);
        free_view.height = layout.timeline.area.y;
    }
    messages::draw(painter, session, free_view);
    if session.switches.help {
        help::draw(painter, session, layout.window);
    }
}
