//! A burst of speed along the path, to get away, to close in or to get on: a gauss jump, or a long jump with the back
//! turned on an enemy.

use super::trajectory::ends_on_the_way;
use crate::bot::behaviour::{Fire, Look, Priority, Situation, gauss_gun};
use crate::map::Hull;
use crate::physics::{Buttons, GAUSS_CHARGE_SECONDS, GAUSS_LEAST_PITCH, JUMP_SPEED, SECOND_FIRE, View, gauss_push};
use glam::Vec3;

/// A dash needs this much straight way ahead, in units, with a gauss gun and with the long jump.
const GAUSS_WAY: f32 = 480.0;
const LONG_JUMP_WAY: f32 = 380.0;
/// A level shot may glance off a wall, with a blast that reaches this far, in units.
const GLANCING_DISTANCE: f32 = 260.0;
/// Rounds are spent on mere travel only by one who has this many.
const AMPLE_ROUNDS: u32 = 50;
/// A dash that has not been made after this long is given up, and no other is begun for that long. In seconds.
const PATIENCE_SECONDS: f64 = 0.9;
const REST_SECONDS: f64 = 2.0;
/// Ample time to draw the gun, in seconds.
const DRAWING_SECONDS: f64 = 1.5;
/// The way leads from an enemy, or to one, within this cosine.
const DIRECT_COSINE: f32 = 0.6;
const AIMED_COSINE: f32 = 0.995;
/// With more health than this, a bot keeps its gun on an enemy whom it is leaving.
const FLEEING_HEALTH: f32 = 40.0;
/// An enemy who is further off than this is closed in on, in units.
const CLOSING_DISTANCE: f32 = 700.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Motive {
    Escape,
    Attack,
    Travel,
}

#[derive(Debug, Clone, Copy)]
enum Method {
    /// With the weapon's id, and how many degrees down it is fired.
    Gauss(usize, f32),
    LongJump,
}

#[derive(Clone, Copy)]
struct Attempt {
    motive: Motive,
    method: Method,
    chosen_at: f64,
    /// When the gun began to charge.
    ready_at: f64,
}

#[derive(Default)]
pub(super) struct Dash {
    under_way: Option<Attempt>,
    next_thought: f64,
    /// It has jumped, and lets go of the charge on this tick with these eyes.
    release: Option<(usize, Vec3)>,
}

fn motive_of(bot: &Situation, heading: Vec3) -> Option<Motive> {
    let enemy = bot.target().map(|(_, seen)| seen.origin);
    let Some(place) = enemy.or(bot.targeting.lead.map(|lead| lead.place)) else { return Some(Motive::Travel) };
    let (way, distance) = (place - bot.me.origin).normalize_and_length();
    match way.dot(heading) {
        cosine if cosine < -DIRECT_COSINE && enemy.is_some() && bot.here.health < FLEEING_HEALTH => {
            Some(Motive::Escape)
        }
        cosine if cosine > DIRECT_COSINE && distance > CLOSING_DISTANCE && enemy.is_none() => Some(Motive::Attack),
        _ => None,
    }
}

fn looking_back(heading: Vec3, pitch: f32) -> View {
    View { pitch, ..View::along(-heading) }
}

/// Whether a shot with that view and charge, and a jump from that run, would end on the way to `corner`.
fn is_a_safe_shot(bot: &Situation, view: View, (run, charge_seconds): (Vec3, f32), corner: Vec3) -> bool {
    let eyes = bot.me.eyes();
    let is_clear = || bot.here.scene.trace(Hull::Point, eyes, eyes + view.forward() * GLANCING_DISTANCE).is_clear();
    let velocity = run.with_z(JUMP_SPEED) + gauss_push(view, charge_seconds);
    let has_no_ally_behind =
        bot.knowledge.allies.iter().all(|ally| (ally.centre() - eyes).normalize_or_zero().dot(view.forward()) < 0.9);
    (view.pitch > GAUSS_LEAST_PITCH - 3.0 || has_no_ally_behind && is_clear())
        && ends_on_the_way(&bot.here, velocity, corner, 0.0)
}

impl Dash {
    /// Call at each decision, with the corner that a plain walk leads to. Returns whether the bot takes off.
    pub fn assist(&mut self, bot: &mut Situation, corner: Option<Vec3>) -> bool {
        if let Some((gun, look)) = self.release.take() {
            bot.requests.look(Priority::Traversal, Look::Along(look));
            bot.requests.fire(Priority::Traversal, Fire::Manual(gun, Buttons::empty()));
            return true;
        }
        if self.under_way.is_none() && bot.is_reviewing && bot.now >= self.next_thought {
            let begin = |(motive, method)| Attempt { motive, method, chosen_at: bot.now, ready_at: bot.now };
            self.under_way = corner.and_then(|corner| Self::think(bot, corner)).map(begin);
        }
        let Some(attempt) = &mut self.under_way else { return false };
        if matches!(attempt.method, Method::Gauss(gun, _) if !bot.gunner.has_in_hand(&bot.knowledge.hud, gun, bot.now))
        {
            attempt.ready_at = bot.now;
        }
        let Attempt { motive, method, chosen_at, ready_at } = *attempt;
        let (me, seconds) = (bot.me, bot.now - ready_at);
        let is_still_wanted = ready_at - chosen_at < DRAWING_SECONDS
            && seconds < PATIENCE_SECONDS
            && (motive == Motive::Escape || bot.targeting.target.is_none());
        self.next_thought = bot.now + REST_SECONDS;
        let Some(corner) = corner.filter(|_| is_still_wanted) else {
            self.under_way = None;
            // Letting go would fire it. Drawing another weapon ends the charge.
            if let (Method::Gauss(gun, _), true) = (method, seconds > 0.0) {
                let other = bot.knowledge.hud.carried_weapons().find(|weapon| weapon.id != gun);
                bot.requests.client_command = other.map(|weapon| weapon.command.clone());
            }
            return false;
        };
        let heading = (corner - me.feet()).with_z(0.0).normalize_or_zero();
        let look = if let Method::Gauss(_, pitch) = method { looking_back(heading, pitch).forward() } else { heading };
        bot.requests.look(Priority::Ability, Look::Along(look));
        let is_ready = me.on_ground()
            && !me.crouched
            && !me.old_buttons.contains(Buttons::JUMP)
            && me.view.forward().dot(look) > AIMED_COSINE;
        let Method::Gauss(gun, _) = method else {
            // The jump itself is made as any other is, once the eyes are on the way.
            self.under_way = self.under_way.filter(|_| !me.is_airborne());
            bot.is_reviewing |= is_ready;
            return false;
        };
        bot.requests.fire(Priority::Ability, Fire::Manual(gun, SECOND_FIRE));
        if is_ready
            && seconds as f32 >= *GAUSS_CHARGE_SECONDS.start()
            && is_a_safe_shot(bot, me.view, (me.velocity, seconds as f32), corner)
        {
            bot.requests.hold(Buttons::JUMP, true);
            bot.report(["gauss-jumped away", "gauss-jumped to attack", "gauss-jumped along"][motive as usize]);
            (self.under_way, self.release) = (None, Some((gun, me.view.forward())));
        }
        false
    }

