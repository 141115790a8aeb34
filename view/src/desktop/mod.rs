//! The desktop's shell: a raylib window, files, threads and a command line.

mod audio;
mod cli;
mod devices;
mod edits;
mod graphics;
mod interrupt;
mod last_words;
mod render;
mod shell;
mod user_files;
mod window;

pub(crate) use cli::main;
#[cfg(test)]
pub(crate) use user_files::UserFiles;
