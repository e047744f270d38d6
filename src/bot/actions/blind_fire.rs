//! Shots at an enemy who is out of sight: a charge through a wall, and a blast round a corner.

use crate::bot::behaviour::{Fire, Mark, Priority, Situation};
use crate::bot::catalogue::{FireKind, FireMode, Trigger};
use crate::bot::combat::{Choice, Flight, has_room_for_recoil, usable};
use crate::bot::locale::Locale;
use crate::bot::perception::Lead;
use crate::map::Hull;
use glam::Vec3;

/// A sign is shot at while it is this fresh, in seconds, and this near, in units. One further off is placed too roughly.
const FRESH_SECONDS: f64 = 0.8;
const FURTHEST_SIGN: f32 = 800.0;
/// A charge is begun for a sign this near, in units.
const CHARGING_DISTANCE: f32 = 700.0;
/// A beam glances off a wall that it meets at more than 60° from square on. This leaves a margin.
const PIERCING_COSINE: f32 = 0.6;
/// A beam loses a point of damage for each unit of wall, and bursts beyond it, this many units wide for each that is left.
const BURST_RADIUS_A_POINT: f32 = 1.75;
/// No blind shot is fired for less damage than this.
const LEAST_DAMAGE: f32 = 45.0;
/// A smaller blast does not reach round a corner, in units.
const LEAST_BLAST: f32 = 200.0;
/// A blast is aimed at the enemy's feet, or beside them by these shares of its reach.
const SIDESTEPS: [f32; 3] = [0.0, 0.4, -0.4];
/// The blast ends at least this far short of the bot, and the aim may be this far off. In units.
const BLAST_MARGIN: f32 = 60.0;
const AIM_RADIUS: f32 = 24.0;

/// What a full charge should do to someone at `place` behind a wall. `None` if it would not come out on that side.
fn damage_through_a_wall(here: &Locale, fire: &FireMode, place: Vec3) -> Option<f32> {
    let (eyes, scene) = (here.me.eyes(), here.scene);
    let (entry, forward) = (scene.trace(Hull::Point, eyes, place), (place - eyes).normalize_or_zero());
    if entry.is_clear() || -entry.normal.dot(forward) < PIERCING_COSINE {
        return None;
    }
    // A beam that a wall is too thick for hits whoever fired it.
    let exit = Some(scene.trace(Hull::Point, place, eyes)).filter(|exit| !exit.start_solid)?.end;
    let thickness = Some(entry.end.distance(exit)).filter(|&thickness| thickness < fire.pierces)?;
    let damage = fire.damage - thickness - exit.distance(place) / BURST_RADIUS_A_POINT;
    // The burst reaches round the edge of a thin wall.
    (!scene.has_line_of_fire(exit + forward * 8.0, here.me.origin)).then_some(damage)
}

/// Where to aim a missile so that its blast reaches someone at `place`, and not the bot.
fn point_for_a_blast(here: &Locale, fire: &FireMode, place: Vec3) -> Option<Vec3> {
    let (eyes, floor) = (here.me.eyes(), place - Hull::Standing.lift());
    let across = Vec3::Z.cross(place - eyes).normalize_or_zero() * fire.blast;
    SIDESTEPS.into_iter().map(|share| floor + across * share).find(|&point| {
        Flight::lobbed(eyes, point, fire.speed, here.graph.rules.gravity * fire.gravity).is_some_and(|flight| {
            let burst = flight.landing(here.scene).move_towards(eyes, 8.0);
            fire.damage * (1.0 - burst.distance(place) / fire.blast) > LEAST_DAMAGE
                && burst.distance(eyes) > fire.blast + BLAST_MARGIN
                && here.scene.has_line_of_fire(burst, place)
        })
    })
}

/// The way of firing the weapon in hand that reaches what the bot cannot see.
fn indirect_fire(bot: &Situation) -> Option<Choice> {
    let hud = &bot.knowledge.hud;
    let reaches = |fire: &FireMode| match fire.kind {
        FireKind::Charge => fire.pierces > 0.0,
        FireKind::Missile => fire.blast >= LEAST_BLAST && fire.trigger != Trigger::Laser,
        _ => false,
    };
    let charging = bot.targeting.weapon.filter(|_| bot.gunner.charged(bot.now) > 0.0);
    let mut choices = charging.into_iter().chain(usable(bot.catalogue, hud).map(|(choice, _)| choice));
    choices.find(|it| hud.has_drawn(it.id) && it.fire.is_gun() && reaches(&it.fire))
}

