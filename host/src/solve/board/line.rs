//! A two-way stream of bytes that never waits without a limit, and the serial port as one.

use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::time::Duration;

use ignatius_wire::BAUD;
use serialport::SerialPort;

/// Far longer than one frame takes to leave.
const SEND_TIMEOUT: Duration = Duration::from_secs(2);

pub trait Line: Send {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()>;

    /// The next bytes to arrive: none, if there are none within `timeout`.
    fn receive(&mut self, timeout: Duration) -> io::Result<Vec<u8>>;
}

pub struct Port(Box<dyn SerialPort>);

impl Port {
    pub fn open(device: &Path) -> Result<Self, String> {
        let opened = serialport::new(device.to_string_lossy(), BAUD).open();
        opened.map(Self).map_err(|error| {
            let advice = match error.kind() {
                serialport::ErrorKind::Io(ErrorKind::NotFound) => "is the board plugged in?",
                serialport::ErrorKind::Io(ErrorKind::PermissionDenied) => {
                    "you may need to join the group that owns it, often dialout"
                }
                _ => "it must be a serial device that no other program has open",
            };
            format!(
                "cannot open the serial port {}: {error}; {advice}",
                device.display()
            )
        })
    }
}

impl Line for Port {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.set_timeout(SEND_TIMEOUT)?;
        self.0.write_all(bytes)
    }

    fn receive(&mut self, timeout: Duration) -> io::Result<Vec<u8>> {
        self.0.set_timeout(timeout)?;
        let mut bytes = [0; 256];
        match self.0.read(&mut bytes) {
            Ok(0) => Err(io::Error::other("the port was closed")),
            Ok(count) => Ok(bytes[..count].to_vec()),
            Err(error) if matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::Interrupted) => {
                Ok(Vec::new())
            }
            Err(error) => Err(error),
        }
    }
}
