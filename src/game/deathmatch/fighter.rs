//! One bot's play, tick by tick: it senses, reviews what it is doing now and then, and works its legs, eyes and hands.

use super::behaviour::{Activity, Behaviour};
use super::deliberation::Deliberation;
use super::gunner::{Gunner, Solution};
use super::hazards::Hazards;
use super::leaps::{Jump, ShortCut};
use super::rulebook::{Fire, Kind, Rulebook};
use super::supplies::Supplies;
use super::wandering::Wandering;
use super::weapon_choice::ZOOMED_ERROR_SHARE;
use crate::bot::{
    Bot, BotEvent, Frustum, Lead, Noise, NoiseKind, Outlook, Play, Report, Sight, Skill, Tactics, USUAL_FIELD_OF_VIEW,
    Witness,
};
use crate::bot::{Footwork, Jam};
use crate::movement::{Context, Intent, Neighbour};
use crate::physics::{Buttons, View};
use glam::Vec3;
use std::sync::Arc;

/// A bot looks about and reviews what it is doing on one tick in this many, and looks at its target on one in that.
pub(super) const REVIEW_TICKS: u64 = 10;
const TRACKING_TICKS: u64 = 2;
/// A bot keeps its eyes on where an enemy was, or was heard, for this long, in seconds.
const WARY_SECONDS: f64 = 1.5;
/// A bot that waits does not shuffle the last few units to its spot. In units a second.
const FIDGET_SPEED: f32 = 60.0;
const FLIGHT_SECONDS: f64 = 1.0;

pub(super) struct Fighter {
    pub rulebook: Arc<Rulebook>,
    pub activity: Activity,
    pub deliberation: Deliberation,
    /// The enemy that is being aimed at, and the most pressing sign of one that is out of sight.
    pub target: Option<usize>,
    pub lead: Option<Lead>,
    pub gunner: Gunner,
    pub footwork: Footwork,
    pub hazards: Hazards,
    pub jam: Jam,
    pub supplies: Supplies,
    pub wandering: Wandering,
    /// Which button has turned out to set off a satchel.
    pub detonates_with_first_fire: bool,
    /// Of this life.
    pub ticks: u64,
    /// When something has happened that cannot wait for the next review.
    review_by: f64,
    pub is_under_a_beam: bool,
    /// When a jump that the bot has chosen to make will be over.
    pub lands_by: f64,
    pub short_cut: Option<ShortCut>,
}

impl Fighter {
    pub fn new(rulebook: Arc<Rulebook>) -> Self {
        Self {
            rulebook,
            activity: Activity::default(),
            deliberation: Deliberation::default(),
            target: None,
            lead: None,
            gunner: Gunner::default(),
            footwork: Footwork::default(),
            hazards: Hazards::default(),
            jam: Jam::default(),
            supplies: Supplies::default(),
            wandering: Wandering::default(),
            detonates_with_first_fire: false,
            ticks: 0,
            review_by: 0.0,
            is_under_a_beam: false,
            lands_by: 0.0,
            short_cut: None,
        }
    }

    /// Takes up a behaviour, and reports it if it is news.
    pub fn take_up(&mut self, bot: &mut Bot, behaviour: Behaviour, what: &str, reason: &'static str) {
        let old = std::mem::replace(&mut self.activity.behaviour, behaviour);
        if old.name() != behaviour.name() {
            self.footwork.stop();
        }
        if (old.name(), self.activity.what.as_str(), self.activity.reason) != (behaviour.name(), what, reason) {
            self.activity = Activity { behaviour, what: what.into(), reason };
            bot.reports.push(Report::Bot(BotEvent::Behaviour { doing: behaviour.name(), what: what.into(), reason }));
        }
    }

    /// Ends the behaviour in hand. The next tick chooses another.
    pub fn finish(&mut self) {
        (self.activity.behaviour, self.review_by) = (Behaviour::Idle, 0.0);
    }

