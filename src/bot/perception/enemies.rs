//! What a bot knows of its enemies: where and when it last saw each, and apart from that, what it has heard.

use super::sight::{Limb, Scrutiny};
use crate::bot::persona::Skill;
use crate::world::{Appearance, Exposure, Noise, NoiseKind, PlayerState, Snapshot};
use glam::Vec3;
use std::collections::VecDeque;

/// An enemy is worth pursuing for this long after it was seen, or when it is pinged this near.
const PURSUIT_SECONDS: f64 = 10.0;
const PING_RANGE: f32 = 525.0;
const PING_SECONDS: f64 = 4.0;
/// One that is out of sight for less than this comes as no surprise.
const BLINK_SECONDS: f64 = 0.3;
/// A reaction takes up to this share longer than the skill's.
const REACTION_SPREAD: f32 = 0.3;
/// Someone this far off takes longer to pick out, in units.
const FAR_DISTANCE: f32 = 800.0;
/// The sloppiest level overlooks this share of what it could hear.
const OVERLOOKED_SHARE: f32 = 0.6;
/// A door or a pickup this near is the bot's own doing, in units.
const OWN_NOISE_RADIUS: f32 = 160.0;
/// Nobody is taken to keep to a course for longer than this, in seconds.
const MAX_FORESIGHT_SECONDS: f32 = 1.5;
/// A jump soon ends, on a floor whose height is not known.
const MAX_FALL_SECONDS: f32 = 0.3;

/// An enemy as it was at one moment.
#[derive(Debug, Clone, Copy)]
pub struct Glimpse {
    pub time: f64,
    pub origin: Vec3,
    pub velocity: Vec3,
    pub exposure: Exposure,
    /// From the origin.
    pub chest: Vec3,
    pub head: Vec3,
    pub(crate) half_size: Vec3,
    /// Above the origin, for a body with no head to aim at.
    pub(crate) aim_height: Option<f32>,
    pub(crate) appearance: Appearance,
    /// Which way its body is turned, on the level.
    facing: Vec3,
    pub(crate) is_airborne: bool,
}

impl Glimpse {
    fn of(player: &PlayerState, exposure: Exposure, time: f64) -> Self {
        let (chest, head) = (player.offset_of(Exposure::Chest), player.offset_of(Exposure::Head));
        let PlayerState { origin, velocity, half_size, facing, is_airborne, body, .. } = *player;
        let (aim_height, appearance) = (body.aim_height, body.appearance);
        Self { time, origin, velocity, exposure, chest, head, half_size, aim_height, appearance, facing, is_airborne }
    }

    /// Of something that stands still, and is hit within `radius` of its middle.
    pub(crate) fn of_point(origin: Vec3, radius: f32, time: f64) -> Self {
        let point = PlayerState { origin, half_size: Vec3::splat(radius), ..PlayerState::default() };
        Self { aim_height: Some(0.0), ..Self::of(&point, Exposure::Chest, time) }
    }

    /// Whether it is turned towards a point, as nearly as can be told from its body.
    pub(crate) fn faces(&self, point: Vec3) -> bool {
        const FACING_COSINE: f32 = 0.94;
        self.facing.dot((point - self.origin).with_z(0.0).normalize_or_zero()) > FACING_COSINE
    }

    pub(crate) fn showing(&self, later: &Self) -> Self {
        Self { head: later.head, ..*self }
    }

    /// Where it would be at `time`, if it kept going.
    pub fn origin_at(&self, time: f64, gravity: f32) -> Vec3 {
        let seconds = ((time - self.time) as f32).min(MAX_FORESIGHT_SECONDS);
        let rising = seconds.min(MAX_FALL_SECONDS);
        let sag = if self.is_airborne { gravity * rising * rising / 2.0 } else { 0.0 };
        self.origin + self.velocity * Vec3::new(seconds, seconds, rising) - Vec3::Z * sag
    }
}

/// A sign of an enemy that is not a sight of it.
#[derive(Debug, Clone, Copy)]
pub struct Ping {
    pub time: f64,
    pub place: Vec3,
    pub kind: NoiseKind,
    /// When the bot has had time to react to it, or to those that came just before.
    noticed_at: f64,
}

