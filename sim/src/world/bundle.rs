//! Several components at once.

use super::World;
use crate::Id;
use std::any::Any;

/// A tuple of up to twelve components, which [`World::spawn`] gives to a new entity. A
/// [`Look`](crate::Look) may be among them.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a tuple of components",
    note = "one component is written `(component,)`, and none is written `()`"
)]
pub trait Bundle: sealed::AddTo {}

pub(super) mod sealed {
    pub trait AddTo {
        fn add_to(self, world: &mut crate::World, id: crate::Id);
    }
}

impl Bundle for () {}

impl sealed::AddTo for () {
    fn add_to(self, _: &mut World, _: Id) {}
}

macro_rules! bundles {
    () => {};
    ($first:ident $($rest:ident)*) => {
        bundles!(@tuple $first $($rest)*);
        bundles!($($rest)*);
    };
    (@tuple $($part:ident)+) => {
        impl<$($part: Any),+> Bundle for ($($part,)+) {}

        impl<$($part: Any),+> sealed::AddTo for ($($part,)+) {
            #[inline]
            #[track_caller]
            #[allow(non_snake_case)]
            fn add_to(self, world: &mut World, id: Id) {
                let ($($part,)+) = self;
                $(world.add_to_living(id, $part);)+
            }
        }
    };
}

bundles!(A B C D E F G H I J K L);
