//! Proposes rides on lifts, and ways through teleporters and push triggers.

use super::approaches::approaches;
use super::proof::landing_of;
use super::proposal::Proposal;
use super::pushes;
use super::rims::Rims;
use super::survey::Survey;
use crate::bake::BakeError;
use crate::map::{Bounds, Effect, Handling, Mover, MoverKind, Need, Operation};
use crate::nav::{Kind, Motion, Spot, Terrain, spots_to_work};
use glam::Vec3;

/// Nobody rides for a shorter trip, in units.
const MIN_LIFT_TRIP: f32 = 20.0;

pub(super) fn propose(survey: &Survey, rims: &Rims) -> Result<Vec<Proposal>, BakeError> {
    let layout = &survey.map.layout;
    let mut proposals = Vec::new();
    for (id, mover) in layout.mover_ids().zip(&layout.movers) {
        let trips = mover
            .pose_numbers()
            .map(|pose| [pose, (pose + 1) % mover.poses.len() as u8].map(|pose| Need { mover: id, pose }));
        for trip in trips {
            survey.job.check()?;
            proposals.extend(ride(survey, mover, trip));
        }
    }
    for trigger in &layout.triggers {
        survey.job.check()?;
        match trigger.effect {
            Effect::Teleport { to, .. } => {
                let mut ways = teleports(survey, trigger.brush.bounds, to);
                ways.iter_mut().for_each(|way| way.link.needs.extend(survey.lock_of(trigger)));
                proposals.extend(ways);
            }
            Effect::Push(velocity) => proposals.extend(pushes::propose(survey, rims, trigger.brush.bounds, velocity)),
            Effect::Hurt { .. } => {}
        }
    }
    Ok(proposals)
}

/// How a rider at `aboard` sets a lift going, as the link's `via`; `None` if there is no way to.
fn start_of_ride(survey: &Survey, mover: &Mover, boarded: Need, aboard: Spot) -> Option<Vec<Vec3>> {
    let graph = survey.graph();
    let body = Bounds::around(aboard.point + graph.body.standing.lift(), graph.body.standing.half_size() + 1.0);
    let starts_when_boarded = |control: &crate::map::Control| match control.operation {
        Operation::Touch => control.model == mover.model,
        Operation::Enter => control.bounds.touches(body),
        Operation::Use | Operation::Hit => matches!(survey.machinery.handling_of(control), Handling::Throttle { .. }),
    };
    if mover.dwell[usize::from(boarded.pose)].is_some()
        || mover.answers_in(boarded.pose) && mover.controls.iter().any(starts_when_boarded)
    {
        return Some(Vec::new());
    }
    let presses = mover.controls.iter().filter(|_| mover.answers_in(boarded.pose)).flat_map(|control| {
        // From beside the lift, there must be time to get aboard.
        let is_handy = move |spot: Spot| {
            let is_aboard = survey.need(spot) == Some(boarded);
            (is_aboard || spot.point.distance(aboard.point) / graph.speed < control.delay)
                && survey.mesh.is_straight_walk(aboard, spot)
        };
        let spots = spots_to_work(&graph, control, survey.machinery.handling_of(control));
        spots.into_iter().filter(move |&spot| is_handy(spot)).map(move |spot| (spot, control.bounds))
    });
    let effort = |(spot, _): &(Spot, Bounds)| {
        spot.point.distance(aboard.point) + if survey.need(*spot) == Some(boarded) { 0.0 } else { 1000.0 }
    };
    let (stand, button) = presses.min_by(|a, b| effort(a).total_cmp(&effort(b)))?;
    Some(vec![stand.point, button.nearest_point(stand.point + graph.body.standing.lift() + Vec3::Z * 28.0)])
}

fn ride(survey: &Survey, mover: &Mover, trip: [Need; 2]) -> Option<Proposal> {
    let [start, end] = [mover.brush(trip[0].pose)?, mover.brush(trip[1].pose)?];
    let (travel, bounds) = (end.origin - start.origin, start.bounds);
    if travel.length() < MIN_LIFT_TRIP || mover.kind == MoverKind::Plat && travel.z < 0.0 || !mover.can_be_ridden() {
        return None;
    }
    let is_aboard = |spot: &Spot, need: Need| survey.need(*spot) == Some(need) && survey.has(*spot, Terrain::ON_MOVER);
    // A lift's floor is its lowest: a cabin has a roof as well.
    let mut floors: Vec<Spot> = survey
        .mesh
        .spots_near(
            bounds.centre(),
            bounds.size().truncate().length().min(512.0) / 2.0,
            -bounds.size().z / 2.0..bounds.size().z / 2.0 + 4.0,
        )
        .filter(|spot| is_aboard(spot, trip[0]))
        .collect();
    let off_centre = |spot: &Spot| spot.point.truncate().distance(bounds.centre().truncate()) + spot.point.z;
    floors.sort_by(|a, b| off_centre(a).total_cmp(&off_centre(b)));
    let (from, to) = floors.into_iter().find_map(|from| {
        let carried = end.to_world(start.to_local(from.point));
        let to = survey.mesh.spots_near(carried, 8.0, -8.0..8.0).find(|spot| is_aboard(spot, trip[1]))?;
        (survey.machinery.follows_a_track(mover.model) || survey.is_clear(&[from.point, to.point]))
            .then_some((from, to))
    })?;
    let mut proposal =
        Proposal::new(Kind::Lift, Motion::Ride, from, to).via(start_of_ride(survey, mover, trip[0], from)?);
    proposal.link.needs = trip.into();
    proposal.link.seconds = mover.travel_time + mover.dwell[usize::from(trip[0].pose)].unwrap_or(1.5);
    Some(proposal)
}

fn teleports(survey: &Survey, trigger: Bounds, destination: Vec3) -> Vec<Proposal> {
    let Some(to) = landing_of(survey, destination) else { return Vec::new() };
    let motion = |from| if survey.has(from, Terrain::WATER) { Motion::Swim } else { Motion::Leap };
    approaches(survey, trigger)
        .into_iter()
        .map(|(from, aim)| Proposal::new(Kind::Teleport, motion(from), from, to).via(vec![aim]))
        .collect()
}
