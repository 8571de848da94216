//! `ignatius route`: one question about one map.

use std::io::Write;

use super::{Verdict, conclude, load, planner};
use crate::cli::args::Route;
use crate::cli::query;
use crate::failure::Failure;
use crate::output::{OutputFile, results};
use crate::show::picture::{self, PictureKind};
use crate::show::{Plan, json, plain, reason, terminal};

pub fn run(options: &Route) -> Result<Verdict, Failure> {
    let kind = options
        .picture
        .as_deref()
        .map(PictureKind::of)
        .transpose()?;
    let mut loaded = load(&options.source)?;
    loaded.inputs.extend(options.device.emulate.clone());
    let file = options
        .picture
        .as_deref()
        .map(|path| OutputFile::new(path, &loaded.inputs))
        .transpose()?;
    let grid = &loaded.map.grid;
    let query = query::query(options, &loaded.map)?;
    let answer = planner(&options.device)?.route_or_none(grid, &query)?;
    let plan = Plan {
        grid,
        query: &query,
        answer: &answer,
    };

    if let Some((kind, file)) = kind.zip(file) {
        file.write(|out| picture::write(out, kind, plan))?;
    }
    let mut out = results();
    let printed = if options.json {
        json::write_route(&mut out, plan)
    } else {
        plain::write_route(&mut out, plan)
            .and_then(|()| terminal::draw(&mut out, plan, loaded.format, kind.is_some()))
    };
    let verdict =
        reason::why_no_goal(&loaded.map, &query, &answer).map_or(Verdict::Yes, Verdict::No);
    conclude(verdict, printed.and_then(|()| out.flush()))
}
