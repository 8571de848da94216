//! Moving AI `.scen` files: a query a line, each for a map of a stated size.

use ignatius::Position;

use super::rows::whole_number;
use super::skipped;
use crate::failure::{Fault, counted};
use crate::map::grid::{Grid, describe_size, on_map};
use crate::read::input::{Line, Lines, OwnedLine};

#[derive(Debug, Default)]
pub struct Scenario {
    pub rows: Vec<ScenarioRow>,
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, Debug)]
pub struct ScenarioRow {
    pub from: Position,
    pub to: Position,
    /// As published: with diagonals that cut no corner.
    pub length: f64,
}

/// Reads the whole scenario, so that a bad line is found before any query runs.
pub fn read(lines: &mut Lines<'_>, grid: &Grid) -> Result<Scenario, Fault> {
    const VERSION: &str = "'version 1', which opens a Moving AI scenario";
    let is_version = |line: &Line<'_>| {
        line.words()
            .next()
            .is_some_and(|word| word.eq_ignore_ascii_case("version"))
    };
    let head = lines.take(2)?;
    let head: Vec<Line<'_>> = head.iter().map(OwnedLine::line).collect();
    let top = head.iter().position(is_version).unwrap_or(0);
    let version = head.get(top).ok_or_else(|| Lines::cut_short(0, VERSION))?;
    if !is_version(version) || !version.words().skip(1).map(str::parse).eq([Ok(1.0_f64)]) {
        return Err(version.unexpected(version.trimmed(), VERSION));
    }
    let mut scenario = Scenario::default();
    scenario
        .notes
        .extend(head[..top].iter().map(|title| skipped(*title, "title")));
    for line in &head[top + 1..] {
        scenario.rows.push(query(*line, grid)?);
    }
    while let Some(line) = lines.next_line()? {
        scenario.rows.push(query(line, grid)?);
    }
    Ok(scenario)
}

fn query(line: Line<'_>, grid: &Grid) -> Result<ScenarioRow, Fault> {
    let words: Vec<&str> = line.words().collect();
    // The map's name may hold spaces, so the numbers are counted from the end.
    let [
        bucket,
        _,
        ..,
        width,
        height,
        start_x,
        start_y,
        goal_x,
        goal_y,
        length,
    ] = words[..]
    else {
        let expected = "9 between tabs or spaces: bucket, map, width, height, start x, start y, goal x, goal y and length";
        return Err(line.fault(
            line.text.len(),
            format!(
                "found {}, expected {expected}",
                counted(words.len(), "column")
            ),
        ));
    };
    let number = |word| whole_number(word).ok_or_else(|| line.unexpected(word, "a whole number"));
    number(bucket)?;
    let (cols, rows) = (number(width)?, number(height)?);
    if (rows, cols) != (grid.size.rows.into(), grid.size.cols.into()) {
        let (found, expected) = (
            describe_size(rows, cols),
            describe_size(grid.size.rows, grid.size.cols),
        );
        return Err(line.fault_at(
            width,
            format!("found a query for a map size of {found}, expected this map's {expected}"),
        ));
    }
    let cell = |x, y| {
        let (col, row) = (number(x)?, number(y)?);
        let off_map = || {
            line.fault_at(x, format!("found x={col}, y={row}, which is off the map; expected x below {cols} and y below {rows}"))
        };
        on_map(grid, row, col).ok_or_else(off_map)
    };
    let (from, to) = (cell(start_x, start_y)?, cell(goal_x, goal_y)?);
    let length = length
        .replace(',', ".")
        .parse::<f64>()
        .map_err(|_| line.unexpected(length, "a length"))?;
    Ok(ScenarioRow { from, to, length })
}
