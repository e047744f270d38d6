//! The last step of every tick: from what a bot means to do to its user command.

use super::state::Navigator;
use crate::map::{Owner, Resistance};
use crate::movement::gait::{self, DEFAULT_TURN_RATE};
use crate::movement::recovery::{Effort, Order, SNAG_DISTANCE, Stance, keep_out_of_harm};
use crate::movement::{Context, Intent, Replan, Steering};
use crate::nav::{Motion, Reach};
use crate::physics::{Command, View};
use glam::Vec3;

/// A trip is given up after this many times its route's duration, and this many seconds more.
const OVERDUE_FACTOR: f32 = 3.0;
const OVERDUE_SECONDS: f32 = 30.0;
/// A link waits while the view is further than this from the look that it needs.
const FACING_COSINE: f32 = 0.85;
/// On a ladder, the view steers the climb.
const LADDER_FACING_COSINE: f32 = 0.985;

#[derive(Clone, Copy)]
pub(crate) struct Drive<'a> {
    pub intent: Intent,
    /// A look that the intent needs outranks it.
    pub aim: Option<View>,
    /// The one limit on this body's turning, in degrees a second.
    pub turn_rate: f32,
    pub stance: Stance,
    /// Zero for no limit.
    pub max_stuck_seconds: f32,
    /// Tells the floor where play goes on from floor with no way out.
    pub reach: &'a Reach,
}

pub(crate) struct Driven {
    pub command: Command,
    /// Every remedy has failed, and only a new life will help.
    pub is_hopeless: bool,
    /// What the body is doing in the end, and for how many more ticks it can coast on that.
    pub intent: Intent,
    pub steady_ticks: u8,
}

/// What a body that is standing still is pushing against.
fn leant_on(cx: &Context, intent: &Intent) -> Option<Owner> {
    const REACH: f32 = 4.0;
    const STANDING_SPEED: f32 = 20.0;
    let (me, ahead) = (cx.me, intent.velocity.with_z(0.0).normalize_or_zero() * REACH);
    let is_standing = me.on_ground() && me.velocity.length() < STANDING_SPEED && ahead != Vec3::ZERO;
    is_standing.then(|| cx.world.scene.trace(me.hull(), me.origin, me.origin + ahead).hit)?
}

pub(crate) fn leans_on_a_moving_door(cx: &Context, intent: &Intent) -> bool {
    matches!(leant_on(cx, intent), Some(Owner::Mover(door)) if cx.world.pose_of(door).is_none())
}

impl Navigator {
    /// Call exactly once on every tick of a living bot that does not coast. A remedy may take the place of the intent.
    pub(crate) fn drive(&mut self, cx: &mut Context, request: Drive, msec: u8) -> Driven {
        self.is_driven = true;
        let mut intent = self.off_the_ladder(cx, request.intent);
        if request.stance == Stance::Held {
            self.pause_the_traversal();
            self.recovery.monitor.coasted_ticks = 0;
            self.movers.wait.restart(cx.now);
        } else {
            let is_in_a_link = self.is_traversing();
            if let Some(safer) = (!is_in_a_link).then(|| keep_out_of_harm(cx, &intent)).flatten() {
                (intent, self.proposal) = (safer, (Effort::Waiting, safer.velocity));
            }
            let awaits_a_boost = cx.planner.boost_calls.is_help_coming(cx.index, cx.now);
            let stance = if awaits_a_boost { Stance::Stationed } else { request.stance };
            intent = self.supervise(cx, intent, stance, Some(request.reach));
            intent = self.wait_for_the_view(cx, intent);
            let is_foreseen = is_in_a_link || self.is_hopping(cx) && intent.is_strafing();
            if let Some(rescue) = self.falls.check(cx, request.reach, !is_foreseen && !intent.cling) {
                intent.velocity = rescue.velocity;
            }
        }
        let limit = request.max_stuck_seconds;
        let is_wedged = self.recovery.monitor.is_wedged();
        let is_hopeless = limit > 0.0 && (is_wedged || self.recovery.monitor.confined_seconds() > limit);
        if is_hopeless {
            self.learn_from_a_trap(cx);
            self.recovery = Default::default();
        }
        let view = gait::turned(cx.me, &intent, request.aim, request.turn_rate, msec);
        let steady_ticks = self.take_the_steady_ticks(cx, request.stance);
        let steady_ticks = if intent == request.intent && self.is_at_ease(cx, &intent) { steady_ticks } else { 0 };
        Driven { command: self.command_facing(cx, &intent, view, msec), is_hopeless, intent, steady_ticks }
    }

