//! A plain (ASCII) PNM image is text, and people edit it. The decoder knows no byte order mark, UTF-16 or comment among
//! the pixels, lets a sample pass its maximum, and names no place. So it is handed only numbers that were checked.

use std::collections::VecDeque;
use std::io::{self, Read};

use crate::failure::Fault;
use crate::read::lines::{Line, Lines, cut_short, whole_number};

const MOST_COMMENT_BYTES: usize = 1 << 20;

fn words(line: Line<'_>) -> impl Iterator<Item = &str> {
    line.text
        .split('#')
        .next()
        .unwrap_or_default()
        .split_ascii_whitespace()
}

/// The digit of a PNM's magic word. A title may begin with "P2" too, but will not go on with a number.
pub fn kind(first: &[u8]) -> Option<u8> {
    let (mut lines, mut opening) = (Lines::new(first), Vec::new());
    while opening.len() < 2
        && let Ok(Some(line)) = lines.next_line()
    {
        opening.extend(words(line).map(str::to_ascii_uppercase));
    }
    let goes_on = opening
        .get(1)
        .is_none_or(|word| whole_number(word).is_some());
    match opening.first()?.as_bytes() {
        &[b'P', kind @ b'1'..=b'6'] if goes_on => Some(kind - b'0'),
        b"P7"
            if opening.get(1).is_some_and(|word| {
                ["WIDTH", "HEIGHT", "DEPTH", "MAXVAL", "TUPLTYPE"].contains(&&**word)
            }) =>
        {
            Some(7)
        }
        _ => None,
    }
}

pub struct Numbers<'a> {
    pub lines: Lines<'a>,
    kind: u8,
    count: usize,
    white: u64,
    comment_bytes: usize,
    unread: VecDeque<u8>,
    /// Why the numbers ended early.
    pub fault: Option<Fault>,
}

impl<'a> Numbers<'a> {
    pub fn new(lines: Lines<'a>, kind: u8) -> Self {
        Self {
            lines,
            kind,
            count: 0,
            white: u64::MAX,
            comment_bytes: 0,
            unread: VecDeque::new(),
            fault: None,
        }
    }

    /// Whether anything but blanks is unread; if so, it is on the current line.
    pub fn has_more(&mut self) -> Result<bool, Fault> {
        while self.unread.iter().all(|&byte| byte == b' ') {
            let Some(line) = self.lines.next_line()? else {
                return Ok(false);
            };
            self.comment_bytes += line
                .text
                .find('#')
                .map_or(0, |start| line.text.len() - start);
            if self.comment_bytes > MOST_COMMENT_BYTES {
                return Err(line.fault("found over 1 MiB of comments, expected an image"));
            }
            for word in words(line) {
                self.count += 1;
                // The magic word, the width and the height come before the value of white, which a bitmap lacks.
                match (self.count, whole_number(word)) {
                    (1, _) => {}
                    (_, None) => return Err(line.unexpected(word, "a whole number")),
                    (4, Some(white)) if self.kind != 1 => self.white = white,
                    (_, Some(sample)) if sample > self.white => {
                        return Err(line.unexpected(
                            word,
                            &format!("at most {}, as the header says", self.white),
                        ));
                    }
                    _ => {}
                }
                self.unread.extend(
                    word.bytes()
                        .map(|byte| byte.to_ascii_uppercase())
                        .chain([b' ']),
                );
            }
        }
        Ok(true)
    }
}

impl Read for Numbers<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // Every number ends with a space, so the decoder asks for more only while it lacks one.
        if self.unread.is_empty() && self.fault.is_none() {
            let more = self.has_more();
            let cut_short = cut_short(
                self.lines.last_filled,
                "more numbers; the image is cut short",
            );
            self.fault = more.map_or_else(Some, |more| (!more).then_some(cut_short));
        }
        if self.fault.is_some() {
            Ok(0)
        } else {
            self.unread.read(buffer)
        }
    }
}
