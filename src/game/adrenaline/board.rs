//! What the bots of one side have seen and told each other, and who does what.

use super::job::Job;
use super::screen::{FlagStatus, Screen};
use crate::bot::behaviour::Situation;
use crate::bot::team::Assignment;
use crate::nav::Spot;
use crate::world::ObjectKind;
use glam::Vec3;
use rustc_hash::FxHashMap;

/// A bot that has not reported for this long is dead, and for that long is no longer of the side. In seconds.
const SILENCE_SECONDS: f64 = 0.7;
const ABSENCE_SECONDS: f64 = 10.0;
/// A flag that is dropped is looked for where its carrier was within this long, in seconds.
const TRAIL_SECONDS: f64 = 3.0;

/// Something that was so at a time.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Dated<T> {
    pub fact: T,
    pub time: f64,
}

impl<T> Dated<T> {
    /// Keeps the newer.
    pub fn note(&mut self, fact: T, time: f64) {
        if time >= self.time {
            *self = Self { fact, time };
        }
    }
}

pub(super) struct Member {
    pub index: usize,
    pub name: String,
    pub spot: Spot,
    reported_at: f64,
}

#[derive(Default)]
pub(super) struct Board {
    members: Vec<Member>,
    /// For the flag of each side while it is away: the floor on which it is thought to be.
    pub flags: [Dated<Option<Vec3>>; 2],
    /// The side that holds each control point, by its entity. One that is not listed is taken to be neutral.
    pub holders: FxHashMap<usize, Dated<Option<usize>>>,
    pub assignments: Vec<Assignment<Job>>,
}

impl Board {
    /// The dead too.
    pub fn strength(&self, now: f64) -> usize {
        self.members.iter().filter(|member| now - member.reported_at < ABSENCE_SECONDS).count()
    }

    pub fn living(&self, now: f64) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(move |member| now - member.reported_at < SILENCE_SECONDS)
    }

    pub fn holder(&self, point: usize) -> Option<usize> {
        self.holders.get(&point)?.fact
    }

    pub fn note_holder(&mut self, point: usize, side: Option<usize>, time: f64) {
        self.holders.entry(point).or_default().note(side, time);
    }

    /// Call when a flag's icon has changed from `was`.
    pub fn note_the_icon(&mut self, side: usize, was: FlagStatus, base: Option<Vec3>, now: f64) {
        let known = &mut self.flags[side];
        let place = match was {
            FlagStatus::Home => base,
            FlagStatus::Carried => known.fact.filter(|_| now - known.time < TRAIL_SECONDS),
            FlagStatus::Dropped => known.fact,
        };
        known.note(place, now);
    }

    /// Takes in where a bot is and what it has seen.
    pub fn hear_from(&mut self, bot: &Situation, screen: &Screen) {
        self.note_the_member(bot);
        let floor = |point| bot.here.floor_under(point).map(|spot| spot.point);
        for (flag, known) in screen.flags.iter().zip(&mut self.flags) {
            let Some(carrier) = flag.carrier else { continue };
            let own = (carrier == bot.here.index()).then(|| bot.me.feet()).or_else(|| bot.knowledge.ally(carrier));
            let seen = || bot.knowledge.enemies.last_seen(carrier).map(|seen| (seen.origin, seen.time));
            let news = own.map(|feet| (feet, bot.now)).or_else(seen).filter(|&(_, time)| time > known.time);
            if let Some((place, time)) = news.and_then(|(place, time)| Some((floor(place)?, time))) {
                known.note(Some(place), time);
            }
        }
        for sighting in &bot.knowledge.objects.seen {
            let (object, time) = (sighting.object, sighting.last_seen);
            match object.kind {
                ObjectKind::Flag(side) if screen.flags[side].status == FlagStatus::Dropped => {
                    // The floor's height, but its own place, which may be just off the mesh.
                    self.flags[side].note(floor(object.origin).map(|floor| object.origin.with_z(floor.z)), time);
                }
                ObjectKind::ControlPoint(holder) => self.note_holder(object.index, holder, time),
                _ => {}
            }
        }
    }

    fn note_the_member(&mut self, bot: &Situation) {
        let (index, spot) = (bot.here.index(), bot.here.baked_underfoot());
        if self.members.iter().all(|member| member.index != index) {
            self.members.extend(spot.map(|spot| Member { index, name: String::new(), spot, reported_at: bot.now }));
        }
        for member in self.members.iter_mut().filter(|member| member.index == index) {
            (member.spot, member.reported_at) = (spot.unwrap_or(member.spot), bot.now);
            bot.knowledge.name_of(index).clone_into(&mut member.name);
        }
    }
}
