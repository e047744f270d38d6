//! Taking the bomb to a site, the VIP to safety, or oneself to the way out.

use super::super::super::board::Bomb;
use super::super::super::plan::{Phase, Plan, Play};
use super::super::bomb::{bomb_id, has_the_bomb};
use super::super::task::{Task, Work};
use super::lanes::approach;
use super::turn::{AT_HAND_SECONDS, CLAIM_RADIUS, Turn};
use crate::map::ObjectiveKind;
use crate::world::ObjectKind;
use glam::Vec3;

/// The VIP lets its escort get ahead for this long, and one who is this near to its place has taken it. In seconds.
const HEAD_START_SECONDS: f64 = 2.0;
const TAKEN_SECONDS: f32 = 1.5;
/// The VIP keeps out of a fight until no enemy has been seen for this long, in seconds.
const FIGHT_SECONDS: f64 = 3.0;
/// A dropped bomb is left for this long to a person who is nearer to it, in seconds.
const COURTESY_SECONDS: f64 = 8.0;
const PLAYS: [Play; 5] = [Play::Rush, Play::Split, Play::Sneak, Play::Fake, Play::Control];

/// The nearest goes for it, and the others go along.
fn fetch_the_bomb(turn: &mut Turn, place: Vec3) -> Option<Task> {
    let (bot, brief, distance) = (&*turn.bot, &*turn.brief, turn.from.point.distance(place));
    // It may have slid from where the radar shows it.
    let seen = bomb_id(bot).and_then(|id| bot.knowledge.objects.of_kind(ObjectKind::Weapon(id)).next());
    let floor =
        seen.and_then(|seen| bot.here.floor_under(seen.object.origin)).or_else(|| bot.here.floor_under(place))?.point;
    let mut people = brief.people().filter_map(|person| bot.knowledge.ally(person));
    let is_left_to_a_person = brief.person_in_charge().is_some()
        || bot.now - brief.board.dropped_at < COURTESY_SECONDS
            && people.any(|it| it.distance(place) < distance + CLAIM_RADIUS);
    Some(match bot.knowledge.allies_within(place, distance.min(CLAIM_RADIUS)) {
        _ if is_left_to_a_person => Work::Guard(floor).told_as("guarding", "the bomb", "it is left to a person"),
        0 => Work::Go(floor).told_as("fetching", "the bomb", "it has been dropped"),
        _ => Work::Guard(floor).told_as("guarding", "the bomb", "another fetches it"),
    })
}

/// The one who must get there makes for the nearest place instead, if the plan's is too far or cannot be reached.
fn rethink(turn: &mut Turn, aim: ObjectiveKind, plan: Plan) -> Option<Plan> {
    let atlas = turn.brief.atlas;
    let is_open = |&place: &usize| atlas.places[place].spots.iter().any(|spot| !turn.has_failed_at(spot.point));
    if turn.is_pressed_for_time(plan.main.place) || !is_open(&plan.main.place) {
        turn.brief.board.plan = Some(Plan::direct(atlas.nearest(turn.from, atlas.with(aim).filter(is_open))?));
    }
    turn.brief.board.plan
}

fn leave(turn: &mut Turn, plan: Plan, vip: Option<usize>) -> Option<Task> {
    // Whoever stands about is found, so the team does not gather.
    let step = approach(turn, Plan { phase: Phase::Going, ..plan });
    let via = step.and_then(|task| task.work.place());
    let place = &turn.brief.atlas.places[plan.route_of(turn.brief.player).place];
    let next = via.or_else(|| place.spots.iter().map(|spot| spot.point).find(|&it| turn.is_new(it)));
    let is_early = turn.brief.board.set_out_at.is_some_and(|then| turn.bot.now - then < HEAD_START_SECONDS);
    let is_escort_fighting = || {
        turn.brief.board.seconds_since_a_sighting(turn.bot.now) < FIGHT_SECONDS
            && turn.brief.friends().count() > 1
            && !turn.bot.was_threatened_within(FIGHT_SECONDS)
            && !turn.is_pressed_for_time(plan.main.place)
            && turn.seconds_to(plan.main.place) > AT_HAND_SECONDS
    };
    Some(match vip {
        None => Work::Go(next?).told_as("escaping", "", "that wins the round"),
        Some(vip) if vip != turn.brief.player => match turn.is_new(place.point()) {
            true => Work::Escort(vip, next?).told_as("escorting", "the VIP", "it must get out"),
            false => turn.hold(plan.main.place, turn.brief.rank(), "its team has taken it"),
        },
        _ if is_early && !turn.bot.knowledge.allies.is_empty()
            || is_escort_fighting()
            || step.is_some_and(|task| task.work == Work::Wait) =>
        {
            Work::Wait.told_as("waiting", "", "its escort goes first")
        }
        _ => Work::Run(next?).told_as("escaping", "", "it is the VIP"),
    })
}

pub(super) fn attack(turn: &mut Turn, aim: ObjectiveKind) -> Option<Task> {
    if let (ObjectiveKind::BombSite, Bomb::Dropped(place)) = (aim, turn.brief.board.bomb) {
        return fetch_the_bomb(turn, place);
    }
    let (atlas, key_player) = (turn.brief.atlas, turn.brief.round.key_player(turn.brief.side));
    let is_the_key = has_the_bomb(turn.bot) || key_player == Some(turn.brief.player);
    let plan = turn.plan(if aim == ObjectiveKind::BombSite { &PLAYS } else { &[Play::Rush] }, atlas.with(aim))?;
    let plan = if is_the_key { rethink(turn, aim, plan)? } else { plan };
    if aim != ObjectiveKind::BombSite {
        return leave(turn, plan, key_player.filter(|_| aim == ObjectiveKind::SafetyZone));
    }
    if let Some(person) = key_player.filter(|&it| turn.brief.conditions.is_a_person(it)) {
        return Some(Work::Follow(person).told_as("escorting", "the bomb", "a person has it"));
    }
    let plan = if is_the_key { Plan { detached: 0, ..plan } } else { plan };
    if let Some(task) = approach(turn, plan) {
        return Some(task);
    }
    let site = plan.route_of(turn.brief.player).place;
    let place = &atlas.places[site];
    if is_the_key {
        let spot = place.spots.iter().find(|spot| !turn.has_failed_at(spot.point))?;
        return Some(Work::Plant(spot.point).told_as("planting", "the bomb", "it has it"));
    }
    if turn.seconds_to(site) > TAKEN_SECONDS && turn.is_new(place.point()) {
        let reason = if plan.is_a_decoy(turn.brief.player) { "it is the decoy" } else { "that is the plan" };
        return Some(Work::Go(place.point()).told_as("advancing on", place.name(), reason));
    }
    turn.memory.note_visit(place.point());
    Some(turn.hold(site, turn.brief.rank(), "its team has taken it"))
}
