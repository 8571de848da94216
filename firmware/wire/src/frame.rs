//! Frames: a mark for the direction, an id, a message and a CRC-32, in COBS between two zero bytes.
//!
//! The leading zero ends whatever came before, so boot text or half a frame never spoils the next.

use crc::{CRC_32_ISO_HDLC, Crc, NoTable};
use serde::{Deserialize, Serialize};

/// The longest frame, with both of its zeros.
pub const MAX_FRAME: usize = 144;

// A table would take a kilobyte of flash, and the line is slower than this by far.
static CRC: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);

/// What a frame carries: a command or a reply.
pub trait Message<'a>: Serialize + Deserialize<'a> {
    /// The frame's first byte. It keeps a line that echoes from turning a reply into a command.
    const MARK: u8;

    /// Whether bytes after this message are fields of a later version that are safe to skip.
    fn may_have_grown(&self) -> bool;
}

/// A frame that arrived intact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame<M> {
    /// The number that pairs a reply with its command.
    pub id: u32,
    /// `None` if the message is not one that this version knows.
    pub message: Option<M>,
}

/// Writes a frame into `buffer` and returns the part to send, or `None` if it does not fit.
#[inline(never)] // Keeps its buffer off the stack while a board searches.
pub fn encode<'a, 'b, M: Message<'a>>(
    id: u32,
    message: &M,
    buffer: &'b mut [u8],
) -> Option<&'b [u8]> {
    let mut content = [0; MAX_FRAME];
    let fields = (M::MARK, id.to_le_bytes(), message);
    let length = postcard::to_slice(&fields, &mut content).ok()?.len();
    let (sealed, rest) = content.split_at_mut(length);
    *rest.first_chunk_mut()? = CRC.checksum(sealed).to_le_bytes();

    let (lead, rest) = buffer.split_first_mut()?;
    let stuffed = cobs::try_encode(&content[..length + size_of::<u32>()], rest).ok()?;
    (*lead, *rest.get_mut(stuffed)?) = (0, 0);
    buffer.get(..stuffed + 2)
}

/// Picks the intact frames out of a stream of bytes, and drops everything else.
#[derive(Debug)]
pub struct Receiver {
    bytes: [u8; MAX_FRAME - 2],
    /// Bytes since the last zero; more than `bytes` holds while too long a run is being skipped.
    length: usize,
}

impl Receiver {
    /// A receiver that has seen nothing.
    pub const fn new() -> Self {
        Self {
            bytes: [0; MAX_FRAME - 2],
            length: 0,
        }
    }

    /// Takes the next byte from the line, and returns the frame that it completes.
    pub fn push<'a, M: Message<'a>>(&'a mut self, byte: u8) -> Option<Frame<M>> {
        if byte == 0 {
            let length = core::mem::take(&mut self.length);
            return decode(self.bytes.get_mut(..length)?);
        }
        if let Some(slot) = self.bytes.get_mut(self.length) {
            *slot = byte;
        }
        self.length = self.length.saturating_add(1);
        None
    }
}

impl Default for Receiver {
    fn default() -> Self {
        Self::new()
    }
}

#[inline(never)] // Keeps its locals off the stack while a board searches.
fn decode<'a, M: Message<'a>>(stuffed: &'a mut [u8]) -> Option<Frame<M>> {
    let length = cobs::decode_in_place(stuffed).ok()?;
    let (content, crc) = stuffed.get(..length)?.split_last_chunk()?;
    let (&[mark, id @ ..], body) = content.split_first_chunk::<5>()?;
    if mark != M::MARK || CRC.checksum(content) != u32::from_le_bytes(*crc) {
        return None;
    }
    let message = postcard::take_from_bytes::<M>(body)
        .ok()
        .filter(|(message, rest)| rest.is_empty() || message.may_have_grown())
        .map(|(message, _)| message);
    Some(Frame {
        id: u32::from_le_bytes(id),
        message,
    })
}
