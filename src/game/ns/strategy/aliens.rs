//! The aliens' goals.

use super::marines::ON_A_NODE;
use super::{Goal, Job, Situation, Strategy};
use crate::game::ns::field::{Field, least, nearest, within};
use crate::game::ns::unit::{Kind, Side, Unit, state};

const US: Side = Side::Aliens;
const AMPLE_TOWERS: usize = 4;
/// An upgrade is at its best with this many chambers.
const CHAMBERS_OF_A_KIND: usize = 3;
const OFFENCE_CHAMBERS_A_HIVE: usize = 2;
/// What stands this near to a place holds it, in units.
const HOLDING_RANGE: f32 = 700.0;

impl Strategy {
    pub(super) fn alien_goals(&mut self, now: &Situation) -> Vec<Goal> {
        let (field, mut goals) = (now.field, Vec::new());
        self.defences(now, &mut goals);
        for unit in field.structures(US).filter(|unit| unit.is_built() && unit.soundness() < 0.8) {
            let score = if unit.kind.is_heart() { 85.0 } else { 35.0 };
            goals.push(Goal::new(Job::Mend, now.atlas.floor_of(unit), score, "it is hurt").about(unit));
        }
        if !field.round.is_combat {
            for unit in field.structures(US).filter(|unit| unit.has(state::UNBUILT) && unit.kind != Kind::Hive) {
                goals.push(Goal::new(Job::Build, unit.feet(), 70.0, "it is unfinished").about(unit));
            }
            self.nodes(now, &mut goals);
            self.hives(now, &mut goals);
            self.chambers(now, &mut goals);
            self.life_forms(now, &mut goals);
        }
        self.onslaught(now, &mut goals);
        goals
    }

    fn nodes(&self, now: &Situation, goals: &mut Vec<Goal>) {
        const STALE_SECONDS: f32 = 90.0;
        let field = now.field;
        let need = AMPLE_TOWERS.saturating_sub(field.all_of(Kind::AlienTower).count());
        let Some(hive) = field.all_of(Kind::Hive).next() else { return };
        let home = now.atlas.bearings(now.graph, US, now.atlas.floor_of(hive));
        let base = now.atlas.of_kind(Kind::Chair).next().map(|(_, base)| now.atlas.bearings(now.graph, US, base.floor));
        for (number, node) in now.atlas.of_kind(Kind::Node) {
            let (Some(ours), Some(theirs)) = (home.to_landmark(number), base.and_then(|base| base.to_landmark(number)))
            else {
                continue;
            };
            let standing = field.structures(US).chain(field.known_to(US)).filter(|unit| unit.kind.is_tower());
            match within(standing, node.origin, ON_A_NODE).next() {
                Some(tower) if tower.side == Some(US) || theirs < 3.0 => {}
                Some(tower) => {
                    let score = if tower.has(state::ELECTRIFIED) { 20.0 } else { 50.0 };
                    goals.push(
                        Goal::new(Job::Raid, node.floor, score, "it feeds the marines").about(tower).with_crew(2),
                    );
                }
                None => {
                    if theirs > ours * 0.7 && theirs > 8.0 {
                        let score = 38.0 + need as f32 * 12.0 + (theirs - ours) * 0.3;
                        goals.push(
                            Goal::new(Job::Plant(Kind::AlienTower), node.floor, score, "the node is free")
                                .with_crew(need.max(1)),
                        );
                    }
                    if theirs > 3.0 && theirs < ours && self.time_since_visit(number, field) > STALE_SECONDS {
                        goals.push(
                            Goal::new(Job::Scout, node.floor, 40.0, "the marines may have taken it").with_crew(1),
                        );
                    }
                }
            }
        }
    }

    fn hives(&self, now: &Situation, goals: &mut Vec<Goal>) {
        let field = now.field;
        if field.all_of(Kind::Hive).any(|hive| !hive.is_built()) {
            return;
        }
        let is_free = |origin| within(field.all_of(Kind::Hive), origin, ON_A_NODE).next().is_none();
        let foes = |origin| within(field.known_to(US).chain(field.shown_to(US)), origin, HOLDING_RANGE);
        let free = now.atlas.of_kind(Kind::Hive).filter(|(_, site)| is_free(site.origin));
        let Some((_, site)) = least(free, |(_, site)| foes(site.origin).count() as f32) else { return };
        goals.push(match nearest(foes(site.origin).filter(|unit| unit.kind.is_structure()), site.origin) {
            Some(unit) => Goal::new(Job::Raid, unit.feet(), 52.0, "it holds a hive").about(unit).with_hands(3),
            None => Goal::new(Job::Plant(Kind::Hive), site.floor, 95.0, "each hive brings abilities"),
        });
    }

