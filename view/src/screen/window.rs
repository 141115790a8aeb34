//! The window. This is the only drawing code that calls raylib.

use super::layout::{fit_span, pixels_per_point};
use super::{Bitmap, Painter, Point, Quad};
use ratchet_sim::{Assets, Error, ErrorKind};
use raylib::ffi::{self, ConfigFlags, PixelFormat, TraceLogLevel};
use std::ffi::{CString, c_char, c_int, c_void};
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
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
    fn glfwGetProcAddress(name: *const c_char) -> Option<GetInteger>;
}

type GetInteger = unsafe extern "system" fn(name: u32, value: *mut c_int);

/// raylib keeps its one window in globals.
static IS_OPEN: AtomicBool = AtomicBool::new(false);

/// An open window, and the [`Painter`] of its next frame.
///
/// It owns every texture and frees them before it closes, so none can outlive it. Each `unsafe`
/// block below relies on this: while a `Screen` exists the window is open, on this thread.
pub(crate) struct Screen {
    painter: Painter,
    /// One for each page of the atlas.
    textures: Vec<u32>,
    framebuffer: [i32; 2],
    /// Pixels to a unit of the cursor's position: 2 on a Retina display, and 1 on X11 at any DPI.
    pixels_per_cursor_unit: [f64; 2],
    /// raylib keeps the pointer, and not a copy.
    title: CString,
    stays_on_its_thread: PhantomData<*const ()>,
}

impl Screen {
    /// Opens a window of `size`, which is enlarged on a dense display.
    pub fn open(title: &str, size: [u32; 2], assets: &Assets) -> Result<Self, Error> {
        let painter = Painter::new(assets)?;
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
        let mut screen = Self {
            painter,
            textures: Vec::new(),
            framebuffer: [width, height],
            pixels_per_cursor_unit: [1.0; 2],
            title,
            stays_on_its_thread: PhantomData,
        };
        // SAFETY: the window is open.
        unsafe {
            ffi::SetExitKey(0);
            // A flipped sprite is wound the other way.
            ffi::rlDisableBackfaceCulling();
        }
        screen.load_textures(assets)?;
        screen.begin_frame();
        Ok(screen)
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
        self.begin_frame();
    }

    pub fn set_title(&mut self, title: &str) {
        let title = c_string(title);
        if title != self.title {
            // SAFETY: the window is open, and the new title is kept for as long as raylib has it.
            unsafe { ffi::SetWindowTitle(title.as_ptr()) };
            self.title = title;
        }
    }

    pub fn is_minimised(&self) -> bool {
        // SAFETY: this only reads a flag.
        unsafe { ffi::IsWindowMinimized() }
    }

    /// Frames a second of the monitor that the window is on, or 60 if it does not say.
    pub fn refresh_rate(&self) -> u32 {
        // SAFETY: the window is open.
        let rate = unsafe { ffi::GetMonitorRefreshRate(ffi::GetCurrentMonitor()) };
        if rate > 0 { rate as u32 } else { 60 }
    }

    /// The point under a cursor position as GLFW reports it.
    pub fn cursor_to_point(&self, x: f64, y: f64) -> Point {
        let [wide, tall] = self.pixels_per_cursor_unit;
        let points = |pixels: f64| pixels as f32 / self.painter.pixels_per_point;
        Point::new(points(x * wide), points(y * tall))
    }

    /// Shows what has been painted, and waits for the monitor where the driver can. Gives the
    /// moment at which the work ended and that wait began.
    ///
    /// raylib's `EndDrawing` is passed over, because on F12 it overwrites a file.
    pub fn present(&mut self) -> Instant {
        let [width, height] = self.framebuffer;
        // SAFETY: the window is open, and `begin_frame` sized the batch's clips to fit it.
        unsafe {
            ffi::rlViewport(0, 0, width, height);
            ffi::rlMatrixMode(ffi::RL_PROJECTION as c_int);
            ffi::rlLoadIdentity();
            ffi::rlOrtho(0.0, width.into(), height.into(), 0.0, 0.0, 1.0);
            ffi::rlMatrixMode(ffi::RL_MODELVIEW as c_int);
            ffi::rlLoadIdentity();
            ffi::rlEnableScissorTest();
            for (pass, quads) in self.painter.batch().passes() {
                let clip = pass.clip;
                let (wide, tall) = (clip.right - clip.left, clip.bottom - clip.top);
                ffi::rlScissor(clip.left, height - clip.bottom, wide, tall);
                if let Some(color) = pass.clear {
                    ffi::rlClearColor(color.r, color.g, color.b, 255);
                    ffi::rlClearScreenBuffers();
                }
                quads.chunk_by(|a, b| a.page == b.page).for_each(|run| self.submit(run));
                ffi::rlDrawRenderBatchActive();
            }
            ffi::rlDisableScissorTest();
            let submitted = Instant::now();
            ffi::SwapScreenBuffer();
            submitted
        }
    }

