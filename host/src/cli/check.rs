//! `ignatius check`: is somebody's output for a judge problem right?

use std::io::{self, Write};

use crate::cli::args::Check;
use crate::cli::judge::solve;
use crate::failure::{Failure, Fault, Verdict, conclude, counted};
use crate::judge::cases::{Case, Cases};
use crate::judge::timeline::{check_moves, check_timeline};
use crate::read::input::{Input, check_not_both_standard};
use crate::read::lines::Lines;
use crate::solve::here::Here;

pub fn run(options: &Check) -> Result<Verdict, Failure> {
    check_not_both_standard(&options.input, &options.answer, "INPUT and ANSWER")?;
    let (input, answer) = (Input::open(&options.input)?, Input::open(&options.answer)?);
    let mut cases = Cases::new(Lines::new(input.reader), options.problem);
    let mut lines = Lines::new(answer.reader);
    let mut planner = Here::default();
    let mut count = 0_u64;
    let mut rejection: Option<(String, Fault)> = None;
    // The input is read to its end even after a rejection: a verdict on bad input would mean nothing.
    while let Some(case) = cases
        .next_case()
        .map_err(|fault| fault.in_file(&input.name))?
    {
        count += 1;
        if rejection.is_none() {
            let cost = solve(&mut planner, &case)?.cost;
            let checked = match &case {
                Case::Princess(grid) => check_timeline(&mut lines, grid, cost),
                Case::Nightmare(..) => check_moves(&mut lines, cost),
            };
            rejection = checked.err().map(|fault| (format!("case {count}"), fault));
        }
    }
    let rejection =
        rejection.or_else(|| Some((format!("after case {count}"), check_end(&mut lines).err()?)));
    match rejection {
        None => conclude(
            Verdict::Yes,
            writeln!(io::stdout(), "accepted: {}", counted(count, "case")),
        ),
        Some((_, fault)) if fault.unreadable => Err(fault.in_file(&answer.name)),
        Some((case, fault)) => {
            let why = format!("{}: {case}, {fault}", answer.name);
            conclude(Verdict::No(why), writeln!(io::stdout(), "rejected: {case}"))
        }
    }
}

fn check_end(answer: &mut Lines<'_>) -> Result<(), Fault> {
    match answer.next_line()? {
        Some(line) => Err(line.is_not("the end of the file, as the input has no more cases")),
        None => Ok(()),
    }
}
