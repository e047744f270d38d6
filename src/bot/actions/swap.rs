//! Picking a gun up from the floor, in place of the one in its slot.

use crate::bot::behaviour::{Action, Situation, Transition};
use crate::bot::catalogue::Class;
use crate::bot::perception::Weapon;
use crate::world::ObjectKind;
use glam::Vec3;

/// A gun is gone to if it is worth this much more than the bot's own, and lies within this many units.
const MIN_GAIN: f32 = 12.0;
const DETOUR: f32 = 600.0;
/// The old gun is thrown ahead from this near, so that it lands beyond the new one.
const DROPPING_DISTANCE: f32 = 44.0;
const PATIENCE_SECONDS: f64 = 6.0;

pub(crate) struct Swap {
    /// Of its entity.
    pub index: usize,
    id: usize,
    place: Vec3,
    has_dropped: bool,
    until: f64,
}

/// The carried weapon that is in a slot.
pub(crate) fn in_slot<'a>(bot: &'a Situation, slot: u8) -> Option<(&'a Weapon, &'a Class)> {
    let mut carried =
        bot.knowledge.hud.carried_weapons().map(|weapon| (weapon, bot.catalogue.class_or_unknown(&weapon.class)));
    carried.find(|(_, class)| class.slot == slot)
}

impl Swap {
    /// For the best gun that the bot has seen nearby, of those that `is_allowed` by their entity's index and their class.
    pub fn for_a_better_gun(bot: &Situation, is_allowed: impl Fn(usize, &Class) -> bool) -> Option<(Self, String)> {
        let (hud, feet) = (&bot.knowledge.hud, bot.me.feet());
        let gains = bot.knowledge.objects.seen.iter().filter_map(|seen| {
            let ObjectKind::Weapon(id) = seen.object.kind else { return None };
            let weapon =
                hud.with_id(id).filter(|it| seen.object.origin.distance(feet) < DETOUR && !hud.forbids(&it.class))?;
            let class =
                bot.catalogue.class(&weapon.class).filter(|it| it.slot > 0 && is_allowed(seen.object.index, it))?;
            let own = in_slot(bot, class.slot).filter(|(own, _)| hud.rounds(own) > 0).map_or(0.0, |(_, own)| own.worth);
            (class.worth > own.max(bot.targeting.firepower()) + MIN_GAIN).then_some((class.worth, seen.object, weapon))
        });
        let (_, gun, weapon) = gains.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let place = bot.here.floor_under(gun.origin)?.point;
        let swap =
            Self { index: gun.index, id: weapon.id, place, has_dropped: false, until: bot.now + PATIENCE_SECONDS };
        bot.here.is_safe_to_go_to(bot.reach, place).then(|| (swap, weapon.class.clone()))
    }
}

impl Action for Swap {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        let Some(new) = bot.knowledge.hud.with_id(self.id) else { return Transition::Done("it is not known") };
        let old = in_slot(bot, bot.catalogue.class_or_unknown(&new.class).slot).map(|(old, _)| old);
        if old.is_some_and(|old| old.id == self.id && bot.knowledge.hud.rounds(old) > 0) {
            bot.report("picked up a gun");
            return Transition::Done("has it");
        }
        if bot.now > self.until || !bot.knowledge.objects.seen.iter().any(|seen| seen.object.index == self.index) {
            return Transition::Done("it is gone");
        }
        if !self.has_dropped && bot.me.feet().distance(self.place) < DROPPING_DISTANCE {
            (bot.requests.client_command, self.has_dropped) = (old.map(|old| format!("drop {}", old.command)), true);
        }
        match bot.travel(self.place) {
            Some(Err(cause)) => return Transition::Done(cause),
            Some(Ok(())) => self.until = self.until.min(bot.now + 0.3),
            None => {}
        }
        Transition::Continue
    }
}
