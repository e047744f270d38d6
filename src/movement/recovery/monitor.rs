//! The one judge of whether a bot is making progress. It counts the ticks that it is shown or told of, so any other
//! pauses every clock.

use crate::movement::{Intent, TICK_SECONDS, intent::offset_to};
use crate::physics::Player;
use glam::Vec3;

/// A body is blocked when it has pushed one way for this long, at less than this share of the speed that it asks for.
const BLOCKED_SECONDS: f32 = 0.3;
const BLOCKED_SPEED_SHARE: f32 = 0.25;
const SAME_WAY_COSINE: f32 = 0.7;
/// Blocked by a wall, it is stuck this much later.
const WALLED_SECONDS: f32 = 0.15;
/// A bot is stuck when it has come no nearer to its waypoint, by this many units, for this long.
const APPROACH_DISTANCE: f32 = 8.0;
const APPROACH_SECONDS: f32 = 1.0;
/// A detour is planned afresh all the time, and its corners wander by up to this many units.
const SAME_WAYPOINT_RADIUS: f32 = 24.0;
/// It is also stuck when it has pushed for this long and is still within this radius, whatever it was making for.
/// A body that is moving freely may be on its way out, and gets longer.
const PUSHING_SECONDS: f32 = 1.2;
const FREELY_MOVING_SECONDS: f32 = 1.6;
const PUSHING_RADIUS: f32 = 56.0;
/// Pushing while slowed counts for this share, and standing still takes this share off.
const SLOWED_SHARE: f32 = 0.5;
const RESTING_SHARE: f32 = 0.25;
/// No jump lasts this long, and a body that hovers can steer little faster than this, in units a second.
const HOVERING_SECONDS: f32 = 1.0;
pub(super) const DRIFTING_SPEED: f32 = 20.0;
/// A bot that stays within this radius is confined, whether it pushes or waits. In units.
const CONFINED_RADIUS: f32 = 128.0;
/// A body that hangs in the air within this radius for this long is wedged, as between a crate and a slope. It cannot
/// even jump, and the remedies have all been tried by then.
const WEDGED_SECONDS: f32 = 4.5;
const WEDGED_RADIUS: f32 = 24.0;

/// What a bot says of its own situation.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stance {
    /// It should be getting somewhere.
    Travelling,
    /// The same, but another goal would do as well.
    Roving,
    /// It has a reason to stay about here, which is not being stuck.
    Stationed,
    /// The server has frozen it, so every clock pauses.
    Held,
    /// It is on floor that no route leaves.
    Marooned,
}

/// What the intent of a tick is for.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) enum Effort {
    /// There is no waypoint to judge it by.
    #[default]
    Unguided,
    WalkingTo(Vec3),
    /// On a path, with a person or an enemy in the way.
    Obstructed,
    /// Slow by nature: behind a bot of its own side, or along a trail.
    Slowed,
    /// In a jump, a climb or a ride, which no remedy may interrupt.
    Traversing,
    /// Waiting or working on the spot, with a limit of its own.
    Waiting,
}

/// Seconds since the bot was first near a place.
#[derive(Debug, Clone, Copy, Default)]
struct Stay {
    place: Vec3,
    seconds: f32,
}

impl Stay {
    /// Begins again if the bot has left, and returns whether it has.
    fn follow(&mut self, place: Vec3, radius: f32) -> bool {
        let has_left = self.place.distance_squared(place) > radius.powi(2);
        if has_left {
            *self = Self { place, seconds: 0.0 };
        }
        has_left
    }
}

#[derive(Default)]
pub(crate) struct ProgressMonitor {
    /// The direction in which the body is blocked, and for how long.
    blocked: (Vec3, f32),
    /// The waypoint and the seconds without getting nearer, and the least distance so far.
    approach: Option<(Stay, f32)>,
    pushing: Stay,
    confined: Stay,
    wedged: Stay,
    is_obstructed: bool,
    walled_seconds: f32,
    airborne_seconds: f32,
    trip_seconds: f32,
    /// Since it was last shown one. They count as the next that it is shown does.
    pub coasted_ticks: u8,
    /// What the last that it was shown counted for, in seconds.
    elapsed: f32,
    /// The last two places on the floor at which `pushing` began again, the older first.
    trail: [Option<Vec3>; 2],
}

