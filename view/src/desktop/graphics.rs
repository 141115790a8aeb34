//! A batch on the graphics card. raylib gathers the vertices, and the programs are our own.
//!
//! Every `unsafe` block here needs the window's context to be current on this thread. It is for as
//! long as the [`Window`](super::window::Window) that owns the [`Graphics`] is open.

use crate::screen::{Batch, Bitmap, Card, Painter, Pass, Program, Quad, blend_factors};
use raylib_sys::{self as ffi, PixelFormat};
use std::ffi::{CString, c_char, c_int, c_void};

unsafe extern "C" {
    fn glfwGetProcAddress(name: *const c_char) -> *const c_void;
}

/// Calls a function of OpenGL 3.3 that raylib does not offer. The types must be its own.
macro_rules! gl {
    ($name:ident($($value:expr => $kind:ty),*) $(-> $result:ty)?) => {{
        let address = glfwGetProcAddress(concat!(stringify!($name), "\0").as_ptr().cast());
        assert!(!address.is_null(), concat!("OpenGL lacks ", stringify!($name)));
        std::mem::transmute::<*const c_void, unsafe extern "system" fn($($kind),*) $(-> $result)?>(
            address,
        )($($value),*)
    }};
}

pub(super) const RGBA: c_int = PixelFormat::PIXELFORMAT_UNCOMPRESSED_R8G8B8A8 as c_int;
const GL_MAX_TEXTURE_SIZE: u32 = 0x0d33;
const GL_TEXTURE_2D: u32 = 0x0de1;
const GL_RGB8: u32 = 0x8051;
const GL_LINK_STATUS: u32 = 0x8b82;
/// raylib sets its own uniforms at these places, and OpenGL passes over -1.
static NO_PLACES: [c_int; 32] = [-1; 32];

#[derive(Default)]
pub(super) struct Graphics {
    /// One for each page of the atlas.
    textures: Vec<Texture>,
    /// As [`Program::all`] gives them.
    programs: Vec<u32>,
    /// What a game's shader reads.
    copy_of_picture: Option<Texture>,
}

struct Texture {
    id: u32,
    size: [u32; 2],
}

impl Graphics {
    pub fn card(&self) -> Card {
        let mut most = c_int::MAX;
        // SAFETY: it writes one number.
        unsafe { gl!(glGetIntegerv(GL_MAX_TEXTURE_SIZE => u32, &mut most => *mut c_int)) };
        Card {
            most_texture_pixels: most as u32,
            try_program: |program| link(program).map(delete_program),
        }
    }

    /// Takes what is new in the painter's atlas, or all of it and its programs.
    pub fn load(&mut self, painter: &Painter, is_new: bool) {
        if is_new {
            self.unload();
            // The painter has tried each of the game's.
            let programs = Program::all(painter.assets()).map(|it| link(&it).unwrap_or(0));
            self.programs = programs.collect();
        }
        for (index, page) in painter.atlas().pages_to_load(is_new) {
            match self.textures.get_mut(index) {
                Some(texture) => texture.replace(page),
                None => self.textures.push(Texture::new(page)),
            }
        }
    }

    pub fn unload(&mut self) {
        // SAFETY: raylib must not be left with a program that is gone.
        unsafe { ffi::rlSetShader(ffi::rlGetShaderIdDefault(), ffi::rlGetShaderLocsDefault()) };
        self.programs.drain(..).for_each(delete_program);
        (self.textures, self.copy_of_picture) = Default::default();
    }

    pub fn draw(&mut self, batch: &Batch, [width, height]: [i32; 2]) {
        for &program in &self.programs {
            set_uniform(program, "ratchet_size", &[width as f32, height as f32]);
        }
        // SAFETY: these only set the state of the context.
        unsafe {
            ffi::rlViewport(0, 0, width, height);
            ffi::rlEnableScissorTest();
        }
        for (pass, quads) in batch.passes() {
            self.draw_pass(batch, pass, quads, height);
        }
        // SAFETY: as above.
        unsafe { ffi::rlDisableScissorTest() };
    }

    fn draw_pass(&mut self, batch: &Batch, pass: Pass, quads: &[Quad], height: i32) {
        let (clip, shading) = (pass.clip, batch.shading(pass));
        let (x, y) = (clip.left, height - clip.bottom);
        let (wide, tall) = (clip.right - clip.left, clip.bottom - clip.top);
        let program = self.programs[shading.map_or(0, |shading| shading.shader + 1)];
        let [source, destination] = blend_factors(pass.blend);
        // SAFETY: the program and the texture are ours, and raylib only reads the places.
        unsafe {
            ffi::rlScissor(x, y, wide, tall);
            if let Some(color) = pass.clear {
                ffi::rlClearColor(color.r, color.g, color.b, 255);
                ffi::rlClearScreenBuffers();
            }
            ffi::rlSetShader(program, NO_PLACES.as_ptr().cast_mut());
            gl!(glBlendFunc(source => u32, destination => u32));
            if let Some(shading) = shading {
                shading.values.iter().for_each(|(name, value)| set_uniform(program, name, value));
                let copy =
                    self.copy_of_picture.get_or_insert_with(|| Texture::new(&Bitmap::new(1, 1)));
                ffi::rlEnableTexture(copy.id);
                gl!(glCopyTexImage2D(
                    GL_TEXTURE_2D => u32, 0 => c_int, GL_RGB8 => u32,
                    x => c_int, y => c_int, wide => c_int, tall => c_int, 0 => c_int
                ));
                copy.submit(quads);
            } else {
                for run in quads.chunk_by(|a, b| a.page == b.page) {
                    self.textures[run[0].page as usize].submit(run);
                }
            }
            ffi::rlDrawRenderBatchActive();
        }
    }
}

