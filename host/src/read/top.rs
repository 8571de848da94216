//! The top of a `text` or `digits` map: an optional title, then an optional size line.

use super::rows::{
    Alphabet, PlainRows, Rows, declared_size, is_spaced, marks, size_line, whole_number,
};
use super::{Format, Opened, commonest, nightmare, resembles_row, skipped};
use crate::read::input::Line;

pub struct Top<'a> {
    title: Option<Line<'a>>,
    pub size_line: Option<Line<'a>>,
    pub rows: &'a [Line<'a>],
}

impl<'a> Top<'a> {
    pub fn find(head: &'a [Line<'a>], alphabet: &Alphabet) -> Self {
        let titled = begins_with_title(head, alphabet);
        let below = &head[usize::from(titled)..];
        let sized = begins_with_size(below);
        Self {
            title: titled.then(|| head[0]),
            size_line: sized.then(|| below[0]),
            rows: &below[usize::from(sized)..],
        }
    }
}

pub fn open(
    format: Format,
    alphabet: &'static Alphabet,
    head: &[Line<'_>],
    may_have_title: bool,
) -> Opened {
    let top = Top::find(head, alphabet);
    if let Some(title) = top.title.filter(|_| !may_have_title) {
        alphabet.read(title, &mut Vec::new())?;
        return Err(title.unexpected(title.trimmed(), "a row as wide as the others"));
    }
    let mut notes: Vec<String> = top
        .title
        .iter()
        .map(|title| skipped(*title, "title"))
        .collect();
    let rows = match top.size_line {
        Some(line) => Rows::of_size(alphabet, declared_size(line)?, line.number),
        None => {
            if let Some(first) = top
                .rows
                .first()
                .filter(|first| size_line(**first).is_some())
            {
                notes.push(format!(
                    "line {} is read as a row of two cells, not as a size",
                    first.number
                ));
            }
            Rows::of_width(alphabet, usual_width(top.rows))
        }
    };
    Ok((
        Box::new(PlainRows {
            format,
            rows,
            notes,
        }),
        head.len() - top.rows.len(),
    ))
}

/// The first line is a faultless row in this alphabet; or most lines are, and the first has at worst a typo.
pub fn begins_with_row(head: &[Line<'_>], alphabet: &Alphabet) -> bool {
    let rows = head[1..]
        .iter()
        .filter(|line| alphabet.accepts(**line))
        .count();
    let is_faultless =
        alphabet.accepts(head[0]) && marks(head[0]).count() == usual_width(&head[1..]);
    (is_faultless || 2 * rows >= head.len()) && !begins_with_title(head, alphabet)
}

/// Taken over several rows, so that the odd one is blamed even where it comes first.
fn usual_width(rows: &[Line<'_>]) -> usize {
    commonest(rows.iter().map(|row| marks(*row).count())).unwrap_or(0)
}

/// Two numbers are a size, except in a spaced map of two columns that they cannot be the size of.
fn begins_with_size(lines: &[Line<'_>]) -> bool {
    let Some((rows, cols)) = lines.first().copied().and_then(size_line) else {
        return false;
    };
    let two_columns = lines.len() > 1
        && lines
            .iter()
            .all(|line| is_spaced(*line) && marks(*line).count() == 2);
    !two_columns || cols == 2 || (cols > 2 && rows == lines.len() as u64 - 1)
}

fn begins_with_title(head: &[Line<'_>], alphabet: &Alphabet) -> bool {
    let [first, below @ ..] = head else {
        return false;
    };
    if below.is_empty() || size_line(*first).is_some() {
        return false;
    }
    if begins_with_size(below) && !(is_spaced(*first) && marks(*first).count() == 2) {
        // A number above a Nightmare case is the count of cases.
        return !(whole_number(first.trimmed()).is_some() && nightmare::resembles(head));
    }
    let (cells, width, cols) = (
        alphabet.cells_in(*first),
        marks(*first).count(),
        usual_width(below),
    );
    // The typo may be a space, in which case the line is as wide as the rows with its spaces counted.
    let as_drawn = [first.trimmed(), first.text].map(|text| text.chars().count());
    !(resembles_row(cells, width, cols)
        || (as_drawn.contains(&cols) && resembles_row(cells, cols, cols)))
}
