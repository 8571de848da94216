//! One line of a `csv` map: which separator it has, its fields, and the cost that a field spells.

use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use ignatius::WALL;

use crate::read::input::Line;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Separator {
    Comma = b',',
    Semicolon = b';',
    Tab = b'\t',
    /// Any run of spaces and tabs.
    Spaces = b' ',
}

impl Separator {
    /// The separator that this line suggests, if it has several fields.
    pub fn of(line: Line<'_>) -> Option<Self> {
        let text = line.trimmed();
        let unquoted = |mark: char| text.split('"').step_by(2).any(|part| part.contains(mark));
        let spaced_costs = |part: &str| {
            let words = || part.split_ascii_whitespace();
            words().nth(1).is_some() && words().all(|word| Self::Spaces.is_cell(word))
        };
        // Semicolons come first, as the commas between them are decimal.
        if unquoted(';') {
            Some(Self::Semicolon)
        } else if unquoted(',') {
            Some(Self::Comma)
        } else if unquoted('\t') && !text.split('\t').any(spaced_costs) {
            Some(Self::Tab)
        } else {
            unquoted(' ').then_some(Self::Spaces)
        }
    }

    /// The field is meant as a cell, though it may be out of range.
    pub fn is_cell(self, field: &str) -> bool {
        self.number(field).is_some()
    }

    /// The field's cost, or what was expected in its place.
    pub fn cost(self, field: &str) -> Result<u8, &'static str> {
        if let Ok(cost) = field.parse() {
            return Ok(cost);
        }
        match self.number(field) {
            None => Err("a cost of 1 to 255, or 0, a negative number, 'X' or '#' for a wall"),
            Some(number) if number <= 0.0 => Ok(WALL),
            Some(number) if number > 255.0 => Err("a cost of at most 255"),
            Some(number) if number.fract() != 0.0 => Err("a whole number"),
            Some(number) => Ok(number as u8),
        }
    }

    fn number(self, field: &str) -> Option<f64> {
        if matches!(field, "X" | "x" | "#") {
            return Some(0.0);
        }
        // Rust would also take "inf" and "nan" for numbers.
        if !field.bytes().any(|byte| byte.is_ascii_digit()) {
            return None;
        }
        match self {
            Self::Semicolon if field.contains(',') => field.replace(',', ".").parse().ok(),
            _ => field.parse().ok(),
        }
    }
}

/// Splits lines into fields. These are slices of the line, so that a fault can name its column.
pub struct Splitter {
    pub separator: Separator,
    reader: Reader,
    fields: Vec<Range<usize>>,
}

impl Splitter {
    pub fn new(separator: Separator) -> Self {
        let reader = ReaderBuilder::new().delimiter(separator as u8).build();
        Self {
            separator,
            reader,
            fields: Vec::new(),
        }
    }

    /// The fields without padding and quotes. Empty ones at the end of the line are left out.
    pub fn split<'a>(&mut self, line: Line<'a>) -> impl ExactSizeIterator<Item = &'a str> + Clone {
        self.find_fields(line.text);
        let field = move |range: &Range<usize>| bare(&line.text[range.clone()]);
        let filled = self
            .fields
            .iter()
            .rposition(|range| !field(range).is_empty());
        self.fields[..filled.map_or(0, |last| last + 1)]
            .iter()
            .map(field)
    }

    fn find_fields(&mut self, text: &str) {
        self.fields.clear();
        self.reader.reset();
        // Only the boundaries are wanted: no cost needs unescaping.
        let mut unescaped = [0; 64];
        let (mut start, mut end) = (0, 0);
        while end < text.len() {
            let (result, read, _) = self
                .reader
                .read_field(&text.as_bytes()[end..], &mut unescaped);
            end += read;
            if matches!(result, ReadFieldResult::Field { .. }) {
                self.add_field(text, start..end - 1);
                start = end;
            }
        }
        self.add_field(text, start..end);
    }

    fn add_field(&mut self, text: &str, range: Range<usize>) {
        if self.separator != Separator::Spaces {
            return self.fields.push(range);
        }
        let mut start = range.start;
        for part in text[range].split('\t') {
            if !part.is_empty() {
                self.fields.push(start..start + part.len());
            }
            start += part.len() + 1;
        }
    }
}

fn bare(field: &str) -> &str {
    let field = field.trim_ascii();
    let inside = field
        .strip_prefix('"')
        .and_then(|field| field.strip_suffix('"'));
    inside.map_or(field, str::trim_ascii)
}
