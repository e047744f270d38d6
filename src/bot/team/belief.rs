//! Where a team takes its enemies to be. Each enemy is a crowd of guesses, which run about the map as players do. A guess
//! that would have been seen or heard is dropped, and a sign of the enemy puts all of its guesses there.

use crate::world::{Cell, HEAD, TacticalMap};
use glam::Vec3;
use std::sync::Arc;

/// For all enemies together.
const GUESSES: usize = 360;
/// A guess knows this many cells of its way, its own first.
const WAY: usize = 5;
/// A guess takes within these times as long as the profile does.
const SLOWNESS: std::ops::Range<f32> = 0.8..1.2;
/// The chances on each step of straying from the shortest way and of stopping, and at its goal of staying.
const STRAYING_CHANCE: f32 = 0.12;
const STOPPING_CHANCE: f32 = 0.015;
const STAYING_CHANCE: f32 = 0.6;
/// The longest stay, and the longest after a sign, in seconds.
const STAY_SECONDS: f32 = 16.0;
const PAUSE_SECONDS: f32 = 4.0;
/// The share of guesses that make for one of the likely goals, and not just anywhere.
const PURPOSE_SHARE: f32 = 0.5;
/// A watcher sees what is within this cosine of its view, or within so many units.
const VIEW_COSINE: f32 = 0.65;
const ARMS_LENGTH: f32 = 100.0;
/// One who ran this near would be heard, in units. The chance is that it is not walking, at each update.
const EARSHOT: f32 = 850.0;
const HEARING_CHANCE: f32 = 0.3;
/// An enemy's guesses are left where it was for this long after a sign, in seconds.
const SIGN_SECONDS: f64 = 0.5;
/// The chance, at each update, that a guess at one who has given no sign for so many seconds settles in a haunt, and for how long.
const SETTLING_CHANCE: f32 = 0.03;
const SILENT_SECONDS: f64 = 5.0;
const HAUNTING_SECONDS: f32 = 60.0;
/// Directions are told apart in so many sectors.
const SECTORS: usize = 36;
/// How much a sector gains from each of those beside it, and from being the one that is watched.
const SECTOR_SPREAD: [f32; 4] = [1.0, 0.6, 0.3, 0.2];
const LOYALTY: f32 = 1.4;
/// An enemy counts for half at this distance, in units, and for this share less with each step until it appears.
const HALVING_DISTANCE: f32 = 1200.0;
const STEP_DISCOUNT: f32 = 0.15;

#[derive(Clone, Copy)]
struct Guess {
    way: [u16; WAY],
    course: usize,
    /// When it takes its next step, and whether it stands still until then.
    due: f64,
    is_waiting: bool,
}

struct Suspect {
    index: usize,
    guesses: Vec<Guess>,
    last_sign: f64,
}

/// A team-mate who is looking and listening.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Watcher {
    pub cell: Cell,
    pub forward: Vec3,
}

/// Where an enemy is most likely to appear, and how many are expected from there and from elsewhere.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Threat {
    pub head: Vec3,
    pub there: f32,
    pub elsewhere: f32,
}

pub(crate) struct Belief {
    map: Arc<TacticalMap>,
    suspects: Vec<Suspect>,
    /// The numbers of the courses that enemies are likely to take.
    pub likely_goals: Vec<usize>,
    /// Where enemies are likely to lie in wait, each with how soon one can be there. One that is seen empty is struck off.
    pub haunts: Vec<(Cell, f64)>,
    random: fastrand::Rng,
}

impl Guess {
    fn cell(&self) -> Cell {
        self.way[0].into()
    }
}

/// Moves guesses about.
struct Mover<'a> {
    map: &'a TacticalMap,
    likely_goals: &'a [usize],
    random: &'a mut fastrand::Rng,
}

