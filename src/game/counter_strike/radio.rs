//! What a person can ask of the bots on its team, by radio or in chat.

use metamod_ffi::Field::{self, Text, Whole};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Request {
    /// Of the nearest two, and of everyone.
    Help,
    Regroup,
    Hold,
    Go,
    FallBack,
    Report,
    GiveTheBomb,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Call {
    pub from: usize,
    pub request: Request,
    pub time: f64,
}

const SENTENCES: [(Request, &[&str]); 6] = [
    (Request::Help, &["COVERME", "FOLLOWME", "HITASSIST", "BACKUP", "ENEMYSPOT"]),
    (Request::Regroup, &["REGROUP", "STICKTOG"]),
    (Request::Hold, &["POSITION", "GETINPOS"]),
    (Request::Go, &["GO", "STORMFRONT", "TAKEPOINT"]),
    (Request::FallBack, &["FALLBACK", "BLOW"]),
    (Request::Report, &["REPORTIN"]),
];
/// A line of chat asks for the bomb if it has a word of each.
const BOMB_WORDS: [&[&str]; 2] =
    [&["bomb", "c4"], &["drop", "give", "gimme", "pass", "want", "need", "me", "please", "pls", "plz"]];

fn asks_for_the_bomb(line: &str) -> bool {
    let words = || line.split(|letter: char| !letter.is_alphanumeric());
    BOMB_WORDS.iter().all(|known| words().any(|word| known.iter().any(|known| word.eq_ignore_ascii_case(known))))
}

impl Call {
    pub fn in_message(name: &str, fields: &[Field], time: f64) -> Option<Self> {
        let (from, request) = match (name, fields) {
            ("SendAudio", [Whole(from), Text(sentence), ..]) => {
                let sentence = sentence.strip_prefix("%!MRAD_")?;
                (from, SENTENCES.iter().find(|(_, known)| known.contains(&sentence))?.0)
            }
            (metamod_ffi::CHAT, [Whole(from), .., Text(line)]) if asks_for_the_bomb(line) => {
                (from, Request::GiveTheBomb)
            }
            _ => return None,
        };
        Some(Self { from: usize::try_from(*from).ok()?, request, time })
    }
}
