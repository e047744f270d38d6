//! The stretch of path ahead, and the props that the body would meet on it.

use crate::map::{Bounds, Brush, Hull, Owner, Prop, Resistance, Solid, nearest_on_segment};
use crate::movement::Context;
use crate::nav::{Kind, Waypoint};
use glam::Vec3;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

/// Props count within the first distance, and a detour may rejoin within the second, in units.
const SWEEP_DISTANCE: f32 = 256.0;
const LOOK_DISTANCE: f32 = 384.0;
/// Where props go on past the look, the path is followed this far for a place to rejoin.
const LONGEST_STRETCH: f32 = 1024.0;
/// A detour rejoins this far past the last prop.
const REJOIN_MARGIN: f32 = 32.0;

/// What a detour is for. Replans keep it, so the rejoin point stays.
#[derive(Debug, Clone, Copy)]
pub struct Plan {
    pub rejoin: Vec3,
    /// The path's waypoint after the rejoin point, and the one that the bot was making for.
    pub rejoin_index: usize,
    pub resume_index: usize,
    pub region: Bounds,
    /// Whether every prop on the path is light.
    pub only_light: bool,
    /// Whether one of them is a door that will swing back by itself.
    pub will_clear: bool,
    /// The first breakable prop on the path, and how far off it is.
    pub breakable: Option<(f32, Owner)>,
}

/// Where a prop is, and where it will be.
pub(super) fn places_of(prop: &Prop) -> impl Iterator<Item = &Solid> {
    [&prop.solid].into_iter().chain(&prop.later)
}

pub(super) fn bounds_of(prop: &Prop) -> Bounds {
    prop.later.map_or(prop.solid.bounds(), |later| later.bounds().union(prop.solid.bounds()))
}

/// Only the map hides a prop. Its middle may be inside a wall or a floor, which the last few units forgive.
fn is_in_sight(cx: &Context, prop: &Prop) -> bool {
    let (bsp, bounds) = (&cx.world.scene.bsp, prop.solid.bounds());
    let sight = Brush::world(bsp).trace(bsp, Hull::Point, cx.me.eyes(), bounds.centre());
    bounds.distance(sight.end) < 4.0
}

/// The props that a bot has had in sight since it met the first. Without it, two pillars that each hide a crate would
/// send the bot to and fro between them.
#[derive(Default)]
pub struct Seen(FxHashSet<Owner>);

impl Seen {
    pub(super) fn knows(&mut self, cx: &Context, prop: &Prop) -> bool {
        self.0.contains(&prop.solid.owner) || is_in_sight(cx, prop) && self.0.insert(prop.solid.owner)
    }

    pub(super) fn forget(&mut self) {
        self.0.clear();
    }
}

/// The ground segments ahead, from the bot's feet to the first link, water or closed door.
#[derive(Default)]
pub struct Stretch {
    points: Vec<Vec3>,
}

impl Stretch {
    pub fn follow(&mut self, cx: &Context, ahead: &[Waypoint]) {
        let is_ground = |waypoint: &&Waypoint| {
            waypoint.link.is_none()
                && waypoint.kind != Kind::Swim
                && waypoint.surface.need.is_none_or(|need| cx.world.meets(need))
        };
        self.points.clear();
        self.points.push(cx.me.feet());
        self.points.extend(ahead.iter().take_while(is_ground).take(32).map(|waypoint| waypoint.spot.point));
    }

    /// Each leg up to `limit`, with how far along the stretch it starts.
    fn legs(&self, limit: f32) -> impl Iterator<Item = (f32, [Vec3; 2])> {
        self.points.windows(2).scan(0.0, move |along, leg| {
            let start = std::mem::replace(along, *along + leg[0].distance(leg[1]));
            (start < limit).then(|| (start, [leg[0], leg[0].move_towards(leg[1], limit - start)]))
        })
    }

    pub(super) fn segment_through(&self, point: Vec3) -> Option<usize> {
        self.legs(LONGEST_STRETCH)
            .position(|(_, [from, to])| nearest_on_segment(from, to, point).distance(point) < REJOIN_MARGIN)
    }

    /// How far along the body first meets a prop, and where it last leaves it.
    fn contact(&self, cx: &Context, prop: &Prop, limit: f32) -> Option<[f32; 2]> {
        let meets = |solid: &Solid, leg| {
            solid.meets_walk(&cx.world.scene.bsp, cx.graph.body.standing, leg, cx.graph.rules.step_size)
        };
        let contacts = self.legs(limit).flat_map(|(start, [from, to])| {
            let length = from.distance(to);
            places_of(prop).filter_map(move |solid| {
                Some([start + meets(solid, [from, to])? * length, start + length * (1.0 - meets(solid, [to, from])?)])
            })
        });
        contacts.reduce(|all, one| [all[0].min(one[0]), all[1].max(one[1])])
    }

    /// What to plan for, if the body would meet a prop. Its indices count from the start of the stretch.
    pub fn look(&self, cx: &Context) -> Option<Plan> {
        let around = |limit| {
            Bounds::of(self.legs(limit).flat_map(|(_, leg)| leg)).grown(cx.graph.body.standing.half_size() * 2.0)
        };
        let met = |limit: f32| {
            let around = around(limit);
            let near = cx.world.props.iter().filter(move |prop| bounds_of(prop).touches(around));
            near.filter_map(move |prop| Some((self.contact(cx, prop, limit)?, prop)))
                .filter(|(_, prop)| is_in_sight(cx, prop))
        };
        met(SWEEP_DISTANCE).next()?;

        // A prop counts if the sweep reaches it, or if it leaves no room to rejoin after the one before.
        let mut contacts: SmallVec<[_; 16]> = met(LONGEST_STRETCH).collect();
        contacts.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]));
        let breakable = contacts.iter().find(|(_, prop)| prop.resistance == Resistance::Breakable);
        let breakable = breakable.map(|([enters, _], prop)| (*enters, prop.solid.owner));
        let (mut end, mut region, mut only_light, mut will_clear) = (0.0_f32, Bounds::EMPTY, true, false);
        for ([enters, leaves], prop) in contacts {
            if enters <= SWEEP_DISTANCE.max(end) && (end < LOOK_DISTANCE || enters <= end) {
                (end, region) = (end.max(leaves + REJOIN_MARGIN), region.union(bounds_of(prop)));
                only_light &= prop.resistance == Resistance::Light;
                will_clear |= prop.resistance == Resistance::Heavy && cx.world.rooted.contains(&prop.solid.owner);
                will_clear |=
                    matches!(prop.solid.owner, Owner::Mover(id) if cx.graph.map.layout.mover(id).comes_by_itself(0));
            }
        }
        let (rejoin_index, (_, [_, rejoin])) = self.legs(end).enumerate().last()?;
        let region = region.union(Bounds::of(self.legs(end).flat_map(|(_, leg)| leg)));
        Some(Plan { rejoin, rejoin_index, resume_index: 0, region, only_light, will_clear, breakable })
    }
}
