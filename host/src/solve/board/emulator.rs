//! The firmware in QEMU: which machine an ELF needs, and a QEMU that never outlives this process.

use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{fs, thread};

use object::read::{ReadCache, elf::ElfFile32};
use object::{Architecture, LittleEndian, Object, ObjectSection};

use super::line::Line;
use crate::failure::printable;

const QEMU: &str = "qemu-system-arm";
const RAM: u32 = 0x2000_0000;

/// How QEMU stands in for one board.
pub struct Machine {
    pub board: &'static str,
    flash: u64,
    ram_bytes: u32,
    /// `-icount` makes the emulated clock, and so the board's stopwatch, count instructions.
    arguments: &'static str,
    ticks_per_1000_instructions: u64,
}

static MACHINES: [Machine; 2] = [
    Machine {
        board: "micro:bit",
        flash: 0,
        ram_bytes: 16 << 10,
        // An instruction takes 2^8 ns, and the timer runs at 16 MHz.
        arguments: "-M microbit -icount shift=8",
        ticks_per_1000_instructions: 4096,
    },
    Machine {
        board: "Nucleo-F411RE",
        flash: 0x0800_0000,
        ram_bytes: 128 << 10,
        // An STM32F405, whose timers QEMU runs at 1 GHz. The board uses its second serial port.
        arguments: "-M netduinoplus2 -icount shift=0 -serial null",
        ticks_per_1000_instructions: 1000,
    },
];

impl Machine {
    /// Tells the board by where the image lies in flash and where its stack starts.
    pub fn of(elf: &Path) -> Result<&'static Self, String> {
        let name = printable(&elf.to_string_lossy());
        let file = fs::File::open(elf).map_err(|error| format!("cannot read {name}: {error}"))?;
        let refuse = |why| {
            format!(
                "{name} {why}; --emulate takes the ELF from `cargo build-microbit` or `cargo build-nucleo`"
            )
        };
        let (flash, stack) =
            vector_table(file).ok_or_else(|| refuse("is not Cortex-M firmware in ELF form"))?;
        let fits = |machine: &&Self| {
            machine.flash == flash && (RAM..=RAM + machine.ram_bytes).contains(&stack)
        };
        MACHINES
            .iter()
            .find(fits)
            .ok_or_else(|| refuse("is firmware for another board than the two that QEMU has"))
    }

    pub fn instructions(&self, ticks: u64) -> u64 {
        let rate = self.ticks_per_1000_instructions;
        ticks.saturating_mul(1000).saturating_add(rate / 2) / rate
    }
}

/// The address of the vector table, and its first entry.
fn vector_table(file: fs::File) -> Option<(u64, u32)> {
    let cache = ReadCache::new(file);
    let elf = ElfFile32::<LittleEndian, _>::parse(&cache).ok()?;
    let table = elf.section_by_name(".vector_table")?;
    let stack = u32::from_le_bytes(*table.data().ok()?.first_chunk()?);
    (elf.architecture() == Architecture::Arm).then_some((table.address(), stack))
}

/// A running QEMU, with the board's serial port on its standard input and output.
pub struct Emulator {
    qemu: Child,
    input: ChildStdin,
    output: mpsc::Receiver<Vec<u8>>,
    #[cfg(unix)]
    _watchdog: Watchdog,
}

impl Emulator {
    pub fn start(machine: &Machine, elf: &Path) -> Result<Self, String> {
        let mut command = Command::new(QEMU);
        command
            .args(machine.arguments.split(' '))
            .args([
                "-serial", "stdio", "-display", "none", "-monitor", "none", "-kernel",
            ])
            .arg(elf)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        #[cfg(unix)]
        let watchdog = Watchdog::over(&mut command)
            .map_err(|error| format!("cannot start /bin/sh to watch over QEMU: {error}"))?;
        let mut qemu = command.spawn().map_err(|error| match error.kind() {
            ErrorKind::NotFound => format!(
                "--emulate needs {QEMU}, which is not on the PATH; install QEMU (on Debian: apt install {QEMU})"
            ),
            _ => format!("cannot start {QEMU}: {error}"),
        })?;

        // A pipe has no timeout, so a thread does the waiting. It ends when QEMU does.
        let (sender, output) = mpsc::sync_channel(64);
        let mut pipe = qemu.stdout.take().expect("the output is piped");
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = pipe.read(&mut bytes)
                && sender.send(bytes[..count].to_vec()).is_ok()
            {}
        });
        Ok(Self {
            input: qemu.stdin.take().expect("the input is piped"),
            qemu,
            output,
            #[cfg(unix)]
            _watchdog: watchdog,
        })
    }

    fn stop(&mut self) {
        let _ = self.qemu.kill();
        let _ = self.qemu.wait();
    }

    /// Why QEMU has closed its end of the line, in its own words.
    fn last_words(&mut self) -> io::Error {
        self.stop();
        let text = self
            .qemu
            .stderr
            .take()
            .and_then(|pipe| io::read_to_string(pipe).ok());
        io::Error::other(match text.as_deref().and_then(|text| text.lines().next()) {
            Some(line) => format!("QEMU stopped, saying \"{}\"", printable(line)),
            None => "QEMU stopped".into(),
        })
    }
}

impl Line for Emulator {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.input.write_all(bytes).map_err(|_| self.last_words())
    }

    fn receive(&mut self, timeout: Duration) -> io::Result<Vec<u8>> {
        match self.output.recv_timeout(timeout) {
            Ok(bytes) => Ok(bytes),
            Err(RecvTimeoutError::Timeout) => Ok(Vec::new()),
            Err(RecvTimeoutError::Disconnected) => Err(self.last_words()),
        }
    }
}

impl Drop for Emulator {
    fn drop(&mut self) {
        self.stop();
    }
}

/// Ends QEMU when this process ends with no chance to clean up, as on a signal.
///
/// It is a shell in a new process group that only QEMU joins. It reads a pipe from this process, and
/// kills that group when the pipe closes.
#[cfg(unix)]
struct Watchdog(Child);

#[cfg(unix)]
impl Watchdog {
    fn over(command: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;

        let shell = Command::new("/bin/sh")
            .args(["-c", "read line; kill -s KILL 0"])
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        command.process_group(shell.id().cast_signed());
        Ok(Self(shell))
    }
}

#[cfg(unix)]
impl Drop for Watchdog {
    fn drop(&mut self) {
        // Waiting closes the pipe first.
        let _ = self.0.wait();
    }
}
