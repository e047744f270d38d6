//! What a soldier does for itself: healing, supplies, and leaving alone what it cannot do.

use super::Mind;
use super::task::{Errand, Task};
use super::turn::Turn;
use crate::game::ns::arms::Arm;
use crate::game::ns::display::Request;
use crate::game::ns::field::nearest;
use crate::game::ns::strategy::Job;
use crate::game::ns::unit::{Kind, Side, Unit, state};

/// Something that could not be done is left alone for this long, in seconds.
const SULK_SECONDS: f64 = 8.0;
/// It is left for longer if that happens again within this long.
const GRUDGE_SECONDS: f64 = 60.0;
const REQUEST_SECONDS: f64 = 12.0;
/// In units.
const ITEM_RANGE: f32 = 700.0;
const ARMOURY_RANGE: f32 = 600.0;

#[derive(Default)]
pub(super) struct Needs {
    given_up: Vec<(Task, f64)>,
    next_request: f64,
}

/// The share of its health at which a life form runs, or `None` for one that is not worth saving.
fn nerve(turn: &Turn, enemies: usize) -> Option<f32> {
    let base = match turn.me.kind {
        Kind::Gorge => 0.4,
        Kind::Lerk => 0.6,
        Kind::Fade => 0.62,
        Kind::Onos => 0.48,
        _ => return None,
    };
    Some(base + enemies.min(3) as f32 * 0.06)
}

/// The share of a full load that a marine has for its main weapon.
fn load(turn: &Turn) -> f32 {
    turn.primary()
        .map_or(1.0, |arm| turn.rounds(arm) as f32 / (arm.traits().clip * if arm == Arm::Hmg { 2 } else { 4 }) as f32)
}

fn is_wanted(turn: &Turn, item: &Unit) -> bool {
    let has_a_suit = turn.me.has(state::JETPACK | state::HEAVY_ARMOUR);
    match item.kind {
        kind if turn.strategy.is_reserved(kind, turn.field.now) => false,
        Kind::Medpack => turn.me.soundness() < 0.75,
        Kind::Ammunition => load(turn) < 0.7,
        Kind::Welder => !turn.carries(Arm::Welder),
        Kind::Mines => !turn.carries(Arm::Mine),
        // The game lets a marine walk over a better weapon, and drops the old one.
        Kind::Shotgun | Kind::Hmg | Kind::Launcher => turn.primary().is_none_or(|arm| arm == Arm::Rifle),
        Kind::HeavyArmour | Kind::Jetpack => !has_a_suit,
        _ => false,
    }
}

impl Needs {
    pub fn give_up_on(&mut self, task: Task, now: f64) {
        self.given_up.retain(|&(_, until)| until > now - GRUDGE_SECONDS);
        let earlier = self.given_up.iter().filter(|&&(known, _)| known == task).count();
        self.given_up.push((task, now + SULK_SECONDS * (1 + earlier * 3) as f64));
    }

    pub fn has_given_up_on(&self, task: Task, now: f64) -> bool {
        self.given_up.iter().any(|&(known, until)| known == task && until > now)
    }

    /// The impulse with which a marine calls to its commander, or zero.
    pub fn request(&mut self, turn: &Turn) -> u8 {
        let may_ask = turn.side == Side::Marines && turn.now() >= self.next_request && turn.field.commander().is_some();
        let request = match () {
            _ if !may_ask => return 0,
            _ if turn.me.soundness() < 0.55 => Request::Health,
            _ if load(turn) < 0.3 => Request::Ammunition,
            _ => return 0,
        };
        self.next_request = turn.now() + REQUEST_SECONDS;
        request.saying()
    }
}

impl Mind {
    pub(super) fn can_try(&self, turn: &Turn, task: Task) -> bool {
        !self.needs.has_given_up_on(task, turn.now())
    }

    /// Healing for an alien, and supplies for a marine.
    pub(super) fn bodily_need(&self, turn: &Turn) -> Option<Errand> {
        let (me, field) = (&turn.me, turn.field);
        if turn.side == Side::Aliens {
            let is_recovering = matches!(self.errand.task, Task::Recover(_));
            let limit = if is_recovering { 0.95 } else { nerve(turn, self.senses.enemies_in_sight)? };
            let havens = field.built(Kind::Hive).chain(field.built(Kind::DefenceChamber));
            let haven = nearest(havens, me.origin).filter(|_| me.soundness() < limit)?;
            return Some(Task::Recover(turn.atlas.floor_of(haven)).because("it is badly hurt"));
        }
        if turn.assignment.is_some_and(|it| it.goal.job == Job::Command) {
            return None;
        }
        let items = field.others.iter().map(|record| &record.unit).filter(|unit| unit.kind.is_item());
        let is_mine = |item: &&Unit| {
            let is_cheap = matches!(item.kind, Kind::Medpack | Kind::Ammunition);
            item.origin.distance(me.origin) < ITEM_RANGE * if is_cheap { 0.5 } else { 1.0 }
                && (item.origin.z - me.origin.z).abs() < 150.0
        };
        let items =
            items.filter(is_mine).filter(|item| is_wanted(turn, item) && self.can_try(turn, Task::Fetch(item.index)));
        if let Some(item) = nearest(items, me.origin) {
            return Some(Task::Fetch(item.index).because("it has a use for that"));
        }
        let armoury =
            nearest(field.built(Kind::Armoury).filter(|unit| self.can_try(turn, Task::Use(unit.index))), me.origin)?;
        let (is_there, is_near) =
            (self.errand.task == Task::Use(armoury.index), armoury.origin.distance(me.origin) < ARMOURY_RANGE);
        let is_short = match () {
            _ if self.senses.is_threatened(turn) && load(turn) > 0.0 => false,
            _ if is_there && is_near => load(turn) < 1.0 || me.soundness() < 1.0,
            _ if is_near => load(turn) < 0.5 || me.soundness() < 0.6,
            _ => load(turn) == 0.0 && turn.rounds(Arm::Pistol) < 5,
        };
        is_short.then(|| Task::Use(armoury.index).because("it needs supplies"))
    }
}
