//! Links: every way from one spot to another that is not a walk on the mesh.
//!
//! They are a layer above Detour, whose own off-mesh connections reach only the next tile.

use super::{Mesh, Spot};
use crate::map::{Bounds, Layout, Need, Operation};
use crate::recast::PolyRef;
use glam::Vec3;
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;

/// What a segment of a path is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Walk,
    Crouch,
    Swim,
    /// A walk over ground that is too steep or too narrow for the mesh.
    Scramble,
    Drop,
    Jump,
    DuckJump,
    GapJump,
    LongJump,
    Ladder,
    WallClimb,
    ClimbOut,
    Lift,
    Teleport,
    Push,
}

impl Kind {
    pub const ALL: [Self; 15] = [
        Self::Walk,
        Self::Crouch,
        Self::Swim,
        Self::Scramble,
        Self::Drop,
        Self::Jump,
        Self::DuckJump,
        Self::GapJump,
        Self::LongJump,
        Self::Ladder,
        Self::WallClimb,
        Self::ClimbOut,
        Self::Lift,
        Self::Teleport,
        Self::Push,
    ];

    /// Red, green and blue, the same in pictures and in the game.
    pub fn colour(self) -> [u8; 3] {
        match self {
            Self::Walk => [90, 160, 220],
            Self::Crouch => [150, 110, 200],
            Self::Swim => [40, 200, 200],
            Self::Scramble => [170, 170, 170],
            Self::Drop => [235, 70, 70],
            Self::Jump => [110, 220, 90],
            Self::DuckJump => [30, 160, 70],
            Self::GapJump => [250, 160, 40],
            Self::LongJump => [150, 100, 50],
            Self::Ladder => [255, 240, 60],
            Self::WallClimb => [200, 230, 160],
            Self::ClimbOut => [170, 255, 255],
            Self::Lift => [255, 255, 255],
            Self::Teleport => [255, 80, 240],
            Self::Push => [255, 170, 200],
        }
    }
}

impl std::fmt::Display for Kind {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        serde::Serialize::serialize(self, formatter)
    }
}

/// Which traversal carries a link out. A teleporter, for one, may be reached by any of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Motion {
    Leap,
    Ladder,
    Swim,
    WallClimb,
    Ride,
    /// Standing on a gate and using it. Such a link is never baked.
    Gate,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Jump {
    None,
    Plain,
    /// Crouching in the air, which lifts the feet.
    Tucked,
    Long,
}

/// All points are at the height of the feet.
#[derive(Debug, Clone, PartialEq)]
pub struct Link {
    pub kind: Kind,
    pub motion: Motion,
    pub from: Vec3,
    pub to: Vec3,
    /// What to steer at on the way: a leap's aim, a ladder's rungs, or where a lift's button is pressed from.
    pub via: Vec<Vec3>,
    /// Towards the ladder or the wall. In a leap it stands for what [`Link::feat_name`] tells.
    pub facing: Vec3,
    pub jump: Jump,
    /// How far to run before jumping, in units. An edge or a wall ends the run sooner.
    pub run_up: f32,
    /// Whether to crouch all the way.
    pub crouched: bool,
    /// For a ride: the lift where it is boarded, then where it is left.
    pub needs: Vec<Need>,
    /// The rest is measured by the proof.
    pub seconds: f32,
    pub landing_speed: f32,
    /// From hazards on the way.
    pub damage: f32,
}

impl Link {
    pub fn new(kind: Kind, motion: Motion, from: Vec3, to: Vec3) -> Self {
        Self {
            kind,
            motion,
            from,
            to,
            via: Vec::new(),
            facing: Vec3::ZERO,
            jump: Jump::None,
            run_up: 0.0,
            crouched: false,
            needs: Vec::new(),
            seconds: 0.0,
            landing_speed: 0.0,
            damage: 0.0,
        }
    }

    /// The points that its user passes through.
    pub fn way(&self) -> impl Iterator<Item = Vec3> {
        [self.from].into_iter().chain(self.via.iter().copied().filter(|_| self.motion != Motion::Ride)).chain([self.to])
    }

    /// The length of its way, in units.
    pub(crate) fn length(&self) -> f32 {
        self.way().zip(self.way().skip(1)).map(|(from, to)| from.distance(to)).sum()
    }

    /// The legs of its way. The last leg of a teleporter is not travelled, and is left out.
    pub(super) fn travelled_legs(&self) -> impl Iterator<Item = [Vec3; 2]> {
        let legs = self.way().zip(self.way().skip(1)).map(<[Vec3; 2]>::from);
        legs.take(self.via.len() + usize::from(self.kind != Kind::Teleport))
    }

    /// Whether the link itself deals with a need: a hatch opens when it is met, and a grate is smashed from a ladder.
    pub fn meets_on_the_way(&self, need: Need, layout: &Layout) -> bool {
        match (self.motion, layout.mover(need.mover).own_operation()) {
            (Motion::Ride, _) => self.needs.first() != Some(&need),
            _ if need.pose == 0 => false,
            // What is strong or explodes is broken beforehand.
            (_, Some(Operation::Hit)) if layout.mover(need.mover).controls[0].delay > 0.0 => false,
            (Motion::Leap, operation) => {
                operation == Some(Operation::Touch)
                    && (self.jump == Jump::None || self.to.z > self.from.z && self.kind != Kind::GapJump)
            }
            (_, operation) => matches!(operation, Some(Operation::Touch | Operation::Hit)),
        }
    }

