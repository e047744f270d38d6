//! What to do about an enemy, in sight or out of it: fight, retreat or pursue.

use super::behaviour::Behaviour;
use super::errands::PRESSING_APPEAL;
use super::fighter::Fighter;
use super::handling::THROW_SECONDS;
use super::ordnance::Use;
use super::rulebook::Kind;
use super::supplies::Pick;
use super::wandering::draw_places;
use crate::bot::{Bot, Glimpse, Lead, NoiseKind, Outlook};
use crate::map::Hull;
use crate::movement::Context;
use glam::Vec3;

/// A bot whose best gun is worth less than this looks for another before it looks for a fight.
const WELL_ARMED: f32 = 40.0;
/// With less health and armour than this together, it breaks off a fight.
const BADLY_HURT: f32 = 30.0;
/// A pursuit changes course when the enemy is this far from where it was, in units.
const STALE_PLACE: f32 = 160.0;
/// A pursuit of someone unseen keeps its course for at least this long, in seconds.
const COURSE_SECONDS: f64 = 1.5;
const OTHER_FLOOR_HEIGHT: f32 = 160.0;

const NO_ROOM: &str = "has no room to dodge";

impl Fighter {
    /// With an enemy in sight. The bot shoots at it whatever its legs are doing.
    pub(super) fn face(&mut self, bot: &mut Bot, cx: &mut Context, outlook: Outlook, enemy: usize, seen: &Glimpse) {
        let name = &outlook.around.figures[enemy].name;
        let is_melee = self.gunner.choice.is_some_and(|choice| choice.fire.kind == Kind::Melee);
        let is_near = seen.origin.distance(cx.me.origin) < 200.0;
        if !self.is_armed(outlook) {
            return self.go_about(bot, cx, outlook);
        }
        if Self::is_badly_hurt(cx, outlook) && !is_near && self.retreat(bot, cx, outlook, enemy, seen.origin) {
            return;
        }
        if self.deliberation.firepower < WELL_ARMED && !(is_melee && is_near) {
            let is_on_the_way = matches!(self.activity.behaviour, Behaviour::Collect(_));
            let least = if is_melee { 0.0 } else { PRESSING_APPEAL * if is_on_the_way { 0.6 } else { 1.0 } };
            let is_pressing = |pick: &Pick| pick.appeal > least && outlook.around.sites[pick.site].fixture.is_none();
            if let Some(pick) = self.shop(cx, outlook, None).filter(is_pressing) {
                return self.collect(bot, outlook, pick);
            }
        }
        let reason = if is_melee {
            "has only a melee weapon"
        } else if !cx.world.scene.has_line_of_fire(cx.me.eyes(), seen.origin + seen.head)
            && !cx.world.scene.has_line_of_fire(cx.me.eyes(), seen.origin + seen.chest)
        {
            "has no line of fire"
        } else if cx.me.is_swimming() || cx.me.on_ladder || cx.now < self.deliberation.no_room_until {
            NO_ROOM
        } else {
            return self.take_up(bot, Behaviour::Fight(enemy), name, "is in sight");
        };
        let is_travelling = matches!(self.activity.behaviour, Behaviour::Collect(_) | Behaviour::Roam(_));
        if cx.now < self.deliberation.no_pursuit_until || is_travelling && reason == NO_ROOM {
            return self.go_about(bot, cx, outlook);
        }
        match floor_under(cx, seen.origin, Vec3::ZERO) {
            Some(place) => self.pursue(bot, enemy, place, name, reason),
            None => self.go_about(bot, cx, outlook),
        }
    }

