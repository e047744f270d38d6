//! Doors, absent lifts and breakables on the path ahead: whether to walk on, wait, or go and operate them.

use super::boarding::is_in_use;
use super::errands::Errands;
use super::wait::{MoverWait, blame};
use crate::map::{Mover, MoverKind, Need, Operation, Owner};
use crate::movement::operating::is_inside;
use crate::movement::path::{Follower, Interruption};
use crate::movement::{Context, Neighbour, Replan, Traversal};
use crate::nav::{Errand, Motion, RoutePenalties, Spot, Subject, Terrain};
use glam::Vec3;

/// Movers are looked for this far along the path, in units.
const LOOK_AHEAD: f32 = 256.0;
const BREAKABLE_LOOK_AHEAD: f32 = 128.0;
/// Where to wait for a lift, or for a door that swings towards the bot.
const LIFT_STAND_OFF: f32 = 48.0;
const SWING_STAND_OFF: f32 = 72.0;
/// A door that has not moved after being pushed for this long is locked, in seconds.
const PUSH_SECONDS: f64 = 0.6;
const MAX_ERRANDS: usize = 6;

struct Barrier {
    need: Need,
    /// The last spot before it.
    border: Spot,
    /// Along the path to there, in units.
    distance: f32,
    /// Whether the mover is to be stood on, and not got past.
    is_floor: bool,
    /// Where the path has come out on the other side.
    beyond: Vec3,
}

fn awaits_a_start(cx: &Context, need: Need) -> bool {
    cx.planner.machinery(&cx.baked).awaits_a_start(cx.graph.map, need.mover, &cx.world.unlocked)
}

/// The first unmet need on the way, up to and including the start of the next link.
fn next_barrier(cx: &Context, follower: &Follower) -> Option<Barrier> {
    let waypoints = &follower.path.waypoints;
    let mut distance = 0.0;
    for index in follower.next..waypoints.len() {
        let (border, waypoint) = (waypoints[index - 1].spot, waypoints[index]);
        let link = waypoint.link.map(|id| cx.graph.links.get(id));
        let unmet = match link {
            // Nobody boards a train that has yet to be started.
            Some(link) if link.motion == Motion::Ride && link.needs.iter().any(|&need| awaits_a_start(cx, need)) => {
                link.needs.last().copied()
            }
            Some(link) => link.needs_at_start(&cx.graph.map.layout).find(|&need| !cx.world.meets(need)),
            None => waypoint.surface.need.filter(|&need| !cx.world.meets(need)),
        };
        if let Some(need) = unmet {
            let run =
                waypoints[index..].iter().take_while(|later| later.link.is_none() && later.surface.need == Some(need));
            let is_floor = link.is_some() || run.clone().any(|later| later.surface.terrain.contains(Terrain::ON_MOVER));
            let beyond = run.last().unwrap_or(&waypoint).spot.point;
            if index == follower.next && link.is_none() {
                // The bot may have backed away from a border that it had reached.
                distance =
                    (border.point - cx.me.feet()).dot((beyond - border.point).with_z(0.0).normalize_or_zero()).max(0.0);
            }
            return Some(Barrier { need, border, distance, is_floor, beyond });
        }
        distance += if index == follower.next { cx.me.feet() } else { border.point }.distance(waypoint.spot.point);
        if distance > LOOK_AHEAD || link.is_some() {
            break;
        }
    }
    None
}

/// A lift may start before its rider is in the middle, or even aboard. The ride then begins at once.
fn catch_the_lift(cx: &Context, follower: &mut Follower) {
    const CATCHING_DISTANCE: f32 = 44.0;
    let Some((skipped, id)) =
        follower.remaining().iter().enumerate().find_map(|(index, waypoint)| Some((index, waypoint.link?)))
    else {
        return;
    };
    let link = cx.graph.links.get(id);
    let (Motion::Ride, Some(boarded), None) = (link.motion, link.needs.first(), &follower.traversal) else { return };
    let (feet, layout) = (cx.me.feet(), &cx.graph.map.layout);
    let Some((now, start)) = cx.world.bounds_of(boarded.mover).zip(layout.mover(boarded.mover).brush(boarded.pose))
    else {
        return;
    };
    let has_just_left =
        cx.world.velocity_of(boarded.mover).dot(link.to - link.from) > 0.0 && now.max.distance(start.bounds.max) < 24.0;
    if has_just_left && now.distance(feet) < CATCHING_DISTANCE && (feet.z - link.from.z).abs() < 32.0 {
        (follower.next, follower.traversal) = (follower.next + skipped, Some(Traversal::new(cx.me)));
    }
}

