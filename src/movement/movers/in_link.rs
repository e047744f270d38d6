//! Doors, hatches and grates that a bot meets in the middle of a link.

use super::wait::MoverWait;
use crate::map::{MoverId, Need, Operation, Owner};
use crate::movement::{Context, Intent, Traversal, intent::offset_to, obstacles::smash};
use crate::nav::{Jump, Link, Motion};
use crate::physics::Buttons;

/// A breakable in a link is hit from this near, in units.
const SMASH_REACH: f32 = 28.0;
const HELD_UP_SPEED: f32 = 10.0;

/// What to do in place of the traversal's next step, if anything.
pub fn open_the_link(cx: &Context, link: &Link, traversal: &mut Traversal, wait: &mut MoverWait) -> Option<Intent> {
    let (me, mut is_opening) = (cx.me, false);
    for &need in link.needs.iter().filter(|&&need| !cx.world.meets(need) && link.motion != Motion::Ride) {
        let layout = &cx.graph.map.layout;
        let is_breakable =
            layout.mover(need.mover).own_operation() == Some(Operation::Hit) && link.meets_on_the_way(need, layout);
        let in_reach = cx.world.bounds_of(need.mover).filter(|bounds| bounds.distance(me.eyes()) < SMASH_REACH);
        if let Some(bounds) = in_reach.filter(|_| is_breakable && wait.has_patience(cx, need)) {
            return Some(smash(me, bounds, Intent { cling: true, ..Intent::default() }));
        }
        is_opening |= cx.world.pose_of(need.mover).is_none() && wait.has_patience(cx, need);
    }
    let is_at_the_start = me.on_ground() && (me.feet().z - link.from.z).abs() < 8.0;
    if is_opening && link.jump != Jump::None && link.motion == Motion::Leap && is_at_the_start {
        // The jump has touched the door, and is made again once that is open.
        *traversal = Traversal::new(me);
        return Some(Intent::arriving(me, link.from).pressing(Buttons::DUCK, me.crouched));
    } else if is_opening {
        traversal.wait();
        let ahead = me.origin + offset_to(me, link.to).normalize_or_zero() * 2.0;
        let is_held_up = traversal.has_begun() && !me.is_airborne() && me.velocity.length() < HELD_UP_SPEED;
        if is_held_up && !me.on_ladder && !cx.world.scene.trace(me.hull(), me.origin, ahead).is_clear() {
            return Some(Intent { cling: true, ..Intent::default() }.pressing(Buttons::DUCK, me.crouched));
        }
    }
    None
}

/// A mover that has shut the link since the bot set out, and that the bot has now come up against.
pub fn shutter_of(cx: &Context, link: &Link) -> Option<MoverId> {
    let is_shut = |need: &&Need| {
        cx.world.pose_of(need.mover).is_some_and(|pose| pose != need.pose)
            && !link.meets_on_the_way(**need, &cx.graph.map.layout)
    };
    let way = (link.to - cx.me.feet()).normalize_or_zero() * SMASH_REACH;
    let is_met = |need: &&Need| {
        cx.world.scene.trace(cx.me.hull(), cx.me.origin, cx.me.origin + way).hit == Some(Owner::Mover(need.mover))
    };
    link.needs.iter().filter(|_| link.motion != Motion::Ride).filter(is_shut).find(is_met).map(|need| need.mover)
}
