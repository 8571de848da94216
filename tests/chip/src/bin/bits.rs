//! Answers the benchmark's jobs with Ignatius on a `BitMap`, where the search jumps.

#![no_std]
#![no_main]

extern crate alloc;

use alloc::vec;
use ignatius::{BitMap, Position, WALL, bit_map_words};
use ignatius_chip::{planning, qemu};

#[cortex_m_rt::entry]
fn main() -> ! {
    qemu::serve(|job| {
        let size = planning::size(job);
        let mut words = vec![0; bit_map_words(size)];
        let mut map = BitMap::lend(size, &mut words).unwrap();
        for (row, costs) in (0..).zip(job.costs.chunks(job.cols.into())) {
            for (col, _) in (0..).zip(costs).filter(|&(_, &cost)| cost == WALL) {
                map.set(Position::new(row, col), true).unwrap();
            }
        }
        planning::answer(job, &BitMap::view(size, &words).unwrap())
    })
}
