//! Drops, scrambles and every kind of jump: a run, perhaps a take-off, and a flight.

use super::{Now, Phase, Progress, Traversal, flight};
use crate::movement::feelers::feel;
use crate::movement::intent::FULL_SPEED;
use crate::movement::{Intent, TICK_SECONDS};
use crate::nav::{Jump, Kind};
use crate::physics::{Buttons, GROUND_SNAP};
use glam::Vec3;

/// Runs along the line from the link's start to `aim`, and jumps when the link says to.
pub(super) fn run_up(now: Now, aim: Vec3) -> Intent {
    const LINE_PULL: f32 = 12.0;
    let Now { link, me, world, rules } = now;
    if link.jump == Jump::None {
        return now.ducking(Intent::arriving(me, aim), aim);
    }
    let direction = (aim - link.from).with_z(0.0).normalize_or(me.view.flat_forward());
    let offset = (me.feet() - link.from).with_z(0.0);
    let aside = offset - direction * offset.dot(direction);
    let run = Intent::moving((direction * me.body.top_speed(rules) - aside * LINE_PULL).normalize() * FULL_SPEED);

    let stride = direction * (me.velocity.length() * TICK_SECONDS * 1.2 + 1.0);
    let next = feel(&world.scene, me.hull(), me.feet(), stride, rules.step_size);
    // Even a step down would leave the body in the air, and too late to jump.
    // At full speed, a slope that falls away faster than the ground holds the feet is as bad.
    let dip =
        if me.velocity.length() > me.body.top_speed(rules) * 0.9 { GROUND_SNAP } else { stride.length().min(6.0) };
    let footing = (next.end.z - me.origin.z).max(0.0) + dip;
    let is_at_edge = !world.scene.trace(me.hull(), next.end, next.end - Vec3::Z * footing).hit_floor();
    let jumps =
        me.on_ground() && (offset.dot(direction) >= link.run_up || is_at_edge || !next.is_clear() && !next.hit_floor());
    let run =
        run.pressing(Buttons::JUMP, jumps).pressing(Buttons::DUCK, link.crouched || jumps && link.jump == Jump::Long);
    if link.jump == Jump::Long { run.looking(direction) } else { run }
}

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
        let aim = if link.kind == Kind::Push && (is_released || self.via > 0) { link.to } else { aim };
        self.via = usize::from(aim == link.to);
        Progress::Going(match self.phase {
            Phase::Underway if me.is_airborne() => flight::steer(now, aim)
                .pressing(Buttons::DUCK, link.crouched || matches!(link.jump, Jump::Tucked | Jump::Long)),
            Phase::Underway => now.ducking(Intent::arriving(me, aim), aim),
            _ => run_up(now, aim),
        })
    }
}
