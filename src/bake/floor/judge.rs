//! Whether a point of floor can be stood on, and what it is like there.

use super::source::{BORDER_CELLS, FLOAT_DEPTH, NARROW_WIDTH, Support, taller};
use crate::bake::Recipe;
use crate::map::{Bounds, Contents, Effect, Hull, Machinery, Map, Mover, MoverId, Need, RowProbe, Scene};
use crate::nav::{DEADLY_DAMAGE_PER_SECOND, Marking, Obstruction, Surface, Terrain, Zone};
use crate::recast::{CELL_SIZE, TILE_SIZE};
use glam::{IVec2, Vec3};

/// Points are tested this far above their floor, to be clear of rounding.
pub(super) const HOVER: Vec3 = Vec3::new(0.0, 0.0, 0.125);
/// Floor this near to a hazard counts as hurting, because a route may clip the corner of dear floor.
const HAZARD_MARGIN: f32 = 12.0;

/// What lies in or near one tile.
pub(super) struct Judge<'a> {
    pub scene: Scene,
    pub hull: Hull,
    pub step_size: f32,
    /// In units.
    pub harmless_drop: f32,
    movers: Vec<(MoverId, &'a Mover)>,
    obstructions: Vec<&'a Obstruction>,
    areas: Vec<&'a (Zone, Marking)>,
    dangers: Vec<&'a Zone>,
    machinery: &'a Machinery,
    probe: RowProbe,
}

/// What all tiles are judged by.
pub(super) struct Grounds<'a> {
    pub map: &'a Map,
    pub recipe: &'a Recipe,
    pub scene: Scene,
    pub machinery: Machinery,
    pub dangers: Vec<Zone>,
}

impl<'a> Judge<'a> {
    pub fn new(grounds: &'a Grounds, hull: Hull, tile: IVec2) -> Self {
        let Grounds { map, recipe, scene, machinery, dangers } = grounds;
        let half = TILE_SIZE / 2.0 + BORDER_CELLS as f32 * CELL_SIZE;
        let column = Bounds::around(((tile.as_vec2() + 0.5) * TILE_SIZE).extend(0.0), Vec3::new(half, half, 1e6));
        let is_near = |bounds: Bounds| bounds.grown(Vec3::splat(72.0)).touches(column);
        Self {
            scene: scene.near(column.grown(Vec3::splat(NARROW_WIDTH))),
            hull,
            step_size: recipe.rules.step_size,
            harmless_drop: recipe.model().harmless_drop(&recipe.rules),
            movers: map
                .layout
                .mover_ids()
                .zip(&map.layout.movers)
                .filter(|(_, mover)| is_near(mover.range()))
                .collect(),
            obstructions: recipe
                .annotations
                .obstructions
                .iter()
                .filter(|obstruction| is_near(obstruction.zone.bounds()))
                .collect(),
            areas: recipe.annotations.areas.iter().filter(|(zone, _)| is_near(zone.bounds())).collect(),
            dangers: dangers.iter().filter(|zone| is_near(zone.bounds())).collect(),
            machinery,
            probe: RowProbe::default(),
        }
    }

    fn fits(&self, hull: Hull, centre: Vec3) -> bool {
        self.probe.contents(&self.scene.bsp, hull, centre) != Contents::Solid
            && !self.scene.is_in_an_entity(hull, centre)
    }

    fn contents(&self, point: Vec3) -> Contents {
        self.scene.contents_over(self.probe.contents(&self.scene.bsp, Hull::Point, point), point)
    }

    pub fn is_obstructed(&self, feet: Vec3) -> bool {
        self.obstructions.iter().any(|obstruction| obstruction.blocks(feet, self.hull))
    }

    fn is_inside(&self, mover: &Mover, pose: u8, hull: Hull, centre: Vec3) -> bool {
        mover.brush(pose).is_some_and(|brush| brush.holds(&self.scene.bsp, hull, centre))
    }

    /// What the movers must do for there to be room; the outer `None` is for when there never is.
    fn need_at(&self, centre: Vec3, carrier: Option<Need>) -> Option<Option<Need>> {
        let mut need = carrier;
        let posed = |need: Need| self.movers.iter().find(|(id, _)| *id == need.mover).map(|&(_, it)| (it, need.pose));
        let mut last = carrier.and_then(posed);
        for &(id, mover) in self.movers.iter().filter(|(id, _)| carrier.is_none_or(|carrier| carrier.mover != *id)) {
            let is_blocked = |pose: &u8| self.is_inside(mover, *pose, self.hull, centre);
            if mover.pose_numbers().any(|pose| is_blocked(&pose)) {
                let clear = Need { mover: id, pose: mover.pose_numbers().find(|pose| !is_blocked(pose))? };
                // A surface has one need. It cannot ask for a floor to stay and for something else to go.
                if carrier.is_some_and(|carrier| carrier.pose == 0) && clear.pose != 0 {
                    return None;
                }
                // Of two that move together, one shuts what the other opens.
                if last
                    .replace((mover, clear.pose))
                    .is_some_and(|(other, pose)| pose != clear.pose && mover.is_ganged_with(other))
                {
                    return None;
                }
                // Otherwise a need that is unmet at the start matters most.
                need = need.filter(|need| need.pose != 0 || clear.pose == 0).or(Some(clear));
            }
        }
        Some(need)
    }

