//! One thing that can be run into: a placed brush model, or a box.

use super::hull::{Impact, SURFACE_GAP};
use super::{Bounds, Bsp, Contents, Hull, Owner, Trace};
use glam::{Mat3, Vec3};

/// The rotation of pitch, yaw and roll in degrees. Its columns point forward, left and up.
pub(super) fn rotation(angles: Vec3) -> Mat3 {
    let [pitch, yaw, roll] = angles.to_array().map(f32::to_radians);
    Mat3::from_rotation_z(yaw) * Mat3::from_rotation_y(pitch) * Mat3::from_rotation_x(roll)
}

/// A BSP model, put somewhere.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Brush {
    pub model: usize,
    pub origin: Vec3,
    rotation: Option<Mat3>,
    /// In world coordinates.
    pub bounds: Bounds,
}

impl Brush {
    pub fn new(bsp: &Bsp, model: usize, origin: Vec3, angles: Vec3) -> Self {
        let rotation = (angles != Vec3::ZERO).then(|| rotation(angles));
        let mut brush = Self { model, origin, rotation, bounds: bsp.models[model].bounds };
        brush.bounds = match rotation {
            Some(_) => Bounds::of(brush.bounds.corners().map(|corner| brush.to_world(corner))),
            None => brush.bounds.moved(origin),
        };
        brush
    }

    pub fn world(bsp: &Bsp) -> Self {
        Self::new(bsp, 0, Vec3::ZERO, Vec3::ZERO)
    }

    pub(super) fn direction_to_world(&self, direction: Vec3) -> Vec3 {
        self.rotation.map_or(direction, |rotation| rotation * direction)
    }

    pub fn to_world(self, point: Vec3) -> Vec3 {
        self.direction_to_world(point) + self.origin
    }

    pub fn to_local(self, point: Vec3) -> Vec3 {
        self.rotation.map_or(point - self.origin, |rotation| rotation.transpose() * (point - self.origin))
    }

    /// Bounds on where the centre of `hull` can meet the brush. A turned hull reaches further than its box.
    pub fn reach(&self, hull: Hull) -> Bounds {
        let margin = if self.rotation.is_some() { Vec3::splat(hull.half_size().length()) } else { hull.half_size() };
        self.bounds.grown(margin + 1.0)
    }

    /// Whether `hull`, centred on `point`, overlaps the brush.
    pub fn holds(&self, bsp: &Bsp, hull: Hull, point: Vec3) -> bool {
        self.reach(hull).contains(point) && bsp.contents(self.model, hull, self.to_local(point)) != Contents::Empty
    }

    pub(super) fn impact(&self, bsp: &Bsp, hull: Hull, start: Vec3, end: Vec3) -> Option<Impact> {
        bsp.impact(self.model, hull, self.to_local(start), self.to_local(end)).map(|impact| match impact {
            Impact::Surface { fraction, normal } => {
                Impact::Surface { fraction, normal: self.direction_to_world(normal) }
            }
            inside => inside,
        })
    }

    /// Traces against this brush alone.
    pub fn trace(&self, bsp: &Bsp, hull: Hull, start: Vec3, end: Vec3) -> Trace {
        let mut trace = Trace::free(end);
        trace.take_if_nearer(self.impact(bsp, hull, start, end), Owner::Fixed, start, end);
        trace
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Shape {
    Brush(Brush),
    Box(Bounds),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Solid {
    pub shape: Shape,
    pub owner: Owner,
    /// How fast its top carries whoever stands on it.
    pub conveyor: Vec3,
}

impl Solid {
    pub fn new(shape: Shape, owner: Owner) -> Self {
        Self { shape, owner, conveyor: Vec3::ZERO }
    }

    pub fn bounds(&self) -> Bounds {
        match &self.shape {
            Shape::Brush(brush) => brush.bounds,
            Shape::Box(bounds) => *bounds,
        }
    }

    pub fn reach(&self, hull: Hull) -> Bounds {
        match &self.shape {
            Shape::Brush(brush) => brush.reach(hull),
            Shape::Box(bounds) => bounds.grown(hull.half_size() + 1.0),
        }
    }

    pub fn holds(&self, bsp: &Bsp, hull: Hull, point: Vec3) -> bool {
        self.reach(hull).contains(point) && self.impact(bsp, hull, point, point).is_some()
    }

    pub(super) fn first_contact(&self, bsp: &Bsp, hull: Hull, start: Vec3, end: Vec3) -> Option<f32> {
        self.impact(bsp, hull, start, end)
            .map(|impact| if let Impact::Surface { fraction, .. } = impact { fraction } else { 0.0 })
    }

    pub(super) fn impact(&self, bsp: &Bsp, hull: Hull, start: Vec3, end: Vec3) -> Option<Impact> {
        match &self.shape {
            Shape::Brush(brush) => brush.impact(bsp, hull, start, end),
            Shape::Box(bounds) => box_impact(bounds.grown(hull.half_size()), start, end),
        }
    }
}

fn box_impact(bounds: Bounds, start: Vec3, end: Vec3) -> Option<Impact> {
    let (mut entry, mut exit) = (None::<(f32, f32, Vec3)>, 1.0_f32);
    for (axis, unit) in Vec3::AXES.into_iter().enumerate() {
        for (sign, face) in [(1.0, bounds.max[axis]), (-1.0, bounds.min[axis])] {
            let (from, to) = ((start[axis] - face) * sign, (end[axis] - face) * sign);
            let crossing = from / (from - to);
            match (from >= 0.0, to >= 0.0) {
                (true, true) => return None,
                (true, false) if entry.is_none_or(|(latest, ..)| crossing > latest) => {
                    entry = Some((crossing, ((from - SURFACE_GAP) / (from - to)).max(0.0), unit * sign));
                }
                (false, true) => exit = exit.min(crossing),
                _ => {}
            }
        }
    }
    match entry {
        None => Some(Impact::StartsInside),
        Some((crossing, fraction, normal)) => (crossing < exit).then_some(Impact::Surface { fraction, normal }),
    }
}

impl Trace {
    pub(super) fn take_if_nearer(&mut self, impact: Option<Impact>, owner: Owner, start: Vec3, end: Vec3) {
        let hit = Some(owner);
        match impact {
            Some(Impact::StartsInside) => {
                *self = Self { fraction: 0.0, end: start, normal: Vec3::ZERO, start_solid: true, hit }
            }
            Some(Impact::Surface { fraction, normal }) if fraction < self.fraction => {
                *self = Self { fraction, end: start + (end - start) * fraction, normal, start_solid: false, hit };
            }
            _ => {}
        }
    }
}
