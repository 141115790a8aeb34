//! Sorting the frames of an animated sheet into sprites, whatever options it was exported with.

use super::{
    format::{Frame, Hints, Meta, Size},
    labels::Label,
    numbering::Numbering,
};
use crate::order;
use crate::{
    Error,
    assets::{asset_error, path, tags::Tag},
};
use std::collections::{BTreeMap, BTreeSet};

const MOST_LAYERS: usize = 256;

/// The frames of one sprite.
pub struct Strip {
    pub layer: Option<String>,
    /// Each frame's place in the file.
    pub places: Vec<usize>,
    /// Each frame's number, as tags and slices count.
    pub numbers: Vec<u32>,
    /// The numbers are only the frames' order, and may not be what slices count.
    pub is_guessed: bool,
    pub tags: Vec<Tag>,
}

impl Strip {
    fn guessed(labels: &[Label<'_>], tags: Vec<Tag>) -> Self {
        let places = labels.iter().map(|label| label.place).collect();
        let numbers = Vec::from_iter(0..labels.len() as u32);
        Self { layer: None, places, numbers, is_guessed: true, tags }
    }
}

pub struct Export<'a> {
    names: Vec<&'a str>,
    layers: Vec<&'a str>,
    pub tags: &'a [Tag],
    tags_by_name: BTreeMap<&'a str, Vec<&'a Tag>>,
    /// Only then do the names mean what Aseprite means by them.
    is_aseprite: bool,
    pub is_grid: bool,
    /// A tool may have sorted the keys, which puts 10 before 2.
    is_sorted: bool,
    /// Whether this version of Aseprite fits the tags to the frames that Ignore Empty leaves.
    pub fits_tags: Option<bool>,
}

impl<'a> Export<'a> {
    pub fn new(frames: &'a [Frame], meta: &'a Meta, hints: &'a Hints) -> Self {
        let names = Vec::from_iter(frames.iter().map(|frame| frame.filename.as_str()));
        let mut tags_by_name = BTreeMap::<_, Vec<_>>::new();
        for tag in &meta.frame_tags {
            tags_by_name.entry(tag.name.as_str()).or_default().push(tag);
        }
        let is_aseprite =
            meta.app.contains("aseprite") || names.iter().all(|it| path::is_aseprite(it));
        Self {
            layers: hints.layers(),
            tags: &meta.frame_tags,
            tags_by_name,
            is_aseprite,
            is_grid: is_aseprite && frames.iter().any(is_grid_cell),
            is_sorted: names.is_sorted(),
            fits_tags: fits_tags(hints.version()),
            names,
        }
    }