    /// With an enemy out of sight. False if the bot has better things to do.
    pub(super) fn follow_up(&mut self, bot: &mut Bot, cx: &mut Context, outlook: Outlook, lead: Lead) -> bool {
        if matches!(self.activity.behaviour, Behaviour::Retreat(_)) {
            return true;
        }
        let floor = lead.place - Hull::Standing.lift() * 0.8;
        let is_fresh = cx.now - lead.time < 2.0 && lead.enemy != 0;
        if is_fresh && cx.now >= self.deliberation.next_throw && cx.me.on_ground() && self.gunner.charged(cx.now) == 0.0
        {
            self.deliberation.next_throw = cx.now + THROW_SECONDS / 6.0;
            let grenade = Use::grenade(cx, outlook, &self.rulebook, floor);
            let weapon = grenade.or_else(|| Use::toss(cx, outlook, &self.rulebook, &self.hazards, floor));
            if let Some(weapon) = weapon {
                self.deliberation.next_throw = cx.now + THROW_SECONDS * 2.0;
                self.start_using(bot, outlook, weapon, "an enemy is behind cover");
                return true;
            }
        }
        let is_fit = self.deliberation.firepower >= WELL_ARMED && !Self::is_badly_hurt(cx, outlook);

        let least = if is_fit { PRESSING_APPEAL } else { 0.0 };
        // A noise from another floor may be a long way round.
        if lead.heard.is_some() && (lead.place.z - cx.me.origin.z).abs() > OTHER_FLOOR_HEIGHT {
            return matches!(self.activity.behaviour, Behaviour::Pursue { .. });
        }
        if !self.is_armed(outlook)
            || cx.now < self.deliberation.no_pursuit_until
            || self.shop(cx, outlook, None).is_some_and(|pick| pick.appeal > least)
        {
            return false;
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
        // With noises all round, a bot that turned to each would get nowhere.
        if matches!(self.activity.behaviour, Behaviour::Pursue { .. })
            && cx.now < self.deliberation.next_change_of_course
        {
            return true;
        }
        self.deliberation.next_change_of_course = cx.now + COURSE_SECONDS;
        let is_known = matches!(self.activity.behaviour, Behaviour::Pursue { enemy, .. } if enemy == lead.enemy);
        let (place, reason) = match self.activity.behaviour {
            Behaviour::Pursue { place, .. } if is_known && place.distance(lead.place) < STALE_PLACE * 2.0 => {
                (place, self.activity.reason)
            }
            _ => match floor_under(cx, lead.place, lead.velocity) {
                Some(place) => (place, reason),
                None => return false,
            },
        };
        let name = if lead.enemy == 0 { "someone" } else { &outlook.around.figures[lead.enemy].name };
        self.pursue(bot, lead.enemy, place, name, reason);
        true
    }

    fn is_armed(&self, outlook: Outlook) -> bool {
        self.gunner.choice.is_some() || outlook.hud.holds_an_unlisted_weapon()
    }

    fn is_badly_hurt(cx: &Context, outlook: Outlook) -> bool {
        cx.health + outlook.hud.armour < BADLY_HURT
    }

    fn pursue(&mut self, bot: &mut Bot, enemy: usize, place: Vec3, name: &str, reason: &'static str) {
        let place = match self.activity.behaviour {
            Behaviour::Pursue { place: old, .. } if old.distance(place) < STALE_PLACE => old,
            _ => place,
        };
        self.take_up(bot, Behaviour::Pursue { enemy, place }, name, reason);
    }

    /// Makes for an item or a place that lies away from an enemy. False if there is none.
    fn retreat(&mut self, bot: &mut Bot, cx: &mut Context, outlook: Outlook, enemy: usize, threat: Vec3) -> bool {
        if matches!(self.activity.behaviour, Behaviour::Retreat(_)) {
            return true;
        }
        let Some(here) = cx.baked_underfoot() else { return false };
        let away = (here.point - threat).normalize_or_zero();
        let leads_away = |place: &Vec3| (*place - here.point).dot(away) > 100.0;
        let item = self.shop(cx, outlook, Some(threat)).map(|pick| outlook.around.sites[pick.site].spot.point);
        let place = item.filter(leads_away).or_else(|| draw_places(cx, outlook).into_iter().find(leads_away));
        place
            .map(|place| {
                self.take_up(bot, Behaviour::Retreat(place), &outlook.around.figures[enemy].name, "badly hurt")
            })
            .is_some()
    }
}

/// The floor under an enemy, and a little further the way that it was going.
fn floor_under(cx: &Context, origin: Vec3, velocity: Vec3) -> Option<Vec3> {
    const FOLLOW_SECONDS: f32 = 0.5;
    let spot = cx.baked.mesh.nearest(origin - Hull::Standing.lift(), 64.0, -96.0..32.0)?;
    let end = cx.baked.mesh.walk(spot, (spot.point + velocity * FOLLOW_SECONDS).truncate()).0;
    cx.baked.is_fit_to_visit(end).then_some(end.point)
}
