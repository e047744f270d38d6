//! A side's thinking, which whichever of its bots is next to look about does for all: the belief, and the plan's progress.

use super::super::board::Bomb;
use super::super::plan::{Phase, Plan, Play, Route};
use super::super::side::Side;
use super::super::state::Brief;
use super::super::variant::Variant;
use super::choice::halt_on;
use crate::bot::behaviour::Situation;
use crate::bot::team::{Belief, Watcher};
use crate::map::ObjectiveKind;
use crate::world::{Cell, TacticalMap};
use glam::Vec3;
use smallvec::SmallVec;
use std::sync::Arc;

/// How often the belief is renewed, in seconds.
pub(super) const REVIEW_SECONDS: f64 = 0.25;
/// A bot that has not reported for this long is dead or has other orders, in seconds.
const SILENCE_SECONDS: f64 = 0.6;
/// A bot that is this near to where its team gathers is there, in units.
const GATHERED_RADIUS: f32 = 380.0;
/// How long the first to get there waits for the rest, or for a decoy to draw the enemy, and for a throw to begin. In seconds.
const RUSH_PATIENCE: f64 = 1.5;
const PATIENCE: f64 = 8.0;
const THROWING_SECONDS: f64 = 0.3;
/// An enemy who is this near to a place is at it or making for it, in seconds of the way.
const THREAT_SECONDS: f32 = 7.0;
/// Defenders gather at a place once this many enemies, or half of those who are left, are thought to be near it from
/// signs that are no older than this, in seconds.
const ALARMING_COUNT: f32 = 1.6;
const EVIDENCE_SECONDS: f64 = 8.0;
/// The guards of a planted bomb are expected at so many posts, within this many seconds of it.
const CROSSFIRE_POSTS: usize = 8;
const POST_SECONDS: f32 = 3.5;

/// Where enemies would wait for this side: where they have before, and where it would itself.
fn haunts(brief: &Brief, map: &TacticalMap, set_out_at: f64) -> Vec<(Cell, f64)> {
    let enemy = brief.side.other() as usize;
    let places: Vec<Vec3> = match (brief.board.bomb, brief.atlas.aim_of(brief.side)) {
        (Bomb::Found(at) | Bomb::Heard(at, _), None) => {
            let site = brief.atlas.site_of(at).and_then(|site| map.courses.get(site));
            site.iter()
                .flat_map(|site| map.crossfire(site.goal, CROSSFIRE_POSTS, POST_SECONDS))
                .map(|post| post.at)
                .collect()
        }
        (_, Some(aim)) if brief.round.planted_at.is_none() && brief.variant.has_objectives() => {
            let posts =
                brief.atlas.with(aim).filter_map(|place| map.sites.get(place)).flat_map(|site| &site.posts[enemy]);
            posts.map(|post| post.at).chain(brief.playbook.haunts.iter().copied()).collect()
        }
        _ => Vec::new(),
    };
    let cells = places.into_iter().filter_map(|place| map.cells.at(place));
    cells.map(|cell| (cell, set_out_at + f64::from(map.arrival[enemy][cell]))).collect()
}

fn renew_the_belief(bot: &mut Situation, brief: &mut Brief, map: &Arc<TacticalMap>, set_out_at: f64) {
    let (now, atlas, enemies) = (bot.now, brief.atlas, brief.enemies().collect::<SmallVec<[usize; 32]>>());
    let mates = brief.friends().filter_map(|friend| brief.board.mates[friend]);
    let mates = mates.filter(|mate| now - mate.time < SILENCE_SECONDS && !mate.is_blind);
    let watchers: SmallVec<[_; 16]> =
        mates.filter_map(|it| Some(Watcher { cell: it.cell?, forward: it.forward })).collect();
    // One who comes back in mid-round may do so anywhere.
    let start =
        atlas.start_of(brief.side.other()).filter(|_| now - set_out_at < 2.0 && !brief.variant.contains(Variant::FFA));
    let stage = Some((brief.round.planted_at.is_some(), matches!(brief.board.bomb, Bomb::Found(_) | Bomb::Heard(..))));
    let haunts =
        (std::mem::replace(&mut brief.board.haunted_for, stage) != stage).then(|| haunts(brief, map, set_out_at));
    let board = &mut *brief.board;
    board.belief.take_if(|belief| !belief.is_of(map));
    let belief = board.belief.get_or_insert_with(|| Belief::new(map.clone(), bot.random.fork()));
    haunts.into_iter().for_each(|haunts| belief.haunts = haunts);
    belief.likely_goals.clear();
    match board.bomb {
        Bomb::Found(at) | Bomb::Heard(at, _) => belief.likely_goals.extend(atlas.site_of(at)),
        _ => belief.likely_goals.extend(atlas.goals().chain(atlas.start_of(brief.side))),
    }
    belief.call_the_roll(&enemies, start.and_then(|start| Some(map.courses.get(start)?.goal)), now);
    for (enemy, contact) in board.contacts.iter().enumerate().filter_map(|(enemy, it)| Some((enemy, (*it)?))) {
        belief.note_sign(enemy, contact.place, contact.time);
    }
    board.losses.drain(..).for_each(|(killer, place)| belief.note_kill(killer, place, now));
    belief.update(&watchers, now);
}

