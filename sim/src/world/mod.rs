//! The World and its built-in components.
