//! Reading macrocell.

use super::{DRAWN_LEVEL, Layers, STATES, only_alive};
use crate::{
    format::{
        ReadOptions, detect,
        lines::{Lines, after, quote, trim, trim_start},
        notes::Notes,
        rle::States,
    },
    life::{
        Error, Pattern, Result, Strips,
        tree::{Id, LEAF_LEVEL, Leaf, Root, Store, Tree},
    },
};

/// Levels past 63 are beyond the coordinates, but may be empty margin.
const MAX_LEVEL: u32 = 256;

/// The most memory that a file's nodes may take: a soup of 16384² cells fits.
const MAX_BYTES: u64 = 400 << 20;
const MAX_LINES: u64 = 1 << 24;

pub(in crate::format) fn read(lines: &mut Lines, notes: &mut Notes, options: &ReadOptions) -> Result<Pattern> {
    lines.skip()?;
    let mut reader = NodeReader {
        store: Store::default(),
        nodes: Vec::new(),
        states: States::default(),
        frames: false,
        seen_states: 0,
        has_marks: false,
    };
    while let (number, Some(line)) = (lines.number, lines.peek()?) {
        match trim(line) {
            _ if number > MAX_LINES => return Err(Error::too_large(format!("the limit is {MAX_LINES} lines"))),
            [] => {}
            [b'#', ..] => reader.take_note(trim_start(line), number, notes, options)?,
            text if is_like_node(text) => reader.take_node(text).map_err(|error| error.on_line(number))?,
            text if detect::announced(text).is_some() => break,
            text => {
                // Parents come after their children, so a file that is damaged here would read as a smaller pattern.
                let error = Error::invalid(format!("expected a node, found {}", quote(text))).on_line(number);
                let next = lines.ahead()?.split(|&byte| byte == b'\n').skip(1).map(trim).find(|line| !line.is_empty());
                if !reader.is_whole() || next.is_some_and(is_like_node) {
                    return Err(error);
                }
                break;
            }
        }
        lines.skip()?;
    }
    if reader.frames {
        notes.warnings.push("this is a timeline; only its last frame is read".into());
    } else if !reader.nodes.is_empty() && !reader.is_whole() {
        return Err(Error::invalid("the file seems cut short: its last node is not its one largest"));
    }
    notes.warnings.extend(reader.states.warnings(reader.seen_states));
    reader.finish(notes)
}

/// Whether a line is meant as a node, as words that start with a number or a star are not.
fn is_like_node(line: &[u8]) -> bool {
    matches!(line, [b'.' | b'*' | b'$' | b'0'..=b'9', ..])
        && line.iter().filter(|c| c.is_ascii_alphabetic()).count() < 3
}

#[derive(Clone, Copy)]
enum Node {
    /// Its rows. Most of a file's nodes are these, so they take no leaf of their own.
    Drawn([u8; 8]),
    /// With its level. A square smaller than a leaf lies in the top left corner of one.
    Stored(u16, Layers),
}

impl Node {
    const EMPTY: Self = Self::Stored(0, [Id::EMPTY; 5]);

    fn level(&self) -> u32 {
        match *self {
            Self::Drawn(_) => DRAWN_LEVEL,
            Self::Stored(level, _) => level.into(),
        }
    }
}

struct NodeReader {
    store: Store,
    nodes: Vec<Node>,
    states: States,
    /// Whether the file is one of Golly's timelines, which have a root for each frame.
    frames: bool,
    /// A bit for each state that the file has used.
    seen_states: u32,
    /// Until a cell has a mark, only the layer of the live cells needs any work.
    has_marks: bool,
}

impl NodeReader {
    fn take_note(&mut self, line: &[u8], number: u64, notes: &mut Notes, options: &ReadOptions) -> Result<()> {
        if line.starts_with(b"#FRAME") {
            self.frames = true;
        } else if let Some(rule) = line.strip_prefix(b"#R") {
            notes.set_rule(rule, number);
            // Fail on an unknown rule now, since that is a clearer error than its unknown states later.
            notes.rulestring(options)?;
            self.states = States::under(notes.rule.as_ref().map(|(rule, _)| rule.as_str()));
        } else if let Some(digits) = after(line, "#G").filter(|rest| !rest.first().is_some_and(u8::is_ascii_alphabetic))
        {
            notes.take(&[b"#CXRLE Gen=", digits.trim_ascii()].concat(), number)?;
        } else {
            notes.take(line, number)?;
        }
        Ok(())
    }

    fn take_node(&mut self, text: &[u8]) -> Result<()> {
        let node = if text[0].is_ascii_digit() { self.numbered(text)? } else { Self::drawn(text)? };
        self.nodes.push(node);
        if self.store.peak_bytes(0) + size_of_val(&self.nodes[..]) as u64 > MAX_BYTES {
            return Err(Error::too_large(format!("the nodes pass the limit of {} MiB", MAX_BYTES >> 20)));
        }
        Ok(())
    }

    fn drawn(text: &[u8]) -> Result<Node> {
        let (mut rows, mut x, mut y) = ([0; 8], 0, 0);
        for byte in text {
            match byte {
                b'$' => (x, y) = (0, y + 1),
                b'.' | b'*' if x < 8 && y < 8 => {
                    rows[y] |= u8::from(*byte == b'*') << x;
                    x += 1;
                }
                _ => return Err(Error::invalid(format!("expected 8x8 cells in . * and $, found {}", quote(text)))),
            }
        }
        Ok(Node::Drawn(rows))
    }

