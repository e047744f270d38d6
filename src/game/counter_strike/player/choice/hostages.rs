//! Getting to the hostages, and who leads them out.

use super::super::super::plan::Play;
use super::super::rescue::unattended;
use super::super::task::{Task, Work};
use super::lanes::approach;
use super::turn::{AT_HAND_SECONDS, CLAIM_RADIUS, Turn};
use crate::map::ObjectiveKind;
use glam::Vec3;

fn escort(turn: &Turn) -> Option<Task> {
    let (atlas, own) = (turn.brief.atlas, turn.brief.player);
    let hostages = || turn.brief.board.hostages.values();
    let (leader, hostage) = hostages().find_map(|it| Some((it.leader.filter(|&leader| leader != own)?, it)))?;
    // Their guards are met on the way in, which nobody should go alone.
    if hostages().all(|it| it.moved_at.is_none())
        && let Some(floor) = turn.bot.here.floor_under(hostage.place).filter(|it| turn.is_new(it.point))
    {
        return Some(Work::Go(floor.point).told_as("advancing on", "the hostages", "another fetches them"));
    }
    let zone = atlas.nearest(turn.from, atlas.with(ObjectiveKind::RescueZone))?;
    Some(match turn.memory.has_visited(atlas.point(zone)) {
        true => turn.hold(zone, turn.brief.rank(), "hostages are on their way"),
        false => Work::Escort(leader, atlas.point(zone)).told_as("escorting", "hostages", "another leads them"),
    })
}

pub(super) fn rescue(turn: &mut Turn) -> Option<Task> {
    let (atlas, now) = (turn.brief.atlas, turn.bot.now);
    let rescue = Work::Rescue.told_as("rescuing", "hostages", "nobody else is");
    if turn.in_hand == Some(rescue) {
        return turn.in_hand;
    }
    if let Some(person) = turn.brief.person_in_charge() {
        return Some(Work::Follow(person).told_as("escorting", "a person", "the hostages are left to people"));
    }
    let free: smallvec::SmallVec<[Vec3; 8]> =
        unattended(turn.brief, turn.brief.player, now).map(|(_, place)| place).collect();
    if free.is_empty() || now < turn.memory.next_rescue {
        return escort(turn);
    }
    let has_hostages = |&place: &usize| free.iter().any(|it| it.distance(atlas.point(place)) < CLAIM_RADIUS * 2.0);
    let mut places = atlas.with(ObjectiveKind::Hostage).filter(has_hostages);
    let Some(plan) = turn
        .plan(&[Play::Rush, Play::Split, Play::Sneak], places.clone())
        .filter(|_| !places.any(|it| turn.seconds_to(it) < AT_HAND_SECONDS))
    else {
        return Some(rescue);
    };
    let place = Some(atlas.point(plan.main.place)).filter(|&place| turn.is_new(place));
    let advance = place.map(|place| Work::Go(place).told_as("advancing on", "the hostages", "that is the plan"));
    approach(turn, plan).or(advance).or(Some(rescue))
}
