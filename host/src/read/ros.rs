//! The `ros` format: the YAML file of a map_server map, which names an image and says how to read it.

use std::path::Path;

use serde::Deserialize;
use serde_saphyr::{
    DefaultMessageFormatter, DuplicateKeyPolicy, Error, MessageFormatter, NonFiniteFloatPolicy,
    Spanned,
};

use crate::failure::{Fault, counted, printable, quoted};
use crate::map::frame::{Frame, Point};
use crate::read::format::{Format, MapFile};
use crate::read::image;
use crate::read::input::{Input, name_of};
use crate::read::lines::{Line, cut_short};
use crate::read::occupancy::{Mode, Rule, UNEXPLORED};
use crate::read::source::Source;
use crate::read::title::titles;

const KEYS: [&str; 7] = [
    "image",
    "resolution",
    "origin",
    "negate",
    "occupied_thresh",
    "free_thresh",
    "mode",
];
/// A real description has a few hundred bytes.
const MOST_BYTES: usize = 1 << 20;
/// Far beyond any map, and small enough that no sum of metres overflows.
const LARGEST_NUMBER: f64 = 1e12;

/// Values are taken as text, because the map server accepts numbers in quotes.
type Value = Spanned<String>;

#[derive(Deserialize)]
struct Description {
    image: Value,
    resolution: Value,
    origin: Spanned<Vec<Value>>,
    negate: Value,
    occupied_thresh: Value,
    free_thresh: Value,
    mode: Option<Value>,
}

