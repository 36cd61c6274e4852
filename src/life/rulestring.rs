//! Rules as people write them: `B36/S23`, `23/36`, `HighLife`, `LifeHistory`, `B3/S23:T64,64`.

use std::{fmt, str::FromStr};

use super::{
    Error, Result, Rule, Topology, hensel,
    rule_names::{self, LARGER_THAN_LIFE},
};

/// A rule, and the grid that its suffix names if it has one.
///
/// ```
/// use still_life::{Rule, Rulestring, Topology};
///
/// let rulestring: Rulestring = "HighLife:T64,32".parse()?;
/// assert_eq!(rulestring.rule(), Rule::HIGHLIFE);
/// assert_eq!(rulestring.topology(), Some(Topology::torus(64, 32)?));
/// # Ok::<(), still_life::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rulestring {
    rule: Rule,
    topology: Option<Topology>,
}

impl Rulestring {
    pub(crate) fn new(rule: Rule, topology: Topology) -> Self {
        Self { rule, topology: topology.grid().map(|_| topology) }
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The grid that the suffix names.
    pub fn topology(&self) -> Option<Topology> {
        self.topology
    }

    /// The spelling under which Golly and LifeViewer keep marked cells.
    pub(crate) fn history_form(&self) -> String {
        let rule = if self.rule == Rule::LIFE { "Life".into() } else { self.rule.to_string() };
        format!("{rule}History{}", self.topology.unwrap_or_default())
    }
}

impl From<Rule> for Rulestring {
    fn from(rule: Rule) -> Self {
        Self { rule, topology: None }
    }
}

impl FromStr for Rulestring {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, suffix) = text.split_once(':').map_or((text, None), |(name, suffix)| (name, Some(suffix)));
        let rule = parse_rule(name)
            .map_err(|error| error.about(format_args!("rule {:?}", format!("{:.100}", name.trim()))))?;
        Ok(Self { rule, topology: suffix.map(str::parse).transpose()? })
    }
}

impl FromStr for Rule {
    type Err = Error;

    /// Reads a rule with no grid suffix; [`Rulestring`] reads one with.
    fn from_str(text: &str) -> Result<Self> {
        let rulestring: Rulestring = text.parse()?;
        match rulestring.topology() {
            None => Ok(rulestring.rule()),
            Some(_) => Err(Error::invalid(format!("rule {text:?} names a grid, which is not wanted here"))),
        }
    }
}

/// The canonical form, as Golly writes it.
impl fmt::Display for Rulestring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.topology {
            // Naming the open plane overrides a file's grid, so it differs from naming none.
            Some(Topology::PLANE) => write!(f, "{}:P0,0", self.rule),
            topology => write!(f, "{}{}", self.rule, topology.unwrap_or_default()),
        }
    }
}

fn parse_rule(written: &str) -> Result<Rule> {
    let written = written.replace(char::is_whitespace, "");
    let written = written.trim_matches(['"', '\'']);
    let text = written.to_ascii_lowercase();
    let text = text.strip_suffix("history").or_else(|| text.strip_suffix("super")).unwrap_or(&text);
    let unsupported = |family| Error::unsupported(format!("{family} rules are not supported"));
    let text = match rule_names::look_up(text) {
        Some(known) => known.map_err(unsupported)?,
        None if let Some(suffix) = unknown_suffix(&written[..text.len()]) => {
            let known = "only History and Super are read";
            return Err(Error::unsupported(format!("the suffix {suffix:.40} is not supported; {known}")));
        }
        None => other_family(text).map_or(Ok(text), |family| Err(unsupported(family)))?,
    };
    let (birth, survival) = halves(text).ok_or_else(|| {
        Error::unsupported(
            "unknown rule, or a rule table, which is not supported; \
             use a name such as Life or HighLife, or a form such as B36/S23 or B2-a/S12",
        )
    })?;
    let birth = hensel::parse(birth).map_err(Error::invalid)?;
    let survival = hensel::parse(survival).map_err(Error::invalid)?;
    Ok(Rule::from_fn(|code| if code & Rule::CENTRE == 0 { birth[code] } else { survival[code ^ Rule::CENTRE] }))
}

/// A capitalised word after a rule, as in `B36/S23Investigator`. Its letters might otherwise pass for Hensel's.
fn unknown_suffix(written: &str) -> Option<&str> {
    let start = written.trim_end_matches(|c: char| c.is_ascii_lowercase()).len().checked_sub(1)?;
    let (rule, word) = written.split_at_checked(start)?;
    let rule = rule.to_ascii_lowercase();
    let follows_rule = rule.contains(|c: char| c.is_ascii_digit()) && halves(&rule).is_some() || rule == "life";
    (word.len() > 2 && word.starts_with(|c: char| c.is_ascii_uppercase()) && follows_rule).then_some(word)
}

