//! Keeps the costs for a robot with a size, a byte for each cell, in step with the ground.
//!
//! The bytes hold finished costs, so a search reads them as fast as any map of bytes. Gaps are not
//! kept. Where one is needed, it is measured again from the walls nearby.

use super::area::{Area, FAR, gap_between, measured};
use super::escape::Escape;
use super::rule::{ChipRule, Clearance, MAX_REACH};
use crate::map::{bytes::cost_in, checked};
use crate::rectangle::Rectangle;
use crate::{Error, Map, Position, Size, WALL};

/// All of a [`ClearanceMap`](super::ClearanceMap) but the ground, which C lends anew for each call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClearanceCosts<B> {
    pub(super) size: Size,
    pub(super) escape: Option<Escape>,
    rule: ChipRule,
    bytes: B,
}

impl<B: AsRef<[u8]>> ClearanceCosts<B> {
    /// The cost of each cell, row by row.
    pub fn as_bytes(&self) -> &[u8] {
        self.bytes.as_ref()
    }

    /// Whether `cell` is open, although it is inside the clearance.
    pub(super) fn is_on_escape(&self, ground: &impl Map, cell: Position) -> bool {
        let (rule, reach) = (&self.rule, self.rule.escape_reach);
        let closes = |other| rule.closes(gap_between(cell, other)) && ground.cost(other) == WALL;
        let round = || Rectangle::of_cell(cell).grown(reach as u16, self.size);
        // Most cells cost too little to be so near to a wall, which spares the look round.
        let least_cost = || rule.open_cost(ground.cost(cell), rule.open_from.saturating_sub(1));
        self.escape.is_some_and(|it| it.is_near(cell, reach))
            && cost_in(self.as_bytes(), self.size, cell) >= least_cost()
            && round().cells().any(closes)
    }
}

impl<B: AsMut<[u8]>> ClearanceCosts<B> {
    /// Fills `bytes`.
    ///
    /// # Errors
    /// Those of [`ClearanceMap::new`](super::ClearanceMap::new).
    pub fn new(ground: &impl Map, clearance: Clearance, mut bytes: B) -> Result<Self, Error> {
        let (size, rule) = (ground.size(), ChipRule::new(clearance));
        checked(size, size.cells() as usize, bytes.as_mut().len(), ())?;
        if rule.reach > MAX_REACH.into() {
            let (cells, limit) = (rule.reach as u32, MAX_REACH);
            return Err(Error::ClearanceTooWide { cells, limit });
        }
        let mut costs = Self {
            size,
            escape: None,
            rule,
            bytes,
        };
        costs.rebuild(ground, Position::new(0, 0), size.rows.max(size.cols).into());
        Ok(costs)
    }

    /// Takes in the ground's new cost of a cell on the map, whatever it was before.
    pub fn update(&mut self, ground: &impl Map, cell: Position) {
        self.update_from(WALL, ground, cell);
    }

    /// As [`Self::update`], with less work where no wall has come or gone.
    pub(super) fn update_from(&mut self, old_cost: u8, ground: &impl Map, cell: Position) {
        match (old_cost, ground.cost(cell)) {
            (_, WALL) => self.add_wall(ground, cell),
            (WALL, _) => self.rebuild(ground, cell, self.rule.reach),
            _ => self.rebuild(ground, cell, 0),
        }
        if let Some(escape) = &mut self.escape
            && escape.is_near(cell, self.rule.escape_reach + 1 + self.rule.reach)
        {
            escape.open(ground, &self.rule, self.bytes.as_mut());
        }
    }

    /// Closes any escape, and opens one if `start` is inside the clearance.
    pub fn start_at(&mut self, ground: &impl Map, start: Position) {
        if let Some(old) = self.escape.take() {
            self.rebuild(ground, old.start, self.rule.escape_reach);
        }
        let bytes = self.bytes.as_mut();
        let is_closed = Area::around(start, 0, bytes, self.size).get(start) == WALL;
        if is_closed && ground.cost(start) != WALL {
            let escape = self.escape.insert(Escape::default());
            escape.start = start;
            escape.open(ground, &self.rule, bytes);
        }
    }

    /// A new wall can only make a cell worse, so the other walls need not be looked for.
    fn add_wall(&mut self, ground: &impl Map, wall: Position) {
        let mut area = Area::around(wall, self.rule.reach, self.bytes.as_mut(), self.size);
        area.rewrite(|cell, old| {
            let ground = || if old == WALL { WALL } else { ground.cost(cell) };
            match self.rule.cost(ground, gap_between(cell, wall)) {
                WALL => WALL,
                new => new.max(old),
            }
        });
    }

    /// Prices the cells within `reach` of `centre` anew, with no escape.
    fn rebuild(&mut self, ground: &impl Map, centre: Position, reach: usize) {
        let mut area = Area::around(centre, reach, self.bytes.as_mut(), self.size);
        area.rewrite(|_, _| FAR);
        area.measure(ground, self.rule.reach);
        area.rewrite(|cell, gap| self.rule.cost(|| ground.cost(cell), measured(gap)));
    }
}
