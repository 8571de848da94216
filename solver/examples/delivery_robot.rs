//! A delivery robot whose battery does not last the way, so that it must call at chargers.

use ignatius::{Budget, Error, Outcome, Request, TextMap, text_map, workspace};

/// Digits are gravel, and each `R` is a charger.
const DEPOT: TextMap = text_map!(
    "S...33....X.......
     .XX.33.XX.X.XXXX..
     .XR....RX...22R...
     .XXXX.XXXXX.XXXX..
     .......44.......XG"
);

fn main() -> Result<(), Error> {
    let start = DEPOT.start.expect("the map has an S");
    let mut workspace = <workspace!(rows: 5, cols: 18, refills: DEPOT.refills.len())>::new();

    for capacity in [60, 18, 10] {
        let battery = Budget::new(capacity).refills(DEPOT.refills);
        let request = Request::to_any(start, DEPOT.goals).budget(battery);
        match workspace.search(&DEPOT.map, &request)? {
            Outcome::Found { cost, .. } => println!("battery {capacity}: delivered for {cost}"),
            Outcome::OutOfBudget => println!("battery {capacity}: too small"),
            _ => println!("battery {capacity}: the way is blocked"),
        }
        for step in workspace.route(&DEPOT.map, &request) {
            let step = step?;
            if DEPOT.refills.contains(&step.cell) {
                println!("  charges at {}, after {}", step.cell, step.cost);
            }
        }
    }
    Ok(())
}
