//! What a port says about its board beyond the embedded-hal traits.

use embedded_hal::digital::PinState;

/// The particulars of a board. Every item has a default, and so will every item added later.
pub trait Board {
    /// The dearest cell that the host may send. Up to 15, a cell takes half a byte of the map
    /// buffer; above that it takes a byte, and the search is compiled a second time.
    const MAX_COST: u8 = 15;

    /// The level that lights the LED.
    const LED_ON: PinState = PinState::High;

    /// The level of the button while it is pressed.
    const BUTTON_DOWN: PinState = PinState::Low;

    /// Whether the demo runs at boot, or only on a button press.
    const DEMO_AT_BOOT: bool = true;

    /// Sleeps until a byte arrives or the button changes, either way.
    ///
    /// It must return at once if that has happened since it last returned, and may return early.
    /// The default does not sleep.
    fn sleep(&mut self) {}

    /// Starts timing a slice of a search.
    fn start_stopwatch(&mut self) {}

    /// The timer ticks since [`Board::start_stopwatch`]. The host is told their sum.
    fn stop_stopwatch(&mut self) -> u32 {
        0
    }

    /// The most bytes of stack used since reset, or 0 if that is not measured.
    fn stack_peak(&mut self) -> u32 {
        0
    }

    /// Called before each defmt message, which takes at most
    /// [`MAX_LOG_MESSAGE`](crate::MAX_LOG_MESSAGE) bytes: the place to keep a logger from blocking.
    fn before_log(&mut self) {}
}