impl Mover<'_> {
    fn course(&mut self) -> usize {
        let likely = self.random.choice(self.likely_goals).filter(|_| self.random.f32() < PURPOSE_SHARE);
        likely.copied().unwrap_or_else(|| self.random.usize(..self.map.courses.len().max(1)))
    }

    fn beside(&mut self, cell: Cell) -> Cell {
        self.random.choice(&self.map.cells.ways_out[cell]).map_or(cell, |&(next, _)| next)
    }

    fn after(&mut self, cell: Cell, course: usize) -> Cell {
        match self.map.courses.get(course).and_then(|course| self.map.cells.next(cell, course)) {
            Some(_) if self.random.f32() < STRAYING_CHANCE => self.beside(cell),
            next => next.map_or(cell, |(next, _)| next),
        }
    }

    fn put(&mut self, cell: Cell, now: f64, wait: f32) -> Guess {
        let (course, mut way) = (self.course(), [cell as u16; WAY]);
        (1..WAY).for_each(|step| way[step] = self.after(way[step - 1].into(), course) as u16);
        Guess { way, course, due: now + f64::from(wait), is_waiting: wait > 1.0 }
    }

    fn advance(&mut self, guess: &mut Guess, now: f64) {
        guess.due = guess.due.max(now - 2.0);
        while guess.due <= now {
            let has_arrived = guess.way[0] == guess.way[1];
            let stays = self.random.f32() < if has_arrived { STAYING_CHANCE } else { STOPPING_CHANCE };
            if has_arrived || stays {
                let wait = 0.1 + if stays { self.random.f32() * STAY_SECONDS } else { 0.0 };
                let cell = self.beside(guess.cell());
                *guess = self.put(cell, guess.due, wait);
                continue;
            }
            let mut steps = self.map.cells.ways_out[guess.cell()].iter();
            let seconds =
                steps.find(|&&(next, _)| next == Cell::from(guess.way[1])).map_or(0.3, |&(_, seconds)| seconds);
            guess.way.rotate_left(1);
            guess.way[WAY - 1] = self.after(guess.way[WAY - 2].into(), guess.course) as u16;
            let slowness = SLOWNESS.start + self.random.f32() * (SLOWNESS.end - SLOWNESS.start);
            (guess.due, guess.is_waiting) = (guess.due + f64::from(seconds * slowness), false);
        }
    }
}

impl Belief {
    pub fn new(map: Arc<TacticalMap>, random: fastrand::Rng) -> Self {
        Self { map, suspects: Vec::new(), likely_goals: Vec::new(), haunts: Vec::new(), random }
    }

    pub fn is_of(&self, map: &Arc<TacticalMap>) -> bool {
        Arc::ptr_eq(&self.map, map)
    }

    fn parts(&mut self) -> (&mut Vec<Suspect>, Mover<'_>) {
        (&mut self.suspects, Mover { map: &self.map, likely_goals: &self.likely_goals, random: &mut self.random })
    }

    /// Forgets whoever is not among the `living`, and puts those who are new at `start`, or with none anywhere.
    pub fn call_the_roll(&mut self, living: &[usize], start: Option<Cell>, now: f64) {
        let (suspects, mut mover) = self.parts();
        suspects.retain(|suspect| living.contains(&suspect.index));
        let each = GUESSES / living.len().max(3);
        for &index in living {
            if suspects.iter().all(|suspect| suspect.index != index) {
                let mut guess = |_| {
                    let (cell, wait) =
                        (start.unwrap_or_else(|| mover.random.usize(mover.map.cells.all())), mover.random.f32());
                    mover.put(cell, now, wait.powi(2) * PAUSE_SECONDS)
                };
                suspects.push(Suspect { index, guesses: (0..each).map(&mut guess).collect(), last_sign: f64::MIN });
            }
        }
    }

    /// Takes in that an enemy was seen or heard at a place, unless that is known.
    pub fn note_sign(&mut self, enemy: usize, place: Vec3, time: f64) {
        let (suspects, mut mover) = self.parts();
        let suspect = suspects.iter_mut().find(|it| it.index == enemy && it.last_sign < time);
        let Some((suspect, cell)) = suspect.zip(mover.map.cells.at(place)) else { return };
        suspect.last_sign = time;
        let mut guess = || {
            let (beside, wait) = (mover.beside(cell), mover.random.f32().powi(3) * PAUSE_SECONDS);
            let cell = if mover.random.bool() { cell } else { beside };
            mover.put(cell, time, wait)
        };
        // A few are drawn and the rest copied. They part at their next steps.
        let drawn: [Guess; 16] = std::array::from_fn(|_| guess());
        suspect.guesses.iter_mut().zip(drawn.iter().cycle()).for_each(|(old, new)| *old = *new);
    }

