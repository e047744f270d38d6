//! Keeps those who go to the same fight together: the first wait short of it until there are enough.

use super::roles::Assignment;

/// Where they wait, in seconds of the way. Whoever is nearer is in the fight already.
const GATHERING: std::ops::Range<f32> = 4.0..10.0;
/// Nobody is waited for who has further to go than this.
const STRAGGLING_SECONDS: f32 = 30.0;
/// This share of all who are coming is always enough.
const QUORUM: f32 = 0.75;

pub(crate) fn hold_the_leaders_back<Job: Copy + PartialEq>(
    assignments: &mut [Assignment<Job>],
    might_of: impl Fn(usize) -> f32,
) {
    for number in 0..assignments.len() {
        let own = assignments[number];
        let might_within = |seconds: f32| -> f32 {
            let fellows =
                assignments.iter().filter(|other| other.goal.is_same_as(&own.goal) && other.seconds < seconds);
            fellows.map(|other| might_of(other.player)).sum()
        };
        let enough = own.goal.might.min(might_within(STRAGGLING_SECONDS) * QUORUM);
        assignments[number].is_ahead = GATHERING.contains(&own.seconds) && might_within(GATHERING.end + 1.5) < enough;
    }
}
