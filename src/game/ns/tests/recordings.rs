//! What was recorded of rounds on a real server.

use crate::game::ns::field::Field;
use crate::game::ns::unit::{Side, state};
use crate::game::recordings::events;

pub const COMBAT_ROUND: &str = include_str!("../../../../tests/data/ns/combat_round.jsonl");
pub const COMMANDER: &str = include_str!("../../../../tests/data/ns/commander.jsonl");
pub const ORDERS: &str = include_str!("../../../../tests/data/ns/orders.jsonl");
const CLASSIC_STATES: &str = include_str!("../../../../tests/data/ns/classic_states.jsonl");
const COMBAT_STATES: &str = include_str!("../../../../tests/data/ns/combat_states.jsonl");

fn states(log: &str) -> Vec<Field> {
    events(log).map(|mut event| serde_json::from_value(event["field"].take()).unwrap()).collect()
}

/// Five seconds into a round. The commander has put down a portal and an armoury.
pub fn opening() -> Field {
    states(CLASSIC_STATES).remove(0)
}

/// Seven minutes into the same round, as the marines storm the second hive.
pub fn middle_game() -> Field {
    states(CLASSIC_STATES).remove(1)
}

/// The last ten seconds of a round that the marines win.
pub fn end_of_combat() -> Vec<Field> {
    states(COMBAT_STATES)
}

/// A recording has both teams' units. This is the part that one team had.
pub fn known_to(side: Side, whole: &Field) -> Field {
    let mut field = whole.clone();
    field.players.retain(|unit| unit.side == Some(side));
    field.others.retain(|record| record.unit.side != Some(side.other()));
    let players =
        whole.afield(side.other()).filter(|unit| unit.has(state::SIGHTED | state::DETECTED | state::PARASITED));
    let structures =
        whole.records(side.other()).filter(|it| it.is_known || whole.round.is_combat && it.unit.kind.is_heart());
    field.enemies = players.chain(structures.map(|record| &record.unit)).map(|unit| (unit.outline, 0)).collect();
    field
}
