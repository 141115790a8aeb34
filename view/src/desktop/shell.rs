//! The loop that joins the player to a window, the devices and the speakers.

use super::{audio::Audio, devices::Devices, edits::Edits, interrupt, last_words, window::Window};
use crate::{
    options::Options,
    player::{DeviceEvent, Farewell, Key, Layout, Media, Picture, Session, Viewer},
    screen::window_size,
};
use ratchet_sim::{Button, Error, Simulation};
use std::{
    thread,
    time::{Duration, Instant},
};

/// An open window. It is opened first, so that where there is no display, no recording is begun.
pub(super) struct Shell {
    window: Window,
    devices: Devices,
    title: Option<String>,
}

impl Shell {
    pub(super) fn open(
        simulation: &Simulation,
        is_docked: bool,
        options: &Options,
    ) -> Result<(Self, Media), Error> {
        let (info, title) = (simulation.info(), options.title.clone());
        let [width, height] = window_size(info);
        let [wider, taller] = if is_docked { Layout::DOCK_SIZE } else { [0, 0] };
        let size = [width + wider, height + taller];
        let mut window = Window::open(title.as_deref().unwrap_or(info.name), size)?;
        window.fit_to_monitor();
        options.icon.map_or(Ok(()), |png| window.set_icon(png))?;
        interrupt::listen();
        let devices = Devices::attach(&window);
        let (assets, speakers) = (simulation.world().assets(), Box::new(Audio::default()));
        let media = Media::new(assets, speakers, window.card())?;
        Ok((Self { window, devices, title }, media))
    }

    /// Runs the viewer until its session is over, or the window is closed.
    pub(super) fn run(&mut self, viewer: &mut Viewer, mut edits: Option<Edits>) {
        let mut polled = Instant::now();
        while !viewer.session.is_over() {
            let (devices, surface) = (self.devices.poll(&mut self.window), self.window.surface());
            let elapsed = std::mem::replace(&mut polled, Instant::now()).elapsed();
            if self.is_closing() {
                return viewer.stand_still(devices, surface);
            }
            edits.iter_mut().for_each(|edits| edits.pass_on(viewer));
            if self.window.is_minimised() {
                viewer.stand_still(devices, surface);
                #[cfg(feature = "online")]
                viewer.keep_up(elapsed);
            } else if let Some(picture) = viewer.frame(devices, elapsed, surface) {
                let submitting = self.show(picture);
                self.follow(&mut viewer.session, submitting);
            }
            self.rest(polled);
        }
    }

    /// Tells a player, who has no terminal, of a crash. It stays until they close it.
    pub(super) fn say_farewell(&mut self, mut farewell: Farewell, crash: &Error) {
        let message = format!("{}\n\nPress Escape to close.", last_words::of_crash(crash));
        let closing = DeviceEvent::Down(Key::Button(Button::Escape));
        self.window.set_fullscreen(false);
        while !self.devices.poll(&mut self.window).events.contains(&closing) && !self.is_closing() {
            let started = Instant::now();
            self.show(farewell.paint(&message, self.window.surface()));
            self.rest(started);
        }
    }

    fn is_closing(&self) -> bool {
        self.window.wants_to_close() || interrupt::has_come()
    }

    /// Gives the time that it took, without the wait for the monitor.
    fn show(&mut self, picture: Picture) -> Duration {
        let started = Instant::now();
        self.window.present(picture.painter, picture.has_new_atlas) - started
    }

    fn follow(&mut self, session: &mut Session, submitting: Duration) {
        session.timings.count_picture(submitting);
        self.window.set_title(&session.title(self.title.as_deref()));
        self.window.set_fullscreen(session.switches.fullscreen);
    }

    /// Where `present` does not wait for the monitor, this keeps the loop from spinning. It aims a
    /// little short, so that where `present` does wait, no refresh is missed.
    fn rest(&self, frame_start: Instant) {
        let frame = Duration::from_secs(1) / self.window.refresh_rate();
        thread::sleep((frame * 9 / 10).saturating_sub(frame_start.elapsed()));
    }
}
