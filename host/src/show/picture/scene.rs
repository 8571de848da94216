//! What a picture shows and where: a headline, the map with its route and markers, and the legend below.
//!
//! Cells shrink to one pixel as maps grow, but lines, markers and text grow with the picture, so that they stay
//! legible when it is scaled to a screen.

use std::io;

use ignatius::Position;

use super::legend::Legend;
use super::palette::{self, Colour, Shades};
use super::{Canvas, GLYPH, Spot};
use crate::map::grid::cells;
use crate::show::Plan;
use crate::show::plain::headline;
use crate::solve::planner::{PathStep, Status};

/// The longer side of a small map, in pixels.
const TARGET_SIDE: u32 = 1000;
const LARGEST_CELL: u32 = 90;
/// Cells of this size have room for their cost.
const LABELLED_CELL: u32 = 36;
/// Lengths at scale 1.
const MARGIN: f32 = 20.0;
const NARROWEST: f32 = 720.0;

#[derive(Clone, Copy)]
pub struct Marker {
    pub letter: &'static str,
    pub name: &'static str,
    colour: Colour,
}

const START: Marker = Marker {
    letter: "S",
    name: "start",
    colour: palette::START,
};
const GOAL: Marker = Marker {
    letter: "G",
    name: "goal",
    colour: palette::GOAL,
};
const REFILL: Marker = Marker {
    letter: "R",
    name: "refill",
    colour: palette::REFILL,
};
const NEAREST: Marker = Marker {
    letter: "N",
    name: "nearest",
    colour: palette::NEAREST,
};

impl Marker {
    pub fn draw(self, canvas: &mut dyn Canvas, centre: Spot, radius: f32) -> io::Result<()> {
        canvas.disc(centre, radius * 1.15, palette::PAPER)?;
        canvas.disc(centre, radius, self.colour)?;
        let scale = (radius / 10.0) as u32;
        if scale == 0 {
            return Ok(());
        }
        let corner = [0, 1].map(|axis| centre[axis] - GLYPH[axis] * scale as f32 / 2.0);
        canvas.text(corner, scale, self.letter, palette::PAPER)
    }
}

pub struct Scene<'a> {
    plan: Plan<'a>,
    shades: Shades,
    /// The side of a cell, in pixels.
    cell: u32,
    /// How many times larger than usual text and margins are.
    scale: u32,
}

impl<'a> Scene<'a> {
    pub fn new(plan: Plan<'a>) -> Self {
        let size = plan.grid.size;
        let cell = TARGET_SIDE
            .div_ceil(size.rows.max(size.cols).into())
            .min(LARGEST_CELL);
        // The shorter side has a say, so that the margins of a long thin map do not outweigh it.
        let breadth = size
            .cells()
            .isqrt()
            .min(2 * u32::from(size.rows.min(size.cols)));
        let scale = ((breadth * cell + 300) / TARGET_SIDE).max(1);
        Self {
            plan,
            shades: Shades::new(plan.grid.dearest()),
            cell,
            scale,
        }
    }

    fn margin(&self) -> f32 {
        MARGIN * self.scale as f32
    }

    fn map_corner(&self) -> Spot {
        [self.margin(), 3.0 * self.margin()]
    }

    fn map_extent(&self) -> Spot {
        let size = self.plan.grid.size;
        [size.cols, size.rows].map(|side| (u32::from(side) * self.cell) as f32)
    }

