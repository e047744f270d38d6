//! The marines' goals.

use super::{Council, Goal, Job, Strategy};
use crate::game::ns::field::{Field, ON_A_NODE, least, within};
use crate::game::ns::unit::{Kind, Side, state};
use glam::Vec3;

const US: Side = Side::Marines;
/// What stands this near to the chair belongs to it, in units.
const BASE_RADIUS: f32 = 800.0;
/// With this many towers, more are a luxury.
const AMPLE_TOWERS: usize = 5;
/// After this many deaths at a hive, it is besieged and not rushed.
const COSTLY_ASSAULT: usize = 25;
/// An outpost that has no cannons after this long will never have any.
const SIEGE_SECONDS: f64 = 130.0;
/// Three marines.
const SQUAD_MIGHT: f32 = 3.8;
const HIVE_RADIUS: f32 = 1000.0;

/// Whether the commander should be out of the chair, as nobody else can build what the team lives by.
pub fn is_needed_afield(field: &Field) -> bool {
    let others_come = field.team(US).count() > 1 && field.built(Kind::Portal).next().is_some();
    !others_come && field.structures(US).any(|unit| unit.has(state::UNBUILT))
}

impl Strategy {
    pub(super) fn marine_goals(&mut self, now: &Council) -> Vec<Goal> {
        let (field, mut goals) = (now.field, Vec::new());
        self.defences(now, &mut goals);
        for unit in field.structures(US).filter(|unit| unit.is_built() && unit.soundness() < 0.75) {
            let score = if unit.kind.is_heart() { 75.0 - unit.soundness() * 40.0 } else { 44.0 };
            goals.push(Goal::new(Job::Mend, unit.feet(), score, "it is damaged").about(unit.index));
        }
        // A weldable shows how far the work has come, and once it is done it shows -1.
        for weldable in field.all_of(Kind::Weldable).filter(|unit| unit.progress >= 0.0 && unit.progress < 1.0) {
            goals.push(Goal::new(Job::Mend, weldable.centre(), 36.0, "it can be welded").about(weldable.index));
        }
        if !field.round.is_combat {
            self.take_the_chair(now, &mut goals);
            Self::construction(field, &mut goals);
            goals.extend(Self::home_guard(field));
            self.expansion(now, &mut goals);
            self.scouting(now, &mut goals);
        }
        self.offensive(now, &mut goals);
        goals
    }

    fn take_the_chair(&mut self, now: &Council, goals: &mut Vec<Goal>) {
        let field = now.field;
        if field.commander().is_some() {
            self.chair_empty_since = field.now;
        }
        let has_a_person = field.has_a_person(US);
        let wait = if has_a_person { f64::from(now.options.commander_wait) } else { 0.0 };
        let is_wanted = now.options.command.wants_a_bot(has_a_person);
        let is_due = field.now - self.chair_empty_since > wait && field.now > self.chair_promised_until;
        let is_alone = field.afield(US).count() == 1 && is_needed_afield(field);
        if let Some(chair) = field.home_chair().filter(|chair| chair.is_built() && is_wanted && is_due && !is_alone) {
            goals.push(Goal::new(Job::Command, chair.feet(), 150.0, "nobody commands").about(chair.index));
        }
    }

    /// Raiders come back, so someone stays for a while, unless turrets do that work.
    fn home_guard(field: &Field) -> Option<Goal> {
        const WATCH_SECONDS: f64 = 60.0;
        let chair = field
            .home_chair()
            .filter(|chair| within(field.built(Kind::Turret), chair.origin, BASE_RADIUS).count() < 2)?;
        let mut base = field.records(US).filter(|record| record.unit.origin.distance(chair.origin) < BASE_RADIUS);
        base.any(|record| record.was_hurt_within(WATCH_SECONDS, field.now))
            .then(|| Goal::new(Job::Guard, chair.feet(), 58.0, "the base has been raided"))
    }

    fn construction(field: &Field, goals: &mut Vec<Goal>) {
        let has_a_portal = field.built(Kind::Portal).next().is_some();
        for unit in field.structures(US).filter(|unit| unit.has(state::UNBUILT) && !unit.has(state::RECYCLING)) {
            let is_at_home = field.home_chair().is_some_and(|chair| chair.origin.distance(unit.origin) < BASE_RADIUS);
            let (score, hands) = match unit.kind {
                Kind::Portal if !has_a_portal => (110.0, 1),
                Kind::Chair => (90.0, 2),
                Kind::Tower => (66.0, 2),
                _ if is_at_home => (62.0, 1),
                _ => (66.0, 2),
            };
            goals.push(
                Goal::new(Job::Build, unit.feet(), score, "it is unfinished").about(unit.index).with_hands(hands),
            );
        }
    }

