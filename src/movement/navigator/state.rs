//! What a bot's movement remembers from tick to tick, and what makes it forget.

use crate::movement::obstacles::{Smasher, detour::LookAhead};
use crate::movement::recovery::{Breath, Effort, FallWatch, OffMeshRecovery, Recovery};
use crate::movement::{Agility, Goal, NavEvent, Replan, crowd::Crowd, movers::Movers, path::Journey};
use crate::nav::{LinkId, Means, Mesh, RouteStyle};
use glam::Vec3;

/// The link that a bot is in, or was in last.
#[derive(Debug, Clone, Copy)]
pub(super) struct LastLink {
    pub id: LinkId,
    pub from: Vec3,
    pub health_before: f32,
    /// When it was last in it.
    pub time: f64,
}

/// One bot's movement. It belongs to one `Nav`.
#[derive(Default)]
pub struct Navigator {
    pub(super) journey: Journey,
    pub(super) crowd: Crowd,
    pub(super) movers: Movers,
    pub(super) look_ahead: LookAhead,
    pub(super) smasher: Smasher,
    pub(super) off_mesh: OffMeshRecovery,
    pub(super) breath: Breath,
    pub(super) recovery: Recovery,
    pub(super) falls: FallWatch,
    pub(super) last_link: Option<LastLink>,
    /// What the last intent that it gave was for, and its velocity.
    pub(super) proposal: (Effort, Vec3),
    /// Whether a door, a lift, a queue or a prop is holding the bot where it is.
    pub(super) is_waiting: bool,
    /// The goal that the next `move_to` reports as given up.
    pub(super) given_up: Option<Goal>,
    pub(super) was_overdue: bool,
    /// Whether `drive` is called on every tick. If not, `move_to` watches progress itself.
    pub(super) is_driven: bool,
    /// Whether a jump would fall short now, as just after another.
    pub(crate) is_winded: bool,
    /// For this tick.
    pub(crate) agility: Agility,
    /// Whether the gauss gun is in the hands, and would begin to charge at once.
    pub(crate) is_armed: bool,
    /// For how many more ticks the intent that it has just given stays good.
    pub(super) steady_ticks: u8,
    pub events: Vec<NavEvent>,
}

impl Navigator {
    /// Forgets the goal and the path, as after a death, and keeps what has been learnt.
    pub fn reset(&mut self) {
        self.journey.reset();
        (self.crowd, self.movers, self.look_ahead, self.off_mesh) = Default::default();
        (self.proposal, self.is_waiting, self.given_up) = Default::default();
    }

    /// Call after tiles have been rebuilt. Only a path through one of them is planned again, or one that had no end.
    pub fn notice_new_tiles(&mut self, mesh: &Mesh) {
        self.journey.notice_new_tiles(mesh);
    }

    /// Call after gates have come or gone, when any path may be the wrong one.
    pub fn notice_new_gates(&mut self) {
        self.journey.notice_new_gates();
    }

    /// Later routes go round these places, if it is not much further.
    pub fn steer_clear_of(&mut self, perils: impl Iterator<Item = Vec3>) {
        self.journey.penalties.set_perils(perils);
    }

    pub(crate) fn travel_in(&mut self, style: RouteStyle, berth: f32) {
        self.journey.berth = berth;
        let has_changed = std::mem::replace(&mut self.journey.penalties.style, style) != style;
        self.journey.is_path_stale |= has_changed && style == RouteStyle::Leading && self.journey.follower.is_some();
    }

    /// Call on every tick. A path with a link that the bot can no longer take is planned again.
    pub(crate) fn travel_with(&mut self, means: Means, links: &crate::nav::LinkSet) {
        if std::mem::replace(&mut self.journey.penalties.means, means) != means && !self.is_mid_traversal() {
            self.journey.drop_the_search();
            let mut ahead = self.journey.remaining().iter().filter_map(|waypoint| waypoint.link);
            if ahead.any(|link| !means.allow(links.get(link))) {
                self.journey.drop_path(Replan::WayIsShut);
            }
        }
    }

    pub(crate) fn means(&self) -> Means {
        self.journey.penalties.means
    }

    /// Plans again, round a dangerous place if there is any way round.
    pub fn keep_away_from(&mut self, place: Vec3) {
        self.journey.penalties.against_place(place);
        self.journey.drop_path(Replan::Stuck);
    }
}
