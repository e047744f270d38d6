//! What the commander builds and researches, the most pressing first.

use super::screen::{Deed, Memory, Screen, US};
use crate::game::ns::field::{nearest, within};
use crate::game::ns::placement::Plot;
use crate::game::ns::playbook::Project;
use crate::game::ns::strategy::Job;
use crate::game::ns::unit::{Kind, Unit, state};
use crate::game::ns::wares::{ADVANCED_ARMOURY, ADVANCED_FACTORY, ELECTRICITY, Research};
use glam::Vec3;

/// In units: what counts as one base or outpost, and how near a marine must be for something to be put down for it.
pub(super) const SITE_RADIUS: f32 = 700.0;
const BUILDER_RANGE: f32 = 500.0;
/// The game's limits: a portal from the chair and a turret from its factory, and a siege cannon's reach.
const LEASH: f32 = 385.0;
const SIEGE_RANGE: f32 = 1060.0;
/// With this much in hand, luxuries are bought.
const WEALTH: f32 = 90.0;

/// A gate for an assault goes this far short of the hive, in seconds of the way. One that is nearer does not get built.
const STAGING_SECONDS: std::ops::Range<f32> = 6.0..11.0;
const MAX_PASSED_OVER: usize = 4;

pub(super) type Choice = Option<(Deed, &'static str)>;

/// What the commander makes of something that it wants.
pub(super) enum Want {
    Now(Deed),
    /// It is worth saving for, so nothing further down the build order is bought.
    Dear,
    /// The team has it, or cannot have it yet.
    Moot,
}

pub(super) fn structure(screen: &mut Screen, memory: &Memory, plot: &Plot) -> Want {
    let kind = plot.kind;
    match (screen.offers(kind), screen.can_afford(kind.cost())) {
        (false, _) => Want::Moot,
        (true, false) => Want::Dear,
        (true, true) => screen.place(plot, memory).map_or(Want::Moot, |place| Want::Now(Deed::Drop(kind, place))),
    }
}

pub(super) fn research_at<'a>(
    screen: &Screen,
    memory: &Memory,
    research: Research,
    mut structures: impl Iterator<Item = &'a Unit>,
) -> Want {
    let action = |unit: &Unit| Deed::Research(research, unit.index);
    let idle = structures
        .find(|unit| !unit.is_researching() && !memory.has_lately(screen.here.now, |done| *done == action(unit)));
    match idle.filter(|_| screen.display.offers(research.impulse)) {
        None => Want::Moot,
        Some(_) if !screen.can_afford(research.cost) => Want::Dear,
        Some(unit) => Want::Now(action(unit)),
    }
}

pub(super) fn now_or_never(want: Want, why: &'static str) -> Choice {
    if let Want::Now(action) = want { Some((action, why)) } else { None }
}

/// Where a structure belongs, at a base or an outpost.
fn plot_for(screen: &Screen, kind: Kind, site: Vec3) -> Plot {
    let factory = nearest(screen.field.built(Kind::TurretFactory), site).map_or(site, |factory| factory.feet());
    match kind {
        Kind::Portal => Plot::new(kind, site, 120.0..LEASH),
        Kind::Turret | Kind::Siege => Plot::new(kind, factory, 130.0..LEASH),
        _ => Plot::new(kind, site, 110.0..520.0),
    }
}

/// Beside the chair, or once that is crowded, beside another structure of the base.
fn at_the_base(screen: &mut Screen, memory: &Memory, kind: Kind, chair: &Unit) -> Want {
    let plot = plot_for(screen, kind, chair.feet());
    let leash = if matches!(kind, Kind::Portal | Kind::Turret) { LEASH } else { SITE_RADIUS - 20.0 };
    match structure(screen, memory, &plot) {
        Want::Moot => {
            let neighbours: Vec<_> = within(screen.field.structures(US), chair.origin, SITE_RADIUS).collect();
            let Some(around) = screen.random.choice(neighbours).map(|unit| unit.feet()) else { return Want::Moot };
            structure(screen, memory, &Plot { around, covers: Some((plot.around, leash)), ..plot })
        }
        want => want,
    }
}

pub(super) fn next(screen: &mut Screen, memory: &Memory) -> Choice {
    let chair = *screen.field.home_chair()?;
    let has_a_portal = screen.field.all_of(Kind::Portal).next().is_some();
    towers(screen, memory)
        .filter(|_| has_a_portal)
        .or_else(|| outposts(screen, memory).filter(|_| has_a_portal))
        .or_else(|| now_or_never(projects(screen, memory, &chair), "it is next in the build order"))
}

fn towers(screen: &Screen, memory: &Memory) -> Choice {
    let field = screen.field;
    let is_free = |node: &&Unit| {
        // The game wants nobody on the node, and would hand a tower to an alien that stands by.
        field.tower_on(node.origin).is_none()
            && field.afield(US).all(|unit| unit.bounds().distance(node.origin + Vec3::Z * 16.0) > 24.0)
            && within(field.enemy_players(), node.origin, BUILDER_RANGE).next().is_none()
    };
    let is_attended = |node: &&Unit| {
        within(field.afield(US), node.origin, BUILDER_RANGE)
            .any(|marine| screen.here.scene.has_line_of_fire(marine.eyes, node.origin + Vec3::Z * 80.0))
    };
    let actions =
        field.all_of(Kind::Node).filter(is_free).filter(is_attended).map(|node| Deed::Drop(Kind::Tower, node.feet()));
    let mut actions = actions.filter(|action| {
        screen.can_afford(Kind::Tower.cost()) && !memory.has_lately(screen.here.now, |done| done == action)
    });
    actions.next().map(|action| (action, "a marine is at a free node"))
}

