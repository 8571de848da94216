//! Which symbols a text holds. That tells its likeliest format, and a `--legend` that would fit it.

use std::collections::BTreeMap;
use std::ops::RangeBounds;

use crate::failure::printable;
use crate::read::alphabet::Alphabet;
use crate::read::csv::Table;
use crate::read::format::Format;
use crate::read::legend::{Legend, Meaning, NAMED};
use crate::read::rows::Symbol;
use crate::read::source::Source;
use crate::read::text::{Preamble, usual_width};

const MOST_COUNTED: usize = 1000;
/// With more unknown symbols than this, the legend ends in `other`.
const MOST_LISTED: usize = 12;

/// For each symbol, how often it occurs and what it means.
pub struct Census<'a>(BTreeMap<&'a str, (usize, Option<Meaning>)>);

impl<'a> Census<'a> {
    /// Counts the symbols on these lines, as `text`, `digits` or `csv` would read them.
    pub fn new(
        source: &'a Source<'_>,
        format: Format,
        legend: &'a Legend,
        numbers: impl RangeBounds<u64>,
    ) -> Self {
        let mut met = BTreeMap::new();
        let mut meet = |(symbol, meaning): Symbol<'a>| {
            if met.len() < MOST_COUNTED {
                met.entry(symbol).or_insert((0, meaning.ok())).0 += 1;
            }
        };
        let lines = source
            .ahead()
            .filter(|line| numbers.contains(&line.number) && !line.is_blank());
        if format == Format::Csv {
            let table = Table::find(source, legend);
            let rows =
                lines.filter(|line| line.number > table.above && !table.fields.is_comment(*line));
            let cells = rows.flat_map(|row| table.cells(row));
            cells.for_each(|field| meet(table.fields.symbol(field)));
            return Self(met);
        }
        let alphabet = Alphabet::of(format, legend);
        let preamble = Preamble::find(source, legend);
        let cols = usual_width(&preamble.rows);
        let mut has_spaces = false;
        for row in lines.filter(|line| line.number > preamble.above) {
            let cells = alphabet.symbols(row).map(&mut meet).count();
            // A short row that is as wide as the others with its spaces may have them for cells.
            let as_drawn = [row.text, row.trimmed()].map(|text| text.chars().count());
            has_spaces |= cells < cols && as_drawn.contains(&cols);
        }
        if has_spaces {
            met.entry(" ").or_insert((0, legend.listed(" ")));
        }
        Self(met)
    }

    fn meaning(&self, meaning: Option<Meaning>) -> impl Iterator<Item = &'a str> {
        let symbols = self.0.iter().filter(move |(_, met)| met.1 == meaning);
        symbols.map(|(symbol, _)| *symbol)
    }

    fn count(&self, symbol: &str) -> usize {
        self.0.get(symbol).map_or(0, |(count, _)| *count)
    }

    pub fn unknown_bytes(&self) -> usize {
        let bytes = |symbol: &str| symbol.len() * self.count(symbol);
        self.meaning(None).map(bytes).sum()
    }

    /// A legend under which no symbol is unknown, if any is. Its meanings are guesses.
    pub fn legend(&self) -> Option<String> {
        let commonest = self.meaning(None).max_by_key(|symbol| self.count(symbol))?;
        let has_start = self.meaning(Some(Meaning::Start)).next().is_some();
        let guess = |symbol| match (symbol, self.count(symbol)) {
            ("A", 1) if !has_start => (symbol, "start"),
            ("B", 1) => (symbol, "goal"),
            (" " | "" | "0", _) => (symbol, "1"),
            _ => (symbol, "wall"),
        };
        let mut entries: BTreeMap<&str, &str> = self.meaning(None).map(guess).collect();
        if entries.contains_key("0") && self.count(".") == 0 && self.count("1") > 0 {
            entries.insert("1", "wall");
        }
        let is_open = |met: &(usize, Option<Meaning>)| matches!(met.1, Some(Meaning::Cost(1..)));
        if !self.0.values().any(is_open) && !entries.values().any(|meaning| *meaning == "1") {
            // A table of tiles has -1 or 0 where there is no tile.
            let no_tile = ["-1", "0"]
                .into_iter()
                .find(|symbol| self.count(symbol) > 0);
            entries.insert(no_tile.unwrap_or(commonest), "1");
        }
        if entries.len() > MOST_LISTED || entries.keys().any(|symbol| name(symbol).is_none()) {
            entries.retain(|_, meaning| *meaning != "wall");
            let floor = self.meaning(Some(Meaning::Cost(1)));
            entries.extend(floor.map(|symbol| (symbol, "1")).chain([("other", "wall")]));
        }
        let entry = |(symbol, meaning)| Some(format!("{}={meaning}", name(symbol)?));
        Some(Vec::from_iter(entries.into_iter().filter_map(entry)).join(","))
    }
}

/// How a symbol is written in a legend that stands in single quotes, if it can be.
fn name(symbol: &str) -> Option<&str> {
    let named = NAMED.iter().find(|(_, named)| *named == symbol);
    let is_plain = printable(symbol) == symbol && !symbol.contains([',', '\'', '\u{fffd}']);
    let plain = (is_plain && symbol.len() <= 20).then_some(symbol);
    named.map(|(name, _)| *name).or(plain)
}
