//! Many patterns in one text.
//!
//! The text is cut into parts, each of which is then read as a file of its own. So a bad pattern cannot take the next
//! one with it. A part is handed over as soon as its last line has come, where the format marks its end.

use std::io::Read;

use super::{
    Format, Loaded, ReadOptions, apgcode,
    detect::{self, NO_PATTERN},
    json::{self, JsonEntry},
    lines::{Lines, after, trim},
    logs, plaintext, read_cells, rle, source,
};
use crate::life::{Error, Result};

pub(super) fn read<'a>(reader: impl Read + 'a, options: ReadOptions) -> impl Iterator<Item = Result<Loaded>> {
    // `None` once the text has ended, or can be read no further.
    let mut splitter = Some(source::open(reader).map(|(lines, _)| PatternSplitter::new(lines, options)));
    std::iter::from_fn(move || match splitter.take()?.and_then(|mut open| Ok((open.next_pattern()?, open))) {
        Ok((pattern, open)) => pattern.inspect(|_| splitter = Some(Ok(open))),
        Err(error) => Some(Err(error)),
    })
}

/// What the lines of a part have come to.
#[derive(Clone, Copy, PartialEq)]
enum Section {
    /// Comments and other text, above any cells.
    Above,
    /// RLE, which ends at its `!`.
    Runs,
    /// Plaintext, which ends at the next pattern's comments.
    Rows,
    /// Life 1.0x or macrocell, which ends where the next pattern announces itself.
    Listing,
}

struct PatternSplitter<'a> {
    lines: Lines<'a>,
    options: ReadOptions,
    part: Vec<u8>,
    first_line: u64,
    section: Section,
    /// The offset and line at which the part's closing run of comments starts. They belong to what follows.
    notes: Option<(usize, u64)>,
    follows_gap: bool,
    /// Whether the last pattern was an apgcode or JSON. In such a list, other text is a bad entry, and no title.
    is_list: bool,
    has_answered: bool,
}

impl<'a> PatternSplitter<'a> {
    fn new(lines: Lines<'a>, options: ReadOptions) -> Self {
        Self {
            lines,
            options,
            part: Vec::new(),
            first_line: 1,
            section: Section::Above,
            notes: None,
            follows_gap: false,
            is_list: false,
            has_answered: false,
        }
    }

    /// The outer error ends the text, and the inner one is that of one pattern.
    fn next_pattern(&mut self) -> Result<Option<Result<Loaded>>> {
        loop {
            if logs::enter(&mut self.lines)? {
                if self.section != Section::Above {
                    return Ok(Some(self.read_part(None)));
                }
                // What stands above a log is no title of its first pattern.
                self.part.clear();
                self.notes = None;
                self.first_line = self.lines.number;
            }
            let (number, Some(whole)) = (self.lines.number, self.lines.peek()?) else { break };
            let line = trim(whole);
            let is_note = matches!(line, [b'#', ..] | [b'!', _, ..]) && !plaintext::is_hash_row(line);
            let (announced, code) = (detect::announced(line), listed_code(line));
            let (is_json, runs) = (json::opens(line), rle::RleGuess::at([line]));
            let is_runs =
                runs.telling && runs.closed || runs.closed && self.section == Section::Above && line[0] != b'!';
            if !self.has_answered && json::opens_array(line) {
                return Err(Error::invalid(json::ARRAY).on_line(number));
            }
            let starts_another = announced.is_some()
                || code.is_some()
                || is_json
                || after(line, "!Name:").is_some()
                || match self.section {
                    Section::Rows => is_runs || is_note && self.follows_gap,
                    Section::Listing => is_runs,
                    Section::Above | Section::Runs => false,
                };
            if starts_another && self.section != Section::Above {
                // In Life 1.0x and macrocell, trailing `#` lines belong to this pattern, unless RLE follows.
                let notes = self.notes.filter(|_| self.section != Section::Listing || announced == Some(Format::Rle));
                return Ok(Some(self.read_part(notes)));
            }
            if is_json {
                self.part.clear();
                self.notes = None;
                self.is_list = true;
                let read = json::read(&mut self.lines, &self.options);
                if self.lines.number == number && read.is_err() {
                    // Nothing was taken, so the same error would come again.
                    return read.map(|_| None);
                }
                self.first_line = self.lines.number;
                let read = match read {
                    Ok(JsonEntry::Pattern(loaded)) => Ok(*loaded),
                    Ok(JsonEntry::ListEnd) => {
                        self.has_answered = true;
                        continue;
                    }
                    Ok(JsonEntry::NoAnswer) => continue,
                    Err(error) => Err(error),
                };
                self.has_answered = true;
                return Ok(Some(read));
            }
            if let Some(code) = code {
                self.part.extend(code);
                self.lines.skip()?;
                self.is_list = true;
                return Ok(Some(self.read_part(None)));
            }
            self.section = match (self.section, announced) {
                (_, Some(Format::Rle)) => Section::Runs,
                (_, Some(_)) => Section::Listing,
                (Section::Above, _) if is_note => Section::Above,
                (Section::Above, _) if is_runs || rle::resembles(line) && line.contains(&b'$') => Section::Runs,
                (Section::Above, _) if plaintext::is_any_row(line) && !line.starts_with(b"#") => Section::Rows,
                (section, _) => section,
            };
            self.follows_gap = line.is_empty();
            self.is_list &= self.section == Section::Above;
            let is_stray = self.is_list && !line.is_empty() && !line.starts_with(b"#") && !line.starts_with(b"!");
            if is_note && announced.is_none() {
                self.notes.get_or_insert((self.part.len(), number));
            } else if !line.is_empty() {
                self.notes = None;
            }
            let (start, is_comment) = (self.part.len(), line.starts_with(b"#"));
            self.lines.take_line(&mut self.part)?;
            if is_stray {
                return Ok(Some(self.read_part(None).map_err(|error| error.on_line(number))));
            }
            let end = self.part[start..].iter().position(|&byte| byte == b'!');
            if let Some(end) = end.filter(|_| self.section == Section::Runs && !is_comment) {
                // The rest of the line may be another pattern.
                let rest = self.part.split_off(start + end + 1);
                if rle::RleGuess::at([trim(&rest)]).closed || rle::is_header(trim(&rest)) {
                    self.lines.put_back(rest);
                }
                return Ok(Some(self.read_part(None)));
            }
        }
        if self.section == Section::Above && self.part.is_empty() && !self.has_answered {
            self.has_answered = true;
            return Ok(Some(Err(Error::invalid(if self.is_list { json::NONE_FOUND } else { NO_PATTERN }))));
        }
        self.is_list = false;
        // Text after the last pattern is passed over, as in a file with one, unless it holds cells of its own.
        let is_owed = self.section != Section::Above || !self.has_answered;
        let last = (!self.part.is_empty()).then(|| self.read_part(None));
        Ok(last.filter(|read| is_owed || !read.as_ref().is_err_and(|error| error.to_string() == NO_PATTERN)))
    }

