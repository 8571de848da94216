//! Puts a question to the map's own search, if it is a plain one.

use super::job::{Job, TryShortcut};
use crate::map::shortcut::{Errand, Progress};
use crate::map::{Map, WALL};

/// For most types of map this is known to be `None`, and then nothing here is linked.
#[inline(always)]
pub(crate) fn shortcut_for(map: &impl Map) -> Option<TryShortcut> {
    map.shortcut().map(|_| advance as TryShortcut)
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
