//! The finger on the trigger: where to point the chosen weapon, when to fire it, and when to reload.

use super::rulebook::{Fire, Kind, Rulebook, Trigger};
use super::weapon_choice::{Choice, shots_left};
use crate::bot::Flight;
use crate::bot::{BotEvent, Exposure, Glimpse, Hud, Outlook, RELOAD, Report, Role, SECOND_FIRE, Skill, Weapon};
use crate::map::{Hull, nearest_on_segment};
use crate::movement::{Context, TICK_SECONDS};
use crate::physics::{Buttons, View};
use glam::Vec3;

/// How often a weapon is asked for while the game does not draw it, and how often a scope or laser is toggled.
const ASK_SECONDS: f64 = 0.3;
const TOGGLE_SECONDS: f64 = 0.3;
const DRAW_SECONDS: f64 = 0.6;
/// A weapon that fires faster than this is held down, in seconds.
const AUTOMATIC_INTERVAL: f32 = 0.15;
/// The bot fires when its line passes this near the target, in units, give or take its own error.
const BODY_RADIUS: f32 = 13.0;
/// A head is aimed at if shots stray less than this, in units.
const HEAD_RADIUS: f32 = 7.0;
/// No shot passes nearer than this to a team-mate's middle, in units.
const ALLY_CLEARANCE: f32 = 56.0;
/// A charge is let go once it would kill, and put away long before it hurts its holder.
const LETHAL_DAMAGE: f32 = 125.0;
const LONGEST_CHARGE_SECONDS: f32 = 6.0;
/// A clip with less than this share in it is filled when nobody is about.
const LOW_CLIP_SHARE: f32 = 0.75;

/// Where to point a weapon at a target.
pub(super) struct Solution<'a> {
    pub fire: &'a Fire,
    /// The target as the hand knows it, and the part of it that is aimed at.
    glimpse: &'a Glimpse,
    part: Vec3,
    eyes: Vec3,
    own_velocity: Vec3,
    gravity: f32,
    now: f64,
}

impl<'a> Solution<'a> {
    pub fn new(cx: &Context, fire: &'a Fire, glimpse: &'a Glimpse, exposure: Exposure, skill: &Skill) -> Self {
        let (eyes, is_instant) = (cx.me.eyes(), matches!(fire.kind, Kind::Bullet | Kind::Charge));
        let scatter = eyes.distance(glimpse.origin) * (skill.aim_error + fire.spread).to_radians();
        let part = match exposure {
            Exposure::Head => glimpse.head,
            // A near miss at the feet bursts on the floor.
            _ if fire.kind == Kind::Missile && fire.blast > 0.0 && eyes.z > glimpse.origin.z => -glimpse.head,
            _ if is_instant && scatter < HEAD_RADIUS && fire.damage < 100.0 => glimpse.chest.lerp(glimpse.head, 0.8),
            _ => glimpse.chest,
        };
        Self { fire, glimpse, part, eyes, own_velocity: cx.me.velocity, gravity: cx.graph.rules.gravity, now: cx.now }
    }

    /// Of a shot that is fired in so many seconds.
    fn flight(&self, seconds: f32) -> Flight {
        let eyes = self.eyes + self.own_velocity * seconds;
        let target =
            |later: f32| self.glimpse.origin_at(self.now + f64::from(seconds + later), self.gravity) + self.part;
        let straight = |to: Vec3| Flight { from: eyes, velocity: to - eyes, gravity: 0.0, seconds: 1.0 };
        if self.fire.kind != Kind::Missile || self.fire.trigger == Trigger::Laser {
            return straight(target(0.0));
        }
        let lob = |to: Vec3| Flight::lobbed(eyes, to, self.fire.speed, self.gravity * self.fire.gravity);
        lob(target(0.0)).and_then(|first| lob(target(first.seconds))).unwrap_or_else(|| straight(target(0.0)))
    }