    pub fn is_charging(&self) -> bool {
        matches!(self.under_way, Some(Attempt { method: Method::Gauss(..), .. })) || self.release.is_some()
    }

    fn think(bot: &Situation, corner: Vec3) -> Option<(Motive, Method)> {
        let (hud, me) = (&bot.knowledge.hud, bot.me);
        let (heading, distance) = (corner - me.feet()).with_z(0.0).normalize_and_length();
        let is_free = distance > LONG_JUMP_WAY
            && bot.navigator.agility.top_speed > 0.0
            && !me.crouched
            && bot.gunner.charged(bot.now) == 0.0
            && !bot.knowledge.hazards.has_a_beam_near(me.origin);
        let motive = is_free.then(|| motive_of(bot, heading))??;
        let gun = gauss_gun(bot.catalogue, hud).map(|gun| gun.id).filter(|&gun| match motive {
            Motive::Escape => bot.gunner.is_ready_with(hud, gun, bot.now),
            _ => bot.requests.firing().is_none() && hud.with_id(gun).is_some_and(|it| hud.spare(it) >= AMPLE_ROUNDS),
        });
        let by_gauss = gun.and_then(|gun| {
            let charge = *GAUSS_CHARGE_SECONDS.start();
            let delay = charge + if hud.has_drawn(gun) { 0.0 } else { bot.catalogue.tempo.draw_seconds };
            let way_left = Some(distance - bot.here.graph.speed * delay).filter(|&left| left > GAUSS_WAY)?;
            let fits = |&pitch: &f32| {
                is_a_safe_shot(
                    bot,
                    looking_back(heading, pitch),
                    (heading * bot.here.graph.speed, charge),
                    me.feet() + heading * way_left,
                )
            };
            [GAUSS_LEAST_PITCH, 0.0].into_iter().find(fits).map(|pitch| Method::Gauss(gun, pitch))
        });
        let by_long_jump = (motive == Motive::Escape && me.has_long_jump && me.on_ground()).then_some(Method::LongJump);
        Some((motive, by_gauss.or(by_long_jump)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bot::fixture::{Bench, ENEMY, START};

    const GAUSS: usize = 9;

    fn armed(rounds: u32) -> Bench {
        let mut bench = Bench::new();
        bench.navigator.agility.top_speed = 700.0;
        bench.give(GAUSS, "weapon_gauss", None, rounds);
        bench
    }

    /// For how many ticks the gun is charged on a way so many units east, and whether the bot then takes off.
    fn dash(bench: &mut Bench, way: f32) -> (usize, bool) {
        let (mut dash, mut charged) = (Dash::default(), 0);
        bench.notice();
        let takes_off = (0..90).any(|_| {
            bench.now += 1.0 / 60.0;
            let (takes_off, requests) = bench.with_situation(|bot, _| {
                (dash.assist(bot, Some(START + Vec3::X * way)), std::mem::take(&mut bot.requests))
            });
            charged += usize::from(requests.firing() == Some(Fire::Manual(GAUSS, SECOND_FIRE)));
            bench.me.view =
                requests.looking().map_or(bench.me.view, |(_, look)| View::along(look.direction_from(Vec3::ZERO)));
            takes_off
        });
        (charged, takes_off)
    }

    #[test]
    fn a_long_way_is_begun_with_the_shortest_charge_fired_backwards() {
        let mut bench = armed(80);
        assert!(matches!(dash(&mut bench, 1500.0), (33..=36, true)));
        assert!(bench.me.view.forward().x < -0.8);
    }

    #[test]
    fn no_rounds_are_spent_on_a_short_way_or_by_one_who_has_few_unless_it_is_fleeing() {
        assert_eq!([dash(&mut armed(80), 500.0), dash(&mut armed(30), 1500.0)], [(0, false); 2]);
        let flees = |health| {
            let mut bench = armed(30);
            bench.stand(START, Vec3::Y * START.y);
            bench.put(ENEMY, START - Vec3::X * 350.0);
            bench.health = health;
            dash(&mut bench, 1500.0).1
        };
        assert_eq!([20.0, 100.0].map(flees), [true, false]);
    }
}
