//! Breaking free. Fights and flights leave a body on slopes and in crannies that no route would have led it to.

use super::flying::flap_towards;
use super::turn::{Act, Turn};
use crate::bot::{Jam, SECOND_FIRE};
use crate::game::ns::arms::Arm;
use crate::game::ns::field::least;
use crate::game::ns::unit::{Kind, state};
use crate::map::Bounds;
use crate::movement::{Context, Intent, SNAG_DISTANCE, Trail, compass};
use crate::nav::{Ability, Reach};
use crate::physics::Buttons;
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

/// How far a bot tries to get, and the deepest drop that it will take for that, in units.
const DISTANCE: f32 = 130.0;
const ARRIVAL_RADIUS: f32 = 16.0;
const DEEPEST_DROP: f32 = 190.0;
/// A body that can climb or fly looks for a way out from this far up.
const CLIMB: f32 = 100.0;
const BOUT_SECONDS: f64 = 0.9;
/// A bot that has failed on no trip for this long has found its way back.
const MAROONED_SECONDS: f64 = 10.0;
/// What adds to a way's merit, in units of its length: ending on the mesh, leading where the bot wants to go, and
/// chance, so that one that has failed is not tried for ever.
const MESH_MERIT: f32 = 50.0;
const ONWARD_MERIT: f32 = 25.0;
const WHIM: f32 = 45.0;
/// What it takes from the merit of a way that it starts with a jump or a climb.
const EFFORT: f32 = 30.0;

#[derive(Clone, Copy)]
struct Bout {
    /// The middle of the body.
    target: Vec3,
    until: f64,
}

#[derive(Default)]
pub(super) struct Struggle {
    jam: Jam,
    bout: Option<Bout>,
    /// When it last found no route from floor that has no way out.
    marooned_at: Option<f64>,
    /// The way off that floor, and when one may next be searched for.
    trail: Option<Trail>,
    next_search: f64,
}

fn deepest_drop(cx: &Context) -> f32 {
    if cx.graph.profile.can(Ability::SafeFall) { DEEPEST_DROP * 5.0 } else { DEEPEST_DROP }
}

/// Whether the floor there is part of the map where play goes on. `None` if it has no mesh.
fn is_mainland(cx: &Context, reach: &Reach, feet: Vec3) -> Option<bool> {
    let spot = cx.baked.mesh.nearest(feet, 8.0, -16.0..16.0)?;
    Some(cx.baked.is_fit_to_visit(spot) && reach.leads_to_the_largest_part(spot.poly))
}

/// The end of the most promising short dash, from where the body is or from as high as it can get.
fn way_out(cx: &mut Context, reach: &Reach, wanted: Vec3) -> Vec3 {
    let (me, world, hull) = (cx.me, cx.world, cx.me.hull());
    // A box that the bot takes itself to be inside is not quite where it is thought to be.
    let without_props = (!world.scene.fits(hull, me.origin)).then(|| cx.baked.map.fixed_scene());
    let scene = without_props.as_ref().unwrap_or(&world.scene);
    let highest = if me.body.clings || cx.graph.profile.can(Ability::SafeFall) {
        CLIMB
    } else {
        cx.graph.rules.jump_height() - 2.0
    };
    let starts = [(cx.graph.rules.step_size, 0.0), (highest, EFFORT)]
        .map(|(rise, effort)| (scene.trace(hull, me.origin, me.origin + Vec3::Z * rise).end, effort));
    let ways = starts.into_iter().flat_map(|start| compass().map(move |way| (start, way.extend(0.0))));
    let scored = ways.filter_map(|((start, effort), way)| {
        let end = scene.trace(hull, start, start + way * DISTANCE).end;
        let floor = scene.trace(hull, end, end.with_z(me.origin.z - deepest_drop(cx)));
        let body = Bounds::around(start + way * 24.0, hull.half_size() - 1.0);
        let is_taken = world.crowd.iter().any(|other| other.index != cx.index && other.bounds.touches(body));
        let footing = is_mainland(cx, reach, floor.end - hull.lift())
            .map_or(0.0, |is_good| if is_good { MESH_MERIT } else { -MESH_MERIT });
        let merit = end.distance(start) + footing + way.dot(wanted) * ONWARD_MERIT + cx.random.f32() * WHIM - effort;
        (!floor.is_clear() && !is_taken && end.distance(start) > ARRIVAL_RADIUS * 2.0)
            .then_some((merit, if effort > 0.0 { end } else { end.with_z(me.origin.z) }))
    });
    let best = least(scored, |(merit, _)| -merit).map(|(_, end)| end);
    // Where every way seems shut, the seeming is wrong.
    best.unwrap_or_else(|| me.origin + (Vec2::from_angle(cx.random.f32() * TAU) * DISTANCE / 2.0).extend(highest))
}

