//! Noise to add to costs.
//!
//! Taking the least of several costs, each less a Gumbel variate, picks each with probability proportional to
//! e^−cost, as probSAT does (Balint and Schöning), with no sums or divisions. Only integers go into it.

use std::sync::LazyLock;

/// The binary logarithm, with 16 binary places in and out.
fn log2(value: i64) -> i64 {
    let whole = i64::from(value.ilog2());
    let (mut mantissa, mut log) = ((value << 30) >> whole, whole - 16);
    for _ in 0..16 {
        mantissa = (mantissa * mantissa) >> 30;
        let digit = mantissa >> 31;
        mantissa >>= digit;
        log = 2 * log + digit;
    }
    log
}

/// ln(−ln u) at 256 evenly spaced u, up to a constant, in 256ths of a nat.
static QUANTILES: LazyLock<[i32; 256]> = LazyLock::new(|| {
    const LN_2_IN_256THS: i64 = 177;
    std::array::from_fn(|i| ((log2(-log2(256 * i as i64 + 128)) * LN_2_IN_256THS) >> 16) as i32)
});

#[derive(Clone, Copy)]
pub(super) struct Noise {
    quantiles: &'static [i32; 256],
    /// In 256ths.
    temperature: i32,
}

impl Noise {
    /// `level` is the user's noise: 0 gives none, 1/3 the temperature that the costs are tuned for, and 1 a great deal.
    pub fn new(level: f64) -> Self {
        Self { quantiles: &QUANTILES, temperature: (512.0 * level / (1.0 - level)).round().min(16_384.0) as i32 }
    }

    /// The noise for a uniformly random byte, in units of cost.
    #[inline]
    pub fn cost(self, byte: u8) -> i32 {
        (self.quantiles[usize::from(byte)] * self.temperature + (1 << 12)) >> 13
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_toggle_that_costs_a_nat_more_is_e_times_less_likely() {
        let noise = Noise::new(1.0 / 3.0);
        let pairs = || (0..=255).flat_map(|a| (0..=255).map(move |b| noise.cost(a) - noise.cost(b)));
        let odds = pairs().filter(|&gap| gap <= 8).count() as f64 / pairs().filter(|&gap| gap > 8).count() as f64;
        assert!((odds.ln() - 1.0).abs() < 0.1, "{odds}");
    }
}
