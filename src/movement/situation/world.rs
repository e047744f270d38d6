//! What a moving bot knows of the present.

use super::reservations::{Claim, LiftPlace};
use super::settings::{Footing, PropDefence};
use crate::map::{Bounds, Brush, Map, MoverId, Need, Owner, Prop, Resistance, Scene, Shape, Trigger};
use glam::Vec3;
use rustc_hash::FxHashMap;

/// What a player is doing, as far as right of way goes. A later one outranks an earlier one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Manner {
    #[default]
    Standing,
    Travelling,
    GivingWay,
    /// It should give way, and has nowhere to go.
    Cornered,
    /// On a ladder, in a jump, or the like.
    Committed,
    Human,
}

/// A living player, as an obstacle. Bots tell each other where they mean to go, as people do by their bearing.
#[derive(Debug, Clone, Copy)]
pub struct Neighbour {
    pub index: usize,
    pub bounds: Bounds,
    pub velocity: Vec3,
    pub manner: Manner,
    /// Its feet, and the next corners of its way.
    pub ahead: [Vec3; 5],
    /// Who it cannot get past.
    pub blocked_by: Option<usize>,
    pub claim: Option<Claim>,
    /// Its place on a lift, or in the queue for one.
    pub berth: Option<LiftPlace>,
    /// What it is on its way to a button for.
    pub errand: Option<Need>,
    /// Whether it is in a line, behind someone who has a claim or is waiting.
    pub is_in_line: bool,
}

impl Neighbour {
    /// Someone whose plans are unknown, and who is taken to keep going straight.
    pub fn human(index: usize, bounds: Bounds, velocity: Vec3) -> Self {
        let feet = bounds.centre().with_z(bounds.min.z);
        let ahead = std::array::from_fn(|step| feet + velocity.with_z(0.0) * step as f32 / 4.0);
        Self {
            index,
            bounds,
            velocity,
            manner: Manner::Human,
            ahead,
            blocked_by: None,
            claim: None,
            berth: None,
            errand: None,
            is_in_line: false,
        }
    }

    pub fn feet(&self) -> Vec3 {
        self.ahead[0]
    }

    pub fn heading(&self) -> Vec3 {
        let next = self.ahead.iter().find(|point| point.distance(self.feet()) > 12.0);
        next.map_or(Vec3::ZERO, |next| (*next - self.feet()).normalize())
    }
}

pub struct World {
    /// With the movers and props where they are now, and without the players.
    pub scene: Scene,
    /// The pose of each mover, or `None` while it moves. One that is not listed is in its first.
    pub poses: Vec<Option<u8>>,
    /// The movers that are travelling, with their velocities.
    pub travelling: Vec<(MoverId, Vec3)>,
    /// The movers that have moved at some time.
    pub unlocked: Vec<MoverId>,
    pub crowd: Vec<Neighbour>,
    /// Those that are too tall to step over. They are in the scene as well.
    pub props: Vec<Prop>,
    /// Of whatever can be broken.
    pub health: Vec<(Owner, f32)>,
    /// The team of each prop that has one.
    pub teams: FxHashMap<Owner, i32>,
    /// The props that are players who cannot move yet, such as eggs.
    pub rooted: Vec<Owner>,
    pub defence: PropDefence,
    pub footing: Footing,
    /// Counts the server's frames.
    pub frame: u64,
    /// By the bots that have thought so far on this frame, or in a slow frame on this tick.
    pub polygons_searched: usize,
}

impl World {
    pub fn new(scene: Scene) -> Self {
        Self {
            scene,
            poses: Vec::new(),
            travelling: Vec::new(),
            unlocked: Vec::new(),
            crowd: Vec::new(),
            props: Vec::new(),
            health: Vec::new(),
            teams: FxHashMap::default(),
            rooted: Vec::new(),
            defence: PropDefence::Both,
            footing: Footing::default(),
            frame: 0,
            polygons_searched: 0,
        }
    }

    pub fn pose_of(&self, mover: MoverId) -> Option<u8> {
        self.poses.get(usize::from(mover.0)).copied().unwrap_or(Some(0))
    }

    pub fn velocity_of(&self, mover: MoverId) -> Vec3 {
        self.travelling.iter().find(|(id, _)| *id == mover).map_or(Vec3::ZERO, |&(_, velocity)| velocity)
    }

    pub fn health_of(&self, owner: Owner) -> f32 {
        self.health.iter().find(|(known, _)| *known == owner).map_or(0.0, |&(_, health)| health)
    }

    /// A prop as a player of `team` meets it: another team's can be broken.
    pub fn as_met_by(&self, prop: &Prop, team: i32) -> Prop {
        Prop { resistance: self.resistance_to(prop, team), ..*prop }
    }

    pub(crate) fn resistance_to(&self, prop: &Prop, team: i32) -> Resistance {
        let is_hostile = || self.teams.get(&prop.solid.owner).is_some_and(|&theirs| theirs != team);
        if prop.resistance == Resistance::Heavy && is_hostile() { Resistance::Breakable } else { prop.resistance }
    }

    pub fn meets(&self, need: Need) -> bool {
        self.pose_of(need.mover) == Some(need.pose)
    }

    pub fn bounds_of(&self, mover: MoverId) -> Option<Bounds> {
        self.scene.solids.iter().find(|solid| solid.owner == Owner::Mover(mover)).map(|solid| solid.bounds())
    }

    pub(crate) fn brush_of(&self, owner: Owner) -> Option<&Brush> {
        match &self.scene.solids.iter().find(|solid| solid.owner == owner)?.shape {
            Shape::Brush(brush) => Some(brush),
            Shape::Box(_) => None,
        }
    }

    pub(crate) fn is_travelling(&self, mover: MoverId) -> bool {
        self.travelling.iter().any(|(id, _)| *id == mover)
    }

    /// The hurt triggers that are not in the bake: those that are on or announced, and then where crushers will be.
    pub(crate) fn live_hazards(&self, map: &Map) -> &[Trigger] {
        self.scene.triggers.get(map.layout.triggers.len()..).unwrap_or_default()
    }

    pub fn place(&mut self, neighbour: Neighbour) {
        match self.crowd.iter_mut().find(|known| known.index == neighbour.index) {
            Some(known) => *known = neighbour,
            None => self.crowd.push(neighbour),
        }
    }

    /// Moves someone on whose plans have not changed.
    pub(crate) fn shift(&mut self, index: usize, me: &crate::physics::Player) {
        if let Some(known) = self.crowd.iter_mut().find(|known| known.index == index) {
            (known.bounds, known.velocity) = (Bounds::around(me.origin, me.hull().half_size()), me.velocity);
            known.ahead[0] = me.feet();
        }
    }

    pub fn neighbour(&self, index: usize) -> Option<&Neighbour> {
        self.crowd.iter().find(|neighbour| neighbour.index == index)
    }
}
