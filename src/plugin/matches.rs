//! What the plugin does for a match of Adrenaline Gamer.

use super::Surefoot;
use super::census::is_spectator;
use super::seat::Seat;
use crate::game::adrenaline::{Ballot, State};
use metamod_ffi::{Engine, Field};
use std::any::Any;

impl Surefoot {
    pub(super) fn configure_the_turns(&mut self) {
        let Some(level) = &mut self.level else { return };
        let state = (&*level.game as &dyn Any).downcast_ref();
        level.census.spectators_take_turns = state.is_some_and(State::is_played_in_turns);
    }

    /// Where bots are counted, they side with a majority of the others, so that a vote ends as it would without them.
    pub(super) fn follow_the_vote(&mut self, engine: &Engine, name: &str, fields: &[Field]) {
        let is_on = |cvar| engine.cvar_number(cvar).is_some_and(|value| value != 0.0);
        let Some(ballot) = Ballot::read(name, fields).filter(|_| is_on(c"sv_ag_bot_allow_vote")) else { return };
        let bars_spectators = engine.cvar_number(c"sv_ag_restrict_vote") == Some(1.0) && is_on(c"sv_ag_match_running");
        let may_vote =
            |seat: &&mut Seat| !(bars_spectators && engine.vars(seat.client.entity()).is_some_and(is_spectator));
        let voters: Vec<_> = self.roster.seats().filter(may_vote).collect();
        if ballot.passes_without(voters.len()) {
            voters.into_iter().for_each(|seat| seat.queue_command("yes"));
        }
    }
}
