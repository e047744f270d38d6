//! What a bot does for its team-mates before its own part: what a person has asked, and joining a friend's fight.

use super::super::super::radio::Request;
use super::super::bomb::has_the_bomb;
use super::super::task::{Task, Work};
use super::turn::Turn;

/// A friend's fight is joined while it is this fresh, in seconds, from as far as this many seconds' way.
const FIGHT_SECONDS: f64 = 1.5;
const BACKING_SECONDS: f32 = 2.5;
/// The enemy is within this many units, and the place within that height.
const BACKING_DISTANCE: f32 = 1500.0;
const BACKING_HEIGHT: f32 = 100.0;
/// It is left again after this long, in seconds.
const PATIENCE_SECONDS: f64 = 3.5;

pub(super) fn obey(turn: &mut Turn) -> Option<Task> {
    const ASKED: &str = "a person has asked for that";
    let (brief, order) = (&*turn.brief, turn.memory.order.filter(|order| turn.bot.now < order.until));
    let order = order.filter(|order| brief.round.is_alive(order.call.from) && brief.round.planted_at.is_none());
    let asker = order.filter(|order| order.call.request == Request::GiveTheBomb).map(|order| order.call.from);
    if let Some(person) = asker.or(brief.person_in_charge()).filter(|_| has_the_bomb(turn.bot)) {
        return Some(Work::HandOver(person).told_as("handing over", "the bomb", "it is for a person"));
    }
    let order = order?;
    Some(match order.call.request {
        Request::Help | Request::Regroup => Work::Follow(order.call.from).told_as("following", "a person", ASKED),
        Request::Hold => Work::Guard(order.place?).told_as("holding", "a person's position", ASKED),
        Request::FallBack => {
            Work::Guard(brief.atlas.point(brief.atlas.start_of(brief.side)?)).told_as("falling back", "", ASKED)
        }
        Request::Go | Request::Report | Request::GiveTheBomb => return None,
    })
}

/// Steps to where it too can see an enemy whom a friend is fighting, or has just been killed by.
pub(super) fn back_up(turn: &mut Turn) -> Option<Task> {
    const REASON: &str = "it is in a fight";
    let (map, now, feet) = (turn.map()?, turn.bot.now, turn.from.point);
    if let Some(task) = turn.kept(REASON).filter(|_| now < turn.memory.backs_up_until) {
        return Some(task);
    }
    let is_free =
        turn.in_hand.is_some_and(|task| matches!(task.work, Work::Go(_) | Work::Hold(_) | Work::Guard(_) | Work::Wait))
            && turn.memory.flight.is_none()
            && now > turn.memory.backs_up_until
            && !turn.brief.variant.contains(super::super::super::variant::Variant::ZOMBIE)
            && !turn.bot.was_threatened_within(FIGHT_SECONDS);
    let fights = turn.brief.board.contacts.iter().flatten().filter(|it| is_free && now - it.seen_at < FIGHT_SECONDS);
    let enemy = fights.map(|it| it.place).min_by_key(|place| place.distance(feet) as u32)?;
    let (enemy, here) = (map.cells.at(enemy).filter(|_| enemy.distance(feet) < BACKING_DISTANCE)?, map.cells.at(feet)?);
    let is_level = |cell: usize| (map.cells.points[cell].z - feet.z).abs() < BACKING_HEIGHT;
    let is_better =
        |cell| is_level(cell) && cell != here && map.sight.sees(cell, enemy) && turn.is_new(map.cells.points[cell]);
    let place = map.nearest(here, BACKING_SECONDS, is_better).filter(|_| !map.sight.sees(here, enemy))?;
    turn.memory.backs_up_until = now + PATIENCE_SECONDS;
    Some(Work::Go(place).told_as("backing up", "a friend", REASON))
}
