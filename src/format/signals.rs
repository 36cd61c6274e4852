//! The well-known signals, whose names are patterns too.

/// Each with its forms, as the Life Lexicon draws them. The B-heptomino's second form has the same successor as its
/// first, and is the one that most conduits give.
pub(crate) const SIGNALS: &[(&str, &[&str])] = &[
    ("herschel", &["o$obo$3o$2bo!"]),
    ("b-heptomino", &["ob2o$3o$bo!", "o2b2o$b3o$2bo!"]),
    ("r-pentomino", &["b2o$2o$bo!"]),
    ("pi-heptomino", &["3o$obo$obo!"]),
    ("century", &["2b2o$3o$bo!"]),
    ("wing", &["b2o$o2bo$bobo$2b2o!"]),
    ("glider", &["bo$2bo$3o!"]),
    ("LWSS", &["bo2bo$o$o3bo$4o!"]),
    ("MWSS", &["3bo$bo3bo$o$o4bo$5o!"]),
    ("HWSS", &["3b2o$bo4bo$o$o5bo$6o!"]),
];

/// The entry with this name, in either case. A heptomino also goes by its letter.
pub(crate) fn signal_named(name: &str) -> Option<(&'static str, &'static [&'static str])> {
    let is_called =
        |known: &str| [known, known.trim_end_matches("-heptomino")].iter().any(|it| it.eq_ignore_ascii_case(name));
    SIGNALS.iter().copied().find(|&(known, _)| is_called(known))
}
