//! Finding out beforehand whether a large job fits in memory, since an allocation that fails ends the process.

use super::{Error, Rect, Result};

/// Less than this is not worth asking about.
const SMALL: u128 = 32 << 20;

/// Refuses `what`, a job on a board, if the system will not grant so many further bits for each of its cells.
pub(crate) fn check_memory(what: &str, board: Rect, bits_per_cell: u64) -> Result<()> {
    let bytes = board.area() * u128::from(bits_per_cell) / 8;
    let is_granted = || {
        let mut trial = Vec::<u8>::new();
        let is_reserved = usize::try_from(bytes).is_ok_and(|bytes| trial.try_reserve_exact(bytes).is_ok());
        // Or else the compiler would leave out an allocation that is never used.
        std::hint::black_box(&trial);
        is_reserved
    };
    if bytes < SMALL || is_granted() {
        return Ok(());
    }
    let Rect { width, height, .. } = board;
    Err(Error::too_large(format!(
        "not enough memory: at {width}x{height}, {what} needs about {} MB more, which the system refuses",
        bytes.div_ceil(10_000_000) * 10
    )))
}
