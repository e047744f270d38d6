//! What a soldier sees, hears and is shown, and which enemy it minds most.

use super::turn::Turn;
use crate::bot::{Frustum, Lead, Noise, Sight, USUAL_FIELD_OF_VIEW, Witness};
use crate::game::ns::field::least;
use crate::game::ns::unit::{Kind, Side, Unit};
use crate::map::Bounds;
use glam::Vec3;

/// The target is looked at on one tick in this many.
const TRACKING_TICKS: u64 = 2;
/// A bot keeps its eyes on where an enemy was for this long, and counts it a threat for this long, in seconds.
const WARY_SECONDS: f64 = 1.5;
const THREAT_SECONDS: f64 = 3.0;
/// An enemy that slips out of sight this near is still being fought, for so long.
const BRAWL_RANGE: f32 = 160.0;
const BRAWL_SECONDS: f64 = 0.7;
const STRUCTURE_RANGE: f32 = 900.0;
/// A blip this near is heeded, in units.
const BLIP_RANGE: f32 = 700.0;
/// Another enemy must seem this much nearer to take the target's place.
const STEADINESS: f32 = 0.65;

/// An enemy player, where the bot takes it to be.
#[derive(Debug, Clone, Copy)]
pub(super) struct Foe {
    pub unit: Unit,
    pub origin: Vec3,
    pub velocity: Vec3,
    /// From the bot's eyes to its body.
    pub gap: f32,
}

impl Foe {
    pub fn feet(&self) -> Vec3 {
        self.origin - Vec3::Z * self.unit.bounds().size().z / 2.0
    }
}

#[derive(Default)]
pub(super) struct Senses {
    target: Option<usize>,
    pub lead: Option<Lead>,
    /// The enemy structure or egg in sight that most deserves to go.
    pub structure: Option<usize>,
    pub enemies_in_sight: usize,
    /// The nearest blip, and when it was shown.
    pub blip: Option<(Vec3, f64)>,
    blip_lists: u64,
    threatened_at: Option<f64>,
}

fn field_of_view(kind: Kind) -> f32 {
    match kind {
        Kind::Skulk => 105.0,
        Kind::Gorge => 100.0,
        _ => USUAL_FIELD_OF_VIEW,
    }
}

/// How far off a structure seems, for the one to be attacked first to seem nearest.
fn remoteness(unit: &Unit, from: Vec3) -> f32 {
    let factor = match unit.kind {
        Kind::Egg => 0.2,
        Kind::OffenceChamber if unit.is_built() => 0.4,
        Kind::Portal | Kind::Gate | Kind::Hive | Kind::Siege | Kind::TurretFactory | Kind::AdvancedTurretFactory => 0.5,
        _ => 1.0,
    };
    (unit.origin.distance(from) + 300.0) * factor
}

impl Senses {
    pub fn sense(&mut self, turn: &mut Turn, ticks: u64, is_reviewing: bool) {
        let (around, me, now) = (turn.outlook.around, turn.cx.me, turn.now());
        let enemies = &mut turn.bot.enemies;
        if ticks == 0 {
            enemies.forget(around);
        }
        let mut witness = Witness { index: turn.me.index, skill: turn.outlook.skill, now, random: turn.cx.random };
        if let Some(origin) = turn.outlook.hud.hit_from.filter(|origin| origin.distance(me.origin) > 8.0) {
            enemies.hear(&Noise::blow(origin), around, &mut witness);
            self.threatened_at = Some(now);
        }
        let tracked = self.target.filter(|_| ticks.is_multiple_of(TRACKING_TICKS));
        let has_reacted = self.target.is_none() && enemies.in_sight(now).next().is_some();
        if !is_reviewing && tracked.is_none() && !has_reacted {
            return;
        }
        let frustum = Frustum::new(me.eyes(), me.view, field_of_view(turn.me.kind), around.screen);
        let sight = Sight { frustum, optics: &around.optics, scene: &turn.cx.world.scene };
        if is_reviewing {
            enemies.look_at_everyone(around, &sight, &mut witness);
            enemies.listen(around, &mut witness);
            self.lead = least(enemies.leads(me.origin, now), |lead| {
                lead.place.distance(me.origin) + (now - lead.time) as f32 * 300.0
            });
        } else if let Some(target) = tracked {
            enemies.look_at(target, around, &sight, &mut witness);
        }
        self.choose_target(turn);
        if is_reviewing && self.target.is_none() {
            self.look_for_structures(turn, &sight.frustum);
            self.read_blips(turn);
        }
    }

