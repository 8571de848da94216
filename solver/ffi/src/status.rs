//! What every call returns, and its message.

use core::ffi::{CStr, c_char, c_int};
use ignatius::Error;

/// What a call returns. Errors are negative, and later versions may add more. ignatius_message says
/// what each one means.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(i32)]
pub enum Status {
    /// The call has done its work, and has written its result.
    OK = 0,
    /// The allowance ran out first. Make the same call again.
    PENDING = 1,
    /// There is nothing more to read, or a field has led to its end.
    DONE = 2,
    /// The field does not reach this cell.
    UNREACHED = 3,
    NULL_POINTER = -1,
    MISALIGNED = -2,
    SHORT_MEMORY = -3,
    WRONG_LENGTH = -4,
    UNKNOWN_VALUE = -5,
    NOT_A_WORKSPACE = -6,
    BUSY = -7,
    NO_MAP = -8,
    NO_REQUEST = -9,
    WRONG_REQUEST = -10,
    NOT_SEARCHED = -11,
    MIXED_READING = -12,
    MAP_CHANGED = -13,
    REQUEST_CHANGED = -14,
    MAP_TOO_LARGE = -15,
    TOO_MANY_REFILLS = -16,
    OFF_MAP = -17,
    START_ON_WALL = -18,
    NO_GOAL = -19,
    ABOVE_CAPACITY = -20,
    BAD_DIAGONAL = -21,
    COST_TOO_HIGH = -22,
    NOT_STRAIGHT = -23,
    MIXED_OPTIONS = -24,
    CLEARANCE_TOO_WIDE = -25,
    NO_TABLE = -26,
    TOTAL_TOO_HIGH = -27,
}

impl Status {
    pub(crate) fn of(result: Result<(), Self>) -> Self {
        result.err().unwrap_or(Self::OK)
    }
}

impl From<Error> for Status {
    fn from(error: Error) -> Self {
        match error {
            Error::OffMap { .. } => Self::OFF_MAP,
            Error::StartOnWall { .. } => Self::START_ON_WALL,
            Error::NoGoal => Self::NO_GOAL,
            Error::ChargeAboveCapacity { .. } | Error::ReserveAboveCapacity { .. } => {
                Self::ABOVE_CAPACITY
            }
            Error::BadDiagonal { .. } => Self::BAD_DIAGONAL,
            Error::TurnCostTooHigh { .. } | Error::CostTooHigh { .. } => Self::COST_TOO_HIGH,
            Error::DiagonalHeading | Error::DiagonalWall => Self::NOT_STRAIGHT,
            Error::TurnsWithBudget | Error::OptionWithRule { .. } => Self::MIXED_OPTIONS,
            Error::OccupiedStartWithoutStart => Self::WRONG_REQUEST,
            Error::QueueTooShort { .. } => Self::SHORT_MEMORY,
            Error::MapTooLarge { .. } => Self::MAP_TOO_LARGE,
            Error::TooManyRefills { .. } => Self::TOO_MANY_REFILLS,
            Error::WrongLength { .. } => Self::WRONG_LENGTH,
            Error::ClearanceTooWide { .. } => Self::CLEARANCE_TOO_WIDE,
            Error::TableTooShort { .. } => Self::NO_TABLE,
            Error::TotalTooHigh => Self::TOTAL_TOO_HIGH,
            Error::MapChanged => Self::MAP_CHANGED,
            Error::RequestChanged => Self::REQUEST_CHANGED,
            Error::NotReady => Self::NOT_SEARCHED,
            // The others belong to parts of the solver that C cannot call.
            _ => Self::UNKNOWN_VALUE,
        }
    }
}

#[rustfmt::skip]
const MESSAGES: [(Status, &CStr); 31] = [
    (Status::OK, c"no error"),
    (Status::PENDING, c"the allowance ran out; make the same call again"),
    (Status::DONE, c"there is nothing more to read"),
    (Status::UNREACHED, c"the field does not reach this cell"),
    (Status::NULL_POINTER, c"a pointer is null"),
    (Status::MISALIGNED, c"a pointer is not aligned for its type"),
    (Status::SHORT_MEMORY, c"the memory is too short; size it with IGNATIUS_MEMORY_WORDS, or for ignatius_init_four_ways with IGNATIUS_FOUR_WAY_MEMORY_WORDS"),
    (Status::WRONG_LENGTH, c"a length does not match the map's size, or is longer than any array"),
    (Status::UNKNOWN_VALUE, c"a direction or an order is none of those in ignatius.h"),
    (Status::NOT_A_WORKSPACE, c"the workspace is not one that ignatius_init gave"),
    (Status::BUSY, c"the workspace is in use by another call"),
    (Status::NO_MAP, c"there is no map; call an ignatius_use_ function first"),
    (Status::NO_REQUEST, c"there is no request; call an ignatius_ask_ function first"),
    (Status::WRONG_REQUEST, c"the call or the option is for another kind of request"),
    (Status::NOT_SEARCHED, c"no search has finished for this map and request"),
    (Status::MIXED_READING, c"the route is being read in another form; call ignatius_rewind first"),
    (Status::MAP_CHANGED, c"the map changed after the search began"),
    (Status::REQUEST_CHANGED, c"the goals changed after the search began"),
    (Status::MAP_TOO_LARGE, c"the map has more cells than the workspace takes, or than 4096x4096"),
    (Status::TOO_MANY_REFILLS, c"there are more refills than the workspace takes, or than 65,534"),
    (Status::OFF_MAP, c"the start, a goal, a refill or the cell to write is off the map"),
    (Status::START_ON_WALL, c"the start is a wall"),
    (Status::NO_GOAL, c"no goal was given"),
    (Status::ABOVE_CAPACITY, c"the charge or the reserve is above the capacity"),
    (Status::BAD_DIAGONAL, c"a diagonal must be 1 to 2 straight moves long, in numbers from 1 to 127"),
    (Status::COST_TOO_HIGH, c"a turn costs more than 10,000, or a half byte more than 15"),
    (Status::NOT_STRAIGHT, c"a heading or a wall's side must be up, down, left or right"),
    (Status::MIXED_OPTIONS, c"turn costs take no budget, and diagonals only by ignatius_with_diagonal_turns; a speed run takes none of the three"),
    (Status::CLEARANCE_TOO_WIDE, c"the clearance and the margin are more than 16 cells together"),
    (Status::NO_TABLE, c"there is no table for the rule; give ignatius_init IGNATIUS_TABLE_MEMORY_WORDS for diagonals, IGNATIUS_TURN_TABLE_MEMORY_WORDS for turns, IGNATIUS_DIAGONAL_TURN_MEMORY_WORDS for both, or IGNATIUS_SPEED_RUN_MEMORY_WORDS"),
    (Status::TOTAL_TOO_HIGH, c"a speed run, or a route with diagonals and turn costs, costs more than 130,000,000"),
];

/// Says in English what a status means. The text is constant, and never null.
#[unsafe(no_mangle)]
pub extern "C" fn ignatius_message(status: c_int) -> *const c_char {
    let entry = MESSAGES.iter().find(|entry| entry.0 as c_int == status);
    entry.map_or(c"unknown status", |entry| entry.1).as_ptr()
}