#[derive(Default)]
struct Track {
    /// Oldest first, reaching back only as far as the lag in tracking.
    glimpses: VecDeque<Glimpse>,
    is_in_sight: bool,
    /// When the bot has had time to react to its coming into sight.
    noticed_at: f64,
    ping: Option<Ping>,
}

/// Where an enemy that is out of sight may be found.
#[derive(Debug, Clone, Copy)]
pub struct Lead {
    /// Zero for a noise that anyone may have made.
    pub enemy: usize,
    pub place: Vec3,
    /// Which way it went.
    pub velocity: Vec3,
    pub time: f64,
    /// `None` if it was seen there.
    pub heard: Option<NoiseKind>,
}

#[derive(Default)]
pub struct Enemies {
    /// By the players' indices.
    tracks: Vec<Track>,
    noises_heard: u64,
    looks: u64,
    glances: u64,
    /// A bit for each player whom the bot has been told to leave alone.
    pub(crate) ignored: u64,
    /// Whom it has been told to fight before any other that it sees.
    pub(crate) preferred: Option<usize>,
    /// One whom it has heard or lost sight of, and keeps its eyes out for as it would on a target.
    pub(crate) awaited: Option<usize>,
}

fn is_among(players: u64, index: usize) -> bool {
    players >> (index % 64) & 1 != 0
}

fn reaction_ends(now: f64, skill: &Skill, random: &mut fastrand::Rng) -> f64 {
    now + f64::from(skill.reaction * (1.0 + random.f32() * REACTION_SPREAD))
}

/// Who is sensing, and when.
pub struct Witness<'a> {
    pub index: usize,
    pub skill: &'a Skill,
    pub now: f64,
    pub random: &'a mut fastrand::Rng,
}

impl Track {
    fn see(&mut self, player: &PlayerState, exposure: Exposure, witness: &mut Witness) {
        let (now, was_in_sight) = (witness.now, std::mem::replace(&mut self.is_in_sight, true));
        if !was_in_sight && self.glimpses.back().is_none_or(|last| now - last.time > BLINK_SECONDS) {
            self.glimpses.clear();
            self.noticed_at = reaction_ends(now, witness.skill, witness.random);
        }
        self.glimpses.push_back(Glimpse::of(player, exposure, now));
        while self.glimpses.get(1).is_some_and(|next| next.time <= now - f64::from(witness.skill.tracking_lag)) {
            self.glimpses.pop_front();
        }
    }

    /// Call after `see`, if no more than a limb shows. It is aimed at as a head would be.
    fn narrow_to(&mut self, limb: Vec3) {
        self.glimpses.back_mut().into_iter().for_each(|glimpse| glimpse.head = limb);
    }
}

impl Enemies {
    /// Whether the player at `index` is an enemy of the bot at `own`, and is not to be left alone.
    pub(super) fn minds(&self, index: usize, own: usize, snapshot: &Snapshot) -> bool {
        snapshot.is_enemy_of(index, own) && !is_among(self.ignored, index)
    }

    /// Forgets everyone, and what has been heard so far.
    pub(crate) fn forget_all(&mut self, snapshot: &Snapshot) {
        (self.noises_heard, self.looks, self.awaited) = (snapshot.noises_made, 0, None);
        for track in &mut self.tracks {
            track.glimpses.clear();
            *track = Track { glimpses: std::mem::take(&mut track.glimpses), ..Track::default() };
        }
    }

    pub(crate) fn scan(&mut self, snapshot: &Snapshot, sight: &Scrutiny, witness: &mut Witness) {
        self.looks += 1;
        self.tracks.resize_with(snapshot.players.len(), Track::default);
        (1..snapshot.players.len()).for_each(|index| self.track(index, snapshot, sight, witness));
    }

