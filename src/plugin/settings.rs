//! The `sf_*` cvars, and the file that sets them.

use crate::bot::Mode;
use crate::movement::{Footing, PropDefence, Steering};
use crate::text::{TextError, TextFile, parse_number};
use metamod_ffi::Engine;
use std::ffi::CStr;
use std::path::Path;

#[derive(Debug, Clone, PartialEq)]
pub struct Settings {
    pub mode: Mode,
    pub max_stuck_time: f32,
    pub seed: u64,
    pub prop_defence: PropDefence,
    pub footing: Footing,
}

pub struct Setting {
    pub name: &'static CStr,
    /// What a value must be.
    expects: &'static str,
    read: fn(&mut Settings, &str) -> Option<()>,
    write: fn(&Settings) -> String,
}

fn parse_switch(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "1" | "on" | "true" | "yes" => Some(true),
        "0" | "off" | "false" | "no" => Some(false),
        _ => None,
    }
}

pub const SETTINGS: [Setting; 7] = [
    Setting {
        name: c"sf_mode",
        expects: "play, tour or hold",
        read: |settings, text| Mode::from_name(text).map(|mode| settings.mode = mode),
        write: |settings| format!("{:?}", settings.mode).to_lowercase(),
    },
    Setting {
        name: c"sf_max_stuck_time",
        expects: "a number of seconds, 0 or more",
        read: |settings, text| {
            parse_number(text).filter(|&seconds| seconds >= 0.0).map(|seconds| settings.max_stuck_time = seconds)
        },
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
    Setting {
        name: c"sf_landing_repath",
        expects: "1 or 0",
        read: |settings, text| parse_switch(text).map(|is_on| settings.footing.landing_repath = is_on),
        write: |settings| u8::from(settings.footing.landing_repath).to_string(),
    },
    Setting {
        name: c"sf_manners",
        expects: "1 or 0",
        read: |settings, text| parse_switch(text).map(|is_on| settings.footing.manners = is_on),
        write: |settings| u8::from(settings.footing.manners).to_string(),
    },
];

impl Default for Settings {
    fn default() -> Self {
        Self {
            mode: Mode::Play,
            max_stuck_time: 30.0,
            seed: 1,
            prop_defence: PropDefence::Both,
            footing: Footing::default(),
        }
    }
}

impl Setting {
    fn complaint(&self, value: &str) -> String {
        format!("{} must be {}, and not `{value}`", self.name.to_string_lossy(), self.expects)
    }
}

impl Settings {
    /// Takes the cvars' values. One that makes no sense is named, and set back.
    pub(super) fn refresh(&mut self, engine: &mut Engine) {
        for setting in &SETTINGS {
            let Some(value) = engine.cvar_text(setting.name) else { continue };
            if (setting.read)(self, value.trim()).is_none() {
                log::error!("{}. It stays {}.", setting.complaint(&value), (setting.write)(self));
                engine.set_cvar(setting.name, &(setting.write)(self));
            }
        }
    }
}

/// Each line of a settings file, as a cvar and its value or as what is wrong with it.
pub fn parse(file: &TextFile) -> impl Iterator<Item = Result<(&'static CStr, String), TextError>> {
    file.lines().map(|(number, line)| {
        let line = line.split("//").next().and_then(|line| line.split('#').next()).unwrap_or_default();
        let (name, value) = line.split_once(|c: char| c.is_whitespace() || c == '=').unwrap_or((line, ""));
        let value = value.trim_matches(|c: char| c.is_whitespace() || "=;\"'\u{201c}\u{201d}".contains(c));
        let setting = SETTINGS.iter().find(|setting| setting.name.to_bytes().eq_ignore_ascii_case(name.as_bytes()));
        let setting = setting.ok_or_else(|| file.fault_on_line(number, format!("there is no setting `{name}`")))?;
        let mut settings = Settings::default();
        (setting.read)(&mut settings, value).ok_or_else(|| file.fault_on_line(number, setting.complaint(value)))?;
        Ok((setting.name, (setting.write)(&settings)))
    })
}

pub(super) fn register(engine: &Engine) {
    SETTINGS.iter().for_each(|setting| engine.add_cvar(setting.name, &(setting.write)(&Settings::default())));
}

pub(super) fn apply_file(engine: &mut Engine, path: &Path) {
    let Ok(file) = TextFile::read_or(path, "").inspect_err(|error| log::error!("{error}")) else { return };
    for line in parse(&file) {
        match line {
            Ok((name, value)) => engine.set_cvar(name, &value),
            Err(error) => log::error!("{error}"),
        }
    }
}
