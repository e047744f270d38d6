//! Holding fire until a shot can hit: standing still for it, and pausing between bursts.

use crate::bot::catalogue::FireMode;
use crate::physics::Player;

/// A shot is worth firing while it strays less than this at its target, in units, or hardly more than a first shot.
const TOLERABLE_STRAY: f32 = 7.0;
const FIRST_SHOT_SHARE: f32 = 1.3;
/// In the air or on a ladder, a gun scatters this many times as much as on the run.
const AIRBORNE_FACTOR: f32 = 5.0;
/// The game counts a body as still only at no speed at all, which friction reaches from this within a tick.
const STILL_SPEED: f32 = 5.0;
/// A bot that slows for a shot keeps to this share of the speed at which its gun begins to stray.
const STEADY_SHARE: f32 = 0.9;
/// It takes this long to stop from a run, in seconds.
const BRAKING_SECONDS: f64 = 0.15;

#[derive(Default)]
pub(super) struct Discipline {
    /// In a row, and when the last was.
    shots: u32,
    last_shot: f64,
}

fn is_tolerable(fire: &FireMode, spread: f32, distance: f32) -> bool {
    spread <= fire.spread * FIRST_SHOT_SHARE || spread.to_radians() * distance < TOLERABLE_STRAY
}

impl Discipline {
    fn shots_at(&self, fire: &FireMode, time: f64) -> u32 {
        if time - self.last_shot < f64::from(fire.scatter.recovery) { self.shots } else { 0 }
    }

    pub fn note_shot(&mut self, fire: &FireMode, now: f64) {
        (self.shots, self.last_shot) = (self.shots_at(fire, now) + 1, now);
    }

    pub fn allows(&self, fire: &FireMode, me: &Player, distance: f32, now: f64) -> bool {
        let spread = match me.on_ground() || me.is_swimming() {
            true => fire.spread_when(me.velocity.truncate().length() - STILL_SPEED, self.shots_at(fire, now)),
            false => fire.spread.max(fire.scatter.running * AIRBORNE_FACTOR),
        };
        is_tolerable(fire, spread, distance)
    }

    /// The speed to keep under, if a shot is due at `ready_at` and would miss on the run.
    pub fn pace(&self, fire: &FireMode, distance: f32, ready_at: f64, now: f64) -> Option<f32> {
        let soon = now + BRAKING_SECONDS;
        let hits_at = |speed| is_tolerable(fire, fire.spread_when(speed, self.shots_at(fire, soon)), distance);
        (ready_at <= soon && hits_at(0.0) && !hits_at(f32::INFINITY))
            .then_some(fire.scatter.steady_speed * STEADY_SHARE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bot::fixture::{Bench, catalogue_of};
    use glam::Vec3;

    fn rifle() -> FireMode {
        catalogue_of(include_str!("../../../config/mods/cstrike.cfg")).class("weapon_ak47").unwrap().fires()[0]
    }

    #[test]
    fn a_rifle_is_tapped_far_off_fired_in_bursts_nearer_and_sprayed_point_blank() {
        let (fire, me) = (rifle(), Bench::new().me);
        let shots_in_a_row = |distance: f32| {
            let (mut discipline, times) = (Discipline::default(), (1..=30).map(|shot| f64::from(shot) * 0.1));
            let fired = times.map_while(|now| {
                discipline.allows(&fire, &me, distance, now).then(|| discipline.note_shot(&fire, now))
            });
            fired.count()
        };
        let [far, middling, near] = [2500.0, 900.0, 300.0].map(shots_in_a_row);
        assert!(far < middling && middling < 8 && near == 30, "{far}, {middling} and {near}");
    }

    #[test]
    fn a_runner_slows_for_a_far_shot_and_not_for_a_near_one() {
        let (fire, discipline) = (rifle(), Discipline::default());
        let runner = Player { velocity: Vec3::X * 221.0, ..Bench::new().me };
        assert_eq!([800.0, 100.0].map(|distance| discipline.allows(&fire, &runner, distance, 9.0)), [false, true]);
        assert_eq!([800.0, 100.0].map(|distance| discipline.pace(&fire, distance, 0.0, 9.0)), [Some(126.0), None]);
    }
}
