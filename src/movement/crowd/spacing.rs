//! Keeping one's distance from whoever is in the same link.

use super::blockage::Blockage;
use super::widths::{TOUCHING_WIDTH, distance_from_way};
use crate::map::Bounds;
use crate::movement::{Context, Intent, Manner, Neighbour, path::Follower};
use crate::nav::{Kind, Link, Motion};
use crate::physics::Buttons;
use glam::Vec3;
use smallvec::SmallVec;

const LADDER_WAIT_SECONDS: f64 = 8.0;
/// Between two on a ladder, in units.
const LADDER_GAP: f32 = 64.0;

fn is_single_file(link: &Link) -> bool {
    matches!(link.motion, Motion::Ladder | Motion::WallClimb) || link.kind == Kind::Teleport
}

/// Holds a bot back from a link while someone stands in it, and has it wait in one for whoever is ahead.
pub fn keep_distance(cx: &Context, blockage: &mut Blockage, follower: &Follower, link: &Link) -> Option<Intent> {
    if link.motion == Motion::Ride {
        return None;
    }
    let me = cx.me;
    let touches = |other: &Neighbour, gap: f32| {
        other.bounds.touches(Bounds::around(me.origin, me.hull().half_size() + 3.0 + Vec3::Z * gap))
    };
    // Nobody queues for an enemy, but pushing one is no use either.
    let mut others =
        cx.others().filter(|other| cx.world.footing.manners || other.manner == Manner::Human && touches(other, 0.0));
    let onward = link.to - me.feet();
    let is_ahead = |other: &Neighbour| {
        let offset = other.feet() - me.feet();
        // At the end of a climb, the next climber is not ahead, whichever way the last step goes.
        let is_stacked = me.on_ladder && offset.z.abs() > me.hull().half_size().z;
        if is_stacked {
            offset.z * (link.to.z - link.from.z) > 0.0
                && offset.z.abs() < onward.z.abs() + me.body.standing.half_size().z * 2.0
        } else {
            offset.dot(onward) > 0.0
        }
    };
    let blocker = if follower.is_committed() {
        // Too close behind on a ladder, a bot's head becomes the floor of the one who is getting off.
        let gap = if me.on_ladder { LADDER_GAP } else { 0.0 };
        let is_held_up = me.on_ladder || me.velocity.length() < 40.0;
        others.find(|other| is_held_up && touches(other, gap) && is_ahead(other))
    } else {
        let way: SmallVec<[Vec3; 8]> = link.way().collect();
        others.find(|other| {
            let is_leaving =
                other.velocity.dot(onward.normalize_or_zero()) > 60.0 && other.feet().distance(me.feet()) > 72.0;
            // Two who wait at opposite ends would wait for ever, so the one with the lower index goes.
            let defers = other.blocked_by == Some(cx.index)
                && other.manner < Manner::Committed
                && other.index > cx.index
                && other.feet().distance(me.feet()) > 64.0;
            let is_near = other.feet().distance(me.feet()) < 96.0 || !is_single_file(link);
            // Two who close in on the start from opposite sides keep each other off it.
            let is_on_the_start =
                other.bounds.grown(me.hull().half_size() - 1.0).contains(link.from + me.hull().lift());
            is_on_the_start && other.velocity.length() < 60.0
                || is_near
                    && !is_leaving
                    && !defers
                    && is_ahead(other)
                    && distance_from_way(&way, other.feet()) < TOUCHING_WIDTH
        })
    };
    let Some(other) = blocker else {
        blockage.note_free(cx);
        return None;
    };
    blockage.note_obstacle(cx, other, onward, None);
    // Whoever is on a ladder has nowhere better to be.
    let extra = if me.on_ladder { LADDER_WAIT_SECONDS } else { 0.0 };
    (blockage.is_queueing(cx.now - extra) && !me.is_airborne())
        .then(|| Intent { cling: true, ..Intent::default() }.pressing(Buttons::DUCK, me.crouched))
}
