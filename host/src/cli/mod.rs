//! The command line: its options, and the subcommands, a module each. Nothing outside this folder knows clap.

pub mod args;
pub mod cell;
mod check;
mod fit;
mod judge;
mod pack;
mod query;
mod route;
mod scenario;
mod values;

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{CommandFactory, Parser};

use crate::cli::args::{Arguments, Command, Device, MapSource};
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

/// How a command that ran to its end came out.
pub enum Verdict {
    Yes,
    /// No goal was reached, or the answer is wrong, for this reason.
    No(String),
}

pub fn run() -> Result<Verdict, Failure> {
    match Arguments::parse().command {
        Command::Route(options) => match &options.scenario {
            Some(file) => scenario::run(&options, file),
            None => route::run(&options),
        },
        Command::Pack(options) => pack::run(&options),
        Command::Judge(options) => judge::run(&options),
        Command::Check(options) => check::run(&options),
        Command::Completions { shell } => {
            // The generator panics on a closed pipe, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "ignatius", &mut script);
            io::stdout().write_all(&script)?;
            Ok(Verdict::Yes)
        }
    }
}

/// A closed pipe must not turn a "no" into exit code 0.
fn conclude(verdict: Verdict, printed: io::Result<()>) -> Result<Verdict, Failure> {
    match printed.map_err(Failure::from) {
        Ok(()) | Err(Failure::ClosedPipe) => Ok(verdict),
        Err(failure) => Err(failure),
    }
}

struct Loaded {
    map: Prepared,
    /// Kept only for a board, to find the options with which a map that is too large would fit.
    unprepared: Option<Grid>,
    format: Format,
    /// Every file that was read.
    inputs: Vec<PathBuf>,
}

fn load(source: &MapSource, is_for_board: bool) -> Result<Loaded, Failure> {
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
    fn explain(&self, error: PlanError, query: &Query) -> Failure {
        if let (PlanError::TooLarge { message, fits }, Some(unprepared)) =
            (&error, &self.unprepared)
            && let Some(advice) = fit::advice(unprepared, self.map.steps, |grid| fits(grid, query))
        {
            return Failure::Board(format!("{message}; {advice}"));
        }
        error.into()
    }
}

fn planner(device: &Device, here: Here) -> Result<Box<dyn Planner>, Failure> {
    Ok(match (&device.port, &device.emulate) {
        (Some(port), _) => Box::new(Board::open_port(port)?),
        (_, Some(elf)) => Box::new(Board::emulate(elf)?),
        (None, None) => Box::new(here),
    })
}
