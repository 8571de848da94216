//! The canvas of pixels, written as PNG.

use std::convert::Infallible;
use std::io::{self, Write};
use std::ops::Range;

use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::ascii::FONT_10X20;
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{DrawTarget, Drawable, OriginDimensions, Pixel, Point, Size};
use embedded_graphics::text::{Baseline, Text};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder, ImageError};

use super::palette::{self, Colour, Shades};
use super::{Canvas, Spot};
use crate::map::grid::Grid;

pub struct Raster {
    extent: [u32; 2],
    pixels: Vec<Colour>,
}

impl Raster {
    pub fn new(extent: [u32; 2]) -> Self {
        Self::of_pixels(
            extent,
            vec![palette::PAPER; extent[0] as usize * extent[1] as usize],
        )
    }

    pub fn of_pixels(extent: [u32; 2], pixels: Vec<Colour>) -> Self {
        Self { extent, pixels }
    }

    pub fn encode(&self, out: &mut dyn Write) -> io::Result<()> {
        // Flat colours compress well as they are.
        let encoder = PngEncoder::new_with_quality(out, CompressionType::Level(3), FilterType::Up);
        let [width, height] = self.extent;
        let written = encoder.write_image(
            self.pixels.as_flattened(),
            width,
            height,
            ExtendedColorType::Rgb8,
        );
        written.map_err(|error| match error {
            ImageError::IoError(error) => error,
            other => io::Error::other(other),
        })
    }

    /// The columns and rows of a rectangle, clipped to the canvas.
    fn span(&self, corner: Spot, extent: Spot) -> [Range<usize>; 2] {
        [0, 1].map(|axis| {
            let pixel = |at: f32| ((at + 0.5) as usize).min(self.extent[axis] as usize);
            pixel(corner[axis])..pixel(corner[axis] + extent[axis])
        })
    }

    fn row(&mut self, y: usize) -> &mut [Colour] {
        let width = self.extent[0] as usize;
        &mut self.pixels[y * width..][..width]
    }

    fn fill(&mut self, corner: Spot, extent: Spot, colour: Colour) {
        let [xs, ys] = self.span(corner, extent);
        ys.for_each(|y| self.row(y)[xs.clone()].fill(colour));
    }
}

impl Canvas for Raster {
    fn cells(&mut self, corner: Spot, side: u32, grid: &Grid, shades: &Shades) -> io::Result<()> {
        let ([left, top], side) = (corner.map(|at| at as usize), side as usize);
        let rows = grid
            .rows()
            .flat_map(|costs| std::iter::repeat_n(costs, side));
        for (y, costs) in (top..).zip(rows) {
            for (pixels, &cost) in self.row(y)[left..].chunks_mut(side).zip(costs) {
                pixels.fill(shades.of(cost));
            }
        }
        Ok(())
    }

    fn rectangle(&mut self, corner: Spot, extent: Spot, colour: Colour) -> io::Result<()> {
        self.fill(corner, extent, colour);
        Ok(())
    }

    fn disc(&mut self, centre: Spot, radius: f32, colour: Colour) -> io::Result<()> {
        let [xs, ys] = self.span(centre.map(|at| at - radius - 0.5), [2.0 * radius + 1.0; 2]);
        for y in ys {
            for x in xs.clone() {
                let distance = (x as f32 + 0.5 - centre[0]).hypot(y as f32 + 0.5 - centre[1]);
                let pixel = &mut self.row(y)[x];
                *pixel = palette::mix(*pixel, colour, (radius + 0.5 - distance).clamp(0.0, 1.0));
            }
        }
        Ok(())
    }

    fn line(
        &mut self,
        corners: &mut dyn Iterator<Item = Spot>,
        width: f32,
        colour: Colour,
    ) -> io::Result<()> {
        corners.reduce(|from, to| {
            let corner = [0, 1].map(|axis| from[axis].min(to[axis]) - width / 2.0);
            self.fill(
                corner,
                [0, 1].map(|axis| (from[axis] - to[axis]).abs() + width),
                colour,
            );
            to
        });
        Ok(())
    }

    fn text(&mut self, corner: Spot, scale: u32, text: &str, colour: Colour) -> io::Result<()> {
        let style = MonoTextStyle::new(&FONT_10X20, BinaryColor::On);
        let mut stencil = Stencil {
            raster: self,
            corner,
            scale: scale as f32,
            colour,
        };
        let Ok(_) =
            Text::with_baseline(text, Point::zero(), style, Baseline::Top).draw(&mut stencil);
        Ok(())
    }
}

/// Takes the dots of a bitmap font, and paints each as a square.
struct Stencil<'a> {
    raster: &'a mut Raster,
    corner: Spot,
    scale: f32,
    colour: Colour,
}

impl OriginDimensions for Stencil<'_> {
    fn size(&self) -> Size {
        self.raster.extent.into()
    }
}

impl DrawTarget for Stencil<'_> {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(
        &mut self,
        dots: I,
    ) -> Result<(), Infallible> {
        for Pixel(Point { x, y }, _) in dots {
            let corner = [
                self.corner[0] + x as f32 * self.scale,
                self.corner[1] + y as f32 * self.scale,
            ];
            self.raster.fill(corner, [self.scale; 2], self.colour);
        }
        Ok(())
    }
}