impl Texture {
    fn new(page: &Bitmap) -> Self {
        let (width, height) = (page.width as c_int, page.height as c_int);
        // SAFETY: the page holds width × height pixels of that format.
        let id = unsafe { ffi::rlLoadTexture(page.pixels.as_ptr().cast(), width, height, RGBA, 1) };
        Self { id, size: [page.width, page.height] }
    }

    fn replace(&mut self, page: &Bitmap) {
        if self.size != [page.width, page.height] {
            return *self = Self::new(page);
        }
        let ([width, height], pixels) = (self.size.map(|side| side as c_int), page.pixels.as_ptr());
        // SAFETY: the page is of the texture's size and format.
        unsafe { ffi::rlUpdateTexture(self.id, 0, 0, width, height, RGBA, pixels.cast()) };
    }

    fn submit(&self, quads: &[Quad]) {
        // SAFETY: raylib flushes its buffer by itself when that is full.
        unsafe {
            ffi::rlSetTexture(self.id);
            ffi::rlBegin(ffi::RL_QUADS as c_int);
            for quad @ Quad { corners, texels, color, .. } in quads {
                ffi::rlColor4ub(color.r, color.g, color.b, color.a);
                for (&[x, y], &[u, v]) in corners.iter().zip(texels) {
                    ffi::rlTexCoord2f(u, v);
                    ffi::rlVertex3f(x, y, quad.glow_as_number());
                }
            }
            ffi::rlEnd();
        }
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        // SAFETY: it is freed once, and before the window closes.
        unsafe { ffi::rlUnloadTexture(self.id) };
    }
}

/// Compiles a program, or gives the log. raylib would only print that.
fn link(Program(sources): &Program) -> Result<u32, String> {
    let (mut log, mut is_linked) = (vec![0_u8; 4096], 0);
    let (room, text) = (log.len() as c_int, log.as_mut_ptr());
    let mut complaints = String::new();
    // SAFETY: each source is given with its length, and each log with its room.
    unsafe {
        let program = gl!(glCreateProgram() -> u32);
        let mut keep = |length: c_int| {
            let bytes = std::slice::from_raw_parts(text, length.clamp(0, room) as usize);
            complaints += &(String::from_utf8_lossy(bytes) + "\n");
        };
        let mut length = 0;
        for (kind, source) in
            [ffi::RL_VERTEX_SHADER, ffi::RL_FRAGMENT_SHADER].into_iter().zip(sources)
        {
            let (shader, size) = (gl!(glCreateShader(kind => u32) -> u32), source.len() as c_int);
            gl!(glShaderSource(
                shader => u32, 1 => c_int, &source.as_ptr() => *const *const u8, &size => *const c_int
            ));
            gl!(glCompileShader(shader => u32));
            gl!(glGetShaderInfoLog(
                shader => u32, room => c_int, &mut length => *mut c_int, text => *mut u8
            ));
            keep(length);
            gl!(glAttachShader(program => u32, shader => u32));
            // It lasts for as long as the program does.
            gl!(glDeleteShader(shader => u32));
        }
        gl!(glLinkProgram(program => u32));
        gl!(glGetProgramiv(program => u32, GL_LINK_STATUS => u32, &mut is_linked => *mut c_int));
        if is_linked != 0 {
            return Ok(program);
        }
        gl!(glGetProgramInfoLog(
            program => u32, room => c_int, &mut length => *mut c_int, text => *mut u8
        ));
        keep(length);
        delete_program(program);
    }
    Err(complaints)
}

fn delete_program(program: u32) {
    // SAFETY: it is ours, and is not used again.
    unsafe { ffi::rlUnloadShaderProgram(program) };
}

fn set_uniform(program: u32, name: &str, numbers: &[f32]) {
    let Ok(name) = CString::new(name) else { return };
    // SAFETY: raylib numbers the types float, vec2, vec3 and vec4 from 0, so it reads just these.
    unsafe {
        ffi::rlEnableShader(program);
        let place = ffi::rlGetLocationUniform(program, name.as_ptr());
        ffi::rlSetUniform(place, numbers.as_ptr().cast(), numbers.len() as c_int - 1, 1);
    }
}
