//! A serial port as a line to a board.

use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::time::Duration;

use ignatius_wire::BAUD;
use serialport::{SerialPort, SerialPortBuilder};

use super::line::Line;
use crate::failure::printable;

/// Far longer than one frame takes to leave.
const SEND_TIMEOUT: Duration = Duration::from_secs(2);

pub struct Port(Box<dyn SerialPort>);

impl Port {
    pub fn open(device: &Path) -> Result<Self, String> {
        let name = device.to_string_lossy();
        // Windows leaves DTR off, and some USB bridges send nothing without it.
        let settings = serialport::new(name.clone(), BAUD).dtr_on_open(true);
        open_port(settings).map(Self).map_err(|error| {
            let (name, advice) = (printable(&name), advice(error.kind()));
            format!("cannot open the serial port {name}: {error}; {advice}")
        })
    }
}

#[cfg(unix)]
fn open_port(settings: SerialPortBuilder) -> serialport::Result<Box<dyn SerialPort>> {
    use nix::fcntl::{FcntlArg, OFlag, fcntl};
    use std::os::fd::AsRawFd;

    let port = match settings.clone().open_native() {
        // macOS refuses to set the speed of a pseudo-terminal. A speed of 0 is left unset.
        Err(_) if cfg!(target_os = "macos") => settings.baud_rate(0).open_native()?,
        opened => opened?,
    };
    // serialport waits for bytes and then reads. If another program takes them in between, a
    // blocking read never returns.
    fcntl(port.as_raw_fd(), FcntlArg::F_SETFL(OFlag::O_NONBLOCK)).map_err(io::Error::from)?;
    Ok(Box::new(port))
}

#[cfg(not(unix))]
fn open_port(settings: SerialPortBuilder) -> serialport::Result<Box<dyn SerialPort>> {
    settings.open()
}

fn advice(kind: serialport::ErrorKind) -> &'static str {
    use serialport::ErrorKind::{Io, NoDevice};

    match kind {
        Io(ErrorKind::NotFound) => "is the board plugged in?",
        Io(ErrorKind::PermissionDenied) => {
            "you may need to join the group that owns it, often dialout"
        }
        // There, this kind stands both for a missing port and for one that is in use.
        NoDevice if cfg!(windows) => "is the board plugged in, with no other program on its port?",
        _ => "it must be a serial device that no other program has open",
    }
}

impl Line for Port {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.set_timeout(SEND_TIMEOUT)?;
        match self.0.write_all(bytes) {
            // The frame is lost, as to noise, and will be sent again.
            Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(()),
            result => result,
        }
    }

    fn receive(&mut self, timeout: Duration) -> io::Result<Vec<u8>> {
        use ErrorKind::{Interrupted, TimedOut, WouldBlock};

        self.0.set_timeout(timeout)?;
        let mut bytes = [0; 256];
        match self.0.read(&mut bytes) {
            Ok(0) => Err(io::Error::other("the port was closed")),
            Ok(count) => Ok(bytes[..count].to_vec()),
            Err(error) if matches!(error.kind(), TimedOut | Interrupted | WouldBlock) => {
                Ok(Vec::new())
            }
            Err(error) => Err(error),
        }
    }
}
