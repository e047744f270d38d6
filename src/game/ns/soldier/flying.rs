//! Going faster than on foot: the lerk's flight, and the dashes of the fade, the skulk, the onos and the jetpack.

use super::turn::Turn;
use crate::bot::behaviour::{Move, Priority};
use crate::bot::combat::SECOND_FIRE;
use crate::bot::locale::Locale;
use crate::game::ns::arms::Arm;
use crate::game::ns::unit::{Kind, state};
use crate::movement::{Intent, compass};
use crate::nav::{Reach, Spot};
use crate::physics::Buttons;
use glam::Vec3;

/// In units: the shortest way that is worth a flight, how high over the floor it goes, and how far short it ends.
const SHORTEST_FLIGHT: f32 = 350.0;
const CRUISING_HEIGHT: f32 = 36.0;
const LANDING_DISTANCE: f32 = 110.0;
/// In units a second.
const CRUISING_SPEED: f32 = 520.0;
const BLINKING_SPEED: f32 = 520.0;
const CLIMBING_SPEED: f32 = 300.0;
const FLAP_ENERGY: f32 = 0.03;
/// In seconds: between two looks for a corner further on, between two thoughts of taking off, and after a landing.
const LOOK_SECONDS: f64 = 0.07;
const TAKE_OFF_SECONDS: f64 = 0.28;
const REST_SECONDS: f64 = 1.0;
/// A way out of a pit is looked for within this many units, and tried for this many seconds.
const PIT_SIZE: f32 = 640.0;
const PIT_SECONDS: f64 = 4.0;
const LANDINGS_TRIED: usize = 48;
/// A dash goes where the eyes look, so they must be this nearly on the way.
const ALIGNED_COSINE: f32 = 0.96;

struct Flight {
    goal: Vec3,
    /// The corners that are left, the next one last, each at the height of the body.
    corners: Vec<Vec3>,
}

#[derive(Default)]
pub(super) struct Wings {
    flight: Option<Flight>,
    next_look: f64,
    /// Out of a pit, and when it set out.
    way_out: Option<([Vec3; 2], f64)>,
    next_pit_check: f64,
}

/// The top of a straight climb, and from there the body's place over the nearest floor on which play goes on.
fn way_out(here: &Locale, reach: &Reach) -> Option<[Vec3; 2]> {
    let (me, mesh) = (here.me, here.baked.mesh);
    let spots = mesh.spots_near(me.feet(), PIT_SIZE, 0.0..PIT_SIZE).map(|spot| mesh.centre(spot.poly));
    let is_fit = |spot: &Spot| {
        here.baked.is_fit_to_visit(*spot)
            && !mesh.surface(spot.poly).terrain.is_marked()
            && reach.is_round_trip(spot.poly, spot.poly)
            && reach.has_way_out(spot.poly)
    };
    let mut landings: Vec<Vec3> =
        spots.filter(is_fit).map(|spot| spot.point + me.hull().lift() + Vec3::Z * CRUISING_HEIGHT).collect();
    landings.sort_by(|a, b| a.distance(me.origin).total_cmp(&b.distance(me.origin)));
    let is_open = |from: Vec3, to: Vec3| here.scene.trace(me.hull(), from, to).is_clear();
    landings.into_iter().take(LANDINGS_TRIED).find_map(|landing| {
        let beside = compass().map(|way| way.extend(0.0) * PIT_SIZE / 5.0).chain([Vec3::ZERO]);
        let mut tops = beside.map(|offset| (me.origin + offset).with_z(landing.z + CRUISING_HEIGHT));
        tops.find(|&top| is_open(me.origin + Vec3::Z, top) && is_open(top, landing)).map(|top| [top, landing])
    })
}

fn is_clear(turn: &Turn, to: Vec3) -> bool {
    turn.bot.here.scene.trace(turn.bot.me.hull(), turn.bot.me.origin + Vec3::Z, to).is_clear()
}

