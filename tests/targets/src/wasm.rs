//! What `run-job.mjs` calls. Bytes pass one at a time, so that no pointer has to.

use std::cell::RefCell;

thread_local! {
    /// First the job, and then the transcript or the error.
    static BYTES: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

#[unsafe(no_mangle)]
extern "C" fn push_byte(byte: u8) {
    BYTES.with_borrow_mut(|bytes| bytes.push(byte));
}

/// True if the job ran to its end.
#[unsafe(no_mangle)]
extern "C" fn run() -> bool {
    let result = crate::run_json(&BYTES.take());
    let succeeded = result.is_ok();
    BYTES.set(result.unwrap_or_else(|error| format!("error: {error}\n")).into_bytes());
    succeeded
}

#[unsafe(no_mangle)]
extern "C" fn byte_count() -> usize {
    BYTES.with_borrow(Vec::len)
}

#[unsafe(no_mangle)]
extern "C" fn byte_at(index: usize) -> u8 {
    BYTES.with_borrow(|bytes| bytes[index])
}
