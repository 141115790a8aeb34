//! Sorts a batch of bodies into new grids.

use super::body::{Body, Tag};
use super::bounds::Bounds;
use super::grid::{Cells, FEW_BODIES, Grid};
use super::group::{Group, Groups};
use super::profile::Profile;
use super::slots::{Slots, grow};

/// Bodies are classed by the power of two of their longer side.
const SIZE_CLASSES: usize = 32;

/// The bodies of one group and size class.
#[derive(Clone, Copy, Default)]
struct Class {
    count: u32,
    body_size: [u32; 2],
    /// The cells of the grid that the class is given to.
    cells: Cells,
}

/// Bodies that wait to be filed.
#[derive(Default)]
pub(super) struct Batch {
    bounds: Vec<Bounds>,
    tags: Vec<Tag>,
    len: usize,
    classes: Vec<Class>,
}

/// Adds bodies to a batch.
pub(crate) struct Filer<'a> {
    bounds: &'a mut [Bounds],
    tags: &'a mut [Tag],
    len: usize,
    profiles: &'a mut [Profile],
    groups: &'a mut Groups,
    /// Most bodies are in the same group as the one before.
    last_group: (Group, usize),
}

impl Filer<'_> {
    #[inline(always)]
    pub(crate) fn add(&mut self, entity: u32, body: Body) {
        if body.group != self.last_group.0 {
            self.last_group = (body.group, self.groups.number(body.group));
        }
        if let Some(profile) = body.profile {
            self.profiles[entity as usize] = profile;
        }
        self.add_tagged(body.bounds, Tag::new(entity, self.last_group.1, body.profile.is_none()));
    }

    #[inline(always)]
    pub(super) fn add_tagged(&mut self, bounds: Bounds, tag: Tag) {
        (self.bounds[self.len], self.tags[self.len]) = (bounds, tag);
        self.len += 1;
    }
}

/// A logarithm, from a table for the usual sizes: the instruction is slow on many processors.
#[inline(always)]
fn size_class(size: u32) -> usize {
    static CLASSES: [u8; 256] = {
        let (mut classes, mut index) = ([3; 256], 1_usize);
        while index < 256 {
            classes[index] = (index << 4).ilog2() as u8;
            index += 1;
        }
        classes
    };
    CLASSES.get(size as usize >> 4).map_or_else(|| size.ilog2() as usize, |&class| class.into())
}

impl Batch {
    pub(super) fn make_room(&mut self, bodies: usize) {
        grow(&mut self.bounds, bodies, Bounds::EMPTY);
        grow(&mut self.tags, bodies, Tag::default());
        self.classes.reserve(8 * SIZE_CLASSES);
    }

