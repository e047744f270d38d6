//! One bot's part in a plan, as far as the place itself: keeping to its lane, waiting for the others, and throwing.

use super::super::super::plan::{Phase, Plan};
use super::super::task::{Task, Work};
use super::turn::{AT_HAND_SECONDS, Turn};
use crate::bot::actions::carries;
use crate::world::{HEAD, Lane, PlannedThrow, Post};
use glam::Vec3;

/// A bot that is this near to a point of its lane has come that far along it, in units.
const LANE_RADIUS: f32 = 220.0;
/// One who waits looks this many points ahead.
const WATCHED_POINTS: usize = 4;
/// A team waits at most this long for one of its grenades, in seconds.
const THROW_SECONDS: f64 = 4.5;
/// A grenade is thrown if so many enemies are expected to see it, from within so many units.
const WORTH_A_THROW: f32 = 0.5;
const THROW_REACH: f32 = 1200.0;
/// One who is so far ahead of the next waits for it, for so long, unless it is that near to the place. In seconds.
const LEAD_SECONDS: std::ops::Range<f32> = 1.0..12.0;
const LEADING_PATIENCE: f64 = 8.0;
const WAITING_SECONDS: f32 = 2.0;
const THROWING: &str = "its team is going in";

/// The point that keeps the bot to a lane, unless it has passed that or is to stop short of it.
fn via(turn: &mut Turn, lane: &Lane, halt: Option<usize>, place: usize) -> Option<Vec3> {
    let number = lane.via.filter(|&via| halt.is_none_or(|halt| via < halt))?;
    let (via, feet) = (lane.points[number], turn.from.point);
    if lane.points[number..].iter().any(|it| it.distance(feet) < LANE_RADIUS)
        || turn.seconds_to(place) < AT_HAND_SECONDS
    {
        turn.memory.note_visit(via);
    }
    turn.is_new(via).then_some(via)
}

fn throw(turn: &mut Turn, lane: &Lane) -> Option<Work> {
    let (map, board) = (turn.map()?, &mut *turn.brief.board);
    let is_wanted = |throw: &PlannedThrow| {
        let (end, belief) = (map.cells.at(throw.ends_at).or(map.cells.at(throw.mark)), board.belief.as_ref());
        let is_reached =
            |end, cell| map.sight.sees(end, cell) && map.cells.points[cell].distance(throw.ends_at) < THROW_REACH;
        end.zip(belief)
            .is_some_and(|(end, belief)| belief.enemies_in(None, |cell| is_reached(end, cell)) > WORTH_A_THROW)
    };
    let is_handy = |from: Vec3| from.distance(turn.from.point) < LANE_RADIUS * 2.0;
    let mut throws = lane.throws.iter().filter(|it| !board.thrown.contains(it) && is_handy(it.from));
    let throw = *throws.find(|throw| carries(turn.bot, throw.kind) && is_wanted(throw))?;
    board.thrown.push(throw);
    board.plan.iter_mut().for_each(|plan| plan.phase = Phase::Throwing(turn.bot.now + THROW_SECONDS));
    Some(Work::Throw(throw))
}

/// A fight strings a team out. One who is left alone in front waits for the next, so that a death can be traded.
fn keep_together(turn: &mut Turn, plan: Plan, place: usize) -> Option<Task> {
    let (brief, now) = (&*turn.brief, turn.bot.now);
    let way_of = |player: usize| turn.friends_seconds_to(player, place);
    let others = brief.friends().filter(|&it| it != brief.player && !plan.is_a_decoy(it));
    let own = way_of(brief.player).filter(|&way| way > WAITING_SECONDS && !plan.is_a_decoy(brief.player))?;
    others.filter_map(way_of).reduce(f32::min).filter(|next| LEAD_SECONDS.contains(&(next - own)))?;
    let since = turn.memory.led_since.filter(|&then| now - then < LEADING_PATIENCE * 2.0).unwrap_or(now);
    turn.memory.led_since = Some(since);
    (now - since < LEADING_PATIENCE).then(|| Work::Wait.told_as("waiting for", "a friend", "it is alone in front"))
}

/// Where a bot stands while its team is in a phase.
pub(in super::super) fn halt_on(lane: &Lane, phase: Phase) -> Option<usize> {
    match phase {
        Phase::Probing(_) => Some(lane.front.min(lane.staging)),
        Phase::Gathering(_) | Phase::Throwing(_) => Some(lane.staging),
        Phase::Going => None,
    }
}

/// `None` when there is nothing left but to go to the place.
pub(super) fn approach(turn: &mut Turn, plan: Plan) -> Option<Task> {
    let (player, route) = (turn.brief.player, plan.route_of(turn.brief.player));
    let lane = route.lane_in(turn.map()?, turn.brief.side).filter(|_| !turn.is_pressed_for_time(route.place))?;
    let (name, halt) =
        (turn.brief.atlas.places[route.place].name(), halt_on(lane, plan.phase).filter(|_| !plan.is_a_decoy(player)));
    if let Some(task) = halt.is_none().then(|| keep_together(turn, plan, route.place)).flatten() {
        return Some(task);
    }
    if let Some(via) = via(turn, lane, halt, route.place) {
        return Some(Work::Go(via).told_as("advancing on", name, "that is the plan"));
    }
    if matches!(plan.phase, Phase::Throwing(_))
        && let Some(task) =
            turn.kept(THROWING).or_else(|| Some(throw(turn, lane)?.told_as("preparing", name, THROWING)))
    {
        return Some(task);
    }
    let before = turn.brief.friends().take_while(|&it| it != player).filter(|&it| plan.route_of(it) == route).count();
    let watch = lane.points[(halt? + WATCHED_POINTS).min(lane.points.len() - 1)] + HEAD;
    let post =
        Some(Post { at: lane.points[halt?.saturating_sub(before)], watch }).filter(|it| !turn.has_failed_at(it.at))?;
    Some(match plan.phase {
        Phase::Probing(_) => Work::Hold(post).told_as("holding", "the front", "that is the plan"),
        _ => Work::Hold(post).told_as("advancing on", name, "its team gathers first"),
    })
}