impl ProgressMonitor {
    /// Call with the final intent, on each tick that the bot does not coast.
    pub fn observe(&mut self, me: &Player, top_speed: f32, intent: &Intent, effort: Effort, stance: Stance) {
        let elapsed = f32::from(1 + std::mem::take(&mut self.coasted_ticks)) * TICK_SECONDS;
        self.elapsed = elapsed;
        let (direction, asked) = intent.velocity.normalize_and_length();
        let speed = if me.is_airborne() { me.velocity.with_z(0.0) } else { me.velocity }.length();
        let is_slow = speed < asked.min(top_speed) * BLOCKED_SPEED_SHARE;
        let (way, seconds) = self.blocked;
        let goes_on = is_slow && way.dot(direction) > SAME_WAY_COSINE;
        self.blocked = if goes_on { (way, seconds + elapsed) } else { (direction, 0.0) };

        self.is_obstructed = effort == Effort::Obstructed;
        self.approach = if let Effort::WalkingTo(waypoint) = effort {
            let distance = offset_to(me, waypoint).length();
            let is_no_nearer = |(old, least): &(Stay, f32)| {
                old.place.distance(waypoint) < SAME_WAYPOINT_RADIUS && distance > least - APPROACH_DISTANCE
            };
            let (stay, least) =
                self.approach.filter(is_no_nearer).unwrap_or((Stay { place: waypoint, seconds: 0.0 }, distance));
            Some((Stay { seconds: stay.seconds + elapsed, ..stay }, least))
        } else {
            None
        };

        if self.pushing.follow(me.origin, PUSHING_RADIUS) && me.on_ground() {
            self.trail = [self.trail[1], Some(me.feet())];
        }
        self.airborne_seconds = if me.is_airborne() { self.airborne_seconds + elapsed } else { 0.0 };
        let share = match effort {
            // A bot that circles an enemy stays near one place, and is not stuck.
            Effort::Unguided if asked == 0.0 || stance == Stance::Stationed && !is_slow => -RESTING_SHARE,
            _ if asked == 0.0 => 0.0,
            Effort::Waiting => 0.0,
            // Over a fan, air control is all that there is.
            _ if self.airborne_seconds > HOVERING_SECONDS && speed > DRIFTING_SPEED => 0.0,
            Effort::Slowed => SLOWED_SHARE,
            _ => 1.0,
        };
        self.pushing.seconds = (self.pushing.seconds + share * elapsed).max(0.0);
        self.wedged.follow(me.origin, WEDGED_RADIUS);
        self.wedged.seconds = if me.is_airborne() { self.wedged.seconds + f32::from(is_slow) * elapsed } else { 0.0 };

        if stance != Stance::Marooned {
            self.confined.follow(me.origin, CONFINED_RADIUS);
        }
        self.confined.seconds = if stance == Stance::Stationed { 0.0 } else { self.confined.seconds + elapsed };
        self.trip_seconds += elapsed;
    }

    /// Call after `observe`, with whether the bot is blocked by something that will never give.
    pub fn note_wall(&mut self, is_at_one: bool) {
        self.walled_seconds = if is_at_one { self.walled_seconds + self.elapsed } else { 0.0 };
    }

    pub fn is_blocked(&self) -> bool {
        self.blocked.1 > BLOCKED_SECONDS
    }

    pub fn is_stuck(&self) -> bool {
        let limit = if self.blocked.1 > 0.0 || self.is_obstructed { PUSHING_SECONDS } else { FREELY_MOVING_SECONDS };
        self.pushing.seconds > limit
            || self.walled_seconds > WALLED_SECONDS
            || self.approach.is_some_and(|(stay, _)| stay.seconds > APPROACH_SECONDS)
    }

    pub fn is_wedged(&self) -> bool {
        self.wedged.seconds > WEDGED_SECONDS
    }

    /// Gives a remedy the time to work.
    pub fn start_over(&mut self) {
        (self.approach, self.pushing.seconds, self.walled_seconds) = (None, 0.0, 0.0);
    }

