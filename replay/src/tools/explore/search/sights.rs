//! What a player would see to point at, or to type.

use ratchet_sim::{
    __survey::{Survey, mix},
    Figure, Fx, Item, Plane, Rect, Rng, Scene, Simulation, Transform, Vec2, vec2,
};

const LONGEST_WORD_BYTES: usize = 32;

/// What the pointer is put on.
#[derive(Clone, Copy)]
pub(crate) enum Aim {
    Anywhere,
    /// Each look is as likely as another, so one button counts as a hundred tiles.
    Drawn,
    /// If there is none, what is drawn.
    Entity,
}

impl Aim {
    pub const ALL: [Self; 3] = [Self::Anywhere, Self::Drawn, Self::Entity];
}

#[derive(Default)]
pub(super) struct Sights {
    /// What is drawn, sorted by a hash of its look.
    targets: Vec<(u64, Plane, Rect)>,
    /// Where each look begins in `targets`.
    looks: Vec<usize>,
    entities: Vec<Vec2>,
    words: Vec<String>,
}

impl Sights {
    pub fn of(simulation: &Simulation, scene: &Scene) -> Self {
        let mut words = Vec::new();
        if simulation.info().reads_text {
            for text in scene.texts().chain(Survey::texts(simulation).iter().map(String::as_str)) {
                let parts = text.lines().chain(text.split(|it: char| !it.is_alphanumeric()));
                let parts = parts.filter(|part| (1..=LONGEST_WORD_BYTES).contains(&part.len()));
                words.extend(parts.map(str::to_owned));
            }
            words.sort();
            words.dedup();
        }
        let targets = scene.items.iter().map(|item| (look(item), item.plane, item.bounds()));
        let mut targets = Vec::from_iter(targets);
        targets.sort_by_key(|target| target.0);
        let is_first = |&index: &usize| index == 0 || targets[index - 1].0 != targets[index].0;
        let entities = simulation.world().all::<Transform>().map(|(_, it)| it.position).collect();
        Self { looks: (0..targets.len()).filter(is_first).collect(), targets, entities, words }
    }

    /// A word or a line that is on the screen or in the state.
    pub fn word(&self, rng: &mut Rng) -> Option<&str> {
        let count = u32::try_from(self.words.len()).ok().filter(|&count| count > 0)?;
        Some(&self.words[rng.range(0..count) as usize])
    }

    /// A point in the world, and the same on the canvas.
    pub fn aim(&self, aim: Aim, simulation: &Simulation, rng: &mut Rng) -> (Vec2, Vec2) {
        let (viewport, info) = (simulation.viewport(), simulation.info());
        let canvas = Rect::new(Vec2::ZERO, info.canvas);
        let (plane, point) = match (aim, rng.try_pick(&self.entities), rng.try_pick(&self.looks)) {
            (Aim::Entity, Some(position), _) => (Plane::World, position),
            (Aim::Entity | Aim::Drawn, _, Some(first)) => {
                let rest = &self.targets[first..];
                let (_, plane, area) =
                    rng.pick(&rest[..rest.partition_point(|it| it.0 == rest[0].0)]);
                let anywhere = point_in(area, rng);
                (plane, rng.pick(&[area.center(), anywhere]))
            }
            _ if info.player_camera && rng.chance(Fx::HALF) => {
                (Plane::World, point_in(Rect::new(Vec2::ZERO, simulation.world().size()), rng))
            }
            _ => (Plane::Canvas, point_in(canvas, rng)),
        };
        let screen = if plane == Plane::Canvas { point } else { viewport.world_to_screen(point) };
        if plane == Plane::World && info.player_camera && !canvas.contains(screen) {
            // The player would have moved the camera there.
            return (point.floor(), canvas.center().floor());
        }
        let screen = canvas.clamp(screen).floor();
        (viewport.screen_to_world(screen).floor(), screen)
    }
}

fn look(item: &Item) -> u64 {
    let figure = match &item.figure {
        Figure::Sprite { sprite, .. } => sprite.index() as u64,
        Figure::Text { text, .. } => text.bytes().map(u64::from).fold(0, mix),
        _ => u32::from_le_bytes([item.color.r, item.color.g, item.color.b, 1]).into(),
    };
    mix(figure, (item.plane == Plane::Canvas).into())
}

fn point_in(area: Rect, rng: &mut Rng) -> Vec2 {
    let mut share = || rng.range(Fx::ZERO..Fx::ONE);
    area.min + area.size() * vec2(share(), share())
}
