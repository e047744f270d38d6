//! `new_move`: does whatever the current kind of segment calls for.

use super::barrier::Passage;
use super::feelers::{feel, needs_to_crouch, sidestep};
use super::follow::{Followed, Follower};
use super::intent::offset_to;
use super::landing::has_fallen_off;
use super::lanes::keep_to_a_side;
use super::ledges::{brake_before_an_edge, is_over_marked_floor};
use super::smash::smash;
use super::{Context, Intent, NavEvent, Navigator, Progress, PropDefence, Replan, Traversal};
use crate::map::{Operation, Resistance};
use crate::nav::{Jump, Kind, LinkId, Motion, Terrain, Waypoint};
use crate::physics::Buttons;
use glam::Vec3;

/// Steering at a point this far along the segment brings the bot back to its line, in units.
const STEERING_LEAD: f32 = 56.0;
/// Crouching takes 0.4 s, which is this far at a run.
const CROUCH_AHEAD: f32 = 96.0;

/// A steep bevel at the foot of a step lifts a slow body off the ground, and only one on the ground takes a step.
/// So the body lets itself slide back, and jumps.
fn hop_over_a_bevel(cx: &Context, intent: Intent, direction: Vec3) -> Option<Intent> {
    const STEEP: std::ops::Range<f32> = 0.1..crate::map::WALKABLE_NORMAL_Z;
    const REACH: f32 = 4.0;
    const CRAWLING_SPEED: f32 = 60.0;
    let (me, scene) = (cx.me, &cx.world.scene);
    if me.velocity.length() > CRAWLING_SPEED || me.is_swimming() || me.on_ladder {
        return None;
    }
    let (ahead, high) = (direction * REACH, me.origin + Vec3::Z * (cx.graph.rules.step_size + 1.0));
    let is_a_bevel = STEEP.contains(&scene.trace(me.hull(), me.origin, me.origin + ahead).normal.z);
    let top = high + ahead * 3.0;
    let is_a_step = is_a_bevel
        && scene.trace(me.hull(), high, top).is_clear()
        && scene.trace(me.hull(), top, top.with_z(me.origin.z)).hit_floor();
    is_a_step.then(|| if me.on_ground() { intent.pressing(Buttons::JUMP, true) } else { Intent::default() })
}

/// Ducks under what is too low, and steps round an edge that the body has caught.
pub(super) fn feel_the_way(cx: &Context, intent: Intent, target: Vec3) -> Intent {
    const LOOK_AHEAD: f32 = 24.0;
    let (me, scene, step) = (cx.me, &cx.world.scene, cx.graph.rules.step_size);
    let direction = offset_to(me, target).normalize_or_zero();
    // A body at speed has met nothing, which spares most ticks every trace.
    if me.velocity.dot(direction) > cx.graph.speed * 0.8 || direction == Vec3::ZERO {
        return intent;
    }
    if needs_to_crouch(me, scene, direction * LOOK_AHEAD, step) {
        return intent.pressing(Buttons::DUCK, true);
    }
    if let Some(hop) = hop_over_a_bevel(cx, intent, direction) {
        return hop;
    }
    // Beside a drop, only a shift that keeps to the mesh will do.
    let is_safe = |shift: &Vec3| {
        !is_over_marked_floor(cx) || cx.graph.mesh.nearest(me.feet() + *shift, 2.0, -step..step).is_some()
    };
    match sidestep(me, scene, direction, step).filter(is_safe) {
        // Pressing on as well makes the body slip in on the tick that it lines up.
        Some(shift) => {
            Intent { velocity: shift.normalize() * (shift.length() * 12.0 + 25.0) + direction * 60.0, ..intent }
        }
        None => intent,
    }
}