    /// Shows the monitor this tick, and returns the intent or the remedy that replaces it.
    pub(super) fn supervise(
        &mut self,
        cx: &mut Context,
        mut intent: Intent,
        stance: Stance,
        reach: Option<&Reach>,
    ) -> Intent {
        let (proposed, velocity) = std::mem::take(&mut self.proposal);
        let effort = if self.is_traversing() {
            Effort::Traversing
        } else if leans_on_a_moving_door(cx, &intent) {
            intent.velocity = Vec3::ZERO;
            Effort::Waiting
        } else if velocity.truncate() == intent.velocity.truncate() {
            proposed
        } else {
            Effort::Unguided
        };
        let has_a_goal = self.journey.goal.is_some() && !self.is_at_the_end();
        if !has_a_goal {
            self.recovery.monitor.begin_trip();
        }
        if std::mem::take(&mut self.smasher.has_made_headway) {
            self.recovery.monitor.note_headway();
        }
        let top_speed = cx.graph.speed.min(cx.me.body.top_speed(cx.graph.rules));
        self.recovery.monitor.observe(cx.me, top_speed, &intent, effort, stance);
        let is_held_up = self.recovery.monitor.is_blocked() && !self.recovery.is_under_way() && !cx.me.crouching;
        let is_a_wall = |owner: Owner| match owner {
            Owner::Fixed => true,
            Owner::Mover(_) => !self.movers.wait.is_pushing_a_door(),
            _ => cx.world.props.iter().any(|prop| prop.solid.owner == owner && prop.resistance == Resistance::Heavy),
        };
        self.recovery.monitor.note_wall(is_held_up && leant_on(cx, &intent).is_some_and(is_a_wall));
        if let Effort::WalkingTo(waypoint) = effort
            && self.recovery.is_newly_stuck()
        {
            self.learn_from_a_snag(cx, waypoint);
        }
        let allowed = self.journey.planned_seconds.unwrap_or(0.0) * OVERDUE_FACTOR + OVERDUE_SECONDS;
        let is_overdue = self.recovery.monitor.trip_seconds() > allowed && effort != Effort::Traversing;
        let order = match is_overdue {
            true => Some(Order::AnotherGoal),
            false => self.recovery.treat(cx, (&intent, effort, stance), has_a_goal, reach, &mut self.events),
        };
        match order {
            None => return intent,
            Some(Order::Move(remedy)) => return remedy,
            Some(Order::Replan) => self.journey.drop_path(Replan::Stuck),
            Some(Order::AnotherRoute) => self.avoid_the_way_ahead(cx),
            Some(Order::AnotherGoal) => {
                let goal = self.journey.goal;
                self.avoid_the_way_ahead(cx);
                self.reset();
                (self.given_up, self.was_overdue) = (goal, is_overdue);
            }
        }
        Intent::default()
    }

    /// Makes the place ahead dearer, and any mover that the bot is waiting for, and plans again.
    fn avoid_the_way_ahead(&mut self, cx: &Context) {
        let lift = self.movers.lift_place.take().map(|place| place.lift.mover);
        if let Some(mover) = lift.or(self.movers.wait.awaited()) {
            self.journey.penalties.against_mover(mover);
        }
        self.movers.errands = Default::default();
        self.crowd.give_way.abandon();
        let (feet, ahead) = (cx.me.feet(), self.way_ahead().next());
        self.keep_away_from(feet.move_towards(ahead.unwrap_or(feet), SNAG_DISTANCE));
    }

    fn pause_the_traversal(&mut self) -> bool {
        let traversal = self.journey.follower.as_mut().and_then(|follower| follower.traversal.as_mut());
        traversal.map(|traversal| traversal.wait()).is_some()
    }

    /// Links are proved with a quick turn. For a slower one their clocks stop, and a climber keeps still meanwhile.
    fn wait_for_the_view(&mut self, cx: &Context, intent: Intent) -> Intent {
        let cosine = if cx.me.on_ladder { LADDER_FACING_COSINE } else { FACING_COSINE };
        let is_turning = intent.look.is_some_and(|look| cx.me.view.forward().dot(look.normalize_or_zero()) < cosine);
        if !is_turning || !self.pause_the_traversal() {
            return intent;
        }
        let link = self.journey.next_link().map(|link| cx.graph.links.get(link));
        let climbs = link.is_some_and(|link| matches!(link.motion, Motion::Ladder | Motion::WallClimb));
        let buttons = intent.buttons - crate::physics::Buttons::JUMP;
        if climbs && !cx.me.is_airborne() { Intent { velocity: Vec3::ZERO, buttons, ..intent } } else { intent }
    }

    /// A bot that changes its mind near the end of a ladder gets a path from the floor there, and must climb to it.
    pub fn off_the_ladder(&self, cx: &Context, intent: Intent) -> Intent {
        if self.is_mid_traversal() { intent } else { gait::climb_to_the_floor(cx, intent) }
    }

    /// The command that carries out `intent`, for a body with no skill to limit its turning. The eyes take `aim`,
    /// unless the movement needs them.
    pub fn command(&self, cx: &Context, intent: &Intent, aim: Option<View>, msec: u8) -> Command {
        let own = || gait::turned(cx.me, intent, None, DEFAULT_TURN_RATE, msec);
        self.command_facing(cx, intent, aim.filter(|_| intent.look.is_none()).unwrap_or_else(own), msec)
    }

    fn command_facing(&self, cx: &Context, intent: &Intent, view: View, msec: u8) -> Command {
        let (me, rules) = (cx.me, cx.graph.rules);
        let exact = gait::command_with(me, intent, view, rules, &cx.world.scene, msec);
        // A link is always taken exactly, because that is how it was proved.
        let is_in_a_link = self.journey.traversal().is_some();
        let is_exact = match cx.world.footing.steering {
            _ if is_in_a_link || me.on_ladder || me.is_swimming() || me.clinging => true,
            Steering::Exact => true,
            Steering::Marked => self.is_near_a_ledge(cx) || gait::is_over_marked_floor(cx),
            Steering::Keys => false,
        };
        if is_exact { exact } else { gait::with_keys_only(exact, me, intent, rules) }
    }
}
