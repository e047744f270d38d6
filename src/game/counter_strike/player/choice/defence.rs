//! Keeping the enemy from its places, and holding out against zombies.

use super::super::super::board::Bomb;
use super::super::super::plan::{Phase, Play};
use super::super::task::{Task, Work};
use super::lanes::approach;
use super::planted::MUSTER_SECONDS;
use super::turn::{AT_HAND_SECONDS, Turn};
use crate::map::ObjectiveKind;

/// A team that holds out keeps within this many seconds' way of its spot, which is one of so many of the best.
const STRONGHOLD_SECONDS: f32 = 1.2;
const STRONGHOLDS: usize = 3;
/// A dropped bomb is watched from this near, in seconds of the way.
const WATCHING_SECONDS: f32 = 3.0;

/// Those who run one by one into a larger force die one by one. They wait for each other, or keep their guns.
fn hang_back(turn: &Turn, aim: ObjectiveKind) -> Option<Task> {
    let (brief, place) = (&*turn.brief, turn.brief.board.alarm?);
    let way = turn.map()?.courses.get(place).map(|_| turn.seconds_to(place))?;
    let mut ways = brief.friends().filter_map(|friend| turn.friends_seconds_to(friend, place));
    if !ways.all(|way| way > AT_HAND_SECONDS) {
        return None;
    }
    if turn.is_better_off_saving() {
        return Some(Work::Wait.told_as("saving", "its gun", "the place is lost"));
    }
    // Only a bomb leaves the time to take a place back.
    let is_awaited = aim == ObjectiveKind::BombSite && way < MUSTER_SECONDS.end && brief.enemies().count() > 1;
    is_awaited.then(|| Work::Wait.told_as("retaking", "a bomb site", "its team gathers first"))
}

pub(super) fn defend(turn: &mut Turn, aim: ObjectiveKind) -> Option<Task> {
    const DROPPED: &str = "it has been dropped";
    if let (ObjectiveKind::BombSite, Bomb::Dropped(place)) = (aim, turn.brief.board.bomb) {
        let post = || Some(turn.in_a_crossfire(turn.bot.here.floor_under(place)?.point, WATCHING_SECONDS));
        return turn.kept(DROPPED).or_else(|| Some(post()?.told_as("guarding", "the bomb", DROPPED)));
    }
    if let Some(task) = hang_back(turn, aim) {
        return Some(task);
    }
    let (places, side) = (turn.brief.atlas.with(aim), turn.brief.side);
    let plan = turn.plan(&[Play::Spread, Play::Push], turn.brief.atlas.start_of(side.other()).into_iter());
    let push = plan.filter(|plan| matches!(plan.phase, Phase::Probing(_)) && turn.brief.board.alarm.is_none());
    if let Some(task) = push.and_then(|plan| approach(turn, plan)) {
        return Some(task);
    }
    // The dead keep their numbers, so that a death moves nobody.
    let members = || turn.brief.round.members(side);
    let (rank, count) =
        (members().take_while(|&other| other != turn.brief.player).count(), places.clone().count().max(1));
    let own = places.clone().nth(rank % count)?;
    Some(match turn.brief.board.alarm.filter(|&alarm| alarm != own) {
        Some(place) => turn.hold(place, rank / count + members().count().div_ceil(count), "the enemy is there"),
        None => turn.hold(own, rank / count, "the enemy must come there"),
    })
}

pub(super) fn last_stand(turn: &mut Turn) -> Option<Task> {
    const REASON: &str = "zombies are coming";
    let strongholds = turn.map().map(|map| &map.strongholds[..map.strongholds.len().min(STRONGHOLDS)])?;
    let board = &mut *turn.brief.board;
    board.stronghold = board.stronghold.or_else(|| turn.bot.random.choice(strongholds).copied());
    let stronghold = board.stronghold?;
    let post = || match turn.in_a_crossfire(stronghold.at, STRONGHOLD_SECONDS) {
        Work::Hold(post) => Work::Hold(crate::world::Post { watch: stronghold.watch, ..post }),
        work => work,
    };
    turn.kept(REASON).or_else(|| Some(post().told_as("holding", "a stronghold", REASON)))
}