    /// A quick look for anyone who is coming round a corner, and at those who have.
    pub(super) fn glance(&mut self, snapshot: &Snapshot, sight: &Scrutiny, witness: &mut Witness) {
        self.glances += 1;
        for (index, (track, player)) in self.tracks.iter_mut().zip(&snapshot.players).enumerate() {
            let limbs: &[Limb] = match self.glances % 4 {
                0 => &[Limb::LeftShoulder, Limb::Shins],
                2 => &[Limb::LeftShoulder],
                _ => &[Limb::RightShoulder],
            };
            let is_looked_for =
                !track.is_in_sight && snapshot.is_enemy_of(index, witness.index) && !is_among(self.ignored, index);
            if let Some(limb) = is_looked_for.then(|| sight.first_limb_seen(index, player, limbs)).flatten() {
                track.see(player, Exposure::Head, witness);
                track.narrow_to(limb);
                // The wait for this glance has already spread the reaction.
                track.noticed_at = track.noticed_at.min(witness.now + f64::from(witness.skill.reaction));
            }
        }
        for index in 0..self.tracks.len() {
            if self.tracks[index].is_in_sight {
                self.track(index, snapshot, sight, witness);
            }
        }
    }

    /// Call in place of a scan while the screen shows nothing.
    pub(super) fn lose_sight(&mut self) {
        self.tracks.iter_mut().for_each(|track| track.is_in_sight = false);
    }

    pub(crate) fn track(&mut self, index: usize, snapshot: &Snapshot, sight: &Scrutiny, witness: &mut Witness) {
        let is_minded = index < snapshot.players.len() && self.minds(index, witness.index, snapshot);
        let (Some(player), Some(track)) = (snapshot.players.get(index), self.tracks.get_mut(index)) else {
            return;
        };
        if !is_minded {
            track.glimpses.clear();
            (track.is_in_sight, track.ping) = (false, None);
            return;
        }
        let was_in_sight = track.is_in_sight;
        // Most are behind walls, so the eye is spared one of the two traces for each, and half of those that are far.
        let is_far = player.origin.distance_squared(snapshot.players[witness.index].origin) > FAR_DISTANCE.powi(2);
        let parts: &[Exposure] = match (is_far, (self.looks + index as u64) % 4) {
            _ if was_in_sight || self.awaited == Some(index) => &[Exposure::Chest, Exposure::Head],
            (false, 0 | 2) | (true, 0) => &[Exposure::Chest],
            (false, _) | (true, 2) => &[Exposure::Head],
            (true, _) => return,
        };
        let exposure = sight.first_seen(index, player, parts);
        let limbs = [Limb::LeftShoulder, Limb::RightShoulder, Limb::Shins];
        let limb = (exposure.is_none() && was_in_sight && self.glances > 0)
            .then(|| sight.first_limb_seen(index, player, &limbs))
            .flatten();
        match exposure.or(limb.and(Some(Exposure::Head))) {
            Some(exposure) => track.see(player, exposure, witness),
            None => track.is_in_sight = false,
        }
        limb.into_iter().for_each(|limb| track.narrow_to(limb));
    }

    /// Takes in the noises since the last call.
    pub(crate) fn hear_new_noises(&mut self, snapshot: &Snapshot, witness: &mut Witness) {
        let me = &snapshot.players[witness.index];
        let overlooked = witness.skill.sloppiness() * OVERLOOKED_SHARE;
        for noise in snapshot.noises_since(std::mem::replace(&mut self.noises_heard, snapshot.noises_made)) {
            let is_foreign = match noise.maker {
                Some(maker) => self.minds(maker, witness.index, snapshot),
                None => noise.origin.distance(me.origin) > OWN_NOISE_RADIUS,
            };
            if is_foreign && (overlooked == 0.0 || witness.random.f32() >= overlooked) {
                self.ping(noise, snapshot, witness);
            }
        }
    }

    pub(crate) fn ping(&mut self, noise: &Noise, snapshot: &Snapshot, witness: &mut Witness) {
        let Some(place) = noise.heard_at(snapshot.players[witness.index].origin, witness.random) else { return };
        self.tracks.resize_with(snapshot.players.len(), Track::default);
        let (ping, time) = (&mut self.tracks[noise.maker.unwrap_or(0)].ping, witness.now);
        let recent = ping.filter(|ping| time - ping.time < 1.0);
        // Being hit matters more than a door.
        if recent.is_none_or(|recent| recent.kind != NoiseKind::Blow || noise.kind == NoiseKind::Blow) {
            let expected = recent.filter(|recent| noise.maker.is_some() || recent.kind == noise.kind);
            let noticed_at =
                expected.map_or_else(|| reaction_ends(time, witness.skill, witness.random), |ping| ping.noticed_at);
            *ping = Some(Ping { time, place, kind: noise.kind, noticed_at });
        }
    }

