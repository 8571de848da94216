//! The C interface, tested from C. The programs are in tests/c.

mod chip;
mod desktop;
mod guide;
mod jobs;
mod mouse;
mod tools;
