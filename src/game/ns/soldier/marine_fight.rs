//! How a marine fights: it keeps its distance, and fires whatever has a round in it.

use super::Mind;
use super::senses::Foe;
use super::turn::{Act, Mark, Turn};
use crate::game::ns::arms::Arm;
use crate::game::ns::strategy::Job;
use crate::game::ns::unit::{Kind, state};
use crate::physics::Buttons;
use glam::Vec2;

/// In units: an alien this near is dodged, and one this far off does not keep a marine from its way.
const DODGING_RANGE: f32 = 520.0;
const PASSING_RANGE: f32 = 800.0;
/// A grenade hurts its thrower within this.
pub(super) const BLAST_RANGE: f32 = 330.0;
/// A jetpack holds its wearer this far over a floor that an alien stands on.
const HOVER_HEIGHT: f32 = 130.0;

fn gun_for(turn: &Turn, foe: &Foe) -> Arm {
    let is_ready = |&arm: &Arm| turn.display.clip(arm) > 0;
    let suits = |&arm: &Arm| foe.gap < arm.traits().range && (arm != Arm::Launcher || foe.gap > BLAST_RANGE);
    let guns = || turn.primary().into_iter().chain([Arm::Pistol]).filter(|&arm| turn.rounds(arm) > 0);
    // Reloading is quicker than changing weapons, unless the enemy would be there first.
    let is_worth_reloading = |&arm: &Arm| turn.display.has_drawn(arm) && arm != Arm::Pistol && foe.gap > 450.0;
    // A shotgun stays out for an enemy who is on the way.
    let awaits = |&arm: &Arm| arm == Arm::Shotgun && foe.gap < 900.0;
    let best = guns().find(|arm| (suits(arm) || awaits(arm)) && (is_ready(arm) || is_worth_reloading(arm)));
    best.or_else(|| guns().find(suits))
        .or_else(|| guns().next().filter(|&arm| arm != Arm::Launcher))
        .unwrap_or(Arm::Knife)
}

impl Mind {
    pub(super) fn fight_as_a_marine(&mut self, turn: &mut Turn, foe: &Foe) -> Option<Act> {
        let (me, mark) = (turn.cx.me, Mark::Enemy(foe.unit.index));
        let is_wanted_in_the_chair = turn.assignment.is_some_and(|it| it.goal.job == Job::Command && it.seconds < 2.0);
        if is_wanted_in_the_chair && foe.gap > DODGING_RANGE {
            return None;
        }
        let is_slow = matches!(foe.unit.kind, Kind::Gorge | Kind::Onos) || self.senses.enemies_in_sight > 2;
        let throws =
            is_slow && turn.rounds(Arm::Grenade) > 0 && (BLAST_RANGE..Arm::Grenade.traits().range).contains(&foe.gap);
        let arm = if throws { Arm::Grenade } else { gun_for(turn, foe) };
        if arm == Arm::Knife {
            let intent = self.legs.charge(turn, foe)?;
            return Some(Act::going(intent).firing(arm, mark));
        }
        let is_harmless = foe.unit.kind == Kind::Gorge && foe.gap > DODGING_RANGE / 2.0;
        if foe.gap > PASSING_RANGE || is_harmless {
            return Some(Act { held: Buttons::empty(), ..self.work(turn) }.firing(arm, mark));
        }
        let away = (me.origin - foe.origin).truncate().normalize_or(Vec2::X);
        // Backwards, a marine goes at under half its speed, so across is nearly as good.
        let intent = match foe.gap < DODGING_RANGE {
            _ if me.is_airborne() && turn.me.has(state::JETPACK) => self.legs.hover(turn, away),
            true => self.legs.dodge(turn, |direction| direction.dot(away) * 0.8 + direction.perp_dot(away).abs()),
            false => self.legs.halt(turn),
        };
        let is_low = me.feet().z < foe.feet().z + HOVER_HEIGHT && me.velocity.z < 150.0;
        let hovers = turn.me.has(state::JETPACK) && foe.gap < DODGING_RANGE && is_low && turn.me.energy > 0.15;
        if hovers && me.is_airborne() {
            self.report_once(turn, "hovered");
        }
        Some(Act::going(intent).firing(arm, mark).holding(Buttons::JUMP, hovers))
    }
}