    /// Reads the devices and the window's size, and starts the next frame.
    pub fn poll(&mut self) {
        // SAFETY: the window is open.
        unsafe { ffi::PollInputEvents() };
        self.begin_frame();
    }

    fn begin_frame(&mut self) {
        let ([mut wide, mut tall], [mut width, mut height]) = ([0; 2], [0; 2]);
        // SAFETY: the window is open, and its context is current on this thread.
        let dpi_scale = unsafe {
            glfwGetFramebufferSize(glfwGetCurrentContext(), &mut wide, &mut tall);
            glfwGetWindowSize(glfwGetCurrentContext(), &mut width, &mut height);
            ffi::GetWindowScaleDPI().x
        };
        // A minimised window has no size.
        if wide.min(tall).min(width).min(height) > 0 {
            self.framebuffer = [wide, tall];
            self.pixels_per_cursor_unit =
                [f64::from(wide) / f64::from(width), f64::from(tall) / f64::from(height)];
        }
        self.painter.begin(self.framebuffer, pixels_per_point(self.framebuffer, dpi_scale));
    }

    /// Queues quads that share a page.
    fn submit(&self, quads: &[Quad]) {
        let page = quads[0].page as usize;
        let Bitmap { width, height, .. } = self.painter.atlas().pages[page];
        let (across, down) = (1.0 / width as f32, 1.0 / height as f32);
        // SAFETY: the window is open. raylib flushes its buffer by itself when that is full.
        unsafe {
            ffi::rlSetTexture(self.textures[page]);
            ffi::rlBegin(ffi::RL_QUADS as c_int);
            for Quad { corners, texels, color, .. } in quads {
                ffi::rlColor4ub(color.r, color.g, color.b, color.a);
                for (&[x, y], &[u, v]) in corners.iter().zip(texels) {
                    ffi::rlTexCoord2f(u * across, v * down);
                    ffi::rlVertex2f(x, y);
                }
            }
            ffi::rlEnd();
        }
    }

    fn load_textures(&mut self, assets: &Assets) -> Result<(), Error> {
        const GL_MAX_TEXTURE_SIZE: u32 = 0x0d33;
        let mut most = c_int::MAX;
        // SAFETY: a context is current, and `GetInteger` is this function's signature.
        unsafe {
            if let Some(get_integer) = glfwGetProcAddress(c"glGetIntegerv".as_ptr()) {
                get_integer(GL_MAX_TEXTURE_SIZE, &mut most);
            }
        }
        for page in &self.painter.atlas().pages {
            let (width, height) = (page.width as c_int, page.height as c_int);
            if width.max(height) > most {
                // raylib would not notice, and would draw black.
                let message =
                    format!("it does not fit this graphics card's {most}×{most} textures");
                let error = Error::new(ErrorKind::Limit, message).with_help("split the image");
                let largest = assets.images().iter().max_by_key(|it| it.width().max(it.height()));
                return Err(error.in_file(largest.map_or("the atlas", |image| image.path())));
            }
            let format = PixelFormat::PIXELFORMAT_UNCOMPRESSED_R8G8B8A8 as c_int;
            // SAFETY: the page holds width × height pixels of that format. New textures are
            // sampled by nearest pixel.
            let pixels = page.pixels.as_ptr().cast();
            self.textures.push(unsafe { ffi::rlLoadTexture(pixels, width, height, format, 1) });
        }
        Ok(())
    }
}

impl Deref for Screen {
    type Target = Painter;

    fn deref(&self) -> &Painter {
        &self.painter
    }
}

impl DerefMut for Screen {
    fn deref_mut(&mut self) -> &mut Painter {
        &mut self.painter
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // SAFETY: the window is open until the last line, and these are its textures.
        unsafe {
            self.textures.iter().for_each(|&texture| ffi::rlUnloadTexture(texture));
            ffi::CloseWindow();
        }
        IS_OPEN.store(false, Ordering::Release);
    }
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
