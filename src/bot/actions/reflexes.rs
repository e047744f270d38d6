//! What interrupts any action in any game: a hazard, something that will go off, a flash, a mine's beam, or an obstacle that needs a blast.

use super::evade::{Evade, Shelter, danger};
use super::throw::Throw;
use crate::bot::behaviour::{Above, Action, Fire, Look, Mark, Move, Priority, Situation, Start, Transition};
use crate::bot::catalogue::{FireKind, Trigger};
use crate::bot::combat::{Choice, usable};
use crate::movement::Intent;
use crate::physics::Buttons;
use crate::world::{ObjectKind, Role};
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

/// How far along its path a bot minds the beams of mines, in units. Crouching takes most of that.
const BEAM_LOOK_AHEAD: f32 = 170.0;
/// It stops this far short of a beam until it has crouched, in units.
const BEAM_WAITING_DISTANCE: f32 = 64.0;
/// A breach is given up after this long, and no other is begun for as long, in seconds.
const BREACH_SECONDS: f64 = 12.0;
/// A search for a refuge may cover the whole map, so it is made at most this often, in seconds.
const REFUGE_SECONDS: f64 = 0.7;
const FAILED_REFUGE_SECONDS: f64 = 3.0;

#[derive(Default)]
pub(crate) struct Reflexes {
    is_near_a_beam: bool,
    /// Where its way passes under one.
    low_passage: Option<Vec3>,
    next_breach: f64,
    /// Where to run to from the hazard that the bot is in.
    pub refuge: Option<Vec3>,
    next_search: f64,
    is_turning_away: bool,
}

impl Reflexes {
    pub fn may_look_for_a_refuge(&mut self, now: f64, stack: Above) -> bool {
        let is_due = now >= self.next_search && !stack.has::<Shelter>();
        if is_due {
            self.next_search = now + REFUGE_SECONDS;
        }
        is_due
    }

    /// Call when a trip has failed. If it was to a refuge, the search would find the same one.
    pub fn put_off_the_search(&mut self, now: f64) {
        self.next_search = now + FAILED_REFUGE_SECONDS;
    }

    /// The action to suspend all others for. If it also asks to avoid a place, the trip in hand is to be given up.
    pub fn check(&mut self, bot: &mut Situation, to_be_blasted: Option<Vec3>) -> Option<Start> {
        let now = bot.now;
        if let Some(refuge) = self.refuge.take() {
            return Some(Start::new(Shelter(refuge), "sheltering", "", "a hazard is on, or is about to be"));
        }
        if let Some(point) = to_be_blasted.filter(|_| now >= self.next_breach) {
            self.next_breach = now + BREACH_SECONDS / 4.0;
            return Breach::of(bot, point)
                .map(|breach| Start::new(breach, "breaching", "", "it has only a blast to break that with"));
        }
        // A route may turn towards a near beam at any moment.
        if !bot.is_reviewing && !self.is_near_a_beam {
            return None;
        }
        if let Some(place) = self.mind_the_beams(bot) {
            bot.requests.avoid = Some(place);
            return Some(Start::new(
                Evade::new(place, now + 0.5),
                "evading",
                "a tripmine",
                "its beam is across the way",
            ));
        }
        let (from, role) = danger(bot)?;
        let what = match role {
            Role::Grenade => "a grenade",
            Role::Satchel => "a satchel",
            _ => "a snark",
        };
        // A satchel may lie there for a long time.
        bot.requests.avoid = (role == Role::Satchel).then_some(from);
        Some(Start::new(Evade::new(from, now + 0.4), "evading", what, "is within its reach"))
    }

    /// Whether a beam or a flash may call for something on any tick.
    pub fn are_alert(&self, bot: &Situation) -> bool {
        self.is_near_a_beam || bot.knowledge.objects.of_kind(ObjectKind::Flash).next().is_some()
    }

    /// Call after the actions.
    pub fn assist(&mut self, bot: &mut Situation) {
        let is_turning_away = turn_from_a_flash(bot);
        bot.report_while(is_turning_away, &mut self.is_turning_away, "turned from a flash");
        let (Some(place), me) = (self.low_passage, bot.me) else { return };
        bot.requests.hold(Buttons::DUCK, true);
        if !me.crouched && (1.0..BEAM_WAITING_DISTANCE).contains(&place.distance(me.feet())) {
            bot.requests.go(Priority::Ability, Move::Pause(Intent::default()));
        }
    }

