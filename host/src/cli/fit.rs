//! The options that would make a map fit a board.

use crate::map::grid::Grid;
use crate::map::prepare::{Preparation, cropped};

/// `None` if shrinking and cropping do not help. `given` are the steps with which `unprepared` did not fit.
pub fn advice(
    unprepared: &Grid,
    given: Preparation,
    fits: impl Fn(&Grid) -> bool,
) -> Option<String> {
    if unprepared.is_maze() {
        return None;
    }
    let longest = u32::from(unprepared.size.rows.max(unprepared.size.cols));
    let shrinks: Vec<u32> = (given.shrink..=longest).collect();
    let least_shrink = |crop: bool| {
        let is_too_large = |&shrink: &u32| {
            // Cropping is done here, as a map that shrinks to nothing but walls is small, not an error.
            let steps = Preparation {
                shrink,
                crop: false,
                ..given
            };
            steps.apply(unprepared.clone()).map_or(true, |map| {
                let smaller = crop.then(|| cropped(&map.grid)).flatten();
                !fits(smaller.as_ref().unwrap_or(&map.grid))
            })
        };
        shrinks.get(shrinks.partition_point(is_too_large)).copied()
    };
    let shrink = least_shrink(given.crop)?;
    let options = match least_shrink(true)? {
        less if less >= shrink => format!("--shrink {shrink}"),
        less if less == given.shrink => format!("--crop, or with --shrink {shrink}"),
        less => format!("--crop --shrink {less}, or with --shrink {shrink}"),
    };
    Some(format!("it would fit with {options}"))
}
