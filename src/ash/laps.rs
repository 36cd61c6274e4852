//! The loop that steps every pane that is awake.

use fearless_simd::Simd;

use super::{
    pane::{PaneLayout, step_pane},
    sites::Sites,
};
use crate::simulate::logic::{Circuit, Kernel};

/// Runs eight generations at a time, until it has done `laps` of them, all panes sleep or those in use reach further.
pub(super) struct Laps<'a> {
    pub sites: &'a mut Sites,
    pub layout: &'a PaneLayout,
    /// Counts down.
    pub laps: &'a mut u64,
    /// Counts the panes stepped.
    pub steps: &'a mut u64,
}

impl Kernel for Laps<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, circuit: &mut impl Circuit<S>) {
        let extent = self.sites.extent;
        while *self.laps > 0 && !self.sites.awake[1].blocks.is_empty() && self.sites.extent == extent {
            *self.steps += step_layer::<S, 1>(simd, circuit, self.sites, self.layout);
            *self.steps += step_layer::<S, 0>(simd, circuit, self.sites, self.layout);
            *self.laps -= 1;
        }
    }
}

/// Returns how many panes there were.
#[inline(always)]
fn step_layer<S: Simd, const LAYER: usize>(
    simd: S,
    circuit: &mut impl Circuit<S>,
    sites: &mut Sites,
    layout: &PaneLayout,
) -> u64 {
    let stride = sites.stride as usize;
    let mut steps = 0;
    while let Some(block) = sites.awake[LAYER].blocks.pop() {
        let mut left = std::mem::take(&mut sites.awake[LAYER].words[block as usize]);
        let first = sites.index(sites.corners[block as usize]);
        let mut changes = [0; 4];
        let panes = sites.panes_mut();
        steps += u64::from(left.count_ones());
        // No address or branch here depends on a result, so the processor can start on the next pane meanwhile.
        while left != 0 {
            let bit = left & left.wrapping_neg();
            let number = left.trailing_zeros() as usize;
            let site = first + number / 8 * stride + number % 8;
            let changed = step_pane::<S, LAYER>(simd, circuit, panes, site, stride, layout);
            for (sites, changed) in changes.iter_mut().zip(changed) {
                *sites = std::hint::select_unpredictable(changed != 0, *sites | bit, *sites);
            }
            left ^= bit;
        }
        sites.wake::<LAYER>(block as usize, changes);
    }
    steps
}
