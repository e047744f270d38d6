//! Choosing whom to shoot, with what, and what to do meanwhile. The most pressing matter comes first.

use super::behaviour::Behaviour;
use super::fighter::Fighter;
use super::rulebook::Kind;
use super::weapon_choice::{Situation, firepower};
use crate::bot::has_room_for_recoil;
use crate::bot::{Bot, Glimpse, Lead, NoiseKind, Outlook, Role};
use crate::map::Hull;
use crate::movement::{Context, SNAG_DISTANCE};
use glam::Vec3;

/// With nobody in sight, the bot holds what is best at this distance.
const USUAL_DISTANCE: f32 = 450.0;
/// A behaviour lasts at least this long, unless it ends by itself or an enemy appears, in seconds.
const RESOLVE_SECONDS: f64 = 0.8;
/// With nobody in sight, the weapon is chosen this often, in seconds. One who has just gone may be back at once.
const IDLE_WEAPON_SECONDS: f64 = 0.6;

impl Fighter {
    pub(super) fn review(&mut self, bot: &mut Bot, cx: &mut Context, outlook: Outlook) {
        let (here, now) = (cx.me.origin, cx.now);
        let forward = cx.me.view.forward();
        // Turning takes time, and a change of target throws away the damage that has been done.
        let remoteness = |&(index, seen): &(usize, &Glimpse)| {
            let offset = seen.origin - here;
            (offset.length() + 200.0)
                * (2.0 - offset.normalize_or_zero().dot(forward))
                * if self.target == Some(index) { 0.5 } else { 1.0 }
        };
        let target = bot.enemies.in_sight(now).min_by(|a, b| remoteness(a).total_cmp(&remoteness(b)));
        let target = target.map(|(index, seen)| (index, *seen));
        let staleness = |lead: &Lead| {
            let urgency = if lead.heard == Some(NoiseKind::Blow) { 1000.0 } else { 0.0 };
            lead.place.distance(here) + (now - lead.time) as f32 * 300.0 - urgency
        };
        self.lead = bot.enemies.leads(here, now).min_by(|a, b| staleness(a).total_cmp(&staleness(b)));
        self.target = target.map(|(index, _)| index);
        if target.is_some() || now >= self.deliberation.next_choice_of_weapon {
            self.deliberation.next_choice_of_weapon = now + IDLE_WEAPON_SECONDS;
            self.choose_weapon(cx, outlook, target.map(|(_, seen)| seen.origin));
        }

        self.wandering.note_visit(cx.me.feet(), now);
        let is_surprised = target.is_some() && now - self.deliberation.last_had_a_target > RESOLVE_SECONDS;
        if target.is_some() {
            self.deliberation.last_had_a_target = now;
        }
        if self.is_busy(bot, cx, outlook) || self.deal_with_danger(bot, cx) {
            return;
        }
        // A bot that changed its mind at every review, or while a door is opening for it, would get nowhere.
        let is_resolved = now < self.deliberation.resolved_until || target.is_none() && bot.navigator.is_at_a_barrier();
        if is_resolved && !is_surprised && !matches!(self.activity.behaviour, Behaviour::Idle | Behaviour::Use(_)) {
            return;
        }
        let before = std::mem::discriminant(&self.activity.behaviour);
        match target {
            Some((enemy, seen)) => self.face(bot, cx, outlook, enemy, &seen),
            None if self.consider_the_satchel(bot, cx, outlook) => {}
            None if self.lead.is_some_and(|lead| self.follow_up(bot, cx, outlook, lead)) => {}
            None => self.go_about(bot, cx, outlook),
        }
        if std::mem::discriminant(&self.activity.behaviour) != before {
            self.deliberation.resolved_until = now + RESOLVE_SECONDS;
        } else if target.is_some() && matches!(self.activity.behaviour, Behaviour::Fight(_)) {
            self.deliberation.resolved_until = now + RESOLVE_SECONDS / 2.0;
        }
    }

