//! With no enemy in sight: where the crosshair is kept, and whether the bot runs or walks.

use super::super::board::Bomb;
use super::super::state::Brief;
use super::captain::REVIEW_SECONDS;
use super::task::Work;
use crate::bot::actions::{cells_ahead, end_of_the_view, is_about_to_appear};
use crate::bot::behaviour::{Look, Move, Priority, Situation};
use crate::bot::team::Threat;
use crate::world::{NoiseKind, TacticalMap};
use glam::Vec3;

/// A sign of an enemy holds the eyes for this long, and a blow for that, in seconds.
const SIGN_SECONDS: f64 = 3.0;
const BLOW_SECONDS: f64 = 1.5;
/// The last of a team walks within this many units of an enemy's sign, at this share of the speed at which steps are heard.
const SNEAKING_DISTANCE: f32 = 700.0;
const WALKING_SHARE: f32 = 0.9;
/// A bomb that is heard this near is looked for, in units.
const SEARCHING_DISTANCE: f32 = 400.0;
/// Nobody walks with less than this on the clock, in seconds.
const LEISURE_SECONDS: f64 = 40.0;
/// Fewer expected enemies than the first do not take the eyes from the way or the post, more than the second make it no
/// time for a grenade, and more than the third slow a stealthy team to a walk.
const FAINTEST_THREAT: f32 = 0.015;
const EXPOSING_THREAT: f32 = 0.2;
const SLOWING_THREAT: f32 = 0.05;
/// Anyone walks where so many are expected within so many units.
const LISTENING_THREAT: f32 = 0.3;
const TELLTALE_DISTANCE: f32 = 450.0;

#[derive(Default)]
pub(super) struct Wariness {
    /// Where an enemy is expected from a sign or from the team's belief, and where from the way alone.
    expected: Option<Vec3>,
    ahead: Option<Vec3>,
    walks: bool,
    is_walking: bool,
    next_review: f64,
    /// The time of its own freshest sign of an enemy, as of the last.
    last_sign: Option<f64>,
}

/// Where enemies who are out of sight were a moment ago, as the bot itself or its team knows.
pub(super) fn signs<'a>(bot: &'a Situation, brief: &'a Brief) -> impl Iterator<Item = Vec3> + 'a {
    let own = bot.targeting.lead.filter(|lead| lead.enemy != 0 && bot.now - lead.time < SIGN_SECONDS);
    own.map(|lead| lead.place).into_iter().chain(brief.board.fresh_contacts(SIGN_SECONDS, bot.now).map(|it| it.place))
}

fn threat(bot: &Situation, brief: &Brief) -> Option<Threat> {
    let way = cells_ahead(bot, bot.tactics?)?;
    brief
        .board
        .belief
        .as_ref()?
        .threat(way, bot.me.eyes(), bot.me.view.forward())
        .filter(|it| it.there > FAINTEST_THREAT)
}

/// Whether an enemy is likely to be so near, behind a wall, that steps would tell it where to shoot.
fn is_within_earshot(bot: &Situation, brief: &Brief) -> bool {
    let feet = bot.me.feet();
    let is_near =
        |map: &TacticalMap, cell: usize| map.cells.points[cell].distance_squared(feet) < TELLTALE_DISTANCE.powi(2);
    let mut known = bot.tactics.zip(brief.board.belief.as_ref()).into_iter();
    known.any(|(map, belief)| belief.enemies_in(None, |cell| is_near(map, cell)) > LISTENING_THREAT)
}

/// Whether an enemy is likely to come into sight of a bot that stands still for a moment.
pub(super) fn is_exposed(bot: &Situation, brief: &Brief) -> bool {
    let (here, eyes) = (bot.tactics.and_then(|map| map.cells.at(bot.me.feet())), bot.me.eyes());
    bot.was_threatened_within(1.0)
        || match here.zip(brief.board.belief.as_ref()) {
            Some((here, belief)) => {
                let threat = belief.threat(std::array::from_fn(|_| here), eyes, bot.me.view.forward());
                threat.is_some_and(|it| it.there + it.elsewhere > EXPOSING_THREAT)
            }
            None => signs(bot, brief).any(|place| is_about_to_appear(bot, place)),
        }
}

