//! Tells the tiles of the props that have come to rest, and of those that have gone.

use crate::map::{Owner, Prop};
use crate::nav::LiveNav;
use rustc_hash::FxHashMap;

/// A prop is at rest when it has stayed put for this long, in seconds.
const REST_SECONDS: f64 = 0.5;
const REVIEW_SECONDS: f64 = 0.1;

#[derive(Default)]
pub(super) struct PropWatch {
    /// Each prop as it was last seen, since when it has been so, and when it was last seen.
    seen: FxHashMap<usize, (Prop, f64, f64)>,
    next_review: f64,
}

impl PropWatch {
    pub fn update(&mut self, props: impl Iterator<Item = Prop>, live: &mut LiveNav, now: f64) {
        if now >= self.next_review {
            self.next_review = now + REVIEW_SECONDS;
            for prop in props {
                let Owner::Prop(id) = prop.solid.owner else { continue };
                let since = self
                    .seen
                    .get(&id)
                    .filter(|(old, ..)| *old == prop && prop.later.is_none())
                    .map_or(now, |&(_, since, _)| since);
                self.seen.insert(id, (prop, since, now));
                live.set_prop(id, (now - since >= REST_SECONDS).then_some(prop));
            }
            for (id, _) in self.seen.extract_if(|_, (.., last_seen)| *last_seen < now) {
                live.set_prop(id, None);
            }
        }
    }
}
