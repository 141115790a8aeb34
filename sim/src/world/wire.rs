//! The World's own state as it is stored. The public types can grow while these stay as they are.

use super::{Align, Appearance, Primitive, PrimitiveShape, Sets, SpriteData, Transform, World};
use crate::codec::Fault;
use crate::{Angle, Assets, Color, Fx, Id, Sprite, Vec2};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// Declares a wire struct that has the same fields as a public type has today.
macro_rules! mirror {
    ($wire:ident of $public:ident { $($field:ident: $kind:ty,)* }) => {
        #[derive(Serialize, Deserialize)]
        pub(crate) struct $wire {
            $($field: $kind,)*
        }

        impl $wire {
            #[inline]
            pub(crate) fn new(&$public { $($field),* }: &$public) -> Self {
                Self { $($field),* }
            }

            pub(crate) fn load(self) -> Result<$public, Fault> {
                Ok($public { $($field: self.$field),* })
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
pub(crate) struct SpriteWire<Name> {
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
    pub(crate) fn new<'a>(
        data: &SpriteData,
        assets: &'a Assets,
        pick: impl Fn(&'a str, u64) -> Name,
    ) -> Self {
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

impl SpriteWire<String> {
    pub(crate) fn load(self, assets: &Assets) -> Result<SpriteData, Fault> {
        let id = assets.sprite_id(&self.name);
        let id = id.map_err(|error| Fault::new(error.message()).in_field("name"))?;
        let mut data = SpriteData::still(id, assets);
        data.image = below(self.image, data.image_count.into(), "image")?;
        if self.phase < 0 {
            return Err(Fault::new("it is negative").in_field("phase"));
        }
        (data.speed, data.phase) = (self.speed, self.phase);
        if let Some(clip) = self.clip {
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
pub(crate) struct ClockWire {
    pub(crate) frame: u32,
    pub(crate) paused: bool,
}

/// What waits for the next flush.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct QueuesWire<'a> {
    destroys: Cow<'a, [Id]>,
    removes: Vec<RemoveWire>,
}

#[derive(Serialize, Deserialize)]
struct RemoveWire {
    entity: Id,
    component: Cow<'static, str>,
}

impl Sets {
    /// In the order of [`Self::iter`].
    fn names(&self) -> impl Iterator<Item = &'static str> {
        let registered = self.registered.sets().iter().map(|named| named.name);
        Self::BUILT_IN_NAMES.iter().copied().chain(registered)
    }
}

impl World {
    /// Nothing, if nothing waits.
    pub(crate) fn queues_to_wire(&self) -> Option<QueuesWire<'_>> {
        let by_name = |&(place, entity): &(usize, Id)| {
            Some(RemoveWire { entity, component: self.sets.names().nth(place)?.into() })
        };
        let removes: Vec<_> = self.queue.removes.iter().filter_map(by_name).collect();
        let destroys = Cow::from(&self.queue.destroys);
        (destroys.len() + removes.len() > 0).then_some(QueuesWire { destroys, removes })
    }

    /// The ids must be loaded already.
    pub(crate) fn load_queues(&mut self, wire: QueuesWire) -> Result<(), Fault> {
        if let Some(id) = wire.destroys.iter().find(|&&id| !self.queue.destroy(id)) {
            let message = format!("entity {id} is not alive, or is listed twice");
            return Err(Fault::new(message).in_field("destroys"));
        }
        for (index, RemoveWire { entity, component }) in wire.removes.into_iter().enumerate() {
            let refuse = |why| Err(Fault::new(why).at_index(index).in_field("removes"));
            let Some(place) = self.sets.names().position(|name| name == component) else {
                return refuse(format!("the game has no component {component:?}"));
            };
            if !self.is_alive(entity) {
                return refuse(format!("entity {entity} is not alive"));
            }
            self.queue.removes.push((place, entity));
        }
        Ok(())
    }
}
