//! Sharing a lift: each rider has a place on it, whoever is on it leaves first, and the rest wait clear.

use super::wait::MoverWait;
use crate::movement::path::{Follower, Interruption};
use crate::movement::situation::{CLAIM_SECONDS, LiftPlace};
use crate::movement::traversal::{Boarding, would_be_crushed};
use crate::movement::{Context, Manner, Neighbour, Replan, Traversal, crowd::Blockage};

use crate::map::{Brush, Control, Handling, Need, Owner};
use crate::nav::{Link, Motion, RoutePenalties, USE_REACH};
use glam::{Vec2, Vec3};

/// A bot asks for a place this far from the lift's edge, and waits there. In units.
const QUEUE_DISTANCE: f32 = 112.0;
/// Between two places, and between a place and the shaft.
const PLACE_GAP: f32 = 5.0;
/// How long the first rider holds the lift for the others, in seconds.
const HOLD_SECONDS: f64 = 2.0;
/// How long a rider tries to get to a safe place past the others.
const SQUEEZE_SECONDS: f64 = 0.6;
/// After this long with no place, a bot looks for another way.
const PATIENCE_SECONDS: f64 = 10.0;

/// The ride that the path is about to take: the index of its waypoint, and how far off the lift's edge is.
fn ride_ahead<'a>(cx: &Context<'a>, follower: &Follower) -> Option<(usize, &'a Link, f32)> {
    let ahead = follower.remaining();
    let (skipped, id) = ahead.iter().take(8).enumerate().find_map(|(index, waypoint)| Some((index, waypoint.link?)))?;
    let link = Some(cx.graph.links.get(id)).filter(|link| link.motion == Motion::Ride)?;
    let before_the_lift =
        ahead[..skipped].iter().take_while(|waypoint| waypoint.surface.need != link.needs.first().copied());
    let (_, distance) = before_the_lift
        .fold((cx.me.feet(), 0.0), |(from, sum), to| (to.spot.point, sum + from.distance(to.spot.point)));
    let lift = link.needs.first()?;
    let edge = cx.graph.map.layout.mover(lift.mover).brush(lift.pose)?.bounds.distance(cx.me.feet());
    let distance = if follower.traversal.is_some() { 0.0 } else { distance.max(edge - cx.me.hull().half_size().x) };
    Some((follower.next + skipped, link, distance))
}

/// The control with which a rider sets a lift or a train going, if the link is a ride that takes one.
pub fn starter_of(cx: &Context, link: &Link) -> Option<(Control, Handling)> {
    let lift = cx.graph.map.layout.mover(link.needs.first().filter(|_| link.motion == Motion::Ride)?.mover);
    let machinery = cx.planner.machinery(&cx.baked);
    lift.controls.iter().map(|control| (*control, machinery.handling_of(control))).find(|(control, handling)| {
        matches!(handling, Handling::Throttle { .. })
            || link.via.get(1).is_some_and(|at| control.bounds.distance(*at) < 1.0)
    })
}

/// Where riders can stand without touching each other or the shaft.
fn spots_on(cx: &Context, link: &Link) -> Vec<Vec3> {
    let (bsp, hull, lift) = (&cx.world.scene.bsp, cx.graph.body.standing, link.needs[0]);
    let is_safe = |spot: &Vec3| {
        [Vec2::ONE, Vec2::NEG_ONE, Vec2::ONE.perp(), -Vec2::ONE.perp()].into_iter().all(|corner| {
            let feet = *spot + corner.extend(0.0) * PLACE_GAP;
            let centre = feet + hull.lift() + Vec3::Z;
            cx.graph
                .mesh
                .nearest(feet, 0.1, -4.0..4.0)
                .is_some_and(|floor| cx.graph.mesh.surface(floor.poly).need == Some(lift))
                && Brush::world(bsp).trace(bsp, hull, centre, centre + link.to - link.from).is_clear()
        })
    };
    let grid = |steps: &[f32]| -> Vec<Vec3> {
        let offsets = steps.iter().flat_map(|&x| steps.iter().map(move |&y| Vec3::new(x, y, 0.0)));
        offsets.map(|offset| link.from + offset * (hull.half_size().x * 2.0 + PLACE_GAP)).filter(is_safe).collect()
    };
    // One that starts when it is stepped on is gone before a second rider is aboard.
    let waits = !link.via.is_empty() || cx.graph.map.layout.mover(lift.mover).dwell[usize::from(lift.pose)].is_some();
    let grids = waits.then(|| [grid(&[-1.0, 0.0, 1.0]), grid(&[-0.5, 0.5])]).into_iter().flatten();
    grids.filter(|spots| spots.len() > 1).max_by_key(Vec::len).unwrap_or_else(|| vec![link.from])
}

