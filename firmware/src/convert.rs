//! Translates between the protocol's types, whose bytes are fixed, and the solver's, which may grow.

use ignatius::{
    Budget, Direction, Map, Obstacle, Outcome, PackedMap, Position, Request, Size, TimerCell,
    TimerMap,
};
use ignatius_wire::{self as wire, Cell, Refusal, RouteJob, code};

pub fn position(cell: Cell) -> Position {
    Position::new(cell.row, cell.col)
}

pub fn cell(Position { row, col }: Position) -> Cell {
    Cell { row, col }
}

pub fn size(size: wire::Size) -> Size {
    Size::new(size.rows, size.cols)
}

/// `places` starts with the job's goals and refills.
pub fn request<'a>(job: &RouteJob, places: &'a [Position]) -> Request<'a> {
    let (goals, rest) = places.split_at(job.goals as usize);
    let request = Request::to_any(position(job.start), goals).nearest(job.nearest);
    job.budget.map_or(request, |budget| {
        let battery = Budget::new(budget.capacity).charge(budget.charge);
        request.budget(battery.refills(&rest[..budget.refills as usize]))
    })
}

pub fn maze(wire_size: wire::Size, bytes: &[u8]) -> Result<TimerMap, Refusal> {
    let codes = PackedMap::new(size(wire_size), bytes).or(Err(Refusal::Invalid))?;
    if bytes
        .iter()
        .any(|byte| (byte & 15).max(byte >> 4) > code::RESET)
    {
        return Err(Refusal::Invalid);
    }
    TimerMap::new(codes.size(), |cell| match codes.cost(cell) {
        code::FLOOR => TimerCell::Floor,
        code::START => TimerCell::Start,
        code::EXIT => TimerCell::Exit,
        code::RESET => TimerCell::Reset,
        _ => TimerCell::Wall,
    })
    .or(Err(Refusal::Invalid))
}

pub fn wire_outcome(outcome: Outcome) -> Result<wire::Outcome, Refusal> {
    Ok(match outcome {
        Outcome::Found { cost, .. } => wire::Outcome::Found(cost),
        Outcome::Nearest {
            cost,
            cell: end,
            obstacle,
            ..
        } => match obstacle {
            Obstacle::Walls => wire::Outcome::NearestByWalls(cost, cell(end)),
            Obstacle::Budget => wire::Outcome::NearestByBudget(cost, cell(end)),
            _ => return Err(Refusal::Unsupported),
        },
        Outcome::NoRoute => wire::Outcome::NoRoute,
        Outcome::OutOfBudget => wire::Outcome::OutOfBudget,
        _ => return Err(Refusal::Unsupported),
    })
}

pub fn move_code(direction: Direction) -> Result<u8, Refusal> {
    match direction {
        Direction::Up => Ok(code::UP),
        Direction::Down => Ok(code::DOWN),
        Direction::Left => Ok(code::LEFT),
        Direction::Right => Ok(code::RIGHT),
        _ => Err(Refusal::Unsupported),
    }
}
