//! The stages of a compact flood: clear the marks and plant the roots. Then *fill* the queue from the
//! marks and expand it, as often as it overflows.

use super::lists::{DETOUR_DELAY, Entry, FREE, Heads, Lists, NEVER, Pause, Paused};
use super::order::OrderChoice;
use super::room::Room;
use super::{any_rule, four_ways};
use crate::engine::built_in::{BuiltIn, EightWays, FourWays, Moves, Turns};
use crate::engine::clearing::Clear;
use crate::engine::course::{Course, Flooded, Node, Roots, Spec};
use crate::engine::tree::{self, Stride, Walk};
use crate::slice::{FINISHED, Halt, ROOT, Slice, Sliced, UNSEEN, marks};
use crate::{Position, WALL};

/// A fill that leads to no new mark finds the next key that does, to within the delay of a detour.
/// After more such fills in a row than this, the map must have changed.
const MAX_STALLS: u8 = 6;

/// A rule, with its loop.
pub(crate) trait Loop: BuiltIn + Sized {
    /// Whether its entries have four words.
    const IS_WIDE: bool = true;
    /// How far a key may be past the present one: more than two turns, or than the longest move into
    /// the highest cost.
    const MAX_DELAY: u64 = 1 << 15;

    const EXPAND: fn(&Course, &mut Heads, &mut Slice) -> Paused = any_rule::expand::<Self>;

    /// The key and the tag with which the loop would have queued a state, for a walk that finds the
    /// first of its `moves` due at `key`.
    fn entry(_: &Course, walk: &Walk, moves: Moves, key: u64, _now: u64) -> (u64, u8) {
        (key, any_rule::tag::<Self>(walk.state, moves))
    }
}

impl Loop for EightWays {}
impl Loop for Turns {}

impl Loop for FourWays {
    const IS_WIDE: bool = false;
    const MAX_DELAY: u64 = u8::MAX as u64;
    const EXPAND: fn(&Course, &mut Heads, &mut Slice) -> Paused = four_ways::expand;