/// Several lines hold keys, or a mapping in braces does. One line alone could be a title.
pub fn resembles(top: &[Line<'_>]) -> bool {
    let has_key = |text: &str| text.contains(':') && KEYS.iter().any(|key| text.contains(key));
    let lines = top.iter().map(Line::trimmed);
    let keys = lines.filter(|text| has_key(text) && !text.starts_with('#'));
    let in_braces = top
        .iter()
        .take(1)
        .filter(|line| line.trimmed().starts_with('{'));
    keys.count() + in_braces.count() >= 2
}

/// Reads the description, and the image, which is named relative to `path`.
pub fn read(source: &Source<'_>, path: &Path) -> Result<MapFile, Fault> {
    let top = source.top();
    let is_title = top.len() > 1
        && !top[0].text.contains(':')
        && !top[0].trimmed().starts_with(['#', '-', '{', '%']);
    let mut notes = titles(&top[..usize::from(is_title)]);
    let keys = parse(&yaml(source, if is_title { top[0].number } else { 0 })?)?;

    let resolution = number(&keys.resolution)?;
    if resolution <= 0.0 {
        return Err(unexpected(&keys.resolution, "a resolution above 0"));
    }
    let [x, y, yaw] = &keys.origin.value[..] else {
        let found = counted(keys.origin.value.len(), "value");
        return Err(fault(
            &keys.origin,
            format!("found an origin of {found}, expected [x, y, yaw]"),
        ));
    };
    let origin = Point {
        x: number(x)?,
        y: number(y)?,
    };
    let yaw = if word(yaw).trim_start_matches(['-', '+', '.']) == "nan" {
        notes.push("the yaw is nan, and is taken as 0".into());
        0.0
    } else {
        number(yaw)?
    };
    if yaw != 0.0 {
        notes.push(format!(
            "metres are turned by the yaw of {yaw}, which the costmap of Nav2 would ignore"
        ));
    }
    let rule = rule(&keys)?;
    if rule.mode != Mode::Raw && ![0.0, rule.free, rule.occupied, 1.0].is_sorted() {
        notes.push("the thresholds are used as given, though 0 <= free_thresh <= occupied_thresh <= 1 does not hold".into());
    }

    let named = &keys.image.value;
    if named.is_empty() {
        return Err(unexpected(&keys.image, "the name of an image"));
    }
    let folder = path.with_file_name("");
    let (mut file, beside) = (
        folder.join(named),
        folder.join(named.rsplit(['/', '\\']).next().unwrap_or(named)),
    );
    if !file.exists() && beside.is_file() {
        notes.push(format!(
            "the image {} is not there, so {} is read in its place",
            quoted(named),
            name_of(&beside)
        ));
        file = beside;
    }
    let read = Input::open_file(&file).and_then(|input| image::read(input, &rule));
    let (mut grid, unexplored) =
        read.map_err(|cause| fault(&keys.image, format!("image {}: {cause}", name_of(&file))))?;
    if unexplored > 0 && !rule.negate && rule.cost(UNEXPLORED, true) == Some(1) {
        let pixels = counted(unexplored, "pixel");
        notes.push(format!("grey 205 ({pixels}) reads as floor, so routes may cross unexplored space; a free_thresh of 0.196 makes it unknown"));
    }
    grid.frame = Some(Frame::new(origin, yaw, resolution, grid.size));
    Ok(MapFile {
        image: Some(file),
        ..MapFile::new(Format::Ros, grid, notes)
    })
}

/// The lines below `above`, each at its own number, without what YAML refuses but leaves a map in no doubt: tabs, and
/// the indentation, capitals and document marks that come of pasting. Only another key's value can be nested.
fn yaml(source: &Source<'_>, above: u64) -> Result<String, Fault> {
    let (mut yaml, mut lines, mut other_key) = (String::new(), 1, None);
    let mut met = Vec::new();
    source.each_below(above, |line| {
        yaml.extend((lines..line.number).map(|_| '\n'));
        lines = line.number;
        let (text, indentation) = (
            line.trimmed(),
            line.text.len() - line.text.trim_ascii_start().len(),
        );
        let is_nested = other_key.is_some_and(|outer| indentation > outer);
        let entry = text
            .split_once(':')
            .filter(|_| !is_nested && !text.starts_with('#'));
        let text = match entry.map(|(key, value)| (key.to_ascii_lowercase(), value)) {
            Some((key, value)) if KEYS.contains(&key.trim_end()) => {
                if met.contains(&key) {
                    return Err(
                        line.fault(format!("found '{key}' a second time, expected it once"))
                    );
                }
                met.push(key.clone());
                other_key = None;
                format!("{key}:{value}")
            }
            _ if text == "---" || text.starts_with("%YAML") => String::new(),
            entry => {
                let is_top_level = entry.is_some() || (!is_nested && text.starts_with('-'));
                other_key = entry.map(|_| indentation).or(other_key);
                // The parser would expand aliases even under keys that are ignored, and they can multiply.
                if is_top_level { text } else { line.text }
                    .replace(" *", " _")
                    .replace("[*", "[_")
            }
        };
        yaml.push_str(&text.replace('\t', " "));
        match yaml.len() {
            ..=MOST_BYTES => Ok(()),
            _ => {
                Err(line
                    .fault("found over 1 MiB of YAML, expected the few lines that describe a map"))
            }
        }
    })?;
    Ok(yaml + "\n")
}

fn parse(yaml: &str) -> Result<Description, Fault> {
    let options = serde_saphyr::options! {
        duplicate_keys: DuplicateKeyPolicy::PassThrough,
        non_finite_float_policy: NonFiniteFloatPolicy::PassThrough,
        null_as_string: true,
    };
    serde_saphyr::from_str_with_options(yaml, options).map_err(|error| {
        let cause = match error.original_error() {
            Error::SerdeMissingField { field, .. } => {
                return cut_short(
                    yaml.lines().count() as u64,
                    &format!("the key '{field}', which every ROS map has"),
                );
            }
            error => printable(&DefaultMessageFormatter.format_message(error)),
        };
        let (line, column) = error
            .location()
            .map_or((1, 1), |place| (place.line(), place.column()));
        Fault::at(
            line,
            column as usize,
            format!("this is not YAML with keys such as 'image: map.pgm': {cause:.200}"),
        )
    })
}

fn rule(keys: &Description) -> Result<Rule, Fault> {
    let mode = keys.mode.as_ref().map(|mode| match word(mode).as_str() {
        "trinary" => Ok(Mode::Trinary),
        "scale" => Ok(Mode::Scale),
        "raw" => Ok(Mode::Raw),
        _ => Err(unexpected(mode, "trinary, scale or raw")),
    });
    let negate = match (word(&keys.negate).as_str(), number(&keys.negate)) {
        ("true" | "yes" | "on" | "y", _) => true,
        ("false" | "no" | "off" | "n", _) => false,
        (_, Ok(number)) if number.fract() == 0.0 => number != 0.0,
        _ => return Err(unexpected(&keys.negate, "0, 1, true or false")),
    };
    let (occupied, free) = (number(&keys.occupied_thresh)?, number(&keys.free_thresh)?);
    Ok(Rule {
        mode: mode.unwrap_or(Ok(Mode::Trinary))?,
        negate,
        occupied,
        free,
    })
}

fn word(value: &Value) -> String {
    value.value.trim().to_ascii_lowercase()
}

fn number(value: &Value) -> Result<f64, Fault> {
    let number = word(value)
        .parse()
        .ok()
        .filter(|number: &f64| number.abs() <= LARGEST_NUMBER);
    number.ok_or_else(|| unexpected(value, "a number such as 0.05"))
}

fn fault<T>(at: &Spanned<T>, cause: String) -> Fault {
    Fault::at(at.referenced.line(), at.referenced.column() as usize, cause)
}

fn unexpected(value: &Value, expected: &str) -> Fault {
    let found = if value.value.is_empty() {
        "no value".into()
    } else {
        quoted(&value.value)
    };
    fault(value, format!("found {found}, expected {expected}"))
}
