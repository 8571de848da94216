//! The `--legend` to suggest: for a file with unknown symbols, and for one that looks as though 1 were its wall.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use ignatius::{Position, WALL};

use crate::failure::printable;
use crate::map::grid::{Grid, cells, last_cell, on_map};
use crate::read::alphabet::{DIGITS, TEXT};
use crate::read::characters::{Preamble, usual_width};
use crate::read::csv::Table;
use crate::read::format::Format;
use crate::read::legend::{Legend, Meaning, NAMED};
use crate::read::lines::Line;
use crate::read::rows::Symbol;
use crate::read::source::Source;

/// With more unknown symbols than this, the legend ends in `other`.
const MOST_LISTED: usize = 12;

/// Calls `meet` with each symbol on these lines, as `text`, `digits` or `csv` would read them.
pub fn each_symbol<'a>(
    source: &'a Source<'_>,
    format: Format,
    legend: &'a Legend,
    lines: RangeInclusive<u64>,
    mut meet: impl FnMut(Symbol<'a>),
) {
    let lines = &lines;
    let below = |end: u64| {
        let is_wanted = move |line: &Line<'_>| line.number > end && lines.contains(&line.number);
        source
            .ahead()
            .filter(is_wanted)
            .filter(|line| !line.is_blank())
    };
    if format == Format::Csv {
        let table = Table::find(source, legend);
        let fields = below(table.end())
            .filter(|line| !table.is_comment(*line))
            .flat_map(|line| table.cells(line));
        return fields.for_each(|field| meet(table.fields.symbol(field)));
    }
    let (preamble, alphabet) = (
        Preamble::find(source, legend),
        if format == Format::Digits {
            &DIGITS
        } else {
            &TEXT
        },
    );
    let cols = usual_width(&preamble.rows);
    for line in below(preamble.end()) {
        let is_as_wide = |line: Line<'_>| {
            [line.text, line.trimmed()]
                .iter()
                .any(|text| text.chars().count() == cols)
        };
        if alphabet.symbols(line, legend).map(&mut meet).count() < cols && is_as_wide(line) {
            meet((" ", legend.listed(" ").ok_or("")));
        }
    }
}

/// A legend under which no symbol is unknown, if any is. Its meanings are guesses. `option` goes before it.
pub fn for_unknown_symbols(
    source: &Source<'_>,
    format: Format,
    legend: &Legend,
    option: &str,
) -> Option<String> {
    let mut met = BTreeMap::new();
    each_symbol(source, format, legend, 0..=u64::MAX, |(symbol, meaning)| {
        if met.len() < 1000 {
            met.entry(symbol).or_insert((0, meaning.ok())).0 += 1;
        }
    });
    let means =
        |wanted: fn(Meaning) -> bool| met.values().any(|(_, meaning)| meaning.is_some_and(wanted));
    let mut unknown: Vec<&str> = met
        .keys()
        .copied()
        .filter(|symbol| met[symbol].1.is_none())
        .collect();
    unknown.sort_by_key(|symbol| -met[symbol].0);
    // In text without dots, 0 and 1 are floor and wall. A table of tiles has -1 or 0 where there is no tile.
    let is_binary = unknown.contains(&"0") && !met.contains_key(".");
    let floor = ["-1", "0", " ", ""]
        .into_iter()
        .find(|symbol| met.contains_key(symbol))
        .unwrap_or(unknown.first()?);
    let has_floor = means(|meaning| matches!(meaning, Meaning::Cost(1..)));
    let guess = |symbol: &str| match symbol {
        "A" if met[symbol].0 == 1 && !means(|meaning| meaning == Meaning::Start) => "start",
        "B" if met[symbol].0 == 1 => "goal",
        " " | "" | "0" => "1",
        _ if symbol == floor && !has_floor => "1",
        _ => "wall",
    };
    let mut symbols = unknown.clone();
    symbols.extend([(floor, !has_floor), ("1", is_binary)].iter().filter_map(
        |&(symbol, needed)| {
            (needed
                && met.contains_key(symbol)
                && !unknown.contains(&symbol)
                && legend.listed(symbol).is_none())
            .then_some(symbol)
        },
    ));
    let name = |symbol: &str| match NAMED.iter().find(|(_, named)| *named == symbol) {
        Some((name, _)) => Some(name.to_string()),
        None => (symbol.len() <= 20
            && printable(symbol) == symbol
            && !symbol.contains([',', '\'', '\u{fffd}']))
        .then(|| symbol.into()),
    };
    let mut entries: Vec<String> = symbols
        .iter()
        .filter_map(|symbol| Some(format!("{}={}", name(symbol)?, guess(symbol))))
        .take(MOST_LISTED)
        .collect();
    if entries.len() < symbols.len() {
        // `other` also covers the usual symbols, so the floor has to be listed.
        let usual = [".", "1", floor]
            .into_iter()
            .find(|symbol| met.contains_key(symbol) && !unknown.contains(symbol));
        entries.extend(
            usual
                .filter(|symbol| legend.listed(symbol).is_none() && !(is_binary && *symbol == "1"))
                .map(|symbol| format!("{symbol}=1")),
        );
        entries.push("other=wall".into());
    }
    let dots = if format == Format::Text && unknown.contains(&" ") {
        "write '.' for floor, or "
    } else {
        ""
    };
    (!unknown.is_empty()).then(|| {
        format!(
            "{dots}say what the symbols mean, as with {option}--legend '{}'",
            entries.join(",")
        )
    })
}

