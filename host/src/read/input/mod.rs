//! Where bytes come from: a file or standard input, under the name that messages use for it.

mod lines;

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

pub use lines::{Line, Lines, OwnedLine};

use crate::failure::{Failure, Fault, printable};

pub struct Input<'a> {
    pub name: String,
    pub reader: Box<dyn Read + 'a>,
}

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// Standard input can be read only once.
pub fn check_not_both_standard(first: &Path, second: &Path, names: &str) -> Result<(), Failure> {
    if is_standard_stream(first) && is_standard_stream(second) {
        return Err(Failure::input(format!(
            "{names} cannot both be standard input"
        )));
    }
    Ok(())
}

pub fn name_of(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

impl<'a> Input<'a> {
    pub fn new(name: impl Into<String>, reader: impl Read + 'a) -> Self {
        Self {
            name: name.into(),
            reader: Box::new(reader),
        }
    }

    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self, Failure> {
        if is_standard_stream(path) {
            return Ok(Self::new("standard input", io::stdin()));
        }
        Self::open_file(path)
    }

    pub fn open_file(path: &Path) -> Result<Self, Failure> {
        let name = name_of(path);
        match File::open(path) {
            Ok(file) => Ok(Self::new(name, file)),
            Err(error) => Err(Fault::unreadable(&error).in_file(&name)),
        }
    }

    /// Up to `count` bytes from the beginning, which stay to be read.
    pub fn peek(&mut self, count: u64) -> Result<Vec<u8>, Failure> {
        let mut first = Vec::new();
        let read = self.reader.by_ref().take(count).read_to_end(&mut first);
        read.map_err(|error| Fault::unreadable(&error).in_file(&self.name))?;
        let rest = std::mem::replace(&mut self.reader, Box::new(io::empty()));
        self.reader = Box::new(Cursor::new(first.clone()).chain(rest));
        Ok(first)
    }

    /// Runs a reader of text over the lines, and puts the name before what it finds wrong.
    pub fn read_lines<T>(
        self,
        read: impl FnOnce(&mut Lines<'a>) -> Result<T, Fault>,
    ) -> Result<T, Failure> {
        read(&mut Lines::bounded(self.reader)).map_err(|fault| fault.in_file(&self.name))
    }
}

/// Turns UTF-16 with a byte order mark into UTF-8, drops the mark, and leaves all else alone.
fn decoded(reader: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(reader)
}
