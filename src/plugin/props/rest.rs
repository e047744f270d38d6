//! Tells the tiles of the props that have come to rest, and of those that have gone.

use crate::map::{Owner, Prop};
use crate::nav::LiveNav;
use rustc_hash::FxHashMap;

/// A prop is at rest when it has stayed put for this long, in seconds.
const REST_SECONDS: f64 = 0.5;
const REVIEW_SECONDS: f64 = 0.1;
/// A heavy prop creeps when it is leant on. Moving less than this between two reviews is still rest, in units.
const CREEP_DISTANCE: f32 = 2.5;

struct Sighting {
    prop: Prop,
    still_since: f64,
    time: f64,
}

#[derive(Default)]
pub(in crate::plugin) struct PropWatch {
    last_seen: FxHashMap<usize, Sighting>,
    next_review: f64,
}

impl PropWatch {
    pub fn update(&mut self, props: impl Iterator<Item = Prop>, live: &mut LiveNav, now: f64) {
        if now < self.next_review {
            return;
        }
        self.next_review = now + REVIEW_SECONDS;
        for prop in props {
            let Owner::Prop(id) = prop.solid.owner else { continue };
            let has_stayed = |old: &&Sighting| {
                let (before, after) = (old.prop.solid.bounds(), prop.solid.bounds());
                prop.later.is_none()
                    && before.min.distance(after.min).max(before.max.distance(after.max)) < CREEP_DISTANCE
            };
            let still_since = self.last_seen.get(&id).filter(has_stayed).map_or(now, |old| old.still_since);
            self.last_seen.insert(id, Sighting { prop, still_since, time: now });
            live.set_prop(id, (now - still_since >= REST_SECONDS).then_some(prop));
        }
        for (id, _) in self.last_seen.extract_if(|_, sighting| sighting.time < now) {
            live.set_prop(id, None);
        }
    }
}
