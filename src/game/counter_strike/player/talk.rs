//! A bot on the radio: it answers what a person asks, and tells people what it meets.

use super::super::plan::Phase;
use super::super::radio::{Call, Request};
use super::super::state::Brief;
use super::bomb::has_the_bomb;
use super::memory::{Memory, Order};
use super::task::{Task, Work};
use crate::bot::behaviour::Situation;

/// A bot answers this long after a call, and so much later for each who is nearer. In seconds.
const ANSWER_SECONDS: f64 = 0.7;
const TURN_SECONDS: f64 = 0.6;
/// So many of the nearest go to help, and answer.
const HELPERS: usize = 2;
/// How long an order stands, and a call is still news, in seconds.
const ORDER_SECONDS: f64 = 30.0;
const NEWS_SECONDS: f64 = 8.0;
/// Between two things that a team says unasked, in seconds.
const QUIET_SECONDS: f64 = 6.0;
/// A bot that sees this many enemies at once asks for help.
const OUTNUMBERING: usize = 3;

#[derive(Default)]
pub(super) struct Talk {
    /// When the last call that it has taken in was made.
    heard: Option<f64>,
    /// A radio command, until it has been sent.
    to_say: Option<&'static str>,
    /// The last thing that it has had to tell.
    news: Option<&'static str>,
}

fn state_of(bot: &Situation, brief: &Brief, task: Option<Task>) -> Option<&'static str> {
    let is_at = |place: glam::Vec3| place.distance(bot.me.feet()) < 60.0;
    Some(match (bot.knowledge.enemies.in_sight(bot.now).count(), task?.work) {
        (OUTNUMBERING.., _) => "needbackup",
        (1.., _) => "enemyspot",
        _ if brief.display.killed_at.is_some_and(|then| bot.now - then < 1.5) => "enemydown",
        (_, Work::Run(_)) if brief.round.planted_at.is_some() => "getout",
        (_, Work::Hold(post)) if is_at(post.at) => "inposition",
        _ => return None,
    })
}

impl Talk {
    fn answer(&mut self, bot: &Situation, brief: &mut Brief, memory: &mut Memory, (call, task): (Call, Option<Task>)) {
        let Some(person) = bot.knowledge.ally(call.from) else { return };
        let others = brief.friends().filter(|&it| it != brief.player).filter_map(|it| brief.board.mates[it]);
        let nearer = others.filter(|mate| mate.feet.distance(person) < bot.me.feet().distance(person)).count();
        if bot.now < call.time + ANSWER_SECONDS + TURN_SECONDS * nearer.min(HELPERS * 2) as f64 {
            return;
        }
        self.heard = Some(call.time);
        let is_busy =
            brief.round.planted_at.is_some() || task.is_some_and(|it| matches!(it.work, Work::Rescue | Work::Run(_)));
        self.to_say = match call.request {
            Request::Report => state_of(bot, brief, task).or(Some("sectorclear")),
            Request::GiveTheBomb if !has_the_bomb(bot) => None,
            Request::Help if nearer >= HELPERS => None,
            _ if is_busy => (nearer < HELPERS).then_some("negative"),
            request => {
                let place = bot.here.floor_under(person).map(|spot| spot.point);
                memory.order = Some(Order { call, place, until: bot.now + ORDER_SECONDS });
                brief
                    .board
                    .plan
                    .iter_mut()
                    .filter(|_| request == Request::Go)
                    .for_each(|plan| plan.phase = Phase::Going);
                (nearer < HELPERS || request == Request::GiveTheBomb).then_some("roger")
            }
        };
    }

    /// Call when the bot has looked about.
    pub fn review(&mut self, bot: &Situation, brief: &mut Brief, memory: &mut Memory, task: Option<Task>) {
        if brief.people().next().is_none() {
            return;
        }
        if let Some(call) =
            brief.board.call.filter(|it| self.heard != Some(it.time) && bot.now - it.time < NEWS_SECONDS)
        {
            self.answer(bot, brief, memory, (call, task));
        }
        let news = state_of(bot, brief, task);
        if std::mem::replace(&mut self.news, news) != news && news.is_some() && bot.now > brief.board.quiet_until {
            (self.to_say, brief.board.quiet_until) = (self.to_say.or(news), bot.now + QUIET_SECONDS);
        }
        self.to_say.take_if(|_| !brief.conditions.options.uses_the_radio);
    }

    /// Call on every tick, last.
    pub fn speak(&mut self, bot: &mut Situation) {
        if let Some(command) = self.to_say.take_if(|_| bot.requests.client_command.is_none()) {
            bot.requests.client_command = Some(command.into());
            bot.report(format!("radioed {command}"));
        }
    }
}
