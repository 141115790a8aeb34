//! The loop that joins a [`Session`] to a window, the devices and the speakers.

use crate::{
    audio::Audio,
    devices::Devices,
    interrupt,
    screen::{Screen, window_size},
    session::{Layout, Session},
    ui,
};
use ratchet_sim::{Error, Simulation};
use std::{
    thread,
    time::{Duration, Instant},
};

/// A picture that stands still is drawn this often, in case the window was covered.
const IDLE_REDRAW: Duration = Duration::from_millis(200);

/// An open window that waits for a session. It is opened first, so that where there is no
/// display, no recording is begun.
pub(crate) struct Viewer {
    screen: Screen,
    audio: Audio,
    devices: Devices,
    is_docked: bool,
}

impl Viewer {
    pub(crate) fn open(simulation: &Simulation, is_docked: bool) -> Result<Self, Error> {
        let (info, assets) = (simulation.info(), simulation.world().assets());
        let [width, height] = window_size(info);
        let [wider, taller] = if is_docked { Layout::DOCK_SIZE } else { [0, 0] };
        let size = [width + wider, height + taller];
        let mut screen = Screen::open(info.name, size, assets)?;
        screen.fit_to_monitor();
        interrupt::listen();
        Ok(Self {
            devices: Devices::attach(&screen),
            audio: Audio::open(assets)?,
            screen,
            is_docked,
        })
    }

    /// Runs the session to its end.
    pub(crate) fn run(mut self, mut session: Session) -> Result<(), Error> {
        let (mut polled, mut drawn, mut drawn_area) = (Instant::now(), Instant::now(), None);
        print_new_files(&mut session);
        while !session.is_over() {
            let players = session.run.simulation().setup().players;
            let events = self.devices.poll(&mut self.screen, players);
            let elapsed = std::mem::replace(&mut polled, Instant::now()).elapsed();
            let layout = self.layout(&session);
            let was_moving = session.is_moving() || !events.is_empty();
            for event in events {
                session.handle(event, &layout);
            }
            print_new_files(&mut session);
            if self.devices.wants_to_close() || interrupt::has_come() {
                break;
            }
            if self.screen.is_minimised() {
                self.stand_still(&mut session);
                self.rest(polled);
                continue;
            }
            session.advance(elapsed, &layout);
            self.sound(&mut session);
            let is_resized = drawn_area.replace(layout.window) != Some(layout.window);
            if was_moving || is_resized || drawn.elapsed() >= IDLE_REDRAW {
                self.draw(&mut session, &layout);
                drawn = polled;
            }
            self.devices.set_fullscreen(session.switches.fullscreen);
            self.rest(polled);
        }
        session.finish()
    }

    fn layout(&self, session: &Session) -> Layout {
        let canvas = session.info().canvas;
        Layout::new(self.screen.area(), self.is_docked, |view| self.screen.stage(canvas, view))
    }

    fn sound(&mut self, session: &mut Session) {
        self.audio.set_muted(session.switches.muted);
        self.audio.play(&session.take_cues());
        self.audio.music(session.shot.current.music.as_deref(), session.is_paused());
    }

    /// A gamepad still reports, though its presses are now for another program.
    fn stand_still(&mut self, session: &mut Session) {
        session.controls.drop_waiting();
        self.audio.music(session.shot.current.music.as_deref(), true);
    }

    fn draw(&mut self, session: &mut Session, layout: &Layout) {
        let started = Instant::now();
        ui::draw(&mut self.screen, session, layout);
        let submitted = self.screen.present();
        session.timings.draw.add(submitted - started + session.shot.take_building_time());
        self.screen.set_title(&session.title());
    }

    /// Where `present` does not wait for the monitor, this keeps the loop from spinning. It aims a
    /// little short, so that where `present` does wait, no refresh is missed.
    fn rest(&self, frame_start: Instant) {
        let frame = Duration::from_secs(1) / self.screen.refresh_rate();
        thread::sleep((frame * 9 / 10).saturating_sub(frame_start.elapsed()));
    }
}

fn print_new_files(session: &mut Session) {
    for path in session.take_new_files() {
        ratchet_replay::internal::print(&format!("{}\n", path.display()));
    }
}
