//! What the left button does: picks a tool in the menu, and drags it over the map.

use super::*;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Tool {
    #[default]
    Select,
    Gather,
    Wall,
    Road,
    Remove,
}

impl Tool {
    /// In the order of the menu, each with its key.
    pub const ALL: [(Self, Action); 5] = [
        (Self::Select, SELECT),
        (Self::Gather, GATHER),
        (Self::Wall, WALL),
        (Self::Road, ROAD),
        (Self::Remove, REMOVE),
    ];

    /// The tiles that a drag applies to: a box, the walls round one, or a road with one bend.
    pub fn sites(self, map: &Tilemap, from: Vec2, to: Vec2) -> impl Iterator<Item = Tile> + use<> {
        let [first, last] = [from, to].map(|end| map.tile_at(map.bounds().grow(-1).clamp(end)));
        Tile::area(first, last).filter(move |&tile| match self {
            Self::Select => false,
            Self::Gather | Self::Remove => true,
            Self::Wall => terrain::is_on_edge(tile, first, last),
            Self::Road => tile.y == first.y || tile.x == last.x,
        })
    }

    /// The job that it would post on a tile that has none.
    pub fn task(self, map: &Tilemap, site: Tile) -> Option<Task> {
        let task = match (self, map.is(terrain::OBJECTS, site, "wall")) {
            (Self::Gather, false) | (Self::Remove, true) => Task::Gather,
            (Self::Wall, _) => Task::Build(Structure::Wall),
            (Self::Road, _) => Task::Build(Structure::Road),
            _ => return None,
        };
        task.fits(map, site).then_some(task)
    }
}

impl Colony {
    pub(super) fn use_tools(&mut self, world: &mut World, input: &Inputs) {
        for (tool, key) in Tool::ALL {
            if input.pressed(key)
                || input.pressed(USE) && hud::button(tool).contains(input.screen())
            {
                (self.tool, self.drag_start) = (tool, None);
                world.play_sound("click");
            }
        }
        if input.pressed(USE) && !hud::covers(input.screen()) {
            self.drag_start = Some(input.pointer());
        }
        if let Some(start) = self.drag_start.take_if(|_| !input.held(USE)) {
            self.apply_tool(world, start, input.pointer());
            world.play_sound("click");
        }
    }

    fn apply_tool(&mut self, world: &mut World, from: Vec2, to: Vec2) {
        if self.tool == Tool::Select {
            return orders::select(world, from, to);
        }
        for site in self.tool.sites(world.tilemap(), from, to) {
            if self.jobs.contains_key(&site) {
                if self.tool == Tool::Remove {
                    self.cancel(world, site);
                }
            } else if let Some(task) = self.tool.task(world.tilemap(), site) {
                self.post(site, task);
            }
        }
    }
}
