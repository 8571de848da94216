//! Map files. Each format has a module, and all of them give a [`Grid`].

mod ascii_pgm;
mod csv;
mod detect;
mod digits;
mod fields;
mod image;
pub mod input;
mod maze;
mod movingai;
pub(crate) mod nightmare;
mod occupancy;
mod ros;
pub(crate) mod rows;
pub mod scenario;
mod text;
mod top;
mod yaml;

use std::fmt;
use std::path::{Path, PathBuf};

use crate::failure::{Failure, Fault, quoted};
use crate::map::grid::Grid;
use crate::read::input::{Input, Line, Lines, OwnedLine};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Digits,
    Nightmare,
    Csv,
    Movingai,
    Maze,
    Ros,
    Image,
}

impl Format {
    /// As `--format` spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Digits => "digits",
            Self::Nightmare => "nightmare",
            Self::Csv => "csv",
            Self::Movingai => "movingai",
            Self::Maze => "maze",
            Self::Ros => "ros",
            Self::Image => "image",
        }
    }

    fn from_extension(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "csv" | "tsv" => Some(Self::Csv),
            "maz" => Some(Self::Maze),
            "map" => Some(Self::Movingai),
            "yaml" | "yml" => Some(Self::Ros),
            "pgm" | "png" => Some(Self::Image),
            _ => None,
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A map, and what its reader has to say about it.
#[derive(Debug)]
pub struct MapFile {
    pub grid: Grid,
    pub format: Format,
    pub notes: Vec<String>,
    /// The image that a ROS map names.
    pub image: Option<PathBuf>,
}

impl MapFile {
    fn new(format: Format, grid: Grid, notes: Vec<String>) -> Self {
        Self {
            grid,
            format,
            notes,
            image: None,
        }
    }

    /// In maps of 0 and 1, most tools take 1 for the wall.
    fn noting_inverted_walls(mut self) -> Self {
        if self.grid.dearest() <= 1 {
            self.notes.push("the map holds only 0 and 1, and here 0 is the wall; other tools have it the other way round".into());
        }
        self
    }
}

/// Reads a map. `path` gives the extension, and the folder that a ROS map's image is in.
pub fn read_map(
    mut input: Input<'_>,
    path: &Path,
    format: Option<Format>,
) -> Result<MapFile, Failure> {
    let format = format.or_else(|| Format::from_extension(path));
    if format == Some(Format::Image)
        || (format.is_none() && image::has_signature(&input.peek(image::SIGNATURE_BYTES)?))
    {
        return Ok(MapFile::new(
            Format::Image,
            image::read(input, &occupancy::Rule::BARE_IMAGE)?,
            Vec::new(),
        ));
    }
    let name = input.name.clone();
    let first = input.peek(maze::MAZ_BYTES as u64 + 1)?;
    if format == Some(Format::Maze)
        && first
            .first()
            .is_some_and(|&byte| byte < 16 && byte != b'\n')
    {
        let grid = maze::read_maz(&first).map_err(|fault| fault.in_file(&name))?;
        return Ok(MapFile::new(Format::Maze, grid, Vec::new()));
    }
    match input.read_lines(|lines| read_text(lines, format))? {
        Text::Map(map) => Ok(map),
        Text::Ros(description) => description.load(path, &name),
    }
}

/// What a text holds: a map, or the description of one.
#[derive(Debug)]
pub enum Text {
    Map(MapFile),
    Ros(ros::Description),
}

/// Reads any format but `image`, without opening another file.
pub fn read_text(lines: &mut Lines<'_>, format: Option<Format>) -> Result<Text, Fault> {
    let head = lines.take(HEAD_LINES)?;
    let head: Vec<Line<'_>> = head.iter().map(OwnedLine::line).collect();
    if head.is_empty() {
        return Err(Fault::at(1, 1, "found an empty file, expected a map"));
    }
    match format.or_else(|| detect::by_keywords(&head)) {
        Some(Format::Ros) => ros::Description::read(&head, lines).map(Text::Ros),
        Some(Format::Maze) => {
            let top = maze::top_position(&head).unwrap_or(0);
            let mut drawing = maze::Drawing::new(head[top]);
            head[top..]
                .iter()
                .try_for_each(|line| drawing.push(*line))?;
            while let Some(line) = lines.next_line()? {
                drawing.push(line)?;
            }
            let notes = head[..top]
                .iter()
                .map(|title| skipped(*title, "title"))
                .collect();
            Ok(Text::Map(MapFile::new(
                Format::Maze,
                drawing.finish()?,
                notes,
            )))
        }
        format => detect::read_rows(&head, lines, format).map(Text::Map),
    }
}

/// How many lines a reader sees before it settles on a title, a width and a separator.
const HEAD_LINES: usize = 24;

/// A reader that is handed its rows, so that several can try one stream side by side.
pub(crate) trait RowReader {
    fn push(&mut self, line: Line<'_>) -> Result<(), Fault>;

    fn finish(self: Box<Self>) -> Result<MapFile, Fault>;
}

/// A reader that has seen the top of a file, and how many of those lines come before the rows.
type Opened = Result<(Box<dyn RowReader>, usize), Fault>;

fn skipped(line: Line<'_>, what: &str) -> String {
    format!(
        "line {} is skipped as a {what}: {}",
        line.number,
        quoted(line.trimmed())
    )
}

/// The commonest value, and of equally common ones the first.
fn commonest<T: Copy + PartialEq>(values: impl Iterator<Item = T>) -> Option<T> {
    let values: Vec<T> = values.collect();
    let count = |value: &T| values.iter().filter(|other| *other == value).count();
    values.iter().rev().copied().max_by_key(count)
}

/// Tells a row, perhaps with a typo, from a title: `cells` of its `width` items are cells.
fn resembles_row(cells: usize, width: usize, cols: usize) -> bool {
    let is_nearly_all_cells = cells >= 5 && 5 * cells >= 4 * width;
    cells == width || is_nearly_all_cells || (width == cols && 2 * cells >= width)
}
