use super::*;

const PASSWORD: &str = "owl42";

/// Asks for the name that it shows, and then for a password, which starts again at a wrong
/// character. It panics on letting the player in.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Terminal {
    name: String,
    is_known: bool,
    matched: usize,
}

impl Game for Terminal {
    fn info() -> GameInfo {
        GameInfo::new("terminal").reads_text()
    }

    fn start(_: &mut World, _: &Setup) -> Self {
        Self::default()
    }

    fn update(&mut self, world: &mut World, input: &Inputs) {
        for character in input.typed() {
            if self.is_known {
                let is_right = PASSWORD[self.matched..].starts_with(character);
                self.matched = if is_right { self.matched + 1 } else { 0 };
                assert!(self.matched < PASSWORD.len(), "there is no home folder");
            } else if character == '\n' {
                self.is_known = std::mem::take(&mut self.name) == "visitor";
                if self.is_known {
                    world.mark("known");
                }
            } else if self.name.len() < 40 {
                self.name.push(character);
            }
        }
    }

    fn draw(&self, _: &World, draw: &mut Draw) {
        let prompt = if self.is_known { "PASSWORD:" } else { "LOG IN AS VISITOR, PLEASE:" };
        draw.canvas().text(prompt, vec2(4, 4));
    }
}
