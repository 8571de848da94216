//! The colours of a picture. Markers also carry a letter, so none depends on colour alone.

use ignatius::WALL;

pub type Colour = [u8; 3];

pub const PAPER: Colour = [255, 255, 255];
pub const INK: Colour = [38, 43, 54];
pub const RULE: Colour = [200, 203, 210];
pub const ROUTE: Colour = [20, 100, 230];
pub const START: Colour = [0, 135, 80];
pub const GOAL: Colour = [205, 30, 60];
pub const REFILL: Colour = [0, 135, 165];
pub const NEAREST: Colour = [125, 60, 190];

const FLOOR: Colour = [246, 245, 240];
const SLIGHTLY_ROUGH: Colour = [240, 226, 186];
const ROUGHEST: Colour = [184, 138, 66];
const EMPTY: Colour = [255, 45, 85];

/// The charge is shown in this many steps above empty, which keeps the stretches of one colour long.
pub const CHARGE_LEVELS: u32 = 16;

pub fn charge_level(charge: u32, capacity: u32) -> u32 {
    (u64::from(charge) * u64::from(CHARGE_LEVELS) / u64::from(capacity.max(1))) as u32
}

pub fn charge_colour(level: u32) -> Colour {
    mix(EMPTY, ROUTE, level as f32 / CHARGE_LEVELS as f32)
}

pub fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    std::array::from_fn(|i| {
        (f32::from(from[i]) * (1.0 - share) + f32::from(to[i]) * share).round() as u8
    })
}

/// A colour for each cost, spread over the costs that one map has.
pub struct Shades {
    pub dearest: u8,
    colours: [Colour; 256],
}

impl Shades {
    pub fn new(dearest: u8) -> Self {
        let colours = std::array::from_fn(|cost| match cost as u8 {
            WALL => INK,
            1 => FLOOR,
            cost => mix(
                SLIGHTLY_ROUGH,
                ROUGHEST,
                f32::from(cost - 1) / f32::from(dearest.max(cost) - 1),
            ),
        });
        Self { dearest, colours }
    }

    pub fn of(&self, cost: u8) -> Colour {
        self.colours[usize::from(cost)]
    }
}
