//! Truth tables of up to nine inputs.

use std::array;

use crate::life::ones;

pub(crate) const MAX_INPUTS: usize = 9;

/// One bit for each code.
type CodeBits = [u64; 8];

/// For each input, the codes in which it is true.
const WITH_INPUT: [CodeBits; MAX_INPUTS] = {
    let (mut sets, mut bit) = ([[0; 8]; MAX_INPUTS], 0);
    while bit < MAX_INPUTS << MAX_INPUTS {
        let (input, code) = (bit >> MAX_INPUTS, bit % (1 << MAX_INPUTS));
        sets[input][code / 64] |= (code as u64 >> input & 1) << (code % 64);
        bit += 1;
    }
    sets
};

/// The combinations of its inputs that a constraint allows. Input `i` is bit `i` of a *code*.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TruthTable {
    allowed: CodeBits,
    inputs: u8,
}

impl TruthTable {
    pub fn from_fn(inputs: usize, allows: impl Fn(usize) -> bool) -> Self {
        let mut allowed = [0; 8];
        (0..1 << inputs).for_each(|code| allowed[code / 64] |= u64::from(allows(code)) << (code % 64));
        Self { allowed, inputs: inputs as u8 }
    }

    pub fn inputs(&self) -> usize {
        self.inputs.into()
    }

    #[inline]
    pub fn allows(&self, code: usize) -> bool {
        self.allowed[code / 64 % 8] >> (code % 64) & 1 == 1
    }

    pub fn allows_none(&self) -> bool {
        self.allowed.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn allows_all(&self) -> bool {
        self.allowed.iter().map(|word| word.count_ones()).sum::<u32>() == 1 << self.inputs
    }

    /// The allowed codes, in order.
    pub fn codes(&self) -> impl Iterator<Item = usize> + use<> {
        (0..).step_by(64).zip(self.allowed).flat_map(|(first, word)| ones(word).map(move |bit| first + bit as usize))
    }

    /// What this and `other` both allow.
    pub fn intersection(&self, other: &Self) -> Self {
        Self { allowed: array::from_fn(|word| self.allowed[word] & other.allowed[word]), inputs: self.inputs }
    }

    /// The table that allows a code if this one allows it with a set of inputs inverted.
    pub fn with_inverted(&self, set: usize) -> Self {
        let mut allowed: CodeBits = array::from_fn(|word| self.allowed[word ^ set >> 6]);
        for input in ones(set as u64 % 64) {
            let (upper, distance) = (WITH_INPUT[input as usize][0], 1 << input);
            allowed = allowed.map(|word| (word & upper) >> distance | (word & !upper) << distance);
        }
        Self { allowed, inputs: self.inputs }
    }

    /// Only the codes in which this input has this value.
    #[inline]
    pub fn with_input(&self, input: usize, value: bool) -> Self {
        let invert = if value { 0 } else { u64::MAX };
        Self { allowed: array::from_fn(|i| self.allowed[i] & (WITH_INPUT[input][i] ^ invert)), inputs: self.inputs }
    }

    /// Only the codes that agree with `values` on the set of inputs `known`.
    pub fn given(&self, known: usize, values: usize) -> Self {
        ones(known as u64).fold(*self, |table, input| table.with_input(input as usize, values >> input & 1 == 1))
    }

    /// Of a set of inputs whose values leave nothing allowed, a minimal one that still does.
    pub fn minimal_conflict(&self, known: usize, values: usize) -> usize {
        ones(known as u64).fold(known, |needed, input| {
            let fewer = needed & !(1 << input);
            if self.given(fewer, values).allows_none() { fewer } else { needed }
        })
    }
}
