//! The line of sight and the line of fire. Glass stops only a shot, and a curtain only the eye.

use super::bsp::SOLID_LEAF;
use super::{Bounds, Brush, Bsp, Entity, Hull, Map, Occluder, Scene, Shape, Solid};
use glam::Vec3;
use std::cell::Cell;

/// A tinted brush with less than this of 255 for its opacity is seen through.
const OPAQUE_AMOUNT: f32 = 230.0;
/// One sees through this much smoke, in units.
const SMOKE_DEPTH: f32 = 80.0;

/// A ball of smoke.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Cloud {
    pub centre: Vec3,
    pub radius: f32,
    /// When it will have cleared.
    pub until: f64,
}

impl Cloud {
    /// How much of a line is within it, in units.
    fn depth_along(&self, from: Vec3, to: Vec3) -> f32 {
        let ((direction, length), offset) = ((to - from).normalize_and_length(), self.centre - from);
        let nearest = offset.dot(direction);
        let half_chord = (self.radius.powi(2) - offset.length_squared() + nearest.powi(2)).max(0.0).sqrt();
        (nearest + half_chord).clamp(0.0, length) - (nearest - half_chord).clamp(0.0, length)
    }
}

/// Which of a map's brush entities can be seen through, and where there is smoke.
pub struct Optics {
    /// By model.
    is_clear: Vec<bool>,
    /// What is drawn and is not solid.
    curtains: Vec<Brush>,
    pub(crate) clouds: Vec<Cloud>,
}

fn is_see_through(entity: &Entity) -> bool {
    match entity.number("rendermode") as i32 {
        0 => false,
        // Tinted, by a colour or by its texture.
        1 | 2 => entity.number("renderamt") < OPAQUE_AMOUNT,
        // A glow, a grating or an additive blend.
        _ => true,
    }
}

impl Bsp {
    /// The middle of a line's first stretch in something solid under a node. It is a trace that does not find the surface.
    fn first_solid(&self, mut index: i32, mut start: Vec3, end: Vec3) -> Option<Vec3> {
        while index >= 0 {
            let node = &self.nodes[index as usize];
            let (from, to) = (node.height_of(start), node.height_of(end));
            index = node.children[usize::from(to < 0.0)];
            if (from < 0.0) != (to < 0.0) {
                let crossing = start + (end - start) * (from / (from - to));
                if let Some(point) = self.first_solid(node.children[usize::from(from < 0.0)], start, crossing) {
                    return Some(point);
                }
                start = crossing;
            }
        }
        (index == SOLID_LEAF).then(|| start.midpoint(end))
    }

    fn first_solid_of(&self, model: usize, start: Vec3, end: Vec3) -> Option<Vec3> {
        self.first_solid(self.models[model].roots[Hull::Point as usize], start, end)
    }
}

impl Brush {
    fn is_in_the_line(&self, bsp: &Bsp, from: Vec3, to: Vec3) -> bool {
        bsp.first_solid_of(self.model, self.to_local(from), self.to_local(to)).is_some()
    }
}

impl Scene {
    fn has_in_the_line(&self, from: Vec3, to: Vec3, counts: impl Fn(&Solid) -> bool) -> bool {
        let blocks = |solid: &Solid| match &solid.shape {
            Shape::Brush(brush) => brush.is_in_the_line(&self.bsp, from, to),
            Shape::Box(_) => solid.first_contact(&self.bsp, Hull::Point, from, to).is_some(),
        };
        self.solids.touching(Bounds::new(from, to)).any(|solid| counts(solid) && blocks(solid))
    }

    pub fn has_line_of_fire(&self, from: Vec3, to: Vec3) -> bool {
        self.bsp.first_solid_of(0, from, to).is_none() && !self.has_in_the_line(from, to, |_| true)
    }
}

impl Optics {
    pub fn new(map: &Map) -> Self {
        let mut optics = Self { is_clear: vec![false; map.bsp.models.len()], curtains: Vec::new(), clouds: Vec::new() };
        for entity in &map.entities {
            let Some(model) = entity.model_in(&map.bsp) else { continue };
            optics.is_clear[model] = is_see_through(entity);
            if entity.class() == "func_illusionary" && !is_see_through(entity) {
                optics.curtains.push(Brush::new(&map.bsp, model, entity.origin(), Vec3::ZERO));
            }
        }
        optics
    }

    pub fn has_line_of_sight(&self, scene: &Scene, from: Vec3, to: Vec3) -> bool {
        scene.bsp.first_solid_of(0, from, to).is_none() && self.sees_past_the_entities(scene, from, to)
    }

    /// The same for a line that is much like the last one. `occluder` keeps the wall that blocked that.
    pub(crate) fn sees_past(&self, occluder: &Cell<Occluder>, scene: &Scene, from: Vec3, to: Vec3) -> bool {
        if occluder.get().hides(from, to) {
            return false;
        }
        let Some(point) = scene.bsp.first_solid_of(0, from, to) else {
            return self.sees_past_the_entities(scene, from, to);
        };
        occluder.set(scene.bsp.occluder_at(point, to - from));
        false
    }

    fn sees_past_the_entities(&self, scene: &Scene, from: Vec3, to: Vec3) -> bool {
        let is_opaque = |solid: &Solid| !matches!(&solid.shape, Shape::Brush(brush) if self.is_clear[brush.model]);
        let swept = Bounds::new(from, to);
        let hides = |curtain: &Brush| curtain.bounds.touches(swept) && curtain.is_in_the_line(&scene.bsp, from, to);
        !scene.has_in_the_line(from, to, is_opaque)
            && !self.curtains.iter().any(hides)
            && self.clouds.iter().map(|cloud| cloud.depth_along(from, to)).sum::<f32>() < SMOKE_DEPTH
    }
}
