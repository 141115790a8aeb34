//! Sprites, maps, sounds and tuning data, as the step needs them.
