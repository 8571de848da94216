//! The inputs of the two judge problems, a case at a time, so that memory does not grow with their number.

use ignatius::{Size, TimerCell, WALL};

use crate::failure::{Fault, counted};
use crate::map::grid::{Grid, describe_size};
use crate::read::alphabet::{Alphabet, NIGHTMARE, PRINCESS};
use crate::read::characters::check_start;
use crate::read::lines::{Line, Lines, whole_number};
use crate::read::rows::{Rows, SIZE_LINE, size_line};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    /// "Ignatius and the Princess I", problem 1026.
    Princess,
    /// "Nightmare", problem 1072.
    Nightmare,
}

pub enum Case {
    Princess(Grid),
    Nightmare(Size, Vec<TimerCell>),
}

pub struct Cases<'a> {
    lines: Lines<'a>,
    problem: Problem,
    /// The count that opens 1072's input, once it is read.
    declared: Option<u64>,
    read: u64,
}

impl<'a> Cases<'a> {
    pub fn new(lines: Lines<'a>, problem: Problem) -> Self {
        Self {
            lines,
            problem,
            declared: None,
            read: 0,
        }
    }

    pub fn next_case(&mut self) -> Result<Option<Case>, Fault> {
        if self.problem == Problem::Princess {
            let has_case = self.lines.next_line()?.is_some();
            return has_case
                .then(|| self.grid(&PRINCESS, 100).map(Case::Princess))
                .transpose();
        }
        let declared = self.declared_cases()?;
        if self.read == declared {
            let end = format!(
                "the end of the file after the {} declared",
                counted(declared, "case")
            );
            return self
                .lines
                .next_line()?
                .map_or(Ok(None), |line| Err(line.is_not(&end)));
        }
        self.read += 1;
        let size_line = self
            .lines
            .expect_line(|| format!("case {} of {declared}", self.read))?
            .number;
        let grid = self.grid(&NIGHTMARE, 8)?;
        check_start(&grid, size_line)?;
        let plain = |&cost: &u8| {
            if cost == WALL {
                TimerCell::Wall
            } else {
                TimerCell::Floor
            }
        };
        let mut cells: Vec<TimerCell> = grid.costs.iter().map(plain).collect();
        let markers = [
            (grid.markers.start.as_slice(), TimerCell::Start),
            (&grid.markers.goals, TimerCell::Exit),
            (&grid.markers.refills, TimerCell::Reset),
        ];
        for (marked, kind) in markers {
            marked
                .iter()
                .for_each(|&cell| cells[grid.index(cell)] = kind);
        }
        Ok(Some(Case::Nightmare(grid.size, cells)))
    }

    fn declared_cases(&mut self) -> Result<u64, Fault> {
        const EXPECTED: &str = "the number of cases";
        if self.declared.is_none() {
            let line = self.lines.expect_line(|| EXPECTED.into())?;
            self.declared =
                Some(whole_number(line.trimmed()).ok_or_else(|| line.is_not(EXPECTED))?);
        }
        Ok(self.declared.unwrap_or(0))
    }

    /// The case whose size line was just read. It reads no further than the last row, so that the answer need not
    /// wait for the next case.
    fn grid(&mut self, alphabet: &Alphabet, longest: u64) -> Result<Grid, Fault> {
        let line = self.lines.line();
        let mut rows = Rows::of_size(case_size(line, longest)?, line.number);
        while !rows.is_complete()
            && let Some(line) = self.lines.next_line()?
        {
            alphabet.push(line, &mut rows)?;
        }
        rows.finish()
    }
}

fn case_size(line: Line<'_>, longest: u64) -> Result<Size, Fault> {
    let (rows, cols) = size_line(line).ok_or_else(|| line.is_not(SIZE_LINE))?;
    let hint = match (rows.min(cols), rows.max(cols) <= longest) {
        (1.., true) => return Ok(Size::new(rows as u16, cols as u16)),
        (0, true) => "",
        (_, false) => "; `ignatius route` takes larger maps",
    };
    let size = describe_size(rows, cols);
    Err(line.fault(format!(
        "found a case of {size}, expected sides of 1 to {longest}{hint}"
    )))
}
