//! Rows with one character a cell, which `text`, `digits`, `nightmare`, `movingai` and the judges' inputs all have.
//!
//! A row is either unspaced or has white space between all of its cells. A clean unspaced row costs one table look-up
//! a byte; only a row in which that finds something else is read with care.

use ignatius::{Position, Size};

use super::{Format, MapFile, RowReader};
use crate::failure::{Fault, counted};
use crate::map::grid::{Grid, cells, checked_size};
use crate::read::input::{Line, Lines};

/// A character stands for a cost, or for one of these, which are above every cost that a character has.
pub const START: u8 = 0x81;
pub const GOAL: u8 = 0x82;
pub const REFILL: u8 = 0x83;
const NO_CELL: u8 = 0xff;

pub struct Alphabet {
    codes: [u8; 256],
    /// The characters, in words.
    expected: &'static str,
}

impl Alphabet {
    pub const fn new(expected: &'static str) -> Self {
        Self {
            codes: [NO_CELL; 256],
            expected,
        }
    }

    /// Adds characters, in upper and lower case, that stand for `code`.
    pub const fn with(mut self, characters: &str, code: u8) -> Self {
        let mut rest = characters.as_bytes();
        while let [character, others @ ..] = rest {
            self.codes[character.to_ascii_uppercase() as usize] = code;
            self.codes[character.to_ascii_lowercase() as usize] = code;
            rest = others;
        }
        self
    }

    /// Adds the digits 1 to 9, each costing its value and `extra`.
    pub const fn with_digits(mut self, extra: u8) -> Self {
        let mut digit = 1;
        while digit <= 9 {
            self.codes[(b'0' + digit) as usize] = digit + extra;
            digit += 1;
        }
        self
    }

    fn code(&self, character: char) -> Option<u8> {
        let code = self.codes[usize::from(u8::try_from(character).ok()?)];
        (code != NO_CELL).then_some(code)
    }

    /// How many of the line's characters are cells.
    pub fn cells_in(&self, line: Line<'_>) -> usize {
        line.text
            .chars()
            .filter_map(|character| self.code(character))
            .count()
    }

    pub fn accepts(&self, line: Line<'_>) -> bool {
        self.read(line, &mut Vec::new()).is_ok()
    }

    /// Appends the codes of a row's cells.
    pub fn read(&self, line: Line<'_>, codes: &mut Vec<u8>) -> Result<(), Fault> {
        let first = codes.len();
        codes.extend(
            line.trimmed()
                .bytes()
                .map(|byte| self.codes[usize::from(byte)]),
        );
        if !codes[first..].contains(&NO_CELL) {
            return Ok(());
        }
        codes.truncate(first);
        for (offset, character) in marks(line) {
            let found = &line.text[offset..][..character.len_utf8()];
            codes.push(
                self.code(character)
                    .ok_or_else(|| line.unexpected(found, self.expected))?,
            );
        }
        if !is_spaced(line) {
            let gap = line
                .trimmed()
                .trim_start_matches(|c: char| !c.is_ascii_whitespace());
            let cause = "found spaces between only some cells, expected them between all or none";
            return Err(line.fault_at(gap, format!("{cause}{}", self.floor_hint())));
        }
        Ok(())
    }

    fn floor_hint(&self) -> &'static str {
        match self.code('.') {
            Some(_) => "; a space is not a cell, so write '.' for floor",
            None => "",
        }
    }
}

/// The characters that are not white space, with their byte offsets.
pub fn marks(line: Line<'_>) -> impl Iterator<Item = (usize, char)> {
    line.text
        .char_indices()
        .filter(|(_, character)| !character.is_ascii_whitespace())
}

/// There are several characters, with white space between all of them.
pub fn is_spaced(line: Line<'_>) -> bool {
    line.words().nth(1).is_some() && line.words().all(|word| word.chars().nth(1).is_none())
}

/// A run of digits. One too large for the type is too large for every limit as well.
pub fn whole_number(word: &str) -> Option<u64> {
    let digits = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    digits.then(|| word.parse().unwrap_or(u64::MAX))
}

/// The rows and columns of a `ROWS COLS` line.
pub fn size_line(line: Line<'_>) -> Option<(u64, u64)> {
    let mut words = line.words();
    let size = (whole_number(words.next()?)?, whole_number(words.next()?)?);
    words.next().is_none().then_some(size)
}

pub fn expect_size_line(line: Line<'_>) -> Result<(u64, u64), Fault> {
    size_line(line).ok_or_else(|| {
        line.unexpected(
            line.trimmed(),
            "the numbers of rows and columns, as in '5 6'",
        )
    })
}

/// The size that a `ROWS COLS` line declares, within the limits.
pub fn declared_size(line: Line<'_>) -> Result<Size, Fault> {
    let (rows, cols) = expect_size_line(line)?;
    checked_size(rows, cols).map_err(|cause| line.fault_at(line.trimmed(), cause))
}

