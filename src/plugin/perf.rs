//! `surefoot perf`: where the time of a frame goes.

use std::time::{Duration, Instant};

#[derive(Debug, Clone, Copy)]
pub(super) enum Part {
    Housekeeping,
    World,
    Senses,
    Thinking,
    /// Running the bots' commands, which is the game's work, as it would be for people.
    Game,
}

const NAMES: [&str; 5] =
    ["settings, joining and loading", "props, tiles and strategy", "senses", "thinking", "the game moving the bots"];

#[derive(Debug, Clone, Copy, Default)]
struct Tally {
    total: Duration,
    longest: Duration,
}

#[derive(Default)]
pub(super) struct Stopwatch {
    last_lap: Option<Instant>,
    this_frame: [Duration; NAMES.len()],
    parts: [Tally; NAMES.len()],
    /// All but the game's part.
    own: Tally,
    frames: u64,
}

impl Tally {
    fn add(&mut self, time: Duration) {
        (self.total, self.longest) = (self.total + time, self.longest.max(time));
    }
}

impl Stopwatch {
    pub fn begin_frame(&mut self) {
        self.last_lap = Some(Instant::now());
    }

    /// Charges the time since the last lap to a part.
    pub fn lap(&mut self, part: Part) {
        let now = Instant::now();
        self.this_frame[part as usize] += now - self.last_lap.replace(now).unwrap_or(now);
    }

    pub fn end_frame(&mut self) {
        let times = std::mem::take(&mut self.this_frame);
        self.parts.iter_mut().zip(times).for_each(|(tally, time)| tally.add(time));
        self.own.add(times[..Part::Game as usize].iter().sum());
        self.frames += 1;
    }

    /// A table of the frames since the last one.
    pub fn take_report(&mut self) -> Vec<String> {
        let Self { parts: [ours @ .., game], own, frames, .. } = std::mem::take(self);
        let line = |(name, tally): (&str, Tally)| {
            let mean = tally.total.as_secs_f64() * 1e6 / frames.max(1) as f64;
            format!("  {name:<30} {mean:>8.1} {:>10}", tally.longest.as_micros())
        };
        let rows = NAMES.into_iter().zip(ours).chain([("Surefoot in all", own), (NAMES[Part::Game as usize], game)]);
        let heading = format!("{:<32} {:>8} {:>10}", format!("Microseconds, in {frames} frames"), "mean", "longest");
        [heading].into_iter().chain(rows.map(line)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_games_part_is_not_counted_as_ours() {
        let mut stopwatch = Stopwatch::default();
        for microseconds in [[1, 2, 3, 4, 500], [1, 2, 3, 24, 100]] {
            stopwatch.this_frame = microseconds.map(Duration::from_micros);
            stopwatch.end_frame();
        }
        let squeezed = |line: &String| line.split_whitespace().collect::<Vec<_>>().join(" ");
        let report: Vec<_> = stopwatch.take_report().iter().map(squeezed).collect();
        assert_eq!(report[4..], ["thinking 14.0 24", "Surefoot in all 20.0 30", "the game moving the bots 300.0 500"]);
        assert!(stopwatch.take_report()[0].contains("in 0 frames"));
    }
}
