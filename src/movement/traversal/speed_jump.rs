//! Jumps that need more than the top speed: a strafing run, perhaps a hop or two, and the flight.

use super::flight;
use super::run_up::is_the_last_stride;
use super::state::{Now, Phase, Progress, Traversal};
use crate::movement::gait::strafe;
use crate::movement::{Intent, TICK_SECONDS, intent::FULL_SPEED};
use crate::nav::SpeedJump;
use crate::physics::Buttons;

/// Below this share of the top speed, a plain run gains faster.
const STRAFING_SHARE: f32 = 0.8;
/// The run steers at a point this far on along its line, in units.
const LEAD: f32 = 64.0;
/// So many units before the take-off, there is still room to stop, and a body with less than this share of the entry
/// speed does so.
const LAST_CHANCE: std::ops::Range<f32> = 44.0..60.0;
const HOPELESS_SHARE: f32 = 0.7;
/// The flight is meant to be over its end after this share of it, and within that many units it only steers.
const EARLY_SHARE: f32 = 0.8;
const STEERING_DISTANCE: f32 = 48.0;
/// A crouched body steers badly, so the feet are drawn up only this long before they would land, in seconds.
const TUCKING_SECONDS: f32 = 0.1;

impl Traversal {
    pub(super) fn jump_at_speed(&mut self, now: Now, style: SpeedJump, entry_speed: f32) -> Progress {
        let Now { link, me, rules, .. } = now;
        let (direction, speed) =
            ((link.to - link.from).with_z(0.0).normalize_or_zero(), me.velocity.truncate().length());
        let Some(&take_off) = link.via.get(self.via) else { return self.fly_at_speed(now, style) };
        let (left, is_the_last) = ((take_off - me.feet()).dot(direction), self.via + 1 == link.via.len());
        let has_had_a_run = now.flat_distance(link.from) > LAST_CHANCE.start;
        if is_the_last && has_had_a_run && LAST_CHANCE.contains(&left) && speed < entry_speed * HOPELESS_SHARE {
            return Progress::Failed("too slow");
        }
        let heading = (take_off + direction * (LEAD - left) - me.feet()).with_z(0.0).normalize_or(direction);
        if me.is_airborne() {
            // A hop must come down on the next take-off.
            let seconds = flight::seconds_to(now, take_off.z).max(TICK_SECONDS);
            let wanted = if self.via > 0 && seconds > TUCKING_SECONDS { (left / seconds).max(0.0) } else { speed };
            return Progress::Going(strafe(me, heading * wanted.max(me.body.top_speed(rules))));
        }
        if speed < me.body.top_speed(rules) * STRAFING_SHARE {
            return Progress::Going(Intent::moving(heading * FULL_SPEED).looking(direction));
        }
        let jumps =
            left < speed * TICK_SECONDS * if self.via > 0 { 2.0 } else { 0.5 } || is_the_last_stride(now, direction);
        if jumps {
            (self.via, self.entry_speed) = (self.via + 1, speed);
        }
        Progress::Going(strafe(me, heading * FULL_SPEED).pressing(Buttons::JUMP, jumps))
    }

    fn fly_at_speed(&mut self, now: Now, style: SpeedJump) -> Progress {
        let Now { link, me, .. } = now;
        if !me.is_airborne() {
            self.phase = Phase::Finish;
            return self.finish(now);
        }
        self.phase = Phase::Underway;
        let (offset, seconds) = ((link.to - me.feet()).with_z(0.0), flight::seconds_to(now, link.to.z));
        let tucks = me.crouched || seconds < TUCKING_SECONDS;
        let most = if style == SpeedJump::Running { me.velocity.truncate().length() - 0.01 } else { FULL_SPEED };
        let intent = match offset.length() > STEERING_DISTANCE && !tucks {
            true => strafe(me, (offset / (seconds * EARLY_SHARE)).clamp_length_max(most.max(0.0))),
            false => flight::steer(now, link.to),
        };
        Progress::Going(intent.pressing(Buttons::DUCK, tucks))
    }
}