fn other_family(text: &str) -> Option<&'static str> {
    let opens_with_number =
        |letter| text.strip_prefix(letter).is_some_and(|rest: &str| rest.starts_with(char::is_numeric));
    let is_list_of_numbers = text.matches(',').count() == 4 && text.chars().all(|c| c == ',' || c.is_ascii_digit());
    if text.starts_with("map") {
        return Some("MAP");
    } else if opens_with_number('r') && text.contains([',', 'b']) || is_list_of_numbers {
        return Some(LARGER_THAN_LIFE);
    } else if opens_with_number('g') && text.contains('b') {
        return Some("Generations");
    } else if opens_with_number('w') {
        return Some("Wolfram's one-dimensional");
    } else if opens_with_number('m') && text.contains(',') {
        return Some("Margolus");
    }
    halves(text)?;
    match text.trim_end_matches(['e', 'i', 'o', 't', 'a']).chars().last()? {
        _ if text.contains('|') => Some("alternating"),
        _ if text.matches('/').count() == 2 || text.trim_end_matches(char::is_numeric).ends_with('g') => {
            Some("Generations")
        }
        'h' => Some("hexagonal"),
        'l' => Some("triangular"),
        'v' => Some("von Neumann"),
        _ => None,
    }
}

/// The birth and the survival half. With no letters to tell, survival comes first, as in `23/3`.
fn halves(text: &str) -> Option<(&str, &str)> {
    let split = |rest, letter| -> (&str, &str) {
        let (first, second) = str::split_once(rest, letter).unwrap_or((rest, ""));
        (first.trim_end_matches(['/', '_']), second)
    };
    let (birth, survival) = if let Some(rest) = text.strip_prefix('b') {
        split(rest, 's')
    } else {
        let (survival, birth) = text.strip_prefix('s').map(|rest| split(rest, 'b')).or_else(|| text.split_once('/'))?;
        (birth, survival)
    };
    let opens_with_count = |half: &str| half.chars().next().is_none_or(|c| c.is_ascii_digit() || c == '/');
    (opens_with_count(birth) && opens_with_count(survival)).then_some((birth, survival))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_become_canonical() {
        for text in ["B36/S23", "b36s23", "23/36", "S23/B36", "B36_S23", "HighLife", "B63/S32History"] {
            assert_eq!(text.parse::<Rule>(), Ok(Rule::HIGHLIFE), "{text}");
        }
        for (text, canonical) in [
            ("Day & Night", "B3678/S34678"),
            ("Conway's Life", "B3/S23"),
            ("B234", "B234/S"),
            ("3-4 Life", "B34/S34"),
            ("Conway++", "B3/S234c"),
            ("Conway--", "B3/S2-ei3"),
            ("LeapLifeHistory", "B2n3/S23-q"),
            ("Snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"),
            ("b2ceikn/s12", "B2-a/S12"),
            ("B2aceikn/S", "B2/S"),
            ("LifeHistory:t8", "B3/S23:T8,8"),
            ("b2:T0", "B2/S:P0,0"),
        ] {
            assert_eq!(text.parse::<Rulestring>().unwrap().to_string(), canonical);
        }
    }

    #[test]
    fn refusals_name_their_cause() {
        for (text, cause) in [
            ("B39/S23", "9 neighbours"),
            ("B2z/S", "arrangement"),
            ("B2/S34H", "hexagonal"),
            ("345/2/4", "Generations"),
            ("B2/S/C3", "Generations"),
            ("g4b2s345", "Generations"),
            ("Brian's Brain", "Generations"),
            ("B2o/S2m34H", "hexagonal"),
            ("B3/S23V", "von Neumann"),
            ("R5,C0,M1,S34..58,B34..45,NM:T100,100", "Larger than Life"),
            ("5,34,45,34,58", "Larger than Life"),
            ("W110", "one-dimensional"),
            ("WireWorld", "rule table"),
            ("Banana", "unknown rule"),
            ("Life+", "unknown rule"),
            ("HighLife-", "unknown rule"),
            ("B36/S23Investigator", "suffix Investigator"),
            ("LifeInvestigator", "suffix Investigator"),
            ("B3/S23Nice", "suffix Nice"),
            ("B3/S23Symbol", "suffix Symbol"),
            ("", "unknown rule"),
            ("B3/S23:T0,6", "infinite"),
        ] {
            let message = text.parse::<Rulestring>().unwrap_err().to_string();
            assert!(message.contains(cause), "{text}: {message}");
        }
    }
}