fn other_riders<'a>(cx: &Context<'a>, lift: Need) -> impl Iterator<Item = (&'a Neighbour, LiftPlace)> + Clone {
    let now = cx.now;
    cx.others()
        .filter_map(|other| Some((other, other.berth?)))
        .filter(move |(_, place)| place.lift.mover == lift.mover && now - place.renewed < CLAIM_SECONDS)
}

/// Whether someone is on the lift, or is about to board it where it stands, so that it must not be called away.
pub fn is_in_use(cx: &Context, lift: Need) -> bool {
    let is_on_it =
        |other: &Neighbour| cx.world.bounds_of(lift.mover).is_some_and(|lift| lift.distance(other.feet()) < 2.0);
    cx.others().any(is_on_it)
        || other_riders(cx, lift).any(|(_, place)| place.spot.is_some() && cx.world.meets(place.lift))
}

/// Whether those who came with the lift, or are coming with it, have still to get off.
fn has_leavers(cx: &Context, lift: Need) -> bool {
    let is_leaving = |other: &Neighbour| {
        let is_on_it = cx.world.bounds_of(lift.mover).is_some_and(|lift| lift.distance(other.feet()) < 24.0);
        other.manner == Manner::Travelling && other.berth.is_none() && is_on_it
    };
    other_riders(cx, lift)
        .any(|(_, place)| place.aboard_since.is_some() && !(place.lift == lift && cx.world.meets(lift)))
        || cx.world.meets(lift) && cx.others().any(is_leaving)
}

/// The free spot that is furthest in, unless someone has waited longer.
fn free_spot(cx: &Context, link: &Link, mine: &LiftPlace) -> Option<Vec3> {
    let queue = other_riders(cx, mine.lift).filter(|(_, place)| place.lift == mine.lift);
    if queue.clone().any(|(other, place)| {
        place.spot.is_none() && !place.is_turned_away && (place.since, other.index) < (mine.since, cx.index)
    }) {
        return None;
    }
    deepest_spot(cx, link, queue.map(|(_, place)| place))
}

fn deepest_spot(cx: &Context, link: &Link, others: impl Iterator<Item = LiftPlace> + Clone) -> Option<Vec3> {
    let is_free = |spot: &Vec3| others.clone().all(|place| place.spot.is_none_or(|taken| taken.distance(*spot) > 16.0));
    let (spots, depth) = (spots_on(cx, link), |spot: &Vec3| spot.distance(cx.me.feet()));
    let has_room = others.clone().filter(|place| place.spot.is_some()).count() < spots.len();
    spots.into_iter().filter(|spot| has_room && is_free(spot)).max_by(|a, b| depth(a).total_cmp(&depth(b)))
}

/// Once all are aboard, the last of them presses the button, as that one is not boxed in. Later, anyone who can does.
fn is_to_press(cx: &Context, link: &Link, mine: &LiftPlace) -> bool {
    let mut riders = other_riders(cx, mine.lift).filter(|(_, place)| place.lift == mine.lift && place.spot.is_some());
    let waited = mine.aboard_since.map_or(0.0, |since| cx.now - since);
    let has_held_it = waited > HOLD_SECONDS;
    waited > HOLD_SECONDS * 2.0
        || has_held_it && link.via.get(1).is_some_and(|button| button.distance(cx.me.origin) < USE_REACH)
        || riders.all(
            |(_, place)| {
                if place.aboard_since.is_some() { place.aboard_since <= mine.aboard_since } else { has_held_it }
            },
        )
}

