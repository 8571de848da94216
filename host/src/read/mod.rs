//! Map files of every format, read into a `Grid`.
//!
//! `input` gives bytes, `lines` makes lines of them, and `source` reads those ahead. `detect` picks the reader of a
//! text: `text`, `csv`, `nightmare`, `movingai` or `maze`. `ros` reads a description, and `image` a picture.

pub mod alphabet;
mod census;
mod csv;
mod detect;
mod fields;
pub mod format;
mod headings;
mod image;
pub mod input;
mod inverted;
pub mod legend;
pub mod lines;
mod maze;
mod movingai;
pub mod nightmare;
mod occupancy;
mod plain_pnm;
mod ros;
pub mod rows;
pub mod scenario;
mod source;
mod text;
mod title;
mod yaml;

use std::path::Path;

use crate::failure::{Fault, quoted};
use crate::read::format::{Format, MapFile};
use crate::read::input::Input;
use crate::read::legend::Legend;
use crate::read::lines::Lines;
use crate::read::source::Source;

/// Reads a map. `path` gives the extension, and the folder that a ROS map's image is in.
pub fn read_map(
    mut input: Input<'_>,
    path: &Path,
    format: Option<Format>,
    legend: &Legend,
) -> Result<MapFile, Fault> {
    let by_extension = Format::from_extension(path);
    let first = input.peek(maze::MAZ_BYTES + 1)?;
    let by_signature = image::resembles(&first).then_some(Format::Image);
    let mut format = format.or(by_extension).or(by_signature);
    if !legend.is_empty() {
        check_legend(legend, *format.get_or_insert(Format::Text))?;
    }
    if format == Some(Format::Image) {
        let (grid, _) = image::read(input, &occupancy::Rule::BARE_IMAGE)?;
        return Ok(MapFile::new(Format::Image, grid, Vec::new()));
    }
    if format == Some(Format::Maze) && maze::is_maz(&first) {
        let grid = maze::read_maz(&first)?;
        return Ok(MapFile::new(Format::Maze, grid, Vec::new()));
    }
    let source = Source::new(Lines::bounded(input.reader))?;
    let top = source.top();
    if top.is_empty() && (legend.listed(" ").is_none() || source.ahead().next().is_none()) {
        return Err(Fault::at(1, 1, "found an empty file, expected a map"));
    }
    let announced = [
        movingai::header_position(&top).map(|_| Format::Movingai),
        maze::resembles(&top).then_some(Format::Maze),
        yaml::resembles(&top).then_some(Format::Ros),
    ];
    let map = match format.or(announced.into_iter().flatten().next()) {
        Some(Format::Ros) => ros::read(&source, path),
        format => detect::read(&source, format, by_extension, legend),
    };
    if map.is_err() && scenario::resembles(&top) {
        let cause = "found a scenario, expected its map; name this file after --scenario";
        return Err(top[0].fault(cause));
    }
    map
}

fn check_legend(legend: &Legend, format: Format) -> Result<(), Fault> {
    let mut symbols = legend.entries.iter().map(|entry| &entry.symbol);
    let cause = match (format, symbols.find(|symbol| symbol.chars().count() != 1)) {
        (Format::Csv, _) | (Format::Text, None) => return Ok(()),
        (Format::Text, Some(field)) => format!(
            "{} is not one character, so it needs --format csv",
            quoted(field)
        ),
        _ => format!(
            "it is for text and csv maps, and this is read as {}",
            format.name()
        ),
    };
    Err(Fault::new(format!("--legend does not apply: {cause}")))
}
