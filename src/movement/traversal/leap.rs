//! Drops, scrambles and every kind of jump: a run, perhaps a take-off, and a flight.

use super::flight;
use super::run_up::run_up;
use super::state::{Now, Phase, Progress, Traversal};
use crate::movement::Intent;
use crate::nav::{Jump, Kind};
use crate::physics::Buttons;
use glam::Vec3;

impl Traversal {
    pub(super) fn leap(&mut self, now: Now) -> Progress {
        let Now { link, me, .. } = now;
        let aim = link.via.first().map_or(link.to, |aim| *aim);
        let is_carried = link.kind == Kind::Teleport || link.kind == Kind::Push && me.base_velocity != Vec3::ZERO;
        if self.phase == Phase::RunUp && me.is_airborne() && (link.jump == Jump::None || me.velocity.z > 0.0) {
            self.phase = Phase::Underway;
        }
        let is_level_with_the_end = (me.feet().z - link.to.z).abs() < now.rules.step_size;
        let is_down = match link.jump {
            // A drop may touch ledges on the way.
            Jump::None => {
                me.is_swimming()
                    || !me.is_airborne()
                        && (now.flat_distance(aim) < 6.0 || is_level_with_the_end && self.phase == Phase::Underway)
            }
            _ => self.phase == Phase::Underway && !me.is_airborne(),
        };
        if is_down && !is_carried {
            self.phase = Phase::Finish;
            return self.finish(now);
        }
        // The first aim of a push is where it starts, and the flight is for the link's end.
        let is_released = if is_carried {
            me.feet().z > link.to.z - 64.0
        } else {
            self.phase == Phase::Underway && me.feet().z > aim.z + 64.0
        };
        let way = |point: Vec3| (point - link.from).truncate().normalize_or_zero();
        let runs_across =
            link.jump != Jump::None && self.phase == Phase::Underway && way(aim).dot(way(link.to)) > 0.995;
        let aim = if link.kind == Kind::Push && (is_released || runs_across || self.via > 0) { link.to } else { aim };
        self.via = usize::from(aim == link.to);
        if link.kind == Kind::Push
            && aim == link.to
            && let Some(veering) = flight::across_the_wind(now, aim)
        {
            return Progress::Going(veering.pressing(Buttons::DUCK, link.crouched || me.crouched));
        }
        Progress::Going(match self.phase {
            Phase::Underway if me.is_airborne() => flight::steer(now, aim)
                .pressing(Buttons::DUCK, link.crouched || matches!(link.jump, Jump::Tucked | Jump::Long)),
            Phase::Underway => now.ducking(Intent::arriving(me, aim), aim),
            _ => run_up(now, aim),
        })
    }
}
