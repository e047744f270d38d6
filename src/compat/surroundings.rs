//! What is there to be seen and heard. A bot must pass it through its senses before it acts on it.

use crate::bot::perception::Scrutiny;
use crate::bot::{Enemies, Screen, Sight, Witness};
use crate::map::{Bounds, Optics};
use crate::nav::{Distances, Spot};
use crate::world::{BodyState, Embodiment, Exposure, ItemSpot, Noise, PlayerState, Snapshot, Thing};
use glam::Vec3;
use std::collections::VecDeque;

/// A player.
#[derive(Debug, Clone, Default)]
#[deprecated = "the plugin plays through one private agent, and no longer uses this"]
pub struct Figure {
    pub name: String,
    /// Players with the same number are team-mates. `None` is against everyone.
    pub team: Option<usize>,
    /// Alive, and no spectator. Everyone is told of a death, so this is no secret.
    pub is_playing: bool,
    pub is_drawn: bool,
    /// The centre of the body.
    pub origin: Vec3,
    pub velocity: Vec3,
    pub half_height: f32,
    pub half_width: f32,
    pub is_airborne: bool,
}

impl Figure {
    fn state(&self) -> PlayerState {
        let Self { team, is_drawn, origin, velocity, is_airborne, .. } = *self;
        let embodiment = if self.is_playing { Embodiment::Walking } else { Embodiment::Absent };
        let (body, half_size) =
            (BodyState { embodiment, ..BodyState::default() }, Vec3::splat(self.half_width).with_z(self.half_height));
        PlayerState { team, body, is_drawn, origin, velocity, half_size, is_airborne, ..PlayerState::default() }
    }

    /// From the centre of the body.
    pub fn offset_of(&self, part: Exposure) -> Vec3 {
        self.state().offset_of(part)
    }

    pub fn bounds(&self) -> Bounds {
        self.state().bounds()
    }

    pub fn is_ally_of(&self, other: &Self) -> bool {
        self.state().is_ally_of(&other.state())
    }
}

/// A place where the map offers something. Anyone who has played the map knows where they are.
#[derive(Debug, Clone)]
#[deprecated = "the plugin plays through one private agent, and no longer uses this"]
pub struct Site {
    /// In lower case.
    pub class: String,
    /// Where to stand, on the mesh as it was baked.
    pub spot: Spot,
    /// Where to look to tell whether it is stocked.
    pub landmark: Vec3,
    /// Of something that is used where it hangs, such as a charger.
    pub fixture: Option<Bounds>,
    pub is_stocked: bool,
}

#[deprecated = "the plugin plays through one private agent, and no longer uses this"]
pub struct Surroundings {
    pub optics: Optics,
    pub screen: Screen,
    /// By the players' indices, so the first is nobody.
    pub figures: Vec<Figure>,
    /// The latest, oldest first, and how many there have been on this map.
    pub noises: VecDeque<Noise>,
    pub noises_made: u64,
    pub things: Vec<Thing>,
    /// Apart from the other things, as there may be hundreds. The oldest is first.
    pub loot: Vec<Thing>,
    pub sites: Vec<Site>,
    /// Its goals are the sites.
    pub distances: Distances,
    pub has_friendly_fire: bool,
}

impl Surroundings {
    pub(super) fn snapshot(&self) -> Snapshot {
        Snapshot {
            players: self.figures.iter().map(Figure::state).collect(),
            names: self.figures.iter().map(|figure| figure.name.clone()).collect(),
            noises: self.noises.clone(),
            noises_made: self.noises_made,
            things: self.things.clone(),
            loot: self.loot.clone(),
            stocked: self.sites.iter().map(|site| site.is_stocked).collect(),
            has_friendly_fire: self.has_friendly_fire,
            ..Snapshot::default()
        }
    }

    pub(super) fn item_spots(&self) -> Vec<ItemSpot> {
        let spot = |Site { class, spot, landmark, fixture, .. }| ItemSpot {
            class,
            spot,
            landmark,
            fixture,
            is_in_the_map: true,
        };
        self.sites.iter().cloned().map(spot).collect()
    }

    /// The noises after the first `count`.
    pub fn noises_since(&self, count: u64) -> impl Iterator<Item = &Noise> {
        self.noises.iter().skip(self.noises.len().saturating_sub(self.noises_made.saturating_sub(count) as usize))
    }

    /// The living team-mates of a player.
    pub fn allies_of(&self, index: usize) -> impl Iterator<Item = &Figure> {
        let me = &self.figures[index];
        let candidates = if me.team.is_some() { &self.figures[..] } else { &[] };
        candidates.iter().filter(move |other| other.is_playing && other.is_ally_of(me) && !std::ptr::eq(*other, me))
    }
}

impl Sight<'_> {
    /// The first of `parts` that is in sight.
    pub fn exposure_of(&self, figure: &Figure, parts: &[Exposure]) -> Option<Exposure> {
        Scrutiny::new(self, None).first_seen(0, &figure.state(), parts)
    }
}

impl Enemies {
    /// Forgets everyone, and what has been heard so far.
    pub fn forget(&mut self, around: &Surroundings) {
        self.forget_all(&around.snapshot());
    }

    pub fn look_at_everyone(&mut self, around: &Surroundings, sight: &Sight, witness: &mut Witness) {
        self.scan(&around.snapshot(), &Scrutiny::new(sight, None), witness);
    }

    pub fn look_at(&mut self, index: usize, around: &Surroundings, sight: &Sight, witness: &mut Witness) {
        self.track(index, &around.snapshot(), &Scrutiny::new(sight, None), witness);
    }

    /// Takes in the noises since the last call.
    pub fn listen(&mut self, around: &Surroundings, witness: &mut Witness) {
        self.hear_new_noises(&around.snapshot(), witness);
    }

    pub fn hear(&mut self, noise: &Noise, around: &Surroundings, witness: &mut Witness) {
        self.ping(noise, &around.snapshot(), witness);
    }
}
