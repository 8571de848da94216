//! What only budgets and nearest routes need: trying the direct route, the survey, and flooding
//! each leg again while the route is read.
//!
//! The planner comes here only through pointers that those options put in a request, so a program
//! that uses neither links none of it.

use super::reader::Stage;
use super::{Job, Phase, Planner, RefillRecord};
use crate::engine::{Halt, Mark};
use core::fmt;

#[derive(Clone, Copy)]
pub(crate) struct Legs {
    /// Carries on from the search for the direct route.
    pub(super) search: fn(&mut Planner, &mut Job) -> Result<Phase, Halt>,
    /// Does what lies between the steps of two legs.
    pub(super) prepare: fn(&mut Planner, &mut Job) -> Result<(), Halt>,
}

impl Legs {
    pub(crate) const LINKED: &Self = &Self { search, prepare };
}

impl fmt::Debug for Legs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Legs")
    }
}

fn search(planner: &mut Planner, job: &mut Job) -> Result<Phase, Halt> {
    let phase = planner.phase;
    match phase {
        Phase::Prime => {
            prime(planner, job)?;
            Ok(Phase::Try)
        }
        Phase::Try if planner.connected && charge_lasts(planner, job)? => {
            planner.reader.rewind();
            Ok(Phase::Found)
        }
        Phase::Try => Ok(Phase::Survey),
        _ => {
            let Some(best) =
                planner
                    .survey
                    .advance(&mut planner.flood, job, planner.reader.first_charge)?
            else {
                return Ok(Phase::Failed);
            };
            planner.reader.follow_legs(best.cost, best.stop, best.cell);
            Ok(if best.gap == 0 {
                Phase::Found
            } else {
                Phase::Nearest
            })
        }
    }
}

/// One pass over the refills and goals.
fn prime(planner: &mut Planner, job: &mut Job) -> Result<(), Halt> {
    let request = job.request;
    if planner.cursor == 0 {
        planner.survey.begin();
    }
    while let Some(cell) = request.refill_or_goal(planner.cursor as usize) {
        job.ground.allowance.spend()?;
        if let Some(record) = job.record(planner.cursor as usize) {
            *record = RefillRecord::new();
            if cell == request.start {
                record.settle();
                planner.reader.first_charge = request.budget.capacity;
            }
        } else {
            planner.survey.goals.include(cell);
        }
        planner.cursor += 1;
    }
    Ok(())
}

/// Reads the direct route to its end, where it breaks off if the charge runs out.
fn charge_lasts(planner: &mut Planner, job: &mut Job) -> Result<bool, Halt> {
    if planner.reader.cost <= planner.reader.first_charge.into() {
        return Ok(true);
    }
    loop {
        match planner.next_step(job) {
            Ok(true) => {}
            Ok(false) => return Ok(true),
            Err(Halt::MapChanged) => return Ok(false),
            Err(Halt::Pending) => return Err(Halt::Pending),
        }
    }
}

fn prepare(planner: &mut Planner, job: &mut Job) -> Result<(), Halt> {
    let Planner {
        reader,
        flood,
        cursor,
        ..
    } = planner;
    let refills = job.request.refills();
    reader.stage = match reader.stage {
        Stage::Walk => {
            reader.stop = job.record(reader.stop.into()).ok_or(Halt::MapChanged)?.link;
            Stage::Depart
        }
        Stage::Depart => {
            // The distance to reach includes the cost of the cell where the route stands.
            flood.begin(
                reader.cell,
                job.request.order,
                reader.charge.saturating_add(u8::MAX.into()),
            );
            *cursor = 0;
            if reader.is_marked {
                Stage::Flag
            } else {
                Stage::Flood
            }
        }
        Stage::Flood => {
            let leg_end = refills
                .get(usize::from(reader.stop))
                .copied()
                .unwrap_or(reader.end);
            if !flood.advance(&mut job.ground, &[leg_end])? {
                return Err(Halt::MapChanged);
            }
            Stage::Flag
        }
        Stage::Flag => {
            while let Some(&refill) = refills.get(*cursor as usize) {
                job.ground.allowance.spend()?;
                job.ground.marks.add(refill, Mark::REFILL);
                *cursor += 1;
            }
            reader.mark = job.ground.marks.get(reader.cell);
            Stage::Walk
        }
        Stage::Start | Stage::Broken => return Err(Halt::MapChanged),
    };
    Ok(())
}