/// In maps of 0 and 1, most tools take 1 for the wall, and some take a few other digits for markers.
pub fn for_inverted_walls(grid: &Grid, option: &str) -> Option<String> {
    let mut digits: Vec<Position> = cells(grid.size)
        .filter(|&cell| grid.cost(cell) > 1)
        .take(5)
        .collect();
    if digits.len() == 5 || grid.dearest() > 9 || !grid.costs.contains(&WALL) {
        return None;
    }
    digits.sort_by_key(|&cell| grid.cost(cell));
    let count = |cost: u8| grid.costs.iter().filter(|&&other| other == cost).count();
    let last = last_cell(grid.size);
    let edge = cells(grid.size)
        .filter(|cell| [0, last.row].contains(&cell.row) || [0, last.col].contains(&cell.col));
    let edge: Vec<u8> = edge.map(|cell| grid.cost(cell)).collect();
    let is_walled_by_ones =
        !edge.contains(&WALL) && 2 * count(WALL) >= grid.costs.len() - edge.len();
    let is_mostly_zeros = count(WALL) > count(1) && edge.contains(&1);
    let zeros_lead = |ends| {
        are_joined(grid, ends, WALL)
            && (!edge.contains(&WALL) || is_mostly_zeros || !are_joined(grid, ends, 1))
    };
    let mut legend = "0=1,1=wall".to_owned();
    let looks_inverted = match digits[..] {
        [] => grid
            .markers
            .start
            .zip(grid.markers.goals.first().copied())
            .is_none_or(zeros_lead),
        [start, goal] if grid.cost(start) < grid.cost(goal) => {
            legend += &format!(",{}=start,{}=goal", grid.cost(start), grid.cost(goal));
            zeros_lead((start, goal))
        }
        _ => is_walled_by_ones || is_mostly_zeros,
    };
    looks_inverted.then(|| format!("the map is made of 0 and 1, and here 0 is the wall; if 1 is its wall, give {option}--legend {legend}"))
}

/// One or more cells of this cost lead from one end to the other.
fn are_joined(grid: &Grid, (start, goal): (Position, Position), cost: u8) -> bool {
    let (mut met, mut pending) = (vec![false; grid.costs.len()], vec![start]);
    while let Some(cell) = pending.pop() {
        let (row, col) = (u64::from(cell.row), u64::from(cell.col));
        let beside = [
            (row.wrapping_sub(1), col),
            (row + 1, col),
            (row, col.wrapping_sub(1)),
            (row, col + 1),
        ];
        for next in beside
            .into_iter()
            .filter_map(|(row, col)| on_map(grid, row, col))
        {
            if next == goal && (cell != start || cost != WALL) {
                return true;
            }
            if grid.cost(next) == cost && !std::mem::replace(&mut met[grid.index(next)], true) {
                pending.push(next);
            }
        }
    }
    false
}
