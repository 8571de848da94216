//! Rows with one character a cell. A row is either unspaced or has blanks between all of its cells.

use ignatius::WALL;

use crate::failure::Fault;
use crate::read::legend::Legend;
use crate::read::legend::Meaning::{self, Cost, Goal, Refill, Start};
use crate::read::lines::Line;
use crate::read::rows::{Rows, Symbol};

pub static TEXT: Alphabet = Alphabet::new("'.', a digit 1-9, 'X', '#', 'S', 'G', 'E' or 'R'")
    .with(".", Cost(1))
    .with_digits(1)
    .with("X#", Cost(WALL))
    .with("S", Start)
    .with("GE", Goal)
    .with("R", Refill);
pub static DIGITS: Alphabet = Alphabet::new("a digit")
    .with("0", Cost(WALL))
    .with_digits(0);
pub static PRINCESS: Alphabet = Alphabet::new("'.', 'X' or a digit 1-9")
    .with(".", Cost(1))
    .with("X", Cost(WALL))
    .with_digits(1);
pub static NIGHTMARE: Alphabet =
    Alphabet::new("0 (wall), 1 (floor), 2 (start), 3 (exit) or 4 (reset)")
        .with("0", Cost(WALL))
        .with("1", Cost(1))
        .with("2", Start)
        .with("3", Goal)
        .with("4", Refill);
/// Here `S` is swamp and `G` is ground, not a start and a goal.
pub static MOVING_AI: Alphabet = Alphabet::new("'.', 'G', 'S', '@', 'O', 'T' or 'W'")
    .with(".GS", Cost(1))
    .with("@OTW", Cost(WALL));

pub struct Alphabet {
    /// By a character's first byte.
    meanings: [Option<Meaning>; 256],
    /// The characters, in words.
    expected: &'static str,
}

impl Alphabet {
    const fn new(expected: &'static str) -> Self {
        Self {
            meanings: [None; 256],
            expected,
        }
    }

    /// Adds characters, in upper and lower case.
    const fn with(mut self, characters: &str, meaning: Meaning) -> Self {
        let mut rest = characters.as_bytes();
        while let [character, others @ ..] = rest {
            self.meanings[character.to_ascii_uppercase() as usize] = Some(meaning);
            self.meanings[character.to_ascii_lowercase() as usize] = Some(meaning);
            rest = others;
        }
        self
    }

    /// Adds the digits 1 to 9, each costing its value and `extra`.
    const fn with_digits(mut self, extra: u8) -> Self {
        let mut digit = 1;
        while digit <= 9 {
            self.meanings[(b'0' + digit) as usize] = Some(Cost(digit + extra));
            digit += 1;
        }
        self
    }

    /// `character` is one character.
    pub fn symbol<'a>(&self, character: &'a str, legend: &Legend) -> Symbol<'a> {
        let usual = self.meanings[usize::from(character.as_bytes()[0])];
        (
            character,
            legend
                .listed(character)
                .or(legend.other)
                .or(usual)
                .ok_or(self.expected),
        )
    }

    pub fn symbols<'a>(&self, line: Line<'a>, legend: &Legend) -> impl Iterator<Item = Symbol<'a>> {
        cells_of(line).map(|character| self.symbol(character, legend))
    }

    /// Adds a row that has no legend. Most are plain, and then cost one look-up a byte.
    pub fn push(&self, line: Line<'_>, rows: &mut Rows) -> Result<(), Fault> {
        let (bytes, first) = (line.trimmed().as_bytes(), rows.costs.len());
        if bytes.len() == rows.cols && !rows.is_complete() {
            // No character costs this much.
            let cost = |&byte: &u8| {
                if let Some(Cost(cost)) = self.meanings[usize::from(byte)] {
                    cost
                } else {
                    u8::MAX
                }
            };
            rows.costs.extend(bytes.iter().map(cost));
            if !rows.costs[first..].contains(&u8::MAX) {
                return rows.end_row(line);
            }
            rows.costs.truncate(first);
        }
        rows.push(line, self.symbols(line, &Legend::default()))
    }
}

pub fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true)
}

/// There are several characters, with blanks between all of them.
pub fn is_spaced(line: Line<'_>) -> bool {
    line.words().nth(1).is_some() && line.words().all(|word| word.chars().nth(1).is_none())
}

/// The characters that stand for cells, rightly or wrongly: in a row that is not spaced, a blank is one too.
pub fn cells_of(line: Line<'_>) -> impl Iterator<Item = &str> {
    let is_spaced = is_spaced(line);
    characters(line.trimmed())
        .filter(move |character| !(is_spaced && character.as_bytes()[0].is_ascii_whitespace()))
}
