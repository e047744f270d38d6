//! `move_to` and `move_directly_to`: the two ways in to a bot's movement.

use super::barrier::Vigil;
use super::boarding::Berth;
use super::breath::{Breath, Breathing};
use super::chore::{Chore, Task};
use super::context::ON_MESH_REACH;
use super::detour::LookAhead;
use super::follow::{Followed, Follower};
use super::give_way::Courtesy;
use super::groping::Trail;
use super::off_mesh::Lost;
use super::rut::Rut;
use super::smash::Smasher;
use super::tangle::Tangle;
use super::turns::Claim;
use super::unstick::Unstick;
use super::waiting::Shuffle;
use super::{Context, Intent, NavEvent, Replan, TICK_SECONDS};
use crate::nav::{Grudges, Kind, LinkId, Mesh, Path, Route};
use glam::Vec3;

/// At most three plans a second.
const PLAN_INTERVAL_SECONDS: f64 = 1.0 / 3.0;
/// A path whose tiles have changed is planned again on one tick in this many.
const REPLAN_TURNS: usize = 8;
/// Once the bots of one frame have searched this many polygons, the rest plan on their next tick.
const SEARCH_BUDGET_POLYGONS: usize = 600;
/// A goal that moves less than this is the same goal, in units.
const SAME_GOAL_RADIUS: f32 = 8.0;
/// A goal under a prop is approached from at most this far off.
const COVERED_GOAL_REACH: f32 = 256.0;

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

/// One bot's movement, and what it remembers from tick to tick. It belongs to one `Nav`.
#[derive(Default)]
pub struct Navigator {
    goal: Option<Goal>,
    profile: String,
    pub(super) follower: Option<Follower>,
    /// Why there is no follower.
    reason: Replan,
    last_plan: Option<f64>,
    /// Side trips, with the one in hand last.
    pub(super) chores: Vec<Chore>,
    pub(super) grudges: Grudges,
    faded_at: Option<f64>,
    pub(super) vigil: Vigil,
    pub(super) unstick: Unstick,
    pub(super) courtesy: Courtesy,
    pub(super) claim: Option<Claim>,
    pub(super) next_claim: f64,
    pub(super) berth: Option<Berth>,
    pub(super) tangle: Tangle,
    pub(super) shuffle: Shuffle,
    /// The way down to a lay-by that no walk leads to.
    pub(super) hop: Option<Trail>,
    /// Where the bot last found no lay-by.
    pub(super) cornered_at: Option<Vec3>,
    pub(super) rut: Option<Rut>,
    pub(super) stay: Option<(Vec3, f64)>,
    lost: Lost,
    breath: Breath,
    pub(super) look: LookAhead,
    pub(super) smasher: Smasher,
    /// A tile under the path has been rebuilt. The path is followed until another may be planned.
    pub(super) is_path_stale: bool,
    /// What the route to the goal was when it was last planned.
    outlook: Option<MoveStatus>,
    pub events: Vec<NavEvent>,
}

impl Navigator {
    /// Forgets the goal and the path, as after a death, and keeps what has been learnt.
    pub fn reset(&mut self) {
        *self = Self {
            grudges: std::mem::take(&mut self.grudges),
            events: std::mem::take(&mut self.events),
            faded_at: self.faded_at,
            stay: self.stay,
            last_plan: self.last_plan,
            smasher: std::mem::take(&mut self.smasher),
            ..Self::default()
        };
    }

    pub fn path(&self) -> Option<&Path> {
        self.follower.as_ref().map(|follower| &follower.path)
    }

    /// How long the path in hand takes, if it is a complete one to the goal.
    pub fn route_seconds(&self) -> Option<f32> {
        self.path()
            .filter(|_| self.chores.is_empty() && self.outlook == Some(MoveStatus::Moving))
            .map(|path| path.seconds)
    }

    /// Whether the bot is in a jump, a climb or a ride, which it must finish before it turns to anything else.
    pub fn is_mid_traversal(&self) -> bool {
        self.follower.as_ref().is_some_and(Follower::is_committed)
    }

    /// Whether it waits for its turn to plan again, which comes only if it is asked to move on every tick.
    pub fn awaits_a_new_path(&self) -> bool {
        self.is_path_stale
    }

    pub fn is_at_the_end(&self) -> bool {
        self.chores.is_empty() && self.follower.as_ref().is_some_and(|follower| follower.remaining().is_empty())
    }

