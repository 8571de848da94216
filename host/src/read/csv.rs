//! The `csv` format: a table of costs, with whatever a spreadsheet or a data frame put above and beside it.

use ignatius::Size;

use super::fields::{Separator, Splitter};
use super::rows::{missing_row, size_line, surplus, wrong_width};
use super::{Format, MapFile, Opened, RowReader, commonest, resembles_row, skipped};
use crate::failure::Fault;
use crate::map::grid::{Grid, checked_size};
use crate::read::input::{Line, Lines};

/// A line at the top of the file that is not an empty row.
struct Record<'a> {
    line: Line<'a>,
    /// Its place in the head.
    position: usize,
    fields: Vec<&'a str>,
}

impl<'a> Record<'a> {
    fn margin(&self) -> usize {
        self.fields
            .iter()
            .take_while(|field| field.is_empty())
            .count()
    }

    fn filled(&self) -> &[&'a str] {
        &self.fields[self.margin()..]
    }
}

/// The first lines of a file, seen as a table.
pub struct Table<'a> {
    splitter: Splitter,
    records: Vec<Record<'a>>,
}

impl<'a> Table<'a> {
    pub fn new(head: &[Line<'a>]) -> Self {
        // The first line may be a title, whose punctuation means nothing.
        let voters = head.iter().skip(usize::from(head.len() > 1)).rev();
        let separator = commonest(voters.filter_map(|line| Separator::of(*line)));
        let mut splitter = Splitter::new(separator.unwrap_or(Separator::Comma));
        let record = |(position, &line)| Record {
            line,
            position,
            fields: splitter.split(line).collect(),
        };
        let records = head
            .iter()
            .enumerate()
            .map(record)
            .filter(|record| !record.fields.is_empty())
            .collect();
        Self { splitter, records }
    }

    fn cells_in(&self, record: &Record<'_>) -> usize {
        record
            .fields
            .iter()
            .filter(|field| self.splitter.separator.is_cell(field))
            .count()
    }

    /// For each line, how many characters are in fields that are not cells.
    pub fn misfits(&self) -> impl Iterator<Item = usize> {
        self.records.iter().map(|record| {
            let strangers = record
                .fields
                .iter()
                .filter(|field| !self.splitter.separator.is_cell(field));
            strangers.map(|field| field.chars().count()).sum()
        })
    }

    /// Most lines are rows of several costs, and the first is one too, though perhaps with a typo.
    pub fn begins_with_row(&self) -> bool {
        let is_row = |record: &&Record<'_>| {
            self.cells_in(record) == record.filled().len() && record.filled().len() > 1
        };
        let rows = self.records.iter().skip(1).filter(is_row).count();
        rows > 0 && 2 * rows >= self.records.len() && self.heading(0).is_none()
    }

    /// What the record at `index` is, if it is not a row.
    fn heading(&self, index: usize) -> Option<Heading> {
        let (record, below) = (self.records.get(index)?, &self.records[index + 1..]);
        let cols = commonest(below.iter().rev().map(|record| record.filled().len()))?;
        let margin = commonest(below.iter().map(Record::margin))?;
        let width = record.filled().len();
        if record.margin() == margin + 1 && width + 1 == cols && !record.filled().contains(&"") {
            return Some(Heading::Corner { margin });
        }
        // In a table of two columns, two numbers are a row.
        if let Some((rows, declared)) = size_line(record.line)
            && declared == cols as u64
            && cols != 2
            && !record.filled().contains(&"")
        {
            return Some(Heading::Size { rows });
        }
        let gaps = record
            .filled()
            .iter()
            .filter(|field| field.is_empty())
            .count();
        let cells = self.cells_in(record);
        if cells + gaps == width
            || resembles_row(cells, width, cols)
            || has_stray_separator(record.line)
        {
            return None;
        }
        Some(if width == cols {
            Heading::Names
        } else {
            Heading::Title
        })
    }
}

