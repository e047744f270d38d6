//! What the bot, and the others in the crowd, can ask of its movement.

use super::links::link_at_hand;
use super::state::Navigator;
use crate::map::{Bounds, Need, Operation};
use crate::movement::{Context, Manner, MoveStatus, Neighbour, Tool};
use crate::nav::{Feat, Kind, Path, Spot};
use crate::physics::Player;
use glam::Vec3;

impl Navigator {
    pub fn path(&self) -> Option<&Path> {
        self.journey.path()
    }

    /// The corners of the path that are still to come.
    pub fn way_ahead(&self) -> impl Iterator<Item = Vec3> {
        self.journey.remaining().iter().map(|waypoint| waypoint.spot.point)
    }

    /// The corners of the detour in hand.
    pub fn detour(&self) -> Option<impl Iterator<Item = Vec3>> {
        self.look_ahead.corners()
    }

    /// The lay-by or the control that the bot goes to before it carries on to its goal.
    pub(super) fn side_trip(&self) -> Option<Spot> {
        self.crowd.give_way.spot().or_else(|| self.movers.errands.spot())
    }

    /// How long the path in hand takes, if it is a complete one to the goal.
    pub fn route_seconds(&self) -> Option<f32> {
        let is_complete = self.side_trip().is_none() && self.journey.status == Some(MoveStatus::Moving);
        self.path().filter(|_| is_complete).map(|path| path.seconds)
    }

    /// Whether the bot is in a jump, a climb or a ride, which it must finish before it turns to anything else.
    pub fn is_mid_traversal(&self) -> bool {
        self.journey.is_mid_traversal()
    }

    /// Whether it waits for its turn to plan again, which comes only if it is asked to move on every tick.
    pub fn awaits_a_new_path(&self) -> bool {
        self.journey.is_path_stale
    }

    pub fn is_at_the_end(&self) -> bool {
        self.side_trip().is_none() && self.path().is_some() && self.journey.remaining().is_empty()
    }

    pub fn is_giving_way(&self) -> bool {
        self.crowd.give_way.spot().is_some()
    }

    /// Whether the bot is opening a door or calling a lift, or waiting for one.
    pub fn is_at_a_barrier(&self) -> bool {
        self.path().is_some() && (self.side_trip().is_some() || self.is_waiting)
    }

    /// Whether the path runs over marked floor here or just ahead.
    pub fn is_near_a_ledge(&self, cx: &Context) -> bool {
        self.journey.follower.as_ref().is_some_and(|follower| follower.is_near_a_ledge(cx.me.feet()))
    }

    /// The next corner, if plain walking leads there.
    pub fn corner_to_walk_to(&self) -> Option<Vec3> {
        let next = self.journey.remaining().first().filter(|_| self.detour().is_none())?;
        (next.kind == Kind::Walk).then_some(next.spot.point)
    }

    /// The corners ahead that a body in the air could make for: those before any door, water, lift or teleporter.
    pub fn open_way_ahead(&self, cx: &Context) -> impl Iterator<Item = Vec3> {
        let open = self.journey.remaining().iter().take_while(|next| {
            self.side_trip().is_none()
                && !matches!(next.kind, Kind::Swim | Kind::Lift | Kind::Teleport | Kind::Push | Kind::Crouch)
                && next.surface.need.is_none_or(|need| cx.world.meets(need))
        });
        open.map(|next| next.spot.point)
    }

    /// Whether the bot is about to smash something, and should have its melee weapon out.
    pub fn wants_melee(&self, cx: &Context) -> bool {
        self.tool(cx) == Some(Tool::Melee)
    }

    /// What the bot should have in its hands, if the way ahead has something to be hit.
    pub(crate) fn tool(&self, cx: &Context) -> Option<Tool> {
        let layout = &cx.graph.map.layout;
        let link = self.journey.next_link().map(|link| cx.graph.links.get(link));
        let must_be_broken = |&need: &Need| {
            !cx.world.meets(need)
                && layout.mover(need.mover).own_operation() == Some(Operation::Hit)
                && link.is_some_and(|link| link.meets_on_the_way(need, layout))
        };
        let smashes = self.look_ahead.to_smash.is_some() || link.is_some_and(|it| it.needs.iter().any(must_be_broken));
        let starter = self.journey.traversal().and_then(|traversal| traversal.starter);
        let shot = starter.filter(|(control, _)| control.operation == Operation::Hit);
        (smashes.then_some(Tool::Melee).or_else(|| self.movers.errands.tool(cx)))
            .or(shot.map(|(control, _)| Tool::for_hitting(cx.me, control.bounds)))
            .or_else(|| self.wants_the_gauss_gun(cx).then_some(Tool::GaussGun))
    }

    fn wants_the_gauss_gun(&self, cx: &Context) -> bool {
        let is_for_it = |link: &crate::nav::Link| matches!(link.feat(), Some(Feat::Gauss { .. }));
        self.journey.traversal().map_or(self.means().has_a_gauss_charge, |traversal| !traversal.has_fired())
            && link_at_hand(self, cx).is_some_and(is_for_it)
    }

    /// Whether the bot is in a hop along its path, which it steers to the end.
    pub(crate) fn is_hopping(&self, cx: &Context) -> bool {
        self.journey.follower.as_ref().is_some_and(|follower| follower.hopper.is_flying(cx))
    }

    /// Whether the body has pushed one way for the last fraction of a second, and hardly moved.
    pub(crate) fn is_blocked(&self) -> bool {
        self.recovery.monitor.is_blocked()
    }

    /// Floor that the bot came through lately.
    pub(crate) fn way_back(&self) -> Option<Vec3> {
        self.recovery.monitor.way_back()
    }

    /// Why `move_to` last returned `GaveUp`, for the log.
    pub(crate) fn gave_up_because(&self) -> &'static str {
        if self.was_overdue { "out of time" } else { "stuck" }
    }

    /// Whether the body is in a link that it cannot simply walk out of.
    pub(super) fn is_traversing(&self) -> bool {
        self.is_mid_traversal() || self.journey.traversal().is_some() && self.movers.is_aboard_a_lift()
    }

    /// What the bot shows of itself to the others in the crowd.
    pub fn as_neighbour(&self, index: usize, me: &Player) -> Neighbour {
        let mut ahead = [me.feet(); 5];
        let mut points = self.detour().into_iter().flatten().chain(self.way_ahead());
        for slot in 1..ahead.len() {
            ahead[slot] = points.next().unwrap_or(ahead[slot - 1]);
        }
        let manner = match self.journey.remaining() {
            _ if self.is_traversing() => Manner::Committed,
            [] => Manner::Standing,
            _ if self.crowd.give_way.is_cornered(me.feet()) => Manner::Cornered,
            _ if self.is_waiting => Manner::Standing,
            _ if self.is_giving_way() => Manner::GivingWay,
            _ => Manner::Travelling,
        };
        Neighbour {
            index,
            bounds: Bounds::around(me.origin, me.hull().half_size()),
            velocity: me.velocity,
            manner,
            ahead,
            blocked_by: self.crowd.blockage.blocked_by(),
            claim: self.crowd.queue.claim,
            berth: self.movers.lift_place,
            errand: self.movers.errands.needs().next(),
            is_in_line: self.crowd.blockage.is_in_line || self.is_waiting,
        }
    }
}
