//! Text maps of walls and floor, packed at one bit a cell.

use super::TextMap;
use crate::geometry::{Position, Size};
use crate::jump::bit_map::{BitMap, bit_map_words, write_cell};
use crate::map::WALL;

/// Like [`text_map!`](crate::text_map), but the map is a [`BitMap`], on which searches jump.
///
/// ```
/// use ignatius::{BitMap, Map, Position, TextMap, WALL, bit_map};
///
/// const FLOOR: TextMap<BitMap<&[u32]>> = bit_map!(
///     "S.#
///      ..G"
/// );
/// assert_eq!(FLOOR.map.cost(Position::new(0, 2)), WALL);
/// assert_eq!(FLOOR.goals, [Position::new(1, 2)]);
/// ```
///
/// Its floor always costs 1, so a digit is a compile error:
///
/// ```compile_fail,E0080
/// let floor = ignatius::bit_map!("S.4G");
/// ```
#[macro_export]
macro_rules! bit_map {
    ($text:expr $(,)?) => {{
        const __IGNATIUS_TEXT: $crate::TextMap<'static> = $crate::__text_map!($text, false);
        #[allow(long_running_const_eval)]
        const __IGNATIUS_WORDS: &[u32; $crate::__internal::words_for(&__IGNATIUS_TEXT)] =
            &$crate::__internal::pack_bits(&__IGNATIUS_TEXT);
        const { $crate::__internal::with_bits(&__IGNATIUS_TEXT, __IGNATIUS_WORDS).unwrap() }
    }};
}

/// The words that the bits of this map need.
pub const fn words_for(text: &TextMap) -> usize {
    bit_map_words(text.map.size)
}

/// The words of the [`BitMap`] with this map's walls.
pub const fn pack_bits<const WORDS: usize>(text: &TextMap) -> [u32; WORDS] {
    let (size @ Size { rows, cols }, pairs) = (text.map.size, text.map.as_bytes());
    let mut words = [0; WORDS];
    let mut cell = Position::ORIGIN;
    while cell.row < rows {
        let index = size.index(cell);
        if pairs[index / 2] >> (index % 2 * 4) & 15 == WALL {
            write_cell(&mut words, size, cell, true);
        }
        cell.col += 1;
        if cell.col == cols {
            cell = Position::new(cell.row + 1, 0);
        }
    }
    words
}

/// The same markers on the map of these words, if they fit exactly.
pub const fn with_bits<'a>(
    text: &TextMap<'a>,
    words: &'a [u32],
) -> Option<TextMap<'a, BitMap<&'a [u32]>>> {
    match BitMap::view(text.map.size, words) {
        Ok(map) => Some(TextMap {
            map,
            start: text.start,
            goals: text.goals,
            refills: text.refills,
        }),
        Err(_) => None,
    }
}
