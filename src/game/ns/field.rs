//! Everything that is in the game, and which of it each team knows of.
//!
//! A team knows its own, and what the game marks as sighted, which is what its minimap shows.

use super::round::Round;
use super::unit::{Kind, Side, Unit, state};
use crate::game::Reader;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// Something that lost health this lately is under attack, in seconds.
const ALARM_SECONDS: f64 = 8.0;
/// Nobody comes this near to a hive without hearing it, in units.
const HIVE_EARSHOT: f32 = 600.0;
/// A structure this near to a node or a hive site stands on it, in units.
pub const ON_A_NODE: f32 = 64.0;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Record {
    pub unit: Unit,
    pub appeared_at: f64,
    pub(super) hurt_at: Option<f64>,
    /// Whether the other team has seen it. A structure stays where it is, so they do not forget.
    is_known: bool,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Field {
    pub now: f64,
    pub round: Round,
    /// Both in the order of their indices.
    pub players: Vec<Unit>,
    pub others: Vec<Record>,
}

impl Record {
    pub fn is_under_attack(&self, now: f64) -> bool {
        self.was_hurt_within(ALARM_SECONDS, now)
    }

    pub fn was_hurt_within(&self, seconds: f64, now: f64) -> bool {
        self.hurt_at.is_some_and(|then| now - then < seconds)
    }
}

impl Field {
    pub fn read_players(&mut self, read: &dyn Fn(Reader)) {
        self.players.clear();
        read(&mut |fields| self.players.extend(Unit::read(fields)));
        // In Combat the game marks everyone who moves, and shows that only to those who have bought motion tracking.
        self.players.iter_mut().filter(|_| self.round.is_combat).for_each(|unit| unit.state &= !state::DETECTED);
    }

    pub fn read_others(&mut self, read: &dyn Fn(Reader)) {
        let old: FxHashMap<usize, Record> = self.others.drain(..).map(|record| (record.unit.index, record)).collect();
        read(&mut |fields| {
            // A hive that is not there has no team.
            let is_there = |unit: &Unit| !unit.kind.is_structure() || unit.side.is_some() && unit.health > 0.0;
            let Some(unit) = Unit::read(fields).filter(is_there) else { return };
            let before =
                old.get(&unit.index).filter(|old| unit.kind.serves_as(old.unit.kind) && unit.side == old.unit.side);
            let is_hurt = before.is_some_and(|old| unit.health < old.unit.health) && !unit.has(state::RECYCLING);
            // The game does not mark a hive that is still growing.
            let marines = self
                .players
                .iter()
                .filter(|marine| marine.is_alive && marine.kind == Kind::Marine && marine.side != unit.side);
            let is_heard = unit.kind == Kind::Hive && within(marines, unit.origin, HIVE_EARSHOT).next().is_some();
            self.others.push(Record {
                unit,
                appeared_at: before.map_or(self.now, |old| old.appeared_at),
                hurt_at: if is_hurt { Some(self.now) } else { before.and_then(|old| old.hurt_at) },
                is_known: is_heard
                    || unit.has(state::SIGHTED | state::PARASITED)
                    || before.is_some_and(|old| old.is_known),
            });
        });
    }

    pub fn player(&self, index: usize) -> Option<&Unit> {
        self.players.binary_search_by_key(&index, |unit| unit.index).ok().map(|found| &self.players[found])
    }

    pub fn record(&self, index: usize) -> Option<&Record> {
        self.others.binary_search_by_key(&index, |record| record.unit.index).ok().map(|found| &self.others[found])
    }

    /// A living player, or anything else.
    pub fn unit(&self, index: usize) -> Option<&Unit> {
        self.player(index).filter(|unit| unit.is_alive).or_else(|| Some(&self.record(index)?.unit))
    }

    /// Alive or not.
    pub fn team(&self, side: Side) -> impl Iterator<Item = &Unit> + Clone {
        self.players.iter().filter(move |unit| unit.side == Some(side))
    }

    /// Those who are alive and have a body.
    pub fn afield(&self, side: Side) -> impl Iterator<Item = &Unit> + Clone {
        self.team(side).filter(|unit| {
            unit.is_alive && unit.kind != Kind::Commander && !(unit.kind == Kind::Marine && unit.has(state::DIGESTING))
        })
    }

    pub fn commander(&self) -> Option<&Unit> {
        self.team(Side::Marines).find(|unit| unit.is_alive && unit.kind == Kind::Commander)
    }

    pub fn records(&self, side: Side) -> impl Iterator<Item = &Record> + Clone {
        self.others.iter().filter(move |record| record.unit.side == Some(side) && record.unit.kind.is_structure())
    }

    pub fn structures(&self, side: Side) -> impl Iterator<Item = &Unit> + Clone {
        self.records(side).map(|record| &record.unit)
    }

    /// Built or not.
    pub fn all_of(&self, kind: Kind) -> impl Iterator<Item = &Unit> + Clone {
        self.others.iter().map(|record| &record.unit).filter(move |unit| unit.kind.serves_as(kind))
    }

    pub fn built(&self, kind: Kind) -> impl Iterator<Item = &Unit> + Clone {
        self.all_of(kind).filter(|unit| unit.is_built())
    }

    /// The other team's structures that `side` knows of. Where a chair or a hive stands in Combat is no secret.
    pub fn known_to(&self, side: Side) -> impl Iterator<Item = &Unit> + Clone {
        let is_known = |record: &&Record| record.is_known || self.round.is_combat && record.unit.kind.is_heart();
        self.records(side.other()).filter(is_known).map(|record| &record.unit)
    }

    /// Of either team, as far as `side` knows.
    pub fn tower_on(&self, node: glam::Vec3, side: Side) -> Option<&Unit> {
        let towers = self.structures(side).chain(self.known_to(side)).filter(|unit| unit.kind.is_tower());
        within(towers, node, ON_A_NODE).next()
    }

    /// The other team's players who are on the minimap of `side`.
    pub fn shown_to(&self, side: Side) -> impl Iterator<Item = &Unit> + Clone {
        self.afield(side.other()).filter(|unit| unit.has(state::SIGHTED | state::DETECTED | state::PARASITED))
    }

    /// The other team's guns that `side` knows of. A turret works only while a factory stands by.
    pub fn guns_known_to(&self, side: Side) -> impl Iterator<Item = &Unit> + Clone {
        const POWER_RANGE: f32 = 450.0;
        let is_powered = |gun: &Unit| within(self.built(Kind::TurretFactory), gun.origin, POWER_RANGE).next().is_some();
        self.known_to(side).filter(move |unit| {
            unit.kind.shoots() && unit.is_built() && (unit.kind != Kind::Turret || is_powered(unit))
        })
    }

    /// The chair that is in use, or else the soundest.
    pub fn home_chair(&self) -> Option<&Unit> {
        let age = |unit: &Unit| self.record(unit.index).map_or(0.0, |record| record.appeared_at);
        let merit = |unit: &&Unit| (unit.is_built(), unit.soundness() > 0.3, -age(unit) as i64);
        self.all_of(Kind::Chair).max_by_key(merit)
    }
}

/// The one of `items` for which `measure` is least.
pub fn least<T>(items: impl IntoIterator<Item = T>, measure: impl Fn(&T) -> f32) -> Option<T> {
    items.into_iter().map(|item| (measure(&item), item)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
}

pub fn nearest<'a>(units: impl IntoIterator<Item = &'a Unit>, to: glam::Vec3) -> Option<&'a Unit> {
    least(units, |unit| unit.origin.distance_squared(to))
}

pub fn within<'a, Units: Iterator<Item = &'a Unit>>(
    units: Units,
    of: glam::Vec3,
    radius: f32,
) -> std::iter::Filter<Units, impl FnMut(&&'a Unit) -> bool + Clone> {
    units.filter(move |unit| unit.origin.distance_squared(of) < radius * radius)
}
