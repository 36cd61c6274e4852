//! `check`

use std::{fmt, io::Write, sync::Arc};

use serde::{Deserialize, Serialize, Serializer};

use crate::{
    census::{Identity, Kind, Repeats},
    format::ReadOptions,
    job::{Job, Natural},
    life::{Hint, Progress, Result, Symmetry, serialize_by_spelling},
    picture::PictureOptions,
    request::{
        BoardOptions, CommandShape, Diagnosis, Exit, Form, ObjectKeys, Overview, OverviewForms, PATTERN_HELP, Product,
        Record, Report, Request, Setup, Source, Task, TerminalPicture, counted, grouped, listed,
    },
};

/// The longest apgcode that is printed in full without --json. That of a full 48x48 box fits.
const LONGEST_APGCODE: usize = 512;

/// Say whether patterns are still, where they are not, and what they are
#[derive(clap::Args, Deserialize, Default)]
#[serde(default)]
#[command(after_help = "Examples:
  still-life check eater
  still-life check blinker --hints
  still-life check *.rle --json
  still-life count --cells 8 --list | still-life check - --each")]
pub struct CheckRequest {
    #[arg(help = PATTERN_HELP)]
    pub pattern: Source,

    /// Also say, for each free cell next to a violation, how toggling it changes the number of violations
    #[arg(long)]
    pub hints: bool,

    #[command(flatten)]
    #[serde(flatten)]
    pub board: BoardOptions,
}

impl Request for CheckRequest {
    fn shape() -> CommandShape {
        let output = "Draw the pattern with its violations, hints and fixed cells, to a .png, .svg or .gif file";
        CommandShape { many: true, plain: false, output, ..CommandShape::PATTERN }
    }

    fn subject(&mut self) -> Option<&mut Source> {
        Some(&mut self.pattern)
    }

    fn reading(&self) -> ReadOptions {
        self.board.rule.reading()
    }

    fn product(&self) -> Product {
        Product::Overview(OverviewForms {
            accepts: |form| matches!(form, Form::Picture(_)),
            printed: None,
            advice: "check draws to .png, .svg or .gif files; convert writes patterns",
        })
    }

    fn start(&self, setup: &Setup, report: &mut Report) -> Result<Task> {
        let mut pattern = self.board.rule.pattern(&self.pattern, None, setup, report)?;
        self.board.fix.mark(&mut pattern)?;
        self.board.check_regions(pattern.frame())?;
        let mut hints = self.hints.then(|| pattern.hints()).transpose()?;
        hints.iter_mut().for_each(|hints| hints.retain(|hint| self.board.allows(&pattern, hint.cell)));
        let diagnosis = Arc::new(Diagnosis { crosses: pattern.violation_set()?, pattern: pattern.into(), hints });

        // The verdict does not wait for the name.
        report.print(verdict(&diagnosis, &self.pattern));
        report.exit = if diagnosis.crosses.is_empty() { Exit::Done } else { Exit::No };
        report.sketch = Some(TerminalPicture::Diagnosis(diagnosis.clone()));
        report.overview = Some(Arc::new(DiagnosisPicture { diagnosis: diagnosis.clone(), board: self.board.clone() }));
        let file = self.pattern.name().map(|name| name.display().to_string());
        let task = Task::of("Naming", Naming(diagnosis.clone()), None);
        Ok(task
            .concluding(|stopped, report| stopped.job.finish().map(|found| conclude(diagnosis, file, found, report))))
    }
}

fn verdict(Diagnosis { pattern, crosses, .. }: &Diagnosis, source: &Source) -> String {
    let rule = pattern.rulestring();
    let cells = counted(pattern.population(), "cell");
    source.concerning(&match crosses.population() {
        0 => format!("still in {rule}, {cells}"),
        count => {
            format!(
                "not still in {rule}, {cells}, {}: {}",
                counted(count, "violation"),
                listed(crosses.points(), count)
            )
        }
    })
}

/// Finding out what a pattern is. That is bounded, and done in one go.
struct Naming(Arc<Diagnosis>);

enum Found {
    Still(Identity),
    Moving(Option<Repeats>),
}

impl Job for Naming {
    type Output = Found;

    fn advance(&mut self, _: u64) -> Progress {
        Progress { finished: true, ..Progress::default() }
    }

