//! The cvars of `PlaySettings`.

use super::setting::{Setting, name_of, not_negative, switch};
use crate::game::counter_strike::{Objectives, Variant};
use crate::plugin::play_settings::{PlaySettings, Tacticians};
use crate::text::{listed, one_of, parse_switch};

const OFF: &str = "off";

/// The inner `None` is for a setting that is switched off.
fn unless_off<T>(text: &str, read: impl FnOnce(&str) -> Option<T>) -> Option<Option<T>> {
    if text.is_empty() || parse_switch(text) == Some(false) { Some(None) } else { read(&text.to_lowercase()).map(Some) }
}

fn joined(words: impl Iterator<Item = String>, if_none: &str) -> String {
    Some(words.collect::<Vec<_>>().join("+")).filter(|text| !text.is_empty()).unwrap_or_else(|| if_none.into())
}

/// Which weapons there are is known only once a map runs.
fn weapon_words(text: &str, for_no_rule: &str) -> Option<Vec<String>> {
    let words = Some(listed(text))
        .filter(|words| *words != [for_no_rule] && parse_switch(text) != Some(false))
        .unwrap_or_default();
    words.iter().all(|word| word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')).then_some(words)
}

impl PlaySettings {
    /// A level's name may have a dash of its own.
    fn range_of(&self, text: &str) -> Option<[String; 2]> {
        let mut pairs = text.match_indices(['-', ' ']).map(|(at, _)| [text[..at].trim(), text[at + 1..].trim()]);
        pairs.find(|pair| pair.iter().all(|level| self.ladder.rung_of(level).is_some())).map(|it| it.map(String::from))
    }

    fn levels_of_teams(&self, text: &str) -> Option<Vec<(String, String)>> {
        let words = listed(&text.replace('=', " "));
        let pair = |pair: &[String]| {
            Some((pair[0].clone(), pair.get(1).filter(|it| self.ladder.rung_of(it).is_some())?.clone()))
        };
        words.chunks(2).map(pair).collect()
    }
}

const AUTO: &str = "auto";

pub(super) const PLAY_SETTINGS: [Setting<PlaySettings>; 14] = [
    switch!(c"sf_momentum", !moves_plainly),
    Setting {
        name: c"sf_tactics",
        expects: "1, 0, t or ct",
        read: |it, text| {
            let switched = parse_switch(text).map(|is_on| if is_on { Tacticians::All } else { Tacticians::Nobody });
            switched.or(one_of(text, &Tacticians::NAMES).ok()).map(|tactics| it.tactics = tactics)
        },
        write: |it| name_of(it.tactics, &Tacticians::NAMES),
    },
    Setting {
        name: c"sf_variant",
        expects: "auto, rounds, or any of respawn, ffa, gungame and zombie joined by +",
        read: |it, text| {
            let variant = if text.eq_ignore_ascii_case(AUTO) { Some(None) } else { Variant::parse(text).map(Some) };
            variant.map(|variant| it.counter_strike.variant = variant)
        },
        write: |it| it.counter_strike.variant.map_or(AUTO.into(), |variant| variant.to_string()),
    },
    Setting {
        name: c"sf_objectives",
        expects: "anyone or people",
        read: |it, text| one_of(text, &Objectives::NAMES).ok().map(|whose| it.counter_strike.objectives = whose),
        write: |it| name_of(it.counter_strike.objectives, &Objectives::NAMES),
    },
    switch!(c"sf_radio", counter_strike.uses_the_radio),
    switch!(c"sf_end_round", counter_strike.ends_the_round),
    Setting {
        name: c"sf_skill_range",
        expects: "off, or two levels of skills.cfg as in easy-hard",
        read: |it, text| unless_off(text, |text| it.range_of(text)).map(|range| it.skill_range = range),
        write: |it| it.skill_range.as_ref().map_or(OFF.into(), |levels| levels.join("-")),
    },
    Setting {
        name: c"sf_team_skill",
        expects: "off, or teams with levels of skills.cfg as in t=hard+ct=easy",
        read: |it, text| {
            unless_off(text, |text| it.levels_of_teams(text)).map(|all| it.team_skills = all.unwrap_or_default())
        },
        write: |it| joined(it.team_skills.iter().map(|(team, level)| format!("{team}={level}")), OFF),
    },
    switch!(c"sf_adaptive", is_adaptive),
    switch!(c"sf_chat", !is_silent),
    Setting {
        name: c"sf_stay_minutes",
        expects: "a number of minutes, 0 or more",
        read: |it, text| not_negative(text).map(|minutes| it.stay_minutes = minutes),
        write: |it| it.stay_minutes.to_string(),
    },
    switch!(c"sf_wait_for_people", waits_for_people),
    Setting {
        name: c"sf_weapons",
        expects: "all, or any of knives, pistols and the names of weapons, joined by +",
        read: |it, text| weapon_words(text, "all").map(|words| it.weapons = words),
        write: |it| joined(it.weapons.iter().cloned(), "all"),
    },
    Setting {
        name: c"sf_banned_weapons",
        expects: "none, or any of knives, pistols and the names of weapons, joined by +",
        read: |it, text| weapon_words(text, "none").map(|words| it.banned_weapons = words),
        write: |it| joined(it.banned_weapons.iter().cloned(), "none"),
    },
];
