//! Means with 95% bootstrap intervals. Whole rounds are resampled, as the bots of one round affect each other.

use serde_json::{Value, json};

const RESAMPLES: usize = 2000;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Estimate {
    mean: f64,
    low: f64,
    high: f64,
}

fn mean<'a>(rounds: impl Iterator<Item = &'a Vec<f64>>) -> Option<f64> {
    let (sum, count) = rounds.flatten().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

impl Estimate {
    /// `None` if no round has a value.
    pub fn of(rounds: &[Vec<f64>]) -> Option<Self> {
        let (whole, mut random) = (mean(rounds.iter())?, fastrand::Rng::with_seed(1));
        let resample = |_| mean(rounds.iter().map(|_| &rounds[random.usize(..rounds.len())]));
        let mut means: Vec<f64> = (0..RESAMPLES).filter_map(resample).collect();
        means.sort_by(f64::total_cmp);
        Some(Self { mean: whole, low: means[means.len() / 40], high: means[means.len() * 39 / 40] })
    }

    pub fn to_json(self) -> Value {
        json!({"mean": self.mean, "low": self.low, "high": self.high})
    }

    pub fn to_text(self, decimals: usize) -> String {
        format!("{:.decimals$} [{:.decimals$}, {:.decimals$}]", self.mean, self.low, self.high)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_of_a_hundred_coin_tosses_is_a_tenth_each_way() {
        let Estimate { mean, low, high } =
            Estimate::of(&(0..100).map(|n| vec![f64::from(n % 2)]).collect::<Vec<_>>()).unwrap();
        assert!(mean == 0.5 && (low - 0.4).abs() < 0.015 && (high - 0.6).abs() < 0.015, "{low} to {high}");
        assert_eq!(Estimate::of(&[vec![]]), None);
    }
}
