//! Carrying out links. The bake proves each link by running this same code through `physics`.

mod boost;
mod ends;
mod flight;
mod gate;
mod gauss_jump;
mod ladder;
mod leap;
mod rehearsal;
mod ride;
mod run_up;
mod speed_jump;
mod state;
mod swim;
mod wall_climb;

pub(crate) use boost::NO_HELP;
pub(crate) use gauss_jump::{NOT_ARMED, Recoil};
pub use rehearsal::can_make;
pub use ride::would_be_crushed;
pub use state::{Boarding, Progress, Traversal};

use crate::movement::{TICK_SECONDS, World};
use crate::nav::{Feat, Link, Motion};
use crate::physics::{Player, Rules};
use state::{Now, Phase};

/// Nothing but a teleporter moves a player this far in one tick, in units.
const TELEPORT_DISTANCE: f32 = 48.0;
/// A body that stays within this many units for this many seconds is blocked.
const STALL_RADIUS: f32 = 4.0;
const STALL_SECONDS: f32 = 0.7;
/// In units a second.
const CRAWLING_SPEED: f32 = 60.0;
const CREEPING_SPEED: f32 = 20.0;

impl Traversal {
    /// One tick.
    pub fn step(&mut self, link: &Link, me: &Player, world: &World, rules: &Rules) -> Progress {
        let now = Now { link, me, world, rules };
        self.seconds += TICK_SECONDS;
        if std::mem::replace(&mut self.last_origin, me.origin).distance(me.origin) > TELEPORT_DISTANCE {
            self.teleported = true;
            self.resume_after_teleport(now);
        }
        if me.origin.distance(self.headway.0) > STALL_RADIUS || matches!(link.motion, Motion::Ride | Motion::Gate) {
            self.headway = (me.origin, self.seconds);
        }
        if self.seconds - self.headway.1 > STALL_SECONDS {
            return Progress::Failed("blocked");
        }
        // Steering at the end holds a body on a slope that is too steep to stand on.
        let is_crawling = link.motion == Motion::Leap && me.is_airborne() && me.velocity.length() < CRAWLING_SPEED;
        let is_creeping = self.has_begun() && me.is_swimming() && me.velocity.length() < CREEPING_SPEED;
        self.crawled_seconds = if is_crawling || is_creeping { self.crawled_seconds + TICK_SECONDS } else { 0.0 };
        if self.crawled_seconds > STALL_SECONDS + 2.0 * CRAWLING_SPEED / rules.gravity {
            return Progress::Failed(if is_creeping { "blocked" } else { "caught on a slope" });
        }
        if self.seconds > link.seconds * 2.0 + if link.motion == Motion::Ride { 12.0 } else { 2.0 } {
            return Progress::Failed("out of time");
        }
        match (self.phase, link.motion) {
            (_, Motion::Ride) => self.ride(now),
            (_, Motion::Gate) => self.use_gate(now),
            (Phase::LineUp, _) => self.line_up(now),
            (Phase::Finish, _) => self.finish(now),
            (_, Motion::Leap) => match link.feat() {
                None => self.leap(now),
                Some(Feat::Speed { style, entry_speed }) => self.jump_at_speed(now, style, entry_speed),
                Some(Feat::Gauss { charge_seconds, pitch }) => self.gauss_jump(now, charge_seconds, pitch),
                Some(Feat::Boost) => self.take_a_boost(now),
            },
            (_, Motion::Ladder) => self.climb_ladder(now),
            (_, Motion::Swim) => self.swim(now),
            (_, Motion::WallClimb) => self.climb_wall(now),
        }
    }

    fn resume_after_teleport(&mut self, now: Now) {
        const NEAR_RUNG: f32 = 64.0;
        let near = now.link.via.iter().skip(self.via).position(|rung| rung.distance(now.me.feet()) < NEAR_RUNG);
        match near.filter(|_| now.link.motion == Motion::Ladder) {
            Some(skipped) => (self.phase, self.via) = (Phase::Underway, self.via + skipped),
            None => self.phase = Phase::Finish,
        }
    }
}
