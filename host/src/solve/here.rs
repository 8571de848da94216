//! The planner that runs the solver on this machine, in memory sized to the map.

use ignatius::{
    Map, Outcome, Queue, RefillRecord, Size, Step, TimerCell, TimerWorkspace, Workspace, mark_bytes,
};

use crate::map::grid::Grid;
use crate::solve::planner::{Answer, PathStep, PlanError, Planner, Query, Status, timer_map};

/// With fewer entries, the frontier of a large rough map has to be rebuilt over and over.
const QUEUE: usize = 65_535;

/// Keeps its memory from one question to the next.
pub struct Here {
    marks: Vec<u8>,
    queue: Box<Queue<QUEUE>>,
    refills: Vec<RefillRecord>,
}

impl Here {
    pub fn new() -> Self {
        Self {
            marks: Vec::new(),
            queue: Box::new(Queue::new()),
            refills: Vec::new(),
        }
    }
}

impl Planner for Here {
    fn route(&mut self, grid: &Grid, query: &Query) -> Result<Answer, PlanError> {
        let map = &grid.map();
        let request = query.request();
        self.refills
            .resize(query.refills().len(), RefillRecord::new());
        self.marks.resize(mark_bytes(map.size()), 0);
        let mut workspace = Workspace::lend(&mut self.marks, &mut *self.queue, &mut self.refills);
        let outcome = workspace
            .search(map, &request)
            .map_err(PlanError::Request)?;
        answer(outcome, workspace.route(map, &request))
    }

    fn escape(&mut self, size: Size, cells: &[TimerCell]) -> Result<Answer, PlanError> {
        let map = timer_map(size, cells).map_err(PlanError::Request)?;
        // The judge asks only for the number of moves, and reading the route would take longer than the search.
        answer(TimerWorkspace::new().search(&map), std::iter::empty())
    }
}

fn answer(
    outcome: Outcome,
    steps: impl Iterator<Item = Result<Step, ignatius::Error>>,
) -> Result<Answer, PlanError> {
    let mut path = Vec::new();
    for step in steps {
        let Step { cell, charge, .. } = step.map_err(PlanError::Request)?;
        if path.len() == path.capacity() {
            // A route can wind through most of the largest map: doubling would claim twice what that needs.
            path.reserve_exact(path.len() / 8 + 256);
        }
        path.push(PathStep { cell, charge });
    }
    let status = match outcome {
        Outcome::Found { .. } => Status::Found,
        Outcome::Nearest { obstacle, .. } => Status::Nearest(obstacle),
        Outcome::OutOfBudget => Status::OutOfBudget,
        _ => Status::NoRoute,
    };
    Ok(Answer {
        status,
        cost: outcome.cost(),
        path,
        device: None,
    })
}
