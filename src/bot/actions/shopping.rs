//! Which item is most worth fetching: what it would do for the bot, against the way there.

use crate::bot::behaviour::Situation;
use crate::bot::catalogue::{Benefit, Catalogue, Class, FireMode};
use crate::bot::perception::Hud;
use glam::Vec3;

const FULL: f32 = 100.0;
/// What a point of each is worth. One of armour stops two of damage, and health is worth more as it runs out.
const ARMOUR_WORTH: f32 = 2.2;
const HEALTH_WORTH: f32 = 1.0;
/// Added to every route, so that the nearest trifle does not always win, in seconds.
const OVERHEAD_SECONDS: f32 = 2.0;
/// Worth for each second of the way, below which a bot would sooner look for a fight.
const MIN_APPEAL: f32 = 1.0;
/// What is left of an item's appeal if an enemy is nearer to it.
const CONTESTED_SHARE: f32 = 0.15;
/// An item that only a feat leads to is there when it is wanted, and its ledge is a place of vantage.
const OUTPOST_FACTOR: f32 = 3.0;
/// Each appeal is varied at random by up to this share, so that bots do not all choose alike.
const JITTER: f32 = 0.35;
/// A favourite weapon has at least this share of its worth, whatever the bot has.
const FAVOURITE_SHARE: f32 = 0.6;
/// What is thrown or laid has this share of its worth, whatever guns the bot has.
const ORDNANCE_SHARE: f32 = 0.8;
/// How often the choice is made again, in seconds.
const SHOPPING_SECONDS: f64 = 1.0;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Pick {
    pub spot: usize,
    pub reason: &'static str,
    pub appeal: f32,
}

/// What the bot has.
pub(super) struct Needs<'a> {
    catalogue: &'a Catalogue,
    hud: &'a Hud,
    health: f32,
    has_long_jump: bool,
    /// The worth of its best gun.
    firepower: f32,
}

impl<'a> Needs<'a> {
    pub fn of(bot: &'a Situation) -> Self {
        let (Situation { catalogue, knowledge, here, .. }, firepower) = (bot, bot.targeting.firepower());
        Self { catalogue, hud: &knowledge.hud, health: here.health, has_long_jump: here.me.has_long_jump, firepower }
    }

    /// How much more ammunition for a weapon is worth.
    fn of_ammunition(&self, weapon: &str, pouch: usize) -> f32 {
        let Some(weapon) = self.hud.of_class(weapon).filter(|_| !self.hud.forbids(weapon)) else { return 0.0 };
        let Some(pouch) = weapon.pouches[pouch] else { return 0.0 };
        let lack = 1.0 - self.hud.count(pouch) as f32 / pouch.capacity.max(1) as f32;
        let class = self.catalogue.class_or_unknown(&weapon.class);
        let worth = class.worth;
        let share = match self.hud.carries(weapon) {
            // It would bring back a better gun than any that is loaded.
            true if worth > self.firepower && class.fires().iter().any(FireMode::is_gun) => 0.7,
            true => 0.3,
            false => 0.04,
        };
        worth * share * lack.max(0.0).powi(2)
    }

    pub fn worth_of(&self, name: &str, class: &Class) -> (f32, &'static str) {
        let lack = |has: f32| (class.limit - has).clamp(0.0, class.amount);
        match class.gives {
            Some(Benefit::Health) => {
                (lack(self.health) * (HEALTH_WORTH + 3.0 * (1.0 - self.health / FULL).max(0.0).powi(2)), "hurt")
            }
            Some(Benefit::Armour) => {
                let gain = |share: f32| (class.amount * share - self.hud.armour * self.hud.armour_absorbs).max(0.0);
                (class.absorbs.map_or(lack(self.hud.armour), gain) * ARMOUR_WORTH, "short of armour")
            }
            Some(Benefit::Power) => (class.worth, "a power-up"),
            Some(Benefit::LongJump) => (if self.has_long_jump { 0.0 } else { class.worth }, "has no long jump"),
            None if !class.feeds.is_empty() => {
                let worths = class.feeds.iter().map(|weapon| self.of_ammunition(weapon, class.pouch));
                (worths.fold(0.0, f32::max), "short of ammunition")
            }
            None if self.hud.forbids(name) => (0.0, "may not use it"),
            None => match self.hud.of_class(name) {
                Some(weapon) if self.hud.carries(weapon) => (self.of_ammunition(name, 0), "short of ammunition"),
                Some(_) if self.hud.favours(name) => {
                    ((class.worth * 1.3 - self.firepower).max(class.worth * FAVOURITE_SHARE), "a favourite weapon")
                }
                Some(_) if !class.fires().iter().any(FireMode::is_gun) => {
                    (class.worth * ORDNANCE_SHARE, "something to throw or lay")
                }
                Some(_) if class.worth > self.firepower => (class.worth * 1.3 - self.firepower, "a better weapon"),
                Some(_) => (class.worth * 0.3, "another weapon"),
                None => (class.worth * 0.2, "does not know what it is"),
            },
        }
    }
}

