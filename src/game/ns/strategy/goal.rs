//! One thing that a team wants done, and who is fit to do it.

use crate::game::Driver;
use crate::game::ns::arms::Arm;
use crate::game::ns::field::Field;
use crate::game::ns::unit::{Kind, Unit};
use glam::Vec3;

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

#[derive(Debug, Clone, Copy)]
pub struct Goal {
    pub job: Job,
    /// On the floor.
    pub place: Vec3,
    pub target: Option<usize>,
    pub score: f32,
    /// The most players on this goal, and on all goals of its job together.
    pub hands: usize,
    pub crew: usize,
    /// How strong those who go should be before they go in, in skulks.
    pub might: f32,
    /// A bit for each player whose money is meant for something else.
    barred: u64,
    pub why: &'static str,
}

impl Goal {
    pub fn new(job: Job, place: Vec3, score: f32, why: &'static str) -> Self {
        Self { job, place, target: None, score, hands: 1, crew: usize::MAX, might: 0.0, barred: 0, why }
    }

    pub fn about(self, target: &Unit) -> Self {
        Self { target: Some(target.index), ..self }
    }

    pub fn with_hands(self, hands: usize) -> Self {
        Self { hands, ..self }
    }

    pub fn for_everyone(self) -> Self {
        self.with_hands(usize::MAX)
    }

    pub fn with_crew(self, crew: usize) -> Self {
        Self { crew, ..self }
    }

    pub fn needing(self, might: f32) -> Self {
        Self { might, ..self }
    }

    pub fn barring<'a>(self, savers: impl IntoIterator<Item = &'a Unit>) -> Self {
        Self { barred: savers.into_iter().fold(0, |bits, unit| bits | 1 << (unit.index % 64)), ..self }
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        (self.job, self.target) == (other.job, other.target) && (self.target.is_some() || self.place == other.place)
    }

    /// What a player's body, kit and purse add to the score. `None` if it cannot do the job.
    pub(super) fn aptness_of(&self, unit: &Unit, field: &Field) -> Option<f32> {
        const AT_HOME: f32 = 12.0;
        let is_gorge = unit.kind == Kind::Gorge;
        let is_bot = unit.driver == Some(Driver::Surefoot);
        match self.job {
            _ if self.barred & 1 << (unit.index % 64) != 0 => None,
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
