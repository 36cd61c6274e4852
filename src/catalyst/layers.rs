//! What is known of the differences: a layer of words for each generation, as far as the search has looked ahead.

use std::ops::Range;

use super::layout::{CellIndex, CellLayout};
use crate::life::ones;

/// 64 cells of one generation. A cell that is not open is known to differ or not.
#[derive(Clone, Copy, Default)]
pub(super) struct LayerWord {
    pub differs: u64,
    pub open: u64,
    /// The open cells that wait for an open cell of the generation before.
    pub waiting: u64,
}

/// Some words of a layer, from `start` to `end`. It is empty, and grows correctly, when `start` is past `end`.
#[derive(Clone, Copy)]
pub(super) struct Words {
    start: u32,
    end: u32,
}

impl Words {
    pub const NONE: Self = Self { start: u32::MAX, end: 0 };

    /// Adds a word and the two next to it.
    #[inline(always)]
    fn add_around(&mut self, word: usize) {
        self.start = self.start.min(word as u32 - 1);
        self.end = self.end.max(word as u32 + 2);
    }

    /// Leaves out the first and last words of all, which have no neighbours to read.
    #[inline(always)]
    fn within(self, length: usize) -> Range<usize> {
        (self.start as usize).max(1)..(self.end as usize).min(length - 1)
    }
}

#[derive(Clone)]
struct LayerBounds {
    /// Around all words that are not blank.
    used: Words,
    /// Around the words that have changed since the next layer last looked.
    changed: Words,
}

pub(super) struct DifferenceLayers {
    words: Vec<LayerWord>,
    /// The words of one layer, and of one strip.
    length: usize,
    height: usize,
    layers: Vec<LayerBounds>,
    trail: Vec<(usize, LayerWord)>,
}

#[inline(always)]
pub(super) fn widened(word: u64) -> u64 {
    word | word << 1 | word >> 1
}

impl DifferenceLayers {
    pub fn new(layout: &CellLayout) -> Self {
        Self { words: Vec::new(), length: layout.marks.len(), height: layout.height, layers: vec![], trail: vec![] }
    }

    #[inline(always)]
    pub fn get(&self, generation: u32, word: usize) -> LayerWord {
        self.words[generation as usize * self.length + word]
    }

    /// A word and the two next to it.
    #[inline(always)]
    pub fn around(&self, generation: u32, word: usize) -> &[LayerWord; 3] {
        let start = generation as usize * self.length + word - 1;
        self.words[start..start + 3].try_into().expect("three words")
    }

    #[inline(always)]
    pub fn set(&mut self, generation: u32, word: usize, new: LayerWord) {
        let old = self.write(generation, word, new);
        if (old.open ^ new.open | old.differs ^ new.differs) & (1 << 1 | 1 << 62) != 0 {
            self.copy_edges(generation, word);
        }
    }

    #[inline(always)]
    fn write(&mut self, generation: u32, word: usize, new: LayerWord) -> LayerWord {
        let index = generation as usize * self.length + word;
        let old = std::mem::replace(&mut self.words[index], new);
        self.trail.push((index, old));
        self.layers[generation as usize].changed.add_around(word);
        old
    }

    /// Tells the strips on either side what the word's outer columns are.
    #[cold]
    fn copy_edges(&mut self, generation: u32, word: usize) {
        let own = self.get(generation, word);
        let left = word.checked_sub(self.height).map(|word| (word, 1, 63));
        let right = Some((word + self.height, 62, 0)).filter(|&(word, ..)| word < self.length);
        for (word, from, to) in [left, right].into_iter().flatten() {
            let (old, copy) = (self.get(generation, word), |a: u64, b: u64| a & !(1 << to) | (b >> from & 1) << to);
            let new = LayerWord { differs: copy(old.differs, own.differs), open: copy(old.open, own.open), ..old };
            if (new.differs, new.open) != (old.differs, old.open) {
                self.write(generation, word, new);
                self.layers[generation as usize].used.add_around(word);
            }
        }
    }

    /// Makes a layer blank. Nothing before this needs undoing, as nobody reads a layer that they have not begun.
    #[inline(always)]
    pub fn clear(&mut self, generation: u32) {
        let generation = generation as usize;
        if generation == self.layers.len() {
            self.words.resize(self.words.len() + self.length, LayerWord::default());
            self.layers.push(LayerBounds { used: Words::NONE, changed: Words::NONE });
        }
        let layer = &mut self.layers[generation];
        for word in layer.used.within(self.length) {
            self.words[generation * self.length + word] = LayerWord::default();
        }
        *layer = LayerBounds { used: Words::NONE, changed: Words::NONE };
    }

    /// Opens cells of generation 0.
    pub fn open_first(&mut self, word: usize, cells: u64) {
        let old = self.get(0, word);
        self.set(0, word, LayerWord { open: old.open | cells, ..old });
        self.layers[0].used.add_around(word);
    }

    /// Begins a layer, in which every cell waits that could differ.
    #[inline(always)]
    pub fn begin(&mut self, generation: u32, layout: &CellLayout) {
        self.clear(generation);
        let mut used = Words::NONE;
        let mut edges = 0;
        self.look_again(generation - 1);
        for word in self.used(generation - 1) {
            let stirred = self.around(generation - 1, word).iter().fold(0, |all, word| all | word.open | word.differs);
            let open = widened(stirred) & layout.marks[word].own;
            if open != 0 {
                self.words[generation as usize * self.length + word] = LayerWord { differs: 0, open, waiting: open };
                used.add_around(word);
                edges |= open;
            }
        }
        self.layers[generation as usize].used = used;
        if edges & (1 << 1 | 1 << 62) != 0 {
            used.within(self.length).for_each(|word| self.copy_edges(generation, word));
        }
    }

    /// Has the next layer look at all of this one.
    #[inline(always)]
    pub fn look_again(&mut self, generation: u32) {
        let layer = &mut self.layers[generation as usize];
        layer.changed = layer.used;
    }

    /// The words of the next layer that may have stopped waiting.
    #[inline(always)]
    pub fn take_changed(&mut self, generation: u32) -> Range<usize> {
        std::mem::replace(&mut self.layers[generation as usize].changed, Words::NONE).within(self.length)
    }

    /// The words that may not be blank.
    #[inline(always)]
    pub fn used(&self, generation: u32) -> Range<usize> {
        self.layers[generation as usize].used.within(self.length)
    }

    /// The cells in which two layers are not alike, or may not be.
    pub fn changed(&self, layout: &CellLayout, [first, second]: [u32; 2]) -> impl Iterator<Item = CellIndex> {
        let one = self.used(first);
        let other = self.used(second);
        (one.start.min(other.start)..one.end.max(other.end)).flat_map(move |word| {
            let one = self.get(first, word);
            let other = self.get(second, word);
            let changed = (one.differs ^ other.differs | one.open | other.open) & layout.marks[word].own;
            ones(changed).map(move |bit| 64 * word as CellIndex + bit as CellIndex)
        })
    }

    #[inline(always)]
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    #[inline(always)]
    pub fn undo(&mut self, mark: usize) {
        for &(index, word) in self.trail[mark..].iter().rev() {
            self.words[index] = word;
        }
        self.trail.truncate(mark);
    }
}
