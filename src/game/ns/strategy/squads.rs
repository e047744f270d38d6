//! Keeps those who go to the same fight together: whoever is well ahead and alone waits for the next.

use super::{Assignment, Job};
use crate::game::ns::field::{Field, within};
use crate::game::ns::unit::Side;

/// Someone this many seconds behind is worth waiting for.
const STRAGGLING: std::ops::Range<f32> = 2.5..14.0;
/// This many within so many units are a squad.
const SQUAD_SIZE: usize = 3;
const SQUAD_RADIUS: f32 = 450.0;
/// Nobody waits on the enemy's doorstep, or far from it, in seconds of the way.
const GATHERING: std::ops::Range<f32> = 4.0..16.0;

pub(super) fn hold_the_leaders_back(assignments: &mut [Assignment], field: &Field, side: Side) {
    for number in 0..assignments.len() {
        let own = assignments[number];
        let Some(unit) = field.player(own.player).filter(|_| matches!(own.goal.job, Job::Assault | Job::Siege)) else {
            continue;
        };
        let is_behind = |other: &Assignment| {
            other.goal.is_same_as(&own.goal) && STRAGGLING.contains(&(other.seconds - own.seconds))
        };
        assignments[number].is_ahead = GATHERING.contains(&own.seconds)
            && within(field.afield(side), unit.origin, SQUAD_RADIUS).count() < SQUAD_SIZE
            && assignments.iter().any(is_behind);
    }
}