    /// Where the path meets a beam that cannot be ducked under.
    fn mind_the_beams(&mut self, bot: &Situation) -> Option<Vec3> {
        let (hazards, feet) = (&bot.knowledge.hazards, bot.me.feet());
        let (mut from, mut left) = (feet, BEAM_LOOK_AHEAD);
        let mut legs = bot.navigator.way_ahead().map_while(|corner| {
            let leg = (left > 0.0).then(|| [from, from.move_towards(corner, left)])?;
            (from, left) = (corner, left - from.distance(corner));
            Some(leg)
        });
        let crossing = hazards.mines().next().and_then(|_| legs.find_map(|[from, to]| hazards.beam_across(from, to)));
        // A straight leg runs above the floor before a ramp, which would make a beam seem lower than it is.
        let on_the_floor = |place: Vec3| {
            let floor = bot.here.floor_under(place + Vec3::Z * bot.here.graph.rules.step_size)?.point;
            hazards.beam_across(floor, floor)
        };
        let crossing = crossing.map(|it| on_the_floor(it.place).unwrap_or(it));
        let mut passages = crossing.into_iter().chain(hazards.beam_across(feet, feet));
        self.low_passage = passages.find(|it| it.can_be_ducked).map(|it| it.place);
        self.is_near_a_beam = hazards.has_a_beam_within(feet, BEAM_LOOK_AHEAD);
        crossing.filter(|crossing| !crossing.can_be_ducked && !bot.navigator.is_mid_traversal()).map(|it| it.place)
    }
}

/// An enemy in sight keeps the eyes, as turning from it would be the worse blindness.
fn turn_from_a_flash(bot: &mut Situation) -> bool {
    let mut flashes = bot.knowledge.objects.of_kind(ObjectKind::Flash);
    let Some(flash) = flashes.find(|flash| bot.now - flash.first_seen > f64::from(bot.skill.reaction)) else {
        return false;
    };
    let away = (bot.me.eyes() - flash.object.origin).with_z(0.0);
    bot.requests.look(Priority::Way, Look::Along(away.normalize_or(Vec3::X)));
    true
}

/// Stands back from something in the way, and breaks it with an explosive weapon.
struct Breach {
    /// Just outside it.
    point: Vec3,
    inward: Vec3,
    weapon: Choice,
    /// Until the bot is there.
    stand: Option<Vec3>,
    has_thrown: bool,
    until: f64,
}

impl Breach {
    fn of(bot: &Situation, struck: Vec3) -> Option<Self> {
        let (here, me) = (&bot.here, bot.me);
        let can_breach = |it: &Choice| {
            (it.fire.is_gun() || it.fire.kind == FireKind::Grenade)
                && matches!(it.fire.trigger, Trigger::First | Trigger::Second)
        };
        let weapons = usable(bot.catalogue, &bot.knowledge.hud).map(|(choice, _)| choice).filter(can_breach);
        let weapon = weapons.min_by_key(|it| (!it.fire.is_gun(), it.fire.blast as u32))?;
        let inward = (struck - me.eyes()).normalize_or_zero();
        let (point, clearance) =
            (struck - inward * 2.0, if weapon.fire.is_gun() { 1.2 } else { 1.8 } * weapon.fire.blast);
        let stands =
            [24.0, 120.0].into_iter().flat_map(|margin| (0..16).map(move |turn| (margin, turn as f32 / 16.0 * TAU)));
        let stands = stands.filter_map(|(margin, angle)| {
            let around = point.with_z(me.feet().z) + (Vec2::from_angle(angle) * (clearance + margin)).extend(0.0);
            let spot = here.graph.mesh.nearest(around, 16.0, -128.0..128.0)?;
            let eyes = spot.point + Vec3::Z * (me.body.standing.half_size().z * 2.0 - 8.0);
            (here.graph.is_fit_to_visit(spot) && here.scene.has_line_of_fire(eyes, point)).then_some(spot.point)
        });
        // Square on, a miss is least likely.
        let stand =
            stands.max_by(|a, b| (point - *a).normalize().dot(inward).total_cmp(&(point - *b).normalize().dot(inward)));
        Some(Self { point, inward, weapon, stand: Some(stand?), has_thrown: false, until: bot.now + BREACH_SECONDS })
    }
}

impl Action for Breach {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        if bot.now > self.until || bot.here.scene.has_line_of_fire(self.point, self.point + self.inward * 8.0) {
            return Transition::Done("it is broken, or will not break");
        }
        bot.requests.is_stationed = true;
        match self.stand.map(|stand| bot.travel(stand)) {
            Some(None) => {}
            Some(Some(Ok(()))) => self.stand = None,
            Some(Some(Err(cause))) => return Transition::Done(cause),
            None if self.weapon.fire.is_gun() => {
                bot.requests.fire(Priority::Way, Fire::At(Some(self.weapon), Mark::Point(self.point, 16.0)));
            }
            None if bot.is_reviewing && !self.has_thrown => {
                let throw = Throw::grenade(bot, self.point);
                return throw.map_or(Transition::Continue, |throw| {
                    Transition::SuspendFor(throw.start(bot, "it is in the way"))
                });
            }
            None => {}
        }
        Transition::Continue
    }

    fn after(&mut self, bot: &mut Situation, _: &dyn std::any::Any, _: &'static str) {
        // One grenade is given its fuse's time to do the work.
        (self.until, self.has_thrown) = (bot.now + f64::from(self.weapon.fire.interval), true);
    }

    fn is_committed(&self, bot: &Situation) -> bool {
        bot.targeting.target.is_none()
    }
}
