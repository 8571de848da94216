//! The BBC micro:bit v2: serial over its USB port, button A, and the top left LED.

#![no_std]
#![no_main]

extern crate nrf52833_hal as hal;

mod cortex;
mod nrf;

use cortex_m::peripheral::SCB;
use hal::gpio::{Level, p0, p1};
use hal::pac::{self, Interrupt, UARTE0};
use hal::uarte::{Baudrate, Error, Parity, Pins, Uarte, UarteRx, UarteTx};
use hal::{Clocks, Timer};
use ignatius::{Position, workspace};
use ignatius_firmware::Memory;

const MAX_COST: u8 = 255;
const CORE_HZ: u32 = 64_000_000;

type Microbit = nrf::Microbit<MAX_COST, CORE_HZ>;
type Workspace = workspace!(rows: 256, cols: 256, queue: 2048, refills: 128);

/// Joins the two halves of the HAL's serial port, as only they implement embedded-io.
struct Port(UarteTx<UARTE0>, UarteRx<UARTE0>);

impl embedded_io::ErrorType for Port {
    type Error = Error;
}

impl embedded_io::ReadReady for Port {
    fn read_ready(&mut self) -> Result<bool, Error> {
        self.1.read_ready()
    }
}

impl embedded_io::Read for Port {
    fn read(&mut self, bytes: &mut [u8]) -> Result<usize, Error> {
        self.1.read(bytes)
    }
}

impl embedded_io::Write for Port {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Error> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> Result<(), Error> {
        self.0.flush()
    }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut WORKSPACE: Workspace = Workspace::new();
    static mut MAP: [u8; 256 * 256] = [0; _];
    static mut PLACES: [Position; 128 + 128] = [Position::new(0, 0); _];
    // One byte each: the HAL panics on a write that is shorter than its buffer.
    static mut SENDING: [u8; 1] = [0];
    static mut RECEIVING: [u8; 1] = [0];

    let chip = pac::Peripherals::take().unwrap();
    // The internal oscillator is too loose for a UART.
    Clocks::new(chip.CLOCK).enable_ext_hfosc();
    let (port_0, port_1) = (p0::Parts::new(chip.P0), p1::Parts::new(chip.P1));
    let delay = Timer::new(chip.TIMER1);

    // An LED of the matrix lights when its row is high and its column low.
    port_0.p0_28.into_push_pull_output(Level::Low);
    let led = port_0.p0_21.into_push_pull_output(Level::Low);

    let button = port_0.p0_14.into_pullup_input().degrade();

    let serial_pins = Pins {
        txd: port_0.p0_06.into_push_pull_output(Level::High).degrade(),
        rxd: port_1.p1_08.into_floating_input().degrade(),
        cts: None,
        rts: None,
    };
    let uarte = chip.UARTE0;
    uarte.intenset.write(|w| w.endrx().set());
    let serial = Uarte::new(uarte, serial_pins, Parity::EXCLUDED, Baudrate::BAUD115200);
    let (sender, receiver) = serial.split(SENDING, RECEIVING).unwrap();

    let board = Microbit::new(chip.GPIOTE, chip.TIMER0, &button, Interrupt::UARTE0_UART0);
    let memory = Memory::new(WORKSPACE, MAP, PLACES);
    ignatius_firmware::run(board, Port(sender, receiver), led, button, delay, memory);
    SCB::sys_reset()
}
