//! Room for vectors.

use std::ops::{Deref, DerefMut};

/// The bytes of a cache line, and of the widest vector.
const LINE: usize = 64;

/// Numbers that start on a cache line, since a vector that straddles two is slow to write and read back.
///
/// The allocator is not asked for that. glibc's does not use such a block again once it is freed, so a long run that
/// makes many would grow without end.
#[derive(Default)]
pub(crate) struct Aligned<T = u64> {
    numbers: Vec<T>,
    start: usize,
}

impl<T: Clone + Default> Aligned<T> {
    pub fn zeros(count: usize) -> Self {
        let mut numbers = vec![T::default(); count + LINE / size_of::<T>()];
        let start = numbers.as_ptr().addr().wrapping_neg() % LINE / size_of::<T>();
        numbers.truncate(start + count);
        Self { numbers, start }
    }
}

impl<T> Deref for Aligned<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.numbers[self.start..]
    }
}

impl<T> DerefMut for Aligned<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.numbers[self.start..]
    }
}
