//! Grenades, satchels, snarks and tripmines: each is drawn, pointed, used once, and put away.

use super::pursue::leads_straight_to;
use crate::bot::behaviour::{Action, Fire, Look, Move, Priority, Situation, Start, Transition};
use crate::bot::catalogue::{FireKind, FireMode};
use crate::bot::combat::{Choice, Flight, SECOND_FIRE, usable};
use crate::bot::locale::Locale;
use crate::map::{Hull, Owner, nearest_on_segment};
use crate::physics::{Buttons, View, throwing_velocity};
use glam::{Quat, Vec3};
use std::ops::{Range, RangeInclusive};

/// A use that has not begun by now is given up, and one that has, by twice that, in seconds.
const PATIENCE_SECONDS: f64 = 1.8;
/// A grenade is held for this long after its pin is pulled, in seconds, so that it bursts soon after it lands.
const COOKING_SECONDS: RangeInclusive<f32> = 0.55..=1.0;
const CLICK_SECONDS: f64 = 0.25;
/// A grenade takes on its thrower's speed, which should be under this, in units a second.
pub(super) const STILL_SPEED: f32 = 30.0;
const LINED_UP_COSINE: f32 = 0.996;
/// A mine is laid across a way that is no wider than this, and this far from any other, in units.
const WIDEST_PASSAGE: f32 = 320.0;
const MINE_SPACING: f32 = 500.0;
/// One snark is easily shot, so they are let go for this long, in seconds.
const VOLLEY_SECONDS: f64 = 1.3;
/// A toss needs this much open air, in units. It is tried straight at its place, and at these turns from that, in degrees.
const TOSSING_ROOM: f32 = 200.0;
const TOSSING_TURNS: [f32; 5] = [0.0, 20.0, -20.0, 40.0, -40.0];
/// A satchel takes on its thrower's speed, so it is flung from a run of this length, at this share of full speed.
const RUN_UP: f32 = 120.0;
const FLINGING_SHARE: f32 = 0.75;

pub(crate) struct Throw {
    /// The weapon's id.
    pub(super) id: usize,
    pub(super) kind: FireKind,
    /// Where to look. `None` for setting off a satchel.
    pub(super) direction: Option<Vec3>,
    button: Buttons,
    /// How long the button is held.
    hold_seconds: f64,
    /// The level speed that the weapon table gives a grenade on this course.
    table_speed: Option<f32>,
    /// The view of a grenade that can be held for as long as need be.
    exact: Option<View>,
    /// Where a flash is to go off.
    pub flash: Option<Vec3>,
    /// Where the run for a satchel leads.
    run_up: Option<Vec3>,
    rounds: u32,
    began: f64,
    pressed_at: Option<f64>,
}

pub(super) fn loaded(bot: &Situation, kind: FireKind) -> Option<Choice> {
    usable(bot.catalogue, &bot.knowledge.hud).map(|(choice, _)| choice).find(|choice| choice.fire.kind == kind)
}

/// Whether something could fly from the eyes to a point with room to spare, as no throw is exact.
fn has_open_air_to(here: &Locale, point: Vec3) -> bool {
    here.scene.trace(Hull::Crouched, here.me.origin.lerp(here.me.eyes(), 0.5), point).is_clear()
}

/// The level direction in which something that is tossed comes to where it has a line to the floor at `place`.
fn way_to_toss(here: &Locale, place: Vec3) -> Option<Vec3> {
    let (origin, body) = (here.me.origin, place + Vec3::Z * 20.0);
    let (straight, distance) = (place - origin).with_z(0.0).normalize_and_length();
    let ways = TOSSING_TURNS.into_iter().map(|degrees| Quat::from_rotation_z(degrees.to_radians()) * straight);
    ways.filter(|way| way.is_finite()).find(|&way| {
        let end = here.scene.trace(Hull::Point, origin, origin + way * distance).end - way * 16.0;
        has_open_air_to(here, origin + way * TOSSING_ROOM.min(distance * 0.7)) && here.scene.has_line_of_fire(end, body)
    })
}

