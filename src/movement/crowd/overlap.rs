//! Getting out of, and down from, another player.

use crate::map::Bounds;
use crate::movement::{Context, Intent, Manner, Neighbour, compass, intent::FULL_SPEED};
use crate::physics::Buttons;
use glam::Vec3;

/// The others' places are a tick old, so only an overlap that lasts is a real one.
const OVERLAP_TICKS: u32 = 6;
const ON_A_HEAD_TICKS: u32 = 15;
/// After this many, the usual remedies take over.
const PINNED_TICKS: u32 = 300;
/// Far enough to clear any head, in units.
const WAY_OFF: f32 = 72.0;

#[derive(Default)]
pub struct Overlap {
    /// Where the bot has been inside someone, and for how many ticks.
    inside: Option<(Vec3, u32)>,
    /// For how many ticks it has stood on a head.
    ticks_on_a_head: u32,
}

impl Overlap {
    pub fn is_counting(&self) -> bool {
        self.inside.is_some() || self.ticks_on_a_head > 0
    }

    /// Two who spawn or teleport into one spot cannot move. The game lifts out one that jumps or crouches.
    pub fn come_apart(&mut self, cx: &Context) -> Option<Intent> {
        let me = cx.me;
        let body = Bounds::around(me.origin, me.hull().half_size() - 0.5);
        let is_met = |other: &&Neighbour| other.bounds.touches(body.grown(Vec3::Z * 2.0));
        let Some(other) = cx.others().find(is_met) else {
            *self = Self::default();
            return None;
        };
        if other.bounds.touches(body) {
            let ticks = self
                .inside
                .filter(|(place, _)| place.truncate() == me.origin.truncate())
                .map_or(0, |(_, ticks)| ticks + 1);
            self.inside = Some((me.origin, ticks));
            return (ticks >= OVERLAP_TICKS).then(|| Intent::default().pressing(Buttons::JUMP | Buttons::DUCK, true));
        }
        // Most walk off a head by themselves, but whoever is under a link's end pins the two of them.
        let is_on_top = me.on_ground() && !me.on_ladder && other.bounds.max.z < me.origin.z;
        self.ticks_on_a_head = if is_on_top { self.ticks_on_a_head + 1 } else { 0 };
        if !(ON_A_HEAD_TICKS..PINNED_TICKS).contains(&self.ticks_on_a_head) {
            return None;
        }
        let clear_of_it = other.bounds.grown(me.hull().half_size() + 1.0);
        let leads_off = |way: &Vec3| {
            let end = cx.world.scene.trace(me.hull(), me.origin, me.origin + *way * WAY_OFF).end;
            !clear_of_it.contains(end.with_z(clear_of_it.centre().z))
                && cx.graph.mesh.nearest(other.feet() + *way * 48.0, 4.0, -40.0..40.0).is_some()
        };
        let away = |way: &Vec3| way.dot(me.origin - other.bounds.centre());
        let ways = compass().map(|way| way.extend(0.0)).filter(leads_off);
        match ways.max_by(|a, b| away(a).total_cmp(&away(b))) {
            Some(way) => Some(Intent::moving(way * FULL_SPEED)),
            // In a shaft, only the stranger below can end this.
            None => (other.manner == Manner::Human).then(|| Intent::default().pressing(Buttons::DUCK, me.crouched)),
        }
    }
}
