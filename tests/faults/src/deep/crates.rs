use super::*;
use std::thread;

/// `o` is a crate and `.` is a plate.
const STORE: [&str; 8] = [
    "##########",
    "#    #  .#",
    "# o  #   #",
    "#  o     #",
    "#@ # o#  #",
    "#  #  #  #",
    "#.   .#  #",
    "##########",
];

/// Crates are pushed a tile at a press, and never pulled. It hangs once all are on plates.
#[derive(Clone, Serialize, Deserialize)]
pub struct Crates {
    keeper: Tile,
    crates: Vec<Tile>,
    moves: u32,
}

fn letter_at(tile: Tile) -> u8 {
    STORE[tile.y as usize].as_bytes()[tile.x as usize]
}

impl Game for Crates {
    fn info() -> GameInfo {
        GameInfo::new("crates").actions(&ARROWS)
    }

    fn start(_: &mut World, _: &Setup) -> Self {
        let all = |letter| plan_tiles(&STORE).filter(move |it| it.1 == letter).map(|it| it.0);
        Self { keeper: all('@').next().expect("a keeper"), crates: all('o').collect(), moves: 0 }
    }

    fn update(&mut self, _: &mut World, input: &Inputs) {
        let ways = [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(x, y)| Tile::new(x, y));
        let Some((_, way)) = ARROWS.into_iter().zip(ways).find(|it| input.pressed(it.0)) else {
            return;
        };
        let (next, beyond) = (self.keeper + way, self.keeper + way + way);
        let pushed = self.crates.iter().position(|&it| it == next);
        let is_free = |tile| letter_at(tile) != b'#' && !self.crates.contains(&tile);
        if is_free(if pushed.is_some() { beyond } else { next }) {
            pushed.into_iter().for_each(|index| self.crates[index] = beyond);
            (self.keeper, self.moves) = (next, self.moves + 1);
        }
        // Parked, not spinning, to spare the tests that run beside it.
        while self.crates.iter().all(|&tile| letter_at(tile) == b'.') {
            thread::park();
        }
    }
}
