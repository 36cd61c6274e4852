//! What the page may ask. `web/link/protocol.js` is the other half.
//!
//! The page and this module always ship together, so none of this but [`StoredDrawing`] is stored or promised.

use serde::{Deserialize, Serialize};

use super::editor::drawing::Answerer;
use crate::life::{Point, Rect};

/// Where a gesture is several commands, the first has `begin` set, and the rest join its step of the history.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum PageCommand {
    /// Paints a line with the opposite of what the stroke's first cell was.
    Paint {
        layer: Brush,
        from: Cell,
        to: Cell,
        begin: bool,
    },
    Clear,
    Randomize {
        density: f64,
        seed: u64,
    },
    Fix(FixedCells),
    Rule(String),
    Wrap(bool),
    Resize {
        width: u32,
        height: u32,
    },
    Symmetry(String),
    Undo,
    Redo,

    Select(Option<Area>),
    SelectAll,
    /// Puts the selection's top left corner at `to`, or as near as the board allows.
    Move {
        to: Cell,
        begin: bool,
    },
    /// Moves it from wherever it is by then, since keys can come faster than updates.
    Nudge(Cell),
    Turn(Reorientation),
    /// Removes the selected cells together with their marks.
    Erase,
    Paste {
        centre: Cell,
    },

    Open(Opening),
    Export(Export),
    /// A board for the autosave.
    Snapshot,
    /// Describes the file, for the list of recent boards.
    Preview,
    /// Lists the examples.
    Examples,
    /// Puts what the board is into the status. It can take longer than a click may.
    Identify,
    /// Lists fresh still lifes in the board's rule and symmetry.
    Gallery {
        side: u8,
        seed: u64,
    },

    /// Starts to evolve the board, unless that is under way.
    Play,
    /// Runs so many generations, or as many of them as fit in a slice.
    Advance(u64),
    /// Makes the generation on show the board.
    UseGeneration,
    /// Ends a search where it is, returns to generation 0, or else takes the last search's marks away.
    Stop,

    /// Runs the open card's job for a slice, or for so many toggles of a walk.
    Work(u64),
    /// Gives what the open card has found, at most so many.
    Listing(u16),
    CloseCard,
}

impl PageCommand {
    /// Whether it leaves the step of the history open, and by itself calls for no new frame.
    pub fn is_passive(&self) -> bool {
        use PageCommand::*;
        matches!(self, Export(_) | Snapshot | Preview | Examples | Identify | Gallery { .. })
            || matches!(self, Advance(_) | Work(_) | Listing(_))
    }

    pub fn joins_step(&self) -> bool {
        matches!(self, Self::Paint { begin: false, .. } | Self::Move { begin: false, .. })
    }
}

/// A file that is a picture is left unopened, with the value `"picture"`.
#[derive(Deserialize)]
pub(super) struct Opening {
    pub source: BoardSource,
    /// The history starts here.
    #[serde(default)]
    pub fresh: bool,
    /// A board has none unless it is given one.
    pub symmetry: Option<String>,
    pub drawing: Option<StoredDrawing>,
    /// The piece that a stored board is, as the command writes one.
    pub piece: Option<String>,
}

/// What the user drew, where a stored board is a search's answer. The autosave keeps this as it is.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct StoredDrawing {
    pub rle: String,
    pub answered_by: Answerer,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Brush {
    Alive,
    Fixed,
}

/// Which cells of the selection, or else of the board, end up fixed.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum FixedCells {
    All,
    Live,
    None,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Reorientation {
    Clockwise,
    Anticlockwise,
    LeftRight,
    TopBottom,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum BoardSource {
    Blank {
        width: u32,
        height: u32,
    },
    /// A pattern in any format, or words with a link among them.
    File,
    /// As a file, but the user's own work. If it states no rule, the board's stays.
    Text,
    /// An example, a signal or a well-known object, by its name.
    Example(String),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Export {
    /// The generation on show, as RLE: with `plain`, without the fixed marks.
    Shown {
        plain: bool,
    },
    /// The selected part of it, or else all.
    Selection {
        plain: bool,
    },
    /// A picture of that.
    Png {
        dark: bool,
    },
    Svg {
        dark: bool,
    },
    /// The piece that it is, as JSON.
    Piece,
    Link,
    Apgcode,
}

/// Coordinates arrive as 32 bits, so no sum of them overflows.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub(super) struct Cell {
    x: i32,
    y: i32,
}

/// For a cell of the workbench, which is within a billion of the origin.
impl From<Point> for Cell {
    fn from(Point { x, y }: Point) -> Self {
        Self { x: x as i32, y: y as i32 }
    }
}

impl From<Cell> for Point {
    fn from(Cell { x, y }: Cell) -> Self {
        Self::new(x.into(), y.into())
    }
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
pub(super) struct Area {
    x: i32,
    y: i32,
    pub width: u32,
    pub height: u32,
}

impl From<Area> for Rect {
    fn from(Area { x, y, width, height }: Area) -> Self {
        Self::new(x.into(), y.into(), width.into(), height.into())
    }
}
