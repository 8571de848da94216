//! The upper halves of the links, for a queue of more than 65,535 entries.
//!
//! They lie apart from the entries, so that a shorter queue spends no memory on them. Bare metal
//! goes without, and spends no instructions either.

pub(crate) use chosen::LongLinks;

#[cfg(not(target_os = "none"))]
mod chosen {
    /// A word for each list and then for each entry, or none at all.
    #[derive(Default)]
    pub(crate) struct LongLinks<'a>(&'a mut [u16]);

    impl<'a> LongLinks<'a> {
        pub(crate) const ARE_SUPPORTED: bool = true;

        pub(crate) fn new(words: &'a mut [u16]) -> Self {
            Self(words)
        }

        #[inline(always)]
        pub(crate) fn words(&mut self) -> &mut [u16] {
            self.0
        }
    }
}

#[cfg(target_os = "none")]
mod chosen {
    #[derive(Default)]
    pub(crate) struct LongLinks<'a>(core::marker::PhantomData<&'a mut [u16]>);

    impl<'a> LongLinks<'a> {
        pub(crate) const ARE_SUPPORTED: bool = false;

        #[inline(always)]
        pub(crate) fn new(_words: &'a mut [u16]) -> Self {
            Self::default()
        }

        #[inline(always)]
        pub(crate) fn words(&mut self) -> &mut [u16] {
            &mut []
        }
    }
}
