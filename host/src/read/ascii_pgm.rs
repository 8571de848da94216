//! An ASCII PGM image is text, and people edit it. This hands the decoder clean numbers, and names the place of a
//! bad one, which the decoder cannot.

use std::io::{self, Read};

use super::rows::whole_number;
use crate::failure::Fault;
use crate::read::input::{Line, Lines};

const MOST_COMMENT_BYTES: usize = 1 << 20;
/// The magic word, the width, the height and the value of white.
const HEADER_WORDS: usize = 4;

fn words(line: Line<'_>) -> impl Iterator<Item = &str> {
    line.text
        .split('#')
        .next()
        .unwrap_or_default()
        .split_ascii_whitespace()
}

/// A title may begin with "P2" too, but will not go on with a number.
pub fn has_signature(first: &[u8]) -> bool {
    let lines = Lines::new(first).take(2).unwrap_or_default();
    let mut words = lines.iter().flat_map(|line| words(line.line()));
    words
        .next()
        .is_some_and(|word| word.eq_ignore_ascii_case("P2"))
        && words.next().is_none_or(|word| whole_number(word).is_some())
}

pub struct Numbers<'a> {
    lines: Lines<'a>,
    header: Vec<u64>,
    pixels: u64,
    comment_bytes: usize,
    last_line: u64,
    /// The current line's words, and how many of those bytes have been read.
    clean: Vec<u8>,
    read: usize,
    fault: Option<Fault>,
}

impl<'a> Numbers<'a> {
    pub fn new(lines: Lines<'a>) -> Self {
        Self {
            lines,
            header: Vec::new(),
            pixels: 0,
            comment_bytes: 0,
            last_line: 0,
            clean: Vec::new(),
            read: 0,
            fault: None,
        }
    }

    /// Why the numbers ended early.
    pub fn fault(&mut self) -> Option<Fault> {
        self.fault.take()
    }

    /// Makes sure that no pixel is left over.
    pub fn finish(mut self) -> Result<(), Fault> {
        while self.load_line()? {}
        Ok(())
    }

    fn load_line(&mut self) -> Result<bool, Fault> {
        let Some(line) = self.lines.next_line()? else {
            return Ok(false);
        };
        self.last_line = line.number;
        self.comment_bytes += line
            .text
            .find('#')
            .map_or(0, |start| line.text.len() - start);
        if self.comment_bytes > MOST_COMMENT_BYTES {
            return Err(line.fault(0, "found over 1 MiB of comments, expected an image"));
        }
        self.clean.clear();
        self.read = 0;
        for word in words(line) {
            match (&self.header[..], whole_number(word)) {
                ([], _) => self.header.push(0),
                (_, None) => return Err(line.unexpected(word, "a whole number")),
                (&[_, width, height, _], _) if self.pixels == width.saturating_mul(height) => {
                    return Err(line.fault_at(word, super::image::MORE_PIXELS));
                }
                (&[_, _, _, white], Some(grey)) if grey > white => {
                    return Err(line.unexpected(
                        word,
                        &format!("a grey of at most {white}, as the header says"),
                    ));
                }
                (header, _) if header.len() == HEADER_WORDS => self.pixels += 1,
                (_, Some(number)) => self.header.push(number),
            }
            self.clean
                .extend(word.bytes().map(|byte| byte.to_ascii_uppercase()));
            self.clean.push(b' ');
        }
        Ok(true)
    }
}

impl Read for Numbers<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // Every number ends with a space, so the decoder asks for more only while it lacks one.
        while self.fault.is_none() && self.read == self.clean.len() {
            self.fault = match self.load_line() {
                Ok(true) => None,
                Ok(false) => Some(Lines::cut_short(
                    self.last_line,
                    "more numbers; the image is cut short",
                )),
                Err(fault) => Some(fault),
            };
        }
        if self.fault.is_some() {
            return Ok(0);
        }
        let count = (&self.clean[self.read..]).read(buffer)?;
        self.read += count;
        Ok(count)
    }
}
