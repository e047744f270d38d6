//! Moving along a velocity and sliding on whatever is in the way.

use super::step::Step;
use glam::Vec3;

const MAX_BUMPS: usize = 4;
/// A component of velocity smaller than this becomes zero after a collision, in units a second.
const NEGLIGIBLE_SPEED: f32 = 0.1;

fn along_plane(velocity: Vec3, normal: Vec3) -> Vec3 {
    (velocity - normal * velocity.dot(normal)).map(|part| if part.abs() < NEGLIGIBLE_SPEED { 0.0 } else { part })
}

/// A velocity that goes into none of the planes: along one of them, or along the crease of two.
fn along_planes(velocity: Vec3, planes: &[Vec3]) -> Option<Vec3> {
    let along_one = planes.iter().enumerate().find_map(|(index, &plane)| {
        let slid = along_plane(velocity, plane);
        planes.iter().enumerate().all(|(other, normal)| other == index || slid.dot(*normal) >= 0.0).then_some(slid)
    });
    along_one.or_else(|| match *planes {
        [first, second] => Some(first.cross(second) * first.cross(second).dot(along_plane(velocity, second))),
        _ => None,
    })
}

impl Step<'_> {
    pub fn slide(&mut self) {
        let initial = self.player.velocity;
        let (mut arriving, mut seconds_left, mut progressed) = (initial, self.seconds, false);
        let (mut planes, mut plane_count) = ([Vec3::ZERO; MAX_BUMPS], 0);
        for _ in 0..MAX_BUMPS {
            if self.player.velocity == Vec3::ZERO {
                break;
            }
            let trace = self.sweep(self.player.origin, self.player.origin + self.player.velocity * seconds_left);
            if trace.start_solid {
                progressed = false;
                break;
            }
            if trace.fraction > 0.0 {
                self.player.origin = trace.end;
                (arriving, plane_count, progressed) = (self.player.velocity, 0, true);
            }
            if trace.is_clear() {
                break;
            }
            self.touch(&trace);
            seconds_left -= seconds_left * trace.fraction;
            planes[plane_count] = trace.normal;
            plane_count += 1;
            self.player.velocity = if plane_count == 1 && !self.player.on_ground() && !self.player.on_ladder {
                arriving = along_plane(arriving, trace.normal);
                arriving
            } else {
                // Turning back would make the player shiver in a corner.
                along_planes(arriving, &planes[..plane_count])
                    .filter(|slid| slid.dot(initial) > 0.0)
                    .unwrap_or(Vec3::ZERO)
            };
        }
        if !progressed {
            self.player.velocity = Vec3::ZERO;
        }
    }
}
