//! Variables and literals.

use std::ops::Not;

/// A Boolean unknown, numbered from 0.
pub(crate) type Variable = u32;

/// The claim that a variable has a value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Literal(pub(super) u32);

impl Literal {
    #[inline]
    pub fn new(variable: Variable, value: bool) -> Self {
        Self(variable << 1 | u32::from(value))
    }

    #[inline]
    pub fn variable(self) -> Variable {
        self.0 >> 1
    }

    /// The value of its variable that makes it true.
    #[inline]
    pub fn value(self) -> bool {
        self.0 & 1 == 1
    }

    /// Whether it is true, given the value of every variable.
    #[inline]
    pub fn holds(self, values: &[bool]) -> bool {
        values[self.variable() as usize] == self.value()
    }

    /// Its place in a list of all literals.
    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}