    fn entry(course: &Course, walk: &Walk, _: Moves, key: u64, now: u64) -> (u64, u8) {
        if !course.is_inward() {
            return (walk.distance, 0);
        }
        let time = course.cost(walk.cell) + Self::estimate(course, Node::new(walk.cell, 0));
        let has_only_detours = key > walk.distance.wrapping_add(time.into());
        // The lists of detours reach only so far. A whole cell puts off its detours when it is due.
        match has_only_detours && key > now + u64::from(DETOUR_DELAY) {
            true => (key - u64::from(DETOUR_DELAY), 0),
            false => (key, has_only_detours.into()),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Begin,
    Clear,
    Plant,
    /// The queue is being filled, and between two trees.
    NextTree,
    Fill,
    Expand,
    Reached,
    Exhausted,
}

/// The small and busy fields come first: a Cortex-M0 reaches those in one instruction. `Walk` and `Heads`
/// are packed, as their padding would take `Workspace100x100` past 8 KiB on a desktop.
#[repr(C)]
pub(crate) struct Compact {
    stage: Stage,
    /// The stage goes on once an entry that waits has room.
    needs_room: bool,
    /// How many fills in a row have led to no new mark.
    stalls: u8,
    room: Room,
    roots_done: u32,
    /// How many states, from the walk's upwards, have no move left in what it has seen of their
    /// subtrees. Later fills pass such a subtree by.
    finished_levels: u32,
    clear: Clear,
    order: OrderChoice,
    walk: Walk,
    heads: Heads,
}

impl Compact {
    /// All zeros.
    pub(crate) const NEW: Self = Self {
        stage: Stage::Begin,
        needs_room: false,
        stalls: 0,
        room: Room::NEW,
        roots_done: 0,
        finished_levels: 0,
        clear: Clear::NEW,
        order: OrderChoice::NEW,
        walk: Walk::from_root(Position::ORIGIN),
        heads: Heads::NEW,
    };

    /// It keeps the marks that the exhausted flood has left.
    pub(crate) fn resume_from_new_roots(&mut self, spec: &mut Spec) {
        spec.is_directed = self.order.begin(spec.order);
        self.prepare_to_plant();
    }

    pub fn advance<R: Loop>(
        &mut self,
        spec: &mut Spec,
        slice: &mut Slice,
        roots: Roots,
    ) -> Flooded {
        let course = &mut spec.course(slice);
        loop {
            match self.stage {
                _ if self.needs_room => self.make_room::<R>(course, slice)?,
                Stage::Begin => {
                    self.order.begin(spec.order);
                    self.stage = Stage::Clear;
                }
                Stage::Clear => {
                    self.clear.advance(&course.spec.window, slice)?;
                    self.prepare_to_plant();
                }
                Stage::Plant | Stage::NextTree => self.next_root::<R>(course, slice, roots)?,
                Stage::Fill => self.fill::<R>(course, slice)?,
                Stage::Expand => {
                    self.expand::<R>(course, slice)?;
                    spec.is_directed = course.spec.is_directed;
                }
                Stage::Reached => return Ok(Some(self.heads.now)),
                Stage::Exhausted => return Ok(None),
            }
        }
    }

    fn prepare_to_plant(&mut self) {
        (self.stage, self.roots_done) = (Stage::Plant, 0);
        (self.heads.horizon, self.heads.has_spread) = (NEVER, true);
    }

    /// Plants a root, or begins to walk its tree.
    fn next_root<R: Loop>(&mut self, course: &Course, slice: &mut Slice, roots: Roots) -> Sliced {
        let (spec, marks) = (&course.spec, &mut *slice.memory.marks);
        let Some(cell) = roots(self.roots_done as usize) else {
            if self.stage == Stage::NextTree {
                self.stage = Stage::Expand;
                return Ok(());
            } else if spec.is_directed && !R::IS_WIDE {
                self.order.watch_queue(self.heads.horizon as u32);
            }
            return self.prepare_to_fill(course);
        };
        slice.allowance.spend()?;
        (self.walk, self.roots_done) = (Walk::from_root(cell), self.roots_done + 1);
        let Some(spot) = course.terrain.size.spot(cell) else {
            return Ok(());
        };
        let (mark, is_start) = (marks::get(marks, spot.index), cell == spec.start);
        if self.stage == Stage::NextTree && mark == ROOT {
            (self.stage, self.finished_levels) = (Stage::Fill, 0);
        } else if self.stage == Stage::Plant
            && mark == UNSEEN
            && (is_start || course.terrain.cost(cell) != WALL)
        {
            // A root counts as dropped, so that the first fill is like any other.
            marks::add(marks, spot.index, ROOT);
            let states = (0..R::STATES).map(|state| R::estimate(course, Node { cell, state }));
            self.heads.horizon = states.map(u64::from).fold(self.heads.horizon, u64::min);
            if is_start && course.is_inward() {
                (self.stage, self.heads.now) = (Stage::Reached, 0);
            }
        }
        Ok(())
    }

    /// Empties the queue for the first time or again, unless nothing within the limit is left.
    fn prepare_to_fill(&mut self, course: &Course) -> Sliced {
        if self.heads.horizon > course.spec.farthest() {
            self.stage = Stage::Exhausted;
            return Ok(());
        }
        let has_spread = core::mem::take(&mut self.heads.has_spread);
        self.stalls = if has_spread { 0 } else { self.stalls + 1 };
        if self.stalls > MAX_STALLS {
            return Err(Halt::MapChanged);
        }
        (self.stage, self.roots_done, self.room) = (Stage::NextTree, 0, Room::NEW);
        self.heads.restart();
        Ok(())
    }

    /// Walks a tree, and queues each state that has a move left.
    #[inline(never)]
    fn fill<R: Loop>(&mut self, course: &Course, slice: &mut Slice) -> Sliced {
        // A mark has room to say that its subtree is finished only for a straight move.
        let most = if R::HAS_TURNS { ROOT } else { FINISHED };
        while self.stage == Stage::Fill && !self.needs_room {
            slice.allowance.spend()?;
            let (left, marks) = (self.walk.cell, &mut *slice.memory.marks);
            match self.walk.stride::<R>(course, marks, most) {
                Stride::Down => self.offer::<R>(course, slice),
                Stride::Up if self.finished_levels > 0 => {
                    self.finished_levels -= 1;
                    let index = course.terrain.size.index(left);
                    let has_room = !R::HAS_TURNS && marks::get(marks, index) <= FINISHED / 2;
                    marks::add(marks, index, u8::from(has_room) * FINISHED);
                }
                Stride::Up => {}
                Stride::Ended => self.stage = Stage::NextTree,
            }
        }
        Ok(())
    }

    fn offer<R: Loop>(&mut self, course: &Course, slice: &mut Slice) {
        let node = Node::new(self.walk.cell, self.walk.state);
        let (distance, heads) = (self.walk.distance, &mut self.heads);
        let moves = any_rule::moves_left::<R>(course, slice.memory.marks, node);
        let cost = course.cost_to_leave(node.cell);
        let times = moves.map(|by| any_rule::time::<R>(course, node, cost, by));
        let key = times.min().map(|time| distance.wrapping_add(time.into()));
        let Some(key) = key.filter(|&key| key <= course.spec.farthest()) else {
            self.finished_levels += 1;
            return;
        };
        self.finished_levels = 0;
        let (key, tag) = R::entry(course, &self.walk, moves, key, heads.now);
        let (cell, delay) = (node.cell, key.saturating_sub(heads.now));
        if delay > R::MAX_DELAY || key > heads.horizon {
            heads.horizon = heads.horizon.min(key);
        } else {
            (heads.waiting, self.needs_room) = (Entry::new(cell, tag, delay as u32), true);
        }
    }

    #[inline(never)]
    fn make_room<R: Loop>(&mut self, course: &Course, slice: &mut Slice) -> Sliced {
        let mut lists = Lists::new(&mut self.heads, slice.memory.queue, R::IS_WIDE, 0);
        if lists.is_empty(FREE) {
            lists.grow();
        }
        let (marks, size) = (&*slice.memory.marks, course.terrain.size);
        let is_live = &|entry| match any_rule::unpack::<R>(entry) {
            (node, moves @ Moves(1..)) if R::IS_WIDE => {
                tree::to_unseen::<R>(marks, size, node, moves).0 != 0
            }
            (node, _) => any_rule::moves_left::<R>(course, marks, node) != Moves::NONE,
        };
        self.room.make(&mut lists, &mut slice.allowance, is_live)?;
        self.needs_room = false;
        Ok(())
    }

    /// Runs the loop, and then chooses the next stage, and perhaps another order.
    fn expand<R: Loop>(&mut self, course: &mut Course, slice: &mut Slice) -> Sliced {
        let (deadline, farthest) = (self.order.deadline(), course.spec.farthest());
        course.last_key = deadline.min(farthest).min(self.heads.horizon);
        let pause = R::EXPAND(course, &mut self.heads, slice)?;
        let lists = Lists::new(&mut self.heads, slice.memory.queue, R::IS_WIDE, 0);
        let (now, capacity, used) = (lists.now(), lists.capacity(), self.heads.used.into());
        let changes_order = match pause {
            Pause::Reached => false,
            Pause::Full => self.order.foresees_overflow(now, used, capacity as u32),
            Pause::Later if course.last_key == deadline => !self.order.has_grown_enough(used),
            _ if self.heads.horizon <= farthest && self.order.count_fill() => true,
            Pause::Later | Pause::Empty => return self.prepare_to_fill(course),
        };
        if changes_order {
            let has_overflowed = pause != Pause::Full && course.last_key != deadline;
            (self.order).count_change(has_overflowed && course.spec.is_directed);
            course.spec.is_directed ^= true;
            (self.stage, self.clear) = (Stage::Clear, Clear::NEW);
        } else if pause == Pause::Reached {
            self.stage = Stage::Reached;
        }
        self.needs_room = pause == Pause::Full && !changes_order;
        Ok(())
    }
}
