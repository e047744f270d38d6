//! Tells the tiles of the props that have come to rest, and of those that have gone.

use crate::map::{Owner, Prop, Resistance, Shape};
use crate::nav::LiveNav;
use rustc_hash::FxHashMap;

/// A prop is at rest when it takes at least this long to move this many units. So one that creeps or rattles when it
/// is leant on stays in its tiles.
const REST_SECONDS: f64 = 0.5;
const REST_DISTANCE: f32 = 12.0;
const REVIEW_SECONDS: f64 = 0.1;
/// A smaller move is not worth a rebuild, in units.
const TOLERANCE: f32 = 0.25;

struct Sighting {
    /// Where the prop was when it last began a stay, and when that was.
    anchor: (Prop, f64),
    last: (Prop, f64),
    built_in: Option<Prop>,
}

#[derive(Default)]
pub(in crate::plugin) struct PropWatch {
    seen: FxHashMap<usize, Sighting>,
    next_review: f64,
}

/// How far either corner has moved, so that a change of size counts too.
pub(super) fn displacement(old: &Prop, new: &Prop) -> f32 {
    let (old, new) = (old.solid.bounds(), new.solid.bounds());
    old.min.distance(new.min).max(old.max.distance(new.max))
}

impl Sighting {
    fn update(&mut self, prop: Prop, now: f64) {
        // A wedged box has a velocity for as long as it is pushed, so only a brush is judged by that.
        let is_turning = prop.later.is_some() && matches!(prop.solid.shape, Shape::Brush(_));
        let (prop, is_slow) = (Prop { later: None, ..prop }, now - self.anchor.1 >= REST_SECONDS);
        let has_stopped = displacement(&std::mem::replace(&mut self.last, (prop, now)).0, &prop) < TOLERANCE;
        if is_turning || displacement(&self.anchor.0, &prop) > REST_DISTANCE {
            (self.anchor, self.built_in) = ((prop, now), (is_slow && !is_turning).then_some(prop));
        } else if let Some(old) = &mut self.built_in {
            if old.resistance != prop.resistance || has_stopped && displacement(old, &prop) >= TOLERANCE {
                *old = prop;
            }
        } else if is_slow {
            self.built_in = Some(prop);
        }
    }
}

impl PropWatch {
    pub fn update(
        &mut self,
        props: &[Prop],
        resistance_of: impl Fn(&Prop) -> Resistance,
        live: &mut LiveNav,
        now: f64,
    ) {
        if now < self.next_review {
            return;
        }
        self.next_review = now + REVIEW_SECONDS;
        for prop in props {
            let Owner::Prop(id) = prop.solid.owner else { continue };
            let first = || Sighting { anchor: (*prop, now), last: (*prop, now), built_in: None };
            let (sighting, resistance) = (self.seen.entry(id).or_insert_with(first), resistance_of(prop));
            let is_as_built = |old: &Prop| old.resistance == resistance && old.solid.bounds() == prop.solid.bounds();
            if prop.later.is_none() && sighting.built_in.as_ref().is_some_and(is_as_built) {
                sighting.last.1 = now;
            } else {
                sighting.update(Prop { resistance, ..*prop }, now);
                live.set_prop(id, sighting.built_in);
            }
        }
        for (id, _) in self.seen.extract_if(|_, sighting| sighting.last.1 < now) {
            live.set_prop(id, None);
        }
    }
}
