//! The one command that goes on after a stop.

use std::path::{Path, PathBuf};

use super::{file::to_file, messages, replacing::unused_name_beside};
use crate::{
    life::Result,
    request::{Form, Sequel, write_json_lines},
};

/// Where the results of a stopped run went.
pub(super) struct Written {
    /// The file that was asked for.
    pub asked: PathBuf,
    /// That, or one beside it. `None` if there was nothing to write.
    pub path: Option<PathBuf>,
    pub form: Form,
}

/// `flags` are those that give the output its form.
pub(super) fn advise(sequel: Sequel, written: Option<Written>, flags: &[String]) -> Result<()> {
    let arguments = match (sequel.merging, written) {
        (Some((so_far, arguments)), Some(Written { asked, path, form })) => {
            let kept = match path.filter(|_| matches!(form, Form::Json | Form::Text)) {
                Some(path) => path,
                // A table or a picture cannot be added to.
                None => {
                    let path = unused_name_beside(&asked.with_extension("json"), "partial");
                    to_file(&path, |out| write_json_lines([so_far], out))?;
                    path
                }
            };
            [arguments, naming("--merge", &kept), naming("-o", &asked)].concat()
        }
        (None, Some(Written { asked, .. })) => {
            [sequel.arguments, naming("-o", &unused_name_beside(&asked, "rest"))].concat()
        }
        (_, None) => sequel.arguments,
    };
    let words = Vec::from_iter(arguments.iter().chain(flags).map(|word| quoted(word)));
    messages::note(format_args!("to go on: still-life {}", words.join(" ")));
    Ok(())
}

fn naming(flag: &str, path: &Path) -> Vec<String> {
    let name = path.display().to_string();
    vec![flag.into(), if name.starts_with('-') { format!("./{name}") } else { name }]
}

/// As one word of a POSIX shell.
fn quoted(word: &str) -> String {
    match word.chars().all(|symbol| symbol.is_ascii_alphanumeric() || "_-+=/.,:".contains(symbol)) {
        true => word.into(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}
