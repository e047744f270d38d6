//! `bot::Jam`, over movement's own monitor.

use crate::movement::{Context, Effort, Intent, ProgressMonitor, Stance, leans_on_a_moving_door};
use glam::Vec3;

#[derive(Default)]
#[deprecated = "the plugin plays through one private agent, and no longer uses this"]
pub struct Jam(ProgressMonitor);

impl Jam {
    /// Call on each tick with what the bot means to do. Returns that, unless it is to lean on a door that is moving.
    pub fn watch(&mut self, cx: &Context, intent: Intent) -> Intent {
        let intent =
            if leans_on_a_moving_door(cx, &intent) { Intent { velocity: Vec3::ZERO, ..intent } } else { intent };
        self.0.observe(cx.me, cx.graph.speed, &intent, Effort::Unguided, Stance::Travelling);
        intent
    }

    /// Whether it is time to try something else. That then gets as long.
    pub fn take(&mut self) -> bool {
        self.0.is_stuck().then(|| self.0.start_over()).is_some()
    }

    /// A place that the bot came through on its way here.
    pub fn way_back(&self) -> Option<Vec3> {
        self.0.way_back()
    }
}
