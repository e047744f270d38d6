//! A boost: on to the head of a team-mate who crouches, up again while the team-mate stands, and on to the ledge.

use super::flight;
use super::state::{Now, Phase, Progress, Traversal};
use crate::movement::{Intent, Neighbour};
use crate::nav::Feat;
use crate::physics::Buttons;

pub const NO_HELP: &str = "no team-mate came";
/// How long a call waits for an answer, and then for whoever has answered. In seconds.
const ANSWER_SECONDS: f32 = 1.0;
const ARRIVAL_SECONDS: f32 = 45.0;
/// The team-mate is this near to its spot, in units.
const BASE_RADIUS: f32 = 6.0;
/// The climber jumps from its head only when slower than this, in units a second.
const STILL_SPEED: f32 = 60.0;
/// A jump for the ledge is made only with this much height to spare, in units.
const SPARE_HEIGHT: f32 = 3.0;
/// One to mount, one to let the team-mate stand, one for the ledge, and one more.
const MAX_JUMPS: usize = 4;

impl Traversal {
    /// Why the link cannot begin yet, and for how many seconds that is borne.
    pub(super) fn lack_of_help(&self, now: Now) -> Option<(&'static str, f32)> {
        let base = now.link.via.first().filter(|_| now.link.feat() == Some(Feat::Boost))?;
        let is_in_place = |other: &Neighbour| {
            let is_crouched = other.bounds.max.z - other.bounds.min.z < now.me.body.standing.half_size().z * 1.5;
            is_crouched && other.feet().distance(*base) < BASE_RADIUS
        };
        let patience = if self.is_help_coming { ARRIVAL_SECONDS } else { ANSWER_SECONDS };
        (!now.world.crowd.iter().any(is_in_place)).then_some((NO_HELP, patience))
    }

    /// `via` counts the jumps.
    pub(super) fn take_a_boost(&mut self, now: Now) -> Progress {
        let Now { link, me, rules, .. } = now;
        let (base, feet) = (link.via[0], me.feet());
        let mate = now
            .world
            .crowd
            .iter()
            .find(|other| other.feet().distance(base) < BASE_RADIUS * 2.0 && other.feet() != feet);
        let head = base.with_z(mate.map_or(base.z, |mate| mate.bounds.max.z));
        if me.is_airborne() {
            let intent = match self.phase {
                Phase::Underway => Intent::towards(me, link.to),
                _ => flight::steer(now, head),
            };
            return Progress::Going(intent.pressing(Buttons::DUCK, true));
        }
        let is_mounted = feet.z > base.z + rules.step_size + 8.0;
        if feet.z > link.to.z - rules.step_size {
            self.phase = Phase::Finish;
            return self.finish(now);
        } else if self.via == MAX_JUMPS || self.via > 0 && !is_mounted {
            return Progress::Failed("fell short");
        }
        if !is_mounted {
            let jumps = me.velocity.length() > me.body.top_speed(rules) / 2.0;
            self.via += usize::from(jumps);
            return Progress::Going(Intent::towards(me, base).pressing(Buttons::JUMP, jumps));
        }
        let is_centred = now.flat_distance(base) < BASE_RADIUS / 2.0 && me.velocity.length() < STILL_SPEED;
        if !is_centred || me.crouched || me.crouching {
            return Progress::Going(Intent::arriving(me, base));
        } else if self.is_winded {
            self.headway.1 = self.seconds;
            return Progress::Going(Intent::default());
        }
        let is_in_reach = link.to.z - feet.z < rules.jump_height() + me.body.tuck() - SPARE_HEIGHT;
        (self.phase, self.via) = (if is_in_reach { Phase::Underway } else { Phase::RunUp }, self.via + 1);
        Progress::Going(Intent::default().pressing(Buttons::JUMP, true))
    }
}
