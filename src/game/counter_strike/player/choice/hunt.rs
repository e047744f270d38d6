//! With no objective to see to: finding a gun, and finding the enemy.

use super::super::super::plan::{Phase, Plan, Play};
use super::super::super::variant::Variant;
use super::super::task::{Task, Work};
use super::lanes::approach;
use super::turn::Turn;
use crate::bot::actions::in_slot;

/// An enemy is hunted for this long after anyone has seen or heard it, in seconds.
const TRAIL_SECONDS: f64 = 12.0;
/// A hunter keeps to its course for this long, in seconds.
const COURSE_SECONDS: f64 = 2.5;
/// What is this near needs no search, in units.
const SEARCHED_RADIUS: f32 = 100.0;
/// A bot tries so many of a map's guns, of those that lie within so many units.
const GUN_TRIES: usize = 3;
const GUN_DISTANCE: f32 = 1200.0;

/// On a map where the guns lie on the floor.
pub(super) fn find_a_gun(turn: &Turn) -> Option<Task> {
    let (armouries, feet) = (turn.brief.atlas.armouries.iter().copied(), turn.from.point);
    let is_wanted = in_slot(turn.bot, 1).is_none()
        && turn.brief.round.planted_at.is_none()
        && !turn.brief.is_a_zombie()
        && !turn.brief.variant.contains(Variant::GUNGAME)
        && armouries.clone().filter(|&it| turn.memory.has_visited(it)).count() < GUN_TRIES;
    let near = armouries.filter(|&it| is_wanted && it.distance(feet) < GUN_DISTANCE && turn.is_new(it));
    Some(Work::Go(near.min_by_key(|it| it.distance(feet) as u32)?).told_as("collecting", "a gun", "it has none"))
}

fn follow_a_trail(turn: &Turn) -> Option<Task> {
    let contacts = turn.brief.board.fresh_contacts(TRAIL_SECONDS, turn.bot.now).map(|contact| contact.place);
    let trail = turn.bot.here.floor_under(contacts.min_by_key(|place| place.distance(turn.from.point) as u32)?)?;
    (turn.is_new(trail.point) && turn.bot.reach.has_way_out(trail.poly) && turn.bot.here.baked.is_fit_to_visit(trail))
        .then(|| Work::Go(trail.point).told_as("hunting", "an enemy", "it was seen or heard"))
}

fn storm_the_spawn(turn: &mut Turn) -> Option<Task> {
    let (atlas, side) = (turn.brief.atlas, turn.brief.side);
    let is_the_start = turn.brief.variant.has_objectives() && atlas.goals().next().is_none();
    let spawn = atlas.start_of(side.other()).filter(|&spawn| is_the_start && turn.is_new(atlas.point(spawn)))?;
    let plan = Plan { phase: Phase::Going, ..turn.plan(&[Play::Rush, Play::Split], [spawn].into_iter())? };
    approach(turn, plan).or(Some(Work::Go(atlas.point(spawn)).told_as(
        "advancing on",
        "the enemy's spawn",
        "that is the plan",
    )))
}

fn follow_the_belief(turn: &mut Turn) -> Option<Task> {
    const REASON: &str = "it is thought to be there";
    turn.kept(REASON).or_else(|| {
        let place = turn.brief.board.belief.as_mut()?.place_to_search(turn.from.point)?;
        let is_worth_it = place.distance(turn.from.point) > SEARCHED_RADIUS
            && !turn.has_failed_at(place)
            && turn.bot.here.is_safe_to_go_to(turn.bot.reach, place);
        is_worth_it.then(|| Work::Go(place).told_as("hunting", "an enemy", REASON))
    })
}

pub(super) fn hunt(turn: &mut Turn) -> Task {
    let now = turn.bot.now;
    // With signs all round, a bot that turned to each would get nowhere.
    if let Some(task) = turn
        .in_hand
        .filter(|task| task.words[..2] == ["hunting", "an enemy"] && now < turn.memory.next_change_of_course)
    {
        return task;
    }
    turn.memory.next_change_of_course = now + COURSE_SECONDS;
    let task = follow_a_trail(turn).or_else(|| storm_the_spawn(turn)).or_else(|| follow_the_belief(turn));
    task.unwrap_or(Work::Roam.told_as("hunting", "", "nothing else is to be done"))
}