    pub fn direction(&self, seconds: f32) -> Vec3 {
        self.flight(seconds).velocity
    }

    /// Whether the bot believes that a shot along `view` would hit, and sees that it would harm no friend.
    fn is_good(&self, cx: &Context, outlook: Outlook, view: View, is_firing: bool) -> bool {
        let (fire, wanted) = (self.fire, self.flight(TICK_SECONDS));
        let (end, forward) = (wanted.at(wanted.seconds), view.forward());
        let distance = wanted.from.distance(end).max(1.0);
        let radius = match fire.kind {
            Kind::Melee if distance > fire.range + BODY_RADIUS => return false,
            Kind::Melee | Kind::Homing => BODY_RADIUS + distance * 0.2,
            Kind::Missile => BODY_RADIUS + fire.blast * 0.1,
            Kind::Charge => BODY_RADIUS * 0.7,
            _ if is_firing => BODY_RADIUS * 4.0,
            _ => BODY_RADIUS,
        };
        let tolerance = radius / distance + (outlook.skill.aim_error * 1.5 + fire.spread * 0.5).to_radians();
        if forward.dot(wanted.velocity.normalize_or_zero()) < tolerance.min(0.6).cos() {
            return false;
        }
        let scene = &cx.world.scene;
        let mut reached = wanted.from + forward * distance;
        if fire.blast > 0.0 && fire.kind == Kind::Missile {
            reached = Flight { velocity: forward * wanted.velocity.length(), ..wanted }.landing(scene);
            // It leaves from beside the eyes, so it needs more room than a line.
            let muzzle = scene.trace(
                Hull::Crouched,
                cx.me.origin.lerp(wanted.from, 0.5),
                wanted.from + forward * fire.blast * 0.8,
            );
            let is_in_the_way = |other: &Glimpse| {
                let gap = nearest_on_segment(wanted.from, wanted.from + forward * fire.blast * 0.8, other.origin);
                gap.distance(other.origin) < ALLY_CLEARANCE
            };
            let is_blocked = !muzzle.is_clear() && !muzzle.hit_floor() || is_in_the_way(self.glimpse);
            if is_blocked
                || reached.distance(cx.me.origin) < fire.blast * 0.9
                || reached.distance(end) > fire.blast * 0.6
            {
                return false;
            }
        } else if !scene.has_line_of_fire(wanted.from, end) {
            return false;
        }
        // What misses flies on.
        let beyond = if fire.blast > 0.0 { reached } else { wanted.from + forward * fire.range };
        outlook.around.allies_of(cx.index).all(|ally| {
            let scatter = ally.origin.distance(wanted.from) * (fire.spread * 2.5).to_radians();
            let is_in_line = nearest_on_segment(wanted.from, beyond, ally.origin + Vec3::Z * 12.0)
                .distance(ally.origin)
                < ALLY_CLEARANCE + scatter
                && (ally.origin - wanted.from).dot(forward) > -BODY_RADIUS
                && (ally.origin.distance(wanted.from) < distance || scene.has_line_of_fire(wanted.from, ally.origin));
            let is_in_the_blast = outlook.around.has_friendly_fire && ally.origin.distance(reached) < fire.blast;
            !is_in_line && !is_in_the_blast
        })
    }
}

#[derive(Default)]
pub(super) struct Gunner {
    pub choice: Option<Choice>,
    /// The weapon in hand, its rounds on the last tick, and when it was drawn.
    held: Option<(usize, u32, f64)>,
    last_fired: Option<Choice>,
    next_ask: f64,
    next_toggle: f64,
    /// When the weapon can fire again, and when the bot will.
    ready_at: f64,
    willing_at: f64,
    is_firing: bool,
    charging_since: Option<f64>,
}