    fn expansion(&self, now: &Council, goals: &mut Vec<Goal>) {
        let field = now.field;
        let home = now.atlas.bearings(now.graph, US, field.home_chair().map_or(Vec3::ZERO, |chair| chair.feet()));
        let towers = field.all_of(Kind::Tower).count();
        let is_by_a_hive = |place| field.knows_an_enemy_hive_within(place, HIVE_RADIUS);
        for (number, node) in now.atlas.of_kind(Kind::Node).filter(|(_, node)| !is_by_a_hive(node.origin)) {
            let Some(way) = home.way_to(number) else { continue };
            goals.push(match field.tower_on(node.origin) {
                None => {
                    let need = AMPLE_TOWERS.saturating_sub(towers);
                    Goal::new(Job::Cap, node.floor, 38.0 + need as f32 * 5.0 - way * 0.2, "it is free")
                        .with_crew(need.clamp(1, 3))
                }
                Some(tower) if tower.side == Some(US) => continue,
                Some(tower) => Goal::new(Job::Raid, node.floor, 50.0, "it feeds the aliens")
                    .about(tower.index)
                    .with_hands(2)
                    .with_crew(2),
            });
        }
    }

    fn scouting(&self, now: &Council, goals: &mut Vec<Goal>) {
        const STALE_SECONDS: f32 = 200.0;
        let field = now.field;
        let knows_a_hive = self.objective(field).is_some();
        for (number, site) in now.atlas.of_kind(Kind::Hive) {
            let age = self.time_since_visit(number, field);
            let is_known = field.knows_an_enemy_hive_within(site.origin, ON_A_NODE);
            if !knows_a_hive {
                let score = 20.0 + (age / STALE_SECONDS).min(2.0) * 12.0;
                goals.push(Goal::new(Job::Scout, site.floor, score, "no hive has been found").for_everyone());
            } else if !is_known && age > STALE_SECONDS {
                goals.push(Goal::new(Job::Scout, site.floor, 40.0, "a hive may be growing there").with_crew(1));
            }
        }
    }

    fn offensive(&mut self, now: &Council, goals: &mut Vec<Goal>) {
        let field = now.field;
        let Some(hive) = self.objective(field) else { return };
        let score = if field.round.is_combat { 45.0 } else { (40.0 + field.round.minutes(field.now) * 2.0).min(62.0) };
        let site = least(now.atlas.of_kind(Kind::Hive), |(_, site)| site.origin.distance(hive.origin));
        let losses = self.fallen.iter().filter(|place| place.distance(hive.origin) < HIVE_RADIUS * 1.5).count();
        let outpost = site
            .and_then(|(_, site)| site.outpost)
            .filter(|_| field.commander().is_some() && hive.is_built() && losses >= COSTLY_ASSAULT);
        let has_cannons = within(field.built(Kind::Siege), hive.origin, HIVE_RADIUS * 1.2).count() > 1;
        self.siege_began = outpost.map(|_| self.siege_began.unwrap_or(field.now));
        // Cannons fire on what marines see, so once they stand, the hive is stormed again.
        if self.siege_began.take_if(|began| has_cannons || field.now - *began > SIEGE_SECONDS).is_some() {
            self.fallen.clear();
        }
        match outpost {
            Some(outpost) => {
                goals.push(
                    Goal::new(Job::Siege, outpost, score, "storming it has cost too much")
                        .about(hive.index)
                        .for_everyone()
                        .needing(SQUAD_MIGHT),
                );
            }
            None => goals.push(
                Goal::new(Job::Assault, now.atlas.floor_of(hive), score, "the aliens live by it")
                    .about(hive.index)
                    .for_everyone()
                    .needing(SQUAD_MIGHT),
            ),
        }
        // A site that has been cleared is held, so that it is not taken back at once.
        for (_, site) in now
            .atlas
            .of_kind(Kind::Hive)
            .filter(|_| !field.round.is_combat && field.commander().is_some_and(|unit| unit.points > 60.0))
        {
            let is_free = within(
                field.enemy_structures().chain(field.built(Kind::Turret).map(|turret| &turret.outline)),
                site.origin,
                BASE_RADIUS,
            )
            .next()
            .is_none();
            if is_free && within(field.built(Kind::Tower), site.origin, HIVE_RADIUS).next().is_some() {
                goals.push(Goal::new(Job::Secure, site.floor, 50.0, "the aliens must not have this hive").with_crew(1));
            }
        }
    }
}
