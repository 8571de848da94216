//! The `nightmare` format: one case of HDU 1072, with or without a leading count of 1.

use ignatius::{TimerMap, WALL};

use super::rows::{
    Alphabet, GOAL, REFILL, Rows, SEVERAL_CASES, START, declared_size, is_spaced, size_line,
    whole_number,
};
use super::{Format, MapFile, Opened, RowReader, skipped};
use crate::failure::Fault;
use crate::read::input::{Line, Lines};

pub static ALPHABET: Alphabet =
    Alphabet::new("0 (wall), 1 (floor), 2 (start), 3 (exit) or 4 (reset)")
        .with("0", WALL)
        .with("1", 1)
        .with("2", START)
        .with("3", GOAL)
        .with("4", REFILL);

/// The fault of a case without a start, at its size line.
pub fn no_start(size_line: u64) -> Fault {
    Fault::at(
        size_line,
        1,
        "found a case with no start, expected exactly one 2 in the rows below",
    )
}

struct Top<'a> {
    title: Option<Line<'a>>,
    count: Option<Line<'a>>,
    /// The size line and the rows.
    case: &'a [Line<'a>],
}

impl<'a> Top<'a> {
    fn find(head: &'a [Line<'a>]) -> Self {
        let is_count = |line: &Line<'_>| whole_number(line.trimmed()).is_some();
        let opens_case = |line: &Line<'_>| is_count(line) || size_line(*line).is_some();
        let mut case = head;
        let mut take_if = |wanted: bool| {
            if wanted {
                case.split_off_first().copied()
            } else {
                None
            }
        };
        let title = take_if(
            matches!(head, [first, second, ..] if !opens_case(first) && opens_case(second)),
        );
        let count = take_if(head.get(usize::from(title.is_some())).is_some_and(is_count));
        Self { title, count, case }
    }
}

/// There is a size line with a first row of numbers 0-4 under it, spaced unless a count leaves no doubt.
pub fn resembles(head: &[Line<'_>]) -> bool {
    let top = Top::find(head);
    let [size, row, ..] = top.case else {
        return false;
    };
    size_line(*size).is_some() && ALPHABET.accepts(*row) && (is_spaced(*row) || top.count.is_some())
}

pub fn open(head: &[Line<'_>]) -> Opened {
    let top = Top::find(head);
    if let Some(count) = top
        .count
        .filter(|count| whole_number(count.trimmed()) != Some(1))
    {
        return Err(count.unexpected(count.trimmed(), &format!("a count of 1; {SEVERAL_CASES}")));
    }
    let Some(&size) = top.case.first() else {
        return Err(Lines::cut_short(
            head[head.len() - 1].number,
            "the numbers of rows and columns",
        ));
    };
    let reader = Reader {
        rows: Rows::of_size(&ALPHABET, declared_size(size)?, size.number),
        size_line: size.number,
        notes: top
            .title
            .iter()
            .map(|title| skipped(*title, "title"))
            .collect(),
    };
    Ok((Box::new(reader), head.len() - top.case.len() + 1))
}

struct Reader {
    rows: Rows,
    size_line: u64,
    notes: Vec<String>,
}

impl RowReader for Reader {
    fn push(&mut self, line: Line<'_>) -> Result<(), Fault> {
        self.rows.push(line)
    }

    fn finish(self: Box<Self>) -> Result<MapFile, Fault> {
        let mut grid = self.rows.into_grid()?;
        grid.markers.start.ok_or_else(|| no_start(self.size_line))?;
        grid.timer = Some(TimerMap::CAPACITY);
        Ok(MapFile::new(Format::Nightmare, grid, self.notes))
    }
}