/// Whether a laser's spot lies where the bot is looking.
fn sees_own_dot(cx: &Context, outlook: Outlook) -> bool {
    let (eyes, forward) = (cx.me.eyes(), cx.me.view.forward());
    let dots = outlook.around.things.iter().filter(|thing| thing.role == Role::Dot);
    dots.into_iter().any(|dot| (dot.origin - eyes).normalize_or_zero().dot(forward) > 0.98)
}

impl Gunner {
    pub fn cooldown(&self, now: f64) -> f32 {
        (self.ready_at - now).max(0.0) as f32
    }

    /// For how many seconds the weapon has been charging.
    pub fn charged(&self, now: f64) -> f32 {
        self.charging_since.map_or(0.0, |since| ((now - since) as f32).max(TICK_SECONDS))
    }

    pub fn must_give_up_the_charge(&self, now: f64) -> bool {
        self.charged(now) > LONGEST_CHARGE_SECONDS
    }

    /// The command that draws a weapon, when it is time to send it.
    pub fn draw(&mut self, hud: &Hud, id: usize, now: f64) -> Option<String> {
        let weapon = hud.with_id(id).filter(|_| !hud.has_drawn(id) && now >= self.next_ask)?;
        self.next_ask = now + ASK_SECONDS;
        Some(weapon.command.clone())
    }

    /// Call on every tick, to notice a change of weapon and each shot. The first shot of each kind in a row is reported.
    pub fn feel(&mut self, cx: &mut Context, outlook: Outlook, reports: &mut Vec<Report>) {
        let Some(weapon) = outlook.hud.drawn() else { return };
        let (rounds, now) = (outlook.hud.rounds(weapon), cx.now);
        match (&mut self.held, self.choice) {
            (Some((id, had, _)), choice) if *id == weapon.id => {
                let has_fired = std::mem::replace(had, rounds) > rounds;
                let choice = choice.filter(|choice| choice.id == weapon.id && choice.fire.is_gun());
                if let Some(choice) =
                    choice.filter(|&choice| has_fired && self.last_fired.replace(choice) != Some(choice))
                {
                    reports.push(Report::Bot(BotEvent::Fired {
                        weapon: weapon.command.clone(),
                        fire: choice.fire.trigger.name(),
                    }));
                }
                if let Some(Choice { fire, .. }) = choice.filter(|choice| has_fired && choice.fire.kind != Kind::Charge)
                {
                    self.ready_at = now + f64::from(fire.interval);
                    // Evenly timed shots would give a bot away.
                    let hesitation = outlook.skill.reaction * cx.random.f32().powi(2);
                    let is_single = fire.interval > AUTOMATIC_INTERVAL;
                    self.willing_at =
                        if is_single { self.ready_at + f64::from(hesitation - 2.0 * TICK_SECONDS) } else { now };
                }
            }
            _ => {
                self.held = Some((weapon.id, rounds, now));
                (self.ready_at, self.willing_at, self.charging_since) = (now, now, None);
            }
        }
    }

    pub fn has_had_time_to_draw(&self, now: f64) -> bool {
        self.held.is_some_and(|(.., since)| now - since > DRAW_SECONDS)
    }

    /// Whether the scope or the laser is not as `wanted` needs it.
    fn needs_toggling(&self, cx: &Context, outlook: Outlook, fires: &[Fire], wanted: Trigger) -> bool {
        let has = |trigger| fires.iter().any(|fire| fire.trigger == trigger);
        has(Trigger::Zoom) && outlook.hud.zoom.is_some() != (wanted == Trigger::Zoom)
            || has(Trigger::Laser)
                && self.has_had_time_to_draw(cx.now)
                && cx.now > self.ready_at
                && sees_own_dot(cx, outlook) != (wanted == Trigger::Laser)
    }

    fn toggle(&mut self, now: f64) -> Buttons {
        if now < self.next_toggle {
            return Buttons::empty();
        }
        self.next_toggle = now + TOGGLE_SECONDS;
        SECOND_FIRE
    }

