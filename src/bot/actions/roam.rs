//! Going where the bot has not been for a while, and going where an enemy is not.

use crate::bot::behaviour::{Action, Situation, Transition};
use crate::nav::{Spot, Terrain};
use glam::Vec3;
use smallvec::SmallVec;

/// A place that was never visited counts as left alone for this long, in seconds.
const NOVELTY_SECONDS: f64 = 3600.0;
/// Added to every distance, so that the nearest place does not always win, in units.
const OVERHEAD_DISTANCE: f32 = 300.0;
const SHORTEST_WALK: f32 = 48.0;
const DRAWS: usize = 8;

/// Places in the main part of the map, where one can stand and breathe.
fn draw_places(bot: &mut Situation) -> SmallVec<[Vec3; DRAWS]> {
    let Situation { here, reach, random, .. } = bot;
    let (Some(from), mesh) = (here.baked_underfoot(), here.baked.mesh) else { return SmallVec::new() };
    let spots = (0..DRAWS).filter_map(|_| reach.random_spot(&here.baked, from.poly, random));
    let is_fit = |&spot: &Spot| {
        !mesh.surface(spot.poly).terrain.contains(Terrain::SUBMERGED) && here.is_worth_a_visit(reach, spot)
    };
    // Corners and edges are where one is least expected.
    let corner = |spot: Spot| {
        let nearest = mesh.corners(spot.poly).min_by(|a, b| a.distance(spot.point).total_cmp(&b.distance(spot.point)));
        let inside = |corner: Vec3| mesh.nearest_on(spot.poly, corner.move_towards(spot.point, 6.0).truncate()).point;
        nearest.filter(|_| !mesh.surface(spot.poly).terrain.is_marked()).map_or(spot.point, inside)
    };
    spots.filter(is_fit).map(corner).collect()
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Roam(Vec3);

impl Roam {
    pub fn somewhere_new(bot: &mut Situation) -> Option<Self> {
        let (places, now, feet) = (draw_places(bot), bot.now, bot.me.feet());
        let appeal = |&place: &Vec3| {
            let visit = bot.knowledge.last_visit(place);
            let age = visit.map_or(NOVELTY_SECONDS, |then| (now - then).min(NOVELTY_SECONDS / 2.0));
            age as f32 / (place.distance(feet) + OVERHEAD_DISTANCE)
        };
        let walks = places.into_iter().filter(|place| place.distance(feet) > SHORTEST_WALK);
        walks.max_by(|a, b| appeal(a).total_cmp(&appeal(b))).map(Self)
    }
}

impl Action for Roam {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        let Some(outcome) = bot.travel(self.0) else { return Transition::Continue };
        // One that cannot be reached is struck off as well.
        bot.knowledge.note_visit(self.0, bot.now);
        Transition::Done(outcome.err().unwrap_or("arrived"))
    }
}

#[derive(PartialEq)]
pub(crate) struct Retreat(Vec3);

impl Retreat {
    /// To `refuge` if that lies away from the threat, or else to any place that does.
    pub fn from(bot: &mut Situation, threat: Vec3, refuge: Option<Vec3>) -> Option<Self> {
        let feet = bot.me.feet();
        let leads_away = |place: &Vec3| (*place - feet).dot((feet - threat).normalize_or_zero()) > 100.0;
        refuge.filter(leads_away).or_else(|| draw_places(bot).into_iter().find(leads_away)).map(Self)
    }
}

impl Action for Retreat {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        bot.travel(self.0).map_or(Transition::Continue, |outcome| Transition::Done(outcome.err().unwrap_or("arrived")))
    }
}
