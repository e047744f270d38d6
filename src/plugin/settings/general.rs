//! The cvars of `Settings`.

use super::setting::{Setting, name_of, not_negative, switch};
use crate::bot::{Mode, Screen};
use crate::game::ns::{Chambers, Command};
use crate::movement::{PropDefence, Steering};
use crate::plugin::quota::{Fill, MAX_PLAYERS};
use crate::text::{one_of, parse_number};
use std::ffi::CStr;

/// The one setting that is text, and so is taken to the letter.
pub(super) const PREFIX: &CStr = c"sf_name_prefix";
const MAX_PREFIX_BYTES: usize = 12;

fn count_of_players(text: &str) -> Option<usize> {
    parse_number(text)
        .filter(|count| count.fract() == 0.0 && (0.0..=MAX_PLAYERS as f32).contains(count))
        .map(|count| count as usize)
}

pub const SETTINGS: [Setting; 21] = [
    Setting {
        name: c"sf_mode",
        expects: "play, tour or hold",
        read: |settings, text| Mode::from_name(text).map(|mode| settings.mode = mode),
        write: |settings| name_of(settings.mode, &Mode::NAMES),
    },
    Setting {
        name: c"sf_skill",
        expects: "a level of skills.cfg",
        read: |settings, text| {
            settings.skills.named(&text.to_lowercase()).map(|_| settings.skill = text.to_lowercase())
        },
        write: |settings| settings.skill.clone(),
    },
    Setting {
        name: c"sf_quota",
        expects: "a whole number from 0 to 32",
        read: |settings, text| count_of_players(text).map(|count| settings.quota = count),
        write: |settings| settings.quota.to_string(),
    },
    Setting {
        name: c"sf_fill",
        expects: "manual, balanceonly or fillteams",
        read: |settings, text| one_of(text, &Fill::NAMES).ok().map(|fill| settings.fill = fill),
        write: |settings| name_of(settings.fill, &Fill::NAMES),
    },
    Setting {
        name: c"sf_free_slots",
        expects: "a whole number from 0 to 32",
        read: |settings, text| count_of_players(text).map(|count| settings.free_slots = count),
        write: |settings| settings.free_slots.to_string(),
    },
    switch!(c"sf_count_spectators", counts_spectators),
    Setting {
        name: PREFIX,
        expects: "text of at most 12 bytes",
        read: |settings, text| (text.len() <= MAX_PREFIX_BYTES).then(|| settings.name_prefix = text.into()),
        write: |settings| settings.name_prefix.clone(),
    },
    Setting {
        name: c"sf_screen",
        expects: "16:9 or 4:3",
        read: |settings, text| {
            // The console of ReHLDS cuts a value that has no quotes at its colon.
            let is_meant = |name: &str| name == text || name.split(':').next() == Some(text);
            Screen::NAMES.iter().find(|(name, _)| is_meant(name)).map(|&(_, screen)| settings.screen = screen)
        },
        write: |settings| name_of(settings.screen, &Screen::NAMES),
    },
    Setting {
        name: c"sf_max_stuck_time",
        expects: "a number of seconds, 0 or more",
        read: |settings, text| not_negative(text).map(|seconds| settings.max_stuck_time = seconds),
        write: |settings| settings.max_stuck_time.to_string(),
    },
    Setting {
        name: c"sf_seed",
        expects: "a whole number, 0 or more",
        read: |settings, text| text.parse().ok().map(|seed| settings.seed = seed),
        write: |settings| settings.seed.to_string(),
    },
    Setting {
        name: c"sf_prop_defence",
        expects: "both, tiles, lookahead or none",
        read: |settings, text| PropDefence::from_name(text).map(|defence| settings.prop_defence = defence),
        write: |settings| settings.prop_defence.name().into(),
    },
    Setting {
        name: c"sf_steering",
        expects: "exact, marked or keys",
        read: |settings, text| Steering::from_name(text).map(|steering| settings.footing.steering = steering),
        write: |settings| settings.footing.steering.name().into(),
    },
    switch!(c"sf_landing_repath", footing.landing_repath),
    switch!(c"sf_manners", footing.manners),
    Setting {
        name: c"sf_commander",
        expects: "never, ifnohuman or always",
        read: |settings, text| one_of(text, &Command::NAMES).ok().map(|when| settings.ns.command = when),
        write: |settings| name_of(settings.ns.command, &Command::NAMES),
    },
    Setting {
        name: c"sf_commander_wait",
        expects: "a number of seconds, 0 or more",
        read: |settings, text| not_negative(text).map(|seconds| settings.ns.commander_wait = seconds),
        write: |settings| settings.ns.commander_wait.to_string(),
    },
    Setting {
        name: c"sf_chambers",
        expects: "three of defense, movement, sensory and ?, joined by /",
        read: |settings, text| Chambers::parse(text).map(|order| settings.ns.chambers = order),
        write: |settings| settings.ns.chambers.to_string(),
    },
    switch!(c"sf_allow_lerk", ns.allows_lerk),
    switch!(c"sf_allow_fade", ns.allows_fade),
    switch!(c"sf_allow_onos", ns.allows_onos),
    Setting {
        name: c"sf_lerk_cooldown",
        expects: "a number of seconds, 0 or more",
        read: |settings, text| not_negative(text).map(|seconds| settings.ns.lerk_cooldown = seconds),
        write: |settings| settings.ns.lerk_cooldown.to_string(),
    },
];