    fn sense(&mut self, bot: &mut Bot, cx: &mut Context, outlook: Outlook) {
        let Outlook { around, hud, skill, .. } = outlook;
        if self.ticks == 0 {
            bot.enemies.forget(around);
        }
        // Each bot has its own turn, which spreads the work over the frames.
        let turn = self.ticks + cx.index as u64;
        self.ticks += 1;
        let mut witness = Witness { index: cx.index, skill, now: cx.now, random: cx.random };
        if let Some(origin) = hud.hit_from.filter(|origin| origin.distance(cx.me.origin) > 48.0) {
            bot.enemies.hear(&Noise::blow(origin), around, &mut witness);
        }
        let is_looking_about = turn.is_multiple_of(REVIEW_TICKS);
        let tracked = self.target.filter(|_| turn.is_multiple_of(TRACKING_TICKS));
        if is_looking_about || tracked.is_some() {
            let frustum =
                Frustum::new(cx.me.eyes(), cx.me.view, hud.zoom.unwrap_or(USUAL_FIELD_OF_VIEW), around.screen);
            let sight = Sight { frustum, optics: &around.optics, scene: &cx.world.scene };
            if is_looking_about {
                bot.enemies.look_at_everyone(around, &sight, &mut witness);
                bot.enemies.listen(around, &mut witness);
                // Of those whom it cannot see, the crowd holds only team-mates and whoever is touching it.
                let is_stranger = |other: &&Neighbour| {
                    other.index != cx.index && !around.figures[other.index].is_ally_of(&around.figures[cx.index])
                };
                if let Some(other) =
                    cx.world.crowd.iter().filter(is_stranger).find(|other| !bot.enemies.is_in_sight(other.index))
                {
                    bot.enemies.hear(&Noise::blow(other.bounds.centre()), around, &mut witness);
                }
                self.hazards.look(cx, around, &sight, skill.reaction);
                let wanted = if let Behaviour::Collect(site) = self.activity.behaviour { Some(site) } else { None };
                self.supplies.look(cx, &self.rulebook, &around.sites, &sight, wanted);
                if self.target.is_none() {
                    self.deliberation.look_for_loot(cx, around, &sight);
                }
            } else if let Some(target) = tracked {
                bot.enemies.look_at(target, around, &sight, &mut witness);
            }
        }
        if self.target.take_if(|target| !bot.enemies.is_in_sight(*target)).is_some() {
            self.review_by = cx.now;
        }
        if is_looking_about || cx.now >= self.review_by {
            self.review(bot, cx, outlook);
            let reaction = bot.enemies.next_reaction(cx.now).filter(|_| self.target.is_none());
            self.review_by = reaction.unwrap_or(f64::INFINITY);
            if is_looking_about {
                self.mind_the_beams(bot, cx);
            }
        }
    }

    /// Where to keep the eyes while nobody is in sight, if not on the way ahead.
    fn place_to_watch(&self, cx: &Context) -> Option<Vec3> {
        let lead = self.lead.filter(|lead| cx.now - lead.time < WARY_SECONDS)?;
        let place = lead.place + lead.velocity.with_z(0.0) * 0.15 + Vec3::Z * 16.0;
        (place.distance(cx.me.eyes()) > 24.0).then_some(place)
    }
}

