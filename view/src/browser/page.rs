//! What `shell.js` provides.
//!
//! Bytes and text go out as a [`Span`] of this program's memory. What comes in waits in a queue
//! of the page's, until [`receive`] takes it.

use std::marker::PhantomData;

/// Borrowed bytes. The page gets a pointer to this, and copies them before it returns.
#[repr(C)]
pub(super) struct Span<'a> {
    start: *const u8,
    length: usize,
    borrowed: PhantomData<&'a [u8]>,
}

pub(super) fn span<T>(items: &[T]) -> Span<'_> {
    Span { start: items.as_ptr().cast(), length: size_of_val(items), borrowed: PhantomData }
}

pub(super) fn text(text: &str) -> Span<'_> {
    span(text.as_bytes())
}

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn next_length() -> usize;
    fn take_next(into: *mut u8);

    pub(super) safe fn now_milliseconds() -> f64;
    pub(super) safe fn warn(message: &Span);
    /// Something was refused, and what ran before goes on.
    pub(super) safe fn refuse(message: &Span);
    /// Nothing more will be drawn. An empty message means that the game asked to quit.
    pub(super) safe fn end(message: &Span);
    pub(super) safe fn show_state(game: &Span, title: &Span, status: &Span, muted: bool);
    pub(super) safe fn is_fullscreen() -> bool;
    pub(super) safe fn toggle_fullscreen();
    /// False if the page does not know it, and otherwise it is queued.
    pub(super) safe fn key_cap(code: &Span) -> bool;

    // Each of these three queues its answer, or the cause of a failure, for which it gives false.
    /// The answer is empty if nothing is stored.
    pub(super) safe fn read_stored(key: &Span) -> bool;
    pub(super) safe fn write_stored(key: &Span, bytes: &Span) -> bool;
    /// The answer is the new key.
    pub(super) safe fn set_stored_aside(key: &Span) -> bool;
    /// Takes the bytes so far of the recording of this number.
    pub(super) safe fn keep_recording(game: &Span, number: u32, bytes: &Span);

    pub(super) safe fn most_texture_pixels() -> u32;
    /// False if it fails, and then the log is queued. With a negative number it is only tried.
    pub(super) safe fn load_program(number: i32, vertex: &Span, fragment: &Span) -> bool;
    pub(super) safe fn load_texture(page: usize, width: u32, height: u32, pixels: &Span);
    pub(super) safe fn begin_picture(vertices: &Span);
    /// `clear` is 0xRRGGBB, or negative for none.
    pub(super) safe fn begin_pass(left: i32, top: i32, right: i32, bottom: i32, clear: i32);
    pub(super) safe fn use_program(number: usize, source_factor: u32, destination_factor: u32);
    /// Of the program in use.
    pub(super) safe fn set_uniform(name: &Span, numbers: &Span);
    /// A negative page is a copy of what the pass's clip shows so far.
    pub(super) safe fn draw_quads(page: i32, first: usize, count: usize);

    pub(super) safe fn load_sound(name: &Span, file: &Span, is_music: bool);
    pub(super) safe fn start_sound(name: &Span, left: f32, right: f32, pitch: f32);
    /// At a pitch of 0 it stands still.
    pub(super) safe fn keep_loop(name: &Span, left: f32, right: f32, pitch: f32);
    pub(super) safe fn stop_loop(name: &Span);
    pub(super) safe fn set_gain(gain: f32);
}

pub(super) fn receive() -> Vec<u8> {
    let mut bytes = vec![0; next_length()];
    // SAFETY: the page writes as many bytes as it has just said.
    unsafe { take_next(bytes.as_mut_ptr()) };
    bytes
}

pub(super) fn receive_text() -> String {
    String::from_utf8_lossy(&receive()).into_owned()
}
