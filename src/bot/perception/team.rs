//! What a team knows together: all about its own, and of the enemy only what it has seen or been shown.

use crate::map::{Bounds, Scene};
use crate::world::{Appearance, EntityState, Snapshot};
use glam::Vec3;

/// A structure that goes within this long of being seen or hit was seen to go, in seconds.
const WITNESS_SECONDS: f64 = 2.0;
/// A team-mate this near to where a structure stood, with a clear line to it, sees that it has gone. In units.
const WITNESS_RANGE: f32 = 900.0;
const MAX_DESTROYED: usize = 32;

/// How a team comes to know of an entity that is not its own.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Disclosure {
    Never,
    BySight,
    /// By sight, or by coming within so many units.
    ByEar(f32),
    /// The game shows it on the team's map.
    Shown,
    /// Where it stands is no secret, but what happens to it must be seen.
    Landmark,
}

impl Disclosure {
    pub(super) fn can_be_seen(self) -> bool {
        self != Self::Never
    }
}

/// A game's rule for what others can tell of an entity. It is a plain function, so it cannot keep what it is shown.
pub(crate) type FogOfWar = fn(&EntityState) -> (Appearance, Disclosure);

/// An enemy player or structure, as it was when it was last seen or shown. It has no health.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Contact {
    pub index: usize,
    pub is_a_player: bool,
    pub appearance: Appearance,
    pub origin: Vec3,
    pub bounds: Bounds,
    pub seen_at: f64,
    /// How many times it has been seen to be hit.
    pub hits: u32,
}

#[derive(Default)]
pub(crate) struct TeamKnowledge {
    /// The team's own players, alive or not, and its own and neutral entities. All lists are by rising index.
    pub players: Vec<EntityState>,
    pub entities: Vec<EntityState>,
    /// Enemy players are listed while they are shown or seen. A structure is remembered until it is seen to be gone.
    pub contacts: Vec<Contact>,
    /// The last structures that were seen to be gone.
    pub destroyed: Vec<Contact>,
    /// Changes whenever `entities` and `contacts` are renewed.
    pub revision: u64,
    /// The true health of each contact, by which a hit is told.
    health: Vec<(usize, f32)>,
}

impl TeamKnowledge {
    /// Brings teams 1 and 2 up to date. Between rounds, what they knew of each other is forgotten.
    pub fn update_both(
        teams: &mut [Self; 2],
        (fog, is_between_rounds): (Option<FogOfWar>, bool),
        snapshot: &Snapshot,
        scene: &Scene,
        is_seen: impl Fn(usize) -> bool,
    ) {
        let Some(fog) = fog else { return };
        for (team, knowledge) in (1..).zip(teams) {
            if is_between_rounds {
                (knowledge.contacts, knowledge.destroyed, knowledge.health) = Default::default();
            }
            knowledge.update(team, snapshot, fog, scene, &is_seen);
        }
    }

    /// `is_seen` says whether one of the team's bots has an entity in sight.
    pub fn update(
        &mut self,
        team: i32,
        snapshot: &Snapshot,
        fog: FogOfWar,
        scene: &Scene,
        is_seen: impl Fn(usize) -> bool,
    ) {
        self.players.clear();
        self.players.extend(snapshot.player_entities.iter().filter(|player| player.fields.team == team));
        if std::mem::replace(&mut self.revision, snapshot.walks) == snapshot.walks {
            return;
        }
        let is_open = |it: &&EntityState| it.fields.team == team || it.fields.team == 0 && fog(it).1.can_be_seen();
        self.entities.clear();
        self.entities.extend(snapshot.entities.iter().filter(is_open));

        let (now, before, health) =
            (snapshot.now, std::mem::take(&mut self.contacts), std::mem::take(&mut self.health));
        let is_hostile = |other: &&EntityState| ![0, team].contains(&other.fields.team) && other.is_alive;
        let scouts = || self.players.iter().filter(|own| snapshot.players[own.index].is_playing());
        let mut gone = before.clone();
        for other in snapshot.player_entities.iter().chain(&snapshot.entities).filter(is_hostile) {
            let ((appearance, disclosure), index, is_a_player) = (fog(other), other.index, other.driver.is_some());
            // An index passes to another entity once its own is gone.
            let is_it =
                |old: &Contact| old.index == index && old.origin.truncate().distance(other.origin.truncate()) < 16.0;
            let old = before.iter().find(|old| !is_a_player && is_it(old));
            gone.retain(|old| !is_it(old));
            let is_disclosed = match disclosure {
                Disclosure::Never => false,
                Disclosure::Shown => true,
                Disclosure::ByEar(range) if scouts().any(|own| own.origin.distance(other.origin) < range) => true,
                _ => is_seen(index),
            };
            if is_disclosed || disclosure == Disclosure::Landmark && old.is_none() {
                let is_hit = health.iter().any(|&(known, had)| known == index && other.health < had);
                let hits = old.map_or(0, |old| old.hits) + u32::from(is_hit);
                let EntityState { origin, bounds, .. } = *other;
                self.contacts.push(Contact { index, is_a_player, appearance, origin, bounds, seen_at: now, hits });
                self.health.push((index, other.health));
            } else {
                self.contacts.extend(old);
            }
        }
        for old in gone.into_iter().filter(|old| !old.is_a_player) {
            let sees_its_place = |own: &EntityState| {
                own.origin.distance(old.origin) < WITNESS_RANGE && scene.has_line_of_fire(own.eyes, old.bounds.centre())
            };
            let is_replaced = self.contacts.iter().any(|new| new.index == old.index)
                || self.entities.iter().any(|new| new.index == old.index);
            if now - old.seen_at < WITNESS_SECONDS || is_replaced || scouts().any(sees_its_place) {
                self.destroyed.push(old);
            } else {
                self.contacts.push(old);
            }
        }
        self.contacts.sort_unstable_by_key(|contact| contact.index);
        self.destroyed.drain(..self.destroyed.len().saturating_sub(MAX_DESTROYED));
    }
}
