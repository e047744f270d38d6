//! What a team can want done, and who is fit to do it.

use crate::game::ns::arms::Arm;
use crate::game::ns::field::Field;
use crate::game::ns::unit::{Kind, Unit};
use crate::world::Driver;

pub type Goal = crate::bot::team::Goal<Job>;
pub type Assignment = crate::bot::team::Assignment<Job>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Job {
    /// Take the chair.
    Command,
    Defend,
    /// Finish a structure.
    Build,
    /// Weld or heal it.
    Mend,
    /// Be at a free node, for the commander to put a tower on it.
    Cap,
    Guard,
    /// Hold a place while the commander builds there.
    Secure,
    Siege,
    Scout,
    /// Catch an enemy who is on the map.
    Hunt,
    /// Destroy a structure that is not the objective.
    Raid,
    Assault,
    /// As a gorge, put a structure down.
    Plant(Kind),
    Evolve(Kind),
}

impl std::fmt::Display for Job {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Plant(kind) => write!(formatter, "plant the {kind}"),
            Self::Evolve(kind) => write!(formatter, "evolve to {kind}"),
            Self::Command => formatter.write_str("command from"),
            Self::Cap => formatter.write_str("take the node"),
            other => formatter.write_str(&format!("{other:?}").to_lowercase()),
        }
    }
}

impl Job {
    /// What a player's body, kit and purse add to the score. `None` if it cannot do the job.
    pub(super) fn aptness_of(self, unit: &Unit, field: &Field) -> Option<f32> {
        const AT_HOME: f32 = 12.0;
        let is_gorge = unit.kind == Kind::Gorge;
        let is_bot = unit.driver == Some(Driver::Surefoot);
        match self {
            Job::Command => is_bot.then_some(0.0),
            Job::Build => (is_gorge || unit.kind == Kind::Marine).then_some(0.0),
            Job::Mend => (is_gorge || unit.kind == Kind::Marine && unit.carries(Arm::Welder)).then_some(0.0),
            Job::Plant(kind) if is_gorge => (unit.points >= kind.cost()).then_some(AT_HOME),
            // An egg is on its way to being the gorge, and has paid for that.
            Job::Plant(kind) if unit.kind == Kind::Egg => (unit.points >= kind.cost()).then_some(0.0),
            Job::Plant(kind) => {
                (unit.kind == Kind::Skulk && unit.points >= kind.cost() + Kind::Gorge.cost()).then_some(0.0)
            }
            Job::Evolve(form) => {
                (unit.kind != Kind::Egg && unit.points >= form.cost() && unit.kind.cost() < form.cost()).then_some(0.0)
            }
            // A gorge is of use at the front only with the bile bomb, which the second hive brings.
            Job::Assault if is_gorge && field.built(Kind::Hive).count() > 1 => Some(-AT_HOME),
            Job::Defend | Job::Raid | Job::Assault | Job::Scout | Job::Hunt if is_gorge && !field.round.is_combat => {
                None
            }
            // The strong are wanted where the fighting is.
            Job::Raid | Job::Scout if matches!(unit.kind, Kind::Fade | Kind::Onos | Kind::Lerk) => Some(-AT_HOME),
            _ => Some(0.0),
        }
    }
}
