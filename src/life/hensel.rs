//! Alan Hensel's notation for one half of a rule: counts, each narrowed by letters that name arrangements.
//!
//! `2-a3` reads "two neighbours unless they are adjacent, or any three". Plain B/S digits are the case of no letters.

/// One example of each arrangement of up to four neighbours, as the ring N, NE, E, SE, S, SW, W, NW. From five
/// neighbours up, a letter names the arrangement of the dead ones.
const ARRANGEMENTS: [&[(char, &str)]; 5] = [
    &[],
    &[('c', ".o......"), ('e', "o.......")],
    &[('a', "oo......"), ('c', ".o.o...."), ('e', "o.o....."), ('i', "o...o..."), ('k', "o..o...."), ('n', ".o...o..")],
    &[
        ('a', "ooo....."),
        ('c', ".o.o.o.."),
        ('e', "o.o.o..."),
        ('i', "oo.....o"),
        ('j', "oo....o."),
        ('k', "o.o..o.."),
        ('n', "oo.o...."),
        ('q', "oo...o.."),
        ('r', "oo..o..."),
        ('y', "o..o.o.."),
    ],
    &[
        ('a', "oooo...."),
        ('c', ".o.o.o.o"),
        ('e', "o.o.o.o."),
        ('i', "oo.oo..."),
        ('j', "oo..o.o."),
        ('k', "oo.o..o."),
        ('n', "oo.o...o"),
        ('q', "ooo..o.."),
        ('r', "ooo.o..."),
        ('t', "o..ooo.."),
        ('w', "oo...oo."),
        ('y', "oo.o.o.."),
        ('z', "oo..oo.."),
    ],
];

/// The bit of a neighbourhood code for each place on the ring.
const RING_BITS: [usize; 8] = [1, 2, 5, 8, 7, 6, 3, 0];

fn letters(count: usize) -> impl Iterator<Item = char> {
    ARRANGEMENTS[count.min(8 - count)].iter().map(|&(letter, _)| letter)
}

/// The codes of every rotation and reflection of an arrangement.
fn codes(count: usize, letter: char) -> impl Iterator<Item = usize> {
    let examples = ARRANGEMENTS[count.min(8 - count)].iter().filter(move |example| example.0 == letter);
    examples.flat_map(move |(_, ring)| {
        let places = move || (0..8).filter(move |&place| (ring.as_bytes()[place] == b'o') == (count <= 4));
        // Seven steps forward round the ring are one step back, which mirrors it.
        let moves = [0, 2, 4, 6].into_iter().flat_map(|turn| [(turn, 1), (turn, 7)]);
        moves.map(move |(turn, step)| places().map(|place| 1 << RING_BITS[(turn + step * place) % 8]).sum())
    })
}

fn codes_with(count: usize) -> impl Iterator<Item = usize> {
    let ring: usize = RING_BITS.iter().map(|bit| 1 << bit).sum();
    (0..512usize).filter(move |code| code & !ring == 0 && code.count_ones() as usize == count)
}

/// For each code with a dead centre, whether the lower-case `text` includes it.
pub(super) fn parse(text: &str) -> Result<[bool; 512], String> {
    let mut included = [false; 512];
    let mut rest = text;
    while let Some(digit) = rest.chars().next() {
        let count = match digit.to_digit(10) {
            Some(9) => return Err("a cell cannot have 9 neighbours".into()),
            Some(count) => count as usize,
            None => return Err(format!("expected a number of neighbours, found {digit:?}")),
        };
        let end = rest[1..].find(|c: char| c.is_ascii_digit()).map_or(rest.len(), |at| at + 1);
        let (negated, named) = rest[1..end].strip_prefix('-').map_or((false, &rest[1..end]), |named| (true, named));
        if let Some(stray) = named.chars().find(|&letter| !letters(count).any(|known| known == letter)) {
            return Err(format!("{stray:?} is not an arrangement of {count} neighbours"));
        }
        if negated && named.is_empty() {
            return Err(format!("the minus after {count} needs letters to leave out"));
        }
        if named.is_empty() {
            codes_with(count).for_each(|code| included[code] = true);
        } else {
            let chosen = letters(count).filter(|&letter| named.contains(letter) != negated);
            chosen.flat_map(|letter| codes(count, letter)).for_each(|code| included[code] = true);
        }
        rest = &rest[end..];
    }
    Ok(included)
}

/// The shortest text for the codes that `includes` accepts, with no minus on a tie, as Golly writes it.
pub(super) fn write(includes: impl Fn(usize) -> bool) -> String {
    let term = |count: usize| {
        let (present, absent): (String, String) = letters(count).partition(|&l| codes(count, l).all(&includes));
        if absent.is_empty() {
            count.to_string()
        } else if present.len() <= absent.len() + 1 {
            format!("{count}{present}")
        } else {
            format!("{count}-{absent}")
        }
    };
    (0..=8).filter(|&count| codes_with(count).any(&includes)).map(term).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_letters_of_a_count_split_its_codes_without_overlap() {
        for count in 1..=7 {
            let classes = letters(count).flat_map(|letter| codes(count, letter).collect::<BTreeSet<_>>());
            let mut all: Vec<usize> = classes.collect();
            all.sort_unstable();
            assert!(all.into_iter().eq(codes_with(count)), "{count} neighbours");
        }
    }
}
