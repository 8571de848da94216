//! The `maze` format: a micromouse maze, drawn as text or stored as a `.maz`. Every cell costs 1; walls are barriers.

use ignatius::{Direction, Position, Size};

use crate::failure::{Fault, counted};
use crate::map::grid::{Grid, Markers, Sides, cells, checked_size};
use crate::read::input::{Line, Lines};

/// The characters from one post to the next.
const PITCH: usize = 4;
const MAZ_SIDE: u16 = 16;
pub const MAZ_BYTES: usize = 256;

fn is_post(character: char) -> bool {
    matches!(character, 'o' | 'O' | '+')
}

/// Which of the first two lines is the maze's top, the other being a title.
pub fn top_position(head: &[Line<'_>]) -> Option<usize> {
    head.iter().take(2).position(|line| {
        let first: Vec<char> = line.trimmed().chars().take(PITCH + 1).collect();
        matches!(first[..], [west, _, side, _, east] if is_post(west) && is_post(east) && !is_post(side) && !side.is_alphanumeric())
    })
}

/// A maze as text, a line at a time: posts, cells, posts and so on.
pub struct Drawing {
    cols: usize,
    indentation: usize,
    lines: usize,
    last_line: u64,
    barriers: Vec<Sides>,
    /// For each column, whether the last line of posts has a wall there.
    walls_above: Vec<bool>,
    markers: Markers,
}

impl Drawing {
    pub fn new(top: Line<'_>) -> Self {
        Self {
            cols: top
                .trimmed()
                .chars()
                .count()
                .saturating_sub(1)
                .div_ceil(PITCH)
                .max(1),
            indentation: top.text.len() - top.trimmed().len(),
            lines: 0,
            last_line: 0,
            barriers: Vec::new(),
            walls_above: Vec::new(),
            markers: Markers::default(),
        }
    }

    pub fn push(&mut self, line: Line<'_>) -> Result<(), Fault> {
        let width = self.cols * PITCH + 1;
        // A way in or out at the side is white space, which must not be trimmed.
        let text = match line.whole.get(self.indentation..) {
            Some(text)
                if line.trimmed().chars().count() < width
                    && line.whole[..self.indentation].trim().is_empty() =>
            {
                text
            }
            _ => line.trimmed(),
        };
        let drawn: Vec<(usize, char)> = text.char_indices().take(width).collect();
        let found = text.trim_end().chars().count();
        if drawn.len() < width || found > width {
            let cause = format!(
                "found a line of {}, expected {width} for a maze of {}",
                counted(found, "character"),
                counted(self.cols, "column")
            );
            let end = text
                .char_indices()
                .nth(width)
                .map_or(text.len(), |(offset, _)| offset);
            return Err(line.fault_at(&text[end..], cause));
        }
        let part = |index: usize| &text[drawn[index].0..][..drawn[index].1.len_utf8()];
        let is_wall = |index: usize| drawn[index].1 != ' ';
        if self.lines.is_multiple_of(2) {
            if let Some(index) = (0..width)
                .step_by(PITCH)
                .find(|&index| !is_post(drawn[index].1))
            {
                return Err(line.unexpected(part(index), "a post, 'o' or '+'"));
            }
            self.walls_above = (PITCH / 2..width).step_by(PITCH).map(is_wall).collect();
            let last_row = self.barriers.len().saturating_sub(self.cols);
            for (sides, &wall) in self.barriers[last_row..].iter_mut().zip(&self.walls_above) {
                *sides = sides.with(Direction::Down, wall);
            }
        } else {
            let row = self.lines / 2;
            checked_size(row as u64 + 1, self.cols as u64).map_err(|cause| line.fault(0, cause))?;
            for (col, &above) in self.walls_above.iter().enumerate() {
                let (west, cell) = (col * PITCH, Position::new(row as u16, col as u16));
                let sides = Sides::NONE
                    .with(Direction::Up, above)
                    .with(Direction::Left, is_wall(west));
                self.barriers
                    .push(sides.with(Direction::Right, is_wall(west + PITCH)));
                for index in west + 1..west + PITCH {
                    match drawn[index].1.to_ascii_uppercase() {
                        ' ' => {}
                        'G' => self.markers.goals.push(cell),
                        'S' => self
                            .markers
                            .set_start(cell)
                            .map_err(|cause| line.fault_at(part(index), cause))?,
                        _ => {
                            return Err(line.unexpected(
                                part(index),
                                "a space, 'S' or 'G' in a cell of a maze",
                            ));
                        }
                    }
                }
            }
        }
        (self.lines, self.last_line) = (self.lines + 1, line.number);
        Ok(())
    }

    pub fn finish(self) -> Result<Grid, Fault> {
        let rows = self.lines / 2;
        // A file that is cut at a line of posts shows only by the gaps in that line.
        let is_closed = rows == self.cols || !self.walls_above.contains(&false);
        if self.lines.is_multiple_of(2) || rows == 0 || !is_closed {
            let expected = "more of the maze, down to a bottom wall with no gap";
            return Err(Lines::cut_short(self.last_line, expected));
        }
        Ok(maze(
            Size::new(rows as u16, self.cols as u16),
            self.barriers,
            self.markers,
        ))
    }
}

/// Byte 16x + y holds a cell's walls, with y running north from the bottom left.
pub fn read_maz(bytes: &[u8]) -> Result<Grid, Fault> {
    const BITS: [(u8, Direction); 4] = [
        (1, Direction::Up),
        (2, Direction::Right),
        (4, Direction::Down),
        (8, Direction::Left),
    ];
    if bytes.len() != MAZ_BYTES {
        let found = if bytes.len() < MAZ_BYTES {
            "the end of the file"
        } else {
            "more"
        };
        let after = counted(bytes.len().min(MAZ_BYTES), "byte");
        return Err(Fault::new(format!(
            "found {found} after {after}, expected the {MAZ_BYTES} bytes of a .maz"
        )));
    }
    let side = usize::from(MAZ_SIDE);
    for (index, &byte) in bytes.iter().enumerate() {
        let (x, y) = (index / side, index % side);
        let differs = |bit: u8, neighbour: usize, its_bit: u8| {
            (byte & bit == 0) != (bytes[neighbour] & its_bit == 0)
        };
        if (y + 1 < side && differs(1, index + 1, 4))
            || (x + 1 < side && differs(2, index + side, 8))
        {
            let cause = "found a north or east side on which the next cell disagrees, expected a wall in both or in neither";
            return Err(Fault::new(format!("byte {index} (x={x}, y={y}): {cause}")));
        }
    }
    let sides = |cell: Position| {
        let byte = bytes[usize::from(cell.col * MAZ_SIDE + (MAZ_SIDE - 1 - cell.row))];
        BITS.iter().fold(Sides::NONE, |sides, &(bit, way)| {
            sides.with(way, byte & bit != 0)
        })
    };
    let size = Size::new(MAZ_SIDE, MAZ_SIDE);
    Ok(maze(
        size,
        cells(size).map(sides).collect(),
        Markers::default(),
    ))
}

/// Without markers, the mouse starts at the bottom left and makes for the middle.
fn maze(size: Size, barriers: Vec<Sides>, mut markers: Markers) -> Grid {
    markers.start.get_or_insert(Position::new(size.rows - 1, 0));
    markers.goals.dedup();
    if markers.goals.is_empty() {
        let middle = |side: u16| (side - 1) / 2..=side / 2;
        let row = |row| middle(size.cols).map(move |col| Position::new(row, col));
        markers.goals = middle(size.rows).flat_map(row).collect();
    }
    Grid {
        markers,
        barriers,
        ..Grid::new(size, vec![1; size.cells() as usize])
    }
}
