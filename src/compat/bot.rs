//! `Bot` and `Tactics`, over the agent.

use super::surroundings::Surroundings;
use crate::bot::behaviour::Move;
use crate::bot::catalogue::Catalogue;
use crate::bot::locale::Locale;
use crate::bot::{
    Agent, Aim, Briefing, Decision, Enemies, Footwork, Freedom, Hud, Inspection, Mode, Outcome, Play, Report, Skill,
    Tick,
};
use crate::movement::{Context, Intent, Navigator};
use crate::nav::Reach;
use glam::{Vec2, Vec3};
use std::mem::swap;
use std::panic::AssertUnwindSafe;

/// For a bot that is given no skill: the best level's.
const SKILL: Skill = Skill { reaction: 0.12, aim_error: 0.3, tracking_lag: 0.06, turn_speed: 900.0 };

/// What a bot plays by on one tick, besides what it moves by.
#[derive(Clone, Copy)]
#[deprecated = "the plugin plays through one private agent, and no longer uses this"]
pub struct Outlook<'a> {
    pub around: &'a Surroundings,
    pub reach: &'a Reach,
    pub hud: &'a Hud,
    pub skill: &'a Skill,
}

/// One bot's way of playing a mod.
#[deprecated = "the plugin plays through one private agent, and no longer uses this"]
pub trait Tactics: Send {
    fn play(&mut self, bot: &mut Bot, cx: &mut Context, outlook: Outlook) -> Play;

    /// Call when the bot has died, or has been told to do something else.
    fn break_off(&mut self);

    /// What the bot is doing and why, once it has begun.
    fn activity(&self) -> Option<String>;
}

#[derive(Default)]
#[deprecated = "the plugin plays through one private agent, and no longer uses this"]
pub struct Bot {
    pub navigator: Navigator,
    pub enemies: Enemies,
    pub aim: Aim,
    /// An operator's `look`.
    pub watched: Option<Vec3>,
    pub reports: Vec<Report>,
    agent: AssertUnwindSafe<Agent>,
}

impl Bot {
    /// Lends the public fields to the agent for one call.
    pub(super) fn as_agent<T>(&mut self, call: impl FnOnce(&mut Agent) -> T) -> T {
        self.exchange();
        let result = call(&mut self.agent);
        self.exchange();
        result
    }

    fn exchange(&mut self) {
        let agent = &mut self.agent.0;
        swap(&mut self.navigator, &mut agent.legs.navigator);
        swap(&mut self.enemies, &mut agent.knowledge.enemies);
        swap(&mut self.aim, &mut agent.arbiter.aim);
        swap(&mut self.watched, &mut agent.watched);
        swap(&mut self.reports, &mut agent.legs.reports);
    }

    fn carry_out(&mut self, cx: &mut Context, movement: Move, what: &str) -> (Outcome, Intent) {
        self.as_agent(|Agent { legs, .. }| {
            let intent = legs.carry_out(cx, movement, what, None);
            let is_another = |goal| matches!(movement, Move::To(asked, _) if asked != goal);
            (legs.ended.take().filter(|(goal, ..)| !is_another(*goal)).map(|(.., outcome)| outcome), intent)
        })
    }

    pub fn order_to(&mut self, point: Vec3) {
        self.agent.order_to(point);
    }

    pub fn cancel_order(&mut self) {
        self.agent.cancel_order();
    }

    pub fn died(&mut self, now: f64, inspection: Option<&mut Inspection>) {
        self.as_agent(|agent| agent.died(now, inspection));
    }

    pub fn change_body(&mut self, now: f64) {
        self.as_agent(|agent| agent.change_body(now));
    }

    pub fn forget_the_mesh(&mut self) {
        self.as_agent(Agent::forget_the_mesh);
    }

    pub fn is_free_to_play(&self, briefing: &Briefing) -> bool {
        self.agent.is_free_to_play(briefing)
    }

    /// One tick by a mod's `tactics`.
    pub fn bot_play(
        &mut self,
        cx: &mut Context,
        tactics: &mut dyn Tactics,
        outlook: Outlook,
        max_stuck_time: f32,
        msec: u8,
    ) -> Decision {
        let play = tactics.play(self, cx, outlook);
        let briefing = &mut Briefing { mode: Mode::Play, max_stuck_time, reach: outlook.reach, inspection: None };
        self.as_agent(|agent| agent.finish(cx, briefing, play, (outlook.skill, Freedom::Full), msec))
    }

    /// One tick with no game to play.
    pub fn bot_think(&mut self, cx: &mut Context, briefing: &mut Briefing, msec: u8) -> Decision {
        let tick = Tick { skill: &SKILL, catalogue: &Catalogue::default(), freedom: Freedom::Full, contest: None };
        self.as_agent(|agent| agent.bot_think(cx, briefing, tick, msec))
    }

    pub fn is_on_a_trip(&self) -> bool {
        self.agent.legs.trip.is_some()
    }

    pub fn activity(&self) -> String {
        self.agent.describe()
    }

    /// Call on every tick for as long as the bot should go there. `what` names the place in the log.
    pub fn make_for(&mut self, cx: &mut Context, point: Vec3, what: &str) -> (Outcome, Intent) {
        self.carry_out(cx, Move::to(point), what)
    }

    /// Goes on with a jump, a climb or a ride that has begun.
    pub fn finish_the_traversal(&mut self, cx: &mut Context) -> Option<Intent> {
        (self.is_on_a_trip() && self.navigator.is_mid_traversal()).then(|| self.halt(cx))
    }

    /// Stays, or finds the mesh if there is none underfoot.
    pub fn halt(&mut self, cx: &mut Context) -> Intent {
        self.carry_out(cx, Move::Halt, "").1
    }

    pub fn leave_the_path(&mut self, now: f64) {
        if self.as_agent(|agent| agent.legs.end_trip(now, Err("called off"), None)) {
            self.navigator.reset();
        }
    }

    /// Steers straight at a point, and forgets any path.
    pub fn step_towards(&mut self, cx: &mut Context, point: Vec3) -> Intent {
        self.leave_the_path(cx.now);
        self.carry_out(cx, Move::Towards(point), "").1
    }
}

impl Inspection {
    /// Frees what was in the hands of a bot that has left, or has changed its body.
    pub fn take_back_from_the_absent<'a>(&mut self, bots: impl Iterator<Item = &'a Bot> + Clone) {
        self.keep_only(bots.filter_map(|bot| bot.agent.legs.trip.as_ref()));
    }
}

impl Footwork {
    /// The end of the run in hand or of a new one, or `None` where there is no room.
    pub fn run(
        &mut self,
        cx: &mut Context,
        is_safe: impl Fn([Vec3; 2]) -> bool,
        merit: impl Fn(Vec2) -> f32,
    ) -> Option<Vec3> {
        let (mut random, is_blocked) = (cx.random.fork(), self.end().is_some() && cx.me.velocity == Vec3::ZERO);
        self.next(&Locale::of(cx), is_blocked, &mut random, is_safe, merit)
    }
}

/// Whether being thrown straight back from `target` would end at a wall or on the same floor.
#[deprecated = "the plugin plays through one private agent, and no longer uses this"]
pub fn has_room_for_recoil(cx: &Context, target: Vec3) -> bool {
    crate::bot::combat::has_room_for_recoil(&Locale::of(cx), target)
}
