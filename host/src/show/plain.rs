//! An answer in words: the cost, the ends, the moves in short form and the charge.

use std::io::{self, Write};

use ignatius::Position;

use super::{Plan, moves, symbol};
use crate::failure::counted;
use crate::map::describe::describe;
use crate::solve::planner::{Answer, DeviceFigures, Status};

pub fn write_route(out: &mut impl Write, plan: Plan<'_>) -> io::Result<()> {
    let Plan { grid, answer, .. } = plan;
    writeln!(out, "{}", headline(answer))?;
    if let (Some(first), Some(last)) = (answer.path.first(), answer.path.last()) {
        writeln!(
            out,
            "from {} to {}",
            describe(grid, first.cell),
            describe(grid, last.cell)
        )?;
        write_moves(out, answer)?;
        write_charge(out, plan)?;
    }
    match answer.device {
        Some(figures) => writeln!(out, "device: {}", describe_device(figures)),
        None => Ok(()),
    }
}

/// One query of a scenario.
pub fn write_query(
    out: &mut impl Write,
    (from, to): (Position, Position),
    answer: &Answer,
) -> io::Result<()> {
    let device = answer
        .device
        .map(|figures| format!("; {}", describe_device(figures)));
    writeln!(
        out,
        "{from} to {to}: {}{}",
        headline(answer),
        device.unwrap_or_default()
    )
}

pub fn describe_device(figures: DeviceFigures) -> String {
    format!(
        "{} instructions, {} bytes of stack",
        figures.instructions, figures.stack_bytes
    )
}

pub fn headline(answer: &Answer) -> String {
    let totals = |cost| format!("cost {cost} in {}", counted(answer.path.len() - 1, "move"));
    match (answer.status, answer.cost.zip(answer.path.last())) {
        (Status::Found, Some((cost, _))) => totals(cost),
        (Status::Nearest(_), Some((cost, last))) => format!(
            "no goal reached; nearest is {}, {}",
            last.cell,
            totals(cost)
        ),
        (Status::OutOfBudget, _) => "no route within the budget".into(),
        _ => "no route".into(),
    }
}

/// "moves: R3 D2 L1".
fn write_moves(out: &mut impl Write, answer: &Answer) -> io::Result<()> {
    let mut directions = moves(&answer.path)
        .map(|(_, direction)| direction)
        .peekable();
    write!(
        out,
        "moves:{}",
        if directions.peek().is_none() {
            " none"
        } else {
            ""
        }
    )?;
    while let Some(direction) = directions.next() {
        let run = 1 + std::iter::from_fn(|| directions.next_if_eq(&direction)).count();
        write!(out, " {}{run}", symbol(direction, ['U', 'D', 'L', 'R']))?;
    }
    writeln!(out)
}

fn write_charge(out: &mut impl Write, Plan { query, answer, .. }: Plan<'_>) -> io::Result<()> {
    let Some((budget, left)) = query
        .budget
        .as_ref()
        .zip(answer.path.last().and_then(|step| step.charge))
    else {
        return Ok(());
    };
    write!(out, "charge: {left} of {} left", budget.capacity)?;
    // Every move drains the charge, so it is full only where it has just been filled.
    let skipped = usize::from(budget.charge == budget.capacity);
    let refills = answer
        .path
        .iter()
        .skip(skipped)
        .filter(|step| step.charge == Some(budget.capacity));
    for (index, step) in refills.enumerate() {
        write!(
            out,
            "{} {}",
            if index == 0 { ", after refills at" } else { "" },
            step.cell
        )?;
    }
    writeln!(out)
}
