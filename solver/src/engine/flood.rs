//! The stages of one flood, for any rule of movement: clear the marks, plant the roots, dash for
//! the start, then fill the queue from the marks and expand it, as often as it overflows.

use super::allowance::Halt;
use super::clear::Clear;
use super::course::{Course, Way};
use super::dial::{Frontier, Pause, Waiting};
use super::fill::Fill;
use super::ground::Ground;
use super::marks::Mark;
use super::moves::Moves;
use super::queue::{DETOUR_DELAY, Entry, Idle, NEVER, Queue, QueueState};
use super::roots::Roots;
use super::rule::{Place, Rule};
use super::sweep::Sweep;
use super::trial::Trial;
use super::walk::Walk;
use crate::geometry::{Position, Size};
use crate::map::WALL;
use crate::options::Order;
use crate::rectangle::Rectangle;

/// A fill that leads to no new mark finds the next key that does, to within the delay of a detour,
/// and each further one gains a key. After more such fills in a row, the map must have changed.
const MAX_STALLS: u8 = DETOUR_DELAY as u8 + 1;

/// The queue's keys have 32 bits. Under a rule whose distances can need more, they are lowered by
/// this much each time that they pass twice as much. No list changes, as the low bits stay.
const KEY_STRIDE: u32 = 1 << 30;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
enum Stage {
    Clear,
    Plant,
    Dash,
    /// The queue is being filled, and between two trees.
    NextTree,
    Fill,
    Expand,
    Sweep,
    MakeRoom,
    Reached,
    Exhausted,
}

/// The small and busy fields come first: a Cortex-M0 reaches those in one instruction.
#[repr(C)]
pub(crate) struct Flood {
    stage: Stage,
    /// How many fills in a row have led to no new mark.
    stalls: u8,

    place: Place,
    sweep: Sweep,
    clear: Clear,
    fill: Fill,
    roots_done: u32,
    trial: Trial,
    /// How often [`KEY_STRIDE`] has been taken off the keys.
    strides: u32,
    /// The cells whose marks are cleared. No others are looked at.
    pub(crate) window: Rectangle,
    /// Serves each fill, and the caller once the flood has ended.
    pub(crate) walk: Walk,
    frontier: Frontier,
}

impl Flood {
    /// All zeros.
    pub(crate) const NEW: Self = Self {
        stage: Stage::Clear,
        stalls: 0,
        sweep: Sweep::NEW,
        clear: Clear::NEW,
        fill: Fill::NEW,
        roots_done: 0,
        place: Place::at_root(Position::ORIGIN),
        trial: Trial::NEW,
        strides: 0,
        window: Rectangle::of_cell(Position::ORIGIN),
        walk: Walk::from_root(Position::ORIGIN),
        frontier: Frontier {
            course: Course {
                start: Position::ORIGIN,
                way: Way::Inward,
                is_directed: false,
                limit: 0,
            },
            waiting: Waiting {
                entry: Entry {
                    cell: Position::ORIGIN,
                    moves: Moves::NONE,
                },
                delay: 0,
            },
            queue: QueueState::NEW,
        },
    };

    /// Begins a flood of a whole map, for routes from `start`. Only an inward one can be directed.
    pub(crate) fn begin(&mut self, start: Position, way: Way, order: Order, size: Size) {
        debug_assert!(way == Way::Inward || order == Order::Undirected);
        self.prepare_to_clear();
        self.trial = Trial::NEW;
        self.window = Rectangle::of_map(size);
        self.frontier.course = Course {
            start,
            way,
            is_directed: self.trial.begin(order),
            limit: Course::UNLIMITED,
        };
    }

    /// Keeps a flood that has just begun within a distance of `limit`. Its roots lie in `roots`.
    pub(crate) fn limit_to(&mut self, limit: u32, roots: Rectangle, ground: &Ground) {
        let moves = limit.checked_div(ground.movement.lengths.straight().into());
        // The neighbours of the last cells are looked at too.
        let reach = moves.and_then(|moves| u16::try_from(moves).ok()?.checked_add(1));
        self.window = roots.grown(reach.unwrap_or(u16::MAX), ground.marks.size);
        self.frontier.course.limit = limit;
    }

    /// Does the flood's first stage in a way that leaves alone the cells beside its window.
    pub(crate) fn clear_window_only(&mut self, ground: &mut Ground) -> Result<(), Halt> {
        if self.stage == Stage::Clear && self.frontier.course.limit != Course::UNLIMITED {
            self.clear.rows(ground, self.window)?;
            self.prepare_to_plant();
        }
        Ok(())
    }

