//! The BBC micro:bit v1: serial over its USB port, button A, and the top left LED.

#![no_std]
#![no_main]

mod cortex;

use cortex_m::peripheral::{NVIC, SCB};
use embedded_hal::delay::DelayNs;
use embedded_io::WriteReady;
use ignatius::{Position, workspace};
use ignatius_firmware::{Board, Memory};
use nrf51_hal::gpio::{Level, p0};
use nrf51_hal::gpiote::Gpiote;
use nrf51_hal::pac::{self, Interrupt};
use nrf51_hal::uart::{Baudrate, Parity, Pins, Uart};
use nrf51_hal::{Clocks, Timer};

type Workspace = workspace!(rows: 100, cols: 100, refills: 32);

const WAKERS: [Interrupt; 2] = [Interrupt::UART0, Interrupt::GPIOTE];

struct Microbit {
    gpiote: Gpiote,
    stopwatch: pac::TIMER0,
}

impl Board for Microbit {
    fn sleep(&mut self) {
        cortex_m::asm::wfi();
        self.gpiote.reset_events();
        WAKERS.into_iter().for_each(NVIC::unpend);
    }

    fn start_stopwatch(&mut self) {
        // SAFETY: here and below, writing 1 is how a task is triggered.
        self.stopwatch.tasks_clear.write(|w| unsafe { w.bits(1) });
        self.stopwatch.tasks_start.write(|w| unsafe { w.bits(1) });
    }

    fn stop_stopwatch(&mut self) -> u32 {
        self.stopwatch.tasks_capture[0].write(|w| unsafe { w.bits(1) });
        self.stopwatch.tasks_stop.write(|w| unsafe { w.bits(1) });
        self.stopwatch.cc[0].read().bits()
    }

    fn stack_peak(&mut self) -> u32 {
        cortex::stack_peak()
    }

    fn before_log(&mut self) {
        cortex::make_room_in_log();
    }
}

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
    let gpiote = Gpiote::new(chip.GPIOTE);
    gpiote
        .channel0()
        .input_pin(&button)
        .toggle()
        .enable_interrupt();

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

    let stopwatch = chip.TIMER0;
    stopwatch.bitmode.write(|w| w.bitmode()._32bit());
    // SAFETY: 0 is a valid prescaler, for 16 MHz.
    stopwatch.prescaler.write(|w| unsafe { w.bits(0) });

    cortex::wake_on(WAKERS);

    let board = Microbit { gpiote, stopwatch };
    let memory = Memory::new(WORKSPACE, MAP, PLACES);
    ignatius_firmware::run(board, serial, led, button, delay, memory);
    SCB::sys_reset()
}
