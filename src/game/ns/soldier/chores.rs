//! Carries out a task, one tick at a time.

use super::Mind;
use super::approach::Nearing;
use super::shopping::Purchase;
use super::task::Task;
use super::turn::{Act, Mark, Turn};
use crate::game::ns::arms::Arm;
use crate::game::ns::field::{least, within};
use crate::game::ns::placement::{Plot, Surveyor};
use crate::game::ns::unit::{Kind, Side, Unit, state};
use crate::map::{Bounds, Hull};
use crate::movement::Intent;
use crate::physics::Buttons;
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

/// From the eyes, in units. The game allows 64 from the middle of the body.
const USE_REACH: f32 = 42.0;
/// A gorge's structure appears this far from its eyes.
const PLANTING_REACH: f32 = 48.0;
/// A guard keeps this near to its post, and an escort to its charge.
const POST_RADIUS: f32 = 170.0;
/// Work that has shown no result for this long is given up, in seconds.
const FUTILE_SECONDS: f64 = 6.0;
const IMPULSE_SECONDS: f64 = 0.7;
/// A guard looks one way for this long.
const GLANCE_SECONDS: f64 = 1.6;

#[derive(Default)]
pub(super) struct Chores {
    /// A spot that the task has chosen, and those that have not done.
    spot: Option<Vec3>,
    refused: Vec<Vec3>,
    /// What the work is judged by, and since when it has been so.
    result: Option<(f32, f64)>,
    has_reported: bool,
    next_try: f64,
    tries: u8,
    glance: Option<(Vec3, f64)>,
}

impl Chores {
    pub fn afresh(&mut self, now: f64) -> Self {
        self.refused.drain(..self.refused.len().saturating_sub(16));
        Self {
            refused: std::mem::take(&mut self.refused),
            next_try: self.next_try.min(now + IMPULSE_SECONDS),
            ..Self::default()
        }
    }

    /// Call while at work. False once `result` has stayed the same for too long.
    fn is_fruitful(&mut self, turn: &mut Turn, result: f32, deed: &str) -> bool {
        let now = turn.now();
        if self.result.is_some_and(|(old, _)| result > old) && !std::mem::replace(&mut self.has_reported, true) {
            turn.report(deed);
        }
        let (_, since) = *self.result.insert(self.result.filter(|&(old, _)| old == result).unwrap_or((result, now)));
        now - since < FUTILE_SECONDS
    }

    fn is_time_to_try(&mut self, now: f64) -> bool {
        let is_due = now >= self.next_try;
        if is_due {
            (self.next_try, self.tries) = (now + IMPULSE_SECONDS, self.tries.saturating_add(1));
        }
        is_due
    }

    fn refuse_the_spot(&mut self) {
        self.refused.extend(self.spot.take());
        self.tries = 0;
    }
}

fn is_facing(turn: &Turn, point: Vec3) -> bool {
    turn.cx.me.view.forward().dot((point - turn.cx.me.eyes()).normalize_or_zero()) > 0.97
}

impl Mind {
    pub(super) fn work(&mut self, turn: &mut Turn) -> Act {
        let (task, field) = (self.errand.task, turn.field);
        let act = match (task, task.target().and_then(|index| field.unit(index))) {
            (Task::Guard(place), _) => self.guard(turn, place),
            (Task::Recover(place), _) => self.guard(turn, place).map(|act| self.heal_oneself(turn, act)),
            (Task::Hunt(place), _) => {
                Some(self.pursue(turn, place)).filter(|(outcome, _)| outcome.is_none()).map(|(_, act)| act)
            }
            (Task::Escort(_), Some(unit)) if unit.origin.distance(turn.me.origin) > POST_RADIUS => {
                Some(self.pursue(turn, unit.feet()))
                    .filter(|(outcome, _)| !matches!(outcome, Some(Err(_))))
                    .map(|(_, act)| act)
            }
            (Task::Destroy(_), Some(unit)) => self.destroy(turn, unit),
            (Task::Use(_), Some(unit)) => self.use_it(turn, unit),
            (Task::Mend(_), Some(unit)) => self.mend(turn, unit),
            (Task::Fetch(_), Some(unit)) => self.fetch(turn, unit),
            (Task::Evolve(purchase), _) => self.evolve(turn, purchase),
            (Task::Plant(kind, place), _) => self.plant(turn, kind, place),
            (Task::LayMine(place), _) => self.lay_mine(turn, place),
            (Task::SpinWeb, _) => self.spin_web(turn),
            _ => Some(self.keep_watch(turn)),
        };
        let act = act.unwrap_or_else(|| {
            self.needs.give_up_on(task, turn.now());
            self.errand.task = Task::Idle;
            Act::default()
        });
        if act.arm.is_none() && !self.senses.is_threatened(turn) { self.heal_oneself(turn, act) } else { act }
    }

