//! The `ros` format: the YAML file of a map_server map, which names an image and says how to read it.

use std::path::Path;

use super::occupancy::{Mode, Rule};
use super::yaml::{Entries, Entry, Scalar, Source};
use super::{Format, MapFile, image, skipped};
use crate::failure::{Failure, Fault};
use crate::map::frame::{Frame, Point};
use crate::read::input::{Input, Line, Lines};

const KEYS: [&str; 7] = [
    "image",
    "resolution",
    "origin",
    "negate",
    "occupied_thresh",
    "free_thresh",
    "mode",
];

/// Several lines hold keys, or a mapping in braces does. One line alone could be a title.
pub fn resembles(head: &[Line<'_>]) -> bool {
    let has_key = |line: &&Line<'_>| {
        line.text.contains(':') && KEYS.iter().any(|key| line.text.contains(key))
    };
    head.iter().filter(has_key).count() + usize::from(head[0].trimmed().starts_with('{')) >= 2
}

#[derive(Debug)]
pub struct Description {
    image: Scalar,
    resolution: f64,
    origin: [f64; 3],
    rule: Rule,
    notes: Vec<String>,
}

impl Description {
    pub(super) fn read(head: &[Line<'_>], lines: &mut Lines<'_>) -> Result<Self, Fault> {
        let is_title = head.len() > 1
            && !head[0].text.contains(':')
            && !head[0].trimmed().starts_with(['#', '-', '{', '%']);
        let (title, head) = head.split_at(usize::from(is_title));
        let mut source = Source::default();
        head.iter().try_for_each(|line| source.push(*line))?;
        while let Some(line) = lines.next_line()? {
            source.push(line)?;
        }
        // Indentation that YAML rejects is an accident of pasting, as none of the keys is nested.
        let unindented = |fault| {
            let lines: Vec<&str> = source.text.lines().map(str::trim_start).collect();
            Self::parse(&lines.join("\n")).map_err(|_| fault)
        };
        let mut description = Self::parse(&source.text).or_else(unindented)?;
        description
            .notes
            .extend(title.iter().map(|title| skipped(*title, "title")));
        Ok(description)
    }

    fn parse(text: &str) -> Result<Self, Fault> {
        let entries = Entries::parse(text)?;
        let image = entries.scalar("image")?;
        let resolution = entries.scalar("resolution")?;
        if resolution.number()? <= 0.0 {
            return Err(resolution.unexpected("a resolution above 0"));
        }
        let origin = match entries.required("origin")? {
            Entry { values, .. } if values.len() == 3 => [
                values[0].number()?,
                values[1].number()?,
                values[2].number()?,
            ],
            Entry { key, values } => {
                return Err(key.fault(format!(
                    "found an origin of {} values, expected [x, y, yaw]",
                    values.len()
                )));
            }
        };
        let rule = Rule {
            mode: mode(&entries)?,
            negate: entries.scalar("negate")?.flag()?,
            occupied: entries.scalar("occupied_thresh")?.number()?,
            free: entries.scalar("free_thresh")?.number()?,
        };
        let mut notes = Vec::new();
        if rule.mode != Mode::Raw && ![0.0, rule.free, rule.occupied, 1.0].is_sorted() {
            notes.push("the thresholds are used as given, though 0 <= free_thresh <= occupied_thresh <= 1 does not hold".into());
        }
        Ok(Self {
            image: image.clone(),
            resolution: resolution.number()?,
            origin,
            rule,
            notes,
        })
    }

    /// Reads the image, which is named relative to the YAML file at `path`.
    pub(super) fn load(self, path: &Path, name: &str) -> Result<MapFile, Failure> {
        let image_path = path.with_file_name("").join(&self.image.text);
        let read = Input::open_file(&image_path).and_then(|input| image::read(input, &self.rule));
        let mut grid = read.map_err(|failure| match failure {
            Failure::Input(message) => self.image.fault(format!("image {message}")).in_file(name),
            other => other,
        })?;
        let [x, y, yaw] = self.origin;
        grid.frame = Some(Frame::new(Point { x, y }, yaw, self.resolution, grid.size));
        Ok(MapFile {
            image: Some(image_path),
            ..MapFile::new(Format::Ros, grid, self.notes)
        })
    }
}

fn mode(entries: &Entries) -> Result<Mode, Fault> {
    if entries.find("mode")?.is_none() {
        return Ok(Mode::Trinary);
    }
    let mode = entries.scalar("mode")?;
    match mode.word().as_str() {
        "trinary" => Ok(Mode::Trinary),
        "scale" => Ok(Mode::Scale),
        "raw" => Ok(Mode::Raw),
        _ => Err(mode.unexpected("trinary, scale or raw")),
    }
}
