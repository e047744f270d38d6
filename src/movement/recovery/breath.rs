//! Coming up for air. Routes are planned within one breath, but a bot may be held up, or start with half of one.

use crate::map::Contents;
use crate::movement::{Context, Intent, TICK_SECONDS};
use crate::nav::Terrain;
use crate::physics::{BREATH_SECONDS, SWIM_SPEED_SHARE};
use glam::Vec3;

/// Air is looked for once this share of a breath is used, and made for with this many seconds to spare.
const SEARCH_SHARE: f32 = 0.4;
const SPARE_SECONDS: f32 = 2.0;
const SEARCH_INTERVAL_SECONDS: f32 = 0.5;
const SEARCH_RADIUS: f32 = 384.0;
const SEARCH_HEIGHT: f32 = 1024.0;

#[derive(Default)]
pub struct Breath {
    seconds_under: f32,
    next_search: f32,
    /// Where the bot is swimming to breathe.
    air: Option<Vec3>,
}

pub enum Breathing {
    Fine,
    Surfacing(Intent),
    /// It has left its path to breathe, and is done.
    Surfaced,
}

/// The nearest point with air that is a straight swim away.
fn nearest_air(cx: &Context) -> Option<Vec3> {
    let (me, scene, mesh) = (cx.me, &cx.world.scene, cx.graph.mesh);
    let breathable = mesh.spots_near(me.feet(), SEARCH_RADIUS, -32.0..SEARCH_HEIGHT).filter(|spot| {
        let terrain = mesh.surface(spot.poly).terrain;
        terrain.contains(Terrain::WATER) && !terrain.contains(Terrain::SUBMERGED)
    });
    let mut points: Vec<Vec3> = breathable.map(|spot| spot.point + cx.graph.body.standing.lift() + Vec3::Z).collect();
    points.sort_by(|a, b| a.distance(me.origin).total_cmp(&b.distance(me.origin)));
    let has_air = |point: &Vec3| scene.contents(*point + Vec3::Z * 28.0) == Contents::Empty;
    points.into_iter().take(24).filter(has_air).find(|&point| scene.trace(me.hull(), me.origin, point).is_clear())
}

impl Breath {
    pub fn check(&mut self, cx: &Context) -> Breathing {
        if cx.me.water_level < 3 {
            return if std::mem::take(self).air.is_some() { Breathing::Surfaced } else { Breathing::Fine };
        }
        self.seconds_under += TICK_SECONDS;
        if self.seconds_under > self.next_search.max(BREATH_SECONDS * SEARCH_SHARE) {
            self.next_search = self.seconds_under + SEARCH_INTERVAL_SECONDS;
            let seconds_to = |air: &Vec3| air.distance(cx.me.origin) / (cx.graph.speed * SWIM_SPEED_SHARE);
            let is_urgent = |air: &Vec3| {
                self.air.is_some() || self.seconds_under + seconds_to(air) + SPARE_SECONDS > BREATH_SECONDS
            };
            self.air = nearest_air(cx).filter(is_urgent);
        }
        match self.air {
            Some(air) => Breathing::Surfacing(Intent::towards(cx.me, air + Vec3::Z * 16.0 - cx.me.hull().lift())),
            None => Breathing::Fine,
        }
    }
}
