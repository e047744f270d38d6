//! A team's scored goals, each given to the players who are best placed for it.

use glam::Vec3;

/// What each second of the way takes from a goal's score, and what being on it already adds.
const SCORE_A_SECOND: f32 = 0.7;
const LOYALTY: f32 = 7.0;

/// `Job` is the game's own list of what can be done.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Goal<Job> {
    pub job: Job,
    /// On the floor.
    pub place: Vec3,
    /// The index of the entity that it concerns.
    pub target: Option<usize>,
    pub why: &'static str,
    score: f32,
    /// The most players on this goal, and on all goals of its job together.
    hands: usize,
    crew: usize,
    /// How strong those who go should be together before they go in.
    pub(super) might: f32,
    /// A bit for each player who may not have it.
    barred: u64,
}

impl<Job: PartialEq> Goal<Job> {
    pub fn new(job: Job, place: Vec3, score: f32, why: &'static str) -> Self {
        Self { job, place, target: None, why, score, hands: 1, crew: usize::MAX, might: 0.0, barred: 0 }
    }

    pub fn about(self, target: usize) -> Self {
        Self { target: Some(target), ..self }
    }

    pub fn with_hands(self, hands: usize) -> Self {
        Self { hands, ..self }
    }

    pub fn for_everyone(self) -> Self {
        self.with_hands(usize::MAX)
    }

    pub fn with_crew(self, crew: usize) -> Self {
        Self { crew, ..self }
    }

    pub fn needing(self, might: f32) -> Self {
        Self { might, ..self }
    }

    pub fn barring(self, players: impl IntoIterator<Item = usize>) -> Self {
        Self { barred: players.into_iter().fold(0, |bits, player| bits | 1 << (player % 64)), ..self }
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.job == other.job && self.target == other.target && (self.target.is_some() || self.place == other.place)
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Assignment<Job> {
    pub player: usize,
    pub goal: Goal<Job>,
    /// What is left of the way.
    pub seconds: f32,
    /// Whether it should let its squad catch up.
    pub is_ahead: bool,
}

/// Again and again, gives a goal that still has room to the player for whom it is worth most. `candidates` lists those
/// who could do a goal, each with what its kit adds to the score and the seconds of its way there.
pub(crate) fn assign<Job: Copy + PartialEq, Candidates: IntoIterator<Item = (usize, f32, f32)>>(
    goals: &[Goal<Job>],
    before: &[Assignment<Job>],
    candidates: impl Fn(Goal<Job>) -> Candidates,
) -> Vec<Assignment<Job>> {
    let mut offers = Vec::new();
    for (number, &goal) in goals.iter().enumerate() {
        for (player, aptness, seconds) in candidates(goal).into_iter().filter(|it| goal.barred & 1 << (it.0 % 64) == 0)
        {
            let is_on_it = before.iter().any(|old| old.player == player && old.goal.is_same_as(&goal));
            let worth = goal.score + aptness - seconds * SCORE_A_SECOND + if is_on_it { LOYALTY } else { 0.0 };
            offers.push((worth, number, Assignment { player, goal, seconds, is_ahead: false }));
        }
    }
    offers.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut room, mut given): (Vec<usize>, Vec<Assignment<Job>>) =
        (goals.iter().map(|goal| goal.hands).collect(), Vec::new());
    for (_, number, offer) in offers {
        let alike = given.iter().filter(|other| other.goal.job == offer.goal.job).count();
        if room[number] > 0 && alike < offer.goal.crew && given.iter().all(|other| other.player != offer.player) {
            room[number] -= 1;
            given.push(offer);
        }
    }
    given
}
