//! The finger on the trigger: drawing a weapon, when to fire it, and when to reload.

use super::discipline::Discipline;
use super::solution::Solution;
use super::weapon_choice::{Choice, shots_left};
use crate::bot::catalogue::{Catalogue, FireKind, FireMode, Trigger};
use crate::bot::locale::Locale;
use crate::bot::perception::{Hud, Knowledge};
use crate::bot::persona::Skill;
use crate::bot::report::{BotEvent, Report};
use crate::movement::TICK_SECONDS;
use crate::physics::{Buttons, View};

pub use crate::physics::SECOND_FIRE;
pub const RELOAD: Buttons = Buttons::from_bits_retain(1 << 13);

/// How often a weapon is asked for while the game does not draw it, and how often a scope or laser is toggled.
const ASK_SECONDS: f64 = 0.3;
const TOGGLE_SECONDS: f64 = 0.3;
const DRAW_SECONDS: f64 = 0.6;
/// A weapon that fires faster than this is held down, in seconds.
const AUTOMATIC_INTERVAL: f32 = 0.15;
/// A charge is let go once it would kill, and put away long before it hurts its holder.
const LETHAL_DAMAGE: f32 = 125.0;
const LONGEST_CHARGE_SECONDS: f32 = 8.0;
/// A scope that is narrower than this, in degrees, is lowered so many seconds after its last target, if the gun fires without.
const NARROW_SCOPE_DEGREES: f32 = 30.0;
const SCOPE_SECONDS: f64 = 0.4;
/// A clip with less than this share in it is filled when nobody is about.
const LOW_CLIP_SHARE: f32 = 0.75;
/// A kill brings the next enemy, so for this many seconds after a shot it must have less than that.
const AFTERMATH_SECONDS: f64 = 4.0;
const SPENT_CLIP_SHARE: f32 = 0.34;
/// A finger taps this often at most, in seconds.
const TAP_SECONDS: f64 = 0.16;

#[derive(Default)]
pub(crate) struct Gunner {
    /// What the trigger was last worked for.
    in_use: Option<Choice>,
    /// The weapon in hand, its rounds when they were last felt, and when it was drawn.
    held: Option<(usize, u32, f64)>,
    last_fired: Option<Choice>,
    next_ask: f64,
    next_toggle: f64,
    /// When the weapon can fire again, and when the bot will.
    ready_at: f64,
    willing_at: f64,
    is_firing: bool,
    /// Whether the last call of `shoot` had the gun in hand and loaded.
    is_poised: bool,
    /// When it last had something to shoot at.
    aimed_at: f64,
    charging_since: Option<f64>,
    discipline: Discipline,
}

impl Gunner {
    pub fn cooldown(&self, now: f64) -> f32 {
        (self.ready_at - now).max(0.0) as f32
    }

    /// The speed to keep under for a shot along `aim`, if the gun needs that now.
    pub fn pace(&self, hud: &Hud, choice: Choice, aim: &Solution, now: f64) -> Option<f32> {
        let is_loaded =
            hud.drawn().is_some_and(|held| held.id == choice.id && shots_left(hud, held, &choice.fire).0 > 0);
        self.discipline.pace(&choice.fire, aim.distance(), self.ready_at, now).filter(|_| is_loaded)
    }

    /// For how many seconds the weapon has been charging.
    pub fn charged(&self, now: f64) -> f32 {
        self.charging_since.map_or(0.0, |since| ((now - since) as f32).max(TICK_SECONDS))
    }

    pub fn must_give_up_the_charge(&self, now: f64) -> bool {
        self.charged(now) > LONGEST_CHARGE_SECONDS
    }

    /// Whether the trigger can stay as it is on the next tick, wherever the crosshair is by then.
    pub fn is_settled(&self, now: f64) -> bool {
        let is_automatic = |choice: Choice| choice.fire.interval <= AUTOMATIC_INTERVAL && !choice.fire.is_tapped;
        !self.is_poised
            || self.ready_at.max(self.willing_at) - now > f64::from(3.0 * TICK_SECONDS)
            || self.is_firing && self.in_use.is_some_and(is_automatic)
    }

