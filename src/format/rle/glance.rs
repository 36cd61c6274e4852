//! Judging whether text with no header is RLE.

/// The letters of two-state cells in lower and in upper case, and those of History states. Words mix them.
const ALPHABETS: [&[u8]; 3] = [b"box.", b"BOX", b".ABCDEF"];

/// What the first lines of some text look like.
#[derive(Default)]
pub(in crate::format) struct RleGuess {
    /// There are counts or row ends among the cells, as there are in no word.
    pub telling: bool,
    /// They are all RLE, up to a `!`.
    pub closed: bool,
    /// They are all RLE, as far as they go.
    pub whole: bool,
}

impl RleGuess {
    pub fn at<'a>(lines: impl IntoIterator<Item = &'a [u8]>) -> Self {
        let (mut possible, mut has_letters, mut has_counts) = ([true; 3], false, false);
        let mut glance = Self { whole: true, ..Self::default() };
        for &byte in lines.into_iter().filter(|line| !line.starts_with(b"#")).flatten() {
            match byte {
                b'0'..=b'9' | b'$' => has_counts = true,
                b' ' | b'\t' => {}
                b'!' => {
                    glance.closed = true;
                    break;
                }
                _ => {
                    possible = std::array::from_fn(|at| possible[at] && ALPHABETS[at].contains(&byte));
                    if possible == [false; 3] {
                        return Self::default();
                    }
                    has_letters |= byte != b'.';
                    glance.telling |= has_counts && has_letters;
                }
            }
        }
        glance
    }
}

/// Whether a line is more likely RLE with a fault than words.
pub(in crate::format) fn resembles(line: &[u8]) -> bool {
    let runs = line.split(|&byte| byte == b'!').next().unwrap_or_default();
    let is_tag = |byte: &u8| b"bo$.ABCDEFO".contains(byte);
    let fitting = runs.iter().filter(|byte| is_tag(byte) || byte.is_ascii_digit()).count();
    let is_counted = runs.windows(2).any(|pair| matches!(pair, [b'0'..=b'9' | b'$', b'b' | b'o' | b'A'..=b'F' | b'O']));
    is_counted && 4 * fitting >= 3 * runs.len() && (runs.contains(&b'$') || runs.len() > 40)
}
