//! The subcommands, a module each, and the little that they share.

mod check;
mod judge;
mod pack;
mod route;
mod scenario;

use std::io::{self, Write};
use std::path::PathBuf;

use clap::CommandFactory;

use crate::args::{Arguments, Command, Device, MapSource};
use crate::board::Board;
use crate::failure::Failure;
use crate::formats::{Format, read_map};
use crate::input::Input;
use crate::local::Local;
use crate::output::note;
use crate::planner::Planner;
use crate::prepare::Prepared;

/// How a command that ran to its end came out.
pub enum Verdict {
    Yes,
    /// No goal was reached, or the answer is wrong, for this reason.
    No(String),
}

pub fn run(command: Command) -> Result<Verdict, Failure> {
    match command {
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
    format: Format,
    /// Every file that was read.
    inputs: Vec<PathBuf>,
}

fn load(source: &MapSource) -> Result<Loaded, Failure> {
    let input = Input::open(&source.map)?;
    let name = input.name.clone();
    let file = read_map(input, &source.map, source.format)?;
    for remark in &file.notes {
        note(format_args!("{name}: {remark}"));
    }
    Ok(Loaded {
        map: source.preparation.apply(file.grid),
        format: file.format,
        inputs: [source.map.clone()].into_iter().chain(file.image).collect(),
    })
}

fn planner(device: &Device) -> Result<Box<dyn Planner>, Failure> {
    Ok(match (&device.port, &device.emulate) {
        (Some(port), _) => Box::new(Board::open_port(port)?),
        (_, Some(elf)) => Box::new(Board::emulate(elf)?),
        (None, None) => Box::new(Local::new()),
    })
}