    fn numbered(&mut self, text: &[u8]) -> Result<Node> {
        let fields = str::from_utf8(text).unwrap_or_default().split_whitespace().take(6);
        let Ok(&[level, nw, ne, sw, se]) = fields.map(str::parse).collect::<Result<Vec<u32>, _>>().as_deref() else {
            return Err(Error::invalid(format!("expected five numbers, found {}", quote(text))));
        };
        if !(1..=MAX_LEVEL).contains(&level) {
            return Err(Error::too_large(format!("a tree may be from 1 to {MAX_LEVEL} levels deep, not {level}")));
        }
        let mut children = [Node::EMPTY; 4];
        for (child, number) in children.iter_mut().zip([nw, ne, sw, se]).filter(|(_, number)| *number != 0) {
            *child = if level == 1 { self.cell(number)? } else { self.child(number, level - 1)? };
        }
        Ok(Node::Stored(level as u16, self.join(children, level)))
    }

    fn cell(&mut self, state: u32) -> Result<Node> {
        if state > if self.states == States::Two { 1 } else { self.states.highest().into() } {
            return Err(Error::invalid(format!("the pattern has a cell in state {state}, which its rule lacks")));
        }
        self.seen_states |= 1 << state;
        let state = usize::from(self.states.as_history(state as u8));
        let cell = self.store.add_leaf(&Leaf::from_rows(|y| (y == 0).into()));
        // The further states of Super rules are free, and alive if odd.
        let layers = STATES[if state < STATES.len() { state } else { state % 2 }];
        self.has_marks |= state > 1;
        Ok(Node::Stored(0, layers.map(|is_set| if is_set { cell } else { Id::EMPTY })))
    }

    fn child(&self, number: u32, level: u32) -> Result<Node> {
        match self.nodes.get(number as usize - 1) {
            Some(node) if node.level() == level => Ok(*node),
            Some(node) => Err(Error::invalid(format!("node {number} has level {}, but needs {level}", node.level()))),
            None => {
                Err(Error::invalid(format!("node {number} is used before it is defined, which could make a cycle")))
            }
        }
    }

    fn layers(&mut self, node: Node) -> Layers {
        match node {
            Node::Stored(_, layers) => layers,
            Node::Drawn(rows) => {
                let leaf = Leaf::from_rows(|y| rows.get(y).map_or(0, |&row| row.into()));
                only_alive(self.store.add_leaf(&leaf))
            }
        }
    }

    fn join(&mut self, children: [Node; 4], level: u32) -> Layers {
        if self.has_marks {
            std::array::from_fn(|layer| self.join_layer(&children, level, layer))
        } else {
            only_alive(self.join_layer(&children, level, 0))
        }
    }

    fn join_layer(&mut self, children: &[Node; 4], level: u32, layer: usize) -> Id {
        if level > LEAF_LEVEL {
            let children = children.map(|child| self.layers(child)[layer]);
            return self.store.join(children);
        }
        let (half, mut leaf) = (1 << (level - 1), Leaf::default());
        for (index, child) in children.iter().enumerate() {
            let (left, top) = (index % 2 * half, index / 2 * half);
            match child {
                Node::Drawn(rows) if layer == 0 => {
                    (0..half).for_each(|y| *leaf.row_mut(top + y) |= u32::from(rows[y]) << left);
                }
                Node::Stored(_, layers) if !layers[layer].is_empty() => {
                    (0..half).for_each(|y| *leaf.row_mut(top + y) |= self.store.leaf(layers[layer]).row(y) << left);
                }
                _ => {}
            }
        }
        self.store.add_leaf(&leaf)
    }

    /// Whether the last node is a root for all the others.
    fn is_whole(&self) -> bool {
        self.nodes.split_last().is_some_and(|(last, others)| others.iter().all(|node| node.level() < last.level()))
    }

    fn tree(&mut self, id: Id, level: u32) -> Result<Tree> {
        let root = if level > LEAF_LEVEL {
            self.store.trimmed(Root { id, level })
        } else {
            let (leaf, half) = (*self.store.leaf(id), 1 << (level - 1));
            self.store.plant(leaf.words(Root::CENTRE.offset(-half, -half)))
        };
        Tree::new(&self.store, root)
    }

    fn finish(mut self, notes: &mut Notes) -> Result<Pattern> {
        let mut pattern = Pattern { placed: true, is_bellman: self.states == States::Bellman, ..Pattern::default() };
        if let Some(&root) = self.nodes.last() {
            let (level, [alive, marks @ ..]) = (root.level(), self.layers(root));
            self.nodes = Vec::new();
            pattern.set_tree(self.tree(alive, level)?.into())?;
            let marks: Result<Vec<Strips>> = marks.iter().map(|&id| self.tree(id, level)?.to_strips()).collect();
            match marks {
                Ok(marks) => pattern.marks_mut().into_iter().zip(marks).for_each(|(layer, marks)| *layer = marks),
                Err(_) => notes.warnings.push("the History marks are too many to keep, and are left out".into()),
            }
        }
        Ok(pattern)
    }
}
