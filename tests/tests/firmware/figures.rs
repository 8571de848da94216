//! The promised bounds on flash, stack and instructions. All are exact counts, not times.
//!
//! `cargo test -p ignatius-tests --test firmware figures -- --include-ignored --nocapture` prints them.

use ignatius_cli::solve::board::Board;
use ignatius_cli::solve::planner::Answer;
use ignatius_tests::families::{self, Family};
use ignatius_tests::grid::Nightmare;
use object::{Object, ObjectSegment};

use crate::answers::hard_jobs;
use crate::rig::{Cable, Device, Job, Passing, Target};

fn instructions(answer: Answer) -> u64 {
    answer
        .device
        .expect("an emulated board is measured")
        .instructions
}

/// Prints the spread of `counts`, and returns its median and its greatest.
fn spread(name: &str, counts: impl Iterator<Item = u64>) -> (u64, u64) {
    let mut counts: Vec<_> = counts.collect();
    counts.sort_unstable();
    let (maps, least, median) = (counts.len(), counts[0], counts[counts.len() / 2]);
    let most = counts[maps - 1];
    println!("{name}, {maps} maps: least {least}, median {median}, most {most} instructions");
    (median, most)
}

fn microbit() -> Board {
    Board::emulate(Target::Microbit.elf()).unwrap()
}

/// The most instructions that the micro:bit spends on any of 50 maps of a family.
fn dearest_of(family: Family) -> u64 {
    let mut board = microbit();
    let solve = |case| instructions(Job::new(case).solve_on(&mut board));
    spread(family.name(), family.cases().take(50).map(solve)).1
}

#[test]
#[ignore = "needs QEMU and the board's Rust target"]
fn a_uniform_map_takes_at_most_2_200_000_instructions() {
    let most = dearest_of(Family::Uniform);
    assert!(most <= 2_200_000, "{most}");
}

#[test]
#[ignore = "needs QEMU and the board's Rust target"]
fn the_other_families_agree_with_the_oracle() {
    // No bound is promised for these; their counts are only printed.
    for family in [Family::Monsters, Family::Open, Family::Maze] {
        dearest_of(family);
    }
}

#[test]
#[ignore = "needs QEMU and the board's Rust target"]
fn the_wide_frontier_takes_at_most_10_000_000_instructions() {
    let count = instructions(Job::across(families::wide_frontier()).solve_on(&mut microbit()));
    println!("wide frontier: {count} instructions");
    assert!(count <= 10_000_000, "{count}");
}

#[test]
#[ignore = "needs QEMU and the board's Rust target"]
fn an_8x8_maze_takes_a_median_of_at_most_10_000_instructions() {
    let mut board = microbit();
    let solve = |maze: Nightmare| instructions(Job::escape_on(&maze, &mut board));
    let (median, _) = spread("8x8", families::nightmares().take(1001).map(solve));
    assert!(median <= 10_000, "{median}");
}

fn flash_bytes(target: Target) -> u64 {
    let bytes = std::fs::read(target.elf()).unwrap();
    let elf = object::File::parse(&*bytes).unwrap();
    let flash = elf.segments().map(|segment| segment.file_range().1).sum();
    println!("{}: {flash} bytes of flash", target.name());
    flash
}

#[test]
#[ignore = "needs the board's Rust target"]
fn the_microbit_image_takes_at_most_48_kib_of_flash() {
    // The castle alone is 5,000 bytes, so less would be a miscount.
    assert!((5000..=48 * 1024).contains(&flash_bytes(Target::Microbit)));
}

/// Reads the paint through a probe, so that the figure does not rest on the firmware's word.
fn the_stack_stays_within_2_kib_and_leaves_256_bytes_untouched(target: Target) {
    let device = Device::boot(target);
    Cable::with(
        &device,
        |passing: &Passing| passing.intact(),
        |cable| {
            let mut board = Board::open_port(&cable.path).unwrap();
            hard_jobs(target)
                .iter()
                .for_each(|job| drop(job.solve_on(&mut board)));
            families::nightmares()
                .take(50)
                .for_each(|maze| drop(Job::escape_on(&maze, &mut board)));
        },
    );
    let (bottom, top) = (target.symbol("_stack_end"), target.symbol("_stack_start"));
    let stack = device.probe().read(bottom, top - bottom);
    let untouched = 4 * stack
        .chunks(4)
        .take_while(|word| *word == [0xCC; 4])
        .count();
    let peak = stack.len() - untouched;
    println!(
        "{}: stack peak {peak}, untouched RAM {untouched} bytes",
        target.name()
    );
    assert!(peak <= 2048, "the stack peaks at {peak} bytes");
    assert!(
        untouched >= 256,
        "only {untouched} bytes of RAM are untouched"
    );

    let mut board = Board::emulate(target.elf()).unwrap();
    Job::escape_on(&families::nightmares().next().unwrap(), &mut board);
    let reported = hard_jobs(target)
        .iter()
        .map(|job| job.solve_on(&mut board).device.unwrap().stack_bytes)
        .max();
    assert_eq!(
        reported,
        Some(peak as u32),
        "--emulate reports what the probe sees"
    );
}

on_both_boards!(the_stack_stays_within_2_kib_and_leaves_256_bytes_untouched);
