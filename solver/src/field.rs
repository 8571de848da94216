//! A finished field: what one flood has left, which steers and prices every cell that it reached.

use crate::engine::{Course, EightWays, Node, Pass, Spec, Stride, Trace, View, Walk};
use crate::movement::Movement;
use crate::rectangle::Rectangle;
use crate::slice::{ROOT, Terrain, marks};
use crate::{Diagonal, Direction, Map, Position, Size};
use core::iter;

/// The cheapest ways to some goals from every cell, or from one cell to every cell.
///
/// ```
/// use ignatius::{FieldRequest, Position, TextMap, text_map, workspace};
///
/// const FORD: TextMap = text_map!(
///     "..2.
///      .#.."
/// );
/// let mut workspace = <workspace!(rows: 2, cols: 4)>::new();
/// let range = FieldRequest::outward(Position::new(0, 0)).limit(4);
/// let field = workspace.search_field(&FORD.map, &range)?;
///
/// assert_eq!(field.cost(&FORD.map, Position::new(0, 2)), Some(4));
/// assert_eq!(field.cost(&FORD.map, Position::new(0, 3)), None);
/// assert_eq!(field.cells(&FORD.map).count(), 4);
/// # Ok::<(), ignatius::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    pub(crate) marks: &'a [u8],
    pub(crate) size: Size,
    pub(crate) spec: Spec,
    pub(crate) lengths: Diagonal,
    /// The rectangle round the cells from which it spread.
    pub(crate) roots: Rectangle,
}

/// What a [`Field`] says to do on one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Flow {
    /// Make this move.
    #[non_exhaustive]
    Move {
        /// Which way.
        direction: Direction,
        /// The cell that it leads to.
        cell: Position,
    },
    /// The cell is a goal, or the start of an outward field.
    Arrived,
    /// The cell is cut off, beyond the limit, a wall, or off the map.
    NoRoute,
}

impl<'a> Field<'a> {
    /// Where to go from `cell`, in constant time, on the map as it was when searched.
    ///
    /// In an outward field it leads back along the way by which the cell is reached. A one-way
    /// barrier may keep a robot from driving that move.
    pub fn flow(&self, cell: Position) -> Flow {
        let mark = self.mark(cell);
        match marks::arrival(mark).map(Direction::opposite) {
            Some(direction) => {
                let cell = cell.wrapping_step(direction);
                Flow::Move { direction, cell }
            }
            None if mark == ROOT => Flow::Arrived,
            None => Flow::NoRoute,
        }
    }

    /// What the cheapest way costs from `cell` to a goal, or in an outward field from the start to
    /// `cell`. `None` if the field does not reach it.
    ///
    /// A field keeps no costs. They are summed along the way, so `map` must be the one searched.
    pub fn cost(&self, map: &impl Map, cell: Position) -> Option<u64> {
        let (course, mut trace) = (self.course(map)?, Trace { cost: 0, cell });
        loop {
            if let Some(is_reached) = trace.climb(&course, self.marks).ok()? {
                return is_reached.then_some(trace.cost);
            }
        }
    }

    /// Each cell that the field reaches, once, with its [`cost`](Self::cost). They come in no
    /// particular order, and much faster than by asking for each.
    pub fn cells<M: Map>(&self, map: &'a M) -> impl Iterator<Item = (Position, u64)> + use<'a, M> {
        let (field, course) = (*self, self.course(map));
        let mut roots = self.roots.cells().filter(move |&it| field.mark(it) == ROOT);
        let mut walk = roots.next().map(Walk::from_root);
        iter::from_fn(move || {
            loop {
                let tree = walk.as_mut()?;
                match tree.stride::<EightWays>(course.as_ref()?, field.marks, ROOT) {
                    Stride::Down => return Some((tree.cell, tree.distance)),
                    Stride::Up => {}
                    Stride::Ended => walk = roots.next().map(Walk::from_root),
                }
            }
        })
    }

    fn mark(&self, cell: Position) -> u8 {
        self.spec.mark(cell, self.marks, self.size)
    }

    fn course<'b>(&self, map: &'b impl Map) -> Option<Course<'b>> {
        // The marks say which moves were made, so of the rule only their lengths matter.
        let mut movement = Movement::FOUR_WAYS;
        movement.lengths = self.lengths;
        (map.size() == self.size).then(|| self.spec.course_on(Terrain::of(map), &movement))
    }
}

/// A field under a [`Rule`](crate::Rule): see [`WithRule::search_field`](crate::WithRule::search_field)
/// and [`WithRule::search_flow`](crate::WithRule::search_flow).
#[derive(Clone, Copy, Debug)]
pub struct RuleField<'a>(pub(crate) View<'a>);

impl<'a> RuleField<'a> {
    /// As [`Field::cost`], for the cheapest of the cell's states. It does not read the map.
    pub fn cost(&self, _map: &impl Map, cell: Position) -> Option<u64> {
        self.0.cost(cell, |_| true)
    }

    /// As [`Field::cells`].
    pub fn cells<M: Map>(&self, _map: &M) -> impl Iterator<Item = (Position, u64)> + use<'a, M> {
        let (view, mut pass) = (self.0, Pass::default());
        let cells = iter::from_fn(move || view.next_cell(&mut pass));
        cells.filter_map(move |cell| Some((cell, view.cost(cell, |_| true)?)))
    }

    /// The cell and the state to move to next, in constant time. `None` where a route ends, and for a
    /// state that the field does not reach. In an outward field it leads back towards the start.
    pub fn next(&self, cell: Position, state: u8) -> Option<(Position, u8)> {
        let next = self.0.after(Node { cell, state })?;
        Some((next.cell, next.state))
    }
}
