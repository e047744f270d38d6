//! The throws that a bot thinks of by itself.

use super::super::state::Brief;
use super::super::variant::Variant;
use super::task::{Task, Work};
use super::wariness::{is_exposed, signs};
use crate::bot::actions::{Lob, Throw, end_of_the_view, in_slot};
use crate::bot::behaviour::{Above, Move, Priority, Situation};
use crate::bot::catalogue::FireKind;
use crate::bot::combat::{Choice, usable};
use crate::world::could_blind;
use glam::Vec3;

/// A grenade is thrown at an enemy within these distances, in units.
pub(super) const THROWING_DISTANCES: std::ops::Range<f32> = 450.0..1100.0;
/// Between two tries at a throw by one bot and by one team, and between two thoughts of one. In seconds.
const THROW_SECONDS: f64 = 5.0;
const TEAM_THROW_SECONDS: f64 = 1.5;
const THOUGHT_SECONDS: f64 = 0.3;
/// With no sign of an enemy, each kind is thrown where so many are expected within so many units.
const WORTH_A_FLASH: f32 = 0.6;
const CORNER_DISTANCE: f32 = 350.0;
const FLASH_RADIUS: f32 = 450.0;
const WORTH_A_BLAST: f32 = 0.45;
const BLAST_RADIUS: f32 = 220.0;
/// One who has only grenades thinks of a throw this often, and aims where the enemy will be this much later. In seconds.
const GRENADIER_SECONDS: f64 = 0.6;
const LEAD_SECONDS: f32 = 0.7;
/// A flash has gone off this long after its throw was last seen to be under way, in seconds.
const FLASH_SECONDS: f64 = 1.8;
/// A bot takes this long to stop, in seconds.
const STOPPING_SECONDS: f32 = 0.25;

#[derive(Default)]
pub(super) struct Grenades {
    next_throw: f64,
    /// As on the board.
    flash: Option<(Vec3, f64)>,
}

/// The grenade that a bot must fight with, having no gun or being on that level of a GunGame.
pub(super) fn only_weapon(bot: &Situation, brief: &Brief) -> Option<Choice> {
    let has_a_gun = in_slot(bot, 1).is_some() || in_slot(bot, 2).is_some() && !brief.variant.contains(Variant::GUNGAME);
    let mut weapons = usable(bot.catalogue, &bot.knowledge.hud).map(|(choice, _)| choice);
    (!has_a_gun).then(|| weapons.find(|choice| choice.fire.kind == FireKind::Grenade))?
}

impl Grenades {
    /// Warns the team of the bot's own flash, and takes in its warning.
    pub fn call_flashes(&mut self, now: f64, brief: &mut Brief, above: Above) {
        let own = above.find::<Throw>().and_then(|throw| Some((throw.flash?, now + FLASH_SECONDS)));
        brief.board.flash = own.or(brief.board.flash).filter(|&(_, until)| now < until);
        self.flash = brief.board.flash;
    }

    /// Stops short of where a friend's flash would be seen. Call on every tick with no enemy in sight.
    pub fn wait_for_the_flash(&self, bot: &mut Situation) {
        let Some((flash, _)) = self.flash.filter(|&(_, until)| bot.now < until && !bot.navigator.is_mid_traversal())
        else {
            return;
        };
        let (scene, eyes) = (bot.here.scene, bot.me.eyes());
        if could_blind(scene, flash, eyes + bot.me.velocity * STOPPING_SECONDS) && !scene.has_line_of_fire(flash, eyes)
        {
            bot.requests.go(Priority::Task, Move::Pause(Default::default()));
            bot.requests.is_stationed = true;
        }
    }

    /// For a bot that has nothing else, at its target or at a sign of one.
    pub fn for_want_of_a_gun(&mut self, bot: &Situation, brief: &Brief) -> Option<Lob> {
        let seen = bot.target().map(|(_, seen)| seen.origin + seen.velocity.with_z(0.0) * LEAD_SECONDS);
        let mut places = seen.into_iter().chain(signs(bot, brief)).filter(|_| bot.now >= self.next_throw);
        let place = places.find(|place| THROWING_DISTANCES.contains(&place.distance(bot.me.origin)))?;
        drop(places);
        self.next_throw = bot.now + GRENADIER_SECONDS;
        Lob::at(bot, FireKind::Grenade, bot.here.floor_under(place)?.point, "it has no gun")
    }

    /// For a bot that no enemy is about to see.
    pub fn at_leisure(&mut self, bot: &Situation, brief: &mut Brief, task: Task) -> Option<Lob> {
        let (feet, now) = (bot.me.feet(), bot.now);
        let is_free = matches!(task.work, Work::Go(_) | Work::Hold(_) | Work::Guard(_))
            && bot.me.on_ground()
            && !bot.navigator.is_mid_traversal();
        let has_one = || {
            usable(bot.catalogue, &bot.knowledge.hud)
                .any(|(it, _)| matches!(it.fire.kind, FireKind::Flash | FireKind::Grenade))
        };
        if now < self.next_throw.max(brief.board.next_throw) || !is_free || !has_one() {
            return None;
        }
        self.next_throw = now + THOUGHT_SECONDS;
        if is_exposed(bot, brief) {
            return None;
        }
        let is_at_a_corner = end_of_the_view(bot).is_none_or(|end| end.distance(feet) < CORNER_DISTANCE);
        let sign = signs(bot, brief).find(|place| THROWING_DISTANCES.contains(&place.distance(feet)));
        let at_a_sign = |kind| Lob::at(bot, kind, bot.here.floor_under(sign?)?.point, "an enemy is behind cover");
        let mut at_a_guess = |kind, radius: f32, least: f32| {
            let (map, goal) = (
                bot.tactics?,
                task.work.place().filter(|goal| is_at_a_corner && goal.distance(feet) > CORNER_DISTANCE)?,
            );
            let lob = Lob::at(bot, kind, feet, "an enemy is expected there")?;
            let is_ahead =
                |at: Vec3| THROWING_DISTANCES.contains(&at.distance(feet)) && at.distance(goal) < feet.distance(goal);
            let densest = brief.board.belief.as_mut()?.densest(radius, |cell| is_ahead(map.cells.points[cell]));
            densest.filter(|&(_, count)| count > least).map(|(place, _)| lob.aimed_at(place))
        };
        let is_advancing = matches!(task.work, Work::Go(_));
        let lob = (at_a_guess(FireKind::Flash, FLASH_RADIUS, WORTH_A_FLASH))
            .or_else(|| at_a_sign(FireKind::Grenade))
            .or_else(|| at_a_guess(FireKind::Grenade, BLAST_RADIUS, WORTH_A_BLAST))
            .or_else(|| at_a_sign(FireKind::Flash).filter(|_| is_advancing))?;
        (self.next_throw, brief.board.next_throw) = (now + THROW_SECONDS, now + TEAM_THROW_SECONDS);
        Some(lob)
    }
}