    /// Takes in that an enemy has killed someone at a place, and so could see it.
    pub fn note_kill(&mut self, enemy: usize, place: Vec3, now: f64) {
        let (suspects, mut mover) = self.parts();
        let suspect = suspects.iter_mut().find(|it| it.index == enemy && now - it.last_sign > SIGN_SECONDS * 2.0);
        let Some((suspect, victim)) = suspect.zip(mover.map.cells.at(place)) else { return };
        let sight = &mover.map.sight;
        let mut cells: Vec<Cell> =
            suspect.guesses.iter().map(Guess::cell).filter(|&it| sight.sees(victim, it)).collect();
        if cells.is_empty() {
            cells.extend(sight.seen_from(victim));
        }
        suspect.last_sign = now;
        for guess in &mut suspect.guesses {
            let (cell, wait) = (mover.random.choice(&cells).copied(), mover.random.f32() * PAUSE_SECONDS);
            *guess = mover.put(cell.unwrap_or(victim), now, wait);
        }
    }

    /// Moves the guesses on, and replaces those that the watchers would have noticed.
    pub fn update(&mut self, watchers: &[Watcher], now: f64) {
        let mut haunts = std::mem::take(&mut self.haunts);
        let (suspects, mut mover) = self.parts();
        let (sight, points) = (&mover.map.sight, &mover.map.cells.points);
        let is_watched = |cell: Cell| {
            watchers.iter().filter(|it| sight.sees(it.cell, cell)).any(|watcher| {
                let (way, distance) = (points[cell] - points[watcher.cell]).normalize_and_length();
                distance < ARMS_LENGTH || way.dot(watcher.forward) > VIEW_COSINE
            })
        };
        let is_in_earshot =
            |cell: Cell| watchers.iter().any(|it| points[it.cell].distance_squared(points[cell]) < EARSHOT.powi(2));
        haunts.retain(|&(cell, soonest)| now < soonest || !is_watched(cell));
        for Suspect { guesses, last_sign, .. } in suspects.iter_mut().filter(|it| now - it.last_sign > SIGN_SECONDS) {
            let (count, last) = (guesses.len(), guesses.first().map_or(0, Guess::cell));
            guesses.retain_mut(|guess| {
                mover.advance(guess, now);
                if now - *last_sign > SILENT_SECONDS
                    && mover.random.f32() < SETTLING_CHANCE
                    && let Some(&(cell, _)) = mover.random.choice(&haunts).filter(|&&(_, soonest)| now > soonest)
                {
                    *guess = mover.put(cell, now, HAUNTING_SECONDS);
                }
                let is_heard = !guess.is_waiting && mover.random.f32() < HEARING_CHANCE && is_in_earshot(guess.cell());
                !is_heard && !is_watched(guess.cell())
            });
            if guesses.is_empty() {
                let hidden = mover.map.cells.within(last, f32::MAX).filter(|&(cell, _)| !is_watched(cell));
                guesses.extend(hidden.take(count / 4).map(|(cell, _)| mover.put(cell, now, PAUSE_SECONDS / 2.0)));
                guesses.extend(guesses.is_empty().then(|| mover.put(last, now, 0.0)));
            }
            let survivors = guesses.len();
            for _ in survivors..count {
                let copied = guesses[mover.random.usize(..survivors)];
                let course = if mover.random.bool() { copied.course } else { mover.course() };
                guesses.push(Guess { course, ..copied });
            }
        }
        self.haunts = haunts;
    }

    /// Each guess, with its share of one enemy, of those who have given a sign since a time.
    fn weighed(&self, since: f64) -> impl Iterator<Item = (&Guess, f32)> {
        let suspects = self.suspects.iter().filter(move |suspect| suspect.last_sign >= since);
        suspects.flat_map(|suspect| suspect.guesses.iter().zip(std::iter::repeat(1.0 / suspect.guesses.len() as f32)))
    }

