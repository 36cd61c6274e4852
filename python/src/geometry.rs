//! Rectangles as Python has them.

use still_life::Rect;

/// A rectangle's x, y, width and height.
pub type RectTuple = (i64, i64, u64, u64);

pub fn rect((x, y, width, height): RectTuple) -> Rect {
    Rect::new(x, y, width, height)
}

pub fn rect_tuple(Rect { x, y, width, height }: Rect) -> RectTuple {
    (x, y, width, height)
}