/// A lerk turns where it looks while the jump key is held, and flaps each time that it is pressed anew.
pub(super) fn flap(turn: &mut Turn, point: Vec3, speed: f32, intent: Intent) {
    let (me, requests) = (turn.bot.me, &mut turn.bot.requests);
    let direction = (point - me.origin).normalize_or(Vec3::Z);
    let is_slow = me.velocity.dot(direction) < speed && me.view.forward().dot(direction) > 0.7;
    let lets_go = me.old_buttons.contains(Buttons::JUMP) && (me.on_ground() || is_slow && turn.me.energy > FLAP_ENERGY);
    requests.go(Priority::Ability, Move::Steer(Intent { velocity: direction * speed, ..intent }));
    requests.extras.movement = Some(Vec3::X * me.body.speed);
    requests.hold(Buttons::JUMP, !lets_go);
    requests.hold(Buttons::FORWARD, true);
}

/// A fade's blink, a skulk's leap or an onos's charge, if it has the energy and faces `direction`.
pub(super) fn dash(turn: &mut Turn, direction: Vec3, reserve: f32) {
    let me = turn.bot.me;
    let is_aligned = me.view.flat_forward().dot(direction.with_z(0.0).normalize_or_zero()) > ALIGNED_COSINE;
    let goes = match turn.me.kind {
        Kind::Fade => turn.can_use(Arm::Blink, reserve) && me.velocity.dot(direction) < BLINKING_SPEED,
        Kind::Skulk => turn.can_use(Arm::Leap, reserve) && me.on_ground(),
        Kind::Onos => turn.can_use(Arm::Charge, reserve),
        _ => false,
    };
    turn.bot.requests.hold(SECOND_FIRE, goes && is_aligned && !me.crouched);
}

impl Wings {
    /// Call on every tick. Adds to a walk along a route whatever would speed it up, and leave `reserve` of the energy.
    pub fn hasten(&mut self, turn: &mut Turn, reserve: f32) {
        let (flight, me, intent) = (self.flight.take(), turn.bot.me, turn.bot.last_intent);
        if turn.me.kind == Kind::Lerk && self.leave_a_pit(turn) {
            return;
        }
        let Some(goal) = turn.bot.requests.movement().destination() else { return };
        if turn.me.kind == Kind::Lerk {
            return match flight.filter(|flight| flight.goal.distance(goal) < SHORTEST_FLIGHT) {
                Some(flight) => self.fly_on(turn, flight),
                None => self.take_off(turn, goal, reserve),
            };
        }
        let can_hasten = turn.me.kind != Kind::Gorge && (turn.me.kind != Kind::Marine || turn.me.has(state::JETPACK));
        let Some(corner) = turn
            .bot
            .navigator
            .corner_to_walk_to()
            .filter(|_| can_hasten && (intent.look.is_none() || intent.is_strafing()))
        else {
            return;
        };
        let (direction, distance) = (corner - me.feet()).normalize_and_length();
        let stopping = match turn.me.kind {
            Kind::Skulk => 600.0,
            _ if reserve == 0.0 => 110.0,
            _ => 260.0,
        };
        // There is no telling where it would land from a narrow place.
        let is_plain = intent.velocity.normalize_or_zero().dot(direction) > ALIGNED_COSINE
            && !intent.buttons.contains(Buttons::DUCK);
        if distance < stopping || !is_plain || turn.bot.here.is_near_a_ledge(turn.bot.navigator) {
            return;
        }
        let is_low = me.feet().z < corner.z + CRUISING_HEIGHT && me.velocity.z < 60.0;
        turn.bot
            .requests
            .hold(Buttons::JUMP, turn.me.kind == Kind::Marine && turn.me.energy > 0.8 && is_low && distance > 500.0);
        dash(turn, direction, reserve);
    }

