//! The footwork of a fight that a shot or two decides. The arbiter stops the legs for each exact shot.

use super::cover::TakeCover;
use super::footwork::Footwork;
use super::pursue::Chase;
use crate::bot::behaviour::{Action, Move, Priority, Situation, Start, Transition};
use crate::bot::catalogue::FireMode;
use glam::{Vec2, Vec3};

/// A gun is out of its range where its first shot strays this far, in units.
const USELESS_STRAY: f32 = 40.0;
/// An enemy who has gone out of sight is waited for this long, in seconds.
const LINGERING_SECONDS: f64 = 0.9;
/// A hit slows the legs to a crawl for about this long, in seconds. That dodges nothing, and adds to the gun's kick.
const STAGGER_SECONDS: f64 = 0.7;

/// Steps from side to side where it keeps the target in view, closes in if the gun needs that, and hides to reload.
#[derive(Default)]
pub(crate) struct Duel {
    footwork: Footwork,
    chase: Chase,
    has_sought_cover: bool,
    has_no_way: bool,
}

fn is_out_of_range(fire: &FireMode, distance: f32) -> bool {
    distance > fire.range || fire.spread.to_radians() * distance > USELESS_STRAY
}

/// Whether the gun that the bot wants is in its hands, and empty.
pub(crate) fn must_reload(bot: &Situation) -> bool {
    let is_wanted = |id| bot.targeting.weapon.is_some_and(|choice| choice.id == id);
    bot.knowledge.hud.drawn().is_some_and(|held| held.clip == Some(0) && is_wanted(held.id))
}

impl Action for Duel {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        bot.requests.is_stationed = true;
        let Some((_, seen)) = bot.target() else {
            let is_awaited = |lead: crate::bot::Lead| lead.heard.is_none() && bot.now - lead.time < LINGERING_SECONDS;
            bot.requests.go(Priority::Task, Move::Hold);
            return if bot.targeting.lead.is_some_and(is_awaited) {
                Transition::Continue
            } else {
                Transition::Done("it is gone")
            };
        };
        if !must_reload(bot) {
            self.has_sought_cover = false;
        } else if !std::mem::replace(&mut self.has_sought_cover, true)
            && let Some(cover) = TakeCover::from(bot, seen.origin + seen.head, must_reload)
        {
            return Transition::SuspendFor(Start::new(cover, "taking cover", "", "its gun is empty"));
        }
        let offset = seen.origin - bot.me.origin;
        let fire = bot.targeting.weapon_or_best_gun().map(|gun| gun.fire);
        if !self.has_no_way && fire.is_some_and(|fire| is_out_of_range(&fire, offset.length())) {
            self.has_no_way = matches!(self.chase.follow(bot, seen.origin - Vec3::Z * seen.half_size.z), Some(Err(_)));
            return Transition::Continue;
        }
        if bot.knowledge.hit_at.is_some_and(|then| bot.now - then < STAGGER_SECONDS) {
            bot.requests.go(Priority::Task, Move::Hold);
            return Transition::Continue;
        }
        let Situation { here, navigator, random, .. } = bot;
        let (towards, eyes) = (offset.truncate().normalize_or(Vec2::X), here.me.eyes() - here.me.feet());
        let keeps_the_view = |[from, to]: [Vec3; 2]| {
            [0.5, 1.0]
                .iter()
                .all(|&share| here.scene.has_line_of_fire(from.lerp(to, share) + eyes, seen.origin + seen.head))
        };
        let end =
            self.footwork.next(here, navigator.is_blocked(), random, keeps_the_view, |way| way.perp_dot(towards).abs());
        bot.requests.go(Priority::Task, end.map_or(Move::Hold, Move::Towards));
        Transition::Continue
    }
}
