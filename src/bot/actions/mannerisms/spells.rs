//! Short spells in which the legs do something else: crouching, peeking round a corner, pausing, and forgetting to dodge.

use crate::bot::actions::collect::Collect;
use crate::bot::actions::cover::TakeCover;
use crate::bot::actions::duel::Duel;
use crate::bot::actions::evade::is_escaping;
use crate::bot::actions::fight::Fight;
use crate::bot::actions::go_to::GoTo;
use crate::bot::actions::pursue::{Pursue, leads_straight_to};
use crate::bot::actions::roam::Roam;
use crate::bot::behaviour::{Above, Look, Move, Priority, Situation};
use crate::bot::catalogue::FireKind;
use crate::movement::Intent;
use crate::physics::Buttons;
use glam::{Quat, Vec3};
use std::ops::Range;

/// How often a spell is thought of, and the least time from the end of one to the next. In seconds.
const WHIM_SECONDS: f64 = 0.5;
const REST_SECONDS: f64 = 1.0;
/// How often each begins while it could, in times a second: for a steady temperament, and for the sloppiest level.
const CROUCHES_IN_A_FIGHT: f32 = 0.25;
const CROUCHES_IN_WAIT: f32 = 0.1;
const PEEKS: f32 = 0.6;
const PAUSES: f32 = 0.03;
const SLOPPY_PAUSES: f32 = 0.1;
const SLOPPY_FREEZES: f32 = 1.6;
/// How long each lasts, in seconds.
const FIGHTING_CROUCH_SECONDS: Range<f32> = 0.7..1.5;
const WAITING_CROUCH_SECONDS: Range<f32> = 3.0..8.0;
const PEEK_SECONDS: Range<f32> = 1.0..1.2;
const PAUSE_SECONDS: Range<f32> = 0.4..1.4;
const FREEZE_SECONDS: Range<f32> = 1.0..2.5;
/// A peek turns back with this long to go, in seconds.
const RETURN_SECONDS: f64 = 0.45;
/// A bot is calm this long after a threat, and peeks at a sign of an enemy that is no older. In seconds.
const CALM_SECONDS: f64 = 3.0;
/// In units.
const CROUCHED_EYE_HEIGHT: f32 = 30.0;
const CROUCHING_DISTANCE: f32 = 550.0;
const PEEKING_DISTANCES: Range<f32> = 250.0..1400.0;
const PEEKING_STEPS: [f32; 4] = [48.0, -48.0, 80.0, -80.0];
/// Whoever stops this near to a team-mate is in its way, in units.
const ELBOW_ROOM: f32 = 150.0;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Spell {
    Crouch,
    Freeze,
    Pause { facing: Vec3 },
    Peek { from: Vec3, out: Vec3, at: Vec3 },
}

#[derive(Default)]
pub(super) struct Spells {
    /// With when it ends.
    running: Option<(Spell, f64)>,
    next_whim: f64,
}

/// Whether a thing that happens so many times a second does at this whim.
fn happens(bot: &mut Situation, rate: f32) -> bool {
    bot.random.f32() < rate * WHIM_SECONDS as f32
}

fn sees_when_crouched(bot: &Situation, point: Vec3) -> bool {
    let can_crouch = bot.me.body.tuck() > 0.0 && !bot.me.body.clings;
    can_crouch && bot.here.scene.has_line_of_fire(bot.me.feet() + Vec3::Z * CROUCHED_EYE_HEIGHT, point)
}

fn has_a_steady_shot(bot: &Situation) -> bool {
    bot.targeting.weapon.is_some_and(|gun| gun.fire.kind == FireKind::Bullet)
        && bot.knowledge.hit_at.is_none_or(|then| bot.now - then > REST_SECONDS)
        && bot.target().is_some_and(|(_, seen)| {
            seen.origin.distance(bot.me.origin) > CROUCHING_DISTANCE
                && sees_when_crouched(bot, seen.origin + seen.chest)
        })
}

fn is_fighting(stack: Above) -> bool {
    stack.ends_with::<Fight>() || stack.ends_with::<Duel>()
}

fn is_waiting(bot: &Situation) -> bool {
    bot.requests.movement() == Move::Hold && bot.requests.is_stationed && bot.requests.firing().is_none()
}

/// A step aside from which the place of an enemy's sign would show.
fn peek(bot: &Situation) -> Option<Spell> {
    let (feet, eyes, scene) = (bot.me.feet(), bot.me.eyes(), bot.here.scene);
    let lead = bot.targeting.lead.filter(|lead| lead.enemy != 0 && bot.now - lead.time < CALM_SECONDS)?;
    let at = Some(lead.place + Vec3::Z * 16.0).filter(|at| PEEKING_DISTANCES.contains(&at.distance(eyes)))?;
    let across = Vec3::Z.cross(at - eyes).try_normalize().filter(|_| !scene.has_line_of_fire(eyes, at))?;
    let mut steps = PEEKING_STEPS.into_iter().map(|step| across * step);
    let step = steps
        .find(|&step| scene.has_line_of_fire(eyes + step, at) && leads_straight_to(&bot.here, feet + step * 1.5))?;
    Some(Spell::Peek { from: feet, out: feet + step, at })
}

