//! The inputs of the two judge problems, a case at a time, so that memory does not grow with their number.

use ignatius::{Position, Size, TimerCell};

use crate::failure::{Fault, counted};
use crate::map::grid::{Grid, Markers, describe_size};
use crate::read::alphabet::{NIGHTMARE_DIGITS, PRINCESS, cells_of};
use crate::read::lines::{Line, Lines, whole_number};
use crate::read::nightmare::no_start;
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

    /// Reads no further than the case's last row, so that its answer need not wait for the next case.
    pub fn next_case(&mut self) -> Result<Option<Case>, Fault> {
        match self.problem {
            Problem::Princess => self.next_princess(),
            Problem::Nightmare => self.next_nightmare(),
        }
    }

    fn next_princess(&mut self) -> Result<Option<Case>, Fault> {
        let Some(line) = self.lines.next_line()? else {
            return Ok(None);
        };
        let mut rows = Rows::of_size(case_size(line, 100)?, line.number);
        while !rows.is_complete()
            && let Some(line) = self.lines.next_line()?
        {
            PRINCESS.push(line, &mut rows)?;
        }
        Ok(Some(Case::Princess(rows.finish()?)))
    }

    fn next_nightmare(&mut self) -> Result<Option<Case>, Fault> {
        use TimerCell::{Exit, Floor, Reset, Start, Wall};
        const KINDS: [TimerCell; 5] = [Wall, Floor, Start, Exit, Reset];
        let declared = self.declared_cases()?;
        if self.read == declared {
            let cases = counted(declared, "case");
            let surplus = |line: Line<'_>| {
                line.is_not(&format!("the end of the file after the {cases} declared"))
            };
            return self.lines.next_line()?.map(surplus).map_or(Ok(None), Err);
        }
        self.read += 1;
        let expected = || format!("case {} of {declared}", self.read);
        let line = self.lines.expect_line(expected)?;
        let (size_line, mut markers) = (line.number, Markers::default());
        let mut rows = Rows::of_size(case_size(line, 8)?, size_line);
        let kind = |digit: &u8| KINDS[usize::from(*digit)];
        while !rows.is_complete()
            && let Some(line) = self.lines.next_line()?
        {
            let (row, first) = (rows.count as u16, rows.costs.len());
            NIGHTMARE_DIGITS.push(line, &mut rows)?;
            for col in (0..rows.cols).filter(|col| kind(&rows.costs[first + col]) == Start) {
                let at_start = |cause| line.fault_at(cells_of(line).nth(col).unwrap_or(""), cause);
                markers
                    .set_start(Position::new(row, col as u16))
                    .map_err(at_start)?;
            }
        }
        let digits = rows.finish()?;
        markers.start.ok_or_else(|| no_start(size_line))?;
        let cells = digits.costs.iter().map(kind).collect();
        Ok(Some(Case::Nightmare(digits.size, cells)))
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
