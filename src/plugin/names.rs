//! The bots' names: the file that lists them, and what the engine allows in one.

use crate::text::{TextError, TextFile};

pub(super) const DEFAULT_NAMES: &str = include_str!("../../config/names.txt");
/// The engine's limit is 31 bytes, and this leaves room for a number.
pub(super) const MAX_NAME_BYTES: usize = 27;
/// A list from another bot may have thousands of names.
const MAX_FAULTS: usize = 8;

pub(super) const FORBIDDEN: &str =
    "the engine forbids `\"`, `\\`, `;`, `%`, `..` and control characters in a name, and `#` or a space at its start";

/// Without what the engine's info strings and console would choke on.
pub(super) fn without_forbidden(text: &str) -> String {
    let mut kept = String::new();
    for c in text.chars() {
        let is_forbidden = c.is_control()
            || "\"\\;%".contains(c)
            || c == '.' && kept.ends_with('.')
            || kept.is_empty() && (c == '#' || c.is_whitespace());
        kept.extend((!is_forbidden).then_some(c));
    }
    kept
}

pub(super) fn safe_name(text: &str) -> String {
    let mut name = without_forbidden(text);
    while name.len() > MAX_NAME_BYTES {
        name.pop();
    }
    name.trim_end().into()
}

/// Only a pair of double quotes is taken off, as any other mark may be part of the text.
pub(super) fn unquoted(text: &str) -> &str {
    text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text)
}

/// A mark that has no space beside it is part of the name, and so is the `#` of `Player #1`.
fn without_comment(line: &str) -> &str {
    let is_comment = |&at: &usize| {
        let (before, rest) = line.split_at(at);
        let has_space_before = before.ends_with(char::is_whitespace);
        let has_space_after = |mark: &str| rest[mark.len()..].chars().next().is_none_or(char::is_whitespace);
        ["//", ";"].iter().any(|mark| rest.starts_with(mark) && (has_space_before || has_space_after(mark)))
            || rest.starts_with('#') && has_space_before && has_space_after("#")
    };
    line[..line.char_indices().map(|(at, _)| at).find(is_comment).unwrap_or(line.len())].trim_end()
}

/// The names in a file, and the first few that had to be changed.
pub fn read(file: &TextFile) -> (Vec<String>, Vec<TextError>) {
    let (mut names, mut faults) = (Vec::new(), Vec::new());
    for (number, line) in file.lines().filter(|(_, line)| !line.starts_with(['/', ';'])) {
        let written = unquoted(without_comment(line)).trim();
        let name = safe_name(written);
        if name != written && faults.len() < MAX_FAULTS {
            let cause = match without_forbidden(written) == written {
                true => format!("a name has at most {MAX_NAME_BYTES} bytes"),
                false => FORBIDDEN.into(),
            };
            faults.push(file.fault_on_line(number, format!("`{written}` becomes `{name}`, as {cause}")));
        }
        names.extend((!name.is_empty()).then_some(name));
    }
    (names, faults)
}