    fn choose_weapon(&mut self, cx: &Context, outlook: Outlook, target: Option<Vec3>) {
        let (hud, eyes) = (outlook.hud, cx.me.eyes());
        self.deliberation.firepower = firepower(&self.rulebook, hud);
        let carries = |is_meant: fn(Kind, f32) -> bool| {
            let mut fires =
                hud.carried_weapons().flat_map(|weapon| self.rulebook.class_or_unknown(&weapon.class).fires());
            fires.any(|fire| is_meant(fire.kind, fire.blast))
        };
        let charged = self.gunner.charged(cx.now);
        let situation = Situation {
            distance: target.map_or(USUAL_DISTANCE, |target| target.distance(eyes)),
            gravity: cx.graph.rules.gravity,
            is_urgent: target.is_some(),
            is_under_water: cx.me.water_level == 3,
            must_be_exact: outlook.around.has_friendly_fire
                && target.is_some_and(|target| {
                    outlook.around.allies_of(cx.index).any(|ally| {
                        crate::map::nearest_on_segment(eyes, target, ally.origin).distance(ally.origin) < 400.0
                    })
                }),
            is_hemmed_in: target.is_some_and(|target| {
                carries(|kind, blast| kind == Kind::Missile && blast > 0.0) && {
                    let way = cx.world.scene.trace(
                        Hull::Crouched,
                        cx.me.origin.lerp(eyes, 0.5),
                        eyes.move_towards(target, 240.0),
                    );
                    !way.is_clear() && !way.hit_floor()
                }
            }),
            has_room_for_recoil: target
                .is_some_and(|target| carries(|kind, _| kind == Kind::Charge) && has_room_for_recoil(cx, target)),
            cooldown: self.gunner.cooldown(cx.now),
            charged,
        };
        let is_charge_wasted = self.gunner.must_give_up_the_charge(cx.now) || target.is_none() && self.lead.is_none();
        if charged > 0.0 && !is_charge_wasted && !situation.must_be_exact {
            return;
        }
        // Only drawing another weapon ends a charge without a shot.
        let unwanted = hud.drawn().filter(|_| charged > 0.0).map(|weapon| weapon.id);
        self.gunner.choice = situation.choose(&self.rulebook, hud, outlook.skill, unwanted);
    }

    /// Whether the bot is in the middle of something that it should see through.
    fn is_busy(&mut self, bot: &mut Bot, cx: &Context, outlook: Outlook) -> bool {
        match self.activity.behaviour {
            Behaviour::Use(weapon) if weapon.is_detonation() && !weapon.is_committed() => {
                self.is_clear_of_satchels(cx, outlook)
            }
            Behaviour::Use(weapon) => weapon.is_committed() || self.target.is_none(),
            Behaviour::Evade { until, .. } if cx.now < until => true,
            _ if self.jam.take() && !bot.navigator.wants_melee(cx) => {
                let from = bot.navigator.way_ahead().next().unwrap_or(cx.me.origin);
                bot.navigator.keep_away_from(cx.me.feet().move_towards(from, SNAG_DISTANCE));
                self.give_up(bot, cx);
                self.take_up(bot, Behaviour::Evade { from, until: cx.now + 0.8 }, "a jam", "is getting nowhere");
                true
            }
            _ => false,
        }
    }

    fn deal_with_danger(&mut self, bot: &mut Bot, cx: &Context) -> bool {
        let ahead = cx.me.origin + cx.me.velocity * 0.25;
        let danger = self.hazards.danger_to(cx, cx.me.origin).or_else(|| self.hazards.danger_to(cx, ahead));
        let Some((from, role)) = danger else { return false };
        let what = match role {
            Role::Grenade => "a grenade",
            Role::Satchel => "a satchel",
            _ => "a snark",
        };
        if role == Role::Satchel {
            // It may lie there for a long time.
            bot.navigator.keep_away_from(from);
            self.give_up(bot, cx);
        }
        self.take_up(bot, Behaviour::Evade { from, until: cx.now + 0.4 }, what, "is within its reach");
        true
    }
}
