//! What only the two judge problems need: the 8x8 timer search, and the timeline of HDU 1026.

pub(crate) mod timeline;
pub(crate) mod timer;
