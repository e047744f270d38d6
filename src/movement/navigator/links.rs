//! Taking the link that is next on the path.

use super::state::Navigator;
use crate::movement::crowd::keep_distance;
use crate::movement::movers::{open_the_link, shutter_of, starter_of};
use crate::movement::path::Follower;
use crate::movement::traversal::{NO_HELP, NOT_ARMED};
use crate::movement::{Context, Intent, NavEvent, Progress, Replan, Traversal};
use crate::nav::{Feat, Link, LinkId, Subject};

/// What a link requires is got ready from this far off, in units.
const READYING_DISTANCE: f32 = 320.0;

pub(super) enum LinkStep {
    Going(Intent),
    Waiting(Intent),
    Done,
    Dropped(Replan),
}

/// The next link of the path, if its start is near or has been passed.
pub(super) fn link_at_hand<'a>(navigator: &Navigator, cx: &Context<'a>) -> Option<&'a Link> {
    let (mut from, mut left) = (cx.me.feet(), READYING_DISTANCE);
    for waypoint in navigator.journey.remaining() {
        if let Some(link) = waypoint.link {
            return Some(cx.graph.links.get(link));
        }
        left -= std::mem::replace(&mut from, waypoint.spot.point).distance(waypoint.spot.point);
        if left < 0.0 {
            break;
        }
    }
    None
}

/// Call on every tick of a trip.
pub(super) fn call_for_a_boost(navigator: &Navigator, cx: &mut Context) {
    let may_need_one = navigator.journey.penalties.means.has_a_team_mate || navigator.is_mid_traversal();
    if may_need_one && let Some(link) = link_at_hand(navigator, cx).filter(|link| link.feat() == Some(Feat::Boost)) {
        cx.planner.boost_calls.renew(cx.index, link.via[0], cx.now);
    }
}

/// Whether a body that has come down can go straight on along its path, with no stop at the link's end.
fn can_run_on(cx: &Context, follower: &Follower, traversal: &Traversal) -> bool {
    let [end, next, ..] = follower.remaining() else { return false };
    traversal.has_landed(cx.me)
        && next.link.is_none()
        && next.surface == end.surface
        && !end.surface.terrain.is_marked()
        && cx.graph.mesh.nearest(cx.me.feet(), 2.0, -10.0..10.0).is_some_and(|here| {
            cx.graph.mesh.is_straight_walk(here, end.spot) && cx.graph.mesh.is_straight_walk(here, next.spot)
        })
}

pub(super) fn take_link(navigator: &mut Navigator, cx: &mut Context, id: LinkId) -> LinkStep {
    let link = cx.graph.links.get(id);
    navigator.note_link(cx, id, link);
    let Navigator { journey, crowd, movers, is_winded, is_armed, .. } = navigator;
    let Some(follower) = &mut journey.follower else { return LinkStep::Dropped(Replan::NoPath) };
    // Whoever gives a boost is meant to be in the way.
    if link.feat() != Some(Feat::Boost)
        && let Some(intent) = keep_distance(cx, &mut crowd.blockage, follower, link)
    {
        return LinkStep::Waiting(intent);
    }
    if let Some(mover) = shutter_of(cx, link) {
        journey.penalties.against_mover(mover);
        return LinkStep::Dropped(Replan::WayIsShut);
    }
    let has_run_on =
        follower.traversal.as_ref().is_some_and(|it| link.is_a_plain_leap() && can_run_on(cx, follower, it));
    let traversal = follower.traversal.get_or_insert_with(|| {
        let at_a_run = (!*is_winded).then(|| Traversal::at_a_run(link, cx.me, cx.world, &cx.graph)).flatten();
        at_a_run.unwrap_or_else(|| Traversal::new(cx.me))
    });
    (traversal.starter, traversal.is_winded, traversal.is_armed) = (starter_of(cx, link), *is_winded, *is_armed);
    traversal.is_help_coming = cx.planner.boost_calls.is_help_coming(cx.index, cx.now);
    if let Some(intent) = open_the_link(cx, link, traversal, &mut movers.wait) {
        return LinkStep::Waiting(intent);
    }
    match if has_run_on { Progress::Arrived } else { traversal.step(link, cx.me, cx.world, cx.graph.rules) } {
        Progress::Going(intent) => LinkStep::Going(intent),
        Progress::Arrived => {
            (follower.traversal, follower.next) = (None, follower.next + 1);
            crowd.queue.look_again();
            cx.planner.lessons.note_success(Subject::Link(id));
            navigator.events.push(NavEvent::LinkDone { link: id, kind: link.kind });
            LinkStep::Done
        }
        Progress::Failed(cause) => {
            journey.penalties.against_link(id);
            crowd.queue.claim = None;
            if ![NO_HELP, NOT_ARMED].contains(&cause) {
                navigator.learn_from_a_failed_link(cx, cause);
            }
            navigator.events.push(NavEvent::LinkFailed {
                link: id,
                kind: link.kind,
                cause,
                from: link.from,
                to: link.to,
            });
            LinkStep::Dropped(Replan::LinkFailed)
        }
    }
}