/// Whether a friend is in the first stretch of a throw, or a step from it. A grenade would bounce off it.
pub(super) fn is_a_friend_in_the_way(bot: &Situation, view: View) -> bool {
    const STRETCH: f32 = 320.0;
    const STEP: f32 = 24.0;
    let eyes = bot.me.eyes();
    let end = eyes + throwing_velocity(view, 1.0).normalize() * STRETCH;
    bot.knowledge.allies.iter().any(|ally| {
        let nearest = nearest_on_segment(eyes, end, ally.centre());
        nearest != eyes && ally.distance(nearest) < STEP
    })
}

/// Whether a run to `end` is as fast as it is going to be.
fn is_at_speed(bot: &Situation, end: Vec3) -> bool {
    let (way, left) = (end - bot.me.feet()).with_z(0.0).normalize_and_length();
    left < RUN_UP / 3.0 || bot.me.velocity.dot(way) > bot.here.graph.speed * FLINGING_SHARE
}

pub(super) fn is_clear_of_own_satchels(bot: &Situation) -> bool {
    let friends = || bot.knowledge.allies.iter().map(|ally| ally.centre()).chain([bot.me.origin]);
    let mut satchels = bot.knowledge.hazards.own_satchels(bot.here.index());
    satchels.all(|satchel| friends().all(|friend| friend.distance(satchel.origin) > satchel.reach))
}

impl Throw {
    fn new(bot: &Situation, id: usize, kind: FireKind, direction: Option<Vec3>) -> Self {
        let hud = &bot.knowledge.hud;
        let (rounds, began) = (hud.with_id(id).map_or(0, |weapon| hud.rounds(weapon)), bot.now);
        let (button, hold_seconds) = (Buttons::ATTACK, CLICK_SECONDS);
        Self {
            id,
            kind,
            direction,
            button,
            hold_seconds,
            table_speed: None,
            exact: None,
            flash: None,
            run_up: None,
            rounds,
            began,
            pressed_at: None,
        }
    }

    /// A grenade whose fuse starts as it leaves the hand.
    pub(super) fn along(bot: &Situation, grenade: Choice, view: View, end: Option<Vec3>) -> Self {
        let hold_seconds = f64::from(*COOKING_SECONDS.start());
        Self {
            hold_seconds,
            exact: Some(view),
            flash: end.filter(|_| grenade.fire.kind == FireKind::Flash),
            ..Self::new(bot, grenade.id, FireKind::Grenade, Some(view.forward()))
        }
    }

    /// How far off a place may be for a weapon to be thrown at it, in units.
    pub(super) fn distances(fire: &FireMode) -> Option<Range<f32>> {
        match fire.kind {
            FireKind::Grenade => Some(fire.blast * 1.7..fire.blast * 3.2),
            FireKind::Satchel => Some(fire.speed * 0.5..fire.speed * 1.2),
            FireKind::Pest => Some(300.0..750.0),
            _ => None,
        }
    }

    /// A grenade for the floor at `place`, if one can get there, and land far enough from the bot and its friends.
    pub(super) fn grenade(bot: &Situation, place: Vec3) -> Option<Self> {
        let (Choice { id, fire }, here) = (loaded(bot, FireKind::Grenade)?, &bot.here);
        let (eyes, strength) = (here.me.eyes(), bot.knowledge.hazards.throw_strength.unwrap_or(1.0));
        let (view, flight) =
            Flight::thrown(eyes, place, fire.speed * strength, here.graph.rules.gravity * fire.gravity)?;
        let landing = flight.landing(here.scene);
        let is_worth_it = has_open_air_to(here, flight.at(flight.seconds / 3.0))
            && landing.distance(place) < fire.blast * 0.4
            && landing.distance(eyes) > Self::distances(&fire)?.start
            && bot.knowledge.allies.iter().all(|ally| ally.centre().distance(place) > fire.blast * 2.5);
        is_worth_it.then(|| Self {
            hold_seconds: (fire.interval - flight.seconds)
                .clamp(*COOKING_SECONDS.start(), *COOKING_SECONDS.end())
                .into(),
            table_speed: Some(flight.velocity.truncate().length() / strength),
            ..Self::new(bot, id, fire.kind, Some(view.forward()))
        })
    }