impl Tactics for Fighter {
    fn play(&mut self, bot: &mut Bot, cx: &mut Context, outlook: Outlook) -> Play {
        self.gunner.feel(cx, outlook, &mut bot.reports);
        self.sense(bot, cx, outlook);
        let intent = self.legs(bot, cx, outlook);
        let mut intent = bot.navigator.off_the_ladder(cx, intent).pressing(Buttons::DUCK, self.is_under_a_beam);
        if !bot.navigator.is_at_a_barrier() {
            intent = self.jam.watch(cx, intent);
        } else if intent.velocity.length() < FIDGET_SPEED && cx.me.on_ground() {
            intent.velocity = Vec3::ZERO;
        }
        if intent == Intent::moving(intent.velocity) {
            let jump = self.jump(bot, cx);
            intent.buttons = jump.map_or(Buttons::empty(), Jump::buttons);
            self.lands_by = if jump.is_some() { cx.now + FLIGHT_SECONDS } else { self.lands_by };
        }
        let (hud, me, now) = (outlook.hud, cx.me, cx.now);

        let is_smashing = self.target.is_none() && bot.navigator.wants_melee(cx);
        let holds_melee = || hud.drawn().is_none_or(|weapon| cx.graph.profile.melee.as_ref() == Some(&weapon.command));
        if intent.buttons.contains(Buttons::ATTACK) && !holds_melee() {
            intent.buttons.remove(Buttons::ATTACK);
        }
        // The keys for a ladder are chosen to suit any view.
        let is_jostled = me.on_ladder && self.lead.is_some_and(|lead| lead.heard == Some(NoiseKind::Blow));
        if is_jostled || self.target.is_some() && (me.on_ladder || !bot.navigator.is_mid_traversal()) {
            intent.look = None;
        }

        let fire = self.gunner.choice.map_or(Fire::PLAIN, |choice| choice.fire);
        let glimpses = self.target.and_then(|target| bot.enemies.tracked(target).zip(bot.enemies.last_seen(target)));
        let solution = glimpses.map(|(tracked, last)| Solution::new(cx, &fire, tracked, last.exposure, outlook.skill));
        let steadiness = if hud.zoom.is_some() { ZOOMED_ERROR_SHARE } else { 1.0 };
        let hand = Skill { aim_error: outlook.skill.aim_error * steadiness, ..*outlook.skill };
        let to_throw = if let Behaviour::Use(weapon) = self.activity.behaviour { weapon.direction } else { None };
        let to_watch = || self.place_to_watch(cx).map(|place| place - me.eyes());
        let aim = match (intent.look, to_throw, &solution) {
            (Some(_), ..) => None,
            (None, None, Some(solution)) => {
                Some(bot.aim.step(me.view, |later| solution.direction(later), &hand, cx.random))
            }
            (None, ..) => {
                to_throw.or_else(to_watch).map(|direction| bot.aim.step(me.view, |_| direction, &hand, cx.random))
            }
        };
        if aim.is_none() {
            bot.aim.let_go();
        }

        let view: View = aim.unwrap_or(me.view);
        let mut wanted = self.gunner.choice.map(|choice| choice.id);
        intent.buttons |= match (&mut self.activity.behaviour, &solution) {
            (Behaviour::Use(weapon), _) => {
                wanted = Some(weapon.id);
                let is_drawn = hud.has_drawn(weapon.id) && self.gunner.has_had_time_to_draw(now);
                let buttons = weapon.step(cx, hud, is_drawn, view);
                buttons.unwrap_or_else(|| {
                    self.after_use(bot, cx);
                    Buttons::empty()
                })
            }
            (_, Some(solution)) if aim.is_some() || fire.kind != Kind::Charge => {
                self.gunner.shoot(cx, outlook, &self.rulebook, solution, view)
            }
            _ => self.gunner.tend(
                cx,
                outlook,
                &self.rulebook,
                self.lead.is_none_or(|lead| now - lead.time > WARY_SECONDS),
            ),
        };
        let client_command = match (is_smashing, &cx.graph.profile.melee) {
            (true, Some(melee)) => match hud.of_class(melee) {
                Some(weapon) => self.gunner.draw(hud, weapon.id, now),
                None => self.ticks.is_multiple_of(REVIEW_TICKS).then(|| melee.clone()),
            },
            _ => wanted.and_then(|id| self.gunner.draw(hud, id, now)),
        };
        let is_recharging = matches!(self.activity.behaviour, Behaviour::Recharge { .. });
        let held = if is_recharging && self.target.is_none() { Buttons::USE } else { Buttons::empty() };
        Play {
            intent,
            aim,
            held,
            client_command,
            is_occupied: is_recharging || self.target.is_some(),
            ..Play::default()
        }
    }

    fn break_off(&mut self) {
        if self.ticks > 0 {
            *self = Self {
                hazards: std::mem::take(&mut self.hazards),
                supplies: std::mem::take(&mut self.supplies),
                wandering: std::mem::take(&mut self.wandering).after_death(),
                detonates_with_first_fire: self.detonates_with_first_fire,
                ..Self::new(self.rulebook.clone())
            };
        }
    }

    fn activity(&self) -> Option<String> {
        (!self.activity.reason.is_empty()).then(|| self.activity.to_string())
    }
}
