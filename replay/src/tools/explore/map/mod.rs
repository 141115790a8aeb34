//! A picture of where the search has been: one panel for each level, with a dot for each place.

mod canvas;

use super::search::{Chapter, Search};
use crate::{
    failure::Failure,
    guard::{self, guard, watchdog::watch},
    tools::trial::Start,
};
use canvas::{Canvas, Pictures, View};
use ratchet_host::{NewFile, io_error};
use ratchet_sim::{
    __survey::Survey, Color, Error, ErrorKind, Font, Fx, Plane, Rect, Scene, SceneOptions,
    Simulation, Tile, Vec2, Viewport,
};
use std::{collections::BTreeSet, io::Write, time::Duration};

const MOST_PANELS: usize = 24;
/// A panel is enlarged by a whole number to about this size, or shrunk to twice it.
const PANEL_PIXELS: i32 = 1024;
/// No more of a level than this is shown, round where the search began it.
const WIDEST_AREA: i32 = 8192;
const MARGIN_PIXELS: i32 = 8;
const TITLE_PIXELS: i32 = 26;

const PAPER: Color = Color::hex(0x14121f);
const VEIL: Color = PAPER.with_alpha(120);
const VISITED: Color = Color::hex(0xff3df0);

struct Panel {
    title: String,
    /// The game as the search first saw this level.
    simulation: Simulation,
    places: BTreeSet<[i32; 2]>,
}

pub(super) fn write(
    search: &Search,
    start: &Start,
    timeout: Option<Duration>,
    file: NewFile,
) -> Result<(), Error> {
    let title = |chapter: &Chapter| match search.mark_before(&chapter.first) {
        Some(mark) => format!("after {mark}"),
        None => "from the start".to_owned(),
    };
    let chapters = search.track.chapters.iter();
    let chapters = Vec::from_iter(chapters.map(|chapter| (title(chapter), chapter.clone())));
    let start = start.clone();
    let canvas =
        watch(timeout, move || guard::quietly(|| panels(&start, chapters).map(|it| draw(&it))));
    let bytes =
        canvas.flatten()?.to_png().map_err(|it| Error::new(ErrorKind::Io, it.to_string()))?;
    file.file().write_all(&bytes).map_err(|it| io_error(file.current_path(), "write", &it))?;
    file.commit()
}

/// Chapters that begin with the same tiles share a panel.
fn panels(start: &Start, chapters: Vec<(String, Chapter)>) -> Result<Vec<Panel>, Failure> {
    let tiles = |it: &Simulation| it.world().try_tilemap().map(|_| Survey::level(it.world()));
    let mut panels = Vec::<Panel>::new();
    for (title, Chapter { first, places }) in chapters {
        let (mut simulation, (snapshot, tape)) =
            (start.simulation()?, first.recipe(start.setup.players));
        guard(snapshot.frame(), || simulation.restore(&snapshot))?;
        tape.inputs().try_for_each(|input| guard::step(&mut simulation, &input))?;
        let own = tiles(&simulation);
        match panels.iter_mut().find(|it| own.is_some() && tiles(&it.simulation) == own) {
            Some(panel) => panel.places.extend(places),
            None => panels.push(Panel { title, simulation, places }),
        }
    }
    // The last are where the search got stuck.
    panels.drain(..panels.len().saturating_sub(MOST_PANELS));
    Ok(panels)
}

fn draw(panels: &[Panel]) -> Canvas {
    let mut pictures = Pictures::default();
    let drawn = Vec::from_iter(panels.iter().map(|panel| panel.draw(&mut pictures)));
    // Small panels stand side by side.
    let widest = drawn.iter().map(Canvas::width).max().unwrap_or(0) + MARGIN_PIXELS;
    let columns = (3 * PANEL_PIXELS / 2 / widest).clamp(1, drawn.len().max(1) as i32);
    let rows = || drawn.chunks(columns as usize);
    let height = |row: &[Canvas]| row.iter().map(Canvas::height).max().unwrap_or(0) + MARGIN_PIXELS;
    let size = [widest * columns, rows().map(height).sum()].map(|it| it + MARGIN_PIXELS);
    let (mut sheet, mut y) = (Canvas::new(size, PAPER), MARGIN_PIXELS);
    for row in rows() {
        (0..)
            .zip(row)
            .for_each(|(column, it)| sheet.paste(it, [MARGIN_PIXELS + column * widest, y]));
        y += height(row);
    }
    sheet
}

