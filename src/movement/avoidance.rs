//! Steering round other players, without leaving the mesh.

use super::{Context, Intent, Navigator, Neighbour};
use glam::{Vec2, Vec3};

/// Players further off than this are no concern yet, in units.
const NOTICE_DISTANCE: f32 = 128.0;
/// Collisions further off than this are ignored, in seconds.
const HORIZON_SECONDS: f32 = 0.3;
const PERSONAL_SPACE: f32 = 2.0;
/// How much mesh a swerve needs ahead of it.
const SWERVE_ROOM: f32 = 20.0;
/// In degrees. Everyone prefers the right, so that two who meet choose opposite sides of the way.
const SWERVES: [f32; 10] = [-20.0, 20.0, -40.0, 40.0, -60.0, 60.0, -80.0, 80.0, -100.0, 100.0];

/// When a point at `offset` from the centre of a square, moving at `velocity`, enters it.
fn time_to_hit(offset: Vec2, velocity: Vec2, half: f32) -> Option<f32> {
    if offset.abs().max_element() < half {
        let face =
            if offset.x.abs() > offset.y.abs() { Vec2::X * offset.x.signum() } else { Vec2::Y * offset.y.signum() };
        return (velocity.dot(face) < -10.0).then_some(0.0);
    }
    let (near, far) = ((-half - offset) / velocity, (half - offset) / velocity);
    let (entry, exit) = (near.min(far).max_element(), near.max(far).min_element());
    (entry < exit && (0.0..HORIZON_SECONDS).contains(&entry)).then_some(entry)
}

fn is_near(cx: &Context, other: &Neighbour) -> bool {
    let offset = other.bounds.centre() - cx.me.origin;
    let shares_the_height = offset.z.abs() < cx.me.hull().half_size().z + other.bounds.size().z / 2.0 - 1.0;
    other.index != cx.index && shares_the_height && offset.truncate().length_squared() < NOTICE_DISTANCE.powi(2)
}

/// Who would be hit first at this velocity, and when.
fn first_hit<'a>(cx: &Context<'a>, velocity: Vec2) -> Option<(f32, &'a Neighbour)> {
    let hits = cx.world.crowd.iter().filter(|other| is_near(cx, other)).filter_map(|other| {
        let half = cx.me.hull().half_size().x + other.bounds.size().x / 2.0 + PERSONAL_SPACE;
        Some((
            time_to_hit((cx.me.origin - other.bounds.centre()).truncate(), velocity - other.velocity.truncate(), half)?,
            other,
        ))
    });
    hits.min_by(|a, b| a.0.total_cmp(&b.0))
}

impl Navigator {
    pub(super) fn avoid_players(&mut self, cx: &Context, intent: Intent) -> Intent {
        let top_speed = cx.graph.speed * if cx.me.crouched { crate::physics::CROUCH_SPEED_SHARE } else { 1.0 };
        let wanted = intent.velocity.truncate().clamp_length_max(top_speed);
        let Some((seconds, blocker)) = first_hit(cx, wanted).filter(|_| wanted != Vec2::ZERO && !cx.me.is_airborne())
        else {
            self.courtesy.note_free(cx);
            return intent;
        };
        let here = cx.underfoot();
        let has_room = |velocity: Vec2| {
            let ahead = velocity.normalize() * SWERVE_ROOM;
            let on_mesh = here.is_none_or(|here| cx.graph.mesh.walk(here, here.point.truncate() + ahead).1 == 1.0);
            on_mesh
                && super::feelers::feel(
                    &cx.world.scene,
                    cx.me.hull(),
                    cx.me.feet(),
                    ahead.extend(0.0) * 0.6,
                    cx.graph.rules.step_size,
                )
                .is_clear()
        };
        // Keeping to the side that it has begun on stops a bot from dithering.
        let side = self.courtesy.swerve_side;
        let merit =
            |degrees: f32| -degrees.abs() + if degrees.signum() == side { 45.0 } else { 0.0 } - degrees.signum();
        let mut swerves = SWERVES;
        swerves.sort_by(|a, b| merit(*b).total_cmp(&merit(*a)));
        let turned = |degrees: f32| Vec2::from_angle(degrees.to_radians()).rotate(wanted);
        let swerve =
            swerves.into_iter().find(|&degrees| first_hit(cx, turned(degrees)).is_none() && has_room(turned(degrees)));
        self.courtesy.note_obstacle(cx, blocker, wanted.extend(0.0), swerve);
        let velocity = match swerve {
            Some(degrees) => turned(degrees),
            None if seconds < 0.05 => Vec2::ZERO,
            None => wanted * seconds / HORIZON_SECONDS,
        };
        Intent { velocity: Vec3::from((velocity, intent.velocity.z.clamp(-top_speed, top_speed))), ..intent }
    }
}
