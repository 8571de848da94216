//! Somebody's output for a judge problem, read and held against the case.
//!
//! A 1026 timeline is replayed second by second, so any optimal route passes. Spacing and letter case do not matter.

use ignatius::Position;

use crate::failure::{Fault, counted};
use crate::map::grid::{Grid, last_cell, on_map};
use crate::read::lines::{Line, Lines};

/// In these patterns `#` stands for a number.
const TOTAL: &str = "It takes # seconds to reach the target position, let me show you the way.";
const NO_ROUTE: &str = "God please help our poor hero.";
const MOVE: &str = "#s:(#,#)->(#,#)";
const FIGHT: &str = "#s:FIGHT AT (#,#)";
const FINISH: &str = "FINISH";

/// The numbers in a line that follows the pattern.
fn scan<const N: usize>(line: Line<'_>, pattern: &str) -> Option<[u64; N]> {
    let mut numbers = [0; N];
    let mut slots = numbers.iter_mut();
    let mut found = tokens(line.text);
    for expected in tokens(pattern) {
        let token = found.next()?;
        match expected {
            "#" => *slots.next()? = token.parse().ok()?,
            _ if token.eq_ignore_ascii_case(expected) => {}
            _ => return None,
        }
    }
    found.next().is_none().then_some(numbers)
}

/// Runs of digits, runs of letters, and single other characters.
fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = text.trim_ascii_start();
        let first = text.chars().next()?;
        let run = |same: fn(&u8) -> bool| text.bytes().take_while(same).count();
        let length = run(u8::is_ascii_digit)
            .max(run(u8::is_ascii_alphabetic))
            .max(first.len_utf8());
        let token;
        (token, text) = text.split_at(length);
        Some(token)
    })
}

/// Checks one 1072 answer against the fewest moves.
pub fn check_moves(answer: &mut Lines<'_>, fewest: Option<u64>) -> Result<(), Fault> {
    let line = answer.expect_line(|| "a number of moves, or -1".into())?;
    let found: i128 = line
        .trimmed()
        .parse()
        .map_err(|_| line.is_not("a number of moves, or -1"))?;
    match fewest {
        _ if found == fewest.map_or(-1, i128::from) => Ok(()),
        Some(fewest) => Err(line.fault(format!(
            "found {found}, expected {fewest}, the fewest moves"
        ))),
        None => Err(line.fault(format!(
            "found {found}, expected -1, as no exit can be reached in time"
        ))),
    }
}

/// Checks one 1026 answer; `cost` is that of the cheapest route, without any fight on the start.
pub fn check_timeline(answer: &mut Lines<'_>, grid: &Grid, cost: Option<u64>) -> Result<(), Fault> {
    let start = Position::new(0, 0);
    let mut hero = Hero {
        grid,
        cell: start,
        fights_left: grid.cost(start).saturating_sub(1),
    };
    let expected = format!("'{}' or '{NO_ROUTE}'", TOTAL.replace('#', "N"));
    let line = answer.expect_line(|| expected.clone())?;
    let claimed = match (scan(line, TOTAL), scan(line, NO_ROUTE)) {
        (Some([seconds]), _) => Some(seconds),
        (_, Some([])) => None,
        _ => return Err(line.is_not(&expected)),
    };
    let fewest = cost.map(|cost| cost + u64::from(hero.fights_left));
    if claimed != fewest {
        let describe = |seconds: Option<u64>| {
            seconds.map_or("no route".into(), |seconds| counted(seconds, "second"))
        };
        return Err(line.fault(format!(
            "found {}, expected {}",
            describe(claimed),
            describe(fewest)
        )));
    }
    for second in 1..=fewest.unwrap_or(0) {
        let line = answer.expect_line(|| format!("second {second}"))?;
        hero.spend(second, line)?;
        if Some(second) == fewest {
            hero.check_arrival().map_err(|why| line.fault(why))?;
        }
    }
    let line = answer.expect_line(|| format!("'{FINISH}'"))?;
    scan::<0>(line, FINISH)
        .map(drop)
        .ok_or_else(|| line.is_not(&format!("'{FINISH}'")))
}

struct Hero<'a> {
    grid: &'a Grid,
    cell: Position,
    fights_left: u8,
}

impl Hero<'_> {
    fn spend(&mut self, second: u64, line: Line<'_>) -> Result<(), Fault> {
        let (stamp, from, to) = match (scan(line, MOVE), scan(line, FIGHT)) {
            (Some([stamp, row, col, to_row, to_col]), _) => {
                (stamp, (row, col), Some((to_row, to_col)))
            }
            (_, Some([stamp, row, col])) => (stamp, (row, col), None),
            _ => {
                let expected = format!("'{second}s:(r,c)->(r,c)' or '{second}s:FIGHT AT (r,c)'");
                return Err(line.is_not(&expected));
            }
        };
        let result = if stamp != second {
            Err(format!("found second {stamp}, expected second {second}"))
        } else if from != (self.cell.row.into(), self.cell.col.into()) {
            Err(format!(
                "found ({},{}), expected {}, where the route has got to",
                from.0, from.1, self.cell
            ))
        } else if let Some((row, col)) = to {
            self.walk(row, col)
        } else {
            self.fight()
        };
        result.map_err(|why| line.fault(why))
    }

    fn walk(&mut self, row: u64, col: u64) -> Result<(), String> {
        self.check_fight_is_over()?;
        let to = on_map(self.grid, row, col)
            .ok_or_else(|| format!("the move to ({row},{col}) leaves the map"))?;
        if to.manhattan(self.cell) != 1 {
            return Err(format!("{to} is not next to {}", self.cell));
        }
        if self.grid.is_wall(to) {
            return Err(format!("{to} is a trap"));
        }
        (self.cell, self.fights_left) = (to, self.grid.cost(to) - 1);
        Ok(())
    }

    fn fight(&mut self) -> Result<(), String> {
        let left = self.fights_left.checked_sub(1);
        self.fights_left =
            left.ok_or_else(|| format!("there is no monster left to fight at {}", self.cell))?;
        Ok(())
    }

    fn check_fight_is_over(&self) -> Result<(), String> {
        match self.fights_left {
            0 => Ok(()),
            left => Err(format!(
                "the monster at {} takes {} of fighting",
                self.cell,
                counted(left, "more second")
            )),
        }
    }

    fn check_arrival(&self) -> Result<(), String> {
        let target = last_cell(self.grid.size);
        if self.cell != target {
            return Err(format!(
                "the route ends at {}, not at the target {target}",
                self.cell
            ));
        }
        self.check_fight_is_over()
    }
}
