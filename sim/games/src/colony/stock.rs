//! Wood and stone.

use super::*;
use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Material {
    Wood,
    Stone,
}

impl Material {
    /// It is also the name of its sprite.
    pub fn name(self) -> &'static str {
        match self {
            Self::Wood => "wood",
            Self::Stone => "stone",
        }
    }
}

/// What a colonist carries, or what a structure costs.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Load {
    pub material: Material,
    pub amount: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stock {
    pub wood: i32,
    pub stone: i32,
}

impl Stock {
    pub const AT_START: Self = Self { wood: 10, stone: 10 };

    pub fn has(self, load: Load) -> bool {
        self[load.material] >= load.amount
    }

    pub fn put(&mut self, load: Load) {
        self[load.material] += load.amount;
    }

    pub fn take(&mut self, load: Load) {
        self[load.material] -= load.amount;
    }
}

impl Index<Material> for Stock {
    type Output = i32;

    fn index(&self, material: Material) -> &i32 {
        match material {
            Material::Wood => &self.wood,
            Material::Stone => &self.stone,
        }
    }
}

impl IndexMut<Material> for Stock {
    fn index_mut(&mut self, material: Material) -> &mut i32 {
        match material {
            Material::Wood => &mut self.wood,
            Material::Stone => &mut self.stone,
        }
    }
}
