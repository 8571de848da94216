//! The stages of a table search: plant the roots, and run the loop.
//!
//! A full queue drops the entries that are due last. Their states stay open in the table, so when
//! the first of them is due, one pass over the table *fills* the queue again. Each pass is paid for by
//! the entries that were kept, and so the work stays in proportion to the states.

use super::blocks::Blocks;
use super::frontier::{Expand, Frontier, Pause};
use super::ring::{MIN_SLOTS, NEVER, Ring, RingState};
use super::view::View;
use super::word::{self, MAX_DISTANCE, UNSEEN};
use crate::engine::clearing::{CLEARED_SHIFT, Pass, Preparer, Rows};
use crate::engine::course::{Node, Roots, Spec, UNLIMITED, Visited};
use crate::engine::marking::Marking;
use crate::rectangle::Rectangle;
use crate::slice::{Halt, SLOT_WORDS, Slice, Sliced};
use crate::table::Layout;
use crate::{Error, MAX_RULE_COST, Position, Size};

/// A fill may read the map for each.
const WORDS_PER_UNIT: usize = 16;

/// When the keys outgrow a word, a fill takes this off every open state. No estimate is as great, so
/// no distance falls below 0.
const LOWERING: u32 = 1 << 26;

/// The route's last state and its distance, if that is reached.
type Ending = Option<(Node, u64)>;

/// The table and the marks.
type Kept<'a> = (&'a [u32], &'a [u8]);

/// What a route to a cell costs, if one may end there.
type Cost<'a> = &'a dyn Fn(&View, Position) -> Option<u64>;

#[derive(Clone, Copy)]
enum Stage {
    Begin,
    Plant(usize),
    Expand,
    /// Clears the rows round this one.
    Clear(u16),
    /// It takes so much off the distances too.
    Fill(Pass, u32),
    Ended(Ending),
}

pub(crate) struct Stages {
    stage: Stage,
    is_cut_short: bool,
    ring: RingState,
    /// What has been taken off the distances.
    base: u64,
    pub(super) rows: Rows,
    /// If the table is cleared by blocks and not by rows, how many are clear.
    pub(super) blocks: Option<u32>,
    /// How far a look through the cells of a finished flood has come.
    visited: Pass,
    pub(super) marking: Marking,
}

impl Stages {
    pub(crate) fn new(window: Rectangle) -> Self {
        Self {
            stage: Stage::Begin,
            is_cut_short: false,
            ring: RingState::empty(0),
            base: 0,
            rows: Rows::new(window),
            blocks: None,
            visited: Pass::default(),
            marking: Marking::default(),
        }
    }

    /// The states that have been settled stay so.
    pub(crate) fn resume_from_new_roots(&mut self) {
        (self.stage, self.base) = (Stage::Begin, 0);
    }

    /// Carries on to the end.
    pub(super) fn advance(
        &mut self,
        rule: &dyn Expand,
        spec: &Spec,
        slice: &mut Slice,
        roots: Roots,
    ) -> Sliced<Ending> {
        let (layout, size) = (rule.layout(), slice.terrain.size);
        check_memory(layout, slice)?;
        let memory = &mut slice.memory;
        let [lists, words, links] = layout.split(memory.table, size);
        let frontier = &mut Frontier {
            ring: Ring::new(self.ring, lists, memory.queue).ok_or(Halt::MapChanged)?,
            allowance: slice.allowance,
            words,
            size,
            limit: spec.limit.min(MAX_RULE_COST),
            last_key: NEVER - 1,
            rows: 0..0,
            is_cut_short: self.is_cut_short,
            rule,
            links,
            blocks: self.blocks.map(|len| Blocks::new(&mut *memory.marks, len)),
            bad_move: None,
        };
        let ending = self.run(frontier, spec, roots);
        (self.ring, self.is_cut_short) = (frontier.ring.state, frontier.is_cut_short);
        self.blocks = frontier.blocks.as_ref().map(|blocks| blocks.len);
        slice.allowance = frontier.allowance;
        let is_too_high = self.is_cut_short && layout.has_most && spec.limit > MAX_RULE_COST;
        match (frontier.bad_move, ending) {
            (Some(Node { cell, state }), _) => Err(slice.fail(Error::BadMove { cell, state })),
            (None, Ok(None)) if is_too_high => Err(slice.fail(Error::TotalTooHigh)),
            (None, ending) => ending,
        }
    }

