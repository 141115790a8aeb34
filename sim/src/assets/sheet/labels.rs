//! What the name of a frame says. Aseprite's default is `hero (hat) #run 3.aseprite`, with the
//! layer, the tag and the number each only where needed, and users may choose any other form.

use crate::assets::path;

/// Looking for more layers or tags than this in every name would take too long.
const MOST_SOUGHT: usize = 1024;

#[derive(Clone)]
pub struct Label<'a> {
    /// The frame's place in the file.
    pub place: usize,
    pub layer: Option<&'a str>,
    pub tag: Option<&'a str>,
    pub number: Option<u32>,
    /// The number follows a letter, so it may begin with digits of the title: `player2{frame}`.
    pub is_glued: bool,
    /// The name without its layer and its number.
    pub stem: String,
    /// The letters and digits of the stem without its tag: the same in all frames of one file.
    pub title: String,
}

impl<'a> Label<'a> {
    pub fn new(place: usize, name: &str, tags: &[&'a str]) -> Self {
        let name = without_extension(name);
        // A layer or a tag of one frame has no number, whatever digits its name has.
        let ends_in_tag = find(name, tags).is_some_and(|(start, tag)| {
            start + tag.len() == name.len() && name[..start].ends_with('#')
        });
        let end = name.trim_end_matches(|letter: char| !letter.is_ascii_digit()).len();
        let start = name[..end].trim_end_matches(|letter: char| letter.is_ascii_digit()).len();
        let number = name[start..end].parse().ok().filter(|_| !ends_in_tag);
        let stem = number.map_or(name.to_owned(), |_| cut(name, start, end - start));
        let tag = find(&stem, tags);
        let mut title = tag.map_or(stem.clone(), |(start, tag)| cut(&stem, start, tag.len()));
        title.retain(char::is_alphanumeric);
        let is_glued = name[..start].ends_with(char::is_alphabetic);
        Self { place, layer: None, tag: tag.map(|(_, tag)| tag), number, is_glued, stem, title }
    }

    /// `None` if the name has no layer: neither one of those listed, nor one in brackets.
    pub fn with_layer(
        place: usize,
        name: &'a str,
        layers: &[&'a str],
        tags: &[&'a str],
    ) -> Option<Self> {
        let name = without_extension(name);
        let mut listed = layers.iter().take(MOST_SOUGHT).filter(|_| name.contains('('));
        let (start, layer) = listed
            .find_map(|&layer| Some((name.rfind(&format!("({layer})"))? + 1, layer)))
            .or_else(|| find(name, layers))
            .or_else(|| in_brackets(name))?;
        Some(Self { layer: Some(layer), ..Self::new(place, &cut(name, start, layer.len()), tags) })
    }
}

fn without_extension(name: &str) -> &str {
    let strip = |extension| path::strip_extension(name, extension);
    ["aseprite", "ase", "png", "gif"].into_iter().find_map(strip).unwrap_or(name)
}

/// The word that ends latest in the name, and of those the longest, with its start.
fn find<'a>(name: &str, words: &[&'a str]) -> Option<(usize, &'a str)> {
    let words = words.iter().take(MOST_SOUGHT).filter(|word| !word.is_empty());
    let found = words.filter_map(|&word| Some((name.rfind(word)?, word)));
    found.max_by_key(|&(start, word)| (start + word.len(), word.len()))
}

fn in_brackets(name: &str) -> Option<(usize, &str)> {
    let start = name.rfind(" (")? + 2;
    Some((start, name[start..].split_once(')')?.0))
}

/// Leaves a mark, so that what stood on either side does not join up.
fn cut(text: &str, start: usize, length: usize) -> String {
    format!("{}\0{}", &text[..start], &text[start + length..])
}