/// A light prop on the path is walked into, facing it so that the forward key pushes, and climbed if it is low.
fn shove_or_climb(cx: &Context, intent: Intent, target: Vec3) -> Intent {
    const CONTACT: f32 = 20.0;
    let (me, direction) = (cx.me, offset_to(cx.me, target).normalize_or_zero());
    if cx.world.defence == PropDefence::None || cx.world.props.is_empty() {
        return intent;
    }
    let hit = feel(
        &cx.world.scene,
        me.hull(),
        me.feet(),
        direction * CONTACT,
        if me.on_ground() { cx.graph.rules.step_size } else { 0.0 },
    )
    .hit;
    let Some(prop) =
        cx.world.props.iter().find(|prop| Some(prop.solid.owner) == hit && prop.resistance == Resistance::Light)
    else {
        return intent;
    };
    let is_low = prop.solid.bounds().max.z - me.feet().z < cx.tucked_jump_height() - 2.0;
    let shove = Intent::towards(me, target).looking(direction);
    shove.pressing(Buttons::JUMP, is_low && me.on_ground()).pressing(Buttons::DUCK, is_low && me.is_airborne())
}

/// The point of the path to steer at. `None` if the bot has been put beside the path, with no floor in between.
fn steering_point(cx: &Context, follower: &Follower) -> Option<Vec3> {
    const ON_THE_LINE: f32 = 12.0;
    let (me, feet) = (cx.me, cx.me.feet());
    let is_aside =
        me.on_ground() && !me.is_swimming() && offset_to(me, follower.on_segment(feet, 0.0)).length() > ON_THE_LINE;
    let here = is_aside.then(|| cx.underfoot()).flatten();
    let is_walkable = |target: &Vec3| {
        here.is_none_or(|here| {
            cx.graph.mesh.walk(here, target.truncate()).0.point.truncate().distance(target.truncate()) < 4.0
        })
    };
    [STEERING_LEAD, STEERING_LEAD / 3.0, 0.0].into_iter().map(|lead| follower.on_segment(feet, lead)).find(is_walkable)
}

fn walk(cx: &Context, follower: &Follower, mut target: Vec3) -> Intent {
    let (me, ahead) = (cx.me, follower.remaining());
    if ahead[0].kind == Kind::Swim && !ahead[0].surface.terrain.contains(Terrain::SUBMERGED) && me.water_level == 3 {
        target.z = target.z.max(me.feet().z + 32.0);
    }
    let stops_there = ahead.get(1).is_none_or(|after| after.link.is_some()) && target == ahead[0].spot.point;
    let intent = if stops_there {
        Intent::arriving(me, target)
    } else {
        target = keep_to_a_side(cx, target, follower.heading()).unwrap_or(target);
        Intent::towards(me, target)
    };
    let mut from = me.feet();
    let mut near = ahead.iter().take_while(|waypoint| waypoint.link.is_none()).scan(0.0, |distance, waypoint| {
        let start = *distance;
        *distance += std::mem::replace(&mut from, waypoint.spot.point).distance(waypoint.spot.point);
        (start < if me.crouched { CROUCH_AHEAD / 3.0 } else { CROUCH_AHEAD }).then_some(waypoint)
    });
    let is_low = me.body.tuck() > 0.0 && near.any(|waypoint| waypoint.surface.terrain.contains(Terrain::CROUCH));
    feel_the_way(cx, intent.pressing(Buttons::DUCK, is_low), target)
}

impl Navigator {
    pub(super) fn new_move(&mut self, cx: &mut Context, waypoint: Waypoint) -> Followed {
        if let Some(follower) = &mut self.follower
            && follower.has_just_landed(cx.me)
            && cx.world.footing.landing_repath
            && let Some(reason) = has_fallen_off(cx, follower)
        {
            return Followed::Dropped(reason);
        }
        if waypoint.link.is_none()
            && let Some(intent) = self.deal_with_props(cx)
        {
            return Followed::Going(intent);
        }
        if let Some(followed) = self.board(cx) {
            return followed;
        }
        match self.check_barriers(cx) {
            Passage::Open => {}
            Passage::Wait(intent) => return Followed::Going(self.avoid_players(cx, intent)),
            Passage::Replan(reason) => return Followed::Dropped(reason),
        }
        if let Some(followed) = self.queue(cx) {
            return followed;
        }
        // Boarding a lift skips the waypoints on it.
        match (self.follower.as_ref().and_then(|follower| follower.remaining().first()?.link), &self.follower) {
            (Some(link), _) => self.take_link(cx, link),
            (None, Some(follower)) => {
                // A bot that is under its path, and not beside it, is for the landing repath.
                let lead = follower.on_segment(cx.me.feet(), STEERING_LEAD);
                let is_below = lead.z - cx.me.feet().z > cx.graph.rules.step_size;
                let Some(target) = steering_point(cx, follower).or(is_below.then_some(lead)) else {
                    return Followed::Dropped(Replan::OffToTheSide);
                };
                let intent = shove_or_climb(cx, walk(cx, follower, target), target);
                let intent = self.avoid_players(cx, intent);
                Followed::Going(if self.is_near_a_ledge(cx) { brake_before_an_edge(cx, intent) } else { intent })
            }
            (None, None) => Followed::Dropped(Replan::NoPath),
        }
    }

