//! What a player who knows the map knows: where the flags' bases and the control points are, and how far off.

use crate::bot::behaviour::Situation;
use crate::map::Place;
use crate::nav::{Distances, Graph, Spot, Traveller};
use crate::world::{Site, SiteKind};
use glam::Vec3;

/// A site falls to the floor after it is placed. One that has moved this far is found again, in units.
const SETTLING_DISTANCE: f32 = 16.0;
/// A way that has not been measured is taken to be this many times the straight line.
const WINDING: f32 = 1.5;

pub(super) struct Located {
    pub site: Site,
    /// Where to stand to touch it.
    pub spot: Spot,
    /// What the game calls a control point, once a bot has taken it.
    pub name: Option<String>,
}

#[derive(Default)]
pub(super) struct Sites {
    pub all: Vec<Located>,
    /// Its goals are `all`.
    distances: Option<Distances>,
}

impl Sites {
    /// A flag is not drawn at its base while it is away, so no site is ever forgotten.
    pub fn learn(&mut self, bot: &Situation) {
        for &site in &bot.knowledge.objects.sites {
            let known = self.all.iter().position(|old| old.site.index == site.index);
            if known.is_some_and(|known| self.all[known].site.origin.distance(site.origin) < SETTLING_DISTANCE) {
                continue;
            }
            let place = Place { class: String::new(), origin: site.origin };
            let spot = bot.reach.spot_to_take(&bot.here.baked, &place).or_else(|| bot.here.floor_under(site.origin));
            let Some(located) = spot.map(|spot| Located { site, spot, name: None }) else { continue };
            match known {
                Some(known) => (self.all[known], self.distances) = (located, None),
                None => self.all.push(located),
            }
        }
    }

    /// One a tick, so that it causes no hitch.
    pub fn measure_one(&mut self, graph: &Graph) {
        let Some(next) = self.all.get(self.distances.as_ref().map_or(0, Distances::goals)) else { return };
        match &mut self.distances {
            Some(distances) => distances.add_goal(next.spot),
            None => self.distances = Some(Distances::new(graph, &Traveller::fresh(graph.profile.game))),
        }
    }

    pub fn base(&self, side: usize) -> Option<&Located> {
        self.all.iter().find(|known| known.site.kind == SiteKind::Base(side))
    }

    pub fn points(&self) -> impl Iterator<Item = &Located> {
        self.all.iter().filter(|known| known.site.kind == SiteKind::ControlPoint)
    }

    /// Roughly how long the way to a place takes.
    pub fn seconds(&self, from: Spot, to: Vec3, speed: f32) -> f32 {
        let measured = || {
            let (goal, distances) = (self.all.iter().position(|it| it.spot.point == to)?, self.distances.as_ref()?);
            distances.cost(distances.origin(from)?, goal)
        };
        measured().unwrap_or_else(|| from.point.distance(to) * WINDING / speed)
    }
}
