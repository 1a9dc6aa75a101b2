/// A bit set of locations, up to [`Layout::MAX_LOCATION`](super::Layout::MAX_LOCATION).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct LocationSet(pub(crate) [u32; 8]);

impl LocationSet {
    /// Ignores a `location` above the maximum, which no attribute can have.
    pub(crate) fn insert(&mut self, location: u32) {
        if let Some(word) = self.0.get_mut(location as usize / 32) {
            *word |= 1 << (location % 32);
        }
    }

    pub(crate) fn contains(&self, location: u32) -> bool {
        self.0[location as usize / 32] >> (location % 32) & 1 != 0
    }

    #[inline]
    pub(crate) fn for_each(self, mut visit: impl FnMut(u32)) {
        for (word_index, mut word) in (0..).zip(self.0) {
            while word != 0 {
                visit(32 * word_index + word.trailing_zeros());
                word &= word - 1;
            }
        }
    }
}
