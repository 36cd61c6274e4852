//! Timing whole processes, and printing figures beside their targets.

#![allow(dead_code, reason = "each benchmark uses its own part")]

use std::{
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Instant,
};

use tempfile::TempDir;

const STILL_LIFE: &str = env!("CARGO_BIN_EXE_still-life");

/// A part of a benchmark, and its name.
pub type Section = (&'static str, fn(&Bench));

/// A scratch folder in which commands run.
pub struct Bench(TempDir);

impl Bench {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn run_wanted(&self, sections: &[Section]) {
        sections.iter().filter(|(name, _)| wanted(name)).for_each(|(_, section)| section(self));
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    /// A program with arguments that are split at spaces.
    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).args(arguments.split_whitespace()).stdin(Stdio::null());
        command
    }

    pub fn still_life(&self, arguments: &str) -> Command {
        self.command(STILL_LIFE, arguments)
    }

    /// The seconds that one run of `still-life` takes.
    pub fn seconds(&self, arguments: &str) -> f64 {
        timed(&mut self.still_life(arguments)).0
    }

    /// The seconds that one run of `still-life` takes, and the object that it prints.
    pub fn json(&self, arguments: &str) -> (f64, serde_json::Value) {
        let (seconds, stdout) = timed(self.still_life(arguments).arg("--json"));
        (seconds, serde_json::from_str(&stdout).unwrap())
    }

    /// The measure of the machine: the seconds in which the applet's algorithm stabilizes a half-full 512² board.
    pub fn yardstick(&self) -> f64 {
        median((1..=3).map(|seed| match std::env::var("YARDSTICK") {
            Ok(program) => timed(&mut self.command(&program, &format!("512 {seed}"))).0,
            Err(_) => {
                self.seconds(&format!("soup --size 512 --seed {seed} -o yardstick.rle"));
                self.seconds(&format!("stabilize yardstick.rle --method classic --seed {seed}"))
            }
        }))
    }

    /// The peak resident memory of one run of `still-life`, in MB, according to GNU time.
    pub fn peak_megabytes(&self, arguments: &str) -> f64 {
        timed(self.command("time", "-f %M -o peak").arg(STILL_LIFE).args(arguments.split_whitespace()));
        std::fs::read_to_string(self.path("peak")).unwrap().trim().parse::<f64>().unwrap() * 1024.0 / 1e6
    }
}

/// Runs a command, which must succeed, and returns its seconds and its standard output.
pub fn timed(command: &mut Command) -> (f64, String) {
    let start = Instant::now();
    let output = command.output().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
    let seconds = start.elapsed().as_secs_f64();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    (seconds, String::from_utf8_lossy(&output.stdout).into_owned())
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

/// The least time of each of some settings, which take turns. A shared machine does not always grant every core.
pub fn best_of<T: Copy, const N: usize>(runs: usize, settings: [T; N], mut seconds: impl FnMut(T) -> f64) -> [f64; N] {
    (0..runs).fold([f64::MAX; N], |best, _| std::array::from_fn(|index| best[index].min(seconds(settings[index]))))
}

/// Whether a section is wanted: `cargo bench --bench NAME -- WORD` runs those whose name has that word.
pub fn wanted(section: &str) -> bool {
    let mut words = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).peekable();
    words.peek().is_none() || words.any(|word| section.contains(&word))
}

/// Prints one row of a Markdown table.
pub fn row(what: &str, measured: impl std::fmt::Display, target: &str) {
    println!("| {what} | {measured} | {target} |");
}
