//! One command and its reply, sent again until that reply arrives, and the ways in which it can fail.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};
use std::{fmt, io};

use ignatius_wire::{Command, Excess, MAX_FRAME, Receiver, Refusal, Reply, VERSION, encode};

use super::line::Line;

/// The wait before a command is sent again: a few times what a slice of search takes at 16 MHz.
const RESEND_AFTER: Duration = Duration::from_millis(300);

/// Sends of one command before the board counts as dead. Counting them, rather than the time, lets
/// a suspended host carry on.
const SENDS: u32 = 20;

pub struct Link {
    line: Box<dyn Line>,
    arrived: VecDeque<u8>,
    receiver: Receiver,
    /// The id of the last command. It starts at random, so no reply to another host can match.
    id: u32,
}

impl Link {
    pub fn new(line: Box<dyn Line>) -> Self {
        Self {
            line,
            arrived: VecDeque::new(),
            receiver: Receiver::new(),
            id: RandomState::new().hash_one(()) as u32,
        }
    }

    /// Has the board carry out `command`, exactly once, and hands its reply to `take`.
    pub fn ask<T>(
        &mut self,
        command: &Command<'_>,
        take: impl FnOnce(Reply<'_>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        self.id = self.id.wrapping_add(1);
        let mut buffer = [0; MAX_FRAME];
        let bytes = encode(self.id, command, &mut buffer).expect("every command fits a frame");
        for _ in 0..SENDS {
            self.line.send(bytes).map_err(Fault::Line)?;
            let deadline = Instant::now() + RESEND_AFTER;
            while let Some(byte) = self.next_byte(deadline).map_err(Fault::Line)? {
                let frame = self.receiver.push(byte);
                if let Some(frame) = frame.filter(|frame| frame.id == self.id) {
                    return match frame.message.ok_or(Fault::OddReply)? {
                        Reply::Refused(Refusal::OutOfStep) => Err(Fault::Reset),
                        Reply::Refused(refusal) => Err(Fault::Refused(refusal)),
                        reply => take(reply),
                    };
                }
            }
        }
        Err(Fault::Silent)
    }

    /// `None` after `deadline`, even on a line that never stops talking.
    fn next_byte(&mut self, deadline: Instant) -> io::Result<Option<u8>> {
        while self.arrived.is_empty() {
            let Some(left) = deadline.checked_duration_since(Instant::now()) else {
                break;
            };
            self.arrived.extend(self.line.receive(left)?);
        }
        Ok(self.arrived.pop_front())
    }
}

/// Why an attempt at a job failed. It is displayed after the board's name.
#[derive(Debug)]
pub enum Fault {
    Line(io::Error),
    Silent,
    /// The board has forgotten the job; a new attempt may work.
    Reset,
    Version(u16),
    TooLarge(Excess),
    Refused(Refusal),
    OddReply,
    Endless,
    WrongRoute(String),
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(error) => write!(out, "is no longer connected: {error}"),
            Self::Silent => write!(
                out,
                "did not answer for {} seconds; is it running the Ignatius firmware?",
                (RESEND_AFTER * SENDS).as_secs()
            ),
            Self::Reset => write!(
                out,
                "was reset or interrupted during every attempt at the job"
            ),
            Self::Version(version) => write!(
                out,
                "speaks protocol version {version}, and this command version {VERSION}; update the older one"
            ),
            Self::TooLarge(Excess { what, found, limit }) => {
                write!(
                    out,
                    "cannot hold this job: the {what} is {found}, and its limit is {limit}"
                )
            }
            Self::Refused(Refusal::TooLarge) => {
                write!(out, "refused a job within its own limits as too large")
            }
            Self::Refused(Refusal::Invalid) => write!(out, "refused the job as invalid"),
            Self::Refused(Refusal::Unsupported) => write!(out, "does not support this job"),
            Self::Refused(_) => write!(out, "refused a command as out of order"),
            Self::OddReply => write!(out, "sent a reply that does not fit the command"),
            Self::Endless => write!(
                out,
                "kept working for longer than any search of this map takes"
            ),
            Self::WrongRoute(why) => write!(out, "sent a wrong answer: {why}"),
        }
    }
}
