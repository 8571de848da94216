//! `ignatius pack`: a map as constants for flash.

use std::io::Write;

use super::{Verdict, load};
use crate::cli::args::Pack;
use crate::failure::Failure;
use crate::map::describe::nearest_open;
use crate::output::{OutputFile, note, results, tell};
use crate::read::input::{is_standard_stream, name_of};
use crate::show::pack::{Cells, Packed, rust};

pub fn run(options: &Pack) -> Result<Verdict, Failure> {
    let Pack { places, source, .. } = options;
    let loaded = load(source)?;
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
    let write = |out: &mut dyn Write| rust::write(out, &packed);
    match options
        .output
        .as_deref()
        .filter(|path| !is_standard_stream(path))
    {
        Some(path) => OutputFile::new(path, &loaded.inputs)?.write(write)?,
        None => {
            let mut out = results();
            write(&mut out).and_then(|()| out.flush())?;
        }
    }
    rust::summary(&packed).iter().for_each(tell);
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