/// With whatever the body has for getting off the ground.
fn lunge(turn: &Turn, act: Act, target: Vec3) -> Act {
    let me = turn.cx.me;
    let ahead = (target - me.origin).with_z(0.0).normalize_or_zero();
    let is_blocked = !turn.cx.world.scene.trace(me.hull(), me.origin, me.origin + ahead * 8.0).is_clear();
    let is_slow = me.velocity.truncate().length() < me.body.speed / 4.0;
    let must_rise =
        is_blocked && (target.z > me.origin.z || me.is_airborne()) || (is_blocked || target.z > me.origin.z) && is_slow;
    let act = Act { intent: Intent::towards(me, target), held: Buttons::empty(), extras: Default::default(), ..act };
    let upward = (ahead + Vec3::Z * 1.5).normalize();
    match turn.me.kind {
        _ if !must_rise => Act { intent: act.intent.pressing(Buttons::DUCK, me.crouched), ..act },
        Kind::Skulk => {
            Act { intent: Intent { cling: true, ..Intent::moving(upward * me.body.speed).looking(upward) }, ..act }
        }
        Kind::Lerk => flap_towards(turn, me.origin + upward * CLIMB, me.body.speed * 2.0),
        Kind::Fade if me.is_airborne() && turn.can_use(Arm::Blink, 0.0) => {
            Act { intent: act.intent.looking(upward), ..act }.holding(SECOND_FIRE, me.view.forward().z > 0.5)
        }
        Kind::Marine if turn.me.has(state::JETPACK) && me.is_airborne() => act.holding(Buttons::JUMP, true),
        _ => Act { intent: act.intent.pressing(Buttons::JUMP, true).pressing(Buttons::DUCK, me.is_airborne()), ..act },
    }
}

impl Struggle {
    /// Call when a trip has failed. A leap or a flight may end on a ledge that no link leaves.
    pub fn note_failure(&mut self, turn: &mut Turn) {
        let (reach, now, cx) = (turn.outlook.reach, turn.now(), &mut *turn.cx);
        if cx.baked_underfoot().is_none_or(|here| reach.leads_to_the_largest_part(here.poly)) {
            return;
        }
        self.marooned_at = Some(now);
        if now >= self.next_search {
            self.next_search = now + MAROONED_SECONDS / 2.0;
            self.trail = Trail::scramble_to(cx, deepest_drop(cx), |feet| is_mainland(cx, reach, feet) == Some(true));
        }
        let onward = cx.me.view.flat_forward() * 2.0;
        self.bout =
            self.trail.is_none().then(|| Bout { target: way_out(cx, reach, onward), until: now + BOUT_SECONDS });
    }

    pub fn is_marooned(&self, now: f64) -> bool {
        self.marooned_at.is_some_and(|then| now - then < MAROONED_SECONDS)
    }

    /// Call on every tick with what the bot means to do. Returns that, unless it has led nowhere.
    pub fn see_through(&mut self, turn: &mut Turn, mut act: Act) -> Act {
        let (me, now) = (turn.cx.me, turn.now());
        self.bout
            .take_if(|bout| now > bout.until || bout.target.truncate().distance(me.origin.truncate()) < ARRIVAL_RADIUS);
        if let Some(bout) = self.bout {
            return lunge(turn, act, bout.target);
        }
        if let Some(intent) = self.trail.as_mut().and_then(|trail| trail.follow(turn.cx)) {
            return Act { intent, ..Act::default() };
        }
        self.trail = None;
        let navigator = &mut turn.bot.navigator;
        act.intent = navigator.off_the_ladder(turn.cx, act.intent);
        if navigator.is_at_a_barrier() && !navigator.is_giving_way() || navigator.is_mid_traversal() || me.on_ladder {
            return act;
        }
        if act.extras.movement.is_some() {
            self.jam.watch(turn.cx, Intent::moving(me.view.forward()));
        } else {
            act.intent = self.jam.watch(turn.cx, act.intent);
        }
        if self.jam.take() && !act.is_in_a_clinch {
            let wanted = act.intent.velocity.with_z(0.0).normalize_or_zero();
            navigator.keep_away_from(me.feet() + wanted * SNAG_DISTANCE);
            self.bout = Some(Bout { target: way_out(turn.cx, turn.outlook.reach, wanted), until: now + BOUT_SECONDS });
            turn.bot.leave_the_path(now);
            turn.report("struggled");
        }
        act
    }
}
