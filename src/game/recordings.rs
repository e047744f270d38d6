//! Lines of the event log, as `surefoot watch on` writes them, for the tests of any game.

use crate::game::{Match, MatchView};
use metamod_ffi::Field::{self, Coordinate, Text, Whole};
use serde_json::Value;

pub fn events(log: &str) -> impl Iterator<Item = Value> {
    log.lines().map(|line| serde_json::from_str(line).unwrap())
}

/// Calls `take` with the recipient, the name, the fields and the time of each message that was sent within `seconds`.
pub fn each_message(
    log: &str,
    seconds: std::ops::Range<f64>,
    mut take: impl FnMut(Option<usize>, &str, &[Field], f64),
) {
    let field = |value: &Value| match value {
        Value::String(text) => Text(text.clone()),
        number if number.is_f64() => Coordinate(number.as_f64().unwrap() as f32),
        number => Whole(number.as_i64().unwrap() as i32),
    };
    for event in events(log).filter(|event| seconds.contains(&event["time"].as_f64().unwrap())) {
        let fields: Vec<_> = event["fields"].as_array().unwrap().iter().map(field).collect();
        let (to, name) = (event["to"].as_u64().map(|to| to as usize), event["name"].as_str().unwrap());
        take(to, name, &fields, event["time"].as_f64().unwrap());
    }
}

/// Has the match overhear those messages.
pub fn replay(state: &mut impl Match, log: &str, seconds: std::ops::Range<f64>) {
    each_message(log, seconds, |to, name, fields, now| state.notice(MatchView::Message { to, name, fields, now }));
}
