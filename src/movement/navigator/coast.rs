//! Coasting: steering by the last intent, with no look at the path or the crowd.

use super::state::Navigator;
use crate::map::Scene;
use crate::movement::path::cruise;
use crate::movement::recovery::Stance;
use crate::movement::{Context, Intent, Steering, gait};
use crate::physics::{Buttons, Command, Player, Rules, View};

/// A hazard that is on, or machinery that crushes, is minded on every tick from this far off, in units.
const HAZARD_DISTANCE: f32 = 128.0;

/// All that a coasting bot is given of its body and the map.
#[derive(Clone, Copy)]
pub(crate) struct Coaster<'a> {
    pub me: &'a Player,
    pub rules: &'a Rules,
    pub scene: &'a Scene,
    pub msec: u8,
}

impl Navigator {
    pub(super) fn take_the_steady_ticks(&mut self, cx: &Context, stance: Stance) -> u8 {
        match std::mem::take(&mut self.steady_ticks) {
            _ if stance == Stance::Held => cruise::LONGEST_COAST,
            _ if cx.me.is_airborne() => 1,
            ticks => ticks,
        }
    }

    /// Whether nothing is under way that has to be steered or timed to the tick.
    pub(super) fn is_at_ease(&self, cx: &Context, intent: &Intent) -> bool {
        let (me, mut hazards) = (cx.me, cx.world.live_hazards(cx.graph.map).iter());
        *intent == Intent::moving(intent.velocity).pressing(Buttons::DUCK, intent.buttons.contains(Buttons::DUCK))
            && cx.world.footing.steering == Steering::Exact
            && !(me.on_ladder || me.clinging || me.crouching || me.is_swimming())
            && me.base_velocity == glam::Vec3::ZERO
            && self.journey.next_link().is_none()
            && (self.journey.goal.is_none() || self.path().is_some() && !self.journey.is_path_stale)
            && self.side_trip().is_none()
            && self.detour().is_none()
            && !(self.is_hopping(cx) || self.recovery.is_under_way() || self.off_mesh.has_a_trail())
            && !self.crowd.overlap.is_counting()
            && !self.is_near_a_ledge(cx)
            && hazards.all(|hazard| hazard.brush.bounds.distance(me.origin) > HAZARD_DISTANCE)
    }

    /// Takes the place of `drive`, on each of the `steady_ticks` that it has given.
    pub(crate) fn coast(&mut self, body: Coaster, intent: &Intent, aim: Option<View>, turn_rate: f32) -> Command {
        let Coaster { me, rules, scene, msec } = body;
        self.recovery.monitor.coasted_ticks += 1;
        if me.on_ground() {
            self.falls.footing = me.feet();
        }
        gait::command_with(me, intent, gait::turned(me, intent, aim, turn_rate, msec), rules, scene, msec)
    }
}
