//! The main loop: the demo on a button press, a reply to each command, and sleep in between.

use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{InputPin, OutputPin};
use embedded_io::{Read, ReadReady, Write};
use ignatius::Storage;
use ignatius_wire::Receiver;

use crate::board::Board;
use crate::button::Button;
use crate::demo;
use crate::memory::Memory;
use crate::server::Server;

/// Runs the firmware. It returns only if `serial` reports the end of its input, which no UART does.
///
/// `serial` is set to 115200 baud, 8N1, and needs no buffer: the host waits for each reply. `led`
/// is lit while the board works, and `delay` times the button's bounce. Errors from the devices are
/// survived: a byte lost on the line is one more fault for the host to retry.
pub fn run<B: Board>(
    mut board: B,
    mut serial: impl Read + ReadReady + Write,
    mut led: impl OutputPin,
    button: impl InputPin,
    delay: impl DelayNs,
    mut memory: Memory<'_, impl Storage>,
) {
    let mut show_busy = |busy: bool| {
        let _ = led.set_state(if busy { B::LED_ON } else { !B::LED_ON });
    };
    let mut button = Button::new(button, delay, B::BUTTON_DOWN);
    let mut receiver = Receiver::new();
    let mut server = Server::new();
    let mut demo_due = B::DEMO_AT_BOOT;
    show_busy(false);
    loop {
        if core::mem::take(&mut demo_due) || button.pressed() {
            // The demo overwrites the workspace, so a host in mid-job has to start again.
            server.forget_host();
            show_busy(true);
            demo::show(&mut board, &mut serial, &mut memory);
            show_busy(false);
        } else if serial.read_ready().unwrap_or(true) {
            let mut byte = [0];
            match serial.read(&mut byte) {
                Ok(0) => return,
                Ok(_) => {}
                Err(_) => continue,
            }
            if let Some(frame) = receiver.push(byte[0]) {
                show_busy(true);
                let reply = server.answer(&frame, &mut board, &mut memory);
                let _ = serial.write_all(reply).and_then(|()| serial.flush());
                show_busy(false);
            }
        } else {
            board.sleep();
        }
    }
}
