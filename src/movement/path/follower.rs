//! Keeps track of where on its path a bot is, and notices when it has left it.

use crate::map::{Bounds, Resistance};
use crate::movement::gait::{BRAKING_DISTANCE, Hopper, Stride};
use crate::movement::{Agility, Context, Intent, NavEvent, Replan, Traversal, intent::offset_to};
use crate::nav::{Path, Waypoint};
use crate::physics::Player;
use glam::{Vec2, Vec3};

/// How near counts as being at a corner, and at the end, in units.
const CORNER_RADIUS: f32 = 7.0;
const END_RADIUS: f32 = 12.0;
const SWIMMING_RADIUS: f32 = 24.0;
/// A traversal takes over this far from its start.
const HAND_OVER_RADIUS: f32 = 24.0;
/// A bot this far beside its path has left it.
const MAX_SIDE_DISTANCE: f32 = 96.0;

/// What a door, a lift or a queue has a bot do in place of walking on.
pub enum Interruption {
    /// With the direction in which to make room, if the bot has come too near.
    Wait(Option<Vec3>),
    Replan(Replan),
}

pub struct Follower {
    pub path: Path,
    /// The waypoint that the bot is making for.
    pub next: usize,
    pub traversal: Option<Traversal>,
    pub hopper: Hopper,
    was_on_ground: bool,
}

impl Follower {
    pub fn new(path: Path, me: &Player) -> Self {
        Self { path, next: 1, traversal: None, hopper: Hopper::default(), was_on_ground: me.on_ground() }
    }

    pub fn remaining(&self) -> &[Waypoint] {
        self.path.waypoints.get(self.next..).unwrap_or_default()
    }

    pub fn is_committed(&self) -> bool {
        self.traversal.as_ref().is_some_and(Traversal::has_begun)
    }

    /// Whether the path runs over marked floor here or just ahead.
    pub fn is_near_a_ledge(&self, feet: Vec3) -> bool {
        let ahead = self.remaining();
        let is_marked = |index: usize| ahead.get(index).is_some_and(|waypoint| waypoint.surface.terrain.is_marked());
        is_marked(0) || is_marked(1) && ahead[0].spot.point.distance(feet) < BRAKING_DISTANCE
    }

    fn segment(&self) -> [Vec3; 2] {
        [self.next - 1, self.next].map(|index| self.path.waypoints[index].spot.point)
    }

    /// Of the current segment, seen from above.
    pub fn heading(&self) -> Vec2 {
        let [from, to] = self.segment();
        (to - from).truncate().normalize_or(Vec2::X)
    }

    /// The point of the current segment that is nearest from above, moved on by `lead` units.
    pub fn on_segment(&self, feet: Vec3, lead: f32) -> Vec3 {
        let [from, to] = self.segment();
        let along = (to - from).truncate();
        let length = along.length().max(1e-3);
        from.lerp(to, (((feet - from).truncate().dot(along) / length).max(0.0) + lead).min(length) / length)
    }

    /// Moves past the waypoints that have been reached. A link ends only when its traversal says so.
    pub fn advance(&mut self, cx: &Context) {
        let me = cx.me;
        while let [waypoint, after @ ..] = self.remaining()
            && waypoint.link.is_none()
        {
            let ([from, to], offset) = (self.segment(), offset_to(me, waypoint.spot.point));
            let is_level = me.is_swimming() || (-64.0..48.0).contains(&(to.z - me.feet().z));
            let radius = match after.first() {
                _ if me.is_swimming() => SWIMMING_RADIUS,
                None => END_RADIUS,
                Some(Waypoint { link: Some(_), .. }) => HAND_OVER_RADIUS,
                Some(_) => CORNER_RADIUS,
            };
            // A corner can be cut, after a sidestep or round someone who stands on it, if the next one is in sight.
            let can_skip = |next: &Waypoint| {
                let is_past = offset.dot((to - from).with_z(0.0)) < 0.0;
                let is_on_it = |bounds: Bounds| bounds.distance(to + Vec3::Z * 24.0) < 20.0;
                let is_taken = || {
                    cx.others().any(|other| is_on_it(other.bounds))
                        || cx
                            .world
                            .props
                            .iter()
                            .any(|prop| prop.resistance == Resistance::Light && is_on_it(prop.solid.bounds()))
                };
                next.link.is_none()
                    && waypoint.surface.need.is_none_or(|need| cx.world.meets(need))
                    && (is_past || offset.length() < 64.0 && is_taken())
                    && cx.underfoot().is_some_and(|here| cx.graph.mesh.is_straight_walk(here, next.spot))
            };
            if !is_level || offset.length() > radius && !after.first().is_some_and(can_skip) {
                break;
            }
            self.next += 1;
        }
    }

    /// Why a bot that is on ordinary ground should drop its path, if it should.
    pub fn has_left(&self, cx: &Context) -> Option<Replan> {
        let (me, feet) = (cx.me, cx.me.feet());
        let nearest = self.on_segment(feet, 0.0);
        let reason = if me.is_airborne() {
            None
        } else if nearest.z - feet.z > cx.tucked_jump_height() && !me.is_swimming() {
            Some(Replan::FarBelow)
        } else {
            (nearest.truncate().distance(feet.truncate()) > MAX_SIDE_DISTANCE).then_some(Replan::OffToTheSide)
        }?;
        Some(if cx.underfoot().is_some() { reason } else { Replan::OffTheMesh })
    }

    /// Call on every tick. What to do in a hop that has begun, or why the path is to be dropped after one.
    pub(crate) fn fly(
        &mut self,
        cx: &Context,
        agility: Agility,
        events: &mut Vec<NavEvent>,
    ) -> Option<Result<Intent, Replan>> {
        let stride = self.hopper.fly(cx, agility)?;
        self.was_on_ground = false;
        Some(self.keep_up_with(stride, events).ok_or(Replan::OffToTheSide))
    }

    /// What to do in place of a plain run, where that is faster.
    pub(crate) fn hasten(&mut self, cx: &Context, agility: Agility, events: &mut Vec<NavEvent>) -> Option<Intent> {
        if self.traversal.is_some() || !agility.may_take_off || self.remaining().is_empty() {
            return None;
        }
        let start = self.on_segment(cx.me.feet(), 0.0);
        let stride = self.hopper.run(cx, agility, (&self.path.waypoints, self.next, start))?;
        self.keep_up_with(stride, events)
    }

    fn keep_up_with(&mut self, stride: Stride, events: &mut Vec<NavEvent>) -> Option<Intent> {
        let Stride::Going(intent, waypoint) = stride else { return None };
        let passed = self.path.waypoints.get(self.next..waypoint).unwrap_or_default();
        events.extend(passed.iter().filter_map(|it| Some(NavEvent::LinkDone { link: it.link?, kind: it.kind })));
        self.next = self.next.max(waypoint);
        Some(intent)
    }

    /// Call on every tick.
    pub fn has_just_landed(&mut self, me: &Player) -> bool {
        !std::mem::replace(&mut self.was_on_ground, me.on_ground()) && me.on_ground()
    }
}
