//! One job from the host: its data is stored, searched a slice at a time, and read back as moves.

use core::hint::black_box;
use core::task::Poll;

use ignatius::{
    ByteMap, Error, Map, Outcome, PackedMap, Reading, Request, Step, Storage, TimerMap,
    TimerWorkspace, Workspace,
};
use ignatius_wire::{self as wire, Cell, Job, Layout, MAX_MOVES, Refusal, Reply};

use crate::convert::{cell, maze, move_code, position, request, size, wire_outcome};
use crate::log::{log, log_cost};
use crate::{Board, Memory};

/// Work between two replies: about a tenth of a second at 16 MHz, well within the host's patience.
const SLICE: u32 = 4096;

/// Reading a budget route searches each leg again, in this many parts of a slice.
const PAUSES_PER_READ: u32 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// This many bytes of the data are stored.
    Loading(usize),
    Searching,
    /// This many moves of the route are sent.
    Reading(usize),
}

pub struct Task {
    job: Job,
    stage: Stage,
    ticks: u64,
}

/// Evaluates `$body` with `$map` as its concrete type, so that reading a cell is never a call. A
/// board that takes packed maps only gets no code for the other kind.
macro_rules! with_map {
    ($board:ty, $job:expr, $bytes:expr, |$map:ident| $body:expr) => {
        if takes_bytes::<$board>() && $job.layout == Layout::Bytes {
            ByteMap::new(size($job.size), $bytes).and_then(|$map| $body)
        } else {
            PackedMap::new(size($job.size), $bytes).and_then(|$map| $body)
        }
    };
}

impl Task {
    /// Admits `job` only if its data fits `memory`; all indexing here relies on that.
    pub fn new<B: Board>(job: &Job, memory: &Memory<'_, impl Storage>) -> Result<Self, Refusal> {
        let layout_fits = job.layout() == Layout::Packed || takes_bytes::<B>();
        if !layout_fits || memory.limits(B::MAX_COST).admit(job).is_err() {
            return Err(Refusal::TooLarge);
        }
        Ok(Self {
            job: *job,
            stage: Stage::Loading(0),
            ticks: 0,
        })
    }

    pub fn store(
        &mut self,
        chunk: &[u8],
        memory: &mut Memory<'_, impl Storage>,
    ) -> Result<Reply<'static>, Refusal> {
        let stored = match self.stage {
            Stage::Loading(stored) if chunk.len() <= self.data_bytes() - stored => stored,
            _ => return Err(Refusal::Unexpected),
        };
        let place_bytes = self.place_bytes();
        for (&byte, index) in chunk.iter().zip(stored..) {
            if let Some(index) = index.checked_sub(place_bytes) {
                memory.map[index] = byte;
            } else {
                // A chunk may end in the middle of a place.
                let place = &mut memory.places[index / Cell::BYTES];
                let mut bytes = cell(*place).to_bytes();
                bytes[index % Cell::BYTES] = byte;
                *place = position(Cell::from_bytes(bytes));
            }
        }
        self.stage = Stage::Loading(stored + chunk.len());
        Ok(Reply::Accepted)
    }

    /// Searches for one slice. The stopwatch runs around the solver alone.
    pub fn search<B: Board>(
        &mut self,
        board: &mut B,
        memory: &mut Memory<'_, impl Storage>,
    ) -> Result<Reply<'static>, Refusal> {
        let first = self.stage == Stage::Loading(self.data_bytes());
        if !first && self.stage != Stage::Searching {
            return Err(Refusal::Unexpected);
        }
        let bytes = &memory.map[..self.job.map_bytes() as usize];
        let (progress, ticks) = match &self.job {
            Job::Route(job) => {
                let request = request(job, memory.places);
                with_map!(B, job, bytes, |map| {
                    search_slice(board, memory.workspace, &map, &request, first)
                })
                .or(Err(Refusal::Invalid))?
            }
            Job::Escape(size) => search_maze(board, &maze(*size, bytes)?),
        };
        self.ticks += u64::from(ticks);
        let Poll::Ready(outcome) = progress else {
            self.stage = Stage::Searching;
            return Ok(Reply::Working);
        };
        self.stage = Stage::Reading(0);
        let wire::Size { rows, cols } = self.job.size();
        log!(board, "job: {=u16}x{=u16} from the host", rows, cols);
        log_cost(board, outcome.cost());
        Ok(Reply::Solved {
            outcome: wire_outcome(outcome)?,
            ticks: self.ticks,
        })
    }

    /// Reads the next moves of the route into `moves`.
    pub fn read<'a, B: Board>(
        &mut self,
        memory: &mut Memory<'_, impl Storage>,
        moves: &'a mut [u8; MAX_MOVES],
    ) -> Result<Reply<'a>, Refusal> {
        let Stage::Reading(sent) = self.stage else {
            return Err(Refusal::Unexpected);
        };
        let bytes = &memory.map[..self.job.map_bytes() as usize];
        let (count, last) = match &self.job {
            Job::Route(job) => {
                let request = request(job, memory.places);
                let allowance = SLICE / PAUSES_PER_READ;
                gather(moves, || {
                    with_map!(B, job, bytes, |map| memory
                        .workspace
                        .read(&map, &request, allowance))
                })?
            }
            Job::Escape(size) => read_maze(&maze(*size, bytes)?, sent, moves)?,
        };
        self.stage = Stage::Reading(sent + count);
        Ok(Reply::Moves {
            moves: &moves[..count],
            last,
        })
    }

    fn place_bytes(&self) -> usize {
        (self.job.goals() + self.job.refills()) as usize * Cell::BYTES
    }

    fn data_bytes(&self) -> usize {
        self.place_bytes() + self.job.map_bytes() as usize
    }
}

