//! Moving AI `.scen` files: a query a line, each for a map of a stated size.

use std::path::Path;

use ignatius::Position;

use crate::failure::{Fault, counted, quoted};
use crate::map::grid::{Grid, describe_size, on_map};
use crate::read::input::{is_standard_stream, name_of};
use crate::read::lines::{Line, Lines, cut_short, whole_number};
use crate::read::source::Source;
use crate::read::title::titles;

#[derive(Debug)]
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

fn is_version(line: &Line<'_>) -> bool {
    let mut words = line.words();
    words
        .next()
        .is_some_and(|word| word.eq_ignore_ascii_case("version"))
        && words.map(str::parse).eq([Ok(1.0_f64)])
}

pub(super) fn resembles(top: &[Line<'_>]) -> bool {
    top.first().is_some_and(is_version) && top.get(1).is_none_or(|line| line.words().count() >= 9)
}

/// Reads the whole scenario, so that a bad line is found before any query runs. `map` is the file of `grid`.
pub fn read(lines: Lines<'_>, grid: &Grid, map: &Path) -> Result<Scenario, Fault> {
    const VERSION: &str = "'version 1', which opens a Moving AI scenario";
    let source = Source::new(lines)?;
    let top = source.top();
    let missing = || {
        top.first()
            .map_or(cut_short(0, VERSION), |first| first.is_not(VERSION))
    };
    let version = top
        .iter()
        .take(2)
        .position(is_version)
        .ok_or_else(missing)?;
    let (mut rows, mut notes, mut stranger) = (Vec::new(), titles(&top[..version]), None);
    // The same map may lie in another folder, or have another format.
    let stem = |name: &str| {
        Some(
            Path::new(name.rsplit(['/', '\\']).next()?)
                .file_stem()?
                .to_ascii_lowercase(),
        )
    };
    let own = stem(&map.to_string_lossy().replace(char::is_whitespace, " "));
    source.each_below(top[version].number, |line| {
        if !line.is_blank() {
            let (row, name) = row(line, grid)?;
            rows.push(row);
            if stranger.is_none() && !is_standard_stream(map) && stem(&name) != own {
                stranger = Some(format!(
                    "line {} is for the map {}, not for {}",
                    line.number,
                    quoted(&name),
                    name_of(map)
                ));
            }
        }
        Ok(())
    })?;
    notes.extend(stranger);
    Ok(Scenario { rows, notes })
}

/// The query, and the name of its map.
fn row(line: Line<'_>, grid: &Grid) -> Result<(ScenarioRow, String), Fault> {
    const COLUMNS: &str = "9 between tabs or spaces: bucket, map, width, height, start x, start y, goal x, goal y and length";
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
        return Err(line.fault_at(
            line.end(),
            format!(
                "found {}, expected {COLUMNS}",
                counted(words.len(), "column")
            ),
        ));
    };
    let number = |word| whole_number(word).ok_or_else(|| line.unexpected(word, "a whole number"));
    number(bucket)?;
    let (cols, rows) = (number(width)?, number(height)?);
    let (found, expected) = ((rows, cols), (grid.size.rows.into(), grid.size.cols.into()));
    if found != expected {
        let [found, expected] = [found, expected].map(|(rows, cols)| describe_size(rows, cols));
        return Err(line.fault_at(
            width,
            format!("found a query for a map size of {found}, expected this map's {expected}"),
        ));
    }
    let cell = |x, y| {
        let (col, row) = (number(x)?, number(y)?);
        on_map(grid, row, col).ok_or_else(|| line.fault_at(x, format!("found x={col}, y={row}, which is off the map; expected x below {cols} and y below {rows}")))
    };
    let (from, to) = (cell(start_x, start_y)?, cell(goal_x, goal_y)?);
    let length = length
        .replace(',', ".")
        .parse()
        .map_err(|_| line.unexpected(length, "a length"))?;
    Ok((
        ScenarioRow { from, to, length },
        words[1..words.len() - 7].join(" "),
    ))
}
