//! A reaction, and the cells in which a catalyst for it may lie.

use std::io::{BufRead, Read};

use super::{CatalyzeOptions, barrister};
use crate::{
    catalyst::ProblemCells,
    format::{ReadOptions, SIX_WARNING, UNKNOWN_WARNING},
    life::{BitGrid, Board, Error, Generations, Margin, Mask, Pattern, Point, Rect, Result, Rule, Topology},
};

/// Far more than the text of the largest board.
const MAX_BYTES: u64 = 16 << 20;

/// Active cells, and a background of which some cells are unknown.
#[derive(Clone, Debug)]
pub struct CatalystProblem {
    pub(super) stage: ProblemCells,
    /// The one that the search calls 0.
    pub(super) generation: Generations,
    /// The pattern, if nobody has said which cells are unknown, so that regions may lie anywhere around it.
    unbounded: Option<Box<Pattern>>,
}

/// A problem that was read, with what its file says about the search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LoadedProblem {
    /// The problem.
    pub problem: CatalystProblem,
    /// The limits that one of Barrister's files states, or else the defaults.
    pub options: CatalyzeOptions,
    /// Anything in the file that was passed over.
    pub warnings: Vec<String>,
}

impl CatalystProblem {
    /// The most cells along one side of the board.
    pub const MAX_SIDE: u64 = 256;

    /// The margin that [`read`](Self::read) takes if it is given none.
    pub const DEFAULT_MARGIN: u32 = 10;

    /// The problem that a pattern's History states draw.
    ///
    /// | State | Meaning |
    /// | --- | --- |
    /// | 0 | dead in the background |
    /// | 1 | active |
    /// | 2 | unknown |
    /// | 3 | alive in the background |
    /// | 4, 5 | dead, alive, in every generation |
    /// | 6 | unknown, and at least one of these cells is alive |
    ///
    /// If no cell is unknown, then those in state 0 are, on the pattern's board with the margin around it.
    pub fn new(pattern: &Pattern, margin: impl Into<Margin>) -> Result<Self> {
        let has_unknown = marks_unknown_area(pattern);
        let rect = if has_unknown { pattern.occupied() } else { margin.into().around(pattern.frame()) };
        let mut stage = blank_cells(rect, pattern.rule(), pattern.topology())?;
        let (cells, fixed) = (pattern.window(rect), pattern.fixed.to_grid(rect));
        stage.active = mixed(&cells, &fixed, |alive, fixed| alive & !fixed);
        stage.alive = mixed(&cells, &fixed, |alive, fixed| alive & fixed);
        stage.unknown = match has_unknown {
            true => mixed(&pattern.history.to_grid(rect), &pattern.wanted.to_grid(rect), |two, six| two | six),
            false => mixed(&cells, &fixed, |alive, fixed| !(alive | fixed)),
        };
        stage.steady = pattern.steady.to_grid(rect);
        stage.wanted = pattern.wanted.points().collect();
        Self::checked(stage, pattern.generation())
    }

    /// A board's free live cells are active, its fixed live cells are background, and its fixed dead cells stay dead
    /// in every generation. The free dead cells of the mask are unknown, wherever it lies. With no mask, all within
    /// the default margin of the live cells are, on the board or not.
    pub fn on_board(board: &Board, unknown: Option<&Mask>) -> Result<Self> {
        let cell_rect = |cell: Point| Rect::new(cell.x, cell.y, 1, 1);
        let live = board.live_cells().map(cell_rect).fold(Rect::default(), Rect::union);
        let rect = match unknown {
            Some(mask) => mask.points().map(cell_rect).fold(live, Rect::union),
            None => live.grown(Self::DEFAULT_MARGIN.into()),
        };
        let mut stage = blank_cells(rect, board.rule(), board.topology())?;
        let (cells, fixed) = (board.cells.cropped(rect), board.fixed.cropped(rect));
        stage.active = mixed(&cells, &fixed, |alive, fixed| alive & !fixed);
        stage.alive = mixed(&cells, &fixed, |alive, fixed| alive & fixed);
        stage.steady = mixed(&cells, &fixed, |alive, fixed| !alive & fixed);
        match unknown {
            Some(mask) => mask.points().for_each(|cell| stage.unknown.set(cell, true)),
            None => stage.unknown.fill(rect, true),
        }
        stage.unknown.combine(&mixed(&cells, &fixed, |alive, fixed| alive | fixed), |unknown, given| unknown & !given);
        Self::checked(stage, Generations::from(0u64))
    }

