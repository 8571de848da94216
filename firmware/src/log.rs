//! The defmt log, which exists only on bare metal.

use crate::board::Board;

/// The most bytes that one defmt message of the application takes, once encoded.
pub const MAX_LOG_MESSAGE: usize = 64;

/// Logs one line. `println!` has no level, so the log does not depend on `DEFMT_LOG` being set.
macro_rules! log {
    ($board:expr, $format:literal $(, $argument:expr)*) => {{
        $board.before_log();
        #[cfg(all(feature = "defmt", target_os = "none"))]
        defmt::println!($format $(, $argument)*);
        #[cfg(not(all(feature = "defmt", target_os = "none")))]
        let _ = ($($argument,)*);
    }};
}

pub(crate) use log;

/// Logs how a search ended.
pub fn log_cost(board: &mut impl Board, cost: Option<u64>) {
    match cost {
        Some(cost) => log!(board, "cost {=u64}", cost),
        None => log!(board, "no route"),
    }
}
