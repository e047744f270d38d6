//! Leading hostages or the like: each follows whoever last used it, until it is used again or has lost its way.

use super::approach::{Approach, Nearing};
use crate::bot::behaviour::{Look, Move, Outcome, Priority, Situation};
use crate::map::Bounds;
use crate::nav::RouteStyle;
use crate::physics::Buttons;
use glam::Vec3;

const HALF_SIZE: Vec3 = Vec3::new(10.0, 10.0, 31.0);
/// From the eyes, in units.
const USE_REACH: f32 = 44.0;
/// A leader waits for one who is this far behind, until the gap is that. One who is nearer than the last has no cause
/// to move. In units.
const LONGEST_GAP: f32 = 230.0;
const MENDED_GAP: f32 = 170.0;
const RESTING_GAP: f32 = 125.0;
/// One who has had cause to move, and has not for the first of these, is waited for, and after the second is fetched. In
/// seconds. Its place is told once a second.
const LAGGING_SECONDS: f64 = 1.3;
const STRANDED_SECONDS: f64 = 2.6;
const STEP_DISTANCE: f32 = 20.0;
/// After this many uses in one place it is given up.
const MAX_USES: u8 = 5;
/// A leader goes this far past the end, to draw the last one in.
const OVERSHOOT: f32 = 130.0;

struct Follower {
    id: usize,
    /// Of its feet, as last told, and how far that was from the leader then.
    place: Vec3,
    gap: f32,
    /// When it last moved, or had no cause to.
    content_at: f64,
    must_be_used: bool,
    uses: u8,
}

#[derive(Default)]
pub(crate) struct Followers {
    all: Vec<Follower>,
    /// The one that is being gone to.
    approach: Option<(usize, Approach)>,
    is_waiting: bool,
    /// Once the leader has arrived: where it goes next.
    beyond: Option<Vec3>,
}

impl Followers {
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn are_gathered(&self) -> bool {
        self.all.iter().all(|it| it.uses > 0)
    }

    pub fn add(&mut self, id: usize, place: Vec3) {
        self.all.push(Follower { id, place, gap: 0.0, content_at: 0.0, must_be_used: true, uses: 0 });
    }

    /// Call at each decision. `place_of` is `None` for one who is gone.
    pub fn catch_up(&mut self, bot: &Situation, place_of: impl Fn(usize) -> Option<Vec3>) {
        let (feet, now) = (bot.me.feet(), bot.now);
        self.all.retain_mut(|it| {
            let Some(place) = place_of(it.id) else { return false };
            if std::mem::replace(&mut it.place, place).distance(place) > STEP_DISTANCE && it.uses > 0 {
                (it.gap, it.content_at, it.must_be_used, it.uses) = (place.distance(feet), now, false, 1);
            } else if place.distance(feet) < RESTING_GAP {
                (it.gap, it.content_at) = (0.0, now);
            }
            it.must_be_used |= now - it.content_at > STRANDED_SECONDS;
            it.uses <= MAX_USES
        });
        if self.all.is_empty() {
            *self = Self::default();
        }
    }

    /// One step of gathering them and taking them to a place. It ends only by failing, or when none is left.
    pub fn lead_to(&mut self, bot: &mut Situation, destination: Vec3) -> Outcome {
        let (feet, now) = (bot.me.feet(), bot.now);
        let in_hand = self.approach.as_ref().map(|&(id, _)| id);
        let remoteness =
            |it: &&mut Follower| if in_hand == Some(it.id) { 0 } else { it.place.distance(feet) as u32 + 1 };
        if let Some(stray) = self.all.iter_mut().filter(|it| it.must_be_used).min_by_key(remoteness) {
            self.approach.take_if(|(id, _)| *id != stray.id);
            if fetch(bot, stray, &mut self.approach.get_or_insert((stray.id, Approach::default())).1) {
                self.approach = None;
            }
            return None;
        }
        let Some(last) = self.all.iter().max_by_key(|it| it.place.distance(feet) as u32) else { return Some(Ok(())) };
        let limit = if self.is_waiting { MENDED_GAP } else { LONGEST_GAP };
        self.is_waiting = self.all.iter().any(|it| {
            let gap = it.place.distance(feet);
            it.gap.min(gap) > limit || now - it.content_at > LAGGING_SECONDS && gap > MENDED_GAP
        });
        bot.requests.route_style = RouteStyle::Leading;
        if self.is_waiting {
            bot.requests.go(Priority::Task, Move::Pause(Default::default()));
            bot.requests.look(Priority::Glance, Look::At(last.place + Vec3::Z * 50.0));
            bot.requests.is_stationed = true;
            return None;
        }
        match bot.travel(
            self.beyond.filter(|beyond| beyond.distance(destination) < OVERSHOOT * 2.0).unwrap_or(destination),
        )? {
            Err(cause) if self.beyond.is_none() => return Some(Err(cause)),
            _ => self.beyond = past(bot, destination, last.place),
        }
        None
    }
}

/// The far side of a place from a follower, give or take a turn.
fn past(bot: &mut Situation, place: Vec3, follower: Vec3) -> Option<Vec3> {
    let turn = glam::Vec2::from_angle(bot.random.f32() * 2.0 - 1.0);
    let way = turn.rotate((place - follower).truncate().normalize_or(glam::Vec2::X));
    Some(bot.here.baked.mesh.walk(bot.here.baked.locate(place)?, place.truncate() + way * OVERSHOOT).0.point)
}

/// Goes to one, and uses it. Returns whether that is over.
fn fetch(bot: &mut Situation, stray: &mut Follower, approach: &mut Approach) -> bool {
    let body = Bounds::around(stray.place + Vec3::Z * HALF_SIZE.z, HALF_SIZE);
    match approach.close_in(bot, body, USE_REACH) {
        Nearing::Going => return false,
        Nearing::Failed => stray.uses += MAX_USES / 2 + 1,
        Nearing::There(_) => {
            bot.requests.look(Priority::Way, Look::At(body.centre()));
            bot.requests.is_stationed = true;
            if !bot.here.is_facing(body.centre()) {
                return false;
            }
            bot.requests.hold(Buttons::USE, true);
            bot.report(if stray.uses == 0 { "took a follower" } else { "went back for a follower" });
            (stray.must_be_used, stray.uses, stray.content_at, stray.gap) = (false, stray.uses + 1, bot.now, 0.0);
        }
    }
    true
}
