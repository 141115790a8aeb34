use super::*;

const COMBINATION: [Action; 14] =
    [UP, LEFT, LEFT, DOWN, RIGHT, UP, DOWN, DOWN, LEFT, RIGHT, RIGHT, UP, LEFT, DOWN];

/// Opens to fourteen presses, and starts again at a wrong one. What is in it is left out of saves.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Safe {
    matched: usize,
    presses: u32,
    interest: u32,
    #[serde(skip)]
    gold: u32,
}

impl Game for Safe {
    fn info() -> GameInfo {
        GameInfo::new("safe").actions(&ARROWS)
    }

    fn start(_: &mut World, _: &Setup) -> Self {
        Self::default()
    }

    fn update(&mut self, world: &mut World, input: &Inputs) {
        self.interest += self.gold;
        let Some(&wanted) = COMBINATION.get(self.matched) else { return };
        let pressed = ARROWS.into_iter().filter(|&arrow| input.pressed(arrow));
        if pressed.clone().count() > 0 {
            self.presses += 1;
            self.matched = if pressed.eq([wanted]) { self.matched + 1 } else { 0 };
        }
        if self.matched == COMBINATION.len() {
            self.gold = 100;
            world.mark("open");
        }
    }
}
