//! One thread's way through soups.

use std::fmt::Write;

use super::{
    lifespan::Inquest,
    plane::PlaneRun,
    remains::{Ash, Fate},
    soup::SoupSymmetry,
};
use crate::{
    census::Object,
    life::{Point, Rule},
    simulate::Vectors,
};

pub(crate) struct SoupRun {
    run: PlaneRun,
    symmetry: SoupSymmetry,
    /// The root, and the index of the last soup.
    id: String,
    root_length: usize,
    words: Vec<(Point, u64)>,
}

impl SoupRun {
    /// The rule must not have B0.
    pub fn new(rule: Rule, symmetry: SoupSymmetry, root: &str, vectors: Vectors) -> Self {
        Self {
            run: PlaneRun::new(rule, vectors),
            symmetry,
            id: root.into(),
            root_length: root.len(),
            words: Vec::new(),
        }
    }

    fn draw(&mut self, index: u64) {
        self.id.truncate(self.root_length);
        write!(self.id, "{index}").expect("a string takes any text");
        self.symmetry.draw(&self.id, &mut self.words);
        self.run.shapes.limit_memory();
    }

    /// Runs a soup to its end. Its objects are then in [`left`](Self::left).
    pub fn settle(&mut self, index: u64) -> Fate {
        self.draw(index);
        match self.run.start(self.symmetry.bounds(), self.words.iter().copied()) {
            Ok(()) => self.run.settle(),
            Err(error) => error.into(),
        }
    }

    /// As `settle`, with the lifespan and the places of the objects, which take several times as long.
    pub fn examine(&mut self, index: u64) -> Ash {
        self.draw(index);
        let mut inquest = Inquest::new(self.symmetry.bounds(), &self.words);
        loop {
            if let Some(ash) = inquest.advance(&mut self.run) {
                return ash;
            }
        }
    }

    /// For each object that the last soup left, its place in [`objects`](Self::objects).
    pub fn left(&self) -> impl Iterator<Item = usize> {
        self.run.objects().map(|number| number as usize)
    }

    /// One copy of each object that this thread has met. The list only grows.
    pub fn objects(&self) -> &[Object] {
        &self.run.shapes.objects
    }

    /// About the microseconds that the last soup took.
    pub fn work(&self) -> u64 {
        self.run.work()
    }
}
