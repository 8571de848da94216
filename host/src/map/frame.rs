//! Between cells and metres on a ROS map.
//!
//! The origin is the bottom left corner of the image, whose rows count downwards while y counts upwards. All sums are
//! done in the image's pixels, so that shrinking, which starts at the top left, cannot shift anything.

use ignatius::{Position, Size};

/// A point in the world, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub origin: Point,
    /// Radians, anticlockwise.
    pub yaw: f64,
    /// Metres per pixel.
    pub resolution: f64,
    pub pixels: Size,
    pub pixels_per_cell: u16,
}

impl Frame {
    /// The centre of a cell. For a partial block at an edge it is that of the part which is on the map.
    pub fn centre(&self, cell: Position) -> Point {
        let middle = |index: u16, side: u16| {
            let block = f64::from(self.pixels_per_cell);
            let first = f64::from(index) * block;
            first.midpoint((first + block).min(f64::from(side)))
        };
        let right = middle(cell.col, self.pixels.cols) * self.resolution;
        let up =
            (f64::from(self.pixels.rows) - middle(cell.row, self.pixels.rows)) * self.resolution;
        let (sin, cos) = self.yaw.sin_cos();
        Point {
            x: to_nanometres(self.origin.x + right * cos - up * sin),
            y: to_nanometres(self.origin.y + right * sin + up * cos),
        }
    }

    pub fn cell_at(&self, point: Point) -> Option<Position> {
        let pixel = |metres: f64, side: u16| {
            // 0.15 / 0.05 is a hair under 3 in binary, yet the point lies on the edge of pixel 3.
            let index = (metres / self.resolution + 1e-9).floor();
            (0.0..f64::from(side))
                .contains(&index)
                .then_some(index as u16)
        };
        let (sin, cos) = self.yaw.sin_cos();
        let (x, y) = (point.x - self.origin.x, point.y - self.origin.y);
        let col = pixel(x * cos + y * sin, self.pixels.cols)?;
        let row = self.pixels.rows - 1 - pixel(y * cos - x * sin, self.pixels.rows)?;
        Some(Position::new(
            row / self.pixels_per_cell,
            col / self.pixels_per_cell,
        ))
    }
}

/// Prints 0.075 rather than 0.07500000000000001, and 0 rather than -0.
fn to_nanometres(metres: f64) -> f64 {
    (metres * 1e9).round() / 1e9 + 0.0
}
