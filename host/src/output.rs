//! Where results and messages go: standard output, standard error, and files that appear whole or not at all.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::failure::Failure;
use crate::read::input::{is_standard_stream, name_of};

pub type Results = BufWriter<StdoutLock<'static>>;

pub fn results() -> Results {
    BufWriter::with_capacity(64 << 10, io::stdout().lock())
}

/// A message on standard error. If that is closed, there is nobody left to tell.
pub fn tell(message: impl Display) {
    let _ = io::stderr().write_all(format!("ignatius: {message}\n").as_bytes());
}

pub fn note(message: impl Display) {
    tell(format_args!("note: {message}"));
}

/// A file to be written, known to be none of the inputs.
pub struct OutputFile {
    path: PathBuf,
}

impl OutputFile {
    pub fn new(path: &Path, inputs: &[PathBuf]) -> Result<Self, Failure> {
        let is_input = identity(path).is_some_and(|output| {
            inputs.iter().any(|input| {
                let input = if is_standard_stream(input) {
                    Handle::stdin().ok()
                } else {
                    identity(input)
                };
                input.as_ref() == Some(&output)
            })
        });
        if is_input {
            let name = name_of(path);
            return Err(Failure::Input(format!(
                "{name} is an input, and would be lost: choose another name for the output"
            )));
        }
        Ok(Self {
            path: path.to_owned(),
        })
    }

    pub fn write(
        &self,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        self.replace(content).map_err(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::Input(format!(
                "{}: cannot be written: {error}",
                name_of(&self.path)
            )),
        })
    }

    fn replace(&self, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let fill = |file: &File| {
            let mut out = BufWriter::new(file);
            content(&mut out).and_then(|()| out.flush())
        };
        // `/dev/stdout` leads to the file that the shell has opened, perhaps to append to it.
        if let Some(output) = identity(&self.path) {
            let mut streams = [Handle::stdout(), Handle::stderr()].into_iter().flatten();
            if let Some(stream) = streams.find(|stream| *stream == output) {
                return fill(stream.as_file());
            }
        }
        let existing = fs::metadata(&self.path).ok();
        if let Some(existing) = &existing {
            // A rename asks only the folder for leave, so the file is asked here.
            if existing.permissions().readonly() {
                return Err(io::Error::other("it is read-only"));
            }
            let file = File::options().write(true).open(&self.path)?;
            if !existing.is_file() {
                // A device or a pipe is written to, never replaced.
                return fill(&file);
            }
        }
        // A symbolic link stays, and its target is replaced.
        let target = fs::canonicalize(&self.path).or_else(|_| std::path::absolute(&self.path))?;
        let folder = target.parent().unwrap_or(&target);
        // A missing folder is reported here, where the error does not name the draft.
        fs::metadata(folder)?;
        let draft = tempfile::Builder::new()
            .prefix(".ignatius")
            .make_in(folder, |path| File::create_new(path))?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        fill(draft.as_file())?;
        draft.as_file().sync_all()?;
        draft
            .persist(&target)
            .map(drop)
            .map_err(|failed| failed.error)
    }
}

/// Only plain files are opened to compare them: opening a named pipe would block.
fn identity(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}
