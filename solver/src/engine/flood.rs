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

/// An explicit tag keeps the first stage all zeros.
#[derive(Clone, Copy)]
#[repr(u8)]
enum Stage {
    Clear(Clear),
    Plant {
        roots_done: u32,
    },
    Dash,
    /// Fills the queue for the first time or again, unless nothing within the limit is left.
    Restart,
    Fill(Fill),
    Expand,
    Sweep(Sweep),
    /// Queues the entry that found no slot.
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
    /// Whether the last sweep since the queue was filled, if there was one, freed enough.
    sweeps_pay: bool,
    place: Place,
    waiting: Waiting,
    trial: Trial,
    /// The cells whose marks are cleared. No others are looked at.
    pub(crate) window: Rectangle,
    /// Serves each fill, and the caller once the flood has ended.
    pub(crate) walk: Walk,
    frontier: Frontier,
}

impl Flood {
    /// All zeros.
    pub(crate) const NEW: Self = Self {
        stage: Stage::Clear(Clear::NEW),
        stalls: 0,
        sweeps_pay: false,
        waiting: Waiting {
            entry: Entry {
                cell: Position::ORIGIN,
                moves: Moves::NONE,
            },
            delay: 0,
        },
        place: Place::at_root(Position::ORIGIN),
        trial: Trial::NEW,
        window: Rectangle::of_cell(Position::ORIGIN),
        walk: Walk::from_root(Position::ORIGIN),
        frontier: Frontier {
            course: Course {
                start: Position::ORIGIN,
                way: Way::Inward,
                is_directed: false,
                limit: 0,
            },

            queue: QueueState::NEW,
        },
    };

