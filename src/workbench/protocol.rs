//! What the page may ask. `web/link/protocol.js` is the other half.
//!
//! The page and this module always ship together, so none of this is stored or promised.

use serde::Deserialize;
use serde_json::Value;

use super::tools::{CatalystCommand, WeldCommand};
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
    Fix(Fix),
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

    /// With `fresh`, the history starts here. A file that is a picture is left unopened, with the value `"picture"`.
    Open {
        source: Source,
        fresh: bool,
    },
    Export(Export),
    /// The board for the autosave.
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

    /// Keeps this text, or else the image file, for mosaics.
    Motif(Option<String>),
    /// Replaces the board with a mosaic, which is then a search like any other.
    Mosaic(MosaicSettings),
    Search {
        goal: SearchGoal,
        seed: u64,
    },
    /// Asks the question of the findings on show again.
    Retry {
        remedy: Remedy,
        seed: u64,
    },
    Noise(f64),
    /// Starts to evolve the board, unless that is under way.
    Play,
    /// Runs so many toggles or generations, or as many of them as fit in a slice.
    Advance(u64),
    /// Ends a search where it is, returns to generation 0, or else takes the last search's marks away.
    Stop,

    Weld(WeldCommand),
    Catalysts(CatalystCommand),
    CloseTool,
    /// Runs the open tool's job for a slice.
    ToolWork,
    /// Lists the weld's map, or so many of the best catalysts.
    ToolListing(u16),
}

impl PageCommand {
    /// Whether it leaves the step of the history open, and by itself calls for no new frame.
    pub fn is_passive(&self) -> bool {
        use PageCommand::*;
        matches!(self, Export(_) | Snapshot | Preview | Examples | Identify | Gallery { .. })
            || matches!(self, Motif(_) | Advance(_) | Noise(_) | ToolWork | ToolListing(_))
    }

    pub fn joins_step(&self) -> bool {
        matches!(self, Self::Paint { begin: false, .. } | Self::Move { begin: false, .. })
    }

    /// Whether it changes the board in a way that the user may not expect to end a search.
    pub fn is_edit(&self) -> bool {
        use PageCommand::*;
        matches!(self, Paint { .. } | Fix(_) | Rule(_) | Wrap(_) | Resize { .. } | Clear | Randomize { .. })
            || matches!(self, Move { .. } | Nudge(_) | Turn(_) | Erase | Paste { .. })
    }
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct MosaicSettings {
    pub width: u16,
    pub contrast: f64,
    pub invert: bool,
    pub seed: u64,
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
pub(super) enum Fix {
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
pub(super) enum Source {
    Blank {
        width: u32,
        height: u32,
    },
    /// A pattern in any format, or words with a link among them.
    File,
    /// As a file, but if it states no rule, the board's stays.
    Text,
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
    Link,
    Apgcode,
}

/// How a question is changed, so that it may have an answer or a proof.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Remedy {
    GoOn,
    Margin,
    WholeBoard,
    Nearest,
}

/// What a search is for.
#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub(super) enum SearchGoal {
    Stabilize {
        classic: bool,
        noise: f64,
    },
    Complete,
    Fewest,
    Shrink {
        generations: Option<u64>,
        #[serde(default, rename = "smallestBox")]
        smallest_box: bool,
    },
    Mosaic,
}

impl SearchGoal {
    pub fn name(self) -> &'static str {
        match self {
            Self::Stabilize { .. } => "stabilize",
            Self::Complete => "complete",
            Self::Fewest => "fewest",
            Self::Shrink { .. } => "shrink",
            Self::Mosaic => "mosaic",
        }
    }

    pub fn is_exact(self) -> bool {
        matches!(self, Self::Complete | Self::Fewest | Self::Shrink { .. })
    }

    /// Whether the search goes on from the board as the user edits it.
    pub fn takes_edits(self) -> bool {
        matches!(self, Self::Stabilize { .. })
    }
}

/// Coordinates arrive as 32 bits, so no sum of them overflows.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct Cell {
    x: i32,
    y: i32,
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

/// Anything that the user should be told.
pub(super) type Notices = Vec<String>;

/// What a command gives back.
#[derive(Default)]
pub(super) struct Reply {
    pub notes: Notices,
    pub value: Value,
    pub file: Option<Vec<u8>>,
}