    /// For a bot that has no mesh underfoot, and so cannot even choose a goal.
    pub fn find_the_mesh(&mut self, cx: &mut Context) -> Intent {
        if cx.me.is_airborne() && !self.lost.is_lost(cx) {
            Intent::moving(cx.me.velocity)
        } else {
            self.unstick.rest();
            let intent = self.lost.find_the_mesh(cx);
            if cx.me.on_ladder { intent } else { self.avoid_players(cx, intent) }
        }
    }

    pub(super) fn drop_path(&mut self, reason: Replan) {
        (self.follower, self.reason) = (None, reason);
    }

    /// Call after tiles have been rebuilt. Only a path through one of them is planned again, or one that had no end.
    pub fn notice_new_tiles(&mut self, mesh: &Mesh) {
        let is_affected =
            |path: &Path| self.outlook == Some(MoveStatus::Partial) || !path.polys.iter().all(|&poly| mesh.has(poly));
        self.is_path_stale |= self.path().is_some_and(is_affected);
    }

    /// Call after gates have come or gone, when any path may be the wrong one.
    pub fn notice_new_gates(&mut self) {
        self.is_path_stale = true;
        if self.path().is_some_and(|path| path.waypoints.iter().any(|waypoint| waypoint.kind == Kind::Teleport)) {
            self.drop_path(Replan::TilesChanged);
        }
    }

    /// The corners of the path that are still to come.
    pub fn way_ahead(&self) -> impl Iterator<Item = Vec3> {
        self.follower.iter().flat_map(Follower::remaining).map(|waypoint| waypoint.spot.point)
    }

    /// Call on every tick for as long as the bot should go there. It plans only when it has to.
    pub fn move_to(&mut self, cx: &mut Context, goal: Goal) -> (MoveStatus, Intent) {
        self.grudges.fade((cx.now - self.faded_at.replace(cx.now).unwrap_or(cx.now)) as f32);
        self.adopt(cx, goal);
        if let Some(intent) = self.come_apart(cx).or_else(|| self.breathe(cx)) {
            return (MoveStatus::Moving, intent);
        }
        if self.escape_a_rut(cx) {
            self.reset();
            return (MoveStatus::GaveUp, Intent::default());
        }
        self.give_way_if_asked(cx);
        if let Some(intent) = self.hop_aside(cx).or_else(|| self.work_on_chore(cx)) {
            return (MoveStatus::Moving, intent);
        }
        // One change often spoils the paths of a whole team, which are not all planned on one frame.
        let is_its_turn = (cx.now / f64::from(TICK_SECONDS)) as usize % REPLAN_TURNS == cx.index % REPLAN_TURNS;
        if self.is_path_stale
            && self.may_plan(cx)
            && cx.me.on_ground()
            && is_its_turn
            && self.follower.as_ref().is_some_and(|follower| follower.traversal.is_none())
        {
            self.drop_path(Replan::TilesChanged);
        }
        if self.follower.is_none()
            && let Some(answer) = self.plan(cx, goal)
        {
            return answer;
        }
        let status = self.outlook.unwrap_or(MoveStatus::Moving);
        match self.follow_path(cx) {
            Followed::Going(intent) => (status, intent),
            Followed::Ended if !self.chores.is_empty() => (status, self.begin_chore(cx)),
            Followed::Ended if status == MoveStatus::Moving => (MoveStatus::Arrived, Intent::default()),
            Followed::Ended => (status, Intent::default()),
            Followed::Dropped(reason) => {
                self.drop_path(reason);
                (status, Intent::default())
            }
            Followed::GaveUp => {
                self.reset();
                (MoveStatus::GaveUp, Intent::default())
            }
        }
    }

    /// Steers straight at a point, with no path, round whatever and whoever is in the way.
    pub fn move_directly_to(&mut self, cx: &mut Context, target: Vec3) -> Intent {
        let intent = super::new_move::feel_the_way(cx, Intent::arriving(cx.me, target), target);
        self.avoid_players(cx, intent)
    }

    /// Call on a tick when the bot has nowhere to go. It stays where it is, but steps out of others' way.
    pub fn stand(&mut self, cx: &mut Context) -> Intent {
        if self.goal.take().is_some() {
            let breath = std::mem::take(&mut self.breath);
            self.reset();
            self.breath = breath;
        }
        if self.chores.is_empty()
            && let Some(intent) = self.come_apart(cx).or_else(|| self.breathe(cx))
        {
            return intent;
        }
        self.give_way_if_asked(cx);
        match self.chores.last() {
            Some(chore) => {
                let goal = Goal::Point(chore.spot.point);
                self.goal = Some(goal);
                let intent = self.move_to(cx, goal).1;
                self.goal = None;
                // Once the chore is over, a path to its spot would tell others that the bot is on its way there.
                if self.chores.is_empty() {
                    self.drop_path(Replan::NoPath);
                }
                intent
            }
            None => Intent::default(),
        }
    }