    fn choose_target(&mut self, turn: &Turn) {
        let (enemies, here, now) = (&turn.bot.enemies, turn.cx.me.origin, turn.now());
        self.enemies_in_sight = enemies.in_sight(now).count();
        let best = least(enemies.in_sight(now), |&(index, glimpse)| {
            glimpse.origin.distance(here) * if Some(index) == self.target { STEADINESS } else { 1.0 }
        });
        let is_brawling = |&index: &usize| {
            enemies
                .last_seen(index)
                .is_some_and(|last| now - last.time < BRAWL_SECONDS && last.origin.distance(here) < BRAWL_RANGE)
        };
        self.target = match (best, self.target.filter(is_brawling)) {
            (Some((index, glimpse)), brawler) if brawler.is_none() || glimpse.origin.distance(here) < BRAWL_RANGE => {
                Some(index)
            }
            (_, brawler) => brawler,
        };
        self.threatened_at = self.target.map(|_| now).or(self.threatened_at);
    }

    fn look_for_structures(&mut self, turn: &Turn, frustum: &Frustum) {
        let (here, theirs) = (turn.me.origin, turn.side.other());
        let eggs = turn.field.afield(theirs).filter(|unit| unit.kind == Kind::Egg);
        let is_on_screen =
            |unit: &&Unit| Some(unit.index) == self.structure || frustum.holds_cylinder(unit.centre(), 24.0, 32.0);
        let is_cloaked = |unit: &&Unit| {
            theirs == Side::Aliens
                && unit.has(crate::game::ns::unit::state::NEAR_SENSORY)
                && !unit.has(crate::game::ns::unit::state::SIGHTED)
        };
        let near = crate::game::ns::field::within(turn.field.structures(theirs).chain(eggs), here, STRUCTURE_RANGE);
        let seen = near.filter(is_on_screen).filter(|unit| !is_cloaked(unit) && turn.sight_of(unit.bounds()).is_some());
        let best = least(seen, |unit| {
            remoteness(unit, here) * if Some(unit.index) == self.structure { STEADINESS } else { 1.0 }
        });
        self.structure = best.map(|unit| unit.index);
    }

    fn read_blips(&mut self, turn: &Turn) {
        if std::mem::replace(&mut self.blip_lists, turn.display.blip_lists) != turn.display.blip_lists {
            let near = turn.display.blips.iter().filter(|blip| blip.distance(turn.me.origin) < BLIP_RANGE);
            self.blip = least(near, |blip| blip.distance(turn.me.origin)).map(|&blip| (blip, turn.now()));
        }
        self.blip = self.blip.filter(|&(_, shown)| turn.now() - shown < THREAT_SECONDS);
    }

    pub fn foe(&self, turn: &Turn) -> Option<Foe> {
        let (unit, glimpse) = (*turn.field.player(self.target?)?, turn.bot.enemies.last_seen(self.target?)?);
        let origin = glimpse.origin_at(turn.now(), turn.cx.graph.rules.gravity);
        let gap = Bounds::around(origin, unit.bounds().size() / 2.0).distance(turn.cx.me.eyes());
        unit.is_alive.then_some(Foe { unit, origin, velocity: glimpse.velocity, gap })
    }

    pub fn is_threatened(&self, turn: &Turn) -> bool {
        self.threatened_at.is_some_and(|then| turn.now() - then < THREAT_SECONDS)
    }

    /// Where to keep the eyes, for want of an enemy in sight.
    pub fn wary_of(&self, turn: &Turn) -> Option<Vec3> {
        let lead = self.lead.filter(|lead| turn.now() - lead.time < WARY_SECONDS).map(|lead| lead.place);
        lead.or(self.blip.map(|(place, _)| place))
    }
}
