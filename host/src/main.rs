//! The `ignatius` command: parses the command line, runs it, and turns the result into an exit code.

use std::process::ExitCode;

use ignatius_cli::cli;
use ignatius_cli::failure::{Failure, Verdict};
use ignatius_cli::output::tell;

fn main() -> ExitCode {
    let (code, message) = match cli::run() {
        Ok(Verdict::Yes) | Err(Failure::ClosedPipe) => return ExitCode::SUCCESS,
        Ok(Verdict::No(why)) => (1, why),
        Err(Failure::Input(message)) => (2, message),
        Err(Failure::Board(message)) => (3, message),
    };
    tell(message);
    ExitCode::from(code)
}
