//! The player: all that happens between the devices and the picture, on every system.
//!
//! It never blocks, and has no clock, file, thread or graphics library of its own. A shell calls
//! [`Viewer::frame`], lends it a [`Host`] and [`Speakers`], and shows the quads that it paints.

mod camera;
mod clock;
mod controls;
mod devices;
mod host;
mod keeping;
mod numbers;
mod pace;
mod run;
mod session;
#[cfg(feature = "online")]
mod smoothing;
mod ui;

pub(crate) use clock::{Clock, Slice};
pub(crate) use controls::Bindings;
pub(crate) use devices::{DeviceEvent, DeviceReport, Key, RawPad};
pub(crate) use host::{Check, Host, Kept, Mode};
#[cfg(target_family = "wasm")]
pub(crate) use session::Command;
#[cfg(feature = "online")]
pub(crate) use session::Reach;
pub(crate) use session::{Layout, Opening, Session};

use crate::{
    screen::{Card, Painter, Surface},
    sound::{Mixer, Speakers},
};
use devices::Seats;
use ratchet_sim::{Assets, Error};
use std::time::Duration;

/// A picture that stands still is drawn this often, in case the window was covered.
const IDLE_REDRAW: Duration = Duration::from_millis(200);

/// A game's images and sounds, decoded. It is made first, so that a damaged one is refused before
/// a recording is begun.
pub(crate) struct Media {
    painter: Painter,
    mixer: Mixer,
    card: Card,
}

impl Media {
    pub(crate) fn new(
        assets: &Assets,
        speakers: Box<dyn Speakers>,
        card: Card,
    ) -> Result<Self, Error> {
        let painter = Painter::new(assets)?;
        painter.require_fit(card)?;
        let mut mixer = Mixer::new(speakers);
        mixer.load(assets)?;
        Ok(Self { painter, mixer, card })
    }
}

/// What a shell has to show.
pub(crate) struct Picture<'a> {
    pub(crate) painter: &'a Painter,
    /// The atlas is not that of the picture before.
    pub(crate) has_new_atlas: bool,
}

/// A [`Session`], joined to the devices, the picture and the speakers.
pub(crate) struct Viewer {
    pub(crate) session: Session,
    media: Media,
    /// For edited assets that the run has yet to take up.
    next_painter: Option<Painter>,
    seats: Seats,
    is_docked: bool,
    /// What the last picture was drawn on, and how long ago. Missing while the shell has no atlas.
    drawn: Option<(Surface, Duration)>,
}

impl Viewer {
    pub(crate) fn new(session: Session, media: Media) -> Self {
        let is_docked = !session.run.is_playing();
        Self { session, media, next_painter: None, seats: Seats::default(), is_docked, drawn: None }
    }

    /// Takes what the devices did, and lets `elapsed` pass. Gives a picture if there is a new one.
    pub(crate) fn frame(
        &mut self,
        devices: DeviceReport,
        elapsed: Duration,
        surface: Surface,
    ) -> Option<Picture<'_>> {
        let was_moving = self.session.is_moving();
        let (layout, had_events) = self.listen(devices, surface);
        self.session.advance(elapsed, &layout);
        self.sound(elapsed);

        let assets = self.session.run.simulation().world().assets();
        if let Some(painter) = self.next_painter.take_if(|painter| painter.is_for(assets)) {
            (self.media.painter, self.drawn) = (painter, None);
        }
        if let Some((drawn_on, age)) = &mut self.drawn {
            *age += elapsed;
            if !was_moving && !had_events && *drawn_on == surface && *age < IDLE_REDRAW {
                return None;
            }
        }
        let has_new_atlas = self.drawn.replace((surface, Duration::ZERO)).is_none();
        let painter = &mut self.media.painter;
        painter.begin(surface.pixels, surface.pixels_per_point());
        self.session.time_drawing(|session| ui::draw(painter, session, &layout));
        Some(Picture { painter, has_new_atlas })
    }

    /// In place of a frame, while nothing can be seen. No time passes for the game.
    pub(crate) fn stand_still(&mut self, devices: DeviceReport, surface: Surface) {
        self.listen(devices, surface);
        // A gamepad still reports, though its presses are now for another program.
        self.session.controls.drop_waiting();
        self.session.keep_now();
        self.media.mixer.pause();
    }

    /// Beside [`Self::stand_still`]: a match goes on, unseen and unheard, since others are in it.
    #[cfg(feature = "online")]
    pub(crate) fn keep_up(&mut self, elapsed: Duration) {
        self.session.keep_up(elapsed);
        self.session.take_cues();
    }

    /// Makes the next picture come with its atlas, for a graphics card that has lost it.
    #[cfg(target_family = "wasm")]
    pub(crate) fn forget_atlas(&mut self) {
        self.drawn = None;
    }

    /// Goes on with edited assets. If they will not do, it goes on with the old ones.
    pub(crate) fn take_edit(&mut self, assets: &Assets, files: &str) -> Result<(), Error> {
        let painter = Painter::new(assets)?;
        painter.require_fit(self.media.card)?;
        self.media.mixer.load(assets)?;
        if let Err(error) = self.session.take_edit(assets, files) {
            self.media.mixer.load(self.session.run.simulation().world().assets())?;
            return Err(error);
        }
        self.next_painter = Some(painter);
        Ok(())
    }

    /// Ends the session. What is left can still paint a last message.
    pub(crate) fn finish(self) -> (Result<(), Error>, Farewell) {
        (self.session.finish(), Farewell(self.media.painter))
    }

    fn listen(&mut self, mut devices: DeviceReport, surface: Surface) -> (Layout, bool) {
        let players = self.session.run.local_players();
        self.seats.update(&devices.pads, players.into(), &mut devices.events);
        let layout = Layout::on(surface, self.session.info().canvas, self.is_docked);
        for &event in &devices.events {
            let event = match event {
                DeviceEvent::Moved(pixel) => DeviceEvent::Moved(surface.point_at(pixel)),
                other => other,
            };
            self.session.handle(event, &layout);
        }
        (layout, !devices.events.is_empty())
    }

    fn sound(&mut self, elapsed: Duration) {
        let (cues, mixer) = (self.session.take_cues(), &mut self.media.mixer);
        let Session { shot, preferences, switches, .. } = &self.session;
        let frames = elapsed.as_secs_f32() * self.session.info().tick_rate as f32;
        mixer.set_master(&preferences.shown, switches.muted);
        mixer.play(&cues, &shot.current, &preferences.shown);
        mixer.follow(&shot.current, &preferences.shown, frames, self.session.is_paused());
    }
}

/// Paints a message in place of a game that has ended.
pub(crate) struct Farewell(Painter);

impl Farewell {
    pub(crate) fn paint(&mut self, message: &str, surface: Surface) -> Picture<'_> {
        self.0.begin(surface.pixels, surface.pixels_per_point());
        ui::draw_farewell(&mut self.0, message);
        Picture { painter: &self.0, has_new_atlas: false }
    }
}