fn whim(bot: &mut Situation, stack: Above) -> Option<(Spell, Range<f32>, &'static str)> {
    let (caution, sloppiness) = (bot.knowledge.temperament.caution(), bot.skill.sloppiness());
    let has_room = bot.knowledge.allies_within(bot.me.origin, ELBOW_ROOM) == 0;
    if bot.targeting.target.is_some() {
        return match is_fighting(stack) {
            true if happens(bot, SLOPPY_FREEZES * sloppiness) => {
                Some((Spell::Freeze, FREEZE_SECONDS, "forgot to dodge"))
            }
            true if happens(bot, CROUCHES_IN_A_FIGHT * caution) && has_a_steady_shot(bot) => {
                Some((Spell::Crouch, FIGHTING_CROUCH_SECONDS, "crouched to shoot"))
            }
            _ => None,
        };
    }
    if bot.requests.firing().is_some() || !has_room {
        return None;
    }
    let is_strolling = stack.ends_with::<Roam>() || stack.ends_with::<Collect>();
    let is_on_its_way = is_strolling || stack.ends_with::<GoTo>() || stack.ends_with::<Pursue>();
    let may_peek = is_on_its_way || is_waiting(bot) && !stack.ends_with::<TakeCover>();
    if let Some(peek) = (may_peek && happens(bot, PEEKS * caution)).then(|| peek(bot)).flatten() {
        return Some((peek, PEEK_SECONDS, "peeked round a corner"));
    }
    if is_waiting(bot) {
        let watched = bot.requests.looking().map(|(_, look)| look.direction_from(bot.me.eyes()));
        let point = bot.me.eyes() + watched.unwrap_or(Vec3::ZERO);
        let crouches = happens(bot, CROUCHES_IN_WAIT * caution) && sees_when_crouched(bot, point);
        return crouches.then_some((Spell::Crouch, WAITING_CROUCH_SECONDS, "crouched in wait"));
    }
    let pauses = if is_strolling { PAUSES * caution } else { 0.0 } + SLOPPY_PAUSES * sloppiness;
    let facing = Quat::from_rotation_z((bot.random.f32() - 0.5) * std::f32::consts::PI) * bot.me.view.flat_forward();
    let is_calm = is_on_its_way && !bot.was_threatened_within(CALM_SECONDS) && bot.place_to_watch().is_none();
    (is_calm && happens(bot, pauses)).then_some((Spell::Pause { facing }, PAUSE_SECONDS, "paused to look round"))
}

impl Spell {
    fn can_go_on(self, bot: &Situation, stack: Above) -> bool {
        match self {
            Self::Crouch => is_waiting(bot) || is_fighting(stack) && (!bot.is_reviewing || has_a_steady_shot(bot)),
            Self::Freeze => is_fighting(stack),
            Self::Pause { .. } | Self::Peek { .. } => {
                !bot.was_threatened_within(WHIM_SECONDS) && bot.requests.firing().is_none()
            }
        }
    }

    fn act(self, bot: &mut Situation, seconds_left: f64) {
        let (movement, look) = match self {
            Self::Crouch | Self::Freeze => (Move::Hold, None),
            Self::Pause { facing } => (Move::Pause(Intent::default()), Some(Look::Along(facing))),
            Self::Peek { from, out, at } => {
                let step = Intent::arriving(bot.me, if seconds_left > RETURN_SECONDS { out } else { from });
                (Move::Pause(step), Some(Look::At(at)))
            }
        };
        bot.requests.go(Priority::Task, movement);
        look.into_iter().for_each(|look| bot.requests.look(Priority::Glance, look));
        bot.requests.hold(Buttons::DUCK, self == Self::Crouch);
        bot.requests.is_stationed = true;
    }
}

impl Spells {
    pub fn assist(&mut self, bot: &mut Situation, stack: Above) {
        if self.running.is_none() && (!bot.is_reviewing || bot.now < self.next_whim) {
            return;
        }
        let navigator = bot.navigator;
        let is_free = bot.requests.are_routine()
            && bot.me.on_ground()
            && !(bot.me.on_ladder || bot.me.is_swimming() || bot.me.base_velocity != Vec3::ZERO)
            && !(navigator.is_mid_traversal() || navigator.is_at_a_barrier() || bot.here.is_near_a_ledge(navigator))
            && !is_escaping(stack);
        if self.running.is_none() {
            self.next_whim = bot.now + WHIM_SECONDS;
            let spell =
                is_free.then(|| whim(bot, stack)).flatten().filter(|_| !bot.here.is_to_be_shunned(bot.me.feet()));
            self.running = spell.map(|(spell, seconds, deed)| {
                bot.report(deed);
                (spell, bot.now + bot.random_seconds(seconds))
            });
        }
        match self.running {
            Some((spell, until)) if is_free && bot.now < until && spell.can_go_on(bot, stack) => {
                spell.act(bot, until - bot.now)
            }
            Some(_) => (self.running, self.next_whim) = (None, bot.now + REST_SECONDS),
            None => {}
        }
    }
}