    fn chosen_in_hand<'a>(&self, hud: &'a Hud) -> Option<(&'a Weapon, Fire)> {
        hud.drawn()
            .zip(self.choice)
            .filter(|(weapon, choice)| weapon.id == choice.id)
            .map(|(weapon, choice)| (weapon, choice.fire))
    }

    /// What to press with a target in sight.
    pub fn shoot(
        &mut self,
        cx: &Context,
        outlook: Outlook,
        rulebook: &Rulebook,
        aim: &Solution,
        view: View,
    ) -> Buttons {
        let was_firing = std::mem::take(&mut self.is_firing);
        let Some((weapon, fire)) = self.chosen_in_hand(outlook.hud) else {
            // A mod that does not list its weapons still puts one in the hands.
            let fires_blind = outlook.hud.holds_an_unlisted_weapon();
            // Letting go now and then works a weapon that needs a click for each shot, and lets any reload.
            let is_pressed = fires_blind && cx.now.fract() < 0.9 && aim.is_good(cx, outlook, view, false);
            return if is_pressed { Buttons::ATTACK } else { self.keep_the_charge() };
        };
        if fire.kind == Kind::Charge {
            let is_lethal = self.charged(cx.now) >= fire.interval * (LETHAL_DAMAGE / fire.damage).min(1.0);
            if is_lethal && aim.is_good(cx, outlook, view, false) {
                (self.charging_since, self.willing_at) = (None, cx.now + f64::from(AUTOMATIC_INTERVAL));
                return Buttons::empty();
            }
            return self.charge(cx.now);
        }
        if self.charging_since.take().is_some() {
            return Buttons::empty();
        }
        if shots_left(outlook.hud, weapon, &fire).0 == 0 {
            return RELOAD;
        }
        if self.needs_toggling(cx, outlook, rulebook.class_or_unknown(&weapon.class).fires(), fire.trigger) {
            // A shot without the scope may be another thing altogether, and one without the laser is much the same.
            let toggle = self.toggle(cx.now);
            if !toggle.is_empty() || fire.trigger == Trigger::Zoom {
                return toggle;
            }
        }
        self.is_firing = cx.now >= self.willing_at
            && aim.is_good(cx, outlook, view, was_firing && fire.interval <= AUTOMATIC_INTERVAL);
        match (self.is_firing, fire.trigger) {
            (false, _) => Buttons::empty(),
            (true, Trigger::Second) => SECOND_FIRE,
            (true, _) => Buttons::ATTACK,
        }
    }

    fn charge(&mut self, now: f64) -> Buttons {
        if now >= self.willing_at && self.has_had_time_to_draw(now) {
            self.charging_since.get_or_insert(now);
        }
        self.keep_the_charge()
    }

    /// Letting go would fire it at nothing. Drawing another weapon is what ends it.
    fn keep_the_charge(&self) -> Buttons {
        if self.charging_since.is_some() { SECOND_FIRE } else { Buttons::empty() }
    }

    /// What to press with nobody in sight.
    pub fn tend(&mut self, cx: &Context, outlook: Outlook, rulebook: &Rulebook, has_time: bool) -> Buttons {
        self.is_firing = false;
        let hud = outlook.hud;
        let Some(weapon) = hud.drawn().filter(|_| self.charging_since.is_none()) else { return self.keep_the_charge() };
        if hud.zoom.is_some() && has_time {
            return self.toggle(cx.now);
        }
        let Some(clip) = weapon.clip.filter(|_| hud.spare(weapon) > 0) else { return Buttons::empty() };
        let is_low = || (clip as f32) < rulebook.class_or_unknown(&weapon.class).clip as f32 * LOW_CLIP_SHARE;
        // Some weapons go on loading only while nothing is pressed.
        let is_pressing = cx.now.fract() < 0.1;
        if clip == 0 || has_time && is_pressing && is_low() { RELOAD } else { Buttons::empty() }
    }
}
