//! A panic handler that cannot link, and inputs that the optimiser cannot see through.

#![no_std]

use core::hint::black_box;
use core::panic::PanicInfo;
use ignatius::{Position, Size};

#[panic_handler]
fn panic(_: &PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn a_panic_is_reachable() -> !;
    }
    a_panic_is_reachable()
}

pub fn any_cell() -> Position {
    black_box(Position::new(0, 0))
}

pub fn any_size() -> Size {
    black_box(Size::new(0, 0))
}

pub fn any_slice<T>() -> &'static [T] {
    black_box(&[])
}
