//! The plain route on a bit map: what jump search adds.

#![no_std]
#![no_main]

use core::hint::black_box;
use ignatius::{BitMap, Request, Workspace100x100};
use ignatius_bare::{any_cell, any_size, any_slice};

static mut WORKSPACE: Workspace100x100 = Workspace100x100::new();

#[unsafe(no_mangle)]
extern "C" fn _start() {
    let workspace = black_box(&raw mut WORKSPACE);
    // SAFETY: nothing else refers to it.
    let workspace = unsafe { &mut *workspace };
    let Ok(map) = BitMap::view(any_size(), any_slice()) else {
        return;
    };
    let request = Request::new(any_cell(), any_cell());
    black_box(&workspace.search(&map, &request));
    for step in workspace.route(&map, &request) {
        black_box(&step);
    }
}
