//! The throws that a bot thinks of by itself.

use super::super::state::Brief;
use super::super::variant::Variant;
use super::task::{Task, Work};
use super::wariness::{is_exposed, signs};
use crate::bot::actions::{Lob, Throw, end_of_the_view, in_slot, is_about_to_appear};
use crate::bot::behaviour::{Above, Move, Priority, Situation};
use crate::bot::catalogue::FireKind;
use crate::bot::combat::{Choice, usable};
use crate::world::could_blind;
use glam::Vec3;

/// A grenade is thrown at an enemy within these distances, in units.
pub(super) const THROWING_DISTANCES: std::ops::Range<f32> = 450.0..1100.0;
/// Between two tries at a throw by one bot and by one team, and between two thoughts of one. In seconds.
const THROW_SECONDS: f64 = 2.5;
const TEAM_THROW_SECONDS: f64 = 0.6;
const THOUGHT_SECONDS: f64 = 0.3;
/// With no sign of an enemy, each kind is thrown where so many are expected within so many units.
const WORTH_A_FLASH: f32 = 0.4;
const FLASH_RADIUS: f32 = 450.0;
const WORTH_A_BLAST: f32 = 0.45;
const BLAST_RADIUS: f32 = 220.0;
/// One is thrown round a corner from this near, and over a wall that is lower than that. In units.
const CORNER_DISTANCE: f32 = 500.0;
const SUMMIT_HEIGHT: f32 = 200.0;
/// One who has only grenades thinks of a throw this often, and aims where the enemy will be this much later. In seconds.
const GRENADIER_SECONDS: f64 = 0.6;
const LEAD_SECONDS: f32 = 0.7;
/// A flash has gone off this long after its throw was last seen to be under way, in seconds.
const FLASH_SECONDS: f64 = 1.8;
/// Those who saw it are of little use for this long, in seconds.
const DAZZLE_SECONDS: f64 = 4.0;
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

/// A blast for an enemy who is behind something low or thin. One who is deep behind walls is out of reach.
fn at_a_sign(bot: &Situation, brief: &Brief) -> Option<Lob> {
    let (feet, scene) = (bot.me.feet(), bot.here.scene);
    let is_in_reach = |&place: &Vec3| {
        let summit = feet.midpoint(place) + Vec3::Z * SUMMIT_HEIGHT;
        THROWING_DISTANCES.contains(&place.distance(feet))
            && (is_about_to_appear(bot, place)
                || [bot.me.eyes(), place].iter().all(|&end| scene.has_line_of_fire(end, summit)))
    };
    let place = bot.here.floor_under(signs(bot, brief).find(is_in_reach)?)?.point;
    Lob::at(bot, FireKind::Grenade, place, "an enemy is behind cover")
}

/// For whoever is expected to be watching the corner that the bot is about to turn.
fn round_the_corner(bot: &Situation, brief: &mut Brief, task: Task) -> Option<Lob> {
    let (map, feet, belief) = (bot.tactics?, bot.me.feet(), brief.board.belief.as_mut()?);
    let corner =
        end_of_the_view(bot).filter(|end| end.distance(feet) < CORNER_DISTANCE && matches!(task.work, Work::Go(_)))?;
    let (here, beyond) = (map.cells.at(feet)?, map.cells.at(corner)?);
    let watches = |cell| {
        map.sight.sees(beyond, cell)
            && !map.sight.sees(here, cell)
            && map.cells.points[cell].distance(feet) < THROWING_DISTANCES.end
    };
    let kinds = [(FireKind::Flash, FLASH_RADIUS, WORTH_A_FLASH), (FireKind::Grenade, BLAST_RADIUS, WORTH_A_BLAST)];
    // A second flash blinds nobody further, and the team waits for only one.
    let is_called = brief.board.flash.is_some();
    kinds.into_iter().filter(|&(kind, ..)| kind != FireKind::Flash || !is_called).find_map(|(kind, radius, least)| {
        let lob = Lob::at(bot, kind, feet, "an enemy is expected there")?;
        belief.densest(radius, watches).filter(|&(_, count)| count > least).map(|(place, _)| lob.aimed_at(place))
    })
}

impl Grenades {
    /// Warns the team of the bot's own flash, and takes in its warning.
    pub fn call_flashes(&mut self, now: f64, brief: &mut Brief, above: Above) {
        let own = above.find::<Throw>().and_then(|throw| Some((throw.flash?, now + FLASH_SECONDS)));
        brief.board.flash = own.or(brief.board.flash).filter(|&(_, until)| now < until);
        self.flash = brief.board.flash;
        brief.board.dazzled_until = self.flash.map_or(brief.board.dazzled_until, |(_, until)| until + DAZZLE_SECONDS);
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
        let now = bot.now;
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
        let lob = at_a_sign(bot, brief).or_else(|| round_the_corner(bot, brief, task))?;
        (self.next_throw, brief.board.next_throw) = (now + THROW_SECONDS, now + TEAM_THROW_SECONDS);
        Some(lob)
    }
}
