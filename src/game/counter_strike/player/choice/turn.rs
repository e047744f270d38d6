//! What a bot chooses its task with.

use super::super::super::plan::{Occasion, Plan, Play};
use super::super::super::state::Brief;
use super::super::memory::Memory;
use super::super::task::{Task, Work};
use crate::bot::actions::in_slot;
use crate::bot::behaviour::Situation;
use crate::nav::Spot;
use crate::world::{Post, TacticalMap};
use glam::Vec3;

/// With less than this to spare on the clock, attackers take the shortest way, in seconds.
const HURRY_SECONDS: f32 = 30.0;
/// Whoever is first this near to the bomb sees to it, and the others guard. In units.
pub(super) const CLAIM_RADIUS: f32 = 260.0;
/// One who is this near to a place is at it, in seconds of the way.
pub(super) const AT_HAND_SECONDS: f32 = 3.0;
/// A bot keeps its gun for the next round if its team is outnumbered by this many to one.
const HOPELESS_ODDS: usize = 3;

pub(in super::super) struct Turn<'a, 'b, 'c> {
    pub bot: &'a mut Situation<'b>,
    pub brief: &'a mut Brief<'c>,
    pub memory: &'a mut Memory,
    /// On the baked mesh.
    pub from: Spot,
    pub in_hand: Option<Task>,
}

impl<'b> Turn<'_, 'b, '_> {
    pub(super) fn map(&self) -> Option<&'b TacticalMap> {
        self.bot.tactics.map(|map| &**map)
    }

    pub(super) fn seconds_to(&self, place: usize) -> f32 {
        self.brief.atlas.seconds(self.from, place)
    }

    /// The same for a friend, from where it last said that it was. `None` for a person, and with no tactical map.
    pub(super) fn friends_seconds_to(&self, friend: usize, place: usize) -> Option<f32> {
        Some(self.map()?.courses.get(place)?.seconds[self.brief.board.mates[friend]?.cell?])
    }

    pub(super) fn is_new(&self, place: Vec3) -> bool {
        self.memory.is_new(place, self.bot.now)
    }

    pub(super) fn has_failed_at(&self, place: Vec3) -> bool {
        self.memory.has_failed_at(place, self.bot.now)
    }

    pub(super) fn is_pressed_for_time(&self, place: usize) -> bool {
        (self.brief.round.ends_at - self.bot.now) as f32 - self.seconds_to(place) < HURRY_SECONDS
    }

    pub(super) fn is_better_off_saving(&self) -> bool {
        self.map().is_some()
            && self.brief.enemies().count() >= self.brief.friends().count() * HOPELESS_ODDS
            && in_slot(self.bot, 1).is_some()
    }

    /// The task in hand, if it is being done for this reason.
    pub(super) fn kept(&self, reason: &str) -> Option<Task> {
        self.in_hand.filter(|task| task.words[2] == reason)
    }

    /// The side's plan against one of `places`. Its first bot to think draws it.
    pub(super) fn plan(&mut self, plays: &[Play], places: impl Iterator<Item = usize>) -> Option<Plan> {
        let (map, brief, places) = (self.map(), &mut *self.brief, smallvec::SmallVec::<[usize; 8]>::from_iter(places));
        if brief.board.plan.is_none_or(|plan| !places.contains(&plan.main.place)) {
            let is_spare =
                |&it: &usize| brief.board.mates[it].is_some() && brief.round.key_player(brief.side) != Some(it);
            let spare: Vec<usize> = brief.friends().filter(is_spare).collect();
            let occasion = Occasion { side: brief.side, map, spare: &spare, now: self.bot.now };
            brief.board.plan = brief.playbook.draw(occasion, plays, &places, &mut self.bot.random);
            let told = |Plan { play, main, .. }| {
                let place = &brief.atlas.places[main.place];
                format!(
                    "planned to {} {} at {:.0}, by lane {}",
                    play.words(),
                    place.name(),
                    place.point(),
                    main.lane + 1
                )
            };
            brief.board.plan.map(told).into_iter().for_each(|deed| self.bot.report(deed));
        }
        brief.board.plan
    }

    /// One of some posts, by its number, or else anywhere near a point.
    pub(super) fn one_of(&self, posts: &[Post], number: usize, near: Vec3) -> Work {
        let mut in_turn = posts.iter().cycle().skip(number).take(posts.len());
        in_turn.find(|post| !self.has_failed_at(post.at)).map_or(Work::Guard(near), |&post| Work::Hold(post))
    }

    pub(super) fn hold(&self, place: usize, number: usize, reason: &'static str) -> Task {
        let posts =
            self.map().and_then(|map| map.sites.get(place)).map(|site| &site.posts[self.brief.side as usize][..]);
        let place = &self.brief.atlas.places[place];
        self.one_of(posts.unwrap_or_default(), number, place.point()).told_as("holding", place.name(), reason)
    }

    /// The bot's post in a crossfire on a point, within so many seconds' way of it.
    pub(super) fn in_a_crossfire(&self, point: Vec3, seconds: f32) -> Work {
        let (rank, map) = (self.brief.rank(), self.map());
        let posts =
            map.and_then(|map| Some(map.crossfire(map.cells.at(point)?, rank + 1, seconds))).unwrap_or_default();
        self.one_of(posts.get(rank..).unwrap_or_default(), 0, point)
    }
}
