//! The game as one team knows it: its own units in full, and of the enemy's only the outlines that it has seen.

use super::round::Round;
use super::unit::{Kind, Outline, Side, Unit, state};
use crate::bot::perception::Contact;
use crate::world::{Driver, EntityState};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::borrow::Borrow;

/// Something that lost health this lately is under attack, in seconds.
const ALARM_SECONDS: f64 = 8.0;
/// A turret works only while a factory stands this near, in units.
const POWER_RANGE: f32 = 450.0;
/// A structure this near to a node or a hive site stands on it, in units.
pub const ON_A_NODE: f32 = 64.0;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Record {
    pub unit: Unit,
    pub appeared_at: f64,
    pub(super) hurt_at: Option<f64>,
    /// Whether the game has ever shown it to the other team. It is for the log.
    pub(super) is_known: bool,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Field {
    pub now: f64,
    pub round: Round,
    /// Both in the order of their indices.
    pub players: Vec<Unit>,
    pub others: Vec<Record>,
    /// Each with how often it has been seen to be hit.
    #[serde(skip)]
    pub(super) enemies: Vec<(Outline, u32)>,
    /// Where the enemy's turret factories were seen to fall.
    #[serde(skip)]
    pub(super) fallen_factories: Vec<Vec3>,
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
    pub fn read_players(&mut self, players: &[EntityState]) {
        self.players.clear();
        self.players.extend(players.iter().filter_map(Unit::read));
    }

    pub fn read_others(&mut self, others: &[EntityState]) {
        // A hive that is not there has no team.
        let is_there = |unit: &Unit| !unit.kind.is_structure() || unit.side.is_some() && unit.health > 0.0;
        let records = others.iter().filter_map(Unit::read).filter(is_there).map(|unit| {
            let before =
                self.record(unit.index).filter(|old| unit.kind.serves_as(old.unit.kind) && unit.side == old.unit.side);
            let is_hurt = before.is_some_and(|old| unit.health < old.unit.health) && !unit.has(state::RECYCLING);
            Record {
                unit,
                appeared_at: before.map_or(self.now, |old| old.appeared_at),
                hurt_at: if is_hurt { Some(self.now) } else { before.and_then(|old| old.hurt_at) },
                is_known: unit.has(state::SIGHTED | state::PARASITED) || before.is_some_and(|old| old.is_known),
            }
        });
        self.others = records.collect();
    }

    pub fn read_enemies(&mut self, theirs: Side, contacts: &[Contact], destroyed: &[Contact]) {
        let outline = |it: &Contact| {
            let seen = Outline::seen(it.index, theirs, it.appearance, it.origin, it.bounds)?;
            let is_only_remembered = self.now - it.seen_at > 0.1;
            Some(Outline { state: if is_only_remembered { seen.state & !state::SIGHTED } else { seen.state }, ..seen })
        };
        self.enemies.clear();
        self.enemies.extend(contacts.iter().filter_map(|contact| Some((outline(contact)?, contact.hits))));
        let factories = destroyed.iter().filter_map(outline).filter(|it| it.kind.serves_as(Kind::TurretFactory));
        self.fallen_factories = factories.map(|factory| factory.origin).collect();
    }

    pub fn player(&self, index: usize) -> Option<&Unit> {
        self.players.binary_search_by_key(&index, |unit| unit.index).ok().map(|found| &self.players[found])
    }

    pub fn record(&self, index: usize) -> Option<&Record> {
        self.others.binary_search_by_key(&index, |record| record.unit.index).ok().map(|found| &self.others[found])
    }

    /// Of a unit of either team.
    pub fn outline(&self, index: usize) -> Option<&Outline> {
        self.unit(index).map(|unit| &unit.outline).or_else(|| self.enemy(index).map(|(enemy, _)| enemy))
    }

    pub fn enemy(&self, index: usize) -> Option<&(Outline, u32)> {
        self.enemies.iter().find(|(enemy, _)| enemy.index == index)
    }

    /// A living player of the team, or anything else that is not the enemy's.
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

    pub(super) fn has_a_person(&self, side: Side) -> bool {
        self.team(side).any(|unit| unit.driver == Some(Driver::Person))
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

    pub fn enemy_structures(&self) -> impl Iterator<Item = &Outline> + Clone {
        self.enemies.iter().map(|(enemy, _)| enemy).filter(|enemy| enemy.kind.is_structure())
    }

    pub(super) fn knows_an_enemy_hive_within(&self, place: Vec3, radius: f32) -> bool {
        within(self.enemy_structures().filter(|it| it.kind == Kind::Hive), place, radius).next().is_some()
    }

    /// Those who are on the team's minimap.
    pub fn enemy_players(&self) -> impl Iterator<Item = &Outline> + Clone {
        self.enemies.iter().map(|(enemy, _)| enemy).filter(|enemy| enemy.is_a_player())
    }

    /// Of either team, and the nodes.
    pub fn standing(&self) -> impl Iterator<Item = &Outline> + Clone {
        let own = self.others.iter().map(|record| &record.unit.outline);
        own.filter(|it| it.kind.is_structure() || it.kind == Kind::Node).chain(self.enemy_structures())
    }

    pub fn tower_on(&self, node: Vec3) -> Option<&Outline> {
        within(self.standing().filter(|it| it.kind.is_tower()), node, ON_A_NODE).next()
    }

    /// A turret is taken to work, unless the team has seen its factory fall and knows of no other.
    pub fn enemy_guns(&self) -> impl Iterator<Item = &Outline> + Clone {
        let factories = self.enemy_structures().filter(|it| it.kind.serves_as(Kind::TurretFactory));
        self.enemy_structures().filter(move |gun| {
            let is_dead = gun.kind == Kind::Turret
                && self.fallen_factories.iter().any(|factory| factory.distance(gun.origin) < POWER_RANGE)
                && within(factories.clone(), gun.origin, POWER_RANGE).next().is_none();
            gun.kind.shoots() && gun.is_built() && !is_dead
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

pub fn nearest<'a, T: Borrow<Outline>>(units: impl IntoIterator<Item = &'a T>, to: Vec3) -> Option<&'a T> {
    least(units, |&unit| unit.borrow().origin.distance_squared(to))
}

pub fn within<'a, T: Borrow<Outline> + 'a, Units: Iterator<Item = &'a T>>(
    units: Units,
    of: Vec3,
    radius: f32,
) -> std::iter::Filter<Units, impl FnMut(&&'a T) -> bool + Clone> {
    units.filter(move |&unit| unit.borrow().origin.distance_squared(of) < radius * radius)
}
