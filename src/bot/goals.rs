//! Choosing where to go next.

use super::trip::{Purpose, Trip};
use super::{Bot, Briefing, Mode, Order};
use crate::map::Place;
use crate::movement::{Context, Goal};
use crate::nav::{Reach, Spot, Terrain};

/// A goal nearer than this is no journey, in units.
const MIN_TRIP_DISTANCE: f32 = 160.0;

/// With less health than this, a bot goes nowhere that takes a painful fall to get to or to leave.
const AMPLE_HEALTH: f32 = 50.0;

pub(super) enum Choice {
    Go(Trip),
    /// There is nothing to do on this tick.
    Wait,
    /// Only a new life leads on from here.
    StartAfresh,
}

/// Draws one goal. It may come up empty, and the next tick draws again.
fn draw(cx: &mut Context, mode: Mode, reach: &Reach, here: Spot) -> Option<Trip> {
    let layout = &cx.baked.map.layout;
    let places: &[Place] = match cx.random.u8(..4) {
        0 => &layout.items,
        1 => &layout.spawns,
        _ => &[],
    };
    // An item is worth a dive, and a bare spot is not.
    let mesh = cx.baked.mesh;
    let is_in_air = |spot: &Spot| !mesh.surface(spot.poly).terrain.contains(Terrain::SUBMERGED);
    let (spot, what) = match cx.random.choice(places) {
        Some(place) => {
            (cx.baked.spot_of(place).filter(|spot| reach.is_round_trip(here.poly, spot.poly))?, place.class.as_str())
        }
        None => (reach.random_spot(&cx.baked, here.poly, cx.random).filter(is_in_air)?, "a place"),
    };
    // In a very small room, nothing is far enough; now and then anything will do.
    let is_far_enough = spot.point.distance(here.point) > MIN_TRIP_DISTANCE || cx.random.u8(..) == 0;
    (is_far_enough
        && cx.baked.is_fit_to_visit(spot)
        && (cx.health >= AMPLE_HEALTH || reach.is_harmless_round_trip(spot.poly)))
    .then(|| Trip::new(cx, Goal::Point(spot.point), Purpose::Mode(mode), what))
}

impl Bot {
    pub(super) fn has_somewhere_to_go(&self, briefing: &Briefing) -> bool {
        match self.order {
            Some(order) => matches!(order, Order::GoTo(_)),
            None => briefing.mode != Mode::Hold && briefing.inspection.is_none(),
        }
    }

    pub(super) fn is_still_wanted(&self, trip: &Trip, briefing: &Briefing) -> bool {
        match (trip.purpose, self.order) {
            (Purpose::Order, Some(Order::GoTo(point))) => trip.goal == Goal::Point(point),
            (Purpose::Order, _) | (_, Some(_)) => false,
            (Purpose::Mode(mode), None) => mode == briefing.mode && briefing.inspection.is_none(),
            (Purpose::InspectLink | Purpose::InspectRoute, None) => briefing.inspection.is_some(),
        }
    }

    pub(super) fn choose_trip(&mut self, cx: &mut Context, briefing: &mut Briefing) -> Choice {
        let trip = match (self.order, &mut briefing.inspection) {
            (Some(Order::GoTo(point)), _) => {
                Some(Trip::new(cx, Goal::Point(point), Purpose::Order, "an ordered place"))
            }
            (Some(Order::Stay), _) => None,
            _ if cx.me.is_airborne() => None,
            (None, Some(_)) if cx.underfoot().is_none() => None,
            (None, Some(inspection)) => return inspection.next_trip(cx, briefing.reach),
            (None, None) if briefing.mode == Mode::Hold => None,
            (None, None) => cx.baked_underfoot().and_then(|here| draw(cx, briefing.mode, briefing.reach, here)),
        };
        trip.map_or(Choice::Wait, Choice::Go)
    }
}
