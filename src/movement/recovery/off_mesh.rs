//! Finding the way back for a bot that has no mesh underfoot.

use super::monitor::DRIFTING_SPEED;
use crate::movement::gait::{Scramble, feel_the_way};
use crate::movement::{Context, Intent, Trail, feelers::feel, intent::offset_to};
use crate::physics::Buttons;
use glam::{Vec2, Vec3};
use std::task::Poll;

const SEARCH_RADIUS: f32 = 320.0;
const TRY_SECONDS: f64 = 1.2;
/// Between two searches for a way back, which are dear. In between, the bot heads for mesh in sight.
const SEARCH_SECONDS: f64 = 1.5;
/// Nothing stays in the air this long, unless it is wedged between two slopes.
const LONGEST_FALL_SECONDS: f64 = 1.5;

#[derive(Default)]
pub struct OffMeshRecovery {
    /// When the bot was first found without a path and without footing.
    since: Option<f64>,
    /// Where it is trying to get to, and until when.
    target: Option<(Vec3, f64)>,
    tries: u32,
    trail: Option<Trail>,
    search: Scramble,
    next_search: f64,
}

impl OffMeshRecovery {
    pub fn has_a_trail(&self) -> bool {
        self.trail.is_some()
    }

    pub fn is_lost(&mut self, cx: &Context) -> bool {
        self.target.is_some()
            || self.trail.is_some()
            || cx.now - *self.since.get_or_insert(cx.now) > LONGEST_FALL_SECONDS
    }

    /// Follows a way back over dry floor, if there is one.
    fn walk_back(&mut self, cx: &mut Context) -> Option<Intent> {
        if self.trail.is_none() && cx.me.on_ground() && !cx.me.is_swimming() && cx.now >= self.next_search {
            let (mesh, drop) = (cx.graph.mesh, cx.graph.profile.model().harmless_drop(cx.graph.rules));
            let Poll::Ready(trail) = self.search.go_on(cx, drop, |feet| mesh.nearest(feet, 4.0, -8.0..8.0).is_some())
            else {
                return Some(Intent::default());
            };
            (self.trail, self.next_search) = (trail, cx.now + SEARCH_SECONDS);
        }
        let intent = self.trail.as_mut()?.follow(cx);
        self.trail.take_if(|_| intent.is_none());
        intent
    }

    pub fn find_the_mesh(&mut self, cx: &mut Context) -> Intent {
        if let Some(intent) = self.walk_back(cx) {
            return intent;
        }
        let me = cx.me;
        let drifts_towards = |target: Vec3| {
            me.is_airborne() && me.velocity.dot(offset_to(me, target).normalize_or_zero()) > DRIFTING_SPEED
        };
        let target = match self.target {
            Some((target, until)) if cx.now < until || drifts_towards(target) => target,
            _ => {
                self.tries += 1;
                let target = self.choose(cx);
                self.target.insert((target, cx.now + TRY_SECONDS)).0
            }
        };
        if me.on_ladder && !self.tries.is_multiple_of(3) {
            // Whoever is next on the ladder is not climbed into.
            let next = cx.others().find(|other| other.bounds.distance(me.origin) < 48.0);
            let way = next.map_or(target.z - me.feet().z, |other| me.feet().z - other.feet().z);
            return Intent::moving(Vec3::Z * way.signum() * cx.graph.speed);
        }
        let is_held_up = self.tries > 1 && me.velocity.length() < cx.graph.speed / 4.0;
        let intent = feel_the_way(cx, Intent::towards(me, target), target);
        intent
            .pressing(Buttons::JUMP, is_held_up || me.is_swimming() && target.z > me.feet().z)
            .pressing(Buttons::DUCK, me.is_airborne())
    }

    /// The nearest mesh in sight at first; after that some other, or anywhere at all.
    fn choose(&self, cx: &mut Context) -> Vec3 {
        let (me, feet) = (cx.me, cx.me.feet());
        let rise = if me.is_swimming() || me.on_ladder { SEARCH_RADIUS } else { 64.0 };
        let mut points: Vec<Vec3> = cx
            .graph
            .mesh
            .spots_near(feet, SEARCH_RADIUS, -SEARCH_RADIUS * 2.0..rise)
            .map(|spot| spot.point.move_towards(cx.graph.mesh.centre(spot.poly).point, 16.0))
            .collect();
        points.sort_by(|a, b| a.distance(feet).total_cmp(&b.distance(feet)));
        let is_in_sight = |point: &Vec3| {
            let way = offset_to(me, *point);
            (way.length() > 16.0 || me.on_ladder)
                && feel(&cx.world.scene, me.body.crouched, feet, way, (point.z - feet.z).max(0.0) + 18.0).is_clear()
        };
        let skipped = if self.tries > 1 { cx.random.usize(..self.tries as usize * 2) } else { 0 };
        let chosen = points.into_iter().take(64).filter(is_in_sight).nth(skipped);
        chosen.unwrap_or_else(|| {
            feet + (Vec2::from_angle(cx.random.f32() * std::f32::consts::TAU) * SEARCH_RADIUS).extend(32.0)
        })
    }
}
