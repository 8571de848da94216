//! A job's description, the shape of its data, and the limits that both ends hold it to.

use serde::{Deserialize, Serialize};

/// The numbers that stand for moves and for the cells of a timer maze.
pub mod code {
    /// A move to the row above.
    pub const UP: u8 = 0;
    /// A move to the row below.
    pub const DOWN: u8 = 1;
    /// A move to the column before.
    pub const LEFT: u8 = 2;
    /// A move to the column after.
    pub const RIGHT: u8 = 3;

    /// A wall.
    pub const WALL: u8 = 0;
    /// Plain floor.
    pub const FLOOR: u8 = 1;
    /// The start.
    pub const START: u8 = 2;
    /// An exit.
    pub const EXIT: u8 = 3;
    /// A cell that resets the timer.
    pub const RESET: u8 = 4;
}

/// A cell of the map, counted from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cell {
    /// From 0, downwards.
    pub row: u16,
    /// From 0, rightwards.
    pub col: u16,
}

impl Cell {
    /// The length of a goal or a refill in a job's data.
    pub const BYTES: usize = 4;

    /// The cell as it stands in a job's data.
    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        (u32::from(self.row) | u32::from(self.col) << 16).to_le_bytes()
    }

    /// The inverse of [`Cell::to_bytes`].
    pub fn from_bytes([row_low, row_high, col_low, col_high]: [u8; Self::BYTES]) -> Self {
        Self {
            row: u16::from_le_bytes([row_low, row_high]),
            col: u16::from_le_bytes([col_low, col_high]),
        }
    }
}

/// The size of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Size {
    /// Its height.
    pub rows: u16,
    /// Its width.
    pub cols: u16,
}

impl Size {
    /// Rows times columns.
    pub fn cells(self) -> u32 {
        u32::from(self.rows) * u32::from(self.cols)
    }
}

/// How the cells of a map are sent. They go row by row, with no padding between rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Layout {
    /// Two cells a byte, the earlier one in the low four bits.
    Packed,
    /// One cell a byte.
    Bytes,
}

impl Layout {
    /// The smaller layout that can hold costs up to `dearest`.
    pub const fn for_cost(dearest: u8) -> Self {
        if dearest < 16 {
            Self::Packed
        } else {
            Self::Bytes
        }
    }
}

/// A battery. Its refills follow in the job's data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Budget {
    /// The charge after a refill.
    pub capacity: u32,
    /// The charge at the start.
    pub charge: u32,
    /// How many refills there are.
    pub refills: u32,
}

/// A search for the cheapest route on a weighted map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RouteJob {
    /// The size of the map.
    pub size: Size,
    /// How its cells are sent.
    pub layout: Layout,
    /// No cell costs more than this.
    pub dearest: u8,
    /// Where the route starts.
    pub start: Cell,
    /// How many goals there are.
    pub goals: u32,
    /// The battery, if there is one.
    pub budget: Option<Budget>,
    /// Whether to go as near as possible when no goal can be reached.
    pub nearest: bool,
}

/// A question for the board. Its data follows in chunks: the goals, the refills, then the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Job {
    /// The cheapest route on a weighted map.
    Route(RouteJob),
    /// The shortest way out of a timer maze, whose cells are packed [`code`]s.
    Escape(Size),
}

impl Job {
    /// The first protocol version that has this job.
    pub fn version(&self) -> u16 {
        1
    }

    /// The size of the map.
    pub fn size(&self) -> Size {
        match self {
            Self::Route(job) => job.size,
            Self::Escape(size) => *size,
        }
    }

    /// How the map is sent.
    pub fn layout(&self) -> Layout {
        match self {
            Self::Route(job) => job.layout,
            Self::Escape(_) => Layout::Packed,
        }
    }

    /// How many goals the data holds.
    pub fn goals(&self) -> u32 {
        match self {
            Self::Route(job) => job.goals,
            Self::Escape(_) => 0,
        }
    }

    /// How many refills the data holds.
    pub fn refills(&self) -> u32 {
        match self {
            Self::Route(job) => job.budget.map_or(0, |budget| budget.refills),
            Self::Escape(_) => 0,
        }
    }

    /// The length of the map in the data.
    pub fn map_bytes(&self) -> u32 {
        match self.layout() {
            Layout::Packed => self.size().cells().div_ceil(2),
            Layout::Bytes => self.size().cells(),
        }
    }
}

/// The largest job that a board holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// Rows times columns, in any shape.
    pub cells: u32,
    /// The cost of one cell. A board whose limit is below 16 takes packed maps only.
    pub cost: u8,
    /// Goals in one job.
    pub goals: u32,
    /// Refills in one job.
    pub refills: u32,
}

/// The first limit that a job passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Excess {
    /// What is counted, in words.
    pub what: &'static str,
    /// How much of it the job has.
    pub found: u32,
    /// How much of it the board takes.
    pub limit: u32,
}

impl Limits {
    /// Checks that `job` is within these limits.
    pub fn admit(&self, job: &Job) -> Result<(), Excess> {
        let within = |what, found, limit| {
            if found <= limit {
                Ok(())
            } else {
                Err(Excess { what, found, limit })
            }
        };
        within("number of cells", job.size().cells(), self.cells)?;
        if let Job::Route(job) = job {
            within("cost of a cell", job.dearest.into(), self.cost.into())?;
        }
        within("number of goals", job.goals(), self.goals)?;
        within("number of refills", job.refills(), self.refills)
    }
}
