//! The formats with one character a cell: `text`, `digits`, `nightmare` and `movingai`. They differ in their alphabets,
//! and in what stands above the rows.

use ignatius::TimerMap;

use crate::failure::Fault;
use crate::map::grid::{Grid, checked_size};
use crate::read::alphabet::{
    Alphabet, MOVING_AI, NIGHTMARE, TEXT, cells_of, characters, is_spaced,
};
use crate::read::format::{Format, MapFile};
use crate::read::legend::Legend;
use crate::read::lines::{Line, cut_short, whole_number};
use crate::read::rows::{Rows, SEVERAL_CASES, SIZE_LINE, declared_size, size_line};
use crate::read::source::Source;
use crate::read::title::{commonest, has_word, is_comment, is_label, is_nearly_all_cells, titles};

/// The top of a `text` or `digits` map: comments and a title, then a size line, each optional.
pub struct Preamble<'a> {
    skipped: Vec<Line<'a>>,
    pub size: Option<Line<'a>>,
    pub rows: Vec<Line<'a>>,
}

impl<'a> Preamble<'a> {
    pub fn find(source: &'a Source<'_>, legend: &Legend) -> Self {
        let mut skipped = source.top();
        let comments = skipped
            .iter()
            .take_while(|line| is_comment(**line, |_| false));
        let is_title = |&index: &usize| begins_with_title(&skipped[index..], legend);
        let titles = (0..comments.count().max(1).min(skipped.len()))
            .take_while(is_title)
            .count();
        let mut rows = skipped.split_off(titles);
        let size = begins_with_size(&rows).then(|| rows.remove(0));
        Self {
            skipped,
            size,
            rows,
        }
    }

    /// The number of its last line.
    pub fn end(&self) -> u64 {
        self.size
            .as_ref()
            .or(self.skipped.last())
            .map_or(0, |line| line.number)
    }
}

