//! All that one bot knows of the present, and how it comes by that on each tick.

use super::enemies::{Enemies, Witness};
use super::hazards::Hazards;
use super::hud::Hud;
use super::items::ItemMemory;
use super::objects::Objects;
use super::sight::{Frustum, Screen, Scrutiny, Sight, visible_point};
use super::team::FogOfWar;
use crate::bot::catalogue::Catalogue;
use crate::bot::locale::Locale;
use crate::bot::persona::{Skill, Temperament};
use crate::map::{Bounds, Optics, Scene};
use crate::physics::Player;
use crate::world::{ItemSpot, Noise, Role, Sightlines, Snapshot, USUAL_FIELD_OF_VIEW};
use glam::{IVec3, Vec3};
use rustc_hash::FxHashMap;
use std::any::Any;
use std::sync::Arc;

/// A blow from nearer than this has no direction that can be told, in units.
const MIN_BLOW_DISTANCE: f32 = 24.0;
/// Someone within this gap is felt, in units.
pub(super) const TOUCHING_GAP: f32 = 2.0;
const STRUCTURE_RANGE: f32 = 900.0;
/// The size of what counts as one place in the memory of visits, in units.
const PLACE_SIZE: f32 = 96.0;

/// What a bot's senses are given.
#[derive(Clone, Copy)]
pub(crate) struct Senses<'a> {
    pub snapshot: &'a Snapshot,
    pub optics: &'a Optics,
    pub sightlines: Option<&'a Sightlines>,
    pub screen: Screen,
    /// In a game with structures.
    pub fog: Option<FogOfWar>,
}

/// What a bot looks at on one tick.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Attention {
    Nothing,
    Target(usize),
    Enemies,
    Everything,
}

#[derive(Default)]
pub(crate) struct Knowledge {
    pub temperament: Temperament,
    pub hud: Hud,
    pub enemies: Enemies,
    pub hazards: Hazards,
    pub items: ItemMemory,
    pub objects: Objects,
    /// The bodies of the living team-mates, and their indices with the bits of the weapons that they can be seen to carry.
    pub allies: Vec<Bounds>,
    ally_indices: Vec<(usize, u32)>,
    /// The indices of the enemy's structures, and of its players who cannot move, that are in sight.
    pub structures_in_sight: Vec<usize>,
    /// Whether the spot of a laser sight lies where it is looking.
    pub sees_its_laser: bool,
    pub is_in_a_team: bool,
    pub has_friendly_fire: bool,
    /// The enemy whom the game marks for everyone, such as the carrier of a flag. It is shot at before others.
    pub quarry: Option<usize>,
    /// When it was last hit.
    pub hit_at: Option<f64>,
    /// What a game's actions keep from one life to the next, one value of each type.
    pub(in crate::bot) notes: Vec<Box<dyn Any + Send + Sync>>,
    names: Arc<[String]>,
    visits: FxHashMap<IVec3, f64>,
}

fn place_of(point: Vec3) -> IVec3 {
    (point / PLACE_SIZE).round().as_ivec3()
}

impl Knowledge {
    pub fn name_of(&self, player: usize) -> &str {
        self.names.get(player).filter(|_| player != 0).map_or("someone", String::as_str)
    }

    pub fn allies_within(&self, place: Vec3, radius: f32) -> usize {
        self.allies.iter().filter(|ally| ally.centre().distance_squared(place) < radius * radius).count()
    }

    /// Where a living team-mate's feet are.
    pub fn ally(&self, index: usize) -> Option<Vec3> {
        let body = self.allies.get(self.ally_indices.iter().position(|&(ally, _)| ally == index)?)?;
        Some(body.centre().with_z(body.min.z))
    }

    pub fn ally_carries(&self, index: usize) -> Option<u32> {
        self.ally_indices.iter().find(|&&(ally, _)| ally == index).map(|&(_, weapons)| weapons)
    }

    pub fn can_hurt_friends(&self) -> bool {
        self.is_in_a_team && self.has_friendly_fire
    }

    pub fn is_blind(&self, now: f64) -> bool {
        self.hud.fade.is_some_and(|fade| fade.blinds(now))
    }

    pub fn note_visit(&mut self, feet: Vec3, now: f64) {
        self.visits.insert(place_of(feet), now);
    }

    pub fn last_visit(&self, feet: Vec3) -> Option<f64> {
        self.visits.get(&place_of(feet)).copied()
    }

    /// Call on the first tick of play in a life.
    pub fn begin_life(&mut self, snapshot: &Snapshot) {
        self.enemies.forget_all(snapshot);
        self.objects.forget(snapshot.now);
        self.structures_in_sight.clear();
        (self.hit_at, self.items.wanted) = (None, None);
    }

