//! The `movingai` format: the `.map` files of the Moving AI benchmarks.

use crate::failure::Fault;
use crate::map::grid::checked_size;
use crate::read::alphabet::MOVING_AI;
use crate::read::format::{Format, MapFile};
use crate::read::lines::{Line, cut_short, whole_number};
use crate::read::rows::Rows;
use crate::read::source::Source;
use crate::read::title::titles;

/// The value on a header line such as `height 32`.
fn value_of(key: &str, line: &Line<'_>) -> Option<String> {
    let mut words = line.words().map(str::to_ascii_lowercase);
    let (name, value) = (words.next()?, words.next()?);
    (name == key && words.next().is_none()).then_some(value)
}

/// Which of the first two lines opens the header, the other being a title.
pub fn header_position(top: &[Line<'_>]) -> Option<usize> {
    let is_type = |line| value_of("type", line).as_deref() == Some("octile");
    top.iter().take(2).position(is_type)
}

pub fn read(source: &Source<'_>) -> Result<MapFile, Fault> {
    const TYPE: &str = "'type octile', which opens a Moving AI map; --format names another format";
    let top = source.top();
    let (title, header) = top.split_at(header_position(&top).ok_or_else(|| top[0].is_not(TYPE))?);
    let end = top[top.len() - 1].number;
    let line = |index: usize, expected: &str| header.get(index).ok_or(cut_short(end, expected));
    let width_first = value_of("width", line(1, "'height' and a number")?).is_some();
    let side = |key: &str, is_first: bool| {
        let expected = format!("'{key}' and a number");
        let line = line(if is_first { 1 } else { 2 }, &expected)?;
        let side = value_of(key, line).as_deref().and_then(whole_number);
        side.ok_or_else(|| line.is_not(&expected))
    };
    let size = checked_size(side("height", !width_first)?, side("width", width_first)?);
    let size = size.map_err(|cause| header[1].fault(cause))?;
    let last = line(3, "'map'")?;
    if !last.trimmed().eq_ignore_ascii_case("map") {
        return Err(last.is_not("'map'"));
    }
    let grid = MOVING_AI.read(source, Rows::of_size(size, last.number))?;
    Ok(MapFile::new(Format::Movingai, grid, titles(title)))
}
