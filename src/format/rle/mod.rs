//! Run-length encoding, as Golly and LifeViewer write it.

mod body;
mod glance;
mod header;
mod short_runs;
mod text;
mod write;

pub(super) use body::States;
pub(crate) use body::{SIX_WARNING, UNKNOWN_WARNING};
pub(super) use glance::{RleGuess, resembles};
pub(super) use header::{is_header, mentions_header, rule_field};
pub(super) use write::write;

use self::header::Header;
use super::{
    ReadOptions,
    lines::{Lines, trim_start},
    notes::Notes,
};
use crate::life::{Error, Pattern, Point, Rect, Result};

/// After this many below the header, the rest are left to the cells' reader, which is quicker over them.
const MAX_BLANK_LINES: usize = 1000;

pub(super) fn read(lines: &mut Lines, notes: &mut Notes, options: &ReadOptions) -> Result<Pattern> {
    let size = read_header(lines, notes)?;
    let (width, height) = size.unwrap_or_default();
    // Fail on an unsupported rule first, since that is a clearer error than its strange cells.
    let grid = notes.rulestring(options)?.topology().and_then(|topology| topology.grid());
    let states = States::under(notes.rule.as_ref().map(|(rule, _)| rule.as_str()));
    let body = body::read(lines, notes, states)?;
    if !body.closed {
        if body.is_blank && (width, height) != (0, 0) {
            return Err(Error::invalid("the header has no cells after it; is the file cut off?"));
        }
        notes.warnings.push("the pattern has no closing !, so it may be cut off".into());
    }
    let (stated, corner) = (Rect::new(0, 0, width, height), notes.position.unwrap_or_default());
    let stated = if (Rect { x: corner.x, y: corner.y, ..stated }).is_within_limit() { stated } else { Rect::default() };
    let states_grid = size.is_some() && notes.rule.as_ref().is_some_and(|(rule, _)| rule.contains(':'));
    let keeps_grid = options.rule.is_none_or(|rule| rule.topology().is_none());
    if let Some(grid) = grid.filter(|_| states_grid && keeps_grid && notes.position.is_none()) {
        // Where Golly would drop cells, they are centred instead.
        let (corner, cells) = (corner_in_golly(grid, width, height), body.pattern.occupied());
        notes.position = grid.encloses(cells.saturating_offset(corner.x, corner.y)).then_some(corner);
    }
    Ok(Pattern { stated, ..body.pattern })
}

/// Golly centres the size that the header states, and if that is 0 or too large, starts from the grid's corner.
fn corner_in_golly(grid: Rect, width: u64, height: u64) -> Point {
    let fits = (1..=grid.width).contains(&width) && (1..=grid.height).contains(&height);
    if fits { Rect::centred(width, height) } else { grid }.corner()
}

/// Reads up to the first cell, and returns the size that the header states, if there is one.
fn read_header(lines: &mut Lines, notes: &mut Notes) -> Result<Option<(u64, u64)>> {
    let (mut size, mut blank_lines) = (None, 0);
    while let (number, Some(whole)) = (lines.number, lines.peek()?) {
        let line = trim_start(whole);
        let mut cells = &[][..];
        if size.is_none() && is_header(line) || rule_field(line).is_some() {
            let header = Header::parse(line).map_err(|error| error.on_line(number))?;
            header.rule.iter().for_each(|rule| notes.set_rule(rule, number));
            size.get_or_insert((header.width, header.height));
            cells = header.cells;
        } else if line.starts_with(b"#") {
            notes.take(line, number)?;
        } else if line.is_empty() {
            blank_lines += 1;
            if blank_lines > MAX_BLANK_LINES {
                break;
            }
        } else {
            cells = line;
        }
        if !cells.is_empty() {
            let used = whole.len() - cells.len();
            lines.advance(used, 0);
            break;
        }
        lines.skip()?;
    }
    Ok(size)
}

#[cfg(test)]
mod tests {
    use crate::life::{Board, Pattern, Point, Random, testing};

    #[test]
    fn a_board_survives_a_round_trip() {
        for seed in 0..200 {
            let mut random = Random::keyed(seed, &[]);
            let (rule, width, height) = (testing::rule(&mut random, false), 1 + random.below(300), 1 + random.below(9));
            let mut board = testing::soup(&mut random, rule, width, height);
            board.randomize([0.0, 0.01, 0.5, 0.99, 1.0][random.index(5)], seed).unwrap();
            let share_fixed = [0.0, 0.0, 0.02, 0.98][random.index(4)];
            board.rect().points().for_each(|cell| board.set_fixed(cell, random.chance(share_fixed)));

            let text = board.to_pattern().to_rle().unwrap();
            assert!(text.lines().skip(2).all(|line| line.len() <= 70));
            assert_eq!(Board::from_pattern(&text.parse::<Pattern>().unwrap(), 0).unwrap(), board, "{text}");
        }
    }

    #[test]
    fn runs_of_any_length_and_order_are_read_and_written() {
        for seed in 0..200 {
            let mut random = Random::keyed(seed, &[]);
            let longest = [2, 9, 20, 120][random.index(4)];
            let (mut text, mut cells, mut cursor) = ("x = 0, y = 0\n".to_owned(), Vec::new(), Point::default());
            for _ in 0..random.below(3000) {
                let count = 1 + random.below(longest) as i64;
                let tag = if random.chance(0.002) { '$' } else { ['b', 'o'][random.index(2)] };
                for symbol in (count.to_string().chars().filter(|_| count > 1)).chain([tag]) {
                    text.extend(random.chance(0.01).then_some('\n').into_iter().chain([symbol]));
                }
                cells.extend((0..count).filter(|_| tag == 'o').map(|dx| cursor.offset(dx, 0)));
                cursor = if tag == '$' { Point::new(0, cursor.y + count) } else { cursor.offset(count, 0) };
            }
            let pattern: Pattern = format!("{text}!").parse().unwrap();
            assert_eq!(pattern.live_cells().unwrap(), cells, "seed {seed}");
            let error = format!("{text}?").parse::<Pattern>().unwrap_err();
            assert_eq!(error.line(), Some(1 + text.matches('\n').count() as u64), "seed {seed}");

            let written = pattern.to_rle().unwrap();
            assert!(written.lines().skip(2).all(|line| line.len() <= 70 && !line.ends_with(char::is_numeric)));
            assert_eq!(written.parse::<Pattern>().unwrap().live_cells().unwrap(), cells, "seed {seed}");
        }
    }
}
