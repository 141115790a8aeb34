//! The World's own state as it is stored. The public types can grow while these stay as they are.

use super::looks::Finish;
use super::{Align, Appearance, Primitive, PrimitiveShape, SpriteData, Transform};
use super::{attachment::Attachment, tween::Tweens};
use crate::codec::Fault;
use crate::section::{Key, Visit, show};
use crate::storage::{ById, Contents, SparseSet, WithDigest};
use crate::{Angle, Assets, Collider, Color, Error, Fx, Id, Sprite, Vec2, Walker};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// How one of the engine's own components is hashed, saved and loaded.
pub(super) trait BuiltIn: Sized {
    type Wire: DeserializeOwned;

    fn show(
        set: &SparseSet<Self>,
        key: Key<'static>,
        assets: &Assets,
        visit: &mut Visit,
    ) -> Result<(), Error>;

    fn from_wire(wire: Self::Wire, assets: &Assets) -> Result<Self, Fault>;
}

fn wired<'a, T, Wire>(
    set: &'a SparseSet<T>,
    to_wire: impl Fn(&'a T) -> Wire + Clone,
) -> ById<impl Iterator<Item = (Id, Wire)> + Clone> {
    ById(set.ids().iter().zip(set.values()).map(move |(&id, value)| (id, to_wire(value))))
}

/// For components whose own serde form is already their wire form. Each comes with the check
/// that a loaded one must pass.
macro_rules! as_they_are {
    ($($component:ty: $check:expr),*) => {$(
        impl BuiltIn for $component {
            type Wire = Self;

            fn show(
                set: &SparseSet<Self>, key: Key<'static>, _: &Assets, visit: &mut Visit,
            ) -> Result<(), Error> {
                show(visit, key, &wired(set, |component| component))
            }

            fn from_wire(wire: Self, _: &Assets) -> Result<Self, Fault> {
                $check(wire)
            }
        }
    )*};
}

as_they_are!(Collider: Ok, Walker: Ok, Attachment: Ok, Finish: Ok, Tweens: Tweens::checked);

/// Declares a wire struct that has the same fields as a public type has today.
macro_rules! mirror {
    ($wire:ident of $public:ident { $($field:ident: $kind:ty,)* }) => {
        #[derive(Serialize, Deserialize)]
        pub(super) struct $wire {
            $($field: $kind,)*
        }

        impl BuiltIn for $public {
            type Wire = $wire;

            fn show(
                set: &SparseSet<Self>, key: Key<'static>, _: &Assets, visit: &mut Visit,
            ) -> Result<(), Error> {
                show(visit, key, &wired(set, |&Self { $($field),* }| $wire { $($field),* }))
            }

            fn from_wire($wire { $($field),* }: $wire, _: &Assets) -> Result<Self, Fault> {
                Ok(Self { $($field),* })
            }
        }
    };
}

mirror!(TransformWire of Transform { position: Vec2, rotation: Angle, scale: Vec2, });
mirror!(PrimitiveWire of Primitive { shape: PrimitiveShape, outline: bool, });
mirror!(AppearanceWire of Appearance {
    color: Color, align: Align, flip_x: bool, flip_y: bool, depth: i16, visible: bool,
});

/// `Name` is text in a file, and the text's digest in the hash.
#[derive(Serialize, Deserialize)]
pub(super) struct SpriteWire<Name> {
    name: Name,
    image: u32,
    speed: Fx,
    phase: Fx,
    clip: Option<ClipWire<Name>>,
}

#[derive(Serialize, Deserialize)]
struct ClipWire<Name> {
    name: Name,
    step: u32,
    rounds: u32,
    finished: bool,
}

impl<Name> SpriteWire<Name> {
    /// `pick` is given each name and its digest.
    #[inline]
    fn new<'a>(data: &SpriteData, assets: &'a Assets, pick: impl Fn(&'a str, u64) -> Name) -> Self {
        let sprite = assets.sprite(data.sprite);
        let clip = sprite.clips.get(usize::from(data.clip)).map(|clip| ClipWire {
            name: pick(&clip.name, clip.name_hash),
            step: data.step.into(),
            rounds: if data.finished() { 0 } else { data.rounds },
            finished: data.finished(),
        });
        let name = pick(&sprite.name, sprite.name_hash);
        Self { name, image: data.image.into(), speed: data.speed, phase: data.phase, clip }
    }
}

impl BuiltIn for SpriteData {
    type Wire = SpriteWire<String>;

    fn show(
        set: &SparseSet<Self>,
        key: Key<'static>,
        assets: &Assets,
        visit: &mut Visit,
    ) -> Result<(), Error> {
        let by_name = wired(set, |data| SpriteWire::new(data, assets, |name, _| name));
        let by_hash = wired(set, |data| SpriteWire::new(data, assets, |_, hash| hash));
        show(visit, key, &WithDigest(by_name, || by_hash.digest()))
    }

    fn from_wire(wire: Self::Wire, assets: &Assets) -> Result<Self, Fault> {
        let id = assets.sprite_id(&wire.name);
        let id = id.map_err(|error| Fault::new(error.message()).in_field("name"))?;
        let mut data = SpriteData::still(id, assets);
        data.image = below(wire.image, data.image_count.into(), "image")?;
        if wire.phase < 0 {
            return Err(Fault::new("it is negative").in_field("phase"));
        }
        (data.speed, data.phase) = (wire.speed, wire.phase);
        if let Some(clip) = wire.clip {
            clip.load(assets.sprite(id), &mut data).map_err(|fault| fault.in_field("clip"))?;
        }
        Ok(data)
    }
}

impl ClipWire<String> {
    fn load(self, sprite: &Sprite, data: &mut SpriteData) -> Result<(), Fault> {
        let Some(place) = sprite.clips.iter().position(|clip| clip.name == self.name) else {
            let message = format!("the sprite {:?} has no clip {:?}", sprite.name, self.name);
            return Err(Fault::new(message).in_field("name"));
        };
        data.clip = place as u16;
        data.step = below(self.step, sprite.clips[place].steps.len(), "step")?;
        data.rounds = if self.finished { SpriteData::FINISHED } else { self.rounds };
        Ok(())
    }
}

fn below(index: u32, count: usize, field: &str) -> Result<u16, Fault> {
    let narrow = u16::try_from(index).ok().filter(|&index| usize::from(index) < count);
    narrow
        .ok_or_else(|| Fault::new(format!("it is {index}, and there are {count}")).in_field(field))
}

#[derive(Serialize, Deserialize)]
pub(super) struct ClockWire {
    pub(super) frame: u32,
    pub(super) paused: bool,
}