    /// Goes on from other roots after an inward flood that did not reach the start. The marks stay:
    /// the start has no way to those cells, so they need not be flooded again.
    pub(crate) fn resume_from_new_roots(&mut self, order: Order) {
        debug_assert!(self.stage == Stage::Exhausted);
        self.frontier.course.is_directed = self.trial.begin(order);
        self.prepare_to_plant();
    }

    pub(crate) fn course(&self) -> &Course {
        &self.frontier.course
    }

    /// Once the start is reached, its distance.
    pub(crate) fn cost(&self) -> u64 {
        self.key_base() + u64::from(self.frontier.queue.now)
    }

    /// The distance that a key of 0 stands for.
    #[inline(always)]
    fn key_base(&self) -> u64 {
        u64::from(self.strides) * u64::from(KEY_STRIDE)
    }

    /// The last key that is within the limit.
    #[inline(always)]
    fn last_key<R: Rule>(&self) -> u32 {
        match self.frontier.course.limit {
            Course::UNLIMITED => NEVER - 1,
            limit if R::HAS_LONG_KEYS => limit.saturating_sub(self.key_base() as u32),
            limit => limit,
        }
    }

    /// Carries on to the end: true if the start is reached, and false if instead every cell within
    /// the limit is marked.
    pub(super) fn advance<R: Rule>(
        &mut self,
        ground: &mut Ground,
        roots: &dyn Roots,
    ) -> Result<bool, Halt> {
        // Each stage is a function that does one small piece. Inlined into this loop, they would take
        // more flash, and their stack frames would add up.
        loop {
            match self.stage {
                Stage::Clear => self.clear(ground)?,
                Stage::Plant => self.plant::<R>(ground, roots)?,
                Stage::Dash => self.dash::<R>(ground)?,
                Stage::NextTree => self.next_tree::<R>(ground, roots)?,
                Stage::Fill => self.fill::<R>(ground)?,
                Stage::Expand => self.expand::<R>(ground)?,
                Stage::Sweep => self.sweep::<R>(ground)?,
                Stage::MakeRoom => self.make_room::<R>(ground),
                Stage::Reached => return Ok(true),
                Stage::Exhausted => return Ok(false),
            }
        }
    }

    #[inline(always)]
    fn queue<'a, R: Rule>(&'a mut self, ground: &'a mut Ground) -> Queue<'a, R::Schedule> {
        Queue::new(&mut self.frontier.queue, ground.queue.reborrow())
    }

    #[inline(always)]
    fn prepare_to_clear(&mut self) {
        (self.stage, self.clear) = (Stage::Clear, Clear::NEW);
    }

    #[inline(never)]
    fn clear(&mut self, ground: &mut Ground) -> Result<(), Halt> {
        self.clear.stretch(ground, self.window)?;
        self.prepare_to_plant();
        Ok(())
    }

    #[inline(always)]
    fn prepare_to_plant(&mut self) {
        (self.frontier.queue.dropped, self.frontier.queue.has_spread) = (NEVER, true);
        (self.stage, self.roots_done, self.strides) = (Stage::Plant, 0, 0);
    }

    /// Pays for the next root, and stands the walk on it. False after the last.
    #[inline(never)]
    fn next_root(&mut self, ground: &mut Ground, roots: &dyn Roots) -> Result<bool, Halt> {
        let Some(root) = roots.root(self.roots_done) else {
            return Ok(false);
        };
        ground.allowance.spend()?;
        (self.walk, self.roots_done) = (Walk::from_root(root), self.roots_done + 1);
        Ok(true)
    }

    /// Marks a root and counts it as dropped, so that the first fill is like any other.
    #[inline(never)]
    fn plant<R: Rule>(&mut self, ground: &mut Ground, roots: &dyn Roots) -> Result<(), Halt> {
        if !self.next_root(ground, roots)? {
            self.stage = Stage::Dash;
            return Ok(());
        }
        let Frontier { course, queue, .. } = &mut self.frontier;
        let root = self.walk.cell;
        let is_start = root == course.start;
        let is_open = ground.cost(root) != WALL || is_start;
        if !(is_open && ground.marks.plant(root)) {
            return Ok(());
        }
        if is_start && course.way == Way::Inward {
            (self.stage, queue.now) = (Stage::Reached, 0);
        } else if let Some((key, _)) = R::entry(ground, course, &self.walk)
            && key < queue.dropped
        {
            (queue.dropped, self.place) = (key, Place::at_root(self.walk.cell));
        }
        Ok(())
    }

    #[inline(never)]
    fn dash<R: Rule>(&mut self, ground: &mut Ground) -> Result<(), Halt> {
        let (course, first_key) = (&self.frontier.course, self.frontier.queue.dropped);
        if course.is_directed && first_key <= self.last_key::<R>() {
            if R::dash(&mut self.place, ground, course.start)? {
                (self.stage, self.frontier.queue.now) = (Stage::Reached, first_key);
                return Ok(());
            }
            if R::DOUBTS_DIRECTED_ORDER {
                self.trial.watch_queue(first_key);
            }
        }
        self.prepare_to_fill::<R>(ground)
    }

