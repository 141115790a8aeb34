//! The shape of `assets/towers/tuning.toml`.

use super::*;

#[derive(Deserialize)]
pub struct Tuning {
    pub gold: i32,
    pub lives: i32,
    pub first_rest_frames: u32,
    pub rest_frames: u32,
    pub early_gold: i32,
    pub refund: Fx,
    pub upgrade: Upgrade,
    towers: TowerTable,
    enemies: EnemyTable,
    pub waves: Vec<Wave>,
}

#[derive(Deserialize)]
pub struct Upgrade {
    pub most_levels: u32,
    cost: Fx,
    damage: Fx,
    range: Fx,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum TowerKind {
    #[default]
    Archer,
    Cannon,
    Frost,
}

impl TowerKind {
    /// Also the name of its sprite and its sound.
    pub fn name(self) -> &'static str {
        match self {
            Self::Archer => "archer",
            Self::Cannon => "cannon",
            Self::Frost => "frost",
        }
    }
}

#[derive(Deserialize)]
struct TowerTable {
    archer: TowerStats,
    cannon: TowerStats,
    frost: TowerStats,
}

#[derive(Clone, Copy, Deserialize)]
pub struct TowerStats {
    pub cost: i32,
    pub range: Fx,
    pub damage: i32,
    pub reload_frames: u32,
    pub shot_speed: Fx,
    pub splash: Option<Fx>,
    pub chill: Option<Chill>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Chill {
    /// The share of its speed that an enemy keeps.
    pub speed: Fx,
    pub frames: u32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EnemyKind {
    Slime,
    Imp,
    Knight,
    Ogre,
}

#[derive(Deserialize)]
struct EnemyTable {
    slime: EnemyStats,
    imp: EnemyStats,
    knight: EnemyStats,
    ogre: EnemyStats,
}

#[derive(Clone, Copy, Deserialize)]
pub struct EnemyStats {
    pub health: i32,
    pub speed: Fx,
    pub armor: i32,
    pub bounty: i32,
    pub harm: i32,
}

#[derive(Deserialize)]
pub struct Wave {
    pub toughness: Fx,
    pub groups: Vec<Group>,
}

#[derive(Deserialize)]
pub struct Group {
    pub enemy: EnemyKind,
    pub count: u32,
    pub gap_frames: u32,
}

impl Tuning {
    /// Levels count from 1. The cost is that of reaching this level from the one below.
    pub fn tower(&self, kind: TowerKind, level: u32) -> TowerStats {
        let first = match kind {
            TowerKind::Archer => self.towers.archer,
            TowerKind::Cannon => self.towers.cannon,
            TowerKind::Frost => self.towers.frost,
        };
        (1..level).fold(first, |below, _| TowerStats {
            cost: (below.cost * self.upgrade.cost).round().to_int(),
            damage: (below.damage * self.upgrade.damage).round().to_int(),
            range: below.range * self.upgrade.range,
            ..below
        })
    }

    pub fn enemy(&self, kind: EnemyKind) -> EnemyStats {
        match kind {
            EnemyKind::Slime => self.enemies.slime,
            EnemyKind::Imp => self.enemies.imp,
            EnemyKind::Knight => self.enemies.knight,
            EnemyKind::Ogre => self.enemies.ogre,
        }
    }

    /// The wave that follows once this many have begun, unless that was the last.
    pub fn wave_after(&self, begun: u32) -> Option<&Wave> {
        (0..).zip(&self.waves).find(|(before, _)| *before == begun).map(|(_, wave)| wave)
    }
}