impl Wariness {
    /// Call when the bot has looked about.
    pub fn review(&mut self, bot: &Situation, brief: &Brief, work: Work) {
        if bot.targeting.target.is_some() {
            return (self.walks, self.next_review) = (false, 0.0);
        }
        let (eyes, now, last_sign) = (bot.me.eyes(), bot.now, bot.targeting.lead.map(|lead| lead.time));
        // The team's belief is renewed no more often, so only a new sign is cause for an earlier review.
        if now < self.next_review && last_sign == self.last_sign {
            return;
        }
        (self.next_review, self.last_sign) = (now + REVIEW_SECONDS, last_sign);
        let threat = threat(bot, brief);
        let blow =
            bot.targeting.lead.filter(|lead| lead.heard == Some(NoiseKind::Blow) && now - lead.time < BLOW_SECONDS);
        let sign = || {
            let near = signs(bot, brief).filter(|place| place.distance(eyes) < SNEAKING_DISTANCE * 2.0);
            near.filter(|&place| is_about_to_appear(bot, place)).min_by_key(|place| place.distance(eyes) as u32)
        };
        let raised = |place: Vec3| place + Vec3::Z * 20.0;
        let sign = blow.map(|blow| blow.place).or_else(|| threat.is_none().then(sign)?).map(raised);
        // What lies at one's feet is off the screen.
        let bomb = if let Bomb::Heard(place, _) = brief.board.bomb { bot.here.floor_under(place) } else { None };
        let is_at_hand =
            |at: &Vec3| at.distance(eyes) < SEARCHING_DISTANCE && threat.is_none_or(|it| it.there < EXPOSING_THREAT);
        self.expected = sign.or(bomb.map(|floor| floor.point).filter(is_at_hand)).or(threat.map(|threat| threat.head));
        self.ahead = self.expected.or_else(|| end_of_the_view(bot));
        let is_at_leisure = brief.round.planted_at.is_none()
            && brief.round.ends_at - now > LEISURE_SECONDS
            && brief.variant.has_objectives()
            && now > brief.board.dazzled_until
            && !matches!(work, Work::Run(_) | Work::Rescue | Work::Follow(_))
            && brief.board.seconds_since_a_sighting(now) > SIGN_SECONDS;
        self.walks = is_at_leisure
            && !bot.was_threatened_within(SIGN_SECONDS)
            && match brief.board.plan.filter(|plan| plan.play.is_stealthy()) {
                _ if is_within_earshot(bot, brief) => true,
                Some(_) => threat.is_some_and(|it| it.there + it.elsewhere > SLOWING_THREAT),
                None => {
                    brief.friends().count() == 1 && signs(bot, brief).any(|it| it.distance(eyes) < SNEAKING_DISTANCE)
                }
            };
    }

    /// Where harm is most likely to come from.
    pub fn danger(&self) -> Option<Vec3> {
        self.ahead
    }

    /// Call on every tick on which the bot is not shooting.
    pub fn assist(&mut self, bot: &mut Situation, may_walk: bool) {
        let point = if bot.requests.is_stationed { self.expected } else { self.ahead };
        point.into_iter().for_each(|point| bot.requests.look(Priority::Glance, Look::At(point)));
        let walks = self.walks && may_walk && !matches!(bot.requests.movement(), Move::Hold | Move::Halt);
        bot.report_while(walks, &mut self.is_walking, "walked to be silent");
        if self.is_walking {
            bot.requests.pace = Some(bot.catalogue.tempo.silent_speed * WALKING_SHARE);
        }
    }
}