    fn heal_oneself(&mut self, turn: &mut Turn, act: Act) -> Act {
        let arm =
            [Arm::Metabolize, Arm::Spray].into_iter().find(|&arm| turn.me.soundness() < 0.9 && turn.can_use(arm, 0.1));
        let Some(arm) = arm else { return act };
        if turn.display.has_drawn(arm) && self.timers.is_due(arm, turn.now(), 10.0) {
            turn.report(if arm == Arm::Metabolize { "metabolized" } else { "sprayed itself" });
        }
        match arm {
            Arm::Metabolize => act.using(arm),
            _ => Act { arm: Some(arm), ..act }.holding(Buttons::ATTACK, turn.display.has_drawn(arm)),
        }
    }

    /// Stands, and looks down the longest of a few lines of sight.
    fn keep_watch(&mut self, turn: &mut Turn) -> Act {
        let (eyes, now) = (turn.cx.me.eyes(), turn.now());
        let act = Act::staying(self.legs.halt(turn));
        if self.senses.wary_of(turn).is_some() {
            return act;
        }
        self.chores.glance = self.chores.glance.filter(|&(_, until)| now < until).or_else(|| {
            let ends = (0..4).map(|_| eyes + (Vec2::from_angle(turn.cx.random.f32() * TAU) * 1500.0).extend(0.0));
            let ends = ends.map(|end| turn.cx.world.scene.trace(Hull::Point, eyes, end).end);
            least(ends, |end| -end.distance(eyes)).map(|end| (end, now + GLANCE_SECONDS))
        });
        self.chores.glance.map_or(act, |(point, _)| act.watching(Mark::Point(point, 0.0)))
    }

    fn guard(&mut self, turn: &mut Turn, place: Vec3) -> Option<Act> {
        // An order to move is done within 90 units.
        let is_ordered = turn.display.order.is_some() && !self.approach.has_arrived();
        let reach = if is_ordered { 70.0 } else { POST_RADIUS };
        Some(match self.close_in(turn, Bounds::around(place + Vec3::Z * 24.0, Vec3::splat(20.0)), reach) {
            Nearing::There(_) => self.keep_watch(turn),
            Nearing::Going(act) => act,
            Nearing::Failed => return None,
        })
    }

    fn destroy(&mut self, turn: &mut Turn, unit: &Unit) -> Option<Act> {
        let arm = self.arm_against(turn, unit);
        let range = arm.traits().range;
        let reach = if range < 100.0 {
            range - 18.0
        } else {
            (range * 0.6).min(if unit.kind.shoots() { 800.0 } else { 420.0 })
        };
        match self.close_in(turn, unit.bounds(), reach) {
            Nearing::There(point) => {
                let radius = unit.bounds().size().min_element() / 2.0;
                let act = Act::staying(self.legs.halt(turn))
                    .firing(arm, Mark::Point(point, if range < 100.0 { 4.0 } else { radius }));
                // An enemy's health is not shown, but that blows do not land is plain to see.
                self.chores.is_fruitful(turn, -unit.health, "damaged a structure").then_some(act)
            }
            Nearing::Going(act) => {
                self.chores.result = None;
                Some(act)
            }
            Nearing::Failed => None,
        }
    }

    fn use_it(&mut self, turn: &mut Turn, unit: &Unit) -> Option<Act> {
        let point = match self.close_in(
            turn,
            unit.bounds(),
            USE_REACH + (turn.cx.me.eyes().z - unit.bounds().max.z).clamp(0.0, 22.0),
        ) {
            Nearing::There(point) => point,
            Nearing::Going(act) => return Some(act),
            Nearing::Failed => return None,
        };
        let is_boarding = unit.kind == Kind::Chair && unit.is_built();
        let (result, deed) = match unit.has(state::UNBUILT) {
            true => (unit.progress, "built"),
            false => (turn.me.health + turn.primary().map_or(0, |arm| turn.rounds(arm)) as f32, "resupplied"),
        };
        let is_fruitful = self.chores.is_fruitful(turn, result, deed);
        let presses = is_facing(turn, point) && (!is_boarding || self.chores.is_time_to_try(turn.now()));
        let mut act =
            Act::staying(self.legs.halt(turn)).watching(Mark::Point(point, 0.0)).holding(Buttons::USE, presses);
        act.extras.passes_for_a_person = presses && is_boarding && self.chores.tries > 2;
        is_fruitful.then_some(act)
    }

