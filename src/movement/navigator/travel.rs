//! `move_to`, `follow_path` and `new_move`: asks each job in turn what to do on this tick.

use super::links::{LinkStep, call_for_a_boost, take_link};
use super::state::Navigator;
use crate::movement::crowd::{avoid_players, keep_to_a_side};
use crate::movement::gait::{brake_before_an_edge, feel_the_way};
use crate::movement::movers::{board, check_barriers};
use crate::movement::obstacles::shove_or_climb;
use crate::movement::path::{self, Interruption, PlanFailure, cruise};
use crate::movement::recovery::{Breathing, Effort, Stance};
use crate::movement::{Context, Goal, Intent, MoveStatus, Neighbour, Replan, Steering, Tool};
use crate::physics::Buttons;
use glam::Vec3;

enum Followed {
    Going(Intent, Effort),
    Ended,
    Dropped(Replan),
}

impl Navigator {
    /// Call on every tick for as long as the bot should go there. It plans only when it has to.
    pub fn move_to(&mut self, cx: &mut Context, goal: Goal) -> (MoveStatus, Intent) {
        if self.given_up.take().is_some_and(|given_up| given_up.is_same_as(goal)) {
            return (MoveStatus::GaveUp, Intent::default());
        }
        if self.journey.adopt(cx, goal) {
            (self.crowd.queue.claim, self.movers.errands) = Default::default();
            self.recovery.monitor.begin_trip();
        }
        let (status, intent) = self.travel(cx);
        (status, if self.is_driven { intent } else { self.supervise(cx, intent, Stance::Travelling, None) })
    }

    /// Steers straight at a point, with no path, round whatever and whoever is in the way.
    pub fn move_directly_to(&mut self, cx: &mut Context, target: Vec3) -> Intent {
        let straight = Intent::arriving(cx.me, target);
        let intent = self.avoid_players(cx, feel_the_way(cx, straight, target));
        self.steady_ticks = u8::from(intent == straight);
        intent
    }

    /// Call on a tick when the bot has nowhere to go. It stays where it is, but steps out of others' way.
    pub fn stand(&mut self, cx: &mut Context) -> Intent {
        if self.journey.goal.is_some() {
            self.reset();
        }
        self.travel(cx).1
    }

    /// For a bot that has no mesh underfoot, and so cannot even choose a goal.
    pub fn find_the_mesh(&mut self, cx: &mut Context) -> Intent {
        if cx.me.is_airborne() && !self.off_mesh.is_lost(cx) {
            return Intent::moving(cx.me.velocity);
        }
        let intent = self.off_mesh.find_the_mesh(cx);
        let intent = if cx.me.on_ladder { intent } else { self.avoid_players(cx, intent) };
        self.propose(intent, if self.off_mesh.has_a_trail() { Effort::Slowed } else { Effort::Unguided })
    }

    fn propose(&mut self, intent: Intent, effort: Effort) -> Intent {
        self.proposal = (effort, intent.velocity);
        intent
    }

    fn avoid_players(&mut self, cx: &Context, intent: Intent) -> Intent {
        let is_near_a_ledge = self.is_near_a_ledge(cx);
        avoid_players(cx, &mut self.crowd.blockage, intent, is_near_a_ledge)
    }

    /// One tick towards the side trip's spot, or else the goal.
    fn travel(&mut self, cx: &mut Context) -> (MoveStatus, Intent) {
        self.journey.catch_up(cx);
        match self.journey.follower.as_mut().and_then(|follower| follower.fly(cx, self.agility, &mut self.events)) {
            Some(Ok(intent)) => return (self.status(), self.propose(intent, Effort::Unguided)),
            Some(Err(reason)) => self.journey.drop_path(reason),
            None => {}
        }
        call_for_a_boost(self, cx);
        let is_being_boosted = self.is_mid_traversal() && cx.planner.boost_calls.of(cx.index, cx.now).is_some();
        if !is_being_boosted && let Some(intent) = self.crowd.overlap.come_apart(cx).or_else(|| self.breathe(cx)) {
            return (MoveStatus::Moving, intent);
        }
        if let Some(other) = self.crowd.give_way.who_asks(cx) {
            self.give_way_to(cx, &other);
        }
        if let Some(intent) = self.crowd.give_way.hop_aside(cx).or_else(|| self.work_on_the_side_trip(cx)) {
            return (MoveStatus::Moving, self.propose(intent, Effort::Waiting));
        }
        self.journey.drop_a_stale_path(cx);
        if self.journey.goal.is_none() && self.side_trip().is_none() {
            self.steady_ticks = cruise::ticks_in_the_crowd(cx);
            return (MoveStatus::Moving, Intent::default());
        } else if self.journey.follower.is_none()
            && let Some(answer) = self.plan(cx)
        {
            return answer;
        }
        self.is_waiting = false;
        match self.follow_path(cx) {
            Followed::Going(intent, effort) => return (self.status(), self.propose(intent, effort)),
            Followed::Ended if self.is_giving_way() => self.crowd.give_way.has_arrived = true,
            Followed::Ended if self.side_trip().is_some() => self.movers.errands.arrive(),
            Followed::Ended if self.status() == MoveStatus::Moving => return (MoveStatus::Arrived, Intent::default()),
            Followed::Ended => {}
            Followed::Dropped(reason) => self.journey.drop_path(reason),
        }
        (self.status(), Intent::default().pressing(Buttons::DUCK, cx.me.crouched))
    }

