//! A user's [`Rule`] in the table search.
//!
//! Such a rule gives only forward moves, so the flood spreads from the start. Each state has a second
//! word, its *link*, with the place of the state before it. The last stage reverses the links of the
//! route, so that it can be read from its start like any other.

use super::blocks::Blocks;
use super::frontier::{Expand, Frontier, Pause};
use super::stages::Stages;
use super::view::NO_LINK;
use super::word;
use crate::engine::course::{Flooded, Followed, Node, Roots, Spec, UNLIMITED, Visited};
use crate::rectangle::Rectangle;
use crate::slice::{Halt, Slice, Sliced};
use crate::table::Layout;
use crate::{MAX_RULE_COST, Map, Position, Rule};
use core::{cell::Cell, mem::replace};

/// An estimate is asked about each goal, so with more it takes more time than it saves.
const MAX_AIMS: usize = 4;
/// The bit in the word of a state in which the route may end.
const GOAL: u8 = 1;

#[derive(Clone, Copy)]
enum Stage {
    Begin,
    Search,
    /// The links after the state at this place lead forwards. The route has this cost.
    Reverse(u32, u64),
    Ended(Option<u64>),
}

/// The state of a search under a user's rule.
pub(crate) struct Linked {
    stage: Stage,
    pub(crate) stages: Stages,
    /// The place of the route's first state. There is none if the route just stays at the start.
    first: u32,
}

impl Linked {
    pub(crate) fn new(spec: &Spec) -> Self {
        Self {
            stage: Stage::Begin,
            stages: Stages::new(spec.window),
            first: NO_LINK,
        }
    }
}

/// What the planner asks of a user's rule, besides the search.
pub(crate) trait OwnRule {
    fn states(&self) -> u8;

    /// [`Rule::distance`].
    fn distance(&self, cell: Position, goal: Position) -> u32;

    /// The state of the route after `from`, or its first, and what the rule now charges for it.
    fn follow(&self, own: &Linked, start: Position, slice: &Slice, from: Option<Node>) -> Followed;

    /// The next cell on which a route could end after a flood that found no goal, and its cost.
    fn visit(&self, own: &mut Linked, start: Position, slice: &mut Slice) -> Visited;
}

/// A rule on one map, as the loop wants it.
pub(crate) struct Adapter<'a, R, M> {
    rule: &'a R,
    map: &'a M,
    /// The goals that the estimate is for: all of them, or none.
    aims: [Option<Position>; MAX_AIMS],
    /// Only a route has one.
    start: Option<Position>,
    /// Whether the route is just its start.
    stays: Cell<bool>,
}

impl<'a, R: Rule, M: Map> Adapter<'a, R, M> {
    const LAYOUT: Layout = Layout::own_rule(R::STATES);

    pub(crate) fn new(rule: &'a R, map: &'a M) -> Self {
        Self {
            rule,
            map,
            aims: [None; _],
            start: None,
            stays: Cell::new(false),
        }
    }

    /// The roots are the goals of a route, or else the cells from which a field spreads.
    pub(crate) fn advance(
        &self,
        own: &mut Linked,
        spec: &mut Spec,
        slice: &mut Slice,
        roots: Roots,
    ) -> Flooded {
        let (size, is_limited) = (slice.terrain.size, spec.limit != UNLIMITED);
        let mut adapter = Self::new(self.rule, self.map);
        adapter.start = (!spec.marks_every_cell).then_some(spec.start);
        loop {
            let has_aims = spec.is_directed && roots(MAX_AIMS).is_none();
            adapter.aims = core::array::from_fn(|index| roots(index).filter(|_| has_aims));
            own.stage = match own.stage {
                // A move may lead anywhere. With a limit, only the blocks that it leads to are cleared.
                Stage::Begin => {
                    let has_blocks = is_limited && Blocks::fit(&slice.memory.marks, size);
                    spec.window = Rectangle::of_map(size);
                    own.stages = Stages::new(spec.window);
                    own.stages.blocks = has_blocks.then_some(0);
                    Stage::Search
                }
                Stage::Search => match own.stages.advance(&adapter, spec, slice, roots) {
                    Err(Halt::GaveUp) if adapter.stays.get() => Stage::Ended(Some(0)),
                    // To reopen states could take exponential time. Without an estimate, none needs it.
                    Err(Halt::GaveUp) if replace(&mut spec.is_directed, false) => Stage::Begin,
                    Ok(Some((end, cost))) => {
                        Stage::Reverse(end.place(R::STATES, size) as u32, cost)
                    }
                    ending => ending.map(|_| Stage::Ended(None))?,
                },
                Stage::Reverse(NO_LINK, cost) => Stage::Ended(Some(cost)),
                Stage::Reverse(place, cost) => {
                    slice.allowance.spend()?;
                    let [.., links] = Self::LAYOUT.split(slice.memory.table, size);
                    let link = links.get_mut(place as usize).ok_or(Halt::MapChanged)?;
                    Stage::Reverse(replace(link, replace(&mut own.first, place)), cost)
                }
                Stage::Ended(cost) => return Ok(cost),
            };
        }
    }

    /// Whether a route may be just its start, without a look at the states in which the rule begins.
    fn may_stay(&self, start: Position) -> bool {
        (0..R::STATES).all(|state| self.rule.may_end(start, state))
    }