impl Barrier {
    /// A door need not be all the way open, but it may be made of several movers.
    fn is_passable(&self, cx: &Context) -> bool {
        let (hull, lift) = (cx.me.hull(), cx.me.hull().lift() + Vec3::Z * 4.0);
        let from = if self.distance > 0.0 { self.border.point } else { cx.me.feet() };
        let is_clear = |solid: &crate::map::Solid| {
            (0..=8)
                .all(|step| !solid.holds(&cx.world.scene.bsp, hull, from.lerp(self.beyond, step as f32 / 8.0) + lift))
        };
        let mover = cx.graph.map.layout.mover(self.need.mover);
        // The same test would send a bot under a lift that is on its way down.
        let is_door = !mover.is_lift() || !mover.can_be_ridden() || cx.world.pose_of(self.need.mover).is_some();
        !self.is_floor
            && (is_door || self.distance == 0.0)
            && cx.world.scene.solids.iter().filter(|solid| matches!(solid.owner, Owner::Mover(_))).all(is_clear)
    }

    fn stand_off(&self, mover: &Mover) -> f32 {
        match mover.kind {
            MoverKind::Swinging if mover.brush(self.need.pose).is_some() => SWING_STAND_OFF,
            _ if self.is_floor => LIFT_STAND_OFF,
            _ => 4.0,
        }
    }

    /// Whether just walking on operates the control.
    fn is_opened_by_walking(&self, cx: &Context, errand: &Errand) -> bool {
        let hull = cx.me.hull();
        let is_on_the_way =
            errand.control.bounds.grown(hull.half_size() + 2.0).contains(self.border.point + hull.lift());
        !self.is_floor && is_on_the_way && matches!(errand.control.operation, Operation::Touch | Operation::Enter)
    }
}

