//! The `digits` format: each digit is the whole cost of its cell, and 0 is a wall.

use ignatius::WALL;

use super::rows::Alphabet;
use super::{Format, Opened, top};
use crate::read::input::Line;

pub static ALPHABET: Alphabet = Alphabet::new("a digit").with("0", WALL).with_digits(0);

pub fn open(head: &[Line<'_>], may_have_title: bool) -> Opened {
    top::open(Format::Digits, &ALPHABET, head, may_have_title)
}
