//! The operator's settings for Natural Selection.

use super::unit::Kind;
use super::wares::CHAMBERS;

/// When a bot takes the commander's chair.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Never,
    IfNoHuman,
    Always,
}

impl Command {
    pub const NAMES: [(&str, Self); 3] =
        [("never", Self::Never), ("ifnohuman", Self::IfNoHuman), ("always", Self::Always)];

    pub fn wants_a_bot(self, has_a_person: bool) -> bool {
        self == Self::Always || self == Self::IfNoHuman && !has_a_person
    }
}

/// The upgrade chamber for each hive. `None` is left to chance.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Chambers([Option<Kind>; 3]);

const CHAMBER_NAMES: [&str; 3] = ["defense", "movement", "sensory"];

impl Chambers {
    pub fn parse(text: &str) -> Option<Self> {
        let (mut order, text) = (Vec::new(), text.to_lowercase().replace("defence", "defense"));
        for word in text.split('/').map(str::trim) {
            let kind = CHAMBER_NAMES.iter().position(|name| *name == word).map(|place| CHAMBERS[place]);
            if kind.map_or(word != "?", |kind| order.contains(&Some(kind))) {
                return None;
            }
            order.push(kind);
        }
        order.try_into().ok().map(Self)
    }

    /// With what was left to chance filled in.
    pub fn drawn(self, random: &mut fastrand::Rng) -> [Kind; 3] {
        let mut rest: Vec<Kind> = CHAMBERS.into_iter().filter(|&kind| !self.0.contains(&Some(kind))).collect();
        random.shuffle(&mut rest);
        self.0.map(|kind| kind.or_else(|| rest.pop()).unwrap_or(CHAMBERS[0]))
    }
}

impl std::fmt::Display for Chambers {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let name =
            |kind| CHAMBERS.iter().position(|&known| Some(known) == kind).map_or("?", |place| CHAMBER_NAMES[place]);
        formatter.write_str(&self.0.map(name).join("/"))
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Options {
    pub command: Command,
    /// How long the chair is left for a person, in seconds.
    pub commander_wait: f32,
    pub chambers: Chambers,
    pub allows_lerk: bool,
    pub allows_fade: bool,
    pub allows_onos: bool,
    /// From one lerk's death until a bot evolves to another in Classic, in seconds.
    pub lerk_cooldown: f32,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            command: Command::Always,
            commander_wait: 10.0,
            chambers: Chambers(CHAMBERS.map(Some)),
            allows_lerk: true,
            allows_fade: true,
            allows_onos: true,
            lerk_cooldown: 60.0,
        }
    }
}

impl Options {
    pub fn allows(&self, form: Kind) -> bool {
        match form {
            Kind::Lerk => self.allows_lerk,
            Kind::Fade => self.allows_fade,
            Kind::Onos => self.allows_onos,
            _ => true,
        }
    }
}