    /// Whether a weapon is drawn, and has had time to come up.
    pub fn has_in_hand(&self, hud: &Hud, weapon: usize, now: f64) -> bool {
        hud.has_drawn(weapon) && self.has_had_time_to_draw(now)
    }

    /// Whether a weapon is in the hands, and would fire or begin to charge at once.
    pub fn is_ready_with(&self, hud: &Hud, weapon: usize, now: f64) -> bool {
        self.has_in_hand(hud, weapon, now) && self.cooldown(now) == 0.0
    }

    /// Whether it is time to ask for a weapon again.
    pub fn may_ask(&mut self, now: f64) -> bool {
        let is_due = now >= self.next_ask;
        self.next_ask = if is_due { now + ASK_SECONDS } else { self.next_ask };
        is_due
    }

    /// Call at each decision, and on every tick with a button held, to notice a change of weapon and each shot.
    /// The first shot of each kind in a row is reported.
    pub fn feel(&mut self, hud: &Hud, skill: &Skill, now: f64, random: &mut fastrand::Rng, reports: &mut Vec<Report>) {
        let Some(weapon) = hud.drawn() else { return };
        let rounds = hud.rounds(weapon);
        match (&mut self.held, self.in_use) {
            (Some((id, had, _)), choice) if *id == weapon.id => {
                let has_fired = std::mem::replace(had, rounds) > rounds;
                let choice =
                    choice.filter(|choice| choice.id == weapon.id && choice.fire.is_gun() && choice.fire.uses > 0);
                if let Some(choice) =
                    choice.filter(|&choice| has_fired && self.last_fired.replace(choice) != Some(choice))
                {
                    reports.push(Report::Bot(BotEvent::Fired {
                        weapon: weapon.command.clone(),
                        fire: choice.fire.trigger.name(),
                    }));
                }
                if let Some(Choice { fire, .. }) =
                    choice.filter(|choice| has_fired && choice.fire.kind != FireKind::Charge)
                {
                    self.ready_at = now + f64::from(fire.interval);
                    self.discipline.note_shot(&fire, now);
                    // Evenly timed shots would give a bot away.
                    let hesitation = skill.reaction * random.f32().powi(2);
                    let is_single = fire.interval > AUTOMATIC_INTERVAL;
                    if is_single && !fire.is_tapped {
                        self.willing_at = self.ready_at + f64::from(hesitation - 2.0 * TICK_SECONDS);
                    }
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
    fn needs_toggling(&self, knowledge: &Knowledge, fires: &[FireMode], wanted: Trigger, now: f64) -> bool {
        let has = |trigger| fires.iter().any(|fire| fire.trigger == trigger);
        has(Trigger::Zoom) && knowledge.hud.zoom.is_some() != (wanted == Trigger::Zoom)
            || has(Trigger::Laser)
                && self.has_had_time_to_draw(now)
                && fires.iter().all(|fire| now > self.ready_at + f64::from(fire.dark))
                && knowledge.sees_its_laser != (wanted == Trigger::Laser)
    }

    fn toggle(&mut self, now: f64) -> Buttons {
        // A rifle's scope is down while its bolt is worked, and comes back by itself.
        if now < self.next_toggle || now < self.ready_at + f64::from(3.0 * TICK_SECONDS) {
            return Buttons::empty();
        }
        self.next_toggle = now + TOGGLE_SECONDS;
        SECOND_FIRE
    }

    /// What to press to fire `choice` along `aim`. With no choice, it is a weapon that the game does not list.
    pub fn shoot(
        &mut self,
        here: &Locale,
        (knowledge, catalogue): (&Knowledge, &Catalogue),
        choice: Option<Choice>,
        aim: Option<(&Solution, View)>,
    ) -> Buttons {
        let (hud, now, was_firing) = (&knowledge.hud, here.now, std::mem::take(&mut self.is_firing));
        let is_good = |is_a_burst| aim.is_none_or(|(aim, view)| aim.is_good(here, knowledge, view, is_a_burst));
        (self.in_use, self.aimed_at, self.is_poised) = (choice, now, choice.is_none());
        let Some((weapon, Choice { fire, .. })) = hud.drawn().zip(choice).filter(|(held, it)| held.id == it.id) else {
            // Letting go now and then works a weapon that needs a click for each shot, and lets any reload.
            let is_pressed = choice.is_none() && hud.holds_an_unlisted_weapon() && now.fract() < 0.9 && is_good(false);
            return if is_pressed { Buttons::ATTACK } else { self.keep_the_charge() };
        };
        self.is_poised = true;
        if fire.kind == FireKind::Charge {
            // A wall takes its share of the charge.
            let needed = if aim.is_none_or(|(aim, _)| aim.is_at_a_body()) { LETHAL_DAMAGE } else { fire.damage };
            let is_lethal = self.charged(now) >= fire.interval * (needed / fire.damage).min(1.0);
            if is_lethal && is_good(false) {
                (self.charging_since, self.willing_at) = (None, now + f64::from(AUTOMATIC_INTERVAL));
                return Buttons::empty();
            }
            return self.charge(now);
        }
        if self.charging_since.take().is_some() {
            return Buttons::empty();
        }
        if shots_left(hud, weapon, &fire).0 == 0 {
            self.is_poised = false;
            return RELOAD;
        }
        if self.needs_toggling(knowledge, catalogue.class_or_unknown(&weapon.class).fires(), fire.trigger, now) {
            // A shot without the scope may be another thing altogether, and one without the laser is much the same.
            let toggle = self.toggle(now);
            if !toggle.is_empty() || fire.trigger == Trigger::Zoom {
                return toggle;
            }
        }
        let is_steady = aim.is_none_or(|(aim, _)| self.discipline.allows(&fire, here.me, aim.distance(), now));
        self.is_firing =
            now >= self.willing_at && is_steady && is_good(was_firing && fire.interval <= AUTOMATIC_INTERVAL);
        if self.is_firing && fire.is_tapped {
            self.willing_at = now + TAP_SECONDS;
        }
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

    pub fn has_just_fought(&self, now: f64) -> bool {
        now - self.ready_at < AFTERMATH_SECONDS
    }

    /// What to press with nobody in sight. One who `lies_in_wait` keeps to the scope of a gun that needs it, and
    /// charges one that can be charged.
    pub fn tend(&mut self, hud: &Hud, catalogue: &Catalogue, has_time: bool, lies_in_wait: bool, now: f64) -> Buttons {
        self.is_firing = false;
        let Some(weapon) = hud.drawn().filter(|_| self.charging_since.is_none()) else { return self.keep_the_charge() };
        let class = catalogue.class_or_unknown(&weapon.class);
        let can_charge = |fire: &FireMode| fire.kind == FireKind::Charge && shots_left(hud, weapon, fire).0 > 0;
        if lies_in_wait && class.fires().iter().any(can_charge) {
            return self.charge(now);
        }
        let needs_the_scope = class.fires().iter().all(|fire| fire.trigger == Trigger::Zoom);
        let wants_the_scope = lies_in_wait && needs_the_scope;
        let is_blinkered = !needs_the_scope
            && hud.zoom.is_some_and(|degrees| degrees < NARROW_SCOPE_DEGREES)
            && now - self.aimed_at > SCOPE_SECONDS;
        if hud.zoom.is_some() != wants_the_scope && (has_time || wants_the_scope || is_blinkered) {
            return self.toggle(now);
        }
        let Some(clip) = weapon.clip.filter(|_| hud.spare(weapon) > 0) else { return Buttons::empty() };
        let share = if self.has_just_fought(now) { SPENT_CLIP_SHARE } else { LOW_CLIP_SHARE };
        let is_low = || (clip as f32) < class.clip as f32 * share;
        // Some weapons go on loading only while nothing is pressed.
        let is_pressing = now.fract() < 0.1;
        if clip == 0 || has_time && is_pressing && is_low() { RELOAD } else { Buttons::empty() }
    }
}