    /// Whether it is a drop or a jump, with no trigger or water in it.
    pub(crate) fn is_a_plain_leap(&self) -> bool {
        self.motion == Motion::Leap && !matches!(self.kind, Kind::Teleport | Kind::Push)
    }

    /// What must hold before the link is begun.
    pub fn needs_at_start(&self, layout: &Layout) -> impl Iterator<Item = Need> {
        self.needs.iter().copied().filter(|&need| !self.meets_on_the_way(need, layout))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize)]
pub struct LinkId(pub u32);

/// One profile's links, tied to the polygons of its mesh.
#[derive(Default)]
pub struct LinkSet {
    links: Vec<(Link, [Spot; 2])>,
    leaving: FxHashMap<PolyRef, Vec<LinkId>>,
    /// Where each teleporter is entered, and where it comes out.
    teleporters: Vec<[Vec3; 2]>,
    /// The gates that have gone. They keep their numbers, which a bot may still hold.
    retired: Vec<LinkId>,
}

impl LinkSet {
    /// Leaves out any link with an end that is not on `mesh`.
    pub fn attached(mesh: &Mesh, links: Vec<Link>) -> Self {
        let mut set = Self::default();
        for link in links {
            set.add(mesh, link);
        }
        set
    }

    pub fn add(&mut self, mesh: &Mesh, link: Link) -> Option<LinkId> {
        let (ends, id) = (Self::ends_on(mesh, &link)?, LinkId(self.links.len() as u32));
        self.leaving.entry(ends[0].poly).or_default().push(id);
        if link.kind == Kind::Teleport {
            self.teleporters.push([link.from, link.to]);
        }
        self.links.push((link, ends));
        Some(id)
    }

    /// Makes `gates` the only links of their motion that are open.
    pub(super) fn set_gates(&mut self, mesh: &Mesh, gates: Vec<Link>) {
        self.retired = self.iter().filter(|(_, link)| link.motion == Motion::Gate).map(|(id, _)| id).collect();
        self.leaving.retain(|_, leaving| {
            leaving.retain(|id| !self.retired.contains(id));
            !leaving.is_empty()
        });
        for gate in gates {
            let Some(ends) = Self::ends_on(mesh, &gate) else { continue };
            let id = self.retired.pop().unwrap_or(LinkId(self.links.len() as u32));
            self.leaving.entry(ends[0].poly).or_default().push(id);
            match self.links.get_mut(id.0 as usize) {
                Some(slot) => *slot = (gate, ends),
                None => self.links.push((gate, ends)),
            }
        }
        let is_a_way_out = |(id, link): &(LinkId, &Link)| link.kind == Kind::Teleport && !self.retired.contains(id);
        self.teleporters = self.iter().filter(is_a_way_out).map(|(_, link)| [link.from, link.to]).collect();
    }

    /// Ties the links in or over `changed` to a mesh that was rebuilt there. One that has lost an end, or has a leg
    /// that `is_blocked`, leads nowhere until this is called again.
    pub(super) fn reattach(&mut self, mesh: &Mesh, changed: Bounds, is_blocked: impl Fn([Vec3; 2]) -> bool) {
        for (index, (link, ends)) in self.links.iter_mut().enumerate() {
            let id = LinkId(index as u32);
            if !Bounds::of(link.way()).touches(changed) || self.retired.contains(&id) {
                continue;
            }
            if let Entry::Occupied(mut old) = self.leaving.entry(ends[0].poly) {
                old.get_mut().retain(|&other| other != id);
                if old.get().is_empty() {
                    old.remove();
                }
            }
            if let Some(found) = Self::ends_on(mesh, link).filter(|_| !link.travelled_legs().any(&is_blocked)) {
                *ends = found;
                let leaving = self.leaving.entry(found[0].poly).or_default();
                leaving.insert(leaving.partition_point(|&other| other < id), id);
            }
        }
    }

    fn ends_on(mesh: &Mesh, link: &Link) -> Option<[Spot; 2]> {
        let [from, to] = [link.from, link.to].map(|end| mesh.nearest(end, 8.0, -20.0..20.0));
        Some([from?, to?])
    }

    /// False while a prop blocks it. Its ends then mean nothing.
    pub fn is_open(&self, id: LinkId) -> bool {
        self.leaving(self.ends(id)[0].poly).contains(&id)
    }

    pub fn get(&self, id: LinkId) -> &Link {
        &self.links[id.0 as usize].0
    }

    pub fn ends(&self, id: LinkId) -> [Spot; 2] {
        self.links[id.0 as usize].1
    }

    pub fn leaving(&self, poly: PolyRef) -> &[LinkId] {
        self.leaving.get(&poly).map_or(&[], Vec::as_slice)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (LinkId, &Link)> {
        self.links.iter().enumerate().map(|(index, (link, _))| (LinkId(index as u32), link))
    }

    pub fn into_links(self) -> Vec<Link> {
        self.links.into_iter().map(|(link, _)| link).collect()
    }

    pub(super) fn teleporters(&self) -> &[[Vec3; 2]] {
        &self.teleporters
    }
}