    fn status(&self) -> MoveStatus {
        self.journey.status.unwrap_or(MoveStatus::Moving)
    }

    fn breathe(&mut self, cx: &Context) -> Option<Intent> {
        match self.breath.check(cx) {
            Breathing::Surfacing(intent) => return Some(intent),
            Breathing::Surfaced => self.journey.drop_path(Replan::Breath),
            Breathing::Fine => {}
        }
        None
    }

    /// Returns whether there is somewhere to go.
    fn give_way_to(&mut self, cx: &mut Context, other: &Neighbour) -> bool {
        let has_a_lay_by = self.crowd.give_way.begin(cx, other, &mut self.crowd.blockage);
        if has_a_lay_by {
            self.journey.drop_path(Replan::GivingWay);
        }
        has_a_lay_by
    }

    /// What to do at the side trip's spot, or `None` while there is still a path to follow.
    fn work_on_the_side_trip(&mut self, cx: &mut Context) -> Option<Intent> {
        if self.is_mid_traversal() {
            None
        } else if self.crowd.give_way.end_if_passed(cx) {
            self.journey.drop_path(Replan::GivingWay);
            None
        } else if self.is_giving_way() {
            self.crowd.give_way.has_arrived.then(|| Intent::default().pressing(Buttons::DUCK, cx.me.crouched))
        } else {
            self.movers.errands.work(cx, &mut self.journey, &mut self.movers.wait, &mut self.smasher, &mut self.events)
        }
    }

    /// Makes a follower, or else returns what to do on this tick.
    fn plan(&mut self, cx: &mut Context) -> Option<(MoveStatus, Intent)> {
        let Some(start) = cx.underfoot().filter(|_| !cx.me.is_airborne()) else {
            return Some((if cx.me.is_airborne() { self.status() } else { MoveStatus::Lost }, self.find_the_mesh(cx)));
        };
        self.off_mesh = Default::default();
        let side_trip = self.side_trip();
        match self.journey.may_plan(cx).then(|| self.journey.plan(cx, start, side_trip, &mut self.events)) {
            Some(Ok(())) => {
                self.crowd.queue.look_again();
                self.look_ahead.carry_over(cx, self.journey.follower.as_mut()?);
                return None;
            }
            Some(Err(PlanFailure::NoWayToTheSideTrip)) if self.is_giving_way() => {
                self.crowd.give_way.abandon();
                self.journey.drop_path(Replan::WayIsShut);
            }
            Some(Err(PlanFailure::NoWayToTheSideTrip)) => self.movers.errands.abandon(&mut self.journey, &self.smasher),
            Some(Err(PlanFailure::GoalOffMesh | PlanFailure::Unfinished)) | None => {}
        }
        Some((self.status(), Intent::default()))
    }

    /// Moves on along the path, and notices when the bot has left it.
    fn follow_path(&mut self, cx: &mut Context) -> Followed {
        let Some(follower) = &mut self.journey.follower else { return Followed::Dropped(Replan::NoPath) };
        let detour_corner = self.look_ahead.advance(cx);
        if detour_corner.is_none() {
            follower.advance(cx);
        }
        let Some(&waypoint) = follower.remaining().first() else { return Followed::Ended };
        let is_on_the_path = waypoint.link.is_none() && detour_corner.is_none();
        let has_landed = follower.has_just_landed(cx.me) && cx.world.footing.landing_repath;
        let has_left = is_on_the_path.then(|| follower.has_left(cx)).flatten();
        if let Some(reason) = has_left.or_else(|| has_landed.then(|| path::has_fallen_off(cx, follower)).flatten()) {
            return Followed::Dropped(reason);
        }
        let blockage = &self.crowd.blockage;
        let effort = match waypoint.link {
            _ if blockage.is_queueing(cx.now) && blockage.is_a_stranger(cx) => Effort::Obstructed,
            _ if blockage.is_queueing(cx.now) => Effort::Slowed,
            Some(_) => Effort::Unguided,
            None => Effort::WalkingTo(detour_corner.unwrap_or(waypoint.spot.point)),
        };
        let at_a_prop = waypoint.link.is_none().then(|| self.deal_with_props(cx, effort)).flatten();
        at_a_prop.or_else(|| self.wait_if_needed(cx)).unwrap_or_else(|| self.new_move(cx, effort))
    }