    /// Reads a pattern file, as for [`new`](Self::new), or one of Barrister's TOML files, which is told by its content.
    pub fn read(reader: impl BufRead, options: &ReadOptions, margin: Option<Margin>) -> Result<LoadedProblem> {
        let mut bytes = Vec::new();
        if reader.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
            return Err(Error::too_large(format!("a catalyst problem's file may have at most {MAX_BYTES} bytes")));
        }
        let (mut loaded, has_unknown) = match barrister::recognise(&bytes)? {
            Some(text) => (barrister::read(&text, options)?, true),
            None => {
                let loaded = Pattern::read(&bytes[..], options)?;
                let mut problem = Self::new(&loaded.pattern, margin.unwrap_or(Self::DEFAULT_MARGIN.into()))?;
                let has_unknown = marks_unknown_area(&loaded.pattern);
                problem.unbounded = (margin.is_none() && !has_unknown).then(|| loaded.pattern.into());
                (LoadedProblem { problem, options: CatalyzeOptions::default(), warnings: loaded.warnings }, has_unknown)
            }
        };
        loaded.warnings.retain(|warning| !warning.contains(SIX_WARNING) && !warning.contains(UNKNOWN_WARNING));
        if margin.is_some() && has_unknown {
            loaded.warnings.push("the margin is not used, since the file says which cells are unknown".into());
        }
        Ok(loaded)
    }

    /// The number of cells whose background the search decides.
    pub fn unknown_cells(&self) -> u64 {
        self.stage.unknown.population()
    }

    /// Makes the unknown cells outside these rectangles dead. Fails if none is left. A problem that was read with
    /// neither unknown cells nor a margin first grows to hold them.
    pub fn confine(&mut self, regions: &[Rect]) -> Result<()> {
        if let Some(mut pattern) = self.unbounded.take() {
            if !regions.iter().all(|region| region.is_within_limit()) {
                return Err(Error::out_of_range());
            }
            pattern.set_frame(regions.iter().copied().fold(pattern.frame(), Rect::union))?;
            *self = Self::new(&pattern, 0)?;
        }
        let mut inside = BitGrid::new(self.stage.rect());
        regions.iter().for_each(|&region| inside.fill(region, true));
        let unknown = mixed(&self.stage.unknown, &inside, |unknown, inside| unknown & inside);
        let wanted = Vec::from_iter(self.stage.wanted.iter().copied().filter(|&cell| inside.get(cell)));
        if unknown.is_empty() {
            return Err(Error::invalid(format!("no region holds an unknown cell; those lie within {}", inside.rect())));
        } else if wanted.is_empty() && !self.stage.wanted.is_empty() {
            return Err(Error::invalid("no region holds a cell in state 6, and one of those must be alive"));
        }
        (self.stage.unknown, self.stage.wanted) = (unknown, wanted);
        Ok(())
    }

    pub(super) fn checked(stage: ProblemCells, generation: Generations) -> Result<Self> {
        if stage.active.is_empty() {
            return Err(no_active_cells());
        }
        if stage.unknown.is_empty() && stage.alive.is_empty() {
            return Err(Error::invalid("no cell is unknown, so there is nowhere for a catalyst to be")
                .advising("give a larger --margin, or draw the unknown cells in History state 2"));
        }
        Ok(Self { stage, generation, unbounded: None })
    }
}

fn no_active_cells() -> Error {
    Error::invalid(
        "there are no active cells, so there is no reaction to catalyze; draw one, such as a glider, in live cells \
         that are not fixed",
    )
    .advising("in a History rule those are in state 1; to finish a still life that has no reaction, use `complete`")
}

/// Here state 6 is unknown too.
fn marks_unknown_area(pattern: &Pattern) -> bool {
    pattern.has_unknown_cells() || !pattern.wanted.is_empty()
}

pub(super) fn mixed(first: &BitGrid, second: &BitGrid, mix: impl Fn(u64, u64) -> u64) -> BitGrid {
    let mut mixed = first.clone();
    mixed.combine(second, mix);
    mixed
}

pub(super) fn blank_cells(rect: Rect, rule: Rule, topology: Topology) -> Result<ProblemCells> {
    let most = CatalystProblem::MAX_SIDE;
    if topology.grid().is_some() {
        return Err(Error::unsupported(
            "catalysts are sought on the open plane, not on a torus or another finite grid",
        )
        .advising("take the grid's suffix off the rule"));
    }
    topology.check_rule(&rule)?;
    if rect.is_empty() {
        return Err(no_active_cells());
    }
    if rect.width.max(rect.height) > most {
        return Err(Error::too_large(format!(
            "the reaction and its unknown cells span {}x{}, and the limit is {most}x{most}; keep only the part near \
             the catalyst",
            rect.width, rect.height
        ))
        .advising("a smaller --margin or --region may do"));
    }
    // Whatever the reaction leaves must have room to settle.
    if !(rect.is_within_limit() && Margin::from(1 << 20).around(rect).is_within_limit()) {
        return Err(Error::out_of_range());
    }
    Ok(ProblemCells::new(rect, rule))
}
