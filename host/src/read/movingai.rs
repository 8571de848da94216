//! The `movingai` format: the `.map` files of the Moving AI benchmarks.

use ignatius::WALL;

use super::rows::{Alphabet, PlainRows, Rows, whole_number};
use super::{Format, Opened, skipped};
use crate::map::grid::checked_size;
use crate::read::input::{Line, Lines};

/// Here `S` is swamp and `G` is ground, not a start and a goal.
static ALPHABET: Alphabet = Alphabet::new("'.', 'G', 'S', '@', 'O', 'T' or 'W'")
    .with(".GS", 1)
    .with("@OTW", WALL);

/// The value on a header line such as `height 32`.
fn value_of<'a>(key: &str, line: Line<'a>) -> Option<&'a str> {
    let mut words = line.words();
    let (name, value) = (words.next()?, words.next()?);
    (name.eq_ignore_ascii_case(key) && words.next().is_none()).then_some(value)
}

/// Which of the first two lines opens the header, the other being a title.
pub fn header_position(head: &[Line<'_>]) -> Option<usize> {
    let is_type = |line: &Line<'_>| {
        value_of("type", *line).is_some_and(|kind| kind.eq_ignore_ascii_case("octile"))
    };
    head.iter().take(2).position(is_type)
}

pub fn open(head: &[Line<'_>]) -> Opened {
    let not_a_map = || {
        head[0].unexpected(
            head[0].trimmed(),
            "'type octile', which opens a Moving AI map; --format names another format",
        )
    };
    let top = header_position(head).ok_or_else(not_a_map)?;
    let line = |index: usize, expected: &str| {
        let cut_short = || Lines::cut_short(head[head.len() - 1].number, expected);
        head.get(top + index).copied().ok_or_else(cut_short)
    };
    let width_first = value_of("width", line(1, "'height' and a number")?).is_some();
    let side = |key: &str, first: bool| {
        let expected = format!("'{key}' and a number");
        let line = line(if first { 1 } else { 2 }, &expected)?;
        let side = value_of(key, line).and_then(whole_number);
        side.ok_or_else(|| line.unexpected(line.trimmed(), &expected))
    };
    let (rows, cols) = (side("height", !width_first)?, side("width", width_first)?);
    let size = checked_size(rows, cols).map_err(|cause| head[top + 1].fault(0, cause))?;
    let last = line(3, "'map'")?;
    if !last.trimmed().eq_ignore_ascii_case("map") {
        return Err(last.unexpected(last.trimmed(), "'map'"));
    }
    let reader = PlainRows {
        format: Format::Movingai,
        rows: Rows::of_size(&ALPHABET, size, last.number),
        notes: head[..top]
            .iter()
            .map(|title| skipped(*title, "title"))
            .collect(),
    };
    Ok((Box::new(reader), top + 4))
}
