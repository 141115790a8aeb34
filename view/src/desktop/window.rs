//! The window.

use super::graphics::{Graphics, RGBA};
use crate::screen::{Card, Painter, Point, Surface, decode_png, fit_span};
use ratchet_sim::{Error, ErrorKind};
use raylib_sys::{self as ffi, ConfigFlags, TraceLogLevel};
use std::ffi::{CString, c_int, c_void};
use std::marker::PhantomData;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

// raylib's own sizes are rounded through the DPI scale, and go stale in some changes of mode, so
// the true ones come from the GLFW inside it.
unsafe extern "C" {
    fn glfwGetCurrentContext() -> *mut c_void;
    fn glfwGetFramebufferSize(window: *mut c_void, width: *mut c_int, height: *mut c_int);
    fn glfwGetWindowSize(window: *mut c_void, width: *mut c_int, height: *mut c_int);
    fn glfwGetWindowFrameSize(
        window: *mut c_void,
        left: *mut c_int,
        top: *mut c_int,
        right: *mut c_int,
        bottom: *mut c_int,
    );
    fn glfwGetMonitors(count: *mut c_int) -> *const *mut c_void;
    fn glfwGetMonitorWorkarea(
        monitor: *mut c_void,
        x: *mut c_int,
        y: *mut c_int,
        width: *mut c_int,
        height: *mut c_int,
    );
    fn glfwSetWindowAttrib(window: *mut c_void, attribute: c_int, value: c_int);
}

const GLFW_AUTO_ICONIFY: c_int = 0x0002_0006;

/// raylib keeps its one window in globals.
static IS_OPEN: AtomicBool = AtomicBool::new(false);

/// An open window.
///
/// It owns every texture and frees them before it closes, so none can outlive it. Each `unsafe`
/// block below relies on this: while a `Window` exists the window is open, on this thread.
pub(crate) struct Window {
    graphics: Graphics,
    surface: Surface,
    is_fullscreen: bool,
    /// Pixels to a unit of the cursor's position: 2 on a Retina display, and 1 on X11 at any DPI.
    pixels_per_cursor_unit: [f64; 2],
    /// raylib keeps the pointer, and not a copy.
    title: CString,
    stays_on_its_thread: PhantomData<*const ()>,
}

impl Window {
    /// Opens a window of `size`, which is enlarged on a dense display.
    pub fn open(title: &str, size: [u32; 2]) -> Result<Self, Error> {
        if IS_OPEN.swap(true, Ordering::Acquire) {
            return Err(Error::new(ErrorKind::Usage, "a window is already open"));
        }
        let title = c_string(title);
        let [width, height] = size.map(|length| length.clamp(1, 16384) as c_int);
        let flags = ConfigFlags::FLAG_WINDOW_RESIZABLE as u32
            // Without this, a poll blocks while the window is minimised, and Ctrl-C goes unseen.
            | ConfigFlags::FLAG_WINDOW_ALWAYS_RUN as u32
            | ConfigFlags::FLAG_WINDOW_HIGHDPI as u32
            | ConfigFlags::FLAG_VSYNC_HINT as u32;
        // SAFETY: no window is open, and the title outlives this one. The safe wrapper is passed
        // over because it panics where there is no display.
        let is_ready = unsafe {
            // It logs to stdout, which is for results.
            ffi::SetTraceLogLevel(TraceLogLevel::LOG_NONE as c_int);
            ffi::SetConfigFlags(flags);
            ffi::InitWindow(width, height, title.as_ptr());
            ffi::IsWindowReady()
        };
        if !is_ready {
            IS_OPEN.store(false, Ordering::Release);
            return Err(no_window());
        }
        let mut window = Self {
            graphics: Graphics::default(),
            surface: Surface { pixels: [width, height], density: 1.0 },
            is_fullscreen: false,
            pixels_per_cursor_unit: [1.0; 2],
            title,
            stays_on_its_thread: PhantomData,
        };
        // SAFETY: the window is open.
        unsafe {
            ffi::SetExitKey(0);
            // A flipped sprite is wound the other way.
            ffi::rlDisableBackfaceCulling();
            // Windows keeps a fullscreen window above all others, so there it has to minimise
            // itself when Alt-Tab takes the focus away.
            glfwSetWindowAttrib(glfwGetCurrentContext(), GLFW_AUTO_ICONIFY, cfg!(windows).into());
        }
        window.measure();
        Ok(window)
    }

    /// Centres the window on its monitor, and shrinks it until it fits there with its title bar,
    /// clear of any task bar.
    pub fn fit_to_monitor(&mut self) {
        let [mut x, mut y, mut room_wide, mut room_tall] = [0; 4];
        let [mut left, mut top, mut right, mut bottom] = [0; 4];
        let [mut width, mut height, mut count] = [0; 3];
        // SAFETY: the window is open, and the index is checked against the list of monitors.
        unsafe {
            let (index, monitors) = (ffi::GetCurrentMonitor(), glfwGetMonitors(&mut count));
            if (0..count).contains(&index) {
                let monitor = *monitors.add(index as usize);
                glfwGetMonitorWorkarea(monitor, &mut x, &mut y, &mut room_wide, &mut room_tall);
            }
            let window = glfwGetCurrentContext();
            glfwGetWindowFrameSize(window, &mut left, &mut top, &mut right, &mut bottom);
            glfwGetWindowSize(window, &mut width, &mut height);
        }
        let across = fit_span(width, x + left..x + room_wide - right);
        let down = fit_span(height, y + top..y + room_tall - bottom);
        // A monitor that does not give its size has no room at all.
        if across.is_empty() || down.is_empty() {
            return;
        }
        let size = [across.end - across.start, down.end - down.start];
        // SAFETY: the window is open.
        unsafe {
            if size != [width, height] {
                ffi::SetWindowSize(size[0], size[1]);
            }
            ffi::SetWindowPosition(across.start, down.start);
        }
        self.measure();
    }

