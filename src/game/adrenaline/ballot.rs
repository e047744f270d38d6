//! The count of a vote. Where the server counts bots, those who stayed silent would block every vote.

use metamod_ffi::Field::{self, Whole};

const RUNNING: i32 = 1;

pub(crate) struct Ballot {
    ayes: usize,
    voters: usize,
}

impl Ballot {
    /// `None` for any message but the count of a vote that is still open.
    pub fn read(name: &str, fields: &[Field]) -> Option<Self> {
        let ("Vote", &[Whole(RUNNING), Whole(ayes), Whole(noes), Whole(undecided), ..]) = (name, fields) else {
            return None;
        };
        let [ayes, noes, undecided] = [ayes, noes, undecided].map(|count| usize::from(count as u8));
        Some(Self { ayes, voters: ayes + noes + undecided })
    }

    /// Whether it would have passed without so many voters, who have yet to vote.
    pub fn passes_without(&self, bots: usize) -> bool {
        self.ayes * 2 > self.voters.saturating_sub(bots)
    }
}
