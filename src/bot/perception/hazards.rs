//! The grenades, satchels, snarks and tripmines that a bot has seen, or has left itself.

use super::sight::Sight;
use crate::bot::locale::Locale;
use crate::map::Hull;
use crate::world::{Role, Snapshot, Thing};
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
pub(crate) struct Crossing {
    /// On the floor.
    pub place: Vec3,
    pub can_be_ducked: bool,
}

#[derive(Default)]
pub(crate) struct Hazards {
    known: Vec<Known>,
    /// The level speed that the weapon table gives the grenade that the bot has just thrown, in units a second.
    pub expected_throw: Option<f32>,
    /// How hard the game really throws, as a share of what the table says. Its versions differ, and no cvar tells.
    pub throw_strength: Option<f32>,
    /// Which button has turned out to set off a satchel.
    pub detonates_with_first_fire: bool,
}

impl Hazards {
    pub fn forget(&mut self) {
        self.known.clear();
    }

    pub(super) fn look(&mut self, here: &Locale, snapshot: &Snapshot, sight: &Sight, reaction: f32) {
        let now = here.now;
        // Each ends in a blast, which nobody misses.
        self.known.retain(|known| {
            let stays = matches!(known.thing.role, Role::Mine | Role::Satchel) || now - known.seen_at < MEMORY_SECONDS;
            stays && snapshot.things.iter().any(|thing| thing.id == known.thing.id)
        });
        let eyes = here.me.eyes();
        for thing in snapshot.things.iter().filter(|thing| thing.reach > 0.0) {
            let known = self.known.iter().position(|known| known.thing.id == thing.id);
            if thing.role == Role::Mine && known.is_some() {
                continue;
            }
            let nearest =
                crate::map::nearest_on_segment(thing.origin, thing.beam_end, eyes + here.me.view.forward() * 128.0);
            let is_own = thing.owner == Some(here.index());
            if !is_own && (nearest.distance(eyes) > NOTICE_DISTANCE || !sight.sees_point(nearest + Vec3::Z * 2.0)) {
                continue;
            }
            match known {
                Some(index) => (self.known[index].thing, self.known[index].seen_at) = (*thing, now),
                None => self.known.push(Known { thing: *thing, seen_at: now, noticed_at: now + f64::from(reaction) }),
            }
            if let Some(expected) =
                self.expected_throw.take_if(|_| is_own && thing.role == Role::Grenade && known.is_none())
            {
                // A bounce only slows a grenade, so the fastest is the truest.
                let strength = (thing.velocity.truncate().length() / expected).clamp(0.5, 2.0);
                self.throw_strength = Some(self.throw_strength.map_or(strength, |before| before.max(strength)));
            }
        }
    }

    /// Where the most pressing thing is that could hurt the bot at `point`, and what it is.
    pub fn danger_to(&self, here: &Locale, point: Vec3) -> Option<(Vec3, Role)> {
        let threatens = |known: &&Known| {
            let is_own = known.thing.owner == Some(here.index());
            let is_live = match known.thing.role {
                Role::Grenade | Role::Pest => true,
                Role::Satchel => !is_own,
                _ => false,
            };
            is_live && here.now >= known.noticed_at
        };
        let place = |known: &Known| known.thing.origin + known.thing.velocity.with_z(0.0) * FORESIGHT_SECONDS;
        let near = self.known.iter().filter(threatens).filter(|known| {
            place(known).distance(point) < known.thing.reach
                && here.scene.has_line_of_fire(known.thing.origin + Vec3::Z * 4.0, point)
        });
        let nearest = near.min_by(|a, b| place(a).distance(point).total_cmp(&place(b).distance(point)));
        nearest.map(|known| (place(known), known.thing.role))
    }

    pub fn own_satchels(&self, index: usize) -> impl Iterator<Item = &Thing> {
        let things = self.known.iter().map(|known| &known.thing);
        things.filter(move |thing| thing.role == Role::Satchel && thing.owner == Some(index))
    }

    pub fn mines(&self) -> impl Iterator<Item = &Thing> {
        self.known.iter().map(|known| &known.thing).filter(|thing| thing.role == Role::Mine)
    }

    /// A beam that a runner passes under is in a jumper's way, so nobody jumps near one.
    pub fn has_a_beam_near(&self, place: Vec3) -> bool {
        const DISTANCE: f32 = 600.0;
        self.has_a_beam_within(place, DISTANCE)
    }

    pub fn has_a_beam_within(&self, place: Vec3, radius: f32) -> bool {
        self.mines()
            .any(|mine| crate::map::nearest_on_segment(mine.origin, mine.beam_end, place).distance(place) < radius)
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
