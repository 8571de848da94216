//! The little of YAML that a ROS map needs: top-level keys and their scalars, each with its place in the file.

use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::scanner::Marker;

use crate::failure::{Fault, printable, quoted};
use crate::read::input::{Line, Lines};

/// A real one has a few hundred bytes.
const MOST_BYTES: usize = 1 << 20;
/// Far beyond any map, and small enough that no sum of metres overflows.
const LARGEST_NUMBER: f64 = 1e12;

/// The cleaned lines put together again, each at its own line number.
#[derive(Default)]
pub struct Source {
    pub text: String,
    lines: u64,
}

impl Source {
    pub fn push(&mut self, line: Line<'_>) -> Result<(), Fault> {
        self.text
            .extend((self.lines + 1..line.number).map(|_| '\n'));
        self.text.push_str(&line.text.replace('\t', " "));
        self.text.push('\n');
        self.lines = line.number;
        if self.text.len() > MOST_BYTES {
            return Err(line.fault(
                0,
                "found over 1 MiB of YAML, expected the few lines that describe a map",
            ));
        }
        Ok(())
    }
}

#[derive(Clone, Debug)]
pub struct Scalar {
    pub text: String,
    place: Marker,
}

fn fault_at(place: &Marker, cause: String) -> Fault {
    Fault::at(place.line() as u64, place.col() + 1, cause)
}

impl Scalar {
    pub fn fault(&self, cause: String) -> Fault {
        fault_at(&self.place, cause)
    }

    pub fn unexpected(&self, expected: &str) -> Fault {
        self.fault(format!("found {}, expected {expected}", quoted(&self.text)))
    }

    pub fn word(&self) -> String {
        self.text.trim().to_ascii_lowercase()
    }

    pub fn number(&self) -> Result<f64, Fault> {
        let number = self
            .word()
            .parse()
            .ok()
            .filter(|number: &f64| number.abs() <= LARGEST_NUMBER);
        number.ok_or_else(|| self.unexpected("a number such as 0.05"))
    }

    pub fn flag(&self) -> Result<bool, Fault> {
        match (self.word().as_str(), self.number()) {
            ("true" | "yes" | "on" | "y", _) => Ok(true),
            ("false" | "no" | "off" | "n", _) => Ok(false),
            (_, Ok(number)) if number.fract() == 0.0 => Ok(number != 0.0),
            _ => Err(self.unexpected("0, 1, true or false")),
        }
    }
}

/// A top-level key and all the scalars in its value.
pub struct Entry {
    pub key: Scalar,
    pub values: Vec<Scalar>,
}

pub struct Entries(Vec<Entry>);

impl Entries {
    /// Works on the parser's events: they carry their places, and an alias in them cannot multiply.
    pub fn parse(text: &str) -> Result<Self, Fault> {
        let mut parser = Parser::new_from_str(text);
        let mut entries: Vec<Entry> = Vec::new();
        let (mut depth, mut at_key) = (0_usize, true);
        loop {
            let not_yaml = |error: yaml_rust2::ScanError| {
                fault_at(
                    error.marker(),
                    format!("this is not YAML: {}", printable(error.info())),
                )
            };
            let (event, place) = parser.next_token().map_err(not_yaml)?;
            match event {
                Event::StreamEnd => return Ok(Self(entries)),
                Event::Scalar(..) | Event::SequenceStart(..) if depth == 0 => {
                    if !matches!(&event, Event::Scalar(text, ..) if text.is_empty()) {
                        return Err(fault_at(
                            &place,
                            "found no keys, expected lines such as 'image: map.pgm'".into(),
                        ));
                    }
                    continue;
                }
                Event::MappingStart(..) | Event::SequenceStart(..) => {
                    depth += 1;
                    continue;
                }
                Event::MappingEnd | Event::SequenceEnd => depth = depth.saturating_sub(1),
                Event::Scalar(text, ..) if depth == 1 && at_key => entries.push(Entry {
                    key: Scalar { text, place },
                    values: Vec::new(),
                }),
                Event::Scalar(text, ..) => {
                    if let Some(entry) = entries.last_mut().filter(|_| !at_key) {
                        entry.values.push(Scalar { text, place });
                    }
                }
                Event::Alias(_) => {}
                _ => continue,
            }
            // A whole key or value has ended.
            at_key ^= depth == 1;
        }
    }

    pub fn find(&self, key: &str) -> Result<Option<&Entry>, Fault> {
        let mut found = self.0.iter().filter(|entry| entry.key.word() == key);
        match (found.next(), found.next()) {
            (_, Some(again)) => Err(again
                .key
                .fault(format!("found '{key}' a second time, expected it once"))),
            (first, None) => Ok(first),
        }
    }

    pub fn required(&self, key: &str) -> Result<&Entry, Fault> {
        let last_line = self
            .0
            .last()
            .map_or(0, |entry| entry.key.place.line() as u64);
        self.find(key)?.ok_or_else(|| {
            Lines::cut_short(
                last_line,
                &format!("the key '{key}', which every ROS map has"),
            )
        })
    }

    pub fn scalar(&self, key: &str) -> Result<&Scalar, Fault> {
        let entry = self.required(key)?;
        match &entry.values[..] {
            [value] if !value.text.is_empty() => Ok(value),
            [] | [_] => Err(entry
                .key
                .fault(format!("found no value for '{key}', expected one"))),
            _ => Err(entry
                .key
                .fault(format!("found several values for '{key}', expected one"))),
        }
    }
}
