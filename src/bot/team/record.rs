//! How each of a team's choices has turned out, so that it takes what works and still tries the rest.

/// What is left of an outcome's weight after each later one of the same choice.
const MEMORY_SHARE: f32 = 0.9;
/// An untried choice counts as if it had been tried this often.
const PRIOR_TRIES: f32 = 2.0;
/// How far luck can lift an untried choice's chance of winning.
const DARING: f32 = 0.7;

#[derive(Clone, Copy, Default)]
struct Tally {
    uses: u32,
    tries: f32,
    wins: f32,
}

pub(crate) struct Record<T>(Vec<(T, Tally)>);

impl<T> Default for Record<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy + PartialEq> Record<T> {
    fn tally(&self, choice: T) -> Tally {
        self.0.iter().find(|(known, _)| *known == choice).map(|&(_, tally)| tally).unwrap_or_default()
    }

    pub fn note(&mut self, choice: T, has_won: bool) {
        let Tally { uses, tries, wins } = self.tally(choice);
        self.0.retain(|(known, _)| *known != choice);
        let (tries, wins) = (tries * MEMORY_SHARE + 1.0, wins * MEMORY_SHARE + f32::from(has_won));
        self.0.push((choice, Tally { uses: uses + 1, tries, wins }));
    }

    /// Each choice comes with its chance of winning before any was tried. One that would be taken in over `most` of all
    /// rounds is left for last, as the enemy learns too.
    pub fn choose(&self, choices: impl Iterator<Item = (T, f32)>, most: f32, random: &mut fastrand::Rng) -> Option<T> {
        let rounds = self.0.iter().map(|(_, tally)| tally.uses).sum::<u32>() + 1;
        let rated = choices.map(|(choice, prior)| {
            let Tally { uses, tries, wins } = self.tally(choice);
            let luck = random.f32() * DARING / (tries + 1.0).sqrt();
            let excess = ((uses + 1) as f32 - rounds as f32 * most).max(0.0);
            ((wins + prior * PRIOR_TRIES) / (tries + PRIOR_TRIES) + luck - excess * 100.0, choice)
        });
        rated.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, choice)| choice)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_wins_is_chosen_most_but_never_beyond_its_share() {
        let uses = |most: f32| {
            let (mut record, mut random) = (Record::default(), fastrand::Rng::with_seed(1));
            for _ in 0..40 {
                let choice = record.choose((0..4).map(|choice| (choice, 0.5)), most, &mut random).unwrap();
                record.note(choice, choice == 2);
            }
            record.tally(2).uses
        };
        assert!(uses(1.0) > 30 && (14..=16).contains(&uses(0.4)), "{} and {}", uses(1.0), uses(0.4));
    }
}
