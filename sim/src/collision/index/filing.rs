//! Sorts a batch of bodies into new grids.

use super::body::Tag;
use super::bounds::Bounds;
use super::grid::{Cells, FEW_BODIES, Grid};
use super::group::Groups;
use super::slots::Slots;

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
    /// Each body's tag, with first its class and later its cell.
    tags: Vec<(Tag, u32)>,
    classes: Vec<Class>,
}

impl Batch {
    pub(super) fn reserve(&mut self, bodies: usize) {
        self.bounds.reserve_exact(bodies);
        self.tags.reserve_exact(bodies);
        self.classes.reserve(8 * SIZE_CLASSES);
    }

    pub(super) fn len(&self) -> usize {
        self.bounds.len()
    }

    #[inline(always)]
    pub(super) fn push(&mut self, bounds: Bounds, tag: Tag) {
        let [width, height] = bounds.size();
        let number = tag.group() * SIZE_CLASSES + (width | height | 1).ilog2() as usize;
        if number >= self.classes.len() {
            self.add_classes(tag.group());
        }
        let class = &mut self.classes[number];
        class.count = class.count.wrapping_add(1);
        class.body_size = [class.body_size[0].max(width), class.body_size[1].max(height)];
        self.bounds.push(bounds);
        self.tags.push((tag, number as u32));
    }

    #[cold]
    fn add_classes(&mut self, group: usize) {
        self.classes.resize((group + 1) * SIZE_CLASSES, Class::default());
    }

    /// Empties the batch into new grids, in the slots after those in use.
    pub(super) fn file(
        &mut self,
        groups: &Groups,
        least_cell: u32,
        grids: &mut Vec<Grid>,
        slots: &mut Slots,
    ) {
        let (first, end) = (slots.used, slots.used + self.len());
        self.plan_grids(groups, least_cell, first as u32, grids);

        // A counting sort by cell.
        let starts = slots.starts.as_mut_slice();
        starts[2 * first..2 * end].fill(0);
        for (bounds, (_, place)) in self.bounds.iter().zip(&mut self.tags) {
            let cell = self.classes[*place as usize].cells.of(bounds);
            starts[cell] = starts[cell].wrapping_add(1);
            *place = cell as u32;
        }
        let mut total = first as u32;
        for start in &mut starts[2 * first..2 * end] {
            total = total.wrapping_add(*start);
            *start = total;
        }
        let (sorted_bounds, sorted_tags) = (slots.bounds.as_mut_slice(), slots.tags.as_mut_slice());
        let by_entity = slots.by_entity.as_mut_slice();
        for (&bounds, &(tag, cell)) in self.bounds.iter().zip(&self.tags) {
            let slot = starts[cell as usize].wrapping_sub(1);
            starts[cell as usize] = slot;
            sorted_bounds[slot as usize] = bounds;
            sorted_tags[slot as usize] = tag;
            by_entity[tag.entity() as usize] = slot;
        }
        slots.used = end;
        self.clear();
    }

    pub(super) fn clear(&mut self) {
        self.bounds.clear();
        self.tags.clear();
        self.classes.clear();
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
        let by_group = self.classes.chunks_mut(SIZE_CLASSES).take(groups.count());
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
