//! From a shade of grey to a cost, by the rules of the map server of Nav2, from Jazzy on.

use ignatius::WALL;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Trinary,
    Scale,
    Raw,
}

#[derive(Clone, Copy, Debug)]
pub struct Rule {
    pub mode: Mode,
    pub negate: bool,
    pub occupied: f64,
    pub free: f64,
}

const OCCUPIED: u8 = 100;
/// The grey in which map savers write unexplored space.
pub const UNEXPLORED: u8 = 205;

impl Rule {
    pub const BARE_IMAGE: Self = Self {
        mode: Mode::Trinary,
        negate: false,
        occupied: 0.65,
        free: 0.196,
    };

    /// `None` is unknown space.
    pub fn cost(&self, grey: u8, is_opaque: bool) -> Option<u8> {
        // One division rounds once, so that grey 204 is exactly on a threshold of 0.2.
        let share = f64::from(if self.negate { grey } else { 255 - grey }) / 255.0;
        let occupancy = match self.mode {
            Mode::Raw => (grey <= OCCUPIED).then_some(grey)?,
            _ if !is_opaque => return None,
            _ if share <= self.free => 0,
            _ if share >= self.occupied => OCCUPIED,
            Mode::Trinary => return None,
            Mode::Scale => {
                (100.0 * (share - self.free) / (self.occupied - self.free)).round() as u8
            }
        };
        Some(if occupancy == OCCUPIED {
            WALL
        } else {
            1 + occupancy
        })
    }
}
