//! What the symbols of a `text` or `csv` map mean, where `--legend` says so.

use std::str::FromStr;

use ignatius::WALL;

use crate::failure::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Cost(u8),
    Start,
    Goal,
    Refill,
}

/// The symbols that cannot be written as they are.
pub const NAMED: [(&str, &str); 3] = [("space", " "), ("comma", ","), ("empty", "")];
const OTHER: &str = "other";

/// One `SYMBOL=MEANING`.
#[derive(Clone, Debug)]
pub struct LegendEntry {
    pub symbol: String,
    /// `1` also stands for the `1.000e+00` of a table.
    number: Option<f64>,
    meaning: Meaning,
}

impl FromStr for LegendEntry {
    type Err = String;

    fn from_str(entry: &str) -> Result<Self, String> {
        let parts = entry
            .rsplit_once('=')
            .map(|(symbol, meaning)| (symbol.trim(), meaning.trim()));
        let (symbol, meaning) = parts.filter(|(symbol, _)| !symbol.is_empty()).ok_or(
            "expected SYMBOL=MEANING, as in 0=1,1=wall; write space, comma or empty for those symbols",
        )?;
        let meaning = match (meaning.to_ascii_lowercase().as_str(), meaning.parse()) {
            ("wall", _) => Meaning::Cost(WALL),
            ("start", _) => Meaning::Start,
            ("goal", _) => Meaning::Goal,
            ("refill", _) => Meaning::Refill,
            (_, Ok(cost @ 1..)) => Meaning::Cost(cost),
            _ => {
                return Err(
                    "expected a cost of 1 to 255, wall, start, goal or refill after the =".into(),
                );
            }
        };
        let named = NAMED.iter().find(|(name, _)| *name == symbol);
        let symbol = named.map_or(symbol, |(_, symbol)| symbol).to_owned();
        Ok(Self {
            number: symbol.parse().ok(),
            symbol,
            meaning,
        })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Legend {
    pub entries: Vec<LegendEntry>,
    /// What all symbols mean that are not listed.
    pub other: Option<Meaning>,
}

impl Legend {
    pub fn new(entries: &[LegendEntry]) -> Result<Self, String> {
        let mut legend = Self {
            entries: entries.to_vec(),
            other: None,
        };
        if let Some(entry) = entries
            .iter()
            .find(|entry| legend.listed(&entry.symbol) != Some(entry.meaning))
        {
            return Err(format!(
                "--legend gives {} two meanings",
                quoted(&entry.symbol)
            ));
        }
        legend.other = legend.listed(OTHER);
        legend.entries.retain(|entry| entry.symbol != OTHER);
        Ok(legend)
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.other.is_none()
    }

    pub fn listed(&self, symbol: &str) -> Option<Meaning> {
        let entry = self.entries.iter().find(|entry| entry.symbol == symbol);
        entry.map(|entry| entry.meaning)
    }

    pub fn listed_number(&self, number: f64) -> Option<Meaning> {
        let entry = self
            .entries
            .iter()
            .find(|entry| entry.number == Some(number));
        entry.map(|entry| entry.meaning)
    }
}
