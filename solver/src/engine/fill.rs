//! Fills an empty queue from the marks: walks every tree, and queues each node that has a move
//! left. This starts a flood, and recovers whatever a full queue has dropped.
//!
//! A subtree with no move left is flagged as finished, and later fills pass it by.

use super::allowance::Halt;
use super::dial::Frontier;
use super::ground::Ground;
use super::marks::Mark;
use super::queue::Queue;
use super::roots::Roots;
use super::rule::Rule;
use super::tree::Tree;
use super::walk::{Stride, Walk};
use crate::geometry::Position;

#[derive(Clone, Copy)]
pub(super) struct Fill {
    roots_done: u32,
    /// How many nodes, from the present one upwards, have no move left in what has been walked of
    /// their subtrees.
    finished_levels: u32,
}

impl Fill {
    pub(super) const NEW: Self = Self {
        roots_done: 0,
        finished_levels: 0,
    };

    #[inline(always)]
    pub(super) fn next_root(
        &mut self,
        ground: &mut Ground,
        roots: &dyn Roots,
    ) -> Result<Option<Position>, Halt> {
        let root = roots.root(self.roots_done);
        if root.is_some() {
            ground.allowance.spend()?;
            self.roots_done += 1;
        }
        Ok(root)
    }

    /// At first, `walk` must not be under way. Keys count from the distance `key_base`.
    #[inline(always)]
    pub(super) fn advance<R: Rule>(
        &mut self,
        walk: &mut Walk,
        frontier: &mut Frontier,
        ground: &mut Ground,
        roots: &dyn Roots,
        key_base: u64,
    ) -> Result<(), Halt> {
        loop {
            if walk.is_under_way() {
                ground.allowance.spend()?;
            } else {
                let Some(root) = self.next_root(ground, roots)? else {
                    return Ok(());
                };
                if ground.marks.get(root) != Mark::ROOT {
                    continue;
                }
                *walk = Walk::from_root(root);
                walk.distance = walk.distance.wrapping_sub(key_base);
            }
            let left = walk.cell;
            match walk.stride::<R::Tree, _>(ground, &frontier.course, true) {
                Stride::Down => match R::entry(ground, &frontier.course, walk) {
                    Some((key, entry)) => {
                        Queue::<R::Schedule>::new(&mut frontier.queue, ground.queue.reborrow())
                            .offer(key, entry);
                        self.finished_levels = 0;
                    }
                    None => self.finished_levels = self.finished_levels.wrapping_add(1),
                },
                Stride::Up if self.finished_levels > 0 => {
                    self.finished_levels -= 1;
                    let mark = R::Tree::finished(ground.marks.get(left));
                    ground.marks.set(left, mark);
                }
                Stride::Up | Stride::Ended => {}
            }
        }
    }
}
