//! A side's plan for a round, and how it is drawn from what has worked.

use super::side::Side;
use crate::bot::team::Record;
use crate::world::{Lane, TacticalMap};
use glam::Vec3;
use std::collections::VecDeque;

/// No route is taken in more than this share of a map's rounds, if there is another. Nor is any play in that share.
const ROUTE_SHARE: f32 = 0.4;
const PLAY_SHARE: f32 = 0.6;
/// A team holds the floor that it can take for this long, in seconds.
const CONTROL_SECONDS: f64 = 22.0;
/// The chance of winning that a route is first credited with, and how much less for each longer lane and each obstacle.
const ROUTE_PRIOR: f32 = 0.7;
const LANE_DRAWBACK: f32 = 0.05;
const OBSTACLE_DRAWBACK: f32 = 0.15;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Play {
    /// All by one lane.
    Rush,
    /// The same, walking wherever an enemy may be round the corner.
    Sneak,
    /// By two lanes, going in at once.
    Split,
    /// One shows itself at another place, and then the rest go in.
    Fake,
    /// It holds the middle of the map, and then goes where the fewest enemies are thought to be.
    Control,
    /// Defenders share the places out, or first meet the enemy half way.
    Spread,
    Push,
}

/// A place, and one of the side's lanes to it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Route {
    pub place: usize,
    pub lane: usize,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Phase {
    /// At the front, until a time.
    Probing(f64),
    /// Out of the place's sight, since the first got there.
    Gathering(Option<f64>),
    /// Until the grenades have gone off.
    Throwing(f64),
    Going,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Plan {
    pub play: Play,
    pub phase: Phase,
    pub main: Route,
    /// The route of the players whose bits are set.
    pub second: Route,
    pub detached: u64,
}

/// What a side has tried on this map, and what it is trying now.
#[derive(Default)]
pub(super) struct Playbook {
    plays: Record<Play>,
    routes: Record<Route>,
    in_hand: Option<Plan>,
    /// Where enemies have been found lying in wait, the latest last.
    pub haunts: VecDeque<Vec3>,
}

/// What a plan is drawn for.
pub(super) struct Occasion<'a> {
    pub side: Side,
    pub map: Option<&'a TacticalMap>,
    /// The bots that may be detached.
    pub spare: &'a [usize],
    pub now: f64,
}

impl Play {
    /// As `status` and a replay put it, before the name of a place.
    pub fn words(self) -> &'static str {
        match self {
            Self::Rush => "rush",
            Self::Sneak => "sneak up on",
            Self::Split => "split on to",
            Self::Fake => "fake, and then take",
            Self::Control => "take map control towards",
            Self::Spread => "spread out, and hold",
            Self::Push => "push towards",
        }
    }

    /// Its chance of winning, before it has been tried.
    fn prior(self) -> f32 {
        match self {
            Self::Rush | Self::Split | Self::Spread => 0.7,
            Self::Sneak | Self::Fake | Self::Control | Self::Push => 0.6,
        }
    }

    pub fn is_stealthy(self) -> bool {
        self == Self::Sneak
    }
}

impl Route {
    pub fn lane_in(self, map: &TacticalMap, side: Side) -> Option<&Lane> {
        map.sites.get(self.place)?.lanes[side as usize].get(self.lane)
    }

    fn seconds_to_the_front(self, map: &TacticalMap, side: Side) -> f64 {
        let front = self.lane_in(map, side).and_then(|lane| map.cells.at(lane.points[lane.front]));
        front.map(|cell| map.arrival[side as usize][cell].into()).filter(|it: &f64| it.is_finite()).unwrap_or(0.0)
    }
}

impl Plan {
    /// Straight there, by the shortest way.
    pub fn direct(place: usize) -> Self {
        let main = Route { place, lane: 0 };
        Self { play: Play::Rush, phase: Phase::Going, main, second: main, detached: 0 }
    }

    pub fn is_detached(&self, player: usize) -> bool {
        self.detached & 1 << player != 0
    }

    pub fn is_a_decoy(&self, player: usize) -> bool {
        self.play == Play::Fake && self.is_detached(player)
    }

    pub fn route_of(&self, player: usize) -> Route {
        if self.is_detached(player) { self.second } else { self.main }
    }
}

impl Playbook {
    /// One of `plays` against one of `places`. With no tactical map it is always straight to any of them.
    pub fn draw(&mut self, at: Occasion, plays: &[Play], places: &[usize], random: &mut fastrand::Rng) -> Option<Plan> {
        let Some(map) = at.map else {
            let play = plays[0];
            return random.choice(places).map(|&place| Plan { play, ..Plan::direct(place) });
        };
        let lanes = |place: usize| map.sites.get(place).map_or(0, |site| site.lanes[at.side as usize].len()).max(1);
        let routes = places.iter().flat_map(|&place| (0..lanes(place)).map(move |lane| Route { place, lane }));
        let obstacles = |route: Route| route.lane_in(map, at.side).map_or(0, |lane| lane.obstacles) as f32;
        let rated = routes
            .clone()
            .map(|it| (it, ROUTE_PRIOR - it.lane as f32 * LANE_DRAWBACK - obstacles(it) * OBSTACLE_DRAWBACK));
        let main = self.routes.choose(rated, ROUTE_SHARE, random)?;
        let second_for = |play: Play| match play {
            Play::Split => routes
                .clone()
                .find(|&it| it.place == main.place && it != main && obstacles(it) <= obstacles(main) + 1.0),
            Play::Fake => routes.clone().find(|it| it.place != main.place),
            _ => Some(main),
        };
        let group_for = |play: Play| match play {
            Play::Split => (at.spare.len() + 1) * 2 / 5,
            Play::Fake => (at.spare.len() + 1) / 4,
            _ => 0,
        };
        let is_possible = |&&play: &&Play| second_for(play).is_some_and(|it| it == main || group_for(play) > 0);
        let play =
            self.plays.choose(plays.iter().filter(is_possible).map(|&it| (it, it.prior())), PLAY_SHARE, random)?;
        let phase = match play {
            Play::Control | Play::Push => {
                Phase::Probing(at.now + main.seconds_to_the_front(map, at.side) + CONTROL_SECONDS)
            }
            Play::Spread => Phase::Going,
            _ => Phase::Gathering(None),
        };
        let detached = at.spare.iter().rev().take(group_for(play)).fold(0, |bits, player| bits | 1 << player);
        let plan = Plan { play, phase, main, second: second_for(play)?, detached };
        self.in_hand.get_or_insert(plan);
        Some(plan)
    }

    pub fn note_haunt(&mut self, place: Vec3) {
        const REMEMBERED: usize = 16;
        self.haunts.drain(..self.haunts.len().saturating_sub(REMEMBERED - 1));
        self.haunts.push_back(place);
    }

    /// Call as a round begins, with whether the side won the last. `None` is a draw.
    pub fn close_the_round(&mut self, has_won: Option<bool>) {
        if let Some((plan, has_won)) = self.in_hand.take().zip(has_won) {
            self.plays.note(plan.play, has_won);
            self.routes.note(plan.main, has_won);
        }
    }
}
