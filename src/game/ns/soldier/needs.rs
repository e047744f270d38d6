//! What a soldier does for itself, or because the chance has come, before it gets on with its duty.

use super::Mind;
use super::shopping::Purchase;
use super::task::{Errand, Task};
use super::turn::Turn;
use crate::game::ns::arms::Arm;
use crate::game::ns::display::Request;
use crate::game::ns::field::{least, nearest, within};
use crate::game::ns::strategy::Job;
use crate::game::ns::unit::{Kind, Side, Unit, state};

/// Something that could not be done is left alone for this long, in seconds.
const SULK_SECONDS: f64 = 15.0;
const REQUEST_SECONDS: f64 = 12.0;
/// A bot waits for its squad for at most this long, and then goes on for at least as long.
const WAIT_SECONDS: f64 = 8.0;
/// A gorge that has had no work for this long becomes a skulk again.
const IDLE_GORGE_SECONDS: f64 = 12.0;
/// In units.
const ITEM_RANGE: f32 = 700.0;
const ARMOURY_RANGE: f32 = 600.0;
const HUNTING_RANGE: f32 = 900.0;
const TENDING_RANGE: f32 = 400.0;

#[derive(Default)]
pub(super) struct Needs {
    given_up: Vec<(Task, f64)>,
    next_request: f64,
    waiting_since: Option<f64>,
    worked_at: Option<f64>,
    pub next_trap: f64,
}