    fn mend(&mut self, turn: &mut Turn, unit: &Unit) -> Option<Act> {
        let arm = if turn.side == Side::Marines { Arm::Welder } else { Arm::Spray };
        let reach = arm.traits().range - 20.0;
        let point = match unit.driver {
            Some(_) if unit.bounds().distance(turn.cx.me.eyes()) > reach => {
                return Some(self.pursue(turn, unit.feet()))
                    .filter(|(outcome, _)| !matches!(outcome, Some(Err(_))))
                    .map(|(_, act)| act);
            }
            Some(_) => unit.origin,
            None => match self.close_in(turn, unit.bounds(), reach) {
                Nearing::There(point) => point,
                Nearing::Going(act) => return Some(act),
                Nearing::Failed => return None,
            },
        };
        let deed = if arm == Arm::Welder { "welded" } else { "healed" };
        let is_fruitful = self.chores.is_fruitful(turn, unit.health + unit.armour + unit.progress, deed);
        is_fruitful.then(|| Act::staying(self.legs.halt(turn)).firing(arm, Mark::Point(point, 4.0)))
    }

    fn fetch(&mut self, turn: &mut Turn, item: &Unit) -> Option<Act> {
        const DROP_WEAPON: u8 = 3;
        let is_a_gun = matches!(item.kind, Kind::Shotgun | Kind::Hmg | Kind::Launcher);
        let distance = item.origin.truncate().distance(turn.me.origin.truncate());
        let (outcome, mut act) = self.travel(turn, item.feet());
        if is_a_gun
            && distance < 24.0
            && turn.display.has_drawn(Arm::Rifle)
            && self.chores.is_time_to_try(turn.now())
            && self.chores.tries > 1
        {
            act.extras.impulse = DROP_WEAPON;
        }
        let is_hopeless = matches!(outcome, Some(Err(_))) || distance < 48.0 && !self.chores.is_fruitful(turn, 0.0, "");
        (!is_hopeless).then_some(act)
    }

    /// An upgrade is taken on the spot, and a new body where there is room for it.
    fn evolve(&mut self, turn: &mut Turn, purchase: Purchase) -> Option<Act> {
        let me = turn.cx.me;
        if purchase.form.is_some_and(|form| form != Kind::Skulk) || self.chores.tries > 2 || self.chores.spot.is_some()
        {
            let occupants = || {
                turn.field
                    .afield(turn.side)
                    .chain(turn.field.structures(turn.side))
                    .filter(|unit| unit.index != turn.me.index)
            };
            let is_free = |place: &&Vec3| {
                self.chores.refused.iter().all(|refused| refused.distance(**place) > 64.0)
                    && occupants().all(|unit| unit.bounds().distance(**place + Vec3::Z * 32.0) > 72.0)
            };
            let is_safe = |place: Vec3| {
                within(turn.field.known_to(turn.side).chain(turn.field.shown_to(turn.side)), place, 900.0)
                    .next()
                    .is_none()
            };
            let cost = |place: &&Vec3| {
                ((**place - me.feet()) * Vec3::new(1.0, 1.0, 4.0)).length()
                    + if is_safe(**place) { 0.0 } else { 1500.0 }
            };
            let spot =
                self.chores.spot.or_else(|| least(turn.atlas.nurseries.iter().filter(is_free), cost).copied())?;
            if self.chores.spot.replace(spot).is_none() {
                self.chores.tries = 0;
            }
            if spot.distance(me.feet()) > 20.0 {
                let (outcome, act) = self.travel(turn, spot);
                if matches!(outcome, Some(Err(_))) {
                    self.chores.refuse_the_spot();
                }
                return Some(act);
            }
            if self.chores.tries > 3 {
                self.chores.refuse_the_spot();
            }
        } else if turn.bot.navigator.is_mid_traversal() || me.crouched {
            return turn.assignment.map(|it| it.goal.place).map(|place| self.travel(turn, place).1);
        }
        let mut act = Act::staying(self.legs.halt(turn));
        act.extras.impulse =
            if me.on_ground() && self.chores.is_time_to_try(turn.now()) { purchase.impulse } else { 0 };
        Some(act)
    }

