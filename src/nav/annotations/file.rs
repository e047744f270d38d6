//! The file of annotations, and the entries that go into a bake's recipe.

use super::additions::{Addition, Camp, ControlNote, TypedLink};
use super::zone::{Outline, Zone, on_the_map};
use crate::map::{Entity, Hull, Map};
use crate::nav::{Kind, Terrain};
use crate::text::{TextError, TextFile};
use glam::{Vec2, Vec3};
use serde::Deserialize;
use std::sync::Arc;
use toml::Spanned;

const MAX_ENTRIES: usize = 1024;

/// Removes floor, and never adds any.
#[derive(Debug, Clone, PartialEq)]
pub struct Obstruction {
    pub zone: Zone,
    /// Whether it cuts exactly its outline, without being grown by the player's size.
    pub carve: bool,
}

impl Obstruction {
    pub fn blocks(&self, feet: Vec3, hull: Hull) -> bool {
        self.zone.holds(feet, if self.carve { Hull::Point } else { hull })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Marking {
    Avoid,
    Precise,
    Cliff,
}

impl Marking {
    pub fn terrain(self) -> Terrain {
        match self {
            Self::Avoid => Terrain::AVOID,
            Self::Precise => Terrain::PRECISE,
            Self::Cliff => Terrain::CLIFF,
        }
    }
}

/// The two ends of a link to add, or of the links to forbid.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LinkNote {
    pub from: Vec3,
    pub to: Vec3,
    #[serde(default)]
    pub both_ways: bool,
    /// For forbidding: how near a link's ends must be, in units.
    pub radius: Option<f32>,
}

impl LinkNote {
    pub fn directions(&self) -> impl Iterator<Item = [Vec3; 2]> {
        [[self.from, self.to], [self.to, self.from]].into_iter().take(1 + usize::from(self.both_ways))
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Annotations {
    pub obstructions: Vec<Obstruction>,
    pub areas: Vec<(Zone, Marking)>,
    pub added_links: Vec<LinkNote>,
    pub forbidden_links: Vec<LinkNote>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ZoneEntry {
    outline: Option<Vec<Vec<f32>>>,
    #[serde(alias = "center")]
    centre: Option<Vec2>,
    radius: Option<f32>,
    elevation: f32,
    height: f32,
    carve: Option<bool>,
    mark: Option<Marking>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Contents {
    #[serde(default)]
    obstruction: Vec<Spanned<ZoneEntry>>,
    #[serde(default)]
    area: Vec<Spanned<ZoneEntry>>,
    #[serde(default)]
    link: Vec<Spanned<LinkEntry>>,
    #[serde(default)]
    forbid: Vec<Spanned<LinkNote>>,
    #[serde(default)]
    control: Vec<Spanned<ControlNote>>,
    #[serde(default)]
    camp: Vec<Spanned<Camp>>,
    #[serde(default)]
    danger: Vec<Spanned<ZoneEntry>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LinkEntry {
    from: Vec3,
    to: Vec3,
    #[serde(default)]
    both_ways: bool,
    radius: Option<f32>,
    kind: Option<Kind>,
    #[serde(default)]
    via: Vec<Vec3>,
}

/// What the new entities of a map are, of which a bake depends on the first.
type Entities = [Vec<Entity>; 2];

impl ZoneEntry {
    fn zone(&self) -> Result<Zone, &'static str> {
        let corner = |numbers: &Vec<f32>| match numbers[..] {
            [x, y] | [x, y, _] => Ok(Vec2::new(x, y)),
            _ => Err("each corner of an outline is `[x, y]`"),
        };
        let outline = match (&self.outline, self.centre, self.radius) {
            (Some(corners), None, None) => Outline::Polygon(corners.iter().map(corner).collect::<Result<_, _>>()?),
            (None, Some(centre), Some(radius)) => Outline::Circle { centre, radius },
            _ => return Err("give either `outline`, or `centre` and `radius`"),
        };
        Zone { outline, elevation: self.elevation, height: self.height }.checked()
    }
}

impl Annotations {
    /// Checks the whole file, and keeps the entries that need no map. `parse_for` keeps them all.
    pub fn parse(file: &TextFile) -> Result<Self, TextError> {
        Self::parse_all(file).map(|(annotations, _)| annotations)
    }

    /// Also gives the map with the file's controls, camps, dangers and links of a named kind among its entities.
    pub fn parse_for(map: Arc<Map>, file: &TextFile) -> Result<(Arc<Map>, Self), TextError> {
        let (annotations, [baked, others]) = Self::parse_all(file)?;
        let is_unchanged = baked.is_empty() && others.is_empty();
        Ok((if is_unchanged { map } else { Arc::new(map.with_entities(baked, others)) }, annotations))
    }

    fn parse_all(file: &TextFile) -> Result<(Self, Entities), TextError> {
        fn each<T, U>(
            file: &TextFile,
            entries: Vec<Spanned<T>>,
            convert: impl Fn(T) -> Result<U, &'static str>,
        ) -> Result<Vec<U>, TextError> {
            let convert = |(index, entry): (usize, Spanned<T>)| {
                let start = entry.span().start;
                let converted =
                    if index < MAX_ENTRIES { convert(entry.into_inner()) } else { Err("there are over 1024 of these") };
                converted.map_err(|cause| file.fault_at(start, cause))
            };
            entries.into_iter().enumerate().map(convert).collect()
        }
        let link = |note: LinkNote| match note.radius {
            Some(radius) if radius <= 0.0 => Err("`radius` must be above zero"),
            _ => {
                on_the_map(note.from.to_array().into_iter().chain(note.to.to_array()).chain(note.radius)).map(|()| note)
            }
        };
        let contents: Contents = file.toml()?;
        let links = each(file, contents.link, |LinkEntry { from, to, both_ways, radius, kind, via }| match kind {
            _ if radius.is_some() => Err("`radius` belongs to a [[forbid]]"),
            None if !via.is_empty() => Err("`via` needs a `kind`"),
            None => link(LinkNote { from, to, both_ways, radius }).map(Ok),
            Some(kind) => Addition::Link(TypedLink { kind, from, to, via, both_ways }).into_entity().map(Err),
        })?;
        let dangers = each(file, contents.danger, |entry| match (entry.mark, entry.carve) {
            (None, None) => Addition::Danger(entry.zone()?).into_entity(),
            _ => Err("a [[danger]] has no `mark` and no `carve`"),
        })?;
        let typed_links = links.iter().filter_map(|link| link.clone().err()).collect();
        let baked = [typed_links, dangers, each(file, contents.control, ControlNote::into_entity)?].concat();
        let camps = each(file, contents.camp, |camp| Addition::Camp(camp).into_entity())?;
        let annotations = Self {
            obstructions: each(file, contents.obstruction, |entry| match entry.mark {
                Some(_) => Err("`mark` belongs to an [[area]]"),
                None => Ok(Obstruction { zone: entry.zone()?, carve: entry.carve.unwrap_or(false) }),
            })?,
            areas: each(file, contents.area, |entry| match entry.carve {
                Some(_) => Err("`carve` belongs to an [[obstruction]]"),
                None => {
                    Ok((entry.zone()?, entry.mark.ok_or("an area needs `mark`: \"avoid\", \"precise\" or \"cliff\"")?))
                }
            })?,
            added_links: links.into_iter().flatten().collect(),
            forbidden_links: each(file, contents.forbid, link)?,
        };
        Ok((annotations, [baked, camps]))
    }

    /// Removes the floor inside and on top of an outline that is raised from `elevation` by `height`.
    /// The outline is grown by the player's size, unless `carve` is set.
    pub fn add_projected_obstruction(
        &mut self,
        outline: &[Vec2],
        elevation: f32,
        height: f32,
        carve: bool,
    ) -> Result<(), &'static str> {
        let zone = Zone { outline: Outline::Polygon(outline.to_vec()), elevation, height }.checked()?;
        self.obstructions.push(Obstruction { zone, carve });
        Ok(())
    }

    /// Whether the operator forbade a link with these ends.
    pub fn forbids(&self, from: Vec3, to: Vec3) -> bool {
        const DEFAULT_RADIUS: f32 = 64.0;
        self.forbidden_links.iter().any(|note| {
            note.directions()
                .any(|ends| ends[0].distance(from).max(ends[1].distance(to)) <= note.radius.unwrap_or(DEFAULT_RADIUS))
        })
    }
}
