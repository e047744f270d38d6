//! The landing repath: a bot that comes down below its path plans again at once, and does not walk on under it.

use super::follower::Follower;
use crate::map::nearest_on_segment;
use crate::movement::{Context, Replan};
use crate::nav::Kind;

/// Call on the tick that the bot lands. Why it should drop its path, if it should.
pub fn has_fallen_off(cx: &Context, follower: &Follower) -> Option<Replan> {
    let (feet, path) = (cx.me.feet(), &follower.path);
    let ground = path.waypoints[follower.next - 1..].windows(2).take_while(|leg| leg[1].link.is_none());
    let nearest = ground
        .map(|leg| nearest_on_segment(leg[0].spot.point, leg[1].spot.point, feet))
        .min_by(|a, b| a.distance(feet).total_cmp(&b.distance(feet)))?;
    if follower.remaining()[0].kind == Kind::Swim || nearest.z - feet.z <= cx.graph.rules.step_size {
        return None;
    }
    match cx.underfoot() {
        Some(here) => (!path.polys.contains(&here.poly)).then_some(Replan::FellOff),
        // No plan can start from here, so the next is made when the bot has found its way back.
        None => Some(Replan::OffTheMesh),
    }
}