    fn finish(self) -> Result<Found> {
        let Diagnosis { pattern, crosses, .. } = &*self.0;
        if crosses.is_empty() { Identity::of(pattern).map(Found::Still) } else { pattern.repeats().map(Found::Moving) }
    }
}

fn conclude(diagnosis: Arc<Diagnosis>, file: Option<String>, found: Found, report: &mut Report) {
    let describe = |what: &dyn fmt::Display, apgcode: &Option<String>| {
        let is_short = apgcode.as_ref().is_some_and(|apgcode| apgcode.len() <= LONGEST_APGCODE);
        if is_short { format!("{what:#}") } else { what.to_string() }
    };
    let (description, identity, repeats) = match found {
        Found::Still(identity) => (Some(describe(&identity, &identity.apgcode)), identity, None),
        Found::Moving(repeats) => {
            (repeats.as_ref().map(|repeats| describe(repeats, &repeats.apgcode)), Identity::default(), repeats)
        }
    };
    if let Some(description) = &description {
        report.print(format!("  {description}"));
    }
    let rule = diagnosis.pattern.rule();
    let apgcode = identity.apgcode.as_ref().or(repeats.as_ref().and_then(|repeats| repeats.apgcode.as_ref()));
    let natural = apgcode.and_then(|apgcode| Natural::of(apgcode, rule));
    match (natural, Natural::soups(rule)) {
        (Some(natural @ Natural { sample, .. }), _) => {
            report.print(format!(
                "  natural: 1 in {} objects that soups leave, as in soup {sample}",
                grouped(natural.one_in())
            ));
        }
        (None, Some(soups)) if identity.kind == Some(Kind::Strict) && apgcode.is_some() => {
            report.print(format!("  rare: not once in {}", counted(soups, "soup")));
        }
        _ => {}
    }
    if diagnosis.hints.as_ref().is_some_and(|hints| !hints.is_empty()) {
        report.print(Hints(diagnosis.clone()));
    }
    let Identity { kind, symmetry, apgcode, name, parts, .. } = identity;
    let keys = CheckKeys {
        file,
        still: diagnosis.crosses.is_empty(),
        kind,
        symmetry,
        apgcode,
        name,
        parts: parts.iter().map(ObjectKeys::with_population).collect(),
        repeats,
        natural,
        description,
        violations: Violations(diagnosis.clone()),
        hints: diagnosis.hints.is_some().then(|| Hints(diagnosis.clone())),
    };
    report.results.push(Record::of(diagnosis.pattern.clone(), keys));
}

serialize_by_spelling!(Kind);

#[derive(Serialize)]
struct CheckKeys {
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    still: bool,
    kind: Option<Kind>,
    symmetry: Option<Symmetry>,
    apgcode: Option<String>,
    name: Option<&'static str>,
    parts: Vec<ObjectKeys>,
    repeats: Option<Repeats>,
    natural: Option<Natural>,
    description: Option<String>,
    violations: Violations,
    #[serde(skip_serializing_if = "Option::is_none")]
    hints: Option<Hints>,
}

/// There can be millions, so they are never put in a list of their own.
struct Violations(Arc<Diagnosis>);

impl Serialize for Violations {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.crosses.points())
    }
}

struct Hints(Arc<Diagnosis>);

impl Serialize for Hints {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.hints.iter().flatten().map(|hint| (hint.cell.x, hint.cell.y, hint.delta)))
    }
}

impl fmt::Display for Hints {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for Hint { cell, delta } in self.0.hints.iter().flatten() {
            write!(f, "{separator}  toggle {cell}: {delta:+}")?;
            separator = "\n";
        }
        Ok(())
    }
}

struct DiagnosisPicture {
    diagnosis: Arc<Diagnosis>,
    board: BoardOptions,
}

impl Overview for DiagnosisPicture {
    fn write(&self, out: &mut dyn Write, form: Form, look: &PictureOptions) -> Result<Vec<String>> {
        let pattern = &self.diagnosis.pattern;
        let look = PictureOptions { violations: true, hints: true, ..look.clone() };
        pattern.draw_within(out, form.picture()?, &look, &|cell| self.board.allows(pattern, cell))?;
        Ok(Vec::new())
    }
}
