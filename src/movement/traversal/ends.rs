//! Lining up at the start of a link, and reaching its end.

use super::state::{Now, Phase, Progress, Traversal};
use super::{flight, gauss_jump, ladder};
use crate::movement::{Intent, TICK_SECONDS, intent::offset_to};
use crate::nav::{Feat, Jump, Kind, Motion};
use crate::physics::Buttons;
use glam::Vec3;

const ARRIVAL_RADIUS: f32 = 10.0;
const SWIMMING_ARRIVAL_RADIUS: f32 = 28.0;
/// A body that is still in the air over the start after this long is being held up there.
const LANDING_SECONDS: f32 = 1.0;

impl Traversal {
    /// Starting from rest on the same spot makes every attempt like the one that was proved.
    pub(super) fn line_up(&mut self, now: Now) -> Progress {
        let Now { link, me, .. } = now;
        let (radius, max_speed) = match link.jump {
            _ if me.is_swimming() => (12.0, f32::INFINITY),
            _ if me.on_ladder && link.motion == Motion::Ladder => (12.0, f32::INFINITY),
            Jump::None => (6.0, 120.0),
            _ => (2.5, 60.0),
        };
        let aim = link.via.first().map_or(link.to, |aim| *aim) - link.from;
        let is_there = offset_to(me, link.from).length() < radius
            && (me.velocity + me.base_velocity).truncate().length() < max_speed
            && !me.is_airborne();
        let has_stance = !me.crouching && (me.crouched || !link.crouched || me.body.tuck() == 0.0);
        let look = match link.feat() {
            Some(Feat::Gauss { pitch, .. }) => Some(gauss_jump::view_for(link, pitch).forward()),
            Some(Feat::Speed { .. }) => Some(aim.with_z(0.0)),
            Some(Feat::Boost) => None,
            None => (link.jump == Jump::Long).then(|| aim.with_z(0.0)),
        };
        let is_facing = look.is_none_or(|look| me.view.forward().dot(look.normalize_or_zero()) > 0.9995);
        let lack = is_there.then(|| self.lack_of_the_gun(now).or_else(|| self.lack_of_help(now))).flatten();
        let leeway = if me.is_airborne() || me.is_swimming() { 96.0 } else { 48.0 };
        if let Some((cause, patience)) = lack {
            self.wait();
            self.waited_seconds += TICK_SECONDS;
            if self.waited_seconds > patience {
                return Progress::Failed(cause);
            }
        } else if is_there && (self.is_winded && link.jump != Jump::None || !is_facing) {
            self.wait();
        } else if is_there && has_stance {
            self.phase = Phase::RunUp;
        } else if (me.feet().z - link.from.z).abs() > leeway || me.is_airborne() && self.seconds > LANDING_SECONDS {
            return Progress::Failed("missed the start");
        }
        let intent = if is_there { Intent::default() } else { Intent::arriving(me, link.from) };
        Progress::Going(now.ducking(Intent { look, ..intent }, link.from))
    }

    pub(super) fn finish(&mut self, now: Now) -> Progress {
        let Now { link, me, .. } = now;
        let (distance, rise) = (now.flat_distance(link.to), link.to.z - me.feet().z);
        let has_arrived = match me.is_swimming() {
            true => me.feet().distance(link.to) < SWIMMING_ARRIVAL_RADIUS,
            false => me.on_ground() && distance < ARRIVAL_RADIUS && rise.abs() < 20.0,
        };
        let has_fallen_in =
            me.is_swimming() && link.motion == Motion::Leap && !now.world.scene.contents(link.to + Vec3::Z).is_liquid();
        if link.kind == Kind::Teleport && !self.teleported {
            Progress::Failed("was not teleported")
        } else if has_arrived {
            Progress::Arrived
        } else if me.on_ground() && !me.is_swimming() && !me.on_ladder && rise > now.rules.step_size + distance
            || has_fallen_in && link.jump != Jump::None && rise > now.rules.jump_height()
        {
            Progress::Failed("fell short")
        } else if me.is_airborne() {
            Progress::Going(flight::steer(now, link.to).pressing(Buttons::DUCK, me.crouched))
        } else if me.on_ladder && !me.on_ground() {
            Progress::Going(ladder::dismount(now))
        } else {
            Progress::Going(now.ducking(Intent::arriving(me, link.to), link.to))
        }
    }
}
