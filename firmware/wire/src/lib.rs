//! The messages between host and board.