    /// How many are expected in the cells that count. With a time, only those who have given a sign since then are.
    pub fn enemies_in(&self, since: Option<f64>, counts: impl Fn(Cell) -> bool) -> f32 {
        self.weighed(since.unwrap_or(f64::MIN)).filter(|(guess, _)| counts(guess.cell())).map(|(_, share)| share).sum()
    }

    /// For someone who will be in these cells on the next steps, and now looks along `forward`.
    pub fn threat(&self, own_way: [Cell; WAY], eyes: Vec3, forward: Vec3) -> Option<Threat> {
        let sector_of =
            |way: Vec3| ((way.y.atan2(way.x) / std::f32::consts::TAU + 1.0) * SECTORS as f32) as usize % SECTORS;
        let mut sectors = [(0.0, Vec3::ZERO); SECTORS];
        let sees = own_way.map(|cell| self.map.sight.view_from(cell));
        for (guess, share) in self.weighed(f64::MIN) {
            let cell_at = |step: usize| Cell::from(guess.way[if guess.is_waiting { 0 } else { step }]);
            let Some(step) = (0..WAY).find(|&step| sees[step](cell_at(step))) else { continue };
            let offset = self.map.cells.points[cell_at(step)] + HEAD - eyes;
            let weight = share * (1.0 - STEP_DISCOUNT * step as f32) / (1.0 + offset.length() / HALVING_DISTANCE);
            let (total, sum) = &mut sectors[sector_of(offset)];
            (*total, *sum) = (*total + weight, *sum + offset * weight);
        }
        let around = |sector: usize| {
            let beside =
                |gap: usize| sectors[(sector + gap) % SECTORS].0 + sectors[(sector + SECTORS - gap) % SECTORS].0;
            sectors[sector].0 + (1..SECTOR_SPREAD.len()).map(|gap| beside(gap) * SECTOR_SPREAD[gap]).sum::<f32>()
        };
        let watched = sector_of(forward);
        let merit = |&sector: &usize| (around(sector) * if sector == watched { LOYALTY } else { 1.0 }).to_bits();
        let best = (0..SECTORS).filter(|&sector| sectors[sector].0 > 0.0).max_by_key(merit)?;
        let (total, there) = (sectors.iter().map(|it| it.0).sum::<f32>(), around(best));
        Some(Threat { head: eyes + sectors[best].1 / sectors[best].0, there, elsewhere: total - there })
    }

    /// The place that has the most enemies within `radius`, of a few guesses in the cells that count, with how many.
    pub fn densest(&mut self, radius: f32, counts: impl Fn(Cell) -> bool) -> Option<(Vec3, f32)> {
        const DRAWS: usize = 6;
        let (points, mut random) = (&self.map.cells.points, self.random.fork());
        let near: Vec<Cell> =
            self.weighed(f64::MIN).map(|(guess, _)| guess.cell()).filter(|&cell| counts(cell)).collect();
        let places = (0..DRAWS).filter_map(|_| random.choice(&near)).map(|&cell| points[cell]);
        let rated = places
            .map(|place| (place, self.enemies_in(None, |cell| points[cell].distance_squared(place) < radius * radius)));
        rated.max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The nearest of a few guesses, on floor that one can stand on.
    pub fn place_to_search(&mut self, from: Vec3) -> Option<Vec3> {
        const DRAWS: usize = 5;
        let (cells, random) = (&self.map.cells, &mut self.random);
        let drawn = (0..DRAWS).filter_map(|_| random.choice(&self.suspects).and_then(|it| random.choice(&it.guesses)));
        let places = drawn.map(Guess::cell).filter(|&cell| cells.is_stand[cell]).map(|cell| cells.points[cell]);
        places.min_by_key(|place| place.distance(from) as u32)
    }

    /// Each cell that has a guess, with how many enemies are expected in it.
    pub fn places(&self) -> impl Iterator<Item = (Vec3, f32)> {
        let mut cells = std::collections::BTreeMap::<Cell, f32>::new();
        self.weighed(f64::MIN).for_each(|(guess, share)| *cells.entry(guess.cell()).or_default() += share);
        cells.into_iter().map(|(cell, count)| (self.map.cells.points[cell], count))
    }
}