impl Panel {
    fn draw(&self, pictures: &mut Pictures) -> Canvas {
        let (places, info) = (self.positions(), self.simulation.info());
        let area = self.area(&places);
        let longest = area.size().x.max(area.size().y).ceil().to_int().max(1);
        let goal =
            if area.size().x > area.size().y * 3 / 2 { PANEL_PIXELS } else { PANEL_PIXELS / 2 };
        let scale = Fx::from((goal / longest).max(1)).min(Fx::ratio(2 * PANEL_PIXELS, longest));
        let size = (area.size() * scale).round();
        let [width, height] = [size.x, size.y].map(|it| it.to_int().max(1));
        let (mut level, view) =
            (Canvas::new([width, height], info.background), View { origin: area.min, scale });

        let (mut scene, assets) = (Scene::default(), self.simulation.world().assets());
        let viewport = Viewport::new(area.center(), 1, area.size());
        let options = SceneOptions::new().viewport(viewport).debug(true);
        // A `draw` that fails leaves a bare panel, which still shows the places.
        _ = guard(self.simulation.frame(), || self.simulation.scene_into(&options, &mut scene));
        // What stays on the canvas belongs in the picture only if that is all of the level.
        let is_canvas = area == Rect::new(Vec2::ZERO, info.canvas);
        let items = scene.items.iter().filter(|item| is_canvas || item.plane == Plane::World);
        let (outlines, looks): (Vec<_>, Vec<_>) = items.partition(|item| item.depth == i16::MAX);
        looks.iter().for_each(|item| level.item(item, view, assets, pictures));
        level.fill([0, 0], [width, height], VEIL);
        // The collision grid is the one part of the overlay that is faint.
        let outlines = outlines.iter().filter(|item| item.color.a == u8::MAX);
        outlines.for_each(|item| level.item(item, view, assets, pictures));
        let dot = scale.to_int().clamp(2, 4);
        for &place in &places {
            level.fill(view.pixel(place).map(|it| it - dot / 2), [dot, dot], VISITED);
        }

        let title = match places.is_empty() {
            true => format!("{}: no places", self.title),
            false => self.title.clone(),
        };
        let title_width = 2 * Font::Normal.measure(&title).x.to_int();
        let mut panel =
            Canvas::new([width.max(title_width.min(PANEL_PIXELS)), height + TITLE_PIXELS], PAPER);
        panel.title(&title, [0, 4]);
        panel.paste(&level, [0, TITLE_PIXELS]);
        panel
    }

    /// The places in pixels. They are taken for tiles if all of them could be.
    fn positions(&self) -> Vec<Vec2> {
        let tiles = || self.places.iter().map(|&[x, y]| Tile::new(x, y));
        match self.simulation.world().try_tilemap() {
            Some(map) if tiles().all(|tile| map.contains(tile)) => {
                tiles().map(|it| map.center_of(it)).collect()
            }
            _ => self.places.iter().map(|&[x, y]| Vec2::ints(x, y)).collect(),
        }
    }

    /// The level, and the places outside it, as where the avatar fell.
    fn area(&self, places: &[Vec2]) -> Rect {
        let world = self.simulation.world();
        let level =
            world.try_tilemap().map_or(Rect::new(Vec2::ZERO, world.size()), |map| map.bounds());
        let all =
            places.iter().fold(level, |area, &it| Rect::new(area.min.min(it), area.max.max(it)));
        if all.size().x.max(all.size().y) <= WIDEST_AREA {
            return all;
        }
        let center = self.simulation.viewport().center;
        let limit = Rect::around(center, Vec2::ints(WIDEST_AREA, WIDEST_AREA));
        let seen = Rect::new(center, center);
        let seen =
            places.iter().fold(seen, |area, &it| Rect::new(area.min.min(it), area.max.max(it)));
        let seen = seen.grow(self.simulation.info().canvas.x);
        Rect::new(limit.clamp(seen.min), limit.clamp(seen.max))
    }
}
