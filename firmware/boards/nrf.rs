//! What both micro:bits share: waking on the button and the serial port, and the stopwatch.

use cortex_m::peripheral::NVIC;
use hal::gpio::{Input, Pin, PullUp};
use hal::gpiote::Gpiote;
use hal::pac::{self, Interrupt};
use ignatius_firmware::Board;

use crate::cortex;

pub struct Microbit<const MAX_COST: u8, const CORE_HZ: u32> {
    gpiote: Gpiote,
    stopwatch: pac::TIMER0,
    wakers: [Interrupt; 2],
}

impl<const MAX_COST: u8, const CORE_HZ: u32> Microbit<MAX_COST, CORE_HZ> {
    /// `serial` is the interrupt that a received byte raises.
    pub fn new(
        gpiote: pac::GPIOTE,
        stopwatch: pac::TIMER0,
        button: &Pin<Input<PullUp>>,
        serial: Interrupt,
    ) -> Self {
        let gpiote = Gpiote::new(gpiote);
        let channel = gpiote.channel0();
        channel.input_pin(button).toggle().enable_interrupt();

        stopwatch.bitmode.write(|w| w.bitmode()._32bit());
        // SAFETY: 0 is a valid prescaler, for 16 MHz.
        stopwatch.prescaler.write(|w| unsafe { w.bits(0) });

        let wakers = [serial, Interrupt::GPIOTE];
        cortex::wake_on(wakers);
        Self {
            gpiote,
            stopwatch,
            wakers,
        }
    }
}

impl<const MAX_COST: u8, const CORE_HZ: u32> Board for Microbit<MAX_COST, CORE_HZ> {
    const MAX_COST: u8 = MAX_COST;

    fn sleep(&mut self) {
        cortex_m::asm::wfi();
        self.gpiote.reset_events();
        self.wakers.into_iter().for_each(NVIC::unpend);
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
        cortex::make_room_in_log(CORE_HZ);
    }
}
