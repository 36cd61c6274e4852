//! `still-life check`

use std::{
    fmt::Display,
    io::{self, Write},
    path::{Path, PathBuf},
};

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{
    Exit, flags,
    input::{self, EachFlag, FixFlags, RuleFlags},
    interrupt,
    output::{self, DiagramFlags, Json},
    report,
};
use crate::{
    census::{Identity, Object, Repeats},
    life::{ErrorKind, Hint, Pattern, Result, Strips},
};

/// The longest apgcode that is printed in full without --json. That of a full 48x48 box fits.
const LONGEST_APGCODE: usize = 512;

/// Say whether patterns are still, where they are not, and what they are
#[derive(clap::Args)]
#[command(after_help = "Examples:
  still-life check eater
  still-life check blinker --hints
  still-life check *.rle --json
  still-life count --cells 8 --list | still-life check - --each")]
pub(super) struct CheckArgs {
    #[arg(required = true, value_name = "PATTERN", help = flags::PATTERN_HELP)]
    patterns: Vec<PathBuf>,

    #[command(flatten)]
    each: EachFlag,

    /// Also say, for each free cell next to a violation, how toggling it changes the number of violations
    #[arg(long)]
    hints: bool,

    #[command(flatten)]
    rule: RuleFlags,

    #[command(flatten)]
    fixing: FixFlags,

    /// Print one JSON object for each pattern
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    diagram: DiagramFlags,
}

struct Examined {
    /// Where it starts in its file, under `--each`.
    line: Option<u64>,
    pattern: Pattern,
    violations: Strips,
    hints: Option<Vec<Hint>>,
}

impl CheckArgs {
    pub fn execute(self) -> Result<Exit> {
        let diagram = self.diagram.resolve(self.patterns.len() > 1 || self.each.is_given)?;
        let mut worst = Exit::Done;
        for source in &self.patterns {
            if interrupt::has_come() {
                return Ok(if worst == Exit::Undecided { worst } else { interrupt::say_goodbye() });
            }
            let verdict = self.each.visit(source, &self.rule, |pattern, line| {
                let examined = self.examine(pattern, line)?;
                examined.draw();
                diagram.draw(&examined.pattern, |cell| self.fixing.allows(&examined.pattern, cell))?;
                let printed = output::to_stdout(|out| {
                    if self.json { examined.print_json(source, out) } else { examined.print(source, out) }
                });
                // A stream may have no end, so it is not read on for the sake of the exit code.
                if self.each.is_given { printed } else { output::read_or_not(printed) }?;
                Ok(if examined.violations.is_empty() { Exit::Done } else { Exit::No })
            });
            // One bad file does not hide the verdicts on the others.
            worst = worst.max(match verdict {
                Err(error) if error.kind() != ErrorKind::Io(io::ErrorKind::BrokenPipe) => {
                    report::error(&error);
                    Exit::BadInput
                }
                verdict => verdict?,
            });
        }
        Ok(worst)
    }

    fn examine(&self, pattern: Pattern, line: Option<u64>) -> Result<Examined> {
        let mut pattern = self.rule.wrapped(pattern, None)?;
        self.fixing.mark(&mut pattern)?;
        self.fixing.check_regions(pattern.frame())?;
        let mut hints = self.hints.then(|| pattern.hints()).transpose()?;
        hints.iter_mut().for_each(|hints| hints.retain(|hint| self.fixing.allows(&pattern, hint.cell)));
        Ok(Examined { line, violations: pattern.violation_set()?, pattern, hints })
    }
}

impl Examined {
    fn draw(&self) {
        report::diagnosis(&self.pattern, &self.violations, self.hints.as_deref().unwrap_or_default());
    }

    fn print(&self, source: &Path, out: &mut dyn Write) -> Result<()> {
        let place = self.line.map_or_else(String::new, |line| format!(": line {line}"));
        let (label, rule) = (input::label(source) + &place, self.pattern.rulestring());
        let cells = report::count(self.pattern.population(), "cell");
        if self.violations.is_empty() {
            writeln!(out, "{label}: still in {rule}, {cells}")?;
            // The verdict does not wait for the name.
            out.flush()?;
            let identity = Identity::of(&self.pattern)?;
            print_name(&identity, identity.apgcode.as_deref(), out)?;
        } else {
            let count = self.violations.population();
            let (violations, first) =
                (report::count(count, "violation"), report::list(self.violations.points(), count));
            writeln!(out, "{label}: not still in {rule}, {cells}, {violations}: {first}")?;
            out.flush()?;
            if let Some(repeats) = self.pattern.repeats()? {
                print_name(&repeats, repeats.apgcode.as_deref(), out)?;
            }
        }
        for Hint { cell, delta } in self.hints.iter().flatten() {
            writeln!(out, "  toggle {cell}: {delta:+}")?;
        }
        Ok(())
    }

    /// The lists can have millions of entries, so they are streamed and never built as JSON values.
    fn print_json(&self, source: &Path, out: &mut dyn Write) -> Result<()> {
        #[derive(Serialize)]
        struct CheckRecord<V, H> {
            file: String,
            #[serde(skip_serializing_if = "Option::is_none")]
            line: Option<u64>,
            #[serde(flatten)]
            pattern: Json,
            still: bool,
            #[serde(flatten)]
            identity: Json,
            repeats: Option<Value>,
            violations: V,
            #[serde(skip_serializing_if = "Option::is_none")]
            hints: Option<H>,
            #[serde(skip_serializing_if = "Option::is_none")]
            rle: Option<String>,
        }
        let identity = if self.violations.is_empty() { Identity::of(&self.pattern)? } else { Identity::default() };
        let repeats = if self.violations.is_empty() { None } else { self.pattern.repeats()? };
        let verdict = CheckRecord {
            line: self.line,
            rle: output::rle_for_json(&self.pattern)?,
            repeats: repeats.map(|Repeats { period, moves, apgcode, name }| {
                json!({ "period": period, "moves": moves, "apgcode": apgcode, "name": name })
            }),
            file: source.display().to_string(),
            pattern: output::describe(&self.pattern),
            still: self.violations.is_empty(),
            identity: identity_keys(&identity),
            violations: Streamed(|| self.violations.points().map(|cell| (cell.x, cell.y))),
            hints: self.hints.as_ref().map(|hints| Streamed(|| hints.iter().map(|h| (h.cell.x, h.cell.y, h.delta)))),
        };
        serde_json::to_writer(&mut *out, &verdict).map_err(io::Error::from)?;
        Ok(writeln!(out)?)
    }
}

fn print_name(name: &dyn Display, apgcode: Option<&str>, out: &mut dyn Write) -> io::Result<()> {
    let is_short = apgcode.is_some_and(|apgcode| apgcode.len() <= LONGEST_APGCODE);
    if is_short { writeln!(out, "  {name:#}") } else { writeln!(out, "  {name}") }
}

fn identity_keys(Identity { kind, symmetry, apgcode, name, parts }: &Identity) -> Json {
    let part = |Object { apgcode, name, population, count, .. }: &Object| json!({ "apgcode": apgcode, "name": name, "population": population, "count": count });
    output::keys(json!({
        "kind": kind.map(|kind| kind.to_string()),
        "symmetry": symmetry.map(|symmetry| symmetry.to_string()),
        "apgcode": apgcode,
        "name": name,
        "parts": parts.iter().map(part).collect::<Value>(),
    }))
}

struct Streamed<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}
