//! What a soak has seen of one server.

use super::disorder::Disturbance;
use anyhow::{Result, bail, ensure};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

/// What the plugin and the engines print when something has gone badly wrong. Xash3D can exit with 0 after it.
const FATAL_WORDS: [&str; 6] = ["panicked", "panic in", "FATAL ERROR", "Host_Error", "Sys_Error", "Crash:"];
/// A longer gap between events is a wait for a bake or for bots, and does not count as play. In seconds.
const MAX_GAP_SECONDS: f64 = 5.0;
const SAMPLE_SECONDS: f64 = 60.0;
const SAMPLES_AN_HOUR: usize = 60;
/// By how much of the first hour's peak the last hour's median may exceed it.
const MAX_GROWTH: f64 = 0.1;
const BYTES_A_MB: f64 = 1_048_576.0;

/// One minute of play.
struct Sample {
    megabytes: f64,
    bots: usize,
}

#[derive(Default)]
pub struct Record {
    /// Of play.
    pub seconds: f64,
    pub last_bot: String,
    /// The game's own, which starts again on each map.
    clock: f64,
    longest_clock: f64,
    bots_this_minute: BTreeSet<String>,
    samples: Vec<Sample>,
    disturbances: BTreeMap<String, usize>,
    meshes: BTreeMap<String, usize>,
    errors: BTreeMap<String, usize>,
}

fn peak(samples: &[Sample]) -> f64 {
    samples.iter().map(|sample| sample.megabytes).fold(0.0, f64::max)
}

fn median<T: PartialOrd + Default + Copy>(values: impl Iterator<Item = T>) -> T {
    let mut values: Vec<T> = values.collect();
    values.sort_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
    values.get(values.len() / 2).copied().unwrap_or_default()
}

fn usual(samples: &[Sample]) -> f64 {
    median(samples.iter().map(|sample| sample.megabytes))
}

impl Record {
    pub fn note_line(&mut self, line: &str) -> Result<()> {
        ensure!(!FATAL_WORDS.iter().any(|word| line.contains(word)), "it printed: {line}");
        if let Some((_, error)) = line.split_once("[Surefoot] error: ") {
            *self.errors.entry(error.into()).or_default() += 1;
        }
        Ok(())
    }

    pub fn note_event(&mut self, event: &Value) -> Result<()> {
        let text = |field: &str| event[field].as_str().unwrap_or_default();
        match text("event") {
            "nav_failed" => bail!("{} could not be loaded: {}", text("map"), text("cause")),
            "nav_ready" => *self.meshes.entry(text("source").into()).or_default() += 1,
            // Bots join while a map is baking too.
            "joined" => {}
            _ if !text("bot").is_empty() => self.note_play(text("bot"), event["time"].as_f64().unwrap_or_default()),
            _ => {}
        }
        Ok(())
    }

    fn note_play(&mut self, bot: &str, time: f64) {
        self.seconds += Some(time - self.clock).filter(|gap| (0.0..=MAX_GAP_SECONDS).contains(gap)).unwrap_or(0.0);
        (self.clock, self.longest_clock) = (time, self.longest_clock.max(time));
        self.last_bot = bot.into();
        self.bots_this_minute.insert(bot.into());
    }

    pub fn note_disturbance(&mut self, kind: Disturbance) {
        *self.disturbances.entry(format!("{kind:?}").to_lowercase()).or_default() += 1;
    }

    pub fn wants_a_sample(&self) -> bool {
        self.seconds >= (self.samples.len() + 1) as f64 * SAMPLE_SECONDS
    }

    pub fn note_memory(&mut self, resident_bytes: u64) {
        let bots = std::mem::take(&mut self.bots_this_minute).len();
        self.samples.push(Sample { megabytes: (resident_bytes as f64 / BYTES_A_MB * 10.0).round() / 10.0, bots });
    }

    /// A run of under two hours cannot fail.
    pub fn check_memory(&self) -> Result<()> {
        let Some((first, later)) = self.samples.split_at_checked(SAMPLES_AN_HOUR) else { return Ok(()) };
        let Some(last) = later.last_chunk::<SAMPLES_AN_HOUR>() else { return Ok(()) };
        let (before, after) = (peak(first), usual(last));
        ensure!(
            after <= before * (1.0 + MAX_GROWTH),
            "memory grew: it was at most {before} MB in the first hour, and usually {after} MB in the last"
        );
        Ok(())
    }

    pub fn summary(&self) -> Value {
        let hours = |seconds: f64| (seconds / 36.0).round() / 100.0;
        let each_hour =
            |figure: fn(&[Sample]) -> f64| self.samples.chunks(SAMPLES_AN_HOUR).map(figure).collect::<Vec<_>>();
        json!({
            "hours": hours(self.seconds),
            "longest_level_hours": hours(self.longest_clock),
            "median_bots": median(self.samples.iter().map(|sample| sample.bots)),
            "disturbances": self.disturbances,
            "meshes": self.meshes,
            "errors": self.errors,
            "median_mb_each_hour": each_hour(usual),
            "peak_mb_each_hour": each_hour(peak),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_time_in_which_bots_play_counts() {
        let mut record = Record::default();
        for time in [1.0, 3.0, 4.0, 300.0, 302.0, 1.5, 2.5] {
            record.note_event(&json!({"event": "replan", "bot": "Ibex", "time": time})).unwrap();
        }
        assert_eq!((record.seconds, record.longest_clock), (7.0, 302.0));
    }

    #[test]
    fn a_leak_fails_and_a_larger_map_now_and_then_does_not() {
        let check = |megabytes: fn(u64) -> u64| {
            let mut record = Record::default();
            (0..240).for_each(|minute| record.note_memory(megabytes(minute) << 20));
            record.check_memory().map_err(|error| error.to_string())
        };
        assert_eq!(check(|minute| if minute % 50 < 10 { 90 } else { 50 }), Ok(()));
        assert!(check(|minute| 50 + minute / 10).unwrap_err().contains("at most 55 MB in the first hour"));
    }
}