const fn takes_bytes<B: Board>() -> bool {
    matches!(Layout::for_cost(B::MAX_COST), Layout::Bytes)
}

fn search_slice(
    board: &mut impl Board,
    workspace: &mut Workspace<impl Storage>,
    map: &impl Map,
    request: &Request<'_>,
    first: bool,
) -> Result<(Poll<Outcome>, u32), Error> {
    board.start_stopwatch();
    let begun = if first {
        workspace.begin(map, request)
    } else {
        Ok(())
    };
    let progress = begun.and_then(|()| workspace.advance(map, request, SLICE));
    let ticks = board.stop_stopwatch();
    Ok((progress?, ticks))
}

// A micro:bit has no RAM to keep the 8x8 workspace in. It is on the stack only during these two
// calls, and reading searches again, which takes less time than sending one frame.
#[inline(never)]
fn search_maze(board: &mut impl Board, maze: &TimerMap) -> (Poll<Outcome>, u32) {
    let mut workspace = TimerWorkspace::new();
    board.start_stopwatch();
    // Without the fences, a search with no side effects could move out from under the stopwatch.
    let outcome = black_box(workspace.search(black_box(maze)));
    (Poll::Ready(outcome), board.stop_stopwatch())
}

#[inline(never)]
fn read_maze(maze: &TimerMap, sent: usize, moves: &mut [u8]) -> Result<(usize, bool), Refusal> {
    let mut workspace = TimerWorkspace::new();
    workspace.search(maze);
    let mut steps = workspace.route(maze).skip(1 + sent);
    gather(moves, || {
        Ok(steps.next().map_or(Reading::Done, Reading::Step))
    })
}

/// Fills `moves`, unless the reading keeps pausing. Returns their number, and whether the route ends.
fn gather(
    moves: &mut [u8],
    mut read: impl FnMut() -> Result<Reading, Error>,
) -> Result<(usize, bool), Refusal> {
    let (mut count, mut pauses) = (0, 0);
    while count < moves.len() && pauses < PAUSES_PER_READ {
        match read().or(Err(Refusal::Invalid))? {
            Reading::Step(Step { direction, .. }) => {
                if let Some(direction) = direction {
                    moves[count] = move_code(direction)?;
                    count += 1;
                }
            }
            Reading::Pending => pauses += 1,
            Reading::Done => return Ok((count, true)),
            _ => return Err(Refusal::Unsupported),
        }
    }
    Ok((count, false))
}
