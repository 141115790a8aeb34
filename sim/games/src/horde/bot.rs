//! A player that takes the first choice, keeps its distance, and picks up embers.

use super::*;

impl Horde {
    pub(super) fn play_as(&self, world: &World, player: Player) -> PlayerInput {
        let (idle, beat) = (PlayerInput::new(), world.frame() % 40);
        let Some(id) = hero::of(world, player).filter(|_| self.screen == Screen::Playing) else {
            return match self.screen {
                Screen::Naming if beat == 0 => idle.with_typed("BOT\n"),
                _ => idle.hold_if(Menu::OK, beat == 20),
            };
        };
        let at = world.position(id);
        let gem = world
            .entities::<Gem>()
            .map(|gem| world.position(gem))
            .min_by_key(|gem| gem.distance(at));
        let king = world.all::<Foe>().find(|(_, foe)| foe.breed == foes::KING);
        let goal = king.map(|(king, _)| world.position(king)).or(gem).unwrap_or(arena::MIDDLE);
        let mut wish = world.tilemap().flow_toward(at, &[goal]);
        for threat in world.query_circle(at, 26, FOE | CURSE).entities() {
            let away = at - world.position(threat);
            wish += away.with_length(Fx::from(24) / (away.length() - 8).max(1));
        }
        let (way, is_cornered) =
            (wish.normalize(), !world.query_circle(at, 6, FOE | CURSE).is_empty());
        idle.hold_if(LEFT, way.x < fx!(-0.38))
            .hold_if(RIGHT, way.x > fx!(0.38))
            .hold_if(UP, way.y < fx!(-0.38))
            .hold_if(DOWN, way.y > fx!(0.38))
            .hold_if(DASH, is_cornered && beat.is_multiple_of(2))
    }
}
