//! The flags that the command adds to a job's own: how its inputs are read, and where its results go.

use std::path::PathBuf;

use clap::{
    ArgMatches, Args, Command, FromArgMatches,
    builder::{PossibleValue, PossibleValuesParser, TypedValueParser},
};

use crate::request::{CommandShape, FilmOptions, Form, Look, Source};

#[derive(Args, Default)]
pub(super) struct OutputFlags {
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// Print a JSON object for each result. It holds the pattern under "rle", unless -o does
    #[arg(long)]
    pub json: bool,
}

#[derive(Args, Default)]
pub(super) struct FormFlags {
    /// The output's format, whatever the file is called
    #[arg(long, value_name = "F", ignore_case = true, value_parser = forms())]
    pub format: Option<Form>,

    #[command(flatten)]
    pub look: Look,
}

fn forms() -> impl TypedValueParser<Value = Form> {
    let names = Form::NAMES.map(|(name, form)| PossibleValue::new(name).hide(name != form.name()));
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Form>())
}

#[derive(Args, Default)]
struct PlainFlag {
    /// Write two-state cells, without the fixed marks
    #[arg(long)]
    plain: bool,
}

#[derive(Args, Default)]
struct EachFlag {
    /// Work on every pattern in the input: a list of apgcodes, RLEs one after another, or the lines of --json
    #[arg(long)]
    each: bool,
}

#[derive(Args, Default)]
struct ExportFlag {
    /// Write the problem as WCNF, for any MaxSAT solver, in place of solving it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["each", "output", "json", "format"])]
    export: Option<PathBuf>,
}

#[derive(Args, Default)]
struct MorePatterns {
    /// Further patterns
    #[arg(value_name = "PATTERN")]
    more: Vec<Source>,
}

/// Those that a job's [`CommandShape`] does not have keep their defaults.
pub(super) struct CommandFlags {
    pub more: Vec<Source>,
    pub each: bool,
    pub export: Option<PathBuf>,
    pub output: OutputFlags,
    pub form: FormFlags,
    pub plain: bool,
    /// `None` if the job cannot be filmed.
    pub film: Option<FilmOptions>,
    /// Those that give the output its form, as they would be typed again.
    pub form_words: Vec<String>,
}

impl CommandFlags {
    pub fn add_to(command: Command, shape: CommandShape) -> Command {
        type Add = fn(Command) -> Command;
        let groups: [(bool, Add); 7] = [
            (shape.many, MorePatterns::augment_args),
            (shape.each, EachFlag::augment_args),
            (shape.export, ExportFlag::augment_args),
            (true, OutputFlags::augment_args),
            (shape.plain, PlainFlag::augment_args),
            (shape.pictures, FormFlags::augment_args),
            (shape.film, FilmOptions::augment_args),
        ];
        let wanted = groups.into_iter().filter(|&(is_wanted, _)| is_wanted);
        let command = wanted.fold(command.next_help_heading("Input and output"), |command, (_, add)| add(command));
        command.mut_arg("output", |flag| flag.help(shape.output))
    }

    pub fn read(matches: &ArgMatches, shape: CommandShape) -> Result<Self, clap::Error> {
        fn group<T: FromArgMatches + Default>(matches: &ArgMatches, is_there: bool) -> Result<T, clap::Error> {
            if is_there { T::from_arg_matches(matches) } else { Ok(T::default()) }
        }
        let as_typed = |id: &str| {
            let value = matches.try_get_raw(id).ok()??.next()?;
            Some([format!("--{}", id.replace('_', "-")), value.to_string_lossy().into()])
        };
        let form_words = ["format", "cell_size", "theme", "padding"].into_iter().filter_map(as_typed).flatten();
        Ok(Self {
            form_words: form_words.chain(matches.get_flag("json").then(|| "--json".into())).collect(),
            more: group::<MorePatterns>(matches, shape.many)?.more,
            each: group::<EachFlag>(matches, shape.each)?.each,
            export: group::<ExportFlag>(matches, shape.export)?.export,
            output: OutputFlags::from_arg_matches(matches)?,
            form: group(matches, shape.pictures)?,
            plain: group::<PlainFlag>(matches, shape.plain)?.plain,
            film: shape.film.then(|| FilmOptions::from_arg_matches(matches)).transpose()?,
        })
    }
}
