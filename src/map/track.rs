//! The line of a `func_tracktrain`.

use super::Entity;
use super::wiring::Wiring;
use glam::Vec3;

/// Where a train's origin runs, from where it starts.
pub(super) struct Track {
    points: Vec<Vec3>,
    pub is_a_loop: bool,
}

/// Whether a rider can take its controls.
pub(super) fn can_be_driven(train: &Entity) -> bool {
    const NO_USER_CONTROL: u32 = 2;
    !train.has_flag(NO_USER_CONTROL)
}

impl Track {
    pub fn of(train: &Entity, wiring: &Wiring) -> Option<Self> {
        let corners = wiring.corners_from(train.text("target"));
        let points: Vec<Vec3> = corners.iter().map(|it| it.origin() + Vec3::Z * train.number("height")).collect();
        let is_a_loop = wiring.named(corners.last()?.text("target")).is_some();
        (points.len() > 1).then_some(Self { points, is_a_loop })
    }

    pub fn length(&self) -> f32 {
        self.points.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
    }

    /// The train's origin and angles at the two ends. A train is built facing backwards.
    pub fn ends(&self, train: &Entity) -> [(Vec3, Vec3); 2] {
        const NO_PITCH: u32 = 1;
        let last = self.points.len() - 1;
        [(0, 0), (last, last - 1)].map(|(point, leg)| {
            let ahead = self.points[leg + 1] - self.points[leg];
            let pitch = if train.has_flag(NO_PITCH) { 0.0 } else { ahead.z.atan2(ahead.truncate().length()) };
            (self.points[point], Vec3::new(pitch.to_degrees(), ahead.y.atan2(ahead.x).to_degrees() + 180.0, 0.0))
        })
    }
}