    fn plant(&mut self, turn: &mut Turn, kind: Kind, place: Vec3) -> Option<Act> {
        const GESTATION_RANGE: f32 = 350.0;
        let me = turn.cx.me;
        if turn.me.kind != Kind::Gorge {
            if place.distance(me.feet()) < GESTATION_RANGE || self.chores.spot.is_some() {
                return self.evolve(turn, Purchase::of_form(Kind::Gorge)?);
            }
            return self.guard(turn, place);
        }
        let has_a_site = matches!(kind, Kind::Hive | Kind::AlienTower);
        let spot = self.chores.spot.or(has_a_site.then_some(place)).or_else(|| {
            let (cx, plot) = (&mut *turn.cx, Plot { around: place, distance: 120.0..480.0, covers: None });
            let surveyor = Surveyor {
                graph: &cx.graph,
                baked: &cx.baked,
                scene: &cx.world.scene,
                field: turn.field,
                side: turn.side,
                refused: &self.chores.refused,
            };
            surveyor.choose(&plot, cx.random, |_| true)
        })?;
        self.chores.spot = Some(spot);
        // A hive takes up the room under it, and a tower the node, so the gorge stands back.
        let (half, reach) = match kind {
            Kind::Hive => (110.0, 200.0),
            Kind::AlienTower => (28.0, 90.0),
            _ => (22.0, PLANTING_REACH - 4.0),
        };
        match self.close_in(
            turn,
            Bounds::new(spot - Vec3::new(half, half, 0.0), spot + Vec3::new(half, half, 40.0)),
            reach,
        ) {
            Nearing::There(_) => {}
            Nearing::Going(act) => return Some(act),
            Nearing::Failed => {
                self.chores.refuse_the_spot();
                return None;
            }
        }
        let point = spot.with_z(me.eyes().z - 12.0);
        let mut act = Act::staying(self.legs.halt(turn)).watching(Mark::Point(point, 0.0));
        if is_facing(turn, point) && me.velocity.length() < 20.0 && self.chores.is_time_to_try(turn.now()) {
            act.extras.impulse = kind.ware()?.impulse;
        }
        if self.chores.tries > 4 {
            self.chores.refuse_the_spot();
            return None;
        }
        Some(act)
    }

    fn lay_mine(&mut self, turn: &mut Turn, place: Vec3) -> Option<Act> {
        let is_laid = within(turn.field.all_of(Kind::Mine), place, 40.0).next().is_some();
        match self.close_in(turn, Bounds::around(place + Vec3::Z * 4.0, Vec3::splat(4.0)), 85.0) {
            Nearing::Going(act) => Some(act),
            Nearing::There(_) if !is_laid && self.chores.is_fruitful(turn, 0.0, "") => {
                Some(Act::staying(self.legs.halt(turn)).firing(Arm::Mine, Mark::Point(place, 6.0)))
            }
            _ => None,
        }
    }

    /// A strand runs between where two shots land, so the gorge shoots at the walls on either side.
    fn spin_web(&mut self, turn: &mut Turn) -> Option<Act> {
        const HALF_STRAND: f32 = 280.0;
        let (eyes, now) = (turn.cx.me.eyes(), turn.now());
        let wall = |direction: Vec3| {
            Some(turn.cx.world.scene.trace(Hull::Point, eyes, eyes + direction * HALF_STRAND))
                .filter(|trace| !trace.is_clear())
        };
        let (across, began) =
            *self.chores.glance.get_or_insert((Vec2::from_angle(turn.cx.random.f32() * TAU).extend(-0.08), now));
        let direction = if now - began < 1.2 { across } else { across * Vec3::new(-1.0, -1.0, 1.0) };
        // With no wall in reach, the floor will do.
        let point = wall(direction).map_or(eyes + direction.with_z(-0.2) * 150.0, |trace| trace.end);
        if now - began > 2.4 {
            self.needs.next_trap = now + 4.0;
        }
        Some(Act::staying(Intent::default()).firing(Arm::Web, Mark::Point(point, 12.0)))
    }
}