    /// Reads the part, but for any `notes` at its end, with which the next one starts.
    fn read_part(&mut self, notes: Option<(usize, u64)>) -> Result<Loaded> {
        let (length, next_line) = notes.unwrap_or((self.part.len(), self.lines.number));
        let rest = self.part.split_off(length);
        let (text, number) = (std::mem::replace(&mut self.part, rest), self.first_line);
        let had_cells = std::mem::replace(&mut self.section, Section::Above) != Section::Above || self.is_list;
        self.first_line = next_line;
        self.notes = None;
        self.has_answered = true;
        let blank_lines = text.iter().take_while(|&&byte| byte == b'\n').count() as u64;
        let read = read_cells(&mut Lines::of_part(text, number), &self.options);
        read.map_err(|error| if had_cells { error.on_line(number + blank_lines) } else { error })
    }
}

/// The apgcode that a line holds, alone or with a number beside it, as in a census from apgsearch or Catagolue.
fn listed_code(line: &[u8]) -> Option<&[u8]> {
    let is_separator = |byte: &u8| b" \t,;\"".contains(byte);
    let mut fields = line.split(is_separator).filter(|field| !field.is_empty());
    let code = fields.next().filter(|&first| apgcode::is_code(first))?;
    if fields.all(|field| field.iter().all(u8::is_ascii_digit)) {
        Some(code)
    } else {
        apgcode::is_code(line).then_some(line)
    }
}

#[cfg(test)]
mod tests {
    use std::io;

    use super::*;
    use crate::life::Pattern;

    /// Each pattern as its line, name, rule and population, and each error as its line.
    fn summary(text: &str) -> String {
        let all = Pattern::read_each(text.as_bytes(), &ReadOptions::default()).map(|read| match read {
            Ok(Loaded { pattern, line, .. }) => {
                format!("{line}:{}:{}:{}", pattern.name().unwrap_or(""), pattern.rule(), pattern.population())
            }
            Err(error) => format!("bad {}", error.line().unwrap_or(0)),
        });
        all.collect::<Vec<_>>().join(" ").replace(":B3/S23", "").replace("::", ":")
    }