    /// Tries a move that the rule gave. False if the estimate has proved wrong.
    #[inline(always)]
    fn try_move(&self, frontier: &mut Frontier, node: Node, distance: u32, parent: u32) -> bool {
        if !frontier.size.contains(node.cell) || node.state >= R::STATES {
            frontier.bad_move = Some(node);
            return false;
        } else if let Some(blocks) = &mut frontier.blocks {
            blocks.clear_for(node.cell, frontier.words, R::STATES, frontier.size);
        }
        // Past the most that a route may cost, one distance is as bad as another.
        let distance = distance.min(MAX_RULE_COST + 1);
        let own = frontier.words.get(node.place(R::STATES, frontier.size));
        own.is_none_or(|&own| distance >= word::distance(own))
            || self.improve(frontier, node, distance, parent).is_some()
    }

    #[inline(never)]
    fn improve(&self, frontier: &mut Frontier, node: Node, distance: u32, from: u32) -> Option<()> {
        let place = node.place(R::STATES, frontier.size);
        let (own, key) = (*frontier.words.get(place)?, distance + self.estimate(node));
        if distance <= frontier.limit {
            *frontier.links.get_mut(place)? = from;
        }
        let is_in_order = own < word::SETTLED && key >= frontier.ring.state.now;
        is_in_order.then(|| frontier.open(node, place, word::open(distance, word::tag(own)), key))
    }
}

impl<R: Rule, M: Map> OwnRule for Adapter<'_, R, M> {
    fn states(&self) -> u8 {
        R::STATES
    }

    fn distance(&self, cell: Position, goal: Position) -> u32 {
        self.rule.distance(cell, goal)
    }

    fn follow(&self, own: &Linked, start: Position, slice: &Slice, from: Option<Node>) -> Followed {
        let (table, size) = (&*slice.memory.table, slice.terrain.size);
        let view = own.stages.view(Self::LAYOUT, (table, &[]), size);
        let node = match (from, Node::at_place(own.first as usize, R::STATES, size)) {
            (_, None) => return Ok(from.is_none().then_some((Node::new(start, 0), 0))),
            (None, first) => first,
            (Some(from), _) => view.after(from),
        };
        let mut price = None;
        let offer = |cell, state, cost: u32| {
            if node == Some(Node { cell, state }) {
                price = Some(cost.min(price.unwrap_or(cost)));
            }
        };
        match from {
            Some(from) => self.rule.moves(self.map, from.cell, from.state, offer),
            None => self.rule.starts(self.map, start, offer),
        }
        let priced = |node| Ok((node, price.ok_or(Halt::MapChanged)?));
        node.map(priced).transpose()
    }

    fn visit(&self, own: &mut Linked, start: Position, slice: &mut Slice) -> Visited {
        own.stages.visit(Self::LAYOUT, slice, &|view, cell| {
            let stay = (cell == start && self.may_stay(start)).then_some(0);
            stay.or_else(|| view.cost(cell, |state| self.rule.may_end(cell, state)))
        })
    }
}

impl<R: Rule, M: Map> Expand for Adapter<'_, R, M> {
    fn layout(&self) -> Layout {
        Self::LAYOUT
    }

    /// The roots of a route are its goals. They are only flagged, and the start is planted instead.
    fn plant(&self, frontier: &mut Frontier, root: Position) -> Sliced {
        for state in (0..R::STATES).filter(|_| self.start.is_some()) {
            let place = Node::new(root, state).place(R::STATES, frontier.size);
            let own = frontier.words.get_mut(place).ok_or(Halt::MapChanged)?;
            *own |= u32::from(GOAL * u8::from(self.rule.may_end(root, state)));
        }
        (self.stays).set(self.start == Some(root) && self.may_stay(root));
        let (start, mut holds) = (self.start.unwrap_or(root), !self.stays.get());
        self.rule.starts(self.map, start, |cell, state, cost| {
            holds = holds && self.try_move(frontier, Node { cell, state }, cost, NO_LINK);
        });
        holds.then_some(()).ok_or(Halt::GaveUp)
    }

    #[inline(always)]
    fn estimate(&self, Node { cell, state }: Node) -> u32 {
        let estimate = |goal| self.rule.estimate(cell, state, goal).min(MAX_RULE_COST);
        match self.aims {
            [None, ..] => 0,
            [Some(goal), None, ..] => estimate(goal),
            aims => aims.into_iter().flatten().map(estimate).min().unwrap_or(0),
        }
    }

    fn expand(&self, frontier: &mut Frontier) -> Sliced<Pause> {
        let is_target = |_, own| word::tag(own) == GOAL;
        frontier.expand(R::STATES, is_target, |frontier, from, distance| {
            // The compiler then drops the checks that the rule has made against the map's size.
            if self.map.size() != frontier.size {
                return Err(Halt::MapChanged);
            }
            let (parent, mut holds) = (from.place(R::STATES, frontier.size) as u32, true);
            self.rule.moves(
                self.map,
                from.cell,
                from.state,
                #[inline(always)]
                |cell, state, cost| {
                    let reached = distance.saturating_add(cost);
                    holds &= self.try_move(frontier, Node { cell, state }, reached, parent);
                },
            );
            holds.then_some(()).ok_or(Halt::GaveUp)
        })
    }
}
