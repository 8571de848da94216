//! `ignatius pack`: a map as Rust constants for flash.
//!
//! Users commit what this writes, so its names and the layout of its bytes are a stored format.

use std::io::{self, Write};

use ignatius::{PackedMap, Position, default_queue, workspace_bytes};

use super::{Verdict, load};
use crate::cli::args::Pack;
use crate::cli::query::check_refill_count;
use crate::failure::{Failure, counted};
use crate::map::describe::nearest_open;
use crate::map::grid::{Grid, describe_size, packed};
use crate::output::{OutputFile, note, results, tell};
use crate::read::input::{is_standard_stream, name_of};

const BYTES_A_LINE: usize = 24;

pub fn run(options: &Pack) -> Result<Verdict, Failure> {
    let loaded = load(&options.source)?;
    let grid = &loaded.map.grid;
    check_refill_count(&grid.markers.refills)?;
    let packed = Packed::new(grid);
    let source = options
        .source
        .map
        .file_name()
        .filter(|_| !is_standard_stream(&options.source.map));
    let source = source.map_or("standard input".into(), |name| name_of(name.as_ref()))
        + &options.source.preparation.steps().to_string();
    match options
        .output
        .as_deref()
        .filter(|path| !is_standard_stream(path))
    {
        Some(path) => {
            OutputFile::new(path, &loaded.inputs)?.write(|out| packed.write(out, &source))?
        }
        None => {
            let mut out = results();
            packed.write(&mut out, &source)?;
            out.flush()?;
        }
    }
    packed.summary().iter().for_each(tell);
    let start = grid.default_start();
    if grid.is_wall(start) {
        note(format_args!(
            "START {start} {}; {}",
            loaded.map.describe_wall(start),
            nearest_open(grid, start)
        ));
    }
    for (name, cells) in [("GOALS", &packed.goals), ("REFILLS", &grid.markers.refills)] {
        if let Some(&wall) = cells.iter().find(|&&cell| grid.is_wall(cell)) {
            note(format_args!(
                "{wall} in {name} {}",
                loaded.map.describe_wall(wall)
            ));
        }
    }
    Ok(Verdict::Yes)
}

struct Packed<'a> {
    grid: &'a Grid,
    nibbles: Option<Vec<u8>>,
    goals: Vec<Position>,
}

impl<'a> Packed<'a> {
    fn new(grid: &'a Grid) -> Self {
        let nibbles =
            (grid.dearest() <= PackedMap::MAX_COST).then(|| packed(&grid.costs).collect());
        Self {
            grid,
            nibbles,
            goals: grid.default_goals(),
        }
    }

    fn bytes(&self) -> &[u8] {
        self.nibbles.as_deref().unwrap_or(&self.grid.costs)
    }

    fn workspace(&self) -> String {
        let size = self.grid.size;
        let refills = match self.grid.markers.refills.len() {
            0 => String::new(),
            count => format!(", refills: {count}"),
        };
        format!(
            "ignatius::workspace!(rows: {}, cols: {}{refills})",
            size.rows, size.cols
        )
    }

    fn summary(&self) -> [String; 3] {
        let (size, refills) = (self.grid.size, self.grid.markers.refills.len());
        let bits = if self.nibbles.is_some() { 4 } else { 8 };
        let markers = (1 + self.goals.len() + refills) * size_of::<Position>();
        let ram = workspace_bytes(size, default_queue(size), refills);
        [
            format!(
                "{}, {bits} bits a cell",
                describe_size(size.rows, size.cols)
            ),
            format!(
                "flash: {} for the cells, {markers} for the start, goals and refills",
                counted(self.bytes().len(), "byte")
            ),
            format!(
                "RAM: at most {ram} bytes for the workspace, {}",
                self.workspace()
            ),
        ]
    }

    /// Only outer attributes and full paths are used, so that the text works with both `mod` and `include!`.
    fn write(&self, out: &mut dyn Write, source: &str) -> io::Result<()> {
        let grid = self.grid;
        writeln!(out, "// Written by `ignatius pack` from {source}")?;
        self.summary()
            .iter()
            .try_for_each(|line| writeln!(out, "// {line}"))?;

        let kind = if self.nibbles.is_some() {
            "PackedMap"
        } else {
            "ByteMap"
        };
        let size = format!(
            "ignatius::Size::new({}, {})",
            grid.size.rows, grid.size.cols
        );
        open_item(out, "The map. Its cells stay in flash.")?;
        writeln!(out, "pub const MAP: ignatius::{kind}<'static> = {{")?;
        writeln!(
            out,
            "    static CELLS: [u8; {}] = *b\"\\",
            self.bytes().len()
        )?;
        for line in self.bytes().chunks(BYTES_A_LINE) {
            let hex = |nibble: u8| b"0123456789abcdef"[usize::from(nibble)];
            let escaped: Vec<u8> = line
                .iter()
                .flat_map(|byte| [b'\\', b'x', hex(byte >> 4), hex(byte & 15)])
                .collect();
            out.write_all(&[b"        ", &escaped[..], b"\\\n"].concat())?;
        }
        writeln!(out, "    \";")?;
        writeln!(out, "    match ignatius::{kind}::new({size}, &CELLS) {{")?;
        writeln!(out, "        Ok(map) => map,")?;
        writeln!(
            out,
            "        Err(_) => panic!(\"the cells do not match the size\"),"
        )?;
        writeln!(out, "    }}\n}};")?;

        open_item(out, "The map's start, else its top left cell.")?;
        writeln!(
            out,
            "pub const START: ignatius::Position = {};",
            position(grid.default_start())
        )?;
        open_item(out, "The map's goals, else its bottom right cell.")?;
        write_positions(out, "GOALS", &self.goals)?;
        open_item(out, "The map's refills, for a search with a budget.")?;
        write_positions(out, "REFILLS", &grid.markers.refills)?;
        if let Some(capacity) = grid.timer {
            open_item(out, "The capacity of the budget that the map implies.")?;
            writeln!(out, "pub const CAPACITY: u32 = {capacity};")?;
        }
        open_item(out, "The memory that a search on this map needs.")?;
        writeln!(out, "pub type Workspace = {};", self.workspace())
    }
}

fn open_item(out: &mut dyn Write, doc: &str) -> io::Result<()> {
    writeln!(out, "\n/// {doc}\n#[allow(dead_code)]\n#[rustfmt::skip]")
}

fn position(cell: Position) -> String {
    format!("ignatius::Position::new({}, {})", cell.row, cell.col)
}

fn write_positions(out: &mut dyn Write, name: &str, cells: &[Position]) -> io::Result<()> {
    write!(out, "pub const {name}: &[ignatius::Position] = &[")?;
    cells
        .iter()
        .try_for_each(|&cell| write!(out, "\n    {},", position(cell)))?;
    writeln!(out, "{}];", if cells.is_empty() { "" } else { "\n" })
}