    /// A snark or a satchel, sent on ahead towards `place`.
    pub(super) fn toss(bot: &Situation, place: Vec3) -> Option<Self> {
        let (here, eyes, knowledge) = (&bot.here, bot.me.eyes(), &*bot.knowledge);
        let kinds = [
            (FireKind::Pest, !knowledge.is_in_a_team),
            (FireKind::Satchel, knowledge.hazards.own_satchels(here.index()).next().is_none()),
        ];
        let mut weapons = kinds.into_iter().filter_map(|(kind, is_allowed)| loaded(bot, kind).filter(|_| is_allowed));
        let is_in_sight = bot.targeting.target.is_some();
        // A satchel for an enemy out of sight is flung, and is a trap if it falls short.
        let distances = |fire: &FireMode| {
            Self::distances(&FireMode { kind: if is_in_sight { fire.kind } else { FireKind::Pest }, ..*fire })
        };
        let is_in_range = |it: &Choice| distances(&it.fire).is_some_and(|range| range.contains(&place.distance(eyes)));
        let Choice { id, fire } =
            weapons.find(is_in_range).filter(|_| place.z < eyes.z && !knowledge.can_hurt_friends())?;
        let direction = way_to_toss(here, place)?;
        let mut throw = Self::new(bot, id, fire.kind, Some(direction));
        if fire.kind == FireKind::Pest {
            throw.hold_seconds = VOLLEY_SECONDS;
        } else if !is_in_sight {
            throw.run_up = Some(bot.me.feet() + direction * RUN_UP).filter(|&end| leads_straight_to(here, end));
        }
        Some(throw)
    }

    /// A tripmine on the wall beside the bot, if its beam would span a passage at the height of the eyes. A bot with no
    /// gun lays one across any space.
    pub(super) fn mine(bot: &Situation) -> Option<Self> {
        let Choice { id, fire } = loaded(bot, FireKind::Mine)?;
        let (me, eyes, scene) = (bot.me, bot.me.eyes(), bot.here.scene);
        let is_free = bot.knowledge.hazards.mines().all(|mine| mine.origin.distance(eyes) > MINE_SPACING);
        if !is_free || !me.on_ground() || me.crouched || bot.knowledge.can_hurt_friends() {
            return None;
        }
        [me.view.right(), -me.view.right()].into_iter().find_map(|side| {
            let wall = scene.trace(Hull::Point, eyes, eyes + side * fire.range * 0.6);
            let is_flat = wall.hit == Some(Owner::Fixed) && wall.normal.dot(side) < -0.9 && wall.normal.z.abs() < 0.01;
            let is_passage =
                || !scene.has_line_of_fire(wall.end + wall.normal, wall.end + wall.normal * WIDEST_PASSAGE);
            let is_worth_it = is_flat && (bot.targeting.best_gun.is_none() || is_passage());
            is_worth_it.then(|| Self::new(bot, id, fire.kind, Some(-wall.normal)))
        })
    }

    /// Sets off the bot's satchels. Versions of the game differ over which button does that.
    pub(super) fn detonation(bot: &Situation) -> Option<Self> {
        let (knowledge, kind) = (&*bot.knowledge, FireKind::Satchel);
        let is_a_satchel =
            |class: &str| bot.catalogue.class_or_unknown(class).fires.iter().any(|fire| fire.kind == kind);
        let id = knowledge.hud.carried_weapons().find(|weapon| is_a_satchel(&weapon.class))?.id;
        let button = if knowledge.hazards.detonates_with_first_fire { Buttons::ATTACK } else { SECOND_FIRE };
        Some(Self { button, ..Self::new(bot, id, kind, None) })
    }

