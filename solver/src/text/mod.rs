//! Text maps, packed while the program is compiled.

mod scanner;

pub use scanner::Fault;

use crate::map::bits::write_cell;
use crate::{BitMap, PackedMap, Position, Size, WALL, bit_map_words, mark_bytes};
use scanner::Scanner;

/// Packs a text map into a constant [`TextMap`] at compile time.
///
/// There is one character for each cell: `.` costs 1, a digit `n` from 1 to 9 costs `1 + n`, and
/// `X` or `#` is a wall. `S` (the start), `G` or else `E` (a goal) and `R` (a refill) cost 1. The first line
/// may be `ROWS COLS`. Case, blank lines, indentation, the kind of line end and spaces between
/// all the cells of a row make no difference. The text may come from `include_str!`.
///
/// ```
/// use ignatius::{Map, TextMap, Position, text_map};
///
/// const LEVEL: TextMap = text_map!(
///     "S.4
///      #RG"
/// );
/// assert_eq!(LEVEL.map.cost(Position::new(0, 2)), 5);
/// assert_eq!(LEVEL.start, Some(Position::new(0, 0)));
/// assert_eq!(LEVEL.goals, [Position::new(1, 2)]);
/// ```
///
/// A bad map is a compile error that names the line, the column and the cause:
///
/// ```compile_fail,E0080
/// const RAGGED: ignatius::TextMap = ignatius::text_map!("...\n..");
/// ```
#[macro_export]
macro_rules! text_map {
    ($text:expr $(,)?) => {
        $crate::__text_map!($text, true)
    };
}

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

/// Internal: what `text_map!` and `bit_map!` share.
#[doc(hidden)]
#[macro_export]
macro_rules! __text_map {
    ($text:expr, $allows_digits:literal) => {{
        #[allow(long_running_const_eval)]
        const __IGNATIUS_MAP: $crate::TextMap<'static> = {
            use $crate::__internal::Compiled as __Compiled;
            // The first pass has no room, and only counts.
            const __COUNTS: __Compiled<0, 0, 0> = match __Compiled::parse($text, $allows_digits) {
                ::core::result::Result::Ok(counts) => counts,
                ::core::result::Result::Err(fault) => ::core::panic!("{}", fault.message()),
            };
            const __ALL: &__Compiled<
                { __COUNTS.bytes() },
                { __COUNTS.goals() },
                { __COUNTS.refills() },
            > = &match __Compiled::parse($text, $allows_digits) {
                ::core::result::Result::Ok(all) => all,
                ::core::result::Result::Err(_) => ::core::unreachable!(),
            };
            __ALL.text_map().unwrap()
        };
        __IGNATIUS_MAP
    }};
}

/// What [`text_map!`] and [`bit_map!`](crate::bit_map) give: a map, and the cells that its text marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextMap<'a, M = PackedMap<'a>> {
    /// The costs.
    pub map: M,
    /// The `S`, if there is one.
    pub start: Option<Position>,
    /// Each `G` or `E`, row by row.
    pub goals: &'a [Position],
    /// Each `R`, row by row.
    pub refills: &'a [Position],
}

/// A parsed text map. What does not fit its arrays is only counted.
#[derive(Debug)]
pub struct Compiled<const BYTES: usize, const GOALS: usize, const REFILLS: usize> {
    size: Size,
    bytes: [u8; BYTES],
    start: Option<Position>,
    /// The letter that has marked the goals.
    goal_letter: u8,
    goals: Markers<GOALS>,
    refills: Markers<REFILLS>,
}

/// The first `N` marked cells, and how many there are in all.
type Markers<const N: usize> = ([Position; N], usize);

const fn note<const N: usize>((cells, count): &mut Markers<N>, cell: Position) {
    if *count < N {
        cells[*count] = cell;
    }
    *count += 1;
}

/// What is wrong, without its place.
type Cause = &'static str;

const COST_IN_BIT_MAP: Cause = "a bit map has only walls and floor; use `text_map!` for costs";
const ODD_SPACE: Cause = "only some cells of this row have spaces between them; write floor as `.`";
const TWO_GOAL_LETTERS: Cause =
    "the map has both `E` and `G`, and `E` may be an entrance; write each goal as `G`";

