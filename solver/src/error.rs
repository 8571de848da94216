//! Why a question could not be answered. "There is no route" is an answer, not an error.

use crate::{Position, Table};
use core::fmt;

/// What is wrong with a map, a request or a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Error {
    /// The start, a goal or a refill is not on the map.
    #[non_exhaustive]
    OffMap {
        /// The first such cell.
        cell: Position,
    },
    /// The start is a wall. A goal on a wall is no error: it cannot be reached.
    #[non_exhaustive]
    StartOnWall {
        /// The start.
        cell: Position,
    },
    /// The list of goals is empty.
    NoGoal,
    /// The budget starts with more charge than it can hold.
    #[non_exhaustive]
    ChargeAboveCapacity {
        /// The starting charge.
        charge: u32,
        /// The budget's capacity.
        capacity: u32,
    },
    /// The budget's reserve is more charge than it can hold.
    #[non_exhaustive]
    ReserveAboveCapacity {
        /// The charge that must be left.
        reserve: u32,
        /// The budget's capacity.
        capacity: u32,
    },
    /// The lengths given to [`Diagonal::new`](crate::Diagonal::new) break its rule.
    #[non_exhaustive]
    BadDiagonal {
        /// The length of a diagonal move.
        diagonal: u8,
        /// The length of a straight move.
        straight: u8,
    },
    /// A turn costs more than [`Request::MAX_TURN_COST`](crate::Request::MAX_TURN_COST).
    #[non_exhaustive]
    TurnCostTooHigh {
        /// The cost of a quarter turn.
        cost: u16,
        /// The most that it may cost.
        limit: u16,
    },
    /// The start heading is a diagonal, but the request has no diagonal moves.
    DiagonalHeading,
    /// The request has both turn costs and a budget.
    TurnsWithBudget,
    /// A field of the ways to some goals has no start, but its request allows an occupied one.
    OccupiedStartWithoutStart,
    /// The memory lent for the queue is less than that of two entries, or under a rule three.
    #[non_exhaustive]
    QueueTooShort {
        /// The words given.
        words: usize,
        /// The fewest that will do.
        least: usize,
    },
    /// The map has more cells than the workspace, or than [`Size::MAX_CELLS`](crate::Size::MAX_CELLS).
    #[non_exhaustive]
    MapTooLarge {
        /// The cells of the map.
        cells: u32,
        /// The most that fit.
        limit: u32,
    },
    /// The budget has more refills than the workspace has records.
    #[non_exhaustive]
    TooManyRefills {
        /// The refills of the budget.
        refills: usize,
        /// The most that fit.
        limit: usize,
    },
    /// A map's bytes do not match its size.
    #[non_exhaustive]
    WrongLength {
        /// The bytes that the size calls for.
        expected: usize,
        /// The bytes given.
        found: usize,
    },
    /// A cost does not fit the cells of a [`PackedMapMut`](crate::PackedMapMut).
    #[non_exhaustive]
    CostTooHigh {
        /// The cost given.
        cost: u8,
        /// The highest that fits.
        limit: u8,
    },
    /// The clearance and the margin of a [`ClearanceMap`](crate::ClearanceMap) are too wide.
    #[non_exhaustive]
    ClearanceTooWide {
        /// Their sum in cells, rounded up.
        cells: u32,
        /// The most that it may be.
        limit: u8,
    },
    /// A [`ClearanceMap`](crate::ClearanceMap) has an escape open for another start. Take each
    /// request's start from [`start_at`](crate::ClearanceMap::start_at). A flow under a rule of your own
    /// is refused while any escape is open.
    #[non_exhaustive]
    EscapeElsewhere {
        /// The start of that escape.
        cell: Position,
    },
    /// The side given for a wall of a [`Maze`](crate::Maze) is a diagonal.
    DiagonalWall,
    /// A [`TimerMap`](crate::TimerMap) has more than 8 rows or columns.
    #[non_exhaustive]
    SideTooLong {
        /// The longer side.
        side: u16,
        /// The most that fit.
        limit: u16,
    },
    /// A [`TimerMap`](crate::TimerMap) has no start, or several.
    #[non_exhaustive]
    NotOneStart {
        /// How many it has.
        found: u32,
    },
    /// The rule needs a [`Table`] that the workspace does not have. A [`Table::FOUR_WAYS`] gives this
    /// error for every rule but four ways.
    #[non_exhaustive]
    TableTooShort {
        /// The words that it has.
        words: usize,
        /// The fewest that will do.
        least: usize,
        /// The one to take.
        table: Table,
    },
    /// A request under a [`Rule`](crate::Rule) has an option that only the built-in rules take.
    #[non_exhaustive]
    OptionWithRule {
        /// Its name.
        option: &'static str,
    },
    /// A [`Rule`](crate::Rule) gave a move to a cell that is off the map, or to a state that it does not have.
    #[non_exhaustive]
    BadMove {
        /// Where the move leads.
        cell: Position,
        /// The state there.
        state: u8,
    },
    /// No goal is reached within [`MAX_RULE_COST`](crate::MAX_RULE_COST), and some moves lead past it.
    TotalTooHigh,
    /// The map no longer gives the answers that the search saw. Search again.
    MapChanged,
    /// The request is not the one that the search began with. Only its start, its first
    /// goal, its options and the lengths of its lists are compared.
    RequestChanged,
    /// There is nothing to advance or to read: no such search was begun, or it has not finished. A
    /// search under a [`Rule`](crate::Rule) is advanced and read only through `with_rule`.
    NotReady,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::OffMap { cell } => write!(f, "cell {cell} is off the map"),
            Self::StartOnWall { cell } => write!(f, "the start {cell} is a wall"),
            Self::NoGoal => f.write_str("no goal was given"),
            Self::ChargeAboveCapacity { charge, capacity } => {
                write!(f, "the charge {charge} is above the capacity {capacity}")
            }
            Self::ReserveAboveCapacity { reserve, capacity } => {
                write!(f, "the reserve {reserve} is above the capacity {capacity}")
            }
            Self::BadDiagonal { diagonal, straight } => write!(
                f,
                "the diagonal {diagonal}/{straight} must be from 1 to 2 straight moves long, \
                 in numbers from 1 to 127"
            ),
            Self::TurnCostTooHigh { cost, limit } => {
                write!(f, "the turn cost {cost} is above the limit {limit}")
            }
            Self::DiagonalHeading => f.write_str("the heading must be up, down, left or right"),
            Self::TurnsWithBudget => f.write_str("turn costs cannot be combined with a budget"),
            Self::OccupiedStartWithoutStart => {
                f.write_str("only an outward field has a start that can be occupied")
            }
            Self::QueueTooShort { words, least } => {
                write!(f, "the queue has {words} words, and needs at least {least}")
            }
            Self::MapTooLarge { cells, limit } => {
                write!(f, "the map has {cells} cells, and at most {limit} fit")
            }
            Self::TooManyRefills { refills, limit } => write!(
                f,
                "the budget has {refills} refills, and at most {limit} fit"
            ),
            Self::WrongLength { expected, found } => {
                write!(f, "the map's size calls for {expected} bytes, not {found}")
            }
            Self::CostTooHigh { cost, limit } => {
                write!(f, "the cost {cost} is above the map's limit {limit}")
            }
            Self::ClearanceTooWide { cells, limit } => write!(
                f,
                "the clearance and the margin reach {cells} cells, and at most {limit} fit"
            ),
            Self::EscapeElsewhere { cell } => write!(
                f,
                "an escape is open for {cell}: take the start from `start_at`"
            ),
            Self::DiagonalWall => f.write_str("a wall's side must be up, down, left or right"),
            Self::SideTooLong { side, limit } => write!(
                f,
                "the map has a side of {side} cells, and at most {limit} fit"
            ),
            Self::NotOneStart { found } => write!(f, "the map has {found} starts, and needs one"),
            Self::TableTooShort { words, least, table } => write!(
                f,
                "the table has {words} words, and the rule needs {least}: take `{table}`"
            ),
            Self::OptionWithRule { option } => {
                write!(f, "a rule of your own cannot be combined with {option}")
            }
            Self::BadMove { cell, state } => write!(
                f,
                "the rule moves to state {state} of cell {cell}, which does not exist"
            ),
            Self::TotalTooHigh => f.write_str("the route costs more than the rule can count"),
            Self::MapChanged => f.write_str("the map changed after the search began"),
            Self::RequestChanged => f.write_str("the request changed after the search began"),
            Self::NotReady => f.write_str(
                "the search was not begun, has not finished, or is under a rule and needs `with_rule`",
            ),
        }
    }
}

impl core::error::Error for Error {}
