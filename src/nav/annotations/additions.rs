//! The annotations that become entities of the map, so that they reach whoever is given the map.

use super::zone::{Zone, on_the_map};
use crate::map::{ANNOTATED_CONTROL, Entity, Map};
use crate::nav::Kind;
use glam::Vec3;
use serde::{Deserialize, Serialize};

const CLASS: &str = "surefoot_annotation";
const MAX_VIA_POINTS: usize = 32;
const MAX_SECONDS: f32 = 600.0;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct TypedLink {
    pub kind: Kind,
    pub from: Vec3,
    pub to: Vec3,
    pub via: Vec<Vec3>,
    pub both_ways: bool,
}

/// A place to wait for enemies at.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Camp {
    pub at: Vec3,
    /// A point to keep the eyes on.
    pub watch: Option<Vec3>,
    pub seconds: Option<f32>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Addition {
    Link(TypedLink),
    Camp(Camp),
    Danger(Zone),
}

#[derive(Default, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum OperationName {
    #[default]
    Use,
    Touch,
    Enter,
    Shoot,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ControlNote {
    mover: Vec3,
    at: Vec3,
    #[serde(default)]
    operation: OperationName,
    #[serde(default)]
    delay: f32,
}

fn entity<const KEYS: usize>(pairs: [(&str, String); KEYS]) -> Entity {
    Entity { pairs: pairs.map(|(key, value)| (key.into(), value)).into() }
}

fn all_on_the_map(points: impl IntoIterator<Item = Vec3>) -> Result<(), &'static str> {
    on_the_map(points.into_iter().flat_map(|point| point.to_array()))
}

impl ControlNote {
    pub fn into_entity(self) -> Result<Entity, &'static str> {
        all_on_the_map([self.mover, self.at])?;
        if !(0.0..=MAX_SECONDS).contains(&self.delay) {
            return Err("`delay` must be from 0 to 600");
        }
        let point = |point: Vec3| format!("{} {} {}", point.x, point.y, point.z);
        Ok(entity([
            ("classname", ANNOTATED_CONTROL.into()),
            ("origin", point(self.at)),
            ("mover", point(self.mover)),
            ("operation", serde_json::json!(self.operation).as_str().unwrap_or_default().into()),
            ("delay", self.delay.to_string()),
        ]))
    }
}

impl Addition {
    fn checked(self) -> Result<Self, &'static str> {
        match self {
            Self::Link(ref link) if link.via.len() > MAX_VIA_POINTS => Err("`via` may have 32 points"),
            Self::Link(ref link) => {
                all_on_the_map([link.from, link.to].into_iter().chain(link.via.clone())).and(Ok(self))
            }
            Self::Camp(camp) if camp.seconds.is_some_and(|seconds| !(1.0..=MAX_SECONDS).contains(&seconds)) => {
                Err("`seconds` must be from 1 to 600")
            }
            Self::Camp(camp) => all_on_the_map(camp.watch.into_iter().chain([camp.at])).and(Ok(self)),
            Self::Danger(zone) => zone.checked().map(Self::Danger),
        }
    }

    pub fn into_entity(self) -> Result<Entity, &'static str> {
        Ok(entity([("classname", CLASS.into()), ("entry", serde_json::json!(self.checked()?).to_string())]))
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Additions {
    pub links: Vec<TypedLink>,
    pub camps: Vec<Camp>,
    pub dangers: Vec<Zone>,
}

impl Additions {
    pub fn of(map: &Map) -> Self {
        let entries = map.entities.iter().filter(|entity| entity.class() == CLASS);
        let mut all = Self::default();
        for entry in entries.filter_map(|it| serde_json::from_str::<Addition>(it.text("entry")).ok()?.checked().ok()) {
            match entry {
                Addition::Link(link) => all.links.push(link),
                Addition::Camp(camp) => all.camps.push(camp),
                Addition::Danger(zone) => all.dangers.push(zone),
            }
        }
        all
    }
}
