//! `still-life check`

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{
    Exit, flags,
    input::{self, FixFlags, RuleFlags},
    output::{self, DiagramFlags, Json},
    report,
};
use crate::{
    census::{Identity, Part},
    life::{Hint, Pattern, Result, Strips},
    picture::terminal,
};

/// The longest apgcode that is printed in full without --json. That of a full 48x48 box fits.
const LONGEST_APGCODE: usize = 512;

/// Say whether patterns are still, what they are if so, and where they are not
#[derive(clap::Args)]
#[command(after_help = "Examples:
  still-life check eater
  still-life check blinker --hints
  still-life check *.rle --json")]
pub(super) struct Args {
    #[arg(required = true, value_name = "PATTERN", help = flags::PATTERN_HELP)]
    patterns: Vec<PathBuf>,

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
    pattern: Pattern,
    violations: Strips,
    hints: Option<Vec<Hint>>,
}

impl Args {
    pub fn execute(self) -> Result<Exit> {
        let diagram = self.diagram.resolve(self.patterns.len())?;
        let mut worst = Exit::Done;
        for source in &self.patterns {
            // One bad file does not hide the verdicts on the others.
            let findings = match self.examine(source) {
                Ok(findings) => findings,
                Err(error) => {
                    report::error(&error);
                    worst = Exit::BadInput;
                    continue;
                }
            };
            worst = worst.max(if findings.violations.is_empty() { Exit::Done } else { Exit::No });
            findings.draw();
            diagram.draw(&findings.pattern, |cell| self.fixing.allows(&findings.pattern, cell))?;
            output::read_or_not(output::to_stdout(|out| {
                if self.json { findings.print_json(source, out) } else { findings.print(source, out) }
            }))?;
        }
        Ok(worst)
    }

    fn examine(&self, source: &Path) -> Result<Examined> {
        let mut pattern = self.rule.pattern(source, None)?;
        let mut examine = || {
            self.fixing.mark(&mut pattern)?;
            self.fixing.check_regions(pattern.frame())?;
            let mut hints = self.hints.then(|| pattern.hints()).transpose()?;
            hints.iter_mut().for_each(|hints| hints.retain(|hint| self.fixing.allows(&pattern, hint.cell)));
            Ok((pattern.violation_set()?, hints))
        };
        let (violations, hints) = examine().map_err(|error: crate::life::Error| error.about(input::label(source)))?;
        Ok(Examined { pattern, violations, hints })
    }
}

impl Examined {
    fn draw(&self) {
        let hints = self.hints.as_deref().unwrap_or_default();
        if let Some(Ok(picture)) =
            report::room().map(|room| terminal::diagnosis(&self.pattern, &self.violations, hints, room))
        {
            report::note(picture.trim_end_matches('\n'));
        }
    }

    fn print(&self, source: &Path, out: &mut dyn Write) -> Result<()> {
        let (label, rule) = (input::label(source), self.pattern.rulestring());
        let cells = report::count(self.pattern.population(), "cell");
        if self.violations.is_empty() {
            writeln!(out, "{label}: still in {rule}, {cells}")?;
            // The verdict does not wait for the name.
            out.flush()?;
            let identity = Identity::of(&self.pattern)?;
            if identity.apgcode.as_ref().is_some_and(|apgcode| apgcode.len() <= LONGEST_APGCODE) {
                writeln!(out, "  {identity:#}")?;
            } else {
                writeln!(out, "  {identity}")?;
            }
        } else {
            let count = self.violations.population();
            let (violations, first) =
                (report::count(count, "violation"), report::list(self.violations.points(), count));
            writeln!(out, "{label}: not still in {rule}, {cells}, {violations}: {first}")?;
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
            #[serde(flatten)]
            pattern: Json,
            still: bool,
            #[serde(flatten)]
            identity: Json,
            violations: V,
            #[serde(skip_serializing_if = "Option::is_none")]
            hints: Option<H>,
        }
        let identity = if self.violations.is_empty() { Identity::of(&self.pattern)? } else { Identity::default() };
        let verdict = CheckRecord {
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

fn identity_keys(Identity { kind, symmetry, apgcode, name, parts }: &Identity) -> Json {
    let part = |Part { apgcode, name, population, count }: &Part| json!({ "apgcode": apgcode, "name": name, "population": population, "count": count });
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