    pub(super) fn start(self, bot: &Situation, reason: &'static str) -> Start {
        let doing = match (self.direction, self.kind) {
            (None, _) => "detonating",
            (_, FireKind::Mine) => "laying",
            _ => "throwing",
        };
        let class = bot.knowledge.hud.with_id(self.id).map_or("", |weapon| &weapon.class);
        Start::new(self, doing, class, reason)
    }

    /// Whether it is too late to think better of it. A grenade that is put away with its pin out stays armed.
    pub(super) fn has_begun(&self) -> bool {
        self.pressed_at.is_some()
    }

    /// What to press, or `None` when it is over.
    fn buttons(&mut self, bot: &Situation) -> Option<Buttons> {
        let (hud, now) = (&bot.knowledge.hud, bot.now);
        let Some(pressed_at) = self.pressed_at else {
            let forward = bot.me.view.forward();
            let is_lined_up = self.direction.is_none_or(|wanted| forward.dot(wanted.normalize()) > LINED_UP_COSINE);
            let is_drawn = bot.gunner.has_in_hand(hud, self.id, now);
            self.run_up.take_if(|end| is_drawn && is_at_speed(bot, *end));
            self.pressed_at = (is_drawn && is_lined_up && self.run_up.is_none()).then_some(now);
            let is_safe = self.direction.is_some() || is_clear_of_own_satchels(bot);
            return (is_safe && now - self.began < PATIENCE_SECONDS).then_some(Buttons::empty());
        };
        let (left, held) = (hud.with_id(self.id).map_or(0, |weapon| hud.rounds(weapon)), now - pressed_at);
        let has_a_fight = bot.targeting.target.is_some() && bot.targeting.weapon.is_some();
        let goes_on = self.kind == FireKind::Pest && left > 0 && !has_a_fight;
        let is_spent = left < self.rounds && !goes_on;
        let is_over =
            is_spent || held > if self.kind == FireKind::Grenade { PATIENCE_SECONDS * 2.0 } else { self.hold_seconds };
        let is_spoilt = |view| bot.me.velocity.length() > STILL_SPEED || is_a_friend_in_the_way(bot, view);
        let may_wait = held < self.hold_seconds.min(PATIENCE_SECONDS) && bot.targeting.target.is_none();
        if may_wait && self.exact.is_some_and(is_spoilt) {
            self.hold_seconds = self.hold_seconds.max(held + CLICK_SECONDS / 2.0);
        }
        (!is_over).then_some(if held < self.hold_seconds { self.button } else { Buttons::empty() })
    }
}

impl Action for Throw {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        let Some(buttons) = self.buttons(bot) else { return Transition::Done("it is over") };
        if self.has_begun() {
            bot.knowledge.hazards.expected_throw = self.table_speed;
        }
        self.direction.into_iter().for_each(|direction| bot.requests.look(Priority::Ability, Look::Along(direction)));
        bot.requests.fire(Priority::Ability, Fire::Manual(self.id, buttons));
        if self.exact.is_some() {
            bot.requests.go(Priority::Ability, Move::Pause(Default::default()));
        }
        let is_ready = bot.gunner.has_in_hand(&bot.knowledge.hud, self.id, bot.now);
        if let Some(end) = self.run_up.filter(|_| is_ready) {
            bot.requests.go(Priority::Task, Move::Towards(end));
        }
        bot.requests.is_stationed = true;
        Transition::Continue
    }

    /// An enemy who appears calls it off, if there is a gun to meet it with.
    fn is_committed(&self, bot: &Situation) -> bool {
        self.has_begun() || self.direction.is_none() || bot.targeting.target.is_none() || bot.targeting.weapon.is_none()
    }
}
