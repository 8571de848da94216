//! A route's steps, gathered into one reply's worth of move codes.

use ignatius::{Error, Reading, Step};
use ignatius_wire::Refusal;

use crate::convert::move_code;

/// Reading a budget route searches each leg again. A reply is sent after this many pauses in that.
pub const PAUSES_PER_READ: u32 = 4;

/// Fills `moves`, unless the reading keeps pausing. Returns their number, and whether the route ends.
pub fn gather(
    moves: &mut [u8],
    mut read: impl FnMut() -> Result<Reading, Error>,
) -> Result<(usize, bool), Refusal> {
    let (mut count, mut pauses) = (0, 0);
    while count < moves.len() && pauses < PAUSES_PER_READ {
        match read().or(Err(Refusal::Invalid))? {
            Reading::Step(Step { direction, .. }) => {
                if let Some(direction) = direction {
                    moves[count] = move_code(direction)?;
                    count += 1;
                }
            }
            Reading::Pending => pauses += 1,
            Reading::Done => return Ok((count, true)),
            _ => return Err(Refusal::Unsupported),
        }
    }
    Ok((count, false))
}
