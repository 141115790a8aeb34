//! One sparse set for each component type.

use super::looks::Finish;
use super::wire::BuiltIn;
use super::{Appearance, Look, Primitive, SpriteData, Transform};
use super::{attachment::Attachment, tween::Tweens};
use crate::section::{Key, Loader, Role, Visit, show_sets};
use crate::storage::{Allocator, AnySet, NamedSets, Order, SparseSet};
use crate::{Assets, Collider, Error, ErrorKind, State, Vec2, Walker};
use std::any::{Any, TypeId, type_name};

/// Declares [`Sets`], so that the built-in components are listed once.
macro_rules! sets {
    ($($field:ident: $component:ty = $name:literal,)*) => {
        /// The built-in sets are fields, so the compiler resolves a fetch of one by its type.
        #[derive(Default)]
        pub(crate) struct Sets {
            $(pub(crate) $field: SparseSet<$component>,)*
            pub(crate) registered: NamedSets,
            /// Every set in use has room for the ids below this index.
            pub(super) slots: usize,
        }

        impl Sets {
            /// The names that stored state knows the built-in sets by, in the order of `iter_mut`.
            pub(crate) const BUILT_IN_NAMES: &[&str] = &[$($name),*];

            #[inline]
            fn find<T: Any>(&self) -> Option<&SparseSet<T>> {
                $(if is::<T, $component>() {
                    return (&self.$field as &dyn Any).downcast_ref();
                })*
                self.registered.get()
            }

            #[inline]
            fn find_mut<T: Any>(&mut self) -> Option<&mut SparseSet<T>> {
                $(if is::<T, $component>() {
                    return (&mut self.$field as &mut dyn Any).downcast_mut();
                })*
                self.registered.get_mut()
            }

            /// The type that each set holds, in the order of `iter_mut`.
            pub(crate) fn types(&self) -> impl Iterator<Item = TypeId> {
                let built_in = [$(TypeId::of::<$component>()),*];
                built_in.into_iter().chain(self.registered.types().iter().copied())
            }

            /// The built-in sets, and then the game's in the order registered.
            pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut dyn AnySet> {
                let registered = self.registered.sets_mut().iter_mut();
                [$(&mut self.$field as &mut dyn AnySet),*]
                    .into_iter()
                    .chain(registered.map(|named| &mut *named.set as &mut dyn AnySet))
            }

            /// Becomes a copy of `source`, reusing these buffers.
            pub(crate) fn copy_from(&mut self, source: &Self) {
                $(self.$field.copy_changes_from(&source.$field);)*
                self.registered.copy_from(&source.registered);
                self.slots = source.slots;
            }

            /// Shows each set that is not empty, as a section.
            pub(crate) fn show(&self, assets: &Assets, visit: &mut Visit) -> Result<(), Error> {
                $(if !self.$field.is_empty() {
                    let key = Key { role: Role::Component, name: $name };
                    <$component>::show(&self.$field, key, assets, visit)?;
                })*
                show_sets(visit, Role::Component, &self.registered, Order::Loop)
            }

            /// Fills sets that are empty.
            pub(super) fn load(
                &mut self, ids: &Allocator, assets: &Assets, loader: &mut Loader,
            ) -> Result<(), Error> {
                $(loader.built_in($name, &mut self.$field, ids, |wire| {
                    <$component>::from_wire(wire, assets)
                })?;)*
                loader.named_sets(Role::Component, &mut self.registered, ids)
            }
        }
    };
}

// In the order of a file.
sets! {
    transforms: Transform = "transform",
    appearances: Appearance = "appearance",
    sprites: SpriteData = "sprite",
    primitives: Primitive = "primitive",
    colliders: Collider = "collider",
    walkers: Walker = "walker",
    attachments: Attachment = "ratchet.attachment",
    tweens: Tweens = "ratchet.tweens",
    finishes: Finish = "ratchet.finish",
}

#[inline(always)]
pub(super) fn is<A: Any, B: Any>() -> bool {
    TypeId::of::<A>() == TypeId::of::<B>()
}

/// Whether changing a component of this type can change what collides.
#[inline(always)]
pub(super) fn is_spatial<T: Any>() -> bool {
    is::<T, Transform>() || is::<T, Collider>()
}

impl Sets {
    /// The name of each set, in the order of `iter_mut`.
    pub(super) fn names(&self) -> impl Iterator<Item = &'static str> {
        let registered = self.registered.sets().iter().map(|named| named.name);
        Self::BUILT_IN_NAMES.iter().copied().chain(registered)
    }

    pub(super) fn register<T: State>(&mut self, name: &'static str) -> Result<(), Error> {
        let refuse = |why: String| Err(Error::new(ErrorKind::Usage, why));
        if self.find::<T>().is_some() && self.registered.get::<T>().is_none() {
            return refuse(format!("{} is built in, and needs no registering", short_name::<T>()));
        }
        if Self::BUILT_IN_NAMES.contains(&name) {
            return refuse(format!("{name:?} is the name of a built-in component"));
        }
        self.registered.register::<T>(name)
    }

    #[inline]
    #[track_caller]
    pub(crate) fn of<T: Any>(&self) -> &SparseSet<T> {
        match self.find() {
            Some(set) => set,
            None => unregistered::<T>(),
        }
    }

    #[inline]
    #[track_caller]
    pub(super) fn of_mut<T: Any>(&mut self) -> &mut SparseSet<T> {
        match self.find_mut() {
            Some(set) => set,
            None => unregistered::<T>(),
        }
    }

    /// Lends the sets of these types all at once. A type that is named again gets `None`.
    pub(super) fn lend<const N: usize>(&mut self, types: [TypeId; N]) -> [Option<&mut dyn Any>; N] {
        let places = types.map(|wanted| self.types().position(|held| held == wanted));
        let mut lent = [const { None }; N];
        for (place, set) in self.iter_mut().enumerate() {
            if let Some(asker) = places.iter().position(|&wanted| wanted == Some(place)) {
                lent[asker] = Some(set as &mut dyn Any);
            }
        }
        lent
    }
}

#[cold]
#[track_caller]
pub(super) fn unregistered<T: Any>() -> ! {
    assert!(
        !is::<T, Look>(),
        "a Look is not kept as such\n  \
         help: it becomes an Appearance, and a SpriteData or a Primitive"
    );
    let name = short_name::<T>();
    // Registering one of these would hide the mistake, and leave the entity unseen or unsolid.
    let help = if is::<T, Vec2>() {
        "a position is `Transform::from(position)`".to_owned()
    } else if is::<T, Result<Collider, Error>>() {
        "take the Collider out of the Result that `Collider::polygon` gives".to_owned()
    } else if name.starts_with(type_name::<Option<()>>().trim_end_matches("()>")) {
        "`add` the component if there is one".to_owned()
    } else if name.starts_with('(') {
        "`spawn` takes one flat tuple, and `add` takes one component".to_owned()
    } else if type_name::<T>().starts_with('&') {
        "name the component's own type, with no `&`".to_owned()
    } else {
        format!("add `rules.component::<{name}>(\"name\")` to `Game::rules`")
    };
    panic!("{name} is not a registered component\n  help: {help}")
}

/// The name of a type, without its module unless it is generic.
pub(super) fn short_name<T>() -> &'static str {
    let name = type_name::<T>();
    let plain = name.rsplit("::").next().filter(|_| !name.contains(['<', '(', '[']));
    plain.unwrap_or(name)
}
