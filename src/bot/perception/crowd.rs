//! Narrows the world that all bots share to what one of them may know, for as long as it thinks.

use super::enemies::Enemies;
use super::knowledge::TOUCHING_GAP;
use crate::map::Prop;
use crate::movement::{Neighbour, World};
use crate::physics::Player;
use crate::world::Snapshot;

/// Who is near is worked out on one tick in this many.
const REFRESH_TICKS: u64 = 8;
/// Nobody and nothing further off can come to matter to the bot's steps before the next time, in units.
const ENEMY_RANGE: f32 = 240.0;
const FRIEND_RANGE: f32 = 480.0;
const PROP_RANGE: f32 = 480.0;

#[derive(Default)]
pub(crate) struct CrowdFilter {
    next_refresh: u64,
    near_enemies: Vec<usize>,
    has_props_near: bool,
    has_own_props: bool,
    /// The world's own, while the bot's are in their place.
    crowd: Vec<Neighbour>,
    props: Vec<Prop>,
    manners: bool,
}

impl CrowdFilter {
    /// Team-mates stay as they are, with their plans. An enemy is known only by sight or by touch.
    pub fn narrow(
        &mut self,
        world: &mut World,
        enemies: &Enemies,
        (index, me): (usize, &Player),
        snapshot: &Snapshot,
        (team, tick): (i32, u64),
    ) {
        let own = &snapshot.players[index];
        if tick >= self.next_refresh {
            self.next_refresh = tick + REFRESH_TICKS;
            let near = snapshot.players.iter().enumerate().filter(|&(other, player)| {
                player.origin.distance_squared(me.origin) < ENEMY_RANGE.powi(2)
                    && other != index
                    && !player.is_ally_of(own)
            });
            self.near_enemies.clear();
            self.near_enemies.extend(near.map(|(other, _)| other));
            self.has_props_near = world.props.iter().any(|prop| prop.solid.bounds().distance(me.origin) < PROP_RANGE);
        }
        self.crowd.clear();
        let mut friends = 0;
        for other in world.crowd.iter().filter(|_| own.team.is_some()) {
            if snapshot.players.get(other.index).is_some_and(|player| player.is_ally_of(own)) {
                friends += 1;
                let has_plans = || other.claim.is_some() || other.berth.is_some() || other.errand.is_some();
                let is_near = other.feet().distance_squared(me.origin) < FRIEND_RANGE.powi(2);
                if is_near || has_plans() || other.index == index {
                    self.crowd.push(*other);
                }
            }
        }
        // Nobody queues for an enemy.
        self.manners = world.footing.manners;
        world.footing.manners &= friends > 1;
        for &other in &self.near_enemies {
            let player = &snapshot.players[other];
            let body = player.bounds();
            let is_known =
                enemies.is_in_sight(other) || body.grown(me.hull().half_size() + TOUCHING_GAP).contains(me.origin);
            self.crowd
                .extend((player.is_playing() && is_known).then(|| Neighbour::human(other, body, player.velocity)));
        }
        self.props.clear();
        self.has_own_props = !self.has_props_near || !world.teams.is_empty();
        if self.has_props_near && self.has_own_props {
            let near = world.props.iter().filter(|prop| prop.solid.bounds().distance(me.origin) < PROP_RANGE);
            self.props.extend(near.map(|prop| world.as_met_by(prop, team)));
        }
        self.swap(world);
    }

    pub fn widen(&mut self, world: &mut World) {
        world.footing.manners = self.manners;
        self.swap(world);
    }

    fn swap(&mut self, world: &mut World) {
        std::mem::swap(&mut world.crowd, &mut self.crowd);
        if self.has_own_props {
            std::mem::swap(&mut world.props, &mut self.props);
        }
    }
}
