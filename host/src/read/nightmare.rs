//! The `nightmare` format: one case of HDU 1072, with or without a leading count of 1.

use ignatius::TimerMap;

use crate::failure::Fault;
use crate::read::alphabet::{NIGHTMARE, is_spaced};
use crate::read::format::{Format, MapFile};
use crate::read::lines::{Line, cut_short, whole_number};
use crate::read::rows::{Rows, SEVERAL_CASES, SIZE_LINE, declared_size, size_line};
use crate::read::source::Source;
use crate::read::title::titles;

/// The title, the count, and the lines from the size line on.
fn parts<'a>(top: &'a [Line<'a>]) -> (&'a [Line<'a>], Option<Line<'a>>, &'a [Line<'a>]) {
    let is_count = |line: &Line<'_>| whole_number(line.trimmed()).is_some();
    let opens_case = |line: &Line<'_>| is_count(line) || size_line(*line).is_some();
    let (title, below) = top.split_at(top.iter().take(2).position(opens_case).unwrap_or(0));
    let count = below.first().copied().filter(is_count);
    (title, count, &below[count.iter().len()..])
}

/// There is a size line with a first row of numbers 0-4 under it, spaced unless a count leaves no doubt.
pub fn resembles(top: &[Line<'_>]) -> bool {
    let (_, count, &[size, row, ..]) = parts(top) else {
        return false;
    };
    let fits = NIGHTMARE.symbols(row).all(|(_, meaning)| meaning.is_ok());
    size_line(size).is_some() && fits && (is_spaced(row) || count.is_some())
}

pub(super) fn read(source: &Source<'_>) -> Result<MapFile, Fault> {
    let top = source.top();
    let (title, count, case) = parts(&top);
    if let Some(count) = count.filter(|count| whole_number(count.trimmed()) != Some(1)) {
        return Err(count.is_not(&format!("a count of 1; {SEVERAL_CASES}")));
    }
    let missing = || cut_short(top[top.len() - 1].number, SIZE_LINE);
    let size = *case.first().ok_or_else(missing)?;
    let mut grid = NIGHTMARE.read(source, Rows::of_size(declared_size(size)?, size.number))?;
    grid.markers.start.ok_or_else(|| no_start(size.number))?;
    grid.timer = Some(TimerMap::CAPACITY);
    Ok(MapFile::new(Format::Nightmare, grid, titles(title)))
}

pub fn no_start(size_line: u64) -> Fault {
    let cause = "found a case with no start, expected exactly one 2 in the rows below";
    Fault::at(size_line, 1, cause)
}
