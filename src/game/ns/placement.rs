//! Where a structure can go: it fits, it can be walked round, and it is in nobody's way.

use super::field::{Field, least};
use super::unit::{Kind, Side};
use crate::map::{Brush, Hull, Scene};
use crate::nav::{Graph, Spot, Terrain};
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;
use std::ops::Range;

/// A ring of floor this far from a structure's middle leaves a way round it for a player, in units.
const WALKWAY: f32 = 46.0;
/// The least distance to another structure, to one that players come out of, and to anything else that matters.
const STRUCTURE_GAP: f32 = 104.0;
const DOORSTEP_GAP: f32 = 120.0;
const GAP: f32 = 64.0;
const HEADROOM: f32 = 96.0;
/// A `func_nobuild` is solid, and forbids building on it. It is looked for this far from the floor.
const NO_BUILD_DEPTH: f32 = 8.0;
const TRIES: usize = 80;

/// Whether there is level floor all round a spot, straight from it.
pub fn has_room(graph: &Graph, spot: Spot, radius: f32) -> bool {
    let is_open = |way: Vec2| {
        let aim = spot.point.truncate() + way * radius;
        let end = graph.mesh.walk(spot, aim).0.point;
        end.truncate().distance(aim) < 2.0 && (end.z - spot.point.z).abs() < graph.rules.step_size
    };
    let unfit = Terrain::WATER | Terrain::CROUCH | Terrain::PROP;
    graph.is_fit_to_visit(spot)
        && !graph.mesh.surface(spot.poly).terrain.intersects(unfit)
        && crate::movement::compass().all(is_open)
}

/// Where a structure or an item is wanted.
#[derive(Debug, Clone)]
pub struct Plot {
    pub kind: Kind,
    /// On the floor.
    pub around: Vec3,
    pub distance: Range<f32>,
    /// What it must be within so many units of, seen from above.
    pub covers: Option<(Vec3, f32)>,
}

impl Plot {
    pub fn new(kind: Kind, around: Vec3, distance: Range<f32>) -> Self {
        Self { kind, around, distance, covers: None }
    }
}

pub struct Surveyor<'a> {
    /// With the structures built in, and without.
    pub graph: &'a Graph<'a>,
    pub baked: &'a Graph<'a>,
    pub scene: &'a Scene,
    pub field: &'a Field,
    pub side: Side,
    /// Spots that the game has refused.
    pub refused: &'a [Vec3],
}

impl Surveyor<'_> {
    fn is_in_nobodys_way(&self, feet: Vec3) -> bool {
        let is_clear_of = |point: Vec3, gap: f32| {
            point.truncate().distance(feet.truncate()) > gap || (point.z - feet.z).abs() > 200.0
        };
        self.field.standing().all(|unit| {
            is_clear_of(
                unit.feet(),
                match unit.kind {
                    Kind::Portal | Kind::Gate | Kind::Chair => DOORSTEP_GAP,
                    Kind::Hive => DOORSTEP_GAP + GAP,
                    _ => STRUCTURE_GAP,
                },
            )
        }) && self.field.afield(self.side).all(|unit| is_clear_of(unit.feet(), GAP))
            && self.refused.iter().all(|&spot| is_clear_of(spot, GAP / 2.0))
            && self.graph.links.iter().all(|(_, link)| {
                !matches!(link.kind, crate::nav::Kind::Ladder | crate::nav::Kind::Lift | crate::nav::Kind::Teleport)
                    || is_clear_of(link.from, GAP) && is_clear_of(link.to, GAP)
            })
    }

    fn suits(&self, kind: Kind, spot: Spot) -> bool {
        const BODY_HALF_WIDTH: f32 = 16.0;
        if kind.is_item() {
            // Whoever it lands on has it, wanted or not.
            return has_room(self.graph, spot, BODY_HALF_WIDTH)
                && self.field.afield(self.side).all(|unit| unit.feet().distance(spot.point) > GAP);
        }
        let overhang = kind.ends().map_or(0.0, |(offset, half_width)| offset + half_width - BODY_HALF_WIDTH);
        has_room(self.graph, spot, WALKWAY + overhang) && self.is_in_nobodys_way(spot.point)
    }

    /// Whether it is a short walk from the plot's middle: in a straight line, or by way of one corner.
    fn is_within_a_walk(&self, from: Spot, to: Vec3, random: &mut fastrand::Rng) -> bool {
        let mesh = self.baked.mesh;
        let arrives = |start: Spot| mesh.walk(start, to.truncate()).0.point.distance(to) < 12.0;
        let mut corner = || mesh.walk(from, from.point.truncate() + Vec2::from_angle(random.f32() * TAU) * 160.0).0;
        arrives(from) || (0..4).any(|_| arrives(corner()))
    }

    /// The nearest of some spots of the plot that are fit, and that `also` accepts.
    pub fn choose(&self, plot: &Plot, random: &mut fastrand::Rng, also: impl Fn(Vec3) -> bool) -> Option<Vec3> {
        let middle = self.baked.mesh.nearest(plot.around, 96.0, -128.0..64.0)?;
        let (map, below) = (self.baked.map, Vec3::Z * NO_BUILD_DEPTH);
        let no_builds = map.entities.iter().filter(|entity| entity.class() == "func_nobuild");
        let no_builds: Vec<Brush> = no_builds
            .filter_map(|it| Some(Brush::new(&map.bsp, it.model_in(&map.bsp)?, it.origin(), Vec3::ZERO)))
            .collect();
        let is_forbidden = |feet: Vec3| {
            let is_underfoot =
                |brush: &Brush| !brush.trace(&map.bsp, Hull::Point, feet + below, feet - below).is_clear();
            !plot.kind.is_item() && no_builds.iter().any(is_underfoot)
        };
        let fit = (0..TRIES).filter_map(|_| {
            let distance = plot.distance.start + random.f32() * (plot.distance.end - plot.distance.start);
            let point = plot.around + (Vec2::from_angle(random.f32() * TAU) * distance).extend(0.0);
            let spot = self.graph.mesh.nearest(point, 1.0, -96.0..96.0)?;
            let (feet, low) = (spot.point, spot.point + Vec3::Z * 8.0);
            let is_fit = plot.covers.is_none_or(|(target, range)| target.truncate().distance(feet.truncate()) < range)
                && self.suits(plot.kind, spot)
                && !is_forbidden(feet)
                && self.scene.trace(Hull::Point, low, feet + Vec3::Z * HEADROOM).is_clear()
                && self.is_within_a_walk(middle, feet, random)
                && also(feet);
            is_fit.then_some(feet)
        });
        least(fit.take(3), |feet| feet.distance(plot.around))
    }
}
