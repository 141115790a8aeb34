//! The last input as it is stored: only what is not zero, so a later channel changes no hash.

use super::channel::UNIT;
use super::{Channel, InputFrame, Player, PlayerInput};
use crate::Fx;
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::{collections::BTreeMap, fmt};

/// By channel tag.
const NAMES: [&str; Channel::KNOWN.len()] = [
    "buttons",
    "stick_x",
    "stick_y",
    "right_stick_x",
    "right_stick_y",
    "left_trigger",
    "right_trigger",
    "wheel",
    "pointer_x",
    "pointer_y",
    "screen_x",
    "screen_y",
    "text_0",
    "text_1",
    "text_2",
    "text_3",
    "text_4",
    "text_5",
    "text_6",
    "text_7",
    "any_button",
    "absent",
];
const BITS_PER_STEP: i64 = Fx::ONE.to_bits() / UNIT as i64;

/// A map from player to a map from channel name to value.
#[derive(Clone, Default)]
pub(crate) struct InputWire(pub(crate) InputFrame);

struct PlayerWire(PlayerInput);

impl Serialize for InputWire {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let active = Player::all().filter(|&player| self.0[player] != PlayerInput::default());
        serializer.collect_map(active.map(|player| (player, PlayerWire(self.0[player]))))
    }
}

impl<'de> Deserialize<'de> for InputWire {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut frame = InputFrame::default();
        for (player, PlayerWire(input)) in BTreeMap::<Player, _>::deserialize(deserializer)? {
            frame[player] = input;
        }
        Ok(Self(frame))
    }
}

impl Serialize for PlayerWire {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        for (&channel, name) in Channel::KNOWN.iter().zip(NAMES) {
            match (channel, self.0.channel(channel)) {
                (_, 0) => {}
                (Channel::Buttons | Channel::AnyButton, bits) => {
                    map.serialize_entry(name, &bits.cast_unsigned())?
                }
                (Channel::Absent, _) => map.serialize_entry(name, &true)?,
                (_, number) if channel.is_text() => {
                    map.serialize_entry(name, &char::from_u32(number as u32).unwrap_or_default())?;
                }
                (_, steps) => {
                    map.serialize_entry(name, &Fx::from_bits(i64::from(steps) * BITS_PER_STEP))?;
                }
            }
        }
        map.end()
    }
}

impl<'de> Deserialize<'de> for PlayerWire {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(PlayerInput::default()))
    }
}

impl<'de> de::Visitor<'de> for PlayerWire {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a player's input")
    }

    fn visit_map<A: de::MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(name) = map.next_key::<&str>()? {
            let refuse = |why| de::Error::custom(format!("the channel {name:?} {why}"));
            let place = NAMES.iter().position(|&known| known == name);
            let channel = Channel::KNOWN[place.ok_or_else(|| refuse("is unknown"))?];
            let value = match channel {
                Channel::Buttons | Channel::AnyButton => {
                    Some(map.next_value::<u32>()?.cast_signed())
                }
                Channel::Absent => Some(map.next_value::<bool>()?.into()),
                _ if channel.is_text() => Some(map.next_value::<char>()? as i32),
                _ => Some(map.next_value::<Fx>()?.to_bits())
                    .filter(|bits| bits % BITS_PER_STEP == 0)
                    .and_then(|bits| i32::try_from(bits / BITS_PER_STEP).ok()),
            };
            let value = value.filter(|&value| channel.clamp_value(value) == value);
            self.0.set_channel(
                channel,
                value.ok_or_else(|| refuse("has a value that no device gives"))?,
            );
        }
        Ok(self)
    }
}
