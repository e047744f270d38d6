//! The goal in hand, and when and how a path to it is planned.

use super::follower::Follower;
use super::physique::Physique;
use crate::movement::{Context, NavEvent, Replan, TICK_SECONDS, Traversal, situation::ON_MESH_REACH};
use crate::nav::{CRUSHING, Kind, LinkId, Mesh, Path, Route, RoutePenalties, Spot, Unfinished, Waypoint, damage_of};
use glam::Vec3;
use std::task::Poll;

/// At most three plans a second.
const PLAN_INTERVAL_SECONDS: f64 = 1.0 / 3.0;
/// A path whose tiles have changed is planned again on one tick in this many.
const REPLAN_TURNS: usize = 8;
/// A goal that moves less than this is the same goal, in units.
const SAME_GOAL_RADIUS: f32 = 8.0;
/// A goal under a prop is approached from at most this far off.
const COVERED_GOAL_REACH: f32 = 256.0;
/// A bot that has found no route this many times in a row may be shut in by what has been learnt, and ignores that.
const DESPERATE_PLANS: u8 = 4;
/// A plan searches again at most so many times, for links that the body cannot make.
const MAX_SEARCHES: usize = 6;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Goal {
    Point(Vec3),
    /// The far end of a link, by way of that link.
    Through(LinkId),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MoveStatus {
    Moving,
    Arrived,
    /// There is no route. The bot goes as near as it can, and this is the status all the way there.
    Partial,
    GoalOffMesh,
    /// The bot is off the mesh, and finding its way back.
    Lost,
    /// Every remedy has failed, so another goal is the next.
    GaveUp,
}

impl Goal {
    pub(crate) fn is_same_as(self, other: Self) -> bool {
        match (self, other) {
            (Self::Point(own), Self::Point(other)) => own.distance(other) < SAME_GOAL_RADIUS,
            _ => self == other,
        }
    }
}

pub enum PlanFailure {
    NoWayToTheSideTrip,
    GoalOffMesh,
    /// It needs more searching than one tick may do.
    Unfinished,
}

#[derive(Default)]
pub struct Journey {
    pub goal: Option<Goal>,
    pub follower: Option<Follower>,
    pub penalties: RoutePenalties,
    /// What the route to the goal was when it was last planned.
    pub status: Option<MoveStatus>,
    /// What the first complete route to the goal was to take.
    pub planned_seconds: Option<f32>,
    /// A tile under the path has been rebuilt. The path is followed until another may be planned.
    pub is_path_stale: bool,
    /// How much wider than it must a path may take a corner, in units.
    pub berth: f32,
    profile: String,
    /// Why there is no follower.
    reason: Replan,
    last_plan: Option<f64>,
    unfinished: Option<Unfinished>,
    faded_at: Option<f64>,
    physique: Physique,
    /// In a row.
    fruitless_plans: u8,
}

impl Journey {
    /// Keeps only how it likes its routes, and the limit on planning.
    pub fn reset(&mut self) {
        let Self { penalties, berth, last_plan, faded_at, physique, fruitless_plans, .. } = std::mem::take(self);
        *self = Self { penalties, berth, last_plan, faded_at, physique, fruitless_plans, ..Self::default() };
    }

    pub fn path(&self) -> Option<&Path> {
        self.follower.as_ref().map(|follower| &follower.path)
    }

    pub fn remaining(&self) -> &[Waypoint] {
        self.follower.as_ref().map_or(&[], Follower::remaining)
    }

    /// The link that leads to the next waypoint.
    pub fn next_link(&self) -> Option<LinkId> {
        self.remaining().first()?.link
    }

    pub fn traversal(&self) -> Option<&Traversal> {
        self.follower.as_ref()?.traversal.as_ref()
    }

    pub fn is_mid_traversal(&self) -> bool {
        self.follower.as_ref().is_some_and(Follower::is_committed)
    }

    pub fn drop_path(&mut self, reason: Replan) {
        (self.follower, self.unfinished, self.reason) = (None, None, reason);
    }

    /// Call when the means have changed, as it may have taken a link that needs the old ones.
    pub fn drop_the_search(&mut self) {
        self.unfinished = None;
    }

    pub fn notice_new_tiles(&mut self, mesh: &Mesh) {
        let is_affected =
            |path: &Path| self.status == Some(MoveStatus::Partial) || !path.polys.iter().all(|&poly| mesh.has(poly));
        self.is_path_stale |= self.path().is_some_and(is_affected);
        self.unfinished.take_if(|search| !search.is_current(mesh));
    }

    pub fn notice_new_gates(&mut self) {
        (self.is_path_stale, self.unfinished) = (true, None);
        if self.path().is_some_and(|path| path.waypoints.iter().any(|waypoint| waypoint.kind == Kind::Teleport)) {
            self.drop_path(Replan::TilesChanged);
        }
    }

    /// Call on every tick with a goal. Returns whether it is a new one.
    pub fn adopt(&mut self, cx: &Context, goal: Goal) -> bool {
        self.penalties.fade((cx.now - self.faded_at.replace(cx.now).unwrap_or(cx.now)) as f32);
        if self.profile != cx.graph.profile.name {
            let reason = if self.profile.is_empty() { Replan::NoPath } else { Replan::ProfileChanged };
            self.profile.clone_from(&cx.graph.profile.name);
            if reason == Replan::ProfileChanged {
                self.penalties = RoutePenalties::default();
            }
            self.drop_path(reason);
        } else if self.goal.is_some_and(|old| old.is_same_as(goal)) || self.is_mid_traversal() {
            // A jump or a climb is finished first, as there is no mesh to plan from in the middle of one.
            return false;
        } else {
            self.drop_path(Replan::GoalChanged);
        }
        (self.goal, self.status, self.planned_seconds) = (Some(goal), None, None);
        true
    }

    /// Takes in the bot's body and the hazards as they are now. If either has changed, so may the route.
    pub fn catch_up(&mut self, cx: &Context) {
        let (physique, penalties) = (Physique::of(cx), &mut self.penalties);
        if std::mem::replace(&mut self.physique, physique) != physique {
            penalties.beyond_its_body.clear();
            self.unfinished = None;
            self.is_path_stale |= self.follower.iter().flat_map(Follower::remaining).any(|next| next.link.is_some());
        }
        let hazards = cx.world.live_hazards(cx.graph.map).iter().filter(|hazard| damage_of(hazard) < CRUSHING);
        if !hazards.clone().map(|it| it.brush.model).eq(penalties.hazards.iter().map(|it| it.brush.model)) {
            (penalties.hazards, self.unfinished) = (hazards.copied().collect(), None);
            self.is_path_stale |= self.follower.is_some();
        }
    }

    /// A route with no link that the body cannot make.
    fn search(&mut self, cx: &mut Context, ends: ([Spot; 2], Spot)) -> Result<Route, PlanFailure> {
        self.penalties.learnt = cx.planner.lessons.costs.clone();
        self.penalties.is_desperate = self.fruitless_plans >= DESPERATE_PLANS;
        let most = cx.polygons_to_spare();
        for _ in 0..MAX_SEARCHES {
            let traveller = cx.traveller(&self.penalties);
            let route = cx.planner.route_in_steps((&cx.graph, &traveller), ends, most, &mut self.unfinished);
            let Poll::Ready(route) = route else { break };
            let Some(link) = route.path().and_then(|path| self.physique.first_beyond_it(cx, path)) else {
                let is_complete = matches!(route, Route::Complete(_));
                self.fruitless_plans = if is_complete { 0 } else { self.fruitless_plans.saturating_add(1) };
                return Ok(route);
            };
            self.penalties.beyond_its_body.insert(link);
        }
        Err(PlanFailure::Unfinished)
    }

    pub fn may_plan(&self, cx: &Context) -> bool {
        cx.polygons_to_spare() > 0
            && (self.unfinished.is_some() || self.last_plan.is_none_or(|then| cx.now - then >= PLAN_INTERVAL_SECONDS))
    }

    /// One change often spoils the paths of a whole team, so bots take turns to drop them.
    pub fn drop_a_stale_path(&mut self, cx: &Context) {
        let is_its_turn = (cx.now / f64::from(TICK_SECONDS)) as usize % REPLAN_TURNS == cx.index % REPLAN_TURNS;
        let is_walking =
            cx.me.on_ground() && self.follower.as_ref().is_some_and(|follower| follower.traversal.is_none());
        if self.is_path_stale && is_its_turn && is_walking && self.may_plan(cx) {
            self.drop_path(Replan::TilesChanged);
        }
    }

    /// Makes a follower for a path from `start` to the side trip's spot, or with none to the goal.
    pub fn plan(
        &mut self,
        cx: &mut Context,
        start: Spot,
        side_trip: Option<Spot>,
        events: &mut Vec<NavEvent>,
    ) -> Result<(), PlanFailure> {
        self.last_plan = Some(cx.now);
        let goal = self.goal.filter(|_| side_trip.is_none());
        let wanted = match goal {
            Some(Goal::Point(point)) => cx.baked.locate(point),
            Some(Goal::Through(link)) => cx.graph.links.is_open(link).then(|| cx.graph.links.ends(link)[0]),
            None => side_trip,
        };
        // A prop may be standing on it.
        let end = wanted.and_then(|wanted| cx.graph.mesh.find_again(wanted, COVERED_GOAL_REACH));
        self.unfinished.take_if(|search| end != Some(search.goal()));
        let is_covered = wanted.zip(end).is_some_and(|(wanted, end)| wanted.point.distance(end.point) > ON_MESH_REACH);
        let route = match end.zip(wanted).map(|(end, wanted)| self.search(cx, ([start, end], wanted))).transpose()? {
            Some(Route::Complete(path)) if is_covered => Route::Partial(path),
            route => route.unwrap_or(Route::GoalOffMesh),
        };
        let (length, seconds) = route.path().map_or((0.0, 0.0), |path| (path.length().round(), path.seconds));
        events.push(NavEvent::Replan { reason: self.reason, result: route.status(), length, seconds });
        let (status, path) = match route {
            Route::Complete(mut path) => {
                if let Some(Goal::Through(link)) = goal {
                    path.push_link(&cx.graph, link);
                }
                if self.berth > 0.0 {
                    path.widen_the_corners(cx.graph.mesh, || self.berth * cx.random.f32());
                }
                let slowness = (cx.graph.speed / cx.me.body.top_speed(cx.graph.rules)).max(1.0);
                self.planned_seconds = self.planned_seconds.or(goal.map(|_| path.seconds * slowness));
                (MoveStatus::Moving, path)
            }
            _ if side_trip.is_some() => return Err(PlanFailure::NoWayToTheSideTrip),
            Route::Partial(path) => (MoveStatus::Partial, path),
            Route::GoalOffMesh | Route::StartOffMesh => {
                self.status = Some(MoveStatus::GoalOffMesh);
                return Err(PlanFailure::GoalOffMesh);
            }
        };
        (self.status, self.follower, self.is_path_stale) = (Some(status), Some(Follower::new(path, cx.me)), false);
        Ok(())
    }
}
