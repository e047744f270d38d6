//! Which enemy a bot minds most, and which weapon it should hold.

use super::gunner::Gunner;
use super::weapon_choice::{Choice, Engagement, usable};
use crate::bot::catalogue::{Catalogue, FireKind};
use crate::bot::locale::Locale;
use crate::bot::perception::{Glimpse, Knowledge, Lead};
use crate::bot::persona::Skill;
use crate::map::{Hull, nearest_on_segment};
use crate::world::NoiseKind;
use glam::Vec3;

/// A bot keeps its eyes on where an enemy was, or was heard, for this long, in seconds.
pub(crate) const WARY_SECONDS: f64 = 1.5;
/// An enemy that slips out of sight this near is still being fought, for so long.
const BRAWL_RANGE: f32 = 160.0;
const BRAWL_SECONDS: f64 = 0.7;
/// An enemy who is turned towards the bot seems this share as far off.
const FACING_SHARE: f32 = 0.2;
/// Enemies within this many units of the target share a blast with it.
const CROWD_RADIUS: f32 = 160.0;
/// No enemy is expected to come nearer than this, in units.
const ARMS_LENGTH: f32 = 100.0;
/// With nobody in sight, the weapon is chosen this often, in seconds. One who has just gone may be back at once.
const IDLE_WEAPON_SECONDS: f64 = 0.6;

#[derive(Default)]
pub(crate) struct Targeting {
    /// The enemy to fight, and the most pressing sign of one that is out of sight.
    pub target: Option<usize>,
    pub lead: Option<Lead>,
    pub had_a_target_at: Option<f64>,
    /// The gun for this distance, and the one of most worth that has a shot left, with that worth.
    pub weapon: Option<Choice>,
    pub best_gun: Option<(Choice, f32)>,
    next_choice_of_weapon: f64,
    /// What it carried at the last choice.
    carried: u32,
    /// When the bot will have reacted to an enemy that is on its screen.
    next_reaction: Option<f64>,
}

/// Whether being thrown straight back from `target` would end at a wall or on the same floor.
pub(crate) fn has_room_for_recoil(here: &Locale, target: Vec3) -> bool {
    const THROW: f32 = 260.0;
    const DEEPEST_DROP: f32 = 96.0;
    let (scene, me) = (here.scene, here.me);
    let back = (me.origin - target).normalize_or_zero();
    let end = scene.trace(me.hull(), me.origin, me.origin + back.with_z(0.0) * THROW).end;
    me.on_ground() && back.z < 0.4 && !scene.trace(me.hull(), end, end - Vec3::Z * DEEPEST_DROP).is_clear()
}

impl Targeting {
    pub fn firepower(&self) -> f32 {
        self.best_gun.map_or(0.0, |(_, worth)| worth)
    }

    pub fn weapon_or_best_gun(&self) -> Option<Choice> {
        self.weapon.or(self.best_gun.map(|(gun, _)| gun))
    }

    fn brawler(&self, origin: Vec3, now: f64, knowledge: &Knowledge) -> Option<usize> {
        let is_at_hand = |last: &Glimpse| now - last.time < BRAWL_SECONDS && last.origin.distance(origin) < BRAWL_RANGE;
        self.target.filter(|&enemy| knowledge.enemies.last_seen(enemy).is_some_and(is_at_hand))
    }

    /// Whether the target has gone, or an enemy has been noticed while there was none.
    pub fn is_out_of_date(&self, origin: Vec3, now: f64, knowledge: &Knowledge) -> bool {
        match self.target {
            Some(enemy) => !knowledge.enemies.is_in_sight(enemy) && self.brawler(origin, now, knowledge).is_none(),
            None => self.next_reaction.is_some_and(|then| now >= then),
        }
    }

    /// Call after a look for enemies, to turn to one as soon as the bot has reacted.
    pub fn expect(&mut self, knowledge: &Knowledge, now: f64) {
        self.next_reaction = self.next_reaction.filter(|&then| then <= now).or(knowledge.enemies.next_reaction(now));
    }