/// The line is a row in which a separator is mistyped, rather than a title.
fn has_stray_separator(line: Line<'_>) -> bool {
    let mut parts = line
        .text
        .split([',', ';', '\t', ' ', '"'])
        .filter(|part| !part.is_empty());
    parts.all(|part| Separator::Comma.is_cell(part))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Heading {
    Title,
    Names,
    Size {
        rows: u64,
    },
    /// A header row whose empty corner stands above an index column, which has `margin` empty columns to its left.
    Corner {
        margin: usize,
    },
}

/// What stands above the rows.
#[derive(Default)]
struct Top {
    records: usize,
    /// How many empty columns are to the left of the index column, if there is one.
    index_margin: Option<usize>,
    declared_rows: Option<u64>,
    notes: Vec<String>,
}

impl Top {
    /// A title, and then one kind of header; either may be missing.
    fn find(table: &Table<'_>, may_have_title: bool) -> Self {
        let mut top = Self::default();
        let mut titled = false;
        while let Some(heading) = table.heading(top.records) {
            let line = table.records[top.records].line;
            // Excel's own way to name the separator stands above everything else.
            let is_hint =
                top.records == 0 && line.trimmed().to_ascii_lowercase().starts_with("sep=");
            let heading = if is_hint { Heading::Title } else { heading };
            let note = match heading {
                Heading::Size { rows } => {
                    top.declared_rows = Some(rows);
                    format!(
                        "line {} is read as the numbers of rows and columns",
                        line.number
                    )
                }
                Heading::Title | Heading::Names if !may_have_title => break,
                Heading::Title if titled => break,
                Heading::Title => skipped(line, "title"),
                Heading::Names => skipped(line, "header"),
                Heading::Corner { margin } => {
                    top.index_margin = Some(margin);
                    skipped(line, "header")
                        + "; its empty corner marks the first column as an index, which is skipped too"
                }
            };
            top.notes.push(note);
            top.records += 1;
            titled = !is_hint;
            if heading != Heading::Title {
                break;
            }
        }
        top
    }
}

pub fn open(head: &[Line<'_>], may_have_title: bool) -> Opened {
    let table = Table::new(head);
    let top = Top::find(&table, may_have_title);
    let rows = &table.records[top.records..];
    let indexed = top.index_margin.is_some();
    // A sheet whose table does not begin in the first column leaves the same margin in every row.
    let common_margin = rows.iter().map(Record::margin).min().unwrap_or(0);
    let widths = rows
        .iter()
        .map(|row| row.filled().len() - usize::from(indexed));
    let above = rows.first().map_or(head.len(), |row| row.position);
    let reader = Reader {
        cols: commonest(widths).unwrap_or(0).max(1),
        declared_rows: top.declared_rows,
        margin: top.index_margin.map_or(common_margin, |margin| margin + 1),
        indexed,
        headed: top.records > 0,
        last_line: head[head.len() - 1].number,
        splitter: table.splitter,
        costs: Vec::new(),
        notes: top.notes,
    };
    Ok((Box::new(reader), above))
}

struct Reader {
    splitter: Splitter,
    /// How many fields come before the costs; if `indexed`, the last of them is the index.
    margin: usize,
    indexed: bool,
    /// A title or a header was skipped.
    headed: bool,
    cols: usize,
    declared_rows: Option<u64>,
    costs: Vec<u8>,
    last_line: u64,
    notes: Vec<String>,
}

impl RowReader for Reader {
    fn push(&mut self, line: Line<'_>) -> Result<(), Fault> {
        let separator = self.splitter.separator;
        let fields = self.splitter.split(line);
        if fields.len() == 0 {
            return Ok(());
        }
        self.last_line = line.number;
        let rows = self.costs.len() / self.cols;
        if self.declared_rows == Some(rows as u64) {
            return Err(surplus(line, rows));
        }
        let empty = fields.clone().take_while(|field| field.is_empty()).count();
        let margin = match (self.indexed, separator) {
            // Leading tabs are indentation. If one stood for an empty cell, the row comes out short.
            (true, Separator::Tab) => empty + 1,
            (false, Separator::Tab) => empty,
            (true, _) => self.margin.min(empty + 1),
            (false, _) => self.margin.min(empty),
        };
        let fields = fields.skip(margin);
        let first = self.costs.len();
        for field in fields.clone() {
            self.costs
                .push(separator.cost(field).map_err(|expected| match field {
                    "" => line.fault_at(field, format!("found an empty cell, expected {expected}")),
                    _ => line.unexpected(field, expected),
                })?);
        }
        if fields.len() != self.cols {
            let cause = wrong_width(fields.len(), self.cols);
            let extra = fields.clone().nth(self.cols);
            return Err(line.fault_at(extra.unwrap_or(&line.text[line.text.len()..]), cause));
        }
        checked_size(rows as u64 + 1, self.cols as u64).map_err(|cause| line.fault(0, cause))?;
        if first == 0
            && self.cols > 1
            && self
                .costs
                .iter()
                .map(|&cost| usize::from(cost))
                .eq(0..self.cols)
        {
            self.notes.push(format!(
                "line {} counts 0, 1, 2, ... like a header, but is read as a row; remove it if it is one",
                line.number
            ));
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<MapFile, Fault> {
        if self.costs.is_empty() {
            return Err(Lines::cut_short(self.last_line, "a row of costs"));
        }
        let size = Size::new((self.costs.len() / self.cols) as u16, self.cols as u16);
        if let Some(declared) = self.declared_rows.filter(|&rows| rows > size.rows.into()) {
            return Err(missing_row(self.last_line, size.rows.into(), declared));
        }
        let column = self
            .costs
            .iter()
            .step_by(self.cols)
            .map(|&cost| usize::from(cost));
        let counts = (0..2).any(|from| column.clone().eq(from..from + usize::from(size.rows)));
        if self.headed && !self.indexed && size.rows > 2 && self.cols > 1 && counts {
            let advice = "if it is one, leave the header's first cell empty";
            self.notes.push(format!(
                "the first column counts like an index, but is read as costs; {advice}"
            ));
        }
        Ok(MapFile::new(
            Format::Csv,
            Grid::new(size, self.costs),
            self.notes,
        ))
    }
}
