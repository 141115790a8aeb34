//! The fast loop, over the entities that have several components.

use super::sets::{is_spatial, short_name};
use super::{Queue, World};
use crate::{Id, storage::SparseSet};
use sealed::{First, Run, Term};
use std::any::{Any, TypeId};

impl World {
    /// Runs `body` for each entity that has all of these components, in the order of the first.
    /// It is the fastest loop, and fastest with the rarest component first.
    ///
    /// ```
    /// # use ratchet_sim::prelude::*;
    /// #[derive(Clone, Serialize, Deserialize)]
    /// struct Bullet { velocity: Vec2 }
    /// # let mut world = World::new();
    /// # world.register::<Bullet>("bullet");
    /// # let bullet = world.spawn((Bullet { velocity: vec2(0, -5) }, Transform::at(0, 3)));
    ///
    /// world.each::<(&Bullet, &mut Transform)>(|id, (bullet, transform), queue| {
    ///     transform.position += bullet.velocity;
    ///     if transform.position.y < 0 {
    ///         queue.destroy(id);
    ///     }
    /// });
    /// # assert!(world.is_doomed(bullet));
    /// ```
    ///
    /// # Panics
    /// If a type is not registered, or is named twice.
    #[inline]
    #[track_caller]
    pub fn each<Q: Query>(&mut self, body: impl FnMut(Id, Q::Item<'_>, &mut Queue)) {
        Q::run(self, body);
    }
}

/// What [`World::each`] loops over: `&T`, `&mut T`, or a tuple of up to eight of those.
///
/// After the first, a term may be `Option<&T>` or `Option<&mut T>`, for a component that an entity
/// need not have.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a query",
    note = "write `&T`, `&mut T` or a tuple of those, such as `(&Bullet, &mut Transform)`"
)]
pub trait Query: Run {}

mod sealed {
    use super::*;

    pub trait Run {
        type Item<'a>;
        fn run(world: &mut World, body: impl FnMut(Id, Self::Item<'_>, &mut Queue));
    }

    #[diagnostic::on_unimplemented(
        message = "`{Self}` cannot be part of a query",
        note = "write `&T`, `&mut T`, `Option<&T>` or `Option<&mut T>`"
    )]
    pub trait Term {
        type Component: Any;
        type Item<'a>;
        const WRITES: bool;
        /// `None` skips the entity.
        fn item(found: Option<&mut Self::Component>) -> Option<Self::Item<'_>>;
    }

    /// A term that every entity of the loop has, so that its set can give the order.
    #[diagnostic::on_unimplemented(
        message = "`{Self}` is not a borrowed component",
        note = "a query begins with `&T` or `&mut T`, and only later terms may be an `Option`"
    )]
    pub trait First: Term {}
}

impl<T: Any> Term for &T {
    type Component = T;
    type Item<'a> = &'a T;
    const WRITES: bool = false;

    #[inline(always)]
    fn item(found: Option<&mut T>) -> Option<&T> {
        found.map(|component| &*component)
    }
}

impl<T: Any> Term for &mut T {
    type Component = T;
    type Item<'a> = &'a mut T;
    const WRITES: bool = true;

    #[inline(always)]
    fn item(found: Option<&mut T>) -> Option<&mut T> {
        found
    }
}

impl<T: First> Term for Option<T> {
    type Component = T::Component;
    type Item<'a> = Option<T::Item<'a>>;
    const WRITES: bool = T::WRITES;

    #[inline(always)]
    fn item(found: Option<&mut T::Component>) -> Option<Self::Item<'_>> {
        Some(T::item(found))
    }
}

impl<T: Any> First for &T {}

impl<T: Any> First for &mut T {}

/// One of the sets that `Sets::lend` gave.
#[track_caller]
fn borrowed<T: Any>(lent: Option<&mut dyn Any>) -> &mut SparseSet<T> {
    match lent.and_then(|set| set.downcast_mut()) {
        Some(set) => set,
        None => panic!("a query names {} twice", short_name::<T>()),
    }
}

macro_rules! single_query {
    ($term:ty) => {
        impl<T: Any> Query for $term {}

        impl<T: Any> Run for $term {
            type Item<'a> = <Self as Term>::Item<'a>;

            #[inline]
            #[track_caller]
            fn run(
                world: &mut World,
                mut body: impl FnMut(Id, <Self as Run>::Item<'_>, &mut Queue),
            ) {
                <(Self,)>::run(world, |id, (item,), queue| body(id, item, queue));
            }
        }
    };
}

single_query!(&T);
single_query!(&mut T);

macro_rules! tuple_queries {
    ($($rest:ident)*) => {
        impl<A: First, $($rest: Term),*> Query for (A, $($rest,)*) {}

        impl<A: First, $($rest: Term),*> Run for (A, $($rest,)*) {
            type Item<'a> = (A::Item<'a>, $($rest::Item<'a>,)*);

            #[inline]
            #[track_caller]
            #[allow(non_snake_case, unused_variables)]
            fn run(world: &mut World, mut body: impl FnMut(Id, Self::Item<'_>, &mut Queue)) {
                // These panic for a type that is not registered, with the right help.
                world.sets.of::<A::Component>();
                $(world.sets.of::<$rest::Component>();)*

                let types = [TypeId::of::<A::Component>(), $(TypeId::of::<$rest::Component>()),*];
                let [first, $($rest),*] = world.sets.lend(types);
                let first = borrowed::<A::Component>(first);
                $(let mut $rest = borrowed::<$rest::Component>($rest).columns();)*
                for (place, (id, component)) in first.iter_mut().enumerate() {
                    let Some(item) = A::item(Some(component)) else { continue };
                    $(let Some($rest) = $rest::item($rest.get_near(id, place)) else { continue };)*
                    body(id, (item, $($rest,)*), &mut world.queue);
                }

                let moves = A::WRITES && is_spatial::<A::Component>()
                    $(|| $rest::WRITES && is_spatial::<$rest::Component>())*;
                if moves {
                    world.space.touched_each(world.sets.of::<A::Component>().ids(), &world.sets);
                }
            }
        }

        tuple_queries!(@shorter $($rest)*);
    };
    (@shorter) => {};
    (@shorter $dropped:ident $($rest:ident)*) => { tuple_queries!($($rest)*); };
}

tuple_queries!(B C D E F G H);