    fn breathe(&mut self, cx: &Context) -> Option<Intent> {
        match self.breath.check(cx) {
            Breathing::Surfacing(intent) => return Some(intent),
            Breathing::Surfaced => self.drop_path(Replan::Breath),
            Breathing::Fine => {}
        }
        None
    }

    fn adopt(&mut self, cx: &Context, goal: Goal) {
        let is_same = match (self.goal, goal) {
            (Some(Goal::Point(old)), Goal::Point(new)) => old.distance(new) < SAME_GOAL_RADIUS,
            (old, new) => old == Some(new),
        };
        // A jump or a climb is finished first, as there is no mesh to plan from in the middle of one.
        let is_busy = self.is_mid_traversal();
        if self.profile != cx.graph.profile.name {
            let reason = if self.profile.is_empty() { Replan::NoPath } else { Replan::ProfileChanged };
            self.profile.clone_from(&cx.graph.profile.name);
            if reason == Replan::ProfileChanged {
                self.grudges = Grudges::default();
            }
            self.drop_path(reason);
        } else if is_same || is_busy {
            return;
        } else {
            self.drop_path(Replan::GoalChanged);
        }
        (self.goal, self.outlook, self.claim, self.rut) = (Some(goal), None, None, None);
        self.chores.retain(|chore| matches!(chore.task, Task::GiveWay { .. }));
    }

    fn may_plan(&self, cx: &Context) -> bool {
        cx.world.polygons_searched < SEARCH_BUDGET_POLYGONS
            && self.last_plan.is_none_or(|then| cx.now - then >= PLAN_INTERVAL_SECONDS)
    }

    /// Makes a follower, or else returns what to do on this tick.
    fn plan(&mut self, cx: &mut Context, goal: Goal) -> Option<(MoveStatus, Intent)> {
        let status = self.outlook.unwrap_or(MoveStatus::Moving);
        let Some(start) = cx.underfoot().filter(|_| !cx.me.is_airborne()) else {
            return Some((if cx.me.is_airborne() { status } else { MoveStatus::Lost }, self.find_the_mesh(cx)));
        };
        self.lost = Lost::default();
        if !self.may_plan(cx) {
            return Some((status, Intent::default()));
        }
        self.last_plan = Some(cx.now);
        let end = match (self.chores.last(), goal) {
            (Some(chore), _) => Some(chore.spot),
            (None, Goal::Point(point)) => cx.baked.locate(point),
            (None, Goal::Through(link)) => cx.graph.links.is_open(link).then(|| cx.graph.links.ends(link)[0]),
        };
        // A prop may be standing on it.
        let (wanted, end) = (end, end.and_then(|end| cx.graph.mesh.find_again(end, COVERED_GOAL_REACH)));
        let is_covered = wanted.zip(end).is_some_and(|(wanted, end)| wanted.point.distance(end.point) > ON_MESH_REACH);
        let traveller = cx.traveller(&self.grudges);
        let route = end.map_or(Route::GoalOffMesh, |end| cx.planner.route_between(&cx.graph, &traveller, start, end));
        let route = match route {
            Route::Complete(path) if is_covered => Route::Partial(path),
            route => route,
        };
        let (length, seconds) = route.path().map_or((0.0, 0.0), |path| (path.length().round(), path.seconds));
        self.events.push(NavEvent::Replan { reason: self.reason, result: route.status(), length, seconds });
        let (outlook, path) = match route {
            Route::Complete(mut path) => {
                if let (None, Goal::Through(link)) = (self.chores.last(), goal) {
                    path.push_link(&cx.graph, link);
                }
                (MoveStatus::Moving, path)
            }
            _ if !self.chores.is_empty() => {
                self.abandon_chore();
                return Some((status, Intent::default()));
            }
            Route::Partial(path) => (MoveStatus::Partial, path),
            Route::GoalOffMesh | Route::StartOffMesh => {
                self.outlook = Some(MoveStatus::GoalOffMesh);
                return Some((MoveStatus::GoalOffMesh, Intent::default()));
            }
        };
        (self.outlook, self.follower) = (Some(outlook), Some(Follower::new(path, cx.me)));
        (self.is_path_stale, self.next_claim) = (false, cx.now);
        self.carry_the_detour_over(cx);
        None
    }
}