    pub fn choose_target(&mut self, here: &Locale, knowledge: &Knowledge) {
        let (origin, forward, now, enemies) = (here.me.origin, here.me.view.forward(), here.now, &knowledge.enemies);
        // Turning takes time, and a change of target throws away the damage that has been done.
        let remoteness = |&(index, seen): &(usize, &Glimpse)| {
            let offset = seen.origin - origin;
            let loyalty = if self.target == Some(index) { 0.5 } else { 1.0 };
            let menace = if seen.faces(origin) { FACING_SHARE } else { 1.0 };
            (offset.length() + 200.0) * (2.0 - offset.normalize_or_zero().dot(forward)) * loyalty * menace
        };
        let brawler = self.brawler(origin, now, knowledge);
        let best = enemies.in_sight(now).min_by(|a, b| remoteness(a).total_cmp(&remoteness(b)));
        let best = best.filter(|(_, seen)| brawler.is_none() || seen.origin.distance(origin) < BRAWL_RANGE);
        let preferred = enemies.in_sight(now).find(|&(index, _)| enemies.preferred.or(knowledge.quarry) == Some(index));
        self.target = preferred.or(best).map(|(index, _)| index).or(brawler);
        self.next_reaction = enemies.next_reaction(now);
        self.had_a_target_at = self.target.map(|_| now).or(self.had_a_target_at);
        let staleness = |lead: &Lead| {
            let urgency = if lead.heard == Some(NoiseKind::Blow) { 1000.0 } else { 0.0 };
            lead.place.distance(origin) + (now - lead.time) as f32 * 300.0 - urgency
        };
        self.lead = enemies.leads(origin, now).min_by(|a, b| staleness(a).total_cmp(&staleness(b)));
    }

    pub fn choose_weapon(
        &mut self,
        here: &Locale,
        knowledge: &Knowledge,
        table: (&Catalogue, &Skill),
        gunner: &Gunner,
    ) {
        let ((catalogue, skill), hud, eyes, now) = (table, &knowledge.hud, here.me.eyes(), here.now);
        let target = self.target.and_then(|enemy| knowledge.enemies.last_seen(enemy)).map(|seen| seen.origin);
        let has_the_same_weapons = std::mem::replace(&mut self.carried, hud.carried) == hud.carried;
        if target.is_none() && has_the_same_weapons && now < self.next_choice_of_weapon {
            return;
        }
        self.next_choice_of_weapon = now + IDLE_WEAPON_SECONDS;
        let (mut has_a_launcher, mut has_a_charge) = (false, false);
        self.best_gun = None;
        for (gun, class) in usable(catalogue, hud).filter(|(choice, _)| choice.fire.is_gun()) {
            has_a_launcher |= gun.fire.kind == FireKind::Missile && gun.fire.blast > 0.0;
            has_a_charge |= gun.fire.kind == FireKind::Charge;
            self.best_gun = self.best_gun.filter(|&(_, worth)| worth >= class.worth).or(Some((gun, class.worth)));
        }
        let is_hemmed_in = |target| {
            let way =
                here.scene.trace(Hull::Crouched, here.me.origin.lerp(eyes, 0.5), eyes.move_towards(target, 240.0));
            !way.is_clear() && !way.hit_floor()
        };
        let has_an_ally_by = |target| {
            let mut allies = knowledge.allies.iter().map(|ally| ally.centre());
            allies.any(|ally| nearest_on_segment(eyes, target, ally).distance(ally) < 400.0)
        };
        let crowd_at = |target: Vec3| {
            knowledge
                .enemies
                .in_sight(now)
                .filter(|(_, seen)| seen.origin.distance(target) < CROWD_RADIUS)
                .count()
                .max(1)
        };
        let (distance, charged) =
            (target.map_or(catalogue.tempo.usual_distance, |target| target.distance(eyes)), gunner.charged(now));
        let engagement = Engagement {
            distance,
            closest: (distance - catalogue.tempo.closing_distance).max(distance.min(ARMS_LENGTH)),
            gravity: here.graph.rules.gravity,
            is_urgent: target.is_some(),
            is_under_water: here.me.water_level >= catalogue.tempo.submerged_level,
            must_be_exact: knowledge.has_friendly_fire && target.is_some_and(has_an_ally_by),
            is_hemmed_in: has_a_launcher && target.is_some_and(is_hemmed_in),
            has_room_for_recoil: has_a_charge && target.is_none_or(|target| has_room_for_recoil(here, target)),
            crowd: target.filter(|_| has_a_launcher).map_or(1, crowd_at),
            draw_seconds: catalogue.tempo.draw_seconds,
            head_factor: catalogue.tempo.head_factor,
            cooldown: gunner.cooldown(now),
            charged,
        };
        let is_charge_wasted =
            gunner.must_give_up_the_charge(now) || target.is_none() && knowledge.enemies.signs(now).next().is_none();
        if charged == 0.0 || is_charge_wasted || engagement.must_be_exact {
            // Only drawing another weapon ends a charge without a shot.
            let unwanted = hud.drawn().filter(|_| charged > 0.0).map(|weapon| weapon.id);
            self.weapon = engagement.choose(catalogue, hud, skill, unwanted);
        } else if let Some(weapon) = hud.drawn() {
            // A charge that was begun with nobody in sight is for whoever comes.
            let charge =
                catalogue.class_or_unknown(&weapon.class).fires().iter().find(|it| it.kind == FireKind::Charge);
            self.weapon = charge.map(|&fire| Choice { id: weapon.id, fire }).or(self.weapon);
        }
    }
}
