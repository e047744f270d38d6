//! Finding the way back for a bot that has no mesh underfoot.

use super::feelers::feel;
use super::intent::offset_to;
use super::new_move::feel_the_way;
use super::way_back::way_back;
use super::{Context, Intent, Neighbour};
use crate::physics::Buttons;
use glam::{Vec2, Vec3};

const SEARCH_RADIUS: f32 = 320.0;
const TRY_SECONDS: f64 = 1.2;
/// Between two searches for a way back, which are dear. In between, the bot tries its luck.
const SEARCH_SECONDS: f64 = 2.5;
/// Nothing stays in the air this long, unless it is wedged between two slopes.
const LONGEST_FALL_SECONDS: f64 = 1.5;

#[derive(Default)]
pub(super) struct Lost {
    /// When the bot was first found without a path and without footing.
    since: Option<f64>,
    /// Where it is trying to get to, and until when.
    target: Option<(Vec3, f64)>,
    tries: u32,
    /// What is left of a way back that was searched for, and when the bot last got on along it.
    way: Vec<Vec3>,
    last_headway: Option<f64>,
}

impl Lost {
    pub fn is_lost(&mut self, cx: &Context) -> bool {
        self.target.is_some()
            || !self.way.is_empty()
            || cx.now - *self.since.get_or_insert(cx.now) > LONGEST_FALL_SECONDS
    }

    /// Follows a way back over dry floor, if there is one.
    fn walk_back(&mut self, cx: &Context) -> Option<Intent> {
        const REACHED: f32 = 10.0;
        let (me, feet) = (cx.me, cx.me.feet());
        let is_reached = |place: &mut Vec3| offset_to(me, *place).length() < REACHED && place.z - feet.z < REACHED;
        let waited = self.last_headway.map(|then| cx.now - then);
        if self.way.pop_if(is_reached).is_some() {
            self.last_headway = Some(cx.now);
        } else if !self.way.is_empty() && waited.is_some_and(|seconds| seconds > TRY_SECONDS) {
            self.way.clear();
        } else if me.on_ground() && !me.is_swimming() && waited.is_none_or(|seconds| seconds > SEARCH_SECONDS) {
            (self.way, self.last_headway) = (way_back(cx), Some(cx.now));
        }
        let &place = self.way.last()?;
        let must_jump = place.z - feet.z > cx.graph.rules.step_size && me.velocity.length() < cx.graph.speed / 4.0;
        let intent = feel_the_way(cx, Intent::towards(me, place), place);
        Some(intent.pressing(Buttons::JUMP, must_jump).pressing(Buttons::DUCK, me.is_airborne()))
    }

    pub fn find_the_mesh(&mut self, cx: &mut Context) -> Intent {
        if let Some(intent) = self.walk_back(cx) {
            return intent;
        }
        let me = cx.me;
        let target = match self.target {
            Some((target, until)) if cx.now < until => target,
            _ => {
                self.tries += 1;
                let target = self.choose(cx);
                self.target.insert((target, cx.now + TRY_SECONDS)).0
            }
        };
        if me.on_ladder && !self.tries.is_multiple_of(3) {
            // Whoever is next on the ladder is not climbed into.
            let is_next = |other: &&Neighbour| other.index != cx.index && other.bounds.distance(me.origin) < 48.0;
            let way = cx
                .world
                .crowd
                .iter()
                .find(is_next)
                .map_or(target.z - me.feet().z, |other| me.feet().z - other.feet().z);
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