    pub(super) fn room(&self) -> usize {
        self.tags.len()
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(super) fn fill(
        &mut self,
        groups: &mut Groups,
        profiles: &mut [Profile],
        fill: impl FnOnce(&mut Filer),
    ) {
        let Self { bounds, tags, len, .. } = self;
        let (tags, last_group) = (&mut tags[..bounds.len()], (Group::MIXED, 0));
        let mut filer = Filer { bounds, tags, len: *len, profiles, groups, last_group };
        fill(&mut filer);
        *len = filer.len;
    }

    pub(super) fn clear(&mut self) {
        self.len = 0;
    }

    /// Empties the batch into new grids, in the slots after those in use.
    pub(super) fn file(
        &mut self,
        groups: &Groups,
        least_cell: u32,
        grids: &mut Vec<Grid>,
        slots: &mut Slots,
    ) {
        let (first, end) = (slots.used, slots.used + self.len);
        slots.starts[2 * first..2 * end].fill(0);

        // A counting sort by cell. Until it has its slot, an entity's place in `by_entity` notes its
        // class and then its cell.
        if let Some((number, body_size)) = self.as_one_class() {
            let group = (groups.get(number), number);
            let grid = Grid::new(group, first as u32..end as u32, body_size, least_cell);
            let cells = grid.cells;
            self.count_cells(slots, |_| cells);
            grids.push(grid);
        } else {
            self.classify(groups, &mut slots.by_entity);
            self.plan_grids(groups, least_cell, first as u32, grids);
            let classes = self.classes.as_slice();
            self.count_cells(slots, |class| classes[class as usize].cells);
        }
        self.sort_into(slots);
        self.clear();
    }

    #[inline(always)]
    fn bodies(&self) -> impl Iterator<Item = (&Bounds, &Tag)> {
        self.bounds[..self.len].iter().zip(&self.tags[..self.len])
    }

    /// Its group and greatest size, if all its bodies can share one grid. They often can, and this
    /// is much quicker to find out than their classes are.
    fn as_one_class(&self) -> Option<(usize, [u32; 2])> {
        let group = self.tags[..self.len].first()?.group();
        if !Tag::are_of_one_group(&self.tags[..self.len]) {
            return None;
        }
        Some((group, Bounds::common_size(&self.bounds[..self.len])?))
    }

    fn classify(&mut self, groups: &Groups, by_entity: &mut [u32]) {
        self.classes.clear();
        self.classes.resize(groups.count() * SIZE_CLASSES, Class::default());
        let classes = self.classes.as_mut_slice();
        for (bounds, tag) in self.bounds[..self.len].iter().zip(&self.tags) {
            let [width, height] = bounds.size();
            let number = tag.group() * SIZE_CLASSES + size_class(width | height);
            let Class { count, body_size, .. } = &mut classes[number];
            *count = count.wrapping_add(1);
            if width > body_size[0] || height > body_size[1] {
                *body_size = [body_size[0].max(width), body_size[1].max(height)];
            }
            by_entity[tag.entity() as usize] = number as u32;
        }
    }

    #[inline(always)]
    fn count_cells(&self, slots: &mut Slots, cells_of_class: impl Fn(u32) -> Cells) {
        let (starts, by_entity) = (slots.starts.as_mut_slice(), slots.by_entity.as_mut_slice());
        for (bounds, tag) in self.bodies() {
            let note = &mut by_entity[tag.entity() as usize];
            let cell = cells_of_class(*note).of(bounds);
            starts[cell] = starts[cell].wrapping_add(1);
            *note = cell as u32;
        }
    }

    #[inline(never)]
    fn sort_into(&self, slots: &mut Slots) {
        let (first, end) = (slots.used, slots.used + self.len);
        let (starts, by_entity) = (slots.starts.as_mut_slice(), slots.by_entity.as_mut_slice());
        let mut total = first as u32;
        for start in &mut starts[2 * first..2 * end] {
            total = total.wrapping_add(*start);
            *start = total;
        }
        let (sorted_bounds, sorted_tags) = (&mut slots.bounds[..end], &mut slots.tags[..end]);
        for (bounds, &tag) in self.bodies() {
            let note = &mut by_entity[tag.entity() as usize];
            let start = &mut starts[*note as usize];
            let slot = start.wrapping_sub(1);
            (*start, *note) = (slot, slot);
            sorted_tags[slot as usize] = tag;
            sorted_bounds[slot as usize] = *bounds;
        }
        slots.used = end;
    }

    /// Gives each class a grid. Smaller bodies share the grid of larger ones unless they are so
    /// many, or so much smaller, that they would crowd its cells.
    fn plan_grids(
        &mut self,
        groups: &Groups,
        least_cell: u32,
        mut first_slot: u32,
        grids: &mut Vec<Grid>,
    ) {
        let by_group = self.classes.chunks_mut(SIZE_CLASSES);
        for (number, mut classes) in by_group.enumerate() {
            while let Some(largest) = classes.iter().rposition(|class| class.count > 0) {
                let Class { mut count, mut body_size, .. } = classes[largest];
                let mut smallest = largest;
                for (next, class) in classes[..largest].iter().enumerate().rev() {
                    let crowding = u64::from(class.count) << (2 * (largest - next)).min(32);
                    if count + class.count > FEW_BODIES && crowding > 24 * u64::from(count) + 256 {
                        break;
                    }
                    count += class.count;
                    body_size = [0, 1].map(|axis| body_size[axis].max(class.body_size[axis]));
                    smallest = next;
                }
                let group = (groups.get(number), number);
                let grid = Grid::new(group, first_slot..first_slot + count, body_size, least_cell);
                let (smaller, planned) = classes.split_at_mut(smallest);
                planned.iter_mut().for_each(|class| class.cells = grid.cells);
                classes = smaller;
                first_slot += count;
                grids.push(grid);
            }
        }
    }
}
