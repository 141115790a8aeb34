//! The world as things to draw.