    fn run(&mut self, frontier: &mut Frontier, spec: &Spec, roots: Roots) -> Sliced<Ending> {
        let rule = frontier.rule;
        loop {
            if !rule.layout().has_most {
                let limit = spec.farthest().saturating_sub(self.base).try_into();
                (frontier.limit, frontier.last_key) = (limit.unwrap_or(UNLIMITED), MAX_DISTANCE);
            }
            self.stage = match self.stage {
                Stage::Begin => {
                    frontier.ring.restart(0);
                    Stage::Plant(0)
                }
                Stage::Plant(index) => self.plant(index, roots, frontier)?,
                Stage::Expand => {
                    frontier.rows = self.blocks.map_or(self.rows.inner(), |_| 0..u16::MAX);
                    match rule.expand(frontier)? {
                        Pause::Reached(end, rest) => Stage::Ended(Some((end, self.base + rest))),
                        Pause::Outside(row) => Stage::Clear(row),
                        Pause::Idle => self.after_last_key(frontier),
                    }
                }
                Stage::Clear(row) => self.clear_round(row, frontier).map(|()| Stage::Expand)?,
                Stage::Fill(pass, lowering) => self.fill(pass, lowering, frontier)?,
                Stage::Ended(ending) => return Ok(ending),
            };
        }
    }

    fn plant(&mut self, index: usize, roots: Roots, frontier: &mut Frontier) -> Sliced<Stage> {
        let root = roots(index).filter(|&root| self.rows.window.contains(root));
        // A user's rule may move anywhere, so all rows are cleared at once.
        let rows = match frontier.rule.layout().has_links {
            true => Some([0, frontier.size.rows - 1]),
            false => root.map(|root| [root.row; 2]),
        };
        for row in rows.filter(|_| self.blocks.is_none()).into_iter().flatten() {
            self.clear_round(row, frontier)?;
        }
        frontier.allowance.spend()?;
        root.map_or(Ok(()), |root| frontier.rule.plant(frontier, root))?;
        Ok(roots(index).map_or(Stage::Expand, |_| Stage::Plant(index + 1)))
    }

    fn clear_round(&mut self, row: u16, frontier: &mut Frontier) -> Sliced {
        let (states, size) = (usize::from(frontier.rule.layout().states), frontier.size);
        let prepare = &mut |cell, cells: usize| {
            let first = size.index(cell);
            word::clear(frontier.words, first * states..(first + cells) * states);
        };
        let (shift, allowance) = (CLEARED_SHIFT, &mut frontier.allowance);
        self.rows.reach(row, Preparer { shift, prepare }, allowance)
    }

    fn after_last_key(&mut self, frontier: &mut Frontier) -> Stage {
        let next_key = frontier.ring.state.now.min(frontier.ring.state.horizon);
        if next_key == NEVER {
            return Stage::Ended(None);
        }
        let lowering = u32::from(next_key > frontier.last_key) * LOWERING;
        self.base += u64::from(lowering);
        frontier.ring.restart(next_key - lowering);
        Stage::Fill(Pass::default(), lowering)
    }

    fn fill(&self, mut pass: Pass, lowering: u32, frontier: &mut Frontier) -> Sliced<Stage> {
        frontier.allowance.spend()?;
        let (states, size) = (frontier.rule.layout().states, frontier.size);
        let cells = match &frontier.blocks {
            Some(blocks) => blocks.stretch(pass.stretch, size),
            None => self.rows.stretch(pass.stretch, size),
        };
        let whole = cells.map(|it| it.start * usize::from(states)..it.end * usize::from(states));
        let Some(places) = pass.next(WORDS_PER_UNIT, whole) else {
            return Ok(Stage::Expand);
        };
        for place in places {
            if let Some(own @ ..UNSEEN) = frontier.words.get_mut(place)
                && let Some(node) = Node::at_place(place, states, size)
            {
                *own = own.saturating_sub(word::open(lowering, 0));
                frontier.requeue(node);
            }
        }
        Ok(Stage::Fill(pass, lowering))
    }

    pub fn view<'a>(&'a self, layout: Layout, (table, marks): Kept<'a>, size: Size) -> View<'a> {
        View {
            rows: &self.rows,
            blocks: self.blocks.map(|len| Blocks::new(marks, len)),
            words: table.get(layout.lists()..).unwrap_or_default(),
            states: layout.states,
            size,
        }
    }

    /// The next cell of a finished flood for which there is a `cost`.
    pub(crate) fn visit(&mut self, layout: Layout, slice: &mut Slice, cost: Cost) -> Visited {
        loop {
            slice.allowance.spend()?;
            let (memory, mut pass) = (&slice.memory, self.visited);
            let view = self.view(layout, (memory.table, memory.marks), slice.terrain.size);
            let next = view.next_cell(&mut pass);
            let reached = next.and_then(|cell| Some((cell, cost(&view, cell)?)));
            self.visited = pass;
            if reached.is_some() || next.is_none() {
                return Ok(reached);
            }
        }
    }
}

fn check_memory(layout: Layout, slice: &mut Slice) -> Sliced {
    let (memory, cells) = (&slice.memory, slice.terrain.size.cells() as usize);
    let (words, least) = (memory.queue.len() * SLOT_WORDS, MIN_SLOTS * SLOT_WORDS);
    if memory.table.len() < layout.words(cells) || memory.is_for_four_ways {
        Err(slice.fail(slice.table_too_short(layout)))
    } else if words < least {
        Err(slice.fail(Error::QueueTooShort { words, least }))
    } else {
        Ok(())
    }
}
