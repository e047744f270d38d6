//! `chat.cfg`, and making one of its lines safe to say.

use crate::plugin::names::unquoted;
use crate::text::{TextError, TextFile, alternatives, heading_of, one_of};

pub const DEFAULT_TEXT: &str = include_str!("../../../config/chat.cfg");
/// A game shows 127 bytes, with the speaker's name.
const MAX_LINE_BYTES: usize = 96;
const MAX_FAULTS: usize = 16;
const MAX_ANSWER_WORDS: usize = 1024;
const ANSWER: &str = "answer:";
const BLANKS: [&str; 2] = ["{name}", "{map}"];
/// A console would end the command at the first two, and a client would take the others for a format or for a key to one.
const UNSAYABLE: [char; 5] = ['"', ';', '%', '#', '\\'];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    Joining,
    Leaving,
    Welcome,
    Kill,
    Death,
    Suicide,
    RoundWon,
    RoundLost,
    RoundOver,
    SpokenTo,
    /// To the words of the heading with this number among the answers.
    Answer(usize),
}

const OCCASIONS: [(&str, Occasion); 10] = [
    ("joining", Occasion::Joining),
    ("leaving", Occasion::Leaving),
    ("welcome", Occasion::Welcome),
    ("kill", Occasion::Kill),
    ("death", Occasion::Death),
    ("suicide", Occasion::Suicide),
    ("round won", Occasion::RoundWon),
    ("round lost", Occasion::RoundLost),
    ("round over", Occasion::RoundOver),
    ("spoken to", Occasion::SpokenTo),
];

#[derive(Debug, Default)]
pub struct Lines {
    lines: Vec<(Occasion, String)>,
    /// In lower case.
    answer_words: Vec<(String, Occasion)>,
}

/// Whether a text has a phrase in it as whole words. Both are in lower case.
pub fn mentions(text: &str, phrase: &str) -> bool {
    // Thai and the scripts of East Asia put no spaces between words.
    let joins = |c: char| c.is_alphanumeric() && !matches!(c, '\u{e00}'..='\u{eff}' | '\u{2e80}'..);
    let stands_alone = |at: usize| !text[..at].ends_with(joins) && !text[at + phrase.len()..].starts_with(joins);
    !phrase.is_empty() && text.match_indices(phrase).any(|(at, _)| stands_alone(at))
}

fn objection_to(line: &str) -> Option<String> {
    let rest = BLANKS.iter().fold(line.to_string(), |rest, blank| rest.replace(blank, ""));
    match rest.chars().find(|c| UNSAYABLE.contains(c) || c.is_control()) {
        _ if line.len() > MAX_LINE_BYTES => Some(format!("a line has at most {MAX_LINE_BYTES} bytes")),
        _ if rest.contains('{') => Some(format!("only {} can be filled in", alternatives(BLANKS))),
        _ if !rest.chars().any(|c| !c.is_whitespace()) => Some("a line needs words of its own".into()),
        found => found.map(|c| format!("the games cannot show `{}` in chat", c.escape_default())),
    }
}

impl Lines {
    pub fn read(file: &TextFile) -> (Self, Vec<TextError>) {
        let (mut lines, mut faults) = (Self::default(), Vec::new());
        // The inner `None` is after a broken heading.
        let mut occasion = None;
        for (number, line) in file.lines() {
            let objection = match (heading_of(line), occasion) {
                (Some(heading), _) => {
                    let read = heading.and_then(|words| lines.occasion_under(&words.to_lowercase()));
                    occasion = Some(read.clone().ok());
                    read.err()
                }
                (None, Some(occasion)) => {
                    let line = unquoted(line).replace('\t', " ");
                    let objection = objection_to(&line);
                    lines.lines.extend(occasion.filter(|_| objection.is_none()).map(|occasion| (occasion, line)));
                    objection
                }
                (None, None) => Some("a line must be under a heading, such as [kill]".into()),
            };
            faults
                .extend(objection.filter(|_| faults.len() < MAX_FAULTS).map(|cause| file.fault_on_line(number, cause)));
        }
        (lines, faults)
    }

