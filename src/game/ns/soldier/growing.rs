//! What aliens grow: new bodies, upgrades and structures.

use super::Mind;
use super::approach::Nearing;
use super::shopping::Purchase;
use super::turn::{Act, Mark, Turn};
use crate::game::ns::field::{least, within};
use crate::game::ns::placement::{Plot, Surveyor};
use crate::game::ns::unit::Kind;
use crate::map::Bounds;
use glam::Vec3;

/// A gorge's structure appears this far from its eyes, in units.
const PLANTING_REACH: f32 = 48.0;

impl Mind {
    /// An upgrade is taken on the spot, and a new body where there is room for it.
    pub(super) fn evolve(&mut self, turn: &mut Turn, purchase: Purchase) -> Option<Act> {
        let me = turn.cx.me;
        if purchase.form.is_some_and(|form| form != Kind::Skulk) || self.chores.tries > 2 || self.chores.spot.is_some()
        {
            let occupants = || {
                turn.field
                    .afield(turn.side)
                    .chain(turn.field.structures(turn.side))
                    .filter(|unit| unit.index != turn.me.index)
            };
            let is_free = |place: &&Vec3| {
                self.chores.refused.iter().all(|refused| refused.distance(**place) > 64.0)
                    && occupants().all(|unit| unit.bounds().distance(**place + Vec3::Z * 32.0) > 72.0)
            };
            let is_safe = |place: Vec3| {
                within(turn.field.known_to(turn.side).chain(turn.field.shown_to(turn.side)), place, 900.0)
                    .next()
                    .is_none()
            };
            let cost = |place: &&Vec3| {
                ((**place - me.feet()) * Vec3::new(1.0, 1.0, 4.0)).length()
                    + if is_safe(**place) { 0.0 } else { 1500.0 }
            };
            let spot =
                self.chores.spot.or_else(|| least(turn.atlas.nurseries.iter().filter(is_free), cost).copied())?;
            if self.chores.spot.replace(spot).is_none() {
                self.chores.tries = 0;
            }
            if spot.distance(me.feet()) > 20.0 {
                let (outcome, act) = self.travel(turn, spot);
                if matches!(outcome, Some(Err(_))) {
                    self.chores.refuse_the_spot();
                }
                return Some(act);
            }
            if self.chores.tries > 3 {
                self.chores.refuse_the_spot();
            }
        } else if turn.bot.navigator.is_mid_traversal() || me.crouched {
            return turn.assignment.map(|it| it.goal.place).map(|place| self.travel(turn, place).1);
        }
        let mut act = Act::staying(self.legs.halt(turn));
        act.extras.impulse =
            if me.on_ground() && self.chores.is_time_to_try(turn.now()) { purchase.impulse } else { 0 };
        Some(act)
    }

    pub(super) fn plant(&mut self, turn: &mut Turn, kind: Kind, place: Vec3) -> Option<Act> {
        const GESTATION_RANGE: f32 = 350.0;
        let me = turn.cx.me;
        if turn.me.kind != Kind::Gorge {
            if place.distance(me.feet()) < GESTATION_RANGE || self.chores.spot.is_some() {
                return self.evolve(turn, Purchase::of_form(Kind::Gorge)?);
            }
            return self.guard(turn, place);
        }
        let has_a_site = matches!(kind, Kind::Hive | Kind::AlienTower);
        let spot = self.chores.spot.or(has_a_site.then_some(place)).or_else(|| {
            let (cx, plot) = (&mut *turn.cx, Plot::new(kind, place, 120.0..480.0));
            let surveyor = Surveyor {
                graph: &cx.graph,
                baked: &cx.baked,
                scene: &cx.world.scene,
                field: turn.field,
                side: turn.side,
                refused: &self.chores.refused,
            };
            surveyor.choose(&plot, cx.random, |_| true)
        })?;
        self.chores.spot = Some(spot);
        // A hive takes up the room under it, and a tower the node, so the gorge stands back.
        let (half, reach) = match kind {
            Kind::Hive => (110.0, 200.0),
            Kind::AlienTower => (28.0, 90.0),
            _ => (22.0, PLANTING_REACH - 4.0),
        };
        match self.close_in(
            turn,
            Bounds::new(spot - Vec3::new(half, half, 0.0), spot + Vec3::new(half, half, 40.0)),
            reach,
        ) {
            Nearing::There(_) => {}
            Nearing::Going(act) => return Some(act),
            Nearing::Failed => {
                self.chores.refuse_the_spot();
                return None;
            }
        }
        let point = spot.with_z(me.eyes().z - 12.0);
        let mut act = Act::staying(self.legs.halt(turn)).watching(Mark::Point(point, 0.0));
        if turn.is_facing(point) && me.velocity.length() < 20.0 && self.chores.is_time_to_try(turn.now()) {
            act.extras.impulse = kind.ware()?.impulse;
        }
        if self.chores.tries > 4 {
            self.chores.refuse_the_spot();
            return None;
        }
        Some(act)
    }
}