    fn has_headroom(&self, feet: Vec3, need: Option<Need>) -> bool {
        let tall = taller(self.hull);
        let pose_of = |id: MoverId| need.filter(|need| need.mover == id).map_or(0, |need| need.pose);
        // Some compilers lift the two hulls off a slope by different amounts.
        [0.0, 3.0, 8.0].into_iter().map(|rise| feet + HOVER + tall.lift() + Vec3::Z * rise).any(|centre| {
            self.fits(tall, centre)
                && !self.movers.iter().any(|&(id, mover)| self.is_inside(mover, pose_of(id), tall, centre))
        })
    }

    fn wetness(&self, feet: Vec3, hull: Hull) -> Option<Terrain> {
        let is_wet = |height: f32| self.contents(feet + Vec3::Z * height).is_liquid();
        let centre = hull.lift().z;
        match self.contents(feet + Vec3::Z) {
            Contents::Lava | Contents::Slime => None,
            Contents::Water if is_wet(centre * 16.0 / 9.0) => Some(Terrain::WATER | Terrain::SUBMERGED),
            Contents::Water if is_wet(centre) => Some(Terrain::WATER),
            _ => Some(Terrain::empty()),
        }
    }

    fn is_open_water(&self, feet: Vec3) -> bool {
        let surface = feet + taller(self.hull).lift() + Vec3::Z * FLOAT_DEPTH;
        self.contents(feet + Vec3::Z) == Contents::Water && self.contents(surface + Vec3::Z) == Contents::Empty
    }

    /// `None` where a player cannot, or must not, stand.
    pub fn surface_at(&self, feet: Vec3, support: Support) -> Option<Surface> {
        let centre = feet + HOVER + self.hull.lift();
        let has_room = match support {
            Support::World => !self.scene.is_in_an_entity(self.hull, centre),
            Support::Water => self.is_open_water(feet) && self.fits(self.hull, centre),
            _ => self.fits(self.hull, centre),
        };
        let carrier = if let Support::Mover(need) = support { Some(need) } else { None };
        let need = has_room.then(|| self.need_at(centre, carrier))??;
        let hull =
            if self.hull == Hull::Large || !self.has_headroom(feet, need) { self.hull } else { taller(self.hull) };
        let mut terrain = self.wetness(feet, hull)?;
        terrain.set(Terrain::CROUCH, hull == self.hull);
        terrain.set(Terrain::ON_MOVER, carrier.is_some() && need == carrier);

        let centre = feet + HOVER + hull.lift();
        let mut drift = if let Support::Fixed(conveyor) = support { conveyor } else { Vec3::ZERO };
        for trigger in self.scene.triggers_at(hull, centre) {
            match trigger.effect {
                Effect::Teleport { .. } => return None,
                Effect::Hurt { damage_per_second } if damage_per_second >= DEADLY_DAMAGE_PER_SECOND => return None,
                Effect::Hurt { .. } => {}
                Effect::Push(velocity) => drift += velocity,
            }
        }
        let is_hazard = |centre: Vec3| {
            self.scene.triggers_at(hull, centre).any(|trigger| matches!(trigger.effect, Effect::Hurt { .. }))
        };
        let around = || Bounds::around(centre, Vec3::new(HAZARD_MARGIN, HAZARD_MARGIN, 0.0)).corners().take(4);
        let is_in_danger = self.dangers.iter().any(|zone| zone.holds(feet, Hull::Point));
        terrain.set(Terrain::HURTS, is_in_danger || around().any(is_hazard));
        let mut switched = self.machinery.hazards.iter().map(|hazard| &hazard.trigger.brush);
        terrain.set(Terrain::SWITCHED, switched.any(|it| around().any(|at| it.holds(&self.scene.bsp, hull, at))));
        // A hazard that is usually on is crossed only while it is off, and is no place to stay.
        let is_usually_harmful = self.machinery.hazards.iter().any(|hazard| {
            hazard.starts_on && hazard.team.is_none() && hazard.trigger.brush.holds(&self.scene.bsp, hull, centre)
        });
        terrain.set(Terrain::AVOID, is_usually_harmful || self.machinery.is_swept(&self.scene.bsp, hull, centre));
        // Brushing a ladder takes hold of a player, and a fan lifts one off the smallest bump.
        if drift.z > 0.0 || self.scene.ladder_at(hull, centre).is_some() {
            terrain |= Terrain::AVOID;
        }
        terrain |= self
            .areas
            .iter()
            .filter(|(zone, _)| zone.holds(feet, Hull::Point))
            .map(|(_, marking)| marking.terrain())
            .collect();
        Some(Surface { terrain, need, drift: drift.truncate().as_i16vec2() })
    }
}