    /// Begins a flood of a whole map, for routes from `start`. Only an inward one can be directed.
    #[inline(never)]
    pub(crate) fn begin(&mut self, start: Position, way: Way, order: Order, size: Size) {
        debug_assert!(way == Way::Inward || order == Order::Undirected);
        (self.stage, self.trial) = (Stage::Clear(Clear::NEW), Trial::NEW);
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

    /// Goes on from other roots after an inward flood that did not reach the start. The marks stay:
    /// the start has no way to those cells, so they need not be flooded again.
    pub(crate) fn resume_from_new_roots(&mut self, order: Order) {
        debug_assert!(matches!(self.stage, Stage::Exhausted));
        self.frontier.course.is_directed = self.trial.begin(order);
        self.stage = self.prepare_to_plant();
    }

    pub(crate) fn course(&self) -> &Course {
        &self.frontier.course
    }

    /// Once the start is reached, its distance.
    pub(crate) fn cost(&self) -> u64 {
        self.frontier.queue.now
    }

    /// Carries on to the end: true if the start is reached, and false if instead every cell within
    /// the limit is marked.
    pub(super) fn advance<R: Rule>(
        &mut self,
        ground: &mut Ground,
        roots: &dyn Roots,
    ) -> Result<bool, Halt> {
        loop {
            self.stage = match &mut self.stage {
                Stage::Clear(clear) => {
                    clear.advance(ground, self.window)?;
                    self.prepare_to_plant()
                }
                &mut Stage::Plant { roots_done } => match roots.root(roots_done) {
                    Some(root) => {
                        ground.allowance.spend()?;
                        let roots_done = roots_done + 1;
                        self.plant::<R>(ground, root)
                            .unwrap_or(Stage::Plant { roots_done })
                    }
                    None => Stage::Dash,
                },
                Stage::Dash => self.dash::<R>(ground)?,
                Stage::Restart => self.restart::<R>(ground)?,
                Stage::Fill(fill) => {
                    fill.advance::<R>(&mut self.walk, &mut self.frontier, ground, roots)?;
                    Stage::Expand
                }
                Stage::Expand => self.expand::<R>(ground)?,
                Stage::Sweep(sweep) => {
                    self.sweeps_pay = sweep.advance::<R>(&mut self.frontier, ground)?;
                    Stage::MakeRoom
                }
                Stage::MakeRoom => self.make_room::<R>(ground),
                Stage::Reached => return Ok(true),
                Stage::Exhausted => return Ok(false),
            };
        }
    }

    /// Moves [`Self::walk`] to a node that it has not visited. False once there is none.
    pub(super) fn visit_next<R: Rule>(&mut self, ground: &mut Ground) -> Result<bool, Halt> {
        self.walk
            .visit_next::<R::Tree, _>(ground, &self.frontier.course)
    }

    #[inline(always)]
    fn queue<'a, R: Rule>(&'a mut self, ground: &'a mut Ground) -> Queue<'a, R::Schedule> {
        Queue::new(&mut self.frontier.queue, ground.queue.reborrow())
    }

    #[inline(always)]
    fn prepare_to_plant(&mut self) -> Stage {
        (self.frontier.queue.dropped, self.frontier.queue.has_spread) = (NEVER, true);
        Stage::Plant { roots_done: 0 }
    }

    /// Marks a root and counts it as dropped, so that the first fill is like any other. Gives the
    /// next stage if the root is the start.
    #[inline(always)]
    fn plant<R: Rule>(&mut self, ground: &mut Ground, root: Position) -> Option<Stage> {
        let Frontier { course, queue, .. } = &mut self.frontier;
        // A refill that was moved during the search can make the start a cell off the map.
        let is_start = root == course.start && ground.marks.size.contains(root);
        if !is_start && (ground.cost(root) == WALL || ground.marks.get(root) != Mark::UNSEEN) {
            return None;
        }
        ground.marks.set(root, Mark::ROOT);
        if is_start && course.way == Way::Inward {
            queue.now = 0;
            return Some(Stage::Reached);
        }
        self.walk = Walk::from_root(root);
        let (key, _) = R::entry(ground, course, &self.walk)?;
        if key < queue.dropped {
            (queue.dropped, self.place) = (key, Place::at_root(root));
        }
        None
    }

    #[inline(always)]
    fn dash<R: Rule>(&mut self, ground: &mut Ground) -> Result<Stage, Halt> {
        let Frontier { course, queue, .. } = &mut self.frontier;
        if course.is_directed && queue.dropped <= course.last_key() {
            if R::dash(&mut self.place, ground, course.start)? {
                queue.now = queue.dropped;
                return Ok(Stage::Reached);
            }
            if R::DOUBTS_DIRECTED_ORDER {
                self.trial.watch_queue(queue.dropped as u32);
            }
        }
        Ok(Stage::Restart)
    }

    #[inline(always)]
    fn restart<R: Rule>(&mut self, ground: &mut Ground) -> Result<Stage, Halt> {
        if self.frontier.queue.dropped > self.frontier.course.last_key() {
            return Ok(Stage::Exhausted);
        }
        let has_spread = core::mem::take(&mut self.frontier.queue.has_spread);
        self.stalls = if has_spread { 0 } else { self.stalls + 1 };
        if self.stalls > MAX_STALLS {
            return Err(Halt::MapChanged);
        }
        self.sweeps_pay = true;
        self.queue::<R>(ground).restart();
        Ok(Stage::Fill(Fill::NEW))
    }

    #[inline(always)]
    fn expand<R: Rule>(&mut self, ground: &mut Ground) -> Result<Stage, Halt> {
        let Frontier { course, queue, .. } = &mut self.frontier;
        let last = course.last_key().min(queue.dropped);
        let must_fill_again = queue.dropped <= course.last_key();
        let is_judged = self.trial.deadline() < last;
        queue.last = if is_judged {
            self.trial.deadline()
        } else {
            last
        };
        let passes = match R::expand(&mut self.frontier, &mut self.place, ground) {
            Pause::Reached => return Ok(Stage::Reached),
            Pause::Spent => return Err(Halt::Pending),

            Pause::Full(waiting) => {
                self.waiting = waiting;
                let sweeps = self.sweeps_pay && !self.queue::<R>(ground).can_grow();
                return Ok(if sweeps {
                    Stage::Sweep(Sweep::NEW)
                } else {
                    Stage::MakeRoom
                });
            }
            Pause::Idle(Idle::Later) if is_judged => {
                self.trial.judge_queue(self.frontier.queue.slots_in_use)
            }
            Pause::Idle(_) if must_fill_again && self.trial.is_running() => false,
            Pause::Idle(_) => return Ok(Stage::Restart),
        };
        if passes {
            return Ok(Stage::Expand);
        }
        self.trial.fail();
        self.frontier.course.is_directed = false;
        Ok(Stage::Clear(Clear::NEW))
    }

    #[inline(always)]
    fn make_room<R: Rule>(&mut self, ground: &mut Ground) -> Stage {
        let key = self
            .frontier
            .queue
            .now
            .wrapping_add(self.waiting.delay.into());
        let entry = self.waiting.entry;
        let mut queue = self.queue::<R>(ground);
        queue.expect_any_key();
        queue.offer(key, entry);
        Stage::Expand
    }
}
