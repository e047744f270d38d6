//! The baked navigation of a map, and routes over it.

mod access;
mod annotations;
mod beacon_survey;
mod beacons;
mod boost_calls;
mod controls;
mod distances;
mod feat;
mod file;
mod graph;
mod hazards;
mod instalments;
mod layer;
mod lessons;
mod link;
mod live;
mod mesh;
mod outposts;
mod path;
mod penalties;
mod planner;
mod profile;
mod reach;
mod search;
mod straighten;
mod traveller;

pub use access::Errand;
pub(crate) use annotations::{Additions, Camp, TypedLink};
pub use annotations::{Annotations, LinkNote, Marking, Obstruction, Outline, Zone};
pub(crate) use boost_calls::BoostCall;
pub(crate) use controls::spots_to_work;
pub use controls::{USE_REACH, control_spots};
pub use distances::{Distances, Origin};
pub(crate) use feat::{Feat, Means, SpeedJump};
pub use file::{FileError, NavData};
pub use graph::Graph;
pub(crate) use hazards::{CRUSHING, DEADLY_DAMAGE_PER_SECOND, damage_of, harm_along};
pub(crate) use instalments::Instalments;
pub use layer::{Layer, Surface, Terrain, Tile, cell_centre, cell_of, tile_of};
pub(crate) use lessons::{Harm, Lesson, Lessons, Standing, Subject};
pub use link::{Jump, Kind, Link, LinkId, LinkSet, Motion};
pub use live::LiveNav;
pub use mesh::{Mesh, Spot};
pub use path::{Path, Waypoint};
pub use penalties::RoutePenalties;
pub(crate) use penalties::RouteStyle;
pub(crate) use planner::Unfinished;
pub use planner::{Planner, Route};
pub(crate) use profile::COUNTER_STRIKE_PROFILE;
pub(crate) use profile::QUAKE_PROFILE;
pub use profile::{Ability, Profile, Profiles};
pub use reach::Reach;
pub use search::Search;
pub use traveller::Traveller;

use crate::map::Map;
use crate::physics::Rules;
use crate::recast::RecastError;
use std::sync::Arc;

#[deprecated = "it is now called `RoutePenalties`"]
pub type Grudges = RoutePenalties;

/// A map with its meshes and links, ready for queries.
pub struct Nav {
    pub map: Arc<Map>,
    /// What the links were proved under.
    pub rules: Rules,
    pub meshes: Vec<Mesh>,
    /// Each profile of the game, with its links.
    pub profiles: Vec<(Profile, LinkSet)>,
}

impl Nav {
    /// `profiles` and `rules` are those that `data` was baked for.
    pub fn new(map: Arc<Map>, rules: Rules, profiles: &[Profile], data: NavData) -> Result<Self, RecastError> {
        Self::new_while(map, rules, profiles, data, &|| true)
    }

    /// The result is not whole if it has ceased to be wanted.
    pub(crate) fn new_while(
        map: Arc<Map>,
        rules: Rules,
        profiles: &[Profile],
        data: NavData,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<Self, RecastError> {
        let meshes =
            data.meshes.into_iter().map(|(hull, tiles)| Mesh::new_while(hull, tiles, rules.step_size, is_wanted));
        let meshes: Vec<Mesh> = meshes.collect::<Result<_, _>>()?;
        let attach = |(profile, links): (&Profile, Vec<Link>)| {
            let mesh = meshes.iter().find(|mesh| mesh.hull == profile.body().crouched)?;
            Some((profile.clone(), LinkSet::attached(mesh, links)))
        };
        let profiles = profiles.iter().zip(data.links).filter_map(attach).collect();
        Ok(Self { map, rules, meshes, profiles })
    }

    pub fn graphs(&self) -> impl Iterator<Item = Graph<'_>> {
        self.profiles.iter().filter_map(|(profile, links)| {
            let mesh = self.meshes.iter().find(|mesh| mesh.hull == profile.body().crouched)?;
            Some(Graph::new(&self.map, &self.rules, mesh, links, profile))
        })
    }

    pub fn graph(&self, profile: &str) -> Option<Graph<'_>> {
        self.graphs().find(|graph| graph.profile.name.eq_ignore_ascii_case(profile))
    }
}
