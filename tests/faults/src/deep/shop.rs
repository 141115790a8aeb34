use super::*;

const CLICK: Action = Action::new(0, "click").on(&[Button::MouseLeft]);

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Page {
    Title,
    Town,
    Market,
    Stall,
    BackRoom,
}

#[derive(Clone, Copy)]
enum Choice {
    Open(Page),
    Buy,
    Sell,
    Enchant,
}

/// Menus for the pointer, where a click on no button goes back to the title. Selling an enchanted
/// sword pays for it and leaves its charm behind, which may then be sold with no sword.
#[derive(Clone, Serialize, Deserialize)]
pub struct Shop {
    page: Page,
    swords: i32,
    charms: i32,
}

impl Shop {
    fn buttons(&self) -> Vec<(&'static str, Rect, Choice)> {
        let at = |x, y| Rect::ints(x, y, 24, 9);
        let back = |page| ("BACK", at(4, 340), Choice::Open(page));
        match self.page {
            Page::Title => vec![("PLAY", at(300, 200), Choice::Open(Page::Town))],
            Page::Town => {
                vec![("SHOP", at(520, 60), Choice::Open(Page::Market)), back(Page::Title)]
            }
            Page::Market => vec![
                ("ARMS", at(90, 120), Choice::Open(Page::Stall)),
                ("DOOR", at(410, 290), Choice::Open(Page::BackRoom)),
                back(Page::Town),
            ],
            Page::Stall => vec![
                ("BUY", at(200, 40), Choice::Buy),
                ("SELL", at(200, 80), Choice::Sell),
                back(Page::Market),
            ],
            Page::BackRoom => vec![("RUNE", at(600, 170), Choice::Enchant), back(Page::Market)],
        }
    }
}

impl Game for Shop {
    fn info() -> GameInfo {
        GameInfo::new("shop").canvas(640, 360).actions(&[CLICK])
    }

    fn start(_: &mut World, _: &Setup) -> Self {
        Self { page: Page::Title, swords: 0, charms: 0 }
    }

    fn update(&mut self, _: &mut World, input: &Inputs) {
        if !input.pressed(CLICK) {
            return;
        }
        match self.buttons().iter().find(|it| it.1.contains(input.screen())).map(|it| it.2) {
            None => self.page = Page::Title,
            Some(Choice::Open(page)) => self.page = page,
            Some(Choice::Buy) => self.swords = 3.min(self.swords + 1),
            Some(Choice::Enchant) => self.charms = self.charms.max(self.swords / 3),
            Some(Choice::Sell) => self.swords -= i32::from(self.swords + self.charms > 0),
        }
    }

    fn draw(&self, _: &World, draw: &mut Draw) {
        for (label, area, _) in self.buttons() {
            draw.canvas().rect(area).color(Color::GRAY);
            draw.canvas().text(label, area.min + vec2(1, 1));
        }
    }

    fn check(&self, _: &World) -> Result<(), String> {
        if self.swords >= 0 { Ok(()) } else { Err(format!("{} swords are owned", self.swords)) }
    }
}
