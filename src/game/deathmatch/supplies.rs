//! Which item is most worth fetching: what it would do for the bot, against the way there.

use super::rulebook::{Benefit, Class, Fire, Rulebook};
use crate::bot::{Hud, Outlook, Sight, Site};
use crate::movement::Context;
use glam::Vec3;

const FULL: f32 = 100.0;
/// Added to every route, so that the nearest trifle does not always win, in seconds.
const BOTHER_SECONDS: f32 = 2.0;
/// Worth for each second of the way, below which a bot would sooner look for a fight.
const MIN_APPEAL: f32 = 1.0;
/// An item is not made out from further off, in units.
const SIGHT_DISTANCE: f32 = 1200.0;
/// One that goes while the bot is this near was taken just now, in units.
const WITNESS_DISTANCE: f32 = 96.0;
/// How long a place that could not be reached is left alone, in seconds.
const SULK_SECONDS: f64 = 45.0;
/// What is left of an item's appeal if an enemy is nearer to it.
const CONTESTED_SHARE: f32 = 0.15;

#[derive(Debug, Clone, Copy)]
pub(super) struct Pick {
    pub site: usize,
    pub reason: &'static str,
    pub appeal: f32,
}

/// What the bot has.
pub(super) struct Needs<'a> {
    pub rulebook: &'a Rulebook,
    pub hud: &'a Hud,
    pub health: f32,
    pub has_long_jump: bool,
    /// The worth of its best gun.
    pub firepower: f32,
}

impl Needs<'_> {
    /// How much more ammunition for a weapon is worth.
    fn of_ammunition(&self, weapon: &str, pouch: usize) -> f32 {
        let Some(weapon) = self.hud.of_class(weapon) else { return 0.0 };
        let Some(pouch) = weapon.pouches[pouch] else { return 0.0 };
        let lack = 1.0 - self.hud.count(pouch) as f32 / pouch.capacity.max(1) as f32;
        let class = self.rulebook.class_or_unknown(&weapon.class);
        let worth = class.worth;
        let share = match self.hud.carries(weapon) {
            // It would bring back a better gun than any that is loaded.
            true if worth > self.firepower && class.fires().iter().any(Fire::is_gun) => 0.7,
            true => 0.3,
            false => 0.04,
        };
        worth * share * lack.max(0.0).powi(2)
    }

    pub fn worth_of(&self, name: &str, class: &Class) -> (f32, &'static str) {
        let lack = |has: f32| (FULL - has).clamp(0.0, class.amount);
        match class.gives {
            Some(Benefit::Health) => {
                (lack(self.health) * (0.4 + 3.0 * (1.0 - self.health / FULL).max(0.0).powi(2)), "hurt")
            }
            Some(Benefit::Armour) => (lack(self.hud.armour) * 1.1, "short of armour"),
            Some(Benefit::LongJump) => (if self.has_long_jump { 0.0 } else { class.worth }, "has no long jump"),
            None if !class.feeds.is_empty() => {
                let worths = class.feeds.iter().map(|weapon| self.of_ammunition(weapon, class.pouch));
                (worths.fold(0.0, f32::max), "short of ammunition")
            }
            None => match self.hud.of_class(name) {
                Some(weapon) if self.hud.carries(weapon) => (self.of_ammunition(name, 0), "short of ammunition"),
                Some(_) if !class.fires().iter().any(Fire::is_gun) => (class.worth * 0.6, "something to throw or lay"),
                Some(_) if class.worth > self.firepower => (class.worth * 1.3 - self.firepower, "a better weapon"),
                Some(_) => (class.worth * 0.3, "another weapon"),
                None => (class.worth * 0.2, "does not know what it is"),
            },
        }
    }
}

/// When the bot expects each site to be stocked again. It keeps this from one life to the next.
#[derive(Default)]
pub(super) struct Supplies {
    back_at: Vec<f64>,
    last_looked_at: usize,
}

impl Supplies {
    pub fn expects(&self, site: usize, time: f64) -> bool {
        self.back_at.get(site).is_none_or(|&back_at| back_at <= time)
    }

    fn note(&mut self, site: usize, back_at: f64) {
        self.back_at.resize(self.back_at.len().max(site + 1), 0.0);
        self.back_at[site] = back_at;
    }

    pub fn note_taken(&mut self, rulebook: &Rulebook, sites: &[Site], site: usize, now: f64) {
        self.note(site, now + f64::from(rulebook.class_or_unknown(&sites[site].class).respawn));
    }

    pub fn note_out_of_reach(&mut self, site: usize, now: f64) {
        self.note(site, now + SULK_SECONDS);
    }

    /// Takes in the sites at the bot's feet, the one that it is making for, and one other.
    pub fn look(&mut self, cx: &Context, rulebook: &Rulebook, sites: &[Site], sight: &Sight, wanted: Option<usize>) {
        self.last_looked_at = (self.last_looked_at + 1) % sites.len().max(1);
        for (index, site) in sites.iter().enumerate() {
            let distance_squared = site.landmark.distance_squared(cx.me.origin);
            let is_underfoot = distance_squared < WITNESS_DISTANCE.powi(2);
            let is_looked_at = wanted == Some(index) || index == self.last_looked_at;
            if !is_underfoot && !is_looked_at || site.is_stocked == self.expects(index, cx.now) {
                continue;
            }
            let respawn = f64::from(rulebook.class_or_unknown(&site.class).respawn);
            if is_underfoot && !site.is_stocked && cx.world.scene.has_line_of_fire(cx.me.eyes(), site.landmark) {
                self.note(index, cx.now + respawn);
            } else if distance_squared < SIGHT_DISTANCE.powi(2) && sight.sees_point(site.landmark) {
                match site.is_stocked {
                    // It was taken at some time in the last period.
                    false => self.note(index, cx.now + respawn / 2.0),
                    // A wait of over half a period stands, as it may be for a place that is out of reach.
                    true if self.back_at[index] - cx.now < respawn / 2.0 => self.note(index, cx.now),
                    true => {}
                }
            }
        }
    }

    /// The site with the most appeal, if any has enough. One that lies towards a `threat` has less.
    pub fn choose(&self, cx: &mut Context, outlook: Outlook, needs: &Needs, threat: Option<Vec3>) -> Option<Pick> {
        const WHIM: f32 = 0.35;
        let (around, here) = (outlook.around, cx.baked_underfoot()?);
        let origin = around.distances.origin(here)?;
        let mut best: Option<Pick> = None;
        for (index, site) in around.sites.iter().enumerate() {
            let Some(cost) = around.distances.cost(origin, index) else { continue };
            if !self.expects(index, cx.now + f64::from(cost) / 2.0) {
                continue;
            }
            let name = needs.rulebook.true_name(&site.class);
            let class = needs.rulebook.class_or_unknown(name);
            let (worth, reason) = needs.worth_of(name, class);
            let stay = if site.fixture.is_some() { class.seconds_to_drain() } else { 0.0 };
            let is_contested = threat.is_some_and(|threat| {
                site.fixture.is_some() || threat.distance(site.spot.point) < here.point.distance(site.spot.point)
            });
            let appeal = worth / (cost + stay + BOTHER_SECONDS) * if is_contested { CONTESTED_SHARE } else { 1.0 };
            let appeal = appeal * (1.0 + (cx.random.f32() - 0.5) * WHIM);
            if appeal > best.map_or(MIN_APPEAL, |best| best.appeal)
                && outlook.reach.is_round_trip(here.poly, site.spot.poly)
            {
                best = Some(Pick { site: index, reason, appeal });
            }
        }
        best
    }
}
