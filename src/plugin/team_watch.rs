//! What is remembered of the teams on one map.

use metamod_ffi::Client;

#[derive(Default)]
pub(super) struct TeamWatch {
    /// The people whom the limit has turned away, with the index of the team that each wants.
    pub wishes: Vec<(Client, usize)>,
    /// The wishes need a look on the next frame, before any bot asks for a team.
    pub is_urgent: bool,
    /// The sizes of the teams and the number of bots that wait for one, and since when they have been so.
    pub steady: ([usize; 2], usize, f64),
    /// How many players each team has spawn points for, once that has been counted.
    pub room: std::cell::OnceCell<[usize; 2]>,
    /// It has been said why bots wait.
    pub is_explained: bool,
    /// The teams that bots were added to, and that have been named as missing on this map.
    pub missing: Vec<String>,
}
