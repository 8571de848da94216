//! From the options of `route` and the map's markers to a checked query.

use ignatius::Position;

use crate::cli::args::Route;
use crate::cli::cell::CellArgument;
use crate::failure::Failure;
use crate::map::describe::nearest_open;
use crate::map::grid::{Grid, tidy};
use crate::map::prepare::Prepared;
use crate::output::note;
use crate::solve::planner::{Movement, Query, QueryBudget};

const MOST_REFILLS: usize = 1024;

pub fn query(options: &Route, map: &Prepared) -> Result<Query, Failure> {
    let grid = &map.grid;
    let start = match &options.from {
        Some(from) => from.locate(grid, "--from")?,
        None => grid.default_start(),
    };
    let mut goals = match &options.to[..] {
        [] => grid.default_goals(),
        to => locate_all(to, grid, "--to")?,
    };
    tidy(&mut goals);
    let budget = budget(options, map)?;
    if grid.is_wall(start) {
        let chosen = options.from.is_some() || grid.markers.start.is_some();
        let which = if chosen {
            "the start"
        } else {
            "the default start"
        };
        let advice = nearest_open(grid, start);
        return Err(Failure::Input(format!(
            "{which} {start} {}; {advice}; --from ROW,COL chooses another start",
            map.describe_wall(start)
        )));
    }
    Ok(Query {
        start,
        goals,
        movement: Movement::FourWays,
        budget,
        nearest: options.nearest,
    })
}

pub fn budget(options: &Route, map: &Prepared) -> Result<Option<QueryBudget>, Failure> {
    let Some(capacity) = options.budget.or(map.grid.timer) else {
        return match (options.charge, &options.refill[..]) {
            (None, []) => Ok(None),
            (Some(_), _) => Err(Failure::input("--charge needs a budget: add --budget N")),
            (None, _) => Err(Failure::input("--refill needs a budget: add --budget N")),
        };
    };
    let charge = options.charge.unwrap_or(capacity);
    if charge > capacity {
        return Err(Failure::Input(format!(
            "--charge {charge} is above the budget's capacity of {capacity}"
        )));
    }
    let mut refills = locate_all(&options.refill, &map.grid, "--refill")?;
    refills.extend(&map.grid.markers.refills);
    tidy(&mut refills);
    check_refill_count(&refills)?;
    for &refill in refills.iter().filter(|&&refill| map.grid.is_wall(refill)) {
        note(format_args!(
            "the refill {refill} {}, so it cannot be used",
            map.describe_wall(refill)
        ));
    }
    Ok(Some(QueryBudget {
        capacity,
        charge,
        reserve: 0,
        refills,
    }))
}

pub fn check_refill_count(refills: &[Position]) -> Result<(), Failure> {
    if refills.len() > MOST_REFILLS {
        return Err(Failure::Input(format!(
            "found {} refills, expected at most 1,024 in all",
            refills.len()
        )));
    }
    Ok(())
}

fn locate_all(cells: &[CellArgument], grid: &Grid, option: &str) -> Result<Vec<Position>, Failure> {
    cells.iter().map(|cell| cell.locate(grid, option)).collect()
}