    pub fn tags_named(&self, name: &str) -> impl Iterator<Item = &'a Tag> {
        self.tags_by_name.get(name).into_iter().flatten().copied()
    }

    pub fn is_in_tag(&self, name: &str, number: u32) -> bool {
        self.tags_named(name).any(|tag| tag.numbers().contains(&number))
    }

    pub fn last_tagged(&self) -> Option<u32> {
        self.tags.iter().map(|tag| tag.to).max()
    }

    pub fn strips(&self, warnings: &mut Vec<Error>) -> Result<Vec<Strip>, Error> {
        let tags = Vec::from_iter(self.tags_by_name.keys().copied());
        let names = || self.names.iter().copied().enumerate();
        let labels = self.ordered(names().map(|(at, name)| Label::new(at, name, &tags)).collect());
        if self.is_grid && !self.tags.is_empty() && !self.tags_end_with_the_sheet() {
            return Err(asset_error("the frames are the cells of a grid, so the tags do not fit")
                .with_help(
                    "export with \"Sprite\" as the source (no --split-grid), or without tags",
                ));
        }
        if !self.is_aseprite || self.is_grid {
            warnings.extend(self.disorder(&labels));
            return Ok(vec![self.whole(&labels)?]);
        }
        if let Some(labels) = self.all_frames(&labels) {
            return Ok(vec![self.whole(&labels)?]);
        }

        // Tags that start again are those of a second file, unless the names give the one title.
        let may_be_several =
            self.tags_restart() && !(is_one_title(&labels) && labels[0].stem.contains(" #"));
        if may_be_several && let Some(tags) = self.tags_by_runs(&labels) {
            return Ok(vec![Strip::guessed(&labels, tags)]);
        }
        let layered = self.layered(&tags);
        let mut layers = layered.iter().flatten().filter_map(|label| label.layer);
        if !layers.any(|layer| self.could_pass_for_a_number(layer))
            && let Some(numbering) = self.numbering(&labels)
        {
            let distinct = order::distinct(&numbering.numbers).len();
            warnings.extend((may_be_several && distinct < labels.len()).then(numbers_restart));
            return self.numbered(&labels, numbering, warnings);
        }
        if let Some(layered) = layered {
            let numbering = self.numbering(&layered).ok_or_else(unclear_layers);
            let strips = numbering.and_then(|it| self.numbered(&layered, it, warnings));
            if strips.is_ok() || !self.tags_end_with_the_sheet() {
                return strips;
            }
        }
        self.unnumbered(&labels, warnings).map(|strip| vec![strip])
    }

    /// A sign that the tags count the sheet's own frames, or were made to by hand.
    fn tags_end_with_the_sheet(&self) -> bool {
        self.last_tagged() == Some(self.names.len() as u32 - 1)
    }

    fn tags_restart(&self) -> bool {
        self.tags.iter().skip(1).any(|tag| tag.from == 0)
    }

    /// The usual case: the names count from 0 with no gap, as far as the tags go.
    fn all_frames(&self, labels: &[Label<'a>]) -> Option<Vec<Label<'a>>> {
        let (mut labels, count) = (labels.to_vec(), labels.len() as u32);
        if self.is_sorted && is_one_title(&labels) {
            order::sort_by_key(&mut labels, |label| label.number);
        }
        let is_whole = labels.iter().map(|label| label.number).eq((0..count).map(Some));
        (is_whole && self.last_tagged() < Some(count)).then_some(labels)
    }

    /// One sprite, where the names do not say which frames of one file these are.
    fn unnumbered(&self, labels: &[Label<'_>], warnings: &mut Vec<Error>) -> Result<Strip, Error> {
        let numbers = Vec::from_iter(labels.iter().filter_map(|label| label.number));
        let restarts = !numbers.is_sorted_by(|earlier, later| earlier < later);
        let is_unsure = restarts && !self.tags_end_with_the_sheet();
        if !self.tags.is_empty() && (is_unsure || self.is_out_of_its_tags(labels)) {
            if let Some(tags) = self.tags_by_runs(labels) {
                return Ok(Strip::guessed(labels, tags));
            } else if self.tags_restart() && !is_one_title(labels) {
                return Err(numbers_restart());
            }
            warnings.push(numbers_restart());
        }
        Ok(Strip { is_guessed: is_unsure, ..self.whole(labels)? })
    }

    /// Whether the names give several tags, and a frame does not stand within the one it names.
    fn is_out_of_its_tags(&self, labels: &[Label<'_>]) -> bool {
        let named = || (0..).zip(labels).filter_map(|(place, label)| Some((place, label.tag?)));
        order::distinct(named().map(|(_, name)| name)).len() > 1
            && named().any(|(place, name)| !self.is_in_tag(name, place))
    }

    /// Puts 2 before 10 again, where the keys were sorted.
    fn ordered(&self, mut labels: Vec<Label<'a>>) -> Vec<Label<'a>> {
        if self.is_sorted {
            for run in labels.chunk_by_mut(|a, b| (a.layer, &a.stem) == (b.layer, &b.stem)) {
                order::sort_by_key(run, |label| label.number);
            }
        }
        labels
    }

    /// The labels of a sheet that was exported with Split Layers.
    fn layered(&self, tags: &[&'a str]) -> Option<Vec<Label<'a>>> {
        let names = self.names.iter().enumerate();
        let labels = names.map(|(place, name)| Label::with_layer(place, name, &self.layers, tags));
        let mut labels = labels.collect::<Option<Vec<_>>>()?;
        if self.is_sorted {
            order::sort_by_key(&mut labels, |label| label.layer);
        }
        let layers = order::distinct(labels.iter().map(|label| label.layer));
        (2..=MOST_LAYERS).contains(&layers.len()).then(|| self.ordered(labels))
    }

    /// In `hero (Layer 1)` and `hero (Layer 2)`, the digits are no frame's number.
    fn could_pass_for_a_number(&self, layer: &str) -> bool {
        layer.contains(|letter: char| letter.is_ascii_digit())
            && layer.contains(char::is_alphabetic)
            && !self.tags_by_name.contains_key(layer)
    }

    /// One sprite, whose tags count these frames.
    fn whole(&self, labels: &[Label<'_>]) -> Result<Strip, Error> {
        self.check_tags(labels.len() as u32 - 1)?;
        Ok(Strip { is_guessed: false, ..Strip::guessed(labels, self.tags.to_vec()) })
    }

    fn check_tags(&self, last: u32) -> Result<(), Error> {
        self.tags.iter().try_for_each(|tag| tag.check(last)).map_err(|error| {
            error.with_help(
                "export all frames, without \"Ignore Empty\"; or one tag, with {tag} in the \
                 \"Item Filename\"",
            )
        })
    }

    /// A warning if names that differ only in their numbers are not in the order of those.
    fn disorder(&self, labels: &[Label<'_>]) -> Option<Error> {
        let is_alike = labels.iter().all(|label| label.stem == labels[0].stem);
        let numbers = order::distinct(labels.iter().filter_map(|label| label.number));
        let early = labels.windows(2).find(|pair| pair[0].number > pair[1].number)?;
        let [first, second] = [0, 1].map(|which| self.names[early[which].place]);
        (is_alike && numbers.len() == labels.len()).then(|| {
            asset_error(format!("{first:?} stands before {second:?}, and plays before it"))
                .with_help("export the sheet again, as an array, whose order no tool changes")
        })
    }

    fn numbered(
        &self,
        labels: &[Label<'_>],
        Numbering { numbers, is_by_tag, doubt }: Numbering,
        warnings: &mut Vec<Error>,
    ) -> Result<Vec<Strip>, Error> {
        let mut frames = Vec::from_iter(labels.iter().zip(numbers));
        let last = frames.iter().map(|&(_, number)| number).max().unwrap_or(0);
        let mut layers: Vec<Option<&str>> = Vec::new();
        for label in labels {
            if !layers.contains(&label.layer) {
                layers.push(label.layer);
            }
        }
        let is_in_order = frames.is_sorted_by_key(|&(_, number)| number);
        if self.is_sorted {
            let distinct = order::distinct(frames.iter().map(|(it, number)| (it.layer, *number)));
            // Tags that overlap were exported one after the other.
            let start = |label: &Label<'_>| {
                let tag = label.tag.filter(|_| distinct.len() < labels.len());
                tag.and_then(|name| self.tags_named(name).next()).map(|tag| (tag.from, !tag.to))
            };
            order::sort_by_key(&mut frames, |&(label, number)| (start(label), number));
        } else if let Some(warning) =
            self.disorder(labels).filter(|_| !is_in_order && layers.len() == 1)
        {
            warnings.push(warning);
            return Ok(vec![self.whole(labels)?]);
        }
        // With no frame missing before the end, it may as well be a range of frames.
        let has_gaps = (frames.len() as u64) < layers.len() as u64 * (u64::from(last) + 1);
        self.check_tags(if is_by_tag || has_gaps { u32::MAX } else { last })?;
        warnings.extend(doubt);

        // Layers that take turns, one an animation, are one sprite.
        let is_whole = is_in_order && frames.iter().map(|&(_, number)| number).eq(0..=last);
        if is_whole && self.last_tagged() <= Some(last) {
            return Ok(vec![self.whole(labels)?]);
        }
        let mut strips = Vec::new();
        for &layer in &layers {
            let own = frames.iter().filter(|(label, _)| label.layer == layer);
            let (places, numbers): (_, Vec<_>) =
                own.map(|(it, number)| (it.place, *number)).unzip();
            let named =
                is_by_tag.then(|| order::tree_of(labels.iter().filter_map(|label| label.tag)));
            let tags = self.present_tags(&numbers, named, |warning| {
                warnings.push(
                    layer.iter().fold(warning, |it, name| it.within(format!("layer {name:?}"))),
                );
            });
            let layer = layer.map(str::to_owned);
            strips.push(Strip { layer, places, numbers, is_guessed: false, tags });
        }
        // Layers of one frame are often a set of pictures, which a game picks from by index.
        if layers.len() > 1 && last == 0 {
            strips.push(self.whole(labels)?);
        }
        Ok(strips)
    }

    /// The tags to make clips of. If the frames were exported by tag, `named` has those tags.
    fn present_tags(
        &self,
        numbers: &[u32],
        named: Option<BTreeSet<&str>>,
        mut warn: impl FnMut(Error),
    ) -> Vec<Tag> {
        let numbers = order::distinct(numbers.iter().copied());
        let present = self.tags.iter().filter(|tag| {
            let count = numbers.partition_point(|&number| number <= tag.to)
                - numbers.partition_point(|&number| number < tag.from);
            let length = u64::from(tag.to - tag.from) + 1;
            if count as u64 == length {
                return true;
            } else if named.as_ref().is_some_and(|it| count == 0 || !it.contains(&*tag.name)) {
                return false;
            }
            let result = if count == 0 { "there is no such clip" } else { "it plays only those" };
            let name = &tag.name;
            warn(
                asset_error(format!(
                    "tag {name:?}: the sheet has {count} of its {length} frames, so {result}"
                ))
                .with_help("export without \"Ignore Empty\" (--ignore-empty)"),
            );
            true
        });
        present.cloned().collect()
    }
}

fn is_one_title(labels: &[Label<'_>]) -> bool {
    labels.iter().all(|label| label.title == labels[0].title)
}

/// Aseprite gives a cell of the sprite's grid its place on the canvas, where a trim would be.
fn is_grid_cell(frame: &Frame) -> bool {
    let both = frame.sprite_source_size.zip(frame.source_size);
    both.is_some_and(|(kept, Size { w, h })| {
        (kept.w, kept.h) == (w, h) && (kept.x >= w || kept.y >= h)
    })
}

fn numbers_restart() -> Error {
    asset_error("the frames' numbers start again, so it is unclear which of them the tags count")
        .with_help(
            "export each file to a sheet of its own, or with \"Split Tags\"; keep {layer} and {tag} \
             in the \"Item Filename\"",
        )
}

fn unclear_layers() -> Error {
    asset_error("the frames are of several layers, and their names do not tell them apart")
        .with_help(
            "export without \"Split Layers\" (--split-layers), or one file with the default \
             \"Item Filename\" and a different name for each layer",
        )
}

/// Aseprite did so before 1.2.35 and 1.3-beta15. A build from source is `1.x-dev`.
fn fits_tags(version: &str) -> Option<bool> {
    let leading = |text: &str| {
        text.split(|letter: char| !letter.is_ascii_digit()).next()?.parse::<u32>().ok()
    };
    if let Some(beta) = version.strip_prefix("1.3-beta") {
        return Some(leading(beta)? < 15);
    }
    let mut parts = version.split('.').map(leading);
    let parts = (parts.next()??, parts.next()??, parts.next().flatten().unwrap_or(0));
    Some(parts < (1, 2, 35))
}
