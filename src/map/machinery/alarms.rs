//! Set pieces: a control that will hurt a part of the map, after a time and for a time.

use crate::map::hazards::{hurts_players, starts_on};
use crate::map::wiring::Wiring;
use crate::map::{Brush, Bsp, Control, Effect, Entity, Trigger};
use glam::Vec3;

/// What a player hears or sees of a set piece.
const WARNING_CLASSES: [&str; 8] = [
    "ambient_generic",
    "env_fade",
    "env_message",
    "env_shake",
    "func_door",
    "func_door_rotating",
    "game_text",
    "speaker",
];
/// A hurt trigger deals this many seconds' damage at its first touch.
const FIRST_TOUCH_SECONDS: f32 = 0.5;

/// Times are in seconds from when the control fires.
#[derive(Debug, Clone)]
pub(crate) struct Alarm {
    pub control: Control,
    pub hazards: Vec<Trigger>,
    /// When there is first a sign of it.
    pub warns_at: f32,
    pub hurts_from: f32,
    /// Infinite if nothing switches it off.
    pub hurts_until: f32,
    /// To someone who stays in the worst of it.
    damage: f32,
}

pub(super) fn hurt_trigger(bsp: &Bsp, hazard: &Entity) -> Option<Trigger> {
    let brush = Brush::new(bsp, hazard.model_in(bsp)?, hazard.origin(), Vec3::ZERO);
    Some(Trigger { brush, effect: Effect::Hurt { damage_per_second: hazard.number("dmg") } })
}

impl Alarm {
    /// Whether it takes half a life or more, however slowly.
    pub fn is_deadly(&self) -> bool {
        self.damage >= 50.0
    }

    pub(super) fn of<'a>(bsp: &Bsp, entity: &'a Entity, control: Control, wiring: &Wiring<'a>) -> Option<Self> {
        let timeline = wiring.timeline(entity);
        let switched = || timeline.iter().filter(|(_, fired)| hurts_players(fired) && !starts_on(fired));
        let (hurts_from, mut hurts_until) = (switched().next()?.0, 0.0_f32);
        let (mut hazards, mut damage) = (Vec::<Trigger>::new(), 0.0_f32);
        for (index, &(on, hazard)) in switched().enumerate() {
            let is_new = |new: &Trigger| hazards.iter().all(|known| known.brush != new.brush);
            let Some(trigger) = hurt_trigger(bsp, hazard).filter(is_new) else { continue };
            // Each firing toggles it.
            let again = switched().skip(index + 1).find(|(_, later)| std::ptr::eq(*later, hazard));
            let off = again.map_or(f32::INFINITY, |&(time, _)| time);
            hurts_until = hurts_until.max(off);
            damage = damage.max(hazard.number("dmg") * (off - on).max(FIRST_TOUCH_SECONDS));
            hazards.push(trigger);
        }
        let warning = timeline.iter().find(|(_, fired)| WARNING_CLASSES.contains(&fired.class()));
        let warns_at = warning.map_or(hurts_from, |&(time, _)| time.min(hurts_from));
        Some(Self { control, hazards, warns_at, hurts_from, hurts_until, damage })
    }
}