    /// What to do in place of following the path, if a prop calls for anything.
    fn deal_with_props(&mut self, cx: &mut Context) -> Option<Intent> {
        self.look_ahead(cx);
        if let Some(owner) = self.look.to_smash {
            match self.smasher.attack(cx, owner) {
                Some(intent) => return Some(intent),
                None => self.look.to_smash = None,
            }
        }
        if self.look.waits {
            self.vigil.note_waiting();
            return Some(Intent::default().pressing(Buttons::DUCK, cx.me.crouched));
        }
        let detour = self.look.detour.as_mut()?;
        let Some(corner) = detour.advance(cx) else {
            self.look.detour = None;
            return None;
        };
        let intent = feel_the_way(cx, detour.steer(cx, corner), corner);
        Some(self.avoid_players(cx, intent))
    }

    fn take_link(&mut self, cx: &mut Context, id: LinkId) -> Followed {
        let (link, layout) = (cx.graph.links.get(id), &cx.graph.map.layout);
        if let Some(followed) = self.keep_distance(cx, link) {
            return followed;
        }
        let Some(follower) = &mut self.follower else { return Followed::Dropped(Replan::NoPath) };
        let traversal = follower.traversal.get_or_insert_with(|| Traversal::new(cx.me));
        let mut is_opening = false;
        for &need in link.needs.iter().filter(|&&need| !cx.world.meets(need) && link.motion != Motion::Ride) {
            let in_reach = cx.world.bounds_of(need.mover).filter(|bounds| bounds.distance(cx.me.eyes()) < 28.0);
            if let Some(bounds) = in_reach.filter(|_| layout.mover(need.mover).own_operation() == Some(Operation::Hit))
                && self.vigil.has_patience(cx, need)
            {
                return Followed::Going(smash(cx.me, bounds, Intent { cling: true, ..Intent::default() }));
            }
            is_opening |= cx.world.pose_of(need.mover).is_none() && self.vigil.has_patience(cx, need);
        }
        if is_opening
            && link.jump != Jump::None
            && link.motion == Motion::Leap
            && cx.me.on_ground()
            && (cx.me.feet().z - link.from.z).abs() < 8.0
        {
            // The jump has knocked on the door, and is made again once that is open.
            *traversal = Traversal::new(cx.me);
            return Followed::Going(Intent::arriving(cx.me, link.from).pressing(Buttons::DUCK, cx.me.crouched));
        } else if is_opening {
            traversal.wait();
        }
        match traversal.step(link, cx.me, cx.world, cx.graph.rules) {
            Progress::Going(intent) => Followed::Going(intent),
            Progress::Arrived => {
                (follower.traversal, follower.next) = (None, follower.next + 1);
                self.next_claim = cx.now;
                self.events.push(NavEvent::LinkDone { link: id, kind: link.kind });
                self.follow_path(cx)
            }
            Progress::Failed(cause) => self.fail_link(cx, id, cause),
        }
    }

    pub(super) fn fail_link(&mut self, cx: &Context, id: LinkId, cause: &'static str) -> Followed {
        let link = cx.graph.links.get(id);
        self.grudges.against_link(id);
        self.claim = None;
        self.events.push(NavEvent::LinkFailed { link: id, kind: link.kind, cause, from: link.from, to: link.to });
        Followed::Dropped(Replan::LinkFailed)
    }
}
