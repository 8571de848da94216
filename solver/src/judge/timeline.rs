//! The answer to HDU 1026 in the judge's own words, for host and firmware alike.

use crate::geometry::Position;
use crate::map::{Map, WALL};
use core::fmt;

/// Writes the answer to one case of HDU 1026: a line for each second, then `FINISH`.
///
/// A cell of cost `n` takes a second to enter and `n - 1` to fight in, and a monster on the start
/// is fought first. `cost` is that of the route, or `None` if there is none; `cells` are the
/// route's cells, the start included.
///
/// ```
/// use ignatius::{TextMap, Position, Request, Workspace100x100, text_map, write_timeline};
///
/// const MAZE: TextMap = text_map!(".1\nX.");
/// let request = Request::new(Position::new(0, 0), Position::new(1, 1));
/// let mut workspace = Workspace100x100::new();
/// let cost = workspace.search(&MAZE.map, &request)?.cost();
/// let cells = workspace.route(&MAZE.map, &request).map_while(Result::ok).map(|step| step.cell);
///
/// let mut text = String::new();
/// write_timeline(&mut text, &MAZE.map, cost, cells)?;
/// assert!(text.ends_with("1s:(0,0)->(0,1)\n2s:FIGHT AT (0,1)\n3s:(0,1)->(1,1)\nFINISH\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If `out` fails, or the cells are not a route of that cost. `FINISH` is then not written.
pub fn write_timeline(
    out: &mut impl fmt::Write,
    map: &impl Map,
    cost: Option<u64>,
    cells: impl IntoIterator<Item = Position>,
) -> fmt::Result {
    let Some(mut cost_left) = cost else {
        return out.write_str("God please help our poor hero.\nFINISH\n");
    };
    let fights_at = |cell| match map.size().contains(cell).then(|| map.cost(cell)) {
        None | Some(WALL) => Err(fmt::Error),
        Some(cost) => Ok(cost - 1),
    };
    let mut cells = cells.into_iter();
    let mut here = cells.next().ok_or(fmt::Error)?;
    let mut fights = fights_at(here)?;
    let seconds = cost_left.checked_add(fights.into()).ok_or(fmt::Error)?;
    writeln!(
        out,
        "It takes {seconds} seconds to reach the target position, let me show you the way."
    )?;

    let mut line = Line::NEW;
    loop {
        if fights > 0 {
            line.begin(b"s:FIGHT AT ").cell(here).text(b"\n");
            for _ in 0..fights {
                line.write_next_second(out)?;
            }
        }
        let Some(next) = cells.next() else { break };
        fights = fights_at(next)?;
        cost_left = cost_left
            .checked_sub(u64::from(fights) + 1)
            .ok_or(fmt::Error)?;
        if here.manhattan(next) != 1 {
            return Err(fmt::Error);
        }
        line.begin(b"s:")
            .cell(here)
            .text(b"->")
            .cell(next)
            .text(b"\n");
        line.write_next_second(out)?;
        here = next;
    }
    if cost_left > 0 {
        return Err(fmt::Error);
    }
    out.write_str("FINISH\n")
}

/// The digits of the largest `u64`.
const SECOND_DIGITS: usize = 20;

/// One line, whose second is counted up in place. With `write!`, printing a route would take
/// longer than finding it.
struct Line {
    bytes: [u8; SECOND_DIGITS + "s:(65534,65534)->(65534,65534)\n".len()],
    start: usize,
    end: usize,
}

impl Line {
    const NEW: Self = Self {
        bytes: [b'0'; _],
        start: SECOND_DIGITS,
        end: SECOND_DIGITS,
    };

    #[inline]
    fn begin(&mut self, text: &[u8]) -> &mut Self {
        self.end = SECOND_DIGITS;
        self.text(text)
    }

    #[inline]
    fn text(&mut self, text: &[u8]) -> &mut Self {
        for (place, byte) in self.bytes.iter_mut().skip(self.end).zip(text) {
            *place = *byte;
        }
        self.end += text.len();
        self
    }

    fn cell(&mut self, cell: Position) -> &mut Self {
        self.text(b"(")
            .number(cell.row)
            .text(b",")
            .number(cell.col)
            .text(b")")
    }

    fn number(&mut self, number: u16) -> &mut Self {
        if number >= 10 {
            self.number(number / 10);
        }
        self.text(&[b'0' + (number % 10) as u8])
    }

    fn write_next_second(&mut self, out: &mut impl fmt::Write) -> fmt::Result {
        for (place, digit) in self.bytes[..SECOND_DIGITS].iter_mut().enumerate().rev() {
            if *digit < b'9' {
                *digit += 1;
                self.start = self.start.min(place);
                break;
            }
            *digit = b'0';
        }
        let line = self.bytes.get(self.start..self.end).ok_or(fmt::Error)?;
        out.write_str(str::from_utf8(line).map_err(|_| fmt::Error)?)
    }
}
