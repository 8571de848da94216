//! Text as people save it, turned into clean lines. Every text format reads through here.
//!
//! Encodings, line ends, no-break spaces, blank lines and a closing Ctrl-Z end in this file. Memory is bounded by the
//! longest line allowed, and a line of plain ASCII is lent straight from the buffer.

use std::io::{ErrorKind, Read};
use std::ops::Range;

use crate::failure::{Fault, quoted};

const LONGEST_LINE: usize = 1 << 20;
/// Ends an endless stream of nothing.
const LONGEST_GAP: usize = 16 << 20;
/// For a text that is kept in memory. Over twice the largest map with each cost spelled `1.000000000000000000e+00`.
const MOST_BYTES: u64 = 1 << 30;
const MOST_LINES: u64 = 1 << 21;
const CHUNK: usize = 64 << 10;
const CTRL_Z: char = '\x1a';

/// A line that is not blank, without its trailing white space.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub number: u64,
    pub text: &'a str,
    pub whole: &'a str,
}

impl<'a> Line<'a> {
    pub fn trimmed(&self) -> &'a str {
        self.text.trim_ascii_start()
    }

    pub fn words(&self) -> std::str::SplitAsciiWhitespace<'a> {
        self.text.split_ascii_whitespace()
    }

    /// A fault at a byte offset into the text.
    pub fn fault(&self, offset: usize, cause: impl Into<String>) -> Fault {
        let before = self.text.char_indices().take_while(|&(at, _)| at < offset);
        Fault::at(self.number, before.count() + 1, cause)
    }

    /// A fault at `part`, which is a slice of the text.
    pub fn fault_at(&self, part: &str, cause: impl Into<String>) -> Fault {
        let offset = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        self.fault(offset, cause)
    }

    /// `part`, a slice of the text, is not what belongs there.
    pub fn unexpected(&self, part: &str, expected: &str) -> Fault {
        self.fault_at(part, format!("found {}, expected {expected}", quoted(part)))
    }

    pub fn owned(&self) -> OwnedLine {
        OwnedLine {
            number: self.number,
            text: self.text.to_owned(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct OwnedLine {
    number: u64,
    text: String,
}

impl OwnedLine {
    pub fn line(&self) -> Line<'_> {
        Line {
            number: self.number,
            text: &self.text,
            whole: &self.text,
        }
    }
}

pub struct Lines<'a> {
    reader: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    unread: Range<usize>,
    exhausted: bool,
    /// A line is handed out at its CR, without waiting to see whether an LF follows.
    after_cr: bool,
    number: u64,
    last_filled: u64,
    ctrl_z: Option<Fault>,
    cleaned: String,
    bytes_read: u64,
    bounded: bool,
}

impl<'a> Lines<'a> {
    pub fn new(reader: impl Read + 'a) -> Self {
        Self {
            reader: Box::new(super::decoded(reader)),
            buffer: vec![0; CHUNK],
            unread: 0..0,
            exhausted: false,
            after_cr: false,
            number: 0,
            last_filled: 0,
            ctrl_z: None,
            cleaned: String::new(),
            bytes_read: 0,
            bounded: false,
        }
    }

    /// For a text that has to end, unlike a stream of cases.
    pub fn bounded(reader: impl Read + 'a) -> Self {
        Self {
            bounded: true,
            ..Self::new(reader)
        }
    }

    /// The next line that is not blank.
    pub fn next_line(&mut self) -> Result<Option<Line<'_>>, Fault> {
        let mut gap = 0;
        while let Some(range) = self.next_raw()? {
            if self.bounded && (self.bytes_read > MOST_BYTES || self.number > MOST_LINES) {
                let cause = "found over 1 GiB or two million lines, expected the end of the file";
                return Err(Fault::at(self.number, 1, cause));
            }
            gap += range.len() + 1;
            let raw = self.buffer[range.clone()].trim_ascii_end();
            let mut length = raw.len();
            let plain = raw.is_ascii() && !raw.ends_with(&[CTRL_Z as u8]);
            if !plain {
                self.clean(range.clone());
                length = self.cleaned.len();
            }
            if length == 0 {
                if gap > LONGEST_GAP {
                    let cause =
                        "found over 16 MiB of blank lines, expected text or the end of the file";
                    return Err(Fault::at(self.number, 1, cause));
                }
                continue;
            }
            if let Some(fault) = &self.ctrl_z
                && fault.line < Some(self.number)
            {
                return Err(fault.clone());
            }
            if self.last_filled == 0 && self.buffer[range.clone()].contains(&0) {
                let cause = "found zero bytes, expected text; UTF-16 needs a byte order mark, and an image must be PGM or PNG";
                return Err(Fault::at(self.number, 1, cause));
            }
            self.last_filled = self.number;
            let text = if plain {
                str::from_utf8(&self.buffer[range.start..][..length]).expect("ASCII is UTF-8")
            } else {
                &self.cleaned
            };
            return Ok(Some(Line {
                number: self.number,
                text,
                whole: text,
            }));
        }
        Ok(None)
    }

    /// The next line, which has to be there.
    pub fn expect_line(&mut self, expected: impl FnOnce() -> String) -> Result<Line<'_>, Fault> {
        let after = self.last_filled;
        self.next_line()?
            .ok_or_else(|| Self::cut_short(after, &expected()))
    }

    /// The fault of a text that ends with line `last`.
    pub fn cut_short(last: u64, expected: &str) -> Fault {
        Fault::at(
            last + 1,
            1,
            format!("found the end of the file, expected {expected}"),
        )
    }

    /// Up to `count` lines, for a reader that has to look ahead.
    pub fn take(&mut self, count: usize) -> Result<Vec<OwnedLine>, Fault> {
        let mut taken = Vec::new();
        while taken.len() < count
            && let Some(line) = self.next_line()?
        {
            taken.push(line.owned());
        }
        Ok(taken)
    }

    fn next_raw(&mut self) -> Result<Option<Range<usize>>, Fault> {
        let mut searched = 0;
        loop {
            if self.after_cr && !self.unread.is_empty() {
                self.after_cr = false;
                self.unread.start += usize::from(self.buffer[self.unread.start] == b'\n');
            }
            let Range { start, end } = self.unread;
            let found = memchr::memchr2(b'\n', b'\r', &self.buffer[start + searched..end]);
            let length = found.map_or(end - start, |offset| searched + offset);
            if length > LONGEST_LINE {
                let cause = "found a line longer than 1 MiB, expected a line end";
                return Err(Fault::at(self.number + 1, LONGEST_LINE + 1, cause));
            }
            if found.is_some() || (self.exhausted && length > 0) {
                self.after_cr = found.is_some() && self.buffer[start + length] == b'\r';
                self.unread.start = end.min(start + length + 1);
                self.number += 1;
                return Ok(Some(start..start + length));
            }
            if self.exhausted {
                return Ok(None);
            }
            searched = length;
            self.fill()?;
        }
    }

    fn fill(&mut self) -> Result<(), Fault> {
        let kept = self.unread.len();
        if self.unread.start > 0 {
            self.buffer.copy_within(self.unread.clone(), 0);
        }
        if self.buffer.len() < kept + CHUNK {
            self.buffer.resize(kept + CHUNK, 0);
        }
        let count = loop {
            match self.reader.read(&mut self.buffer[kept..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => break result.map_err(|error| Fault::unreadable(&error))?,
            }
        };
        self.exhausted = count == 0;
        self.bytes_read += count as u64;
        self.unread = 0..kept + count;
        Ok(())
    }

    /// Bytes that are not UTF-8 are taken as Latin-1, which makes a lone 0xA0 a no-break space.
    fn clean(&mut self, range: Range<usize>) {
        let characters = self.buffer[range].utf8_chunks().flat_map(|chunk| {
            let latin1 = chunk.invalid().iter().map(|&byte| char::from(byte));
            chunk.valid().chars().chain(latin1)
        });
        self.cleaned.clear();
        self.cleaned
            .extend(characters.filter_map(|character| match character {
                // The byte order marks of files joined together, and zero-width spaces from web pages.
                '\u{feff}' | '\u{200b}' => None,
                _ if !character.is_ascii() && character.is_whitespace() => Some(' '),
                _ => Some(character),
            }));
        let kept = self
            .cleaned
            .trim_end_matches(|c: char| c == CTRL_Z || c.is_ascii_whitespace())
            .len();
        if self.ctrl_z.is_none() && self.cleaned[kept..].contains(CTRL_Z) {
            let column = self.cleaned[..kept].chars().count() + 1;
            let cause = "found Ctrl-Z with text after it, expected it only at the end of the file";
            self.ctrl_z = Some(Fault::at(self.number, column, cause));
        }
        self.cleaned.truncate(kept);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Hands out a byte at a time, as a slow pipe may.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.by_ref().take(1).read(buffer)
        }
    }

    #[test]
    fn line_numbers_do_not_depend_on_how_bytes_arrive() {
        let text = b"\xef\xbb\xbfa\r\n\r\nb\rc\xa0d\n \n\xc2\xa0e \x1a\r\n";
        for mut lines in [Lines::new(&text[..]), Lines::new(Trickle(text))] {
            let read = lines.take(9).unwrap();
            let read: Vec<_> = read
                .iter()
                .map(|line| (line.number, line.text.as_str()))
                .collect();
            assert_eq!(read, [(1, "a"), (3, "b"), (4, "c d"), (6, " e")]);
        }
    }

    #[test]
    fn the_longest_line_is_exactly_one_mebibyte() {
        let mut text = vec![b'.'; LONGEST_LINE];
        assert!(Lines::new(&text[..]).next_line().is_ok());
        text.push(b'.');
        assert!(Lines::new(&text[..]).next_line().is_err());
    }
}
