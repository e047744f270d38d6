//! Reads `evobot.cfg`, and says what it means in Surefoot's terms.

use crate::bot::Skill;
use crate::plugin::quota::MAX_PLAYERS;
use crate::plugin::settings::{SETTINGS, Settings};
use crate::text::{TextError, TextFile, number_within};
use std::ffi::CStr;

/// Each key that is a setting here, with the value that Evobot gives it when it is left out.
const KEYS: [(&str, &CStr, &str); 10] = [
    ("prefix", c"sf_name_prefix", ""),
    ("botfillmode", c"sf_fill", "manual"),
    ("maxstucktime", c"sf_max_stuck_time", "0"),
    ("enablecommander", c"sf_commander", "always"),
    ("commanderwaittime", c"sf_commander_wait", "10"),
    ("chambersequence", c"sf_chambers", "defense/movement/sensory"),
    ("lerkcooldown", c"sf_lerk_cooldown", "60"),
    ("allowlerk", c"sf_allow_lerk", "1"),
    ("allowfade", c"sf_allow_fade", "1"),
    ("allowonos", c"sf_allow_onos", "1"),
];
/// The four figures of a level, with the most that each can be.
const FIGURES: [(&str, f32); 4] =
    [("reactiontime", 1.0), ("aimskill", 1.0), ("movementtracking", 1.0), ("viewspeed", 5.0)];
const SIDES: [&str; 2] = ["marine", "alien"];
const DEFAULT_LEVEL: Figures = [[0.3, 0.3, 0.3, 1.0], [0.3, 0.5, 0.5, 1.5]];
const NEW_LEVEL: Figures = [[0.2, 0.5, 0.5, 1.0]; 2];
const USUAL_SIZES: [usize; 2] = [6, 6];

/// For marines, and for aliens.
type Figures = [[f32; 4]; 2];

#[derive(Debug, Clone)]
pub struct Config {
    pub cvars: Vec<(&'static CStr, String)>,
    /// Names and maps are in lower case.
    pub level: String,
    levels: Vec<(String, Figures)>,
    sizes: Vec<(String, [usize; 2])>,
    /// The keys that have no meaning here, as they were written.
    pub ignored: Vec<String>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            cvars: KEYS.iter().map(|&(_, cvar, usual)| (cvar, usual.into())).collect(),
            level: "default".into(),
            levels: vec![("default".into(), DEFAULT_LEVEL)],
            sizes: Vec::new(),
            ignored: Vec::new(),
        }
    }
}

/// Evobot's 0 and 1 are taken for the shipped `novice` and `expert`, and a view speed of 1 for `normal`.
fn skill_of([reaction, aim, tracking, view_speed]: [f32; 4]) -> Skill {
    let between = |worst: f32, best: f32, share: f32| worst * (best / worst).powf(share);
    Skill {
        reaction,
        aim_error: between(4.5, 0.3, aim),
        tracking_lag: between(0.35, 0.06, tracking),
        turn_speed: (view_speed * 400.0).max(30.0),
    }
}

fn team_sizes(value: &str) -> Option<(String, [usize; 2])> {
    let (map, sizes) = value.split_once(':')?;
    let size = |word: &str| word.parse().ok().filter(|&size| size <= MAX_PLAYERS);
    let (marines, aliens) = sizes.split_once('/')?;
    Some((map.to_lowercase(), [size(marines)?, size(aliens)?]))
}

impl Config {
    pub fn parse(file: &TextFile) -> (Self, Vec<TextError>) {
        let (mut config, mut faults) = (Self::default(), Vec::new());
        for (number, line) in file.lines() {
            // Evobot drops every space, even within a value.
            let words = line.split_whitespace().take_while(|word| !word.starts_with('#') && !word.starts_with("//"));
            let line: String = words.collect();
            let outcome = match line.split_once('=') {
                Some((key, value)) => config.take(key, value.trim_matches('"')),
                None => Err(format!("`{line}` has no `=`")),
            };
            faults.extend(outcome.err().map(|cause| file.fault_on_line(number, cause)));
        }
        if config.skills(&config.level).is_none() {
            faults.push(TextError {
                path: file.path.clone(),
                line: None,
                cause: format!("DefaultSkillLevel names `{}`, and no BotSkillName does", config.level),
            });
            config.level = Self::default().level;
        }
        (config, faults)
    }

    fn take(&mut self, written: &str, value: &str) -> Result<(), String> {
        let key = written.to_lowercase();
        let must_be = |what: &str| format!("{written} must be {what}, and not `{value}`");
        let figure = SIDES.iter().enumerate().find_map(|(side, prefix)| {
            let name = key.strip_prefix(prefix)?;
            Some((side, FIGURES.iter().position(|&(known, _)| known == name)?))
        });
        if let Some(place) = KEYS.iter().position(|&(known, ..)| known == key) {
            let setting = SETTINGS.iter().find(|setting| setting.name == KEYS[place].1);
            setting.map_or(Ok(()), |setting| setting.check(&mut Settings::default(), value)).map_err(must_be)?;
            self.cvars[place].1 = value.into();
        } else if let Some((side, figure)) = figure {
            let number = number_within(value, 0.0..=FIGURES[figure].1).map_err(|what| must_be(&what))?;
            self.levels.last_mut().into_iter().for_each(|(_, figures)| figures[side][figure] = number);
        } else {
            match key.as_str() {
                "teamsize" => self
                    .sizes
                    .push(team_sizes(value).ok_or_else(|| must_be("a map and two sizes, as in ns_eclipse:6/6"))?),
                "defaultskilllevel" => self.level = value.to_lowercase(),
                "botskillname" => self.levels.push((value.to_lowercase(), NEW_LEVEL)),
                _ => self.ignored.push(written.into()),
            }
        }
        Ok(())
    }

    /// For marines, and for aliens.
    pub fn skills(&self, level: &str) -> Option<[Skill; 2]> {
        self.levels.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(level)).map(|(_, figures)| figures.map(skill_of))
    }

    pub fn levels(&self) -> impl Iterator<Item = &str> {
        self.levels.iter().map(|(name, _)| name.as_str())
    }

    pub fn sizes_on(&self, map: &str) -> [usize; 2] {
        let of = |wanted: &str| {
            self.sizes.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|&(_, sizes)| sizes)
        };
        of(map).or_else(|| of("default")).unwrap_or(USUAL_SIZES)
    }
}

#[derive(Default)]
pub(super) struct Evobot {
    /// `None` while there is no file.
    pub config: Option<Config>,
    /// The level that all bots have, unless one of Surefoot's own has been chosen since.
    pub level: Option<String>,
    /// A command has changed something, so the file is not read again at a level change.
    pub is_pinned: bool,
    /// The keys that have been named as having no meaning here.
    pub named: Vec<String>,
}
