//! A quick look at the state, for the search in `ratchet-replay`.

use super::{ExploreHint, Simulation};
use crate::codec::{Reader, Reading, Sort, mix};
use crate::{Collider, Id, Rng, Transform, Vec2, World};

/// Of a component that more entities have, only the count is read.
const MOST_ENTITIES: usize = 64;

const GAME: u64 = 1;
const TILES: u64 = 2;
const COUNTS: u64 = 3;
const PLACES: u64 = 4;
const COMPONENTS: u64 = 5;

/// The game's struct, its components and its tiles, as a list of [`Reading`]s.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// In an order that changes only as fields come and go.
    pub readings: Vec<Reading>,
    /// How many values were read, as a measure of what it cost.
    pub values: u32,
    /// Whether the readings are the game's [`ExploreHint`]: a choice, then places, then the score.
    pub is_hint: bool,
}

impl Survey {
    /// Reads the game's hint, if it gives one and `heeds_hint`, and otherwise the state.
    pub fn take<G>(&mut self, simulation: &Simulation<G>, heeds_hint: bool) {
        let hint = heeds_hint.then(|| simulation.game.explore_hint(&simulation.world)).flatten();
        self.readings.clear();
        self.is_hint = hint.is_some();
        self.values = read(simulation, hint, &mut self.readings, None);
    }

    /// Every piece of text in the game's struct and its components.
    pub fn texts<G>(simulation: &Simulation<G>) -> Vec<String> {
        let mut texts = Vec::new();
        read(simulation, None, &mut Vec::new(), Some(&mut texts));
        texts
    }

    /// Rises with each [`World::clear`]. It is not state, so only a change within a run counts.
    pub fn clears(world: &World) -> u64 {
        world.clears
    }

    /// Whether a [`Menu`](crate::Menu) was open in the last step.
    pub fn is_in_menu(world: &World) -> bool {
        !world.menu.trail.is_empty()
    }

    /// The World's generator, which differs once the game has drawn from it.
    pub fn dice(world: &World) -> Rng {
        world.queue.rng.clone()
    }

    /// A hash of the level that is loaded: of its tiles, or else of where its colliders are.
    pub fn level(world: &World) -> u64 {
        let colliders = || arrangement(world, world.all::<Collider>().map(|(id, _)| id));
        world.try_tilemap().map_or_else(colliders, |map| map.digest())
    }
}

fn read<G>(
    simulation: &Simulation<G>,
    hint: Option<ExploreHint>,
    readings: &mut Vec<Reading>,
    texts: Option<&mut Vec<String>>,
) -> u32 {
    let world = &simulation.world;
    let locate = |bits| place_of(world, Id::from_bits(bits)?);
    let mut reader = Reader::new(readings, &locate);
    reader.texts = texts;
    match hint {
        Some(hint) => read_hint(&hint, &mut reader),
        None => {
            simulation.game.read(GAME, &mut reader);
            reader.is_of_game = false;
            read_world(world, simulation.setup.players.into(), &mut reader);
        }
    }
    reader.values
}

fn read_hint(hint: &ExploreHint, reader: &mut Reader) {
    reader.push(!GAME, Sort::Choice, hint.value.cast_signed(), 0);
    for (index, &position) in (0..).zip(&hint.places) {
        reader.push_place(mix(!PLACES, index), whole(position));
    }
    reader.push(!COUNTS, Sort::Number, hint.score, 0);
}

fn read_world(world: &World, players: usize, reader: &mut Reader) {
    if let Some(map) = world.try_tilemap() {
        reader.push(TILES, Sort::Pattern, 0, map.digest());
    }
    for (index, named) in (0..).zip(world.sets.registered.sets()) {
        let ids = named.set.ids();
        reader.push(mix(COUNTS, index), Sort::Count, ids.len() as i64, 0);
        if !(1..=MOST_ENTITIES).contains(&ids.len()) {
            continue;
        }
        // So few may be the players, whose places matter one by one.
        if ids.len() <= players {
            for (number, &id) in (0..).zip(ids) {
                let key = mix(mix(PLACES, index), number);
                place_of(world, id).into_iter().for_each(|place| reader.push_place(key, place));
            }
        } else {
            reader.values += ids.len() as u32;
            let pattern = arrangement(world, ids.iter().copied());
            reader.push(mix(PLACES, index), Sort::Pattern, 0, pattern);
        }
        named.set.read(mix(COMPONENTS, index), reader);
    }
}

/// A hash of where these entities are, whichever is where.
fn arrangement(world: &World, ids: impl Iterator<Item = Id>) -> u64 {
    let places = ids.filter_map(|id| place_of(world, id));
    places.map(|[x, y]| mix(mix(0, x as u64), y as u64)).fold(0, u64::wrapping_add)
}

fn place_of(world: &World, id: Id) -> Option<[i32; 2]> {
    world.try_fetch::<Transform>(id).map(|transform| whole(transform.position))
}

fn whole(position: Vec2) -> [i32; 2] {
    [position.x, position.y].map(|coordinate| coordinate.floor().to_int())
}
