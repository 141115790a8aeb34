//! What `shell.js` calls. Text and bytes come through its queue, in the order that each names.

use super::{
    canvas::Canvas,
    host::{PageHost, TAPES, Tapes},
    inputs::{MOUSE_BUTTONS, key_with_code, standard_pad},
    page::{self, receive, receive_text, text},
    speakers::PageSpeakers,
};
use crate::{
    options::Options,
    player::{Bindings, Command, DeviceEvent, DeviceReport, Key, Media, Opening, Session, Viewer},
    screen::{Point, Surface},
};
use ratchet_replay::{Recording, Replayer};
use ratchet_sim::{Button, Error, Setup};
use std::{cell::RefCell, panic, process::ExitCode, time::Duration};

struct Shell {
    options: Options,
    viewer: Option<Viewer>,
    canvas: Canvas,
    devices: DeviceReport,
    surface: Surface,
    /// No frames are coming.
    #[cfg(feature = "online")]
    stands_still: bool,
}

thread_local! {
    static SHELL: RefCell<Option<Shell>> = const { RefCell::new(None) };
}

/// A page cannot wait in `main`, so this returns at once, and the page calls the rest.
pub(crate) fn main(options: Options) -> ExitCode {
    // A panic cannot be caught here: this is the last of the program that runs.
    panic::set_hook(Box::new(|panic| {
        TAPES.with(|tapes| tapes.try_borrow_mut().map_or((), |mut tapes| tapes.keep_after(panic)));
        page::end(&text(&format!("the game {panic}")));
    }));
    let surface = Surface { pixels: [1; 2], density: 1.0 };
    let (canvas, devices) = Default::default();
    SHELL.set(Some(Shell {
        options,
        viewer: None,
        canvas,
        devices,
        surface,
        #[cfg(feature = "online")]
        stands_still: true,
    }));
    ExitCode::SUCCESS
}

fn with_shell<T: Default>(work: impl FnOnce(&mut Shell) -> T) -> T {
    SHELL.with_borrow_mut(|shell| shell.as_mut().map(work).unwrap_or_default())
}

fn with_viewer<T: Default>(work: impl FnOnce(&mut Viewer) -> T) -> T {
    with_shell(|shell| shell.viewer.as_mut().map(work).unwrap_or_default())
}

fn report(event: DeviceEvent) {
    with_shell(|shell| shell.devices.events.push(event));
}

impl Shell {
    /// Whatever ran before goes on if the new one is refused.
    fn open(&mut self, opening: impl FnOnce(&Options, Replayer) -> Result<Opening, Error>) -> bool {
        let opened = opening(&self.options, Replayer::new(self.options.games.clone()));
        let begun = opened.and_then(|opening| {
            let (info, assets) =
                (opening.simulation().info(), opening.simulation().world().assets());
            let bindings = Bindings::defaults(info);
            let media = Media::new(assets, Box::new(PageSpeakers), Canvas::card())?;
            // Its failure is of no interest to one who has moved on.
            let _ = self.close();
            Ok(Viewer::new(opening.begin(bindings, self.options.mode)?, media))
        });
        let begun = begun.inspect_err(|error| page::refuse(&text(&error.to_string())));
        begun.map(|viewer| self.viewer = Some(viewer)).is_ok()
    }

    fn close(&mut self) -> Result<(), Error> {
        // A WebSocket delivers what it was given, so one goodbye is enough.
        #[cfg(feature = "online")]
        self.viewer
            .iter_mut()
            .for_each(|viewer| _ = viewer.session.has_parted(Duration::from_millis(20)));
        let outcome = self.viewer.take().map_or(Ok(()), |viewer| viewer.finish().0);
        TAPES.with_borrow_mut(Tapes::keep_all);
        outcome
    }
}

/// Starts a game. `players` is -1 if the URL gives no number. False if it was refused.
#[unsafe(no_mangle)]
extern "C" fn ratchet_play(seed: u64, players: i32) -> bool {
    with_shell(|shell| {
        shell.open(|options, replayer| {
            let players = u8::try_from(players).unwrap_or(options.players);
            let (info, setup) = (options.game(None)?, Setup::new().seed(seed).players(players));
            let open =
                |setup| Opening::of_game(PageHost::of_game(info.name), replayer, info.name, &setup);
            #[cfg(feature = "online")]
            return super::sockets::open_as_the_url_says(options, info, setup, open);
            #[cfg(not(feature = "online"))]
            open(setup)
        })
    })
}

/// Opens a recording, from its name, its bytes and the frame to pause at, which may be empty.
#[unsafe(no_mangle)]
extern "C" fn ratchet_watch() -> bool {
    let (name, bytes, frame_name) = (receive_text(), receive(), receive_text());
    let mut frame = None;
    let is_open = with_shell(|shell| {
        shell.open(|_, replayer| {
            let recording = Recording::from_bytes(name, bytes)?;
            frame =
                (!frame_name.is_empty()).then(|| recording.find_frame(&frame_name)).transpose()?;
            Opening::of_recording(PageHost::of_game(recording.game()), replayer, &recording)
        })
    });
    if let Some(frame) = frame.filter(|_| is_open) {
        with_viewer(|viewer| viewer.session.pause_at(frame));
    }
    is_open
}