/// A gate for an assault; a gate, a factory and cannons for a siege; and turrets for a hive that is to be held.
fn outposts(screen: &mut Screen, memory: &Memory) -> Choice {
    let field = screen.field;
    let goals = screen.strategy.assignments.iter().filter(|it| {
        if it.goal.job == Job::Assault { STAGING_SECONDS.contains(&it.seconds) } else { it.seconds < 3.0 }
    });
    let (player, goal) = goals
        .map(|it| (it.player, it.goal))
        .find(|(_, goal)| matches!(goal.job, Job::Siege | Job::Secure | Job::Assault))?;
    let site = if goal.job == Job::Assault { field.player(player)?.feet() } else { goal.place };
    let hive = goal.target.and_then(|index| field.outline(index));
    let count = |kind, radius| within(field.all_of(kind), site, radius).count();
    let cannons = hive.map_or(0, |hive| within(field.built(Kind::Siege), hive.origin, SIEGE_RANGE * 1.2).count());
    if let Some((hive, observatory)) =
        hive.filter(|hive| cannons > 0 && !hive.has(state::SIGHTED)).zip(field.built(Kind::Observatory).next())
        && field.all_of(Kind::Scan).next().is_none()
        && !memory.has_lately(screen.here.now, |action| matches!(action, Deed::Scan(..)))
    {
        return Some((Deed::Scan(observatory.index, screen.atlas.floor_of(hive)), "the cannons cannot see the hive"));
    }
    let is_quiet = within(field.enemy_players(), site, BUILDER_RANGE).next().is_none();
    if !is_quiet || within(field.structures(US), site, SITE_RADIUS).filter(|unit| !unit.is_built()).count() > 1 {
        return None;
    }
    let wanted: &[(Kind, usize)] = match goal.job {
        Job::Siege => &[(Kind::Gate, 1), (Kind::TurretFactory, 1), (Kind::Siege, 3), (Kind::Turret, 2)],
        Job::Secure => &[(Kind::TurretFactory, 1), (Kind::Turret, 3)],
        _ if within(field.afield(US), site, BUILDER_RANGE).count() > 1 => &[(Kind::Gate, 1)],
        _ => &[],
    };
    let factories = within(field.built(Kind::TurretFactory), site, SITE_RADIUS);
    if goal.job == Job::Siege
        && let Want::Now(action) = research_at(
            screen,
            memory,
            ADVANCED_FACTORY,
            factories.clone().filter(|unit| unit.kind == Kind::TurretFactory),
        )
    {
        return Some((action, "cannons need it"));
    }
    wanted.iter().find_map(|&(kind, number)| {
        let is_served = match kind {
            Kind::Gate => count(kind, SITE_RADIUS * 2.5) > 0 || field.all_of(kind).next().is_none(),
            Kind::Siege if factories.clone().all(|unit| unit.kind == Kind::TurretFactory) => true,
            Kind::Turret if factories.clone().next().is_none() => true,
            _ => count(kind, SITE_RADIUS) >= number,
        };
        let covers =
            hive.filter(|_| matches!(kind, Kind::Siege | Kind::TurretFactory)).map(|hive| (hive.origin, SIEGE_RANGE));
        let plot = Plot { covers, ..plot_for(screen, kind, site) };
        now_or_never(if is_served { Want::Moot } else { structure(screen, memory, &plot) }, goal.why)
    })
}

fn projects(screen: &mut Screen, memory: &Memory, chair: &Unit) -> Want {
    let (field, order) = (screen.field, &screen.playbook.projects);
    let at_home = |kind| within(field.all_of(kind), chair.origin, SITE_RADIUS).count();
    // Marines who are kept building at home take no nodes.
    let backlog =
        within(field.structures(US), chair.origin, SITE_RADIUS).filter(|unit| unit.has(state::UNBUILT)).count();
    let mut passed_over = 0;
    for (place, project) in order.iter().enumerate() {
        let want = match *project {
            Project::Structure(kind) => {
                let is_local =
                    matches!(kind, Kind::Portal | Kind::Armoury | Kind::Gate | Kind::TurretFactory | Kind::Turret);
                let count = if is_local { at_home(kind) } else { field.all_of(kind).count() };
                let is_powered = kind != Kind::Turret
                    || within(field.built(Kind::TurretFactory), chair.origin, SITE_RADIUS).next().is_some();
                if count >= order[..=place].iter().filter(|earlier| *earlier == project).count()
                    || !is_powered
                    || !chair.is_built()
                {
                    continue;
                }
                if backlog > 1 { Want::Dear } else { at_the_base(screen, memory, kind, chair) }
            }
            Project::Research(ADVANCED_ARMOURY)
                if field.all_of(Kind::Armoury).any(|unit| unit.kind != Kind::Armoury || unit.is_researching()) =>
            {
                continue;
            }
            Project::Research(research)
                if research != ADVANCED_ARMOURY && screen.display.has_researched(research.impulse) =>
            {
                continue;
            }
            Project::Research(research) => research_at(screen, memory, research, field.built(research.at)),
        };
        // What is going up may be all that it lacks, and the money would be gone by then.
        let want = if matches!(want, Want::Moot) && backlog > 0 { Want::Dear } else { want };
        // What cannot be had yet is waited for, rather than spending its money far down the order.
        passed_over += 1;
        if !matches!(want, Want::Moot) || passed_over > MAX_PASSED_OVER && !screen.can_afford(WEALTH) {
            return want;
        }
    }
    Want::Moot
}

pub(super) fn luxuries(screen: &Screen, memory: &Memory) -> Choice {
    let bare =
        screen.field.built(Kind::Tower).filter(|unit| !unit.has(state::ELECTRIFIED) && screen.can_afford(WEALTH));
    now_or_never(research_at(screen, memory, ELECTRICITY, bare), "there is money to spare")
}
