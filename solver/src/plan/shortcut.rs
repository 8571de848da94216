//! Puts a question to the map's own search, if it is a plain one.

use super::job::Job;
use super::planner::{Hook, Linked, Phase, Planner};
use crate::engine::Halt;
use crate::map::shortcut::{Errand, Progress};
use crate::map::{Map, WALL};

/// For most types of map this is known to be `None`, and then nothing here is linked.
#[inline(always)]
pub(crate) fn shortcut_for(map: &impl Map) -> Option<Hook> {
    map.shortcut().map(|_| try_shortcut as Hook)
}

fn try_shortcut(planner: &mut Planner, job: &mut Job, _: &Linked) -> Result<Phase, Halt> {
    let is_first_slice = core::mem::take(&mut planner.cursor) == 0;
    match advance(job, is_first_slice) {
        Progress::Pending => {
            planner.cursor = 1;
            Err(Halt::Pending)
        }
        Progress::Found { cost } => {
            planner.leg.reader.cost = cost.into();
            planner.leg.reader.rewind();
            Ok(Phase::Found)
        }
        Progress::NoRoute => Ok(Phase::NoRoute),
        Progress::GaveUp => Ok(Phase::Direct),
    }
}

fn advance(job: &mut Job, is_first_slice: bool) -> Progress {
    let (question, ground) = (job.question, &mut job.ground);
    let (Some(shortcut), &[goal]) = (ground.map.shortcut(), question.goals()) else {
        return Progress::GaveUp;
    };
    let (start, movement) = (question.start, &question.movement);
    let is_plain = !question.has_budget && !movement.has_turns;
    if !is_plain || ground.cost(start) == WALL || ground.cost(goal) == WALL {
        return Progress::GaveUp;
    }
    let mut errand = Errand {
        size: ground.marks.size,
        start,
        goal,
        straight: movement.lengths.straight().into(),
        diagonal: movement.lengths.diagonal().into(),
        is_first_slice,
        marks: ground.marks.bytes,
        queue: ground.queue.slots.as_flattened_mut(),
        allowance: ground.allowance.0,
    };
    let progress = (shortcut.advance)(shortcut.words, &mut errand);
    ground.allowance.0 = errand.allowance;
    match progress {
        // The search for the nearest cell goes on from a flood's marks.
        Progress::NoRoute if question.seeks_nearest => Progress::GaveUp,
        _ => progress,
    }
}
