//! `ignatius pack`: a map as constants for flash.

use std::io::Write;
use std::path::Path;

use crate::cli::args::{Language, Pack};
use crate::cli::setup::load;
use crate::failure::{Failure, Verdict};
use crate::map::describe::nearest_open;
use crate::output::{OutputFile, note, results, tell};
use crate::read::input::{is_standard_stream, name_of};
use crate::show::pack::{Cells, Packed, c, rust};

pub fn run(options: &Pack) -> Result<Verdict, Failure> {
    let Pack { places, source, .. } = options;
    let loaded = load(source, false)?;
    let (map, grid) = (&loaded.map, &loaded.map.grid);
    let file = source
        .map
        .file_name()
        .filter(|_| !is_standard_stream(&source.map));
    let file = file.map_or("standard input".into(), |name| name_of(name.as_ref()));
    let packed = Packed {
        source: format!("{file}{}", map.steps),
        grid,
        cells: if options.bits {
            Cells::bits(grid)?
        } else {
            Cells::of(grid)
        },
        start: places.start(grid)?,
        goals: places.goals(grid)?,
        refills: places.refills(grid)?,
    };
    let output = options
        .output
        .as_deref()
        .filter(|path| !is_standard_stream(path));
    let is_header = output
        .and_then(Path::extension)
        .is_some_and(|extension| extension.eq_ignore_ascii_case("h"));
    let language = options.language.unwrap_or(if is_header {
        Language::C
    } else {
        Language::Rust
    });
    let prefix = c::prefix(output);
    let write = |out: &mut dyn Write| match language {
        Language::Rust => rust::write(out, &packed),
        Language::C => c::write(out, &packed, &prefix),
    };
    match output {
        Some(path) => OutputFile::new(path, &loaded.inputs)?.write(write)?,
        None => {
            let mut out = results();
            write(&mut out).and_then(|()| out.flush())?;
        }
    }
    let summary = match language {
        Language::Rust => rust::summary(&packed),
        Language::C => c::summary(&packed, &prefix),
    };
    summary.iter().for_each(tell);
    let start = packed.start;
    if grid.is_wall(start) {
        note(format_args!(
            "START {start} {}; {}",
            map.describe_wall(start),
            nearest_open(grid, start)
        ));
    }
    for (name, cells) in [("GOALS", &packed.goals), ("REFILLS", &packed.refills)] {
        if let Some(&wall) = cells.iter().find(|&&cell| grid.is_wall(cell)) {
            note(format_args!("{wall} in {name} {}", map.describe_wall(wall)));
        }
    }
    Ok(Verdict::Yes)
}