impl<const BYTES: usize, const GOALS: usize, const REFILLS: usize> Compiled<BYTES, GOALS, REFILLS> {
    /// Reads a whole map.
    pub const fn parse(text: &str, allows_digits: bool) -> Result<Self, Fault> {
        let mut map = Self {
            size: Size::new(0, 0),
            bytes: [0; BYTES],
            start: None,
            goal_letter: 0,
            goals: ([Position::ORIGIN; GOALS], 0),
            refills: ([Position::ORIGIN; REFILLS], 0),
        };
        let mut scanner = Scanner::new(text);
        scanner.skip_blank_lines();
        let declared = scanner.size_line();
        if let Some(size) = declared {
            map.size.cols = size.cols;
        }
        while scanner.skip_blank_lines() {
            if matches!(declared, Some(size) if size.rows == map.size.rows) {
                return Err(scanner.fault("there are more rows than the first line says"));
            }
            if let Err(cause) = map.parse_row(&mut scanner, allows_digits) {
                return Err(scanner.fault(cause));
            }
        }
        let is_short = matches!(declared, Some(size) if size.rows != map.size.rows);
        match map.size.rows {
            0 => Err(scanner.fault("there are no rows")),
            _ if is_short => Err(scanner.fault("there are fewer rows than the first line says")),
            _ => Ok(map),
        }
    }

    const fn parse_row(&mut self, scanner: &mut Scanner, allows_digits: bool) -> Result<(), Cause> {
        let sets_width = self.size.cols == 0;
        let mut cell = Position::new(self.size.rows, 0);
        let (mut is_spaced, mut follows_space) = (false, false);
        while let Some(symbol) = scanner.peek_in_line() {
            if cell.col == 1 {
                is_spaced = follows_space;
            } else if follows_space != is_spaced {
                return Err(ODD_SPACE);
            }
            if !sets_width && cell.col == self.size.cols {
                return Err("this row is longer than the map is wide");
            }
            let index = self.size.index(cell);
            if cell.row == u16::MAX || cell.col == u16::MAX || index >= Size::MAX_CELLS as usize {
                return Err("a map has at most 65,535 cells a side, and 16,777,216 in all");
            }
            match self.mark(symbol, cell, allows_digits) {
                Ok(cost) if index / 2 < BYTES => self.bytes[index / 2] |= cost << (index % 2 * 4),
                Ok(_) => {}
                Err(cause) => return Err(cause),
            }
            scanner.pass(1);
            follows_space = scanner.skip_spaces();
            cell.col += 1;
        }
        if cell.col < self.size.cols {
            return Err("this row is shorter than the map is wide");
        }
        self.size = Size::new(cell.row + 1, cell.col);
        Ok(())
    }

    /// Notes a marker, and gives the cell's cost.
    const fn mark(&mut self, symbol: u8, cell: Position, allows_digits: bool) -> Result<u8, Cause> {
        match symbol.to_ascii_uppercase() {
            b'.' => {}
            b'1'..=b'9' if allows_digits => return Ok(symbol - b'0' + 1),
            b'1'..=b'9' => return Err(COST_IN_BIT_MAP),
            b'X' | b'#' => return Ok(WALL),
            b'S' if self.start.is_some() => return Err("this is a second start"),
            b'S' => self.start = Some(cell),
            letter @ (b'G' | b'E') if self.goals() == 0 || letter == self.goal_letter => {
                self.goal_letter = letter;
                note(&mut self.goals, cell);
            }
            b'G' | b'E' => return Err(TWO_GOAL_LETTERS),
            b'R' => note(&mut self.refills, cell),
            _ => return Err("expected one of `.`, `1` to `9`, `X`, `#`, `S`, `G`, `E` and `R`"),
        }
        Ok(1)
    }

    /// The bytes that the packed cells need.
    pub const fn bytes(&self) -> usize {
        mark_bytes(self.size)
    }

    /// How many goals there are.
    pub const fn goals(&self) -> usize {
        self.goals.1
    }

    /// How many refills there are.
    pub const fn refills(&self) -> usize {
        self.refills.1
    }

    /// The map, if its bytes fit exactly.
    pub const fn text_map(&self) -> Option<TextMap<'_>> {
        match PackedMap::new(self.size, &self.bytes) {
            Ok(map) => Some(TextMap {
                map,
                start: self.start,
                goals: &self.goals.0,
                refills: &self.refills.0,
            }),
            Err(_) => None,
        }
    }
}

/// The words that the bits of this map need.
pub const fn words_for(text: &TextMap) -> usize {
    bit_map_words(text.map.size)
}

/// The words of the [`BitMap`] with this map's walls.
pub const fn pack_bits<const WORDS: usize>(text: &TextMap) -> [u32; WORDS] {
    let (size, pairs) = (text.map.size, text.map.as_bytes());
    let (mut words, mut index, cols) = ([0; WORDS], 0, size.cols as usize);
    while index < size.cells() as usize {
        if pairs[index / 2] >> (index % 2 * 4) & 15 == WALL {
            let cell = Position::new((index / cols) as u16, (index % cols) as u16);
            write_cell(&mut words, size, cell, true);
        }
        index += 1;
    }
    words
}

type TextBitMap<'a> = TextMap<'a, BitMap<&'a [u32]>>;

/// The same markers on the map of these words, if they fit exactly.
pub const fn with_bits<'a>(text: &TextMap<'a>, words: &'a [u32]) -> Option<TextBitMap<'a>> {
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
