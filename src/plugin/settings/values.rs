//! The exported settings, as the plugin goes by them. The rest are in `PlaySettings`.

use crate::bot::{Mode, Screen, Skills};
use crate::game::ns::Options;
use crate::movement::{Footing, PropDefence};
use crate::plugin::quota::Fill;

#[derive(Debug, Clone, PartialEq)]
pub struct Settings {
    pub mode: Mode,
    /// One of `skills`, which come from a file of their own.
    pub skill: String,
    pub skills: Skills,
    pub screen: Screen,
    pub quota: usize,
    pub fill: Fill,
    pub free_slots: usize,
    pub counts_spectators: bool,
    pub name_prefix: String,
    pub max_stuck_time: f32,
    pub seed: u64,
    pub prop_defence: PropDefence,
    pub footing: Footing,
    pub ns: Options,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            mode: Mode::Play,
            skill: Skills::USUAL.into(),
            skills: Skills::default(),
            screen: Screen::Wide,
            quota: 0,
            fill: Fill::ToSize,
            free_slots: 1,
            counts_spectators: false,
            name_prefix: String::new(),
            max_stuck_time: 30.0,
            seed: 1,
            prop_defence: PropDefence::Both,
            footing: Footing::default(),
            ns: Options::default(),
        }
    }
}
