//! What every Cortex-M board shares: waking, the log's transport, the stack gauge, and a reset on any fault.

use core::panic::PanicInfo;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use cortex_m::interrupt::InterruptNumber;
use cortex_m::peripheral::{NVIC, SCB};
use cortex_m_rt::{STACK_PAINT_VALUE, exception};
use ignatius_firmware::MAX_LOG_MESSAGE;

/// SEGGER's RTT control block, as far as its first channel. A probe reads and writes it too.
#[repr(C)]
struct RttBlock {
    header: [u32; 8],
    size: u32,
    write: AtomicU32,
    read: AtomicU32,
    mode: AtomicU32,
}

unsafe extern "C" {
    safe static _SEGGER_RTT: RttBlock;
    static _stack_start: u32;
    static _stack_end: u32;
}

/// Lets these interrupts end a `wfi`. All interrupts stay disabled, so none needs a handler.
pub fn wake_on(interrupts: impl IntoIterator<Item: InterruptNumber>) {
    cortex_m::interrupt::disable();
    for interrupt in interrupts {
        // SAFETY: no handler runs, so no critical section can be broken.
        unsafe { NVIC::unmask(interrupt) };
    }
}

/// Waits for a probe to make room for a message, and after about a second gives it up as gone.
///
/// probe-rs switches RTT to blocking so as to lose nothing. If it is then killed or unplugged, that
/// mode stays, and the first full buffer would stop the board for good.
#[inline(never)]
pub fn make_room_in_log(core_hz: u32) {
    const NON_BLOCKING: u32 = 1;
    const LOOKS: u32 = 1024;
    // `delay` counts the turns of a loop, which take 4 cycles on a Cortex-M0 and 3 on an M4.
    const CYCLES_PER_TURN: u32 = 4;

    let rtt = &_SEGGER_RTT;
    for _ in 0..LOOKS {
        let (write, read) = (rtt.write.load(Relaxed), rtt.read.load(Relaxed));
        let room = if read > write { read } else { read + rtt.size } - write - 1;
        if !defmt_rtt::in_blocking_mode() || room as usize >= MAX_LOG_MESSAGE {
            return;
        }
        cortex_m::asm::delay(core_hz / (LOOKS * CYCLES_PER_TURN));
    }
    rtt.mode.store(NON_BLOCKING, Relaxed);
}

/// The most bytes of stack used since reset: cortex-m-rt paints it, and use wears the paint off.
pub fn stack_peak() -> u32 {
    let top = (&raw const _stack_start).addr();
    let mut word = &raw const _stack_end;
    // SAFETY: every word between the two symbols is aligned RAM that was written at reset.
    while word.addr() < top && unsafe { word.read_volatile() } == STACK_PAINT_VALUE {
        word = word.wrapping_add(1);
    }
    (top - word.addr()) as u32
}

// After a reset the host retries or fails clearly; a halted board would need its power cycled.
#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    if let Some(place) = info.location() {
        // As on the slowest board; a faster one only gives up sooner.
        make_room_in_log(16_000_000);
        defmt::println!("panic at {=str}:{=u32}", place.file(), place.line());
    }
    SCB::sys_reset()
}

#[exception(trampoline = false)]
unsafe fn HardFault() -> ! {
    SCB::sys_reset()
}
