//! What has failed in play on this map. All bots with one profile share it, and their routes change.

use super::LinkId;
use crate::map::MoverId;
use crate::recast::TILE_SIZE;
use glam::Vec3;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// A failure weighs 1, and a success halves what has built up. One failure may be chance, so it counts for nothing.
const DEAR_WEIGHT: f32 = 1.5;
const CLOSED_WEIGHT: f32 = 3.5;
const DEATH_WEIGHT: f32 = 1.3;
const FORGOTTEN_WEIGHT: f32 = 0.3;
/// What each unit of weight adds to a route, in seconds.
const SECONDS_A_WEIGHT: f32 = 8.0;
const HALF_LIFE_SECONDS: f32 = 600.0;
/// Deaths this near to each other are at one place, and a route that passes as near is charged. In units.
const PLACE_RADIUS: f32 = 80.0;
const MAX_LESSONS: usize = 96;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Subject {
    Link(LinkId),
    Mover(MoverId),
    Place,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Harm {
    Delay,
    Death,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Standing {
    Open,
    /// Routes go round it if they can.
    Avoided,
    /// It is tried again only after a time that grows, or by a bot that has no other way at all.
    Closed,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Lesson {
    pub subject: Subject,
    pub at: Vec3,
    /// Of the last failure.
    pub cause: &'static str,
    pub failures: u32,
    weight: f32,
    closures: u8,
    reported: Standing,
}

impl Lesson {
    pub fn standing(&self) -> Standing {
        match self.weight {
            CLOSED_WEIGHT.. if self.subject != Subject::Place => Standing::Closed,
            DEAR_WEIGHT.. => Standing::Avoided,
            _ => Standing::Open,
        }
    }
}

/// The lessons as a search reads them. Costs are in seconds, and what is closed has `true` beside its cost.
#[derive(Debug, Default)]
pub(crate) struct LearntCosts {
    pub links: FxHashMap<LinkId, (f32, bool)>,
    pub movers: FxHashMap<MoverId, (f32, bool)>,
    places: Vec<(Vec3, f32)>,
}

impl LearntCosts {
    pub fn has_places(&self) -> bool {
        !self.places.is_empty()
    }

    pub fn at(&self, point: Vec3) -> f32 {
        self.near(point, |_| point)
    }

    /// The cost of the places near some floor. `nearest` gives its nearest point to a place, and is dear.
    pub fn near(&self, anywhere_on_it: Vec3, nearest: impl Fn(Vec3) -> Vec3) -> f32 {
        let is_near = |place: Vec3| {
            anywhere_on_it.distance_squared(place) < (TILE_SIZE * 2.0).powi(2)
                && nearest(place).distance_squared(place) < PLACE_RADIUS.powi(2)
        };
        self.places.iter().filter(|(place, _)| is_near(*place)).map(|(_, cost)| cost).sum()
    }
}

#[derive(Default)]
pub(crate) struct Lessons {
    all: Vec<Lesson>,
    pub costs: Arc<LearntCosts>,
}

impl Lessons {
    pub fn note_failure(&mut self, subject: Subject, at: Vec3, cause: &'static str, harm: Harm) {
        let is_it =
            |old: &Lesson| old.subject == subject && (subject != Subject::Place || old.at.distance(at) < PLACE_RADIUS);
        let index = self.all.iter().position(is_it).unwrap_or_else(|| {
            if self.all.len() == MAX_LESSONS {
                self.all.sort_by(|a, b| b.weight.total_cmp(&a.weight));
                self.all.pop();
            }
            self.all.push(Lesson {
                subject,
                at,
                cause,
                failures: 0,
                weight: 0.0,
                closures: 0,
                reported: Standing::Open,
            });
            self.all.len() - 1
        });
        let lesson = &mut self.all[index];
        let was_closed = lesson.standing() == Standing::Closed;
        let weight = if harm == Harm::Death { DEATH_WEIGHT } else { 1.0 };
        lesson.weight += weight * f32::from(1 + if was_closed { 0 } else { lesson.closures * 2 });
        lesson.closures += u8::from(!was_closed && lesson.standing() == Standing::Closed && lesson.closures < 8);
        (lesson.failures, lesson.cause) = (lesson.failures + 1, cause);
        self.add_up();
    }

    pub fn note_success(&mut self, subject: Subject) {
        if let Some(lesson) = self.all.iter_mut().find(|lesson| lesson.subject == subject) {
            (lesson.weight, lesson.closures) = (lesson.weight.min(CLOSED_WEIGHT) / 2.0, 0);
            self.add_up();
        }
    }

    pub fn fade(&mut self, seconds: f32) {
        if !self.all.is_empty() {
            self.all.iter_mut().for_each(|lesson| lesson.weight *= 0.5_f32.powf(seconds / HALF_LIFE_SECONDS));
            self.all.retain(|lesson| lesson.weight > FORGOTTEN_WEIGHT || lesson.reported != Standing::Open);
            self.add_up();
        }
    }

    /// Those that change routes now.
    pub fn in_force(&self) -> impl Iterator<Item = &Lesson> {
        self.all.iter().filter(|lesson| lesson.standing() != Standing::Open)
    }

    /// Those whose standing has changed since this was last called.
    pub fn take_news(&mut self) -> impl Iterator<Item = Lesson> {
        self.all.iter_mut().filter_map(|lesson| {
            let standing = lesson.standing();
            (std::mem::replace(&mut lesson.reported, standing) != standing).then_some(*lesson)
        })
    }

    fn add_up(&mut self) {
        let mut costs = LearntCosts::default();
        for lesson in self.in_force() {
            let cost =
                (lesson.weight.min(CLOSED_WEIGHT * 2.0) * SECONDS_A_WEIGHT, lesson.standing() == Standing::Closed);
            match lesson.subject {
                Subject::Link(link) => drop(costs.links.insert(link, cost)),
                Subject::Mover(mover) => drop(costs.movers.insert(mover, cost)),
                Subject::Place => costs.places.push((lesson.at, cost.0)),
            }
        }
        self.costs = Arc::new(costs);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LINK: Subject = Subject::Link(LinkId(7));

    fn fail(lessons: &mut Lessons) -> Option<Standing> {
        lessons.note_failure(LINK, Vec3::ZERO, "fell short", Harm::Delay);
        lessons.in_force().next().map(Lesson::standing)
    }

    fn minutes_closed(lessons: &mut Lessons) -> usize {
        (1..)
            .find(|_| {
                lessons.fade(60.0);
                lessons.in_force().all(|lesson| lesson.standing() != Standing::Closed)
            })
            .unwrap()
    }

    #[test]
    fn a_link_that_keeps_failing_is_avoided_and_then_closed_for_longer_each_time() {
        let lessons = &mut Lessons::default();
        let [avoided, closed] = [Standing::Avoided, Standing::Closed].map(Some);
        assert_eq!([(); 4].map(|()| fail(lessons)), [None, avoided, avoided, closed]);
        let first = minutes_closed(lessons);
        assert_eq!(fail(lessons), closed);
        assert!(minutes_closed(lessons) > first * 3);
    }

    #[test]
    fn a_link_that_mostly_works_stays_open() {
        let lessons = &mut Lessons::default();
        for _ in 0..50 {
            assert_eq!(fail(lessons), None);
            (0..2).for_each(|_| lessons.note_success(LINK));
        }
    }

    #[test]
    fn two_deaths_at_one_spot_make_it_dear_and_are_news_once() {
        let lessons = &mut Lessons::default();
        for x in [0.0, 900.0, 30.0] {
            lessons.note_failure(Subject::Place, Vec3::X * x, "died", Harm::Death);
        }
        let cost_at = |x: f32| lessons.costs.at(Vec3::X * x);
        assert_eq!([cost_at(0.0) > 0.0, cost_at(900.0) > 0.0], [true, false]);
        assert_eq!([lessons.take_news().count(), lessons.take_news().count()], [1, 0]);
    }
}
