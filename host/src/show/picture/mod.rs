//! `--picture`: the map and its route as PNG or SVG. One scene is drawn on either of two canvases.

mod legend;
mod palette;
mod png;
mod scene;
mod svg;

use std::io::{self, Write};
use std::path::Path;

use self::palette::{Colour, Shades};
use crate::failure::Failure;
use crate::map::grid::Grid;
use crate::read::input::name_of;
use crate::show::Plan;

#[derive(Clone, Copy)]
pub enum PictureKind {
    Png,
    Svg,
}

impl PictureKind {
    pub fn of(path: &Path) -> Result<Self, Failure> {
        match path
            .extension()
            .map(|extension| extension.to_ascii_lowercase())
        {
            Some(extension) if extension == "png" => Ok(Self::Png),
            Some(extension) if extension == "svg" => Ok(Self::Svg),
            _ => Err(Failure::Input(format!(
                "--picture {}: expected a name that ends in .png or .svg",
                name_of(path)
            ))),
        }
    }
}

pub fn write(out: &mut dyn Write, kind: PictureKind, plan: Plan<'_>) -> io::Result<()> {
    let scene = scene::Scene::new(plan);
    match kind {
        PictureKind::Png => {
            let mut canvas = png::Raster::new(scene.extent());
            scene.draw(&mut canvas)?;
            canvas.encode(out)
        }
        PictureKind::Svg => {
            let mut canvas = svg::Vector::begin(out, scene.extent())?;
            scene.draw(&mut canvas)?;
            canvas.end()
        }
    }
}

/// Pixels to the right of and below the top left corner.
type Spot = [f32; 2];

/// The width and height of a character at scale 1.
const GLYPH: Spot = [10.0, 20.0];

trait Canvas {
    /// The map's cells, each a square of `side` pixels.
    fn cells(&mut self, corner: Spot, side: u32, grid: &Grid, shades: &Shades) -> io::Result<()>;

    fn rectangle(&mut self, corner: Spot, extent: Spot, colour: Colour) -> io::Result<()>;

    fn disc(&mut self, centre: Spot, radius: f32, colour: Colour) -> io::Result<()>;

    /// A line with square ends, each stretch of which is level or upright.
    fn line(
        &mut self,
        corners: &mut dyn Iterator<Item = Spot>,
        width: f32,
        colour: Colour,
    ) -> io::Result<()>;

    /// ASCII text, each character a box of [`GLYPH`] times `scale`.
    fn text(&mut self, corner: Spot, scale: u32, text: &str, colour: Colour) -> io::Result<()>;
}