/// The share of its health at which a life form runs, or `None` for one that is not worth saving.
fn nerve(turn: &Turn, enemies: usize) -> Option<f32> {
    let base = match turn.me.kind {
        Kind::Gorge => 0.4,
        Kind::Lerk => 0.6,
        Kind::Fade => 0.5,
        Kind::Onos => 0.4,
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
        self.given_up.retain(|&(_, until)| until > now);
        self.given_up.push((task, now + SULK_SECONDS));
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
    fn can_try(&self, turn: &Turn, task: Task) -> bool {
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
        let armoury = nearest(field.built(Kind::Armoury), me.origin)?;
        let (is_there, is_near) =
            (self.errand.task == Task::Use(armoury.index), armoury.origin.distance(me.origin) < ARMOURY_RANGE);
        let is_short = match () {
            _ if self.senses.is_threatened(turn) && load(turn) > 0.0 => false,
            _ if is_there && is_near => load(turn) < 1.0 || me.soundness() < 1.0,
            _ if is_near => load(turn) < 0.5 || me.soundness() < 0.6,
            _ => load(turn) == 0.0 && turn.rounds(Arm::Pistol) < 5,
        };
        Some(Task::Use(armoury.index))
            .filter(|&task| is_short && self.can_try(turn, task))
            .map(|task| task.because("it needs supplies"))
    }

    pub(super) fn opportunity(&mut self, turn: &mut Turn, duty: Option<Task>) -> Option<Errand> {
        let is_working = matches!(duty, Some(Task::Use(_) | Task::Plant(..) | Task::Evolve(_) | Task::Mend(_)));
        if let Some(errand) = self.leave_off_building(turn, is_working) {
            return Some(errand);
        }
        let is_near_the_goal = turn.assignment.is_some_and(|it| it.seconds < 3.0);
        let chances = [
            self.tend_a_friend(turn).filter(|_| !is_working),
            self.hunt(turn).filter(|_| !is_working),
            self.wreck(turn).filter(|_| !is_working || is_near_the_goal && turn.side == Side::Marines),
            self.set_a_trap(turn).filter(|_| !is_working),
            self.wait_for_the_squad(turn),
        ];
        chances.into_iter().flatten().find(|errand| self.can_try(turn, errand.task))
    }

    /// One gorge stays to build, if the team is large enough to spare it.
    fn leave_off_building(&mut self, turn: &Turn, is_working: bool) -> Option<Errand> {
        let is_idle = turn.me.kind == Kind::Gorge && !is_working && !turn.field.round.is_combat;
        let since = *self.needs.worked_at.insert(self.needs.worked_at.filter(|_| is_idle).unwrap_or(turn.now()));
        let is_spare = || {
            turn.field.afield(turn.side).any(|unit| unit.kind == Kind::Gorge && unit.index < turn.me.index)
                || turn.field.team(turn.side).count() < 5
        };
        let patience = if turn.me.points < 5.0 { 1.0 } else { IDLE_GORGE_SECONDS };
        let is_due = turn.now() - since > patience && is_spare() && !self.senses.is_threatened(turn);
        Purchase::of_form(Kind::Skulk)
            .filter(|_| is_due)
            .map(|purchase| Task::Evolve(purchase).because("there is nothing to build"))
    }

    fn tend_a_friend(&self, turn: &Turn) -> Option<Errand> {
        let is_in_need = |unit: &&Unit| match turn.me.kind {
            Kind::Gorge => unit.soundness() < 0.8,
            _ => unit.has(state::HEAVY_ARMOUR) && unit.armour < 120.0 || unit.armour < 10.0,
        };
        let can_tend = turn.me.kind == Kind::Gorge || turn.carries(Arm::Welder) && !self.senses.is_threatened(turn);
        let friends = within(turn.field.afield(turn.side), turn.me.origin, TENDING_RANGE)
            .filter(|unit| can_tend && unit.index != turn.me.index);
        nearest(friends.filter(is_in_need), turn.me.origin)
            .map(|unit| Task::Mend(unit.index).because("a friend is hurt"))
    }

    /// Aliens go after whoever they know to be near. A skulk that is alone lets the enemy come to it.
    fn hunt(&mut self, turn: &Turn) -> Option<Errand> {
        const AMBUSH_RANGE: std::ops::Range<f32> = 220.0..600.0;
        let here = turn.me.origin;
        let is_defending = turn.assignment.is_some_and(|it| it.goal.job == Job::Defend && it.seconds < 6.0);
        let is_a_hunter = turn.side == Side::Aliens && turn.me.kind != Kind::Gorge || is_defending;
        let lead = self
            .senses
            .lead
            .filter(|lead| lead.enemy != 0 && turn.now() - lead.time < 3.0)
            .map(|lead| (lead.place, "an enemy was there"));
        let blip = self.senses.blip.map(|(place, _)| (place, "it is shown an enemy there"));
        let goal = turn.assignment.filter(|_| is_defending).map(|it| it.goal.place);
        let raiders = goal.into_iter().flat_map(|goal| within(turn.field.shown_to(turn.side), goal, HUNTING_RANGE));
        let raider = nearest(raiders, here).map(|unit| (unit.origin, "an enemy is on the map there"));
        let (place, why) =
            lead.or(blip).or(raider).filter(|(place, _)| is_a_hunter && place.distance(here) < HUNTING_RANGE)?;
        let is_alone = turn.me.kind == Kind::Skulk && !is_defending && turn.allies_within(place, 500.0) == 0;
        if is_alone
            && !self.senses.is_threatened(turn)
            && AMBUSH_RANGE.contains(&place.distance(here))
            && self.may_wait(turn, WAIT_SECONDS / 2.0)
        {
            return Some(Task::Wait.because("an enemy is coming"));
        }
        let kept = if let Task::Hunt(old) = self.errand.task {
            Some(old).filter(|old| old.distance(place) < 100.0)
        } else {
            None
        };
        Some(Task::Hunt(kept.unwrap_or(place)).because(why))
    }

    /// An enemy structure that is in sight, unless the objective is there to be hit instead.
    fn wreck(&self, turn: &Turn) -> Option<Errand> {
        let unit = turn.field.unit(self.senses.structure?)?;
        let job = turn.assignment.map(|it| it.goal.job);
        let is_pressing = unit.kind == Kind::Egg || unit.kind.shoots() || matches!(unit.kind, Kind::Gate | Kind::Hive);
        let is_called_away = job == Some(Job::Defend) && turn.assignment.is_some_and(|it| it.seconds > 4.0);
        let is_at_the_objective =
            job == Some(Job::Assault) && turn.assignment.is_some_and(|it| it.seconds < 8.0 && it.goal.target.is_some());
        let would_shock = unit.has(state::ELECTRIFIED) && matches!(turn.me.kind, Kind::Skulk | Kind::Lerk);
        let is_worth_it = is_pressing || !is_at_the_objective && !turn.field.round.is_combat && !would_shock;
        (is_worth_it && !is_called_away && turn.me.kind != Kind::Lerk)
            .then(|| Task::Destroy(unit.index).because("it is in sight"))
    }

    /// Mines and webs go near what the team must not lose.
    fn set_a_trap(&mut self, turn: &mut Turn) -> Option<Errand> {
        const TRAP_RANGE: f32 = 700.0;
        const MAX_TRAPS: usize = 6;
        let is_armed = turn.carries(Arm::Mine) && turn.rounds(Arm::Mine) > 0 || turn.can_use(Arm::Web, 0.0);
        if matches!(self.errand.task, Task::LayMine(_) | Task::SpinWeb) {
            return (is_armed && turn.now() >= self.needs.next_trap).then_some(self.errand);
        }
        if !is_armed || turn.now() < self.needs.next_trap || self.senses.is_threatened(turn) {
            return None;
        }
        let (here, traps) = (turn.me.origin, turn.field.all_of(Kind::Mine).chain(turn.field.all_of(Kind::Web)));
        let vital = turn
            .field
            .structures(turn.side)
            .filter(|unit| unit.kind.is_heart() || matches!(unit.kind, Kind::Portal | Kind::Gate));
        let ward = least(within(vital, here, TRAP_RANGE), |_| 0.0)
            .filter(|ward| within(traps, ward.origin, TRAP_RANGE).count() < MAX_TRAPS)?;
        let offset =
            glam::Vec2::from_angle(turn.cx.random.f32() * std::f32::consts::TAU) * (60.0 + turn.cx.random.f32() * 80.0);
        let task = match turn.side {
            Side::Marines => {
                Task::LayMine(turn.cx.graph.mesh.nearest(ward.feet() + offset.extend(0.0), 8.0, -32.0..32.0)?.point)
            }
            Side::Aliens if turn.me.energy > 0.6 => Task::SpinWeb,
            Side::Aliens => return None,
        };
        Some(task.because("the base needs guarding"))
    }

    fn may_wait(&mut self, turn: &Turn, seconds: f64) -> bool {
        let since =
            self.needs.waiting_since.filter(|since| turn.now() - since < WAIT_SECONDS * 2.0).unwrap_or(turn.now());
        self.needs.waiting_since = Some(since);
        turn.now() - since < seconds
    }

    fn wait_for_the_squad(&mut self, turn: &Turn) -> Option<Errand> {
        let is_ahead = turn.assignment.is_some_and(|it| it.is_ahead) && turn.cx.me.on_ground() && !turn.cx.me.crouched;
        (is_ahead && self.may_wait(turn, WAIT_SECONDS)).then(|| Task::Wait.because("its squad is behind"))
    }
}
