//! Lines of the event log, as `surefoot watch on` writes them.

use crate::game::ns::field::Field;
use crate::game::ns::state::State;
use crate::game::ns::unit::{Side, state};
use crate::game::{Match, MatchView};
use metamod_ffi::Field::{Coordinate, Text, Whole};
use serde_json::Value;

pub const COMBAT_ROUND: &str = include_str!("../../../../tests/data/ns/combat_round.jsonl");
pub const COMMANDER: &str = include_str!("../../../../tests/data/ns/commander.jsonl");
pub const ORDERS: &str = include_str!("../../../../tests/data/ns/orders.jsonl");
const CLASSIC_STATES: &str = include_str!("../../../../tests/data/ns/classic_states.jsonl");
const COMBAT_STATES: &str = include_str!("../../../../tests/data/ns/combat_states.jsonl");

fn events(log: &str) -> impl Iterator<Item = Value> {
    log.lines().map(|line| serde_json::from_str(line).unwrap())
}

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

/// Has the match overhear the messages that were sent within `seconds`.
pub fn replay(state: &mut State, log: &str, seconds: std::ops::Range<f64>) {
    let field = |value: &Value| match value {
        Value::String(text) => Text(text.clone()),
        number if number.is_f64() => Coordinate(number.as_f64().unwrap() as f32),
        number => Whole(number.as_i64().unwrap() as i32),
    };
    for event in events(log).filter(|event| seconds.contains(&event["time"].as_f64().unwrap())) {
        let fields: Vec<_> = event["fields"].as_array().unwrap().iter().map(field).collect();
        let (to, name) = (event["to"].as_u64().map(|to| to as usize), event["name"].as_str().unwrap());
        state.notice(MatchView::Message { to, name, fields: &fields, now: event["time"].as_f64().unwrap() });
    }
}
