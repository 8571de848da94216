//! The canvas of shapes, streamed as SVG.

use std::io::{self, Write};

use base64::engine::general_purpose::STANDARD;
use base64::write::EncoderWriter;

use super::palette::{self, Colour, Shades};
use super::png::Raster;
use super::{Canvas, GLYPH, Spot};
use crate::map::grid::Grid;

/// A map with more runs of equal cells goes in as an image: viewers choke on that many shapes.
const MOST_RUNS: usize = 50_000;
/// XML parsers limit the length of an attribute, so a long line is written in pieces.
const MOST_CORNERS: usize = 10_000;

pub struct Vector<'a> {
    out: &'a mut dyn Write,
}

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

impl<'a> Vector<'a> {
    pub fn begin(out: &'a mut dyn Write, [width, height]: [u32; 2]) -> io::Result<Self> {
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="monospace">"#
        )?;
        let mut canvas = Self { out };
        canvas.rectangle([0.0; 2], [width as f32, height as f32], palette::PAPER)?;
        Ok(canvas)
    }

    pub fn end(self) -> io::Result<()> {
        writeln!(self.out, "</svg>")
    }

    /// One path a cost, made of that cost's runs along the rows.
    fn cells_as_shapes(&mut self, grid: &Grid, shades: &Shades) -> io::Result<()> {
        let mut paths = vec![String::new(); 256];
        for (row, costs) in grid.rows().enumerate() {
            let mut col = 0;
            for run in costs.chunk_by(u8::eq) {
                paths[usize::from(run[0])] += &format!("M{col} {row}h{0}v1h-{0}z", run.len());
                col += run.len();
            }
        }
        for (cost, path) in (0..=u8::MAX)
            .zip(&paths)
            .filter(|(_, path)| !path.is_empty())
        {
            writeln!(
                self.out,
                r#"<path fill="{}" d="{path}"/>"#,
                hex(shades.of(cost))
            )?;
        }
        Ok(())
    }

    /// In bands, again to keep each attribute short.
    fn cells_as_images(&mut self, grid: &Grid, shades: &Shades) -> io::Result<()> {
        let (cols, band_rows) = (grid.size.cols, (1 << 20) / grid.cols());
        for (band, costs) in grid.costs.chunks(band_rows * grid.cols()).enumerate() {
            let (top, rows) = (band * band_rows, costs.len() / grid.cols());
            write!(
                self.out,
                r#"<image y="{top}" width="{cols}" height="{rows}" image-rendering="optimizeSpeed" style="image-rendering:pixelated" xlink:href="data:image/png;base64,"#
            )?;
            let pixels = costs.iter().map(|&cost| shades.of(cost)).collect();
            let mut encoder = EncoderWriter::new(&mut *self.out, &STANDARD);
            Raster::of_pixels([cols.into(), rows as u32], pixels).encode(&mut encoder)?;
            writeln!(encoder.finish()?, r#""/>"#)?;
        }
        Ok(())
    }
}

impl Canvas for Vector<'_> {
    fn cells(&mut self, [x, y]: Spot, side: u32, grid: &Grid, shades: &Shades) -> io::Result<()> {
        writeln!(
            self.out,
            r#"<g transform="translate({x} {y}) scale({side})" shape-rendering="crispEdges">"#
        )?;
        if grid
            .rows()
            .flat_map(|costs| costs.chunk_by(u8::eq))
            .nth(MOST_RUNS)
            .is_none()
        {
            self.cells_as_shapes(grid, shades)?;
        } else {
            self.cells_as_images(grid, shades)?;
        }
        writeln!(self.out, "</g>")
    }

    fn rectangle(&mut self, [x, y]: Spot, [width, height]: Spot, colour: Colour) -> io::Result<()> {
        let fill = hex(colour);
        writeln!(
            self.out,
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}" shape-rendering="crispEdges"/>"#
        )
    }

    fn disc(&mut self, [x, y]: Spot, radius: f32, colour: Colour) -> io::Result<()> {
        writeln!(
            self.out,
            r#"<circle cx="{x}" cy="{y}" r="{radius:.2}" fill="{}"/>"#,
            hex(colour)
        )
    }

    fn line(
        &mut self,
        corners: &mut dyn Iterator<Item = Spot>,
        width: f32,
        colour: Colour,
    ) -> io::Result<()> {
        let mut corners = corners.peekable();
        let mut last = corners.next();
        while let Some(first) = last.filter(|_| corners.peek().is_some()) {
            let stroke = hex(colour);
            write!(
                self.out,
                r#"<polyline fill="none" stroke="{stroke}" stroke-width="{width}" stroke-linecap="square" points="{},{}"#,
                first[0], first[1]
            )?;
            for [x, y] in corners.by_ref().take(MOST_CORNERS) {
                write!(self.out, " {x},{y}")?;
                last = Some([x, y]);
            }
            writeln!(self.out, r#""/>"#)?;
        }
        Ok(())
    }

    fn text(&mut self, [x, y]: Spot, scale: u32, text: &str, colour: Colour) -> io::Result<()> {
        // Monospace characters are about 0.6 of the font size wide, and sit three quarters down their box.
        let (size, baseline) = (16 * scale, y + 0.77 * GLYPH[1] * scale as f32);
        let text = text.replace('&', "&amp;").replace('<', "&lt;");
        writeln!(
            self.out,
            r#"<text x="{x}" y="{baseline:.1}" font-size="{size}" fill="{}">{text}</text>"#,
            hex(colour)
        )
    }
}
