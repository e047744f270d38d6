//! What a bot may have to do, and the action for each.

use super::bomb::{Defuse, HandOver, Plant};
use super::rescue::Rescue;
use crate::bot::actions::{Escort, Follow, GoTo, Guard, Hold, LobFrom, Roam, Stay};
use crate::bot::behaviour::{Situation, Start};
use crate::world::{PlannedThrow, Post};
use glam::Vec3;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Work {
    Wait,
    Go(Vec3),
    /// The same, with no stop for a fight.
    Run(Vec3),
    Hold(Post),
    Guard(Vec3),
    /// A team-mate, to a place.
    Escort(usize, Vec3),
    /// A team-mate, wherever it goes.
    Follow(usize),
    /// The bomb, to a team-mate.
    HandOver(usize),
    Throw(PlannedThrow),
    Plant(Vec3),
    Defuse(Vec3),
    Rescue,
    Roam,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Task {
    pub work: Work,
    /// As `status` shows them: what it does, to what, and why.
    pub words: [&'static str; 3],
}

impl Work {
    pub fn told_as(self, doing: &'static str, what: &'static str, reason: &'static str) -> Task {
        Task { work: self, words: [doing, what, reason] }
    }

    pub fn place(self) -> Option<Vec3> {
        match self {
            Self::Go(place) | Self::Run(place) | Self::Guard(place) | Self::Plant(place) | Self::Defuse(place) => {
                Some(place)
            }
            Self::Escort(_, place) | Self::Hold(Post { at: place, .. }) => Some(place),
            Self::Wait | Self::Rescue | Self::Roam | Self::Follow(_) | Self::HandOver(_) | Self::Throw(_) => None,
        }
    }
}

impl Task {
    pub fn start(self, bot: &mut Situation) -> Option<Start> {
        let [doing, what, reason] = self.words;
        Some(match self.work {
            Work::Wait => Start::new(Stay::OnTheMesh, doing, what, reason),
            Work::Go(place) | Work::Run(place) => Start::new(GoTo::place(place), doing, what, reason),
            Work::Hold(post) => Start::new(Hold::new(post), doing, what, reason),
            Work::Guard(place) => Start::new(Guard::new(place), doing, what, reason),
            Work::Escort(ward, place) => Start::new(Escort::new(ward, place), doing, what, reason),
            Work::Follow(friend) => Start::new(Follow::new(friend), doing, what, reason),
            Work::HandOver(friend) => Start::new(HandOver::to(friend), doing, what, reason),
            Work::Throw(throw) => Start::new(LobFrom { throw, reason }, doing, what, reason),
            Work::Plant(place) => Start::new(Plant::at(place), doing, what, reason),
            Work::Defuse(place) => Start::new(Defuse::at(place), doing, what, reason),
            Work::Rescue => Start::new(Rescue::default(), doing, what, reason),
            Work::Roam => Start::new(Roam::somewhere_new(bot)?, doing, what, reason),
        })
    }
}