/// Queues for the lift ahead, and hands over to the ride at its edge. `None` lets the bot go on.
pub fn board(
    cx: &Context,
    follower: &mut Follower,
    own: &mut Option<LiftPlace>,
    wait: &mut MoverWait,
    blockage: &mut Blockage,
    penalties: &mut RoutePenalties,
) -> Option<Interruption> {
    let reach = QUEUE_DISTANCE * if own.is_some() { 3.0 } else { 1.0 };
    let Some((index, link, distance)) = ride_ahead(cx, follower).filter(|&(.., distance)| distance < reach) else {
        *own = None;
        return None;
    };
    let (lift, now) = (*link.needs.first()?, cx.now);
    let fresh = LiftPlace {
        lift,
        spot: None,
        aboard_since: None,
        is_turned_away: false,
        since: now,
        renewed: now,
        reconsidered: now,
    };
    let place = own.insert(LiftPlace { renewed: now, ..own.filter(|old| old.lift == lift).unwrap_or(fresh) });
    let back = (distance < QUEUE_DISTANCE * 0.6).then(|| cx.me.feet() - link.from);
    let is_shut_out = place.aboard_since.is_some_and(|since| now - since > SQUEEZE_SECONDS)
        && cx.me.velocity.truncate().length() < cx.graph.speed / 8.0
        && other_riders(cx, lift)
            .any(|(other, _)| other.bounds.distance(cx.me.origin) < cx.me.hull().half_size().x * 1.5)
        && would_be_crushed(cx.world, cx.me, link);
    place.is_turned_away = (place.is_turned_away || is_shut_out) && cx.world.meets(lift);
    if place.is_turned_away {
        (place.spot, place.aboard_since, follower.traversal) = (None, None, None);
        return Some(Interruption::Wait(back));
    }
    let is_stepping_on = place.spot.is_some() && distance < 8.0 || cx.me.ground == Some(Owner::Mover(lift.mover));
    if follower.traversal.is_some() || cx.world.meets(lift) && is_stepping_on {
        // They do not arrive in the order in which they asked, and the first in must go furthest.
        if place.aboard_since.is_none() {
            let aboard = other_riders(cx, lift).map(|(_, place)| place).filter(|place| place.aboard_since.is_some());
            (place.spot, place.aboard_since) = (deepest_spot(cx, link, aboard), Some(now));
        }
        let spot = *place.spot.get_or_insert(link.from);
        follower.next = index;
        let traversal = follower.traversal.get_or_insert_with(|| Traversal::new(cx.me));
        traversal.boarding = Some(Boarding { spot, presses: is_to_press(cx, link, place) });
        let is_in_the_way = |other: &&Neighbour| {
            other.berth.is_none_or(|theirs| theirs.aboard_since.is_none())
                && other.bounds.distance(cx.me.origin) < cx.me.hull().half_size().x * 1.5
        };
        match cx.others().find(is_in_the_way).filter(|_| cx.world.meets(lift)) {
            Some(other) => blockage.note_obstacle(cx, other, other.feet() - cx.me.feet(), None),
            None => blockage.note_free(cx),
        }
        return None;
    }
    place.aboard_since = None;
    place.spot = if has_leavers(cx, lift) { None } else { place.spot.or_else(|| free_spot(cx, link, place)) };
    if place.spot.is_some() || distance > QUEUE_DISTANCE {
        return None;
    }
    if now - place.reconsidered < PATIENCE_SECONDS {
        wait.restart(now);
        return Some(Interruption::Wait(back));
    }
    place.reconsidered = now;
    penalties.against_place(link.from);
    Some(Interruption::Replan(Replan::Queue))
}
