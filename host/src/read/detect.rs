//! Telling the format from the content, and refusing to guess.
//!
//! Whether a text fits a format can hang on its last row, and standard input cannot be read twice. So all formats
//! that could apply read the stream side by side, each until its first fault.

use super::rows::{Alphabet, marks, size_line};
use super::top::Top;
use super::{Format, MapFile, Opened, RowReader, csv, digits, movingai, nightmare, ros, text, top};
use crate::failure::Fault;
use crate::read::input::{Line, Lines};

/// The formats that announce themselves.
pub fn by_keywords(head: &[Line<'_>]) -> Option<Format> {
    if movingai::header_position(head).is_some() {
        return Some(Format::Movingai);
    }
    if super::maze::top_position(head).is_some() {
        return Some(Format::Maze);
    }
    ros::resembles(head).then_some(Format::Ros)
}

struct Attempt {
    format: Format,
    reader: Result<Box<dyn RowReader>, Fault>,
}

impl Attempt {
    fn begin(format: Format, head: &[Line<'_>], may_have_title: bool) -> Self {
        let opened: Opened = match format {
            Format::Text => text::open(head, may_have_title),
            Format::Digits => digits::open(head, may_have_title),
            Format::Csv => csv::open(head, may_have_title),
            Format::Nightmare => nightmare::open(head),
            Format::Movingai => movingai::open(head),
            Format::Ros | Format::Image | Format::Maze => Err(Fault::new(format!(
                "the {format} format has no rows of text"
            ))),
        };
        let reader = opened.and_then(|(mut reader, above)| {
            head[above..]
                .iter()
                .try_for_each(|line| reader.push(*line))?;
            Ok(reader)
        });
        Self { format, reader }
    }

    fn push(&mut self, line: Line<'_>) {
        if let Ok(reader) = &mut self.reader
            && let Err(fault) = reader.push(line)
        {
            self.reader = Err(fault);
        }
    }
}

/// Reads `head` and the rest of `lines` in the given format, or in the one that fits.
pub fn read_rows(
    head: &[Line<'_>],
    lines: &mut Lines<'_>,
    format: Option<Format>,
) -> Result<MapFile, Fault> {
    let mut attempts = match format {
        Some(format) => vec![Attempt::begin(format, head, true)],
        None => candidates(head),
    };
    while attempts.iter().any(|attempt| attempt.reader.is_ok())
        && let Some(line) = lines.next_line()?
    {
        attempts.iter_mut().for_each(|attempt| attempt.push(line));
    }
    let likeliest = attempts[0].format;
    let mut results: Vec<_> = attempts
        .into_iter()
        .map(|attempt| attempt.reader?.finish())
        .collect();
    let map = match format {
        Some(_) => results.remove(0)?,
        None => choose(head, results, likeliest)?,
    };
    Ok(match map.format {
        Format::Csv | Format::Digits => map.noting_inverted_walls(),
        _ => map,
    })
}

/// The formats to try, the likeliest first: if none fits, its fault is the one to report.
fn candidates(head: &[Line<'_>]) -> Vec<Attempt> {
    let table = csv::Table::new(head);
    // What is a row to one format must not be waved through as a title by another.
    let begins_with_row = table.begins_with_row()
        || top::begins_with_row(head, &text::ALPHABET)
        || top::begins_with_row(head, &digits::ALPHABET);
    let misfit = |alphabet: &Alphabet| {
        let of_line = |line: &Line<'_>| {
            let strangers = marks(*line).count() - alphabet.cells_in(*line);
            strangers.max(usize::from(!alphabet.accepts(*line)))
        };
        // A size line is at home in either alphabet.
        badness(
            head.iter()
                .filter(|line| size_line(**line).is_none())
                .map(of_line),
        )
    };
    let mut ranked = [
        (misfit(&text::ALPHABET), Format::Text),
        (misfit(&digits::ALPHABET), Format::Digits),
        (badness(table.misfits()), Format::Csv),
    ];
    ranked.sort_by_key(|&(misfit, _)| misfit);
    let nightmare = nightmare::resembles(head).then_some(Format::Nightmare);
    let formats = nightmare
        .into_iter()
        .chain(ranked.map(|(_, format)| format));
    formats
        .map(|format| Attempt::begin(format, head, !begins_with_row))
        .collect()
}

/// Lines that do not fit count before characters, or one long title would outweigh all the rows.
fn badness(misfits: impl Iterator<Item = usize>) -> (usize, usize) {
    misfits.fold((0, 0), |(lines, characters), misfit| {
        (lines + misfit.min(1), characters + misfit)
    })
}

fn choose(
    head: &[Line<'_>],
    results: Vec<Result<MapFile, Fault>>,
    likeliest: Format,
) -> Result<MapFile, Fault> {
    let fault = results[0].as_ref().err().cloned();
    let mut fits: Vec<MapFile> = results.into_iter().flatten().collect();
    let is_certain = |map: &MapFile| match map.format {
        Format::Text => text::is_certain(head),
        Format::Nightmare => !map.grid.markers.goals.is_empty(),
        _ => false,
    };
    if let Some(certain) = fits.iter().position(is_certain) {
        return Ok(fits.swap_remove(certain));
    }
    // Ragged rows of digits are also a column of numbers, and a map that breaks off after its size line is also a
    // row of two. That is hardly what they were meant to be.
    let top = Top::find(head, &digits::ALPHABET);
    let is_pair = |row: &Line<'_>| marks(*row).count() == 2;
    let is_sized_map = top.size_line.is_some() && top.rows.iter().all(is_pair);
    let is_far_fetched =
        |map: &MapFile| map.format == Format::Csv && (map.grid.size.cols == 1 || is_sized_map);
    if let Some(mut fault) = fault
        && fits.iter().all(is_far_fetched)
    {
        fault.cause += &format!(" (read as {likeliest}; --format names another format)");
        return Err(fault);
    }
    if fits.iter().any(|map| map.grid != fits[0].grid) {
        let names: Vec<String> = fits.iter().map(|map| map.format.to_string()).collect();
        let names = names.join(" or ");
        return Err(Fault::new(format!(
            "this could be {names}, which give different maps: choose one with --format"
        )));
    }
    let mut map = fits.swap_remove(0);
    if map.format == Format::Digits && (fits.is_empty() || top.size_line.is_some()) {
        // One mistyped 0 in a text map leads here, and changes every cost.
        map.notes
            .push("read as digits: each digit is its cell's whole cost".into());
    }
    Ok(map)
}
