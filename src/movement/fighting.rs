//! What a bot that fights needs of its navigator.

use super::{Context, Intent, Navigator, Replan};
use glam::Vec3;

impl Navigator {
    /// Whether the bot is opening a door or calling a lift, or waiting for one.
    pub fn is_at_a_barrier(&self) -> bool {
        self.follower.is_some() && (!self.chores.is_empty() || self.vigil.is_waiting())
    }

    /// A bot that changes its mind near the end of a ladder gets a path from the floor there, and must climb to it:
    /// no key walks on a ladder.
    pub fn off_the_ladder(&self, cx: &Context, intent: Intent) -> Intent {
        let is_walking = cx.me.on_ladder && !self.is_mid_traversal() && intent.velocity.z == 0.0;
        let rise = is_walking.then(|| cx.underfoot()).flatten().map_or(0.0, |floor| floor.point.z - cx.me.feet().z);
        let climb = if rise.abs() > 1.0 { intent.velocity.length().copysign(rise) } else { 0.0 };
        Intent { velocity: intent.velocity + Vec3::Z * climb, ..intent }
    }

    /// The next corner, if plain walking leads there.
    pub fn corner_to_walk_to(&self) -> Option<Vec3> {
        let next = self.follower.as_ref().filter(|_| self.detour().is_none())?.remaining().first()?;
        (next.kind == crate::nav::Kind::Walk).then_some(next.spot.point)
    }

    /// The corners ahead that a body in the air could make for: those before any door, water, lift or teleporter.
    pub fn open_way_ahead(&self, cx: &Context) -> impl Iterator<Item = Vec3> {
        use crate::nav::Kind;
        let ahead = self.follower.iter().filter(|_| self.chores.is_empty()).flat_map(|follower| follower.remaining());
        ahead
            .take_while(|next| {
                !matches!(next.kind, Kind::Swim | Kind::Lift | Kind::Teleport | Kind::Push | Kind::Crouch)
                    && next.surface.need.is_none_or(|need| cx.world.meets(need))
            })
            .map(|next| next.spot.point)
    }

    /// Later routes go round these places, if it is not much further.
    pub fn steer_clear_of(&mut self, perils: impl Iterator<Item = Vec3>) {
        self.grudges.set_perils(perils);
    }

    /// Plans again, round a dangerous place if there is any way round.
    pub fn keep_away_from(&mut self, place: Vec3) {
        self.grudges.against_place(place);
        self.drop_path(Replan::Stuck);
    }
}
