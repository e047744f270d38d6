//! What a soldier does because the chance has come, before it gets on with its duty.

use super::mind::Mind;
use super::shopping::Purchase;
use super::task::{Errand, Task};
use super::turn::Turn;
use crate::game::ns::arms::Arm;
use crate::game::ns::field::{least, nearest, within};
use crate::game::ns::strategy::Job;
use crate::game::ns::unit::{Kind, Side, Unit, state};
use glam::Vec2;
use std::f32::consts::TAU;

/// A bot waits for its squad for at most this long, and then goes on for at least as long.
const WAIT_SECONDS: f64 = 14.0;
const AMBUSH_SECONDS: f64 = 4.0;
/// A skulk goes this far for a place to hide in, in seconds.
const HIDING_SECONDS: f32 = 1.0;
/// A gorge that has had no work for this long becomes a skulk again.
const IDLE_GORGE_SECONDS: f64 = 12.0;
/// In units.
const HUNTING_RANGE: f32 = 900.0;
const TENDING_RANGE: f32 = 400.0;

pub(super) fn opportunity(mind: &mut Mind, turn: &mut Turn, duty: Option<Task>) -> Option<Errand> {
    let is_working = matches!(duty, Some(Task::Use(_) | Task::Plant(..) | Task::Evolve(_) | Task::Mend(_)));
    if let Some(errand) = leave_off_building(mind, turn, is_working) {
        return Some(errand);
    }
    // The way to a structure may lead away from the work, which is no reason to turn back.
    let may_leave_work = turn.side == Side::Marines
        && (turn.assignment.is_some_and(|it| it.seconds < 3.0) || matches!(mind.errand.task, Task::Destroy(_)));
    let sees_an_egg = mind.structure.and_then(|index| turn.field.outline(index)).is_some_and(|it| it.kind == Kind::Egg);
    let chances = [
        mind.vigilance.stand_ready(turn, mind.errand.task, mind.has_arrived),
        slip_away(mind, turn),
        tend_a_friend(turn).filter(|_| !is_working),
        hunt(mind, turn).filter(|_| !is_working && !sees_an_egg),
        wreck(mind, turn).filter(|_| !is_working || may_leave_work),
        set_a_trap(mind, turn).filter(|_| !is_working),
        wait_for_the_squad(mind, turn),
    ];
    chances.into_iter().flatten().find(|errand| mind.can_try(turn, errand.task))
}

/// One gorge stays to build, if the team is large enough to spare it.
fn leave_off_building(mind: &mut Mind, turn: &Turn, is_working: bool) -> Option<Errand> {
    let is_idle = turn.me.kind == Kind::Gorge && !is_working && !turn.field.round.is_combat;
    let since = *mind.worked_at.insert(mind.worked_at.filter(|_| is_idle).unwrap_or(turn.now));
    let is_spare = || {
        turn.field.afield(turn.side).any(|unit| unit.kind == Kind::Gorge && unit.index < turn.me.index)
            || turn.field.team(turn.side).count() < 5
    };
    let patience = if turn.me.points < 5.0 { 1.0 } else { IDLE_GORGE_SECONDS };
    let is_due = turn.now - since > patience && is_spare() && !turn.is_threatened();
    Purchase::of_form(Kind::Skulk)
        .filter(|_| is_due)
        .map(|purchase| Task::Evolve(purchase).because("there is nothing to build"))
}

fn tend_a_friend(turn: &Turn) -> Option<Errand> {
    let is_in_need = |unit: &&Unit| match turn.me.kind {
        Kind::Gorge => unit.soundness() < 0.8,
        _ => unit.has(state::HEAVY_ARMOUR) && unit.armour < 120.0 || unit.armour < 10.0,
    };
    let can_tend = turn.me.kind == Kind::Gorge || turn.carries(Arm::Welder) && !turn.is_threatened();
    let friends = within(turn.field.afield(turn.side), turn.me.origin, TENDING_RANGE)
        .filter(|unit| can_tend && unit.index != turn.me.index);
    nearest(friends.filter(is_in_need), turn.me.origin).map(|unit| Task::Mend(unit.index).because("a friend is hurt"))
}