    pub fn confined_seconds(&self) -> f32 {
        self.confined.seconds
    }

    pub fn trip_seconds(&self) -> f32 {
        self.trip_seconds
    }

    /// For work that gets somewhere while the body does not.
    pub fn note_headway(&mut self) {
        (self.confined.seconds, self.trip_seconds) = (0.0, 0.0);
    }

    pub fn begin_trip(&mut self) {
        self.trip_seconds = 0.0;
    }

    pub fn way_back(&self) -> Option<Vec3> {
        self.trail[0]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::Owner;
    use crate::physics::Body;

    const SPEED: f32 = 320.0;

    /// A bot asks to run east for 5 s, and `place` says where it is at each time. Returns when `alarm` first holds.
    fn first(
        alarm: fn(&ProgressMonitor) -> bool,
        effort: Effort,
        stance: Stance,
        place: fn(f32) -> Vec3,
    ) -> Option<f32> {
        let mut monitor = ProgressMonitor::default();
        let times = (0..300).map(|tick| tick as f32 * TICK_SECONDS);
        times
            .into_iter()
            .find(|&time| {
                let velocity = (place(time + TICK_SECONDS) - place(time)) / TICK_SECONDS;
                let me = Player { velocity, ground: Some(Owner::Fixed), ..Player::new(Body::HUMAN, place(time)) };
                monitor.observe(&me, SPEED, &Intent::moving(Vec3::X * SPEED), effort, stance);
                alarm(&monitor)
            })
            .map(|time| (time * 10.0).round() / 10.0)
    }

    fn at_a_wall(_: f32) -> Vec3 {
        Vec3::ZERO
    }

    fn running(time: f32) -> Vec3 {
        Vec3::X * SPEED * time
    }

    fn circling(time: f32) -> Vec3 {
        glam::Vec2::from_angle(time * 10.0).extend(0.0) * 25.0
    }

    #[test]
    fn a_bot_at_a_wall_is_blocked_and_then_stuck_and_one_that_runs_is_neither() {
        let far = Effort::WalkingTo(Vec3::X * 9000.0);
        for (place, blocked, stuck) in [(at_a_wall as fn(f32) -> Vec3, Some(0.3), Some(1.0)), (running, None, None)] {
            assert_eq!(first(ProgressMonitor::is_blocked, far, Stance::Travelling, place), blocked);
            assert_eq!(first(ProgressMonitor::is_stuck, far, Stance::Travelling, place), stuck);
        }
    }

    #[test]
    fn running_away_from_the_waypoint_is_no_progress() {
        assert_eq!(
            first(ProgressMonitor::is_stuck, Effort::WalkingTo(-Vec3::X), Stance::Travelling, running),
            Some(1.0)
        );
    }

    #[test]
    fn a_queue_gets_more_time_and_a_wait_gets_all() {
        let efforts = [Effort::Obstructed, Effort::Slowed, Effort::Waiting];
        let times = efforts.map(|effort| first(ProgressMonitor::is_stuck, effort, Stance::Travelling, at_a_wall));
        assert_eq!(times, [Some(1.2), Some(2.4), None]);
    }

    #[test]
    fn circling_is_being_stuck_only_for_a_bot_that_should_travel() {
        let stuck = |stance, place| first(ProgressMonitor::is_stuck, Effort::Unguided, stance, place);
        assert_eq!([stuck(Stance::Travelling, circling), stuck(Stance::Stationed, circling)], [Some(1.6), None]);
        assert_eq!(stuck(Stance::Stationed, at_a_wall), Some(1.2));
    }

    #[test]
    fn a_marooned_bot_is_confined_however_far_it_runs() {
        let confined =
            |stance, place| first(|monitor| monitor.confined_seconds() > 3.0, Effort::Waiting, stance, place);
        assert_eq!([confined(Stance::Marooned, running), confined(Stance::Travelling, running)], [Some(3.0), None]);
        assert_eq!(
            [confined(Stance::Travelling, at_a_wall), confined(Stance::Stationed, at_a_wall)],
            [Some(3.0), None]
        );
    }
}
