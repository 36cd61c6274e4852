//! Disjoint sets of numbers, joined two at a time.

#[derive(Clone)]
pub(crate) struct Sets {
    parents: Vec<u32>,
    count: usize,
}

impl Sets {
    /// The numbers below `len`, each in a set of its own.
    pub fn new(len: usize) -> Self {
        Self { parents: (0..len as u32).collect(), count: len }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// The least member of the set that holds `member`.
    pub fn find(&mut self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            let grandparent = self.parents[self.parents[member as usize] as usize];
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    pub fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.find(a), self.find(b));
        self.parents[a.max(b) as usize] = a.min(b);
        self.count -= usize::from(a != b);
    }

    /// For each member, the number of its set. Sets are numbered from 0 by their least members.
    pub fn into_labels(mut self) -> Vec<u32> {
        let mut next = 0;
        // A parent precedes its children, so it has its label by the time they ask.
        for member in 0..self.parents.len() {
            let parent = self.parents[member] as usize;
            self.parents[member] = if parent == member { next } else { self.parents[parent] };
            next += u32::from(parent == member);
        }
        self.parents
    }
}
