//! The bot in the chair. It does one thing at a time, with the mouse, at a player's pace.

mod camera;
mod emergency;
mod mouse;
mod orders;
mod scouting;
mod screen;
mod supplies;
#[cfg(test)]
mod tests;
mod works;

use super::chat::Line;
use super::field::{Field, within};
use super::round::Phase;
use super::state::Share;
use super::strategy::is_needed_afield;
use super::unit::{Kind, Unit};
use crate::bot::behaviour::{Move, Priority, Situation};
use crate::movement::Intent;
use crate::physics::Buttons;
use crate::world::Driver;
use camera::Camera;
use mouse::Mouse;
use screen::{Deed, Memory, Screen, US};

/// A chair that was given up, or an item that was dropped, is left to whoever asked for this long, in seconds.
const PROMISE_SECONDS: f64 = 30.0;
/// With nothing to do, the commander looks again after this long. Something that failed is not tried for this long.
const IDLE_SECONDS: f64 = 0.3;
const RETRY_SECONDS: f64 = 5.0;
/// What was put down has been surveyed after this long.
const RECEIPT_SECONDS: f64 = 0.3;
const CHAIR_WORDS: [&str; 5] = ["comm", "commander", "chair", "eject", "cc"];

#[derive(Default)]
pub struct Commander {
    camera: Option<Camera>,
    mouse: Mouse,
    /// What is being done, why, and when it was begun.
    in_hand: Option<(Deed, &'static str, f64)>,
    next_action: f64,
    memory: Memory,
    is_in_the_chair: bool,
}

/// A person asks for the chair with a word, or by pressing the use key at it.
fn is_asked_to_leave(field: &Field, chat: &[Line]) -> bool {
    let mut people = field.team(US).filter(|unit| unit.driver == Some(Driver::Person));
    people.any(|person| {
        let is_at_the_chair = || field.built(Kind::Chair).any(|chair| chair.bounds().distance(person.origin) < 64.0);
        person.is_alive && person.buttons & Buttons::USE.bits() != 0 && is_at_the_chair()
            || chat.iter().any(|(speaker, words)| *speaker == person.index && CHAIR_WORDS.contains(&words.as_str()))
    })
}

fn spend(screen: &mut Screen, memory: &Memory) -> works::Choice {
    works::next(screen, memory).or_else(|| supplies::spare(screen, memory)).or_else(|| works::luxuries(screen, memory))
}

impl Commander {
    pub fn stand_down(&mut self) {
        (self.is_in_the_chair, self.in_hand) = (false, None);
    }

    pub fn reason(&self) -> &'static str {
        self.in_hand.map_or("it is saving, or has nothing to do", |(_, why, _)| why)
    }

    /// One tick in the chair.
    pub fn command(&mut self, bot: &mut Situation, share: Share) {
        let Share { me, field, atlas, options, playbook, display, strategy, chat, .. } = share;
        let (here, now, mut chat) = (bot.here, bot.now, chat.take());
        bot.requests.go(Priority::Task, Move::Pause(Intent::default()));
        if !std::mem::replace(&mut self.is_in_the_chair, true) {
            // What was said before it sat down was not said to it.
            chat.clear();
            (self.mouse, self.next_action) = (Mouse::default(), now + IDLE_SECONDS);
        }
        if self.memory.round != field.round.number {
            self.memory = Memory { round: field.round.number, ..Memory::default() };
        }
        let is_unwanted = !options.command.wants_a_bot(field.has_a_person(US));
        let is_asked = is_asked_to_leave(field, &chat);
        if is_asked {
            strategy.chair_promised_until = field.now + PROMISE_SECONDS;
        }
        if is_asked || is_unwanted || field.afield(US).next().is_none() && is_needed_afield(field) {
            bot.requests.client_command = Some("stopcommandermode".into());
            return;
        }
        supplies::hear(&mut self.memory, field, &chat, now);
        let camera = self.camera.get_or_insert_with(|| Camera::new(here.baked.map));
        let screen =
            &mut Screen { here, random: bot.random.fork(), field, atlas, playbook, strategy, display, camera, me };
        if let Some(input) = self.mouse.next_input(screen) {
            (bot.requests.extras, bot.requests.held) = input;
            self.next_action = now + RECEIPT_SECONDS.max(bot.skill.reaction.into());
        } else if now >= self.next_action && field.round.phase == Phase::Running {
            if let Some((action, _, began)) = self.in_hand.take() {
                let deed = self.memory.settle(screen, action, began, self.mouse.has_failed());
                deed.into_iter().for_each(|deed| bot.report(deed));
            }
            let memory = &mut self.memory;
            let choice = supplies::urgent(screen, memory)
                .or_else(|| emergency::answer(screen, memory))
                // A wish that is still open is being saved for.
                .or_else(|| memory.wishes.is_empty().then(|| spend(screen, memory)).flatten())
                .or_else(|| scouting::next(screen, memory))
                .or_else(|| orders::next(screen, memory));
            self.in_hand = choice.map(|(action, why)| (action, why, field.now));
            choice.into_iter().for_each(|(action, _)| self.mouse.begin(screen, action));
            self.next_action = now + IDLE_SECONDS;
            if let Some((Deed::Drop(kind, _), supplies::FOR_A_PERSON)) = choice {
                strategy.reserve(kind, field.now + PROMISE_SECONDS);
            }
        }
    }
}

impl Memory {
    /// Looks at what has come of an action, and says what for the log.
    fn settle(&mut self, screen: &Screen, action: Deed, began: f64, has_fumbled: bool) -> Option<String> {
        let (field, now) = (screen.field, screen.here.now);
        self.recent.retain(|&(_, until)| now < until);
        self.recent.push((action, now + if has_fumbled { 1.0 } else { RETRY_SECONDS }));
        match action {
            _ if has_fumbled => None,
            Deed::Drop(kind, place) if kind.is_structure() => {
                let is_new = |unit: &Unit| field.record(unit.index).is_some_and(|record| record.appeared_at >= began);
                let is_there = within(field.all_of(kind), place, 96.0).any(is_new);
                // There is no other spot for a tower, and whoever stood on the node will have moved.
                self.refused.extend((!is_there && kind != Kind::Tower).then_some(place));
                Some(format!("{} {kind}", if is_there { "placed" } else { "was refused" }))
            }
            Deed::Drop(kind, _) => Some(format!("dropped {kind}")),
            Deed::Research(research, _) => Some(format!("asked for {}", research.name)),
            Deed::Scan(..) => Some("scanned".into()),
            Deed::Order(..) => Some("gave an order".into()),
            Deed::TurnTo(request) => {
                let marine = super::field::least(field.afield(US), |unit| {
                    unit.origin.truncate().distance(screen.me.origin.truncate())
                })?;
                match request.answer() {
                    Some(kind) => supplies::note(self, kind, marine.index, now),
                    None => self.orders.retain(|given| given.player != marine.index),
                }
                None
            }
        }
    }
}
