//! Map files of every format, read into a `Grid`.
//!
//! `input` gives bytes, `lines` makes lines of them, and `source` reads those ahead. `detect` picks the reader of a
//! text: `characters`, `csv` or `maze`. `ros` reads a description, and `image` the picture that it names.

pub mod alphabet;
mod census;
pub mod characters;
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
mod occupancy;
mod plain_pnm;
mod ros;
pub mod rows;
pub mod scenario;
mod source;
mod title;

use std::path::Path;

use crate::failure::{Failure, Fault, quoted};
use crate::read::format::{Format, MapFile};
use crate::read::input::Input;
use crate::read::legend::Legend;
use crate::read::lines::Lines;
use crate::read::source::Source;

/// Reads a map. `path` gives the extension, and the folder that a ROS map's image is in.
pub fn read_map(
    input: Input<'_>,
    path: &Path,
    format: Option<Format>,
    legend: &Legend,
) -> Result<MapFile, Failure> {
    let name = input.name.clone();
    read(input, path, format, legend).map_err(|fault| fault.in_file(&name))
}

fn read(
    mut input: Input<'_>,
    path: &Path,
    format: Option<Format>,
    legend: &Legend,
) -> Result<MapFile, Fault> {
    let by_extension = Format::from_extension(path);
    let first = input.peek(maze::MAZ_BYTES + 1)?;
    let mut format = format
        .or(by_extension)
        .or(image::resembles(&first).then_some(Format::Image));
    if !legend.is_empty() {
        check_legend(legend, *format.get_or_insert(Format::Text))?;
    }
    if format == Some(Format::Image) {
        let (grid, _) = image::read(input, &occupancy::Rule::BARE_IMAGE)?;
        return Ok(MapFile::new(Format::Image, grid, Vec::new()));
    }
    if format == Some(Format::Maze) && maze::is_maz(&first) {
        return Ok(MapFile::new(
            Format::Maze,
            maze::read_maz(&first)?,
            Vec::new(),
        ));
    }
    let source = Source::new(Lines::bounded(input.reader))?;
    let top = source.top();
    if top.is_empty() && (legend.listed(" ").is_none() || source.ahead().next().is_none()) {
        return Err(Fault::at(1, 1, "found an empty file, expected a map"));
    }
    let announced = [
        characters::moving_ai_header(&top).map(|_| Format::Movingai),
        maze::top_position(&top).map(|_| Format::Maze),
        ros::resembles(&top).then_some(Format::Ros),
    ];
    match format.or(announced.into_iter().flatten().next()) {
        Some(Format::Ros) => ros::read(&source, path),
        format => detect::read(&source, format, by_extension, legend),
    }
    .map_err(|fault| match scenario::resembles(&top) {
        true => top[0].fault("found a Moving AI scenario, expected a map: give its .map here, and this file after --scenario"),
        false => fault,
    })
}

fn check_legend(legend: &Legend, format: Format) -> Result<(), Fault> {
    let field = legend
        .entries
        .iter()
        .find(|entry| entry.symbol.chars().count() != 1);
    Err(Fault::new(match (format, field) {
        (Format::Csv, _) | (Format::Text, None) => return Ok(()),
        (Format::Text, Some(entry)) => format!(
            "--legend names {}, but a symbol of a text map is one character; for a table, give --format csv",
            quoted(&entry.symbol)
        ),
        _ => format!(
            "--legend is for text and csv maps, and this is read as {}; --format names another format",
            format.name()
        ),
    }))
}
