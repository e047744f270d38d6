//! One bot's play, tick by tick: it senses, reviews its task now and then, and either fights or gets on with it.

mod alien_fight;
mod approach;
mod chances;
mod chores;
mod flying;
mod growing;
mod hands;
mod labour;
mod legs;
mod marine_fight;
mod needs;
mod posts;
mod senses;
mod shopping;
mod specials;
mod struggle;
mod task;
mod traps;
mod turn;

use super::NaturalSelection;
use super::commander::Commander;
use super::round::Phase;
use super::theatre::Theatre;
use super::unit::{Kind, Side, state};
use crate::bot::{Bot, BotEvent, Outlook, Play, Report, Tactics};
use crate::movement::Context;
use task::{Errand, Task};
use turn::{Act, Turn};

/// A bot looks about and reviews its task on one tick in this many.
const REVIEW_TICKS: u64 = 8;
const HUNT_REST_SECONDS: f64 = 1.5;

/// What a bot has in mind in one life.
#[derive(Default)]
struct Mind {
    ticks: u64,
    errand: Errand,
    senses: senses::Senses,
    legs: legs::Legs,
    approach: approach::Approach,
    wings: flying::Wings,
    hands: hands::Hands,
    needs: needs::Needs,
    chores: chores::Chores,
    chances: chances::Chances,
    specials: specials::Specials,
    struggle: struggle::Struggle,
    /// When it may next set a trap, and next try for an enemy that it found no way to.
    next_trap: f64,
    next_pursuit: f64,
    reported: Vec<&'static str>,
}

pub struct Soldier {
    game: NaturalSelection,
    mind: Mind,
    shopper: shopping::Shopper,
    commander: Commander,
}

impl Soldier {
    pub fn new(game: NaturalSelection) -> Self {
        Self { game, mind: Mind::default(), shopper: shopping::Shopper::default(), commander: Commander::default() }
    }
}

impl Mind {
    /// For a deed that goes on for many ticks.
    fn report_once(&mut self, turn: &mut Turn, deed: &'static str) {
        if !self.reported.contains(&deed) {
            self.reported.push(deed);
            turn.report(deed);
        }
    }

    fn take_up(&mut self, turn: &mut Turn, errand: Errand) {
        let old = std::mem::replace(&mut self.errand, errand);
        if matches!(old.task, Task::Hunt(_)) && !matches!(errand.task, Task::Hunt(_)) {
            self.chances.next_hunt = turn.now() + HUNT_REST_SECONDS;
        }
        if old.task != errand.task {
            (self.approach, self.chores) = (approach::Approach::default(), self.chores.afresh(turn.now()));
        }
        if (old.task.name(), old.why) != (errand.task.name(), errand.why) {
            let what = errand.task.target().and_then(|index| turn.field.unit(index)).map(|unit| unit.kind.to_string());
            let event =
                BotEvent::Behaviour { doing: errand.task.name(), what: what.unwrap_or_default(), reason: errand.why };
            turn.bot.reports.push(Report::Bot(event));
        }
    }

    fn act(&mut self, turn: &mut Turn) -> Act {
        let fight = match (self.senses.foe(turn), turn.side) {
            _ if self.is_fleeing(turn) => None,
            (Some(foe), Side::Marines) => self.fight_as_a_marine(turn, &foe),
            (Some(foe), Side::Aliens) => self.fight_as_an_alien(turn, &foe),
            (None, _) => None,
        };
        let mut act = fight.unwrap_or_else(|| self.work(turn));
        if let Some(intent) = self.legs.finish_the_traversal(turn) {
            (act.intent, act.extras.movement) = (intent, None);
        }
        self.struggle.see_through(turn, act)
    }
}

impl Tactics for Soldier {
    fn play(&mut self, bot: &mut Bot, cx: &mut Context, outlook: Outlook) -> Play {
        let idle = Play { is_occupied: true, ..Play::default() };
        let mut theatre = self.game.theatre();
        let Some((me, side)) = theatre.field.player(cx.index).and_then(|me| Some((*me, me.side?))) else { return idle };
        if me.kind == Kind::Commander {
            self.mind = Mind::default();
            return self.commander.play(&mut theatre, bot, cx, outlook.skill);
        }
        self.commander.stand_down();
        let Theatre { field, atlas, displays, strategies, options, playbook, .. } = &*theatre;
        let is_helpless = me.kind == Kind::Egg || side == Side::Marines && me.has(state::DIGESTING | state::STUNNED);
        let Some(display) = displays.get(me.index).filter(|_| !is_helpless && field.round.phase == Phase::Running)
        else {
            bot.leave_the_path(cx.now);
            (self.mind.chores, self.mind.approach) = Default::default();
            if field.round.phase != Phase::Running {
                self.mind = Mind::default();
            }
            return idle;
        };
        let strategy = &strategies[side as usize];
        let assignment = strategy.assignment_of(me.index);
        let (mind, turn) = (
            &mut self.mind,
            &mut Turn { bot, cx, outlook, field, atlas, options, playbook, display, strategy, assignment, me, side },
        );
        // Each bot has its own turn, which spreads the work over the frames.
        let is_reviewing = mind.ticks == 0 || (mind.ticks + me.index as u64).is_multiple_of(REVIEW_TICKS);
        mind.senses.sense(turn, mind.ticks, is_reviewing);
        mind.ticks += 1;
        if is_reviewing && mind.senses.blip.is_some() {
            mind.report_once(turn, if side == Side::Marines { "was shown an alien" } else { "was shown a marine" });
        }
        let mut impulse = 0;
        if is_reviewing {
            turn.bot.navigator.steer_clear_of(turn.strategy.guns.iter().copied());
            let purchase = self.shopper.next_purchase(turn);
            let errand = mind.choose_errand(turn, purchase.filter(|_| side == Side::Aliens));
            mind.take_up(turn, errand);
            impulse = purchase
                .filter(|_| side == Side::Marines)
                .map_or_else(|| mind.needs.request(turn), |upgrade| upgrade.impulse);
        }
        let mut act = mind.act(turn);
        act.extras.impulse = act.extras.impulse.max(impulse);
        if act.extras.impulse != 0 {
            self.shopper.note_sent(act.extras.impulse, turn.now());
        }
        let is_marooned = mind.struggle.is_marooned(turn.now());
        // A dash goes where the eyes look.
        let wary_of = mind.senses.wary_of(turn).filter(|_| !mind.is_fleeing(turn));
        Play { is_marooned, ..mind.hands.carry_out(turn, act, wary_of) }
    }

    fn break_off(&mut self) {
        if self.mind.ticks > 0 {
            self.mind = Mind::default();
        }
    }

    fn activity(&self) -> Option<String> {
        let Errand { task, why } = self.mind.errand;
        self.commander.activity().or_else(|| (self.mind.ticks > 0).then(|| format!("{}: {why}", task.name())))
    }
}
