//! The `csv` format: a table of costs, with whatever a spreadsheet or a data frame put above and beside it.

use crate::failure::{Fault, counted};
use crate::map::grid::Grid;
use crate::read::fields::Fields;
use crate::read::format::{Format, MapFile};
use crate::read::headings::{self, Heading, Record};
use crate::read::legend::Legend;
use crate::read::lines::Line;
use crate::read::rows::{Rows, declared_size};
use crate::read::source::Source;
use crate::read::title::{commonest, skipped};

const MOST_COMMENT_NOTES: usize = 8;
const INDEX_NOTE: &str =
    "; its empty corner marks the first column as an index, which is skipped too";

pub struct Table<'a> {
    pub fields: Fields<'a>,
    headings: Vec<(Heading, Line<'a>)>,
    /// The number of the last heading's line.
    pub above: u64,
    /// The empty columns to the left of the whole table.
    margin: usize,
    is_indexed: bool,
    cols: usize,
}

impl<'a> Table<'a> {
    pub fn find(source: &'a Source<'_>, legend: &'a Legend) -> Self {
        let top = source.top();
        let fields = Fields::new(&top, legend);
        let record = |line: Line<'a>| {
            let mut filled = fields.split(line);
            let margin = filled.iter().position(|field| !field.is_empty())?;
            let filled = filled.split_off(margin);
            (!fields.is_comment(line)).then_some(Record {
                line,
                margin,
                filled,
            })
        };
        let records: Vec<_> = top.into_iter().filter_map(record).collect();
        let kinds = headings::find(&fields, &records);
        let (above, rows) = records.split_at(kinds.len());
        let is_indexed = kinds.last() == Some(&Heading::Corner);
        let margins = rows.iter().map(|row| row.margin);
        let has_margin = is_indexed || !fields.keeps_empty();
        let mut table = Self {
            fields,
            headings: std::iter::zip(kinds, above.iter().map(|heading| heading.line)).collect(),
            above: above.last().map_or(0, |heading| heading.line.number),
            margin: margins.min().filter(|_| has_margin).unwrap_or(0),
            is_indexed,
            cols: 0,
        };
        let widths = rows.iter().map(|row| table.cells(row.line).len());
        table.cols = commonest(widths).unwrap_or(0).max(1);
        table
    }

    /// The fields of a row that are its cells.
    pub fn cells<'b>(&self, line: Line<'b>) -> Vec<&'b str> {
        let mut fields = self.fields.split(line);
        let mut margin = fields.iter().take_while(|field| field.is_empty()).count();
        // Leading tabs are indentation. If one stood for an empty cell, the row comes out short.
        if self.fields.separator != b'\t' || self.fields.keeps_empty() {
            margin = margin.min(self.margin);
        }
        fields.split_off((margin + usize::from(self.is_indexed)).min(fields.len()))
    }
}

pub fn read(source: &Source<'_>, legend: &Legend) -> Result<MapFile, Fault> {
    let table = Table::find(source, legend);
    let mut rows = Rows::of_width(table.cols, table.above);
    let mut notes = Vec::new();
    for &(heading, line) in &table.headings {
        notes.push(match heading {
            Heading::Title => skipped(line, "title"),
            Heading::Names => skipped(line, "header"),
            Heading::Corner => skipped(line, "header") + INDEX_NOTE,
            Heading::Size => {
                rows = Rows::of_size(declared_size(line)?, line.number);
                skipped(line, "size, the numbers of rows and columns")
            }
        });
    }
    let (mut first_row, mut empty_rows) = (None, Vec::new());
    source.each_below(0, |line| {
        let is_tabs =
            table.fields.separator == b'\t' && line.text.bytes().all(|byte| byte == b'\t');
        if table.fields.is_comment(line) {
            notes.extend((notes.len() < MOST_COMMENT_NOTES).then(|| skipped(line, "comment")));
        } else if line.number > table.above && (is_tabs || !line.is_blank()) {
            let cells = table.cells(line);
            if cells.is_empty() && table.fields.split(line).is_empty() {
                empty_rows.extend(first_row.and(Some(line.number)));
            } else {
                first_row.get_or_insert(line.number);
                rows.push(line, cells.iter().map(|field| table.fields.symbol(field)))?;
            }
        }
        Ok(())
    })?;
    empty_rows.retain(|&line| line < rows.last_line);
    if let Some(line) = empty_rows.first() {
        let count = counted(empty_rows.len(), "row");
        notes.push(format!(
            "line {line} holds only empty cells and is dropped ({count} in all), so the rows below it move up; \
             --legend empty=wall would keep it"
        ));
    }
    let grid = rows.finish()?;
    if legend.is_empty() && grid.cols() > 1 {
        let is_headed = !table.headings.is_empty() && !table.is_indexed;
        notes.extend(doubts(&grid, first_row.unwrap_or(1), is_headed));
    }
    Ok(MapFile::new(Format::Csv, grid, notes))
}

/// The notes for a first row that counts like a header, and for a first column that counts like an index.
fn doubts(grid: &Grid, line: u64, is_headed: bool) -> impl Iterator<Item = String> {
    const INDEX: &str = "the first column counts like an index, but is read as costs; \
        if it is one, leave the header's first cell empty";
    let counts = |costs: &[u8], from| (from..).zip(costs).all(|(n, &cost)| n == u32::from(cost));
    let column: Vec<u8> = grid.rows().map(|row| row[0]).collect();
    let is_index = is_headed && column.len() > 2 && (counts(&column, 0) || counts(&column, 1));
    let header = format!(
        "line {line} counts 0, 1, 2, ... like a header, but is read as a row; remove it if it is one"
    );
    let header = counts(&grid.costs[..grid.cols()], 0).then_some(header);
    header.into_iter().chain(is_index.then(|| INDEX.into()))
}
