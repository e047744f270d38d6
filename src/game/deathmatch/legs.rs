//! From a behaviour to a movement.

use super::behaviour::Behaviour;
use super::deliberation::Deliberation;
use super::fighter::Fighter;
use super::fighter::REVIEW_TICKS;
use super::leaps::{Jump, ShortCut, stays_on_the_way};
use super::rulebook::Fire;
use super::weapon_choice::favoured_distance;
use crate::bot::{Bot, Glimpse, Outlook};
use crate::movement::{Context, Intent};
use crate::physics::Buttons;
use glam::{Vec2, Vec3};

/// How far along its path a bot minds the beams of mines, in units. Crouching takes most of that.
const BEAM_LOOK_AHEAD: f32 = 170.0;
const LADDER_DUEL_DISTANCE: f32 = 130.0;
/// The chance, at each review, that a bot under fire jumps when it has room to.
const HOP_CHANCE: f32 = 0.3;

impl Fighter {
    pub(super) fn legs(&mut self, bot: &mut Bot, cx: &mut Context, outlook: Outlook) -> Intent {
        // The flight was traced with no steering in it.
        if cx.now < self.lands_by && cx.me.is_airborne() {
            return Intent::moving(cx.me.velocity);
        }
        self.lands_by = 0.0;
        if let Some(short_cut) = &mut self.short_cut {
            bot.leave_the_path(cx.now);
            match short_cut.step(cx, outlook.reach, &self.hazards) {
                Some(intent) => return intent,
                None => self.short_cut = None,
            }
        }
        // Nobody gets past anybody on a ladder, so that is settled first.
        let is_near = |seen: &Glimpse| seen.origin.distance(cx.me.origin) < LADDER_DUEL_DISTANCE;
        if cx.me.on_ladder
            && self.gunner.choice.is_some()
            && self.target.and_then(|target| bot.enemies.last_seen(target)).is_some_and(is_near)
        {
            return Intent::default();
        }
        if let Some(intent) = bot.finish_the_traversal(cx) {
            return intent;
        }
        match self.activity.behaviour {
            Behaviour::Collect(site) => self.travel(bot, cx, outlook, outlook.around.sites[site].spot.point),
            Behaviour::Loot(place) | Behaviour::Roam(place) | Behaviour::Retreat(place) => {
                self.travel(bot, cx, outlook, place)
            }
            Behaviour::Pursue { enemy, place } => {
                match bot.enemies.last_seen(enemy).filter(|_| self.target == Some(enemy)) {
                    Some(seen) if Deliberation::is_within_a_lunge(cx, seen.origin) => bot.step_towards(cx, seen.origin),
                    _ => self.travel(bot, cx, outlook, place),
                }
            }
            Behaviour::Fight(enemy) => self.dodge(bot, cx, enemy).unwrap_or_else(|| {
                self.deliberation.note_no_room(cx.now);
                bot.halt(cx)
            }),
            Behaviour::Evade { from, .. } => {
                let away = (cx.me.origin - from).truncate().normalize_or_zero();
                match self.footwork.run(
                    cx,
                    |[from, to]| self.hazards.beam_across(from, to).is_none(),
                    |direction| direction.dot(away) * 2.0,
                ) {
                    Some(end) => bot.step_towards(cx, end),
                    None => match self.jam.way_back().filter(|_| !cx.me.is_airborne()) {
                        Some(place) => bot.make_for(cx, place, "the way back").1,
                        None => bot.halt(cx),
                    },
                }
            }
            Behaviour::Recharge { site, .. } => {
                let charger = outlook.around.sites[site].fixture.map(|bounds| bounds.centre());
                let intent = bot.halt(cx);

                charger.map_or(intent, |centre| intent.aiming(cx.me, centre, Buttons::empty()))
            }
            Behaviour::Use(_) | Behaviour::Idle => bot.halt(cx),
        }
    }

    fn travel(&mut self, bot: &mut Bot, cx: &mut Context, outlook: Outlook, place: Vec3) -> Intent {
        if self.ticks.is_multiple_of(REVIEW_TICKS * 2) && !bot.navigator.is_at_a_barrier() {
            self.short_cut = ShortCut::towards(cx, place, outlook.reach);
        }
        let what = if self.activity.what.is_empty() { "a place" } else { &self.activity.what };
        let (outcome, intent) = bot.make_for(cx, place, what);
        match (outcome, self.activity.behaviour) {
            (None, _) => {}
            (Some(Err(_)), _) => self.give_up(bot, cx),
            (Some(Ok(())), Behaviour::Collect(site)) if outlook.around.sites[site].fixture.is_some() => {
                let class = &outlook.around.sites[site].class;
                self.take_up(bot, Behaviour::Recharge { site, since: cx.now }, class, self.activity.reason);
            }
            (Some(Ok(())), Behaviour::Collect(site)) => {
                self.supplies.note_taken(&self.rulebook, &outlook.around.sites, site, cx.now);
                self.finish();
            }
            (Some(Ok(())), Behaviour::Pursue { enemy, .. }) => {
                bot.enemies.give_up_on(enemy);
                self.finish();
            }
            (Some(Ok(())), Behaviour::Roam(_)) => {
                self.wandering.strike_off(cx.now);
                self.finish();
            }
            (Some(Ok(())), _) => self.finish(),
        }
        intent
    }

