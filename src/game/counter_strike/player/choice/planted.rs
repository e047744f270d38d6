//! Once the bomb is planted: guarding it, finding it, retaking its site, and getting clear.

use super::super::super::board::Bomb;
use super::super::bomb::defusing_seconds;
use super::super::task::{Task, Work};
use super::turn::{AT_HAND_SECONDS, CLAIM_RADIUS, Turn};
use crate::map::ObjectiveKind;
use glam::Vec3;

/// The bomb's blast does little harm from this far off, in units.
const SAFE_DISTANCE: f32 = 1600.0;
/// The terrorists leave the bomb when this much of its fuse is left, and guard it from this near. In seconds.
const LEAVING_SECONDS: f32 = 10.0;
const GUARDING_SECONDS: f32 = 3.5;
/// The way is reckoned at the speed of the heaviest gun, and can be run in this share of that time.
const HASTE_SHARE: f32 = 0.7;
/// Those who retake a site wait for each other this far from it, unless less than that is left for the fight. In seconds.
pub(super) const MUSTER_SECONDS: std::ops::Range<f32> = 3.5..6.5;
const FIGHT_SECONDS: f32 = 8.0;
const GOING_OFF: [&str; 3] = ["fleeing", "the bomb", "it is about to go off"];
const SAVING: [&str; 3] = ["saving", "its gun", "the site cannot be retaken"];

fn flee(turn: &mut Turn, bomb: Vec3, words: [&'static str; 3]) -> Option<Task> {
    let (atlas, words) = (turn.brief.atlas, *turn.memory.flight.get_or_insert(words));
    if turn.from.point.distance(bomb) > SAFE_DISTANCE {
        return Some(Task { work: Work::Wait, words });
    }
    let gap = |place: usize| atlas.point(place).distance(bomb);
    let far = atlas.nearest(turn.from, (0..atlas.places.len()).filter(|&place| gap(place) > SAFE_DISTANCE));
    let place = atlas.point(far.or_else(|| (0..atlas.places.len()).max_by_key(|&place| gap(place) as u32))?);
    let is_there = !turn.is_new(place) && turn.from.point.distance(place) < CLAIM_RADIUS;
    turn.kept(words[2]).or(Some(Task { work: if is_there { Work::Wait } else { Work::Run(place) }, words }))
}

pub(super) fn guard(turn: &mut Turn, left: f32) -> Option<Task> {
    const REASON: &str = "it must not be defused";
    let Bomb::Found(bomb) = turn.brief.board.bomb else { return None };
    if left < LEAVING_SECONDS || turn.brief.round.is_over || turn.brief.enemies().next().is_none() {
        return flee(turn, bomb, GOING_OFF);
    }
    let post = || Some(turn.in_a_crossfire(turn.bot.here.floor_under(bomb)?.point, GUARDING_SECONDS));
    turn.kept(REASON).or_else(|| Some(post()?.told_as("guarding", "the planted bomb", REASON)))
}

/// Waits outside a site for a friend who is further off, and can still be there in time.
fn muster(turn: &Turn, site: usize, left: f32) -> Option<Task> {
    let brief = &*turn.brief;
    let spare = left - defusing_seconds(brief.display) - FIGHT_SECONDS;
    let mut ways = brief.friends().filter_map(|friend| turn.friends_seconds_to(friend, site));
    let is_awaited = MUSTER_SECONDS.contains(&turn.seconds_to(site))
        && brief.enemies().count() > 1
        && brief.board.at_the_bomb.is_none()
        && ways.any(|way| way > MUSTER_SECONDS.end + 1.0 && way < spare);
    is_awaited.then(|| Work::Wait.told_as("retaking", "a bomb site", "its team gathers first"))
}

pub(super) fn retake(turn: &mut Turn, left: f32) -> Option<Task> {
    let (atlas, own, now) = (turn.brief.atlas, turn.brief.player, turn.bot.now);
    let (Bomb::Heard(bomb, _) | Bomb::Found(bomb)) = turn.brief.board.bomb else { return search(turn, left) };
    let (site, is_near) = (atlas.site_of(bomb)?, turn.from.point.distance(bomb) < CLAIM_RADIUS);
    let way = if is_near { 0.0 } else { turn.seconds_to(site) * HASTE_SHARE };
    let is_too_late = turn.brief.display.bar(now).is_none() && left < way + defusing_seconds(turn.brief.display);
    let defuser = turn.brief.board.at_the_bomb.filter(|&it| it != own && turn.brief.round.is_alive(it));
    let is_hopeless = way > AT_HAND_SECONDS && turn.is_better_off_saving();
    if turn.memory.flight.is_some() || is_hopeless || is_too_late && (defuser.is_none() || !is_near) {
        turn.brief.board.at_the_bomb.take_if(|it| *it == own);
        return flee(turn, bomb, if is_hopeless { SAVING } else { GOING_OFF });
    }
    let floor = turn.bot.here.floor_under(bomb).map_or(atlas.point(site), |spot| spot.point);
    muster(turn, site, left).or(Some(match (turn.brief.board.bomb, defuser, turn.brief.person_in_charge()) {
        (Bomb::Found(_), _, Some(_)) => Work::Guard(floor).told_as("guarding", "the bomb", "it is left to a person"),
        (Bomb::Found(_), Some(_), _) => Work::Guard(floor).told_as("guarding", "the bomb", "another defuses it"),
        (Bomb::Found(_), ..) => {
            turn.brief.board.at_the_bomb = is_near.then_some(own);
            Work::Defuse(bomb).told_as("defusing", "the bomb", "it has been found")
        }
        _ => {
            let is_close = bomb.distance(turn.from.point) < CLAIM_RADIUS * 2.0;
            let place = [atlas.point(site), floor].into_iter().skip(usize::from(is_close)).find(|&it| turn.is_new(it));
            place.map_or(Work::Guard(floor), Work::Go).told_as("searching for", "the bomb", "it has been heard")
        }
    }))
}

/// At the site where the enemy was, or else at the nearest where the bomb may be.
fn search(turn: &mut Turn, left: f32) -> Option<Task> {
    let (atlas, board, from) = (turn.brief.atlas, &mut *turn.brief.board, turn.from);
    if atlas.with(ObjectiveKind::BombSite).all(|site| board.cleared.contains(&site)) {
        board.cleared.clear();
    }
    let open = atlas.with(ObjectiveKind::BombSite).filter(|site| !board.cleared.contains(site));
    let nearest = atlas.nearest(from, open.clone())?;
    let alarm = board.alarm.filter(|alarm| open.clone().any(|it| it == *alarm));
    drop(open);
    let site = alarm.filter(|_| atlas.seconds(from, nearest) > AT_HAND_SECONDS).unwrap_or(nearest);
    let work = if from.point.distance(atlas.point(site)) < CLAIM_RADIUS / 2.5 {
        Work::Wait
    } else {
        Work::Go(atlas.point(site))
    };
    alarm.and_then(|_| muster(turn, site, left)).or(Some(work.told_as(
        "searching for",
        "the bomb",
        "it has been planted",
    )))
}
