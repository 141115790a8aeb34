//! It runs in the build, so players do not get it.
