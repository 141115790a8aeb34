//! A state as text.

use super::file::File;
use super::stored::stored_in;
use super::text::{field, for_each_line, in_full, list, rows};
use crate::codec::{Node, Scalar, Value};
use crate::order;
use crate::section::{GAME, LAST_INPUT, PARTICLES, Role, SavedSection, TILEMAP, TIMERS};
use crate::world::section_names;
use crate::{Error, ErrorKind, Id, StoredValues};
use std::{
    collections::BTreeSet,
    fmt::{self, Write},
};

/// What [`SavedState::dump`](crate::SavedState::dump) shows. At first that is everything, with particles and tiles as a
/// count and a digest.
///
/// ```
/// # use ratchet_sim::DumpOptions;
/// let two_aliens = DumpOptions::new().section("alien").entity(17).entity(18);
/// let everything = DumpOptions::new().particles(true).tiles(true);
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct DumpOptions {
    sections: BTreeSet<String>,
    entities: BTreeSet<u32>,
    particles: bool,
    tiles: bool,
}

impl DumpOptions {
    /// Everything, with particles and tiles as a count and a digest.
    pub fn new() -> Self {
        Self::default()
    }

    /// Shows only this section, and others asked for likewise. A section is a component's name, or
    /// one of the engine's, such as `game`, `timers` or `camera`.
    pub fn section(mut self, name: impl Into<String>) -> Self {
        self.sections.insert(name.into());
        self
    }

    /// Shows only the entity with this [index](Id::index), and others asked for likewise.
    pub fn entity(mut self, index: u32) -> Self {
        self.entities.insert(index);
        self
    }

    /// Whether to list every particle.
    pub fn particles(self, particles: bool) -> Self {
        Self { particles, ..self }
    }

    /// Whether to list every tile.
    pub fn tiles(self, tiles: bool) -> Self {
        Self { tiles, ..self }
    }

    fn shows(&self, section: &SavedSection) -> bool {
        if self.sections.is_empty() {
            self.entities.is_empty() || section.key.role == Role::Component
        } else {
            self.sections.contains(shown_name(section))
        }
    }
}

fn shown_name<'a>(section: &SavedSection<'a>) -> &'a str {
    if section.key.role == Role::Timer { TIMERS } else { section.key.name }
}

pub(super) fn dump(state: &File, options: &DumpOptions) -> Result<String, Error> {
    check_sections(state, options)?;
    let shown = || state.sections().filter(|section| options.shows(section));
    let with_role = |role| shown().filter(move |section| section.key.role == role);
    let mut page = Page { text: format!("{}, frame {}\n", state.header.game, state.header.frame) };

    with_role(Role::Single).filter(|game| game.key.name == GAME).for_each(|game| page.single(game));
    page.entities(with_role(Role::Component), options)?;
    page.timers(with_role(Role::Timer));
    for section in shown().filter(|section| !section.key.role.is_by_id()) {
        match section.key.name {
            GAME => {}
            PARTICLES if !options.particles => page.particles_in_brief(section),
            TILEMAP if !options.tiles => page.tilemap_in_brief(section),
            _ => page.single(section),
        }
    }
    if options.entities.is_empty() {
        page.loop_orders(with_role(Role::Component));
    }
    Ok(page.text)
}

fn check_sections(state: &File, options: &DumpOptions) -> Result<(), Error> {
    let mut names: BTreeSet<&str> = state.header.components.iter().map(String::as_str).collect();
    names.extend(state.sections().map(|section| shown_name(&section)));
    section_names().chain([TIMERS, LAST_INPUT]).for_each(|name| _ = names.insert(name));
    match options.sections.iter().find(|wanted| !names.contains(wanted.as_str())) {
        None => Ok(()),
        Some(unknown) => {
            let message = format!("{} has no section {unknown:?}", state.header.game);
            Err(Error::new(ErrorKind::Usage, message).with_choices("sections", names))
        }
    }
}

/// The values of several sections, by id and then in the order of the sections.
fn by_id<'a>(
    sections: impl Iterator<Item = SavedSection<'a>>,
) -> Vec<(Id, SavedSection<'a>, Node<'a>)> {
    let each = |section: SavedSection<'a>| section.entries().map(move |(id, v)| (id, section, v));
    let mut values: Vec<_> = sections.flat_map(each).collect();
    order::sort_by_key(&mut values, |value| value.0);
    values
}

