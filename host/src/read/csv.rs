//! The `csv` format: a table of costs, with whatever a spreadsheet or a data frame put above and beside it.

use crate::failure::{Fault, counted};
use crate::read::fields::{Fields, letter};
use crate::read::format::{Format, MapFile};
use crate::read::legend::Legend;
use crate::read::lines::Line;
use crate::read::rows::{Rows, declared_size, size_line};
use crate::read::source::Source;
use crate::read::title::{commonest, has_word, is_comment, is_nearly_all_cells, skipped};

/// A line at the top of the file, split after the empty fields that it begins with.
struct Record<'a> {
    line: Line<'a>,
    margin: usize,
    filled: Vec<&'a str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Heading {
    Title,
    Names,
    Size,
    /// A header whose empty corner stands above an index column.
    Corner,
}

pub struct Table<'a> {
    pub fields: Fields<'a>,
    headings: Vec<(Heading, Line<'a>)>,
    /// How many fields come before the cells. The last of them may be an index.
    margin: usize,
    cols: usize,
}

impl<'a> Table<'a> {
    pub fn find(source: &'a Source<'_>, legend: &'a Legend) -> Self {
        let top = source.top();
        let mut table = Self {
            fields: Fields::new(&top, legend),
            headings: Vec::new(),
            margin: 0,
            cols: 0,
        };
        let record = |&line| {
            let mut filled = table.fields.split(line);
            let margin = filled.iter().position(|field| !field.is_empty())?;
            Some(Record {
                line,
                margin,
                filled: filled.split_off(margin),
            })
        };
        let records: Vec<_> = top
            .iter()
            .filter(|line| !table.is_comment(**line))
            .filter_map(record)
            .collect();
        // Excel's `sep=` line, a title and one kind of header, each optional.
        let mut titles_left = 1;
        let mut rows = &records[..];
        while let [first, below @ ..] = rows
            && let Some(mut heading) = table.heading(first, below)
        {
            if table.headings.is_empty()
                && first
                    .line
                    .trimmed()
                    .to_ascii_lowercase()
                    .starts_with("sep=")
            {
                (heading, titles_left) = (Heading::Title, 2);
            }
            if heading == Heading::Title && table.headings.len() == titles_left {
                break;
            }
            table.headings.push((heading, first.line));
            rows = below;
            if heading != Heading::Title {
                break;
            }
        }
        // A sheet whose table does not begin in the first column leaves the same margin in every row.
        let keeps_empty = table.fields.keeps_empty();
        let index = usize::from(table.ends_with(Heading::Corner));
        let margin = rows
            .iter()
            .map(|row| row.margin)
            .min()
            .filter(|_| !keeps_empty || index > 0);
        table.margin = margin.unwrap_or(0) + index;
        let width = |row: &Record<'_>| {
            row.filled.len()
                + if keeps_empty {
                    row.margin - margin.unwrap_or(0)
                } else {
                    0
                }
        };
        table.cols = (commonest(rows.iter().map(width)).unwrap_or(1) - index).max(1);
        table
    }

    fn ends_with(&self, kind: Heading) -> bool {
        self.headings
            .last()
            .is_some_and(|(heading, _)| *heading == kind)
    }

    /// The number of the last heading's line.
    pub fn end(&self) -> u64 {
        self.headings.last().map_or(0, |(_, line)| line.number)
    }

    pub fn is_comment(&self, line: Line<'_>) -> bool {
        is_comment(line, |word| self.fields.is_cell(word))
    }

    /// What `record` is, unless it is a row.
    fn heading(&self, record: &Record<'_>, below: &[Record<'_>]) -> Option<Heading> {
        let cols = commonest(below.iter().rev().map(|row| row.filled.len()))?;
        let margin = commonest(below.iter().map(|row| row.margin))?;
        let words: Vec<&str> = record
            .filled
            .iter()
            .copied()
            .filter(|field| !field.is_empty())
            .collect();
        let has_gaps = record.filled.contains(&"");
        if record.margin == margin + 1 && words.len() + 1 == cols && !has_gaps {
            let index: Vec<&str> = below.iter().map(|row| row.filled[0]).collect();
            let counts = self.counts_evenly(&words) && self.counts_evenly(&index);
            return (counts || self.are_names(&words) || self.are_names(&index))
                .then_some(Heading::Corner);
        }
        // In a table of two columns, two numbers are a row.
        if cols != 2
            && !has_gaps
            && size_line(record.line).is_some_and(|size| size.1 == cols as u64)
        {
            return Some(Heading::Size);
        }
        let is_cell = |word: &&str| self.fields.is_cell(word);
        let recurs =
            |word: &&str| !is_cell(word) && below.iter().any(|row| row.filled.contains(word));
        let mut parts = record
            .line
            .text
            .split([',', ';', '\t', ' ', '"'])
            .filter(|part| !part.is_empty());
        let cells = words.iter().copied().filter(is_cell).count();
        if parts.all(|part| is_cell(&part))
            || is_nearly_all_cells(cells, words.len())
            || recurs(&words[0])
        {
            return None;
        }
        // NumPy puts a `#` before the names.
        let names = words
            .strip_prefix(&["#"])
            .filter(|names| names.len() == cols)
            .unwrap_or(&words);
        if self.are_names(names) && (names.len() > 1 || cols == 1) {
            return Some(if names.len() == cols {
                Heading::Names
            } else {
                Heading::Title
            });
        }
        // Between spaces, a sentence may happen to have as many words as there are columns.
        let is_row = record.filled.len() == cols
            && cols > 1
            && (self.fields.separator != b' ' || 2 * cells >= cols);
        let is_title = has_word(record.line.text)
            && !is_row
            && (!is_cell(&words[0]) || 2 * cells <= words.len());
        is_title.then_some(Heading::Title)
    }

    /// Labels, not cells. Single letters are labels if they follow the alphabet, or if they differ and none is a marker.
    fn are_names(&self, words: &[&str]) -> bool {
        let is_label = |word: &&str| {
            let is_plain_cell =
                self.fields.number(word).is_some() || self.fields.legend.listed(word).is_some();
            !is_plain_cell && (word.contains(char::is_alphabetic) || has_word(word))
        };
        let letters: Vec<&str> = words
            .iter()
            .copied()
            .filter(|word| word.len() == 1)
            .collect();
        let follow = letters
            .windows(2)
            .all(|pair| pair[0].as_bytes()[0] + 1 == pair[1].as_bytes()[0]);
        let is_new = |(index, word): (usize, &&str)| {
            !letters[..index].contains(word)
                && letter(word).is_none_or(|_| word.eq_ignore_ascii_case("x"))
        };
        let are_alike = words.len() > 1 && words.iter().all(|word| *word == words[0]);
        let are_cells = words.iter().all(|word| self.fields.is_cell(word));
        words.iter().all(is_label)
            && !are_cells
            && !are_alike
            && ((follow && letters.len() > 1) || letters.iter().enumerate().all(is_new))
    }

    /// Any two numbers have an even step, so two must begin at 0 or differ by 1.
    fn counts_evenly(&self, words: &[&str]) -> bool {
        let numbers: Option<Vec<f64>> = words.iter().map(|word| self.fields.number(word)).collect();
        numbers.is_some_and(|numbers| match numbers[..] {
            [first, second] => first != second && (first == 0.0 || (second - first).abs() == 1.0),
            [first, second, ..] => numbers
                .windows(2)
                .all(|pair| ((pair[1] - pair[0]) / (second - first) - 1.0).abs() < 0.02),
            _ => true,
        })
    }

    /// The fields of a row that are its cells, or none if the line is not a row.
    pub fn cells<'b>(&self, line: Line<'b>) -> Vec<&'b str> {
        let mut fields = self.fields.split(line);
        let empty = fields.iter().take_while(|field| field.is_empty()).count();
        let before = empty + usize::from(self.ends_with(Heading::Corner));
        // Leading tabs are indentation. If one stood for an empty cell, the row comes out short.
        let is_indented = self.fields.separator == b'\t' && !self.fields.keeps_empty();
        fields.split_off(
            if is_indented {
                before
            } else {
                before.min(self.margin)
            }
            .min(fields.len()),
        )
    }
}