    pub fn perceive(
        &mut self,
        senses: Senses,
        here: &Locale,
        attention: Attention,
        (spots, catalogue, skill): (&[ItemSpot], &Catalogue, &Skill),
        random: &mut fastrand::Rng,
    ) {
        let (snapshot, me, now) = (senses.snapshot, here.me, here.now);
        let witness = &mut Witness { index: here.index(), skill, now, random };
        if let Some(origin) = self.hud.hit_from {
            self.hit_at = Some(now);
            if origin.distance(me.origin) > MIN_BLOW_DISTANCE {
                self.enemies.ping(&Noise::blow(origin), snapshot, witness);
            }
        }
        if attention == Attention::Nothing {
            return;
        }
        if attention != Attention::Enemies {
            self.note_the_team(snapshot, here.index());
        }
        let is_ahead = |point: Vec3| (point - me.eyes()).normalize_or_zero().dot(me.view.forward()) > 0.98;
        self.sees_its_laser = snapshot.things.iter().any(|thing| thing.role == Role::Dot && is_ahead(thing.origin));
        let sight = self.look_for_enemies(senses, (here.scene, me), attention, witness);
        if attention != Attention::Everything {
            return;
        }
        if let Some(sight) = &sight {
            self.hazards.look(here, snapshot, sight, skill.reaction);
            self.items.look(here, (spots, snapshot), (catalogue, &self.hud), sight);
            let is_alone = self.enemies.in_sight(now).next().is_none();
            if is_alone {
                self.items.look_for_loot(here, snapshot, sight);
            }
            self.objects.look(snapshot, sight, me.eyes(), is_alone);
            senses.fog.into_iter().for_each(|fog| self.look_for_structures(snapshot, fog, here, sight));
        }
        self.enemies.hear_new_noises(snapshot, witness);
        self.items.listen((spots, snapshot), catalogue, witness);
        self.objects.listen(snapshot, me.origin, witness.random);
        self.feel_for_enemies(snapshot, here, witness);
        self.note_visit(me.feet(), now);
    }

    /// The part of `perceive` that goes on while a bot coasts. Returns its eyes, unless it is blinded.
    pub fn look_for_enemies<'a>(
        &mut self,
        senses: Senses<'a>,
        (scene, me): (&'a Scene, &Player),
        attention: Attention,
        witness: &mut Witness,
    ) -> Option<Sight<'a>> {
        let (snapshot, index) = (senses.snapshot, witness.index);
        if self.is_blind(witness.now) {
            self.enemies.lose_sight();
            self.structures_in_sight.clear();
            return None;
        }
        let field_of_view = self.hud.zoom.or(snapshot.players[index].body.field_of_view).unwrap_or(USUAL_FIELD_OF_VIEW);
        let frustum = Frustum::new(me.eyes(), me.view, field_of_view, senses.screen);
        let sight = Sight { frustum, optics: senses.optics, scene };
        let scrutiny = &Scrutiny::new(&sight, senses.sightlines.map(|lines| (lines, index)));
        match attention {
            Attention::Nothing => {}
            Attention::Target(enemy) => self.enemies.track(enemy, snapshot, scrutiny, witness),
            Attention::Enemies => self.enemies.glance(snapshot, scrutiny, witness),
            Attention::Everything => self.enemies.scan(snapshot, scrutiny, witness),
        }
        Some(sight)
    }

    fn note_the_team(&mut self, snapshot: &Snapshot, index: usize) {
        let own = &snapshot.players[index];
        (self.is_in_a_team, self.has_friendly_fire) = (own.team.is_some(), snapshot.has_friendly_fire);
        if !Arc::ptr_eq(&self.names, &snapshot.names) {
            self.names = snapshot.names.clone();
        }
        self.allies.clear();
        self.ally_indices.clear();
        if self.is_in_a_team {
            let others = snapshot.players.iter().enumerate().filter(|&(other, _)| other != index);
            let allies = others.filter(|(_, other)| other.is_playing() && other.is_ally_of(own));
            for (index, ally) in allies {
                self.allies.push(ally.bounds());
                self.ally_indices.push((index, ally.weapons));
            }
        }
    }

    /// An unseen enemy who touches the bot is felt as a blow is.
    fn feel_for_enemies(&mut self, snapshot: &Snapshot, here: &Locale, witness: &mut Witness) {
        let reach = here.me.hull().half_size() + TOUCHING_GAP;
        let toucher = snapshot.players.iter().enumerate().find(|&(other, player)| {
            player.bounds().grown(reach).contains(here.me.origin)
                && self.enemies.minds(other, here.index(), snapshot)
                && !self.enemies.is_in_sight(other)
        });
        if let Some((_, player)) = toucher {
            self.enemies.ping(&Noise::blow(player.origin), snapshot, witness);
        }
    }

    /// One that has been seen is kept in mind while the line to it is clear, wherever the eyes turn.
    fn look_for_structures(&mut self, snapshot: &Snapshot, fog: FogOfWar, here: &Locale, sight: &Sight) {
        let Some(own) = snapshot.player_entities.iter().find(|player| player.index == here.index()) else { return };
        let rooted = snapshot.player_entities.iter().filter(|player| !snapshot.players[player.index].is_playing());
        let seen = rooted.chain(&snapshot.entities).filter(|other| {
            ![0, own.fields.team].contains(&other.fields.team)
                && other.origin.distance_squared(own.origin) < STRUCTURE_RANGE.powi(2)
                && other.is_alive
                && fog(other).1.can_be_seen()
                && (self.structures_in_sight.contains(&other.index)
                    || sight.frustum.holds_cylinder(other.bounds.centre(), 24.0, 32.0))
                && visible_point(here.scene, here.me.eyes(), other.bounds).is_some()
        });
        let seen: smallvec::SmallVec<[usize; 16]> = seen.map(|other| other.index).collect();
        self.structures_in_sight.clear();
        self.structures_in_sight.extend(seen);
    }
}