/// Each field on a line of its own, as a dump shows it.
impl fmt::Display for StoredValues {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut page = Page { text: String::new() };
        page.stored(self);
        page.text.lines().try_for_each(|line| writeln!(f, "{}", line.trim_start()))
    }
}

struct Page {
    text: String,
}

impl Page {
    fn heading(&mut self, heading: impl fmt::Display) {
        _ = write!(self.text, "\n{heading}\n");
    }

    fn line(&mut self, path: &str, value: &str) {
        match path.trim_start_matches('.') {
            "" => self.text.extend(["  ", value, "\n"]),
            path if value == "()" => self.text.extend(["  ", path, "\n"]),
            path => self.text.extend(["  ", path, ": ", value, "\n"]),
        }
    }

    fn fields(&mut self, mut root: String, node: Node) {
        for_each_line(&mut root, node, &mut |path, value| self.line(path, value));
    }

    fn single(&mut self, section: SavedSection) {
        self.heading(section.key.name);
        match stored_in(section) {
            Some(values) => self.stored(&values),
            None => self.fields(String::new(), section.node()),
        }
    }

    fn stored(&mut self, values: &StoredValues) {
        for entry in values.entries() {
            // They have been checked, so each lends its tree.
            _ = entry.with_node(|node| self.fields(entry.key.to_owned(), node));
        }
    }

    fn entities<'a>(
        &mut self,
        sections: impl Iterator<Item = SavedSection<'a>>,
        options: &DumpOptions,
    ) -> Result<(), Error> {
        let mut missing = options.entities.clone();
        for entity in by_id(sections).chunk_by(|a, b| a.0 == b.0) {
            let id = entity[0].0;
            missing.remove(&id.index());
            if options.entities.is_empty() || options.entities.contains(&id.index()) {
                self.heading(format_args!("entity {id}"));
                for &(_, section, node) in entity {
                    self.fields(section.key.root(None), node);
                }
            }
        }
        let within = if options.sections.is_empty() { "" } else { " in the sections asked for" };
        missing.first().map_or(Ok(()), |index| {
            Err(Error::new(ErrorKind::Usage, format!("there is no entity {index}{within}")))
        })
    }

    fn timers<'a>(&mut self, sections: impl Iterator<Item = SavedSection<'a>>) {
        for timer in by_id(sections).chunk_by(|a, b| a.0 == b.0) {
            self.heading(format_args!("timer {}", timer[0].0));
            for &(_, section, node) in timer {
                self.fields(section.key.within_timer().to_owned(), node);
            }
        }
    }

    fn particles_in_brief(&mut self, section: SavedSection) {
        let bursts = list(section.node(), "bursts");
        let count: usize = bursts.map(|burst| list(burst, "particles").count()).sum();
        self.heading(PARTICLES);
        self.line("count", &count.to_string());
        self.line("digest", &format!("{:016x}", section.digest));
    }

    fn tilemap_in_brief(&mut self, section: SavedSection) {
        self.heading(TILEMAP);
        for name in ["width", "height"] {
            field(section.node(), name)
                .into_iter()
                .for_each(|size| self.line(name, &in_full(size)));
        }
        let all_rows = list(section.node(), "layers").flat_map(|layer| list(layer, "rows"));
        self.line("count", &all_rows.map(count_tiles).fold(0, u64::saturating_add).to_string());
        self.line("digest", &format!("{:016x}", section.digest));
    }

    /// Loop order is state too, and a dump by entity would hide it.
    fn loop_orders<'a>(&mut self, sections: impl Iterator<Item = SavedSection<'a>>) {
        let ids = |section: SavedSection<'a>| section.entries().map(|(id, _)| id);
        for (place, section) in sections.filter(|&section| !ids(section).is_sorted()).enumerate() {
            if place == 0 {
                self.heading("loop order, where it is not by id");
            }
            let indices = ids(section).map(|id| id.index().to_string());
            rows(section.key.name, indices, &mut |path, value| self.line(path, value));
        }
    }
}

/// How many tiles are set in a row of runs such as `12*3 0 4h`.
fn count_tiles(row: Node) -> u64 {
    let Value::Scalar(Scalar::Text(row)) = row.value() else { return 0 };
    let runs = row.split(' ').map(|run| run.split_once('*').unwrap_or(("1", run)));
    runs.filter(|run| run.1 != "0").filter_map(|run| run.0.parse::<u32>().ok()).map(u64::from).sum()
}
