//! Answers the benchmark's jobs with Ignatius on a `PackedMap`.

#![no_std]
#![no_main]

extern crate alloc;

use alloc::vec::Vec;
use ignatius::PackedMap;
use ignatius_chip::{planning, qemu};

#[cortex_m_rt::entry]
fn main() -> ! {
    qemu::serve(|job| {
        let pair = |costs: &[u8]| costs[0] | costs.get(1).unwrap_or(&0) << 4;
        let bytes: Vec<u8> = job.costs.chunks(2).map(pair).collect();
        planning::answer(job, &PackedMap::new(planning::size(job), &bytes).unwrap())
    })
}
