//! Any bytes as a scenario and as a cell on the command line: no panic, and every cell that comes out is on the map.
#![no_main]

use ignatius::Size;
use ignatius_cli::cli::cell::CellArgument;
use ignatius_cli::map::frame::{Frame, Point};
use ignatius_cli::map::grid::Grid;
use ignatius_cli::read::input::Lines;
use ignatius_cli::read::scenario;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let frame = Frame {
        origin: Point { x: -1.0, y: -2.0 },
        yaw: 0.3,
        resolution: 0.5,
        pixels: Size::new(5, 9),
        pixels_per_cell: 2,
    };
    let grid = Grid {
        frame: Some(frame),
        ..Grid::new(Size::new(3, 5), vec![1; 15])
    };
    if let Ok(scenario) = scenario::read(&mut Lines::new(bytes), &grid) {
        assert!(
            scenario
                .queries
                .iter()
                .all(|&(from, to)| grid.size.contains(from) && grid.size.contains(to))
        );
    }
    if let Ok(argument) = String::from_utf8_lossy(bytes).parse::<CellArgument>()
        && let Ok(cell) = argument.locate(&grid, "--from")
    {
        assert!(grid.size.contains(cell));
    }
});