    fn chambers(&mut self, now: &Situation, goals: &mut Vec<Goal>) {
        let field = now.field;
        let order = *self.chambers.get_or_insert_with(|| now.options.chambers.drawn(&mut self.random));
        let (count, hives) = (|kind| field.all_of(kind).count(), field.built(Kind::Hive).count());
        // Each hive takes one kind, and a person may have chosen another.
        let (begun, others): (Vec<Kind>, Vec<Kind>) = order.into_iter().partition(|&kind| count(kind) > 0);
        let wanted = begun.into_iter().chain(others).take(hives).find(|&kind| count(kind) < CHAMBERS_OF_A_KIND);
        let neighbours = |hive: &&Unit| within(field.structures(US), hive.origin, HOLDING_RANGE).count() as f32;
        let Some(hive) = least(field.built(Kind::Hive), neighbours) else { return };
        let place = now.atlas.floor_of(hive);
        if let Some(kind) = wanted.filter(|_| count(Kind::AlienTower) > 2 || field.round.minutes(field.now) > 3.0) {
            goals.push(Goal::new(Job::Plant(kind), place, 62.0, "it gives upgrades"));
        } else if count(Kind::OffenceChamber) < hives * OFFENCE_CHAMBERS_A_HIVE
            && field.afield(US).any(|unit| unit.kind == Kind::Gorge && unit.points > 20.0)
        {
            goals.push(Goal::new(Job::Plant(Kind::OffenceChamber), place, 30.0, "the hive is unguarded"));
        }
    }

    /// The first life form of the playbook that the team lacks. Whoever is rich takes any, so that nothing is hoarded.
    fn life_forms(&mut self, now: &Situation, goals: &mut Vec<Goal>) {
        const HOARD: f32 = 85.0;
        let (field, options) = (now.field, now.options);
        let count = |form| field.afield(US).filter(|unit| unit.kind == form).count();
        if count(Kind::Lerk) > 0 {
            self.had_a_lerk_at = Some(field.now);
        }
        let is_too_soon = self.had_a_lerk_at.is_some_and(|then| field.now - then < f64::from(options.lerk_cooldown));
        let forms = now
            .playbook
            .forms
            .iter()
            .copied()
            .filter(|&form| options.allows(form) && !(form == Kind::Lerk && is_too_soon));
        let forms: Vec<Kind> = forms.collect();
        let is_lacking = |&(place, &form): &(usize, &Kind)| {
            forms[..=place].iter().filter(|&&earlier| earlier == form).count() > count(form)
        };
        let next = forms.iter().enumerate().find(is_lacking).map(|(_, &form)| form);
        let dearest = least(forms.iter().copied(), |form| -form.cost()).filter(|_| is_anyone_richer(field, HOARD));
        let Some(hive) = field.all_of(Kind::Hive).next() else { return };
        for (form, score) in next.map(|form| (form, 90.0)).into_iter().chain(dearest.map(|form| (form, 92.0))) {
            goals.push(Goal::new(Job::Evolve(form), now.atlas.floor_of(hive), score, "it has saved enough"));
        }
    }

    fn onslaught(&self, now: &Situation, goals: &mut Vec<Goal>) {
        let field = now.field;
        let score = if field.round.is_combat { 45.0 } else { (42.0 + field.round.minutes(field.now) * 2.0).min(62.0) };
        // With no portal, no marine comes back.
        let portal = field.known_to(US).find(|unit| unit.kind == Kind::Portal);
        if let Some(target) = portal.or_else(|| self.objective(field)) {
            return goals.push(
                Goal::new(Job::Assault, target.feet(), score, "the marines live by it").about(target).for_everyone(),
            );
        }
        // They may have moved house, or the last of them be hiding.
        for (number, landmark) in now.atlas.landmarks.iter().enumerate() {
            let age = self.time_since_visit(number, field);
            let goal = Goal::new(Job::Scout, landmark.floor, 10.0 + (age / 10.0).min(20.0), "no base has been found");
            let is_the_start = landmark.kind == Kind::Chair && self.visits[number].is_none();
            goals.push(if is_the_start {
                Goal { job: Job::Assault, score, why: "the marines start there", ..goal }.for_everyone()
            } else {
                goal.with_hands(2)
            });
        }
    }
}

fn is_anyone_richer(field: &Field, resources: f32) -> bool {
    field.afield(US).any(|unit| unit.points > resources && unit.kind != Kind::Onos)
}
