//! With enemies heard on all sides and none in sight: which of them to keep the crosshair on.

use crate::bot::behaviour::{Look, Priority, Situation};
use crate::map::Hull;
use crate::world::NoiseKind;
use glam::Vec3;

/// A sign counts for less as it ages, and for nothing after this long, in seconds.
const SIGN_SECONDS: f64 = 2.0;
/// Added to every distance, so that the nearest sign does not always win, in units.
const OVERHEAD_DISTANCE: f32 = 300.0;
/// A sign counts for half when it lies this far behind a wall, in units.
const HALVING_DEPTH: f32 = 250.0;
/// What a blow counts for beside a sound, and the sign that is being watched beside another.
const BLOW_WEIGHT: f32 = 4.0;
const WATCHED_WEIGHT: f32 = 1.3;
/// A sign that counts for less does not take the eyes from the way.
const FAINTEST_MENACE: f32 = 0.005;
/// With a sign this near, in units, the eyes are not given to hopping, and with one that near the feet make no sound.
const WARY_DISTANCE: f32 = 1100.0;
const STALKING_DISTANCE: f32 = 500.0;
const SILENT_SHARE: f32 = 0.95;
/// Above the middle of a body, in units.
const HEAD_HEIGHT: f32 = 24.0;

#[derive(Default)]
pub(crate) struct Lookout {
    /// Who is watched for, and where.
    watched: Option<(usize, Vec3)>,
}

impl Lookout {
    /// The enemy who is likeliest to have the next shot at the bot.
    fn choose(&self, bot: &Situation) -> Option<(usize, Vec3)> {
        let (eyes, now, mut best) = (bot.me.eyes(), bot.now, (FAINTEST_MENACE, None));
        for sign in bot.knowledge.enemies.signs(now).filter(|sign| now - sign.time < SIGN_SECONDS) {
            let head = sign.place + sign.velocity.with_z(0.0) * 0.15 + Vec3::Z * HEAD_HEIGHT;
            let weight = match sign.heard {
                Some(NoiseKind::Blow) => BLOW_WEIGHT,
                _ if self.watched.is_some_and(|(enemy, _)| enemy == sign.enemy) => WATCHED_WEIGHT,
                _ => 1.0,
            };
            let (freshness, distance) = (1.0 - ((now - sign.time) / SIGN_SECONDS) as f32, head.distance(eyes));
            let in_the_open = weight * freshness * OVERHEAD_DISTANCE / (distance + OVERHEAD_DISTANCE);
            if in_the_open > best.0 && distance > HEAD_HEIGHT {
                let depth = bot.here.scene.trace(Hull::Point, eyes, head).end.distance(head);
                let menace = in_the_open / (1.0 + depth / HALVING_DEPTH);
                best = if menace > best.0 { (menace, Some((sign.enemy, head))) } else { best };
            }
        }
        best.1
    }

    /// Call at each decision with no target. False if there is nothing to watch.
    pub fn assist(&mut self, bot: &mut Situation) -> bool {
        if bot.is_reviewing {
            self.watched = self.choose(bot);
        }
        bot.knowledge.enemies.awaited = self.watched.map(|(enemy, _)| enemy).filter(|&enemy| enemy != 0);
        let Some((_, head)) = self.watched else { return false };
        let distance = head.distance(bot.me.eyes());
        bot.requests.is_wary = distance < WARY_DISTANCE;
        let is_unnoticed = bot.knowledge.hit_at.is_none_or(|then| bot.now - then > SIGN_SECONDS);
        if distance < STALKING_DISTANCE
            && is_unnoticed
            && bot.requests.movement().destination().is_some()
            && !bot.requests.is_in_a_hurry
        {
            bot.requests.pace = Some(bot.catalogue.tempo.silent_speed * SILENT_SHARE);
        }
        bot.requests.look(Priority::Glance, Look::At(head));
        true
    }
}
