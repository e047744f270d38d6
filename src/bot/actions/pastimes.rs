//! What a map offers a bot with nobody to fight: a set piece to set off, a train to ride, high ground, or an operator's camp.

use super::guard::Watch;
use super::train_ride::TrainRide;
use crate::bot::behaviour::{Above, Action, Look, Move, Priority, Situation, Start, Transition};
use crate::map::{Alarm, Control, Handling, Operation};
use crate::movement::{Work, operate};
use crate::nav::{Camp, spots_to_work};
use glam::Vec3;
use std::ops::Range;

/// How often a bot thinks of them, and how long it then leaves them alone, in seconds.
const THOUGHT_SECONDS: f64 = 3.0;
const REST_SECONDS: Range<f32> = 30.0..90.0;
/// None is gone to from further off, in units.
const NEAR: f32 = 900.0;
/// The chance, at each thought, of taking up one that is near.
const CHANCE: f32 = 0.35;
/// A set piece is worth setting off if it is deadly, and gives everyone this many seconds' warning.
const FAIR_WARNING_SECONDS: f32 = 5.0;
const USUAL_CAMPING_SECONDS: f32 = 20.0;
/// High ground is held for this many seconds, by a bot with at least a gun of this worth and this much health.
const PERCH_SECONDS: f32 = 8.0;
const PERCH_FIREPOWER: f32 = 55.0;
const PERCH_HEALTH: f32 = 70.0;

/// Kept from one life to the next.
#[derive(Default)]
struct NextThought(f64);

pub(crate) fn is_at_a_pastime(above: Above) -> bool {
    above.has::<SetOff>() || above.has::<Camping>() || above.has::<TrainRide>()
}

pub(crate) fn choose_a_pastime(bot: &mut Situation) -> Option<Start> {
    bot.with_notes(|bot, NextThought(next)| {
        if bot.now < *next || !bot.me.on_ground() {
            return None;
        }
        *next = bot.now + THOUGHT_SECONDS;
        let start = (bot.random.f32() < CHANCE).then(|| draw(bot))??;
        *next += bot.random_seconds(REST_SECONDS);
        Some(start)
    })
}

fn draw(bot: &mut Situation) -> Option<Start> {
    let (here, feet) = (bot.here, bot.me.feet());
    let machinery = here.machinery();
    let alarms = machinery.alarms.iter().filter(|alarm| alarm.control.bounds.distance(feet) < NEAR);
    let set_off = alarms.filter_map(|alarm| SetOff::of(bot, alarm));
    let set_off = set_off.map(|action| Start::new(action, "setting off", "a set piece", "it is near, and armed"));
    let rides = machinery.vehicles.iter().filter_map(|vehicle| TrainRide::of(bot, *vehicle, NEAR));
    let rides = rides.map(|action| Start::new(action, "riding", "a train", "it stands near"));
    let camps = bot.items.camps.iter().filter(|camp| camp.at.distance(feet) < NEAR);
    let camps = camps.map(|&camp| Camping { camp, until: None, watch: Watch::default() });
    let camps = camps.map(|action| Start::new(action, "camping", "a marked place", "it is near"));
    let is_fit =
        bot.targeting.firepower() >= PERCH_FIREPOWER && here.health >= PERCH_HEALTH && bot.targeting.lead.is_none();
    let perches =
        bot.tactics.into_iter().flat_map(|map| &map.perches).filter(|it| is_fit && it.at.distance(feet) < NEAR);
    let perches = perches.filter(|it| here.is_safe_to_go_to(bot.reach, it.at)).take(1);
    let perches = perches.map(|it| Camp { at: it.at, watch: Some(it.watch), seconds: Some(PERCH_SECONDS) });
    let perches = perches.map(|camp| Camping { camp, until: None, watch: Watch::default() });
    let perches = perches.map(|action| Start::new(action, "holding", "high ground", "it is well armed"));
    let mut all: Vec<Start> = set_off.chain(rides).chain(camps).chain(perches).collect();
    (!all.is_empty()).then(|| all.swap_remove(bot.random.usize(..all.len())))
}

struct SetOff {
    control: Control,
    handling: Handling,
    stand: Vec3,
    arrived_at: Option<f64>,
}

impl SetOff {
    /// `None` for one that is running, is shut away, or would catch whoever set it off.
    fn of(bot: &Situation, alarm: &Alarm) -> Option<Self> {
        let (here, control) = (&bot.here, alarm.control);
        let is_running = alarm.hazards.iter().any(|own| here.live_hazards().iter().any(|live| live.brush == own.brush));
        let is_worth_it = alarm.is_deadly() && alarm.hurts_from - alarm.warns_at >= FAIR_WARNING_SECONDS;
        let is_covered = !here.scene.fits(crate::map::Hull::Point, control.bounds.centre());
        if is_running
            || !is_worth_it
            || control.operation == Operation::Hit
            || control.operation == Operation::Enter && is_covered
        {
            return None;
        }
        let (handling, from) = (here.machinery().handling_of(&control), here.baked_underfoot()?);
        let spots = spots_to_work(&here.baked, &control, handling);
        let stand = spots.into_iter().find(|spot| bot.reach.is_round_trip(from.poly, spot.poly))?.point;
        Some(Self { control, handling, stand, arrived_at: None })
    }
}

impl Action for SetOff {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        let Some(since) = self.arrived_at else {
            match bot.travel(self.stand) {
                Some(Err(cause)) => return Transition::Done(cause),
                outcome => self.arrived_at = outcome.map(|_| bot.now),
            }
            return Transition::Continue;
        };
        let work = operate(bot.me, &self.control, self.handling, (bot.now - since) as f32);
        let (Work::Going(intent) | Work::Done(intent)) = work else { return Transition::Done("it is out of reach") };
        bot.requests.go(Priority::Way, Move::Steer(intent));
        if matches!(work, Work::Going(_)) {
            return Transition::Continue;
        }
        bot.report("set off a set piece");
        Transition::Done("it is set off")
    }
}

struct Camping {
    camp: Camp,
    /// From when it has arrived.
    until: Option<f64>,
    watch: Watch,
}

impl Action for Camping {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        match (self.until, self.camp.watch) {
            (None, _) => match bot.travel(self.camp.at) {
                Some(Err(cause)) => return Transition::Done(cause),
                outcome => {
                    let seconds = self.camp.seconds.unwrap_or(USUAL_CAMPING_SECONDS);
                    self.until = outcome.map(|_| bot.now + f64::from(seconds));
                }
            },
            (Some(until), _) if bot.now > until => return Transition::Done("it has waited long enough"),
            (_, Some(point)) => {
                bot.requests.look(Priority::Glance, Look::At(point));
                bot.requests.is_stationed = true;
            }
            (_, None) => return self.watch.act(bot),
        }
        Transition::Continue
    }
}