    /// What to do in place of following the path, if a prop calls for anything.
    fn deal_with_props(&mut self, cx: &mut Context, effort: Effort) -> Option<Followed> {
        let look_ahead = &mut self.look_ahead;
        look_ahead.update(cx, self.journey.follower.as_mut()?, self.recovery.was_stuck_nearby(), &mut self.events);
        match look_ahead.to_smash.and_then(|owner| self.smasher.attack(cx, owner, Tool::Melee)) {
            Some(intent) => return Some(Followed::Going(intent, Effort::Waiting)),
            None => look_ahead.to_smash = None,
        }
        if look_ahead.waits {
            self.is_waiting = true;
            return Some(Followed::Going(Intent::default().pressing(Buttons::DUCK, cx.me.crouched), Effort::Waiting));
        }
        let intent = look_ahead.steer(cx)?;
        Some(Followed::Going(self.avoid_players(cx, intent), effort))
    }

    /// Asks the lift, the doors and the queue ahead, in that order, whether the bot may go on.
    fn wait_if_needed(&mut self, cx: &mut Context) -> Option<Followed> {
        let (follower, penalties) = (self.journey.follower.as_mut()?, &mut self.journey.penalties);
        let (movers, has_manners) = (&mut self.movers, cx.world.footing.manners);
        if has_manners
            && let Some(at_a_lift) =
                board(cx, follower, &mut movers.lift_place, &mut movers.wait, &mut self.crowd.blockage, penalties)
        {
            return Some(self.obey(cx, at_a_lift));
        }
        if let Some(at_a_barrier) = check_barriers(cx, follower, &mut movers.wait, &mut movers.errands, penalties) {
            return Some(match self.obey(cx, at_a_barrier) {
                Followed::Going(intent, effort) => Followed::Going(self.avoid_players(cx, intent), effort),
                dropped => dropped,
            });
        }
        if self.is_giving_way() || !has_manners {
            return None;
        }
        if self.crowd.queue.renew(cx, &self.journey).is_some_and(|other| self.give_way_to(cx, other)) {
            return Some(Followed::Dropped(Replan::GivingWay));
        }
        let in_a_queue = self.crowd.queue.wait(cx, &mut self.journey)?;
        Some(self.obey(cx, in_a_queue))
    }

    fn obey(&mut self, cx: &Context, interruption: Interruption) -> Followed {
        match interruption {
            Interruption::Replan(reason) => Followed::Dropped(reason),
            Interruption::Wait(back) => {
                (self.is_waiting, self.steady_ticks) = (true, 1);
                Followed::Going(self.crowd.waiting_spot.wait(cx, back), Effort::Waiting)
            }
        }
    }

    /// Does whatever the current kind of segment calls for. Boarding a lift may have skipped waypoints.
    fn new_move(&mut self, cx: &mut Context, effort: Effort) -> Followed {
        let may_hasten = !self.is_giving_way() && cx.world.footing.steering == Steering::Exact;
        let follower = self.journey.follower.as_mut().filter(|_| may_hasten);
        if let Some(intent) = follower.and_then(|follower| follower.hasten(cx, self.agility, &mut self.events)) {
            return Followed::Going(intent, Effort::Unguided);
        }
        if let Some(link) = self.journey.next_link() {
            return match take_link(self, cx, link) {
                LinkStep::Going(intent) if matches!(effort, Effort::WalkingTo(_)) => {
                    Followed::Going(intent, Effort::Unguided)
                }
                LinkStep::Going(intent) => Followed::Going(intent, effort),
                LinkStep::Waiting(intent) => Followed::Going(intent, Effort::Waiting),
                LinkStep::Done => self.follow_path(cx),
                LinkStep::Dropped(reason) => Followed::Dropped(reason),
            };
        }
        let Some(follower) = &mut self.journey.follower else { return Followed::Dropped(Replan::NoPath) };
        let Some(target) = path::steering_point(cx, follower) else { return Followed::Dropped(Replan::OffToTheSide) };
        let is_near_a_ledge = follower.is_near_a_ledge(cx.me.feet());
        let walk = path::walk(cx, follower, target, |target| keep_to_a_side(cx, target, follower.heading()));
        let intent = avoid_players(cx, &mut self.crowd.blockage, shove_or_climb(cx, walk, target), is_near_a_ledge);
        if is_near_a_ledge {
            return Followed::Going(brake_before_an_edge(cx, intent), effort);
        }
        // Neither a swerve nor the chance of a hop can wait for long.
        let longest = if self.agility.may_take_off || intent != walk { 1 } else { cruise::LONGEST_COAST };
        self.steady_ticks = cruise::ticks_on_the_path(cx, follower, walk).min(longest);
        Followed::Going(intent, effort)
    }
}
