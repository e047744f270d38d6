//! What a side wants done, and how much.

use super::board::Board;
use super::job::Job;
use super::screen::{FlagStatus, Mode, Screen};
use super::sites::Sites;
use crate::bot::team::Goal;

/// One in so many stays by a flag that is at home.
const PLAYERS_A_DEFENDER: usize = 3;
/// A carrier who was seen within this long is run after, in seconds. After that it is met where it must go.
const CHASE_SECONDS: f64 = 4.0;

pub(super) fn of_a_side(side: usize, screen: &Screen, sites: &Sites, board: &Board, now: f64) -> Vec<Goal<Job>> {
    match screen.mode {
        Mode::CaptureTheFlag => for_the_flags(side, screen, sites, board, now).unwrap_or_default(),
        Mode::Domination => for_the_points(side, sites, board),
        _ => Vec::new(),
    }
}

/// `None` on a map that lacks a base.
fn for_the_flags(side: usize, screen: &Screen, sites: &Sites, board: &Board, now: f64) -> Option<Vec<Goal<Job>>> {
    let (enemy, strength, mut goals) = (1 - side, board.strength(now), Vec::new());
    let (home, their_base) = (sites.base(side)?.spot.point, sites.base(enemy)?.spot.point);
    let (ours, theirs) = (screen.flags[side], screen.flags[enemy]);
    match (ours.status, board.flags[side].fact) {
        (FlagStatus::Home, _) => {
            goals.push(
                Goal::new(Job::Defend, home, 35.0, "the flag is there").with_hands(strength / PLAYERS_A_DEFENDER),
            );
        }
        (FlagStatus::Dropped, Some(place)) => {
            goals.push(Goal::new(Job::Return, place, 70.0, "it has been dropped").about(side).with_hands(2));
        }
        (FlagStatus::Carried, Some(place)) if now - board.flags[side].time < CHASE_SECONDS => {
            let chase = Goal::new(Job::Chase, place, 45.0, "it has the team's flag");
            goals.push(chase.about(side).with_hands(strength.div_ceil(2)));
        }
        _ => {}
    }
    match (theirs.status, board.flags[enemy].fact) {
        (FlagStatus::Home, _) => {
            // Nobody scores whose own flag is away.
            let (score, why) = match ours.status {
                FlagStatus::Home => (20.0, "it is at its base"),
                _ => (32.0, "the enemy cannot score without it"),
            };
            goals.push(Goal::new(Job::Attack, their_base, score, why).for_everyone());
        }
        (FlagStatus::Dropped, Some(place)) => {
            goals.push(Goal::new(Job::PickUp, place, 60.0, "it has been dropped").about(enemy).with_hands(2));
        }
        (FlagStatus::Carried, _) => {
            let hands = if ours.status == FlagStatus::Home { 2 } else { usize::from(strength > 2) };
            let escort = Goal::new(Job::Escort, home, 40.0, "it has the enemy's flag").with_hands(hands);
            goals.extend(theirs.carrier.map(|carrier| escort.about(carrier)));
        }
        (FlagStatus::Dropped, None) => {}
    }
    if theirs.status != FlagStatus::Home {
        let why = if ours.status == FlagStatus::Home { "its flag will be back" } else { "the carrier must go there" };
        goals.push(Goal::new(Job::Raid, their_base, 15.0, why).for_everyone());
    }
    Some(goals.into_iter().map(|goal| goal.barring(theirs.carrier)).collect())
}

fn for_the_points(side: usize, sites: &Sites, board: &Board) -> Vec<Goal<Job>> {
    let goals = sites.points().map(|point| {
        let goal = |job, score, why| Goal::new(job, point.spot.point, score, why).about(point.site.index);
        match board.holder(point.site.index) {
            Some(holder) if holder == side => goal(Job::Hold, 25.0, "it scores for the team"),
            Some(_) => goal(Job::Take, 42.0, "it scores for the enemy").with_hands(2),
            None => goal(Job::Take, 38.0, "nobody has it"),
        }
    });
    goals.collect()
}