#[unsafe(no_mangle)]
extern "C" fn ratchet_frame(elapsed_milliseconds: f64, width: i32, height: i32, density: f32) {
    with_shell(|shell| {
        let Some(viewer) = &mut shell.viewer else { return };
        #[cfg(feature = "online")]
        {
            shell.stands_still = false;
        }
        shell.surface = Surface { pixels: [width, height], density };
        let elapsed = Duration::from_micros((elapsed_milliseconds * 1000.0) as u64);
        // The page decides, as the browser may refuse fullscreen or leave it by itself.
        let was_fullscreen = page::is_fullscreen();
        viewer.session.switches.fullscreen = was_fullscreen;
        if let Some(picture) =
            viewer.frame(std::mem::take(&mut shell.devices), elapsed, shell.surface)
        {
            let started = page::now_milliseconds();
            shell.canvas.show(picture);
            let submitting = (page::now_milliseconds() - started) * 1000.0;
            viewer.session.timings.count_picture(Duration::from_micros(submitting as u64));
            show_state(&viewer.session, &shell.options);
        }
        if viewer.session.switches.fullscreen != was_fullscreen {
            page::toggle_fullscreen();
        }
        if viewer.session.is_over() {
            page::end(&text(&shell.close().err().map(|it| it.to_string()).unwrap_or_default()));
        }
    });
}

fn show_state(session: &Session, options: &Options) {
    let (title, muted) = (session.title(options.title.as_deref()), session.switches.muted);
    page::show_state(&text(session.info().name), &text(&title), &text(session.status()), muted);
}

/// For when the page is hidden, and so gets no frames.
#[unsafe(no_mangle)]
extern "C" fn ratchet_stand_still() {
    with_shell(|shell| {
        #[cfg(feature = "online")]
        {
            shell.stands_still = true;
        }
        let devices = std::mem::take(&mut shell.devices);
        if let Some(viewer) = &mut shell.viewer {
            viewer.stand_still(devices, shell.surface);
        }
    });
}

/// Comes all the time while a socket is open. It counts only when frames do not come.
#[cfg(feature = "online")]
#[unsafe(no_mangle)]
extern "C" fn ratchet_keep_up(elapsed_milliseconds: f64) {
    with_shell(|shell| {
        if let Some(viewer) = shell.viewer.as_mut().filter(|_| shell.stands_still) {
            viewer.keep_up(Duration::from_micros((elapsed_milliseconds * 1000.0) as u64));
        }
    });
}

#[unsafe(no_mangle)]
extern "C" fn ratchet_textures_lost() {
    with_viewer(Viewer::forget_atlas);
}

/// Gives the page the recording of the run in play. A whole one takes a moment to make. The other
/// is cut short, and can be had even after a trap.
#[unsafe(no_mangle)]
extern "C" fn ratchet_keep_recording(whole: bool) {
    let whole = whole.then(|| with_viewer(|viewer| viewer.session.run.to_bytes().ok())).flatten();
    TAPES.with_borrow_mut(|tapes| tapes.keep(|growing| whole.unwrap_or_else(|| growing.bytes())));
}

/// A key, from its code. True if it is this program's, so that the page must not act on it.
#[unsafe(no_mangle)]
extern "C" fn ratchet_key(is_down: bool, is_repeat: bool, is_shortcut: bool) -> bool {
    let Some(key) = key_with_code(&receive_text()) else { return false };
    let is_ours = with_viewer(|Viewer { session, .. }| match key {
        Key::Function(_) => !is_shortcut && session.command_for(key).is_some(),
        Key::Button(Button::Tab) => !is_shortcut && session.controls.is_bound(Button::Tab),
        // Ctrl+R reloads the page, unless the game has a use for Ctrl.
        Key::Button(_) if is_shortcut => [Button::LeftControl, Button::RightControl]
            .iter()
            .any(|&it| session.controls.is_bound(it)),
        Key::Button(_) => true,
    });
    if !is_down {
        report(DeviceEvent::Up(key));
    } else if is_ours {
        key.control_character().into_iter().map(DeviceEvent::Typed).for_each(report);
        (!is_repeat).then_some(DeviceEvent::Down(key)).into_iter().for_each(report);
    }
    is_ours
}

#[unsafe(no_mangle)]
extern "C" fn ratchet_type(code_point: u32) {
    char::from_u32(code_point).into_iter().map(DeviceEvent::Typed).for_each(report);
}

#[unsafe(no_mangle)]
extern "C" fn ratchet_point(pixel_x: f32, pixel_y: f32) {
    report(DeviceEvent::Moved(Point::new(pixel_x, pixel_y)));
}

/// Takes `MouseEvent.buttons` as it was, and as it is.
#[unsafe(no_mangle)]
extern "C" fn ratchet_mouse_buttons(before: u32, now: u32) {
    for (bit, button) in MOUSE_BUTTONS.into_iter().enumerate() {
        match (before >> bit & 1, now >> bit & 1) {
            (0, 1) => report(DeviceEvent::Down(Key::Button(button))),
            (1, 0) => report(DeviceEvent::Up(Key::Button(button))),
            _ => {}
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn ratchet_wheel(notches: f32) {
    report(DeviceEvent::Wheel(notches));
}

/// One connected pad. Before each frame the page reports them all.
#[unsafe(no_mangle)]
extern "C" fn ratchet_pad(
    number: i32,
    pressed: u32,
    x: f32,
    y: f32,
    right_x: f32,
    right_y: f32,
    left_trigger: f32,
    right_trigger: f32,
) {
    let pad = standard_pad(pressed, [x, y, right_x, right_y], [left_trigger, right_trigger]);
    with_shell(|shell| shell.devices.pads.push((number, pad)));
}

#[unsafe(no_mangle)]
extern "C" fn ratchet_toggle_sound() {
    with_viewer(|viewer| viewer.session.command(Command::Mute));
}
