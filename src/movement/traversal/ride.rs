//! Riding a lift: board, set it going, and stay in one's place until it stops.
//!
//! Calling it and waiting clear of it come before this, as for any floor that needs a mover.

use super::state::{Now, Phase, Progress, Traversal};
use crate::map::{Bounds, Brush, Handling, Operation, Owner};
use crate::movement::{Intent, Work, World, operate, throttle::TOP_NOTCH};
use crate::nav::{Link, USE_REACH};
use crate::physics::{Buttons, Player};
use glam::Vec3;

/// Near enough to a place on the lift, in units.
const ABOARD_RADIUS: f32 = 4.0;
/// A lift that is this far above or below someone who is not on it has gone without them.
const MISSED_HEIGHT: f32 = 48.0;
const PRESS_RADIUS: f32 = 6.0;
/// A button that did nothing is pressed again after this long, in seconds.
const PRESS_AGAIN_SECONDS: f32 = 3.0;
const START_SECONDS: f32 = 10.0;

/// Whether another rider is in the way of a step towards `target`.
fn is_crowded(now: Now, target: Vec3) -> bool {
    const SLIDING_SPEED: f32 = 30.0;
    let (me, mut crowd) = (now.me, now.world.crowd.iter());
    let ahead = Bounds::around(me.origin.move_towards(target.with_z(me.origin.z), 4.0), me.hull().half_size() - 0.5);
    me.velocity.truncate().length() < SLIDING_SPEED
        && crowd.any(|other| other.bounds.centre().distance(me.origin) > 24.0 && other.bounds.touches(ahead))
}

/// Whether the rest of the ride would take the body where it stands into the shaft's wall.
pub fn would_be_crushed(world: &World, me: &Player, link: &Link) -> bool {
    let (bsp, rest) = (&world.scene.bsp, (link.to - link.from).clamp_length_max(link.to.distance(me.feet())));
    !Brush::world(bsp).trace(bsp, me.hull(), me.origin + Vec3::Z, me.origin + Vec3::Z + rest).is_clear()
}

/// Goes to a place on the lift, or as near as the other riders allow if that is safe.
fn settle(now: Now, target: Vec3, is_aboard: bool) -> Intent {
    let is_near_enough = now.flat_distance(target) < ABOARD_RADIUS
        || is_aboard && is_crowded(now, target) && !would_be_crushed(now.world, now.me, now.link);
    if is_near_enough { Intent::default() } else { Intent::arriving(now.me, target) }
}

impl Traversal {
    fn spot(&self, now: Now) -> Vec3 {
        self.boarding.map_or(now.link.from, |boarding| boarding.spot)
    }

    pub(super) fn ride(&mut self, now: Now) -> Progress {
        let Now { link, me, world, .. } = now;
        let [boarded, left] = link.needs[..] else { return Progress::Failed("no lift") };
        let is_aboard = me.ground == Some(Owner::Mover(boarded.mover));
        let Some(&lift) = world.brush_of(Owner::Mover(boarded.mover)) else { return Progress::Failed("no lift") };
        if let Some(intent) = self.drive(now, &lift, is_aboard) {
            return Progress::Going(intent);
        }
        if world.meets(boarded) {
            if !link.via.is_empty() && self.seconds > START_SECONDS {
                return Progress::Failed("the lift did not start");
            }
            self.lift_start = Some(lift);
            return Progress::Going(self.set_going(now, is_aboard));
        }
        if world.meets(left) && !me.is_airborne() {
            return if (me.feet().z - link.to.z).abs() < 24.0 {
                Progress::Arrived
            } else {
                Progress::Failed("missed the lift")
            };
        }
        // Where the boarding point has travelled to.
        let target = lift.to_world(self.lift_start.get_or_insert(lift).to_local(self.spot(now)));
        if !is_aboard && me.on_ground() && (target.z - me.feet().z).abs() > MISSED_HEIGHT {
            return Progress::Failed("missed the lift");
        }
        self.phase = Phase::Underway;
        let intent = settle(now, target, is_aboard);
        let must_hop = !is_aboard && target.z - me.feet().z > now.rules.step_size / 2.0;
        Progress::Going(now.ducking(intent, target).pressing(Buttons::JUMP, must_hop))
    }

    /// Works the controls of a train that has them, from when the bot is in its place until the end of the line.
    fn drive(&mut self, now: Now, train: &Brush, is_aboard: bool) -> Option<Intent> {
        let (Some((_, Handling::Throttle { top_speed })), &[boarded, left]) = (self.starter, &now.link.needs[..])
        else {
            return None;
        };
        if now.world.meets(left) {
            return None;
        }
        let is_in_place = self.throttle.is_some() || now.flat_distance(self.spot(now)) < PRESS_RADIUS;
        let notch = if boarded.pose == 0 { TOP_NOTCH } else { -TOP_NOTCH };
        let keys =
            (is_aboard && is_in_place).then(|| self.throttle.get_or_insert_default().step(train, top_speed, notch))?;
        self.phase = Phase::Underway;
        Some(Intent::default().pressing(keys, true))
    }

    /// Touches, shoots or turns what starts the lift, once the bot is near the place for that.
    fn work_the_starter(&mut self, now: Now, stand: Vec3) -> Option<Intent> {
        let is_a_plain_press = |&(control, handling): &(crate::map::Control, Handling)| {
            control.operation == Operation::Use && handling == Handling::Plain
        };
        let is_near = self.working_since.is_some() || now.flat_distance(stand) < PRESS_RADIUS * 2.0;
        let (control, handling) = self.starter.filter(|starter| !is_a_plain_press(starter) && is_near)?;
        let seconds = self.seconds - *self.working_since.get_or_insert(self.seconds);
        let work = operate(now.me, &control, handling, seconds);
        if !matches!(work, Work::Going(_)) {
            (self.pressed_at, self.working_since) = (Some(self.seconds), None);
        }
        Some(if let Work::Going(intent) | Work::Done(intent) = work { intent } else { Intent::default() })
    }

    fn set_going(&mut self, now: Now, is_aboard: bool) -> Intent {
        let Now { link, me, .. } = now;
        let is_due = self.pressed_at.is_none_or(|then| self.seconds - then > PRESS_AGAIN_SECONDS);
        match link.via[..] {
            [stand, button] if is_due && self.boarding.is_none_or(|boarding| boarding.presses) => {
                if let Some(intent) = self.work_the_starter(now, stand) {
                    return intent;
                }
                let is_there = now.flat_distance(stand) < PRESS_RADIUS
                    || button.distance(me.origin) < USE_REACH && is_crowded(now, stand);
                // The other riders may leave a way that leads near enough.
                let ways = [stand, button, me.origin.with_x(button.x), me.origin.with_y(button.y)];
                let is_open = |way: &Vec3| now.flat_distance(*way) > ABOARD_RADIUS && !is_crowded(now, *way);
                let way = ways.into_iter().filter(|_| !is_there).find(is_open);
                let intent = way.map_or(Intent::default(), |way| Intent::arriving(me, way));
                let intent = intent.aiming(me, button, if is_there { Buttons::USE } else { Buttons::empty() });
                if intent.buttons.contains(Buttons::USE) {
                    self.pressed_at = Some(self.seconds);
                }
                now.ducking(intent, stand)
            }
            _ => now.ducking(settle(now, self.spot(now), is_aboard), self.spot(now)),
        }
    }
}
