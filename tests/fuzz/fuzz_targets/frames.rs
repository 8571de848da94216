//! The firmware's frame handling: no traffic may make it panic, skip a reply or spoil the next job.

#![no_main]

// The firmware's tests share these two, and use the parts that are dead here.
#[allow(dead_code)]
#[path = "../../tests/firmware/rig/mock.rs"]
mod mock;
#[path = "../../tests/firmware/rig/scramble.rs"]
mod scramble;

libfuzzer_sys::fuzz_target!(|input: &[u8]| scramble::check(input));
