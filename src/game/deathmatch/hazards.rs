//! The grenades, satchels, snarks and tripmines that a bot has seen, or has left itself.

use crate::bot::{Role, Sight, Surroundings, Thing};
use crate::map::Hull;
use crate::movement::Context;
use glam::Vec3;

/// Something so small is not noticed from further off, in units.
const NOTICE_DISTANCE: f32 = 900.0;
/// One that moves is kept in mind for this long after it was last seen, in seconds.
const MEMORY_SECONDS: f64 = 2.5;
/// A grenade is taken to be where it will be this much later, in seconds.
const FORESIGHT_SECONDS: f32 = 0.3;
/// A body keeps this far from a beam, in units.
const BEAM_CLEARANCE: f32 = 30.0;

struct Known {
    /// As it was last seen.
    thing: Thing,
    seen_at: f64,
    noticed_at: f64,
}

/// Where a way meets a mine's beam.
#[derive(Debug, Clone, Copy)]
pub(super) struct Crossing {
    /// On the floor.
    pub place: Vec3,
    pub can_be_ducked: bool,
}

#[derive(Default)]
pub(super) struct Hazards(Vec<Known>);

impl Hazards {
    pub fn look(&mut self, cx: &Context, around: &Surroundings, sight: &Sight, reaction: f32) {
        let now = cx.now;
        // Each ends in a blast, which nobody misses.
        self.0.retain(|known| {
            let stays = matches!(known.thing.role, Role::Mine | Role::Satchel) || now - known.seen_at < MEMORY_SECONDS;
            stays && around.things.iter().any(|thing| thing.id == known.thing.id)
        });
        let eyes = cx.me.eyes();
        for thing in around.things.iter().filter(|thing| thing.reach > 0.0) {
            let known = self.0.iter().position(|known| known.thing.id == thing.id);
            if thing.role == Role::Mine && known.is_some() {
                continue;
            }
            let nearest =
                crate::map::nearest_on_segment(thing.origin, thing.beam_end, eyes + cx.me.view.forward() * 128.0);
            let is_own = thing.owner == Some(cx.index);
            if !is_own && (nearest.distance(eyes) > NOTICE_DISTANCE || !sight.sees_point(nearest + Vec3::Z * 2.0)) {
                continue;
            }
            match known {
                Some(index) => (self.0[index].thing, self.0[index].seen_at) = (*thing, now),
                None => self.0.push(Known { thing: *thing, seen_at: now, noticed_at: now + f64::from(reaction) }),
            }
        }
    }

    /// Where the most pressing thing is that could hurt the bot at `point`, and what it is.
    pub fn danger_to(&self, cx: &Context, point: Vec3) -> Option<(Vec3, Role)> {
        let threatens = |known: &&Known| {
            let is_own = known.thing.owner == Some(cx.index);
            let is_live = match known.thing.role {
                Role::Grenade | Role::Pest => true,
                Role::Satchel => !is_own,
                _ => false,
            };
            is_live && cx.now >= known.noticed_at
        };
        let place = |known: &Known| known.thing.origin + known.thing.velocity.with_z(0.0) * FORESIGHT_SECONDS;
        let near = self.0.iter().filter(threatens).filter(|known| {
            place(known).distance(point) < known.thing.reach
                && cx.world.scene.has_line_of_fire(known.thing.origin + Vec3::Z * 4.0, point)
        });
        let nearest = near.min_by(|a, b| place(a).distance(point).total_cmp(&place(b).distance(point)));
        nearest.map(|known| (place(known), known.thing.role))
    }

    pub fn own_satchels(&self, index: usize) -> impl Iterator<Item = &Thing> {
        let things = self.0.iter().map(|known| &known.thing);
        things.filter(move |thing| thing.role == Role::Satchel && thing.owner == Some(index))
    }

    pub fn mines(&self) -> impl Iterator<Item = &Thing> {
        self.0.iter().map(|known| &known.thing).filter(|thing| thing.role == Role::Mine)
    }

    /// The first beam that a body would break, with its feet going straight from one point to another.
    pub fn beam_across(&self, from: Vec3, to: Vec3) -> Option<Crossing> {
        let [crouched, standing] = [Hull::Crouched, Hull::Standing].map(|hull| hull.half_size().z * 2.0);
        let steps = (from.distance(to) / BEAM_CLEARANCE).ceil().max(1.0);
        let crossing = |place: Vec3| {
            self.mines().find_map(|mine| {
                let beam = crate::map::nearest_on_segment(mine.origin, mine.beam_end, place + Vec3::Z * crouched);
                let height = beam.z - place.z;
                let is_in_the_way = beam.truncate().distance(place.truncate()) < BEAM_CLEARANCE
                    && (-4.0..standing + 4.0).contains(&height);
                is_in_the_way.then_some(Crossing { place, can_be_ducked: height > crouched + 10.0 })
            })
        };
        self.mines().next()?;
        (0..=steps as u32).find_map(|step| crossing(from.lerp(to, step as f32 / steps)))
    }
}
