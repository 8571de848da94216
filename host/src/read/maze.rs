//! The `maze` format: a micromouse maze, drawn as text or stored as a `.maz`. Every cell costs 1; walls are barriers.

use ignatius::{Direction, Position, Size};

use crate::failure::{Fault, counted};
use crate::map::grid::{Grid, Markers, Sides, cells, checked_size};
use crate::read::alphabet::characters;
use crate::read::format::{Format, MapFile};
use crate::read::lines::{Line, cut_short};
use crate::read::source::Source;
use crate::read::title::{has_word, titles};

/// The characters from one post to the next.
const PITCH: usize = 4;
const POSTS: [&str; 3] = ["o", "O", "+"];
const MAZ_SIDE: u16 = 16;
pub const MAZ_BYTES: usize = 256;

/// A ruled title can look like a maze's top, but no row of a maze lies under it.
pub fn resembles(top: &[Line<'_>]) -> bool {
    let is_row = |line: &Line<'_>| line.text.contains('|') || line.text.contains("   ");
    top_position(top).is_some_and(|position| top.get(position + 1).is_none_or(is_row))
}

/// Which of the first two lines is the maze's top, the other being a title.
fn top_position(top: &[Line<'_>]) -> Option<usize> {
    let is_top = |line: &Line<'_>| {
        let first: Vec<&str> = characters(line.trimmed()).take(PITCH + 1).collect();
        matches!(first[..], [west, _, "-" | "=" | " ", _, east] if POSTS.contains(&west) && POSTS.contains(&east))
    };
    top.iter()
        .take(2)
        .position(is_top)
        .filter(|&position| position == 0 || has_word(top[0].text))
}

/// Lines of posts and lines of cells take turns.
pub fn read(source: &Source<'_>) -> Result<MapFile, Fault> {
    let top = source.top();
    let (title, drawing) = top.split_at(top_position(&top).unwrap_or(0));
    let cols = (drawing[0].trimmed().chars().count() - 1)
        .div_ceil(PITCH)
        .max(1);
    let (mut barriers, mut markers) = (Vec::<Sides>::new(), Markers::default());
    // For each column, whether the last line of posts has a wall there; `None` after a line of cells.
    let mut walls_above: Option<Vec<bool>> = None;
    let mut last_line = drawing[0].number - 1;
    source.each_below(last_line, |line| {
        if line.is_blank() {
            return Ok(());
        }
        last_line = line.number;
        let drawn = characters_of(line, drawing[0].indentation(), cols)?;
        let Some(above) = walls_above.take() else {
            if let Some(stranger) = drawn
                .iter()
                .step_by(PITCH)
                .find(|post| !POSTS.contains(post))
            {
                return Err(line.unexpected(stranger, "a post, 'o' or '+'"));
            }
            let walls = walls_above.insert(
                drawn[PITCH / 2..]
                    .iter()
                    .step_by(PITCH)
                    .map(|side| *side != " ")
                    .collect(),
            );
            for (sides, &wall) in barriers.iter_mut().rev().zip(walls.iter().rev()) {
                *sides = sides.with(Direction::Down, wall);
            }
            return Ok(());
        };
        let row = barriers.len() / cols;
        checked_size(row as u64 + 1, cols as u64).map_err(|cause| line.fault(cause))?;
        for (col, (drawn, above)) in drawn
            .windows(PITCH + 1)
            .step_by(PITCH)
            .zip(above)
            .enumerate()
        {
            let sides = Sides::NONE
                .with(Direction::Up, above)
                .with(Direction::Left, drawn[0] != " ");
            barriers.push(sides.with(Direction::Right, drawn[PITCH] != " "));
            let cell = Position::new(row as u16, col as u16);
            for &inside in &drawn[1..PITCH] {
                match inside {
                    " " => {}
                    "G" | "g" => markers.goals.push(cell),
                    "S" | "s" => markers
                        .set_start(cell)
                        .map_err(|cause| line.fault_at(inside, cause))?,
                    _ => {
                        return Err(
                            line.unexpected(inside, "a space, 'S' or 'G' in a cell of a maze")
                        );
                    }
                }
            }
        }
        Ok(())
    })?;
    // A file that is cut at a line of posts shows it only by the gaps in that line, and by not being square.
    let rows = barriers.len() / cols;
    if rows == 0 || walls_above.is_none_or(|walls| rows != cols && walls.contains(&false)) {
        return Err(cut_short(
            last_line,
            "more of the maze, down to a bottom wall with no gap",
        ));
    }
    let grid = maze(Size::new(rows as u16, cols as u16), barriers, markers);
    Ok(MapFile::new(Format::Maze, grid, titles(title)))
}

/// The characters of a line that is as wide as the maze.
fn characters_of(line: Line<'_>, indentation: usize, cols: usize) -> Result<Vec<&str>, Fault> {
    let width = cols * PITCH + 1;
    // A way in or out at the side is a blank, which must not be trimmed.
    let blanks = line.indentation();
    let is_closed = line.trimmed().chars().count() >= width;
    let text = &line.text[if is_closed {
        blanks
    } else {
        blanks.min(indentation)
    }..];
    let (drawn, found) = (
        Vec::from_iter(characters(text).take(width)),
        text.trim_end().chars().count(),
    );
    if drawn.len() == width && found <= width {
        return Ok(drawn);
    }
    let cause = format!(
        "found a line of {}, expected {width} for a maze of {}",
        counted(found, "character"),
        counted(cols, "column")
    );
    Err(line.fault_at(characters(text).nth(width).unwrap_or(line.end()), cause))
}

/// Some mazes in text are named `.maz` too. Those have posts.
pub fn is_maz(first: &[u8]) -> bool {
    !first.is_empty() && !first.iter().any(|byte| b"o+".contains(byte))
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
            let cause = "found a north or east side on which the next cell disagrees";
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
