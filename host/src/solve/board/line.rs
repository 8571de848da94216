//! A two-way stream of bytes that never waits without a limit.

use std::io;
use std::time::Duration;

pub trait Line: Send {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()>;

    /// The next bytes to arrive: none, if there are none within `timeout`.
    fn receive(&mut self, timeout: Duration) -> io::Result<Vec<u8>>;
}
