//! Turns a button's level into presses.

use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{InputPin, PinState};

/// Longer than a switch bounces.
const SETTLE_MS: u32 = 20;

pub struct Button<Pin, Delay> {
    pin: Pin,
    delay: Delay,
    down_level: PinState,
    down: bool,
}

impl<Pin: InputPin, Delay: DelayNs> Button<Pin, Delay> {
    /// A button that is down from the start has not been pressed.
    pub fn new(pin: Pin, delay: Delay, down_level: PinState) -> Self {
        let mut button = Self {
            pin,
            delay,
            down_level,
            down: false,
        };
        button.down = button.reads_down();
        button
    }

    /// Whether the button has gone down, and stayed down, since the last call.
    pub fn pressed(&mut self) -> bool {
        if self.reads_down() == self.down {
            return false;
        }
        self.delay.delay_ms(SETTLE_MS);
        let was_down = self.down;
        self.down = self.reads_down();
        self.down && !was_down
    }

    fn reads_down(&mut self) -> bool {
        let level = self.pin.is_high().map(PinState::from);
        level.map_or(self.down, |level| level == self.down_level)
    }
}
