//! The BBC micro:bit v1: serial over its USB port, button A, and the top left LED.

#![no_std]
#![no_main]

extern crate nrf51_hal as hal;

mod cortex;
mod nrf;

use cortex_m::peripheral::SCB;
use embedded_hal::delay::DelayNs;
use embedded_io::WriteReady;
use hal::gpio::{Level, p0};
use hal::pac::{self, Interrupt};
use hal::uart::{Baudrate, Parity, Pins, Uart};
use hal::{Clocks, Timer};
use ignatius::{Position, workspace};
use ignatius_firmware::Memory;

const MAX_COST: u8 = 15;
const CORE_HZ: u32 = 16_000_000;

type Microbit = nrf::Microbit<MAX_COST, CORE_HZ>;
type Workspace = workspace!(rows: 100, cols: 100, refills: 32);

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut WORKSPACE: Workspace = Workspace::new();
    static mut MAP: [u8; 100 * 100 / 2] = [0; _];
    static mut PLACES: [Position; 32 + 32] = [Position::new(0, 0); _];

    let chip = pac::Peripherals::take().unwrap();
    // The internal oscillator is too loose for a UART.
    Clocks::new(chip.CLOCK).enable_ext_hfosc();
    let pins = p0::Parts::new(chip.GPIO);
    let mut delay = Timer::new(chip.TIMER1);

    // An LED of the matrix lights when its row is high and its column low.
    pins.p0_04.into_push_pull_output(Level::Low);
    let led = pins.p0_13.into_push_pull_output(Level::Low);

    let button = pins.p0_17.into_pullup_input().degrade();

    let serial_pins = Pins {
        txd: pins.p0_24.into_push_pull_output(Level::High).degrade(),
        rxd: pins.p0_25.into_floating_input().degrade(),
        cts: None,
        rts: None,
    };
    let mut serial = Uart::new(
        chip.UART0,
        serial_pins,
        Parity::EXCLUDED,
        Baudrate::BAUD115200,
    );
    // SAFETY: the HAL's driver is not in use yet, and never touches the interrupt mask.
    let uart = unsafe { &*pac::UART0::ptr() };
    uart.intenset.write(|w| w.rxdrdy().set());
    // The HAL primes the transmitter before enabling it. Where that is ignored, as in QEMU, every
    // write would wait for ever.
    delay.delay_us(200);
    if serial.write_ready() == Ok(false) {
        // SAFETY: any byte may be sent.
        uart.txd.write(|w| unsafe { w.bits(b'\r'.into()) });
    }

    let board = Microbit::new(chip.GPIOTE, chip.TIMER0, &button, Interrupt::UART0);
    let memory = Memory::new(WORKSPACE, MAP, PLACES);
    ignatius_firmware::run(board, serial, led, button, delay, memory);
    SCB::sys_reset()
}