pub fn read(source: &Source<'_>, legend: &Legend) -> Result<MapFile, Fault> {
    let table = Table::find(source, legend);
    let mut rows = match table.headings.last() {
        Some(&(Heading::Size, line)) => Rows::of_size(declared_size(line)?, line.number),
        _ => Rows::of_width(table.cols, table.end()),
    };
    let (mut notes, mut first_line) = (Vec::new(), 0);
    let (mut comments, mut empty_rows, mut empty_inside) = (0, Vec::new(), 0);
    source.each_below(0, |line| {
        let is_tabs = table.fields.separator == b'\t' && line.text.bytes().all(|byte| byte == b'\t');
        if table.is_comment(line) {
            comments += 1;
            notes.extend((comments <= 8 ).then(|| skipped(line, "comment")));
        } else if let Some((heading, _)) = table.headings.iter().find(|(_, heading)| heading.number == line.number) {
            notes.push(match heading {
                Heading::Title => skipped(line, "title"),
                Heading::Names => skipped(line, "header"),
                Heading::Size => format!("line {} is read as the numbers of rows and columns", line.number),
                Heading::Corner => skipped(line, "header") + "; its empty corner marks the first column as an index, which is skipped too",
            });
        } else if line.number > table.end() && (is_tabs || !line.is_blank()) {
            let cells = table.cells(line);
            if cells.is_empty() && table.fields.split(line).is_empty() {
                empty_rows.extend((rows.count > 0).then_some(line.number));
                return Ok(());
            }
            empty_inside = empty_rows.len();
            first_line = if rows.count == 0 { line.number } else { first_line };
            rows.push(line, cells.iter().map(|field| table.fields.symbol(field)))?;
        }
        Ok(())
    })?;
    if empty_inside > 0 {
        let (first, count) = (empty_rows[0], counted(empty_inside, "such row"));
        notes.push(format!("line {first} holds only empty cells and is dropped, so the rows below it move up ({count} in all); --legend empty=wall would keep it"));
    }
    let grid = rows.finish()?;
    let column = || grid.rows().map(|row| usize::from(row[0]));
    let has_header = !table.headings.is_empty() && !table.ends_with(Heading::Corner);
    if legend.is_empty() && grid.cols() > 1 {
        if grid.costs[..grid.cols()]
            .iter()
            .map(|&cost| usize::from(cost))
            .eq(0..grid.cols())
        {
            notes.push(format!("line {first_line} counts 0, 1, 2, ... like a header, but is read as a row; remove it if it is one"));
        }
        if has_header
            && column().len() > 2
            && (0..2).any(|from| column().eq(from..from + column().len()))
        {
            notes.push("the first column counts like an index, but is read as costs; if it is one, leave the header's first cell empty".into());
        }
    }
    Ok(MapFile::new(Format::Csv, grid, notes))
}
