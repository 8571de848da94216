//! Answers the benchmark's jobs with Ignatius on a `Maze`, whose bytes count as its memory too.

#![no_std]
#![no_main]

use ignatius::{Direction, Maze, Size, maze_bytes};
use ignatius_chip::{planning, qemu};

const SIZE: Size = Size::new(16, 16);

#[cortex_m_rt::entry]
fn main() -> ! {
    qemu::serve(|job| {
        let mut maze = Maze::new(planning::size(job), [0; maze_bytes(SIZE)]).unwrap();
        for (cell, side) in &job.thin_walls {
            let side = Direction::STRAIGHT[usize::from(*side)];
            maze.set(planning::position(cell), side, true).unwrap();
        }
        let mut report = planning::answer(job, &maze);
        report.bytes += size_of_val(&maze);
        report
    })
}
