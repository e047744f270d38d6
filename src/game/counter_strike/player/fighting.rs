//! What interrupts a task, and what the eyes and the trigger do on the way.

use super::super::state::Brief;
use super::task::{Task, Work};
use crate::bot::actions::{
    Charge, Duel, Lob, TakeCover, Throw, end_of_the_view, is_about_to_appear, shoot_through_cover,
};
use crate::bot::behaviour::{Above, Look, Priority, Situation, Start};
use crate::bot::catalogue::FireKind;
use crate::world::NoiseKind;
use glam::Vec3;

/// One who runs for it turns to fight only an enemy this near, in units.
const CORNERED_DISTANCE: f32 = 400.0;
/// A sign of an enemy holds the eyes for this long, in seconds.
const SIGN_SECONDS: f64 = 3.0;
/// Steps are heard this far off, in units, and a walker keeps to this share of the speed at which they begin.
const EARSHOT: f32 = 1000.0;
const WALKING_SHARE: f32 = 0.9;
/// A grenade is thrown at an enemy within these distances, and at a place that is being stormed within those.
const THROWING_DISTANCES: std::ops::Range<f32> = 500.0..1100.0;
const STORMING_DISTANCES: std::ops::Range<f32> = 650.0..1000.0;
/// Between two thoughts of a throw by one bot, and by one team. In seconds.
const THROW_SECONDS: f64 = 7.0;
const TEAM_THROW_SECONDS: f64 = 2.5;

#[derive(Default)]
pub(super) struct Fighting {
    /// Where an enemy is expected from what has been seen or heard, and where from the way alone.
    sign: Option<Vec3>,
    ahead: Option<Vec3>,
    walks: bool,
    was_blind: bool,
    next_throw: f64,
}

/// Where enemies who are out of sight were a moment ago, as the bot itself or its team knows.
fn signs<'a>(bot: &'a Situation, brief: &'a Brief) -> impl Iterator<Item = Vec3> + 'a {
    let own =
        bot.targeting.lead.filter(|lead| lead.enemy != 0 && bot.now - lead.time < SIGN_SECONDS).map(|lead| lead.place);
    own.into_iter().chain(brief.board.fresh_contacts(SIGN_SECONDS, bot.now).map(|contact| contact.place))
}

impl Fighting {
    /// Call when the bot has looked about. Returns what to suspend the task for.
    pub fn review(
        &mut self,
        bot: &mut Situation,
        brief: &mut Brief,
        above: Above,
        task: Option<Task>,
    ) -> Option<Start> {
        let (eyes, now, work) = (bot.me.eyes(), bot.now, task.map(|task| task.work));
        let near = || signs(bot, brief).filter(|place| place.distance(eyes) < EARSHOT * 1.5);
        let blow = bot.targeting.lead.filter(|lead| lead.heard == Some(NoiseKind::Blow) && now - lead.time < 1.5);
        let expected =
            || near().filter(|&place| is_about_to_appear(bot, place)).min_by_key(|place| place.distance(eyes) as u32);
        self.sign = blow.map(|blow| blow.place).or_else(expected).map(|place| place + Vec3::Z * 20.0);
        self.ahead = end_of_the_view(bot);
        let is_at_leisure = brief.round.planted_at.is_none()
            && brief.round.ends_at - now > 40.0
            && !matches!(work, Some(Work::Run(_) | Work::Rescue));
        self.walks = is_at_leisure
            && !bot.was_threatened_within(SIGN_SECONDS)
            && near().any(|place| place.distance(eyes) < EARSHOT * 0.7);

        let is_blind = bot.knowledge.is_blind(now);
        if is_blind && !std::mem::replace(&mut self.was_blind, true) {
            let threat = self.sign.or(self.ahead).unwrap_or(eyes + bot.me.view.flat_forward() * CORNERED_DISTANCE);
            let cover = TakeCover::from(bot, threat, |bot| bot.knowledge.is_blind(bot.now))?;
            return Some(Start::new(cover, "taking cover", "", "it is blind"));
        }
        self.was_blind = is_blind;
        let is_busy = above.has::<Duel>() || above.has::<Charge>() || above.has::<TakeCover>();
        match bot.target() {
            _ if is_busy => None,
            Some((_, seen)) if matches!(work, Some(Work::Run(_))) && seen.origin.distance(eyes) > CORNERED_DISTANCE => {
                None
            }
            Some((enemy, _)) if bot.targeting.weapon.is_some_and(|weapon| weapon.fire.kind == FireKind::Melee) => {
                Some(Start::new(Charge::default(), "pursuing", bot.knowledge.name_of(enemy), "has only a knife"))
            }
            Some((enemy, _)) => {
                Some(Start::new(Duel::default(), "fighting", bot.knowledge.name_of(enemy), "is in sight"))
            }
            None if above.has::<Lob>() || above.has::<Throw>() => None,
            None => self.throw(bot, brief, task?),
        }
    }

    fn throw(&mut self, bot: &Situation, brief: &mut Brief, task: Task) -> Option<Start> {
        let (feet, now) = (bot.me.feet(), bot.now);
        let is_free = matches!(task.work, Work::Go(_) | Work::Hold(_) | Work::Guard(_))
            && bot.me.on_ground()
            && !bot.navigator.is_mid_traversal();
        let is_exposed = self.sign.is_some() || bot.was_threatened_within(1.0);
        if now < self.next_throw.max(brief.board.next_throw) || !is_free || is_exposed {
            return None;
        }
        let enemy = signs(bot, brief)
            .find(|place| THROWING_DISTANCES.contains(&place.distance(feet)))
            .and_then(|it| bot.here.floor_under(it));
        let at_an_enemy = |kind| Lob::at(bot, kind, enemy?.point, "an enemy is behind cover");
        let stormed = brief.board.plan.map(|plan| &brief.atlas.places[plan.place]).filter(|place| {
            task.work == Work::Go(place.point()) && STORMING_DISTANCES.contains(&place.point().distance(feet))
        });
        let flash = || Lob::at(bot, FireKind::Flash, stormed?.point(), "its team is going in");
        let smoke = || {
            let Work::Hold(post) = task.work else { return None };
            let mouth = bot
                .here
                .floor_under(post.watch)
                .filter(|_| brief.round.planted_at.is_some() && post.at.distance(feet) < 60.0)?;
            Lob::at(bot, FireKind::Smoke, mouth.point, "the enemy must come through there")
        };
        let lob =
            at_an_enemy(FireKind::Grenade).or_else(|| at_an_enemy(FireKind::Flash)).or_else(flash).or_else(smoke)?;
        (self.next_throw, brief.board.next_throw) = (now + THROW_SECONDS, now + TEAM_THROW_SECONDS);
        Some(Start::silent(lob))
    }

    /// Call on every tick, after the actions above.
    pub fn assist(&self, bot: &mut Situation, task: Option<Task>, above: Above) {
        bot.requests.is_in_a_hurry = task.is_some_and(|task| matches!(task.work, Work::Run(_))) && !above.has::<Duel>();
        if bot.shoot_at_the_target() || bot.requests.firing().is_some() || shoot_through_cover(bot) {
            return;
        }
        let ahead = self.ahead.filter(|_| !bot.requests.is_stationed);
        self.sign.or(ahead).into_iter().for_each(|point| bot.requests.look(Priority::Glance, Look::At(point)));
        if self.walks && !above.has::<TakeCover>() {
            bot.requests.pace = Some(bot.catalogue.tempo.silent_speed * WALKING_SHARE);
        }
    }
}
