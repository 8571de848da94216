//! Dijkstra on a bucket queue (Dial's algorithm), in about 30 KB.

use super::Trip;
use alloc::boxed::Box;

const CELLS: usize = 10_000;
const END: u16 = u16::MAX;

/// For four ways on maps of up to 10,000 cells and 255 a side, with costs below 16. There is a
/// byte of state and a list link for each cell, so the queue cannot fill.
pub struct PlainBuckets {
    came_by: [u8; CELLS],
    /// A link is a row and a column, which spares a division.
    next: [u16; CELLS],
}

impl PlainBuckets {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            came_by: [0; CELLS],
            next: [0; CELLS],
        })
    }

    #[inline(always)]
    pub fn search(&mut self, trip: &Trip) -> Option<u64> {
        let link = |(row, col)| (row << 8 | col) as u16;
        // Slices of one length need one bounds check between them.
        let costs = trip.costs;
        let came_by = &mut self.came_by[..costs.len()];
        let links = &mut self.next[..costs.len()];
        let (start, goal) = (trip.index(trip.start), trip.index(trip.goal));
        let mut heads = [END; 16];
        came_by.fill(0);
        (came_by[start], links[start], heads[0]) = (1, END, link(trip.start));
        let (mut now, mut queued) = (0, 1);
        while queued > 0 {
            while heads[now % 16] == END {
                now += 1;
            }
            let head = usize::from(heads[now % 16]);
            let cell = (head >> 8, head & 0xFF);
            heads[now % 16] = links[trip.index(cell)];
            queued -= 1;
            if trip.index(cell) == goal {
                return Some(now as u64);
            }
            trip.each_side(
                cell,
                #[inline(always)]
                |next, cell, way| {
                    if came_by[next] == 0 && costs[next] != 0 {
                        came_by[next] = way;
                        let head = &mut heads[(now + usize::from(costs[next])) % 16];
                        links[next] = core::mem::replace(head, link(cell));
                        queued += 1;
                    }
                },
            );
        }
        None
    }

    /// After a search that found a route.
    pub fn walk_back(&self, trip: &Trip) {
        trip.walk_back(&self.came_by);
    }
}
