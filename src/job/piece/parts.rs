//! A piece as results and files hold it.

use serde::Deserialize;

use super::running::guessed_background;
use crate::{
    format::Loaded,
    life::{CellSet, Error, Pattern, Result, Strips},
    signal::Output,
};

/// The most reactions of one piece.
const MAX_REACTIONS: usize = 256;

/// One thing that a piece does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reaction {
    /// The background with the active cells, ready to run.
    pub pattern: Pattern,
    /// The signal that comes out. Unless it is a ship, which leaves by itself, it is taken out in its generation.
    pub output: Option<Output>,
}

impl Reaction {
    /// If no output is given, a well-known one is looked for when the reaction is run.
    pub fn new(pattern: Pattern, output: Option<Output>) -> Self {
        Self { pattern, output }
    }
}

/// A background with its reactions. Every result of a search for catalysts, welds or conduits has these.
///
/// ```
/// use still_life::{Pattern, Piece, PieceParts, ReadOptions};
///
/// let json = r#"{"rle": "2o$2o!", "reactions": ["2o$2o3$3o!"]}"#;
/// let parts = PieceParts::of(&Pattern::read(json.as_bytes(), &ReadOptions::default())?)?.expect("it has reactions");
/// assert_eq!((parts.background.population(), parts.reactions.len()), (4, 1));
/// # Ok::<(), still_life::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PieceParts {
    /// The still life, or the oscillator or gun, that the reactions run against.
    pub background: Pattern,
    /// Each runs by itself.
    pub reactions: Vec<Reaction>,
}

#[derive(Deserialize)]
struct PieceKeys {
    rle: Option<String>,
    /// A shrunk reaction has this, since its `rle` includes the active cells.
    background: Option<String>,
    reactions: Option<Vec<String>>,
    /// Of the first reaction.
    output: Option<Output>,
    /// Of each reaction.
    outputs: Option<Vec<Option<Output>>>,
}

impl PieceParts {
    /// Fails if there are too many reactions, or they differ from the background in rule.
    pub fn new(background: Pattern, reactions: Vec<Reaction>) -> Result<Self> {
        if reactions.len() > MAX_REACTIONS {
            return Err(Error::too_large(format!("a piece may have at most {MAX_REACTIONS} reactions")));
        }
        let rule = background.rulestring();
        match reactions.iter().map(|reaction| reaction.pattern.rulestring()).find(|&other| other != rule) {
            Some(other) => Err(Error::invalid(format!("the background's rule is {rule}, but a reaction's is {other}"))),
            None => Ok(Self { background, reactions }),
        }
    }

    /// The piece that a pattern's JSON describes, in the rule that the pattern was read in. `None` for any other file.
    pub fn of(loaded: &Loaded) -> Result<Option<Self>> {
        let Some(json) = &loaded.json else { return Ok(None) };
        let keys = serde_json::from_slice(json);
        let PieceKeys { rle, background, reactions, output, outputs } =
            keys.map_err(|error| Error::invalid(format!("cannot read this piece: {error}")))?;
        let Some((background, reactions)) = background.or(rle).zip(reactions.filter(|all| !all.is_empty())) else {
            return Ok(None);
        };
        let outputs = outputs.unwrap_or_else(|| vec![output]);
        if outputs.len() > reactions.len() {
            return Err(Error::invalid("this piece has more outputs than reactions"));
        }
        let read = |rle: &str| {
            let mut pattern: Pattern = rle.parse()?;
            let is_own_rule = pattern.rule() == loaded.pattern.rule();
            pattern.set_rule(loaded.pattern.rule()).map(|()| (pattern, is_own_rule))
        };
        let reaction = |(rle, output): (&String, Option<Output>)| {
            let (pattern, is_own_rule) = read(rle).map_err(|error| error.about("a reaction"))?;
            // In another rule, something else comes out.
            Ok(Reaction { pattern, output: output.filter(|_| is_own_rule) })
        };
        let reactions = reactions.iter().zip(outputs.into_iter().chain(std::iter::repeat(None))).map(reaction);
        Self::new(read(&background)?.0, reactions.collect::<Result<_>>()?).map(Some)
    }

    /// The reactions that differ from the background and from each other.
    pub(crate) fn distinct_reactions(&self) -> Vec<&Reaction> {
        let mut distinct = Vec::<&Reaction>::new();
        for reaction in &self.reactions {
            let is_same = |other: &Pattern| other.cells == reaction.pattern.cells;
            if !is_same(&self.background) && !distinct.iter().any(|other| is_same(&other.pattern)) {
                distinct.push(reaction);
            }
        }
        distinct
    }

    /// The one that a search for further catalysts is about.
    pub(crate) fn first_reaction(&self) -> Result<&Reaction> {
        let first = self.distinct_reactions().first().copied();
        first.ok_or_else(|| {
            Error::invalid("this piece has no active cells: each of its reactions is just its background")
        })
    }

    /// The piece that a small pattern seems to be.
    pub(crate) fn guessed(pattern: &Pattern) -> Result<Self> {
        let cells = guessed_background(pattern, &cell_set(pattern)?);
        let background = Pattern::from_cells(cells.points(), pattern.rule())?;
        Ok(Self { background, reactions: vec![Reaction::new(pattern.clone(), None)] })
    }

    /// What stands for the piece in a pattern file: its reaction if it has just one, and else its background.
    pub fn pattern(&self) -> &Pattern {
        match self.distinct_reactions()[..] {
            [only] => &only.pattern,
            _ => &self.background,
        }
    }

    /// A reaction with the background marked as fixed, as a search for further catalysts takes it.
    pub fn marked(&self, reaction: &Reaction) -> Result<Pattern> {
        let alive = reaction.pattern.strips()?;
        let background = self.background.live_cells()?;
        if !background.iter().all(|&cell| alive.get(cell)) {
            return Err(Error::unsupported("this reaction starts with some of its background dead")
                .advising("start it from an earlier generation"));
        }
        Ok(Pattern { fixed: Strips::from_points(background)?, ..reaction.pattern.clone() })
    }
}

/// The live cells of a pattern that has been seen to be small.
pub(in crate::job) fn cell_set(pattern: &Pattern) -> Result<CellSet> {
    Ok(pattern.live_cells()?.into_iter().collect())
}
