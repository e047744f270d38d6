//! Judges a round from the positions and keys that the engine reports, and not from the bots' own account.

use glam::Vec3;
use serde_json::Value;
use std::collections::BTreeMap;

/// A bot is stuck when it stays within this many units for this many seconds, and holds a movement key half the time.
pub const STUCK_RADIUS: f32 = 32.0;
pub const STUCK_SECONDS: f64 = 2.0;
/// A stall is the same, but shorter than any remedy of the bot's own could make it.
const STALL_SECONDS: f64 = 1.0;
/// Two landing repaths this near to each other are in one place.
const SAME_PLACE_RADIUS: f32 = 64.0;
/// Wide enough for a bot that waits beside a vehicle that is on its goal.
const ARRIVAL_RADIUS: f32 = 96.0;

/// One bot's crossing.
#[derive(Debug, Default, PartialEq)]
pub struct Run {
    pub stuck_events: u32,
    /// `None` if it never arrived.
    pub seconds: Option<f64>,
    pub stalls: u32,
    pub has_fallen: bool,
    /// These three are from the bot's own events.
    pub cells_searched: u64,
    pub landing_repaths: u32,
    pub repeated_repaths: u32,
}

pub struct Sample {
    time: f64,
    pub at: Vec3,
    is_pushing: bool,
}

/// By the bots' names.
pub type Trails = BTreeMap<String, Vec<Sample>>;

pub fn point(value: &Value) -> Option<Vec3> {
    serde_json::from_value(value.clone()).ok()
}

fn bots_in(event: &Value) -> impl Iterator<Item = &Value> {
    event["bots"].as_array().into_iter().flatten()
}

fn sample(event: &Value, bot: &Value) -> Option<Sample> {
    Some(Sample { time: event["time"].as_f64()?, at: point(&bot["at"])?, is_pushing: bot["pushing"] == true })
}

pub fn extend_trails(trails: &mut Trails, event: &Value) {
    for bot in bots_in(event) {
        trails.entry(bot["name"].as_str().unwrap_or_default().into()).or_default().extend(sample(event, bot));
    }
}

/// The place and the length of each stay within `radius` that lasts `seconds`, with a movement key held for half of
/// those.
pub fn episodes(samples: &[Sample], radius: f32, seconds: f64) -> Vec<(Vec3, f64)> {
    let (mut found, mut rest) = (Vec::new(), samples);
    while let Some(first) = rest.first() {
        let stay = rest.iter().take_while(|sample| sample.at.distance(first.at) <= radius).count();
        let window = rest[..stay].iter().position(|sample| sample.time - first.time >= seconds);
        let is_stuck =
            window.is_some_and(|end| rest[..end].iter().filter(|sample| sample.is_pushing).count() * 2 >= end);
        found.extend(is_stuck.then(|| (first.at, rest[stay - 1].time - first.time)));
        rest = &rest[if is_stuck { stay } else { 1 }..];
    }
    found
}

pub fn observe(events: &[Value], name: &str, goal: Vec3, fall_line: f32) -> Run {
    let own_sample = |event| sample(event, bots_in(event).find(|bot| bot["name"] == name)?);
    let samples: Vec<Sample> = events.iter().filter_map(own_sample).collect();
    let set_off = samples.iter().find(|sample| sample.is_pushing);
    let arrival = samples.iter().find(|sample| sample.at.distance(goal) <= ARRIVAL_RADIUS);
    let own = || events.iter().filter(|event| event["bot"] == name);
    let repaths: Vec<Vec3> =
        own().filter(|event| event["reason"] == "fell off").filter_map(|event| point(&event["at"])).collect();
    let is_repeat =
        |&index: &usize| repaths[..index].iter().any(|place| place.distance(repaths[index]) < SAME_PLACE_RADIUS);
    Run {
        stuck_events: episodes(&samples, STUCK_RADIUS, STUCK_SECONDS).len() as u32,
        seconds: set_off.zip(arrival).map(|(from, to)| to.time - from.time),
        stalls: episodes(&samples, STUCK_RADIUS, STALL_SECONDS).len() as u32,
        has_fallen: samples.iter().any(|sample| sample.at.z < fall_line),
        cells_searched: own().filter_map(|event| event["cells"].as_u64()).sum(),
        landing_repaths: repaths.len() as u32,
        repeated_repaths: (0..repaths.len()).filter(is_repeat).count() as u32,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    /// Walks 30 units a snapshot, but for a stop of `stop` snapshots.
    fn walk(stop: u32, pushes_while_stopped: bool) -> Run {
        let snapshot = |n: u32| {
            let x = (n.min(10) + n.saturating_sub(10 + stop)) * 30;
            let pushing = pushes_while_stopped || !(10..10 + stop).contains(&n);
            json!({"time": f64::from(n) / 10.0, "bots": [{"name": "a", "at": [x, 0, 0], "pushing": pushing}]})
        };
        observe(&(0..100).map(snapshot).collect::<Vec<_>>(), "a", Vec3::X * 990.0, -20.0)
    }

    #[test]
    fn only_a_long_stop_with_a_key_held_is_stuck() {
        assert_eq!(walk(10, true), Run { stalls: 1, seconds: Some(4.0), ..Run::default() });
        assert_eq!(walk(50, false).stuck_events, 0);
        assert_eq!(walk(50, true).stuck_events, 1);
        assert_eq!(walk(90, true), Run { stuck_events: 1, stalls: 1, ..Run::default() });
    }
}
