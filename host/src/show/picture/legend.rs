//! The part of a picture below the map: a key and, under a budget, a chart of the charge along the route.
//!
//! The chart tells what the route's colours cannot where it passes a cell twice.

use std::io;

use ignatius::WALL;

use super::palette::{self, Colour, Shades};
use super::scene::Marker;
use super::{Canvas, GLYPH, Spot};
use crate::show::Plan;

/// Lengths at scale 1.
const LINE: f32 = GLYPH[1];
const GAP: f32 = 8.0;
const CHART: f32 = 64.0;
const RAMP_STEPS: u32 = 8;

pub struct Legend<'a> {
    pub plan: Plan<'a>,
    pub shades: &'a Shades,
    pub markers: Vec<Marker>,
    pub corner: Spot,
    pub width: f32,
    pub scale: u32,
}

impl Legend<'_> {
    fn unit(&self) -> f32 {
        self.scale as f32
    }

    /// The budget's capacity, if there is a charge to chart.
    fn capacity(&self) -> Option<u32> {
        let budget = self
            .plan
            .query
            .budget
            .as_ref()
            .filter(|_| self.plan.answer.path.len() > 1);
        budget.map(|budget| budget.capacity)
    }

    pub fn height(&self) -> f32 {
        self.unit() * (LINE + self.capacity().map_or(0.0, |_| 3.0 * GAP + LINE + CHART))
    }

    pub fn draw(&self, canvas: &mut dyn Canvas) -> io::Result<()> {
        let mut row = Row {
            canvas,
            at: self.corner,
            scale: self.scale,
        };
        for marker in &self.markers {
            row.marker(*marker)?;
        }
        row.swatches([self.shades.of(WALL)], LINE)?;
        row.words("wall ")?;
        let dearest = u32::from(self.shades.dearest);
        if dearest > 1 {
            let cost = |step| (1 + (dearest - 1) * step / RAMP_STEPS) as u8;
            row.words("cost 1")?;
            row.swatches((0..=RAMP_STEPS).map(|step| self.shades.of(cost(step))), GAP)?;
            row.words(&dearest.to_string())?;
        }
        let Some(capacity) = self.capacity() else {
            return Ok(());
        };
        row.at = [
            self.corner[0],
            self.corner[1] + self.unit() * (LINE + 2.0 * GAP),
        ];
        row.words("charge 0")?;
        row.swatches(
            (0..=RAMP_STEPS)
                .map(|step| palette::charge_colour(step * palette::CHARGE_LEVELS / RAMP_STEPS)),
            GAP,
        )?;
        row.words(&capacity.to_string())?;
        let top = row.at[1] + self.unit() * (LINE + GAP);
        self.chart(canvas, top, capacity)
    }

    /// A bar a step. Where steps outnumber the pixels, a bar shows the lowest charge of its steps.
    fn chart(&self, canvas: &mut dyn Canvas, top: f32, capacity: u32) -> io::Result<()> {
        let (left, full) = (self.corner[0], self.unit() * CHART);
        canvas.rectangle([left, top], [self.width, full], self.shades.of(1))?;
        let path = &self.plan.answer.path;
        let bars = path.chunks(path.len().div_ceil(self.width as usize));
        let count = bars.len() as f32;
        let edge = |bar: usize| (bar as f32 * self.width / count).round();
        for (bar, steps) in bars.enumerate() {
            let charge = steps
                .iter()
                .filter_map(|step| step.charge)
                .min()
                .unwrap_or(0);
            let height = (full * charge as f32 / capacity as f32)
                .round()
                .max(self.unit());
            let colour = palette::charge_colour(palette::charge_level(charge, capacity));
            canvas.rectangle(
                [left + edge(bar), top + full - height],
                [edge(bar + 1) - edge(bar), height],
                colour,
            )?;
        }
        Ok(())
    }
}

/// Lays things out from left to right.
struct Row<'a> {
    canvas: &'a mut dyn Canvas,
    at: Spot,
    scale: u32,
}

impl Row<'_> {
    /// Makes room of `width` at scale 1, and gives its corner.
    fn take(&mut self, width: f32) -> Spot {
        let corner = self.at;
        self.at[0] += width * self.scale as f32;
        corner
    }

    fn words(&mut self, text: &str) -> io::Result<()> {
        let corner = self.take(text.len() as f32 * GLYPH[0] + GAP);
        self.canvas
            .text(corner, self.scale, text.trim_end(), palette::INK)
    }

    fn marker(&mut self, marker: Marker) -> io::Result<()> {
        let radius = LINE / 2.0 * self.scale as f32;
        let centre = self.take(LINE + GAP).map(|at| at + radius);
        marker.draw(self.canvas, centre, radius)?;
        self.words(&format!("{} ", marker.name))
    }

    fn swatches(
        &mut self,
        colours: impl IntoIterator<Item = Colour>,
        width: f32,
    ) -> io::Result<()> {
        for colour in colours {
            let corner = self.take(width);
            self.canvas.rectangle(
                corner,
                [width, LINE].map(|length| length * self.scale as f32),
                colour,
            )?;
        }
        self.take(GAP);
        Ok(())
    }
}