    pub fn set_title(&mut self, title: &str) {
        let title = c_string(title);
        if title != self.title {
            // SAFETY: the window is open, and the new title is kept for as long as raylib has it.
            unsafe { ffi::SetWindowTitle(title.as_ptr()) };
            self.title = title;
        }
    }

    /// macOS and Wayland take the icon from elsewhere, and ignore this.
    pub fn set_icon(&mut self, png: &[u8]) -> Result<(), Error> {
        let mut icon = decode_png(png).map_err(|cause| {
            Error::new(ErrorKind::Asset, format!("the window's icon is not a PNG: {cause}"))
        })?;
        let (width, height) = (icon.width as c_int, icon.height as c_int);
        let data = icon.pixels.as_mut_ptr().cast();
        // SAFETY: the window is open, and the pixels are of that size and format. They are copied.
        unsafe { ffi::SetWindowIcon(ffi::Image { data, width, height, mipmaps: 1, format: RGBA }) };
        Ok(())
    }

    pub fn set_fullscreen(&mut self, wanted: bool) {
        if std::mem::replace(&mut self.is_fullscreen, wanted) != wanted {
            // SAFETY: the window is open. This form keeps the monitor's own resolution.
            unsafe { ffi::ToggleBorderlessWindowed() };
        }
    }

    /// Whether the last poll saw the window's close button.
    pub fn wants_to_close(&self) -> bool {
        // SAFETY: this only reads a flag.
        unsafe { ffi::WindowShouldClose() }
    }

    pub fn surface(&self) -> Surface {
        self.surface
    }

    pub fn is_minimised(&self) -> bool {
        // SAFETY: this only reads a flag.
        unsafe { ffi::IsWindowMinimized() }
    }

    /// Frames a second of the monitor that the window is on.
    pub fn refresh_rate(&self) -> u32 {
        // SAFETY: the window is open.
        believable_rate(unsafe { ffi::GetMonitorRefreshRate(ffi::GetCurrentMonitor()) })
    }

    /// The pixel under a cursor position as GLFW reports it.
    pub fn cursor_to_pixel(&self, x: f64, y: f64) -> Point {
        let [wide, tall] = self.pixels_per_cursor_unit;
        Point::new((x * wide) as f32, (y * tall) as f32)
    }

    /// Shows a painter's picture, and waits for the monitor where the driver can. Gives the
    /// moment at which the work ended and that wait began.
    ///
    /// raylib's `EndDrawing` is passed over, because on F12 it overwrites a file.
    pub fn present(&mut self, painter: &Painter, has_new_atlas: bool) -> Instant {
        self.graphics.load(painter, has_new_atlas);
        self.graphics.draw(painter.batch(), self.surface.pixels);
        let submitted = Instant::now();
        // SAFETY: the window is open.
        unsafe { ffi::SwapScreenBuffer() };
        submitted
    }

    pub fn card(&self) -> Card {
        self.graphics.card()
    }

    /// Reads the devices and the window's size.
    pub fn poll(&mut self) {
        // SAFETY: the window is open.
        unsafe { ffi::PollInputEvents() };
        self.measure();
    }

    fn measure(&mut self) {
        let ([mut wide, mut tall], [mut width, mut height]) = ([0; 2], [0; 2]);
        // SAFETY: the window is open, and its context is current on this thread.
        self.surface.density = unsafe {
            glfwGetFramebufferSize(glfwGetCurrentContext(), &mut wide, &mut tall);
            glfwGetWindowSize(glfwGetCurrentContext(), &mut width, &mut height);
            ffi::GetWindowScaleDPI().x
        };
        // A minimised window has no size.
        if wide.min(tall).min(width).min(height) > 0 {
            self.surface.pixels = [wide, tall];
            self.pixels_per_cursor_unit =
                [f64::from(wide) / f64::from(width), f64::from(tall) / f64::from(height)];
        }
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        self.graphics.unload();
        // SAFETY: the window is open, and is closed once.
        unsafe { ffi::CloseWindow() };
        IS_OPEN.store(false, Ordering::Release);
    }
}

/// A monitor that does not know its rate reports 0, and on Windows 1 stands for the default.
fn believable_rate(reported: c_int) -> u32 {
    if reported >= 20 { reported as u32 } else { 60 }
}

fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}

fn no_window() -> Error {
    let uses_x11 = cfg!(all(unix, not(target_os = "macos")));
    let message = match std::env::var("DISPLAY") {
        _ if !uses_x11 => "cannot open a window: it needs a desktop with OpenGL 3.3".to_owned(),
        Ok(name) if !name.is_empty() => format!(
            "cannot open a window on display {name:?}: it does not answer, or lacks OpenGL 3.3"
        ),
        _ => "cannot open a window: there is no display (DISPLAY is not set)".to_owned(),
    };
    Error::new(ErrorKind::Io, message).with_help(
        "run this on a desktop or under xvfb-run; `render` and ratchet-replay need no display",
    )
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_monitor_that_does_not_know_its_rate_gets_sixty_frames() {
        assert_eq!([-1, 0, 1, 24, 144].map(super::believable_rate), [60, 60, 60, 24, 144]);
    }
}
