//! The keys of a ROS map's description, each value with its place in the file.

use serde::Deserialize;
use serde_saphyr::{DuplicateKeyPolicy, Error, MessageFormatter, NonFiniteFloatPolicy, Spanned};

use crate::failure::{Fault, printable};
use crate::read::lines::{Line, cut_short};
use crate::read::source::Source;

const KEYS: &str = "image resolution origin negate occupied_thresh free_thresh mode";
/// A real description has a few hundred bytes.
const MOST_BYTES: usize = 1 << 20;

/// Values are taken as text, because the map server accepts numbers in quotes.
pub type Value = Spanned<String>;

#[derive(Deserialize)]
pub struct Description {
    pub image: Value,
    pub resolution: Value,
    pub origin: Spanned<Vec<Value>>,
    pub negate: Value,
    pub occupied_thresh: Value,
    pub free_thresh: Value,
    pub mode: Option<Value>,
}

/// Several lines hold keys, or a mapping in braces does. One line alone could be a title.
pub fn resembles(top: &[Line<'_>]) -> bool {
    let has_key = |text: &str| text.contains(':') && KEYS.split(' ').any(|key| text.contains(key));
    let mut lines = top.iter().map(Line::trimmed);
    let keys = lines
        .clone()
        .filter(|text| has_key(text) && !text.starts_with('#'));
    keys.count() + usize::from(lines.next().is_some_and(|first| first.starts_with('{'))) >= 2
}

/// Reads the lines below `above`.
pub fn read(source: &Source<'_>, above: u64) -> Result<Description, Fault> {
    let yaml = tidied(source, above)?;
    let options = serde_saphyr::options! {
        duplicate_keys: DuplicateKeyPolicy::PassThrough,
        non_finite_float_policy: NonFiniteFloatPolicy::PassThrough,
        null_as_string: true,
    };
    serde_saphyr::from_str_with_options(&yaml, options).map_err(|error| {
        if let Error::SerdeMissingField { field, .. } = error.original_error() {
            let expected = format!("the key '{field}', which every ROS map has");
            return cut_short(yaml.lines().count() as u64, &expected);
        }
        let why = serde_saphyr::DefaultMessageFormatter.format_message(error.original_error());
        let cause = format!(
            "this is not YAML like 'image: a.pgm': {:.200}",
            printable(&why)
        );
        let place = error.location().map(|at| (at.line(), at.column() as usize));
        let (line, column) = place.unwrap_or((1, 1));
        Fault::at(line, column, cause)
    })
}

/// Each line at its own number, without what the parser refuses though it leaves a map in no doubt: tabs, and the
/// indentation, capitals and document marks that come of pasting. Only another key's value can be nested.
fn tidied(source: &Source<'_>, above: u64) -> Result<String, Fault> {
    let (mut yaml, mut last_line, mut met) = (String::new(), 1, Vec::new());
    // The indentation of the last key, if that is another key and its value may go on below it.
    let mut outer = None;
    source.each_below(above, |line| {
        let (text, indentation) = (line.trimmed(), line.indentation());
        let is_top_level = outer.is_none_or(|outer| indentation <= outer) && !text.starts_with('#');
        let (key, value) = text.split_once(':').unwrap_or((text, ""));
        let (is_entry, key) = (key != text, key.trim_end().to_ascii_lowercase());
        let tidy = if is_top_level && is_entry && KEYS.split(' ').any(|own| own == key) {
            if met.contains(&key) {
                return Err(line.fault(format!("found '{key}' a second time, expected it once")));
            }
            met.push(key.clone());
            outer = None;
            format!("{key}:{value}")
        } else if text == "---" || text.starts_with("%YAML") {
            String::new()
        } else {
            if is_top_level && is_entry {
                let is_plain = value.trim_start().starts_with(char::is_alphanumeric);
                outer = (!is_plain || text.starts_with('-')).then_some(indentation);
            }
            let is_unindented = is_top_level && (is_entry || text.starts_with('-'));
            let text = if is_unindented { text } else { line.text };
            // The parser would expand aliases even under keys that are ignored, and they can multiply.
            text.replace(" *", " _").replace("[*", "[_")
        };
        yaml.extend((last_line..line.number).map(|_| '\n'));
        yaml.push_str(&tidy.replace('\t', " "));
        last_line = line.number;
        if yaml.len() > MOST_BYTES {
            return Err(line.fault("found over 1 MiB of YAML, expected the few lines of a map"));
        }
        Ok(())
    })?;
    Ok(yaml + "\n")
}
