//! The JSON of `route`: one object on one line.
//!
//! It holds only numbers and fixed names, so nothing needs escaping, and it is streamed, as a path can have millions
//! of entries.

use std::io::{self, Write};

use ignatius::Position;

use super::Plan;
use crate::map::frame::Point;
use crate::map::grid::Grid;
use crate::solve::planner::{Answer, DeviceFigures, Status};

pub fn write_route(out: &mut impl Write, Plan { grid, answer, .. }: Plan<'_>) -> io::Result<()> {
    open(out, answer)?;
    out.write_all(br#","path":["#)?;
    for (index, step) in answer.path.iter().enumerate() {
        if index > 0 {
            out.write_all(b",")?;
        }
        write_cell(out, grid, step.cell, step.charge)?;
    }
    out.write_all(b"]")?;
    close(out, answer)
}

/// One query of a scenario.
pub fn write_query(
    out: &mut impl Write,
    grid: &Grid,
    (from, to): (Position, Position),
    answer: &Answer,
) -> io::Result<()> {
    open(out, answer)?;
    for (name, cell) in [("from", from), ("to", to)] {
        write!(out, r#","{name}":"#)?;
        write_cell(out, grid, cell, None)?;
    }
    close(out, answer)
}

fn open(out: &mut impl Write, answer: &Answer) -> io::Result<()> {
    let status = match answer.status {
        Status::Found => "found",
        Status::Nearest(_) => "nearest",
        Status::NoRoute => "no_route",
        Status::OutOfBudget => "out_of_budget",
    };
    let cost = answer.cost.map_or("null".into(), |cost| cost.to_string());
    write!(out, r#"{{"status":"{status}","cost":{cost}"#)
}

fn close(out: &mut impl Write, answer: &Answer) -> io::Result<()> {
    if let Some(DeviceFigures {
        instructions,
        stack_bytes,
    }) = answer.device
    {
        write!(
            out,
            r#","device":{{"instructions":{instructions},"stack_bytes":{stack_bytes}}}"#
        )?;
    }
    out.write_all(b"}\n")
}

fn write_cell(
    out: &mut impl Write,
    grid: &Grid,
    cell: Position,
    charge: Option<u32>,
) -> io::Result<()> {
    write!(out, r#"{{"row":{},"col":{}"#, cell.row, cell.col)?;
    if let Some(charge) = charge {
        write!(out, r#","charge":{charge}"#)?;
    }
    if let Some(Point { x, y }) = grid.frame.map(|frame| frame.centre(cell)) {
        write!(out, r#","x":{x},"y":{y}"#)?;
    }
    out.write_all(b"}")
}