/// `None` lets the bot go on.
pub fn check_barriers(
    cx: &mut Context,
    follower: &mut Follower,
    wait: &mut MoverWait,
    errands: &mut Errands,
    penalties: &mut RoutePenalties,
) -> Option<Interruption> {
    catch_the_lift(cx, follower);
    let is_riding = |link| cx.graph.links.get(link).motion == Motion::Ride && follower.traversal.is_some();
    if follower.is_committed() || follower.remaining()[0].link.is_some_and(is_riding) {
        return None;
    }
    let Some(barrier) = next_barrier(cx, follower).filter(|barrier| !barrier.is_passable(cx)) else {
        if errands.count() == 0 && follower.traversal.is_none() {
            if let Some((need, _)) =
                wait.held_by.take().filter(|&(need, _)| cx.world.pose_of(need.mover) != Some(0) || cx.world.meets(need))
            {
                cx.planner.lessons.note_success(Subject::Mover(need.mover));
            }
            wait.pushing_since = None;
        }
        return None;
    };
    // The path may be from before its tiles were rebuilt.
    let Some(border) = cx.graph.mesh.find_again(barrier.border, LOOK_AHEAD) else {
        return Some(Interruption::Replan(Replan::TilesChanged));
    };
    let barrier = Barrier { border, ..barrier };
    let (need, mover) = (barrier.need, cx.graph.map.layout.mover(barrier.need.mover));
    let pose = cx.world.pose_of(need.mover);
    let is_expected = wait.expected.iter().any(|&(mover, by)| mover == need.mover && cx.now < by);
    let is_in_use = mover.is_lift() && mover.can_be_ridden() && is_in_use(cx, need);
    // One who is already on the way to a button is enough.
    let is_seeing_to_it =
        |other: &Neighbour| other.errand == Some(need) && other.feet().distance(cx.me.feet()) < LOOK_AHEAD * 2.0;
    let is_expected =
        is_expected || cx.world.footing.manners && mover.own_operation().is_none() && cx.others().any(is_seeing_to_it);
    let goes_on = pose.is_some_and(|pose| mover.dwell[usize::from(pose)].is_some()) && !awaits_a_start(cx, need);
    let is_coming = is_expected || is_in_use || goes_on || cx.world.is_travelling(need.mover);
    if !wait.has_patience(cx, need) {
        if !is_in_use {
            blame(cx, need, "it did not come");
        }
        return give_up_on(need, wait, penalties);
    }
    if mover.kind == MoverKind::Breakable && barrier.distance > BREAKABLE_LOOK_AHEAD {
        return None;
    }
    if is_coming {
        wait.pushing_since = None;
        return wait_before(cx, follower, &barrier, mover);
    }
    let errand = cx
        .planner
        .errand_for(&cx.graph, need, barrier.border)
        .filter(|_| pose.is_none_or(|pose| mover.answers_in(pose)));
    let Some(errand) = errand.filter(|_| wait.tries < 3 && errands.count() < MAX_ERRANDS) else {
        if wait.tries > 0 {
            blame(cx, need, "it did not answer its control");
        }
        return give_up_on(need, wait, penalties);
    };
    if barrier.is_opened_by_walking(cx, &errand) {
        let since = if barrier.distance < 12.0 { *wait.pushing_since.get_or_insert(cx.now) } else { cx.now };
        if cx.now - since < PUSH_SECONDS + f64::from(errand.control.delay) {
            // A trigger wants only to be stood in.
            let is_in_it = errand.control.operation == Operation::Enter && is_inside(cx.me, &errand.control);
            return if is_in_it { wait_before(cx, follower, &barrier, mover) } else { None };
        }
    }
    plan_errands(cx, &barrier, errand, wait, errands);
    Some(Interruption::Replan(Replan::Errand))
}

/// Only after the plain control has failed are the locks operated, as nothing shows whether they are open.
fn plan_errands(cx: &mut Context, barrier: &Barrier, errand: Errand, wait: &mut MoverWait, errands: &mut Errands) {
    let (need, locks) = (barrier.need, &cx.graph.map.layout.mover(barrier.need.mover).locks);
    let has_failed = wait.tries > 0 || wait.pushing_since.take().is_some();
    wait.tries += 1;
    let unlocking = locks
        .iter()
        .filter(|_| has_failed)
        .filter_map(|lock| cx.planner.errand_to(&cx.graph, need, lock, barrier.border));
    [errand].into_iter().chain(unlocking).for_each(|errand| errands.push(need, errand));
}

fn wait_before(cx: &Context, follower: &Follower, barrier: &Barrier, mover: &Mover) -> Option<Interruption> {
    // Whoever is on a lift that has left stays on it, and plans again from where it stops.
    if cx.me.ground == Some(Owner::Mover(barrier.need.mover))
        && barrier.distance == 0.0
        && cx.world.pose_of(barrier.need.mover).is_some()
    {
        return Some(Interruption::Replan(Replan::WayIsShut));
    }
    let stand_off = barrier.stand_off(mover);
    if barrier.distance > stand_off {
        return None;
    }
    let back = (barrier.border.point - barrier.beyond).with_z(0.0).normalize_or_zero();
    let is_too_near = stand_off >= LIFT_STAND_OFF
        && cx.me.ground != Some(Owner::Mover(barrier.need.mover))
        && barrier.distance < stand_off * 0.75;
    let is_at_a_link = follower.remaining()[0].link.is_some();
    Some(Interruption::Wait((is_too_near && !is_at_a_link).then_some(back)))
}

fn give_up_on(need: Need, wait: &mut MoverWait, penalties: &mut RoutePenalties) -> Option<Interruption> {
    penalties.against_mover(need.mover);
    *wait = MoverWait::default();
    Some(Interruption::Replan(Replan::WayIsShut))
}
