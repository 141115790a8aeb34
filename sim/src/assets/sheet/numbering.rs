//! Which frame of the `.aseprite` file each frame of its sheet is.
//!
//! Tags and slices count the frames of that file, whichever of them were exported. Only the
//! frames' names tell which those were.
//!
//! ```text
//! the file        0  1  2  3  4  5      tags: idle 0-1, run 2-5
//! Ignore Empty    0  .  2  3  4  5      by frame
//! one tag         .  .  0  1  2  3      by tag: `hero #run 0`
//! Split Tags      0  1  0  1  2  3      by tag
//! ```

use super::{labels::Label, strips::Export};
use crate::order;
use crate::{
    Error,
    assets::{asset_error, tags::Tag},
};
use std::collections::{BTreeMap, VecDeque};

pub struct Numbering {
    /// One for each label.
    pub numbers: Vec<u32>,
    /// The names count from the start of each tag, so whole tags may be absent.
    pub is_by_tag: bool,
    /// Why another reading is possible.
    pub doubt: Option<Error>,
}

impl Export<'_> {
    /// `None` if the labels are not those of one file's frames, each layer's once.
    pub fn numbering(&self, labels: &[Label<'_>]) -> Option<Numbering> {
        let mut titles = BTreeMap::new();
        if labels.iter().any(|it| *titles.entry(it.layer).or_insert(&it.title) != &it.title) {
            return None;
        }
        let sure = |numbers, is_by_tag| Some(Numbering { numbers, is_by_tag, doubt: None });
        let written: Option<Vec<u32>> = labels.iter().map(|label| label.number).collect();
        let places = order::distinct(labels.iter().map(|label| (label.layer, label.number)));
        let written = written.filter(|_| places.len() == labels.len());
        if labels.iter().any(|label| label.tag.is_some()) {
            let from = |base| self.within_their_tags(labels, written.as_ref()?, base);
            if let Some(numbers) = from(0).or_else(|| from(1)) {
                return sure(numbers, false);
            } else if let Some(numbers) = self.by_tag(labels) {
                return sure(numbers, true);
            }
        }
        if places.len() == labels.len() && labels.iter().all(|label| label.number.is_none()) {
            return sure(vec![0; labels.len()], false);
        }
        let mut stems = BTreeMap::new();
        let is_alike =
            labels.iter().all(|it| *stems.entry(it.layer).or_insert(&it.stem) == &it.stem);
        self.by_frame(labels, written.filter(|_| is_alike)?)
    }

    /// The tags, counting the sheet's frames, if each has all of its frames in a row and under its
    /// own name. That holds whichever files they came from.
    pub fn tags_by_runs(&self, labels: &[Label<'_>]) -> Option<Vec<Tag>> {
        let (mut runs, mut start) = (BTreeMap::<_, VecDeque<_>>::new(), 0);
        for run in labels.chunk_by(|a, b| a.stem == b.stem && a.number < b.number) {
            let end = start + run.len() as u32;
            runs.entry(run[0].tag).or_default().push_back((start, end - 1));
            start = end;
        }
        let tags = self.tags.iter().map(|tag| {
            let (from, to) = runs.get_mut(&Some(tag.name.as_str()))?.pop_front()?;
            (tag.to.checked_sub(tag.from)? == to - from).then(|| Tag { from, to, ..tag.clone() })
        });
        let tags = tags.collect::<Option<_>>()?;
        runs.iter().all(|(tag, left)| tag.is_none() || left.is_empty()).then_some(tags)
    }

    /// The written numbers, if each lies within the tag that is written beside it.
    fn within_their_tags(
        &self,
        labels: &[Label<'_>],
        written: &[u32],
        base: u32,
    ) -> Option<Vec<u32>> {
        let numbers = labels.iter().zip(written).map(|(label, written)| {
            let number = written.checked_sub(base)?;
            label.tag.is_none_or(|name| self.is_in_tag(name, number)).then_some(number)
        });
        numbers.collect()
    }

    fn by_tag(&self, labels: &[Label<'_>]) -> Option<Vec<u32>> {
        let base = labels.iter().filter_map(|label| label.number).min().unwrap_or(0).min(1);
        // Where two tags share a name, the second begins when the numbers start again.
        let mut seen = BTreeMap::new();
        let numbers = labels.iter().map(|label| {
            let offset = label.number.map(|number| number - base);
            let Some(name) = label.tag else { return offset };
            let offset = offset.unwrap_or(0);
            let (restarts, next) = seen.entry((label.layer, name)).or_insert((0, 0));
            *restarts += usize::from(offset < *next);
            *next = offset.saturating_add(1);
            let tag = self.tags_named(name).nth(*restarts)?;
            tag.from.checked_add(offset).filter(|number| tag.numbers().contains(number))
        });
        numbers.collect()
    }

    /// With no tag in the names to check them against, the numbers may count from 0 or from 1, and
    /// the tags may have been fitted to the frames that are left.
    fn by_frame(&self, labels: &[Label<'_>], written: Vec<u32>) -> Option<Numbering> {
        let (first, last) = (*written.iter().min()?, *written.iter().max()?);
        let distinct = order::distinct(written.iter().copied());
        let tagged = self.last_tagged();
        let is_from_one = first == 1 && tagged.is_none_or(|tagged| tagged < last);
        let base = u32::from(is_from_one);
        let mut doubt = None;
        let mut is_by_place = false;
        if let Some(tagged) = tagged.filter(|&tagged| (tagged as usize) < distinct.len()) {
            let covers_all = tagged as usize + 1 == distinct.len();
            if self.fits_tags == Some(true) || first > 1 && (first > tagged || labels[0].is_glued) {
                is_by_place = true;
            } else if covers_all && tagged + base < last {
                is_by_place = self.fits_tags.is_none();
                let counted = if is_by_place { "the sheet's frames" } else { "by those numbers" };
                doubt = Some(format!(
                    "the frames' names skip numbers, and the tags are taken to count {counted}"
                ));
            } else if is_from_one && !(covers_all && self.tags.iter().any(|tag| tag.from == 0)) {
                doubt = Some("the frames' names start at 1, which is taken to be the first".into());
            }
        }
        let number = |written: u32| match is_by_place {
            true => distinct.partition_point(|&other| other < written) as u32,
            false => written - base,
        };
        let doubt = doubt.map(|doubt| {
            asset_error(doubt)
                .with_help("export without \"Ignore Empty\", with {frame} in the \"Item Filename\"")
        });
        Some(Numbering {
            numbers: written.into_iter().map(number).collect(),
            is_by_tag: false,
            doubt,
        })
    }
}
