//! Walks a board's route on the host's own map, so that only a legal route of the stated cost is shown.
//!
//! That it is the cheapest, or that there is none, cannot be checked without searching again.

use ignatius::{ByteMap, Direction, Map, Obstacle, Position, Size, TimerCell, TimerMap, WALL};
use ignatius_wire::{Cell, Outcome, code};

use crate::solve::planner::{Answer, Movement, PathStep, Query, QueryBudget, Status};

pub struct Replay<'a> {
    map: &'a ByteMap<'a>,
    query: &'a Query,
    /// What the board claims, with the steps followed so far.
    answer: Answer,
    /// Where a route that reaches no goal is said to end.
    nearest: Option<Position>,
    cost: u64,
}

impl<'a> Replay<'a> {
    pub fn new(map: &'a ByteMap<'a>, query: &'a Query, outcome: Outcome) -> Result<Self, String> {
        let near = |obstacle, cost, Cell { row, col }| {
            (
                Status::Nearest(obstacle),
                Some(cost),
                Some(Position::new(row, col)),
            )
        };
        let (status, cost, nearest) = match outcome {
            Outcome::Found(cost) => (Status::Found, Some(cost), None),
            Outcome::NearestByWalls(cost, cell) => near(Obstacle::Walls, cost, cell),
            Outcome::NearestByBudget(cost, cell) => near(Obstacle::Budget, cost, cell),
            Outcome::NoRoute => (Status::NoRoute, None, None),
            Outcome::OutOfBudget => (Status::OutOfBudget, None, None),
        };
        let blames_budget = matches!(
            status,
            Status::OutOfBudget | Status::Nearest(Obstacle::Budget)
        );
        if status != Status::Found && nearest.is_some() != query.nearest
            || blames_budget && query.budget.is_none()
        {
            return Err("its outcome does not fit the options of the job".into());
        }
        let mut replay = Self {
            map,
            query,
            answer: Answer {
                status,
                cost,
                path: Vec::new(),
                device: None,
            },
            nearest,
            cost: 0,
        };
        if replay.expects_route() {
            replay.stand_on(
                query.start,
                query.budget.as_ref().map(|budget| budget.charge),
            );
        }
        Ok(replay)
    }

    pub fn expects_route(&self) -> bool {
        self.answer.cost.is_some()
    }

    /// Takes the route's next moves.
    pub fn follow(&mut self, moves: &[u8]) -> Result<(), String> {
        moves.iter().try_for_each(|&code| self.step(code))
    }

    /// Checks where the route has ended and what it has cost.
    pub fn finish(self) -> Result<Answer, String> {
        let (Some(stated), Some(&PathStep { cell: end, .. })) =
            (self.answer.cost, self.answer.path.last())
        else {
            return Ok(self.answer);
        };
        match (self.nearest, self.query.goals.contains(&end)) {
            (None, false) => Err(format!("the route ends at {end}, which is no goal")),
            (Some(_), true) => Err(format!(
                "the route is said to reach no goal, but {end} is one"
            )),
            (Some(cell), _) if cell != end => {
                Err(format!("the route ends at {end}, not at {cell}"))
            }
            _ if stated != self.cost => Err(format!("the route costs {}, not {stated}", self.cost)),
            _ => Ok(self.answer),
        }
    }

    fn step(&mut self, code: u8) -> Result<(), String> {
        let direction = match code {
            code::UP => Direction::Up,
            code::DOWN => Direction::Down,
            code::LEFT => Direction::Left,
            code::RIGHT => Direction::Right,
            _ => return Err(format!("{code} stands for no move")),
        };
        let from = *self.answer.path.last().ok_or("it has moves but no route")?;
        let cell = (from.cell.step(direction))
            .filter(|&cell| self.map.size().contains(cell))
            .ok_or_else(|| format!("the route leaves the map at {}", from.cell))?;
        let cost = self.map.cost(cell);
        if cost == WALL {
            return Err(format!("the route enters the wall at {cell}"));
        }
        if self.answer.path.len() as u64 >= self.most_steps() {
            return Err("the route goes round in circles".into());
        }
        let drain = |charge: u32| {
            (charge.checked_sub(cost.into()))
                .ok_or_else(|| format!("the charge runs out at {cell}"))
        };
        self.cost += u64::from(cost);
        self.stand_on(cell, from.charge.map(drain).transpose()?);
        Ok(())
    }

    fn stand_on(&mut self, cell: Position, charge: Option<u32>) {
        let refill = self
            .query
            .budget
            .as_ref()
            .filter(|budget| budget.refills.contains(&cell));
        let charge = refill.map(|budget| budget.capacity).or(charge);
        self.answer.path.push(PathStep { cell, charge });
    }

    /// A cheapest route repeats no cell between two refills, and no refill.
    fn most_steps(&self) -> u64 {
        u64::from(self.map.size().cells()) * (self.query.refills().len() as u64 + 1)
    }
}

/// The costs and the query under which the same routes are legal as in a timer maze.
pub fn maze_as_budget_route(size: Size, cells: &[TimerCell]) -> (Vec<u8>, Query) {
    let positions =
        (0..size.rows).flat_map(|row| (0..size.cols).map(move |col| Position::new(row, col)));
    let all = |kind: TimerCell| {
        let places = positions.clone().zip(cells);
        places.filter_map(move |(at, &cell)| (cell == kind).then_some(at))
    };
    let capacity = TimerMap::CAPACITY;
    let query = Query {
        start: all(TimerCell::Start).next().unwrap_or(Position::new(0, 0)),
        goals: all(TimerCell::Exit).collect(),
        movement: Movement::FourWays,
        budget: Some(QueryBudget {
            capacity,
            charge: capacity,
            reserve: 0,
            refills: all(TimerCell::Reset).collect(),
        }),
        nearest: false,
    };
    let costs = cells.iter().map(|&cell| u8::from(cell != TimerCell::Wall));
    (costs.collect(), query)
}
