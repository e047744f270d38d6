//! Ways out of places that no route leads to: the slopes, gaps and ledges on which a fight or a flight leaves a body.

use crate::map::Bounds;
use crate::movement::gait::{Scramble, is_harmful};
use crate::movement::{Context, Intent, Trail, compass};
use crate::nav::{Ability, Graph, Reach};
use crate::physics::Buttons;
use glam::{Vec2, Vec3};
use std::task::Poll;

/// The longest and the shortest dash, and the deepest drop at its end. In units.
const DASH_DISTANCE: f32 = 130.0;
const SHORTEST_DASH: f32 = 32.0;
const DEEPEST_DROP: f32 = 190.0;
/// A body that can climb or fly looks for a way out from this far up.
const CLIMB_HEIGHT: f32 = 100.0;
/// What adds to a dash's score, in units of its length: ending on good floor, leading onward, and chance, so that one
/// that has failed is not tried for ever. One that starts with a jump or a climb loses the last.
const FLOOR_SCORE: f32 = 50.0;
const ONWARD_SCORE: f32 = 25.0;
const RANDOM_SCORE: f32 = 45.0;
const CLIMB_PENALTY: f32 = 30.0;

fn deepest_drop(cx: &Context) -> f32 {
    if cx.graph.profile.can(Ability::SafeFall) { DEEPEST_DROP * 5.0 } else { DEEPEST_DROP }
}

/// Whether the floor there is in the part of the map where play goes on. `None` if it has no mesh.
pub fn is_good_floor(baked: &Graph, reach: Option<&Reach>, feet: Vec3) -> Option<bool> {
    let spot = baked.mesh.nearest(feet, 8.0, -16.0..16.0)?;
    Some(baked.is_fit_to_visit(spot) && reach.is_none_or(|reach| reach.leads_to_the_largest_part(spot.poly)))
}

pub fn trail_to_good_floor(cx: &mut Context, reach: Option<&Reach>, search: &mut Scramble) -> Poll<Option<Trail>> {
    let baked = cx.baked;
    search.go_on(cx, deepest_drop(cx), |feet| is_good_floor(&baked, reach, feet) == Some(true))
}

/// Where the body's centre should be after the best short dash, from where it is or from as high as it can get.
pub fn choose_dash(cx: &mut Context, reach: Option<&Reach>, onward: Vec3) -> Vec3 {
    let (me, world, hull) = (cx.me, cx.world, cx.me.hull());
    // If the body seems to be inside a box, that box is not quite where it is thought to be.
    let without_props = (!world.scene.fits(hull, me.origin)).then(|| cx.baked.map.fixed_scene());
    let scene = without_props.as_ref().unwrap_or(&world.scene);
    let can_rise = me.body.clings || cx.graph.profile.can(Ability::SafeFall);
    let highest = if can_rise { CLIMB_HEIGHT } else { cx.graph.rules.jump_height() - 2.0 };
    let starts = [(cx.graph.rules.step_size, 0.0), (highest, CLIMB_PENALTY)]
        .map(|(rise, penalty)| (scene.trace(hull, me.origin, me.origin + Vec3::Z * rise).end, penalty));
    let ways = starts.into_iter().flat_map(|start| compass().map(move |way| (start, way.extend(0.0))));
    let scored = ways.filter_map(|((start, penalty), way)| {
        let end = scene.trace(hull, start, start + way * DASH_DISTANCE).end;
        let floor = scene.trace(hull, end, end.with_z(me.origin.z - deepest_drop(cx)));
        let first_step = Bounds::around(start + way * 24.0, hull.half_size() - 1.0);
        let is_open = end.distance(start) > SHORTEST_DASH
            && !floor.is_clear()
            && !is_harmful(scene, hull, floor.end)
            && !cx.others().any(|other| other.bounds.touches(first_step));
        let footing = is_good_floor(&cx.baked, reach, floor.end - hull.lift())
            .map_or(0.0, |is_good| if is_good { FLOOR_SCORE } else { -FLOOR_SCORE });
        let score = end.distance(start) + footing + way.dot(onward) * ONWARD_SCORE + cx.random.f32() * RANDOM_SCORE;
        is_open.then_some((score - penalty, if penalty > 0.0 { end } else { end.with_z(me.origin.z) }))
    });
    // Where every way seems shut, the traces are wrong, and any way is worth a try.
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, end)| end).unwrap_or_else(|| {
        me.origin + (Vec2::from_angle(cx.random.f32() * std::f32::consts::TAU) * DASH_DISTANCE / 2.0).extend(highest)
    })
}

/// Runs for `target`, and gets off the ground as the body can where something is in the way.
pub fn dash(cx: &Context, target: Vec3) -> Intent {
    let (me, ahead) = (cx.me, (target - cx.me.origin).with_z(0.0).normalize_or_zero());
    let is_blocked = !cx.world.scene.trace(me.hull(), me.origin, me.origin + ahead * 8.0).is_clear();
    let (is_slow, is_above) = (me.velocity.truncate().length() < cx.graph.speed / 4.0, target.z > me.origin.z);
    let must_rise = is_blocked && (is_above || me.is_airborne()) || (is_blocked || is_above) && is_slow;
    let (run, upward) = (Intent::towards(me, target), (ahead + Vec3::Z * 1.5).normalize());
    match must_rise {
        false => run.pressing(Buttons::DUCK, me.crouched),
        true if me.body.clings => Intent { cling: true, ..Intent::moving(upward * cx.graph.speed).looking(upward) },
        // The jump button is tapped, which also flaps wings and fires a jetpack.
        true => run.pressing(Buttons::JUMP, true).pressing(Buttons::DUCK, me.is_airborne()),
    }
}
