//! What an operator may add to a map's bake: obstructions, marked areas, and links to add or forbid.

use super::Terrain;
use crate::map::{Bounds, Hull, MAX_COORDINATE};
use crate::text::{TextError, TextFile};
use glam::{Vec2, Vec3};
use serde::Deserialize;
use toml::Spanned;

const MAX_CORNERS: usize = 1024;
const MAX_ENTRIES: usize = 1024;
/// Floor this near to a zone's top or bottom is in it, in units.
const HEIGHT_TOLERANCE: f32 = 1.0;

/// A shape seen from above.
#[derive(Debug, Clone, PartialEq)]
pub enum Outline {
    /// It may be concave, and wound either way.
    Polygon(Vec<Vec2>),
    Circle {
        centre: Vec2,
        radius: f32,
    },
}

/// An outline, raised from `elevation` by `height`.
#[derive(Debug, Clone, PartialEq)]
pub struct Zone {
    pub outline: Outline,
    pub elevation: f32,
    pub height: f32,
}

/// Whether a segment meets the square of half-side `half` around the origin.
fn meets_square(from: Vec2, to: Vec2, half: f32) -> bool {
    let along = to - from;
    from.min(to).max_element() <= half
        && from.max(to).min_element() >= -half
        && along.perp_dot(from).abs() <= half * along.abs().element_sum()
}

impl Outline {
    /// Whether it overlaps the square of half-side `half` around `point`.
    fn overlaps(&self, point: Vec2, half: f32) -> bool {
        match self {
            Self::Circle { centre, radius } => ((*centre - point).abs() - half).max(Vec2::ZERO).length() <= *radius,
            Self::Polygon(corners) => {
                let mut edges =
                    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| (from - point, to - point));
                let crosses_ray = |(from, to): &(Vec2, Vec2)| {
                    (from.y > 0.0) != (to.y > 0.0) && from.perp_dot(*to) * (to.y - from.y) > 0.0
                };
                edges.clone().filter(crosses_ray).count() % 2 == 1
                    || half > 0.0 && edges.any(|(from, to)| meets_square(from, to, half))
            }
        }
    }
}

impl Zone {
    pub fn bounds(&self) -> Bounds {
        let flat = match &self.outline {
            Outline::Polygon(corners) => Bounds::of(corners.iter().map(|corner| corner.extend(self.elevation))),
            Outline::Circle { centre, radius } => {
                Bounds::around(centre.extend(self.elevation), Vec3::new(*radius, *radius, 0.0))
            }
        };
        Bounds { max: flat.max + Vec3::Z * self.height, ..flat }
    }

    /// Whether a body of `hull`, with its feet at `feet`, is in the zone or on top of it.
    pub fn holds(&self, feet: Vec3, hull: Hull) -> bool {
        let half = hull.half_size();
        let heights =
            self.elevation - half.z * 2.0 - HEIGHT_TOLERANCE..=self.elevation + self.height + HEIGHT_TOLERANCE;
        heights.contains(&feet.z) && self.outline.overlaps(feet.truncate(), half.x)
    }
}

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
    link: Vec<Spanned<LinkNote>>,
    #[serde(default)]
    forbid: Vec<Spanned<LinkNote>>,
}

fn on_the_map(numbers: impl IntoIterator<Item = f32>) -> Result<(), &'static str> {
    if numbers.into_iter().all(|number| number.abs() <= MAX_COORDINATE) {
        Ok(())
    } else {
        Err("every number must be from -65536 to 65536")
    }
}

impl Zone {
    fn checked(self) -> Result<Self, &'static str> {
        on_the_map([self.elevation, self.height])?;
        match &self.outline {
            _ if self.height < 0.0 => Err("`height` must not be negative"),
            Outline::Circle { radius, .. } if *radius <= 0.0 => Err("`radius` must be above zero"),
            Outline::Circle { centre, radius } => on_the_map([centre.x, centre.y, *radius]),
            Outline::Polygon(corners) if !(3..=MAX_CORNERS).contains(&corners.len()) => {
                Err("an outline needs from 3 to 1024 corners")
            }
            Outline::Polygon(corners)
                if corners.windows(2).all(|pair| (pair[0] - corners[0]).perp_dot(pair[1] - corners[0]) == 0.0) =>
            {
                Err("the outline's corners are all on one line")
            }
            Outline::Polygon(corners) => on_the_map(corners.iter().flat_map(Vec2::to_array)),
        }?;
        Ok(self)
    }
}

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
    pub fn parse(file: &TextFile) -> Result<Self, TextError> {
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
        Ok(Self {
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
            added_links: each(file, contents.link, |note| {
                if note.radius.is_some() { Err("`radius` belongs to a [[forbid]]") } else { link(note) }
            })?,
            forbidden_links: each(file, contents.forbid, link)?,
        })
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
