//! A trip on a train that runs in a loop: board it where it stands, drive, and stop where there is floor to get off on.

use crate::bot::behaviour::{Action, Move, Priority, Situation, Transition};
use crate::bot::locale::Locale;
use crate::map::{Brush, Shape, Solid, Vehicle};
use crate::movement::{Intent, Throttle};
use crate::nav::Spot;
use crate::physics::Buttons;
use glam::Vec3;

/// Half speed, at which others can still get off the track.
const CRUISING_NOTCH: i32 = 2;
/// All in seconds.
const BOARDING_SECONDS: f64 = 3.0;
const SHORTEST_TRIP: f64 = 8.0;
const LONGEST_TRIP: f64 = 30.0;
/// It is boarded from floor this near to the middle of its deck, and no further below or above. In units.
const PLATFORM_REACH: f32 = 140.0;
const PLATFORM_RISE: std::ops::Range<f32> = -44.0..64.0;

#[derive(Clone, Copy)]
enum Stage {
    Walking(Vec3),
    Boarding,
    Driving,
    Braking,
}

pub(super) struct TrainRide {
    vehicle: Vehicle,
    stage: Stage,
    /// When the stage began.
    since: f64,
    throttle: Throttle,
}

fn find<'a>(here: &Locale<'a>, vehicle: Vehicle) -> Option<(&'a Solid, &'a Brush)> {
    here.scene.solids.iter().find_map(|solid| match &solid.shape {
        Shape::Brush(brush) if brush.model == vehicle.model => Some((solid, brush)),
        _ => None,
    })
}

/// Where the feet are in the middle of the train.
fn deck_of(here: &Locale, train: &Brush) -> Option<Vec3> {
    let (hull, middle) = (here.graph.body.standing, train.bounds.centre());
    let [top, bottom] = [train.bounds.max.z + 1.0, train.bounds.min.z].map(|z| middle.with_z(z) + hull.lift());
    Some(train.trace(&here.scene.bsp, hull, top, bottom)).filter(|it| it.hit_floor()).map(|it| it.end - hull.lift())
}

/// The nearest floor from which a hop leads to the deck.
fn platform_by(bot: &Situation, train: &Brush) -> Option<Vec3> {
    let (here, hull) = (&bot.here, bot.here.graph.body.standing);
    let deck = deck_of(here, train)?;
    let is_fit = |spot: &Spot| {
        let high = |point: Vec3| point.with_z(train.bounds.max.z.max(spot.point.z) + 2.0) + hull.lift();
        here.baked.is_fit_to_visit(*spot)
            && bot.reach.is_round_trip(spot.poly, spot.poly)
            && here.scene.fits(hull, spot.point + hull.lift() + Vec3::Z * 2.0)
            && here.scene.trace(hull, high(spot.point), high(deck)).is_clear()
    };
    let around = crate::movement::compass().flat_map(|way| [0.65, 1.0].map(|share| way * share * PLATFORM_REACH));
    let spots = around.filter_map(|offset| here.baked.mesh.nearest(deck + offset.extend(0.0), 8.0, PLATFORM_RISE));
    spots.filter(is_fit).map(|spot| spot.point).min_by(|a, b| a.distance(deck).total_cmp(&b.distance(deck)))
}

impl TrainRide {
    /// If the train stands within so many units.
    pub fn of(bot: &Situation, vehicle: Vehicle, within: f32) -> Option<Self> {
        let (solid, train) = find(&bot.here, vehicle).filter(|(_, it)| it.bounds.distance(bot.me.origin) < within)?;
        let stage = Stage::Walking(platform_by(bot, train).filter(|_| !bot.here.is_moving(solid.owner))?);
        Some(Self { vehicle, stage, since: bot.now, throttle: Throttle::default() })
    }

    fn enter(&mut self, stage: Stage, now: f64) {
        (self.stage, self.since) = (stage, now);
    }
}

impl Action for TrainRide {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        let (me, now) = (bot.me, bot.now);
        let Some((solid, train)) = find(&bot.here, self.vehicle) else { return Transition::Done("it is gone") };
        let (is_aboard, seconds) = (me.ground == Some(solid.owner), now - self.since);
        let mut drive =
            |notch| Intent::default().pressing(self.throttle.step(train, self.vehicle.top_speed, notch), true);
        let intent = match self.stage {
            Stage::Walking(_) | Stage::Boarding if bot.here.is_moving(solid.owner) => {
                return Transition::Done("it has left");
            }
            Stage::Walking(platform) => {
                match bot.travel(platform) {
                    Some(Err(cause)) => return Transition::Done(cause),
                    Some(Ok(())) => self.enter(Stage::Boarding, now),
                    None => {}
                }
                return Transition::Continue;
            }
            Stage::Boarding => {
                let Some(deck) = deck_of(&bot.here, train).filter(|_| seconds < BOARDING_SECONDS) else {
                    return Transition::Done("it cannot be boarded");
                };
                if is_aboard && me.feet().distance(deck) < 16.0 {
                    self.enter(Stage::Driving, now);
                }
                let must_hop = me.on_ground() && (!is_aboard || bot.navigator.is_blocked());
                Intent::arriving(me, deck).pressing(Buttons::JUMP, must_hop).pressing(Buttons::DUCK, me.is_airborne())
            }
            _ if me.on_ground() && !is_aboard || seconds > LONGEST_TRIP * 2.0 => {
                return Transition::Done("it fell off");
            }
            Stage::Driving => {
                let (intent, has_started) = (drive(CRUISING_NOTCH), self.throttle.notch != 0);
                let is_at_a_stop = seconds > SHORTEST_TRIP && bot.is_reviewing && platform_by(bot, train).is_some();
                if is_at_a_stop || seconds > if has_started { LONGEST_TRIP } else { BOARDING_SECONDS } {
                    self.enter(Stage::Braking, now);
                    has_started.then(|| bot.report("rode a train"));
                }
                intent
            }
            Stage::Braking => {
                let intent = drive(0);
                if self.throttle.notch == 0 {
                    return Transition::Done("it has stopped");
                }
                intent
            }
        };
        bot.requests.go(Priority::Ability, Move::Steer(intent));
        bot.requests.is_stationed = true;
        Transition::Continue
    }

    fn is_committed(&self, _: &Situation) -> bool {
        !matches!(self.stage, Stage::Walking(_))
    }
}
