//! Hauls: apgsearch's text files for the census of a run of soups.

use std::{collections::BTreeMap, fmt::Write};

use md5::{Digest, Md5};

use super::table::{SAMPLES, Sampled, SoupCensus, SoupRange, UnsettledSoups};
use crate::{
    census::Object,
    life::{Error, Result, Rule},
};

/// What apgsearch calls something that it could not classify.
const UNSETTLED: &str = "PATHOLOGICAL";
/// It also lists soups that are remarkable, as if they were objects.
const REMARKS: [&str; 3] = ["methuselah_", "messless_", "megasized_"];

impl SoupCensus {
    /// The census as a haul, which holds only one range of soups. If that does not start at 0, a line `@START` says so.
    pub fn to_haul(&self) -> Result<String> {
        let [SoupRange { root, start, soups }] = &self.ranges[..] else {
            let cause = format!("a haul holds one run of soups, and this census has {}", self.ranges.len());
            return Err(Error::unsupported(cause).advising("write .json or .csv"));
        };
        let hash = String::from_iter(Md5::digest(root).iter().map(|byte| format!("{byte:02x}")));
        let rule = self.rule.to_string().to_lowercase().replace('/', "");
        let mut haul =
            format!("@VERSION still-life-{}\n@MD5 {hash}\n@ROOT {root}\n@RULE {rule}\n", env!("CARGO_PKG_VERSION"));
        let start = if *start == 0 { String::new() } else { format!("@START {start}\n") };
        let symmetry = self.symmetry;
        let total = self.total() + self.unsettled.count;
        let objects = self
            .objects
            .iter()
            .map(|row| (row.object.apgcode.as_deref().unwrap_or_default(), row.object.count, &row.samples));
        let rows = objects
            .chain([(UNSETTLED, self.unsettled.count, &self.unsettled.samples)])
            .filter(|&(_, count, _)| count > 0);
        let mut counts = String::new();
        let mut samples = String::new();
        for (code, count, ids) in rows {
            let indices = Vec::from_iter(ids.iter().filter_map(|id| id.strip_prefix(root)));
            _ = writeln!(counts, "{code} {count}");
            if !indices.is_empty() {
                _ = writeln!(samples, "{code} {}", indices.join(" "));
            }
        }
        _ = write!(haul, "@SYMMETRY {symmetry}\n{start}@NUM_SOUPS {soups}\n@NUM_OBJECTS {total}\n");
        _ = write!(haul, "\n@CENSUS TABLE\n{counts}\n@SAMPLE_SOUPIDS\n{samples}");
        Ok(haul)
    }

    /// Reads one of our hauls or of apgsearch's. What that could not classify counts as a soup that did not settle.
    pub fn from_haul(text: &str) -> Result<Self> {
        let Haul { headers, rows } = Haul::read(text)?;
        let header =
            |key: &str| headers.get(key).copied().ok_or_else(|| Error::invalid(format!("the haul has no line {key}")));
        let number =
            |key: &str| header(key).and_then(|(line, text)| whole_number(text).map_err(|error| error.on_line(line)));
        let (line, rule) = header("@RULE")?;
        let rule: Rule = rule.parse().map_err(|error: Error| error.on_line(line))?;
        let (line, symmetry) = header("@SYMMETRY")?;
        let symmetry = symmetry.parse().map_err(|error: Error| error.on_line(line))?;
        let (_, root) = header("@ROOT")?;
        let start = if headers.contains_key("@START") { number("@START")? } else { 0 };
        let range = SoupRange { root: root.into(), start, soups: number("@NUM_SOUPS")? };
        range.check()?;
        let stated = number("@NUM_OBJECTS")?;
        let listed = rows.values().map(|row| u128::from(row.0)).sum::<u128>();
        if u128::from(stated) != listed {
            return Err(Error::invalid(format!(
                "the haul is cut off or edited: it states {stated} objects, and lists {listed}"
            )));
        }

        let mut objects = Vec::new();
        let mut unsettled = UnsettledSoups::default();
        for (code, (count, mut indices)) in rows {
            indices.sort_unstable();
            let samples = indices.iter().take(SAMPLES).map(|index| format!("{root}{index}")).collect();
            if code == UNSETTLED {
                unsettled = UnsettledSoups { count, samples };
            } else if count > 0 && !REMARKS.iter().any(|remark| code.starts_with(remark)) {
                objects.push(Sampled::new(Object::coded(code, rule)?, count, samples));
            }
        }
        Ok(Self::new(rule, symmetry, vec![range], objects, unsettled))
    }
}

fn whole_number(text: &str) -> Result<u64> {
    text.parse().map_err(|_| Error::invalid(format!("expected a whole number, not {text:?}")))
}

/// The lines of a haul.
#[derive(Default)]
struct Haul<'a> {
    /// The line and the value for each key.
    headers: BTreeMap<&'a str, (u64, &'a str)>,
    /// The count and the indices of the samples for each apgcode.
    rows: BTreeMap<&'a str, (u64, Vec<u64>)>,
}

impl<'a> Haul<'a> {
    fn read(text: &'a str) -> Result<Self> {
        let mut haul = Self::default();
        let mut section = "";
        for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
            let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
            if word.starts_with('@') {
                section = word;
            }
            haul.add(section, number, word, rest.trim()).map_err(|error| error.on_line(number))?;
        }
        match haul.headers.contains_key("@CENSUS") {
            true => Ok(haul),
            false => Err(Error::invalid("this is not a haul: it has no line @CENSUS TABLE")),
        }
    }

    fn add(&mut self, section: &str, line: u64, word: &'a str, rest: &'a str) -> Result<()> {
        let is_repeated = match section {
            _ if word.is_empty() => false,
            _ if word == section => self.headers.insert(word, (line, rest)).is_some(),
            "@CENSUS" => self.rows.insert(word, (whole_number(rest)?, Vec::new())).is_some(),
            "@SAMPLE_SOUPIDS" => {
                let row = self
                    .rows
                    .get_mut(word)
                    .ok_or_else(|| Error::invalid(format!("{word} has samples but no count")))?;
                row.1 = rest.split_whitespace().map(whole_number).collect::<Result<_>>()?;
                false
            }
            // apgsearch's first line is for the server.
            _ => false,
        };
        if is_repeated {
            Err(Error::invalid(format!("{word} comes twice; give each haul in a file of its own")))
        } else {
            Ok(())
        }
    }
}
