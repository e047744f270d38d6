//! Keeping the crosshair where an enemy would appear: along the way, and from a post.

use crate::bot::behaviour::{Action, Look, Move, Priority, Situation, Transition};
use crate::map::Hull;
use crate::world::{Cell, HEAD, Post, TacticalMap};
use glam::Vec3;

/// The way ahead is looked along in steps of this length, and for so many. In units.
const STEP: f32 = 110.0;
const STEPS: usize = 10;
/// Nothing nearer is worth turning to.
const NEAREST_LOOK: f32 = 150.0;
/// A wall this near to an enemy who is hidden is the corner that it will come round.
const CORNER_RADIUS: f32 = 220.0;
/// A bot that is this near to its post holds it from there, and goes back once it has been moved this far.
const POST_RADIUS: f32 = 20.0;
const STRAYING_RADIUS: f32 = 120.0;
/// A perch is this near to its post and so much higher, in units, and is taken after so many seconds of calm.
const PERCH_DISTANCE: f32 = 400.0;
const PERCH_RISES: std::ops::Range<f32> = 40.0..200.0;
const CALM_SECONDS: f64 = 8.0;
/// A boost takes a team-mate from its own post, and surprises only while it is rare.
const PERCH_CHANCE: f32 = 0.12;

/// The points of the route, so many units apart.
fn steps_ahead<'a>(bot: &'a Situation, step: f32) -> impl Iterator<Item = Vec3> + 'a {
    let (mut at, mut corners) = (bot.me.feet(), bot.navigator.way_ahead().peekable());
    std::iter::from_fn(move || {
        let mut left = step;
        corners.peek()?;
        while let Some(&corner) = corners.peek().filter(|_| left > 0.0) {
            (left, at) = (left - at.distance(corner), at.move_towards(corner, left));
            corners.next_if(|_| left > 0.0);
        }
        Some(at)
    })
}

/// The cell that the bot is in, and those that it will be in each time that a runner has crossed one.
pub(crate) fn cells_ahead<const COUNT: usize>(bot: &Situation, map: &TacticalMap) -> Option<[Cell; COUNT]> {
    let pace = (bot.me.velocity.length() / bot.here.graph.speed).clamp(0.5, 1.0);
    let (mut steps, mut cell) = (steps_ahead(bot, map.cells.spacing * pace), map.cells.at(bot.me.feet())?);
    Some(std::array::from_fn(|_| {
        let next = steps.next().and_then(|feet| map.cells.at(feet)).unwrap_or(cell);
        std::mem::replace(&mut cell, next)
    }))
}

/// The last point of the route that is in view, at the height of a head.
pub(crate) fn end_of_the_view(bot: &Situation) -> Option<Vec3> {
    let (eyes, steps) = (bot.me.eyes(), steps_ahead(bot, STEP).map(|feet| feet + HEAD));
    let (mut last, mut heads) = (None, steps.take(STEPS));
    let hidden = heads.find(|&head| {
        !bot.here.scene.has_line_of_fire(eyes, head) || {
            last = Some(head);
            false
        }
    });
    // Past a corner that is near, the way on is what matters.
    let point = match (last, hidden) {
        (Some(last), Some(hidden)) => last.midpoint(hidden),
        _ => last.or(hidden)?,
    };
    (point.distance(eyes) > NEAREST_LOOK).then_some(point)
}

/// Whether an enemy at a place would be seen by looking that way, now or after a few steps.
pub(crate) fn is_about_to_appear(bot: &Situation, place: Vec3) -> bool {
    let (eyes, head) = (bot.me.eyes(), place + Vec3::Z * 20.0);
    bot.here.scene.trace(Hull::Point, eyes, head).end.distance(head) < CORNER_RADIUS
}

/// Goes to a post, and keeps its crosshair on the post's angle. It is done only if it finds no way.
#[derive(Clone)]
pub(crate) struct Hold {
    post: Post,
    is_there: bool,
    perch: Perch,
}

/// The top of a box beside a post, which takes a boost or a jump at speed.
#[derive(Clone, Copy, PartialEq)]
enum Perch {
    Unconsidered,
    /// With the post that it takes the place of.
    Chosen(Vec3),
    None,
}

/// One from which the post's angle can be watched, and which the bot has the means to get on to.
fn perch_beside(bot: &Situation, post: &Post) -> Option<Vec3> {
    let (links, means) = (bot.here.baked.links, bot.navigator.means());
    let is_of_use = |top: &Vec3| {
        top.truncate().distance(post.at.truncate()) < PERCH_DISTANCE
            && PERCH_RISES.contains(&(top.z - post.at.z))
            && bot.knowledge.allies_within(*top, STRAYING_RADIUS / 2.0) == 0
            && bot.here.scene.has_line_of_fire(*top + HEAD, post.watch)
    };
    let feats = links.iter().filter(|&(id, link)| {
        link.feat().is_some() && means.allow(link) && bot.reach.entrances_to(links.ends(id)[1].poly).contains(&id)
    });
    feats.map(|(_, link)| link.to).filter(is_of_use).min_by_key(|top| top.distance(post.at) as u32)
}

impl Hold {
    pub fn new(post: Post) -> Self {
        Self { post, is_there: false, perch: Perch::Unconsidered }
    }
}

impl Action for Hold {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        if self.perch == Perch::Unconsidered && bot.me.feet().distance(self.post.at) < PERCH_DISTANCE {
            // Whoever has just met an enemy has no time for it.
            let has_a_mind_to = !bot.was_threatened_within(CALM_SECONDS) && bot.random.f32() < PERCH_CHANCE;
            let top = has_a_mind_to.then(|| perch_beside(bot, &self.post)).flatten();
            self.perch = top.map_or(Perch::None, |top| Perch::Chosen(std::mem::replace(&mut self.post.at, top)));
        }
        let distance = bot.me.feet().distance(self.post.at);
        let is_taken = distance < STRAYING_RADIUS
            && bot.knowledge.allies_within(self.post.at + bot.me.hull().lift(), distance.max(40.0) - 8.0) > 0;
        self.is_there = is_taken || distance < if self.is_there { STRAYING_RADIUS } else { POST_RADIUS };
        if !self.is_there {
            match (bot.travel(self.post.at), self.perch) {
                (Some(Err(_)), Perch::Chosen(post)) => (self.post.at, self.perch) = (post, Perch::None),
                (Some(Err(cause)), _) => return Transition::Done(cause),
                (outcome, _) => self.is_there = outcome.is_some(),
            }
        }
        if self.is_there {
            bot.requests.go(Priority::Task, Move::Hold);
            bot.requests.look(Priority::Glance, Look::At(self.post.watch));
            (bot.requests.is_stationed, bot.requests.lies_in_wait) = (true, true);
        }
        Transition::Continue
    }
}
