//! The `text` format: the rows of HDU 1026, with markers for the start, goals and refills.

use ignatius::WALL;

use super::rows::{Alphabet, GOAL, REFILL, START, is_spaced};
use super::top::{self, Top};
use super::{Format, Opened};
use crate::read::input::Line;

pub static ALPHABET: Alphabet = Alphabet::new("'.', a digit 1-9, 'X', '#', 'S', 'G' or 'R'")
    .with(".", 1)
    .with_digits(1)
    .with("X#", WALL)
    .with("S", START)
    .with("G", GOAL)
    .with("R", REFILL);

pub fn open(head: &[Line<'_>], may_have_title: bool) -> Opened {
    top::open(Format::Text, &ALPHABET, head, may_have_title)
}

/// Unspaced rows under a size line are `text`, whatever else they could be.
pub fn is_certain(head: &[Line<'_>]) -> bool {
    let top = Top::find(head, &ALPHABET);
    top.size_line.is_some() && top.rows.iter().any(|row| !is_spaced(*row))
}
