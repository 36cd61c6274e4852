//! How one cell is drawn. This follows the workbench's `web/board/sprites.js`.

use super::{layout::Layout, scene::CellStyle, theme::Ink};

/// Lengths are in pixels, from the cell's top left corner.
#[derive(Clone, Copy)]
pub(super) enum MarkShape {
    /// A square with round corners, whose corner is at `at`, `at`.
    Square { at: f64, side: f64, radius: f64 },
    /// The outline of a square, drawn inside it.
    Outline { at: f64, side: f64, stroke: f64 },
    /// An X between `near`, `near` and `far`, `far`.
    Cross { near: f64, far: f64, stroke: f64 },
    /// The top left corner, folded over.
    Fold { side: f64 },
}

impl MarkShape {
    pub fn covers(self, x: f64, y: f64) -> bool {
        let from = |centre: f64| ((x - centre).abs(), (y - centre).abs());
        match self {
            Self::Square { at, side, radius } => {
                let ((x, y), straight) = (from(at + side / 2.0), side / 2.0 - radius);
                (x - straight).max(0.0).hypot((y - straight).max(0.0)) <= radius
            }
            Self::Outline { at, side, stroke } => {
                let (x, y) = from(at + side / 2.0);
                (side / 2.0 - stroke..side / 2.0).contains(&x.max(y))
            }
            Self::Cross { near, far, stroke } => {
                let (x, y) = from(near.midpoint(far));
                let along = x.midpoint(y).min((far - near) / 2.0);
                (x - along).hypot(y - along) <= stroke / 2.0
            }
            Self::Fold { side } => x + y < side,
        }
    }
}

/// The colour that fills a cell, under its shapes.
pub(super) fn ground(look: CellStyle, layout: &Layout) -> Ink {
    match look.state() {
        _ if look.is_violation() && !layout.has_marks() => Ink::Violation,
        state @ (Ink::Alive | Ink::FixedAlive) if layout.grid_line() == 0 => state,
        Ink::FixedDead | Ink::FixedAlive => Ink::FixedDead,
        _ if look.is_violation() => Ink::ViolationFill,
        Ink::Alive => Ink::Dead,
        state => state,
    }
}

/// A cell's shapes, from the lowest to the one on top. The grid takes its last rows and columns.
pub(super) fn shapes(look: CellStyle, layout: &Layout) -> Vec<(MarkShape, Ink)> {
    let mut shapes = Vec::new();
    if !layout.has_marks() {
        return shapes;
    }
    let (inner, has_grid) = ((layout.size.pixels - layout.grid_line()) as f64, layout.grid_line() > 0);
    // A square of about this share of the cell is put on whole pixels, and so stays crisp.
    let inset = |share: f64| (inner * (1.0 - share) / 2.0).round().min(((inner - 1.0) / 2.0).floor());
    let centred = |share, radius| MarkShape::Square { at: inset(share), side: inner - 2.0 * inset(share), radius };

    if has_grid && matches!(look.state(), Ink::Alive | Ink::FixedAlive) {
        shapes.push((centred(0.92, 0.22 * inner), look.state()));
    }
    // So that colour is not the only sign of a fixed cell.
    match look.state() {
        Ink::FixedAlive if has_grid => shapes.push((MarkShape::Fold { side: 0.36 * inner }, Ink::Alive)),
        Ink::FixedDead if has_grid => shapes.push((MarkShape::Fold { side: 0.36 * inner }, Ink::FixedAlive)),
        _ => {}
    }
    // An X and a hint in one cell each give way a little, so that both can be read.
    let is_shared = look.is_violation() && look.hint().is_some();
    if look.is_violation() {
        let (near, far) = if is_shared { (0.2 * inner, 0.62 * inner) } else { (0.24 * inner, 0.76 * inner) };
        let cross = MarkShape::Cross { near, far, stroke: (0.125 * inner).max(1.3) };
        shapes.push((if has_grid { cross } else { centred(0.6, 0.0) }, Ink::Violation));
    }
    if let Some(delta) = look.hint() {
        let share = if delta == 0 { 0.22 } else { 0.24 + 0.075 * f64::from(delta.abs().min(6)) };
        let side = inner - 2.0 * inset(if is_shared { 0.07 + share / 2.0 } else { share });
        let at = if is_shared { inner - side - (0.09 * inner).round() } else { (inner - side) / 2.0 };
        // A worse hint is hollow, for those who cannot tell red from green.
        shapes.push(match delta {
            ..0 => (MarkShape::Square { at, side, radius: 0.0 }, Ink::Better),
            0 => (MarkShape::Square { at, side, radius: 0.0 }, Ink::Same),
            1.. => {
                (MarkShape::Outline { at, side, stroke: (inner / 22.0).round().max(1.0).min(side / 2.0) }, Ink::Worse)
            }
        });
    }
    shapes
}
