//! How a command ends or why it stops early, and the exit code that says so.

use std::{fmt, io};

/// Something wrong at one place in a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Counted from 1, as are columns.
    pub line: Option<u64>,
    pub column: Option<usize>,
    pub cause: String,
    /// The text could not be read at all, so nothing is known about what it says.
    pub unreadable: bool,
}

impl Fault {
    /// A fault of the text as a whole.
    pub fn new(cause: impl Into<String>) -> Self {
        Self {
            line: None,
            column: None,
            cause: cause.into(),
            unreadable: false,
        }
    }

    pub fn at(line: u64, column: usize, cause: impl Into<String>) -> Self {
        Self {
            line: Some(line),
            column: Some(column),
            ..Self::new(cause)
        }
    }

    pub fn unreadable(error: &io::Error) -> Self {
        Self {
            unreadable: true,
            ..Self::new(format!("cannot be read: {error}"))
        }
    }

    pub fn in_file(self, name: &str) -> Failure {
        Failure::Input(format!("{name}: {self}"))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let (Some(line), Some(column)) = (self.line, self.column) {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.cause)
    }
}

#[derive(Debug)]
pub enum Failure {
    /// Bad usage, bad input, or a result that cannot be written.
    Input(String),
    /// The board or emulator failed, or cannot hold the job.
    Board(String),
    /// Nobody reads the results any more.
    ClosedPipe,
}

impl Failure {
    pub fn input(message: impl Into<String>) -> Self {
        Self::Input(message.into())
    }
}

/// Errors of reading are turned into a [`Fault`] where they arise, so a bare one comes from writing results.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Input(format!("cannot write to standard output: {error}")),
        }
    }
}

/// A user's text for a message: quoted, cut short, and with nothing in it that a terminal would obey.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 80;
    let shown: String = text.chars().take(LONGEST).collect();
    let more = if shown.len() < text.len() { "..." } else { "" };
    format!("'{}{more}'", printable(&shown))
}

/// `text` with control characters and invisible ones spelled out.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        match character {
            '\'' | '"' | '\\' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown
}

/// "1 row", "2 rows".
pub fn counted(count: impl TryInto<u8> + fmt::Display + Copy, noun: &str) -> String {
    let plural = if matches!(count.try_into(), Ok(1)) {
        ""
    } else {
        "s"
    };
    format!("{count} {noun}{plural}")
}

/// How a command that ran to its end came out.
pub enum Verdict {
    Yes,
    /// No goal was reached, or the answer is wrong, for this reason.
    No(String),
}

/// A closed pipe must not turn a "no" into exit code 0.
pub fn conclude(verdict: Verdict, printed: io::Result<()>) -> Result<Verdict, Failure> {
    match printed.map_err(Failure::from) {
        Ok(()) | Err(Failure::ClosedPipe) => Ok(verdict),
        Err(failure) => Err(failure),
    }
}