/// A skulk that runs at a distant marine is shot on the way, so it hides and lets the marine come, unless its pack or
/// its structures need it there.
fn slip_away(mind: &mut Mind, turn: &Turn) -> Option<Errand> {
    const WHY: &str = "a marine is too far off to charge";
    const CHARGING_RANGE: f32 = 400.0;
    const LURKING_SECONDS: f64 = 8.0;
    let is_needed = turn.assignment.is_some_and(|it| matches!(it.goal.job, Job::Assault | Job::Defend));
    if turn.me.kind != Kind::Skulk || is_needed {
        return None;
    }
    let errand = if mind.errand.why == WHY {
        mind.errand
    } else {
        let (marine, map) = (turn.bot.target()?.1.origin, turn.bot.tactics?);
        let is_far =
            marine.distance(turn.me.origin) > CHARGING_RANGE && turn.allies_within(marine, CHARGING_RANGE) == 0;
        let (mine, theirs) = map.cells.at(turn.me.feet()).zip(map.cells.at(marine)).filter(|_| is_far)?;
        Task::Lurk(map.ambush(mine, theirs, HIDING_SECONDS)?).because(WHY)
    };
    may_wait(mind, turn, LURKING_SECONDS).then_some(errand)
}

/// Aliens go after whoever they know to be near. A skulk that is alone lets the enemy come to it.
fn hunt(mind: &mut Mind, turn: &Turn) -> Option<Errand> {
    const AMBUSH_RANGE: std::ops::Range<f32> = 220.0..600.0;
    let here = turn.me.origin;
    let range = match mind.errand.task {
        _ if turn.now < mind.next_hunt => return None,
        Task::Destroy(_) if mind.has_arrived => HUNTING_RANGE / 2.0,
        _ => HUNTING_RANGE,
    };
    let is_defending = turn.assignment.is_some_and(|it| it.goal.job == Job::Defend && it.seconds < 6.0);
    let is_a_hunter = turn.side == Side::Aliens && turn.me.kind != Kind::Gorge || is_defending;
    let leads =
        turn.bot.knowledge.enemies.leads(here, turn.now).filter(|lead| lead.enemy != 0 && turn.now - lead.time < 3.0);
    let lead = least(leads, |lead| lead.place.distance(here)).map(|lead| (lead.place, "an enemy was there"));
    let blip = mind.blip.map(|(place, _)| (place, "it is shown an enemy there"));
    let goal = turn.assignment.filter(|_| is_defending).map(|it| it.goal.place);
    let raiders = goal.into_iter().flat_map(|goal| within(turn.field.enemy_players(), goal, HUNTING_RANGE));
    let raider = nearest(raiders, here).map(|unit| (unit.origin, "an enemy is on the map there"));
    let (place, why) = lead
        .or(blip)
        .or(raider)
        .filter(|(place, _)| is_a_hunter && place.distance(here) < range && !turn.is_too_hot(*place))?;
    let is_alone = turn.me.kind == Kind::Skulk && !is_defending && turn.allies_within(place, 500.0) == 0;
    if is_alone
        && !turn.is_threatened()
        && AMBUSH_RANGE.contains(&place.distance(here))
        && may_wait(mind, turn, AMBUSH_SECONDS)
    {
        let hide = || {
            turn.bot
                .tactics
                .and_then(|map| map.ambush(map.cells.at(turn.me.feet())?, map.cells.at(place)?, HIDING_SECONDS))
        };
        let task = if let Task::Lurk(_) = mind.errand.task { Some(mind.errand.task) } else { hide().map(Task::Lurk) };
        return Some(task.filter(|&task| mind.can_try(turn, task)).unwrap_or(Task::Wait).because("an enemy is coming"));
    }
    let kept =
        if let Task::Hunt(old) = mind.errand.task { Some(old).filter(|old| old.distance(place) < 100.0) } else { None };
    Some(Task::Hunt(kept.unwrap_or(place)).because(why))
}

