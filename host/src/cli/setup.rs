//! What the subcommands begin with: the prepared map, and the planner that the options choose.

use std::path::PathBuf;

use crate::cli::args::{Device, MapSource};
use crate::cli::fit;
use crate::failure::Failure;
use crate::map::grid::Grid;
use crate::map::prepare::Prepared;
use crate::output::note;
use crate::read::format::Format;
use crate::read::input::Input;
use crate::read::legend::Legend;
use crate::read::read_map;
use crate::solve::board::Board;
use crate::solve::here::Here;
use crate::solve::planner::{PlanError, Planner, Query};

pub struct Loaded {
    pub map: Prepared,
    /// Kept only for a board, to find the options with which a map that is too large would fit.
    unprepared: Option<Grid>,
    pub format: Format,
    /// Every file that was read.
    pub inputs: Vec<PathBuf>,
}

pub fn load(source: &MapSource, is_for_board: bool) -> Result<Loaded, Failure> {
    let legend = Legend::new(&source.legend).map_err(Failure::Input)?;
    let input = Input::open(&source.map)?;
    let name = input.name.clone();
    let file = read_map(input, &source.map, source.format, &legend)
        .map_err(|fault| fault.in_file(&name))?;
    for remark in &file.notes {
        note(format_args!("{name}: {remark}"));
    }
    Ok(Loaded {
        unprepared: is_for_board.then(|| file.grid.clone()),
        map: source
            .preparation
            .steps()
            .apply(file.grid)
            .map_err(Failure::Input)?,
        format: file.format,
        inputs: [source.map.clone()].into_iter().chain(file.image).collect(),
    })
}

impl Loaded {
    /// Why `query` has no answer on this map, with advice if the map is too large for the board.
    pub fn explain(&self, error: PlanError, query: &Query) -> Failure {
        if let (PlanError::TooLarge { message, fits }, Some(unprepared)) =
            (&error, &self.unprepared)
            && let Some(advice) = fit::advice(unprepared, self.map.steps, |grid| fits(grid, query))
        {
            return Failure::Board(format!("{message}; {advice}"));
        }
        error.into()
    }
}

pub fn planner(device: &Device, here: Here) -> Result<Box<dyn Planner>, Failure> {
    Ok(match (&device.port, &device.emulate) {
        (Some(port), _) => Box::new(Board::open_port(port)?),
        (_, Some(elf)) => Box::new(Board::emulate(elf)?),
        (None, None) => Box::new(here),
    })
}
