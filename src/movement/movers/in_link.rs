//! Doors, hatches and grates that a bot meets in the middle of a link.

use super::wait::MoverWait;
use crate::map::Operation;
use crate::movement::{Context, Intent, Traversal, obstacles::smash};
use crate::nav::{Jump, Link, Motion};
use crate::physics::Buttons;

/// A breakable in a link is hit from this near, in units.
const SMASH_REACH: f32 = 28.0;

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
    }
    None
}
