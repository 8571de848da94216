//! Dijkstra on a bucket queue (Dial's algorithm), in about 31 KB.

use super::{Cell, MOVES, Trip};
use alloc::boxed::Box;

/// Room for 10,000 cells and a border of walls, which spares the tests for the map's edges.
const CELLS: usize = 10_400;
/// The end of a list. It is on the border, so no cell has this index.
const END: u16 = 0;
const COSTS: usize = 16;

/// For four ways, with costs below 16. There is a byte of state and a list link for each cell, so
/// the queue cannot fill.
pub struct PlainBuckets {
    /// The cell's cost until it is reached; then the move that reached it, times [`COSTS`].
    state: [u8; CELLS],
    next: [u16; CELLS],
}

/// One column of border serves both sides.
fn stride(trip: &Trip) -> usize {
    trip.cols + 1
}

fn index(trip: &Trip, (row, col): Cell) -> usize {
    (row + 1) * stride(trip) + col
}

impl PlainBuckets {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            state: [0; CELLS],
            next: [END; CELLS],
        })
    }

    pub fn search(&mut self, trip: &Trip) -> Option<u64> {
        self.state.fill(0);
        for row in 0..trip.rows {
            let costs = &trip.costs[row * trip.cols..][..trip.cols];
            self.state[index(trip, (row, 0))..][..trip.cols].copy_from_slice(costs);
        }
        let (start, goal) = (index(trip, trip.start), index(trip, trip.goal));
        let stride = stride(trip);
        let mut heads = [END; COSTS];
        (self.state[start], self.next[start], heads[0]) = (0, END, start as u16);
        let (mut now, mut last_busy) = (0, 0);
        while now < last_busy + COSTS {
            let mut link = core::mem::replace(&mut heads[now % COSTS], END);
            while link != END {
                let index = usize::from(link);
                if index == goal {
                    return Some(now as u64);
                }
                (link, last_busy) = (self.next[index], now);
                // A macro, as a closure is not inlined at every level of optimisation.
                macro_rules! reach {
                    ($next:expr, $way:expr) => {
                        let cost = usize::from(self.state[$next]) % COSTS;
                        if cost != 0 {
                            self.state[$next] = $way * COSTS as u8;
                            let head = &mut heads[(now + cost) % COSTS];
                            self.next[$next] = core::mem::replace(head, $next as u16);
                        }
                    };
                }
                reach!(index - stride, 1);
                reach!(index - 1, 2);
                reach!(index + stride, 3);
                reach!(index + 1, 4);
            }
            now += 1;
        }
        None
    }

    /// After a search that found a route, visits its cells from the goal.
    pub fn walk_back(&self, trip: &Trip) {
        let offsets = MOVES.map(|(down, right)| down * stride(trip) as isize + right);
        let (start, mut index) = (index(trip, trip.start), index(trip, trip.goal));
        while index != start {
            let offset = offsets[usize::from(self.state[index]) / COSTS];
            index = core::hint::black_box(index.wrapping_add_signed(-offset));
        }
    }
}