#[derive(Default)]
pub(crate) struct BlindFire {
    shot: Option<(Choice, Vec3)>,
    is_charging: bool,
    is_aiming: bool,
}

impl BlindFire {
    fn review(&mut self, bot: &Situation) {
        (self.shot, self.is_charging) = (None, false);
        let (here, knowledge) = (&bot.here, &*bot.knowledge);
        // A team-mate may be behind the wall too.
        let may_hurt_a_friend = knowledge.can_hurt_friends();
        let Some(gun) = indirect_fire(bot).filter(|_| !may_hurt_a_friend && !bot.me.is_swimming()) else { return };
        let distance = |sign: &Lead| sign.place.distance(bot.me.origin);
        let is_fresh =
            |sign: &Lead| sign.enemy != 0 && bot.now - sign.time < FRESH_SECONDS && distance(sign) < FURTHEST_SIGN;
        let signs = || knowledge.enemies.signs(bot.now).filter(is_fresh);
        let mut places = signs().map(|sign| sign.place + sign.velocity.with_z(0.0) * (bot.now - sign.time) as f32);
        let point = if gun.fire.kind == FireKind::Charge {
            self.is_charging = signs().any(|sign| distance(&sign) < CHARGING_DISTANCE);
            places.find(|&place| {
                damage_through_a_wall(here, &gun.fire, place) > Some(LEAST_DAMAGE) && has_room_for_recoil(here, place)
            })
        } else {
            places.find_map(|place| point_for_a_blast(here, &gun.fire, place))
        };
        self.shot = point.map(|point| (gun, point));
    }

    /// Call at each decision with no target.
    pub fn assist(&mut self, bot: &mut Situation) {
        if bot.is_reviewing {
            self.review(bot);
        }
        bot.requests.lies_in_wait |= self.is_charging;
        bot.report_while(self.shot.is_some(), &mut self.is_aiming, "aimed at an enemy behind cover");
        if let Some((gun, point)) = self.shot {
            bot.requests.fire(Priority::Task, Fire::At(Some(gun), Mark::Point(point, AIM_RADIUS)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bot::fixture::{Bench, ENEMY, ME};
    use crate::world::Noise;
    use surefoot_maps::MapWriter;

    /// The bot is at `own`, and hears an enemy who is just east of a wall that runs north from the middle of a room.
    fn hearing(class: &str, thickness: i32, own: [f32; 2], prepare: impl FnOnce(&mut Bench)) -> Option<Vec3> {
        let mut map = MapWriter::room([0, 0, 0], [1600, 1600, 300]);
        map.block([800 - thickness, 800, 0], [800, 1600, 300]).spawn([100, 100, 0]);
        let (own, enemy) = (Vec3::new(own[0], own[1], 0.0), Vec3::new(880.0, 860.0, 0.0));
        let mut bench = Bench::on(&map, own);
        bench.give(9, class, None, 50);
        bench.put(ENEMY, enemy);
        prepare(&mut bench);
        bench.notice_amid(|snapshot| snapshot.add_noise(Noise::footstep(enemy + Hull::Standing.lift(), ENEMY)));
        assert_eq!(bench.targeting.target, None);
        bench.with_situation(|bot, _| {
            BlindFire::default().assist(bot);
            let Some(Fire::At(_, Mark::Point(point, _))) = bot.requests.firing() else { return None };
            Some(point - enemy)
        })
    }

    #[test]
    fn a_charge_is_aimed_through_a_wall_only_if_that_is_thin_and_nearly_square_on() {
        let aim = |(thickness, own)| hearing("weapon_gauss", thickness, own, |_| {});
        assert!(aim((32, [500.0, 900.0])).unwrap().length() < 80.0);
        assert_eq!([(220, [500.0, 900.0]), (32, [740.0, 1300.0])].map(aim), [None; 2]);
    }

    #[test]
    fn a_blast_is_aimed_past_the_end_of_a_wall_unless_it_would_reach_the_bot() {
        let aim = |own| hearing("weapon_rpg", 32, own, |_| {});
        assert!(aim([400.0, 800.0]).unwrap().y < -40.0);
        assert_eq!(aim([700.0, 830.0]), None);
    }

    #[test]
    fn nothing_is_fired_blindly_where_it_could_hurt_a_friend() {
        let in_a_team = |bench: &mut Bench| {
            (bench.snapshot.players[ME].team, bench.snapshot.has_friendly_fire) = (Some(0), true);
        };
        assert_eq!(hearing("weapon_gauss", 32, [500.0, 900.0], in_a_team), None);
    }
}
