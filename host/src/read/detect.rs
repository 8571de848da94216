//! Reading a text in the format that is named, or else in the one that fits. Where several fit, nothing is guessed.

use crate::failure::Fault;
use crate::read::alphabet::is_spaced;
use crate::read::census::Census;
use crate::read::format::{Format, MapFile};
use crate::read::legend::Legend;
use crate::read::source::Source;
use crate::read::text::{self, Preamble, is_pair};
use crate::read::{csv, inverted, maze, movingai, nightmare};

/// Reads any format but `ros` and `image`. `by_extension` is the format that the file's name gives.
pub fn read(
    source: &Source<'_>,
    format: Option<Format>,
    by_extension: Option<Format>,
    legend: &Legend,
) -> Result<MapFile, Fault> {
    // A legend is for `text` or `csv`, which has to be named unless the file's name gives it.
    let for_legend = |format| [Format::Text, Format::Csv][usize::from(format == Format::Csv)];
    let options = |format: Format| match by_extension.unwrap_or(Format::Text) == format {
        true => "--legend".into(),
        false => format!("--format {} --legend", format.name()),
    };
    let read = match format {
        Some(format) => read_as(source, format, legend).map_err(|fault| (Some(format), fault)),
        None => choose(source),
    };
    let mut map = read.map_err(|(format, mut fault)| {
        let takes_legend = [Format::Text, Format::Digits, Format::Csv];
        if let Some(format) = format.filter(|format| takes_legend.contains(format))
            && (format != Format::Digits
                || Census::new(source, format, legend, ..).unknown_bytes() > 0)
            && let Some(legend) = Census::new(source, for_legend(format), legend, ..).legend()
        {
            if format == Format::Text && legend.contains("space=") {
                fault.cause += "; a space is not a cell, so write '.' for floor";
            }
            let options = options(for_legend(format));
            fault.cause +=
                &format!("; you can say what the symbols mean, as with {options} '{legend}'");
        }
        fault
    })?;
    if matches!(map.format, Format::Csv | Format::Digits)
        && legend.is_empty()
        && let Some(legend) = inverted::legend(&map.grid)
    {
        let options = options(for_legend(map.format));
        map.notes.push(format!(
            "the map is made of 0 and 1, and here 0 is the wall; if 1 is its wall, give {options} {legend}"
        ));
    }
    if map.format == Format::Text {
        map.notes.extend(text::doubts(source, legend));
    }
    Ok(map)
}

fn read_as(source: &Source<'_>, format: Format, legend: &Legend) -> Result<MapFile, Fault> {
    match format {
        Format::Nightmare => nightmare::read(source),
        Format::Movingai => movingai::read(source),
        Format::Csv => csv::read(source, legend),
        Format::Maze => maze::read(source),
        _ => text::read(source, format, legend),
    }
}

/// The error has the format that was likeliest, unless several fit.
fn choose(source: &Source<'_>) -> Result<MapFile, (Option<Format>, Fault)> {
    let none = &Legend::default();
    let mut formats = vec![Format::Text, Format::Digits, Format::Csv];
    // The first line has no say, as one format may skip it and another not.
    let top = source.top();
    let voters = top[1.min(top.len() - 1)].number..=top[top.len() - 1].number;
    let census = |format| Census::new(source, format, none, voters.clone());
    formats.sort_by_cached_key(|&format| census(format).unknown_bytes());
    if nightmare::resembles(&top) {
        formats.insert(0, Format::Nightmare);
    }
    let preamble = Preamble::find(source, none);
    let (mut fits, mut faults) = (Vec::new(), Vec::new());
    for &format in &formats {
        match read_as(source, format, none) {
            Ok(map) if is_certain(&map, &preamble) => return Ok(map),
            Ok(map) => fits.push(map),
            // A fault with no place is not about this format: the text could not be read to its end.
            Err(fault) if fault.line.is_none() => return Err((None, fault)),
            Err(fault) => faults.push((format, fault)),
        }
    }
    // Ragged rows of digits are also a column of numbers, and a map that breaks off after its size line is also a
    // row of two. That is hardly what they were meant to be.
    let is_sized_map = preamble.size.is_some() && preamble.rows.iter().all(is_pair);
    let is_far_fetched =
        |map: &MapFile| map.format == Format::Csv && (map.grid.size.cols == 1 || is_sized_map);
    if let Some((format, mut fault)) = faults.into_iter().next()
        && format == formats[0]
        && fits.iter().all(is_far_fetched)
    {
        let name = format.name();
        fault.cause += &format!(" (read as {name}; --format names another format)");
        return Err((Some(format), fault));
    }
    if fits.iter().any(|map| map.grid != fits[0].grid) {
        let names: Vec<&str> = fits.iter().map(|map| map.format.name()).collect();
        let names = names.join(" or ");
        let cause = format!("this could be {names}, which differ: choose one with --format");
        return Err((None, Fault::new(cause)));
    }
    let mut map = fits.swap_remove(0);
    if map.format == Format::Digits && (fits.is_empty() || preamble.size.is_some()) {
        // One mistyped 0 in a text map leads here, and changes every cost.
        map.notes
            .push("read as digits: each digit is its cell's whole cost".into());
    }
    Ok(map)
}

/// Whatever else it could be, it is this.
fn is_certain(map: &MapFile, preamble: &Preamble<'_>) -> bool {
    let is_unspaced = preamble.rows.iter().any(|row| !is_spaced(*row));
    match map.format {
        Format::Text => {
            (preamble.size.is_some() && is_unspaced) || map.grid.markers.all().next().is_some()
        }
        Format::Nightmare => !map.grid.markers.goals.is_empty(),
        _ => false,
    }
}
