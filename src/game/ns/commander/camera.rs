//! The view from above: from where a click would land on a given point.

use crate::map::{Contents, Hull, Map, Scene, Shape};
use glam::{Vec2, Vec3};

/// The game steps down a click's ray by this much until it is inside the map, in units.
const STEP: f32 = 10.0;
/// A click begins this far from the camera.
const NEAR_DISTANCE: f32 = 50.0;
/// A click has landed on a point if it ends this near.
const TOLERANCE: f32 = 20.0;
/// Where the camera may be, from straight over the point.
const OFFSETS: [Vec2; 5] =
    [Vec2::ZERO, Vec2::new(220.0, 0.0), Vec2::new(-220.0, 0.0), Vec2::new(0.0, 220.0), Vec2::new(0.0, -220.0)];

pub(super) struct Camera {
    height: f32,
    /// Without the ceilings that a commander sees through.
    scene: Scene,
    /// The models of the brushes on which nothing may be built.
    forbidden: Vec<usize>,
}

impl Camera {
    pub fn new(map: &Map) -> Self {
        let models = |class| {
            map.entities.iter().filter(move |entity| entity.class() == class).filter_map(|entity| entity.brush_model())
        };
        let (mut scene, clear): (_, Vec<usize>) = (map.fixed_scene(), models("func_seethrough").collect());
        scene.solids.retain(|solid| !matches!(solid.shape, Shape::Brush(brush) if clear.contains(&brush.model)));
        let info = map.entities.iter().find(|entity| entity.class() == "info_mapinfo");
        Self {
            height: info.map_or(0.0, |info| info.number("viewheight")),
            scene,
            forbidden: models("func_nobuild").collect(),
        }
    }

    pub fn over(&self, point: Vec3) -> Vec3 {
        point.with_z(self.height)
    }

    fn lands_on(&self, from: Vec3, point: Vec3) -> bool {
        let (direction, distance) = (point - from).normalize_and_length();
        let mut steps = (0..((distance - NEAR_DISTANCE) / STEP) as usize)
            .map(|step| from + direction * (NEAR_DISTANCE + step as f32 * STEP));
        let inside = steps.find(|&step| self.scene.contents(step) != Contents::Solid);
        inside.is_some_and(|start| self.scene.trace(Hull::Point, start, point).end.distance(point) < TOLERANCE)
    }

    /// A place for the camera from which nothing hides `point`.
    pub fn vantage(&self, point: Vec3) -> Option<Vec3> {
        OFFSETS.into_iter().map(|offset| self.over(point) + offset.extend(0.0)).find(|&from| self.lands_on(from, point))
    }

    /// The floor must be the map's own, as a clip brush is walked on but not built on.
    pub fn can_build_at(&self, feet: Vec3) -> bool {
        let is_forbidden = |solid: &crate::map::Solid| {
            matches!(solid.shape, Shape::Brush(brush) if self.forbidden.contains(&brush.model))
                && solid.bounds().distance(feet) < 32.0
        };
        let floor = self.scene.trace(Hull::Point, feet + Vec3::Z * 16.0, feet - Vec3::Z * 16.0);
        !floor.is_clear() && !self.scene.solids.iter().any(is_forbidden) && self.lands_on(self.over(feet), feet)
    }
}