/// An enemy structure that is in sight, unless the objective is there to be hit instead.
fn wreck(mind: &Mind, turn: &Turn) -> Option<Errand> {
    let unit = turn.field.outline(mind.structure?)?;
    let job = turn.assignment.map(|it| it.goal.job);
    let is_pressing = matches!(unit.kind, Kind::Egg | Kind::OffenceChamber | Kind::Hive);
    let is_called_away = job == Some(Job::Defend) && turn.assignment.is_some_and(|it| it.seconds > 4.0);
    let is_at_the_objective =
        job == Some(Job::Assault) && turn.assignment.is_some_and(|it| it.seconds < 8.0 && it.goal.target.is_some());
    let would_shock = unit.has(state::ELECTRIFIED) && matches!(turn.me.kind, Kind::Skulk | Kind::Lerk);
    let is_worth_it = is_pressing || !is_at_the_objective && !turn.field.round.is_combat && !would_shock;
    (is_worth_it && !is_called_away && turn.me.kind != Kind::Lerk && !turn.is_too_hot(unit.origin))
        .then(|| Task::Destroy(unit.index).because("it is in sight"))
}

/// Mines and webs go near what the team must not lose.
fn set_a_trap(mind: &mut Mind, turn: &mut Turn) -> Option<Errand> {
    const TRAP_RANGE: f32 = 700.0;
    const MAX_TRAPS: usize = 6;
    let is_armed = turn.carries(Arm::Mine) && turn.rounds(Arm::Mine) > 0 || turn.can_use(Arm::Web, 0.0);
    if matches!(mind.errand.task, Task::LayMine(_) | Task::SpinWeb) {
        return (is_armed && turn.now >= mind.next_trap).then_some(mind.errand);
    }
    if !is_armed || turn.now < mind.next_trap || turn.is_threatened() {
        return None;
    }
    let (here, traps) = (turn.me.origin, turn.field.all_of(Kind::Mine).chain(turn.field.all_of(Kind::Web)));
    let vital = turn
        .field
        .structures(turn.side)
        .filter(|unit| unit.kind.is_heart() || matches!(unit.kind, Kind::Portal | Kind::Gate));
    let ward = within(vital, here, TRAP_RANGE)
        .next()
        .filter(|ward| within(traps, ward.origin, TRAP_RANGE).count() < MAX_TRAPS)?;
    let offset = Vec2::from_angle(turn.bot.random.f32() * TAU) * (60.0 + turn.bot.random.f32() * 80.0);
    let task = match turn.side {
        Side::Marines => {
            Task::LayMine(turn.bot.here.graph.mesh.nearest(ward.feet() + offset.extend(0.0), 8.0, -32.0..32.0)?.point)
        }
        Side::Aliens if turn.me.energy > 0.6 => Task::SpinWeb,
        Side::Aliens => return None,
    };
    Some(task.because("the base needs guarding"))
}

fn may_wait(mind: &mut Mind, turn: &Turn, seconds: f64) -> bool {
    let since = mind.waiting_since.filter(|since| turn.now - since < WAIT_SECONDS * 2.0).unwrap_or(turn.now);
    mind.waiting_since = Some(since);
    turn.now - since < seconds
}

fn wait_for_the_squad(mind: &mut Mind, turn: &Turn) -> Option<Errand> {
    let is_ahead = turn.assignment.is_some_and(|it| it.is_ahead) && turn.bot.me.on_ground() && !turn.bot.me.crouched;
    (is_ahead && may_wait(mind, turn, WAIT_SECONDS)).then(|| Task::Wait.because("its squad is behind"))
}
