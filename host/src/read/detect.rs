//! Reading a text in the format that is named, or else in the one that fits. Where several fit, nothing is guessed.

use crate::failure::Fault;
use crate::read::alphabet::{DIGITS, TEXT, is_spaced};
use crate::read::characters::{self, Preamble, is_pair};
use crate::read::format::{Format, MapFile};
use crate::read::legend::Legend;
use crate::read::rows::Symbol;
use crate::read::source::Source;
use crate::read::{advice, csv, maze};

/// Reads any format but `ros` and `image`. `by_extension` is the format that the file's name gives.
pub fn read(
    source: &Source<'_>,
    format: Option<Format>,
    by_extension: Option<Format>,
    legend: &Legend,
) -> Result<MapFile, Fault> {
    // The format that a legend for this map would need, and the option that names it unless the file's name does.
    let for_legend = |format| {
        let format = if format == Format::Csv {
            format
        } else {
            Format::Text
        };
        let is_implied = by_extension.unwrap_or(Format::Text) == format;
        (
            format,
            if is_implied {
                String::new()
            } else {
                format!("--format {} ", format.name())
            },
        )
    };
    let read = match format {
        Some(format) => read_as(source, format, legend).map_err(|fault| (Some(format), fault)),
        None => choose(source),
    };
    let mut map = read.map_err(|(format, mut fault)| {
        if let Some(format @ (Format::Text | Format::Digits | Format::Csv)) = format {
            let (format, option) = for_legend(format);
            let advice = advice::for_unknown_symbols(source, format, legend, &option);
            fault
                .cause
                .extend(advice.map(|advice| format!("; {advice}")));
        }
        fault
    })?;
    if matches!(map.format, Format::Csv | Format::Digits) && legend.is_empty() {
        map.notes.extend(advice::for_inverted_walls(
            &map.grid,
            &for_legend(map.format).1,
        ));
    }
    Ok(map)
}

fn read_as(source: &Source<'_>, format: Format, legend: &Legend) -> Result<MapFile, Fault> {
    match format {
        Format::Digits => characters::read(source, format, &DIGITS, legend),
        Format::Nightmare => characters::read_nightmare(source),
        Format::Movingai => characters::read_moving_ai(source),
        Format::Csv => csv::read(source, legend),
        Format::Maze => maze::read(source),
        _ => characters::read(source, Format::Text, &TEXT, legend),
    }
}

/// The error has the format that was likeliest, unless several fit.
fn choose(source: &Source<'_>) -> Result<MapFile, (Option<Format>, Fault)> {
    let none = &Legend::default();
    let mut formats = vec![Format::Text, Format::Digits, Format::Csv];
    // The first line has no say, as one format may skip it and another not.
    let top = source.top();
    let voters = top[1.min(top.len() - 1)].number..=top[top.len() - 1].number;
    formats.sort_by_cached_key(|&format| {
        let mut strangers = 0;
        let count =
            |(symbol, meaning): Symbol<'_>| strangers += meaning.map_or(symbol.len(), |_| 0);
        advice::each_symbol(source, format, none, voters.clone(), count);
        strangers
    });
    if characters::resembles_nightmare(&top) {
        formats.insert(0, Format::Nightmare);
    }
    let preamble = Preamble::find(source, none);
    let (mut fits, mut faults) = (Vec::new(), Vec::new());
    for &format in &formats {
        match read_as(source, format, none) {
            Ok(map) if is_certain(&map, &preamble) => return Ok(map),
            Ok(map) => fits.push(map),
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
        fault.cause += &format!(
            " (read as {}; --format names another format)",
            format.name()
        );
        return Err((Some(format), fault));
    }
    if fits.iter().any(|map| map.grid != fits[0].grid) {
        let names: Vec<&str> = fits.iter().map(|map| map.format.name()).collect();
        let cause = format!(
            "this could be {}, which give different maps: choose one with --format",
            names.join(" or ")
        );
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
