//! When a bot expects each item to be there, and which it has given up on. It keeps this from one life to the next.

use super::enemies::Witness;
use super::hud::Hud;
use super::sight::Sight;
use crate::bot::catalogue::Catalogue;
use crate::bot::locale::Locale;
use crate::world::{ItemSpot, NoiseKind, Snapshot};
use glam::Vec3;

/// An item is not made out from further off, in units.
const SIGHT_DISTANCE: f32 = 1200.0;
/// One that goes while the bot is this near was taken just now, in units.
const WITNESS_DISTANCE: f32 = 96.0;
const LOOT_DISTANCE: f32 = 450.0;
/// An older box than the last few is likely to lie out of everyone's reach.
const FRESH_BOXES: usize = 32;
/// What could not be reached or taken is left for this long, in seconds. Each repeat doubles it, so many times at most.
const RETRY_DELAY_SECONDS: f64 = 45.0;
const MAX_DOUBLINGS: u8 = 4;
/// By this long after a visit, the snapshot shows whether the item was taken, in seconds.
const PICKUP_SECONDS: f64 = 0.4;
/// Another player may have been there first, so only more absences in a row than this count against a spot.
const ORDINARY_ABSENCES: u8 = 2;
/// After so many in a row within one family, a plugin is taken to have forbidden or removed all of that family.
const FAMILY_REFUSALS: u8 = 3;
const FAMILY_ABSENCES: u8 = 8;

#[derive(Clone, Copy)]
struct Belief {
    back_at: f64,
    /// Whether the bot saw or heard it being taken, and so knows that time and has not guessed it.
    is_timed: bool,
    /// In a row.
    absences: u8,
    failures: u8,
}

/// The classes whose names begin alike, such as all of `weapon_`.
#[derive(Default)]
struct Family {
    name: String,
    absences: u8,
    refusals: u8,
    absent_until: f64,
    forbidden_until: f64,
}

#[derive(Default)]
pub(crate) struct ItemMemory {
    /// By spot, each with its family's place.
    beliefs: Vec<(Belief, usize)>,
    families: Vec<Family>,
    last_looked_at: usize,
    noises_heard: u64,
    /// The spot that the bot is making for.
    pub wanted: Option<usize>,
    /// The spot that it last stood on, and when, until it knows what came of that.
    visit: Option<(usize, f64)>,
    /// What a dead player dropped nearby, with its id, and the id of the last such thing that was made for.
    loot: Option<(u64, Vec3)>,
    last_loot: Option<u64>,
}

fn retry_delay(repeats: u8) -> f64 {
    RETRY_DELAY_SECONDS * f64::from(1 << repeats.min(MAX_DOUBLINGS))
}

/// Returns the new count.
fn count(counter: &mut u8) -> u8 {
    *counter = counter.saturating_add(1);
    *counter
}

impl ItemMemory {
    pub fn expects(&self, spot: usize, time: f64) -> bool {
        self.beliefs.get(spot).is_some_and(|&(belief, family)| {
            let Family { absent_until, forbidden_until, .. } = self.families[family];
            belief.back_at.max(absent_until).max(forbidden_until) <= time
        })
    }

    /// When an item comes back, if the bot knows that exactly.
    pub fn timed_return(&self, spot: usize) -> Option<f64> {
        self.beliefs
            .get(spot)
            .filter(|(belief, _)| belief.is_timed && belief.failures == 0)
            .map(|(belief, _)| belief.back_at)
    }

    /// Takes the sound of a pickup for that of a big item, if no other item lies nearer to where it seems to be.
    pub(super) fn listen(
        &mut self,
        (spots, snapshot): (&[ItemSpot], &Snapshot),
        catalogue: &Catalogue,
        witness: &mut Witness,
    ) {
        let noises = snapshot.noises_since(std::mem::replace(&mut self.noises_heard, snapshot.noises_made));
        let pickups =
            noises.filter(|it| it.kind == NoiseKind::Pickup && it.maker.is_some_and(|maker| maker != witness.index));
        for noise in pickups.filter(|_| !spots.is_empty()) {
            let Some(place) = noise.heard_at(snapshot.players[witness.index].origin, witness.random) else { continue };
            let nearest =
                spots.iter().zip(&mut self.beliefs).min_by_key(|(spot, _)| spot.landmark.distance(place) as u32);
            let Some((spot, (belief, _))) = nearest.filter(|(it, _)| it.landmark.distance(place) < WITNESS_DISTANCE)
            else {
                continue;
            };
            let class = catalogue.class_or_unknown(&spot.class);
            if class.is_worth_timing() && belief.back_at <= witness.now {
                (belief.back_at, belief.is_timed) = (witness.now + f64::from(class.respawn), true);
            }
        }
    }

    pub fn note_visit(&mut self, spot: usize, respawn: f32, now: f64) {
        (self.beliefs[spot].0.back_at, self.visit) = (now + f64::from(respawn), Some((spot, now)));
    }

    pub fn note_failure(&mut self, spot: usize, now: f64) {
        let belief = &mut self.beliefs[spot].0;
        belief.back_at = now + retry_delay(count(&mut belief.failures) - 1);
    }

    /// Where a dropped weapon lies. Each is offered once.
    pub fn take_loot(&mut self, now: f64) -> Option<Vec3> {
        let (id, place) = self.loot.take()?;
        self.last_loot = Some(id);
        self.families.iter().all(|family| family.name != "weapon" || family.forbidden_until <= now).then_some(place)
    }