pub fn wrong_width(found: usize, cols: usize) -> String {
    format!("found a row of {}, expected {cols}", counted(found, "cell"))
}

pub const SEVERAL_CASES: &str = "a file with several cases is for `ignatius judge`";

/// The fault of a line below the last of the declared rows.
pub fn surplus(line: Line<'_>, rows: usize) -> Fault {
    let end = format!(
        "the end of the file after the {} declared",
        counted(rows, "row")
    );
    if size_line(line).is_some() {
        return line.fault_at(
            line.trimmed(),
            format!("found another size line, expected {end}; {SEVERAL_CASES}"),
        );
    }
    line.unexpected(line.trimmed(), &end)
}

/// The fault of a file that ends on `last_line` with only `rows` of its declared rows.
pub fn missing_row(last_line: u64, rows: usize, declared: u64) -> Fault {
    Lines::cut_short(last_line, &format!("row {} of {declared}", rows + 1))
}

/// The rows of one map, as they come in.
pub struct Rows {
    alphabet: &'static Alphabet,
    cols: usize,
    declared_rows: Option<usize>,
    rows: usize,
    codes: Vec<u8>,
    start: Option<Position>,
    last_line: u64,
}

impl Rows {
    /// For a map that ends with its file.
    pub fn of_width(alphabet: &'static Alphabet, cols: usize) -> Self {
        Self {
            alphabet,
            cols,
            declared_rows: None,
            rows: 0,
            codes: Vec::new(),
            start: None,
            last_line: 0,
        }
    }

    /// For a map whose size was declared, ending on line `last_line`.
    pub fn of_size(alphabet: &'static Alphabet, size: Size, last_line: u64) -> Self {
        Self {
            declared_rows: Some(size.rows.into()),
            codes: Vec::with_capacity(size.cells() as usize),
            last_line,
            ..Self::of_width(alphabet, size.cols.into())
        }
    }

    pub fn is_complete(&self) -> bool {
        self.declared_rows == Some(self.rows)
    }

    pub fn has_start(&self) -> bool {
        self.start.is_some()
    }

    pub fn push(&mut self, line: Line<'_>) -> Result<(), Fault> {
        if self.is_complete() {
            return Err(surplus(line, self.rows));
        }
        let first = self.codes.len();
        self.alphabet.read(line, &mut self.codes)?;
        let found = self.codes.len() - first;
        if found != self.cols {
            let offset = marks(line)
                .nth(self.cols)
                .map_or(line.text.len(), |(offset, _)| offset);
            let drawn_with_spaces =
                found < self.cols && [line.text.len(), line.trimmed().len()].contains(&self.cols);
            let hint = if drawn_with_spaces {
                self.alphabet.floor_hint()
            } else {
                ""
            };
            return Err(line.fault(offset, wrong_width(found, self.cols) + hint));
        }
        checked_size(self.rows as u64 + 1, self.cols as u64)
            .map_err(|cause| line.fault(0, cause))?;
        for col in memchr::memchr_iter(START, &self.codes[first..]) {
            if let Some(start) = self
                .start
                .replace(Position::new(self.rows as u16, col as u16))
            {
                let offset = marks(line).nth(col).map_or(0, |(offset, _)| offset);
                return Err(line.fault(
                    offset,
                    format!("found a second start, expected only the one in cell {start}"),
                ));
            }
        }
        self.rows += 1;
        self.last_line = line.number;
        Ok(())
    }

    /// The size, and the codes row by row.
    pub fn into_codes(self) -> Result<(Size, Vec<u8>), Fault> {
        let expected = self.declared_rows.unwrap_or(1);
        if self.rows < expected {
            return Err(missing_row(self.last_line, self.rows, expected as u64));
        }
        Ok((Size::new(self.rows as u16, self.cols as u16), self.codes))
    }

    pub fn into_grid(self) -> Result<Grid, Fault> {
        let (size, codes) = self.into_codes()?;
        let mut grid = Grid::new(size, codes);
        for (cell, code) in cells(size).zip(&mut grid.costs) {
            match *code {
                START => grid.markers.start = Some(cell),
                GOAL => grid.markers.goals.push(cell),
                REFILL => grid.markers.refills.push(cell),
                _ => continue,
            }
            *code = 1;
        }
        Ok(grid)
    }
}

/// Reads a format that has nothing to it but its rows, once its top is dealt with.
pub struct PlainRows {
    pub format: Format,
    pub rows: Rows,
    pub notes: Vec<String>,
}

impl RowReader for PlainRows {
    fn push(&mut self, line: Line<'_>) -> Result<(), Fault> {
        self.rows.push(line)
    }

    fn finish(self: Box<Self>) -> Result<MapFile, Fault> {
        Ok(MapFile::new(
            self.format,
            self.rows.into_grid()?,
            self.notes,
        ))
    }
}