    /// Whether an enemy is on the screen, though the bot may not have reacted yet.
    pub fn is_in_sight(&self, enemy: usize) -> bool {
        self.tracks.get(enemy).is_some_and(|track| track.is_in_sight)
    }

    /// When the next reaction to a sight ends.
    pub fn next_reaction(&self, now: f64) -> Option<f64> {
        let pending = self.tracks.iter().filter(|track| track.is_in_sight && track.noticed_at > now);
        pending.map(|track| track.noticed_at).min_by(f64::total_cmp)
    }

    /// Those in sight that the bot has had time to react to, each as it was last seen.
    pub fn in_sight(&self, now: f64) -> impl Iterator<Item = (usize, &Glimpse)> {
        let noticed =
            self.tracks.iter().enumerate().filter(move |(_, track)| track.is_in_sight && track.noticed_at <= now);
        noticed.filter_map(|(index, track)| Some((index, track.glimpses.back()?)))
    }

    pub fn last_seen(&self, enemy: usize) -> Option<&Glimpse> {
        self.tracks.get(enemy)?.glimpses.back()
    }

    /// The glimpse that the hand goes by, which is older than the last by the lag in tracking.
    pub fn tracked(&self, enemy: usize) -> Option<&Glimpse> {
        self.tracks.get(enemy)?.glimpses.front()
    }

    /// The freshest sign of each enemy that is out of sight and worth pursuing from `here`.
    pub fn leads(&self, here: Vec3, now: f64) -> impl Iterator<Item = Lead> {
        self.signs_within(here, PING_RANGE, now)
    }

    /// The same, however far off a sound was.
    pub(crate) fn signs(&self, now: f64) -> impl Iterator<Item = Lead> {
        self.signs_within(Vec3::ZERO, f32::INFINITY, now)
    }

    fn signs_within(&self, here: Vec3, ping_range: f32, now: f64) -> impl Iterator<Item = Lead> {
        // One that the bot has turned to hear, and has not yet made out, still holds its eyes.
        let unseen =
            self.tracks.iter().enumerate().filter(move |(_, track)| !track.is_in_sight || track.noticed_at > now);
        unseen.filter_map(move |(enemy, track)| {
            let seen =
                track.glimpses.back().filter(|last| now - last.time < PURSUIT_SECONDS && track.noticed_at <= now);
            let heard = track.ping.filter(|ping| {
                let is_wanted =
                    seen.is_some() || ping.kind == NoiseKind::Blow || ping.place.distance(here) < ping_range;
                is_wanted && ping.noticed_at <= now && now - ping.time < PING_SECONDS
            });
            match (seen, heard) {
                (_, Some(Ping { time, place, kind, .. })) if seen.is_none_or(|seen| seen.time < time) => {
                    Some(Lead { enemy, place, velocity: Vec3::ZERO, time, heard: Some(kind) })
                }
                (Some(&Glimpse { time, origin, velocity, .. }), _) => {
                    Some(Lead { enemy, place: origin, velocity, time, heard: None })
                }
                (None, _) => None,
            }
        })
    }

    /// The last sound of each enemy that the bot has had time to react to, however far off that was.
    pub(crate) fn heard(&self, now: f64) -> impl Iterator<Item = (usize, Ping)> {
        let pings = self.tracks.iter().enumerate().skip(1).filter_map(|(enemy, track)| Some((enemy, track.ping?)));
        pings.filter(move |(_, ping)| ping.noticed_at <= now && now - ping.time < PING_SECONDS)
    }

    /// Call when a lead has been followed to its end, and nobody was there.
    pub fn give_up_on(&mut self, enemy: usize) {
        if let Some(track) = self.tracks.get_mut(enemy).filter(|track| !track.is_in_sight) {
            track.glimpses.clear();
            track.ping = None;
        }
    }
}
