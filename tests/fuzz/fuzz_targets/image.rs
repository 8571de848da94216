//! Any bytes as an image: no panic, and a map that is accepted is whole.
#![no_main]

use std::path::Path;

use ignatius_cli::read::input::Input;
use ignatius_cli::read::read_map;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(map) = read_map(
        Input::new("image", bytes),
        Path::new("a.png"),
        None,
        &Default::default(),
    ) {
        assert_eq!(map.grid.costs.len(), map.grid.size.cells() as usize);
    }
});
