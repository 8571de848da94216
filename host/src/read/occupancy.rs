//! From a shade of grey to a cost, by the rules of the ROS 2 map server.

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

impl Rule {
    pub const BARE_IMAGE: Self = Self {
        mode: Mode::Trinary,
        negate: false,
        occupied: 0.65,
        free: 0.196,
    };

    /// The cost of an opaque pixel; `None` is unknown space.
    pub fn cost(&self, grey: u8) -> Option<u8> {
        self.occupancy(grey).map(|occupancy| {
            if occupancy == OCCUPIED {
                WALL
            } else {
                1 + occupancy
            }
        })
    }

    fn occupancy(&self, grey: u8) -> Option<u8> {
        // One division rounds once, so that grey 204 is exactly on a threshold of 0.2.
        let share = f64::from(if self.negate { grey } else { 255 - grey }) / 255.0;
        match self.mode {
            Mode::Raw => (grey <= OCCUPIED).then_some(grey),
            _ if share >= self.occupied => Some(OCCUPIED),
            _ if share <= self.free => Some(0),
            Mode::Trinary => None,
            Mode::Scale => {
                Some((100.0 * (share - self.free) / (self.occupied - self.free)).round() as u8)
            }
        }
    }
}
