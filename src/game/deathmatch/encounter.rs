//! What to do about an enemy, in sight or out of it: fight, retreat, throw or pursue.

use super::errands::go_about;
use super::memory::{Memory, PRESSING_APPEAL, collect};
use crate::bot::actions::{Charge, Collect, Fight, Ordnance, Pick, Pursue, Retreat, Roam, TakeCover, must_reload};
use crate::bot::behaviour::{Above, Situation, Start, Transition};
use crate::bot::catalogue::FireKind;
use crate::bot::perception::{Glimpse, Lead};
use crate::world::NoiseKind;
use glam::Vec3;

/// A bot whose best gun is worth less than this looks for another before it looks for a fight.
const WELL_ARMED: f32 = 40.0;
/// With less health and armour than this together, a steady bot breaks off a fight, unless the enemy is this near.
const BADLY_HURT: f32 = 30.0;
const TOO_NEAR_TO_RUN: f32 = 200.0;
/// A pursuit changes course when the enemy is this far from where it was, in units.
const STALE_PLACE: f32 = 160.0;
/// A pursuit of someone unseen keeps its course for at least this long, in seconds.
const COURSE_SECONDS: f64 = 1.5;
const OTHER_FLOOR_HEIGHT: f32 = 160.0;

/// With an enemy in sight, a poorly armed bot fetches an item with this much appeal, and one under way needs that share.
const ARMING_APPEAL: f32 = 3.0;
const PERSISTENCE_SHARE: f32 = 0.6;
const NO_ROOM: &str = "has no room to dodge";

fn has_a_gun(bot: &Situation) -> bool {
    bot.targeting.best_gun.is_some() || bot.knowledge.hud.holds_an_unlisted_weapon()
}

fn is_badly_hurt(bot: &Situation) -> bool {
    bot.here.health + bot.knowledge.hud.armour < BADLY_HURT * bot.knowledge.temperament.caution()
}

/// The nearest place that an enemy cannot see, and that lies further from it.
fn hiding_place(bot: &Situation, enemy: Vec3) -> Option<Vec3> {
    const LONGEST_WAY_SECONDS: f32 = 3.0;
    const LEAST_GAIN: f32 = 150.0;
    let (map, feet) = (bot.tactics?, bot.me.feet());
    let (from, seer) = (map.cells.at(feet)?, map.cells.at(enemy)?);
    let is_away = |at: Vec3| (at - feet).dot((feet - enemy).normalize_or_zero()) > LEAST_GAIN;
    let place =
        map.nearest(from, LONGEST_WAY_SECONDS, |cell| !map.sight.sees(seer, cell) && is_away(map.cells.points[cell]));
    place.filter(|&place| bot.here.is_safe_to_go_to(bot.reach, place))
}