    /// Empties the queue for the first time or again, unless nothing within the limit is left.
    #[inline(never)]
    fn prepare_to_fill<R: Rule>(&mut self, ground: &mut Ground) -> Result<(), Halt> {
        if self.frontier.queue.dropped > self.last_key::<R>() {
            self.stage = Stage::Exhausted;
            return Ok(());
        }
        let has_spread = core::mem::take(&mut self.frontier.queue.has_spread);
        self.stalls = if has_spread { 0 } else { self.stalls + 1 };
        if self.stalls > MAX_STALLS {
            return Err(Halt::MapChanged);
        }
        (self.stage, self.roots_done, self.sweep) = (Stage::NextTree, 0, Sweep::NEW);
        self.queue::<R>(ground).restart();
        Ok(())
    }

    #[inline(never)]
    fn next_tree<R: Rule>(&mut self, ground: &mut Ground, roots: &dyn Roots) -> Result<(), Halt> {
        if !self.next_root(ground, roots)? {
            self.stage = Stage::Expand;
        } else if ground.marks.get(self.walk.cell) == Mark::ROOT {
            if R::HAS_LONG_KEYS {
                self.walk.distance = self.key_base().wrapping_neg();
            }
            self.stage = Stage::Fill;
        }
        Ok(())
    }

    #[inline(never)]
    fn fill<R: Rule>(&mut self, ground: &mut Ground) -> Result<(), Halt> {
        if self
            .fill
            .advance::<R>(&mut self.walk, &mut self.frontier, ground)?
        {
            self.stage = Stage::NextTree;
        }
        Ok(())
    }

    #[inline(never)]
    fn expand<R: Rule>(&mut self, ground: &mut Ground) -> Result<(), Halt> {
        let check_point = if R::HAS_LONG_KEYS {
            self.lower_keys().min(self.trial.deadline())
        } else {
            self.trial.deadline()
        };
        let (last_key, dropped) = (self.last_key::<R>(), self.frontier.queue.dropped);
        self.frontier.queue.last = last_key.min(dropped).min(check_point);
        let pause = R::expand(&mut self.frontier, &mut self.place, ground);
        let capacity = self.queue::<R>(ground).capacity();
        let queue = &self.frontier.queue;
        let mut may_appeal = false;
        let changes_order = match pause {
            Pause::Spent => return Err(Halt::Pending),
            Pause::Reached => {
                self.stage = Stage::Reached;
                false
            }
            Pause::Full => {
                self.stage = if queue.slots_in_use == capacity {
                    Stage::Sweep
                } else {
                    Stage::MakeRoom
                };
                self.trial.foresees_overflow(queue, capacity)
            }
            Pause::Idle(Idle::Later) if queue.last == self.trial.deadline() => {
                !self.trial.has_grown_enough(queue)
            }
            Pause::Idle(Idle::Later) if R::HAS_LONG_KEYS && queue.last == check_point => false,
            Pause::Idle(_) if queue.dropped <= last_key && self.trial.loses_patience() => {
                may_appeal = self.frontier.course.is_directed;
                true
            }
            Pause::Idle(_) => return self.prepare_to_fill::<R>(ground),
        };
        if changes_order {
            self.trial.fail(may_appeal);
            self.frontier.course.is_directed ^= true;
            self.prepare_to_clear();
        }
        Ok(())
    }

    /// Gives the key by which it must be called again.
    fn lower_keys(&mut self) -> u32 {
        let queue = &mut self.frontier.queue;
        if queue.now >= 2 * KEY_STRIDE {
            queue.now -= KEY_STRIDE;
            if queue.dropped != NEVER {
                queue.dropped = queue.dropped.wrapping_sub(KEY_STRIDE);
            }
            self.strides += 1;
        }
        3 * KEY_STRIDE
    }

    #[inline(never)]
    fn sweep<R: Rule>(&mut self, ground: &mut Ground) -> Result<(), Halt> {
        if self.sweep.advance::<R>(&mut self.frontier, ground)? {
            self.stage = Stage::MakeRoom;
        }
        Ok(())
    }

    /// Queues the entry that found no slot.
    #[inline(never)]
    fn make_room<R: Rule>(&mut self, ground: &mut Ground) {
        self.stage = Stage::Expand;
        let Waiting { entry, delay } = self.frontier.waiting;
        let mut queue = self.queue::<R>(ground);
        queue.expect_any_key();
        queue.offer(queue.now().wrapping_add(delay.into()), entry);
    }
}