    fn learn_of(&mut self, spot: &ItemSpot) {
        let name = spot.class.split('_').next().unwrap_or_default();
        let family = self.families.iter().position(|family| family.name == name).unwrap_or_else(|| {
            self.families.push(Family { name: name.into(), ..Family::default() });
            self.families.len() - 1
        });
        let back_at = if spot.is_in_the_map { 0.0 } else { f64::INFINITY };
        self.beliefs.push((Belief { back_at, is_timed: false, absences: 0, failures: 0 }, family));
    }

    fn judge_visit(&mut self, spot: usize, was_taken: bool, now: f64) {
        let (belief, family) = &mut self.beliefs[spot];
        let family = &mut self.families[*family];
        if was_taken {
            (belief.failures, belief.is_timed, family.refusals) = (0, true, 0);
            return;
        }
        if let Some(repeats) = count(&mut family.refusals).checked_sub(FAMILY_REFUSALS) {
            family.forbidden_until = now + retry_delay(repeats + 1);
        }
        self.note_failure(spot, now);
    }

    /// `wait` is how long the item is away in the ordinary course of things.
    fn note_absence(&mut self, spot: usize, wait: f64, now: f64) {
        let (belief, family) = &mut self.beliefs[spot];
        let family = &mut self.families[*family];
        belief.is_timed = false;
        belief.back_at = now + count(&mut belief.absences).checked_sub(ORDINARY_ABSENCES + 1).map_or(wait, retry_delay);
        if let Some(repeats) = count(&mut family.absences).checked_sub(FAMILY_ABSENCES) {
            family.absent_until = now + retry_delay(repeats + 1);
        }
    }

    fn note_presence(&mut self, spot: usize, now: f64) {
        let (belief, family) = &mut self.beliefs[spot];
        let family = &mut self.families[*family];
        (belief.absences, family.absences, family.absent_until) = (0, 0, 0.0);
        // A wait after a failure stands.
        if belief.failures == 0 && self.visit.is_none_or(|(visited, _)| visited != spot) {
            belief.back_at = belief.back_at.min(now);
        }
    }

    /// Takes in the spots at the bot's feet, the one that it is making for, and one other.
    pub(super) fn look(
        &mut self,
        here: &Locale,
        (spots, snapshot): (&[ItemSpot], &Snapshot),
        (catalogue, hud): (&Catalogue, &Hud),
        sight: &Sight,
    ) {
        let now = here.now;
        spots.iter().skip(self.beliefs.len()).for_each(|spot| self.learn_of(spot));
        if let Some((visited, _)) = self.visit.take_if(|(_, then)| now - *then > PICKUP_SECONDS) {
            // A charger stays where it is, and so does a weapon under `mp_weaponstay`.
            let (spot, is_gone) = (&spots[visited], !snapshot.stocked[visited]);
            let is_carried = hud.of_class(catalogue.true_name(&spot.class)).is_some_and(|weapon| hud.carries(weapon));
            self.judge_visit(visited, is_gone || is_carried || spot.fixture.is_some(), now);
        }
        self.last_looked_at = (self.last_looked_at + 1) % spots.len().max(1);
        for (index, (spot, &is_stocked)) in spots.iter().zip(&snapshot.stocked).enumerate() {
            let distance_squared = spot.landmark.distance_squared(here.me.origin);
            let is_underfoot = distance_squared < WITNESS_DISTANCE.powi(2);
            if !is_underfoot && self.wanted != Some(index) && index != self.last_looked_at {
                continue;
            }
            let (belief, family) = self.beliefs[index];
            // One who has timed an item allows it a moment to show.
            let is_expected = belief.back_at + if belief.is_timed && !is_stocked { PICKUP_SECONDS } else { 0.0 } <= now;
            let is_news = is_stocked != is_expected || is_stocked && self.families[family].absences > 0;
            let is_seen = || match is_underfoot {
                true => here.scene.has_line_of_fire(here.me.eyes(), spot.landmark),
                false => distance_squared < SIGHT_DISTANCE.powi(2) && sight.sees_point(spot.landmark),
            };
            if !is_news || !is_seen() {
                continue;
            }
            if is_stocked {
                self.note_presence(index, now);
            } else {
                // One that is found missing from afar was taken at some time in the last period.
                let respawn = f64::from(catalogue.class_or_unknown(&spot.class).respawn);
                self.note_absence(index, if is_underfoot { respawn } else { respawn / 2.0 }, now);
            }
        }
    }

    pub(super) fn look_for_loot(&mut self, here: &Locale, snapshot: &Snapshot, sight: &Sight) {
        let mut fresh =
            snapshot.loot.iter().rev().take(FRESH_BOXES).take_while(|thing| Some(thing.id) > self.last_loot);
        let newest = fresh.find(|thing| {
            let offset = thing.origin - here.me.feet();
            offset.length_squared() < LOOT_DISTANCE.powi(2) && offset.z.abs() < 48.0 && thing.velocity == Vec3::ZERO
        });
        self.loot =
            newest.filter(|thing| sight.sees_point(thing.origin + Vec3::Z * 8.0)).map(|thing| (thing.id, thing.origin));
    }
}
