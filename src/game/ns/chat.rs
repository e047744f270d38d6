//! What people have said. The game sends chat to no bot, so it is read from the copy that goes back to the speaker.

use metamod_ffi::Field::{self, Text, Whole};

/// Unanswered chat is not kept for ever.
const MAX_LINES: usize = 16;

/// Who said it, and what, in lower case.
pub type Line = (usize, String);

#[derive(Default)]
pub struct Chat(Vec<Line>);

impl Chat {
    pub fn read(&mut self, to: usize, fields: &[Field]) {
        let [Whole(speaker), Text(line), ..] = fields else { return };
        if usize::try_from(*speaker) == Ok(to) {
            let words = line.rsplit_once(": ").map_or(line.as_str(), |(_, words)| words);
            self.0.push((to, words.trim().to_lowercase()));
            self.0.drain(..self.0.len().saturating_sub(MAX_LINES));
        }
    }

    pub fn take(&mut self) -> Vec<Line> {
        std::mem::take(&mut self.0)
    }
}
