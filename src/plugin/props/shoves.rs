//! Tests each light prop by what it does. One that does not yield to a shove is an obstacle until it is seen to move.

use super::rest::displacement;
use crate::map::{Bounds, Owner, Prop, Resistance};
use crate::movement::World;
use crate::physics::{Buttons, View};
use glam::Vec3;
use rustc_hash::FxHashMap;

/// A prop yields if it moves this far within this long. A jump on to a low one takes less time.
const YIELD_DISTANCE: f32 = 16.0;
const SHOVE_SECONDS: f64 = 0.5;
/// A shove with a longer break in it is two shoves, in seconds.
const BREAK_SECONDS: f64 = 0.25;
/// A body this near to a prop touches it, in units.
const CONTACT_DISTANCE: f32 = 2.0;
/// Of the angle to a face's normal. A body that pushes more obliquely slides along the face.
const SQUARE_COSINE: f32 = 0.5;

/// A player, and the way that its keys push.
#[derive(Debug, Clone, Copy)]
pub(in crate::plugin) struct Shove {
    body: Bounds,
    /// Level, and zero with no key down.
    direction: Vec3,
}

impl Shove {
    pub fn new(body: Bounds, view: View, keys: Buttons) -> Self {
        let axis = |plus, minus| f32::from(i8::from(keys.contains(plus)) - i8::from(keys.contains(minus)));
        let wish = view.flat_forward() * axis(Buttons::FORWARD, Buttons::BACK)
            + view.right() * axis(Buttons::RIGHT, Buttons::LEFT);
        Self { body, direction: wish.normalize_or_zero() }
    }

    /// The normal into the side of `prop` that the body touches.
    fn side_of(&self, prop: Bounds) -> Option<Vec3> {
        let gaps = (prop.min - self.body.max).max(self.body.min - prop.max);
        let axis = if gaps.x > gaps.y { Vec3::X } else { Vec3::Y };
        (gaps.x.max(gaps.y) < CONTACT_DISTANCE && gaps.x.min(gaps.y) < 0.0 && gaps.z < -1.0)
            .then(|| axis * (prop.centre() - self.body.centre()).signum())
    }
}

struct Test {
    /// As it was when the test began.
    prop: Prop,
    began: f64,
    last_shoved: f64,
}

impl Test {
    fn has_failed(&self) -> bool {
        self.last_shoved - self.began >= SHOVE_SECONDS
    }
}

#[derive(Default)]
pub(in crate::plugin) struct ShoveWatch {
    tests: FxHashMap<Owner, Test>,
}

/// Whether someone pushes at a prop, with nobody against its far side.
fn is_shoved(prop: Bounds, shoves: &[Shove]) -> bool {
    let pushed_sides =
        shoves.iter().filter_map(|shove| shove.side_of(prop).filter(|side| side.dot(shove.direction) > SQUARE_COSINE));
    pushed_sides.into_iter().any(|side| shoves.iter().all(|other| other.side_of(prop) != Some(-side)))
}

impl ShoveWatch {
    /// Call on every tick with every living player, once `world.props` has its labels. Corrects those labels.
    pub fn update(&mut self, world: &mut World, shoves: &[Shove], now: f64) {
        let World { props, health, teams, .. } = world;
        self.tests.retain(|owner, test| {
            let is_in_place =
                |prop: &Prop| prop.solid.owner == *owner && displacement(&test.prop, prop) < YIELD_DISTANCE;
            (test.has_failed() || now - test.last_shoved < BREAK_SECONDS) && props.iter().any(is_in_place)
        });
        for prop in props.iter_mut().filter(|prop| prop.resistance == Resistance::Light) {
            let (owner, place) = (prop.solid.owner, prop.solid.bounds());
            if is_shoved(place, shoves) {
                self.tests.entry(owner).or_insert(Test { prop: *prop, began: now, last_shoved: now }).last_shoved = now;
            }
            if self.tests.get(&owner).is_some_and(Test::has_failed) {
                // Whether a team's structure may be broken depends on who meets it.
                let can_break = health.iter().any(|(known, _)| *known == owner) && !teams.contains_key(&owner);
                prop.later = None;
                prop.resistance = if can_break { Resistance::Breakable } else { Resistance::Heavy };
            }
        }
    }
}