    fn occasion_under(&mut self, heading: &str) -> Result<Occasion, String> {
        let Some(phrases) = heading.strip_prefix(ANSWER) else {
            return one_of(heading, &OCCASIONS)
                .map_err(|known| format!("a heading is `{ANSWER}` and words, or else {known}"));
        };
        let occasion = Occasion::Answer(self.answer_words.len());
        let phrases = phrases.split([',', '，', '、']).map(str::trim).filter(|phrase| !phrase.is_empty());
        match self.answer_words.len() + phrases.clone().count() {
            count if count == self.answer_words.len() => return Err(format!("`{ANSWER}` needs words after it")),
            count if count > MAX_ANSWER_WORDS => {
                return Err(format!("at most {MAX_ANSWER_WORDS} words can have answers"));
            }
            _ => self.answer_words.extend(phrases.map(|phrase| (phrase.into(), occasion))),
        }
        Ok(occasion)
    }

    /// `said` is in lower case.
    pub fn answer_to(&self, said: &str) -> Option<Occasion> {
        self.answer_words.iter().find(|(phrase, _)| mentions(said, phrase)).map(|&(_, occasion)| occasion)
    }

    pub(super) fn on(&self, occasion: Occasion) -> impl Iterator<Item = &str> + Clone {
        self.lines.iter().filter(move |(known, _)| *known == occasion).map(|(_, line)| line.as_str())
    }
}

/// A line with its blanks filled in, none of which can end the command or make it another.
pub(super) fn filled(line: &str, name: &str, map: &str) -> String {
    let as_text = |text: &str| text.replace(|c: char| UNSAYABLE.contains(&c) || c.is_control() || c == '{', "");
    let mut said = line.replace(BLANKS[0], &as_text(name)).replace(BLANKS[1], &as_text(map));
    // Plugins take a line that starts with a sign such as `/` or `@` for a command.
    if line.starts_with('{') {
        said = said.trim_start_matches(|c: char| !c.is_alphanumeric()).into();
    }
    while said.len() > MAX_LINE_BYTES {
        said.pop();
    }
    said
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_file_has_no_fault_and_lines_for_every_occasion() {
        let (lines, faults) = Lines::read(&TextFile::new("chat.cfg", DEFAULT_TEXT));
        assert_eq!(faults, []);
        assert!(OCCASIONS.iter().all(|&(_, occasion)| lines.on(occasion).count() >= 5));
    }

    #[test]
    fn a_name_stays_text() {
        assert_eq!(filled("nice shot, {name}", "x\";quit;%s%n#Spec\n{map}", "a"), "nice shot, xquitsnSpecmap}");
        assert_eq!(filled("{name} again", "@/kick", ""), "kick again");
        assert_eq!(filled("hi {name}", &"я".repeat(90), "").len(), 95);
    }

    #[test]
    fn words_are_found_whole_in_any_script() {
        let (lines, _) = Lines::read(&TextFile::new("", "[Answer: hi, Привет, 你好]\nhey"));
        let found =
            ["oh, hi!", "this", "всем привет", "приветик", "大家你好啊"].map(|said| lines.answer_to(said).is_some());
        assert_eq!(found, [true, false, true, false, true]);
    }

    #[test]
    fn a_fault_is_named_by_its_line_and_the_rest_is_kept() {
        let text = "stray\n[kill]\ngood\n100% sure\nhi {who}\n[kills]\nlost\n[death\n[answer:]";
        let (lines, faults) = Lines::read(&TextFile::new("", text));
        assert_eq!(faults.iter().flat_map(|fault| fault.line).collect::<Vec<_>>(), [1, 4, 5, 6, 8, 9]);
        assert_eq!(lines.lines, [(Occasion::Kill, "good".into())]);
    }
}
