//! `surefoot mode tour`: from one item, spawn point or random place to the next.

use super::go_to::GoTo;
use crate::bot::behaviour::{Action, Situation, Start, Transition};
use crate::map::Place;
use crate::nav::{Spot, Terrain};

/// A goal nearer than this is no journey, in units.
const MIN_TRIP_DISTANCE: f32 = 160.0;

pub(crate) struct Tour;

/// Draws one goal. It may come up empty, and the next decision draws again.
fn draw(bot: &mut Situation) -> Option<Start> {
    let Situation { here, reach, random, .. } = bot;
    let (from, baked) = (here.baked_underfoot().filter(|_| !here.me.is_airborne())?, &here.baked);
    let places: &[Place] = match random.u8(..4) {
        0 => &baked.map.layout.items,
        1 => &baked.map.layout.spawns,
        _ => &[],
    };
    // An item is worth a dive, and a bare spot is not.
    let is_in_air = |spot: &Spot| !baked.mesh.surface(spot.poly).terrain.contains(Terrain::SUBMERGED);
    let (spot, what) = match random.choice(places) {
        Some(place) => (baked.spot_of(place).filter(|spot| reach.is_round_trip(from.poly, spot.poly))?, &*place.class),
        None => (reach.random_spot(baked, from.poly, random).filter(is_in_air)?, ""),
    };
    // In a very small room, nothing is far enough; now and then anything will do.
    let is_far_enough = spot.point.distance(from.point) > MIN_TRIP_DISTANCE || random.u8(..) == 0;
    (is_far_enough && here.is_worth_a_visit(reach, spot)).then(|| Start::new(GoTo::place(spot.point), "", what, ""))
}

impl Action for Tour {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        let trip = draw(bot);
        bot.requests.is_undecided = trip.is_none();
        trip.map_or(Transition::Continue, Transition::SuspendFor)
    }
}
