//! The `text` and `digits` formats: comments or a title, a size line, and rows. Only the rows are required.

use crate::failure::Fault;
use crate::read::alphabet::{Alphabet, TEXT, cells_of, characters, is_spaced};
use crate::read::format::{Format, MapFile};
use crate::read::legend::Legend;
use crate::read::lines::{Line, whole_number};
use crate::read::nightmare;
use crate::read::rows::{Rows, declared_size, size_line};
use crate::read::source::Source;
use crate::read::title::{commonest, has_word, is_comment, is_label, is_nearly_all_cells, titles};

/// The first lines of a map, sorted by what they are.
pub struct Preamble<'a> {
    notes: Vec<String>,
    pub size: Option<Line<'a>>,
    /// The number of the last line above the rows.
    pub above: u64,
    pub rows: Vec<Line<'a>>,
}

impl<'a> Preamble<'a> {
    pub fn find(source: &'a Source<'_>, legend: &Legend) -> Self {
        let top = source.top();
        let is_comment = |line: &&Line<'_>| is_comment(**line, |_| false);
        let most = top.iter().take_while(is_comment).count().max(1);
        let is_title = |&index: &usize| begins_with_title(&top[index..], legend);
        let (skipped, below) = top.split_at((0..most).take_while(is_title).count());
        let size = begins_with_size(below).then(|| below[0]);
        let last_above = size.as_ref().or(skipped.last());
        Self {
            notes: titles(skipped),
            size,
            above: last_above.map_or(0, |line| line.number),
            rows: below[size.iter().len()..].to_vec(),
        }
    }
}

pub fn usual_width(rows: &[Line<'_>]) -> usize {
    commonest(rows.iter().map(|row| cells_of(*row).count())).unwrap_or(0)
}

pub fn is_pair(line: &Line<'_>) -> bool {
    is_spaced(*line) && line.words().count() == 2
}

/// Two numbers are a size, except in a spaced map of two columns that they cannot be the size of.
fn begins_with_size(lines: &[Line<'_>]) -> bool {
    let Some((rows, cols)) = lines.first().copied().and_then(size_line) else {
        return false;
    };
    let two_columns = lines.len() > 1 && lines.iter().all(is_pair);
    !two_columns || cols == 2 || (cols > 2 && rows == lines.len() as u64 - 1)
}

fn begins_with_title(lines: &[Line<'_>], legend: &Legend) -> bool {
    let [first, below @ ..] = lines else {
        return false;
    };
    let text = first.trimmed();
    if begins_with_size(below) && size_line(*first).is_none() && !is_pair(first) {
        // A number above a Nightmare case is the count of cases.
        return !(whole_number(text).is_some() && nightmare::resembles(lines));
    }
    // Among capitals, the small letters of "Maze" are no markers.
    let has_capitals = text.contains(char::is_uppercase);
    let is_cell = |character: &&str| {
        let is_small = has_capitals && character.contains(char::is_lowercase);
        let is_usual = *character == "0" || TEXT.symbol(character).1.is_ok();
        legend.listed(character).is_some() || (is_usual && !is_small)
    };
    let (width, cells) = (
        text.chars().count(),
        characters(text).filter(is_cell).count(),
    );
    let is_unbroken = first.words().count() == 1 || legend.listed(" ").is_some();
    let is_as_wide = is_unbroken && width == usual_width(below);
    let without_number = text.trim_end_matches(|c: char| c.is_ascii_digit());
    // A small e is in too many words to be taken for a goal.
    let counts = |cell: &&str| is_cell(cell) && (*cell != "e" || legend.listed(cell).is_some());
    let held: Vec<&str> = characters(without_number).filter(counts).collect();
    let is_marker = |cell: &str| "SsGgRrE".contains(cell) || legend.listed(cell).is_some();
    let looks_like_row = legend.other.is_some()
        || held.iter().any(|cell| is_marker(cell))
        || 3 * held.len() >= width;
    let is_row = is_nearly_all_cells(cells, width) || (is_as_wide && looks_like_row);
    // `E1` is all cells, but as a row it would be too short.
    let is_label = is_label(text) && !is_as_wide && (cells < width || text.contains('E'));
    !below.is_empty() && (is_label || (has_word(text) && !is_row))
}

pub fn read(source: &Source<'_>, format: Format, legend: &Legend) -> Result<MapFile, Fault> {
    let alphabet = Alphabet::of(format, legend);
    let preamble = Preamble::find(source, legend);
    let (above, mut notes) = (preamble.above, preamble.notes);
    let keeps_spaces = legend.listed(" ").is_some();
    let mut rows = match (preamble.size, preamble.rows.first()) {
        (Some(line), _) => Rows::of_size(declared_size(line)?, above),
        _ if keeps_spaces => {
            let lines = source.ahead().filter(|line| line.number > above);
            let widest = lines.map(|line| line.text.chars().count()).max();
            Rows::of_width(widest.unwrap_or(0), above)
        }
        (_, first) => {
            if let Some(Line { number, .. }) = first.filter(|first| size_line(**first).is_some()) {
                notes.push(format!("line {number} is read as a row, not as a size"));
            }
            Rows::of_width(usual_width(&preamble.rows), above)
        }
    };
    if !keeps_spaces {
        return Ok(MapFile::new(format, alphabet.read(source, rows)?, notes));
    }
    // Editors trim lines: a short row ends in spaces, and an empty line between rows is all spaces.
    source.each_below(above, |line| {
        let gap = (rows.last_line + 1..line.number).filter(|_| rows.count > 0);
        let empty = Vec::from_iter(gap.map(|number| Line { number, text: "" }));
        for row in empty.into_iter().chain([line]) {
            let missing = rows.cols.saturating_sub(row.text.chars().count());
            let cells = characters(row.text).chain(std::iter::repeat_n(" ", missing));
            if !(rows.is_complete() && row.is_blank()) {
                rows.push(row, cells.map(|cell| alphabet.symbol(cell)))?;
            }
        }
        Ok(())
    })?;
    Ok(MapFile::new(format, rows.finish()?, notes))
}

/// Notes on a map that was read by the rules, but perhaps not as it was meant.
pub fn doubts(source: &Source<'_>, legend: &Legend) -> impl Iterator<Item = String> {
    let rows = Preamble::find(source, legend).rows;
    let first_with = |symbols: &[char]| rows.iter().find(|row| row.text.contains(symbols));
    let is_table = !rows.is_empty() && rows.iter().all(|row| row.text.contains(','));
    let commas = (is_table && legend.listed(",").is_none())
        .then(|| "each comma is read as a cell; for a table, give --format csv".to_owned());
    let two_goals = first_with(&['E', 'e'])
        .filter(|_| legend.is_empty() && first_with(&['G', 'g']).is_some())
        .map(|row| format!("the E in line {} is read as a goal, as G is", row.number));
    commas.into_iter().chain(two_goals)
}
