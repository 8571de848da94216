//! The inputs of the two judge problems, a case at a time, so that memory does not grow with their number.

use ignatius::{Size, TimerCell, WALL};

use crate::failure::{Fault, counted};
use crate::map::grid::{Grid, describe_size};
use crate::read::input::{Line, Lines};
use crate::read::nightmare;
use crate::read::rows::{Alphabet, GOAL, REFILL, Rows, START, expect_size_line, whole_number};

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

static PRINCESS: Alphabet = Alphabet::new("'.', 'X' or a digit 1-9")
    .with(".", 1)
    .with("X", WALL)
    .with_digits(1);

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
        let case = match self.problem {
            Problem::Princess => self.next_princess()?,
            Problem::Nightmare => self.next_nightmare()?,
        };
        self.read += 1;
        Ok(case)
    }

    fn next_princess(&mut self) -> Result<Option<Case>, Fault> {
        let Some(line) = self.lines.next_line()? else {
            return Ok(None);
        };
        let rows = Rows::of_size(&PRINCESS, case_size(line, 100)?, line.number);
        let (size, costs) = self.fill(rows)?.into_codes()?;
        Ok(Some(Case::Princess(Grid::new(size, costs))))
    }

    fn next_nightmare(&mut self) -> Result<Option<Case>, Fault> {
        let declared = self.declared_cases()?;
        if self.read >= declared {
            let Some(line) = self.lines.next_line()? else {
                return Ok(None);
            };
            let expected = format!(
                "the end of the file after the {} declared",
                counted(declared, "case")
            );
            return Err(line.unexpected(line.trimmed(), &expected));
        }
        let number = self.read + 1;
        let line = self
            .lines
            .expect_line(|| format!("case {number} of {declared}"))?;
        let size_line = line.number;
        let rows = Rows::of_size(&nightmare::ALPHABET, case_size(line, 8)?, size_line);
        let rows = self.fill(rows)?;
        let has_start = rows.has_start();
        let (size, codes) = rows.into_codes()?;
        if !has_start {
            return Err(nightmare::no_start(size_line));
        }
        let cells = codes.into_iter().map(|code| match code {
            WALL => TimerCell::Wall,
            START => TimerCell::Start,
            GOAL => TimerCell::Exit,
            REFILL => TimerCell::Reset,
            _ => TimerCell::Floor,
        });
        Ok(Some(Case::Nightmare(size, cells.collect())))
    }

    fn declared_cases(&mut self) -> Result<u64, Fault> {
        const EXPECTED: &str = "the number of cases";
        if let Some(declared) = self.declared {
            return Ok(declared);
        }
        let line = self.lines.expect_line(|| EXPECTED.into())?;
        let declared = whole_number(line.trimmed())
            .ok_or_else(|| line.unexpected(line.trimmed(), EXPECTED))?;
        Ok(*self.declared.insert(declared))
    }

    /// Reads no further than the case's last row, so that its answer need not wait for the next case.
    fn fill(&mut self, mut rows: Rows) -> Result<Rows, Fault> {
        while !rows.is_complete()
            && let Some(line) = self.lines.next_line()?
        {
            rows.push(line)?;
        }
        Ok(rows)
    }
}

fn case_size(line: Line<'_>, longest: u64) -> Result<Size, Fault> {
    let (rows, cols) = expect_size_line(line)?;
    if rows.min(cols) >= 1 && rows.max(cols) <= longest {
        return Ok(Size::new(rows as u16, cols as u16));
    }
    let hint = if rows.max(cols) > longest {
        "; `ignatius route` takes larger maps"
    } else {
        ""
    };
    let cause = format!(
        "found a case of {}, expected sides of 1 to {longest}{hint}",
        describe_size(rows, cols)
    );
    Err(line.fault_at(line.trimmed(), cause))
}
