//! Why a route reached no goal, and what to try.

use ignatius::Obstacle;

use crate::failure::counted;
use crate::map::describe::nearest_open;
use crate::map::prepare::Prepared;
use crate::show::report::Report;
use crate::solve::planner::{Query, Status};

/// `None` if a goal was reached.
pub fn why_no_goal(report: Report<'_>) -> Option<String> {
    let Report {
        map, query, answer, ..
    } = report;
    let why = match answer.status {
        Status::Found => return None,
        Status::OutOfBudget | Status::Nearest(Obstacle::Budget) => budget_too_small(report),
        Status::NoRoute | Status::Nearest(_) => walls(map, query),
    };
    let could_go_near = !query.nearest && !query.goals.is_empty();
    Some(
        why + if could_go_near {
            "; --nearest goes as near as possible"
        } else {
            ""
        },
    )
}

fn budget_too_small(report: Report<'_>) -> String {
    let figures = report.query.budget.as_ref().map(|budget| {
        let [capacity, charge, reserve] =
            [budget.capacity, budget.charge, budget.reserve].map(|charge| report.amount(charge));
        let reserve = if budget.reserve == 0 {
            String::new()
        } else {
            format!(", reserve {reserve}")
        };
        let refills = counted(budget.refills.len(), "refill");
        format!(" (capacity {capacity}, starting charge {charge}{reserve}, {refills})")
    });
    format!(
        "a route exists, but the budget is too small for it{}",
        figures.unwrap_or_default()
    )
}

fn walls(map: &Prepared, query: &Query) -> String {
    let grid = &map.grid;
    let cut_off = || {
        format!(
            "cut off from the start {} by walls{}",
            query.start,
            map.describe_narrowing()
        )
    };
    match query.goals[..] {
        [] => "the map has no exit".into(),
        [goal] if grid.is_wall(goal) => format!(
            "the goal {goal} {}; {}",
            map.describe_wall(goal),
            nearest_open(grid, goal)
        ),
        [goal] => format!("the goal {goal} is {}", cut_off()),
        [first, ..] => match query
            .goals
            .iter()
            .filter(|&&goal| grid.is_wall(goal))
            .count()
        {
            0 => format!("every goal is {}", cut_off()),
            walls if walls < query.goals.len() => {
                format!("every goal is a wall or is {}", cut_off())
            }
            _ => format!(
                "every goal is a wall; the first, {first}, {}",
                map.describe_wall(first)
            ),
        },
    }
}