pub fn usual_width(rows: &[Line<'_>]) -> usize {
    commonest(rows.iter().map(|row| cells_of(*row).count())).unwrap_or(0)
}

/// Two numbers are a size, except in a spaced map of two columns that they cannot be the size of.
fn begins_with_size(lines: &[Line<'_>]) -> bool {
    lines
        .first()
        .copied()
        .and_then(size_line)
        .is_some_and(|(rows, cols)| {
            let two_columns = lines.len() > 1 && lines.iter().all(is_pair);
            !two_columns || cols == 2 || (cols > 2 && rows == lines.len() as u64 - 1)
        })
}

pub fn is_pair(line: &Line<'_>) -> bool {
    is_spaced(*line) && line.words().count() == 2
}

fn begins_with_title(lines: &[Line<'_>], legend: &Legend) -> bool {
    let (first, below) = (lines[0], &lines[1..]);
    if begins_with_size(below) && size_line(first).is_none() && !is_pair(&first) {
        // A number above a Nightmare case is the count of cases.
        return !(whole_number(first.trimmed()).is_some() && resembles_nightmare(lines));
    }
    let text = first.trimmed();
    // Among capitals, the small letters of "Maze" are no markers.
    let has_capitals = text.contains(char::is_uppercase);
    let is_cell = |character: &&str| {
        let is_usual = *character == "0" || TEXT.symbol(character, &Legend::default()).1.is_ok();
        legend.listed(character).is_some()
            || (is_usual && !(has_capitals && character.contains(char::is_lowercase)))
    };
    let width = characters(text).count();
    let is_unbroken = first.words().count() == 1 || legend.listed(" ").is_some();
    let is_as_wide = is_unbroken && width == usual_width(below);
    let without_number = text.trim_end_matches(|c: char| c.is_ascii_digit());
    let holds_cell = legend.other.is_some() || characters(without_number).any(|c| is_cell(&c));
    let cells = characters(text).filter(is_cell).count();
    let is_prose =
        has_word(text) && !is_nearly_all_cells(cells, width) && !(is_as_wide && holds_cell);
    !below.is_empty() && (is_prose || (is_label(text) && !is_as_wide && cells < width))
}

/// `text` and `digits`.
pub fn read(
    source: &Source<'_>,
    format: Format,
    alphabet: &Alphabet,
    legend: &Legend,
) -> Result<MapFile, Fault> {
    let preamble = Preamble::find(source, legend);
    let (above, mut notes) = (preamble.end(), titles(&preamble.skipped));
    let keeps_spaces = legend.listed(" ").is_some();
    let rows = match preamble.size {
        Some(line) => Rows::of_size(declared_size(line)?, above),
        None if keeps_spaces => {
            let widths = source
                .ahead()
                .filter(|line| line.number > above)
                .map(|line| line.text.chars().count());
            Rows::of_width(widths.max().unwrap_or(0), above)
        }
        None => {
            if let Some(first) = preamble
                .rows
                .first()
                .filter(|first| size_line(**first).is_some())
            {
                notes.push(format!(
                    "line {} is read as a row of two cells, not as a size",
                    first.number
                ));
            }
            Rows::of_width(usual_width(&preamble.rows), above)
        }
    };
    let grid = match keeps_spaces {
        true => read_as_drawn(source, rows, legend)?,
        false => read_rows(source, rows, alphabet, legend)?,
    };
    Ok(MapFile::new(format, grid, notes))
}

fn read_rows(
    source: &Source<'_>,
    mut rows: Rows,
    alphabet: &Alphabet,
    legend: &Legend,
) -> Result<Grid, Fault> {
    source.each_below(rows.last_line, |line| {
        match (line.is_blank(), legend.is_empty()) {
            (true, _) => Ok(()),
            (_, true) => alphabet.push(line, &mut rows),
            (_, false) => rows.push(line, alphabet.symbols(line, legend)),
        }
    })?;
    rows.finish()
}

/// Where a space is a cell, editors trim rows: a short row ends in spaces, and an empty line between rows is all spaces.
fn read_as_drawn(source: &Source<'_>, mut rows: Rows, legend: &Legend) -> Result<Grid, Fault> {
    source.each_below(rows.last_line, |line| {
        let first = if rows.count == 0 {
            line.number
        } else {
            rows.last_line + 1
        };
        for row in (first..line.number)
            .map(|number| Line { number, text: "" })
            .chain([line])
        {
            if !(rows.is_complete() && row.is_blank()) {
                let padding =
                    std::iter::repeat_n(" ", rows.cols.saturating_sub(row.text.chars().count()));
                rows.push(
                    row,
                    characters(row.text)
                        .chain(padding)
                        .map(|cell| TEXT.symbol(cell, legend)),
                )?;
            }
        }
        Ok(())
    })?;
    rows.finish()
}

/// The title, the count, and the lines from the size line on.
fn nightmare_parts<'a, 'b>(
    top: &'a [Line<'b>],
) -> (&'a [Line<'b>], Option<Line<'b>>, &'a [Line<'b>]) {
    let is_count = |line: &Line<'_>| whole_number(line.trimmed()).is_some();
    let opens_case = |line: &Line<'_>| is_count(line) || size_line(*line).is_some();
    let (title, below) = top.split_at(top.iter().take(2).position(opens_case).unwrap_or(0));
    let count = below.first().copied().filter(is_count);
    (title, count, &below[count.iter().len()..])
}

/// There is a size line with a first row of numbers 0-4 under it, spaced unless a count leaves no doubt.
pub fn resembles_nightmare(top: &[Line<'_>]) -> bool {
    let (_, count, &[size, row, ..]) = nightmare_parts(top) else {
        return false;
    };
    let fits = NIGHTMARE
        .symbols(row, &Legend::default())
        .all(|(_, meaning)| meaning.is_ok());
    size_line(size).is_some() && fits && (is_spaced(row) || count.is_some())
}

/// One case of HDU 1072, with or without a leading count of 1.
pub fn read_nightmare(source: &Source<'_>) -> Result<MapFile, Fault> {
    let top = source.top();
    let (title, count, case) = nightmare_parts(&top);
    if let Some(count) = count.filter(|count| whole_number(count.trimmed()) != Some(1)) {
        return Err(count.is_not(&format!("a count of 1; {SEVERAL_CASES}")));
    }
    let size = case
        .first()
        .ok_or_else(|| cut_short(top[top.len() - 1].number, SIZE_LINE))?;
    let rows = Rows::of_size(declared_size(*size)?, size.number);
    let mut grid = read_rows(source, rows, &NIGHTMARE, &Legend::default())?;
    grid.markers.start.ok_or_else(|| no_start(size.number))?;
    grid.timer = Some(TimerMap::CAPACITY);
    Ok(MapFile::new(Format::Nightmare, grid, titles(title)))
}

pub fn no_start(size_line: u64) -> Fault {
    let cause = "found a case with no start, expected exactly one 2 in the rows below";
    Fault::at(size_line, 1, cause)
}

/// The value on a header line such as `height 32`.
fn value_of<'a>(key: &str, line: &Line<'a>) -> Option<&'a str> {
    let mut words = line.words();
    let (name, value) = (words.next()?, words.next()?);
    (name.eq_ignore_ascii_case(key) && words.next().is_none()).then_some(value)
}

/// Which of the first two lines opens a Moving AI header, the other being a title.
pub fn moving_ai_header(top: &[Line<'_>]) -> Option<usize> {
    let is_type =
        |line| value_of("type", line).is_some_and(|kind| kind.eq_ignore_ascii_case("octile"));
    top.iter().take(2).position(is_type)
}

pub fn read_moving_ai(source: &Source<'_>) -> Result<MapFile, Fault> {
    const TYPE: &str = "'type octile', which opens a Moving AI map; --format names another format";
    let top = source.top();
    let (title, header) = top.split_at(moving_ai_header(&top).ok_or_else(|| top[0].is_not(TYPE))?);
    let line = |index: usize, expected: &str| {
        header
            .get(index)
            .ok_or_else(|| cut_short(top[top.len() - 1].number, expected))
    };
    let width_first = header
        .get(1)
        .is_some_and(|line| value_of("width", line).is_some());
    let side = |key: &str, is_first: bool| {
        let expected = format!("'{key}' and a number");
        let line = line(if is_first { 1 } else { 2 }, &expected)?;
        value_of(key, line)
            .and_then(whole_number)
            .ok_or_else(|| line.is_not(&expected))
    };
    let size = checked_size(side("height", !width_first)?, side("width", width_first)?);
    let size = size.map_err(|cause| header[1].fault(cause))?;
    let last = line(3, "'map'")?;
    if !last.trimmed().eq_ignore_ascii_case("map") {
        return Err(last.is_not("'map'"));
    }
    let grid = read_rows(
        source,
        Rows::of_size(size, last.number),
        &MOVING_AI,
        &Legend::default(),
    )?;
    Ok(MapFile::new(Format::Movingai, grid, titles(title)))
}
