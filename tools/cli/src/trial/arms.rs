//! The settings that a trial compares.

use surefoot_maps::Subject;

pub struct Arm {
    pub name: &'static str,
    /// The courses that it is run on, unless arms are named.
    pub subject: Subject,
    /// The cvar in which it differs from the defaults, and its value.
    setting: [&'static str; 2],
}

const fn arm(name: &'static str, subject: Subject, cvar: &'static str, value: &'static str) -> Arm {
    Arm { name, subject, setting: [cvar, value] }
}

/// The last of each subject is the default.
pub static ARMS: [Arm; 11] = [
    arm("none", Subject::Props, "sf_prop_defence", "none"),
    arm("tiles", Subject::Props, "sf_prop_defence", "tiles"),
    arm("lookahead", Subject::Props, "sf_prop_defence", "lookahead"),
    arm("both", Subject::Props, "sf_prop_defence", "both"),
    arm("no_repath", Subject::Landings, "sf_landing_repath", "0"),
    arm("repath", Subject::Landings, "sf_landing_repath", "1"),
    arm("keys", Subject::Steering, "sf_steering", "keys"),
    arm("marked", Subject::Steering, "sf_steering", "marked"),
    arm("exact", Subject::Steering, "sf_steering", "exact"),
    arm("no_manners", Subject::Crowds, "sf_manners", "0"),
    arm("manners", Subject::Crowds, "sf_manners", "1"),
];

impl Arm {
    /// The console commands that choose this arm, whichever was run before it.
    pub fn commands(&self) -> impl Iterator<Item = String> {
        let defaults = ARMS.chunk_by(|a, b| a.subject == b.subject).filter_map(<[Arm]>::last);
        defaults.chain([self]).map(|arm| arm.setting.join(" "))
    }
}
