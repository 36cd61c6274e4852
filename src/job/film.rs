//! Filming a job: running it as usual, and keeping frames of it for an animation.
//!
//! The view must hold every frame, so nothing is drawn until the job has ended.

use num_bigint::BigUint;

use super::{Job, Run, Stabilize};
use crate::{
    life::{Generations, Pattern, Progress, Result},
    picture::Frames,
};

/// The memory that frames may take before they are thinned out.
const MAX_BYTES: usize = 256 << 20;
/// However large they are, this many frames are kept.
const MIN_FRAMES: usize = 4;

/// A job that can be filmed. Its time passes in ticks: generations, or units of work.
pub(crate) trait Subject: Job {
    const SHOWS_VIOLATIONS: bool;
    /// Frame `n` is due at a time that grows as this power of `n`.
    const PACE: u32;

    /// Works towards `ticks` more ticks, or the end. Returns how many have passed.
    fn tick(&mut self, ticks: &BigUint, work: u64) -> (BigUint, Progress);

    fn frame(&self) -> Result<Pattern>;
}

/// The job that films another.
pub(crate) struct Film<S> {
    subject: S,
    frames: Vec<Pattern>,
    max_frames: usize,
    /// When the second frame is due.
    interval: BigUint,
    now: BigUint,
}

impl<S: Subject> Film<S> {
    fn new(subject: S, interval: BigUint, max_frames: usize) -> Result<Self> {
        let frames = vec![subject.frame()?];
        Ok(Self { subject, frames, max_frames: max_frames.max(2), interval, now: BigUint::ZERO })
    }

    fn due(&self, frame: usize) -> BigUint {
        &self.interval * BigUint::from(frame).pow(S::PACE)
    }

    /// When no room is left for a last frame, every other one goes, which keeps the pace of the rest.
    fn keep(&mut self, frame: Pattern) {
        let most = self.max_frames.min((MAX_BYTES / weight(&frame).max(1)).max(MIN_FRAMES));
        self.frames.push(frame);
        while self.frames.len() >= most {
            self.interval = self.due(2);
            self.frames = std::mem::take(&mut self.frames).into_iter().step_by(2).collect();
        }
    }
}

/// About the bytes that a frame takes.
fn weight(frame: &Pattern) -> usize {
    let strips = [&frame.cells, &frame.fixed].into_iter().flat_map(|cells| cells.strips());
    strips.map(|(_, words)| 24 + size_of_val(words)).sum::<usize>() + frame.tree.as_ref().map_or(0, |tree| tree.bytes())
}

impl<S: Subject> Job for Film<S> {
    type Output = (S::Output, Frames);

    fn advance(&mut self, work: u64) -> Progress {
        let due = self.due(self.frames.len());
        let (passed, mut progress) = self.subject.tick(&(&due - &self.now), work);
        self.now += passed;
        if self.now == due && !progress.finished {
            match self.subject.frame() {
                Ok(frame) => self.keep(frame),
                // `finish` meets the same error.
                Err(_) => progress.finished = true,
            }
        }
        progress
    }

    fn finish(mut self) -> Result<Self::Output> {
        let last = self.subject.frame()?;
        let kept = self.frames.len() - 1;
        if self.now > self.due(kept) || last.generation() != self.frames[kept].generation() {
            self.frames.push(last);
        }
        Ok((self.subject.finish()?, Frames { frames: self.frames, shows_violations: S::SHOWS_VIOLATIONS }))
    }
}

/// A run that is asked for its generations a frame at a time.
pub(crate) struct Evolution {
    run: Run,
    wanted: BigUint,
    /// The generations that the run has been asked for, and those of them that it was last asked for.
    asked: BigUint,
    pending: Option<BigUint>,
}

impl Film<Evolution> {
    /// `run` has been asked for no generations yet.
    pub fn of_run(run: Run, Generations(generations): Generations, max_frames: usize) -> Result<Self> {
        let gaps = max_frames.max(2) - 1;
        let interval = ((&generations + gaps - 1u32) / gaps).max(1u32.into());
        Self::new(Evolution { run, wanted: generations, asked: BigUint::ZERO, pending: None }, interval, max_frames)
    }
}