/// How long a bot that is so many seconds from a big item would wait for it, if it has timed that and the wait is short.
pub(super) fn wait_for(bot: &Situation, spot: usize, way: f32) -> Option<f32> {
    const LONGEST_WAIT_SECONDS: f32 = 3.0;
    let left = (bot.tactics.and(bot.knowledge.items.timed_return(spot))? - bot.now) as f32;
    let is_worth_it = || bot.catalogue.class_or_unknown(&bot.items.spots[spot].class).is_worth_timing();
    (left > 0.0 && left - way < LONGEST_WAIT_SECONDS && is_worth_it()).then_some((left - way).max(0.0))
}

/// The spot with the most appeal, if any has enough. One that lies towards a `threat` has less.
fn best_pick(bot: &mut Situation, threat: Option<Vec3>) -> Option<Pick> {
    let mut random = bot.random.fork();
    let (needs, from, distances) = (Needs::of(bot), bot.here.baked_underfoot()?, bot.items.distances?);
    let (origin, mut best) = (distances.origin(from)?, None::<Pick>);
    for (spot, item) in bot.items.spots.iter().enumerate() {
        let Some(cost) = distances.cost(origin, spot) else { continue };
        let timed = wait_for(bot, spot, cost);
        if timed.is_none() && !bot.knowledge.items.expects(spot, bot.now + f64::from(cost) / 2.0) {
            continue;
        }
        let name = needs.catalogue.true_name(&item.class);
        let class = needs.catalogue.class_or_unknown(name);
        let (worth, reason) = needs.worth_of(name, class);
        let reason = if timed.is_some() { "it is about to come back" } else { reason };
        let stay = if item.fixture.is_some() { class.seconds_to_drain() } else { timed.unwrap_or(0.0) };
        let is_contested = threat.is_some_and(|threat| {
            item.fixture.is_some() || threat.distance(item.spot.point) < from.point.distance(item.spot.point)
        });
        let appeal = worth / (cost + stay + OVERHEAD_SECONDS) * if is_contested { CONTESTED_SHARE } else { 1.0 };
        let appeal = appeal * if bot.reach.entrances_to(item.spot.poly).is_empty() { 1.0 } else { OUTPOST_FACTOR };
        let appeal = appeal * (1.0 + (random.f32() - 0.5) * JITTER);
        let is_safe = || bot.can_visit(from, item.spot) && !bot.here.is_to_be_shunned(item.spot.point);
        if appeal > best.map_or(MIN_APPEAL, |best| best.appeal) && is_safe() {
            best = Some(Pick { spot, reason, appeal });
        }
    }
    best
}

#[derive(Default)]
pub(crate) struct Shopping {
    pick: Option<Pick>,
    chosen_at: Option<f64>,
    next_choice: f64,
}

impl Shopping {
    /// Puts the next choice off until so long after the last.
    pub fn rest(&mut self, seconds: f64) {
        self.next_choice = self.chosen_at.map_or(0.0, |then| then + seconds);
    }

    /// The item to fetch. The one at the spot `under_way` stays the choice while it is still there and wanted.
    pub fn choose(&mut self, bot: &mut Situation, under_way: Option<usize>, threat: Option<Vec3>) -> Option<Pick> {
        let (now, catalogue) = (bot.now, bot.catalogue);
        let old = self.pick.filter(|pick| {
            let item = &bot.items.spots[pick.spot];
            let name = catalogue.true_name(&item.class);
            let seconds = item.spot.point.distance(bot.me.origin) / bot.here.graph.speed;
            (bot.knowledge.items.expects(pick.spot, now + f64::from(seconds))
                || wait_for(bot, pick.spot, seconds).is_some())
                && Needs::of(bot).worth_of(name, catalogue.class_or_unknown(name)).0 > 0.0
        });
        let has_lost_its_pick = old.is_none() && self.pick.is_some();
        if !has_lost_its_pick && (now < self.next_choice || !bot.me.on_ground()) {
            return old;
        }
        let new = best_pick(bot, threat);
        // A change of mind wastes the way that has been come.
        let is_no_better = |old: &Pick| new.is_none_or(|new| new.spot != old.spot && new.appeal < old.appeal * 1.5);
        self.pick = old.filter(|old| under_way == Some(old.spot) && is_no_better(old)).or(new);
        (self.chosen_at, self.next_choice) = (Some(now), now + SHOPPING_SECONDS);
        self.pick
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bot::fixture::catalogue_of;

    const ITEMS: &str = "[green]\ngives armour\namount 100\nabsorbs 0.3\n[mega]\ngives health\namount 100\nlimit 250\n\
        [kit]\ngives health\n[quad]\ngives power\n";

    fn is_wanted(name: &str, hud: &Hud) -> bool {
        let catalogue = &catalogue_of(ITEMS);
        let needs = Needs { catalogue, hud, health: FULL, has_long_jump: false, firepower: 0.0 };
        needs.worth_of(name, catalogue.class_or_unknown(name)).0 > 0.0
    }

    #[test]
    fn in_full_health_only_what_goes_beyond_that_is_wanted() {
        assert_eq!(["kit", "mega", "quad"].map(|name| is_wanted(name, &Hud::default())), [false, true, true]);
    }

    #[test]
    fn armour_is_not_changed_for_one_that_would_stop_less() {
        let wants_green_over = |red| {
            let mut hud = Hud::default();
            (hud.armour, hud.armour_absorbs) = (red, 0.8);
            is_wanted("green", &hud)
        };
        assert_eq!([30.0, 50.0].map(wants_green_over), [true, false]);
    }
}