    #[test]
    fn patterns_are_told_apart_and_a_bad_one_takes_no_other_with_it() {
        for (text, expected) in [
            ("xs4_33\r\n\r\nxs4_3\r\nhello\r\nxp2_7/b36s23", "1:4 bad 3 bad 4 5:B36/S23:3"),
            ("\"apgcode\",\"occurrences\"\n\"xs4_33\",\"90\"\nxs6_696 12\n", "2:4 3:6"),
            ("#N a\nx = 3, y = 1, rule = B36/S23\n3o!\n#N b\nx = 1, y = 1\n#C wow!\no\n!\nBye", "2:a:B36/S23:3 5:b:1"),
            ("x = 3, y = 1\n3o\n#N b\nx = 1, y = 1\nq!\nx = 1, y = 1, rule = Banana\no!\n2o!", "1:3 bad 5 bad 6 8:2"),
            ("2o$2o! 3o!\no!\nbo$2bo\n$3o!\n", "1:4 1:3 2:1 3:5"),
            ("Try this:\n[code]x = 3, y = 1\n3o![/code]\nor this!\n[code]x = 1, y = 1\no![/code]", "2:3 5:1"),
            ("!Name: a\nOO\n\nOO\n!Name: b\n.O.\n\n!third\nOOO\nxs4_33", "2:a:4 6:b:1 9:3 10:4"),
            ("#Life 1.05\n#R 23/36\n#Life 1.06\n0 0\n[M2]\n**$\n#N c\nx = 1, y = 1\no!", "1:B36/S23:0 3:1 5:2 8:c:1"),
            ("##\n##\n", "1:4"),
            ("```\nxs4_33\n  \n```\n\n", "2:4"),
            ("[\n{\"rle\":\"o!\"},\n{\"rle\":\"o!\"}\n]", "bad 1"),
            ("", "bad 0"),
            ("{\"count\":0}\n", ""),
            ("{\"status\":\"impossible\"}\n", "bad 0"),
            ("Dear Bob,\n\nThanks.", "bad 0"),
        ] {
            assert_eq!(summary(text), expected, "{text}");
        }
    }

    #[test]
    fn the_logs_of_other_programs_give_their_patterns() {
        let haul = "testing\n@VERSION v5\n@RULE b36s125\n\n@CENSUS TABLE\nxs2_3 9\nPATHOLOGICAL 2\nxs2_12 4\n\n\
            @SAMPLE_SOUPIDS\nxs2_3 0 1\nPATHOLOGICAL 7\n";
        let barrister = "Winner:\nx = 0, y = 0, rule = LifeBellman\n27$28.A2$3.2CE27$\nCompleted:\n27$28bo2$3b3o27$\n\
            Oscillating! Period: 4\nWinner:\nx = 0, y = 0, rule = LifeBellman\n9$A9$\nCompletion Failed: Timeout\n64$\n\
            All solutions:\nx = 0, y = 0, rule = B3/S23\n27$3o9$\n27$2o9$\nFiltered:\nx = 0, y = 0, rule = B3/S23\n";
        let lightcone = "Current configuration: 3$2o!\nCurrent problem: (1, 2)\nWinner: 9$3o!\nWinner: 9$bo$2o$o!\n\
            All solutions:\nx = 0, y = 0, rule = B3/S23\n9$3o67bo9$\nBloom filter population: 12\n";
        for (text, expected) in [
            (haul.into(), "6:B36/S125:2 bad 7 8:B36/S125:2"),
            (
                haul[21..].replace("b36s125", "b3s23").replace("xs2_", "xp2_").replace('@', "> @") + "3o!",
                "4:2 bad 5 6:2 11:3",
            ),
            (
                haul.to_owned() + &haul.replace("b36", "b3"),
                "6:B36/S125:2 bad 7 8:B36/S125:2 18:B3/S125:2 bad 19 20:B3/S125:2",
            ),
            (barrister.into(), "2:3 5:4 8:1 13:5"),
            (lightcone.into(), "3:3 4:4 6:4"),
            ("Winner:\nx = 3, y = 3\n3o$\n\n3o$\no!".into(), "2:7"),
        ] {
            assert_eq!(summary(&text), expected, "{text}");
            let all = Pattern::read_each(text.as_bytes(), &ReadOptions::default()).flatten();
            let warnings = Vec::from_iter(all.flat_map(|loaded| loaded.warnings));
            assert!(warnings.iter().all(|warning| warning.contains("unknown cells")), "{warnings:?}");
            let alone = Pattern::read(text.as_bytes(), &ReadOptions::default()).unwrap();
            assert!(expected.starts_with(&format!("{}:", alone.line)), "{text}");
        }
        assert_eq!(haul.parse::<Pattern>().unwrap().rule().to_string(), "B36/S125");
    }

    #[test]
    fn json_gives_its_patterns_and_passes_over_what_reports_none() {
        let text = r#"{"rle":"x = 3, y = 1\n3o!","violations":[[0,0]]}
{"status":"impossible","conflict":[]}
{"rule":"B36/S23","population":4,"apgcode":"xs4_33"}
{"population":4}
{"rle":
{
  "bounds": {
  },
  "rle": "o!"
}
{"count":3}"#;
        assert_eq!(summary(text), "1:3 3:B36/S23:4 bad 4 bad 5 6:1");
        let first = Pattern::read(text.as_bytes(), &ReadOptions::default()).unwrap();
        assert_eq!((first.pattern.population(), first.warnings.len()), (3, 1));
    }

    #[test]
    fn a_pattern_is_handed_over_before_the_next_has_come() {
        struct Stalled;
        impl Read for Stalled {
            fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
                Err(io::ErrorKind::TimedOut.into())
            }
        }
        let stream = io::BufReader::new("xs4_33\nx = 3, y = 1\n3o!\n".as_bytes().chain(Stalled));
        let all = Pattern::read_each(stream, &ReadOptions::default());
        assert!(all.map(|read| read.ok().map(|loaded| loaded.line)).eq([Some(1), Some(2), None]));
    }
}
