//! What went wrong while bots played a map, from the event log.

use crate::output::rounded;
use crate::trial::observer::{STUCK_RADIUS, STUCK_SECONDS, Trails, episodes, extend_trails, point};
use glam::Vec3;
use serde_json::{Value, json};

/// Each kind of mishap: its field in the JSON, its name and colour in a picture, and the trouble of one an hour.
const KINDS: [(&str, &str, [u8; 3], f64); 4] = [
    ("links_failed", "link failed", [255, 240, 60], 0.1),
    ("killed_by_the_map", "killed by map", [60, 255, 160], 0.5),
    ("stuck", "stuck", [255, 60, 60], 1.0),
    ("suicides_for_being_stuck", "gave up", [0, 220, 255], 5.0),
];

#[derive(Default)]
pub(super) struct Tally {
    seconds: f64,
    /// Of the first event, and of the latest.
    span: Option<(f64, f64)>,
    trails: Trails,
    failed_links: Vec<Vec3>,
    killed_by_the_map: Vec<Vec3>,
    gave_up: Vec<Vec3>,
    deaths: u32,
    goals: [u32; 2],
    learnt: Vec<Value>,
}

impl Tally {
    pub fn new(seconds: u32) -> Self {
        Self { seconds: seconds.into(), ..Self::default() }
    }

    pub fn is_over(&self) -> bool {
        self.span.is_some_and(|(first, latest)| latest - first > self.seconds)
    }

    /// Events past the end are left out, as a fast server runs on until it is told to stop.
    pub fn take(&mut self, event: &Value) {
        let (time, at) = (event["time"].as_f64().unwrap_or(0.0), point(&event["at"]));
        self.span = Some(self.span.map_or((time, time), |(first, latest)| (first, latest.max(time))));
        match event["event"].as_str().unwrap_or_default() {
            _ if self.is_over() => {}
            "snapshot" => extend_trails(&mut self.trails, event),
            "link_failed" => self.failed_links.extend(point(&event["from"])),
            "suicide" => self.gave_up.extend(at),
            "died" => {
                self.deaths += 1;
                self.killed_by_the_map.extend(at.filter(|_| event["by"] == "the map"));
            }
            "goal_reached" => self.goals[0] += 1,
            "goal_missed" => self.goals[1] += u32::from(event["reason"] != "called off" && event["reason"] != "died"),
            "learnt" if event["standing"] != "open" => self.learnt.push(event.clone()),
            _ => {}
        }
    }

    /// The places of each of `KINDS`.
    fn mishaps(&self) -> [Vec<Vec3>; 4] {
        let stuck = self.trails.values().flat_map(|trail| episodes(trail, STUCK_RADIUS, STUCK_SECONDS));
        let stuck = stuck.map(|(place, _)| place).collect();
        [self.failed_links.clone(), self.killed_by_the_map.clone(), stuck, self.gave_up.clone()]
    }

    fn bot_hours(&self) -> f64 {
        self.trails.len().max(1) as f64 * self.seconds / 3600.0
    }

    pub fn trouble(&self) -> f64 {
        let weighted = KINDS.iter().zip(self.mishaps()).map(|((.., weight), places)| weight * places.len() as f64);
        weighted.sum::<f64>() / self.bot_hours()
    }

    pub fn marks(&self) -> impl Iterator<Item = (&'static str, [u8; 3], Vec<Vec3>)> {
        KINDS.into_iter().zip(self.mishaps()).map(|((_, name, colour, _), places)| (name, colour, places))
    }

    pub fn to_json(&self) -> Value {
        let mut all = json!({
            "bots": self.trails.len(), "deaths": self.deaths, "goals_reached": self.goals[0], "goals_missed": self.goals[1],
            "learnt": self.learnt,
        });
        for ((field, ..), places) in KINDS.into_iter().zip(self.mishaps()) {
            all[field] = places.iter().map(|place| json!(place.to_array().map(rounded))).collect();
        }
        all
    }
}
