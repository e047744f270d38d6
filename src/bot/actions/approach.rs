//! Getting within reach of a thing that stands on the floor where the bot would, and trying another side if need be.

use crate::bot::behaviour::Situation;
use crate::bot::perception::{line_ends_on, visible_point};
use crate::map::Bounds;
use crate::physics::Player;
use glam::{Vec2, Vec3};
use std::f32::consts::FRAC_PI_4;

/// A bot stands this far clear of the box, in units.
const CLEARANCE: f32 = 10.0;
/// A side that a team-mate stands on counts as this much further off.
const CROWDING: f32 = 200.0;
/// Once within reach, a bot stays until it is this much further off.
const LEEWAY: f32 = 6.0;

/// What is further off than this must have been in view for so long before a bot stops, and may then be hidden for
/// so long before it moves again.
const ARMS_LENGTH: f32 = 200.0;
const GLIMPSE_SECONDS: f64 = 0.25;
const GRACE_SECONDS: f64 = 0.7;
/// A thing is out of reach when there is no route to this many of its sides.
const MAX_FAILURES: u8 = 3;

#[derive(Clone, Default)]
pub(crate) struct Approach {
    /// Which of the sides it is making for, and where that is.
    stand: Option<(u8, Vec3)>,
    /// A bit for each side that has led nowhere.
    tried: u16,
    /// How many of those there was no route to.
    failures: u8,
    is_there: bool,
    /// The point of the thing that was last in view, since when it has been, and when that was.
    view: Option<(Vec3, f64, f64)>,
}

pub(crate) enum Nearing {
    /// With the point to look at.
    There(Vec3),
    Going,
    Failed,
}

/// Whether a thing is so low that a blow from standing would pass over it.
pub(crate) fn must_stoop(me: &Player, feet: Vec3, bounds: Bounds, reach: f32) -> bool {
    me.body.tuck() > 0.0 && feet.z + me.body.standing.half_size().z * 2.0 - bounds.max.z > reach
}

/// How far a thing would be from the eyes of a bot at `feet`, once it had stooped if it must.
fn gap_from(me: &Player, feet: Vec3, bounds: Bounds, reach: f32) -> f32 {
    let stooping = me.body.crouched.half_size().z * 2.0 - 6.0;
    let height = if must_stoop(me, feet, bounds, reach) { stooping } else { me.eyes().z - me.feet().z };
    bounds.distance(feet + Vec3::Z * height)
}

impl Approach {
    pub fn has_arrived(&self) -> bool {
        self.is_there
    }

    /// Whoever stopped at the first glimpse of a thing round a corner would lose it again, and dither.
    fn steady_view(&mut self, bot: &Situation, bounds: Bounds, reach: f32) -> Option<Vec3> {
        let now = bot.now;
        let recent =
            self.view.filter(|&(.., last)| now - last < if self.is_there { GRACE_SECONDS } else { GLIMPSE_SECONDS });
        let since = recent.map_or(now, |(_, since, _)| since);
        self.view = visible_point(bot.here.scene, bot.me.eyes(), bounds).map(|point| (point, since, now)).or(recent);
        let is_steady = self.is_there || reach < ARMS_LENGTH || now - since > GLIMPSE_SECONDS;
        self.view.filter(|_| is_steady).map(|(point, ..)| point)
    }

    /// Eight sides close by, and eight further off.
    fn choose(&self, bot: &Situation, bounds: Bounds, reach: f32) -> Option<(u8, Vec3)> {
        let (me, mesh) = (bot.me, bot.here.graph.mesh);
        let stands = (0..16).filter(|side| self.tried & 1 << side == 0).filter_map(|side: u8| {
            let direction = Vec2::from_angle(f32::from(side) * FRAC_PI_4).round().extend(0.0);
            let stand_off = me.hull().half_size().x
                + if side < 8 { CLEARANCE } else { (reach * 0.4).clamp(CLEARANCE * 2.0, 220.0) };
            let point = (bounds.centre() + direction * (bounds.size() / 2.0 + stand_off)).with_z(bounds.min.z);
            let feet = mesh.nearest(point, 20.0, -reach.max(96.0)..48.0)?.point;
            let eyes = feet + (me.eyes() - me.feet());
            (gap_from(me, feet, bounds, reach) < reach && line_ends_on(bot.here.scene, eyes, bounds.centre(), bounds))
                .then_some((side, feet))
        });
        let cost = |&(_, feet): &(u8, Vec3)| {
            let crowd = bot.knowledge.allies_within(feet + me.hull().lift(), me.hull().half_size().x * 2.75);
            feet.distance(me.feet()) + crowd as f32 * CROWDING
        };
        stands.min_by(|a, b| cost(a).total_cmp(&cost(b)))
    }

    /// `reach` is from the eyes to the box.
    pub fn close_in(&mut self, bot: &mut Situation, bounds: Bounds, reach: f32) -> Nearing {
        let me = bot.me;
        let reach = reach + if self.is_there { LEEWAY } else { 0.0 };
        // Whoever stands inside an unfinished structure is stuck when it turns solid.
        let is_inside = bounds.size().z > bot.here.graph.rules.step_size
            && bounds.grown(me.hull().half_size() - 0.5).contains(me.origin);
        let is_in_reach =
            gap_from(me, me.feet(), bounds, reach) < reach && !is_inside && !bot.navigator.is_mid_traversal();
        let point = is_in_reach.then(|| self.steady_view(bot, bounds, reach)).flatten();
        self.is_there = point.is_some();
        if let Some(point) = point {
            return Nearing::There(point);
        }
        self.stand = self.stand.or_else(|| self.choose(bot, bounds, reach));
        let Some((side, feet)) = self.stand.filter(|_| self.failures < MAX_FAILURES) else {
            bot.report("gave up, with no place to do it from");
            return Nearing::Failed;
        };
        let outcome = bot.travel(feet);
        let is_settling = is_in_reach && self.view.is_some();
        if let Some(outcome) = outcome.filter(|outcome| outcome.is_err() || !is_settling) {
            self.failures += u8::from(outcome.is_err());
            (self.stand, self.tried) = (None, self.tried | 1 << side);
        }
        Nearing::Going
    }
}
