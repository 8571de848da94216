//! Translates between the protocol's types, whose bytes are fixed, and the solver's, which may grow.

use ignatius::{Budget, Diagonal, Direction, Obstacle, Outcome, Position, Request, Size};
use ignatius_wire::{self as wire, Cell, Job, Refusal, RouteJob, Rule};

/// In the order of their codes.
const MOVES: [Direction; 8] = {
    use Direction::*;
    [Up, Down, Left, Right, UpLeft, UpRight, DownLeft, DownRight]
};

pub fn position(cell: Cell) -> Position {
    Position::new(cell.row, cell.col)
}

pub fn cell(Position { row, col }: Position) -> Cell {
    Cell { row, col }
}

pub fn size(size: wire::Size) -> Size {
    Size::new(size.rows, size.cols)
}

/// `places` starts with the goals and refills of `route`, which is that of `job`.
pub fn request<'a>(
    job: &Job,
    route: &RouteJob,
    places: &'a [Position],
) -> Result<Request<'a>, Refusal> {
    let (rule, reserve) = job.rule_and_reserve();
    let (goals, rest) = places.split_at(route.goals as usize);
    let mut request = Request::to_any(position(route.start), goals).nearest(route.nearest);
    if let Some(budget) = route.budget {
        let battery = Budget::new(budget.capacity).charge(budget.charge);
        let refills = &rest[..budget.refills as usize];
        request = request.budget(battery.reserve(reserve).refills(refills));
    } else if reserve > 0 {
        return Err(Refusal::Invalid);
    }
    Ok(match rule {
        Rule::FourWays => request,
        Rule::EightWays { straight, diagonal } => {
            request.diagonal(Diagonal::new(diagonal, straight).or(Err(Refusal::Invalid))?)
        }
        Rule::Turns { cost, heading } => request.turns(cost, heading.map(direction).transpose()?),
    })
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
    let code = MOVES.iter().position(|&known| known == direction);
    code.map(|code| code as u8).ok_or(Refusal::Unsupported)
}

fn direction(code: u8) -> Result<Direction, Refusal> {
    let known = MOVES.get(usize::from(code));
    known.copied().ok_or(Refusal::Invalid)
}
