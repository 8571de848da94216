//! The plain values that pass between C and the solver.

use crate::pointers::array;
use crate::status::Status;
use core::ffi::c_int;
use core::mem::offset_of;
use ignatius::{Obstacle, Position};

/// A cell's place, with (0,0) at the top left.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Cell {
    pub row: u16,
    pub col: u16,
}

impl From<Cell> for Position {
    fn from(Cell { row, col }: Cell) -> Self {
        Self { row, col }
    }
}

impl From<Position> for Cell {
    fn from(Position { row, col }: Position) -> Self {
        Self { row, col }
    }
}

/// A list of cells, as the solver reads them.
///
/// # Safety
/// `cells` is null, misaligned, or the first of `count` that stay unchanged while the result is used.
pub(crate) unsafe fn positions<'a>(
    cells: *const Cell,
    count: usize,
) -> Result<&'a [Position], Status> {
    const {
        assert!(size_of::<Position>() == size_of::<Cell>());
        assert!(align_of::<Position>() == align_of::<Cell>());
        assert!(offset_of!(Position, row) == offset_of!(Cell, row));
        assert!(offset_of!(Position, col) == offset_of!(Cell, col));
    }
    let list = array(cells.cast(), count.saturating_mul(size_of::<Cell>()))?;
    // SAFETY: the two types are laid out alike, and the caller vouches for the memory.
    Ok(unsafe { list.as_ref() })
}

/// A move to a neighbouring cell. Up is to the row before. Each four go round anticlockwise.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Direction {
    UP = 0,
    LEFT = 1,
    DOWN = 2,
    RIGHT = 3,
    UP_LEFT = 4,
    DOWN_LEFT = 5,
    DOWN_RIGHT = 6,
    UP_RIGHT = 7,
    NO_DIRECTION = 8,
}

impl Direction {
    /// C may pass any number, so it comes as one.
    pub(crate) fn parse(number: c_int) -> Result<Option<ignatius::Direction>, Status> {
        match ignatius::Direction::ALL.get(number as usize) {
            None if number != Self::NO_DIRECTION as c_int => Err(Status::UNKNOWN_VALUE),
            direction => Ok(direction.copied()),
        }
    }
}

impl From<ignatius::Direction> for Direction {
    fn from(direction: ignatius::Direction) -> Self {
        match direction {
            ignatius::Direction::Up => Self::UP,
            ignatius::Direction::Left => Self::LEFT,
            ignatius::Direction::Down => Self::DOWN,
            ignatius::Direction::Right => Self::RIGHT,
            ignatius::Direction::UpLeft => Self::UP_LEFT,
            ignatius::Direction::DownLeft => Self::DOWN_LEFT,
            ignatius::Direction::DownRight => Self::DOWN_RIGHT,
            ignatius::Direction::UpRight => Self::UP_RIGHT,
            _ => Self::NO_DIRECTION,
        }
    }
}

/// The order in which a search tries cells. It changes the time taken, never the cost.
#[repr(u8)]
pub enum Order {
    /// Begins directed, and starts again undirected if that does not pay. The default.
    AUTO = 0,
    /// By cost plus the distance that is left (A*). Faster where most cells cost 1.
    DIRECTED = 1,
    /// By cost alone (Dijkstra). Faster on rough ground.
    UNDIRECTED = 2,
}

impl Order {
    pub(crate) fn parse(number: c_int) -> Result<ignatius::Order, Status> {
        let orders = [
            (Self::AUTO, ignatius::Order::Auto),
            (Self::DIRECTED, ignatius::Order::Directed),
            (Self::UNDIRECTED, ignatius::Order::Undirected),
        ];
        let found = orders
            .into_iter()
            .find_map(|(name, order)| (name as c_int == number).then_some(order));
        found.ok_or(Status::UNKNOWN_VALUE)
    }
}

/// How the search for a route ended.
#[repr(u8)]
pub enum Ending {
    /// Walls cut the start off from every goal.
    NO_ROUTE = 0,
    /// The route reaches a goal.
    FOUND = 1,
    /// There is a route to a goal, but none within the budget.
    OUT_OF_BUDGET = 2,
    /// Only with ignatius_with_nearest: walls keep the route from a goal.
    NEAREST_BY_WALLS = 3,
    /// Only with ignatius_with_nearest: a larger budget would reach a goal.
    NEAREST_BY_BUDGET = 4,
}

/// The result of the search for a route. A member that does not apply is zero.
#[repr(C)]
pub struct Outcome {
    /// The cost of the route. The start is not paid for.
    pub cost: u64,
    /// Where a nearest route ends.
    pub nearest: Cell,
    pub ending: Ending,
}

impl From<&ignatius::Outcome> for Outcome {
    fn from(outcome: &ignatius::Outcome) -> Self {
        let (ending, nearest) = match *outcome {
            ignatius::Outcome::Found { .. } => (Ending::FOUND, None),
            ignatius::Outcome::Nearest { cell, obstacle, .. } => match obstacle {
                Obstacle::Budget => (Ending::NEAREST_BY_BUDGET, Some(cell)),
                _ => (Ending::NEAREST_BY_WALLS, Some(cell)),
            },
            ignatius::Outcome::OutOfBudget => (Ending::OUT_OF_BUDGET, None),
            _ => (Ending::NO_ROUTE, None),
        };
        Self {
            cost: outcome.cost().unwrap_or(0),
            nearest: nearest.unwrap_or_default().into(),
            ending,
        }
    }
}

/// One cell of a route.
#[repr(C)]
pub struct Step {
    /// The cost so far, this cell and the turns before it included.
    pub cost: u64,
    /// The charge after any refill here, or 0 without a budget.
    pub charge: u32,
    pub cell: Cell,
    /// The move that led here, or IGNATIUS_NO_DIRECTION at the start.
    pub direction: Direction,
}

impl From<ignatius::Step> for Step {
    fn from(step: ignatius::Step) -> Self {
        Self {
            cost: step.cost,
            charge: step.charge.unwrap_or(0),
            cell: step.cell.into(),
            direction: step.direction.map_or(Direction::NO_DIRECTION, Into::into),
        }
    }
}

/// Moves in one direction, up to a turn, a refill stop or the route's end.
#[repr(C)]
pub struct Run {
    /// The last step. Its direction is that of every move.
    pub end: Step,
    /// The number of moves, which is at least 1.
    pub count: u16,
}

impl From<ignatius::Run> for Run {
    fn from(run: ignatius::Run) -> Self {
        Self {
            end: run.end.into(),
            count: run.count,
        }
    }
}

/// The move that a field gives for a cell.
#[repr(C)]
pub struct Move {
    /// The cell that it leads to.
    pub cell: Cell,
    pub direction: Direction,
}