impl Job for Evolution {
    type Output = Pattern;

    fn advance(&mut self, work: u64) -> Progress {
        let all = self.wanted.clone();
        self.tick(&all, work).1
    }

    fn finish(self) -> Result<Pattern> {
        self.run.finish()
    }
}

impl Subject for Evolution {
    const SHOWS_VIOLATIONS: bool = false;
    const PACE: u32 = 1;

    fn tick(&mut self, ticks: &BigUint, work: u64) -> (BigUint, Progress) {
        if self.pending.is_none() {
            let stretch = (&self.wanted - &self.asked).min(ticks.clone());
            self.run.extend(Generations(stretch.clone()));
            self.asked += &stretch;
            self.pending = Some(stretch);
        }
        let progress = self.run.advance(work);
        let passed = self.pending.take_if(|_| progress.finished).unwrap_or_default();
        let done = &self.asked - self.pending.as_ref().unwrap_or(&BigUint::ZERO);
        let thousandths = u32::try_from(done * 1000u32 / (&self.wanted).max(&1u32.into())).unwrap_or(1000);
        let finished = progress.finished && self.asked == self.wanted;
        (passed, Progress { finished, fraction: Some(f64::from(thousandths) / 1000.0), ..progress })
    }

    fn frame(&self) -> Result<Pattern> {
        self.run.snapshot().map(|frame| Pattern { comments: Vec::new(), ..frame })
    }
}

impl Film<Stabilize> {
    /// A search's length is unknown, so filming starts at a frame a toggle and slows down as the frames fill up.
    pub fn of_search(search: Stabilize, max_frames: usize) -> Result<Self> {
        Self::new(search, 1u32.into(), max_frames)
    }
}

impl Subject for Stabilize {
    const SHOWS_VIOLATIONS: bool = true;
    /// Most of the change comes early, and most of the time goes on the last few violations.
    const PACE: u32 = 2;

    fn tick(&mut self, ticks: &BigUint, work: u64) -> (BigUint, Progress) {
        let work = u64::try_from(ticks).unwrap_or(u64::MAX).min(work);
        (work.into(), self.advance(work))
    }

    fn frame(&self) -> Result<Pattern> {
        Ok(self.board().to_pattern())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        job::{Method, StabilizeOptions},
        life::{Board, Rule},
    };

    #[test]
    fn a_run_is_filmed_at_even_intervals_and_at_its_end() {
        let glider = || Pattern::example("glider").unwrap();
        for (generations, max_frames, expected) in
            [(0u32, 9, vec![0u32]), (3, 4, vec![0, 1, 2, 3]), (10, 4, vec![0, 4, 8, 10]), (7, 2, vec![0, 7])]
        {
            let film = Film::of_run(
                Run::new(glider(), 0, &Default::default()).unwrap(),
                u64::from(generations).into(),
                max_frames,
            )
            .unwrap();
            let (result, reel) = film.run().unwrap();
            assert_eq!((result.generation(), reel.frames.len()), (u64::from(generations).into(), expected.len()));
            for (frame, generation) in reel.frames.iter().zip(expected) {
                let run = Run::new(glider(), u64::from(generation), &Default::default());
                assert_eq!(frame.live_cells(), run.unwrap().run().unwrap().live_cells());
            }
        }
    }

    #[test]
    fn filming_a_search_leaves_its_result_alone() {
        let mut board = Board::new(40, 30, Rule::LIFE).unwrap();
        board.randomize(0.5, 1).unwrap();
        for (method, fewest) in [(Method::Classic, 10), (Method::Fast, 2)] {
            let search = || Stabilize::new(board.clone(), &StabilizeOptions { method, ..Default::default() }).unwrap();
            let (outcome, Frames { frames, .. }) = Film::of_search(search(), 20).unwrap().run().unwrap();
            assert_eq!(outcome.board, search().run().unwrap().board);
            assert!((fewest..=20).contains(&frames.len()), "{}", frames.len());
            assert!(frames[0].cells.points().eq(board.live_cells()));
            assert!(frames.last().unwrap().cells.points().eq(outcome.board.unwrap().live_cells()));
        }
    }
}
