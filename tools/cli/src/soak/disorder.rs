//! What is done to a server in a soak. The seed fixes the series, and the server's pace decides the exact frames.

use super::Arguments;
use anyhow::Result;
use clap::ValueEnum;
use surefoot::plugin::paths::{Paths, file_for_map};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Disturbance {
    /// A change of level
    Level,
    /// A change of level in the middle of a bake
    MidBake,
    /// A change to a level whose stored bake has been damaged
    Damage,
    /// Unloading the plugin, in the middle of a bake or not, and loading it again
    Unload,
    Join,
    Kick,
    Setting,
}

/// How often each comes, against the others.
const ODDS: [(Disturbance, usize); 7] = [
    (Disturbance::Level, 2),
    (Disturbance::MidBake, 1),
    (Disturbance::Damage, 1),
    (Disturbance::Unload, 1),
    (Disturbance::Join, 3),
    (Disturbance::Kick, 3),
    (Disturbance::Setting, 6),
];

/// Each with its values. The usual one comes more than once where the others leave less to test.
const SETTINGS: [(&str, &[&str]); 11] = [
    ("sf_mode", &["play", "play", "play", "tour"]),
    ("sf_skill", &["easy", "normal", "hard"]),
    // ReHLDS ends a word at a colon, unless it is in quotes.
    ("sf_screen", &["\"16:9\"", "\"4:3\""]),
    ("sf_prop_defence", &["both", "both", "tiles", "lookahead", "none"]),
    ("sf_steering", &["exact", "marked", "keys"]),
    ("sf_landing_repath", &["1", "0"]),
    ("sf_manners", &["1", "1", "0"]),
    ("sf_max_stuck_time", &["30", "5", "0"]),
    ("sf_name_prefix", &["\"\"", "[BOT]"]),
    ("mp_friendlyfire", &["0", "1"]),
    ("surefoot", &["reload", "status"]),
];

pub enum Step {
    Command(String),
    OpenTheLog,
    DamageTheBakeOf(String),
}

fn command(line: impl Into<String>) -> Step {
    Step::Command(line.into())
}

pub struct Disorder {
    random: fastrand::Rng,
    kinds: Vec<Disturbance>,
    maps: Vec<String>,
    own_commands: Vec<String>,
    bots: u8,
    mean_interval_seconds: f64,
}

impl Disorder {
    pub fn new(arguments: &Arguments, seed: u64) -> Self {
        let allowed = ODDS.into_iter().filter(|(kind, _)| !arguments.without.contains(kind));
        Self {
            random: fastrand::Rng::with_seed(seed),
            kinds: allowed.flat_map(|(kind, odds)| std::iter::repeat_n(kind, odds)).collect(),
            maps: arguments.maps.clone(),
            own_commands: arguments.also.clone(),
            bots: arguments.bots,
            mean_interval_seconds: arguments.every.into(),
        }
    }

    /// In game seconds.
    pub fn interval(&mut self) -> f64 {
        self.mean_interval_seconds * 2.0 * self.random.f64()
    }

    /// Brings the bots back to their number, and keeps the game from changing the level by itself.
    fn restoration(&self) -> [Step; 3] {
        ["mp_timelimit 0".into(), format!("sf_quota {}", self.bots), "sf_fill fillteams".into()].map(Step::Command)
    }

    pub fn opening(&self) -> Vec<Step> {
        [Step::OpenTheLog].into_iter().chain(self.restoration()).collect()
    }

    fn setting(&mut self) -> Step {
        let choice = self.random.usize(..SETTINGS.len() + self.own_commands.len());
        match SETTINGS.get(choice) {
            Some((name, values)) => command(format!("{name} {}", values[self.random.usize(..values.len())])),
            None => command(&self.own_commands[choice - SETTINGS.len()]),
        }
    }

    /// `bot` is the name of one that is playing.
    pub fn next(&mut self, bot: &str) -> Option<(Disturbance, Vec<Step>)> {
        let (kind, map) = (*self.random.choice(&self.kinds)?, self.random.choice(&self.maps)?.clone());
        let (change_level, bake) = (command(format!("changelevel {map}")), command("surefoot bake"));
        let mut steps = match kind {
            Disturbance::Level => vec![change_level],
            Disturbance::MidBake => vec![bake, change_level],
            Disturbance::Damage => vec![Step::DamageTheBakeOf(map), change_level],
            Disturbance::Unload => {
                let reload = [command("meta unload Surefoot"), command("meta refresh"), Step::OpenTheLog];
                self.random.bool().then_some(bake).into_iter().chain(reload).collect()
            }
            Disturbance::Join => vec![command("surefoot kick"), command("surefoot add")],
            Disturbance::Kick if self.random.u8(..4) == 0 => vec![command("surefoot kick all")],
            Disturbance::Kick => vec![command(format!("kick \"{bot}\""))],
            Disturbance::Setting => vec![self.setting()],
        };
        steps.extend(self.restoration());
        Some((kind, steps))
    }

    /// Cuts a map's stored bake short, or changes one of its bytes past the version.
    pub fn damage(&mut self, paths: &Paths, map: &str) -> Result<()> {
        const SIGNATURE_BYTES: usize = 8;
        let (path, share, is_cut) =
            (file_for_map(&paths.navmeshes(), map, "sfnav"), self.random.f64(), self.random.bool());
        let Ok(mut bytes) = std::fs::read(&path) else { return Ok(()) };
        let at = ((bytes.len() as f64 * share) as usize).max(SIGNATURE_BYTES);
        match bytes.get_mut(at) {
            Some(byte) if !is_cut => *byte = !*byte,
            _ => bytes.truncate(at),
        }
        crate::output::write(&path, bytes)
    }
}
