//! Any bytes as a map in any format: no panic, and a map that is accepted is whole and survives preparation.
#![no_main]

use std::path::Path;

use ignatius_cli::map::grid::Grid;
use ignatius_cli::map::prepare::{Preparation, Unknown};
use ignatius_cli::read::input::{Input, Lines};
use ignatius_cli::read::{Format, Text, read_map, read_text};

const TEXT_FORMATS: [Format; 6] = [
    Format::Text,
    Format::Digits,
    Format::Nightmare,
    Format::Csv,
    Format::Movingai,
    Format::Ros,
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // `read_text` stops short of opening the image that a ROS map names.
    let text = |format| match read_text(&mut Lines::new(bytes), format) {
        Ok(Text::Map(map)) => Some(map),
        _ => None,
    };
    if let Some(told) = text(None) {
        let named = text(Some(told.format)).expect("a format that was told can also be named");
        assert_eq!(told.grid, named.grid);
    }
    let image = read_map(
        Input::new("image", bytes),
        Path::new("-"),
        Some(Format::Image),
    );
    for map in TEXT_FORMATS
        .into_iter()
        .filter_map(|format| text(Some(format)))
        .chain(image)
    {
        check(&map.grid);
        let steps = Preparation {
            unknown: Unknown::Free,
            shrink: 2,
            clearance: 1,
        };
        check(&steps.apply(map.grid).grid);
    }
});

fn check(grid: &Grid) {
    assert_eq!(grid.map().as_bytes().len(), grid.size.cells() as usize);
    let markers = grid
        .markers
        .start
        .iter()
        .chain(&grid.markers.goals)
        .chain(&grid.markers.refills);
    assert!(markers.copied().all(|cell| grid.size.contains(cell)));
}
