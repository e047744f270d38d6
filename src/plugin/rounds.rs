//! What the plugin tells a match of Counter-Strike, and does for it.

use super::{Surefoot, senses};
use crate::game::counter_strike::{Conditions, State, Variant};
use metamod_ffi::Engine;
use std::any::Any;

impl Surefoot {
    pub(super) fn configure_the_rounds(&mut self, engine: &Engine) {
        let Some(level) = &mut self.level else { return };
        let Some(state) = (&mut *level.game as &mut dyn Any).downcast_mut::<State>() else { return };
        let mut announced = Variant::empty();
        for (cvar, variant) in [(c"mp_forcerespawn", Variant::RESPAWN), (c"mp_freeforall", Variant::FFA)] {
            announced.set(variant, engine.cvar_number(cvar).is_some_and(|value| value > 0.0));
        }
        state.conditions = Conditions {
            options: self.play_settings.counter_strike,
            buying: self.files.buying.clone(),
            fuse: engine.cvar_number(c"mp_c4timer"),
            announced,
            people: senses::people(engine).fold(0, |bits, client| bits | 1 << client.entity().index()),
        };
        level.census.is_free_for_all = state.is_free_for_all();
    }

    pub(super) fn end_a_round_without_people(&mut self, engine: &mut Engine, now: f64) {
        let state = self.level.as_ref().and_then(|level| (&*level.game as &dyn Any).downcast_ref::<State>());
        for seat in self.roster.seats().filter(|_| state.is_some_and(|state| state.is_time_to_end_the_round(now))) {
            if engine.vars(seat.client.entity()).is_some_and(senses::is_alive) {
                engine.suicide(seat.client);
            }
        }
    }
}
