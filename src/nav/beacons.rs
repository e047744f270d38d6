//! Searches that all routes share. The way from every polygon to a few far corners of the map is worked out once, and the rest
//! of a route is then at least the difference between two of those ways. That keeps a search out of blind alleys.

use crate::recast::PolyRef;
use rustc_hash::FxHashMap;

pub(super) const BEACONS: usize = 8;

/// The seconds from a polygon to each beacon. It is not a number where there is no way.
#[derive(Clone, Copy)]
pub(super) struct Bearings(pub [f32; BEACONS]);

impl Bearings {
    /// About the least that the way to `goal` can take, in seconds.
    pub fn seconds_to(&self, goal: &Self) -> f32 {
        let gaps = self.0.iter().zip(goal.0).map(|(own, goals)| own - goals);
        gaps.fold(0.0, |most, gap| if gap > most { gap } else { most })
    }
}

/// They are of a baked mesh, so a polygon that has been rebuilt has none.
#[derive(Default)]
pub(super) struct Beacons(pub FxHashMap<PolyRef, Bearings>);

impl Beacons {
    pub fn of(&self, poly: PolyRef) -> Option<&Bearings> {
        self.0.get(&poly)
    }
}