/// With an enemy in sight. The bot shoots at it whatever its legs are doing.
pub(super) fn face(memory: &mut Memory, bot: &mut Situation, above: Above, enemy: usize, seen: &Glimpse) -> Transition {
    let (here, now) = (bot.here, bot.now);
    let is_melee = bot.targeting.weapon.is_some_and(|weapon| weapon.fire.kind == FireKind::Melee);
    let is_near = seen.origin.distance(here.me.origin) < TOO_NEAR_TO_RUN;
    let throwing_distance = if has_a_gun(bot) { None } else { Ordnance::throwing_distance(bot) };
    if throwing_distance.is_some() {
        if let Some(throw) = memory.ordnance.throw_at(bot, Ordnance::floor_of(seen.origin), "has no gun") {
            return Transition::ChangeTo(throw);
        }
    } else if !has_a_gun(bot) {
        return go_about(memory, bot, above);
    }
    if is_badly_hurt(bot) && !is_near {
        if above.has::<Retreat>() {
            return Transition::Continue;
        }
        let item = memory.shop(bot, above, Some(seen.origin)).map(|pick| bot.items.spots[pick.spot].spot.point);
        if let Some(retreat) = Retreat::from(bot, seen.origin, item.or_else(|| hiding_place(bot, seen.origin))) {
            return Transition::ChangeTo(Start::new(retreat, "retreating", bot.knowledge.name_of(enemy), "badly hurt"));
        }
    }
    if bot.tactics.is_some() && must_reload(bot) && !is_near {
        let cover = (!above.has::<TakeCover>()).then(|| TakeCover::from(bot, seen.origin + seen.head, must_reload));
        match cover {
            Some(Some(cover)) => {
                return Transition::ChangeTo(Start::new(cover, "taking cover", "", "its gun is empty"));
            }
            Some(None) => {}
            None => return Transition::Continue,
        }
    }
    if !(is_melee && is_near) {
        let least = match bot.targeting.firepower() {
            _ if is_melee => 0.0,
            ..WELL_ARMED => ARMING_APPEAL,
            _ => PRESSING_APPEAL,
        };
        let least = least * if above.has::<Collect>() { PERSISTENCE_SHARE } else { 1.0 };
        let spots = bot.items.spots;
        let is_pressing = |pick: &Pick| pick.appeal > least && spots[pick.spot].fixture.is_none();
        if let Some(pick) = memory.shop(bot, above, None).filter(is_pressing) {
            return collect(bot, above, pick);
        }
    }
    let name = bot.knowledge.name_of(enemy);
    let is_covered = |part: Vec3| !here.scene.has_line_of_fire(here.me.eyes(), seen.origin + part);
    let reason = match () {
        _ if is_melee && memory.may_pursue(now) => {
            return above.keep_or_start(Charge::default(), "pursuing", name, "has only a melee weapon");
        }
        _ if is_melee => return go_about(memory, bot, above),
        // It shoots as it goes.
        _ if here.is_to_be_shunned(here.me.feet()) => return go_about(memory, bot, above),
        _ if is_covered(seen.head) && is_covered(seen.chest) => "has no line of fire",
        _ if here.me.is_swimming() || here.me.on_ladder || now < memory.no_room_until && !is_near => NO_ROOM,
        _ => return above.keep_or_start(Fight::new(enemy, throwing_distance), "fighting", name, "is in sight"),
    };
    let goes_on = reason == NO_ROOM && (above.has::<Collect>() || above.has::<Roam>());
    match Pursue::after(bot, enemy, seen.origin, Vec3::ZERO).filter(|_| memory.may_pursue(now) && !goes_on) {
        Some(pursuit) => pursue(bot, above, pursuit, reason),
        None => go_about(memory, bot, above),
    }
}

/// With an enemy out of sight. `None` if the bot has better things to do.
pub(super) fn follow_up(memory: &mut Memory, bot: &mut Situation, above: Above, lead: Lead) -> Option<Transition> {
    let (now, in_hand) = (bot.now, above.find::<Pursue>());
    if above.has::<Retreat>() || above.has::<TakeCover>() {
        return Some(Transition::Continue);
    }
    // A noise from another floor may be a long way round.
    if lead.heard.is_some() && (lead.place.z - bot.me.origin.z).abs() > OTHER_FLOOR_HEIGHT {
        return in_hand.map(|_| Transition::Continue);
    }
    // Whoever has the items wins the next fight, so those come first.
    if !has_a_gun(bot) || !memory.may_pursue(now) || memory.shop(bot, above, None).is_some() {
        return None;
    }
    // With noises all round, a bot that turned to each would get nowhere.
    if in_hand.is_some() && now < memory.next_change_of_course {
        return Some(Transition::Continue);
    }
    memory.next_change_of_course = now + COURSE_SECONDS;
    if in_hand.is_some_and(|old| old.enemy == lead.enemy && old.place.distance(lead.place) < STALE_PLACE * 2.0) {
        return Some(Transition::Continue);
    }
    let reason = match lead.heard {
        None => "went out of sight",
        Some(NoiseKind::Shot) => "heard a shot",
        Some(NoiseKind::Footstep) => "heard footsteps",
        Some(NoiseKind::Pickup) => "heard a pickup",
        Some(NoiseKind::Door) => "heard a door",
        Some(NoiseKind::Body) => "heard someone",
        Some(NoiseKind::Blow) => "was hit from there",
    };
    Some(pursue(bot, above, Pursue::after(bot, lead.enemy, lead.place, lead.velocity)?, reason))
}

fn pursue(bot: &Situation, above: Above, mut pursuit: Pursue, reason: &'static str) -> Transition {
    let kept = above.find::<Pursue>().map(|old| old.place).filter(|old| old.distance(pursuit.place) < STALE_PLACE);
    pursuit.place = kept.unwrap_or(pursuit.place);
    let name = bot.knowledge.name_of(pursuit.enemy);
    above.keep_or_start(pursuit, "pursuing", name, reason)
}