    /// Runs across the enemy's line of fire, and towards the distance that suits the weapon.
    fn dodge(&mut self, bot: &mut Bot, cx: &mut Context, enemy: usize) -> Option<Intent> {
        let offset = (bot.enemies.last_seen(enemy)?.origin - cx.me.origin).truncate();
        let favoured = favoured_distance(&self.gunner.choice.map_or(Fire::PLAIN, |choice| choice.fire));
        let (towards, urge) = (offset.normalize_or(Vec2::X), ((offset.length() - favoured) / 300.0).clamp(-1.0, 1.0));
        let merit = |direction: Vec2| direction.perp_dot(towards).abs() + direction.dot(towards) * urge * 0.7;
        let end = self.footwork.run(cx, |[from, to]| self.hazards.beam_across(from, to).is_none(), merit)?;
        Some(bot.step_towards(cx, end))
    }

    /// A jump now and then spoils the aim of whoever may be shooting, seen or not, and makes no footsteps. A long jump
    /// is quicker than running, so it is made whenever it fits.
    pub(super) fn jump(&self, bot: &Bot, cx: &mut Context) -> Option<Jump> {
        /// How far past the end of a dodge, or of a leg of the path, a jump may land, in units.
        const OVERSHOOT: [f32; 2] = [120.0, 40.0];
        if !self.ticks.is_multiple_of(REVIEW_TICKS) || self.gunner.charged(cx.now) > 0.0 || self.short_cut.is_some() {
            return None;
        }
        let dodge = self.footwork.end().map(|end| (end, OVERSHOOT[0]));
        let (end, spare) = dodge.or_else(|| Some((bot.navigator.corner_to_walk_to()?, OVERSHOOT[1])))?;
        let is_wary = self.target.is_some() || self.lead.is_some();
        let feels_like_it = cx.random.f32() < if is_wary { HOP_CHANCE } else { HOP_CHANCE / 2.0 };
        let best = Jump::best(cx, (end - cx.me.feet()).with_z(0.0).normalize_or_zero());
        let jumps = [Some(best).filter(|&jump| jump == Jump::Long), feels_like_it.then_some(Jump::Plain)];
        jumps.into_iter().flatten().find(|&jump| stays_on_the_way(cx, jump, end, spare, &self.hazards))
    }

    /// Ducks under a beam that is across the path, or else turns back.
    pub(super) fn mind_the_beams(&mut self, bot: &mut Bot, cx: &Context) {
        let (mut from, mut left) = (cx.me.feet(), BEAM_LOOK_AHEAD);
        let mut legs = bot.navigator.way_ahead().map_while(|corner| {
            let leg = (left > 0.0).then(|| [from, from.move_towards(corner, left)])?;
            (from, left) = (corner, left - from.distance(corner));
            Some(leg)
        });
        let crossing =
            self.hazards.mines().next().and_then(|_| legs.find_map(|[from, to]| self.hazards.beam_across(from, to)));
        drop(legs);
        let overhead = self.hazards.beam_across(cx.me.feet(), cx.me.feet());
        self.is_under_a_beam = crossing.or(overhead).is_some_and(|crossing| crossing.can_be_ducked);
        if let Some(crossing) = crossing.filter(|crossing| !crossing.can_be_ducked && !bot.navigator.is_mid_traversal())
        {
            bot.navigator.keep_away_from(crossing.place);
            self.give_up(bot, cx);
            self.take_up(
                bot,
                Behaviour::Evade { from: crossing.place, until: cx.now + 0.5 },
                "a tripmine",
                "its beam is across the way",
            );
        }
    }

    /// Leaves alone for a while whatever the bot was making for.
    pub(super) fn give_up(&mut self, bot: &mut Bot, cx: &Context) {
        match self.activity.behaviour {
            Behaviour::Collect(site) => self.supplies.note_out_of_reach(site, cx.now),
            Behaviour::Roam(_) => self.wandering.strike_off(cx.now),
            Behaviour::Pursue { enemy, .. } => self.deliberation.call_off_pursuit(bot, enemy, cx.now),
            _ => {}
        }
        self.finish();
    }
}