    /// Flies up and out of a place that no route leaves. Returns whether it is doing so.
    fn leave_a_pit(&mut self, turn: &mut Turn) -> bool {
        let (here, me, reach) = (turn.bot.here, turn.bot.me, turn.bot.reach);
        if self.way_out.is_none() && turn.now >= self.next_pit_check {
            self.next_pit_check = turn.now + REST_SECONDS;
            self.way_out = here.is_cut_off(reach).then(|| way_out(&here, reach)).flatten().map(|way| (way, turn.now));
        }
        let Some(([top, landing], since)) = self.way_out else { return false };
        let aim = if is_clear(turn, landing) { landing } else { top };
        if landing.distance(me.origin) < CRUISING_HEIGHT || turn.now - since > PIT_SECONDS {
            self.way_out = None;
            return false;
        }
        let look = Intent::default().looking((aim - me.origin).normalize_or(Vec3::Z));
        flap(turn, aim, CLIMBING_SPEED, look);
        true
    }

    fn take_off(&mut self, turn: &mut Turn, goal: Vec3, reserve: f32) {
        let (here, me, navigator) = (turn.bot.here, turn.bot.me, turn.bot.navigator);
        if turn.now < self.next_look
            || !me.on_ground()
            || turn.me.energy < reserve / 2.0 + FLAP_ENERGY
            || navigator.is_mid_traversal()
        {
            return;
        }
        self.next_look = turn.now + TAKE_OFF_SECONDS;
        let raised = |feet: Vec3| {
            let body = feet + me.hull().lift() + Vec3::Z;
            body.midpoint(here.scene.trace(me.hull(), body, body + Vec3::Z * CRUISING_HEIGHT * 2.0).end)
        };
        let mut corners: Vec<Vec3> = here.open_way_ahead(navigator).take(16).map(raised).collect();
        corners.reverse();
        let is_far = corners.first().is_some_and(|end| end.distance(me.origin) > SHORTEST_FLIGHT);
        if is_far && corners.last().is_some_and(|&first| is_clear(turn, first)) {
            (self.flight, self.next_look) = (Some(Flight { goal, corners }), turn.now);
            turn.bot.report("took off");
        }
    }

    fn fly_on(&mut self, turn: &mut Turn, mut flight: Flight) {
        let here = turn.bot.me.origin;
        if turn.now >= self.next_look {
            self.next_look = turn.now + LOOK_SECONDS;
            let further =
                flight.corners.iter().enumerate().rev().skip(1).take(3).rfind(|&(_, &corner)| is_clear(turn, corner));
            flight.corners.truncate(further.map_or(usize::MAX, |(place, _)| place + 1));
        }
        let has_arrived = |corner: &Vec3| flight.corners.len() == 1 && corner.distance(here) < LANDING_DISTANCE;
        let Some(corner) =
            flight.corners.last().copied().filter(|corner| !has_arrived(corner) && !turn.bot.navigator.is_blocked())
        else {
            self.next_look = turn.now + REST_SECONDS;
            return;
        };
        self.flight = Some(flight);
        let look = Intent::default().looking((corner - here).normalize_or(Vec3::Z));
        flap(turn, corner, (corner.distance(here) + 200.0).min(CRUISING_SPEED), look);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bot::fixture::Bench;
    use surefoot_maps::MapWriter;

    #[test]
    fn the_way_out_of_a_pit_goes_up_and_then_over_its_rim_unless_it_has_a_lid() {
        for has_a_lid in [false, true] {
            let mut map = MapWriter::room([0; 3], [1280, 512, 800]);
            map.block([400, 0, 0], [1280, 512, 300]).spawn([1000, 256, 300]);
            has_a_lid.then(|| map.block([0, 0, 280], [400, 512, 300]));
            let mut bench = Bench::on(&map, Vec3::new(300.0, 256.0, 0.0));
            let way = bench.at(|parts, here| way_out(&here, parts.reach));
            assert_eq!(way.map(|[top, landing]| top.z > 336.0 && landing.x > 400.0), (!has_a_lid).then_some(true));
        }
    }
}
