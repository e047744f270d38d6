//! Where the aliens fight. They starve the marines, and storm only what they are strong enough for.

use super::{Council, Goal, Job, Strategy};
use crate::game::ns::field::{Field, ON_A_NODE, least, nearest, within};
use crate::game::ns::unit::{Kind, Outline, Side, state};

const US: Side = Side::Aliens;
/// Marines this near to a structure defend it, and a factory this near to a site holds it. In units.
const GARRISON_RANGE: f32 = 800.0;
/// What a base has besides those who are seen in it, in skulks: its dead come back there.
const REINFORCEMENTS: f32 = 4.0;
/// With this many guns on a structure, it is quicker to destroy their factory first.
const BATTERY: usize = 3;
const PACK_MIGHT: f32 = 3.0;
/// A pack storms a place with this many times the might of its garrison.
const STORMING_ODDS: f32 = 1.3;
/// A place is worth another look after this long, in seconds.
const STALE_SECONDS: f32 = 50.0;

impl Strategy {
    pub(super) fn alien_goals(&mut self, now: &Council) -> Vec<Goal> {
        let (field, mut goals) = (now.field, Vec::new());
        self.defences(now, &mut goals);
        for unit in field.structures(US).filter(|unit| unit.is_built() && unit.soundness() < 0.8) {
            let score = if unit.kind.is_heart() { 85.0 } else { 35.0 };
            goals.push(Goal::new(Job::Mend, now.atlas.floor_of(unit), score, "it is hurt").about(unit.index));
        }
        if field.round.is_combat {
            let assault = |chair: &Outline| {
                Goal::new(Job::Assault, chair.feet(), 45.0, "the marines live by it").about(chair.index)
            };
            goals.extend(self.objective(field).map(|chair| assault(chair).for_everyone().needing(PACK_MIGHT)));
        } else {
            self.growth(now, &mut goals);
            self.harassment(now, &mut goals);
            self.patrols(now, &mut goals);
            goals.extend(self.onslaught(now));
        }
        goals
    }

    /// What it would take to destroy a structure, in skulks.
    fn garrison(&self, field: &Field, unit: &Outline) -> f32 {
        let marines: f32 = within(field.enemy_players(), unit.origin, GARRISON_RANGE).map(Outline::might).sum();
        let portals = field.enemy_structures().filter(|unit| unit.kind == Kind::Portal && unit.is_built());
        let is_a_base = within(portals, unit.origin, GARRISON_RANGE).next().is_some();
        self.guns_on(unit.origin) as f32 * 0.8 + if is_a_base { REINFORCEMENTS } else { marines / 2.0 }
    }

    /// Towers with no guard, and marines who are out of cover of their guns.
    fn harassment(&self, now: &Council, goals: &mut Vec<Goal>) {
        let field = now.field;
        let is_soft = |unit: &&Outline| self.garrison(field, unit) < 1.5 && !unit.has(state::ELECTRIFIED);
        for unit in field.enemy_structures().filter(is_soft) {
            let (score, why) = match unit.kind {
                Kind::Tower => (56.0, "it feeds the marines"),
                Kind::TurretFactory | Kind::AdvancedTurretFactory | Kind::Gate | Kind::Siege => {
                    (62.0, "it is a foothold")
                }
                _ => continue,
            };
            goals.push(Goal::new(Job::Raid, unit.feet(), score, why).about(unit.index).with_hands(2).with_crew(3));
        }
        for unit in field.enemy_players().filter(|unit| self.guns_on(unit.origin) == 0) {
            goals.push(Goal::new(Job::Hunt, unit.feet(), 50.0, "it is in the open").about(unit.index).with_hands(2));
        }
    }

    /// Looks in on whatever the marines may have taken. With nothing else to do, an alien stays by a hive.
    fn patrols(&self, now: &Council, goals: &mut Vec<Goal>) {
        let field = now.field;
        let knows_the_base = field.enemy_structures().any(|unit| unit.kind == Kind::Chair);
        for (number, landmark) in now.atlas.landmarks.iter().enumerate() {
            let is_ours = within(field.structures(US), landmark.origin, ON_A_NODE).next().is_some();
            let staleness = self.time_since_visit(number, field) / STALE_SECONDS;
            if staleness > 1.0 && !is_ours && self.guns_on(landmark.floor) == 0 {
                let is_vital = landmark.kind == Kind::Hive || !knows_the_base;
                let score = 30.0 + staleness.min(3.0) * 4.0 + if is_vital { 6.0 } else { 0.0 };
                goals.push(Goal::new(Job::Scout, landmark.floor, score, "the marines may be there"));
            }
        }
        for hive in field.all_of(Kind::Hive) {
            goals.push(Goal::new(Job::Guard, now.atlas.floor_of(hive), 0.0, "there is no better work").for_everyone());
        }
    }

    /// The pack's one objective: the most valuable for the least risk, of those that it could take.
    fn onslaught(&self, now: &Council) -> Option<Goal> {
        let field = now.field;
        let might: f32 = field.team(US).map(|unit| if unit.is_alive { unit.might() } else { 1.0 }).sum();
        let has_portals = field.enemy_structures().any(|unit| unit.kind == Kind::Portal);
        let holds_a_hive = |unit: &Outline| {
            now.atlas.of_kind(Kind::Hive).any(|(_, site)| site.origin.distance(unit.origin) < GARRISON_RANGE)
        };
        let wants_a_hive = field.all_of(Kind::Hive).count() < 2;
        let prospect = |unit: &Outline| {
            let (value, why) = match unit.kind {
                Kind::Portal => (26.0, "the marines come back by it"),
                Kind::Chair if !has_portals => (40.0, "the marines live by it"),
                Kind::AdvancedTurretFactory => (34.0, "it feeds cannons"),
                Kind::TurretFactory if holds_a_hive(unit) && wants_a_hive => (30.0, "it holds a hive"),
                Kind::Tower => (14.0, "it feeds the marines"),
                // A base may be hidden behind it.
                _ => (0.0, "nothing better is known"),
            };
            let factory =
                nearest(field.enemy_structures().filter(|unit| unit.kind.serves_as(Kind::TurretFactory)), unit.origin);
            let target = *factory.filter(|_| self.guns_on(unit.origin) >= BATTERY).unwrap_or(unit);
            // A pack that has begun does not turn back at its first loss.
            let (garrison, resolve) = (self.garrison(field, unit), if self.is_assaulting(&target) { 1.5 } else { 1.0 });
            (might * resolve >= garrison * STORMING_ODDS).then_some((value * resolve - garrison, target, garrison, why))
        };
        let (_, target, garrison, why) = least(field.enemy_structures().filter_map(prospect), |prospect| -prospect.0)?;
        let score = (44.0 + (might - garrison) * 1.5).min(64.0);
        Some(
            Goal::new(Job::Assault, target.feet(), score, why)
                .about(target.index)
                .for_everyone()
                .needing(garrison * STORMING_ODDS),
        )
    }
}
