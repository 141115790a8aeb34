//! Geometry that knows no World.