    fn legend(&self) -> Legend<'_> {
        Legend {
            plan: self.plan,
            shades: &self.shades,
            markers: self
                .markers()
                .iter()
                .rev()
                .filter(|(_, cells)| !cells.is_empty())
                .map(|(marker, _)| *marker)
                .collect(),
            corner: [
                self.margin(),
                self.map_corner()[1] + self.map_extent()[1] + self.margin(),
            ],
            width: self.map_extent()[0].max(NARROWEST * self.scale as f32),
            scale: self.scale,
        }
    }

    /// The picture's width and height.
    pub fn extent(&self) -> [u32; 2] {
        let legend = self.legend();
        [
            legend.width + 2.0 * self.margin(),
            legend.corner[1] + legend.height() + self.margin(),
        ]
        .map(|length| length as u32)
    }

    /// In the order of drawing: where two share a cell, the later one shows.
    fn markers(&self) -> [(Marker, &[Position]); 4] {
        let Plan { query, answer, .. } = self.plan;
        let stop = answer
            .path
            .last()
            .filter(|_| answer.status != Status::Found);
        [
            (REFILL, query.refills()),
            (
                NEAREST,
                stop.map_or(&[], |step| std::slice::from_ref(&step.cell)),
            ),
            (GOAL, &query.goals),
            (START, std::slice::from_ref(&query.start)),
        ]
    }

    fn spot(&self, cell: Position, within: f32) -> Spot {
        let [x, y] = self.map_corner();
        let along = |index: u16| (f32::from(index) + within) * self.cell as f32;
        [x + along(cell.col), y + along(cell.row)]
    }

    pub fn draw(&self, canvas: &mut dyn Canvas) -> io::Result<()> {
        canvas.text(
            [self.margin(); 2],
            self.scale,
            &headline(self.plan.answer),
            palette::INK,
        )?;
        let (corner, extent) = (self.map_corner(), self.map_extent());
        canvas.rectangle(
            corner.map(|at| at - 1.0),
            extent.map(|length| length + 2.0),
            palette::RULE,
        )?;
        canvas.cells(corner, self.cell, self.plan.grid, &self.shades)?;
        if self.cell >= LABELLED_CELL {
            self.label_cells(canvas)?;
        }
        self.draw_route(canvas)?;
        for (marker, cells) in self.markers() {
            // A crowd of markers keeps to its cells, or it would hide the map.
            let least = if cells.len() > 64 { 4.0 } else { 11.0 } * self.scale as f32;
            let least = if cells.len() > 2048 { 0.6 } else { least };
            let radius = (0.36 * self.cell as f32).max(least);
            cells
                .iter()
                .try_for_each(|&cell| marker.draw(canvas, self.spot(cell, 0.5), radius))?;
        }
        self.legend().draw(canvas)
    }

    fn label_cells(&self, canvas: &mut dyn Canvas) -> io::Result<()> {
        let grid = self.plan.grid;
        let [width, height] = self.map_extent();
        for row in 1..grid.size.rows {
            canvas.rectangle(
                self.spot(Position::new(row, 0), 0.0),
                [width, 1.0],
                palette::RULE,
            )?;
        }
        for col in 1..grid.size.cols {
            canvas.rectangle(
                self.spot(Position::new(0, col), 0.0),
                [1.0, height],
                palette::RULE,
            )?;
        }
        for cell in cells(grid.size).filter(|&cell| grid.cost(cell) > 1) {
            let [x, y] = self.spot(cell, 0.0);
            canvas.text([x + 3.0, y], 1, &grid.cost(cell).to_string(), palette::INK)?;
        }
        Ok(())
    }

    fn draw_route(&self, canvas: &mut dyn Canvas) -> io::Result<()> {
        let Plan {
            grid,
            query,
            answer,
        } = self.plan;
        let path = &answer.path[..];
        if path.len() < 2 {
            return Ok(());
        }
        // A route that winds through much of the map would hide it, if it were wider than its cells.
        let bold = 4.0 * self.scale as f32;
        let winding = path.len() > 4 * (usize::from(grid.size.rows) + grid.cols());
        let dense =
            winding && path.len() as f32 * bold > grid.size.cells() as f32 * self.cell as f32 / 4.0;
        let width = (self.cell as f32 * if dense { 0.5 } else { 0.2 })
            .min(12.0)
            .max(if dense { 1.0 } else { bold })
            .round();
        if !dense {
            canvas.line(
                &mut self.corners(path),
                width + 2.0 * self.scale as f32,
                palette::PAPER,
            )?;
        }
        let Some(budget) = &query.budget else {
            return canvas.line(&mut self.corners(path), width, palette::ROUTE);
        };
        // Each move has the colour of the charge with which it sets out.
        let level =
            |step: &PathStep| palette::charge_level(step.charge.unwrap_or(0), budget.capacity);
        let mut first = 0;
        for stretch in path[..path.len() - 1].chunk_by(|a, b| level(a) == level(b)) {
            let steps = &path[first..=first + stretch.len()];
            canvas.line(
                &mut self.corners(steps),
                width,
                palette::charge_colour(level(&stretch[0])),
            )?;
            first += stretch.len();
        }
        Ok(())
    }

    /// The ends of a stretch of the route, and the cells at which it turns or turns back.
    fn corners(&self, steps: &[PathStep]) -> impl Iterator<Item = Spot> {
        let turns = steps.windows(3).filter(|three| {
            let (before, after) = (three[0].cell, three[2].cell);
            before == after || (before.row != after.row && before.col != after.col)
        });
        let steps = steps
            .first()
            .into_iter()
            .chain(turns.map(|three| &three[1]))
            .chain(steps.last());
        steps.map(|step| self.spot(step.cell, 0.5))
    }
}
