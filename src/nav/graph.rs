//! The mesh and the links of one profile.

use super::{Kind, LinkSet, Mesh, Profile, Surface, Terrain};
use crate::map::Map;
use crate::physics::{Body, CROUCH_SPEED_SHARE, Rules, SWIM_SPEED_SHARE};

/// Everything that one profile's routes run over.
#[derive(Clone, Copy)]
pub struct Graph<'a> {
    pub map: &'a Map,
    pub rules: &'a Rules,
    pub mesh: &'a Mesh,
    pub links: &'a LinkSet,
    pub profile: &'a Profile,
    pub body: Body,
    /// The body's top speed under the rules.
    pub speed: f32,
}

impl<'a> Graph<'a> {
    pub fn new(map: &'a Map, rules: &'a Rules, mesh: &'a Mesh, links: &'a LinkSet, profile: &'a Profile) -> Self {
        let body = profile.body();
        Self { map, rules, mesh, links, profile, body, speed: body.top_speed(rules) }
    }

    pub(super) fn speed_of(&self, kind: Kind) -> f32 {
        match kind {
            Kind::Crouch => self.speed * CROUCH_SPEED_SHARE,
            Kind::Swim => self.speed * SWIM_SPEED_SHARE,
            _ => self.speed,
        }
    }

    pub fn kind_of(&self, surface: Surface) -> Kind {
        if surface.terrain.contains(Terrain::WATER) {
            Kind::Swim
        } else if surface.terrain.contains(Terrain::CROUCH) && self.body.tuck() > 0.0 {
            Kind::Crouch
        } else {
            Kind::Walk
        }
    }
}
