//! What the commander does when the base or a tower is about to fall.

use super::screen::{Memory, Screen, US};
use super::works::{Choice, SITE_RADIUS, now_or_never, research_at, structure};
use crate::game::ns::field::{Field, within};
use crate::game::ns::placement::Plot;
use crate::game::ns::unit::{Kind, Unit};
use crate::game::ns::wares::{BEACON, RECYCLING};

/// Shares of full health, below which the base is in danger, the chair is given up, and a tower is.
const BESIEGED_SOUNDNESS: f32 = 0.7;
const LOST_SOUNDNESS: f32 = 0.5;
const DOOMED_SOUNDNESS: f32 = 0.35;
/// A marine who is further from a tower would come too late, in units.
const RESCUE_RANGE: f32 = 1500.0;

/// The structures that are under attack, and have less than `soundness` left.
fn failing(field: &Field, soundness: f32) -> impl Iterator<Item = &Unit> {
    let attacked = field.records(US).filter(|record| record.is_under_attack(field.now));
    attacked.map(|record| &record.unit).filter(move |unit| unit.soundness() < soundness)
}

fn is_besieged(field: &Field) -> bool {
    failing(field, BESIEGED_SOUNDNESS).any(|unit| unit.kind == Kind::Chair || unit.kind == Kind::Portal)
}

fn needs_a_beacon(field: &Field, chair: &Unit) -> bool {
    let raiders = within(field.enemy_players(), chair.origin, SITE_RADIUS).count();
    is_besieged(field) && raiders > within(field.afield(US), chair.origin, SITE_RADIUS * 1.5).count() + 1
}

/// A marine who is far enough off to build a new chair, if the only one is lost.
fn refugee<'a>(field: &'a Field, chair: &Unit) -> Option<&'a Unit> {
    let is_lost = is_besieged(field) && chair.soundness() < LOST_SOUNDNESS && field.all_of(Kind::Chair).count() == 1;
    field.afield(US).find(|unit| is_lost && unit.origin.distance(chair.origin) > SITE_RADIUS * 2.0)
}

fn doomed_towers(field: &Field) -> impl Iterator<Item = &Unit> {
    let is_alone = |tower: &Unit| within(field.afield(US), tower.origin, RESCUE_RANGE).next().is_none();
    failing(field, DOOMED_SOUNDNESS).filter(move |unit| unit.kind == Kind::Tower && unit.is_built() && is_alone(unit))
}

pub(super) fn answer(screen: &mut Screen, memory: &Memory) -> Choice {
    let field = screen.field;
    let chair = field.home_chair()?;
    let observatories = field.built(Kind::Observatory).filter(|_| needs_a_beacon(field, chair));
    now_or_never(research_at(screen, memory, BEACON, observatories), "the base is falling").or_else(|| {
        match refugee(field, chair).map(|marine| Plot::new(Kind::Chair, marine.feet(), 80.0..400.0)) {
            Some(plot) => now_or_never(structure(screen, memory, &plot), "the base is lost"),
            // Half of the cost comes back for what would be lost anyway.
            None => {
                now_or_never(research_at(screen, memory, RECYCLING, doomed_towers(field)), "the tower cannot be saved")
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::ns::tests::recordings::{known_to, middle_game};
    use crate::game::ns::unit::state;
    use glam::Vec3;

    /// The aliens are at every structure of a kind, and the marines are this far from the first.
    fn raid_on(kind: Kind, soundness: f32, marines_distance: f32) -> Field {
        let mut field = middle_game();
        let place = field.built(kind).next().unwrap().origin;
        for record in field.others.iter_mut().filter(|record| record.unit.kind == kind) {
            record.unit.health *= soundness / record.unit.soundness();
            record.hurt_at = Some(field.now);
        }
        for unit in &mut field.players {
            unit.origin = place + Vec3::Z * if unit.side == Some(US) { marines_distance } else { 0.0 };
            (unit.is_alive, unit.state) = (true, state::SIGHTED);
        }
        known_to(US, &field)
    }

    #[test]
    fn a_beacon_is_for_a_base_that_is_hurt_and_outnumbered() {
        let is_needed = |field: &Field| needs_a_beacon(field, field.home_chair().unwrap());
        let raids = [(0.6, 3000.0), (0.9, 3000.0), (0.6, 100.0)];
        assert_eq!(
            raids.map(|(left, distance)| is_needed(&raid_on(Kind::Chair, left, distance))),
            [true, false, false]
        );
        let mut unseen = raid_on(Kind::Chair, 0.6, 3000.0);
        unseen.enemies.clear();
        assert!(!is_needed(&unseen));
    }

    #[test]
    fn a_new_chair_goes_to_a_distant_marine_while_the_only_one_is_being_destroyed() {
        let is_due = |field: &Field| refugee(field, field.home_chair().unwrap()).is_some();
        let raids = [(0.4, 3000.0), (0.6, 3000.0), (0.4, 100.0)];
        assert_eq!(raids.map(|(left, distance)| is_due(&raid_on(Kind::Chair, left, distance))), [true, false, false]);
        let mut field = raid_on(Kind::Chair, 0.4, 3000.0);
        assert!(!is_due(&Field { now: field.now + 60.0, ..field.clone() }));
        field.others.push(*field.record(field.home_chair().unwrap().index).unwrap());
        assert!(!is_due(&field));
    }

    #[test]
    fn a_tower_is_recycled_only_if_nobody_can_save_it() {
        let is_doomed = |(left, distance)| {
            let field = raid_on(Kind::Tower, left, distance);
            doomed_towers(&field).any(|tower| tower.index == field.built(Kind::Tower).next().unwrap().index)
        };
        assert_eq!([(0.2, 3000.0), (0.6, 3000.0), (0.2, 100.0)].map(is_doomed), [true, false, false]);
    }
}
