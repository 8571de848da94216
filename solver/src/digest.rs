//! Tells whether two lists of numbers are the same, without keeping either.

/// 2^32 over the golden ratio. It is odd, so multiplying by it loses nothing.
const SCRAMBLE: u32 = 0x9E37_79B1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Digest(u32);

impl Digest {
    pub(crate) const EMPTY: Self = Self(0);

    /// For the list with one more number. Half a turn brings the well mixed high bits down.
    pub(crate) const fn with(self, word: u32) -> Self {
        let mixed = (!self.0 ^ word).wrapping_mul(SCRAMBLE);
        Self(mixed.rotate_left(u16::BITS))
    }
}
