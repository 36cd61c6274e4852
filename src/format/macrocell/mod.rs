//! Golly's macrocell format: a quadtree, one node a line, children first.
//!
//! Two-state files start from 8×8 squares drawn with `.`, `*` and `$`. Files with more states start from 2×2 squares
//! of state numbers, which are read here as History states. Neither reading nor writing expands the tree.

mod read;
mod write;

pub(super) use read::read;
pub(super) use write::write;

use crate::life::tree::Id;

/// A square's cells in each of a pattern's layers: alive, fixed, history, steady and wanted.
type Layers = [Id; 5];

/// The layers that hold a cell in each History state.
const STATES: [[bool; 5]; 7] = [
    [false, false, false, false, false],
    [true, false, false, false, false],
    [false, false, true, false, false],
    [true, true, false, false, false],
    [false, true, false, true, false],
    [true, true, false, true, false],
    [false, true, false, false, true],
];

fn only_alive(alive: Id) -> Layers {
    [alive, Id::EMPTY, Id::EMPTY, Id::EMPTY, Id::EMPTY]
}

/// The level of the squares that two-state files draw.
const DRAWN_LEVEL: u32 = 3;

#[cfg(test)]
mod tests {
    use crate::{
        format::Format,
        life::{Board, Pattern, Point, Random, Rect, testing},
    };

    fn saved(pattern: &Pattern) -> String {
        let mut bytes = Vec::new();
        assert!(pattern.write(&mut bytes, Format::Macrocell).unwrap().is_empty());
        String::from_utf8(bytes).unwrap()
    }

    /// A file in which each level from 4 on is four copies of the one before.
    fn doubling(levels: u32) -> String {
        let lines = (4..=levels).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
        format!("[M2]\n$.**$.**$\n{}", lines.collect::<String>())
    }

    #[test]
    fn a_pattern_survives_a_round_trip_with_any_line_ends() {
        for seed in 0..100 {
            let mut random = Random::keyed(seed, &[]);
            let (rule, width, height) = (testing::rule(&mut random, false), 1 + random.below(90), 1 + random.below(90));
            let mut board: Board = testing::soup(&mut random, rule, width, height);
            board.randomize([0.0, 0.01, 0.5, 1.0][random.index(4)], seed).unwrap();
            let share_fixed = [0.0, 0.1][random.index(2)];
            board.rect().points().for_each(|cell| board.set_fixed(cell, random.chance(share_fixed)));
            let mut pattern = board.to_pattern();
            pattern.name = Some("Näme".into());
            pattern.comments = vec!["R 23/36".into(), "G 5".into()];
            pattern.generation = random.word().into();

            let read: Pattern = saved(&pattern).replace('\n', ["\n", "\r\n", "\r"][random.index(3)]).parse().unwrap();
            pattern.stated = Rect::default();
            assert_eq!(read.to_rle().unwrap(), pattern.to_rle().unwrap(), "seed {seed}");
        }
    }

    #[test]
    fn every_history_state_survives_a_round_trip() {
        for seed in 0..30 {
            let mut random = Random::keyed(seed, &[]);
            let cells = String::from_iter((0..1500).map(|_| char::from(b"$..........ABCDEF"[random.index(17)])));
            let pattern: Pattern = format!("x = 0, y = 0, rule = LifeHistory\n{cells}!").parse().unwrap();
            let tight = Pattern { stated: Rect::default(), ..pattern.clone() };
            assert_eq!(saved(&pattern).parse::<Pattern>().unwrap().to_rle(), tight.to_rle(), "seed {seed}");
        }
    }

    #[test]
    fn so_do_lifebellmans() {
        let pattern: Pattern = "x = 5, y = 1, rule = LifeBellman\nA.CDE!".parse().unwrap();
        assert_eq!(saved(&pattern).parse::<Pattern>().unwrap().to_rle(), pattern.to_rle());
    }

    #[test]
    fn the_south_east_quarter_starts_at_0_1() {
        for nodes in ["$$$$....*$", "*$\n4 0 0 0 1", "*$\n4 1 0 0 0\n5 2 0 0 0\n6 0 0 0 3", "1 0 0 0 1"] {
            let pattern: Pattern = format!("[M2]\n{nodes}\n").parse().unwrap();
            assert_eq!(pattern.live_cells().unwrap(), [Point::new(0, 1)], "{nodes}");
        }
    }

    #[test]
    fn words_may_follow_the_root_and_state_six_draws_a_warning() {
        let text = "[M2]\n#R LifeHistory\n1 1 6 0 0\n\n2 cells, as promised\n";
        let loaded = Pattern::read(text.as_bytes(), &Default::default()).unwrap();
        assert_eq!((loaded.pattern.population(), loaded.warnings.len()), (1, 1));
        assert!(loaded.warnings[0].contains("state 6"));
    }

    #[test]
    fn a_vast_tree_is_never_expanded() {
        let pattern: Pattern = doubling(60).parse().unwrap();
        assert_eq!(pattern.population(), 1 << 116);
        assert!(saved(&pattern).ends_with(&doubling(60)[5..]));
        assert!(pattern.to_rle().unwrap_err().to_string().contains(".mc"));
    }

    #[test]
    fn refusals_name_their_cause() {
        let cases = [
            ("[M2]\n*$\n4 2 0 0 0", "line 3: node 2 is used before"),
            ("[M2]\n*$\n5 1 0 0 0", "level"),
            ("[M2]\n4000000000 0 0 0 0", "deep"),
            ("[M2]\n*$\n4 1 0 0", "five numbers"),
            ("[M2]\n*$\n4 1 0 0 0\n(page 2)\n\n5 2 0 0 2", "line 4: expected a node"),
            ("[M2]\n*$\n.*$\n", "cut short"),
            ("[M2]\n*********$", "8x8"),
            ("[M2]\n$$$$$$$$*", "8x8"),
            ("[M2]\n#R B3/S23\n1 0 2 0 0", "state 2"),
            ("[M2]\n#R WireWorld\n1 0 3 0 0", "WireWorld"),
            ("[M2]\n#R B3/S23:T4,4\n*$\n4 1 0 0 0", "does not fit"),
            (&doubling(70), "coordinate range"),
        ];
        for (text, cause) in cases {
            let error = text.parse::<Pattern>().unwrap_err().to_string();
            assert!(error.contains(cause), "{text:?}: {error}");
        }
    }
}