/// How many enemies are thought to be at a place. With a time, only by the signs since then.
fn enemies_at(brief: &Brief, map: &TacticalMap, place: usize, since: Option<f64>) -> f32 {
    let count = |belief: &Belief| {
        Some(map.courses.get(place)?).map(|it| belief.enemies_in(since, |at| it.seconds[at] < THREAT_SECONDS))
    };
    brief.board.belief.as_ref().and_then(count).unwrap_or(0.0)
}

fn raise_the_alarm(brief: &mut Brief, map: &TacticalMap, aim: ObjectiveKind, now: f64) {
    let counts =
        brief.atlas.with(aim).map(|place| (enemies_at(brief, map, place, Some(now - EVIDENCE_SECONDS)), place));
    let alarming = (brief.enemies().count() as f32 / 2.0).clamp(0.5, ALARMING_COUNT);
    let worst = counts.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|&(count, _)| count >= alarming);
    // Those who turned round at every new sign would never get anywhere.
    if let Some((_, place)) =
        worst.filter(|&(_, place)| brief.board.alarm != Some(place) && now > brief.board.alarm_stands_until)
    {
        (brief.board.alarm, brief.board.alarm_stands_until) = (Some(place), now + EVIDENCE_SECONDS);
    }
}

/// The plan once the front has been held: to the place with the fewest enemies, by the lane that the team is nearest to.
fn after_probing(bot: &Situation, brief: &Brief, map: &TacticalMap, plan: Plan) -> Option<Plan> {
    let places = brief.atlas.with(brief.atlas.aim_of(brief.side)?);
    let place = places.min_by_key(|&place| enemies_at(brief, map, place, None).to_bits())?;
    let lanes = map.sites.get(place)?.lanes[brief.side as usize].iter();
    let gaps = lanes.map(|lane| lane.points.iter().map(|point| point.distance(bot.me.feet()) as u32).min());
    let main = Route { place, lane: (0..).zip(gaps).min_by_key(|&(_, gap)| gap)?.0 };
    Some(Plan { main, second: main, phase: Phase::Gathering(None), ..plan })
}

fn advance(bot: &Situation, brief: &Brief, map: &TacticalMap, plan: Plan) -> Plan {
    let now = bot.now;
    let bots = || brief.friends().filter_map(|friend| Some((friend, brief.board.mates[friend]?)));
    let is_there = |(player, mate): (usize, super::super::board::Mate)| {
        let halt =
            plan.route_of(player).lane_in(map, brief.side).and_then(|lane| lane.points.get(halt_on(lane, plan.phase)?));
        halt.is_none_or(|halt| halt.distance(mate.feet) < GATHERED_RADIUS)
    };
    let main_force = || bots().filter(|&(player, _)| !plan.is_a_decoy(player));
    let phase = match plan.phase {
        Phase::Probing(until) if now > until => {
            return after_probing(bot, brief, map, plan).unwrap_or(Plan { phase: Phase::Going, ..plan });
        }
        Phase::Gathering(None) if main_force().any(is_there) => Phase::Gathering(Some(now)),
        Phase::Gathering(Some(since)) => {
            let has_a_decoy = bots().any(|(player, _)| plan.is_a_decoy(player));
            let is_ready = main_force().all(is_there) && !has_a_decoy;
            let patience = if plan.play == Play::Rush { RUSH_PATIENCE } else { PATIENCE };
            if is_ready || now - since > patience { Phase::Throwing(now + THROWING_SECONDS) } else { plan.phase }
        }
        // A decoy's work is done once the rest go in.
        Phase::Throwing(until) if now > until && plan.play == Play::Fake => {
            return Plan { phase: Phase::Going, detached: 0, ..plan };
        }
        Phase::Throwing(until) if now > until => Phase::Going,
        phase => phase,
    };
    Plan { phase, ..plan }
}

/// Call when the bot has looked about and reported.
pub(super) fn review(bot: &mut Situation, brief: &mut Brief) {
    let (Some(map), Some(set_out_at)) = (bot.tactics, brief.board.set_out_at) else {
        return (brief.board.belief, brief.board.losses) = (None, Vec::new());
    };
    if bot.now < brief.board.next_review {
        return;
    }
    brief.board.next_review = bot.now + REVIEW_SECONDS;
    renew_the_belief(bot, brief, map, set_out_at);
    if let Some(aim) = brief.atlas.aim_of(Side::other(brief.side)) {
        raise_the_alarm(brief, map, aim, bot.now);
    }
    brief.board.plan = brief.board.plan.map(|plan| advance(bot, brief, map, plan));
}
